import { type Colliders, where } from '../../cspace/colliders.js';
import type { ContactFace } from '../../cspace/contact/exposed.js';
import type { Face } from '../../cspace/obstacle/grown-polygon.js';
import { COPLANAR_ANGLE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { SensorSweep } from './sensor-sweep.js';
import type { Slopes } from './slopes.js';
import type { SolidHit, World } from '../world/world.js';

/** The world as one step of a mover sees it, and what that step has met so far. */
export class MoveContext {
  /** Among things that move, it stands as at the time that the step has got to. */
  world: World;
  /** Among things that move, what meets sensors. */
  sensorSweep: SensorSweep | null = null;
  /** For a platformer, what tells floors from walls. Without it, one-way floors are passed through. */
  readonly slopes: Slopes | null;
  /** The sign of y toward which ties go: up, for a platformer. */
  readonly tieSign: number;
  readonly log: SolidHit[] = [];
  /** Whether the body is dropping through one-way floors, so that none holds it. */
  passesFloors = false;
  /** Whether it is still on its way through one, so that no seam within that floor holds it. */
  isDropping = false;
  /** Where in the log the present stay on some faces began. */
  private stayStart = 0;

  constructor(world: World, slopes: Slopes | null) {
    this.world = world;
    this.slopes = slopes;
    this.tieSign = slopes && slopes.up.y < 0 ? -1 : 1;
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

  /** Whether a face of a one-way item is solid, for a body that comes from its front. A body drops only through what faces up. */
  isSolidFace(id: number, face: Pick<Face, 'nx' | 'ny'>): boolean {
    const { slopes, passesFloors } = this;
    const { facing } = this.world.traitsOf(id);
    if (!facing) return !passesFloors && slopes !== null && slopes.isFloor(face);
    const isDroppedThrough = passesFloors && slopes?.isFloor({ nx: facing.x, ny: facing.y });
    return !isDroppedThrough && face.nx * facing.x + face.ny * facing.y > COPLANAR_ANGLE;
  }

  /** The velocity, per step, of a surface where it is touched. */
  velocityOf({ manifold }: ContactFace): Vec2 {
    return this.sensorSweep ? this.world.velocityAt(manifold.obstacle.id, manifold.point) : Vec2.ZERO;
  }

  hasMet(id: number): boolean {
    for (const met of this.log) if (met.id === id) return true;
    return false;
  }

  /** Whether a face is in the log from the present stay. A body presses on the same face motion after motion. */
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

  /** After a bounce, meeting a face again is news. */
  endStay(): void {
    this.stayStart = this.log.length;
  }
}
