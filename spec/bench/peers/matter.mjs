// matter-js: has no spatial index, so no `build` or `query`
import Matter from 'matter-js';
import { convertPairs, xy } from '../adapter.mjs';
import { worldPoints } from '../reference.mjs';

const { Body, Bounds, Collision, Detector, Vertices } = Matter;

function matterBody(shape) {
  // matter positions a body by its centroid
  const vertices = xy(worldPoints(shape));
  return Body.create({ vertices, position: Vertices.centre(vertices) });
}

const matterMove =
  (spin) =>
  ({ subject, poses, obstacles }) => {
    const a = matterBody(subject),
      bs = obstacles.map(matterBody);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        Body.setPosition(a, poses[i]);
        if (spin) Body.setAngle(a, poses[i].angle);
        const hit = Bounds.overlaps(a.bounds, bs[i].bounds) && Collision.collides(a, bs[i]);
        if (hit) {
          out[2 * i] = hit.penetration.x;
          out[2 * i + 1] = hit.penetration.y;
        }
      }
    };
  };

const matter = {
  name: 'matter-js',
  pair({ pairs }) {
    const [as, bs] = convertPairs(pairs, matterBody);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const hit = Bounds.overlaps(as[i].bounds, bs[i].bounds) && Collision.collides(as[i], bs[i]);
        if (!hit) continue;
        const sign = hit.bodyA === as[i] ? 1 : -1;
        out[2 * i] = sign * hit.penetration.x;
        out[2 * i + 1] = sign * hit.penetration.y;
      }
    };
  },
  move: matterMove(false),
  spin: matterMove(true),
  swarm({ shapes, frames }) {
    const bodies = shapes.map(matterBody),
      detector = Detector.create(),
      position = { x: 0, y: 0 };
    const centroids = shapes.map(({ points }) => Vertices.centre(xy(points)));
    Detector.setBodies(detector, bodies);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const at = frames[i];
        let hits = 0,
          sum = 0;
        for (let k = 0; k < bodies.length; k++) {
          position.x = at[2 * k] + centroids[k].x;
          position.y = at[2 * k + 1] + centroids[k].y;
          Body.setPosition(bodies[k], position);
        }
        for (const hit of Detector.collisions(detector)) {
          hits++;
          sum += hit.depth;
        }
        out[2 * i] = hits;
        out[2 * i + 1] = sum;
      }
    };
  },
};

export default [matter];
