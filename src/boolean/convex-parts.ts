import { fewFaces, triangles } from '../geometry/decompose/few-faces.js';
import { Figure } from '../geometry/figure.js';
import { hullRing } from '../geometry/hull.js';
import { noiseOf, ringsOf } from '../geometry/placed.js';
import { isSliver, pairsOf, type Ring } from '../geometry/ring.js';
import { optionsOf, wholeNumber } from '../math/input.js';
import { STRAIGHT_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import type { AnyShape } from '../shape/any-shape.js';
import { Polygon } from '../shape/polygon.js';
import { requireBounded } from '../shape/shape.js';
import { straightened } from './douglas-peucker.js';
import { flattened, readTolerance, type ToRegionOptions } from './flatten.js';
import { cleaned } from './overlay.js';

/** Options of {@link convexParts}. */
export interface ConvexPartsOptions extends ToRegionOptions {
  /** The most vertices that a part may have: 8 suits Box2D, and 3 gives triangles. By default there is no limit. */
  readonly maxVertices?: number;
}

/**
 * Few convex polygons that tile a bounded shape, for a physics engine or a renderer. Their vertices are the shape's own.
 *
 * @example
 * ```ts
 * const ell = Polygon.solid([0, 0, 4, 0, 4, 1, 1, 1, 1, 3, 0, 3]);
 * convexParts(ell).length; // => 2
 * convexParts(ell, { maxVertices: 3 }).length; // => 4
 * ```
 */
export function convexParts(shape: AnyShape, options?: ConvexPartsOptions): Polygon[] {
  requireBounded(shape, 'shape');
  const { maxVertices = Infinity, tolerance } = optionsOf(options, ['maxVertices', 'tolerance']);
  if (maxVertices !== Infinity) wholeNumber(maxVertices, 'maxVertices', 3);
  const rings = ringsOf(cleaned(flattened(shape, readTolerance(tolerance))));
  if (rings.length === 0) return [];
  const [figure, noise] = [Figure.ofRings(rings), noiseOf(shape)];
  const parts =
    maxVertices === 3
      ? triangles(figure)
      : fewFaces(figure, noise).flatMap((face) =>
          slicesOf(straightened(hullRing(face), noise).corners, maxVertices),
        );
  // Where loops all but touch, a part may have next to no area.
  return parts
    .filter((ring) => !isSliver(ring, STRAIGHT_DISTANCE / 4))
    .map((ring) => new Polygon(Figure.of(ring, true), 0, 0, false));
}

/** Cuts a convex ring across its length, into the fewest slices. Those are fatter than caps cut from its rim. */
function slicesOf(ring: Ring, maxVertices: number): Ring[] {
  if (ring.length <= 2 * maxVertices) return ring.length > 0 ? [ring] : [];
  const given = pairsOf(ring).map(([x, y]) => new Vec2(x, y));
  const tip = given.reduce(
    (far, point, i) => (point.distanceTo(given[0]) > given[far].distanceTo(given[0]) ? i : far),
    0,
  );
  const points = given.slice(tip).concat(given.slice(0, tip));

  // Both ends of the cut set out from the tip, and each step moves the one that keeps the cut shorter.
  const slices: Ring[] = [];
  let [ahead, behind] = [0, points.length - 1];
  for (let left = Math.ceil((points.length - 2) / (maxVertices - 2)); left > 0; left--) {
    const [first, last] = [ahead, behind];
    for (let steps = Math.ceil((last - first - 1) / left); steps > 0; steps--) {
      if (points[ahead + 1].distanceTo(points[behind]) <= points[ahead].distanceTo(points[behind - 1]))
        ahead++;
      else behind--;
    }
    slices.push(
      [...points.slice(first, ahead + 1), ...points.slice(behind, last + 1)].flatMap(({ x, y }) => [x, y]),
    );
  }
  return slices;
}
