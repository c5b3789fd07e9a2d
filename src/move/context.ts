import { type Colliders, where } from '../cspace/colliders.js';
import type { Face } from '../cspace/obstacle/grown-polygon.js';
import { COPLANAR_ANGLE } from '../math/tolerance.js';
import type { Vec2 } from '../math/vec2.js';
import type { Slopes } from './slopes.js';
import type { Met, World } from './world.js';

/** The world as one step of a mover sees it, and what that step has met so far. */
export class MoveContext {
  readonly world: World;
  /** For a platformer, what tells floors from walls. Without it, one-way items are passed through. */
  readonly slopes: Slopes | null;
  /** The sign of y toward which ties go: up, for a platformer. */
  readonly tieSign: number;
  readonly log: Met[] = [];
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

  /** Whether a face of a one-way item is solid, for a body that comes from its front. */
  isSolidFace(face: Face): boolean {
    return !this.passesFloors && this.slopes !== null && this.slopes.isFloor(face);
  }

  hasMet(id: number): boolean {
    for (const met of this.log) if (met.id === id) return true;
    return false;
  }

  /** Whether a face is in the log from the present stay. A body presses on the same face leg after leg. */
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
