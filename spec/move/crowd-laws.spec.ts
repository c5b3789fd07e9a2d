import { Capsule, Circle, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, moveCrowd } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { box, expectPoint, expectRefusal, square } from '../support/helpers.js';
import { itInFull } from '../support/law.js';
import { anyVector } from '../support/motion.js';
import { pick, whole } from '../support/random.js';
import { drawn, law, list, note } from '../support/shapes.js';

const source = drawn((random) => random);
const open = Scene.of([]);
const anyWeight = (random) => pick(random, [1, 1, 5e-324, 0.01, 3, 1000, 1e308, Infinity]);

/** A body about the origin that is `size` high. */
const bodyOf = (random, size) =>
  pick(random, [
    new Circle([0, 0], size / 2),
    Polygon.rectangle(-size / 2, -size / 2, size * random(0.6, 1.4), size),
    new Capsule([-size / 4, 0], [size / 4, 0], size / 2),
    Polygon.regular(8, size / 2),
  ]);

/** Bodies of mixed shapes, sizes and weights, clear of each other, on a grid in the box from 0 to 130. */
const scattered = (random, count) =>
  list(count, (i) => ({
    shape: bodyOf(random, random(6, 14)).translate([15 + 25 * (i % 5), 15 + 25 * Math.floor(i / 5)]),
    weight: anyWeight(random),
  }));

const stepped = (bodies, scene, options) =>
  moveCrowd(bodies, scene, options).map((result, i) => ({ ...bodies[i], ...result }));

const worstOverlap = (bodies) =>
  Math.max(
    0,
    ...Scene.of(bodies)
      .pairs()
      .map(({ penetration }) => penetration.depth),
  );

it('bodies in a corridor keep their order, whatever their weights', () => {
  law(60, [source], (random) => {
    const corridor = Scene.of([box(0, 260, -8, 8).negate()]);
    const speed = pick(random, [1, 3, 30]);
    const places = list(whole(random, 2, 10), (i) => [random(), i])
      .sort(([a], [b]) => a - b)
      .map(([, place]) => place);
    let bodies = places.map((place) => ({
      place,
      shape: bodyOf(random, random(13, 16)).translate([15 + 25 * place, 0]),
      weight: anyWeight(random),
      delta: [speed * pick(random, [0, 1, 1, -1, random(-1, 1)]), 0],
    }));
    for (let frame = 0; frame < 300 / speed; frame++) {
      note(frame, bodies);
      bodies = stepped(bodies, corridor);
      const xs = bodies.toSorted((a, b) => a.place - b.place).map(({ shape }) => shape.centroid.x);
      expect(xs).toEqual(xs.toSorted((a, b) => a - b));
    }
    expect(worstOverlap(bodies)).toBeLessThan(13 / 2);
  });
});

it('nobody is moved much further than the fastest delta, in a crowd that begins clear', () => {
  law(300, [source], (random) => {
    const speed = pick(random, [2, 10, 25]);
    const bodies = scattered(random, 25).map((body) => ({
      ...body,
      delta: anyVector(random, pick(random, [0, speed])),
    }));
    const fastest = Math.max(...bodies.map(({ delta }) => delta.length));
    for (const { moved } of moveCrowd(bodies, Scene.of([box(0, 130, 0, 130).negate()])))
      expect(moved.length).toBeLessThanOrEqual(2 * fastest);
  });
});

it('a crowd with one constant delta comes to rest', () => {
  law(12, [source], (random) => {
    const [room, delta] = [
      Scene.of([box(0, 130, 0, 130).negate()]),
      Vec2.fromAngle(random(0.3, 1.2)).scale(random(1, 3)),
    ];
    let bodies = scattered(random, 20).map((body) => ({ ...body, delta }));
    for (let frame = 0; frame < 600; frame++) bodies = stepped(bodies, room);
    expect(Math.max(...bodies.map(({ moved }) => moved.length))).toBeLessThan(delta.length / 20);
  });
});

it('bodies that collides parts do not affect each other', () => {
  law(60, [source], (random) => {
    const room = Scene.of([box(0, 130, 0, 130).negate(), new Circle([65, 65], 3)]);
    const teams = list(2, (team) =>
      scattered(random, 15).map((body) => ({
        ...body,
        team,
        shape: random() < 0.3 ? new Circle([40, 40], 5) : body.shape,
        delta: anyVector(random, pick(random, [0, 1, 1, 12])),
      })),
    );
    const mixed = teams[0].flatMap((body, i) => [body, teams[1][i]]);
    const together = stepped(mixed, room, { collides: (a, b) => a.team === b.team });
    teams.forEach((bodies, team) =>
      moveCrowd(bodies, room).forEach(({ moved }, i) =>
        expectPoint(together[2 * i + team].moved, moved.x, moved.y, 9),
      ),
    );
  });
});

it('a weight of Infinity is never pushed, pushes what can give way, and is stopped by what cannot', () => {
  const after = (other, walls) => {
    let bodies = [
      { shape: new Circle([0, 0], 12), weight: Infinity, delta: [1, 0] },
      { shape: new Circle([24, 0], 12), ...other },
    ];
    for (let frame = 0; frame < 60; frame++) bodies = stepped(bodies, Scene.of(walls));
    return bodies.map(({ shape }) => shape.center.x);
  };
  expect(after({ weight: 1e9, delta: [-0.5, 0] }, [])).toEqual([60, 84]);
  expect(after({ weight: Infinity }, [])).toEqual([0, 24]);
  expect(after({}, [box(-99, 36, -12, 12).negate()])[0]).toBeLessThanOrEqual(24 / 8);
});

itInFull('a jam of 2,000 stands still, and 300 in a corner keep their room', () => {
  let horde = list(2000, (i) => ({
    shape: new Circle(Vec2.fromAngle(2.39996 * i).scale(9 * Math.sqrt(i + 0.5)), 8),
  }));
  for (let frame = 0; frame < 120; frame++)
    horde = stepped(
      horde.map(({ shape }) => ({ shape, delta: shape.center.normalize().scale(-2) })),
      open,
    );
  const moves = horde.map(({ moved }) => moved.length);
  expect(moves.reduce((sum, move) => sum + move) / 2000).toBeLessThan(0.1);
  expect(Math.max(...moves)).toBeLessThan(4);
  expect(worstOverlap(horde)).toBeLessThan(8);

  let cornered = list(300, (i) => ({
    shape: new Circle([9 + 17 * (i % 17), 9 + 17 * Math.floor(i / 17)], 8),
    delta: [-2, -2],
  }));
  for (let frame = 0; frame < 200; frame++)
    cornered = stepped(cornered, Scene.of([box(0, 999, 0, 999).negate()]));
  expect(worstOverlap(cornered)).toBeLessThan(8);
});

it('bodies on one spot spread into a clump, and each meets only a few others', () => {
  let pairs = 0;
  const collides = () => ++pairs > 0;
  const spread = moveCrowd(
    list(900, () => ({ shape: box(0, 16, 0, 32) })),
    open,
    { collides },
  );
  const { width, height } = Polygon.hull(spread.map(({ moved }) => moved)).bounds;
  expect(Math.max(width / 16, height / 32)).toBeLessThan(40);
  expect(pairs).toBeLessThan(900 * 100);
});

it('a fast body makes only those near it take substeps', () => {
  const calm = list(400, (i) => ({
    shape: new Circle([17 * (i % 20), 17 * Math.floor(i / 20)], 8),
    delta: [1, 0],
  }));
  const pairsAmong = (bodies) => {
    let pairs = 0;
    moveCrowd(bodies, open, { collides: () => ++pairs > 0 });
    return pairs;
  };
  expect(pairsAmong([...calm, { shape: new Circle([-500, 0], 1), delta: [0, 30] }])).toBe(pairsAmong(calm));
});

it('reports what each body met, by its own move or by a push, and whether it is trapped', () => {
  const [wall, coin] = [{ shape: box(20, 99, -99, 99) }, { shape: square(-20, 50, 2), sensor: true }];
  const level = Scene.of([wall, coin]);
  const bodies = [
    { shape: new Circle([-40, 50], 5), delta: [90, 0] },
    { shape: new Circle([14.5, -50], 5) },
    { shape: new Circle([4.5, -50], 5), delta: [2, 0] },
    { shape: new Circle([60, 0], 5), delta: [1, 0] },
  ];
  const [runner, pushed, pusher, buried] = moveCrowd(bodies, level, { maxPushOut: 10 });
  moveAndSlide(bodies[0].shape, [90, 0], level).hits.forEach(({ point, normal }, i) => {
    expectPoint(runner.hits[i].point, point.x, point.y);
    expect(runner.hits[i].normal).toEqual(normal);
  });
  expect(runner.hits.map(({ item }) => item)).toEqual([coin, wall]);
  expect(pushed.hits.map(({ item }) => item)).toEqual([wall]);
  expect(pusher).toMatchObject({ hits: [], trapped: false });
  expect(buried).toMatchObject({ shape: bodies[3].shape, trapped: true });
  expect(() => moveCrowd(bodies, level, { collides: true })).toThrow(/^collides must be a function/);
  expectRefusal(() => moveCrowd(bodies, level, { maxPushOut: -1 }), 'out-of-range', /^maxPushOut/);
});
