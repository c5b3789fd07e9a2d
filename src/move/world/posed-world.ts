import type { ColliderVisitor } from '../../cspace/colliders.js';
import { boxOf } from '../../geometry/box-of.js';
import { type Placed } from '../../geometry/placed.js';
import { boxesMeet } from '../../math/bounds.js';
import type { Vec2, XY } from '../../math/vec2.js';
import { type Pruner, wantsBox } from '../../spatial/traverse.js';
import type { SolidMotion, Traits, World } from './world.js';
import { type RigidGroup, STILL, topSpeedOf } from './rigid-group.js';

/** A scene as it stands at some time within a step. */
export class PosedWorld implements World {
  readonly time: number;
  readonly hasMoving = true;
  private readonly scene: World;
  private readonly moving: ReadonlyMap<number, RigidGroup>;
  private readonly poses: Map<number, Placed>;

  /** Only the solids that are near are posed. Any other item stands where the scene has it, and is in the group `STILL`. */
  constructor(scene: World, moving: ReadonlyMap<number, RigidGroup>, time: number) {
    this.time = time;
    this.scene = scene;
    this.moving = moving;
    this.poses = new Map([...moving].map(([id, group]) => [id, group.poseOf(scene.shapeOf(id), time)]));
  }

  at(time: number): PosedWorld {
    return new PosedWorld(this.scene, this.moving, time);
  }

  groupOf(id: number): RigidGroup {
    return this.moving.get(id) ?? STILL;
  }

  /** Whether an item moves, but too far off to matter. */
  isFar(id: number): boolean {
    return !this.poses.has(id) && topSpeedOf(this.scene.shapeOf(id), this.scene.motionOf(id)) > 0;
  }

  near<P extends Pruner>(subject: Placed, pruner: P, visit: ColliderVisitor<P>): void {
    this.scene.near(subject, pruner, (collider, id) => {
      if (!this.poses.has(id)) visit(collider, id, subject, pruner);
    });
    const box = boxOf(subject);
    for (const [id, pose] of this.poses)
      if (pose.isInverted || wantsBox(pruner, boxOf(pose), box)) visit(pose, id, subject, pruner);
  }

  idsAround(subject: Placed, margin: number): number[] {
    const box = boxOf(subject, margin);
    const ids = this.scene.idsAround(subject, margin).filter((id) => !this.poses.has(id));
    for (const [id, pose] of this.poses) if (pose.isInverted || boxesMeet(boxOf(pose), box)) ids.push(id);
    return ids.sort((a, b) => a - b);
  }

  movingIds(): number[] {
    return [...this.moving.keys()];
  }

  shapeOf(id: number): Placed {
    return this.poses.get(id) ?? this.scene.shapeOf(id);
  }

  poseAt(id: number, time: number): Placed {
    return this.groupOf(id).poseOf(this.scene.shapeOf(id), time);
  }

  velocityAt(id: number, point: XY): Vec2 {
    return this.groupOf(id).velocityAt(point, this.time);
  }

  /** The `facing` of a door turns with the door. */
  traitsOf(id: number): Traits {
    const traits = this.scene.traitsOf(id);
    const angle = traits.facing ? (this.time - 1) * this.groupOf(id).angle : 0;
    return traits.facing && angle !== 0 ? { ...traits, facing: traits.facing.rotate(angle) } : traits;
  }

  /** The pivot has moved along with the solid. */
  motionOf(id: number): SolidMotion | null {
    const motion = this.scene.motionOf(id);
    return motion && { ...motion, pivot: motion.pivot.add(this.groupOf(id).velocity.scale(this.time - 1)) };
  }

  conveyorSpeedOf(id: number): number {
    return this.scene.conveyorSpeedOf(id);
  }
}
