import { minTranslation } from '../cspace/min-translation.js';
import { overlapsAny } from '../cspace/overlap.js';
import { pointAt } from '../geometry/placed.js';
import type { Box, Rectangle } from '../math/bounds.js';
import { GeometryError } from '../math/error.js';
import { finite, optionalFunction, optionsOf, type Point, upperLimit, wrongType } from '../math/input.js';
import { markOpaque } from '../math/opaque.js';
import { vectorOf, xOf, yOf } from '../math/vec2.js';
import { contacts } from '../query/contacts.js';
import { separationAlong } from '../query/separation-along.js';
import { sweep } from '../query/sweep.js';
import {
  castRay,
  castTurn,
  contactOf,
  freed,
  hitOf,
  moveOf,
  pivotOf,
  rayOf,
  sweepHitOf,
  turnHitOf,
} from '../shape/answers.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Hit, RayOptions, SweepHit, TurnHit, TurnOptions } from '../shape/hit.js';
import type { Penetration } from '../shape/penetration.js';
import { requireShape } from '../shape/shape.js';
import type { Transformable } from '../shape/transformable.js';
import { allRayHits, allSweepHits, allTurnHits } from './all-hits.js';
import { itemHitOf, itemsOverlapping, penetrationsIn, separationIn } from './answers.js';
import {
  type AnyItem,
  type ItemContact,
  type ItemDistance,
  type ItemEdge,
  type ItemGap,
  type ItemHit,
  type ItemPair,
  type ItemPenetration,
  limitOf,
  type LimitOptions,
  listOf,
  type NearestOptions,
  type PairOptions,
  type QueryOptions,
  type SeparationOptions,
  shapeOfItem,
  shapesOf,
} from './items.js';
import { readItems, writeItem } from './json.js';
import { pairsBetween, pairsIn } from './pairs.js';
import { itemsMeeting, itemsWithin, nearestItem, subjectOf, subjectOfBox } from './proximity.js';
import { Selection } from './selection.js';
import { TierList } from './tiers.js';

/**
 * An immutable index of solids, which queries treat as one solid with no seams. Items come back
 * as they were given, and equal results keep that order. A query skips an item whose shape is the
 * very object given as its subject.
 *
 * @example
 * ```ts
 * const floor = Scene.of([Polygon.rectangle(0, -50, 30, 50), Polygon.rectangle(30, -50, 30, 50)]);
 * floor.separation(Polygon.rectangle(10.1, -0.5, 20, 20)); // => Penetration(0.5 along (0, 1))
 * ```
 */
export class Scene<Item extends AnyItem = AnyItem> implements Iterable<Item> {
  static {
    markOpaque(this.prototype, 'Scene');
  }

  /** @internal */
  readonly list: TierList<Item>;

  private constructor(list: TierList<Item>) {
    this.list = list;
  }

  /** Indexes some items. Each one's `shape` is read now, once. */
  static of<Item extends AnyItem>(items: Iterable<Item>): Scene<Item> {
    return new Scene(new TierList<Item>()).with(items);
  }

  /**
   * Reads what {@link Scene.toJSON} wrote. Every answer is the original's, bit for bit. Items come back as plain
   * objects with their shapes restored. `Item` is the type that was stored, which is not checked.
   *
   * @throws A `GeometryError` that names the item. Its code is `bad-format` if the data has the wrong form. Invalid geometry has the same code as in a constructor.
   * @example
   * ```ts
   * const stored = JSON.stringify(Scene.of([{ name: 'well', shape: new Circle([40, 20], 8) }]));
   * Scene.fromJSON<{ name: string; shape: Circle }>(JSON.parse(stored)).at([40, 20])[0].name; // => well
   * ```
   */
  static fromJSON<Item extends AnyItem = AnyItem>(json: unknown): Scene<Item> {
    return Scene.of(readItems(json) as Item[]);
  }

  /** How many items it holds. */
  get size(): number {
    return this.list.size;
  }

  /** The items, in the order in which they were given. */
  *[Symbol.iterator](): Iterator<Item> {
    for (const tier of this.list.tiers) {
      for (let index = 0; index < tier.batch.items.length; index++) {
        const item = tier.itemAt(index);
        if (item !== undefined) yield item;
      }
    }
  }

  /** A scene with these items too, after the others. The cost is set by the change, not by the size. */
  with<Added extends AnyItem = Item>(items: Iterable<Added>): Scene<Item | Added> {
    const added = listOf(items);
    return new Scene((this.list as TierList<Item | Added>).with(added, shapesOf(added)));
  }

  /** A scene without these very objects. One that it does not hold changes nothing. */
  without(items: Iterable<Item>): Scene<Item> {
    const dropped = listOf(items);
    // This only checks them.
    shapesOf(dropped);
    return new Scene(this.list.without(dropped));
  }

  /**
   * A scene with `next` in the place of an item, so that the order of the items stays.
   *
   * @throws A `GeometryError` with the code `out-of-range` if the scene does not hold that very object.
   * @example
   * ```ts
   * const [back, front] = [0, 5].map((x) => Polygon.rectangle(x, 0, 10, 10));
   * Scene.of([back, front]).replace(back, back.translate([1, 0])).at([8, 5]).at(-1) === front; // => true
   * ```
   */
  replace<Next extends AnyItem = Item>(item: Item, next: Next): Scene<Item | Next> {
    shapeOfItem(item, 'item');
    const list = (this.list as TierList<Item | Next>).replace(item, next, shapeOfItem(next, 'next'));
    if (list) return new Scene(list);
    throw new GeometryError(
      'out-of-range',
      'item is not in the scene. Give the very object that the scene holds, or add the new one by calling with.',
    );
  }

  /**
   * Each item that the subject is in, with the way out of that item alone, deepest first. To get
   * clear of them all, use {@link Scene.separation}.
   *
   * @example
   * ```ts
   * const scene = Scene.of([{ name: 'crate', shape: Polygon.rectangle(0, 0, 10, 10) }]);
   * scene.penetrations(Polygon.rectangle(8, 0, 10, 10))[0].item.name; // => crate
   * ```
   */
  penetrations(subject: AnyShape, options?: QueryOptions<Item>): ItemPenetration<Item>[] {
    return penetrationsIn(subject, selectFor(this, subject, options));
  }

  /**
   * The shortest translation that takes the subject clear of all items together, or `null` if it is clear.
   *
   * @example
   * ```ts
   * const corner = Scene.of([Polygon.rectangle(0, -10, 50, 10), Polygon.rectangle(-10, 0, 10, 50)]);
   * corner.separation(Polygon.rectangle(-3, -4, 10, 10))?.vector; // => Vec2(3, 4)
   * ```
   */
  separation(subject: AnyShape, options?: SeparationOptions<Item>): Penetration<ItemEdge<Item>> | null {
    const selection = selectFor(this, subject, options, WITH_MAX_DISTANCE);
    return separationIn(subject, selection, upperLimit(options?.maxDistance ?? Infinity, 'maxDistance'));
  }

  /**
   * The subject, moved by {@link Scene.separation}. It is the same object if it is clear.
   *
   * @throws A `GeometryError` with the code `no-room` if no translation clears.
   * @example
   * ```ts
   * const floor = Scene.of([Polygon.rectangle(0, -10, 50, 10)]);
   * floor.keepOut(Polygon.rectangle(5, -4, 10, 10)).bounds.minY; // => 0
   * ```
   */
  keepOut<Subject extends AnyShape>(subject: Subject, options?: QueryOptions<Item>): Subject {
    return freed<Transformable>(
      subject,
      minTranslation(subject, selectFor(this, subject, options)),
    ) as Subject;
  }

  /**
   * The least distance along a direction that clears all items: 0 if the subject is clear, and
   * `Infinity` if no distance will do.
   *
   * @example
   * ```ts
   * const stack = Scene.of([0, 10, 20].map((y) => Polygon.rectangle(0, y, 10, 10)));
   * stack.separationAlong(Polygon.rectangle(0, 0, 10, 10), [0, 1]); // => 30
   * ```
   */
  separationAlong(subject: AnyShape, direction: Point, options?: QueryOptions<Item>): number {
    return separationAlong(subject, selectFor(this, subject, options), vectorOf(direction, 'direction'));
  }

  /**
   * Whether the subject penetrates any item.
   *
   * @example
   * ```ts
   * Scene.of([Polygon.rectangle(0, 0, 10, 10)]).overlaps(Polygon.rectangle(10, 0, 5, 5)); // => false
   * ```
   */
  overlaps(subject: AnyShape, options?: QueryOptions<Item>): boolean {
    return overlapsAny(subject, selectFor(this, subject, options));
  }

  /**
   * The items that the subject penetrates, in the order given. It builds no penetrations.
   *
   * @example
   * ```ts
   * const row = Scene.of([0, 10, 20].map((x) => Polygon.rectangle(x, 0, 10, 10)));
   * row.overlapping(Polygon.rectangle(5, 0, 15, 5)).length; // => 2
   * ```
   */
  overlapping(subject: AnyShape, options?: QueryOptions<Item>): Item[] {
    return itemsOverlapping(subject, selectFor(this, subject, options));
  }

  /**
   * What the subject meets first if it moves by `delta`, or `null`. The seam between two items is never met.
   * If the subject starts inside an item, this searches for the way out of all items, which is slow in a horde.
   * For a bullet, use {@link Scene.sweepAll}, which treats each item alone.
   *
   * @example
   * ```ts
   * const walls = Scene.of([Polygon.rectangle(50, -10, 1, 20)]);
   * walls.sweep(Polygon.rectangle(-1, -1, 2, 2), [100, 0])?.hit.distance; // => 49
   * ```
   */
  sweep(
    subject: AnyShape,
    delta: Point,
    options?: QueryOptions<Item>,
  ): ItemHit<Item, SweepHit<ItemEdge<Item>>> | null {
    const selection = selectFor(this, subject, options);
    const move = moveOf(delta);
    const impact = sweep(subject, selection, move);
    return impact && itemHitOf(impact, subject, selection, (shape) => sweepHitOf(impact, shape, move));
  }

  /**
   * Every item that the subject meets if it moves by `delta`, earliest first, with the hit that it would give alone.
   *
   * @example
   * ```ts
   * const row = Scene.of([30, 10, 50].map((x) => new Circle([x, 0], 4)));
   * row.sweepAll(new Circle([0, 0], 1), [40, 0]).map(({ hit }) => hit.distance); // => 5,25
   * ```
   */
  sweepAll(
    subject: AnyShape,
    delta: Point,
    options?: LimitOptions<Item>,
  ): ItemHit<Item, SweepHit<ItemEdge<Item>>>[] {
    const selection = selectFor(this, subject, options, WITH_LIMIT);
    return allSweepHits(subject, selection, moveOf(delta), limitOf(options));
  }

  /**
   * What the subject meets first if it turns by `radians` about a pivot, or `null`. See a shape's own `sweepTurn`.
   *
   * @example
   * ```ts
   * const posts = Scene.of([{ name: 'post', shape: new Circle([0, 20], 1) }]);
   * posts.sweepTurn(Polygon.rectangle(0, -1, 30, 2), Math.PI, { pivot: [0, 0] })?.item.name; // => post
   * ```
   */
  sweepTurn(
    subject: AnyShape,
    radians: number,
    options?: TurnOptions & QueryOptions<Item>,
  ): ItemHit<Item, TurnHit<ItemEdge<Item>>> | null {
    const selection = selectFor(this, subject, options, WITH_PIVOT);
    const impact = castTurn(subject, selection, radians, options);
    return impact && itemHitOf(impact, subject, selection, (shape) => turnHitOf(impact, shape));
  }

  /**
   * Every item that the subject meets if it turns by `radians` about a pivot, earliest first, with the hit that it would give alone.
   *
   * @example
   * ```ts
   * const posts = Scene.of([[-20, 5], [5, 20], [0, -20]].map(([x, y]) => new Circle([x, y], 1)));
   * posts.sweepTurnAll(Polygon.rectangle(0, -1, 30, 2), Math.PI, { pivot: [0, 0] }).length; // => 2
   * ```
   */
  sweepTurnAll(
    subject: AnyShape,
    radians: number,
    options?: TurnOptions & LimitOptions<Item>,
  ): ItemHit<Item, TurnHit<ItemEdge<Item>>>[] {
    const selection = selectFor(this, subject, options, WITH_PIVOT_AND_LIMIT);
    return allTurnHits(
      subject,
      selection,
      finite(radians, 'radians'),
      pivotOf(subject, options),
      limitOf(options),
    );
  }

  /**
   * What a ray meets first, or `null`. It cannot slip along the seam between two items.
   *
   * @example
   * ```ts
   * const floor = Scene.of([0, 10].map((x) => Polygon.rectangle(x, 0, 10, 10)));
   * floor.raycast([10, 25], [0, -1])?.hit.normal; // => Vec2(0, 1)
   * ```
   */
  raycast(
    origin: Point,
    direction: Point,
    options?: RayOptions & QueryOptions<Item>,
  ): ItemHit<Item, Hit<ItemEdge<Item>>> | null {
    const selection = select(this, options, WITH_MAX_DISTANCE);
    const impact = castRay(selection, rayOf(origin, direction, options));
    return impact && itemHitOf(impact, null, selection, (shape) => hitOf(impact, shape));
  }

  /**
   * Every item that a ray meets, nearest first. The first hit is that of {@link Scene.raycast}, and each other is the one that its item would give alone.
   *
   * @example
   * ```ts
   * const row = Scene.of([30, 10, 50].map((x) => new Circle([x, 0], 4)));
   * row.raycastAll([0, 0], [1, 0], { limit: 2 }).map(({ hit }) => hit.distance); // => 6,26
   * ```
   */
  raycastAll(
    origin: Point,
    direction: Point,
    options?: RayOptions & LimitOptions<Item>,
  ): ItemHit<Item, Hit<ItemEdge<Item>>>[] {
    const selection = select(this, options, WITH_BOTH_LIMITS);
    return allRayHits(rayOf(origin, direction, options), selection, limitOf(options));
  }

  /**
   * Where the subject touches each item. A shared stretch of an item's edge gives its two ends. A
   * subject that overlaps has the contacts that `keepOut` would lead to.
   *
   * @example
   * ```ts
   * const floor = Scene.of([Polygon.rectangle(0, -10, 50, 10)]);
   * floor.contacts(Polygon.rectangle(5, 0, 10, 10)).map(({ point }) => point.x); // => 5,15
   * ```
   */
  contacts(subject: AnyShape, options?: QueryOptions<Item>): ItemContact<Item>[] {
    const selection = selectFor(this, subject, options);
    return contacts(subject, selection).map((contact) => ({
      item: selection.itemOf(contact.id),
      ...contactOf<ItemEdge<Item>>(contact, selection.shapeOf(contact.id)),
    }));
  }

  /**
   * The items whose solid holds a point, boundary included.
   *
   * @example
   * ```ts
   * Scene.of([0, 10, 20].map((x) => Polygon.rectangle(x, 0, 10, 10))).at([10, 5]).length; // => 2
   * ```
   */
  at(point: Point, options?: QueryOptions<Item>): Item[] {
    return itemsMeeting(pointAt(xOf(point, 'point'), yOf(point, 'point')), select(this, options));
  }

  /**
   * The items whose solid meets an upright box, sides included.
   *
   * @example
   * ```ts
   * const row = Scene.of([0, 10, 20].map((x) => Polygon.rectangle(x, 0, 10, 10)));
   * row.intersecting({ minX: 12, minY: 0, maxX: 25, maxY: 5 }).length; // => 2
   * ```
   */
  intersecting(bounds: Box | Rectangle, options?: QueryOptions<Item>): Item[] {
    return itemsMeeting(subjectOfBox(bounds), select(this, options));
  }

  /**
   * The item whose solid is nearest to a point or a shape, or `null` if there is none within `maxDistance`.
   *
   * @example
   * ```ts
   * Scene.of([Polygon.rectangle(3, 4, 10, 10)]).nearest([0, 0])?.distance; // => 5
   * ```
   */
  nearest(target: Point | AnyShape, options?: NearestOptions<Item>): ItemDistance<Item> | null {
    const selection = select(this, options, WITH_MAX_DISTANCE, target);
    return nearestItem(
      subjectOf(target),
      selection,
      upperLimit(options?.maxDistance ?? Infinity, 'maxDistance'),
    );
  }

  /**
   * Every item whose solid lies within a distance of a point or a shape, nearest first.
   *
   * @example
   * ```ts
   * const row = Scene.of([3, 20, 90].map((x) => Polygon.rectangle(x, 0, 10, 10)));
   * row.within([0, 5], 20).map(({ distance }) => distance); // => 3,20
   * ```
   */
  within(target: Point | AnyShape, distance: number, options?: LimitOptions<Item>): ItemGap<Item>[] {
    const selection = select(this, options, WITH_LIMIT, target);
    return itemsWithin(subjectOf(target), selection, upperLimit(distance, 'distance'), limitOf(options));
  }

  /**
   * Every two items that overlap, once, if at least one of them is bounded.
   *
   * @example
   * ```ts
   * const crowd = Scene.of([0, 8, 30].map((x) => Polygon.rectangle(x, 0, 10, 10)));
   * crowd.pairs().map(({ penetration }) => penetration); // => Penetration(2 along (-1, 0))
   * ```
   */
  pairs(options?: PairOptions<Item>): ItemPair<Item>[] {
    return pairsIn(select(this, options, WITH_COLLIDES), optionalFunction(options?.collides, 'collides'));
  }

  /**
   * Every item of this scene with each item of another that it overlaps, if at least one of the two is bounded. An item
   * that is in both scenes is no pair with itself. `where` is asked about the items of both.
   *
   * @example
   * ```ts
   * const swords = Scene.of([Polygon.rectangle(0, 0, 30, 2)]);
   * swords.pairsWith(Scene.of([10, 20, 50].map((x) => new Circle([x, 0], 4)))).length; // => 2
   * ```
   */
  pairsWith<Other extends AnyItem>(
    other: Scene<Other>,
    options?: PairOptions<Item, Other>,
  ): ItemPair<Item, Other>[] {
    if (!(other instanceof Scene)) throw wrongType('other', 'a Scene', other);
    const [first, second] = [select(this, options, WITH_COLLIDES), select(other, options, WITH_COLLIDES)];
    return pairsBetween(first, second, optionalFunction(options?.collides, 'collides'));
  }

  /** `Scene(n items)`. */
  toString(): string {
    return `Scene(${this.size} item${this.size === 1 ? '' : 's'})`;
  }

  /** Its items in order, as plain data for {@link Scene.fromJSON} or for a worker. Each shape is in its stored form. */
  toJSON(): object[] {
    const all = new Selection(this.list);
    return all.ids().map((id) => writeItem(all.itemOf(id), all.shapeOf(id)));
  }
}

// The keys that each query's options may have.
const WHERE = ['where'] as const;
const WITH_MAX_DISTANCE = ['maxDistance', 'where'] as const;
const WITH_LIMIT = ['limit', 'where'] as const;
const WITH_BOTH_LIMITS = ['maxDistance', 'limit', 'where'] as const;
const WITH_PIVOT = ['pivot', 'where'] as const;
const WITH_PIVOT_AND_LIMIT = ['pivot', 'limit', 'where'] as const;
const WITH_COLLIDES = ['collides', 'where'] as const;

/** Checks the keys of a query's options, and gives the items that it sees. */
function select<Item extends AnyItem, Options extends QueryOptions<Item>>(
  scene: Scene<Item>,
  options: Options | undefined,
  known: readonly (keyof Options | 'where')[] = WHERE,
  skipped?: unknown,
): Selection<Item> {
  const { where } = optionsOf(options, known);
  return new Selection(scene.list, optionalFunction(where, 'where'), skipped);
}

function selectFor<Item extends AnyItem, Options extends QueryOptions<Item>>(
  scene: Scene<Item>,
  subject: AnyShape,
  options: Options | undefined,
  known: readonly (keyof Options | 'where')[] = WHERE,
): Selection<Item> {
  requireShape(subject, 'subject');
  return select(scene, options, known, subject);
}
