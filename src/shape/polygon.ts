import { Figure } from '../geometry/figure.js';
import { hullRing } from '../geometry/hull.js';
import { perimeterOf } from '../geometry/measures.js';
import { chordCount, DEFAULT_SAG, ellipseRing, rectangleFigure } from '../geometry/outlines.js';
import type { Placed } from '../geometry/placed.js';
import { closeRing, pairsOf, type Points, readPoints, reversed } from '../geometry/ring.js';
import { checkedLoop } from '../geometry/validate/check.js';
import { GeometryError } from '../math/error.js';
import {
  finite,
  notNegative,
  optionsOf,
  type Point,
  positive,
  requireArguments,
  wrongType,
} from '../math/input.js';
import type { Segment } from '../math/segment.js';
import { formatPoint, Vec2, vectorOf } from '../math/vec2.js';
import type { AnyShape } from './any-shape.js';
import type { Hit, RayOptions } from './hit.js';
import { type ShapeJSON, writeSolid } from './json.js';
import { requireInRange } from './placement.js';
import { Rounded } from './rounded.js';
import { isOfClass, Shape } from './shape.js';
import { readSolid } from './stored.js';
import { ViewCache, type Views } from './views.js';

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
  readonly cache = new ViewCache();

  /**
   * Makes a polygon whose winding decides its orientation: positive signed area (counter-clockwise
   * with y up, clockwise on a canvas) is classic. Consecutive repeats are dropped,
   * and so is a last point that repeats the first, exactly or but for rounding.
   *
   * @throws {@link GeometryError} if the points lie on one line, cross or touch, or are past the limits.
   */
  constructor(points: Points);
  /** @internal */
  constructor(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean);
  constructor(source: Points | Figure, offsetX = 0, offsetY = 0, isInverted = false) {
    if (!(source instanceof Figure)) requireArguments(arguments.length, 1, 'new Polygon(points)');
    const loop = source instanceof Figure ? null : readLoop(source);
    super(loop ? loop.figure : (source as Figure), offsetX, offsetY, loop ? loop.isInverted : isInverted);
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
    const { center = Vec2.ZERO, tolerance = radius * DEFAULT_SAG || 1 } = optionsOf(options, [
      'center',
      'tolerance',
    ]);
    const count = chordCount(radius, positive(tolerance, 'tolerance'));
    return Polygon.solid(ellipseRing(count, rx, ry)).translate(vectorOf(center, 'center'));
  }

  /** The least convex classic polygon that holds the points, which may come in any order. */
  static hull(points: Points): Polygon {
    return new Polygon(
      checkedLoop(hullRing(closeRing(readPoints(points, 'points'))), 'The hull of points').figure,
      0,
      0,
      false,
    );
  }

  /** Reads what {@link Polygon.toJSON} wrote. Every answer is the original's, bit for bit. */
  static fromJSON(json: unknown): Polygon {
    const { figure, offsetX, offsetY, isInverted } = readSolid('Polygon', json, ([ring]) =>
      checkedLoop(ring, 'loops[0]'),
    );
    return new Polygon(figure, offsetX, offsetY, isInverted);
  }

  /** @internal */
  override get views(): Views {
    return this.cache.views;
  }

  /** @internal */
  placedAs(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean): this {
    return new Polygon(figure, offsetX, offsetY, isInverted) as this;
  }

  /** @internal */
  get type(): 'Polygon' {
    return 'Polygon';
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

  /** The same boundary with the other side solid. Negating twice gives the shape back. */
  negate(): this {
    return this.placedAs(this.figure, this.offsetX, this.offsetY, !this.isInverted);
  }

  /** All that lies within `radius` of its solid, with true arcs. So an arena shrinks. It costs the same for any shape. */
  inflate(radius: number): Rounded<this> {
    return Rounded.of(this, radius);
  }

  /** Where a ray first enters this solid, or `null`. A ray that only grazes, or leaves from the boundary, is no hit. */
  override raycast(origin: Point, direction: Point, options?: RayOptions): Hit<Segment> | null {
    return super.raycast(origin, direction, options) as Hit<Segment> | null;
  }

  /** The nearest point of the loop, from inside it or outside. */
  override closestPoint(point: Point): Vec2 {
    return super.closestPoint(point) as Vec2;
  }

  /** Whether orientation and vertices agree at the quantum, whichever vertex comes first. */
  equals(other: AnyShape): boolean {
    if (!isOfClass(other, Polygon) || this.isInverted !== other.isInverted) return false;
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
    return writeSolid('Polygon', this);
  }
}

function readLoop(points: Points): Placed {
  return checkedLoop(closeRing(readPoints(points, 'points')), 'points');
}

export function requirePolygon(value: unknown, name: string): asserts value is Polygon {
  if (!(value instanceof Polygon))
    throw wrongType(name, "a Polygon (such as one of a region's loops)", value);
}
