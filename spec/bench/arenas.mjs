// Keeping an octagon inside an arena. The peers have no arenas, so their users put a box behind each wall, and push the body out of each.
import { Polygon as CollisionsPolygon, Result } from 'collisions';
import SAT from 'sat';
import { Polygon, Vec2 } from '../../dist/index.js';
import { seeded } from '../support/random.js';
import { times } from './shapes.mjs';
import { interleave } from './timer.mjs';

const COUNT = 1024;
const random = seeded(5);
const pointsOf = ({ vertices }) => vertices.map(({ x, y }) => [x, y]);
const doMeet = (a, b) => a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;

/** Each makes a function that gives one body's new shape, or its move. */
const CONTENDERS = {
  ours: (bodies, walls, arena) => (i) => bodies[i].keepInside(arena),
  sat(bodies, walls) {
    const convert = (shape) =>
      Object.assign(
        new SAT.Polygon(
          new SAT.Vector(),
          pointsOf(shape).map(([x, y]) => new SAT.Vector(x, y)),
        ),
        { bounds: shape.bounds },
      );
    const [own, boxes, response] = [bodies.map(convert), walls.map(convert), new SAT.Response()];
    return (i) => {
      const body = own[i];
      body.pos.x = body.pos.y = 0;
      for (const box of boxes)
        if (doMeet(body.bounds, box.bounds) && SAT.testPolygonPolygon(body, box, response.clear()))
          body.pos.sub(response.overlapV);
      return body.pos;
    };
  },
  collisions(bodies, walls) {
    const convert = (shape) => new CollisionsPolygon(0, 0, pointsOf(shape));
    const [own, boxes, result] = [bodies.map(convert), walls.map(convert), new Result()];
    return (i) => {
      const body = own[i];
      body.x = body.y = 0;
      for (const box of boxes) {
        if (!body.collides(box, result)) continue;
        body.x -= result.overlap * result.overlap_x;
        body.y -= result.overlap * result.overlap_y;
      }
      return body;
    };
  },
};

export const kept = { result: null };

export function printArenas(seconds) {
  console.log('\narenas (median ns per keepInside; bodies that are still outside; our lead)');
  const arenas = {
    'a room of 4 walls': Polygon.rectangle(-100, -100, 200, 200),
    'an arena of 8 walls': Polygon.regular(8, 100),
  };
  for (const [name, floor] of Object.entries(arenas)) {
    const arena = floor.negate();
    const walls = floor.edges.map(({ start, end, normal }) =>
      Polygon.solid([start, end, end.add(normal.scale(20)), start.add(normal.scale(20))]),
    );
    const bodies = times(COUNT, (i) => {
      const { start, end, normal } = floor.edges[i % walls.length];
      return Polygon.regular(8, 5, start.lerp(end, random()).subtract(normal.scale(random(1, 4)))).rotate(
        random(0, 7),
      );
    });
    const calls = Object.values(CONTENDERS).map((make) => make(bodies, walls, arena));
    const runs = calls.map((call) => (from, to) => {
      for (let i = from; i < to; i++) kept.result = call(i);
    });
    const medians = interleave(runs, COUNT, { seconds }).map(({ median }) => median);
    const outside = calls.map(
      (call) =>
        bodies.filter(
          (body, i) =>
            !(call(i) instanceof Polygon ? call(i) : body.translate(Vec2.from(call(i)))).isInside(arena),
        ).length,
    );
    const cells = Object.keys(CONTENDERS).map((who, i) => `${who} ${medians[i].toFixed(0)} (${outside[i]})`);
    console.log(
      `  ${name.padEnd(22)}${cells.join('  ')}  ${(Math.min(...medians.slice(1)) / medians[0]).toFixed(2)}x`,
    );
    if (outside[0] > 0) process.exitCode = 1;
  }
}
