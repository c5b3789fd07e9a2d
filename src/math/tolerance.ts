// Every tolerance and limit of the library. Lengths are in the user's units.

/**
 * Decisions round lengths to 1 / `SCALE`, the quantum: a penetration exists when
 * `Math.round(depth * SCALE) > 0`. Values are never rounded.
 */
export const SCALE = 10_000;

export const QUANTUM = 1 / SCALE;

/** The least length that rounds to something. A smaller overlap or gap is touching. */
export const TOUCH = QUANTUM / 2;

/** The overlap that a move may leave. Less than `TOUCH`, so that rounding cannot tip it over. */
export const SLACK = 0.45 * QUANTUM;

/** Set operations round vertices to 1 / `GRID`: far below the quantum, and 1e9 still fits a double. */
export const GRID = 100 * SCALE;

/** Unit vectors whose cross product is smaller than this differ only by rounding. */
export const PARALLEL = 1e-14;

/** Faces within this angle, in radians, are one face: a quantum over ten units. */
export const FLUSH = QUANTUM / 10;

/** Eight units in the last place, as a fraction of a number's size. */
export const ROUNDING = 8 * Number.EPSILON;

/** The rounding in the normal of an edge whose coordinates are up to a million times its length. */
export const ANGLE_NOISE = 1e6 * ROUNDING;

/** The square of anything smaller loses digits to underflow, and that of its reciprocal overflows. */
export const TINY = 1e-150;

export const MAX_COORDINATE = 1e9;
export const MAX_VERTICES = 1_000_000;

/** Stands in for infinity in boxes, where sums and differences must stay numbers. */
export const FAR = 1e6 * MAX_COORDINATE;

const LEAST_NOISE = QUANTUM / 1e6;
export const MOST_NOISE = QUANTUM / 10;

/** How far rounding can put off a length computed from coordinates of this size. */
export function noiseAt(magnitude: number): number {
  return Math.min(LEAST_NOISE + magnitude * ROUNDING, MOST_NOISE);
}

/** Whether two lengths are equal at the quantum. Equal infinities are. */
export function isSame(a: number, b: number): boolean {
  return a === b || Math.abs(a - b) < TOUCH;
}
