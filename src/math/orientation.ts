// The exact orientation test, after Shewchuk's "Adaptive Precision Floating-Point Arithmetic". It is
// our own for its size: see "Size" in docs/performance.md.
import { ROUNDING } from './tolerance.js';

/**
 * Positive if c lies left of the line from a to b (y up), negative if right. The sign is exact,
 * unless products of the coordinates underflow.
 */
export function sideOf(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  const left = (ax - cx) * (by - cy);
  const right = (ay - cy) * (bx - cx);
  return Math.abs(left - right) >= ROUNDING * Math.abs(left)
    ? left - right
    : sumOfProducts([ax, by, -ay, bx, bx, cy, -by, cx, cx, ay, -cy, ax]);
}

/** A number as the sum of two that have 26 bits each, so that their products are not rounded. */
function halvesOf(value: number): number[] {
  const scaled = (2 ** 27 + 1) * value;
  const upper = scaled - (scaled - value);
  return [upper, value - upper];
}

/** The factors come in pairs. The result is rounded, but never to another sign. */
function sumOfProducts(factors: number[]): number {
  const parts: number[] = [];
  for (let i = 0; i < factors.length; i += 2) {
    for (const a of halvesOf(factors[i])) for (const b of halvesOf(factors[i + 1])) addTo(parts, a * b);
  }
  return parts.reduce((sum, part) => sum + part, 0);
}

/** Adds without rounding, to a sum whose parts share no binary places and are kept smallest first. */
function addTo(parts: number[], term: number): void {
  if (term === 0) return;
  for (let i = 0; i < parts.length; i++) {
    const sum = term + parts[i];
    const taken = sum - term;
    parts[i] = term - (sum - taken) + (parts[i] - taken);
    term = sum;
  }
  parts.push(term);
}
