import { optionsOf, positive } from '../math/input.js';
import type { AnyShape } from '../shape/any-shape.js';
import { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { flattened } from './flatten.js';

/** Options of {@link toRegion}. */
export interface ToRegionOptions {
  /** How far an edge may lie inside the arc that it stands for. By default 0.5% of the radius. */
  readonly tolerance?: number;
}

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
  const { tolerance } = optionsOf(options);
  const { figure, offsetX, offsetY, isInverted } = flattened(
    shape,
    tolerance === undefined ? undefined : positive(tolerance, 'tolerance'),
  );
  return new Region(figure, offsetX, offsetY, isInverted);
}
