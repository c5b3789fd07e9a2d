import type { Segment } from '../math/segment.js';
import type { Capsule } from './capsule.js';
import type { Circle } from './circle.js';
import type { Compound } from './compound.js';
import type { Polygon } from './polygon.js';
import type { Region } from './region.js';
import type { Rounded } from './rounded.js';

/** A shape that is bounded by straight edges. */
export type Solid = Polygon | Region;

/** What every subject, collider, scene item and mover's body may be. */
export type AnyShape = Solid | Circle | Capsule | Rounded | Compound;

/** The type of `edge` in an answer about a shape. Only a polygon always has one: a round shape has none, nor has `Region.ALL`. */
export type EdgeOf<Collider> = Collider extends Polygon ? Segment : Segment | null;
