import { boxOf, type Placed, placed, turnedAbout } from '../../geometry/placed.js';
import { boxesMeet } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { MAX_SQUEEZE, QUANTUM } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import type { MoveContext } from '../context.js';
import type { Motion, World } from '../world.js';

/** A solid over one step. Times run from 0, where it came from, to 1, where the scene has it. */
export class MovingSolid {
  readonly id: number;
  readonly isWall: boolean;
  /** How far it went in the step, and how far it turned. */
  readonly shift: Vec2;
  readonly angle: number;
  /** No point of its outline went further than this, and of that, no further than `swing` by the turn. */
  readonly travel: number;
  readonly swing: number;
  private readonly end: Placed;
  private readonly pivot: Vec2;

  constructor(world: World, id: number, { velocity, angularVelocity, pivot }: Motion, dt: number) {
    this.id = id;
    this.isWall = world.traitsOf(id).isWall;
    this.end = world.shapeOf(id);
    this.shift = velocity.scale(dt);
    this.angle = angularVelocity * dt;
    this.pivot = pivot;
    const { minX, minY, maxX, maxY } = boxOf(this.end);
    const reach = lengthOf(
      Math.max(pivot.x - minX, maxX - pivot.x),
      Math.max(pivot.y - minY, maxY - pivot.y),
    );
    this.swing = this.angle === 0 ? 0 : Math.abs(this.angle) * reach;
    this.travel = this.shift.length + this.swing;
  }

  /** Whether it may come within `margin` of a subject at any time. */
  mayReach(subject: Placed, margin: number): boolean {
    return this.end.isInverted || boxesMeet(boxOf(this.end, this.travel + margin), boxOf(subject));
  }

  poseAt(time: number): Placed {
    const { end, shift, angle } = this;
    if (time === 1) return end;
    const { figure, offsetX, offsetY, isInverted } =
      angle === 0 ? end : turnedAbout(end, (time - 1) * angle, this.pivot);
    return placed(figure, offsetX + (time - 1) * shift.x, offsetY + (time - 1) * shift.y, isInverted);
  }

  /** How far the part of it that is at a point at one time moves in the next `duration`. */
  displacementOf(point: XY, time: number, duration: number): Vec2 {
    const shift = this.shift.scale(duration);
    if (this.angle === 0) return shift;
    const arm = this.armTo(point, time);
    return shift.add(arm.rotate(duration * this.angle).subtract(arm));
  }

  /** The velocity, per step, of the part of it that is at a point. */
  velocityAt(point: XY, time: number): Vec2 {
    return this.angle === 0
      ? this.shift
      : this.shift.add(this.armTo(point, time).perpendicular().scale(this.angle));
  }

  private armTo(point: XY, time: number): Vec2 {
    return Vec2.from(point).subtract(this.pivot.add(this.shift.scale(time - 1)));
  }
}

/** The moving solids that could meet a subject in a step, in the order of the scene. */
export function movingSolidsNear(
  subject: Placed,
  { world, slopes, passesFloors }: MoveContext,
  dt: number,
): MovingSolid[] {
  const colliders: MovingSolid[] = [];
  for (const id of world.movingIds()) {
    const motion = world.motionOf(id);
    const { isWall, isOneWay } = world.traitsOf(id);
    const collider =
      motion && (isWall || (isOneWay && slopes && !passesFloors))
        ? new MovingSolid(world, id, motion, dt)
        : null;
    if (collider && collider.travel > 0) colliders.push(collider);
  }
  // One of them may push the body into the way of another.
  let near: MovingSolid[] = [];
  for (let count = -1; near.length > count;) {
    count = near.length;
    const reach = QUANTUM + MAX_SQUEEZE * near.reduce((most, { travel }) => Math.max(most, travel), 0);
    near = colliders.filter((collider) => collider.mayReach(subject, reach));
  }
  return near;
}
