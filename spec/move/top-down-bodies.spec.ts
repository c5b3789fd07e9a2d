import { Capsule, Circle, Polygon, Region, Vec2 } from 'polygon-algebra';
import { isWall, moveAndSlide } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { box, expectPoint, square, xy } from '../support/helpers.js';
import { list } from '../support/shapes.js';

const ball = (x, y, radius = 5) => new Circle([x, y], radius);

/** The results of some steps, each from the last. */
function run(shape, scene, count, deltaOf) {
  let result = { shape };
  return list(count, () => (result = moveAndSlide(result.shape, deltaOf(result), scene)));
}

describe('along arcs', () => {
  it('a ball goes round the inside of an arena at full speed', () => {
    const tangent = ({ shape }) => shape.center.perpendicular().normalize().scale(3);
    const steps = run(ball(95, 0), Scene.of([ball(0, 0, 100).negate()]), 250, tangent);
    // Within a step, its speed is the part of the move that runs along the wall.
    const angle = Math.atan(Math.sinh(3 / 95));
    steps.forEach(({ shape }, i) =>
      expectPoint(shape.center, 95 * Math.cos(angle * (i + 1)), 95 * Math.sin(angle * (i + 1)), 6),
    );
    expect(Math.min(...steps.map(({ moved }) => moved.length))).toBeGreaterThan(2.999);
  });

  it.each([0.001, -0.001, 4, -9])(
    'a ball that is %d off centre passes a pillar on that side, and never stalls',
    (offset) => {
      const steps = run(ball(-30, offset), Scene.of([ball(0, 0, 10)]), 150, () => [2, 0]);
      expect(steps.at(-1).shape.center.y).toBeCloseTo(15 * Math.sign(offset), 6);
      const speeds = steps.slice(10).map(({ moved }) => moved.length);
      for (let i = 1; i < speeds.length; i++) expect(speeds[i]).toBeGreaterThan(speeds[i - 1] - 0.01);
    },
  );

  it('a ball comes to rest in a wedge of circles', () => {
    const { shape, moved } = run(ball(3, 30), Scene.of([ball(-12, 0, 10), ball(12, 0, 10)]), 60, () => [
      0, -2,
    ]).at(-1);
    expectPoint(shape.center, 0, 9);
    expectPoint(moved, 0, 0, 12);
  });

  it('a head-on bounce comes straight back', () => {
    const { shape, velocity } = moveAndSlide(ball(-30, -40), [30, 40], Scene.of([ball(0, 0, 20)]), {
      response: 'bounce',
    });
    expectPoint(shape.center, -30, -40);
    expectPoint(velocity, -30, -40);
  });
});

describe.each([
  ['a box', square(0, 0)],
  ['a ball', ball(0, 0)],
  ['a capsule', new Capsule([-3, 0], [3, 0], 5)],
  ['a ring', new Region([square(0, 0), square(0, 0, 6).negate()])],
])('%s', (_, body) => {
  it.each([0, 0.3, 1, 2.5])(
    'passes along a tiled corridor of exactly its width, turned by %d and rounded',
    (angle) => {
      const rounded = (wall) =>
        Polygon.solid(
          wall.rotate(angle, [0, 0]).vertices.map((v) => xy(v).map((n) => Math.round(n * 1e6) / 1e6)),
        );
      const walls = list(12, (i) => [square(10 * i - 10, 10), square(10 * i - 10, -10)]).flat();
      const steps = run(body.rotate(angle, [0, 0]), Scene.of(walls.map(rounded)), 40, () =>
        Vec2.fromAngle(angle).scale(2),
      );
      expect(steps.at(-1).shape.centroid.length).toBeCloseTo(80, 4);
    },
  );

  it('bounces once on a seam, and off both walls of a corner', () => {
    const tiles = list(6, (i) => square(10 * i - 25, -15));
    const onSeam = moveAndSlide(body.translate([-2, 0]), [4, -10], Scene.of(tiles), { response: 'bounce' });
    expectPoint(onSeam.velocity, 4, 10);
    const wall = box(body.bounds.maxX + 5, 99, -99, 99);
    const inCorner = moveAndSlide(body, [10, -10], Scene.of([...tiles, wall]), { response: 'bounce' });
    expectPoint(inCorner.velocity, -10, 10);
    expectPoint(inCorner.moved, 0, 0);
  });

  it('keeps the velocity that runs along a wall, and none after a stop', () => {
    const scene = Scene.of([box(-99, 99, -20, -10)]);
    expectPoint(moveAndSlide(body, [4, -10], scene).velocity, 4, 0);
    expectPoint(moveAndSlide(body, [4, -10], scene, { response: 'stop' }).velocity, 0, 0);
    expectPoint(moveAndSlide(body, [4, 10], scene).velocity, 4, 10);
  });
});

it('contacts has each face of one item, and hits has that item once', () => {
  const room = box(-10, 20, -10, 20).negate();
  const { contacts, hits } = moveAndSlide(square(0, 0), [40, -20], Scene.of([room]));
  expect(contacts.map(({ normal }) => xy(normal))).toEqual([
    [0, 1],
    [-1, 0],
  ]);
  expect(hits).toEqual([contacts[0]]);
});

it('isWall holds for what blocks a mover from every side', () => {
  const shape = square(0, 0);
  const items = [
    shape,
    { shape },
    { shape, velocity: [1, 0] },
    { shape, sensor: true },
    { shape, oneWay: true },
    { shape, ladder: true },
  ];
  expect(items.filter(isWall)).toEqual(items.slice(0, 3));
});

describe('a turn', () => {
  const plank = box(-20, 20, -1, 1);
  const post = square(10, 10, 1);

  it('is refused, with a hit, if the body would pass through a post', () => {
    const result = moveAndSlide(plank, [0, 0], Scene.of([post]), { turn: Math.PI / 2 });
    expect(result).toMatchObject({ turned: 0, hits: [{ item: post }] });
    expect(moveAndSlide(plank, [0, 0], Scene.of([post]), { turn: -Math.PI / 2 }).turned).toBe(-Math.PI / 2);
  });

  it('reports the sensors on its way', () => {
    const target = { shape: post, sensor: true };
    const result = moveAndSlide(plank, [0, 0], Scene.of([target]), { turn: Math.PI / 2 });
    expect(result).toMatchObject({ turned: Math.PI / 2, hits: [{ item: target }] });
  });

  it('may brush the floor with a corner', () => {
    const result = moveAndSlide(square(0, 5), [0, 0], Scene.of([box(-99, 99, -9, 0)]), { turn: Math.PI / 2 });
    expect(result.turned).toBe(Math.PI / 2);
    expectPoint(result.moved, 0, 0);
  });
});

it('a ball that an arc leads onto a flat side takes its own direction again past the far end, however the level is turned', () => {
  const movedAt = (turn) => {
    const pillar = new Capsule([0, 0], [4, 1], 2).rotate(turn, [0, 0]);
    const ball = new Circle([-9, 1], 1).rotate(turn, [0, 0]);
    const delta = [60 * Math.cos(turn), 60 * Math.sin(turn)];
    return moveAndSlide(ball, delta, Scene.of([pillar])).moved.rotate(-turn);
  };
  const { x, y } = movedAt(0);
  expect(y).toBeCloseTo(3, 9);
  for (const turn of list(100, (i) => i / 15)) expectPoint(movedAt(turn), x, y, 6);
});

it('a body slides from the round end of an arena onto its flat side without a snag', () => {
  const mirror = { a: -1, b: 0, c: 0, d: 1, e: 0, f: 0 };
  const arena = Scene.of([new Capsule([-9, 1], [9, -1], 20).negate().transform(mirror)]);
  for (const turn of list(200, (i) => i)) {
    const body = Polygon.regular(5, 1, [-26.4, 0]).rotate(turn);
    expect(moveAndSlide(body, [2, 273], arena).shape.centroid.x).toBeGreaterThan(-3);
  }
});

it('a ball that rests exactly on top of a pillar follows its arc', () => {
  const { shape } = moveAndSlide(ball(0, 10), [1, -3], Scene.of([ball(0, 0)]));
  expect(shape.center.length).toBeCloseTo(10, 9);
});
