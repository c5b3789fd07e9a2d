import type { EdgePoint } from '../cspace/closest-points.js';
import type { Colliders, ColliderVisitor, IndexedColliders } from '../cspace/colliders.js';
import { boxOf } from '../geometry/box-of.js';
import { type Placed } from '../geometry/placed.js';
import type { Segment } from '../math/segment.js';
import type { Shape } from '../shape/shape.js';
import type { Bvh } from '../spatial/bvh.js';
import { sortFew } from '../spatial/sort.js';
import { traverseInOrder } from '../spatial/traverse-in-order.js';
import { type Pruner, traverse } from '../spatial/traverse.js';
import type { Tier } from './tier.js';
import type { Layer, TierList } from './tiers.js';

/** The items of a scene that one query sees. */
export class Selection<Item> implements Colliders, IndexedColliders {
  readonly tiers: readonly Tier<Item>[];
  readonly layers: readonly Layer<Item>[];
  private readonly where: ((item: Item) => unknown) | undefined;
  private readonly skipped: unknown;

  constructor({ tiers, layers }: TierList<Item>, where?: (item: Item) => unknown, skipped?: unknown) {
    this.tiers = tiers;
    this.layers = layers;
    this.where = where;
    this.skipped = skipped;
  }

  get indexed(): IndexedColliders {
    return this;
  }

  get treeCount(): number {
    return this.layers.length;
  }

  treeAt(layer: number): Bvh {
    return this.layers[layer].batch.tree;
  }

  shapeAt(layer: number, leaf: number): Shape | null {
    const { where } = this;
    const { batch, dropped } = this.layers[layer];
    const shape = batch.shapes[leaf];
    return !dropped.has(leaf) && shape !== this.skipped && (!where || where(batch.items[leaf]))
      ? shape
      : null;
  }

  idAt(layer: number, leaf: number): number {
    const { firstId, places } = this.layers[layer];
    return firstId + (places ? places[leaf] : leaf);
  }

  near<R extends Pruner>(subject: Placed, pruner: R, visit: ColliderVisitor<R>): void {
    const box = boxOf(subject);
    const visitLeaf = (layer: number, leaf: number): void => {
      const shape = this.shapeAt(layer, leaf);
      if (shape) visit(shape, this.idAt(layer, leaf), subject, pruner);
    };
    // Scenes with the same items have different trees, if they were put together in different steps. Their answers must not differ.
    if (!pruner.takesAnyOrder) traverseInOrder(this, box, pruner, visitLeaf);
    else
      for (let layer = 0; layer < this.treeCount; layer++)
        traverse(this.treeAt(layer), box, pruner, (leaf) => {
          visitLeaf(layer, leaf);
        });
  }

  /** The ids, in order, of the items whose boxes come within `margin` of the subject's. */
  idsAround(subject: Placed, margin: number): number[] {
    const box = boxOf(subject, margin);
    const ids: number[] = [];
    for (let layer = 0; layer < this.treeCount; layer++) {
      // The tree adds its own indices, and those that are seen become ids in place.
      let count = ids.length;
      this.treeAt(layer).search(box, ids);
      for (let i = count; i < ids.length; i++)
        if (this.shapeAt(layer, ids[i])) ids[count++] = this.idAt(layer, ids[i]);
      if (count < ids.length) ids.length = count;
    }
    return sortFew(ids, ascending);
  }

  /** The ids of all the items, in order. */
  ids(): number[] {
    const ids: number[] = [];
    this.layers.forEach(({ batch }, layer) => {
      for (let leaf = 0; leaf < batch.items.length; leaf++)
        if (this.shapeAt(layer, leaf)) ids.push(this.idAt(layer, leaf));
    });
    return this.layers.length > this.tiers.length ? ids.sort(ascending) : ids;
  }

  get hasMoving(): boolean {
    for (const { batch } of this.layers) if (batch.moving.length > 0) return true;
    return false;
  }

  /** The ids, in order, of the items that were moving when they were added. */
  movingIds(): number[] {
    const ids: number[] = [];
    this.layers.forEach(({ batch }, layer) => {
      for (const leaf of batch.moving) if (this.shapeAt(layer, leaf)) ids.push(this.idAt(layer, leaf));
    });
    return sortFew(ids, ascending);
  }

  itemOf(id: number): Item {
    let index = id;
    for (let tier = 0; ; tier++) {
      const { batch, patch } = this.tiers[tier];
      if (index < batch.items.length)
        return patch ? (this.tiers[tier].itemAt(index) as Item) : batch.items[index];
      index -= batch.items.length;
    }
  }

  shapeOf(id: number): Shape {
    let index = id;
    for (let tier = 0; ; tier++) {
      const { batch, patch } = this.tiers[tier];
      if (index < batch.shapes.length) return patch ? this.tiers[tier].shapeAt(index) : batch.shapes[index];
      index -= batch.shapes.length;
    }
  }

  edgeOf(edge: EdgePoint | null): Segment | null {
    return edge && this.shapeOf(edge.id).segmentOf(edge);
  }
}

function ascending(a: number, b: number): number {
  return a - b;
}
