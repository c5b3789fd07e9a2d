// collisions
import { Circle, Collisions, Polygon as CollisionsPolygon, Result } from 'collisions';
import Flatbush from 'flatbush';
import { building, convertPairs } from '../adapter.mjs';
import { bounds } from '../reference.mjs';

const collisionsPolygon = ({ points, radius, x, y }) =>
  radius ? new Circle(x, y, radius) : new CollisionsPolygon(x, y, points);

function collisionsScene(shapes, padding = 0) {
  const system = new Collisions();
  return {
    system,
    bodies: shapes.map(({ points, x, y }) => system.createPolygon(x, y, points, 0, 1, 1, padding)),
  };
}

function collisionsMove({ subject, poses, obstacles }) {
  const a = collisionsPolygon(subject),
    bs = obstacles.map(collisionsPolygon),
    result = new Result();
  return (from, to, out) => {
    for (let i = from; i < to; i++) {
      a.x = poses[i].x;
      a.y = poses[i].y;
      a.angle = poses[i].angle;
      if (!a.collides(bs[i], result)) continue;
      out[2 * i] = -result.overlap * result.overlap_x;
      out[2 * i + 1] = -result.overlap * result.overlap_y;
    }
  };
}

const collisions = {
  name: 'collisions',
  pair({ pairs }) {
    const [as, bs] = convertPairs(pairs, collisionsPolygon),
      result = new Result();
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        if (!as[i].collides(bs[i], result)) continue;
        out[2 * i] = -result.overlap * result.overlap_x;
        out[2 * i + 1] = -result.overlap * result.overlap_y;
      }
    };
  },
  round: (data) => (data.pairs[0].a.points.length > 1 ? null : collisions.pair(data)), // no capsules
  move: collisionsMove,
  spin: collisionsMove,
  build: building(collisionsScene),
  query({ shapes, subject, poses }) {
    // remove + insert, because update() visits every body
    const { system } = collisionsScene(shapes),
      a = collisionsPolygon(subject),
      result = new Result();
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        let hits = 0,
          sum = 0;
        a.x = poses[i].x;
        a.y = poses[i].y;
        system.insert(a);
        for (const b of a.potentials())
          if (a.collides(b, result)) {
            hits++;
            sum += result.overlap;
          }
        system.remove(a);
        out[2 * i] = hits;
        out[2 * i + 1] = sum;
      }
    };
  },
  swarm({ shapes, frames }) {
    const { system, bodies } = collisionsScene(shapes, 0.5),
      result = new Result();
    bodies.forEach((body, k) => {
      body.id = k;
    });
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const at = frames[i];
        let hits = 0,
          sum = 0;
        for (let k = 0; k < bodies.length; k++) {
          bodies[k].x = at[2 * k];
          bodies[k].y = at[2 * k + 1];
        }
        system.update();
        for (const a of bodies) {
          for (const b of a.potentials())
            if (a.id < b.id && a.collides(b, result)) {
              hits++;
              sum += result.overlap;
            }
        }
        out[2 * i] = hits;
        out[2 * i + 1] = sum;
      }
    };
  },
};

// flatbush with the narrow phase of `collisions`: what a careful user would assemble

function flatbushOf(boxes, at) {
  const index = new Flatbush(boxes.length);
  for (let k = 0; k < boxes.length; k++) {
    const box = boxes[k],
      x = at[2 * k],
      y = at[2 * k + 1];
    index.add(box[0] + x, box[1] + y, box[2] + x, box[3] + y);
  }
  index.finish();
  return index;
}

const localBoxes = (shapes) => shapes.map(({ points }) => bounds(points));

function positions(shapes) {
  const at = new Float64Array(2 * shapes.length);
  shapes.forEach(({ x, y }, k) => {
    at[2 * k] = x;
    at[2 * k + 1] = y;
  });
  return at;
}

const hybridScene = (shapes) => ({
  bodies: shapes.map(collisionsPolygon),
  index: flatbushOf(localBoxes(shapes), positions(shapes)),
});

const hybrid = {
  name: 'flatbush + collisions',
  build: building(hybridScene),
  query({ shapes, subject, poses }) {
    const { bodies, index } = hybridScene(shapes),
      a = collisionsPolygon(subject),
      result = new Result();
    const [x0, y0, x1, y1] = bounds(subject.points);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const x = (a.x = poses[i].x),
          y = (a.y = poses[i].y);
        let hits = 0,
          sum = 0;
        for (const k of index.search(x + x0, y + y0, x + x1, y + y1)) {
          if (a.collides(bodies[k], result, false)) {
            hits++;
            sum += result.overlap;
          }
        }
        out[2 * i] = hits;
        out[2 * i + 1] = sum;
      }
    };
  },
  swarm({ shapes, frames }) {
    const bodies = shapes.map(collisionsPolygon),
      boxes = localBoxes(shapes),
      result = new Result();
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const at = frames[i],
          index = flatbushOf(boxes, at);
        let hits = 0,
          sum = 0;
        for (let k = 0; k < bodies.length; k++) {
          bodies[k].x = at[2 * k];
          bodies[k].y = at[2 * k + 1];
        }
        for (let k = 0; k < bodies.length; k++) {
          const a = bodies[k],
            box = boxes[k];
          for (const j of index.search(a.x + box[0], a.y + box[1], a.x + box[2], a.y + box[3])) {
            if (k < j && a.collides(bodies[j], result, false)) {
              hits++;
              sum += result.overlap;
            }
          }
        }
        out[2 * i] = hits;
        out[2 * i + 1] = sum;
      }
    };
  },
};

export default [collisions, hybrid];
