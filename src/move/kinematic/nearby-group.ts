import { closestBoundary } from '../../cspace/closest-points.js';
import { where } from '../../cspace/colliders.js';
import { meets } from '../../cspace/overlap.js';
import { radiusOf } from '../../geometry/placed.js';
import { MIN_MOTION } from '../../math/tolerance.js';
import type { Vec2, XY } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { Body } from '../body/body.js';
import type { MoveContext } from '../body/context.js';
import { Location } from '../body/location.js';
import type { BodySpec } from '../body/obstacle-cache.js';
import type { PosedWorld } from '../world/posed-world.js';
import type { RigidGroup } from '../world/rigid-group.js';

/** A solid turns by no more than this, in radians, in a substep in which it is near the body. */
const MAX_TURN = 0.2;

/**
 * Within a substep, a turning solid is treated as moving in a straight line. The solid drifts off that line by at most this share
 * of `maxAdvance`.
 */
const MAX_DRIFT = 1 / 8;

/** How a body expects to go on. Speeds are per step. */
export interface Course {
  /** The group in whose frame the body makes its own move. */
  readonly frame: RigidGroup | null;
  readonly velocity: Vec2;
  /** How much the body's real velocity may differ from that. */
  readonly spread: number;
  /** Whether a substep should end just where this course meets a group. That is of no use if the body may never get there. */
  readonly endsAtContactWith: (group: RigidGroup) => boolean;
}

/** The solids of one group as a body sees them at the start of a substep, with nothing else in the world. */
export class NearbyGroup {
  readonly group: RigidGroup;
  private readonly shape: Shape;
  private readonly spec: BodySpec;
  private readonly world: PosedWorld;
  private cachedBody: Body | undefined = undefined;
  private closest: { distance: number; point: XY } | undefined = undefined;

  constructor(group: RigidGroup, shape: Shape, world: PosedWorld, context: MoveContext, margin: number) {
    this.group = group;
    this.shape = shape;
    this.world = world;
    this.spec = { subject: shape, context, margin, ignores: (id) => world.groupOf(id) !== group };
  }

  get body(): Body {
    return (this.cachedBody ??= new Body(this.spec, 0, 0));
  }

  get isTouched(): boolean {
    return this.body.location.manifolds.length > 0;
  }

  /** The group's velocity at the mean of the points where it touches the body, or else where it is nearest to the body. */
  get velocity(): Vec2 {
    const { group, world } = this;
    if (group.angle === 0) return group.velocity;
    const points = this.body.location.manifolds.map(({ point }) => point);
    const mean = points.length > 0 && points.reduce((sum, point) => sum.add(point)).scale(1 / points.length);
    return group.velocityAt(mean || this.nearest.point, world.time);
  }

  /** The parts of a turning group that lie along the body differ in speed by about this much. */
  get spin(): number {
    return Math.abs(this.group.angle) * radiusOf(this.shape.figure);
  }

  /** The group's nearest point, and its distance. That is 0 within a one-way item, and `Infinity` if the group has no solid. */
  get nearest(): { distance: number; point: XY } {
    if (this.closest) return this.closest;
    const { subject, context, ignores } = this.spec;
    const solids = where(this.world, (id) => !ignores?.(id) && !this.world.isFar(id) && context.canBlock(id));
    const isMet = meets(subject, solids);
    const apart = isMet ? null : closestBoundary(subject, solids);
    return (this.closest = apart ?? { distance: isMet ? 0 : Infinity, point: this.shape.centroid });
  }

  /** Whether the group stops a body with some velocity at once. */
  blocks(velocity: Vec2, duration: number): boolean {
    return this.isTouched && this.freeTime(velocity.subtract(this.velocity), duration) === 0;
  }

  /**
   * How long a body on a course can go before it must check this group again, up to `left`. That is until the two meet, or
   * else for a *short* substep. In a short substep they close in by at most `maxAdvance`, so the shortest move out leads back to
   * the side that the body came from.
   */
  safeDuration(course: Course, maxAdvance: number, left: number): number {
    const { group, shape, world, spin } = this;
    const { frame, velocity, spread } = course;
    const endsAtContact = course.endsAtContactWith(group);
    if (group.angle === 0 && endsAtContact)
      return group === frame ? left : this.untilContact(course, maxAdvance, left);

    const turn = Math.abs(group.angle);
    // No part of the group closes in on the body faster than this.
    const topSpeed = velocity.distanceTo(group.velocity) + group.swing + spread;
    const driftIn = (duration: number): number => turn * topSpeed * duration * duration;
    // For this long, the group may be treated as moving in a straight line.
    const straightTime = Math.min(
      left,
      this.equalPart(
        Math.min(MAX_TURN / turn, maxAdvance / spin, Math.sqrt((MAX_DRIFT * maxAdvance) / driftIn(1))),
      ),
    );
    if (group === frame && endsAtContact) return straightTime;
    const closing = velocity.distanceTo(group.velocityAt(shape.centroid, world.time)) + spread + spin;
    const short = Math.min(straightTime, this.equalPart(maxAdvance / closing));
    if (!endsAtContact && short === left) return left;

    const timeOutOfReach = Math.min(left, this.nearest.distance / topSpeed);
    if (!endsAtContact || timeOutOfReach >= straightTime) return Math.max(timeOutOfReach, short);
    const contact = this.untilContact(course, maxAdvance, straightTime);
    // A contact may never come if the group drifts by more than the gap. For example, the cast always meets a round wall
    // that spins in place.
    const isDoubtful = contact < short && driftIn(contact) > this.gapToSolidMetAfter(contact, velocity);
    return Math.max(timeOutOfReach, isDoubtful ? short : contact);
  }

  /** The longest duration, up to `limit`, that divides the rest of the step evenly. So the step does not end with a very short substep. */
  private equalPart(limit: number): number {
    const timeLeft = 1 - this.world.time;
    return timeLeft / Math.max(1, Math.ceil(timeLeft / limit));
  }

  /** How far the body is now from the solid that it would touch after going straight on for a duration. */
  private gapToSolidMetAfter(duration: number, velocity: Vec2): number {
    const { x, y } = velocity.subtract(this.velocity).scale(duration);
    const { manifolds } = new Location(this.body.location.cache, x, y);
    return Math.max(0, ...manifolds.map(({ obstacle }) => -obstacle.depthAt(0, 0)));
  }

  /** The safe duration, if the group moves in a straight line. */
  private untilContact({ velocity, spread }: Course, maxAdvance: number, left: number): number {
    const approach = velocity.subtract(this.velocity);
    const closing = approach.length + spread;
    if (closing === 0) return left;
    const free = this.freeTime(approach, left);
    if (free * closing <= MIN_MOTION) return Math.min(left, maxAdvance / closing);
    return spread * free <= maxAdvance
      ? free
      : Math.min(free, Math.max(maxAdvance / spread, this.nearest.distance / closing));
  }

  /** How long, up to `duration`, the body can go straight on, at a velocity that is relative to the group. */
  private freeTime(velocity: Vec2, duration: number): number {
    const { location } = this.body;
    const move = velocity.scale(duration);
    return (
      duration * (move.length <= location.noise ? 1 : (location.castStraight(move.x, move.y)?.share ?? 0))
    );
  }
}
