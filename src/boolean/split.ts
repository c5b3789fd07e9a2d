import { wayToSide } from '../cspace/closest-points.js';
import { Figure } from '../geometry/figure.js';
import { type Placed, placed, POINT, vertexOf } from '../geometry/placed.js';
import { isClockwise, pairsOf, type Points, readLine, type Ring } from '../geometry/ring.js';
import { TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Region } from '../shape/region.js';
import { requireBounded } from '../shape/shape.js';
import { Path, traversePath } from '../spatial/traverse-path.js';
import { flattened, toleranceOf, type ToRegionOptions } from './flatten.js';
import { facesOf, groupByFace } from './graph/faces.js';
import { Workspace } from './graph/workspace.js';
import { groupOf, solidOf } from './overlay.js';
import { regionOf } from './result.js';

/**
 * The connected parts that a line through some points cuts a bounded shape into. No area is lost, and their union is
 * the shape. A cut that ends within a part leaves it whole, and one that closes a loop cuts that out.
 *
 * @example
 * ```ts
 * const plank = Polygon.rectangle(0, 0, 30, 10);
 * split(plank, [10, -5, 10, 15]).map(({ area }) => area); // => 100,200
 * split(plank, [10, -5, 10, 5]).length; // => 1
 * ```
 */
export function split(shape: AnyShape, points: Points, options?: ToRegionOptions): Region[] {
  requireBounded(shape, 'shape');
  const given = readLine(points, 'points');
  const solid = flattened(shape, toleranceOf(options));
  if (solid.figure.isEmpty) return [];
  const cut = snappedTo(solid, given);
  const group = groupOf(solid, 0);
  const parts = Workspace.use((workspace) => {
    const { lines, tracer } = workspace;
    lines.addShape(solid, 1, group);
    lines.addLine(cut, 0, false);
    const graph = workspace.build();
    const loops = tracer.loopsOf((edge) => graph.winding[edge] > 0);
    // An outline comes before its holes.
    const outlineFirst = (a: Ring, b: Ring): number => +isClockwise(a) - +isClockwise(b);
    return groupByFace(loops, facesOf(graph)).map((face) =>
      solidOf(tracer.ringsOf(face).sort(outlineFirst), workspace, false),
    );
  });
  return parts.map(regionOf);
}

/** A cut that is bent to meet what it touches at the quantum: the shape's outline, and the cut itself. The outline stays as it is. */
function snappedTo(solid: Placed, line: number[]): number[] {
  const own = placed(Figure.of(line, false), 0, 0);
  const last = line.length / 2 - 1;
  const points = pairsOf(line).map(([x, y], i) => {
    const point = new Vec2(x, y);
    const isOtherEdge = (edge: number): boolean => edge < last && Math.abs(edge + 1 / 2 - i) > 1;
    return (
      touchedPoint(point, solid, () => true) ??
      (((i === 0 || i === last) && touchedPoint(point, own, isOtherEdge)) || point)
    );
  });
  return points
    .flatMap((end, i) => [...(i > 0 ? verticesAlong(points[i - 1], end, solid) : []), end])
    .flatMap(({ x, y }) => [x, y]);
}

/** The edges of a shape whose boxes a segment passes, or all but passes. */
function edgesAlong(start: Vec2, end: Vec2, { figure, offsetX, offsetY }: Placed): number[] {
  const path = new Path(
    start.x - offsetX,
    start.y - offsetY,
    end.x - start.x,
    end.y - start.y,
    TOUCH_DISTANCE,
    1,
  );
  const edges: number[] = [];
  traversePath(figure.edgePieces.tree, POINT, path, (edge) => edges.push(edge));
  return edges;
}

/** The nearest vertex of an outline that a point touches, or else the nearest such point of an edge. */
function touchedPoint(point: Vec2, shape: Placed, isWanted: (edge: number) => boolean): Vec2 | undefined {
  const { figure, offsetX, offsetY } = shape;
  const edges = edgesAlong(point, point, shape).filter(isWanted);
  const nearestOf = (near: Vec2[]): Vec2 | undefined =>
    near
      .filter((other) => other.distanceTo(point) <= TOUCH_DISTANCE)
      .sort((a, b) => a.distanceTo(point) - b.distanceTo(point))
      .at(0);
  return (
    nearestOf(edges.map((edge) => vertexOf(shape, edge))) ??
    nearestOf(
      edges.map((edge) =>
        point.add(wayToSide(figure.edgePieces.pieces[edge], 0, point.x - offsetX, point.y - offsetY)),
      ),
    )
  );
}

/** The vertices of a shape that a segment touches between its ends, in order. */
function verticesAlong(start: Vec2, end: Vec2, shape: Placed): Vec2[] {
  const [way, length] = [end.subtract(start).normalize(), start.distanceTo(end)];
  const along = (vertex: Vec2): number => way.dot(vertex.subtract(start));
  return edgesAlong(start, end, shape)
    .map((edge) => vertexOf(shape, edge))
    .filter(
      (vertex) =>
        along(vertex) > 0 &&
        along(vertex) < length &&
        Math.abs(way.cross(vertex.subtract(start))) <= TOUCH_DISTANCE,
    )
    .sort((a, b) => along(a) - along(b));
}
