import { boxOf } from '../geometry/placed.js';
import { type Box, EVERYWHERE } from '../math/bounds.js';
import type { Shape } from '../shape/shape.js';
import { Bvh } from '../spatial/bvh.js';
import { isMoving } from './items.js';
import { PersistentBitset } from './persistent-bitset.js';

/** Indexed items. Many scenes share one. */
export class Batch<Item> {
  readonly items: readonly Item[];
  /** The shape that each item had when it was added. */
  readonly shapes: readonly Shape[];
  /** The indices of the items that were moving when they were added. */
  readonly moving: readonly number[];
  readonly tree: Bvh;
  #indices: Map<Item, number | number[]> | undefined;

  /** There must be at least one item. */
  constructor(items: readonly Item[], shapes: readonly Shape[], moving: readonly number[] = []) {
    this.moving = moving;
    this.items = items;
    this.shapes = shapes;
    this.tree = Bvh.over(shapes, solidBoxOf);
  }

  /** Where an item stands: a scene may hold it several times, or not at all. */
  indicesOf(item: Item): number[] {
    const indices = (this.#indices ??= indicesByItem(this.items)).get(item) ?? [];
    return typeof indices === 'number' ? [indices] : indices;
  }
}

function indicesByItem<Item>(items: readonly Item[]): Map<Item, number | number[]> {
  const indices = new Map<Item, number | number[]>();
  items.forEach((item, index) => {
    const earlier = indices.get(item);
    if (typeof earlier === 'object') earlier.push(index);
    else indices.set(item, earlier === undefined ? index : [earlier, index]);
  });
  return indices;
}

function solidBoxOf(shape: Shape): Box {
  return shape.isInverted || shape.figure.edgeCount === 0 ? EVERYWHERE : boxOf(shape);
}

/** A batch as one scene sees it. */
export interface Tier<Item> {
  readonly batch: Batch<Item>;
  readonly dropped: PersistentBitset;
}

export function sizeOf<Item>({ batch, dropped }: Tier<Item>): number {
  return batch.items.length - dropped.count;
}

/** The tier of some new items. */
export function tierOf<Item>(items: readonly Item[], shapes: readonly Shape[]): Tier<Item> {
  const moving: number[] = [];
  if (items !== shapes) items.forEach((item, i) => isMoving(item) && moving.push(i));
  return { batch: new Batch(items, shapes, moving), dropped: PersistentBitset.NONE };
}
