/**
 * Immutable 2D polygons, regions and round shapes, and the penetration queries between them.
 *
 * @packageDocumentation
 * @module polygon-algebra
 */
export type { Points } from './geometry/ring.js';
export { Bounds, type Box, type Rectangle } from './math/bounds.js';
export { GeometryError, type GeometryErrorCode } from './math/error.js';
export type { Point } from './math/input.js';
export { Segment } from './math/segment.js';
export { SCALE } from './math/tolerance.js';
export { Vec2 } from './math/vec2.js';
export type { AnyShape, EdgeOf, Solid } from './shape/any-shape.js';
export { Capsule } from './shape/capsule.js';
export { Circle } from './shape/circle.js';
export { Compound, type CompoundPart } from './shape/compound.js';
export { shapeFromJSON } from './shape/from-json.js';
export type { Contact, Hit, RayOptions, SweepHit, TurnHit, TurnOptions } from './shape/hit.js';
export type { CapsuleJSON, CircleJSON, CompoundJSON, RoundedJSON, ShapeJSON } from './shape/json.js';
export { Penetration } from './shape/penetration.js';
export type { Matrix, PixiMatrix } from './shape/placement.js';
export { type EllipseOptions, Polygon } from './shape/polygon.js';
export { Region } from './shape/region.js';
export { Rounded } from './shape/rounded.js';
