// Platformer levels as users have them: tiles of odd sizes, far from the origin, rounded, in pixels or in metres.
import { Capsule, Circle, Compound, Polygon } from 'polygon-algebra';
import { pick, whole } from './random.js';
import { list } from './shapes.js';

const WIDTH = 14;

/** The top of each column, at its two sides, in quarters of a tile. */
function skyline(random) {
  let height = 4;
  return list(WIDTH, () => {
    const left = Math.max(1, height + pick(random, [0, 0, 0, 0, 1, -1, 2, -2, 4, -4]));
    height = Math.max(1, left + pick(random, [0, 0, 0, 2, -2, 4, -4, 8, -8]));
    return [left, height];
  });
}

export function anyPlatformLevel(random) {
  const isMetric = random() < 0.5;
  const size = isMetric ? pick(random, [1, 1 / 3, 0.5]) : pick(random, [16, 32, 20.1]);
  const dt = isMetric ? 1 / 60 : 1;
  const [round, reach] = pick(random, [
    [(value) => value, pick(random, [0, 1e6])],
    [Math.fround, isMetric ? 50 : 2000],
    [(value) => Math.round(value * 1e6) / 1e6, 100],
  ]);
  const at = [reach * random(0.5, 1), reach * random(0.5, 1)];
  const point = ([x, quarters]) => [round(at[0] + size * x), round(at[1] + (size * quarters) / 4)];
  const solid = (points) => Polygon.solid(points.map(point));

  const tops = skyline(random);
  const tiles = tops.flatMap(([left, right], x) => {
    const low = Math.min(left, right);
    const column = list(Math.ceil(low / 4), (row) => [4 * row, Math.min(low, 4 * row + 4)]);
    const blocks = column.map(([bottom, top]) =>
      solid([
        [x, bottom],
        [x + 1, bottom],
        [x + 1, top],
        [x, top],
      ]),
    );
    return left === right
      ? blocks
      : [...blocks, solid([[x, low], [x + 1, low], left < right ? [x + 1, right] : [x, left]])];
  });
  const outline = solid([
    [0, 0],
    [WIDTH, 0],
    ...tops
      .flatMap(([left, right], x) => [
        [x, left],
        [x + 1, right],
      ])
      .reverse(),
  ]);
  const highest = Math.max(...tops.flat());
  const blockAt = (x, y, length, height) =>
    solid([
      [x, y],
      [x + length, y],
      [x + length, y + height],
      [x, y + height],
    ]);
  const above = (length) => {
    const x = whole(random, 0, WIDTH - length);
    return [x, Math.max(...tops.slice(x, x + length).flat()) + whole(random, 4, 10)];
  };
  const [plank, ceiling] = [above(3), above(2)];
  const others = [
    Polygon.insideOut(
      [
        [0, 0],
        [WIDTH, 0],
        [WIDTH, highest + 24],
        [0, highest + 24],
      ].map(point),
    ),
    {
      shape: blockAt(whole(random, 0, WIDTH - 1), 0, 0.5, highest + 4),
      ladder: true,
      oneWay: random() < 0.5,
    },
  ];

  const [x, y] = point([random(1, WIDTH - 1), highest + 18]);
  const radius = size * pick(random, [0.25, 0.5, 0.4]);
  const body = pick(random, [
    Polygon.rectangle(x - radius, y - radius, 2 * radius, 3 * radius),
    new Circle([x, y], radius),
    new Capsule([x, y - radius / 2], [x, y + radius / 2], radius),
    Polygon.regular(pick(random, [8, 16, 32]), radius, [x, y]),
    new Compound([new Circle([x, y], radius), Polygon.rectangle(x - radius, y, 2 * radius, 1.5 * radius)]),
  ]);
  /** A speed in tiles per step, in the level's units. */
  const speed = (tiles) => (tiles * size) / dt;
  return {
    tiled: [
      ...others,
      ...tiles,
      ...list(2, (i) => blockAt(ceiling[0] + i, ceiling[1], 1, 2)),
      ...list(3, (i) => ({ shape: blockAt(plank[0] + i, plank[1], 1, 1), oneWay: true })),
    ],
    whole: [...others, outline, blockAt(...ceiling, 2, 2), { shape: blockAt(...plank, 3, 1), oneWay: true }],
    body,
    size,
    dt,
    options: {
      gravity: speed(0.03) / dt,
      stepHeight: size * pick(random, [0, 0.25, 0.5]),
      snap: pick(random, [undefined, undefined, size / 2]),
      coyoteTime: 4 * dt,
      maxFallSpeed: speed(2),
    },
    anyInput: () => ({
      run: speed(pick(random, [0, 0.02, 0.125, 0.125, 0.25, 0.13, 1.5]) * pick(random, [1, -1])),
      jump: random() < 0.2 ? speed(0.45) : 0,
      climb: speed(pick(random, [0, 0, 0.1, -0.1])),
      drop: random() < 0.1,
    }),
    random,
  };
}
