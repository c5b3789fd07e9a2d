// The workload of a character. Speeds are in units per step.
import { roundDepth } from '../reference.mjs';
import { box, prng, times } from './data.mjs';

export const characterWorkload = (seed, body, slopes = [0, 0, 0, 0.5, -0.5]) => ({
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
      const slope = column < 8 ? 0 : slopes[Math.floor(random(0, slopes.length))];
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
