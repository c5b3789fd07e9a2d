import type { Placed } from '../loop/figure.js';
import { wrongType } from '../math/input.js';
import type { Vec2 } from '../math/vec2.js';
import type { Solids } from '../query/explore.js';
import { where } from '../query/groups.js';
import { overlaps } from '../query/overlap.js';
import type { QueryOptions, SceneItem } from '../scene/items.js';
import { Scene } from '../scene/scene.js';
import type { Selection } from '../scene/selection.js';
import type { Footing } from './footing.js';
import { isOneWay, isWall, type MoveHit } from './items.js';

/** The scene as one step of a mover sees it, and what that step has hit so far. */
export class Stage<Item extends SceneItem> {
  readonly selection: Selection<Item>;
  readonly hits: MoveHit<Item>[] = [];
  /** The sign of y that is up. Ties go that way. */
  readonly up: number;
  /** What tells the tops of one-way items, for as long as they hold the body up. */
  floors: Footing | null = null;

  constructor(scene: Scene<Item>, options: QueryOptions<Item> | undefined, up: number) {
    if (!(scene instanceof Scene)) throw wrongType('scene', 'a Scene', scene);
    this.selection = scene.select(options);
    this.up = up;
  }

  /** The items that are solid from every side. */
  get walls(): Solids {
    return where(this.selection, (id) => isWall(this.selection.itemOf(id)));
  }

  /** Whether an item is a one-way floor that can hold a subject, which it cannot from within. */
  isFloorFor(subject: Placed, item: Item, solid: Placed): boolean {
    return this.floors !== null && isOneWay(item) && !overlaps(subject, solid);
  }

  hasHit(id: number): boolean {
    const item = this.selection.itemOf(id);
    for (const hit of this.hits) if (hit.item === item) return true;
    return false;
  }

  report(id: number, normal: Vec2, point: Vec2): void {
    if (!this.hasHit(id)) this.hits.push({ item: this.selection.itemOf(id), normal, point });
  }
}
