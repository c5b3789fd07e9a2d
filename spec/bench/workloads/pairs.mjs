// Workloads of two shapes at a time.
import {
  bounds,
  boundsOverlap,
  fan,
  rotated,
  roundDepth,
  shallowestEdge,
  shapeDepth,
  worldPoints,
} from '../reference.mjs';
import {
  box,
  polar,
  POOL,
  prng,
  regular,
  retry,
  shifted,
  star,
  TAU,
  times,
  TOLERANCE,
  turnedOctagon,
} from './data.mjs';

export const overlapping = ({ a, b }) => shapeDepth(a, b) > 0.02;
export const boundsMeet = ({ a, b }) => boundsOverlap(bounds(worldPoints(a)), bounds(worldPoints(b)));
export const nearMiss = (pair) => boundsMeet(pair) && shapeDepth(pair.a, pair.b) < -0.03;

function placedPair(random, a, b, near = 0.8, far = 2.4) {
  const fixed = { ...b, x: random(-100, 100), y: random(-100, 100) };
  const [dx, dy] = polar(random(near, far), random(0, TAU));
  return { a: { ...a, x: fixed.x + dx, y: fixed.y + dy }, b: fixed };
}

/** A translation is right if it has the reference length and leaves the shapes just touching. */
const checkTranslations =
  (pairs, depthOf = shapeDepth) =>
  (out, picksFace) => {
    let wrong = 0,
      worst = 0;
    pairs.forEach(({ a, b }, i) => {
      const dx = out[2 * i],
        dy = out[2 * i + 1];
      const least = Math.max(0, depthOf(a, b));
      const expected = picksFace && least > 0 ? shallowestEdge(worldPoints(b), worldPoints(a)) : least;
      const error = Math.max(Math.abs(Math.hypot(dx, dy) - expected), depthOf(shifted(a, dx, dy), b));
      if (!(error < TOLERANCE)) wrong++;
      worst = Math.max(worst, error);
    });
    return { verdict: `${wrong}/${pairs.length} off, worst ${worst.toExponential(0)}`, isRight: wrong === 0 };
  };

export const pairWorkload = (seed, makeA, makeB, accept, near, far) => ({
  kind: 'pair',
  make() {
    const random = prng(seed);
    const pairs = times(POOL, () =>
      retry(() => placedPair(random, makeA(random), makeB(random), near, far), accept),
    );
    return { pairs, ops: POOL, check: checkTranslations(pairs) };
  },
});

/** 32 x 32 polygons give 1024 different pairs; 2048 separate 1024-gons cost the peers gigabytes. */
export const hugePairWorkload = (seed) => ({
  kind: 'pair',
  make() {
    const random = prng(seed);
    const cluster = (x) =>
      times(32, () => ({
        ...regular(1024, random(9, 11), random(0, TAU)),
        x: x + random(-2, 2),
        y: random(-2, 2),
      }));
    const left = cluster(-6),
      right = cluster(6);
    const pairs = times(POOL, (i) => ({ a: left[i % 32], b: right[(i + (i >> 5)) % 32] }));
    return { pairs, ops: POOL, checked: 16, check: checkTranslations(pairs.slice(0, 16)) };
  },
});

export const moveWorkload = (seed, kind) => ({
  kind,
  make() {
    const random = prng(seed);
    const subject = { ...regular(8, 1), x: 0, y: 0 };
    const pairs = times(POOL, () =>
      retry(() => {
        const angle = kind === 'spin' ? random(0, TAU) : 0;
        return placedPair(random, { points: rotated(subject.points, angle), angle }, turnedOctagon(random));
      }, overlapping),
    );
    const poses = pairs.map(({ a }) => ({ x: a.x, y: a.y, angle: a.angle }));
    return { subject, poses, obstacles: pairs.map(({ b }) => b), ops: POOL, check: checkTranslations(pairs) };
  },
});

export const concaveWorkload = (seed) => ({
  kind: 'concave',
  make() {
    const random = prng(seed);
    const deepest = ({ a, b }) => Math.max(...fan(b).map((triangle) => shapeDepth(a, triangle)));
    const pairs = times(POOL, () =>
      retry(
        () =>
          placedPair(random, box(random(0.3, 0.6), random(0.3, 0.6)), star(random(1.6, 2.4), random(0, TAU))),
        (pair) => deepest(pair) > 0.02,
      ),
    );
    const check = (out) => {
      const stuck = pairs.filter(
        ({ a, b }, i) => deepest({ a: shifted(a, out[2 * i], out[2 * i + 1]), b }) > TOLERANCE,
      );
      return { verdict: `${stuck.length}/${POOL} still overlap after the push`, isRight: stuck.length === 0 };
    };
    return { pairs, ops: POOL, check };
  },
});

export const roundWorkload = (seed, makeA, makeB) => ({
  kind: 'round',
  make() {
    const random = prng(seed);
    const pairs = times(POOL, () =>
      retry(
        () => placedPair(random, makeA(random), makeB(random)),
        ({ a, b }) => roundDepth(a, b) > 0.02,
      ),
    );
    return { pairs, ops: POOL, check: checkTranslations(pairs, roundDepth) };
  },
});
