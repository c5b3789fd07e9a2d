// This library, as built, through its public API.
import { Capsule, Circle, Polygon } from '../../dist/index.js';
import { moveAndSlide, moveCrowd, Platformer } from '../../dist/move/index.js';
import { Scene } from '../../dist/scene/index.js';
import { building, convertPairs } from './adapter.mjs';

/** Results are stored here, so that the compiler cannot drop an allocation that a real caller pays for. */
export const kept = { polygon: null, hit: null };

export function shapeOf({ points, radius, x, y }) {
  const [start, end] = points;
  const shape = !radius
    ? new Polygon(points)
    : end
      ? new Capsule(start, end, radius)
      : new Circle(start, radius);
  return shape.translate({ x, y });
}

function record(hit, out, i) {
  kept.hit = hit;
  if (hit === null) return;
  out[2 * i] = hit.depth * hit.normal.x;
  out[2 * i + 1] = hit.depth * hit.normal.y;
}

function pair({ pairs }) {
  const [as, bs] = convertPairs(pairs, shapeOf);
  return (from, to, out) => {
    for (let i = from; i < to; i++) record(as[i].separation(bs[i]), out, i);
  };
}

const moving =
  (spin) =>
  ({ subject, poses, obstacles }) => {
    const a = shapeOf(subject),
      bs = obstacles.map(shapeOf);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        kept.polygon = (spin ? a.rotate(poses[i].angle) : a).translate(poses[i]);
        record(kept.polygon.separation(bs[i]), out, i);
      }
    };
  };

const movingCollide =
  (spin) =>
  ({ subject, poses, obstacles }) => {
    const a = shapeOf(subject),
      bs = obstacles.map(shapeOf);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        kept.polygon = (spin ? a.rotate(poses[i].angle) : a).translate(poses[i]);
        record(kept.polygon.collide(bs[i]), out, i);
      }
    };
  };

const collide = {
  name: 'polygon-algebra collide',
  picksFace: true,
  pair({ pairs }) {
    const [as, bs] = convertPairs(pairs, shapeOf);
    return (from, to, out) => {
      for (let i = from; i < to; i++) record(as[i].collide(bs[i]), out, i);
    };
  },
  move: movingCollide(false),
  spin: movingCollide(true),
};

function total(hits, out, i) {
  kept.hit = hits;
  let sum = 0;
  for (const hit of hits) sum += hit.penetration.depth;
  out[2 * i] = hits.length;
  out[2 * i + 1] = sum;
}

const main = {
  name: 'polygon-algebra',
  pair,
  concave: pair,
  round: pair,
  move: moving(false),
  spin: moving(true),
  build: building((shapes) => Scene.of(shapes.map(shapeOf))),
  query({ shapes, subject, poses }) {
    const scene = Scene.of(shapes.map(shapeOf)),
      a = shapeOf(subject);
    return (from, to, out) => {
      for (let i = from; i < to; i++) total(scene.penetrations(a.translate(poses[i])), out, i);
    };
  },
  swarm({ shapes, frames }) {
    const bases = shapes.map(({ points }) => new Polygon(points));
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const at = frames[i],
          moved = bases.map((base, k) => base.translate({ x: at[2 * k], y: at[2 * k + 1] }));
        total(Scene.of(moved).pairs(), out, i);
      }
    };
  },
  ray({ shapes, casts, reach }) {
    const scene = Scene.of(shapes.map(shapeOf));
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const found = (kept.hit = scene.raycast(casts[i].from, casts[i].delta, { maxDistance: reach }));
        out[2 * i] = found ? found.hit.distance / reach : 1;
        out[2 * i + 1] = found ? found.hit.normal.x : 0;
      }
    };
  },
  sweep({ shapes, subject, casts }) {
    const scene = Scene.of(shapes.map(shapeOf)),
      a = shapeOf(subject);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const found = (kept.hit = scene.sweep(a.translate(casts[i].from), casts[i].delta));
        out[2 * i] = found ? found.hit.time : 1;
        out[2 * i + 1] = found ? found.hit.normal.x : 0;
      }
    };
  },
  slide({ shapes, subject, casts }) {
    const scene = Scene.of(shapes.map(shapeOf)),
      a = shapeOf(subject);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const { moved } = (kept.hit = moveAndSlide(a.translate(casts[i].from), casts[i].delta, scene));
        out[2 * i] = moved.x;
        out[2 * i + 1] = moved.y;
      }
    };
  },
  crowd({ walls, balls, steer, record }) {
    const scene = Scene.of(walls.map(shapeOf));
    let crowd;
    return (from, to) => {
      for (let i = from; i < to; i++) {
        if (i === 0) crowd = balls.map((ball) => ({ shape: shapeOf(ball) }));
        const bodies = crowd.map(({ shape }) => {
          const { x, y } = shape.center;
          return { shape, delta: steer(x, y, { x: 0, y: 0 }) };
        });
        crowd = moveCrowd(bodies, scene);
        record(() => crowd.map(({ shape }) => shape.center));
      }
    };
  },
  character({ tiles, hero, walk, gravity, jump, wantsJump }) {
    const scene = Scene.of(tiles.map(shapeOf)),
      mover = new Platformer({ up: '+y', gravity });
    let state;
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        if (i === 0) state = mover.spawn(shapeOf(hero));
        ({ state } = mover.step(state, { run: walk, jump: wantsJump[i] ? jump : 0 }, scene));
        const { x, y } = state.shape.centroid;
        out[2 * i] = x;
        out[2 * i + 1] = y;
      }
    };
  },
};

export default [main, collide];
