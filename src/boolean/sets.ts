import { readAll } from '../geometry/budget.js';
import { isRoundArena, negated, type Placed } from '../geometry/placed.js';
import { isIterable, isRecord } from '../math/input.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Region } from '../shape/region.js';
import { requireShape, Shape } from '../shape/shape.js';
import { convexIntersection } from './convex-intersection.js';
import { flattened, type Flattening, toleranceOf, type ToRegionOptions } from './flatten.js';
import { overlayShapes, type WindingRule } from './overlay.js';
import { regionOf } from './result.js';
import { unite } from './unite.js';

/** The weight of the second of two solids. The winding number then tells which of them a face lies in. */
const SECOND = 2;

function operandOf(solid: AnyShape, name: string, tolerance?: number, by?: Flattening): Placed {
  requireShape(solid, name);
  return flattened(solid, tolerance, by);
}

function operandsOf(given: readonly unknown[]): Placed[] {
  const [first, second] = given;
  const isList = isIterable(first) && given.length <= 2 && !(second instanceof Shape);
  const last = given.at(-1);
  if (!isList && isRecord(last) && 'tolerance' in last)
    throw new TypeError('Options follow a list of solids. Write ([a, b], { tolerance }).');
  const tolerance = isList ? toleranceOf(second as ToRegionOptions | undefined) : undefined;
  return readAll(
    (isList ? first : given) as Iterable<AnyShape>,
    'solids',
    (solid, i) => operandOf(solid, solid instanceof Shape ? '' : `solids[${i}]`, tolerance),
    ({ figure }) => figure.edgeCount,
  );
}

function overlayPair(a: Placed, b: Placed, isSolid: WindingRule): Region {
  return regionOf(overlayShapes([a, b], (index) => (index === 0 ? 1 : SECOND), isSolid));
}

/** The tolerance in the options of an operation on two solids. A third shape is an easy slip there, as `union` takes any number. */
export function toleranceAfterTwo(options: ToRegionOptions | undefined, remedy: string): number | undefined {
  if (options instanceof Shape)
    throw new TypeError(`This takes two solids, but was given more. Use ${remedy}.`);
  return toleranceOf(options);
}

/**
 * All that is solid in any of the solids, which may come one by one, or as one iterable and its options. The
 * union of none is `Region.EMPTY`.
 *
 * @example
 * ```ts
 * const tiles = [0, 10, 20].map((x) => Polygon.rectangle(x, 0, 10, 10));
 * union(tiles).loops[0].equals(Polygon.rectangle(0, 0, 30, 10)); // => true
 * ```
 */
export function union(
  ...solids: readonly AnyShape[] | readonly [solids: Iterable<AnyShape>, options?: ToRegionOptions]
): Region {
  return regionOf(unite(operandsOf(solids)));
}

/**
 * All that is solid in every one of the solids, which may come one by one, or as one iterable and its
 * options. The intersection of none is `Region.ALL`.
 *
 * @example
 * ```ts
 * intersection(Polygon.rectangle(0, 0, 10, 10), Polygon.rectangle(8, 7, 10, 10)).area; // => 6
 * ```
 */
export function intersection(
  ...solids: readonly AnyShape[] | readonly [solids: Iterable<AnyShape>, options?: ToRegionOptions]
): Region {
  const operands = operandsOf(solids);
  const convex = operands.length === 2 ? convexIntersection(operands[0], operands[1]) : null;
  return regionOf(convex ?? negated(unite(operands.map(negated))));
}

/**
 * All that is solid in `a` and not in `b`. Round shapes are flattened so that it lies within `a`, and is clear of `b`.
 *
 * @example
 * ```ts
 * difference(Region.ALL, Polygon.rectangle(0, 0, 10, 10)).contains([5, 5]); // => false
 * ```
 */
export function difference(a: AnyShape, b: AnyShape, options?: ToRegionOptions): Region {
  const tolerance = toleranceAfterTwo(options, 'difference(a, union(b, c))');
  requireShape(a, 'a');
  requireShape(b, 'b');
  // Only the wall of a round arena lies outside its arcs.
  const kept = operandOf(a, 'a', tolerance, isRoundArena(a) ? 'tangents' : 'chords');
  const taken = operandOf(b, 'b', tolerance, isRoundArena(b) ? 'chords' : 'tangents');
  return overlayPair(kept, taken, (winding) => winding === 1);
}

/**
 * All that is solid in one of the two, and not in both.
 *
 * @example
 * ```ts
 * xor(Polygon.rectangle(0, 0, 10, 10), Polygon.rectangle(8, 0, 10, 10)).area; // => 160
 * ```
 */
export function xor(a: AnyShape, b: AnyShape, options?: ToRegionOptions): Region {
  const tolerance = toleranceAfterTwo(options, 'xor(xor(a, b), c)');
  const [first, second] = [operandOf(a, 'a', tolerance), operandOf(b, 'b', tolerance)];
  return overlayPair(first, second, (winding) => winding === 1 || winding === SECOND);
}
