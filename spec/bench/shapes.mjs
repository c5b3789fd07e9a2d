// Large and awkward shapes, for the growth benchmark.
import { Polygon } from '../../dist/index.js';
import { seeded } from '../support/random.js';

export const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));

/** Unit squares that fill a share of a square grid. */
export function tiles(count, share = 1) {
  const [side, random] = [Math.ceil(Math.sqrt(count / share)), seeded(2)];
  return times(Math.round(count / share), (i) =>
    Polygon.rectangle(i % side, Math.floor(i / side), 1, 1),
  ).filter(() => random() < share);
}

const radial = (n, radiusAt) =>
  times(n, (i) => [
    radiusAt(i, (2 * Math.PI * i) / n) * Math.cos((2 * Math.PI * i) / n),
    radiusAt(i, (2 * Math.PI * i) / n) * Math.sin((2 * Math.PI * i) / n),
  ]);

/** Outlines of about n vertices. They grow with n, so that their edges keep their length. */
export const outlines = {
  disc: (n) => radial(n, () => n),
  wavy: (n) => radial(n, (_, angle) => n * (1 + 0.2 * Math.sin(7 * angle))),
  gear: (n) => radial(n, (i) => n + 5 * (i % 2)),
  terrain(n) {
    const random = seeded(1);
    return [[0, -100], [4 * n, -100], ...times(n, (i) => [4 * (n - i), 10 * Math.sin(i / 5) + random(0, 4)])];
  },
  comb: (n) => [
    [0, -10],
    [5 * n, -10],
    ...times(n / 4, (i) => 5 * n - 20 * i).flatMap((x) => [
      [x, 50],
      [x - 8, 50],
      [x - 8, 0],
      [x - 20, 0],
    ]),
  ],
  spiral(n) {
    const arm = (width) =>
      times(n / 2, (i) => Math.sqrt(4 * i + 40)).map((t) => [
        (5 * t + width) * Math.cos(t),
        (5 * t + width) * Math.sin(t),
      ]);
    return [...arm(12), ...arm(0).reverse()];
  },
};

/** Pairs of about n vertices each, which overlap as deeply as they can. */
export const worstCases = {
  'interlocked combs'(n) {
    const comb = new Polygon(outlines.comb(n));
    return [comb.scale([1.01, -1]).translate([3, 30]), comb];
  },
  'crossed combs'(n) {
    const comb = new Polygon(outlines.comb(n)).scale([1, n / 12]);
    return [comb.rotate(1.4), comb];
  },
  spirals(n) {
    const spiral = new Polygon(outlines.spiral(n));
    return [spiral.rotate(1).translate([20, 9]), spiral];
  },
  coastlines(n) {
    const coast = (seed) => {
      const random = seeded(seed);
      const waves = times(60, (i) => [i + 2, random(0, 7)]);
      return new Polygon(
        radial(
          n,
          (_, angle) =>
            100 + waves.reduce((sum, [k, phase]) => sum + (20 * Math.sin(k * angle + phase)) / k, 0),
        ),
      );
    };
    return [coast(1), coast(2)];
  },
  'fits nowhere'(n) {
    const star = (turn) =>
      new Polygon(radial(n, (i, angle) => 100 + 30 * Math.sin(5 * angle) + 3 * (i % 2))).rotate(turn);
    return [star(0.6).scale(0.75), star(0).negate()];
  },
};
