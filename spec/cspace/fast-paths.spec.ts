// Each shortcut for a usual case, beside the general way that it stands in for.
import { Circle } from 'polygon-algebra';
import { expect, it } from 'vitest';
import { circlePush, isCirclePair } from '../../src/cspace/fast-path/circle-pair.js';
import { contactAt } from '../../src/cspace/contact/edge.js';
import { exposedFaces } from '../../src/cspace/contact/exposed.js';
import { manifoldsAt } from '../../src/cspace/contact/manifold.js';
import { stoppingFace } from '../../src/cspace/contact/stopping-face.js';
import { convexPush } from '../../src/cspace/fast-path/convex-pair.js';
import { Line } from '../../src/cspace/curves.js';
import { obstacleOf } from '../../src/cspace/obstacle/obstacle-of.js';
import { PiecePair } from '../../src/cspace/piece-pair.js';
import { traversePieces, visitorAt } from '../../src/cspace/pairs.js';
import { allOf, only } from '../../src/cspace/colliders.js';
import { PARALLEL_ANGLE, QUANTUM, TOUCH_DISTANCE } from '../../src/math/tolerance.js';
import { Vec2 } from '../../src/math/vec2.js';
import { generalSweep } from '../../src/query/sweep.js';
import { Bvh } from '../../src/spatial/bvh.js';
import { Path, traversePath } from '../../src/spatial/traverse-path.js';
import { expectPoint } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import {
  anyDirection,
  clearPair,
  drawn,
  freeConvex,
  gridConvex,
  law,
  list,
  roundShape,
  SKIPPED,
} from '../support/shapes.js';

const source = drawn((random) => random);

it('a circle is pushed as any convex shape is', () => {
  law(
    6000,
    [source],
    (random) => {
      const isOnGrid = random() < 0.5;
      const number = (low, high) => (isOnGrid ? whole(random, 2 * low, 2 * high) / 2 : random(low, high));
      const circle = new Circle([number(-4, 4), number(-4, 4)], number(0.5, 3));
      const collider = pick(random, [
        roundShape(random, 3, isOnGrid),
        isOnGrid ? gridConvex(random) : freeConvex(random),
      ]);
      if (!isCirclePair(circle, collider)) return SKIPPED;
      const [fast, general] = [circlePush(circle, collider), convexPush(circle, collider)];
      expect(fast?.depth ?? 0).toBeCloseTo(general?.depth ?? 0, 9);
      if (fast) expectPoint(fast.normal, general.normal.x, general.normal.y);
    },
    { keeps: 0.8 },
  );
});

it('a ray enters a round obstacle where any span does', () => {
  law(4000, [source], (random) => {
    const [a, b] = [
      freeConvex(random, 1).inflate(random(0.01, 2)),
      pick(random, [freeConvex, gridConvex])(random, 2),
    ];
    const obstacle = obstacleOf(PiecePair.ofWhole(a, b));
    const [way, reach] = [Vec2.fromAngle(random(0, 7)), random(0, 9)];
    const { curve, from, to } = pick(random, obstacle.boundary());
    const { x, y } =
      random() < 0.3 ? curve.pointAt(random(from, to)) : { x: random(-7, 7), y: random(-7, 7) };
    const general = obstacle.entryOf(
      { curve: new Line(x, y, way.x, way.y), from: 0, to: reach },
      TOUCH_DISTANCE,
    );
    expect(obstacle.entryTime(x, y, way.x, way.y, TOUCH_DISTANCE, reach)).toBeCloseTo(general, 7);
  });
});

it('a path visits the boxes that a plain loop finds on it', () => {
  law(500, [source], (random) => {
    const boxAt = (minX, minY) => ({
      minX,
      minY,
      maxX: minX + whole(random, 0, 3),
      maxY: minY + whole(random, 0, 3),
    });
    const [subject, ...boxes] = list(whole(random, 2, 200), () =>
      boxAt(whole(random, 0, 30), whole(random, 0, 30)),
    );
    const speed = () => pick(random, [0, -0, 1, -1, random(-9, 9)]);
    const path = new Path(random(-1, 1), 0, speed(), speed(), QUANTUM, random(0, 20));
    const visited = [];
    traversePath(Bvh.of(boxes), subject, path, (index) => visited.push(index));
    const isOnPath = ({ minX, minY, maxX, maxY }) =>
      path.lowerBound(minX - subject.maxX, minY - subject.maxY, maxX - subject.minX, maxY - subject.minY) <=
      path.limit;
    expect(visited.sort((a, b) => a - b)).toEqual(boxes.flatMap((box, i) => (isOnPath(box) ? [i] : [])));
  });
});

/** Tries every pair, and then searches again for what is touched. */
function slowSweep(subject, colliders, delta) {
  const timeTo = (obstacle, horizon) => obstacle.entryTime(0, 0, delta.x, delta.y, TOUCH_DISTANCE, horizon);
  let time = 1;
  const visit = (pair) => (time = Math.min(time, timeTo(obstacleOf(pair), 1)));
  traversePieces(subject, colliders, visitorAt(0, 0, Infinity, visit));
  if (time === 1) return null;
  const { x, y } = delta.normalize();
  const manifolds = manifoldsAt(subject, colliders, time * delta.x, time * delta.y);
  const blockers = manifolds.filter(
    (one) => one.blocks(x, y, PARALLEL_ANGLE) && timeTo(one.obstacle, 1 + QUANTUM) < Infinity,
  );
  // Along a tangent nothing blocks yet, and what is entered first stops the move.
  const [earliest] = manifolds.toSorted(
    (p, q) => timeTo(p.obstacle, 1 + QUANTUM) - timeTo(q.obstacle, 1 + QUANTUM) || 0,
  );
  const { manifold, face } = stoppingFace(
    blockers.length > 0 ? blockers : [earliest],
    exposedFaces(manifolds),
    x,
    y,
  );
  return {
    id: contactAt({ manifold, face }, manifold.point, colliders).id,
    point: manifold.point,
    normal: new Vec2(face.nx, face.ny),
    time: time + 0,
  };
}

it('a sweep in one pass gives the careful answer', () => {
  law(
    4000,
    [drawn(clearPair), drawn(anyDirection), source],
    ([a, b, frame], direction, random) => {
      const neighbour = b.translate(frame.direction([whole(random, -4, 4), whole(random, -4, 4)]));
      const colliders = allOf([only(b, 0), only(neighbour, 1)]);
      const delta = Vec2.from(frame.direction(direction)).scale(9);
      const fast = generalSweep(a, colliders, delta);
      expect(fast?.startsInside ?? false).toBe(a.overlaps(b) || a.overlaps(neighbour));
      if (fast?.startsInside) return SKIPPED;
      const slow = slowSweep(a, colliders, delta);
      expect(fast && { time: fast.time, id: fast.edge.id }).toEqual(slow && { time: slow.time, id: slow.id });
      if (!fast) return SKIPPED;
      expectPoint(fast.normal, slow.normal.x, slow.normal.y, 6);
      expect(fast.point.distanceTo(slow.point)).toBeLessThan(QUANTUM);
    },
    { keeps: 0.18 },
  );
});
