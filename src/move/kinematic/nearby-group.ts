import { closestBoundary } from '../../cspace/closest-points.js';
import { where } from '../../cspace/colliders.js';
import { meets } from '../../cspace/overlap.js';
import { middleOf, radiusOf } from '../../geometry/placed.js';
import { MIN_MOTION } from '../../math/tolerance.js';
import type { Vec2 } from '../../math/vec2.js';
import { Body } from '../body/body.js';
import type { BodySpec } from '../body/obstacle-cache.js';
import type { PosedWorld } from '../world/posed-world.js';
import type { RigidGroup } from '../world/rigid-group.js';

/** A solid turns by no more than this, in radians, in a substep in which it is near the body. */
const MAX_TURN = 0.2;

/**
 * A body slides on a turning solid as if the solid moved in a straight line. In one substep, the error is at most this share
 * of `maxAdvance`.
 */
const MAX_DRIFT = 1 / 8;

/** How a body expects to go on. Speeds are per step. */
export interface Course {
  /** The group in whose frame it moves, and so meets exactly. */
  readonly frame: RigidGroup | null;
  readonly velocity: Vec2;
  /** How much the body's real velocity may differ from that. */
  readonly spread: number;
  /**
   * Whether a solid is pushing the body off its course. It may then never reach what lies ahead, so substeps do not end
   * there.
   */
  readonly isDeflected: boolean;
  /** Whether the body slides on its frame, if that turns. A platformer is carried instead. */
  readonly slidesOnFrame: boolean;
}

/** The solids of one group as a body sees them at the start of a substep, with nothing else in the world. */
export class NearbyGroup {
  readonly group: RigidGroup;
  private readonly spec: BodySpec;
  private readonly world: PosedWorld;
  private alone: Body | undefined = undefined;
  private gap: number | undefined = undefined;

  constructor(group: RigidGroup, { subject, context, margin }: BodySpec, world: PosedWorld) {
    this.group = group;
    this.spec = { subject, context, margin, ignores: (id) => world.groupOf(id) !== group };
    this.world = world;
  }

  get body(): Body {
    return (this.alone ??= new Body(this.spec, 0, 0));
  }

  /** Its velocity where the body touches it, or else at the body's middle. */
  get velocity(): Vec2 {
    const { group, spec, world } = this;
    if (group.angle === 0) return group.velocity;
    return group.velocityAt(this.body.location.manifolds.at(0)?.point ?? middleOf(spec.subject), world.time);
  }

  /** It is 0 if the body is within one of its one-way items, and `Infinity` if it has no solid. */
  get distance(): number {
    const { subject, context, ignores } = this.spec;
    const solids = where(this.world, (id) => !ignores?.(id) && !this.world.isFar(id) && context.canBlock(id));
    return (this.gap ??= meets(subject, solids)
      ? 0
      : (closestBoundary(subject, solids)?.distance ?? Infinity));
  }

  /** The share of a straight move, relative to it, that is free. */
  freeShareOf(move: Vec2): number {
    const { location } = this.body;
    return move.length <= location.noise ? 1 : (location.castStraight(move.x, move.y)?.share ?? 0);
  }

  /**
   * How long a body on a course can go before it must check this group again, up to `left`. In a short substep the two close
   * in by at most `maxAdvance`, so the shortest move out leads back to the side that the body came from.
   */
  safeDuration(course: Course, maxAdvance: number, left: number): number {
    const { frame, velocity, spread, isDeflected } = course;
    const { group } = this;
    if (group.angle !== 0) return this.whileTurning(course, maxAdvance, left);
    const approach = velocity.subtract(group.velocity);
    const closing = approach.length + spread;
    if (group === frame || closing === 0) return left;
    const short = Math.min(left, maxAdvance / closing);
    if (isDeflected && short === left) return left;
    const free = left * this.freeShareOf(approach.scale(left));
    if (free * closing <= MIN_MOTION || (isDeflected && free < short)) return short;
    return spread * free <= maxAdvance
      ? free
      : Math.min(free, Math.max(maxAdvance / spread, this.distance / closing));
  }

  private whileTurning(
    { frame, velocity, spread, slidesOnFrame }: Course,
    maxAdvance: number,
    left: number,
  ): number {
    const { group, world, spec } = this;
    const turn = Math.abs(group.angle);
    const speed = velocity.distanceTo(group.velocity) + group.swing;
    const spin = turn * radiusOf(spec.subject.figure);
    const approach = velocity.distanceTo(group.velocityAt(middleOf(spec.subject), world.time));
    // A straight path leaves the arc that the group would carry the body on.
    const short = Math.min(
      maxAdvance / (approach + spread + spin),
      MAX_TURN / turn,
      Math.sqrt(maxAdvance / (turn * speed)),
    );
    if (short >= left) return left;
    if (group !== frame || !slidesOnFrame)
      return Math.min(left, Math.max(short, this.distance / (speed + spread)));
    const steady = Math.min(
      maxAdvance / spin,
      MAX_TURN / turn,
      Math.sqrt((MAX_DRIFT * maxAdvance) / (turn * (speed + spread))),
    );
    return Math.min(left, Math.max(short, steady));
  }
}
