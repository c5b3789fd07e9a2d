import { closestBoundary } from '../cspace/closest-points.js';
import { edgeOfExit } from '../cspace/edges.js';
import type { Impact } from '../cspace/impact.js';
import { minTranslation } from '../cspace/min-translation.js';
import { meets, overlapsAny } from '../cspace/overlap-finder.js';
import { allOf, only } from '../cspace/solids.js';
import { Figure } from '../geometry/figure.js';
import { movedBy, noiseOf, placed, type Placed, pointAt } from '../geometry/placed.js';
import { Bounds, type Box } from '../math/bounds.js';
import { flag, isRecord, type Point, wrongType, xOf, yOf } from '../math/input.js';
import { printByToString } from '../math/printable.js';
import type { Segment } from '../math/segment.js';
import { CONTACT_RADIUS, TOUCH_DISTANCE } from '../math/tolerance.js';
import { vectorOf } from '../math/vec2.js';
import { contacts } from '../query/contacts.js';
import { overlaps } from '../query/overlaps.js';
import { separationAlong } from '../query/separation-along.js';
import { separationFromAll } from '../query/separation.js';
import { sweep } from '../query/sweep.js';
import {
  castRay,
  castTurn,
  contactOf,
  freed,
  hitOf,
  separationOf,
  sweepHitOf,
  turnHitOf,
} from '../shape/answers.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Hit, RayOptions, SweepHit, TurnHit, TurnOptions } from '../shape/hit.js';
import { Penetration } from '../shape/penetration.js';
import type { Polygon } from '../shape/polygon.js';
import { requireShape, Shape } from '../shape/shape.js';
import type { Transformable } from '../shape/transformable.js';
import { sortFew } from '../spatial/sort.js';
import {
  type AnyItem,
  filterOf,
  type ItemContact,
  type ItemDistance,
  type ItemEdge,
  type ItemHit,
  type ItemPair,
  type ItemPenetration,
  listOf,
  type PairOptions,
  type QueryOptions,
  type SceneItem,
  shapesOf,
} from './items.js';
import { pairsIn } from './pairs.js';
import { Selection } from './selection.js';
import { TierList, totalSize } from './tiers.js';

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
export class Scene<Item extends AnyItem = SceneItem> implements Iterable<Item> {
  static {
    printByToString(this.prototype);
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

  /** How many items it holds. */
  get size(): number {
    return totalSize(this.list.tiers);
  }

  /** The items, in the order in which they were given. */
  *[Symbol.iterator](): Iterator<Item> {
    for (const { batch, dropped } of this.list.tiers) {
      for (let index = 0; index < batch.items.length; index++)
        if (!dropped.has(index)) yield batch.items[index];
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
    shapesOf(dropped);
    return new Scene(this.list.without(dropped));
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
    const selection = this.selectFor(subject, options);
    const found: ItemPenetration<Item>[] = [];
    for (const id of selection.idsAround(subject, 0)) {
      const penetration = separationOf<ItemEdge<Item>>(subject, selection.shapeOf(id));
      if (penetration) found.push({ item: selection.itemOf(id), penetration });
    }
    const noise = noiseOf(subject);
    return sortFew(found, (a, b) => {
      const deeper = b.penetration.depth - a.penetration.depth;
      return Math.abs(deeper) > noise ? deeper : 0;
    });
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
  separation(subject: AnyShape, options?: QueryOptions<Item>): Penetration<ItemEdge<Item>> | null {
    const selection = this.selectFor(subject, options);
    const found = separationFromAll(subject, selection);
    if (!found) return null;
    const { normal, vector, face } = found;
    if (!vector) return Penetration.of(found, subject, () => selection.edgeOf(face ?? null));
    // The edge is found on demand, and by then `where` may answer otherwise.
    const landing = movedBy(subject, vector.x, vector.y);
    const around = selection.idsAround(landing, CONTACT_RADIUS).map((id) => only(selection.shapeOf(id), id));
    return Penetration.of(found, subject, () =>
      selection.edgeOf(edgeOfExit(subject, allOf(around), { normal, vector })),
    );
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
  keepOut<Subject extends AnyShape = Polygon>(subject: Subject, options?: QueryOptions<Item>): Subject {
    return freed<Transformable>(
      subject,
      minTranslation(subject, this.selectFor(subject, options)),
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
    return separationAlong(subject, this.selectFor(subject, options), vectorOf(direction, 'direction'));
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
    return overlapsAny(subject, this.selectFor(subject, options));
  }

  /**
   * What the subject meets first if it moves by `delta`, or `null`. The seam between two items is never met.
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
    const selection = this.selectFor(subject, options);
    const move = vectorOf(delta, 'delta');
    const impact = sweep(subject, selection, move);
    return impact && itemHitOf(impact, subject, selection, (shape) => sweepHitOf(impact, shape, move));
  }

  /**
   * What the subject meets first if it turns by `radians` about a pivot, or `null`. See {@link Polygon.sweepTurn}.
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
    const selection = this.selectFor(subject, options);
    const impact = castTurn(subject, selection, radians, options);
    return impact && itemHitOf(impact, subject, selection, (shape) => turnHitOf(impact, shape));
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
    const selection = this.select(options);
    const impact = castRay(selection, origin, direction, options);
    return impact && itemHitOf(impact, null, selection, (shape) => hitOf(impact, shape));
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
    const selection = this.selectFor(subject, options);
    return contacts(subject, selection).map((contact) => ({
      item: selection.itemOf(contact.id),
      ...contactOf(contact, selection.shapeOf(contact.id), selection),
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
    return itemsMeeting(pointAt(xOf(point, 'point'), yOf(point, 'point')), this.select(options));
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
  intersecting(bounds: Box, options?: QueryOptions<Item>): Item[] {
    if (!isRecord(bounds)) throw wrongType('bounds', '{ minX, minY, maxX, maxY }', bounds);
    const { minX, minY, width, height } = new Bounds(bounds.minX, bounds.minY, bounds.maxX, bounds.maxY);
    return itemsMeeting(placed(Figure.box(width, height), minX, minY), this.select(options));
  }

  /**
   * The item whose solid is nearest to a point or a shape, or `null` if there is none.
   *
   * @example
   * ```ts
   * Scene.of([Polygon.rectangle(3, 4, 10, 10)]).nearest([0, 0])?.distance; // => 5
   * ```
   */
  nearest(target: Point | AnyShape, options?: QueryOptions<Item>): ItemDistance<Item> | null {
    const isShape = target instanceof Shape;
    const subject = isShape ? target : pointAt(xOf(target, 'target'), yOf(target, 'target'));
    const selection = isShape ? this.selectFor(target, options) : this.select(options);
    const met = itemsMeeting(subject, selection).at(0);
    if (met) return { item: met, distance: 0 };
    const closest = closestBoundary(subject, selection);
    return closest && { item: selection.itemOf(closest.id), distance: closest.distance };
  }

  /**
   * Every two items that overlap, once, if at least one of them is a classic polygon or round shape.
   *
   * @example
   * ```ts
   * const crowd = Scene.of([0, 8, 30].map((x) => Polygon.rectangle(x, 0, 10, 10)));
   * crowd.pairs().map(({ penetration }) => penetration); // => Penetration(2 along (-1, 0))
   * ```
   */
  pairs(options?: PairOptions<Item>): ItemPair<Item>[] {
    return pairsIn(this.select(options), flag(options?.includeRegions ?? false, 'includeRegions'));
  }

  /** `Scene(n items)`. */
  toString(): string {
    return `Scene(${this.size} item${this.size === 1 ? '' : 's'})`;
  }

  /** Its items, in order. */
  toJSON(): Item[] {
    return [...this];
  }

  private select(options: QueryOptions<Item> | undefined, skipped?: Shape): Selection<Item> {
    return new Selection(this.list.tiers, filterOf(options), skipped);
  }

  private selectFor(subject: AnyShape, options: QueryOptions<Item> | undefined): Selection<Item> {
    requireShape(subject, 'subject');
    return this.select(options, subject);
  }
}

/** An impact with its item. From inside, that is one that the subject is in, though the edge may be a neighbour's, on the way out. */
function itemHitOf<Item, Kind extends Omit<Hit<Segment | null>, 'distance'>>(
  { startsInside, edge, point }: Impact,
  subject: Placed | null,
  selection: Selection<Item>,
  hitWith: (shape: Shape) => Kind,
): ItemHit<Item, Kind> {
  if (edge && !startsInside)
    return { item: selection.itemOf(edge.id), hit: hitWith(selection.shapeOf(edge.id)) };
  const isIn = (id: number): boolean =>
    subject ? overlaps(subject, selection.shapeOf(id)) : selection.shapeOf(id).contains(point);
  const nearby = selection.idsAround(subject ?? pointAt(point.x, point.y), TOUCH_DISTANCE);
  const id = edge && isIn(edge.id) ? edge.id : (nearby.find(isIn) ?? nearby[0]);
  return { item: selection.itemOf(id), hit: hitWith(selection.shapeOf(edge?.id ?? id)) };
}

function itemsMeeting<Item>(subject: Placed, selection: Selection<Item>): Item[] {
  return selection
    .idsAround(subject, TOUCH_DISTANCE)
    .filter((id) => meets(subject, only(selection.shapeOf(id))))
    .map((id) => selection.itemOf(id));
}
