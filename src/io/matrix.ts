// The affine maps that files nest.
import { lengthOf } from '../math/portable.js';
import { Vec2, type XY } from '../math/vec2.js';
import type { Matrix } from '../shape/placement.js';

export const IDENTITY: Matrix = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

export function mapPoint({ x, y }: XY, { a, b, c, d, e, f }: Matrix): Vec2 {
  return new Vec2(a * x + c * y + e, b * x + d * y + f);
}

/** `inner`, and then `outer`. */
export function composed(outer: Matrix, inner: Matrix): Matrix {
  const { a, b, c, d, e, f } = outer;
  return {
    a: a * inner.a + c * inner.b,
    b: b * inner.a + d * inner.b,
    c: a * inner.c + c * inner.d,
    d: b * inner.c + d * inner.d,
    e: a * inner.e + c * inner.f + e,
    f: b * inner.e + d * inner.f + f,
  };
}

/** The most that it lengthens anything by: its greater singular value. */
export function greatestStretchOf({ a, b, c, d }: Matrix): number {
  return (lengthOf(a + d, b - c) + lengthOf(a - d, b + c)) / 2;
}
