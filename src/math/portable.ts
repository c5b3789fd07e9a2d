// Engines disagree in the last bit of Math.sin, Math.cos and Math.hypot. These use only
// + - * / and Math.sqrt, which IEEE 754 fixes.

import { TINY } from './tolerance.js';

/** π/2 in three parts. The first two have 33 bits, so their multiples below 2^20 are exact. */
const QUARTER_HIGH = 1.5707963267341256;
const QUARTER_MIDDLE = 6.077100506303966e-11;
const QUARTER_LOW = 2.0222662487959506e-21;
const MOST_RADIANS = 1e6;

/** The length of (x, y). */
export function lengthOf(x: number, y: number): number {
  const length = Math.sqrt(x * x + y * y);
  return length > TINY && length < 1 / TINY ? length : rescaledLength(x, y);
}

function rescaledLength(x: number, y: number): number {
  const size = Math.max(Math.abs(x), Math.abs(y));
  if (!(size > 0 && size < Infinity)) return size;
  return size * lengthOf(x / size, y / size);
}

/** The Taylor terms of both series: 1/0!, 1/1!, -1/2!, -1/3! … 1/17!. They reach rounding within ±π/4. */
const TAYLOR: number[] = [];
for (let n = 0, factorial = 1; n < 18; factorial *= ++n) TAYLOR.push((n & 2 ? -1 : 1) / factorial);

/** The sum of every second term, from the nth, divided by xⁿ. `z` is x². */
function seriesFrom(n: number, z: number): number {
  let sum = 0;
  for (let i = 16 + (n & 1); i >= n; i -= 2) sum = TAYLOR[i] + z * sum;
  return sum;
}

/** The cosine and sine of an angle. A multiple of `Math.PI / 2` is an exact quarter turn. */
export function cosSin(radians: number): { cos: number; sin: number } {
  const angle = Math.abs(radians) < MOST_RADIANS ? radians : radians % (2 * Math.PI);
  const quarters = Math.round(angle * (2 / Math.PI));
  const over = angle - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
  const rest = Math.abs(over) <= Math.abs(angle) * Number.EPSILON ? 0 : over;
  const z = rest * rest;
  const c = 1 - (z / 2 - z * z * seriesFrom(4, z));
  const s = rest + rest * z * seriesFrom(3, z);
  const sign = quarters & 2 ? -1 : 1;
  return { cos: sign * (quarters & 1 ? -s : c) + 0, sin: sign * (quarters & 1 ? c : s) + 0 };
}
