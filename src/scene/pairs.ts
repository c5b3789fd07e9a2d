import { separationOf } from '../shape/answers.js';
import type { Penetration } from '../shape/penetration.js';
import type { Shape } from '../shape/shape.js';
import { overlappingPairs } from '../spatial/self-join.js';
import { Batch } from './batch.js';
import type { AnyItem, ItemPair } from './items.js';
import type { Selection } from './selection.js';

/** The selected items as one batch: the scene's own, if that is all of them. */
function batchOf<Item>(selection: Selection<Item>): Batch<Item> | null {
  const items: Item[] = [];
  const shapes: Shape[] = [];
  for (const tier of selection.tiers) {
    for (let index = 0; index < tier.batch.items.length; index++) {
      if (!selection.admits(tier, index)) continue;
      items.push(tier.batch.items[index]);
      shapes.push(tier.batch.shapes[index]);
    }
  }
  if (items.length === 0) return null;
  const [{ batch }] = selection.tiers;
  return selection.tiers.length === 1 && items.length === batch.items.length
    ? batch
    : new Batch(items, shapes);
}

export function pairsIn<Item extends AnyItem>(selection: Selection<Item>): ItemPair<Item>[] {
  const batch = batchOf(selection);
  if (!batch) return [];
  const { items, shapes } = batch;
  const candidates = overlappingPairs(batch.tree);
  const pairs: { a: Item; b: Item; penetration: Penetration }[] = [];
  for (let i = 0; i < candidates.length; i += 2) {
    const isInOrder = !shapes[candidates[i]].isInverted;
    const a = candidates[isInOrder ? i : i + 1];
    const b = candidates[isInOrder ? i + 1 : i];
    const penetration = shapes[a].isInverted ? null : separationOf(shapes[a], shapes[b]);
    if (penetration) pairs.push({ a: items[a], b: items[b], penetration });
  }
  return pairs as ItemPair<Item>[];
}
