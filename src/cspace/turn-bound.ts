// The broad phase of a turn: how far a piece has to turn, at least, before it can touch what is in a box.
// The box is taken as the disc around it. As the piece sees it, that disc's centre runs backward on a circle about the
// pivot. It is moved on to behind each side that it lies in front of, until it is behind them all.
import { type ConvexPiece, STRIDE } from '../geometry/convex-piece.js';
import type { Placed } from '../geometry/placed.js';
import { angleOf, lengthOf } from '../math/portable.js';
import { MAX_TRANSLATION, QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import type { Pruner } from '../spatial/traverse.js';
import { annulusOf, sidesAbout, type Turn } from './turn.js';

/** Makes that bound for a piece of the subject. It takes boxes as the pivot sees them, and gives radians. */
export function angleToBoxOf(
  subject: Placed,
  piece: ConvexPiece,
  { pivot, sense }: Turn,
): Pruner['lowerBound'] {
  const sides = sidesAbout(piece, subject.offsetX, subject.offsetY, pivot);
  const [inner, outer] = annulusOf(sides, 'polygon');
  return (minX, minY, maxX, maxY) => {
    const margin = lengthOf(maxX - minX, maxY - minY) / 2 + subject.figure.radius + QUANTUM;
    if (margin > MAX_TRANSLATION) return 0;
    let [x, y] = [(minX + maxX) / 2, (minY + maxY) / 2];
    const radius = lengthOf(x, y);
    if (radius + margin < inner || radius - margin > outer) return Infinity;
    let angle = 0;
    // Within one turn, the centre comes behind each side only once.
    for (
      let at = 0, behind = 0;
      behind < sides.length && angle <= 2 * Math.PI;
      at = (at + STRIDE) % sides.length
    ) {
      const [nx, ny] = [sides[at + 2], sides[at + 3]];
      const reach = sides[at] * nx + sides[at + 1] * ny + margin;
      behind += STRIDE;
      if (x * nx + y * ny <= reach + TOUCH_DISTANCE) continue;
      if (reach < -radius) return Infinity;
      const along = -sense * Math.sqrt((radius - reach) * (radius + reach));
      const [nextX, nextY] = [reach * nx - along * ny, reach * ny + along * nx];
      const step = angleOf(x * nextX + y * nextY, sense * (y * nextX - x * nextY));
      angle += step < 0 ? step + 2 * Math.PI : step;
      [x, y, behind] = [nextX, nextY, STRIDE];
    }
    return angle;
  };
}
