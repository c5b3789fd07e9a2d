import { expect, it } from 'vitest';
import { Bvh } from '../../src/spatial/bvh.js';
import { pick, seeded, whole } from '../support/random.js';
import { drawn, law, list } from '../support/shapes.js';

it('a box tree finds what a plain loop finds, among outliers, giants and twins', () => {
  law(60, [drawn((random) => random)], (random) => {
    const anyBox = () => {
      const [minX, minY] = pick(random, [
        [random(0, 50), random(0, 50)],
        [random(0, 50), random(0, 50)],
        [7, 7],
        [random(0, 1e9), 0],
      ]);
      const size = pick(random, [0, 1, 1, 1, 40]);
      return { minX, minY, maxX: minX + size, maxY: minY + size };
    };
    const boxes = list(whole(random, 1, 400), anyBox);
    const tree = Bvh.of(boxes);
    for (const { minX, minY, maxX, maxY } of list(10, anyBox)) {
      const expected = boxes.flatMap((b, i) =>
        b.minX <= maxX && b.maxX >= minX && b.minY <= maxY && b.maxY >= minY ? [i] : [],
      );
      expect(tree.search({ minX, minY, maxX, maxY }).sort((a, b) => a - b)).toEqual(expected);
    }
  });
});

const boxAt = (minX, minY, width = 1, height = width) => ({
  minX,
  minY,
  maxX: minX + width,
  maxY: minY + height,
});
const COUNT = 1024;
const scatter = (random, x, y, width, height) =>
  list(COUNT, () => boxAt(x + random(0, width), y + random(0, height)));

// The first COUNT boxes are the ones that are looked for.
it.each([
  ['a square', 1.3, (random) => scatter(random, 0, 0, 99, 99)],
  ['a square far from the origin', 1.3, (random) => scatter(random, -7e8, 3e8, 99, 99)],
  ['a level strip', 1.3, (random) => scatter(random, 5e3, -40, 5000, 2)],
  ['an upright strip', 1.3, (random) => scatter(random, -40, -9e3, 2, 5000)],
  [
    'a crowd beside outliers',
    1.6,
    (random) => [...scatter(random, 0, 0, 99, 99), boxAt(1e9, 0), boxAt(0, -1e9)],
  ],
  [
    'a crowd among long walls',
    2.5,
    (random) => [
      ...scatter(random, 0, 0, 99, 99),
      ...list(40, (i) =>
        i % 2 ? boxAt(random(-30, 70), random(0, 99), 60, 0) : boxAt(random(0, 99), random(-30, 70), 0, 60),
      ),
    ],
  ],
])('in %s, a search enters under %d paths from the root', (_, paths, make) => {
  const boxes = make(seeded(1));
  const tree = Bvh.of(boxes);
  const nodes = list(tree.links.length, (node) => [...tree.boxes.subarray(4 * node, 4 * node + 4)]);
  const entered = boxes
    .slice(0, 100)
    .map(
      ({ minX: x, minY: y }) =>
        nodes.filter((node) => node[0] <= x && node[1] <= y && node[2] >= x && node[3] >= y).length,
    );
  expect(entered.reduce((sum, count) => sum + count) / entered.length).toBeLessThan(paths * Math.log2(COUNT));
});

it('keeps a pile of equal boxes balanced', () => {
  const tree = Bvh.of(list(COUNT, () => boxAt(3, 4, 5, 6)));
  const heightOf = (node) =>
    tree.links[node] < 0 ? 0 : 1 + Math.max(heightOf(tree.links[node]), heightOf(tree.links[node] + 1));
  expect(heightOf(0)).toBe(Math.ceil(Math.log2(COUNT)));
});
