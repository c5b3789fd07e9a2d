import { only } from '../../cspace/colliders.js';
import { meets } from '../../cspace/overlap.js';
import { boxOf } from '../../geometry/box-of.js';
import { Figure } from '../../geometry/figure.js';
import { type Placed, placed } from '../../geometry/placed.js';
import { boxOfRing } from '../../geometry/ring.js';
import { EVERYWHERE } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { QUANTUM } from '../../math/tolerance.js';
import { Bvh } from '../../spatial/bvh.js';
import { PosedWorld } from '../world/posed-world.js';
import { movingSolidsAround, type RigidGroup, topSpeedOf } from '../world/rigid-group.js';
import type { World } from '../world/world.js';
import type { Bodies } from './read-bodies.js';

/** The solids that move near a crowd in one step. */
export class MovingSolids {
  readonly dt: number;
  private readonly scene: World;
  private readonly posed: PosedWorld;
  private readonly solids: readonly { shape: Placed; travel: number }[];
  private readonly tree: Bvh;

  private constructor(scene: World, dt: number, groups: Map<number, RigidGroup>) {
    this.dt = dt;
    this.scene = scene;
    this.posed = new PosedWorld(scene, groups, 0);
    this.solids = [...groups.keys()].map((id) => {
      const shape = scene.shapeOf(id);
      return { shape, travel: topSpeedOf(shape, scene.motionOf(id)) * dt };
    });
    this.tree = Bvh.over(this.solids, ({ shape, travel }) =>
      shape.isInverted ? EVERYWHERE : boxOf(shape, travel),
    );
  }

  /** It is `null` if none moves near the bodies. */
  static around(
    { shapes, deltaX, deltaY }: Bodies,
    scene: World,
    dt: number | undefined,
  ): MovingSolids | null {
    if (dt === undefined || !scene.hasMoving) return null;
    const { minX, minY, maxX, maxY } = boxOfRing(
      shapes.flatMap((shape, i) => {
        const box = boxOf(shape, lengthOf(deltaX[i], deltaY[i]));
        return shape.figure.isEmpty ? [] : [box.minX, box.minY, box.maxX, box.maxY];
      }),
    );
    const groups =
      minX <= maxX &&
      movingSolidsAround(placed(Figure.box(maxX - minX, maxY - minY), minX, minY), 0, scene, dt);
    return groups ? new MovingSolids(scene, dt, groups) : null;
  }

  /** The world at a time of the step, from 0 to 1. */
  worldAt(time: number): World {
    return time === 1 ? this.scene : this.posed.at(time);
  }

  /** How far the fastest solid goes that could come within `reach` of a subject in this step. It is 0 if there is none. */
  travelNear(subject: Placed, reach: number): number {
    let most = 0;
    for (const index of this.tree.search(boxOf(subject, reach))) {
      const { shape, travel } = this.solids[index];
      if (travel > most && meets(subject, only(shape), travel + reach + QUANTUM)) most = travel;
    }
    return most;
  }
}
