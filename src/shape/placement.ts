// Moves and maps a placed figure, within the limits.
import type { Figure } from '../geometry/figure.js';
import { determinantOf, type LinearMap } from '../geometry/linear-map.js';
import { boxOf } from '../geometry/box-of.js';
import { isCircle, placed, POINT } from '../geometry/placed.js';
import { GeometryError } from '../math/error.js';
import { finite, isRecord, wrongType } from '../math/input.js';
import { lengthOf } from '../math/portable.js';
import { MAX_COORDINATE, SIMILARITY_SLOP, UNDERFLOW_LIMIT } from '../math/tolerance.js';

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

/** An affine map in the form that PixiJS has. */
export interface PixiMatrix extends Pick<Matrix, 'a' | 'b' | 'c' | 'd'> {
  /** The shift along x. */
  readonly tx: number;
  /** The shift along y. */
  readonly ty: number;
}

export function readMatrix(matrix: Matrix | PixiMatrix): Matrix {
  if (!isRecord(matrix)) throw wrongType('matrix', '{ a, b, c, d, e, f } or { a, b, c, d, tx, ty }', matrix);
  const shift = 'tx' in matrix && !('e' in matrix) ? ['tx', 'ty'] : ['e', 'f'];
  const [a, b, c, d, e, f] = ['a', 'b', 'c', 'd', ...shift].map((key) =>
    finite(matrix[key], `matrix.${key}`),
  );
  return { a, b, c, d, e, f };
}

/** Whether a matrix scales all lengths alike. A round shape stays round under no other. */
export function isSimilarity({ a, b, c, d }: Matrix): boolean {
  const [alongX, alongY] = [lengthOf(a, b), lengthOf(c, d)];
  return (
    Math.abs(alongX - alongY) <= SIMILARITY_SLOP * alongX &&
    Math.abs(a * c + b * d) <= SIMILARITY_SLOP * alongX * alongY
  );
}

/** The one factor of such a matrix. */
export function uniformScaleOf(matrix: Matrix): number {
  const [alongX, alongY] = [lengthOf(matrix.a, matrix.b), lengthOf(matrix.c, matrix.d)];
  if (isSimilarity(matrix)) return alongX;
  throw new GeometryError(
    'out-of-range',
    `A round shape cannot be stretched or sheared, and this scales x by ${alongX} and y by ${alongY}. Give one factor, or use toRegion from polygon-algebra/boolean first.`,
  );
}

function outOfRange(figure: Figure, x: number, y: number): GeometryError {
  const { minX, minY, maxX, maxY } = boxOf(placed(figure, x, y));
  return new GeometryError(
    'out-of-range',
    `The shape would span [${minX}, ${maxX}] × [${minY}, ${maxY}], beyond ±1e9. Use larger units or a nearer origin.`,
  );
}

export function singularMap(): GeometryError {
  return new GeometryError(
    'degenerate',
    'The transform flattens the shape to a line or a point. Use a factor or a determinant other than 0.',
  );
}

export function requireInRange(figure: Figure, x: number, y: number): void {
  const limit = MAX_COORDINATE - figure.radius;
  const isInRange =
    figure.minX + x >= -limit &&
    figure.maxX + x <= limit &&
    figure.minY + y >= -limit &&
    figure.maxY + y <= limit;
  if (!isInRange) throw outOfRange(figure, x, y);
}

/** The figure's source under a map that leaves it an area, and within the limits at (x, y). */
export function checkedMap(figure: Figure, map: LinearMap, radius: number, x: number, y: number): Figure {
  const stretch = Math.abs(determinantOf(map));
  if (stretch < UNDERFLOW_LIMIT) throw singularMap();
  // A circle looks the same under any map that it can take.
  const mapped = isCircle(figure) ? POINT.withRadius(radius) : figure.mapped(map, radius);
  if (!Number.isFinite(stretch)) throw outOfRange(mapped, Infinity, Infinity);
  requireInRange(mapped, x, y);
  return mapped;
}
