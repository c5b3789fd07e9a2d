// check2d: subjects stay out of the tree where they can, which saves a reinsertion per move
import * as Check2d from 'check2d';
import { building, convertPairs, xy } from '../adapter.mjs';

function check2dScene(shapes, options = { isStatic: true }) {
  const system = new Check2d.System();
  return {
    system,
    bodies: shapes.map(({ points, x, y }) => system.createPolygon({ x, y }, xy(points), options)),
  };
}

function check2dPolygon({ points, radius, x, y }) {
  const body = radius ? new Check2d.Circle({ x, y }, radius) : new Check2d.Polygon({ x, y }, xy(points));
  body.bbox = body.getAABBAsBBox();
  return body;
}

function check2dPair({ pairs }) {
  const system = new Check2d.System(),
    { response } = system,
    [as, bs] = convertPairs(pairs, check2dPolygon);
  return (from, to, out) => {
    for (let i = from; i < to; i++) {
      if (!system.checkCollision(as[i], bs[i])) continue;
      out[2 * i] = -response.overlapV.x;
      out[2 * i + 1] = -response.overlapV.y;
    }
  };
}

const check2dMove =
  (spin) =>
  ({ subject, poses, obstacles }) => {
    const system = new Check2d.System(),
      { response } = system;
    const a = check2dPolygon(subject),
      bs = obstacles.map(check2dPolygon);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        a.setPosition(poses[i].x, poses[i].y, false);
        if (spin) a.setAngle(poses[i].angle, false);
        if (!system.checkCollision(a, bs[i])) continue;
        out[2 * i] = -response.overlapV.x;
        out[2 * i + 1] = -response.overlapV.y;
      }
    };
  };

const check2d = {
  name: 'check2d',
  pair: check2dPair,
  concave: check2dPair,
  round: (data) => (data.pairs[0].a.points.length > 1 ? null : check2dPair(data)), // no capsules
  ray({ shapes, casts, reach }) {
    // It gives no normal.
    const { system } = check2dScene(shapes);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const { from: start, delta } = casts[i];
        const hit = system.raycast(start, { x: start.x + delta.x, y: start.y + delta.y });
        out[2 * i] = hit ? Math.hypot(hit.point.x - start.x, hit.point.y - start.y) / reach : 1;
      }
    };
  },
  move: check2dMove(false),
  spin: check2dMove(true),
  build: building(check2dScene),
  query({ shapes, subject, poses }) {
    const { system } = check2dScene(shapes),
      a = check2dPolygon(subject);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        let hits = 0,
          sum = 0;
        a.setPosition(poses[i].x, poses[i].y, false);
        for (const b of system.search(a.getAABBAsBBox())) {
          if (system.checkCollision(a, b)) {
            hits++;
            sum += system.response.overlap;
          }
        }
        out[2 * i] = hits;
        out[2 * i + 1] = sum;
      }
    };
  },
  swarm({ shapes, frames }) {
    // not checkAll(), which tests each pair twice
    const { system, bodies } = check2dScene(shapes, { padding: 0.5 });
    bodies.forEach((body, k) => {
      body.userData = k;
    });
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const at = frames[i];
        let hits = 0,
          sum = 0;
        for (let k = 0; k < bodies.length; k++) bodies[k].setPosition(at[2 * k], at[2 * k + 1]);
        for (const a of bodies) {
          for (const b of system.search(a.bbox)) {
            if (a.userData < b.userData && system.checkCollision(a, b)) {
              hits++;
              sum += system.response.overlap;
            }
          }
        }
        out[2 * i] = hits;
        out[2 * i + 1] = sum;
      }
    };
  },
};

export default [check2d];
