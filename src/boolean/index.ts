/**
 * Set operations, offsets, knives and convex parts. Most take any shapes, unbounded ones too, and give a
 * valid `Region`.
 *
 * @packageDocumentation
 * @module polygon-algebra/boolean
 */
export { clip } from './clip.js';
export { convexParts, type ConvexPartsOptions } from './convex-parts.js';
export type { ToRegionOptions } from './flatten.js';
export { freeSpace } from './free-space.js';
export { minkowskiSum } from './minkowski-sum.js';
export { offset, type OffsetOptions } from './offset.js';
export type { Join } from './pens.js';
export { type FillRule, repair, type RepairOptions } from './repair.js';
export { difference, intersection, union, xor } from './sets.js';
export { simplify } from './simplify.js';
export { split } from './split.js';
export { stroke, type StrokeOptions } from './stroke.js';
export { toRegion } from './to-region.js';
