import { readAll } from '../geometry/budget.js';
import type { Figure } from '../geometry/figure.js';
import { describe, givenX, givenY, isIterable, wholeNumber, wrongType } from '../math/input.js';
import type { Segment } from '../math/segment.js';
import type { AnyShape, EdgeOf } from '../shape/any-shape.js';
import type { Contact, Hit } from '../shape/hit.js';
import type { Penetration } from '../shape/penetration.js';
import { Shape } from '../shape/shape.js';

/** What a scene may hold: any shape, or any object with one as its `shape`. */
export type AnyItem = AnyShape | Readonly<Record<'shape', AnyShape>>;

/** The type of `edge` in an answer about an item: only a polygon always has one. */
export type ItemEdge<Item> = EdgeOf<Item extends Record<'shape', infer Own> ? Own : Item>;

/** Options of every query on a scene. */
export interface QueryOptions<Item> {
  /** Only the items for which this holds take part. It may be asked about an item more than once. */
  readonly where?: ((item: Item) => unknown) | undefined;
}

/** Options of {@link Scene.separation}. */
export interface SeparationOptions<Item> extends QueryOptions<Item> {
  /** The longest way out to look for. If there is none so short, the answer is `trapped`. By default there is no limit. */
  readonly maxDistance?: number | undefined;
}

/** Options of {@link Scene.sweepAll}, {@link Scene.sweepTurnAll}, {@link Scene.raycastAll} and {@link Scene.within}. */
export interface LimitOptions<Item> extends QueryOptions<Item> {
  /** How many to give at most: the earliest or the nearest. The search ends with them. By default there is no limit. */
  readonly limit?: number | undefined;
}

/** Options of {@link Scene.nearest}. */
export interface NearestOptions<Item> extends QueryOptions<Item> {
  /** How far to look. By default there is no limit. */
  readonly maxDistance?: number | undefined;
}

/** Options of {@link Scene.pairs} and {@link Scene.pairsWith}. */
export interface PairOptions<Item, Other = Item> extends QueryOptions<Item | Other> {
  /** Whether two items can be a pair. It is asked before their shapes are tested. */
  readonly collides?: ((a: Item, b: Other) => unknown) | undefined;
}

/** An item that a subject is in. */
export interface ItemPenetration<Item> {
  /** The item, as it was given. */
  readonly item: Item;
  /** The subject's shortest way out of this item alone. */
  readonly penetration: Penetration<ItemEdge<Item>>;
}

/** An item that a ray, a sweep or a turn meets. */
export interface ItemHit<Item, Kind extends Omit<Hit, 'distance'>> {
  /** The item, as it was given. */
  readonly item: Item;
  /** Where and how it is met. */
  readonly hit: Kind;
}

/** A point where a subject touches an item. */
export interface ItemContact<Item> extends Contact<ItemEdge<Item>> {
  /** The item, as it was given. */
  readonly item: Item;
}

/** An item and how far away it is. */
export interface ItemDistance<Item> {
  /** The item, as it was given. */
  readonly item: Item;
  /** The distance to its solid: 0 if they touch or overlap. */
  readonly distance: number;
}

/** An item that lies near a target, and the line between them. */
export interface ItemGap<Item> extends ItemDistance<Item> {
  /** The shortest segment from the target to the item, or `null` if they touch or overlap. */
  readonly gap: Segment | null;
  /** The item's nearest edge. Of those that a target touches or crosses, it is the one nearest the target's middle. */
  readonly edge: ItemEdge<Item>;
}

/** Two items that overlap. */
export interface ItemPair<Item, Other = Item> {
  /** Within one scene, the one that is bounded, or the earlier if both are. Between two, the one from the first. */
  readonly a: Item;
  /** The other. */
  readonly b: Other;
  /** The shortest move of `a` out of `b`. */
  readonly penetration: Penetration<ItemEdge<Other>>;
}

function shapeIn(item: unknown): unknown {
  return item instanceof Shape ? item : (item as { shape?: unknown } | null)?.shape;
}

export function listOf<Item>(items: Iterable<Item>): Item[] {
  if (!isIterable(items)) throw wrongType('items', 'a list, even of one', items);
  if (Array.isArray(items)) return Array.from(items as Item[]);
  // Translated copies share their vertices.
  const seen = new Set<Figure>();
  return readAll(
    items,
    'items',
    (item) => item,
    (item) => {
      const shape = shapeIn(item);
      return shape instanceof Shape && seen.size < seen.add(shape.figure).size ? shape.figure.edgeCount : 0;
    },
  );
}

/** The shape of each item. It is the same list if every item is its own shape. */
export function shapesOf(items: readonly unknown[], name = 'items'): readonly Shape[] {
  if (items.every((item) => item instanceof Shape)) return items;
  return items.map((item, i) => {
    const shape = shapeIn(item);
    return shape instanceof Shape ? shape : shapeOfItem(item, `${name}[${i}]`);
  });
}

export function shapeOfItem(item: unknown, name: string): Shape {
  const shape = shapeIn(item);
  if (shape instanceof Shape) return shape;
  const found = shape === undefined ? `is ${describe(item)}` : `its shape is ${describe(shape)}`;
  throw new TypeError(
    `${name} must be a Polygon, a Region, a round shape, a Compound or an object with one as its shape, but ${found}.`,
  );
}

/** Whether an item says that it moves. A bad velocity counts, so that the mover that reads it can refuse it. */
export function isMoving(item: unknown): boolean {
  const { velocity, hinge } = item as { velocity?: unknown; hinge?: unknown };
  if (hinge !== undefined && hinge !== null) return true;
  return velocity !== undefined && (givenX(velocity) !== 0 || givenY(velocity) !== 0);
}

export function limitOf<Item>(options: LimitOptions<Item> | undefined): number {
  const limit = options?.limit ?? Infinity;
  return limit === Infinity ? limit : wholeNumber(limit, 'limit', 0);
}
