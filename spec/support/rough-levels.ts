// Platformer levels with all that a level can hold, and every option of the mover: round rocks, overhangs,
// cracks, belts, ladders and one-way floors. y is up, and a tile is 16.
import { Capsule, Circle, Polygon } from 'polygon-algebra';
import { pick, whole } from './random.js';
import { list } from './shapes.js';

const COLUMNS = 14;
const CEILING = 260;

/** A body of each kind, centred on a point. */
export const bodiesAt = (x, y, radius) => [
  Polygon.rectangle(x - radius, y - 1.5 * radius, 2 * radius, 3 * radius),
  new Circle([x, y], radius),
  new Capsule([x, y - radius], [x, y + radius], radius),
  Polygon.regular(12, radius, [x, y]),
  Polygon.rectangle(x - radius + 2, y - radius, 2 * radius - 4, 2 * radius).inflate(2),
];

/** With `isGeneric`, no two lengths coincide, so that rounding cannot tip a tie and two runs can be compared. */
export function roughLevel(random, isGeneric = random() < 0.5) {
  const off = () => (isGeneric ? random(0.05, 0.45) : 0);
  const near = (height, steps) =>
    Math.max(8, Math.min(120, height + pick(random, steps))) + pick(random, [0, off()]);
  const tops = [];
  let height = 48;
  const ground = list(COLUMNS, (column) => {
    const left = near(height, [0, 0, 0, 4, -4, 8, -8, 16, -16]);
    height = near(left, [0, 0, 0, 8, -8, 16, -16, 24, -24]);
    tops.push(Math.max(left, height));
    const from = 16 * column + (random() < 0.22 ? pick(random, [5, 11]) + off() : 0);
    const belt = random() < 0.22 && { conveyorSpeed: pick(random, [1, -1]) * (1.5 + off()) };
    return {
      shape: Polygon.solid([from, 0, 16 * column + 16, 0, 16 * column + 16, height, from, left]),
      ...belt,
    };
  });
  const props = list(4, () => {
    const column = whole(random, 1, COLUMNS - 2);
    const [x, y] = [16 * column + pick(random, [0, 8]) + off(), tops[column] + off()];
    const [top, size] = [y + pick(random, [20, 28, 36, 48]), pick(random, [5, 8, 13]) + off()];
    const rise = () => top + pick(random, [20, 34, 60]);
    return pick(random, [
      () => ({ shape: new Circle([x, y - pick(random, [0, 4])], size) }),
      () => ({ shape: new Capsule([x, y], [x + 30, y + pick(random, [0, 10, 40])], size / 2) }),
      () => ({ shape: Polygon.rectangle(x, y - 8, 20, 12).inflate(size / 2) }),
      () => ({ shape: Polygon.solid([x, top, x + 30, rise(), x - 30, rise()]) }),
      () => ({ shape: Polygon.rectangle(x, top, 24, 16) }),
      () => list(3, (i) => ({ shape: Polygon.rectangle(x + 16 * i, top, 16, 4), oneWay: true })),
      () => ({ shape: Polygon.rectangle(x, 0, 8, top - 24), ladder: true, oneWay: random() < 0.5 }),
    ])();
  });
  const some = (...lengths) =>
    pick(
      random,
      lengths.map((length) => length && length + off()),
    );
  return {
    items: [...ground, ...props.flat(), { shape: Polygon.rectangle(0, 0, 16 * COLUMNS, CEILING).negate() }],
    body: pick(random, bodiesAt(random(20, 16 * COLUMNS - 20), CEILING - 24, some(4, 6, 8))),
    options: {
      gravity: 0.4 + off() / 4,
      stepHeight: some(0, 0, 4, 8),
      snap: some(undefined, undefined, 4, 8),
      maxSlope: pick(random, [Math.PI / 4, Math.PI / 4, 0.6, 1.05]) + off() / 10,
      cornerCorrection: some(0, 0, 4),
      ledgeCorrection: some(0, 0, 4),
      maxFallSpeed: some(Infinity, 7),
      jumps: pick(random, [1, 2]),
      grabLadder: pick(random, ['touch', 'climb']),
      inheritVelocity: isGeneric || random() < 0.5,
    },
    /** Inputs that are each held for some steps. A jump and a drop are one press. */
    inputs: (holds, steps) =>
      list(holds, () => {
        const held = {
          run: pick(random, [0, 1, 1, 1, -1, -1, -1]) * some(0.4, 1, 2, 5),
          climb: pick(random, [0, 0, 1, -1]) * some(2),
        };
        return list(steps, (i) =>
          i > 0 ? held : { ...held, jump: some(0, 0, 6, 9), drop: random() < 0.25 },
        );
      }),
  };
}
