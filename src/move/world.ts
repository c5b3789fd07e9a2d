// All that movers know of a scene. Solids go by their ids, so nothing below this needs an item's type.
import type { Solids } from '../cspace/solids.js';
import type { Placed } from '../geometry/placed.js';
import { wrongType } from '../math/input.js';
import { Vec2, vectorOf } from '../math/vec2.js';
import { filterOf, type QueryOptions, type SceneItem } from '../scene/items.js';
import { Scene } from '../scene/scene.js';
import { Selection } from '../scene/selection.js';
import type { Contact } from '../shape/hit.js';
import type { LevelItem, MoveHit } from './items.js';

/** How a solid takes part in a step. */
export interface Traits {
  /** It is solid from every side. */
  readonly isWall: boolean;
  /** Its walkable faces hold a platformer from above. */
  readonly isOneWay: boolean;
  readonly isSensor: boolean;
  readonly isLadder: boolean;
}

/** The solids that a mover may meet. Their traits and motion are read from the items in every step. */
export interface World extends Solids {
  /** The ids, in order, of the solids whose boxes come within `margin` of the subject's. */
  idsAround(subject: Placed, margin: number): number[];
  /** The ids, in order, of the solids that were moving when they were added. */
  movingIds(): number[];
  shapeOf(id: number): Placed;
  traitsOf(id: number): Traits;
  velocityOf(id: number): Vec2;
  /** Whether two ids stand for one item, which a scene may hold twice. */
  isSameItem(id: number, otherId: number): boolean;
}

/** @internal A scene's items as a world. */
export class SceneWorld<Item extends SceneItem> extends Selection<Item> implements World {
  constructor(scene: Scene<Item>, options: QueryOptions<Item> | undefined) {
    if (!(scene instanceof Scene)) throw wrongType('scene', 'a Scene', scene);
    super(scene.list.tiers, filterOf(options));
  }

  traitsOf(id: number): Traits {
    const { sensor, oneWay, ladder } = this.itemOf(id) as Partial<LevelItem>;
    return {
      isWall: !sensor && !oneWay && !ladder,
      isOneWay: !sensor && !!oneWay,
      isSensor: !!sensor,
      isLadder: !!ladder,
    };
  }

  velocityOf(id: number): Vec2 {
    const { velocity } = this.itemOf(id) as Partial<LevelItem>;
    return velocity === undefined ? Vec2.ZERO : vectorOf(velocity, "An item's velocity");
  }

  isSameItem(id: number, otherId: number): boolean {
    return this.itemOf(id) === this.itemOf(otherId);
  }

  /** What a step met, in terms of the items. */
  hitsOf(hits: readonly (Contact & { readonly id: number })[]): MoveHit<Item>[] {
    return hits.map(({ id, normal, point }) => ({ item: this.itemOf(id), normal, point }));
  }
}
