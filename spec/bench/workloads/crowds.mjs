// Crowds of circles. Speeds are in units per frame.
import Flatbush from 'flatbush';
import { box, prng, times } from './data.mjs';

const [RADIUS, SPEED] = [8, 2];

/** Writes into `velocity` a step along (dx, dy), and no further. */
function toward(dx, dy, velocity) {
  const scale = Math.min(1, SPEED / Math.sqrt(dx * dx + dy * dy));
  velocity.x = dx * scale;
  velocity.y = dy * scale;
  return velocity;
}

const ball = (x, y) => ({ points: [[0, 0]], radius: RADIUS, x, y });

function worstOverlap(centres) {
  const index = new Flatbush(centres.length);
  for (const { x, y } of centres) index.add(x, y);
  index.finish();
  let least = 2 * RADIUS;
  centres.forEach(({ x, y }, i) => {
    for (const j of index.search(x - least, y - least, x + least, y + least))
      if (j !== i) least = Math.min(least, Math.hypot(x - centres[j].x, y - centres[j].y));
  });
  return 2 * RADIUS - least;
}

const depthIn = ({ x, y, half }, at) =>
  RADIUS - Math.hypot(Math.max(0, Math.abs(at.x - x) - half[0]), Math.max(0, Math.abs(at.y - y) - half[1]));

/** A workload that watches every frame of a run. `judge` gets the figures, of which the moves are of the last 50 frames. */
function watched(data, judge) {
  const trace = { isOn: true };
  let [frame, before, figures] = [0, null, null];
  const record = (centresOf) => {
    if (!trace.isOn) return;
    if (frame === 0) figures = { overlap: 0, sunk: 0, mean: 0, longest: 0, frames: [] };
    const centres = centresOf();
    figures.overlap = Math.max(figures.overlap, worstOverlap(centres));
    centres.forEach((at, i) => {
      for (const wall of data.walls) figures.sunk = Math.max(figures.sunk, depthIn(wall, at));
      const move = frame >= data.ops - 50 ? Math.hypot(at.x - before[i].x, at.y - before[i].y) : 0;
      figures.mean += move / 50 / centres.length;
      figures.longest = Math.max(figures.longest, move);
    });
    figures.frames.push(centres.filter(({ x }) => x > 0).length);
    [frame, before] = [(frame + 1) % data.ops, centres];
  };
  const check = () => {
    const { overlap, sunk, mean, longest } = figures;
    const { remark = '', isRight = true } = judge?.(figures) ?? {};
    return {
      verdict: `${remark}mean move ${mean.toFixed(3)}, longest ${longest.toFixed(2)}, worst overlap ${overlap.toFixed(1)}, in a wall ${sunk.toFixed(2)}`,
      isRight: isRight && mean < 0.1 && longest < 2 * SPEED && overlap < RADIUS && sunk < 1e-4,
    };
  };
  return { ...data, trace, record, check };
}

/** Each round is a whole run, from the first rush to the standstill. */
const crowdWorkload = (make) => ({ kind: 'crowd', wholeRuns: true, make });

export const doorwayWorkload = (seed, count) =>
  crowdWorkload(() => {
    const random = prng(seed);
    const wall = (x, y, halfWidth, halfHeight) => ({ ...box(halfWidth, halfHeight), x, y });
    const walls = [
      wall(0, 310, 520, 10),
      wall(0, -310, 520, 10),
      wall(510, 0, 10, 300),
      wall(-510, 0, 10, 300),
      wall(0, 0, 10, 60),
      wall(0, 210, 10, 90),
      wall(0, -210, 10, 90),
    ];
    const balls = times(count, (i) =>
      ball(-460 + 24 * Math.floor(i / 20) + random(-3, 3), -230 + 24 * (i % 20) + random(-3, 3)),
    );
    // A ball heads for the nearer doorway, and from there for one spot.
    const steer = (x, y, velocity) =>
      x < 0 ? toward(30 - x, 90 * Math.sign(y) - y, velocity) : toward(250 - x, -y, velocity);
    return watched({ walls, balls, steer, ops: 900 }, ({ frames }) => ({
      remark: `${frames[299]} through after 300 frames and ${frames.at(-1)} in all, `,
      isRight: frames.at(-1) === count,
    }));
  });

/** All press to one spot, beside a pillar. */
export const jamWorkload = (count) =>
  crowdWorkload(() => {
    const walls = [{ ...box(20, 20), x: 100, y: 0 }];
    const spiral = times(count + 20, (i) =>
      ball(10 * Math.sqrt(i + 0.5) * Math.cos(2.39996 * i), 10 * Math.sqrt(i + 0.5) * Math.sin(2.39996 * i)),
    );
    const balls = spiral.filter((at) => depthIn(walls[0], at) < 0).slice(0, count);
    return watched({ walls, balls, steer: (x, y, velocity) => toward(-x, -y, velocity), ops: 250 });
  });
