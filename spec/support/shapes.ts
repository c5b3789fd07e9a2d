// Random shapes for the laws. Grid shapes touch, fit exactly and tie; free ones never do.
import fc from 'fast-check';
import { Polygon } from 'polygon-algebra';
import { pick, seeded, whole } from './random.js';

/** Set LAW_RUNS to multiply the runs of every law, and LAW_SEED to draw other cases. */
const factor = Number(process.env.LAW_RUNS ?? 1);
const seed = Number(process.env.LAW_SEED ?? 1);

export function law(runs, arbitraries, check) {
  fc.assert(
    fc.property(...arbitraries, (...values) => void check(...values)),
    { numRuns: Math.ceil(runs * factor), seed },
  );
}

/** An arbitrary from a function of a seeded source. */
export const drawn = (make) => fc.noBias(fc.noShrink(fc.integer())).map((value) => make(seeded(value)));

export const list = (length, make) => Array.from({ length }, (_, i) => make(i));

/** Turned, perhaps mirrored, scaled and moved. */
export const posed = (random, shape) =>
  shape
    .rotate(random(0, 7))
    .scale([pick(random, [1, -1]) * random(0.6, 1.5), random(0.6, 1.5)])
    .translate([random(-3, 3), random(-3, 3)]);

export const freeConvex = (random, size = 4) =>
  posed(random, Polygon.hull(list(whole(random, 4, 12), () => [random(-size, size), random(-size, size)])));

export function freeStar(random, size = 5, count = whole(random, 5, 10)) {
  const points = list(count, (i) => {
    const [angle, radius] = [((i + random(-0.3, 0.3)) * 2 * Math.PI) / count, size * random(0.3, 1)];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  return posed(random, new Polygon(points));
}

const onGrid = (random, shape) =>
  shape
    .rotate((whole(random, 0, 3) * Math.PI) / 2, [0, 0])
    .translate([whole(random, -2, 2), whole(random, -2, 2)]);

export function gridConvex(random, size = 3) {
  const points = list(whole(random, 0, 4), () => [whole(random, -size, size), whole(random, -size, size)]);
  const [w, h] = [whole(random, 1, size), whole(random, 1, size)];
  return onGrid(
    random,
    points.length === 0 ? Polygon.rectangle(0, 0, w, h) : Polygon.hull([[0, 0], [w, 0], [0, h], ...points]),
  );
}

/** Columns of whole heights, some with sloped tops: slots, steps and collinear vertices. */
export function gridSkyline(random, size = 4) {
  const count = whole(random, 2, size);
  const width = whole(random, 1, 2);
  const tops = list(count, (i) => {
    const height = whole(random, 1, size);
    return [
      [i * width, height],
      [(i + 1) * width, random() < 0.25 ? whole(random, 1, size) : height],
    ];
  });
  const points = [[0, 0], ...tops.flat(), [count * width, 0]];
  return onGrid(random, Polygon.solid(points).translate([-count, -2]));
}

export const anyShape = (random, size) =>
  pick(random, [freeConvex, freeStar, gridConvex, gridSkyline])(random, size);

/** A subject and a collider of one family, the collider at times an arena. */
export function anyPair(random) {
  const family = pick(random, [
    [freeConvex, freeStar],
    [gridConvex, gridSkyline],
  ]);
  const subject = pick(random, family)(random, pick(random, [2, 3]));
  const collider = pick(random, family)(random, 5);
  return [subject, random() < 0.35 ? collider.scale(2, [0, 0]).negate() : collider];
}

export function convexPair(random) {
  const make = pick(random, [freeConvex, gridConvex]);
  return [make(random), make(random)];
}

export const anyDirection = (random) =>
  pick(random, [
    [1, 0],
    [0, -1],
    [-1, 0],
    [0, 1],
    [1, 1],
    [-1, 2],
    [random(-1, 1), random(-1, 1)],
    [random(-1, 1), random(-1, 1)],
  ]);
