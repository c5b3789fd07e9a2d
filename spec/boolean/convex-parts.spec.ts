import { Circle, Polygon, Region } from 'polygon-algebra';
import { convexParts, difference, toRegion, union, xor } from 'polygon-algebra/boolean';
import { expect, it } from 'vitest';
import { convexDepth, cross, edgesOf, minus, pointsOf } from '../oracles/geometry.js';
import { boundedShape } from '../support/cuts.js';
import { box, expectRefusal } from '../support/helpers.js';
import { pick } from '../support/random.js';
import { drawn, freeStar, law } from '../support/shapes.js';

it('the parts are convex, within the limit, and tile the shape', () => {
  const shapes = (random) => (random() < 0.05 ? freeStar(random, 5, 100) : boundedShape(random));
  law(
    800,
    [drawn((random) => [shapes(random), pick(random, [undefined, 3, 4, 8])])],
    ([shape, maxVertices]) => {
      const [whole, parts] = [toRegion(shape), convexParts(shape, { maxVertices })];
      const rings = parts.map(pointsOf);
      rings.forEach((ring, i) => {
        expect(ring.length).toBeLessThanOrEqual(maxVertices ?? Infinity);
        const sides = edgesOf(ring).map(([a, b]) => minus(b, a));
        expect(Math.min(...sides.map((side, j) => cross(sides.at(j - 1), side)))).toBeGreaterThan(0);
        expect(Math.max(...rings.slice(i + 1).map((other) => convexDepth(ring, other)))).toBeLessThan(1e-9);
      });
      const slack = 2e-6 * whole.perimeter;
      expect(Math.abs(parts.reduce((sum, { area }) => sum + area, 0) - whole.area)).toBeLessThan(slack);
      expect(xor(union(parts), whole).area).toBeLessThan(slack);
    },
  );
});

it.each([
  ['a box with vertices in mid-side', [0, 0, 1, 0, 3, 0, 3, 2, 2, 2, 0, 2, 0, 1], 1],
  ['a T', [1, 0, 2, 0, 2, 1, 3, 1, 3, 2, 0, 2, 0, 1, 1, 1], 2],
  ['a plus', [1, 0, 2, 0, 2, 1, 3, 1, 3, 2, 2, 2, 2, 3, 1, 3, 1, 2, 0, 2, 0, 1, 1, 1], 3],
  ['a U', [0, 0, 9, 0, 9, 5, 8, 5, 8, 1, 1, 1, 1, 5, 0, 5], 3],
])('%s has the fewest parts, however it is turned', (_, points, count) => {
  for (let turn = 0; turn < 7; turn += 0.1)
    expect(convexParts(Polygon.solid(points).rotate(turn))).toHaveLength(count);
});

it('a disc is cut into the fewest slices, and a frame into four', () => {
  expect(convexParts(new Circle([0, 0], 10))).toHaveLength(1);
  expect(convexParts(new Circle([0, 0], 10), { maxVertices: 8 })).toHaveLength(5);
  expect(convexParts(new Circle([0, 0], 10), { tolerance: 1e-4 })[0].area).toBeCloseTo(100 * Math.PI, 1);
  expect(convexParts(difference(box(0, 9, 0, 9), box(3, 6, 3, 6)))).toHaveLength(4);
  expect(convexParts(Region.EMPTY)).toEqual([]);
});

it('refuses an unbounded shape, and a limit that no polygon meets', () => {
  expectRefusal(() => convexParts(Region.ALL), 'out-of-range', /solid out to infinity/);
  for (const maxVertices of [2, 0, 3.5])
    expectRefusal(
      () => convexParts(box(0, 1, 0, 1), { maxVertices }),
      'out-of-range',
      /maxVertices.*3 or more/,
    );
});
