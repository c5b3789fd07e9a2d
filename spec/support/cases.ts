import { Polygon } from 'polygon-algebra';
import { expect } from 'vitest';
import { isInside } from '../oracles/geometry.js';

/** Checks a pair whose true depth is known: a number, `null` if clear, or `'nofit'`. */
export function expectKnownDepth({ subject, collider, depth }) {
  const [a, b] = [new Polygon(subject), new Polygon(collider)];
  const found = a.separation(b);
  expect(a.overlaps(b)).toBe(depth !== null);
  expect(a.collide(b) !== null).toBe(depth !== null);
  if (depth === null) return expect(found).toBeNull();
  expect(found.trapped).toBe(depth === 'nofit');
  expect(b.edges).toContain(found.edge);
  if (found.trapped) return;
  expect(Math.abs(found.depth - depth)).toBeLessThan(1e-5);
  expect(a.keepOut(b).separation(b)).toBeNull();
  expect(isInside(a.keepOut(b), b, 1e-6)).toBe(false);
}
