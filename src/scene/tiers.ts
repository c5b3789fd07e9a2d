// A scene is a short list of tiers, oldest and largest first. Each batch is indexed once and never
// changes; a scene only notes the items that it has dropped. New items form a new tier, and tiers of
// like size merge, so an item is indexed again only about log n times (the logarithmic method).
//
// That spreads the cost of a large merge over many changes, but only along one line of history. A
// rollback, or `level.with(moving)` in every frame, would repeat it. So a large merge is planned many
// changes before it is due, and all the scenes that descend from the plan share its result.
import type { Shape } from '../shape/shape.js';
import { Batch, sizeOf, type Tier, tierOf } from './batch.js';
import { PersistentBitset } from './persistent-bitset.js';

/** A merge of up to this many items, or twice the change, is made at once. */
const SMALL_MERGE = 64;
/** A larger one is due after changes to this share of its items. */
const DELAY = 1 / 8;

/** One batch of the items that some neighbouring tiers held when it was planned. */
class Merge<Item> {
  readonly sources: readonly Tier<Item>[];
  /** The count of changes at which it replaces them. */
  readonly due: number;
  #result: { batch: Batch<Item> | null; newIndices: Int32Array[] } | undefined;

  constructor(sources: readonly Tier<Item>[], due: number) {
    this.sources = sources;
    this.due = due;
  }

  /** The tier that replaces its sources, which may have dropped more items since. `null` if nothing is left. */
  replacing(current: readonly Tier<Item>[]): Tier<Item> | null {
    const { batch, newIndices } = (this.#result ??= this.build());
    const lost = current.flatMap(({ dropped }, i) =>
      dropped.since(this.sources[i].dropped).map((index) => newIndices[i][index]),
    );
    return batch && { batch, dropped: PersistentBitset.NONE.with(lost) };
  }

  private build(): { batch: Batch<Item> | null; newIndices: Int32Array[] } {
    const items: Item[] = [];
    const shapes: Shape[] = [];
    const moving: number[] = [];
    const newIndices = this.sources.map(({ batch, dropped }) => {
      const indices = new Int32Array(batch.items.length);
      for (let i = 0; i < indices.length; i++) {
        if (dropped.has(i)) continue;
        indices[i] = items.push(batch.items[i]) - 1;
        shapes.push(batch.shapes[i]);
      }
      for (const i of batch.moving) if (!dropped.has(i)) moving.push(indices[i]);
      return indices;
    });
    return { batch: items.length > 0 ? new Batch(items, shapes, moving) : null, newIndices };
  }
}

/** The tiers of a scene, and the merges that are planned for them. */
export class TierList<Item> {
  readonly tiers: readonly Tier<Item>[];
  private readonly merges: readonly Merge<Item>[];
  /** How many items have been added and dropped so far. */
  private readonly changeCount: number;

  constructor(tiers: readonly Tier<Item>[] = [], merges: readonly Merge<Item>[] = [], changeCount = 0) {
    this.tiers = tiers;
    this.merges = merges;
    this.changeCount = changeCount;
  }

  with(items: readonly Item[], shapes: readonly Shape[]): TierList<Item> {
    return items.length === 0 ? this : this.changedTo([...this.tiers, tierOf(items, shapes)], items.length);
  }

  without(items: readonly Item[]): TierList<Item> {
    const tiers = this.tiers.map(({ batch, dropped }) => ({
      batch,
      dropped: dropped.with(items.flatMap((item) => batch.indicesOf(item))),
    }));
    return this.changedTo(tiers, totalSize(this.tiers) - totalSize(tiers));
  }

  private changedTo(tiers: Tier<Item>[], change: number): TierList<Item> {
    const now = this.changeCount + change;
    const waiting: Merge<Item>[] = [];
    const carryOut = (merge: Merge<Item>): void => {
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
      let size = sizeOf(tiers[start]);
      while (start > 0 && isFree(tiers[start - 1]) && sizeOf(tiers[start - 1]) <= 2 * size)
        size += sizeOf(tiers[--start]);
      // Dropped items would hold memory and slow queries for ever, so they may not stay the majority.
      if (end - start === 1 && tiers[start].dropped.count <= size) continue;
      const isSmall = size <= Math.max(SMALL_MERGE, 2 * change);
      carryOut(new Merge(tiers.slice(start, end), isSmall ? now : now + DELAY * size));
    }
    return new TierList(tiers, waiting, now);
  }
}

export function totalSize<Item>(tiers: readonly Tier<Item>[]): number {
  return tiers.reduce((sum, tier) => sum + sizeOf(tier), 0);
}
