import type { Placed } from '../loop/figure.js';
import { boxAt, type EdgePoint, type Ranker, type Solids, type Visitor } from '../query/explore.js';
import { isHidden } from '../query/groups.js';
import type { Shape } from '../shape/shape.js';
import type { Tier } from './batch.js';
import { descend } from './descend.js';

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

  near<R extends Ranker>(subject: Placed, ranker: R, visit: Visitor<R>): void {
    const box = boxAt(subject.figure, subject.offsetX, subject.offsetY);
    let firstId = 0;
    for (const tier of this.tiers) {
      const { tree, shapes } = tier.batch;
      descend(tree, box, ranker, (index) => {
        if (this.admits(tier, index)) visit(shapes[index], firstId + index, subject, ranker);
      });
      firstId += shapes.length;
    }
  }

  hides(edge: EdgePoint): boolean {
    return isHidden(edge, this);
  }

  /** The ids, in order, of the items whose boxes come within `margin` of the subject's. */
  idsAround({ figure, offsetX: x, offsetY: y }: Placed, margin: number): number[] {
    const ids: number[] = [];
    let firstId = 0;
    for (const tier of this.tiers) {
      const { tree, shapes } = tier.batch;
      for (const index of tree.search(
        figure.minX + x - margin,
        figure.minY + y - margin,
        figure.maxX + x + margin,
        figure.maxY + y + margin,
      )) {
        if (this.admits(tier, index)) ids.push(firstId + index);
      }
      firstId += shapes.length;
    }
    return sortFew(ids, (a, b) => a - b);
  }

  itemOf(id: number): Item {
    const tier = this.tierOf(id);
    return this.tiers[tier].batch.items[id - this.firstIdOf(tier)];
  }

  shapeOf(id: number): Shape {
    const tier = this.tierOf(id);
    return this.tiers[tier].batch.shapes[id - this.firstIdOf(tier)];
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

/** Up to this many entries, insertion sort beats the set-up of the built-in one. */
const FEW = 12;

/** A stable sort, in place, of a list that is usually very short. */
export function sortFew<Entry>(list: Entry[], compare: (a: Entry, b: Entry) => number): Entry[] {
  if (list.length > FEW) return list.sort(compare);
  for (let i = 1; i < list.length; i++) {
    const entry = list[i];
    let at = i;
    for (; at > 0 && compare(list[at - 1], entry) > 0; at--) list[at] = list[at - 1];
    list[at] = entry;
  }
  return list;
}
