// Workloads of many polygons.
import { boundsOverlap, depth } from '../reference.mjs';
import { outline, polar, prng, regular, scatter, TAU, times, TOLERANCE } from './data.mjs';

/** Twenty towns, dense in the middle, on a map a thousand times as wide as one of them. */
export function clustered(random, count) {
  const radius = 2 * Math.sqrt(count / 20);
  const towns = times(20, () => polar(random(0, 1000 * radius), random(0, TAU)));
  const spot = () => {
    const [x, y] = towns[Math.floor(random(0, 20))],
      [dx, dy] = polar(random(0.1, 1) * radius, random(0, TAU));
    return { x: x + dx, y: y + dy };
  };
  return { shapes: scatter(random, count).shapes.map((shape) => ({ ...shape, ...spot() })), spot };
}

/** Sizes from 0.1 to 100 times the usual, each size covering about as much ground as any other. */
export function mixed(random, count) {
  const { shapes, spot } = scatter(random, count);
  const resized = (shape) => {
    const factor = Math.min(100, 0.3 / Math.sqrt(random(0, 1))) * random(0.3, 1);
    return { ...shape, points: shape.points.map(([x, y]) => [x * factor, y * factor]) };
  };
  return { shapes: shapes.map(resized), spot };
}

/** Compares out[2i], out[2i + 1] (hits, summed depth) with lists of reference depths. */
function checkTotals(out, depthLists) {
  let hits = 0,
    sum = 0,
    expectedHits = 0,
    expectedSum = 0;
  depthLists.forEach((depths, i) => {
    hits += out[2 * i];
    sum += out[2 * i + 1];
    for (const d of depths)
      if (d > 0) {
        expectedHits++;
        expectedSum += d;
      }
  });
  return {
    verdict: `${hits}/${expectedHits} hits, depth sum x${(sum / expectedSum).toFixed(4)}`,
    // The reference also counts overlaps below the quantum.
    isRight: Math.abs(hits / expectedHits - 1) < TOLERANCE && Math.abs(sum / expectedSum - 1) < TOLERANCE,
  };
}

export const sceneWorkload = (seed, kind, count, layout = scatter) => ({
  kind,
  roundMs: 100, // long enough to cover the pool, so that no contender runs from a warm corner of it
  make() {
    const random = prng(seed);
    const { shapes, spot } = layout(random, count);
    if (kind === 'build')
      return { shapes, ops: 1, check: () => ({ verdict: 'checked by the query workload', isRight: true }) };
    const subject = { ...regular(8, 1), x: 0, y: 0 };
    const poses = times(1000, spot);
    const outlines = shapes.map(outline);
    const expected = poses.slice(0, 200).map((pose) => {
      const a = outline({ ...subject, ...pose });
      return outlines.filter((b) => boundsOverlap(a.box, b.box)).map((b) => depth(a.points, b.points));
    });
    return { shapes, subject, poses, ops: 1000, checked: 200, check: (out) => checkTotals(out, expected) };
  },
});

/** Everything circles at 0.05 to 0.15 units a frame. frames[f] is flat: x0, y0, x1, y1, ... */
export const swarmWorkload = (seed, count, layout = scatter) => ({
  kind: 'swarm',
  make() {
    const random = prng(seed),
      ops = 64,
      checked = 2;
    const { shapes } = layout(random, count);
    const orbits = shapes.map(() => ({ radius: random(0.5, 1.5), phase: random(0, TAU) }));
    const frames = times(ops, (f) =>
      Float64Array.from(
        shapes.flatMap(({ x, y }, i) => {
          const [dx, dy] = polar(orbits[i].radius, orbits[i].phase + (TAU * f) / ops);
          return [x + dx, y + dy];
        }),
      ),
    );
    const expected = frames.slice(0, checked).map((at) => {
      const all = shapes.map(({ points }, i) => outline({ points, x: at[2 * i], y: at[2 * i + 1] }));
      all.sort((a, b) => a.box[0] - b.box[0]);
      const depths = [];
      all.forEach((a, i) => {
        for (let j = i + 1; j < count && all[j].box[0] < a.box[2]; j++) {
          if (boundsOverlap(a.box, all[j].box)) depths.push(depth(a.points, all[j].points));
        }
      });
      return depths;
    });
    return { shapes, frames, ops, checked, check: (out) => checkTotals(out, expected) };
  },
});
