import type { EdgePoint } from '../cspace/closest-points.js';
import type { Figure } from '../geometry/figure.js';
import { mapAfter } from '../geometry/linear-map.js';
import { boxOf } from '../geometry/box-of.js';
import { originOf, vertexOf } from '../geometry/placed.js';
import { Bounds } from '../math/bounds.js';
import { finite, type Point } from '../math/input.js';
import { markOpaque } from '../math/opaque.js';
import { cosSin } from '../math/portable.js';
import { Segment } from '../math/segment.js';
import { Vec2, vectorOf, xOf, yOf } from '../math/vec2.js';
import {
  checkedMap,
  type Matrix,
  type PixiMatrix,
  readMatrix,
  requireInRange,
  singularMap,
  uniformScaleOf,
} from './placement.js';
import type { Views } from './views.js';

// A method that gives a shape of its receiver's class has two type parameters in place of `this`. Where a caller's receiver
// is an `S extends AnyShape`, TypeScript sees only the union as `Own`, and finds `S` again as `Self` from the type that is expected.

/** A figure at a position, which can be moved, turned and scaled. Every shape is one. */
export abstract class Transformable {
  static {
    markOpaque(this.prototype, 'Shape');
  }

  // These are plain fields so that a test runner's deep comparison sees the geometry.
  /** @internal */
  readonly figure: Figure;
  /** @internal */
  readonly offsetX: number;
  /** @internal */
  readonly offsetY: number;
  /** @internal */
  readonly isInverted: boolean;

  /** @internal */
  constructor(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean) {
    this.figure = figure;
    this.offsetX = offsetX;
    this.offsetY = offsetY;
    this.isInverted = isInverted;
  }

  /** @internal The name of its class. It lives on the prototype, so a structured clone has none. */
  abstract get type(): 'Polygon' | 'Region' | 'Circle' | 'Capsule' | 'Rounded' | 'Compound';

  /** @internal Another shape of the same class. */
  abstract placedAs(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean): this;

  /** @internal Shapes that have edges keep theirs, and a round one has nothing worth keeping. */
  get views(): Views {
    return {};
  }

  /** @internal The edge of this index in the figure, directed so that the solid is on its left. */
  edgeAt(index: number): Segment {
    const views = (this.views.edgesByIndex ??= []);
    if (views[index]) return views[index];
    const start = vertexOf(this, index);
    const end = vertexOf(this, this.figure.nextEdge(index));
    return (views[index] = Object.freeze(
      this.isInverted ? new Segment(end, start) : new Segment(start, end),
    ));
  }

  /** @internal The user's edge for one that a query found. A round shape has none, even where its radius is 0. */
  segmentOf({ index }: Pick<EdgePoint, 'collider' | 'index'>): Segment | null {
    return this.type === 'Polygon' || this.type === 'Region' ? this.edgeAt(index) : null;
  }

  /**
   * The least upright box that holds its outline, whichever side is solid. A zero box if it has none.
   * For an inflated arena with slanted walls, it may be larger than that.
   */
  get bounds(): Bounds {
    const { views, figure } = this;
    if (views.bounds) return views.bounds;
    // The wall of an inflated arena has grown inward.
    const { minX, minY, maxX, maxY } = boxOf(
      this,
      this.isInverted && !figure.isThin ? -2 * figure.radius : 0,
    );
    return (views.bounds = Object.freeze(
      figure.isEmpty
        ? new Bounds(0, 0, 0, 0)
        : new Bounds(minX, minY, Math.max(minX, maxX), Math.max(minY, maxY)),
    ));
  }

  /** The centre of mass of the area within its outline. For an inflated shape it is that of the core. For a compound it is the mean of its parts' centroids, weighted by their areas. */
  get centroid(): Vec2 {
    if (this.figure.isEmpty) return Vec2.ZERO;
    const { centroidX, centroidY } = this.figure.measures;
    return new Vec2(centroidX + this.offsetX, centroidY + this.offsetY);
  }

  /** Moved by a displacement. The copy shares its geometry, so this costs the same for any shape. */
  translate<Own extends Transformable, Self extends Own = Own>(this: Own, by: Point): Self {
    return this.movedTo(this.offsetX + xOf(by, 'by'), this.offsetY + yOf(by, 'by')) as Self;
  }

  /** @internal A copy with another offset. */
  movedTo(x: number, y: number): this {
    if (this.figure.isEmpty) return this;
    requireInRange(this.figure, x, y);
    return this.placedAs(this.figure, x, y, this.isInverted);
  }

  /**
   * Turned from +x toward +y: counter-clockwise with y up, clockwise on a canvas. Quarter turns are exact.
   *
   * @param pivot - The centroid by default.
   */
  rotate<Own extends Transformable, Self extends Own = Own>(this: Own, radians: number, pivot?: Point): Self {
    const { cos, sin } = cosSin(finite(radians, 'radians'));
    return this.mapped({ a: cos, b: sin, c: -sin, d: cos, e: 0, f: 0 }, 1, pivot) as Self;
  }

  /**
   * Scaled by one factor, or by one for each axis. A negative factor mirrors, and the same side stays solid.
   *
   * @param pivot - The centroid by default.
   * @throws {@link GeometryError} `out-of-range` if that would stretch a round shape along one axis.
   */
  scale<Own extends Transformable, Self extends Own = Own>(
    this: Own,
    factor: number | Point,
    pivot?: Point,
  ): Self {
    const { x, y } =
      typeof factor === 'number' ? { x: finite(factor, 'factor'), y: factor } : vectorOf(factor, 'factor');
    const matrix = { a: x, b: 0, c: 0, d: y, e: 0, f: 0 };
    return this.mapped(
      matrix,
      this.figure.maxRadius > 0 ? uniformScaleOf(matrix) : Math.abs(x),
      pivot,
    ) as Self;
  }

  /**
   * Under an affine map. If that mirrors, the same side stays solid.
   *
   * @throws {@link GeometryError} `out-of-range` if that would stretch or shear a round shape.
   */
  transform<Own extends Transformable, Self extends Own = Own>(this: Own, matrix: Matrix | PixiMatrix): Self {
    const checked = readMatrix(matrix);
    return this.mapped(checked, this.figure.maxRadius > 0 ? uniformScaleOf(checked) : 1, Vec2.ZERO) as Self;
  }

  /** @internal Applies the linear part of a matrix about a pivot, and then its shift. Radii grow by `growth`. */
  mapped({ a, b, c, d, e, f }: Matrix, growth: number, pivot: Point | undefined): this {
    const about = pivot === undefined ? this.centroid : vectorOf(pivot, 'pivot');
    const { figure } = this;
    if (figure.isEmpty) return this;
    // After an earlier map, rounding could hide that this one flattens.
    if (a * d === b * c && Number.isFinite(a * d)) throw singularMap();
    const map = mapAfter(figure, a, b, c, d);
    const origin = originOf(this, map);
    const fromX = origin.x - about.x;
    const fromY = origin.y - about.y;
    const x = a * fromX + c * fromY + about.x + e + 0;
    const y = b * fromX + d * fromY + about.y + f + 0;
    return this.placedAs(checkedMap(figure, map, figure.radius * growth, x, y), x, y, this.isInverted);
  }
}
