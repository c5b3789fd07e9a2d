import { type Colliders, where } from '../../cspace/colliders.js';
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { COPLANAR_ANGLE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { SolidHit, World } from '../world/world.js';
import type { SensorSweep } from './sensor-sweep.js';
import type { Slopes } from './slopes.js';

/** The world as one step of a mover sees it, and what that step has met so far. */
export class MoveContext {
  /** Among moving solids, this is the world at the time that the step has reached. */
  world: World;
  /** It follows the body through a step among moving solids. In a still scene it is `null`. */
  sensorSweep: SensorSweep | null = null;
  /** A platformer's axes and slope limit. A top-down body has none, and passes through one-way floors. */
  readonly slopes: Slopes | null;
  /** The sign of y toward which ties go: up, for a platformer. */
  readonly tieSign: number;
  readonly log: SolidHit[] = [];
  /** Whether the body is dropping through one-way floors, so that none holds it. */
  passesFloors = false;
  /** Whether the body is partway through a one-way floor, so that the seams inside that floor do not hold it. */
  isDropping = false;
  /** The index in the log of the first hit since the last bounce. */
  private stayStart = 0;

  constructor(world: World, slopes: Slopes | null) {
    this.world = world;
    this.slopes = slopes;
    this.tieSign = slopes && slopes.up.y < 0 ? -1 : 1;
  }

  /** Whether solids move near the body, so that this step is run by a `Timeline`. */
  get isAmongMoving(): boolean {
    return this.sensorSweep !== null;
  }

  /** The solids that are solid from every side. */
  get walls(): Colliders {
    return where(this.world, (id) => this.world.traitsOf(id).isWall);
  }

  /** Whether an item is a wall, or one-way for this mover. */
  canBlock(id: number): boolean {
    const { isWall, isOneWay, facing } = this.world.traitsOf(id);
    return isWall || (isOneWay && (facing !== null || this.slopes !== null));
  }

  /** The velocity, per step, of a surface where it is touched. */
  velocityOf({ manifold }: ContactFace): Vec2 {
    return this.isAmongMoving ? this.world.velocityAt(manifold.obstacle.id, manifold.point) : Vec2.ZERO;
  }

  hasMet(id: number): boolean {
    for (const met of this.log) if (met.id === id) return true;
    return false;
  }

  /** Whether a face has been logged since the last bounce. A sliding body meets the same face in many motions. */
  isLogged(id: number, nx: number, ny: number): boolean {
    const { log } = this;
    for (let i = log.length - 1; i >= this.stayStart; i--) {
      const { id: other, normal } = log[i];
      if (other === id && Math.abs(normal.x - nx) + Math.abs(normal.y - ny) <= COPLANAR_ANGLE) return true;
    }
    return false;
  }

  report(id: number, normal: Vec2, point: Vec2): void {
    if (!this.isLogged(id, normal.x, normal.y)) this.log.push({ id, normal, point });
  }

  /** Call this after a bounce, so that a face which is met again is logged again. */
  endStay(): void {
    this.stayStart = this.log.length;
  }
}
