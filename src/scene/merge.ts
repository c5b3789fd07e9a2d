import type { Shape } from '../shape/shape.js';
import { inRanges, STEP_SIZE, type Steps } from '../spatial/steps.js';
import { Batch } from './batch.js';
import { PersistentBitset } from './persistent-bitset.js';
import { Tier } from './tier.js';

/** About how many steps a merge takes for each `STEP_SIZE` items: to gather them, to sort them, and to put them in a tree and a map. */
const PASSES = 4;

/**
 * One batch of the items that some neighbouring tiers held when the merge was planned. It is built a little with each
 * change, so that no frame pays for all of it. All the scenes that descend from the plan share that work.
 */
export class Merge<Item> {
  readonly sources: readonly Tier<Item>[];
  /** The counts of changes at which it was planned, and at which it replaces its sources. */
  readonly planned: number;
  readonly due: number;
  private readonly steps = this.build();
  private stepCount = 0;
  /** It is `null` if no item is left, and `undefined` until it is built. */
  private batch: Batch<Item> | null | undefined = undefined;
  /** For each source, where its items stand in the batch. */
  private readonly newIndices: Int32Array[] = [];

  constructor(sources: readonly Tier<Item>[], planned: number, due: number) {
    this.sources = sources;
    this.planned = planned;
    this.due = due;
  }

  /** Does the share of the work that belongs to a count of changes. */
  advanceTo(now: number): void {
    const share = now < this.due ? (now - this.planned) / (this.due - this.planned) : Infinity;
    const size = this.sources.reduce((sum, { batch }) => sum + batch.items.length, 0);
    for (
      ;
      this.batch === undefined && this.stepCount < (share * PASSES * size) / STEP_SIZE;
      this.stepCount++
    ) {
      const { done, value } = this.steps.next();
      if (done) this.batch = value;
    }
  }

  /** Once it is due, the tier that replaces its sources, which may have changed since. It is `null` if nothing is left. */
  replacing(current: readonly Tier<Item>[]): Tier<Item> | null {
    if (!this.batch) return null;
    const changes = current.map((tier, i) => {
      const [source, newIndices] = [this.sources[i], this.newIndices[i]];
      const outdated = source.replacements.filter((old) => tier.replacementAt(old.index) !== old);
      return {
        dropped: tier.dropped
          .since(source.dropped)
          .concat(outdated.map(({ index }) => index))
          .map((index) => newIndices[index]),
        replacements: tier.replacements
          .filter((replacement) => source.replacementAt(replacement.index) !== replacement)
          .map((replacement) => ({ ...replacement, index: newIndices[replacement.index] })),
      };
    });
    const dropped = changes.reduce((set, change) => set.with(change.dropped), PersistentBitset.NONE);
    return new Tier(
      this.batch,
      dropped,
      changes.flatMap(({ replacements }) => replacements),
    );
  }

  private *build(): Steps<Batch<Item> | null> {
    const items: Item[] = [];
    const shapes: Shape[] = [];
    const moving: number[] = [];
    for (const tier of this.sources) {
      const indices = new Int32Array(tier.batch.items.length);
      this.newIndices.push(indices);
      yield* inRanges(indices.length, 4 * STEP_SIZE, (from, to) => {
        for (let i = from; i < to; i++) {
          const item = tier.itemAt(i);
          if (item === undefined) continue;
          indices[i] = items.push(item) - 1;
          shapes.push(tier.shapeAt(i));
        }
      });
      for (const i of tier.batch.moving) if (!tier.dropped.has(i)) moving.push(indices[i]);
      for (const { index, isMoving } of tier.replacements) if (isMoving) moving.push(indices[index]);
    }
    if (items.length === 0) return null;
    const wantsIndices = this.sources.some(({ batch }) => batch.hasIndices);
    return yield* Batch.inSteps({ items, shapes, moving: moving.sort((a, b) => a - b) }, wantsIndices);
  }
}
