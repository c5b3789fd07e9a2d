/**
 * Set operations, offsets and Minkowski sums. They take any shapes, unbounded ones too, and give a
 * valid `Region`. Its vertices lie on a grid of 1e-6, except those from `toRegion`.
 *
 * @packageDocumentation
 * @module polygon-algebra/boolean
 */
export type { FillRule, Join } from './clipper.js';
export { minkowskiSum } from './minkowski-sum.js';
export { offset, type OffsetOptions, repair, type RepairOptions, simplify, stroke } from './reshape.js';
export { toRegion, type ToRegionOptions } from './to-region.js';
export { difference, intersection, union, xor } from './sets.js';
