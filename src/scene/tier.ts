import type { Shape } from '../shape/shape.js';
import { partitionPoint } from '../spatial/sorted-list.js';
import { Batch } from './batch.js';
import { isMoving } from './items.js';
import { PersistentBitset } from './persistent-bitset.js';

/** An item that has taken the place of the one at an index of a batch. */
export interface Replacement<Item> {
  readonly index: number;
  readonly item: Item;
  readonly shape: Shape;
  readonly isMoving: boolean;
}

/** A batch as one scene sees it: some of its items have been dropped, and some of those have been replaced. */
export class Tier<Item> {
  readonly batch: Batch<Item>;
  readonly dropped: PersistentBitset;
  /** In the order of their indices. */
  readonly replacements: readonly Replacement<Item>[];
  /** The replacements, indexed. It is `null` if there are none. */
  readonly patch: Batch<Item> | null;

  constructor(
    batch: Batch<Item>,
    dropped = PersistentBitset.NONE,
    replacements: readonly Replacement<Item>[] = [],
    patch = patchOf(replacements),
  ) {
    this.batch = batch;
    this.dropped = dropped;
    this.replacements = replacements;
    this.patch = patch;
  }

  /** The tier of some new items. */
  static of<Item>(items: readonly Item[], shapes: readonly Shape[]): Tier<Item> {
    const moving: number[] = [];
    if (items !== shapes) items.forEach((item, i) => isMoving(item) && moving.push(i));
    return new Tier(Batch.of({ items, shapes, moving }));
  }

  get size(): number {
    return this.batch.items.length - this.dropped.count + this.replacements.length;
  }

  replacementAt(index: number): Replacement<Item> | undefined {
    const { replacements } = this;
    if (replacements.length === 0) return undefined;
    const found = replacements.at(partitionPoint(replacements.length, (i) => replacements[i].index < index));
    return found?.index === index ? found : undefined;
  }

  /** The item at an index, or `undefined` if it is gone. */
  itemAt(index: number): Item | undefined {
    return this.dropped.has(index) ? this.replacementAt(index)?.item : this.batch.items[index];
  }

  /** The shape of an item that is there. */
  shapeAt(index: number): Shape {
    return this.replacementAt(index)?.shape ?? this.batch.shapes[index];
  }

  /** The indices at which it holds any of some items. */
  indicesOf(items: readonly Item[]): number[] {
    const found: number[] = [];
    for (const item of items) {
      for (const index of this.batch.indicesOf(item)) if (!this.dropped.has(index)) found.push(index);
      for (const i of this.patch?.indicesOf(item) ?? []) found.push(this.replacements[i].index);
    }
    return found;
  }

  /** The tier with nothing at some indices, or else with their replacements. */
  changedAt(indices: readonly number[], added: readonly Replacement<Item>[] = []): Tier<Item> {
    if (indices.length === 0) return this;
    const dropped = this.dropped.with(indices);
    const gone = new Set(this.patch && indices.map((index) => this.replacementAt(index)));
    const kept = this.replacements.filter((replacement) => !gone.has(replacement));
    return kept.length === this.replacements.length && added.length === 0
      ? new Tier(this.batch, dropped, this.replacements, this.patch)
      : new Tier(
          this.batch,
          dropped,
          [...kept, ...added].sort((a, b) => a.index - b.index),
        );
  }
}

function patchOf<Item>(replacements: readonly Replacement<Item>[]): Batch<Item> | null {
  if (replacements.length === 0) return null;
  return Batch.of({
    items: replacements.map(({ item }) => item),
    shapes: replacements.map(({ shape }) => shape),
    moving: replacements.flatMap((replacement, i) => (replacement.isMoving ? i : [])),
  });
}
