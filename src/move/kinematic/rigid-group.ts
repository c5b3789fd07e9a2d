import { boxOf, type Placed, placed, turnedAbout } from '../../geometry/placed.js';
import { boxesMeet } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { MAX_SQUEEZE, QUANTUM } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import type { Motion, World } from '../world.js';

/**
 * The motion of the items that move as one, as the tiles of a lift do. Times run from 0, where they came from,
 * to 1, where the scene has them. Velocities are per step.
 */
export class RigidGroup {
  /** How far it goes in the step, and how far it turns. */
  readonly shift: Vec2;
  readonly angle: number;
  private readonly pivot: Vec2;

  constructor({ velocity, angularVelocity, pivot }: Motion, dt: number) {
    this.shift = velocity.scale(dt);
    this.angle = angularVelocity * dt;
    this.pivot = this.angle === 0 ? Vec2.ZERO : pivot;
  }

  /** Equal motions have equal keys. */
  get key(): string {
    return [this.shift.x, this.shift.y, this.angle, this.pivot.x, this.pivot.y].join();
  }

  /** Where a shape stands at a time, given where it ends. */
  poseOf(end: Placed, time: number): Placed {
    const { shift, angle } = this;
    if (time === 1) return end;
    const { figure, offsetX, offsetY, isInverted } =
      angle === 0 ? end : turnedAbout(end, (time - 1) * angle, this.pivot);
    return placed(figure, offsetX + (time - 1) * shift.x, offsetY + (time - 1) * shift.y, isInverted);
  }

  /** No point of a shape's outline goes further than this by the turn alone. */
  swingOf(end: Placed): number {
    if (this.angle === 0) return 0;
    const { minX, minY, maxX, maxY } = boxOf(end);
    const { x, y } = this.pivot;
    return Math.abs(this.angle) * lengthOf(Math.max(x - minX, maxX - x), Math.max(y - minY, maxY - y));
  }

  /** How far the part of it that is at a point at one time moves in the next `duration`. */
  displacementOf(point: XY, time: number, duration: number): Vec2 {
    const shift = this.shift.scale(duration);
    if (this.angle === 0) return shift;
    const arm = this.armTo(point, time);
    return shift.add(arm.rotate(duration * this.angle).subtract(arm));
  }

  /** The velocity of the part of it that is at a point. */
  velocityAt(point: XY, time: number): Vec2 {
    return this.angle === 0
      ? this.shift
      : this.shift.add(this.armTo(point, time).perpendicular().scale(this.angle));
  }

  private armTo(point: XY, time: number): Vec2 {
    return Vec2.from(point).subtract(this.pivot.add(this.shift.scale(time - 1)));
  }
}

/** The group of all that stands still. */
export const STILL = /* @__PURE__ */ new RigidGroup(
  { velocity: Vec2.ZERO, angularVelocity: 0, pivot: Vec2.ZERO },
  0,
);

/** The items that move in a step, by id. */
export interface MovingSolids {
  /** Those that could meet the body, with their groups. */
  readonly near: ReadonlyMap<number, RigidGroup>;
  readonly all: ReadonlySet<number>;
}

/** The moving solids around a subject that goes no further than `reach` by itself. */
export function movingSolidsAround(subject: Placed, reach: number, world: World, dt: number): MovingSolids {
  const moving = world.movingIds().flatMap((id) => {
    const motion = world.motionOf(id);
    const group = motion && new RigidGroup(motion, dt);
    const travel = group ? group.shift.length + group.swingOf(world.shapeOf(id)) : 0;
    return group && travel > 0 ? { id, group, travel } : [];
  });
  // One of them may push the body into the way of another. The reach is doubled, so that one which is left out would not even have cut the step.
  let near: typeof moving = [];
  for (let count = -1; near.length > count;) {
    count = near.length;
    const push = MAX_SQUEEZE * near.reduce((most, { travel }) => Math.max(most, travel), 0);
    const box = boxOf(subject, 2 * (reach + push) + QUANTUM);
    near = moving.filter(({ id, travel }) => {
      const shape = world.shapeOf(id);
      return shape.isInverted || boxesMeet(boxOf(shape, travel), box);
    });
  }
  const byKey = new Map(near.map(({ group }) => [group.key, group]));
  return {
    near: new Map(near.map(({ id, group }) => [id, byKey.get(group.key) ?? group])),
    all: new Set(moving.map(({ id }) => id)),
  };
}
