import type { EdgePoint } from '../cspace/closest-points.js';
import type { Solids, SolidVisitor } from '../cspace/solids.js';
import { boxOf, type Placed } from '../geometry/placed.js';
import type { EdgeReference } from '../shape/penetration.js';
import type { Shape } from '../shape/shape.js';
import { sortFew } from '../spatial/sort.js';
import { type Pruner, traverse } from '../spatial/traverse.js';
import type { Tier } from './batch.js';

/**
 * The items of a scene that one query sees. An item's id is its place in all the batches laid end
 * to end, so ids rise in the order in which items were given.
 */
export class Selection<Item> implements Solids {
  readonly tiers: readonly Tier<Item>[];
  private readonly where: ((item: Item) => unknown) | undefined;
  private readonly skipped: Shape | undefined;

  constructor(tiers: readonly Tier<Item>[], where?: (item: Item) => unknown, skipped?: Shape) {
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

  near<R extends Pruner>(subject: Placed, pruner: R, visit: SolidVisitor<R>): void {
    const box = boxOf(subject);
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
    const { minX, minY, maxX, maxY } = boxOf(subject, margin);
    const ids: number[] = [];
    let firstId = 0;
    for (const tier of this.tiers) {
      const { tree, shapes } = tier.batch;
      for (const index of tree.search(minX, minY, maxX, maxY)) {
        if (this.admits(tier, index)) ids.push(firstId + index);
      }
      firstId += shapes.length;
    }
    return sortFew(ids, (a, b) => a - b);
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
    const tier = this.tierOf(id);
    return this.tiers[tier].batch.items[id - this.firstIdOf(tier)];
  }

  shapeOf(id: number): Shape {
    const tier = this.tierOf(id);
    return this.tiers[tier].batch.shapes[id - this.firstIdOf(tier)];
  }

  edgeOf(edge: EdgePoint | null): EdgeReference | null {
    return edge && { shape: this.shapeOf(edge.id), index: edge.index };
  }

  private tierOf(id: number): number {
    let tier = 0;
    for (let rest = id; rest >= this.tiers[tier].batch.items.length; tier++)
      rest -= this.tiers[tier].batch.items.length;
    return tier;
  }

  private firstIdOf(tier: number): number {
    let id = 0;
    for (let earlier = 0; earlier < tier; earlier++) id += this.tiers[earlier].batch.items.length;
    return id;
  }
}
