import { expect, it } from 'vitest';
import { overlappingPairsOf } from '../../src/spatial/grid-join.js';
import { pick, whole } from '../support/random.js';
import { drawn, law, list } from '../support/shapes.js';

it('a grid finds the pairs that comparing all with all does, in order', () => {
  law(200, [drawn((random) => random)], (random) => {
    const [width, height, far] = [pick(random, [1, 12, 300]), pick(random, [1, 12]), pick(random, [0, -9e8])];
    const boxes = list(whole(random, 1, 120), () => {
      const [x, y] = [far + whole(random, -2 * width, 2 * width) / 2, random(-height, height)];
      const size = random() < 0.005 ? 40 : pick(random, [1, 2, random(0, 2)]);
      return [x, y, x + size, y + size];
    });
    const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
    const expected = boxes.flatMap((a, i) => boxes.flatMap((b, j) => (i < j && overlap(a, b) ? [i, j] : [])));
    expect([...overlappingPairsOf(Float64Array.from(boxes.flat()))]).toEqual(expected);
  });
});
