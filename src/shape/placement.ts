// Moves and maps a placed figure, within the limits.
import type { Figure } from '../geometry/figure.js';
import { determinantOf, type LinearMap, originFor } from '../geometry/linear-map.js';
import { GeometryError } from '../math/error.js';
import { MAX_COORDINATE, UNDERFLOW_LIMIT } from '../math/tolerance.js';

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

function flattened(): GeometryError {
  return new GeometryError(
    'degenerate',
    'The transform flattens the shape to a line or a point. Use a factor or a determinant other than 0.',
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
  const stretch = Math.abs(determinantOf(map));
  if (stretch < UNDERFLOW_LIMIT) throw flattened();
  const mapped = figure.mapped(map);
  if (!Number.isFinite(stretch)) throw outOfRange(mapped, Infinity, Infinity);
  requireInRange(mapped, x, y);
  return mapped;
}

/** The figure's own map, if it has one, followed by the linear part of a matrix. */
export function mapAfter(figure: Figure, a: number, b: number, c: number, d: number): LinearMap {
  const old = figure.map;
  // Adding 0 drops any -0, which JSON would not bring back.
  return {
    a: (old ? a * old.a + c * old.b : a) + 0,
    b: (old ? b * old.a + d * old.b : b) + 0,
    c: (old ? a * old.c + c * old.d : c) + 0,
    d: (old ? b * old.c + d * old.d : d) + 0,
    originX: old ? old.originX : originFor(figure.minX, figure.maxX),
    originY: old ? old.originY : originFor(figure.minY, figure.maxY),
  };
}
