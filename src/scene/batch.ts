// A scene is a short list of batches, oldest and largest first. Each is indexed once and never
// changes; a scene marks the items that it has dropped. New items form a new batch, and batches of
// like size merge, so an item is indexed again only about log n times.
import { boxOf } from '../geometry/placed.js';
import type { Box } from '../math/bounds.js';
import { UNBOUNDED } from '../math/tolerance.js';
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

const EVERYWHERE: Box = { minX: -UNBOUNDED, minY: -UNBOUNDED, maxX: UNBOUNDED, maxY: UNBOUNDED };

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

/** One tier of the items that some tiers still hold, followed by some new ones. */
function merged<Item>(
  tiers: readonly Tier<Item>[],
  newItems: readonly Item[] = [],
  newShapes: readonly Shape[] = [],
): Tier<Item> {
  const items: Item[] = [];
  const shapes: Shape[] = [];
  const moving: number[] = [];
  for (const { batch, dropped } of tiers) {
    const movers = new Set(batch.moving);
    batch.items.forEach((item, i) => {
      if (dropped.has(i)) return;
      if (movers.has(i)) moving.push(items.length);
      items.push(item);
      shapes.push(batch.shapes[i]);
    });
  }
  newItems.forEach((item, i) => {
    if (item !== newShapes[i] && isMoving(item)) moving.push(items.length + i);
  });
  const batch =
    tiers.length === 0
      ? new Batch(newItems, newShapes, moving)
      : new Batch(items.concat(newItems), shapes.concat(newShapes), moving);
  return { batch, dropped: PersistentBitset.NONE };
}

export function withItems<Item>(
  tiers: readonly Tier<Item>[],
  items: readonly Item[],
  shapes: readonly Shape[],
): readonly Tier<Item>[] {
  if (items.length === 0) return tiers;
  let kept = tiers.length;
  let size = items.length;
  while (kept > 0 && sizeOf(tiers[kept - 1]) <= 2 * size) size += sizeOf(tiers[--kept]);
  return [...tiers.slice(0, kept), merged(tiers.slice(kept), items, shapes)];
}

export function withoutItems<Item>(
  tiers: readonly Tier<Item>[],
  items: readonly Item[],
): readonly Tier<Item>[] {
  return tiers.flatMap(({ batch, dropped }) => {
    const tier = { batch, dropped: dropped.with(items.flatMap((item) => batch.indicesOf(item))) };
    if (sizeOf(tier) === 0) return [];
    // Dropped items would hold memory and slow queries for ever, so they may not be the majority.
    return tier.dropped.count > sizeOf(tier) ? merged([tier]) : tier;
  });
}
