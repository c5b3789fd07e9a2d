// Engines disagree in the last bit of Math.sin, Math.atan2, Math.hypot, Math.exp and their like. These use only
// + - * / and Math.sqrt, which IEEE 754 fixes.

import { UNDERFLOW_LIMIT } from './tolerance.js';

/** π/2 in three parts. The first two have 33 bits, so their multiples below 2^20 are exact. */
const QUARTER_HIGH = 1.5707963267341256;
const QUARTER_MIDDLE = 6.077100506303966e-11;
const QUARTER_LOW = 2.0222662487959506e-21;
const MAX_RADIANS = 1e6;

/** The length of (x, y). */
export function lengthOf(x: number, y: number): number {
  const length = Math.sqrt(x * x + y * y);
  return length > UNDERFLOW_LIMIT && length < 1 / UNDERFLOW_LIMIT ? length : rescaledLength(x, y);
}

function rescaledLength(x: number, y: number): number {
  const size = Math.max(Math.abs(x), Math.abs(y));
  if (size === 0 || size === Infinity) return size;
  return size * Math.sqrt((x / size) * (x / size) + (y / size) * (y / size));
}

/** Taylor series, accurate to rounding within ±π/4. */
function smallSine(x: number): number {
  const z = x * x;
  const tail = 1 / 6227020800 + z * (-1 / 1307674368000 + z * (1 / 355687428096000));
  const middle = -1 / 5040 + z * (1 / 362880 + z * (-1 / 39916800 + z * tail));
  return x + x * z * (-1 / 6 + z * (1 / 120 + z * middle));
}

function smallCosine(x: number): number {
  const z = x * x;
  const tail = 1 / 479001600 + z * (-1 / 87178291200 + z * (1 / 20922789888000));
  const middle = -1 / 720 + z * (1 / 40320 + z * (-1 / 3628800 + z * tail));
  return 1 - (z / 2 - z * z * (1 / 24 + z * middle));
}

/** The cosine and sine of an angle. A multiple of `Math.PI / 2` is an exact quarter turn. */
export function cosSin(radians: number): { cos: number; sin: number } {
  const angle = Math.abs(radians) < MAX_RADIANS ? radians : radians % (2 * Math.PI);
  const quarters = Math.round(angle * (2 / Math.PI));
  const over = angle - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
  const rest = Math.abs(over) <= Math.abs(angle) * Number.EPSILON ? 0 : over;
  const c = smallCosine(rest);
  const s = smallSine(rest);
  const sign = quarters & 2 ? -1 : 1;
  return { cos: sign * (quarters & 1 ? -s : c) + 0, sin: sign * (quarters & 1 ? c : s) + 0 };
}

/** Taylor series, accurate to rounding within ±0.1. */
function smallArctangent(x: number): number {
  const z = x * x;
  const tail = 1 / 9 + z * (-1 / 11 + z * (1 / 13 + z * (-1 / 15)));
  return x + x * z * (-1 / 3 + z * (1 / 5 + z * (-1 / 7 + z * tail)));
}

/** The angle of (x, y) from +x toward +y, from -π to π. It is 0 for a zero vector. */
export function angleOf(x: number, y: number): number {
  if (x < 0) return (y < 0 ? -Math.PI : Math.PI) - angleOf(-x, y);
  if (y === 0) return 0;
  // Adding a vector's length to its x halves its angle. Four times brings a quarter turn below 0.1.
  let run = x;
  for (let halving = 0; halving < 4; halving++) run += lengthOf(run, y);
  return 16 * smallArctangent(y / run);
}

/** e to the power of x, for x from 0 to 700. */
export function exponentialOf(x: number): number {
  // The series is exact to rounding below 2^-6, and each squaring of 1 + less undoes one halving.
  let [small, halvings] = [x, 0];
  for (; Math.abs(small) > 1 / 64; halvings++) small /= 2;
  let less = 0;
  for (let term = 8; term > 0; term--) less = (small / term) * (1 + less);
  for (; halvings > 0; halvings--) less *= 2 + less;
  return 1 + less;
}

/** The natural logarithm of a positive finite number. */
export function logarithmOf(x: number): number {
  // Each square root halves it, until the series of the inverse hyperbolic tangent is exact to rounding.
  let [root, factor] = [x, 2];
  for (; Math.abs(root - 1) > 1 / 8; factor *= 2) root = Math.sqrt(root);
  const z = (root - 1) / (root + 1);
  let sum = 0;
  for (let term = 13; term > 0; term -= 2) sum = 1 / term + z * z * sum;
  return factor * z * sum;
}
