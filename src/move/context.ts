import { type Colliders, where } from '../cspace/colliders.js';
import { COPLANAR_ANGLE } from '../math/tolerance.js';
import type { Vec2 } from '../math/vec2.js';
import type { SlopeClassifier } from './slopes.js';
import type { Met, World } from './world.js';

/** The world as one step of a mover sees it, and what that step has met so far. */
export class MoveContext {
  readonly world: World;
  /** For a platformer, what tells floors from walls. Without it, one-way items are passed through. */
  readonly slopes: SlopeClassifier | null;
  /** The sign of y that is up. Ties go that way. */
  readonly up: number;
  readonly log: Met[] = [];
  /** Whether the body is dropping through one-way floors, so that none holds it. */
  ignoresOneWays: boolean;
  /** Whether it is still on its way through one, so that no seam within that floor holds it. */
  isDropping = false;
  /** Where in the log the present stay on some faces began. */
  private stayStart = 0;

  constructor(world: World, slopes: SlopeClassifier | null) {
    this.world = world;
    this.slopes = slopes;
    this.up = slopes?.up ?? 1;
    this.ignoresOneWays = slopes === null;
  }

  /** The solids that are solid from every side. */
  get walls(): Colliders {
    return where(this.world, (id) => this.world.traitsOf(id).isWall);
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
