// Each segment of the line is divided wherever it may cross the outline, and the middle of each part says which side it is on.
import { only } from '../cspace/colliders.js';
import { contains } from '../cspace/overlap.js';
import { traverseColliderParts } from '../cspace/parts.js';
import { isBuried } from '../cspace/ray/from-inside.js';
import { type Placed, POINT, pointAt, vertexOf } from '../geometry/placed.js';
import { pairsOf, type Points, readLine } from '../geometry/ring.js';
import { QUANTUM } from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import type { AnyShape } from '../shape/any-shape.js';
import { requireShape } from '../shape/shape.js';
import { Path, traversePath } from '../spatial/traverse-path.js';

/** A part of the line that stays on one side of the outline. */
interface Run {
  readonly isWithin: boolean;
  readonly points: Vec2[];
  length: number;
}

/**
 * The stretches of a line through some points that lie within a solid, in order. Arcs are exact. A stretch along the
 * outline belongs to its bounded side, so those of a solid and of its `negate()` make up the line.
 *
 * @example
 * ```ts
 * const pond = new Circle([0, 0], 5);
 * clip([-9, 3, 9, 3], pond).join(' | '); // => Vec2(-4, 3),Vec2(4, 3)
 * clip([-9, 3, 9, 3], pond.negate()).length; // => 2
 * ```
 */
export function clip(points: Points, solid: AnyShape): Vec2[][] {
  const line = pairsOf(readLine(points, 'points')).map(([x, y]) => new Vec2(x, y));
  requireShape(solid, 'solid');
  const runs = joined(line.slice(1).flatMap((end, i) => runsBetween(line[i], end, solid)));
  // Where the line only touches the outline, rounding may leave a run of no real length.
  const isReal = (run: Run): boolean => run.length >= QUANTUM;
  const sides = runs.map((run, i) => (isReal(run) ? run : (runs[i - 1] ?? runs.at(1) ?? run)).isWithin);
  const vertices = new Set(line);
  return joined(runs.map((run, i) => ({ ...run, isWithin: sides[i] })))
    .filter(({ isWithin }) => isWithin)
    .map((run) =>
      run.points.filter((point, i) => i === 0 || i === run.points.length - 1 || vertices.has(point)),
    );
}

/** Makes one run of neighbours that are on the same side. */
function joined(parts: Run[]): Run[] {
  const runs: Run[] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (last?.isWithin === part.isWithin) {
      for (const point of part.points.slice(1)) last.points.push(point);
      last.length += part.length;
    } else runs.push(part);
  }
  return runs;
}

function runsBetween(start: Vec2, end: Vec2, solid: Placed): Run[] {
  const length = start.distanceTo(end);
  const way = end.subtract(start).normalize();
  const inner: number[] = [];
  traverseColliderParts(
    solid,
    pointAt(start.x, start.y),
    new Path(0, 0, way.x, way.y, QUANTUM, length),
    (part) => {
      for (const along of breaksAlong(start, way, length, part))
        if (along > 0 && along < length) inner.push(along);
    },
  );
  const breaks = [0, ...new Set(inner.sort((a, b) => a - b)), length];
  const points = breaks.map((along) =>
    along === 0 ? start : along === length ? end : start.add(way.scale(along)),
  );
  return points.slice(1).map((to, i) => {
    const middle = points[i].lerp(to, 0.5);
    return {
      isWithin: solid.isInverted ? isBuried(middle, only(solid)) : contains(only(solid), middle.x, middle.y),
      points: [points[i], to],
      length: breaks[i + 1] - breaks[i],
    };
  });
}

/** The distances along a unit vector at which a line may cross the outline, or start or cease to touch it. */
function breaksAlong(start: Vec2, way: Vec2, length: number, solid: Placed): number[] {
  const { figure, offsetX, offsetY } = solid;
  const { radius } = figure;
  const breaks: number[] = [];
  if (figure.isEmpty) return breaks;
  // In the line's own axes, x is the distance along it and y that to its left.
  const turned = ({ x, y }: XY): Vec2 => new Vec2(way.x * x + way.y * y, way.x * y - way.y * x);
  const cornerAt = (index: number): Vec2 => turned(vertexOf(solid, index).subtract(start));
  const path = new Path(start.x - offsetX, start.y - offsetY, way.x, way.y, radius + QUANTUM, length);
  traversePath(figure.edgePieces.tree, POINT, path, (index) => {
    const [from, to] = [cornerAt(index), cornerAt(figure.nextEdge(index))];
    if (Math.abs(from.y) <= radius + QUANTUM) {
      const halfChord = Math.sqrt(Math.max(0, (radius - from.y) * (radius + from.y)));
      breaks.push(from.x - halfChord, from.x, from.x + halfChord);
    }
    // The solid grows away from its core, but a round arena's wall lies outside its own.
    const shift = turned(figure.normalAt(index)).scale(solid.isInverted && !figure.isThin ? -radius : radius);
    const [a, b] = [from.add(shift), to.add(shift)];
    if (a.y * b.y < 0) breaks.push(a.x + ((b.x - a.x) * a.y) / (a.y - b.y));
  });
  return breaks;
}
