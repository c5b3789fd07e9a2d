import type { AnyShape } from '../shape/any-shape.js';
import { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { flattened, toleranceOf, type ToRegionOptions } from './flatten.js';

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
  const { figure, offsetX, offsetY, isInverted } = flattened(shape, toleranceOf(options));
  return new Region(figure, offsetX, offsetY, isInverted);
}
