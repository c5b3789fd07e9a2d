import { isRoundArena, movedBy, partsOf, type Placed, placed } from '../geometry/placed.js';
import { GeometryError } from '../math/error.js';
import { MAX_VERTICES } from '../math/tolerance.js';
import type { AnyShape } from '../shape/any-shape.js';
import { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { convolveSolid } from './convolve.js';
import { flattened, type ToRegionOptions } from './flatten.js';
import { PiecePen } from './pens.js';
import { regionOf } from './result.js';
import { toleranceAfterTwo } from './sets.js';
import { unite } from './unite.js';

/**
 * Every point of the solid plus every point within the outline of `polygon`, which may be any shape: the ground that it
 * covers as its origin roams the solid. A subject overlaps a solid when the origin lies within
 * `minkowskiSum(solid, subject.scale(-1, [0, 0]))`. An arc never falls short: its edges err away from the solid.
 *
 * @example
 * ```ts
 * minkowskiSum(Polygon.rectangle(0, 0, 10, 10), Polygon.rectangle(-1, -2, 2, 4)).bounds; // => Bounds([-1, 11] × [-2, 12])
 * ```
 */
export function minkowskiSum(solid: AnyShape, polygon: AnyShape, options?: ToRegionOptions): Region {
  requireShape(solid, 'solid');
  requireShape(polygon, 'polygon');
  return regionOf(sumOf(solid, polygon, toleranceAfterTwo(options, 'minkowskiSum(minkowskiSum(a, b), c)')));
}

/** The sum of a solid and of the area within a shape's outline. */
export function sumOf(solid: Placed, roaming: Placed, tolerance: number | undefined): Placed {
  const sums = partsOf(solid).flatMap((part) =>
    partsOf(roaming).map((other) => sumOfParts(part, other, tolerance)),
  );
  return sums.length === 1 ? sums[0] : unite(sums);
}

/** Radii add up, so arcs are flattened just once. */
function sumOfParts(solid: Placed, roaming: Placed, tolerance: number | undefined): Placed {
  const { figure, offsetX, offsetY, isInverted } = solid;
  if (roaming.figure.isEmpty) return placed(roaming.figure, 0, 0);
  const isArena = isRoundArena(solid);
  const radius = figure.radius + (isArena ? -1 : 1) * roaming.figure.radius;
  if (isArena && radius <= 0) return Region.ALL;
  // A core of no area has no outline to follow, so it gets its radius first.
  if (figure.isThin) {
    const resized = placed(figure.withRadius(radius), offsetX, offsetY, isInverted);
    return sumOfCores(flattened(resized, tolerance, isArena ? 'chords' : 'tangents'), roaming);
  }
  const sum = sumOfCores(solid, roaming);
  return flattened(
    placed(sum.figure.withRadius(radius), sum.offsetX, sum.offsetY, sum.isInverted),
    tolerance,
    'tangents',
  );
}

function sumOfCores(solid: Placed, roaming: Placed): Placed {
  const { figure, offsetX, offsetY } = roaming;
  if (solid.figure.edgeCount * figure.edgeCount > 10 * MAX_VERTICES) {
    throw new GeometryError(
      'too-large',
      `A sum of ${solid.figure.edgeCount} by ${figure.edgeCount} vertices is past the limit of 10,000,000 pairs. Simplify one of the shapes.`,
    );
  }
  // The sum is the same either way round, and a convex shape need not be cut into pieces.
  if (solid.figure.isConvex && !solid.isInverted && !figure.isConvex)
    return sumOfCores(movedBy(roaming, 0, 0), solid);
  const pieces = figure.isConvex ? [figure] : figure.pieces(false).pieces;
  const sums = pieces.map((piece) => convolveSolid(solid, new PiecePen(piece, offsetX, offsetY)));
  return sums.length === 1 ? sums[0] : unite(sums);
}
