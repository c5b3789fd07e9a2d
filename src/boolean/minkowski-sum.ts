import { Figure } from '../geometry/figure.js';
import { hullRing } from '../geometry/outlines.js';
import { movedBy } from '../geometry/placed.js';
import { dropRepeats, hasArea, isClockwise, pairsOf, type Ring, shiftedRing } from '../geometry/ring.js';
import { GeometryError } from '../math/error.js';
import { CLIP_OVERLAP, GRID_SCALE, MAX_VERTICES } from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import { overlaps } from '../query/overlaps.js';
import { type Polygon, requirePolygon } from '../shape/polygon.js';
import type { Region, Solid } from '../shape/region.js';
import { fromGrid, toGrid } from './clipper.js';
import { douglasPeucker } from './douglas-peucker.js';
import { uniteInOrder } from './fold.js';
import { finished, operandOf, unionOf } from './sets.js';

/**
 * Every point of the solid plus every point within the polygon's loop: the ground that the polygon
 * covers as its origin roams the solid. A subject overlaps a solid when the origin lies within
 * `minkowskiSum(solid, subject.scale(-1, [0, 0]))`.
 *
 * @example
 * ```ts
 * minkowskiSum(Polygon.rectangle(0, 0, 10, 10), Polygon.rectangle(-1, -2, 2, 4)).bounds; // => Bounds([-1, 11] × [-2, 12])
 * ```
 */
export function minkowskiSum(solid: Solid, polygon: Polygon): Region {
  const { rings, isInverted } = operandOf(solid, 'solid');
  requirePolygon(polygon, 'polygon');
  const { figure, offsetX, offsetY } = polygon;
  const pieces = (figure.isConvex ? [figure] : figure.pieces(false).pieces).map((piece) =>
    toGrid(shiftedRing(piece.toRing(), offsetX, offsetY)),
  );
  if (solid.figure.edgeCount * figure.edgeCount > 10 * MAX_VERTICES) {
    throw new GeometryError(
      'too-large',
      `A sum of ${solid.figure.edgeCount} by ${figure.edgeCount} vertices is past the limit of 10,000,000 pairs. Simplify one of the shapes.`,
    );
  }

  // A point is in the sum if the polygon, turned half round and put there, meets an edge or lies in the solid.
  const sums: Ring[][] = [];
  for (const ring of rings) {
    for (let at = 0; at < ring.length; at += 2) {
      const next = (at + 2) % ring.length;
      for (const piece of pieces)
        sums.push([
          hullRing([
            ...shiftedRing(piece, ring[at], ring[at + 1]),
            ...shiftedRing(piece, ring[next], ring[next + 1]),
          ]),
        ]);
    }
  }
  // Any point of the polygon would do for the copy of the solid. One well inside it puts that copy's
  // edges well within the sums of the edges, where rounding cannot open a crack between them.
  const { x, y } = innerPointOf(pieces);
  const body = { rings: rings.map((ring) => shiftedRing(ring, x, y)), isInverted };
  const sum = unionOf([body, { rings: uniteInOrder(sums), isInverted: false }]);
  return finished({
    ...sum,
    rings: sum.rings.filter((ring) => !isFalseOpening(ring, sum.isInverted, solid, polygon)),
  });
}

/** The middle of the largest of some convex rings, on the grid. */
function innerPointOf(pieces: Ring[]): XY {
  const measures = pieces
    .filter(hasArea)
    .map((piece) => Figure.of(dropRepeats(piece.slice()), true).measures);
  if (measures.length === 0) return { x: pieces[0][0], y: pieces[0][1] };
  const { centroidX, centroidY } = measures.reduce((a, b) => (b.area > a.area ? b : a));
  return { x: Math.round(centroidX), y: Math.round(centroidY) };
}

/**
 * Whether a ring of the sum is a sliver of open space that is not really open. The sums of two pieces of
 * the polygon may only abut, and rounding can part them. A query is exact, so it has the last word.
 */
function isFalseOpening(ring: Ring, isInverted: boolean, solid: Solid, polygon: Polygon): boolean {
  if (isClockwise(ring) === isInverted) return false;
  const reflected = polygon.scale(-1, Vec2.ZERO);
  const isBlocked = ([x, y]: [number, number]): boolean => overlaps(movedBy(reflected, x, y), solid);
  return (
    douglasPeucker(ring, CLIP_OVERLAP * GRID_SCALE).length === 0 && pairsOf(fromGrid(ring)).some(isBlocked)
  );
}
