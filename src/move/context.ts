import { type Solids, where } from '../cspace/solids.js';
import type { Placed } from '../geometry/placed.js';
import type { Vec2 } from '../math/vec2.js';
import { overlaps } from '../query/overlaps.js';
import type { Contact } from '../shape/hit.js';
import type { SlopeClassifier } from './slopes.js';
import type { World } from './world.js';

/** The world as one step of a mover sees it, and what that step has hit so far. */
export class MoveContext {
  readonly world: World;
  readonly hits: (Contact & { readonly id: number })[] = [];
  /** The sign of y that is up. Ties go that way. */
  readonly up: number;
  /** What tells the tops of one-way items, for as long as they hold the body up. */
  floors: SlopeClassifier | null = null;

  constructor(world: World, up: number) {
    this.world = world;
    this.up = up;
  }

  /** The solids that are solid from every side. */
  get walls(): Solids {
    return where(this.world, (id) => this.world.traitsOf(id).isWall);
  }

  /** Whether a solid is a one-way floor that can hold a subject, which it cannot from within. */
  isFloorFor(subject: Placed, id: number, solid: Placed): boolean {
    return this.floors !== null && this.world.traitsOf(id).isOneWay && !overlaps(subject, solid);
  }

  hasHit(id: number): boolean {
    for (const hit of this.hits) if (this.world.isSameItem(hit.id, id)) return true;
    return false;
  }

  report(id: number, normal: Vec2, point: Vec2): void {
    if (!this.hasHit(id)) this.hits.push({ id, normal, point });
  }
}
