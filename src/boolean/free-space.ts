import { negated, partsOf, turnedAbout } from '../geometry/placed.js';
import { isIterable } from '../math/input.js';
import { Vec2 } from '../math/vec2.js';
import { type AnyItem, listOf, shapesOf } from '../scene/items.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { toleranceOf, type ToRegionOptions } from './flatten.js';
import { sumOf } from './minkowski-sum.js';
import { regionOf } from './result.js';
import { unite } from './unite.js';

/**
 * The region of all translations after which a subject is clear of some colliders. Every point of it is safe, as arcs err
 * toward less room. An exact fit has no area, so it is not in the region.
 *
 * @param colliders - A shape, or any iterable of shapes or items, such as a scene. One that is the subject itself is skipped.
 * @example
 * ```ts
 * const room = Polygon.rectangle(0, 0, 100, 50).negate();
 * freeSpace(Polygon.rectangle(0, 0, 30, 20), room).bounds; // => Bounds([0, 70] × [0, 30])
 * ```
 */
export function freeSpace(
  subject: AnyShape,
  colliders: AnyShape | Iterable<AnyItem>,
  options?: ToRegionOptions,
): Region {
  requireShape(subject, 'subject');
  const tolerance = toleranceOf(options);
  const isList = isIterable(colliders);
  if (!isList) requireShape(colliders, 'colliders');
  const solids = isList
    ? shapesOf(listOf(colliders), 'colliders').filter((shape) => shape !== subject)
    : [colliders];
  const reflected = turnedAbout(subject, Math.PI, Vec2.ZERO);
  // Tiles have far fewer edges once they are united. Round shapes keep their true arcs until they have been grown.
  const parts = solids.flatMap(partsOf);
  const flat = unite(parts.filter(({ figure }) => figure.radius === 0));
  const round = parts.filter(({ figure }) => figure.radius > 0);
  return regionOf(negated(unite([flat, ...round].map((solid) => sumOf(solid, reflected, tolerance)))));
}
