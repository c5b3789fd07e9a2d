import { Capsule, Circle, Polygon, Region } from 'polygon-algebra';
import { moveAndSlide, moveCrowd } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { isInside } from '../oracles/geometry.js';
import { box, expectPoint, expectRefusal, square } from '../support/helpers.js';
import { itInFull } from '../support/law.js';
import { pick } from '../support/random.js';
import { drawn, freeConvex, freeStar, law, list, roundShape } from '../support/shapes.js';

const open = Scene.of([]);
const ball = (x, y, radius = 8) => new Circle([x, y], radius);
const worstOverlap = (crowd) =>
  Math.max(
    0,
    ...Scene.of(crowd)
      .pairs()
      .map(({ penetration }) => penetration.depth),
  );

it.each([
  [1, 1, -2, 2],
  [3, 1, -1, 3],
  [Infinity, 1, 0, 4],
  [Infinity, Infinity, 0, 0],
])('weights of %d and %d share an overlap of 4 as %d and %d', (first, second, a, b) => {
  for (const make of [(x) => ball(x, 0, 5), (x) => square(x, 0), (x) => ball(x, 0, 2).inflate(3)]) {
    const [left, right] = moveCrowd(
      [
        { shape: make(0), weight: first },
        { shape: make(6), weight: second },
      ],
      open,
    );
    expectPoint(left.moved, a, 0);
    expectPoint(right.moved, b, 0);
  }
});

it('circles are pushed as any other shapes would be', () => {
  law(200, [drawn((random) => random)], (random) => {
    const bodies = list(6, () => ({
      shape: ball(random(0, 20), random(0, 20), random(2, 8)),
      weight: random(1, 3),
    }));
    const capsules = bodies.map(({ shape: { center, radius }, weight }) => ({
      shape: new Capsule(center, center, radius),
      weight,
    }));
    const twins = moveCrowd(capsules, open);
    moveCrowd(bodies, open).forEach(({ moved }, i) =>
      expectPoint(moved, twins[i].moved.x, twins[i].moved.y, 6),
    );
  });
});

it('a crowd that is clear and has no delta comes back as it was', () => {
  const bodies = [ball(0, 8), ball(16, 8), square(29, 5)].map((shape) => ({ shape }));
  moveCrowd(bodies, Scene.of([box(-99, 99, -9, 0)])).forEach(({ shape }, i) =>
    expect(shape).toBe(bodies[i].shape),
  );
  expect(moveCrowd([], open)).toEqual([]);
});

it('a lone body moves as in moveAndSlide, and sees the same walls', () => {
  const scene = Scene.of([
    { shape: box(10, 11, -99, 99), sensor: true },
    { shape: box(20, 21, -99, 99), isOpen: true },
    box(40, 40.01, -99, 99),
  ]);
  const where = (item) => !item.isOpen;
  const [{ moved }] = moveCrowd([{ shape: ball(0, 0), delta: [900, 30] }], scene, { where });
  expect(moved).toEqual(moveAndSlide(ball(0, 0), [900, 30], scene, { where }).moved);
  expectPoint(moved, 32, 30);
});

it('a body that fits nowhere stays, and the others make room', () => {
  const bodies = [{ shape: box(-99, 99, 0, 4), delta: [1, 1] }, { shape: ball(0, 4, 2) }];
  const [plank, other] = moveCrowd(bodies, Scene.of([ball(0, 0, 20).negate()]));
  expect(plank.shape).toBe(bodies[0].shape);
  expectPoint(other.moved, 0, 2);
});

it('no body ends in a wall or beyond one, however hard it is pressed', () => {
  law(25, [drawn((random) => random)], (random) => {
    const pen = [
      box(-21, 21, -10.001, -10),
      box(-21, 21, 10, 10.001),
      box(-20.001, -20, -11, 11),
      box(20, 20.001, -11, 11),
    ];
    const walls = [
      ...pen,
      ...list(3, () => pick(random, [freeStar, roundShape])(random, 2).translate([random(-15, 15), 0])),
    ];
    const scene = Scene.of(walls);
    const ring = new Region([box(0, 3, 0, 3), box(1, 2, 1, 2).negate()]);
    let crowd = list(14, () => ({
      shape: pick(random, [
        ball(0, 0, random(0.2, 2)),
        freeConvex(random, 1),
        freeStar(random, 1),
        ring,
      ]).translate([random(-12, 12), pick(random, [-6, 5])]),
    })).filter(({ shape }) => !scene.overlaps(shape));
    const weights = crowd.map(() => pick(random, [1, 1, 0.01, 50, Infinity]));
    const push = [random(-3, 3), random(-3, 3)];
    for (let step = 0; step < 25; step++) {
      const bodies = crowd.map(({ shape }, i) => ({
        shape,
        weight: weights[i],
        delta: random() < 0.05 ? [random(-99, 99), 0] : push,
      }));
      crowd = moveCrowd(bodies, scene, { iterations: pick(random, [1, 8, 20]) });
      for (const { shape } of crowd) {
        const { minX, maxX, minY, maxY } = shape.bounds;
        expect(Math.max(-minX - 20, maxX - 20, -minY - 10, maxY - 10)).toBeLessThan(1e-4);
        expect(walls.filter((wall) => isInside(shape, wall))).toEqual([]);
      }
    }
  });
});

itInFull('300 balls flow through a doorway to one spot, and then stand still', () => {
  const scene = Scene.of([
    box(-500, 500, -300, 300).negate(),
    box(-10, 10, 30, 300),
    box(-10, 10, -300, -30),
  ]);
  let crowd = list(300, (i) => ({ shape: ball(-300 + 17 * Math.floor(i / 20), -165 + 17 * (i % 20)) }));
  const step = (iterations) => {
    const bodies = crowd.map(({ shape }) => {
      const way = shape.center.negate().add([shape.center.x < 0 ? 30 : 250, 0]);
      return { shape, delta: way.scale(Math.min(1, 2 / way.length)) };
    });
    crowd = moveCrowd(bodies, scene, { iterations });
  };
  for (let frame = 0; frame < 1500; frame++) step();
  expect(Math.min(...crowd.map(({ shape }) => shape.center.x))).toBeGreaterThan(0);
  expect(Math.max(...crowd.map(({ moved }) => moved.length))).toBeLessThan(0.01);
  const overlap = worstOverlap(crowd);
  expect(overlap).toBeLessThan(16 / 3);
  for (let frame = 0; frame < 20; frame++) step(64);
  expect(worstOverlap(crowd)).toBeLessThan(overlap / 3);
});

it('balls that start on one spot spread in all directions', () => {
  const { width, height } = Polygon.hull(
    moveCrowd(
      list(30, () => ({ shape: ball(0, 0) })),
      open,
      { iterations: 200 },
    ).map(({ moved }) => moved),
  ).bounds;
  expect(Math.max(width / height, height / width)).toBeLessThan(2);
});

it('names the body that is bad', () => {
  const withSecond = (body, options) => () => moveCrowd([{ shape: ball(0, 0) }, body], open, options);
  const shape = ball(0, 0);
  expectRefusal(withSecond({ shape, weight: 0 }), 'out-of-range', /^bodies\[1]\.weight is 0/);
  expectRefusal(withSecond({ shape, weight: -Infinity }), 'not-finite', /^bodies\[1]\.weight/);
  expectRefusal(withSecond({ shape, delta: [NaN, 0] }), 'not-finite', /^bodies\[1]\.delta\.x is NaN/);
  expect(withSecond(shape)).toThrow(/^bodies\[1]\.shape must be/);
  expect(withSecond(null)).toThrow(/^bodies\[1] must be/);
  expect(() => moveCrowd({ shape }, open)).toThrow(/^bodies must be a list/);
  for (const iterations of [-1, 1.5, 1e6])
    expectRefusal(withSecond({ shape }, { iterations }), 'out-of-range', /^iterations/);
});

it.each([7, 11, 25, 40])('bodies that go %d in a step do not pass through each other', (speed) => {
  for (const at of [(x) => ball(x, 0, 5), (x) => square(x, 0)]) {
    const xsOf = (bodies) => moveCrowd(bodies, open).map(({ shape }) => shape.centroid.x);
    const near = (...xs) => xs.map((x) => expect.closeTo(x, 9));
    expect(
      xsOf([
        { shape: at(-10), delta: [speed, 0] },
        { shape: at(0), weight: Infinity },
      ]),
    ).toEqual(near(-10, 0));
    expect(
      xsOf([
        { shape: at(-6), delta: [speed, 0] },
        { shape: at(6), delta: [-speed, 0] },
      ]),
    ).toEqual(near(-5, 5));
  }
});
