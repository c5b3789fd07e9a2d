// sat: no bounds test and no index of its own
import SAT from 'sat';
import { convertPairs } from '../adapter.mjs';

const satPolygon = ({ points, x, y }) =>
  new SAT.Polygon(
    new SAT.Vector(x, y),
    points.map((p) => new SAT.Vector(p[0], p[1])),
  );

const satMove =
  (spin) =>
  ({ subject, poses, obstacles }) => {
    const a = satPolygon(subject),
      bs = obstacles.map(satPolygon),
      response = new SAT.Response();
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        a.pos.x = poses[i].x;
        a.pos.y = poses[i].y;
        if (spin) a.setAngle(poses[i].angle);
        if (!SAT.testPolygonPolygon(a, bs[i], response.clear())) continue;
        out[2 * i] = -response.overlapV.x;
        out[2 * i + 1] = -response.overlapV.y;
      }
    };
  };

const sat = {
  name: 'sat',
  pair({ pairs }) {
    const [as, bs] = convertPairs(pairs, satPolygon),
      response = new SAT.Response();
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        if (!SAT.testPolygonPolygon(as[i], bs[i], response.clear())) continue;
        out[2 * i] = -response.overlapV.x;
        out[2 * i + 1] = -response.overlapV.y;
      }
    };
  },
  round({ pairs }) {
    if (pairs[0].a.points.length > 1) return null; // no capsules
    const [as, bs] = convertPairs(pairs, (shape) =>
        shape.radius ? new SAT.Circle(new SAT.Vector(shape.x, shape.y), shape.radius) : satPolygon(shape),
      ),
      test = pairs[0].b.radius ? SAT.testCircleCircle : SAT.testCirclePolygon,
      response = new SAT.Response();
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        if (!test(as[i], bs[i], response.clear())) continue;
        out[2 * i] = -response.overlapV.x;
        out[2 * i + 1] = -response.overlapV.y;
      }
    };
  },
  move: satMove(false),
  spin: satMove(true),
};

export default [sat];
