import type { EdgePoint } from '../cspace/closest-points.js';
import type { Colliders, ColliderVisitor, IndexedColliders } from '../cspace/colliders.js';
import { boxOf, type Placed } from '../geometry/placed.js';
import type { Box } from '../math/bounds.js';
import type { EdgeReference } from '../shape/penetration.js';
import type { Shape } from '../shape/shape.js';
import { sortFew } from '../spatial/sort.js';
import { traverseInOrder } from '../spatial/traverse-in-order.js';
import { type Pruner, traverse } from '../spatial/traverse.js';
import type { Batch, Tier } from './batch.js';

/**
 * The items of a scene that one query sees. An item's id is its place in all the batches laid end
 * to end, so ids rise in the order in which items were given.
 */
export class Selection<Item> implements Colliders {
  readonly tiers: readonly Tier<Item>[];
  private readonly where: ((item: Item) => unknown) | undefined;
  private readonly skipped: unknown;

  constructor(tiers: readonly Tier<Item>[], where?: (item: Item) => unknown, skipped?: unknown) {
    this.tiers = tiers;
    this.where = where;
    this.skipped = skipped;
  }

  admits({ batch, dropped }: Tier<Item>, index: number): boolean {
    const { where } = this;
    return (
      !dropped.has(index) && batch.shapes[index] !== this.skipped && (!where || !!where(batch.items[index]))
    );
  }

  get indexed(): IndexedColliders {
    return this;
  }

  shapeAt(tier: number, leaf: number): Shape | null {
    return this.admits(this.tiers[tier], leaf) ? this.tiers[tier].batch.shapes[leaf] : null;
  }

  near<R extends Pruner>(subject: Placed, pruner: R, visit: ColliderVisitor<R>): void {
    const box = boxOf(subject);
    if (!pruner.takesAnyOrder) {
      this.nearInOrder(subject, box, pruner, visit);
      return;
    }
    let firstId = 0;
    for (const tier of this.tiers) {
      const { tree, shapes } = tier.batch;
      traverse(tree, box, pruner, (index) => {
        if (this.admits(tier, index)) visit(shapes[index], firstId + index, subject, pruner);
      });
      firstId += shapes.length;
    }
  }

  /** The ids, in order, of the items whose boxes come within `margin` of the subject's. */
  idsAround(subject: Placed, margin: number): number[] {
    const box = boxOf(subject, margin);
    const ids: number[] = [];
    let firstId = 0;
    for (const tier of this.tiers) {
      const { tree, shapes } = tier.batch;
      // The tree adds its own indices, and those that are admitted become ids in place.
      let count = ids.length;
      tree.search(box, ids);
      for (let i = count; i < ids.length; i++) if (this.admits(tier, ids[i])) ids[count++] = firstId + ids[i];
      if (count < ids.length) ids.length = count;
      firstId += shapes.length;
    }
    return sortFew(ids, ascending);
  }

  get hasMoving(): boolean {
    for (const { batch } of this.tiers) if (batch.moving.length > 0) return true;
    return false;
  }

  /** The ids, in order, of the items that were moving when they were added. */
  movingIds(): number[] {
    const ids: number[] = [];
    let firstId = 0;
    for (const tier of this.tiers) {
      for (const index of tier.batch.moving) if (this.admits(tier, index)) ids.push(firstId + index);
      firstId += tier.batch.items.length;
    }
    return ids;
  }

  itemOf(id: number): Item {
    const { items } = this.tiers[0].batch;
    if (id < items.length) return items[id];
    const { batch, index } = this.locate(id);
    return batch.items[index];
  }

  shapeOf(id: number): Shape {
    const { shapes } = this.tiers[0].batch;
    if (id < shapes.length) return shapes[id];
    const { batch, index } = this.locate(id);
    return batch.shapes[index];
  }

  edgeOf(edge: EdgePoint | null): EdgeReference | null {
    return edge && { shape: this.shapeOf(edge.id), index: edge.index };
  }

  /** Scenes with the same items have different trees, if they were put together in different steps. Their answers must not differ. */
  private nearInOrder<R extends Pruner>(
    subject: Placed,
    box: Box,
    pruner: R,
    visit: ColliderVisitor<R>,
  ): void {
    const { tiers } = this;
    let count = 0;
    const trees = tiers.map(({ batch: { tree, shapes } }) => ({
      tree,
      firstId: (count += shapes.length) - shapes.length,
    }));
    traverseInOrder(trees, box, pruner, (tier, index) => {
      if (this.admits(tiers[tier], index))
        visit(tiers[tier].batch.shapes[index], trees[tier].firstId + index, subject, pruner);
    });
  }

  private locate(id: number): { batch: Batch<Item>; index: number } {
    let tier = 0;
    let index = id;
    while (index >= this.tiers[tier].batch.items.length) index -= this.tiers[tier++].batch.items.length;
    return { batch: this.tiers[tier].batch, index };
  }
}

function ascending(a: number, b: number): number {
  return a - b;
}
