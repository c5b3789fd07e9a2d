// A scene is a short list of batches, oldest and largest first. Each is indexed once and never
// changes; a scene marks the items that it has dropped. New items form a new batch, and batches of
// like size merge, so an item is indexed again only about log n times.
import { BoxTree } from '../loop/box-tree.js';
import { FAR } from '../math/tolerance.js';
import type { Shape } from '../shape/shape.js';
import { Marks } from './marks.js';

/** Indexed items. Many scenes share one. */
export class Batch<Item> {
  readonly items: readonly Item[];
  /** The shape that each item had when it was added. */
  readonly shapes: readonly Shape[];
  readonly tree: BoxTree;
  #places: Map<Item, number | number[]> | undefined;

  /** There must be at least one item. */
  constructor(items: readonly Item[], shapes: readonly Shape[]) {
    this.items = items;
    this.shapes = shapes;
    this.tree = treeOf(shapes);
  }

  /** Where an item stands, which may be several places or none. */
  placesOf(item: Item): number[] {
    const places = (this.#places ??= placesByItem(this.items)).get(item) ?? [];
    return typeof places === 'number' ? [places] : places;
  }
}

function placesByItem<Item>(items: readonly Item[]): Map<Item, number | number[]> {
  const places = new Map<Item, number | number[]>();
  items.forEach((item, index) => {
    const earlier = places.get(item);
    if (typeof earlier === 'object') earlier.push(index);
    else places.set(item, earlier === undefined ? index : [earlier, index]);
  });
  return places;
}

export function treeOf(shapes: readonly Shape[]): BoxTree {
  const boxes = new Float64Array(4 * shapes.length);
  for (let i = 0; i < shapes.length; i++) {
    const { figure, offsetX, offsetY, isInverted } = shapes[i];
    const isEverywhere = isInverted || figure.edges.length === 0;
    boxes[4 * i] = isEverywhere ? -FAR : figure.minX + offsetX;
    boxes[4 * i + 1] = isEverywhere ? -FAR : figure.minY + offsetY;
    boxes[4 * i + 2] = isEverywhere ? FAR : figure.maxX + offsetX;
    boxes[4 * i + 3] = isEverywhere ? FAR : figure.maxY + offsetY;
  }
  return new BoxTree(boxes);
}

/** A batch as one scene sees it. */
export interface Tier<Item> {
  readonly batch: Batch<Item>;
  readonly dropped: Marks;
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
  const keptOf = <Entry>(
    entriesOf: (batch: Batch<Item>) => readonly Entry[],
    added: readonly Entry[],
  ): readonly Entry[] =>
    tiers.length === 0
      ? added
      : ([] as Entry[]).concat(
          ...tiers.map(({ batch, dropped }) => entriesOf(batch).filter((_, i) => !dropped.has(i))),
          added,
        );
  return {
    batch: new Batch(
      keptOf((batch) => batch.items, newItems),
      keptOf((batch) => batch.shapes, newShapes),
    ),
    dropped: Marks.NONE,
  };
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
    const tier = { batch, dropped: dropped.with(items.flatMap((item) => batch.placesOf(item))) };
    if (sizeOf(tier) === 0) return [];
    // Dropped items would hold memory and slow queries for ever, so they may not be the majority.
    return tier.dropped.count > sizeOf(tier) ? merged([tier]) : tier;
  });
}
