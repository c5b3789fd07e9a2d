import type { AnyShape } from '../shape/any-shape.js';
import type { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { flattened, toleranceOf, type ToRegionOptions } from './flatten.js';
import { regionOf } from './result.js';

/**
 * Any shape as a region, with chords for its arcs. The set operations do this to round shapes by default.
 *
 * @example
 * ```ts
 * toRegion(new Circle([0, 0], 10)).loops[0].vertices.length; // => 32
 * ```
 */
export function toRegion(shape: AnyShape, options?: ToRegionOptions): Region {
  requireShape(shape, 'shape');
  return regionOf(flattened(shape, toleranceOf(options)));
}
