import type { Point } from '../math/input.js';
import type { Segment } from '../math/segment.js';
import type { Vec2 } from '../math/vec2.js';

/**
 * What a ray or a sweep meets first. `Edge` is a {@link Segment}, and may also be `null` unless the
 * solid is a polygon: a round shape has no edge, nor has `Region.ALL`.
 */
export interface Hit<Edge extends Segment | null = Segment | null> {
  /** How far the ray or the subject went before it. */
  readonly distance: number;
  /** Where they meet: of a shared stretch of edge, the middle. */
  readonly point: Vec2;
  /** The unit normal there, out of the solid. From inside, it points the way out. */
  readonly normal: Vec2;
  /** The solid's own edge that was met. */
  readonly edge: Edge;
  /** Whether it was in the solid from the start. `distance` is then 0. */
  readonly startsInside: boolean;
}

/** A {@link Hit} from a sweep. */
export interface SweepHit<Edge extends Segment | null = Segment | null> extends Hit<Edge> {
  /** The fraction of the move that was made, from 0 to 1. */
  readonly time: number;
}

/** What a turn meets first. Turned by `angle`, the subject touches it and is clear. */
export interface TurnHit<Edge extends Segment | null = Segment | null> extends Omit<
  SweepHit<Edge>,
  'distance'
> {
  /** How far the subject turned before it, in radians, with the sign of the turn. */
  readonly angle: number;
}

/** Options of a swept turn. */
export interface TurnOptions {
  /** The point to turn about. The subject's centroid by default. */
  readonly pivot?: Point;
}

/** A point where two shapes touch. `Edge` is as in {@link Hit}. */
export interface Contact<Edge extends Segment | null = Segment | null> {
  /** Where they touch. */
  readonly point: Vec2;
  /** The unit normal there, out of the collider. */
  readonly normal: Vec2;
  /** The collider's edge there, which is `null` if it is round. */
  readonly edge: Edge;
}

/** Options of a raycast. */
export interface RayOptions {
  /** How far the ray reaches, inclusive. It has no end by default. */
  readonly maxDistance?: number;
}
