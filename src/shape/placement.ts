// Moves and maps a placed figure, within the limits.
import { type Figure, type Placed, placed } from '../loop/figure.js';
import { determinantOf, type LinearMap, originFor } from '../loop/linear-map.js';
import { GeometryError } from '../math/error.js';
import { MAX_COORDINATE, TINY } from '../math/tolerance.js';

/** An affine map: (x, y) goes to (a·x + c·y + e, b·x + d·y + f). A `DOMMatrix` fits. */
export interface Matrix {
  /** What x adds to x. */
  readonly a: number;
  /** What x adds to y. */
  readonly b: number;
  /** What y adds to x. */
  readonly c: number;
  /** What y adds to y. */
  readonly d: number;
  /** The shift along x. */
  readonly e: number;
  /** The shift along y. */
  readonly f: number;
}

function outOfRange({ minX, minY, maxX, maxY }: Figure, x: number, y: number): GeometryError {
  return new GeometryError(
    'out-of-range',
    `The shape would span [${minX + x}, ${maxX + x}] × [${minY + y}, ${maxY + y}], beyond ±1e9. Use larger units or a nearer origin.`,
  );
}

export function requireInRange(figure: Figure, x: number, y: number): void {
  const isInRange =
    figure.minX + x >= -MAX_COORDINATE &&
    figure.maxX + x <= MAX_COORDINATE &&
    figure.minY + y >= -MAX_COORDINATE &&
    figure.maxY + y <= MAX_COORDINATE;
  if (!isInRange) throw outOfRange(figure, x, y);
}

/** The figure's source under a map that leaves it an area, and within the limits at (x, y). */
export function checkedMap(figure: Figure, map: LinearMap, x: number, y: number): Figure {
  if (Math.abs(determinantOf(map)) < TINY) {
    throw new GeometryError(
      'degenerate',
      'The transform flattens the shape to a line or a point. Use a factor or a determinant other than 0.',
    );
  }
  const mapped = figure.mapped(map);
  if (!Number.isFinite(determinantOf(map))) throw outOfRange(mapped, Infinity, Infinity);
  requireInRange(mapped, x, y);
  return mapped;
}

/** Applies the linear part of a matrix about a pivot, and then its shift. */
export function mappedAbout(
  shape: Placed,
  { a, b, c, d, e, f }: Matrix,
  pivotX: number,
  pivotY: number,
): Placed {
  const { figure } = shape;
  const old = figure.map;
  const originX = old ? old.originX : originFor(figure.minX, figure.maxX);
  const originY = old ? old.originY : originFor(figure.minY, figure.maxY);
  // Adding 0 drops any -0, which JSON would not bring back.
  const map = old
    ? {
        a: a * old.a + c * old.b + 0,
        b: b * old.a + d * old.b + 0,
        c: a * old.c + c * old.d + 0,
        d: b * old.c + d * old.d + 0,
        originX,
        originY,
      }
    : { a: a + 0, b: b + 0, c: c + 0, d: d + 0, originX, originY };
  // The offset of a mapped figure is where its origin has gone.
  const fromX = shape.offsetX + (old ? 0 : originX) - pivotX;
  const fromY = shape.offsetY + (old ? 0 : originY) - pivotY;
  const x = a * fromX + c * fromY + pivotX + e + 0;
  const y = b * fromX + d * fromY + pivotY + f + 0;
  return placed(checkedMap(figure, map, x, y), x, y, shape.isInverted);
}
