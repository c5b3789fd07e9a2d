import { Figure } from '../geometry/figure.js';
import { hullRing } from '../geometry/hull.js';
import { movedBy, type Placed } from '../geometry/placed.js';
import { isClockwise, isSliver, pairsOf, type Ring, shiftedRing } from '../geometry/ring.js';
import { GeometryError } from '../math/error.js';
import { CLIP_OVERLAP, GRID_SCALE, MAX_VERTICES } from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import { overlaps } from '../query/overlaps.js';
import type { AnyShape } from '../shape/any-shape.js';
import { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { flattened, type ToRegionOptions } from './flatten.js';
import { fromGrid, ringsOnGrid, toGrid } from './grid.js';
import { uniteInOrder } from './fold.js';
import { finished, toleranceAfterTwo, unionOf } from './sets.js';

/**
 * Every point of the solid plus every point within the outline of `polygon`, which may be any shape: the ground that it
 * covers as its origin roams the solid. A subject overlaps a solid when the origin lies within
 * `minkowskiSum(solid, subject.scale(-1, [0, 0]))`.
 *
 * @example
 * ```ts
 * minkowskiSum(Polygon.rectangle(0, 0, 10, 10), Polygon.rectangle(-1, -2, 2, 4)).bounds; // => Bounds([-1, 11] × [-2, 12])
 * ```
 */
export function minkowskiSum(solid: AnyShape, polygon: AnyShape, options?: ToRegionOptions): Region {
  requireShape(solid, 'solid');
  requireShape(polygon, 'polygon');
  const tolerance = toleranceAfterTwo(options, 'minkowskiSum(minkowskiSum(a, b), c)');
  // The sags of the two add up, so they share the tolerance.
  const radii = solid.figure.radius + polygon.figure.radius;
  const [fixed, roaming] = [solid, movedBy(polygon, 0, 0)].map((shape) =>
    flattened(shape, tolerance && (tolerance * shape.figure.radius) / radii),
  );
  const { figure, offsetX, offsetY } = roaming;
  if (fixed.figure.edgeCount * figure.edgeCount > 10 * MAX_VERTICES) {
    throw new GeometryError(
      'too-large',
      `A sum of ${fixed.figure.edgeCount} by ${figure.edgeCount} vertices is past the limit of 10,000,000 pairs. Simplify one of the shapes.`,
    );
  }
  if (figure.edgeCount === 0) return Region.EMPTY;
  const rings = ringsOnGrid(fixed);
  const pieces = (figure.isConvex ? [figure] : figure.pieces(false).pieces).map((piece) =>
    toGrid(shiftedRing(piece.toRing(), offsetX, offsetY)),
  );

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
  const parts = new Region(figure, offsetX, offsetY, false);
  const copies = parts.islands.map((island) => {
    const { x, y } = innerPointOf(island);
    return { rings: rings.map((ring) => shiftedRing(ring, x, y)), isInverted: fixed.isInverted };
  });
  const sum = unionOf([...copies, { rings: uniteInOrder(sums), isInverted: false }]);
  const reflected = parts.scale(-1, Vec2.ZERO);
  const isReal = (ring: Ring): boolean => !isFalseOpening(ring, sum.isInverted, fixed, reflected);
  return finished({ ...sum, rings: sum.rings.filter(isReal) });
}

/** The middle of a shape's largest piece, on the grid. */
function innerPointOf({ figure, offsetX, offsetY }: Placed): XY {
  const { centroidX, centroidY } = figure
    .pieces(false)
    .pieces.map((piece) => Figure.of(piece.toRing(), true).measures)
    .reduce((a, b) => (b.area > a.area ? b : a));
  const [x, y] = toGrid([centroidX + offsetX, centroidY + offsetY]);
  return { x, y };
}

/**
 * Whether a ring of the sum is a sliver of open space that is not really open. The sums of two pieces of
 * the polygon may only abut, and rounding can part them. A query is exact, so it has the last word.
 */
function isFalseOpening(ring: Ring, isInverted: boolean, solid: Placed, reflected: Placed): boolean {
  if (isClockwise(ring) === isInverted) return false;
  const isBlocked = ([x, y]: [number, number]): boolean => overlaps(movedBy(reflected, x, y), solid);
  return isSliver(ring, CLIP_OVERLAP * GRID_SCALE) && pairsOf(fromGrid(ring)).some(isBlocked);
}
