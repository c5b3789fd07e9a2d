// Workloads of a character and of a crowd. Speeds are in units per step.
import { roundDepth } from '../reference.mjs';
import { box, prng, times } from './data.mjs';

export const characterWorkload = (seed, body) => ({
  kind: 'character',
  make() {
    const random = prng(seed),
      ops = 4096,
      tiles = [];
    const up = {
      points: [
        [-0.5, -0.5],
        [0.5, -0.5],
        [0.5, 0],
      ],
    };
    const down = {
      points: [
        [-0.5, -0.5],
        [0.5, -0.5],
        [-0.5, 0],
      ],
    };
    for (let column = 0, height = 0; column < 500; column++) {
      // 500 columns of 4 tiles
      const slope = column < 8 ? 0 : [0, 0, 0, 0.5, -0.5][Math.floor(random(0, 5))];
      const base = Math.min(height, height + slope),
        x = column + 0.5;
      if (slope) tiles.push({ ...(slope > 0 ? up : down), x, y: base + 0.5 });
      for (let row = 0; row < (slope ? 3 : 4); row++)
        tiles.push({ ...box(0.5, 0.5), x, y: base - row - 0.5 });
      height += slope;
    }
    const hero = { ...body, x: 3, y: 0.85 };
    const wantsJump = times(ops, (i) => i % 120 > 110);
    const check = (out) => {
      let sunk = 0;
      for (let i = 0; i < ops; i++) {
        const at = { ...hero, x: out[2 * i], y: out[2 * i + 1] };
        if (tiles.some((tile) => Math.abs(tile.x - at.x) < 1 && roundDepth(at, tile) > 0.02)) sunk++;
      }
      const walked = out[2 * ops - 2] - hero.x;
      return {
        verdict: `walked ${walked.toFixed(0)} of 410, inside a tile on ${sunk}/${ops} steps`,
        isRight: sunk === 0 && walked > 400,
      };
    };
    return { tiles, hero, walk: 0.1, gravity: 0.008, jump: 0.18, wantsJump, ops, check };
  },
});

/** Balls of diameter 16 press at speed 2 toward one spot, through the two doorways of a wall. */
export const crowdWorkload = (seed, count) => ({
  kind: 'crowd',
  roundMs: 400, // a whole run, from the first rush to the standstill
  make() {
    const random = prng(seed);
    const [ops, radius, speed, goal] = [900, 8, 2, { x: 250, y: 0 }];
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
    const balls = times(count, (i) => ({
      points: [[0, 0]],
      radius,
      x: -460 + 24 * Math.floor(i / 20) + random(-3, 3),
      y: -230 + 24 * (i % 20) + random(-3, 3),
    }));
    /** Writes into `velocity` where a ball heads: for the nearer doorway, and from there for the goal. */
    const steer = (x, y, velocity) => {
      const dx = (x < 0 ? 30 : goal.x) - x;
      const dy = (x < 0 ? 90 * Math.sign(y) : goal.y) - y;
      const scale = Math.min(1, speed / Math.sqrt(dx * dx + dy * dy));
      velocity.x = dx * scale;
      velocity.y = dy * scale;
      return velocity;
    };
    /** Every frame's positions, flat, if the adapter is being checked. */
    const trace = { isOn: true, frames: [] };
    const check = () => {
      const frames = trace.frames.splice(-ops);
      let [overlap, sunk, shake] = [0, 0, 0];
      frames.forEach((at, frame) => {
        for (let i = 0; i < at.length; i += 2) {
          for (let j = 0; j < i; j += 2)
            overlap = Math.max(
              overlap,
              2 * radius - Math.sqrt((at[i] - at[j]) ** 2 + (at[i + 1] - at[j + 1]) ** 2),
            );
          for (const { x, y, half } of walls) {
            const [dx, dy] = [Math.abs(at[i] - x) - half[0], Math.abs(at[i + 1] - y) - half[1]];
            sunk = Math.max(sunk, radius - Math.hypot(Math.max(0, dx), Math.max(0, dy)));
          }
          const before = frames[frame - 1];
          if (frame >= ops - 50)
            shake += Math.hypot(at[i] - before[i], at[i + 1] - before[i + 1]) / 50 / count;
        }
      });
      const through = frames.at(-1).filter((value, i) => i % 2 === 0 && value > 0).length;
      return {
        verdict: `${through}/${count} through, worst overlap ${overlap.toFixed(1)}, in a wall ${sunk.toFixed(2)}, last moves ${shake.toFixed(3)}`,
        isRight: through === count && sunk < 1e-4,
      };
    };
    const record = (positionsOf) =>
      trace.isOn && trace.frames.push(positionsOf().flatMap(({ x, y }) => [x, y]));
    return { walls, balls, steer, trace, record, ops, check };
  },
});
