import { contains } from '../cspace/overlap-finder.js';
import { only } from '../cspace/solids.js';
import type { Figure } from '../geometry/figure.js';
import { vertexOf } from '../geometry/placed.js';
import { Bounds } from '../math/bounds.js';
import { finite, isRecord, type Point, wrongType, xOf, yOf } from '../math/input.js';
import { cosSin } from '../math/portable.js';
import { printByToString } from '../math/printable.js';
import { Segment } from '../math/segment.js';
import { Vec2, vectorOf } from '../math/vec2.js';
import { checkedMap, mapAfter, type Matrix, requireInRange } from './placement.js';

/** What a shape has handed out and keeps. All of it is frozen. */
export interface Views {
  bounds?: Bounds;
  /** By the edge's index in the figure. Sparse, as a query needs only one. */
  edgesByIndex?: (Segment | undefined)[];
  edges?: readonly Segment[];
  vertices?: readonly Vec2[];
  loops?: readonly Shape[];
}

/** What {@link Polygon} and {@link Region} have in common. */
export abstract class Shape {
  static {
    printByToString(this.prototype);
  }

  // Subclasses hold these: a constructor here would slow every `translate` by a third. They are
  // plain fields so that a test runner's deep comparison sees the geometry. With the views they
  // make a translated copy 96 bytes, so there is no room for another.
  /** @internal */
  abstract readonly figure: Figure;
  /** @internal */
  abstract readonly offsetX: number;
  /** @internal */
  abstract readonly offsetY: number;
  /** @internal */
  abstract readonly isInverted: boolean;

  /** @internal Another shape of the same class. */
  protected abstract placedAs(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean): this;

  /** @internal What it turns and scales about, unless told otherwise. */
  protected abstract defaultPivot(): Vec2;

  /** @internal */
  protected abstract get views(): Views;

  /** @internal The edge of this index in the figure, directed so that the solid is on its left. */
  edgeAt(index: number): Segment {
    const ends = [index, this.figure.nextEdge(index)];
    if (this.isInverted) ends.reverse();
    return ((this.views.edgesByIndex ??= [])[index] ??= Object.freeze(
      new Segment(vertexOf(this, ends[0]), vertexOf(this, ends[1])),
    ));
  }

  /** The least upright box that holds all its vertices, whichever side is solid. A zero box if it has none. */
  get bounds(): Bounds {
    const { figure, offsetX: x, offsetY: y } = this;
    return (this.views.bounds ??= Object.freeze(
      figure.edgeCount === 0
        ? new Bounds(0, 0, 0, 0)
        : new Bounds(figure.minX + x, figure.minY + y, figure.maxX + x, figure.maxY + y),
    ));
  }

  /** The same boundary with the other side solid. Negating twice gives the shape back. */
  negate(): this {
    return this.placedAs(this.figure, this.offsetX, this.offsetY, !this.isInverted);
  }

  /** Moved by a displacement. The copy shares its geometry, so this costs the same for any shape. */
  translate(by: Point): this {
    const x = this.offsetX + xOf(by, 'by');
    const y = this.offsetY + yOf(by, 'by');
    if (this.figure.edgeCount === 0) return this;
    requireInRange(this.figure, x, y);
    return this.placedAs(this.figure, x, y, this.isInverted);
  }

  /**
   * Turned from +x toward +y: counter-clockwise with y up, clockwise on a canvas. Quarter turns are exact.
   *
   * @param pivot - By default a polygon's centroid, or the centre of a region's bounds.
   */
  rotate(radians: number, pivot?: Point): this {
    const { cos, sin } = cosSin(finite(radians, 'radians'));
    return this.mapped(cos, sin, -sin, cos, pivot, 0, 0);
  }

  /**
   * Scaled by one factor, or by one for each axis. A negative factor mirrors, and the same side stays solid.
   *
   * @param pivot - By default a polygon's centroid, or the centre of a region's bounds.
   */
  scale(factor: number | Point, pivot?: Point): this {
    const { x, y } =
      typeof factor === 'number' ? { x: finite(factor, 'factor'), y: factor } : vectorOf(factor, 'factor');
    return this.mapped(x, 0, 0, y, pivot, 0, 0);
  }

  /** Under an affine map. If that mirrors, the same side stays solid. */
  transform(matrix: Matrix): this {
    if (!isRecord(matrix)) throw wrongType('matrix', '{ a, b, c, d, e, f }', matrix);
    const [a, b, c, d, e, f] = (['a', 'b', 'c', 'd', 'e', 'f'] as const).map((key) =>
      finite(matrix[key], `matrix.${key}`),
    );
    return this.mapped(a, b, c, d, Vec2.ZERO, e, f);
  }

  /**
   * Whether a point lies in the solid or, at the quantum, on its boundary.
   *
   * @example
   * ```ts
   * const box = Polygon.rectangle(0, 0, 10, 10);
   * box.contains([10, 5]); // => true
   * box.negate().contains([5, 5]); // => false
   * ```
   */
  contains(point: Point): boolean {
    return contains(only(this), xOf(point, 'point'), yOf(point, 'point'));
  }

  /** Applies the linear part of a matrix about a pivot, and then its shift. */
  private mapped(
    a: number,
    b: number,
    c: number,
    d: number,
    pivot: Point | undefined,
    e: number,
    f: number,
  ): this {
    const about = pivot === undefined ? this.defaultPivot() : vectorOf(pivot, 'pivot');
    const { figure } = this;
    if (figure.edgeCount === 0) return this;
    const map = mapAfter(figure, a, b, c, d);
    // The offset of a mapped figure is where its origin has gone.
    const fromX = this.offsetX + (figure.map ? 0 : map.originX) - about.x;
    const fromY = this.offsetY + (figure.map ? 0 : map.originY) - about.y;
    const x = a * fromX + c * fromY + about.x + e + 0;
    const y = b * fromX + d * fromY + about.y + f + 0;
    return this.placedAs(checkedMap(figure, map, x, y), x, y, this.isInverted);
  }
}

export function requireSolid(value: unknown, name: string): asserts value is Shape {
  // `instanceof` would double the cost of a query on shapes that are far apart.
  if (typeof (value as Partial<Shape> | null)?.isInverted !== 'boolean')
    throw wrongType(name, "a Polygon or a Region (such as an item's shape)", value);
}
