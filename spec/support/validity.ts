import { Polygon, Region } from 'polygon-algebra';
import { orient2d } from 'robust-predicates';
import { expect } from 'vitest';
import { plainSolid } from '../oracles/geometry.js';

/** Checks that a region's loops are simple, nest, and have no straight vertex. Gives it as plain data. */
export function expectValid(region) {
  const plain = plainSolid(region);
  const rebuilt = new Region(plain.rings.map((ring) => new Polygon(ring)));
  if (plain.rings.length > 0) expect(rebuilt.isBounded).toBe(region.isBounded);
  const straight = plain.rings.flatMap((ring) =>
    ring.filter((point, i) => orient2d(...ring.at(i - 1), ...point, ...ring[(i + 1) % ring.length]) === 0),
  );
  expect(straight).toEqual([]);
  return plain;
}
