import { Polygon, Region } from 'polygon-algebra';
import { patrol, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { box, expectPoint, expectRefusal, fixture, square, xy } from '../support/helpers.js';
import { MIRRORS } from '../support/mirrors.js';
import { list } from '../support/shapes.js';

const DEGREE = Math.PI / 180;
const ground = box(-999, 999, -50, 0);
/** Solid below y = gradient · x. */
const slope = (gradient) =>
  Polygon.solid([-500, -500 * gradient, 500, 500 * gradient, 500, -9000, -500, -9000]);

describe.each(MIRRORS)('a platformer, with $name', (mirror) => {
  /** A character in a level, both seen with y up. Items with a velocity move on before each step. */
  function play(shape, items, options = {}) {
    const mover = new Platformer({ up: mirror.up, ...options });
    const game = {
      items,
      state: mover.spawn(mirror.shape(shape)),
      step(input = {}, count = 1, dt = 1) {
        for (let i = 0; i < count; i++) {
          game.items = game.items.map((item) => (item.velocity ? patrol(item, item.limits ?? {}, dt) : item));
          Object.assign(
            game,
            mover.step(game.state, mirror.input(input), Scene.of(game.items.map(mirror.item)), { dt }),
          );
        }
        return game;
      },
      get at() {
        return mirror.point(xy(game.state.shape.centroid));
      },
      get velocity() {
        return mirror.point(xy(game.state.velocity));
      },
      isAt: (x, y, digits) => expectPoint(mirror.shape(game.state.shape).centroid, x, y, digits),
    };
    return game;
  }

  it.each([
    [[[10, 0]], {}, [0, 0], 0],
    [[[11, 0]], { run: 1 }, [1, 0], 0],
    ...list(8, (i) => [[[11, 0]], { run: i + 2 }, [1, 0], 1]),
    [[[9, 0]], {}, [-1, 0], 0],
    [[[10, 0]], { turn: DEGREE }, [-0.086501, 0], 1],
    [[[10, 0]], { turn: 45 * DEGREE }, [5 - 5 * Math.SQRT2, 0], 1],
    [
      [
        [10, 0],
        [-10, 0],
      ],
      { turn: DEGREE },
      [0, 0],
      2,
    ],
  ])('weightless by walls at %j, given %j, ends at %j', (walls, input, end, hitCount) => {
    const game = play(
      square(0, 0),
      walls.map(([x, y]) => square(x, y)),
      { gravity: 0 },
    ).step(input);
    game.isAt(...end, 6);
    expect(game.hits).toHaveLength(hitCount);
  });

  it.each([3, 4, 5, 6])('runs %d up a turned tile', (run) => {
    const game = play(square(0, 0), [square(15, -5).rotate(45 * DEGREE)], { gravity: 0 }).step({ run });
    game.isAt(run, run - 10 + 5 * Math.SQRT2);
    expect(game.hits).toHaveLength(1);
  });

  it('adds gravity before it moves, up to its greatest speed', () => {
    const game = play(square(0, 0), [], { gravity: 1, maxFallSpeed: 3.5 });
    expect(list(4, () => game.step({ run: 1 }).at)).toEqual([
      [1, -1],
      [2, -3],
      [3, -6],
      [4, -9.5],
    ]);
    expect(play(square(0, 0), [], { gravity: 8 }).step({ run: 4 }, 1, 0.5).at).toEqual([2, -2]);
  });

  it('breaks a tie toward up', () =>
    play(square(0, 0), [square(0, 0)])
      .step()
      .isAt(0, 10));

  it('walks over tile joints, and slides down a tiled wall', () => {
    const game = play(square(5, 5), [box(0, 30, -50, 0), box(30, 60, -50, 0)]);
    for (let i = 0; i < 25; i++)
      expect(game.step({ run: 2 }).state).toMatchObject({ onFloor: true, onWall: false });
    game.isAt(55, 5);
    const falling = play(
      square(0, 0),
      list(20, (i) => square(10, -10 * i)),
      { gravity: 5, maxFallSpeed: 5 },
    );
    for (let i = 1; i <= 30; i++) {
      falling.step({ run: 3 }).isAt(0, -5 * i);
      expect(falling.state).toMatchObject({ onFloor: false, onWall: true, canJump: false });
    }
  });

  it.each([0.1, 0.37, 1, 9.9, 100, 1000])('lands exactly at a speed of %d, and stays', (speed) => {
    for (const gradient of [0, 0.5, -0.5, 1, -1]) {
      const rest = 20 * gradient + 5 * Math.abs(gradient) + 5;
      const game = play(square(20, rest + 12.5), [slope(gradient)], { gravity: speed, maxFallSpeed: speed });
      while (!game.step().state.onFloor) expect(game.at[1]).toBeGreaterThan(rest);
      game.isAt(20, rest);
      expect(game.state.canJump).toBe(true);
      expect(game.velocity).toEqual([0, 0]);
      const { shape } = game.state;
      expect(game.step({}, 20).state.shape).toEqual(shape);
    }
  });

  it('bumps a ceiling exactly, and keeps running', () => {
    const game = play(square(0, 5), [ground, box(-99, 99, 23.3, 23.4)]).step({ jump: 500, run: 4 });
    game.isAt(4, 18.3);
    expect(game.state.onCeiling).toBe(true);
    expect(game.velocity).toEqual([4, 0]);
    game.step().isAt(4, 17.8);
  });

  it('keeps its speed and the ground over a hill, at any pace', () => {
    const hill = Polygon.solid([
      -50, -9, -50, 0, 20, 0, 60, 40, 70, 40, 110, 0, 130, 10, 150, 0, 300, 0, 300, -9,
    ]);
    for (const run of [0.5, 4, 25, 200]) {
      const game = play(square(0, 5), [hill]);
      for (let i = 1; i <= 200 / run; i++) {
        expect(game.step({ run }).at[0]).toEqual(expect.closeTo(i * run, 9));
        expect(game.state.onFloor).toBe(true);
      }
      game.isAt(200, 5);
    }
  });

  it('follows a tunnel down that fits it exactly', () => {
    const tunnel = Polygon.insideOut([-20, 0, 20, 0, 60, -20, 99, -20, 99, -10, 70, -10, 30, 10, -20, 10]);
    play(square(0, 5), [tunnel]).step({ run: 8 }, 10).isAt(80, -15);
  });

  it('leaves the ground where it falls away by more than snap', () => {
    const steps = [box(-50, 0, -9, 0), box(0, 99, -9, -3)];
    expect(
      [undefined, 2.9, 3].map((snap) => play(square(4, 5), steps, { snap }).step({ run: 2 }).at),
    ).toEqual([
      [6, 4.5],
      [6, 4.5],
      [6, 2],
    ]);
    expect(play(square(0, 7.5), [slope(-0.5)], { snap: 0 }).step({ run: 4 }).state.onFloor).toBe(false);
  });

  it('steps up as high as stepHeight, at no cost in speed', () => {
    const level = [ground, box(20, 60, 0, 4)];
    for (const [stepHeight, end] of [
      [5, [20, 9]],
      [4, [20, 9]],
      [3, [15, 5]],
    ])
      play(square(10, 5), level, { stepHeight })
        .step({ run: 10 })
        .isAt(...end);
    play(square(10, 5), [...level, box(0, 60, 13, 20)], { stepHeight: 5 })
      .step({ run: 10 })
      .isAt(15, 5);
    const stairs = list(6, (i) => box(20 + 6 * i, 99, 4 * i, 4 * i + 4));
    play(square(10, 5), [ground, ...stairs], { stepHeight: 4 })
      .step({ run: 50 })
      .isAt(60, 29);
    play(square(10, 5), [ground, Polygon.solid([20, 0, 22, 4, 60, 4, 60, 0])], { stepHeight: 4 })
      .step({ run: 10 })
      .isAt(20, 9);
  });

  it.each([0.05, 1, 7])(
    'at a pace of %d, mounts a step with a round body or a sloping front, but no higher one',
    (run) => {
      const heightAfter = (body, step, stepHeight) =>
        play(body, [ground, step], { stepHeight }).step({ run }, Math.ceil(30 / run)).at[1];
      const ball = Polygon.ellipse(5, 5, { center: [10, 5] });
      expect([6, 5.9].map((stepHeight) => heightAfter(ball, box(20, 99, 0, 6), stepHeight))).toEqual(
        [11, 5].map((y) => expect.closeTo(y, 9)),
      );
      expect(heightAfter(ball, box(20, 99, 0, 4), 3)).toBeCloseTo(5, 9);
      expect(heightAfter(square(10, 5), Polygon.solid([20, 0, 99, 0, 99, 4, 22, 4]), 5)).toBeCloseTo(9, 9);
    },
  );

  it.each([2, 50])('at a pace of %d, crosses tiles that are each tilted by a hair', (run) => {
    const tiles = list(20, (k) => Polygon.solid([0, -16, 16, -16, 16, 0, 0, 2e-5]).translate([16 * k, 0]));
    play(square(5, 5.00002), tiles)
      .step({ run }, 300 / run)
      .isAt(305, 5, 4);
  });

  it('meets only the real top of a one-way item', () => {
    const oneWay = (shape) => ({ shape, oneWay: true });
    play(square(5, 7), [oneWay(new Region([box(-50, 50, 0, 2), box(20, 50, 8, 10)]))])
      .step({ run: 2 }, 15)
      .isAt(35, 7);
    play(Polygon.ellipse(5, 5, { center: [0, 5] }), [ground, oneWay(box(20, 60, 0, 3))])
      .step({ run: 2 }, 20)
      .isAt(40, 5);
    play(square(0, 5), [ground, oneWay(Polygon.solid([20, 0, 60, 0, 59, 40, 21, 40]))])
      .step({ run: 2 }, 20)
      .isAt(40, 5);
    const ell = Polygon.solid([0, 0, 10, 0, 10, 4, 4, 4, 4, 10, 0, 10]);
    expect(play(ell, [oneWay(box(-30, -1, 0, 3))], { gravity: 2 }).step({ run: -6 }).state.onFloor).toBe(
      false,
    );
    play(square(2, 8, 1), [oneWay(ell), box(-9, 9, -20, -10)])
      .step({}, 20)
      .isAt(2, -9.5);
  });

  it('is pushed up an open slope', () => {
    const game = play(square(5, 15), [slope(1), { shape: box(-1, 0, -20, 300), velocity: [10, 0] }]).step();
    game.isAt(15, 25);
    expect(game.state.trapped).toBe(false);
  });

  it('slides down a steep face, and running into one never lifts it', () => {
    const game = play(square(20, 60), [ground, slope(2)]);
    for (let i = 0; i < 60; i++) {
      const [, before] = game.at;
      expect(game.step({ run: 9 }).at[1]).toBeLessThanOrEqual(before + 1e-12);
    }
    game.isAt(-5, 5);
    expect(game.state.onFloor).toBe(true);
    expect(game.state.onWall).toBe(true);
    expect(game.velocity).toEqual([0, 0]);
    expect(game.step({ run: 9, jump: 4.5 }).at).toEqual([expect.closeTo(-3, 9), expect.closeTo(9, 9)]);
    expect(
      [Math.atan(2), Math.atan(2) - 1e-4].map(
        (maxSlope) => play(square(0, 15), [slope(2)], { maxSlope }).step().state.onFloor,
      ),
    ).toEqual([true, false]);
  });

  it.each([0, -1])('stays where a steep face has slid it, at a run of %d', (run) => {
    const cliff = Polygon.solid([0, 0, 99, 0, 99, 8, 4, 8]);
    play(square(-2, 11), [ground, cliff], { gravity: 50, stepHeight: 9 }).step({ run }).isAt(-5, 5);
    expect(play(square(-2, 11), [cliff], { gravity: 50 }).step({ run }).at[0]).toBeCloseTo(-5, 9);
  });

  it('can jump out of a notch that is too steep to stand in', () => {
    const game = play(square(0, 40), [slope(2), slope(-2)]).step({}, 40);
    game.isAt(0, 15);
    expect(game.state.onFloor).toBe(false);
    expect(game.state.canJump).toBe(true);
    expect(game.velocity).toEqual([0, 0]);
  });

  it('turns while it runs along a wall or a one-way floor', () => {
    for (const floor of [ground, { shape: ground, oneWay: true }]) {
      const game = play(square(0, 5), [floor]);
      for (let i = 1; i <= 90; i++)
        game.step({ run: 2, turn: DEGREE }).isAt(2 * i, 5 * (Math.cos(i * DEGREE) + Math.sin(i * DEGREE)));
    }
  });

  it('counts its jumps', () => {
    const jumpsMade = (game) =>
      list(5, () => game.step().step({ jump: 9 }).velocity[1] === 8.5).filter(Boolean).length;
    expect(
      [0, 1, 3, Infinity].map((jumps) => jumpsMade(play(square(0, 5), [ground], { jumps, coyoteTime: 9 }))),
    ).toEqual([0, 1, 3, 5]);
    expect(jumpsMade(play(square(0, 99), [ground], { jumps: 3 }))).toBe(2);
    expect(play(square(0, 5), [ground]).step({ jump: 9 }).at).toEqual([0, 13.5]);
  });

  it('may jump for the coyote time after a ledge', () => {
    for (const [coyoteTime, dt, steps] of [
      [0, 1, 0],
      [3, 1, 3],
      [0.3, 0.1, 3],
    ]) {
      const game = play(square(4, 5), [box(-50, 0, -9, 0)], { coyoteTime });
      expect(list(5, () => game.step({ run: 20 }, 1, dt).state.canJump)).toEqual(list(5, (i) => i < steps));
    }
  });

  it('jumps through a one-way floor, lands on it, and drops through it', () => {
    const game = play(square(0, 5), [
      ground,
      ...[-10, 0, 10].map((x) => ({ shape: square(x, 25), oneWay: true })),
    ]);
    game.step({ jump: 7 }).step({}, 40).isAt(0, 35);
    game.step({ run: 1 }, 12).isAt(12, 35);
    game.step({ drop: true }).step({}, 20).isAt(12, 5);
    play(square(0, 5), [ground, { shape: square(20, 5), oneWay: true }])
      .step({ run: 4 }, 10)
      .isAt(40, 5);
    play(square(0, 50), [{ shape: box(-9, 9, 0, 0.01), oneWay: true }], { gravity: 1000 })
      .step()
      .isAt(0, 5.01);
  });

  it('hangs on a ladder, climbs it, stands on its top and climbs back down', () => {
    const game = play(square(0, 5), [ground, { shape: box(-2, 2, 0, 60), ladder: true, oneWay: true }]);
    game.step({ climb: 2 }, 10).step({}, 10).isAt(0, 25);
    expect(game.state).toMatchObject({ onLadder: true, onFloor: false, canJump: true });
    game.step({ jump: 2 }).step({}, 10).isAt(0, 28);
    game.step({ climb: 2 }, 30).step({}, 5).isAt(0, 65);
    expect(game.state).toMatchObject({ onLadder: false, onFloor: true });
    game.step({ climb: -2 }, 40).isAt(0, 5);
  });

  it('is carried once by two platforms', () => {
    const game = play(
      square(32, 5),
      [0, 32].map((x) => ({ shape: box(x, x + 32, -32, 0), velocity: [2, 0] })),
    );
    game.step().isAt(34, 5);
    game.step({ run: 1 }, 5).isAt(49, 5);
  });

  it.each([
    [0, -40],
    [3, 7],
    [-50, 50],
    [0.3, -0.1],
  ])('stays on a platform that patrols at (%d, %d)', (x, y) => {
    for (const oneWay of [false, true]) {
      const game = play(square(0, 5), [
        {
          shape: box(-8, 8, -1, 0),
          oneWay,
          velocity: [x, y],
          limits: { minX: -99, maxX: 60, minY: -111, maxY: 0 },
        },
      ]);
      for (let i = 0; i < 50; i++) {
        game.step();
        game.isAt(game.items[0].shape.centroid.x, game.items[0].shape.bounds.maxY + 5);
        expect(game.state.onFloor).toBe(true);
      }
    }
  });

  it('is left on a ledge by a platform that goes down, and picked up by one that comes up', () => {
    play(square(0, 5), [box(-50, 0, -99, 0), { shape: box(0, 20, -2, 0), velocity: [0, -3] }])
      .step({}, 5)
      .isAt(0, 5);
    play(square(0, 5), [
      box(-50, 0, -99, 0),
      { shape: box(0, 20, -22, -20), oneWay: true, velocity: [0, 45] },
    ])
      .step()
      .isAt(0, 30);
  });

  it('is pushed at any speed, and trapped for as long as it is crushed', () => {
    const piston = (speed) => ({ shape: box(-11, -10, 0, 40), velocity: [speed, 0], limits: { maxX: 32 } });
    play(square(0, 5), [ground, { ...piston(300), limits: {} }])
      .step()
      .isAt(295, 5);
    const game = play(square(0, 5), [ground, piston(3), box(35, 36, 0, 40)]);
    expect(list(18, () => game.step().state.trapped)).toEqual(list(18, (i) => i >= 11 && i <= 15));
    game.isAt(30, 5);
    expect(
      play(square(0, 5), [ground, { ...piston(300), limits: {} }, box(35, 36, 0, 40)]).step().state.trapped,
    ).toBe(true);
    const lifted = play(square(0, 5), [
      { shape: box(-30, 30, -9, 0), velocity: [0, 2] },
      box(-30, 30, 15, 16),
    ]).step({}, 4);
    expect(lifted.state.trapped).toBe(true);
    expect(lifted.at).toEqual([0, 10]);
  });

  it('rides the platform that rises most, whichever comes first', () => {
    const platforms = [
      { shape: box(-20, 0, -2, 0), velocity: [-1, -1] },
      { shape: box(0, 20, -2, 0), velocity: [1, -0.5] },
    ];
    for (const items of [platforms, platforms.toReversed()]) play(square(0, 5), items).step().isAt(1, 4.5);
  });

  it.each([0.25, 8])('is pushed as far as a platform comes in a step of %d, and reports it', (dt) => {
    const piston = { shape: box(64, 65, 0, 40), velocity: [40 / dt, 0] };
    const game = play(square(100, 5), [ground, piston]).step({}, 1, dt);
    game.isAt(110, 5);
    const [{ normal, point }] = game.hits;
    expect(game.state.trapped).toBe(false);
    expect(mirror.point(xy(normal))).toEqual([1, 0]);
    expect(mirror.point(xy(point))).toEqual([95, 5]);
  });

  it('is pushed clear by one fast platform after another, and never by a sensor or the side of a one-way floor', () => {
    const piston = (x, speed, traits) => ({ shape: box(x - 1, x, 0, 40), velocity: [speed, 0], ...traits });
    const game = play(square(0, 5), [ground, piston(-10, 100), piston(-20, 300)]).step();
    expect(game.at).toEqual([285, 5]);
    expect(game.state.trapped).toBe(false);
    for (const traits of [{ sensor: true }, { oneWay: true }, { ladder: true }])
      play(square(0, 5), [ground, piston(-6, 4, traits)])
        .step({}, 5)
        .isAt(0, 5);
  });

  it('gets out of a platform or a wall that it starts in, and is then carried', () => {
    const ferry = { shape: box(-20, 20, -9, 0), velocity: [1, 0] };
    const sunk = play(square(0, 3), [ferry]).step();
    expect(sunk.at).toEqual([1, 5]);
    expect(sunk.state.trapped).toBe(false);
    play(square(0, 5), [ferry, box(-99, -3, 1, 99)])
      .step()
      .isAt(3, 5);
  });

  it('slips out from under a slanted press, but not through the press or a wall', () => {
    const press = { shape: Polygon.solid([-25, -10, 15, 30, -25, 30]), velocity: [0, -2] };
    const slipped = play(square(0, 5), [ground, press]).step();
    slipped.isAt(2, 5);
    expect(slipped.state.trapped).toBe(false);
    const pin = (speed) => ({ shape: box(-5.1, -5, 0, 99), velocity: [speed, 0] });
    for (const [speed, wall] of [
      [8, box(5, 99, 0, 99)],
      [9, box(5, 5.1, 0, 99)],
      [30, box(5, 5.1, 0, 99)],
    ]) {
      const game = play(square(0, 5), [ground, pin(speed), wall]).step();
      expect(game.at).toEqual([0, 5]);
      expect(game.state.trapped).toBe(true);
      expect(game.state.canJump).toBe(false);
    }
    const thick = { shape: box(-99, -5, 0, 99), velocity: [11, 0] };
    const game = play(square(0, 5), [ground, thick, box(5, 5.1, 0, 99)]).step();
    expect(game.at).toEqual([0, 5]);
    expect(game.state.trapped).toBe(true);
  });

  it('reports the floor, and a sensor that it falls through', () => {
    const game = play(square(0, 99), [ground, { shape: square(0, 50, 1), sensor: true }], {
      gravity: 500,
    }).step();
    expect(game.hits.map(({ item, normal }) => [item.sensor, mirror.point(xy(normal))])).toEqual([
      [true, [0, 1]],
      [undefined, [0, 1]],
    ]);
    expect(game.step().hits).toHaveLength(1);
  });
});

describe('Platformer', () => {
  const mover = new Platformer({ up: '+y' });
  const [state, scene] = [mover.spawn(square(0, 5)), Scene.of([ground])];

  it('reads its footing from the scene at each step', () => {
    const standing = mover.step(state, {}, scene).state;
    expect(mover.step(standing, { jump: 5 }, scene, { where: () => false }).state.velocity.y).toBe(-0.5);
    expect(mover.step(standing, { run: 5 }, scene, { dt: 0 }).state.shape).toBe(standing.shape);
    expect(mover.step(state, {}, Scene.of([square(0, 0, 3).negate()])).state.trapped).toBe(true);
  });

  it('is not pushed by a platform that where leaves out, or that has left the scene', () => {
    const piston = { shape: box(-3, -2, 0, 40), velocity: [4, 0] };
    const level = Scene.of([ground, square(99, 99), square(-99, 99), piston]);
    const steps = [
      mover.step(state, {}, level),
      mover.step(state, {}, level, { where: (item) => item !== piston }),
      mover.step(state, {}, level.without([piston])),
    ];
    expect(steps.map((step) => step.state.shape.centroid.x)).toEqual([3, 0, 0]);
  });

  it('spawns at rest, with only the jumps that it may make in the air', () => {
    const { shape } = state;
    const flags = {
      onFloor: false,
      onWall: false,
      onCeiling: false,
      onLadder: false,
      trapped: false,
      isJumping: false,
    };
    expect([0, 1, 3].map((jumps) => new Platformer({ up: '-y', jumps }).spawn(shape))).toEqual(
      [0, 0, 2].map((jumpsLeft) => ({
        version: 2,
        shape,
        velocity: { x: 0, y: 0 },
        ...flags,
        canJump: jumpsLeft > 0,
        jumpsLeft,
        airTime: 0,
        isLeavingLadder: false,
        isDropping: false,
        inheritedX: 0,
        inheritedY: 0,
        up: { x: 0, y: -1 },
      })),
    );
  });

  it('looks at the tiles around it once in a usual step, and at none beyond its landing', () => {
    const tiles = Scene.of(list(400, (i) => square(10 * (i % 20) - 100, -5 - 10 * Math.floor(i / 20))));
    const looksOf = (from, input) => {
      const seen = [];
      mover.step(from, input, tiles, { where: (tile) => seen.push(tile) });
      return [seen.length, new Set(seen).size];
    };
    for (const run of [0, 2, -2]) expect(looksOf(mover.spawn(square(5, 5)), { run })).toEqual([2, 2]);
    for (const [x, y] of [
      [0, -900],
      [300, -900],
      [-300, -900],
    ]) {
      const [looks, seen] = looksOf({ ...mover.spawn(square(3 - x, 905)), velocity: { x, y } }, { run: x });
      expect(looks).toEqual(seen);
      expect(seen).toBeLessThan(12);
    }
  });

  it('restores a state of format 1, and refuses a damaged one', () => {
    const stored = JSON.parse(fixture('platformer-state-v1.json'));
    expect(mover.step(mover.restore(stored), {}, scene).state).toMatchObject({
      shape: { bounds: { minY: 8.5 } },
      velocity: { y: 4 },
      airTime: 2,
    });
    for (const change of [
      { jumpsLeft: -1 },
      { airTime: -1 },
      { airTime: Infinity },
      { velocity: { x: 0, y: '1' } },
    ])
      expectRefusal(
        () => mover.restore({ ...stored, ...change }),
        'bad-format',
        new RegExp(Object.keys(change)[0]),
      );
    expectRefusal(() => mover.restore('{}'), 'bad-format', /it is "\{\}"/);
    expect(mover.restore(state)).toEqual(state);
    for (const key of Object.keys(stored))
      expectRefusal(() => mover.restore({ ...stored, [key]: null }), 'bad-format');
  });

  it('refuses bad options and input', () => {
    for (const options of [undefined, {}, { up: 'y' }])
      expect(() => new Platformer(options)).toThrow(/up must be '\+y' or '-y'/);
    for (const name of ['gravity', 'maxFallSpeed', 'maxSlope', 'stepHeight', 'snap', 'jumps', 'coyoteTime']) {
      expectRefusal(() => new Platformer({ up: '+y', [name]: NaN }), 'not-finite', new RegExp(name));
      expectRefusal(() => new Platformer({ up: '+y', [name]: -1 }), 'out-of-range', new RegExp(name));
    }
    expectRefusal(() => new Platformer({ up: '+y', maxSlope: 45 }), 'out-of-range', /radians/);
    expectRefusal(() => new Platformer({ up: '+y', jumps: 1.5 }), 'out-of-range', /whole/);
    for (const name of ['run', 'jump', 'climb', 'turn'])
      expectRefusal(() => mover.step(state, { [name]: NaN }, scene), 'not-finite', new RegExp(name));
    expectRefusal(() => mover.step(state, {}, scene, { dt: -1 }), 'out-of-range', /dt/);
    expectRefusal(() => mover.step(state, { jump: -5 }, scene), 'out-of-range', /jump/);
    expect(() => mover.step({ state }, {}, scene)).toThrow(/state\.shape must be a Polygon/);
    expect(() => mover.step(state, { drop: 1 }, scene)).toThrow(/drop/);
    expect(() => mover.step(undefined, {}, scene)).toThrow(/state\.shape must be a Polygon/);
    expect(() => mover.step(state, 5, scene)).toThrow(/input must be an object/);
    expect(() => mover.step(state, {}, [ground])).toThrow(/scene must be a Scene/);
    expect(() => mover.spawn([0, 0])).toThrow(/shape must be a Polygon/);
    expectRefusal(() => new Platformer({ up: '+y', maxSlope: Math.PI / 2 }), 'out-of-range', /less than/);
  });
});

describe('patrol', () => {
  it('turns round at the limits, keeps its speed, and says how it got there', () => {
    let item = { name: 'lift', shape: box(1, 3, 0, 1), velocity: [2, 0] };
    const path = list(7, () => {
      item = patrol(item, { minX: 0, maxX: 6 });
      return [item.shape.bounds.minX, item.velocity[0]];
    });
    expect(path).toEqual([
      [3, 2],
      [4, 1],
      [2, -2],
      [0, -2],
      [2, 2],
      [4, 2],
      [2, -2],
    ]);
    expect(Object.keys(item)).toEqual(['name', 'shape', 'velocity']);
  });

  it('keeps the class of an item, and lets it be stopped at a limit', () => {
    class Lift {
      shape = box(0, 1, 0, 1);
      velocity = { x: 3, y: 0 };
    }
    const atLimit = patrol(new Lift(), { maxX: 2 });
    expect(atLimit).toBeInstanceOf(Lift);
    expect(
      [atLimit, { ...atLimit, velocity: { x: 0, y: 0 } }].map((lift) => patrol(lift, { maxX: 2 }).velocity.x),
    ).toEqual([-3, 0]);
  });

  it.each([0.5, 4])('stops exactly at each limit in a step of %d, and takes endless ones as none', (dt) => {
    const item = { shape: box(0, 1, 0, 1), velocity: [3 / dt, -3 / dt] };
    expect(patrol(item, { maxX: 3, minY: -1 }, dt)).toMatchObject({
      shape: { bounds: { maxX: 3, minY: -1 } },
      velocity: [2 / dt, -1 / dt],
      cruise: { x: 3 / dt, y: -3 / dt },
    });
    expect(patrol(item, { minY: -1 }, dt).cruise.y).toBe(-3 / dt);
    for (const limits of [
      { maxX: 5, minY: -4 },
      { minX: -Infinity, maxX: Infinity, minY: -Infinity, maxY: Infinity },
    ])
      expect(patrol(item, limits, dt)).toEqual({
        shape: item.shape.translate([3, -3]),
        velocity: item.velocity,
      });
    expect(patrol({ ...item, velocity: [0, 0] }, { minX: 0, maxX: 0 }, dt).velocity).toEqual([0, 0]);
  });

  it('comes back from beyond a limit without a leap', () => {
    expect(patrol({ shape: box(0, 1, 50, 51), velocity: [0, 4] }, { maxY: 0 }, 0.5).shape.bounds.minY).toBe(
      48,
    );
  });

  it('refuses bad arguments', () => {
    const item = { shape: box(0, 1, 0, 1), velocity: [1, 0] };
    expectRefusal(() => patrol(item, { minX: 5, maxX: 0 }), 'out-of-range');
    expectRefusal(() => patrol(item, { maxY: NaN }), 'not-finite', /maxY/);
    expectRefusal(() => patrol(item, {}, -1), 'out-of-range', /dt/);
    expect(() => patrol({ shape: item.shape }, {})).toThrow(/item\.velocity/);
    expect(() => patrol(undefined, {})).toThrow(/item\.shape/);
    expect(() => patrol(item, [0, 9])).toThrow(/limits must be/);
  });
});

it('a state may have any point as its velocity, and a bad one is named', () => {
  const mover = new Platformer({ up: '+y', gravity: 1 });
  const launch = (velocity) =>
    mover.step({ ...mover.spawn(box(0, 1, 0, 1)), velocity }, {}, Scene.of([])).state;
  expect(launch([0, 20]).shape.bounds.minY).toBe(19);
  expect(() => launch(20)).toThrow(/state.velocity must be/);
});
