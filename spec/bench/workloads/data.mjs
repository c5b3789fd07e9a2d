// Seeded shapes that the workloads share.
import { bounds, worldPoints } from '../reference.mjs';

export const POOL = 1024;
export const TAU = 2 * Math.PI;
export const TOLERANCE = 1e-3; // loose enough for the float32 peers; the worst error is printed too

export function prng(seed) {
  let state = Math.imul(seed + 100 * Number(process.env.BENCH_SEED ?? 0), 0x9e3779b1);
  return (low, high) => {
    // xorshift32
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((state >>> 0) / 2 ** 32) * (high - low);
  };
}

export const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
export const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];
export const regular = (n, radius, turn = 0) => ({
  points: times(n, (i) => polar(radius, turn + (TAU * (i + 0.5)) / n)),
});
export const box = (w, h) => ({
  points: [
    [-w, -h],
    [w, -h],
    [w, h],
    [-w, h],
  ],
  half: [w, h],
});
export const star = (radius, turn) => ({
  points: times(20, (i) => polar(i % 2 ? radius / 2 : radius, turn + (TAU * i) / 20)),
});
export const shifted = (shape, dx, dy) => ({ ...shape, x: shape.x + dx, y: shape.y + dy });

export function retry(make, accept) {
  for (;;) {
    const candidate = make();
    if (accept(candidate)) return candidate;
  }
}

/** Irregular 3- to 8-gons, one per 9 square units. */
export function scatter(random, count) {
  const side = 3 * Math.sqrt(count);
  const shapes = times(count, () => {
    const n = Math.floor(random(3, 9)),
      radius = random(0.5, 1.5),
      turn = random(0, TAU);
    const points = times(n, (i) => polar(radius, turn + (TAU * (i + random(-0.2, 0.2))) / n));
    return { points, x: random(0, side), y: random(0, side) };
  });
  return { shapes, spot: () => ({ x: random(0, side), y: random(0, side) }) };
}

export const outline = (shape) => {
  const points = worldPoints(shape);
  return { points, box: bounds(points) };
};

export const anyBox = (random) => box(random(0.5, 1.2), random(0.5, 1.2));
export const octagon = (random) => regular(8, random(0.8, 1.2));
export const turnedOctagon = (random) => regular(8, random(0.8, 1.2), TAU / 12);
export const gon64 = (random) => regular(64, random(0.8, 1.2), random(0, TAU));

export const circle = (random) => ({ points: [[0, 0]], radius: random(0.8, 1.2) });
export const capsule = (radius, half = 0.5) => ({
  points: [
    [0, -half],
    [0, half],
  ],
  radius,
});
