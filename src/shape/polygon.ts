import { only } from '../cspace/solids.js';
import { Figure } from '../geometry/figure.js';
import { perimeterOf } from '../geometry/measures.js';
import { chordCount, DEFAULT_SAG, ellipseRing, hullRing, rectangleFigure } from '../geometry/outlines.js';
import type { Placed } from '../geometry/placed.js';
import { dropRepeats, pairsOf, type Points, readPoints, reversed } from '../geometry/ring.js';
import { checkedLoop } from '../geometry/validate/check.js';
import { GeometryError } from '../math/error.js';
import { finite, notNegative, optionsOf, type Point, positive, wrongType } from '../math/input.js';
import { Segment } from '../math/segment.js';
import { formatPoint, Vec2, vectorOf } from '../math/vec2.js';
import { contacts } from '../query/contacts.js';
import { gap } from '../query/gap.js';
import { overlaps } from '../query/overlaps.js';
import { separationAlong } from '../query/separation-along.js';
import { sweep } from '../query/sweep.js';
import { castRay, closestPointOf, collisionOf, freed, hitOf, separationOf, sweepHitOf } from './answers.js';
import type { Contact, Hit, RayOptions, SweepHit } from './hit.js';
import { readShape, type ShapeJSON, writeShape } from './json.js';
import type { Penetration } from './penetration.js';
import { requireInRange } from './placement.js';
import type { EdgeOf, Solid } from './region.js';
import { requireSolid, Shape, type Views } from './shape.js';

/** Options of {@link Polygon.ellipse}. */
export interface EllipseOptions {
  /** Its middle. The origin by default. */
  readonly center?: Point;
  /** How far an edge may lie inside the true curve. By default 0.5% of the larger radius, which gives 32 edges. */
  readonly tolerance?: number;
}

const MAX_VERTICES_PRINTED = 12;

/**
 * An immutable simple polygon, with the solid to the left of every edge (y up). A *classic* one is
 * solid inside: an obstacle. An *inside-out* one is solid outside: the wall around an arena.
 *
 * The polygon that a query is called on is its *subject*, and is always the area within its loop.
 * Touching is not penetration.
 *
 * @example
 * ```ts
 * const arena = Polygon.insideOut([0, 0, 100, 0, 100, 100, 0, 100]);
 * const hero = Polygon.rectangle(95, 93, 10, 10);
 * hero.keepInside(arena).bounds; // => Bounds([90, 100] × [90, 100])
 * ```
 */
export class Polygon extends Shape {
  /** @internal */
  readonly figure: Figure;
  /** @internal */
  readonly offsetX: number;
  /** @internal */
  readonly offsetY: number;
  /** @internal */
  readonly isInverted: boolean;
  #views: Views | undefined;

  /**
   * Makes a polygon whose winding decides its orientation: positive signed area (counter-clockwise
   * with y up, clockwise on a canvas) is classic. Consecutive repeats and a closing repeat are dropped.
   *
   * @throws {@link GeometryError} if the points lie on one line, cross or touch, or are past the limits.
   */
  constructor(points: Points);
  /** @internal */
  constructor(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean);
  constructor(source: Points | Figure, offsetX = 0, offsetY = 0, isInverted = false) {
    super();
    const loop = source instanceof Figure ? null : readLoop(source);
    this.figure = loop ? loop.figure : (source as Figure);
    this.offsetX = loop ? 0 : offsetX;
    this.offsetY = loop ? 0 : offsetY;
    this.isInverted = loop ? loop.isInverted : isInverted;
  }

  /** A classic polygon, solid inside, from points of either winding. */
  static solid(points: Points): Polygon {
    return new Polygon(readLoop(points).figure, 0, 0, false);
  }

  /** An inside-out polygon, solid outside, from points of either winding. */
  static insideOut(points: Points): Polygon {
    return new Polygon(readLoop(points).figure, 0, 0, true);
  }

  /** A classic upright rectangle, from its corner of least x and y. */
  static rectangle(x: number, y: number, width: number, height: number): Polygon {
    const corner = new Vec2(x, y);
    const figure = rectangleFigure(notNegative(width, 'width'), notNegative(height, 'height'));
    requireInRange(figure, x, y);
    if (x + width === x || y + height === y) {
      throw new GeometryError(
        'degenerate',
        `A ${width} × ${height} rectangle at ${formatPoint(corner)} has no area. Give a larger size.`,
      );
    }
    return new Polygon(figure, corner.x, corner.y, false);
  }

  /** A classic regular polygon. Its first vertex lies `radius` from the centre, along +x. */
  static regular(sides: number, radius: number, center: Point = Vec2.ZERO): Polygon {
    if (!Number.isInteger(finite(sides, 'sides')) || sides < 3) {
      throw new GeometryError('degenerate', `sides is ${sides}. Give a whole number, 3 or more.`);
    }
    return Polygon.solid(ellipseRing(sides, notNegative(radius, 'radius'), radius)).translate(
      vectorOf(center, 'center'),
    );
  }

  /** A classic polygon within an upright ellipse or a circle, with a vertex at each end of both axes. */
  static ellipse(rx: number, ry: number = rx, options?: EllipseOptions): Polygon {
    const radius = Math.max(notNegative(rx, 'rx'), notNegative(ry, 'ry'));
    const { center = Vec2.ZERO, tolerance = radius * DEFAULT_SAG || 1 } = optionsOf(options);
    const count = chordCount(radius, positive(tolerance, 'tolerance'));
    return Polygon.solid(ellipseRing(count, rx, ry)).translate(vectorOf(center, 'center'));
  }

  /** The least convex classic polygon that holds the points, which may come in any order. */
  static hull(points: Points): Polygon {
    return Polygon.solid(hullRing(readPoints(points, 'points')));
  }

  /** Reads what {@link Polygon.toJSON} wrote. Every answer is the original's, bit for bit. */
  static fromJSON(json: unknown): Polygon {
    const { figure, offsetX, offsetY, isInverted } = readShape('Polygon', json, ([ring]) =>
      checkedLoop(ring, 'loops[0]'),
    );
    return new Polygon(figure, offsetX, offsetY, isInverted);
  }

  /** @internal */
  protected placedAs(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean): this {
    return new Polygon(figure, offsetX, offsetY, isInverted) as this;
  }

  /** @internal */
  protected get views(): Views {
    return (this.#views ??= {});
  }

  /** @internal */
  protected defaultPivot(): Vec2 {
    return this.centroid;
  }

  /** The corners, in the order that keeps the solid on the left. */
  get vertices(): readonly Vec2[] {
    if (this.views.vertices) return this.views.vertices;
    const [ring] = this.figure.rings();
    const points = pairsOf(this.isInverted ? reversed(ring) : ring);
    return (this.views.vertices = Object.freeze(
      points.map(([x, y]) => Object.freeze(new Vec2(x + this.offsetX, y + this.offsetY))),
    ));
  }

  /** The sides. Each starts at the vertex of the same index, and its normal points out of the solid. */
  get edges(): readonly Segment[] {
    const length = this.figure.edgeCount;
    return (this.views.edges ??= Object.freeze(
      Array.from({ length }, (_, i) => this.edgeAt(this.isInverted ? length - 1 - i : i)),
    ));
  }

  /** Whether the solid lies outside the loop. */
  get isInsideOut(): boolean {
    return this.isInverted;
  }

  /** Whether the loop is convex, whichever side is solid. Collinear vertices are allowed. */
  get isConvex(): boolean {
    return this.figure.isConvex;
  }

  /** The area within the loop. Positive, whichever side is solid. */
  get area(): number {
    return this.figure.measures.area;
  }

  /** The length of the loop. */
  get perimeter(): number {
    return perimeterOf(this.figure);
  }

  /** The centre of mass of the area within the loop. */
  get centroid(): Vec2 {
    const { centroidX, centroidY } = this.figure.measures;
    return new Vec2(centroidX + this.offsetX, centroidY + this.offsetY);
  }

  /**
   * The face of the collider that this violates, or `null` if it is clear. Of a convex obstacle
   * (and for a convex subject) that is the shallowest face, and of a convex arena the deepest.
   * For any other pair, the answer is that of {@link Polygon.separation}.
   *
   * @example
   * ```ts
   * const arena = Polygon.rectangle(0, 0, 100, 100).negate();
   * Polygon.rectangle(95, 93, 10, 10).collide(arena); // => Penetration(5 along (-1, 0))
   * ```
   */
  collide<Collider extends Solid>(collider: Collider): Penetration<EdgeOf<Collider>> | null {
    return collider instanceof Polygon ? collisionOf(this, collider) : this.separation(collider);
  }

  /**
   * How far this has strayed out of a boundary: `collide` with its negation. The edge is the
   * boundary's own, so its normal points against the answer's.
   *
   * @example
   * ```ts
   * const pitch = Polygon.rectangle(0, 0, 100, 100);
   * Polygon.rectangle(95, 40, 10, 10).escape(pitch); // => Penetration(5 along (-1, 0))
   * ```
   */
  escape<Boundary extends Solid>(boundary: Boundary): Penetration<EdgeOf<Boundary>> | null {
    requireSolid(boundary, 'boundary');
    return this.collide(boundary.negate())?.withEdgeOf(boundary) ?? null;
  }

  /**
   * The shortest translation that takes this clear of the collider, for any two shapes, or `null`
   * if it is clear. It may lead through a thin wall: for motion, use {@link Polygon.sweep} or a mover.
   *
   * @example
   * ```ts
   * const arena = Polygon.rectangle(0, 0, 100, 100).negate();
   * Polygon.rectangle(95, 93, 10, 10).separation(arena)?.vector; // => Vec2(-5, -3)
   * ```
   */
  separation<Collider extends Solid>(collider: Collider): Penetration<EdgeOf<Collider>> | null {
    requireSolid(collider, 'collider');
    return separationOf(this, collider);
  }

  /**
   * Whether this penetrates the collider: true exactly when `collide` and `separation` are not `null`.
   *
   * @example
   * ```ts
   * const box = Polygon.rectangle(0, 0, 10, 10);
   * box.overlaps(box.translate([9, 0])); // => true
   * box.overlaps(box.translate([10, 0])); // => false
   * ```
   */
  overlaps(collider: Solid): boolean {
    requireSolid(collider, 'collider');
    return overlaps(this, collider);
  }

  /**
   * The least distance along a direction, of any length, that takes this clear of the collider.
   * It is 0 if this is clear, and `Infinity` if no distance will do.
   *
   * @example
   * ```ts
   * const wall = Polygon.rectangle(0, 0, 10, 50);
   * Polygon.rectangle(9, 20, 10, 10).separationAlong(wall, [0, 1]); // => 30
   * ```
   */
  separationAlong(collider: Solid, direction: Point): number {
    const unit = vectorOf(direction, 'direction').normalize();
    return this.overlaps(collider) ? separationAlong(this, only(collider), unit) : 0;
  }

  /**
   * This, moved by {@link Polygon.separation}. It is the same object if it is clear.
   *
   * @throws {@link GeometryError} `no-room` if no translation clears.
   * @example
   * ```ts
   * const rock = Polygon.rectangle(0, 0, 10, 10);
   * Polygon.rectangle(5, 9, 10, 10).keepOut(rock).centroid; // => Vec2(10, 15)
   * ```
   */
  keepOut(collider: Solid): Polygon {
    const penetration = this.separation(collider);
    return freed(this, penetration?.trapped ? 'trapped' : penetration);
  }

  /**
   * This, moved the least way to lie within a polygon's loop, whichever way that winds, or within
   * a region's solid. It is the same object if it already does.
   *
   * @throws {@link GeometryError} `no-room` if it fits nowhere.
   * @example
   * ```ts
   * const screen = Polygon.rectangle(0, 0, 640, 480);
   * Polygon.rectangle(700, -5, 20, 20).keepInside(screen).centroid; // => Vec2(630, 10)
   * ```
   */
  keepInside(boundary: Solid): Polygon {
    requireSolid(boundary, 'boundary');
    return this.keepOut(boundary instanceof Polygon && boundary.isInverted ? boundary : boundary.negate());
  }

  /**
   * The shortest segment from this to the other's solid, or `null` if they touch or overlap.
   *
   * @example
   * ```ts
   * const box = Polygon.rectangle(0, 0, 10, 10);
   * box.gap(box.translate([13, 14])); // => Segment((10, 10) → (13, 14))
   * ```
   */
  gap(other: Solid): Segment | null {
    requireSolid(other, 'other');
    const closest = gap(this, only(other));
    return closest && new Segment(closest.point.subtract([closest.dx, closest.dy]), closest.point);
  }

  /**
   * This, moved the least way to touch the support: out of it, or across the gap to it.
   *
   * @throws {@link GeometryError} `no-room` if no translation clears.
   * @example
   * ```ts
   * const shelf = Polygon.rectangle(0, 0, 100, 5);
   * Polygon.rectangle(20, 30, 10, 10).restOn(shelf).bounds.minY; // => 5
   * ```
   */
  restOn(support: Solid): Polygon {
    requireSolid(support, 'support');
    const closest = gap(this, only(support));
    return closest ? this.translate([closest.dx, closest.dy]) : this.keepOut(support);
  }

  /**
   * Where this touches the collider, by x and then y. A shared stretch of edge gives its two ends.
   * Empty if they are apart. If they overlap, these are the contacts that `keepOut` would lead to.
   *
   * @example
   * ```ts
   * const rock = Polygon.rectangle(0, 0, 10, 10);
   * const contacts = Polygon.rectangle(5, 10, 10, 10).contacts(rock);
   * contacts.map(({ point }) => point.x); // => 5,10
   * ```
   */
  contacts(collider: Solid): Contact[] {
    requireSolid(collider, 'collider');
    return contacts(this, only(collider)).map(({ point, normal }) => ({ point, normal }));
  }

  /**
   * What this meets first if it moves by `delta`, or `null`. It hits only if going on would
   * penetrate: sliding along a face, grazing a corner, leaving and arriving flush are no hits.
   *
   * @example
   * ```ts
   * const wall = Polygon.rectangle(50, -10, 1, 20);
   * Polygon.rectangle(-1, -1, 2, 2).sweep(wall, [100, 0])?.time; // => 0.49
   * ```
   */
  sweep<Collider extends Solid>(collider: Collider, delta: Point): SweepHit<EdgeOf<Collider>> | null {
    requireSolid(collider, 'collider');
    const move = vectorOf(delta, 'delta');
    const impact = sweep(this, only(collider), move);
    return impact && sweepHitOf(impact, collider, move);
  }

  /**
   * Where a ray first enters this solid, or `null`. `direction` may have any length. Like a sweep,
   * a ray that only grazes, or leaves from the boundary, is no hit.
   *
   * @example
   * ```ts
   * const ramp = Polygon.solid([10, -5, 20, -5, 20, 5]);
   * ramp.raycast([0, 0], [1, 0])?.point; // => Vec2(15, 0)
   * ```
   */
  raycast(origin: Point, direction: Point, options?: RayOptions): Hit | null {
    const impact = castRay(only(this), origin, direction, options);
    return impact && hitOf(impact, this);
  }

  /**
   * The nearest point of the loop, from inside it or outside.
   *
   * @example
   * ```ts
   * Polygon.rectangle(0, 0, 10, 10).closestPoint([4, 9]); // => Vec2(4, 10)
   * ```
   */
  closestPoint(point: Point): Vec2 {
    return closestPointOf(this, point) as Vec2;
  }

  /** Whether orientation and vertices agree at the quantum, whichever vertex comes first. */
  equals(other: Solid): boolean {
    if (!(other instanceof Polygon) || this.isInverted !== other.isInverted) return false;
    const [own, others] = [this.vertices, other.vertices];
    return (
      own.length === others.length &&
      others.some((_, shift) => own.every((vertex, i) => vertex.equals(others[(i + shift) % own.length])))
    );
  }

  /** Its orientation and its first vertices. */
  override toString(): string {
    const { vertices } = this;
    const shown = vertices.slice(0, MAX_VERTICES_PRINTED).map(formatPoint).join(' ');
    const rest = vertices.length > MAX_VERTICES_PRINTED ? ` … ${vertices.length} vertices in all` : '';
    return `Polygon(${this.isInverted ? 'inside-out ' : ''}${shown}${rest})`;
  }

  /** Plain data for {@link Polygon.fromJSON}. For the corners as they stand, use `vertices`. */
  toJSON(): ShapeJSON {
    return writeShape('Polygon', this);
  }
}

function readLoop(points: Points): Placed {
  return checkedLoop(dropRepeats(readPoints(points, 'points')), 'points');
}

export function requirePolygon(value: unknown, name: string): asserts value is Polygon {
  if (!(value instanceof Polygon))
    throw wrongType(name, "a Polygon (such as one of a region's loops)", value);
}
