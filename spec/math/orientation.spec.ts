import { expect, it } from 'vitest';
import { orient2d } from '../../src/math/orientation.js';
import { pick, whole } from '../support/random.js';
import { drawn, law, list } from '../support/shapes.js';

/** The slow twin, in whole numbers of any size. */
function wholeSide(coordinates) {
  const [ax, ay, bx, by, cx, cy] = coordinates.map((value) => BigInt(value * 2 ** 400));
  return Math.sign(Number((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)));
}

/** Three points on a line but for rounding, or exactly, of sizes that may be far apart. */
function nearLine(random) {
  const number = pick(random, [
    () => random(-1, 1) / 3,
    () => whole(random, -9, 9),
    () => whole(random, -99, 99) / 10,
    () => whole(random, -1e9, 1e9) / 7,
    () => random(-1, 1) * 10 ** whole(random, -30, 9),
  ]);
  const [x, y, dx, dy] = list(4, number);
  return list(3, () => pick(random, [whole(random, -3, 3), random(-2, 2)])).flatMap((along) => [
    x + along * dx,
    y + along * dy,
  ]);
}

it('tells the side of a line exactly, where plain arithmetic does not', () => {
  const seen = { '-1': 0, 0: 0, 1: 0, misjudged: 0 };
  law(20_000, [drawn(nearLine)], (points) => {
    const side = wholeSide(points);
    expect(Math.sign(orient2d(...points)) + 0).toBe(side);
    const [ax, ay, bx, by, cx, cy] = points;
    seen[side]++;
    if (Math.sign((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) !== side) seen.misjudged++;
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});
