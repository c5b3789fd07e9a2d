// Workloads of rays, sweeps and top-down steps. All start in the open.
import { boundsOverlap, entryTime, roundDepth } from '../reference.mjs';
import { box, outline, polar, prng, retry, scatter, TAU, times, TOLERANCE } from './data.mjs';

/** A cave of 200 by 200 unit cells, with a quarter of them filled, in runs of wall. */
export function tiled(random, count) {
  const side = 2 * Math.sqrt(count);
  const cells = new Set();
  while (cells.size < count) {
    const [start, step] = [Math.floor(random(0, side * side)), random(0, 1) < 0.5 ? 1 : side];
    for (let i = Math.floor(random(2, 12)); i > 0; i--) cells.add((start + i * step) % (side * side));
  }
  const shapes = [...cells].map((cell) => ({ ...box(0.5, 0.5), x: cell % side, y: Math.floor(cell / side) }));
  return { shapes, spot: () => ({ x: random(0, side), y: random(0, side) }) };
}

/** `body` is at most a unit wide. */
export const castWorkload = (seed, kind, body, reach, layout = scatter) => ({
  kind,
  make() {
    const random = prng(seed);
    const checked = 200;
    const { shapes, spot } = layout(random, 10_000);
    const boxes = shapes.map((shape) => outline(shape).box);
    const around = (from, to = from) => {
      const [minX, maxX] = [Math.min(from.x, to.x) - 0.6, Math.max(from.x, to.x) + 0.6];
      const [minY, maxY] = [Math.min(from.y, to.y) - 0.6, Math.max(from.y, to.y) + 0.6];
      const path = [minX, minY, maxX, maxY];
      return shapes.filter((_, i) => boundsOverlap(path, boxes[i]));
    };
    const depthAt = (at) => Math.max(-1, ...around(at).map((solid) => roundDepth({ ...body, ...at }, solid)));
    const casts = times(1000, () => {
      const from = retry(spot, (at) => depthAt(at) < -0.02);
      const [x, y] = polar(reach, random(0, TAU));
      return { from, delta: { x, y } };
    });
    const ended = ({ from }, x, y) => ({ x: from.x + x, y: from.y + y });
    const timeOf = (cast) => {
      const solids = around(cast.from, ended(cast, cast.delta.x, cast.delta.y));
      return Math.min(1, ...solids.map((solid) => entryTime({ ...body, ...cast.from }, solid, cast.delta)));
    };
    // A step must end clear, and get at least as far as a sweep does.
    const isRight =
      kind === 'slide'
        ? (cast, x, y) =>
            depthAt(ended(cast, x, y)) < TOLERANCE && Math.hypot(x, y) > reach * timeOf(cast) - 0.05
        : (cast, time) => Math.abs(time - timeOf(cast)) * reach < TOLERANCE;
    const check = (out) => {
      const wrong = casts
        .slice(0, checked)
        .filter((cast, i) => !isRight(cast, out[2 * i], out[2 * i + 1])).length;
      return { verdict: `${wrong}/${checked} off`, isRight: wrong === 0 };
    };
    return { shapes, subject: { ...body, x: 0, y: 0 }, casts, reach, ops: casts.length, checked, check };
  },
});
