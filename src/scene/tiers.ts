// A scene is a short list of tiers, oldest and largest first. Each batch is indexed once and never
// changes; a scene only notes the items that it has dropped or replaced. New items form a new tier, and tiers of
// like size merge, so an item is indexed again only about log n times (the logarithmic method).
//
// A large merge is planned many changes before it is due, and is carried out a little with each of them.
import type { Shape } from '../shape/shape.js';
import type { Batch } from './batch.js';
import { isMoving } from './items.js';
import { Merge } from './merge.js';
import { PersistentBitset } from './persistent-bitset.js';
import { Tier } from './tier.js';

/** A merge is made at once if it has no more items than this, or than twice the number that just changed. A tier is also rebuilt when it has this many replacements. */
const SMALL_MERGE = 64;
/** A merge of more than this many items takes some milliseconds, so its work is spread over more changes. */
const LARGE_MERGE = 8192;

/** After how many more changes a merge is due. Waiting leaves more tiers to search, so only a large merge waits long. */
function delayOf(size: number, change: number): number {
  if (size <= Math.max(SMALL_MERGE, 2 * change)) return 0;
  return size <= LARGE_MERGE ? size / 8 : size / 2;
}

/** One tree that queries search: the batch of a tier, or its replacements. */
export interface Layer<Item> {
  readonly batch: Batch<Item>;
  readonly dropped: PersistentBitset;
  /** An item's id is its place in all the tiers' batches, laid end to end. So ids rise in the order of the items. */
  readonly firstId: number;
  /** For replacements, the index in the tier of each. */
  readonly places: readonly number[] | null;
}

/** The tiers of a scene, and the merges that are planned for them. */
export class TierList<Item> {
  readonly tiers: readonly Tier<Item>[];
  readonly layers: readonly Layer<Item>[];
  private readonly merges: readonly Merge<Item>[];
  /** How many items have been indexed and dropped so far. */
  private readonly changeCount: number;

  constructor(tiers: readonly Tier<Item>[] = [], merges: readonly Merge<Item>[] = [], changeCount = 0) {
    this.tiers = tiers;
    this.layers = layersOf(tiers);
    this.merges = merges;
    this.changeCount = changeCount;
  }

  get size(): number {
    return this.tiers.reduce((sum, { size }) => sum + size, 0);
  }

  with(items: readonly Item[], shapes: readonly Shape[]): TierList<Item> {
    return items.length === 0 ? this : this.changedTo([...this.tiers, Tier.of(items, shapes)], items.length);
  }

  without(items: readonly Item[]): TierList<Item> {
    const tiers = this.tiers.map((tier) => tier.changedAt(tier.indicesOf(items)));
    return this.changedTo(tiers, this.size - tiers.reduce((sum, { size }) => sum + size, 0));
  }

  /** It is `null` if the item is not there. */
  replace(old: Item, item: Item, shape: Shape): TierList<Item> | null {
    let change = 0;
    const tiers = this.tiers.map((tier) => {
      const indices = tier.indicesOf([old]);
      const changed = tier.changedAt(
        indices,
        indices.map((index) => ({ index, item, shape, isMoving: isMoving(item) })),
      );
      // All of a tier's replacements are indexed again.
      if (changed !== tier) change += changed.replacements.length;
      return changed;
    });
    return change > 0 ? this.changedTo(tiers, change) : null;
  }

  private changedTo(tiers: Tier<Item>[], change: number): TierList<Item> {
    const now = this.changeCount + change;
    const waiting: Merge<Item>[] = [];
    const carryOut = (merge: Merge<Item>): void => {
      merge.advanceTo(now);
      if (merge.due > now) {
        waiting.push(merge);
        return;
      }
      const first = tiers.findIndex(({ batch }) => batch === merge.sources[0].batch);
      const merged = merge.replacing(tiers.splice(first, merge.sources.length));
      if (merged) tiers.splice(first, 0, merged);
    };
    this.merges.forEach(carryOut);

    const isFree = ({ batch }: Tier<Item>): boolean =>
      !waiting.some(({ sources }) => sources.some((source) => source.batch === batch));
    for (let end = tiers.length, start = end - 1; end > 0; end = start--) {
      if (!isFree(tiers[start])) continue;
      let { size } = tiers[start];
      while (start > 0 && isFree(tiers[start - 1]) && tiers[start - 1].size <= 2 * size)
        size += tiers[--start].size;
      // Dropped items would hold memory and slow queries for ever, so they may not stay the majority.
      const { dropped, replacements } = tiers[start];
      if (end - start === 1 && dropped.count <= size && replacements.length < SMALL_MERGE) continue;
      carryOut(new Merge(tiers.slice(start, end), now, now + delayOf(size, change)));
    }
    return new TierList(tiers, waiting, now);
  }
}

function layersOf<Item>(tiers: readonly Tier<Item>[]): Layer<Item>[] {
  const layers: Layer<Item>[] = [];
  let firstId = 0;
  for (const { batch, dropped, patch, replacements } of tiers) {
    layers.push({ batch, dropped, firstId, places: null });
    if (patch)
      layers.push({
        batch: patch,
        dropped: PersistentBitset.NONE,
        firstId,
        places: replacements.map(({ index }) => index),
      });
    firstId += batch.items.length;
  }
  return layers;
}
