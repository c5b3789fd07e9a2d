// Bounces, one-way doors, maxPushOut, and turns in tight places.
import { Capsule, Circle, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, moveCrowd, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { play, STANDING_BODIES } from '../support/game.js';
import { box, expectPoint, expectRefusal, square } from '../support/helpers.js';
import { drawn, law, list } from '../support/shapes.js';

const ground = box(-999, 999, -50, 0);
const ball = new Circle([0, 7], 5);

describe('a Bounce', () => {
  const dropped = (response, items = [ground], dt = undefined) =>
    moveAndSlide(ball, [10, -4], Scene.of(items), { response, dt });

  it('scales the speed into the surface and the speed along it, also across a seam', () => {
    for (const items of [[ground], [box(-99, 5, -9, 0), box(5, 99, -9, 0)]]) {
      const { shape, velocity } = dropped({ restitution: 0.5, friction: 0.2 }, items);
      expectPoint(velocity, 8, 2);
      expectPoint(shape.center, 9, 6);
    }
  });

  it('slides below its threshold', () => {
    expectPoint(dropped({ restitution: 1, friction: 1, threshold: 4.1 }).velocity, 10, 0);
    expectPoint(dropped({ restitution: 1, friction: 1, threshold: 4 }).velocity, 0, 4);
  });

  it("takes a bat's speed, as 'bounce' does and a push does not", () => {
    const bat = Scene.of([{ shape: box(-1, 0, -99, 99), velocity: [10, 0] }]);
    const hit = (response) => moveAndSlide(ball, [0, 0], bat, { response, dt: 1 });
    expectPoint(hit({ restitution: 1 }).velocity, 20, 0);
    expectPoint(hit({ restitution: 1 }).shape.center, 10, 7);
    expect(hit('bounce')).toEqual(hit({ restitution: 1 }));
    for (const response of ['slide', 'stop']) {
      expectPoint(hit(response).velocity, 0, 0);
      expectPoint(hit(response).shape.center, 5, 7);
    }
  });

  it("leaves a flipper's tip as a mirror image, seen from the point that it meets", () => {
    law(200, [drawn((random) => random)], (random) => {
      const [spin, radius] = [random(-0.2, 0.2), random(3, 8)];
      const start = new Vec2(random(45, 75), random(22, 28));
      const delta = new Vec2(random(50, 62), 0).subtract(start).normalize().scale(random(45, 55));
      const nearestAt = (time) => {
        const center = start.add(delta.scale(time));
        const { x, y } = center.rotate(spin * (1 - time));
        const point = new Vec2(Math.min(60, x), Math.max(-4, Math.min(0, y))).rotate(spin * (time - 1));
        return { point, normal: center.subtract(point).normalize(), gap: center.distanceTo(point) - radius };
      };
      let time = 0;
      // Nothing closes in faster than 100 per step.
      while (time < 1 && nearestAt(time).gap > 1e-9) time += nearestAt(time).gap / 100;
      const { point, normal } = nearestAt(time);
      const closing = time < 1 ? delta.subtract(point.perpendicular().scale(spin)).dot(normal) : 0;
      const flipper = { shape: box(0, 60, -4, 0), hinge: { pivot: [0, 0], angularVelocity: spin } };
      const options = { response: 'bounce', dt: 1 };
      const { velocity } = moveAndSlide(new Circle(start, radius), delta, Scene.of([flipper]), options);
      expect(velocity.distanceTo(delta.subtract(normal.scale(2 * closing)))).toBeLessThan(delta.length / 100);
    });
  });

  it('stays finite and in its room between two bumpers', () => {
    const room = box(-20, 20, -99, 99);
    const { shape, velocity } = moveAndSlide(ball, [50, 0], Scene.of([room.negate()]), {
      response: { restitution: 2 },
    });
    expect(shape.escape(room)).toBeNull();
    expect(velocity.length).toBeLessThan(1e10);
  });

  it('is refused if it is out of range, by the name of its item', () => {
    const level = [square(500, 500), { name: 'mat', shape: ground }];
    expectRefusal(() => dropped({ restitution: -1 }), 'out-of-range', /^response\.restitution is -1/);
    expectRefusal(() => dropped({ restitution: 1, threshold: NaN }), 'not-finite', /^response\.threshold/);
    expectRefusal(
      () => dropped(() => ({ restitution: 1, friction: 1.5 }), level),
      'out-of-range',
      /items\[1\] \("mat"\)\)\.friction is 1.5/,
    );
    expect(() => dropped({})).toThrow(/^response\.restitution must be a number/);
  });
});

describe.each(STANDING_BODIES)('%s', (_, body) => {
  const doors = [
    [{ shape: box(20, 22, -50, 99), oneWay: true, facing: [-3, 0] }],
    list(10, (i) => ({ shape: box(20, 22, 8 * i - 8, 8 * i), oneWay: true, facing: [-1, 0] })),
  ];

  it.each(doors.map((door) => [door]))(
    'is stopped by a one-way door from its front alone, whatever moves it',
    (door) => {
      const movers = [
        (from, run) => moveAndSlide(from, [60 * run, 0], Scene.of(door)).shape,
        (from, run) =>
          list(60, () => 0).reduce(
            (shape) => moveCrowd([{ shape, delta: [run, 0] }], Scene.of(door))[0].shape,
            from,
          ),
        (from, run) =>
          play(from, [ground, ...door])
            .steps(60, { run, drop: true })
            .at(-1).state.shape,
      ];
      for (const move of movers) {
        expect(move(body, 1).bounds.maxX).toBeCloseTo(20, 9);
        expect(move(body.translate([50, 0]), -1).bounds.center.x).toBeCloseTo(-10, 9);
      }
    },
  );

  it('is pushed by the front of a moving door, and not by its back', () => {
    const movedBy = (facing) =>
      moveAndSlide(
        body,
        [0, 0],
        Scene.of([{ shape: box(30, 32, -50, 99), velocity: [60, 0], oneWay: true, facing }]),
        { dt: 1 },
      ).moved;
    expectPoint(movedBy([1, 0]), 40, 0);
    expectPoint(movedBy([-1, 0]), 0, 0);
  });

  it('drops through a door that faces up', () => {
    const game = play(body, [{ shape: box(-50, 50, -2, 0), oneWay: true, facing: [0, 1] }]);
    expect(game.steps(5).at(-1).state.onFloor).toBe(true);
    game.steps(1, { drop: true });
    game.steps(20);
    expect(game.feet.y).toBeLessThan(-50);
  });

  it.each([0.1, 0.5, 3, 40])('is pushed up a step by a wall at a speed of %d', (speed) => {
    const wall = { shape: box(-40, -20, -99, 99), velocity: [speed, 0] };
    const game = play(body, [ground, box(12, 999, 0, 5), wall], { stepHeight: 6 });
    expect(game.steps(Math.ceil(40 / speed)).filter(({ state }) => state.trapped)).toEqual([]);
    expect(game.feet.y).toBeCloseTo(5, 9);
  });

  it('is carried by the floor under its middle', () => {
    const carriedFrom = (x) =>
      play(body.translate([x, 0]), [
        box(-99, 0, -9, 0),
        { shape: box(0, 60, -9, 0), velocity: [0.01, 0] },
      ]).steps(1)[0].moved.x;
    expect(carriedFrom(-1)).toBe(0);
    expect(carriedFrom(1)).toBeCloseTo(0.01, 9);
  });

  it('jumps in a closed lift as in a room', () => {
    const heightsAt = (speed) => {
      const lift = { shape: box(-30, 30, 0, 50).negate(), velocity: [0, speed] };
      const game = play(body, [lift], { inheritVelocity: true });
      return [...game.steps(1, { jump: 9 }), ...game.steps(20)].map(
        ({ state }, i) => state.shape.bounds.minY - speed * (i + 1),
      );
    };
    for (const speed of [-7, 7])
      heightsAt(speed).forEach((height, i) => expect(height).toBeCloseTo(heightsAt(0)[i], 9));
  });
});

it('a facing of no length is refused, by the name of its item', () => {
  const level = Scene.of([{ name: 'door', shape: box(1, 2, 0, 9), oneWay: true, facing: [0, 0] }]);
  expectRefusal(
    () => moveAndSlide(ball, [1, 0], level),
    'degenerate',
    /^items\[0\] \("door"\)\.facing is \(0, 0\)/,
  );
});

it('with maxPushOut, a body that is buried deeper stays, and only its surroundings are looked at', () => {
  const rock = Scene.of(list(6400, (i) => square(16 * (i % 80), 16 * Math.floor(i / 80), 16)));
  const mover = new Platformer({ up: '+y', gravity: 0 });
  const movers = [
    (shape, options) => moveAndSlide(shape, [0, 0], rock, options),
    (shape, options) => mover.step(mover.spawn(shape), {}, rock, options).state,
  ];
  for (const move of movers) {
    let looks = 0;
    const buried = square(640, 640, 12);
    expect(move(buried, { maxPushOut: 16, where: () => ++looks })).toMatchObject({
      shape: buried,
      trapped: true,
    });
    expect(looks).toBeLessThan(300);
    expectPoint(move(square(640, 2, 12), { maxPushOut: 16 }).shape.centroid, 640, -14);
    expect(move(square(640, 2.1, 12), { maxPushOut: 16 }).trapped).toBe(true);
    expectRefusal(() => move(buried, { maxPushOut: -1 }), 'out-of-range', /^maxPushOut/);
  }
});

it.each([Polygon.rectangle(-50, -2, 100, 4), new Capsule([-48, 0], [48, 0], 2)])(
  'a turn may brush a wall, but brings nothing out beyond it',
  (bar) => {
    const turnedWithin = (half, thickness) => {
      const corridor = Scene.of([
        box(-200, 200, half, half + thickness),
        box(-200, 200, -half - thickness, -half),
      ]);
      return moveAndSlide(bar.rotate(Math.PI / 4), [0, 0], corridor, { turn: Math.PI / 2 }).turned;
    };
    expect(turnedWithin(37, 1)).toBe(0);
    expect(turnedWithin(48, 1)).toBe(0);
    expect(turnedWithin(48, 3)).toBe(Math.PI / 2);
  },
);

it('a turn does not take a body into a one-way door that it stands before', () => {
  const door = Scene.of([{ shape: box(3, 4, -99, 99), oneWay: true, facing: [-1, 0] }]);
  expect(moveAndSlide(box(-2, 2, -9, 9), [0, 0], door, { turn: 0.3 }).shape.bounds.maxX).toBeCloseTo(3, 9);
});

it('a body whose way out is exactly maxPushOut gets out', () => {
  const ground = Scene.of([Polygon.rectangle(-50, -50, 100, 50)]);
  for (let depth = 0.1; depth < 9; depth += 0.1)
    expect(
      moveAndSlide(Polygon.rectangle(0, -depth, 10, 10), [0, 0], ground, { maxPushOut: depth }).trapped,
    ).toBe(false);
});

it("a game's own field called facing is read only on a one-way item", () => {
  const move = (item) =>
    moveAndSlide(
      Polygon.rectangle(0, 0, 10, 10),
      [40, 0],
      Scene.of([{ shape: Polygon.rectangle(20, -50, 2, 100), ...item }]),
    );
  for (const facing of ['left', -1]) {
    expect(move({ facing }).moved.x).toBe(10);
    expect(() => move({ facing, oneWay: true })).toThrow(/items\[0\]\.facing must be/);
  }
});
