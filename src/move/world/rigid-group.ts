import { boxOf } from '../../geometry/box-of.js';
import { type Placed, placed, reachFrom, turnedAbout } from '../../geometry/placed.js';
import { type Box, boxesMeet } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { MAX_SQUEEZE, QUANTUM } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import type { SolidMotion, World } from './world.js';

/**
 * The motion of the items that move as one, as the tiles of a lift do. Times run from 0, where they came from,
 * to 1, where the scene has them. Velocities are per step.
 */
export class RigidGroup {
  /** Its velocity and its angular velocity, per step: so how far it goes in the step, and how far it turns. */
  readonly velocity: Vec2;
  readonly angle: number;
  /** No point of its items' outlines goes further than this by the turn alone. It grows as items are added. */
  swing = 0;
  private readonly pivot: Vec2;

  constructor({ velocity, angularVelocity, pivot }: SolidMotion, dt: number) {
    this.velocity = velocity.scale(dt);
    this.angle = angularVelocity * dt;
    this.pivot = this.angle === 0 ? Vec2.ZERO : pivot;
  }

  /** Equal motions have equal keys. */
  get key(): string {
    return [this.velocity.x, this.velocity.y, this.angle, this.pivot.x, this.pivot.y].join();
  }

  /** Where a shape stands at a time, given where it ends. */
  poseOf(end: Placed, time: number): Placed {
    const { velocity, angle } = this;
    if (time === 1) return end;
    const { figure, offsetX, offsetY, isInverted } =
      angle === 0 ? end : turnedAbout(end, (time - 1) * angle, this.pivot);
    return placed(figure, offsetX + (time - 1) * velocity.x, offsetY + (time - 1) * velocity.y, isInverted);
  }

  /** No point of a shape's outline goes further than this by the turn alone. */
  swingOf(end: Placed): number {
    return this.angle === 0 ? 0 : Math.abs(this.angle) * reachFrom(end, this.pivot);
  }

  /** How far the part of it that is at a point at one time moves in the next `duration`. */
  displacementOf(point: XY, time: number, duration: number): Vec2 {
    const shift = this.velocity.scale(duration);
    if (this.angle === 0) return shift;
    const arm = this.armTo(point, time);
    return shift.add(arm.rotate(duration * this.angle).subtract(arm));
  }

  /** The velocity of the part of it that is at a point. */
  velocityAt(point: XY, time: number): Vec2 {
    return this.angle === 0
      ? this.velocity
      : this.velocity.add(this.armTo(point, time).perpendicular().scale(this.angle));
  }

  private armTo(point: XY, time: number): Vec2 {
    return Vec2.from(point).subtract(this.pivot.add(this.velocity.scale(time - 1)));
  }
}

/** The group of all that stands still. */
export const STILL = /* @__PURE__ */ new RigidGroup(
  { velocity: Vec2.ZERO, angularVelocity: 0, pivot: Vec2.ZERO },
  0,
);

/** The moving items that could meet a subject which goes no further than `reach` by itself, with their groups. It is `null` if there are none. */
export function movingSolidsAround(
  subject: Placed,
  reach: number,
  world: World,
  dt: number,
): Map<number, RigidGroup> | null {
  const moving = world.movingIds().map((id) => {
    const shape = world.shapeOf(id);
    return { id, shape, travel: topSpeedOf(shape, world.motionOf(id)) * dt };
  });
  // One of them may push the body into the way of another. The reach is doubled, so that one which is left out would not even have cut the step.
  let near: typeof moving = [];
  for (let count = -1; near.length > count;) {
    count = near.length;
    const push = MAX_SQUEEZE * near.reduce((most, { travel }) => Math.max(most, travel), 0);
    const box = boxOf(subject, 2 * (reach + push) + QUANTUM);
    near = moving.filter(({ shape, travel }) => mayReach(shape, travel, box));
  }
  if (near.length === 0) return null;

  const byKey = new Map<string, RigidGroup>();
  return new Map(
    near.map(({ id, shape }) => {
      const own = new RigidGroup(world.motionOf(id) as SolidMotion, dt);
      const group = byKey.get(own.key) ?? own;
      byKey.set(own.key, group);
      group.swing = Math.max(group.swing, group.swingOf(shape));
      return [id, group];
    }),
  );
}

/** No point of a shape goes further than this in a unit of time. */
export function topSpeedOf(shape: Placed, motion: SolidMotion | null): number {
  if (!motion) return 0;
  const { velocity, angularVelocity, pivot } = motion;
  if (angularVelocity === 0) return velocity.length;
  const { minX, minY, maxX, maxY } = boxOf(shape);
  const arm = lengthOf(Math.max(pivot.x - minX, maxX - pivot.x), Math.max(pivot.y - minY, maxY - pivot.y));
  return velocity.length + Math.abs(angularVelocity) * arm;
}

/** Whether no moving item can come near a subject while that makes a move. The fast paths ask this, as they see the scene standing still. */
export function isStillAround(subject: Placed, move: XY, world: World, dt: number | undefined): boolean {
  if (dt === undefined || !world.hasMoving) return true;
  const box = boxOf(subject, 2 * (Math.abs(move.x) + Math.abs(move.y)) + QUANTUM);
  return !world.movingIds().some((id) => {
    const shape = world.shapeOf(id);
    return mayReach(shape, topSpeedOf(shape, world.motionOf(id)) * dt, box);
  });
}

/** Whether a solid that goes no further than `travel` could have met a box. */
function mayReach(shape: Placed, travel: number, box: Box): boolean {
  return travel > 0 && (shape.isInverted || boxesMeet(boxOf(shape, travel), box));
}
