// What a game needs of its character, whatever its shape.
import { Capsule, Circle, Polygon } from 'polygon-algebra';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { play as playFrom } from '../support/game.js';
import { box, expectPoint, expectRefusal, fixture, viaJSON } from '../support/helpers.js';
import { list } from '../support/shapes.js';

const ground = box(-999, 999, -50, 0);

/** Each is 16 wide, and stands on the origin. */
describe.each([
  ['a box', box(-8, 8, 0, 24)],
  ['a capsule', new Capsule([0, 8], [0, 16], 8)],
  ['a circle', new Circle([0, 8], 8)],
  [
    'a 32-gon',
    Polygon.solid(list(32, (i) => [8 * Math.sin((i * Math.PI) / 16), 8 - 8 * Math.cos((i * Math.PI) / 16)])),
  ],
])('%s', (_, body) => {
  const play = (items, options, at = [0, 0]) => playFrom(body.translate(at), items, options);
  const fastest = (steps) => Math.max(...steps.map(({ moved }) => Math.abs(moved.x)));

  it.each([
    [16, 0.5],
    [16, 6],
    [3, 0.5],
    [3, 4],
    [1, 2],
  ])('climbs a stair with treads of %d at speed %d, and comes down it on the ground', (tread, run) => {
    const game = play([ground, ...list(8, (i) => box(20 + tread * i, 999, 0, 4 * (i + 1)))], {
      stepHeight: 4,
      snap: 4,
    });
    const count = Math.ceil((60 + 8 * tread) / run) + 20;
    expect(fastest(game.steps(count, { run }))).toBeLessThan(run + 1e-9);
    expect(game.feet.y).toBeCloseTo(32, 6);
    expect(game.steps(count, { run: -run }).filter(({ state }) => !state.onFloor)).toEqual([]);
    expect(game.feet.y).toBeCloseTo(0, 6);
  });

  it.each([
    ['a ceiling that starts at the step', [20, 99]],
    ['a ceiling with a seam above the step', [-99, 20, 99]],
    ['a ceiling in one piece', [-99, 99]],
  ])('steps onto a ledge or a spike with just its height to spare, under %s', (_, joints) => {
    const top = 4 + body.bounds.height;
    const ceiling = joints.slice(1).map((end, i) => box(joints[i], end, top, top + 9));
    for (const step of [box(20, 99, 0, 4), Polygon.solid([20, 0, 22, 0, 20, 4])]) {
      const game = play([ground, step, ...ceiling], { stepHeight: 4 });
      game.steps(20, { run: 1 });
      expectPoint(game.feet, 20, 4, 6);
    }
  });

  it('takes a bevelled ledge at its own speed, and no ledge that is too high', () => {
    const ledge = (height) => Polygon.solid([20, 0, 99, 0, 99, height, 22, height, 20, height - 4]);
    const game = play([ground, ledge(8)], { stepHeight: 8 });
    expect(fastest(game.steps(90, { run: 0.5 }))).toBeLessThan(0.5 + 1e-9);
    expect(game.feet.y).toBeCloseTo(8, 6);
    const stopped = play([ground, ledge(12)], { stepHeight: 8 });
    stopped.steps(90, { run: 0.5 });
    expect(stopped.feet.y).toBeCloseTo(0, 6);
  });

  it('takes a stair whose risers were `stepHeight` until they were rounded to float32, and none higher', () => {
    const playStair = (riser) => {
      const treads = list(9, (i) => box(i ? 20 * i : -99, 999, 0, Math.fround(3000 + riser * i)));
      return play(treads, { stepHeight: 4.1, snap: 4.1 }, [0, 3000]);
    };
    const game = playStair(4.1);
    game.steps(100, { run: 2 });
    expectPoint(game.feet, 200, Math.fround(3032.8), 4);
    expect(game.steps(100, { run: -2 }).filter(({ state }) => !state.onFloor)).toEqual([]);
    const stopped = playStair(4.101);
    stopped.steps(100, { run: 2 });
    expect(stopped.feet.y).toBeCloseTo(3000, 6);
  });

  it('waits for the next step to climb a riser that it meets with a hair of its move left', () => {
    const column = [box(20, 99, 0, 10), Polygon.solid([20, 10, 99, 10, 99, 50])];
    for (const solids of [column, [Polygon.solid([20, 0, 99, 0, 99, 50, 20, 10])]]) {
      const game = play([ground, ...solids], { stepHeight: 10 }, [11.6, 0]);
      game.steps(1, { run: 0.40002 });
      expectPoint(game.feet, 12, 0, 6);
      game.steps(1, { run: 1 });
      expect(game.feet.y).toBeGreaterThan(2);
    }
  });

  it('walks up a ramp of 45° that was rounded to float32', () => {
    const game = play([ground, Polygon.solid([20.1, 0, 900, 0, 900, 70.3, 90.4, 70.3].map(Math.fround))]);
    game.steps(70, { run: 2 });
    expectPoint(game.feet, 140, 70.3, 4);
  });

  it.each([
    [0, 0],
    [0, 3],
    [0.5, 3],
    [0.5, -3],
    [-1, 3],
  ])('drops with one press through one-way tiles of gradient %d at speed %d', (gradient, run) => {
    const tile = (x) =>
      Polygon.solid([
        x,
        gradient * x,
        x,
        gradient * x - 4,
        x + 8,
        gradient * (x + 8) - 4,
        x + 8,
        gradient * (x + 8),
      ]);
    const game = play(
      list(100, (i) => ({ shape: tile(8 * i - 400), oneWay: true })),
      {},
      [0, 10],
    );
    expect(game.steps(20).at(-1).state.onFloor).toBe(true);
    const steps = [...game.steps(1, { run, drop: true }), ...game.steps(40, { run })];
    expect(steps.filter(({ state }) => state.onFloor)).toEqual([]);
  });

  it('gets no jump from rising exactly level with a one-way floor', () => {
    const game = play([ground, { shape: box(-99, 99, 15, 17), oneWay: true }], { gravity: 1 });
    const [, level] = game.steps(2, { jump: 10 });
    expect(game.feet.y).toBeCloseTo(17, 9);
    expect(level.state).toMatchObject({ onFloor: false, canJump: false });
  });

  it.each([false, true])('stops level with the top of a ladder (one-way: %s)', (oneWay) => {
    const game = play([ground, { shape: box(-9, 9, 0, 41), ladder: true, oneWay }]);
    const last = game.steps(40, { climb: 3 }).slice(20);
    expect(game.feet.y).toBeCloseTo(41, 6);
    expect(Math.max(...last.map(({ moved }) => moved.length))).toBe(0);
  });

  it('stops at the top of a ladder while it runs fast into the wall beside it', () => {
    const game = play([ground, box(8, 99, 0, 999), { shape: box(-8, 8, 0, 41), ladder: true }]);
    const last = game.steps(40, { climb: 3, run: 30 }).slice(20);
    expect(game.feet.y).toBeCloseTo(41, 6);
    expect(Math.max(...last.map(({ moved }) => moved.length))).toBe(0);
  });

  it('stays on a ladder that it could leave only up a face too steep to stand on', () => {
    const cliff = Polygon.solid([9, 0, 209, 0, 209, 400]);
    const game = play([ground, cliff, { shape: box(-8, 8, 0, 400), ladder: true }]);
    const last = game.steps(60, { climb: 3, run: 4 }).slice(40);
    expect(game.feet.y).toBeGreaterThan(10);
    expect(Math.max(...last.map(({ moved }) => moved.length))).toBe(0);
  });

  it('jumps at full height from a ramp that ends at a wall within the same step', () => {
    const ramp = Polygon.solid([-40, -30, 9, -30, 9, 6.75]);
    const game = play([ramp, box(9, 99, -30, 999)], { gravity: 1 }, [0, 20]);
    game.steps(20);
    const [{ moved, state }] = game.steps(1, { run: 30, jump: 9 });
    expect(moved.y).toBeCloseTo(8, 6);
    expect(state.velocity.y).toBe(8);
  });

  it("falls past a ladder with grabLadder: 'climb', until it climbs", () => {
    const game = play([{ shape: box(-9, 9, -999, 99), ladder: true }], { grabLadder: 'climb' });
    expect(game.steps(5).at(-1).state.onLadder).toBe(false);
    game.steps(1, { climb: 1 });
    expect(game.steps(5).at(-1)).toMatchObject({ state: { onLadder: true }, moved: { y: 0 } });
  });

  it('has no coyote jump after a spring has launched it', () => {
    const game = play([ground], { coyoteTime: 6 });
    game.steps(2);
    game.state = { ...game.state, velocity: { x: 0, y: 20 } };
    game.steps(1);
    expect(game.steps(1, { jump: 5 })[0].state.velocity.y).toBe(19);
  });

  it('slips past the corner of a ceiling that is within cornerCorrection', () => {
    const highest = (cornerCorrection) => {
      const game = play([ground, box(1, 99, 30, 40)], { cornerCorrection });
      return Math.max(
        ...[...game.steps(1, { jump: 9 }), ...game.steps(20)].map(({ state }) => state.shape.bounds.minY),
      );
    };
    expect(highest(8)).toBeGreaterThan(70);
    expect(highest(0)).toBeLessThan(30);
  });

  it.each([
    [false, 0],
    [true, 3],
  ])('with inheritVelocity %s, it leaves a platform at speed %d', (inheritVelocity, speed) => {
    const game = play([{ shape: box(-50, 50, -5, 0), velocity: [3, 0] }], { inheritVelocity });
    game.steps(2);
    game.steps(1, { jump: 5 });
    for (const { moved } of game.steps(10)) expect(moved.x).toBeCloseTo(speed, 9);
  });

  it('is carried by a conveyor only while it stands on it', () => {
    const game = play([{ shape: ground, conveyorSpeed: -2 }]);
    expectPoint(game.steps(2, { run: 0.5 })[1].moved, -1.5, 0);
    game.steps(1, { jump: 5 });
    expect(game.steps(1)[0].moved.x).toBe(0);
  });

  it('takes gravity and maxFallSpeed for one step alone', () => {
    const game = play([], { gravity: 1 });
    expect(game.steps(1, {}, { gravity: 0 })[0].moved.y).toBe(0);
    expect(game.steps(3)[2].moved.y).toBeCloseTo(-3, 9);
    expect(game.steps(1, {}, { maxFallSpeed: 0.5 })[0].moved.y).toBeCloseTo(-0.5, 9);
    expectRefusal(() => game.steps(1, {}, { gravity: NaN }), 'not-finite', /^gravity/);
  });

  it('names its floor, wall and ceiling with no input, and the speed of a landing', () => {
    const [wall, ceiling] = [box(8, 99, 0, 99), box(-99, 8, body.bounds.maxY, 99)];
    expect(play([ground, wall, ceiling]).steps(1)[0]).toMatchObject({
      floor: { item: ground, normal: { x: 0, y: 1 } },
      wall: { item: wall, normal: { x: -1, y: 0 } },
      ceiling: { item: ceiling, normal: { x: 0, y: -1 } },
    });
    const fall = play([ground], { gravity: 1 }, [0, 8]).steps(4);
    expect(fall.map(({ impact }) => impact.y)).toEqual([0, 0, 0, -4]);
  });
});

describe('a stored state', () => {
  const mover = new Platformer({ up: '+y' });
  const stored = JSON.parse(fixture('platformer-state-v2.json'));

  it('of version 2 opens whole, and goes on', () => {
    const state = mover.restore(stored);
    expect(viaJSON(state)).toEqual({ ...stored, inheritedY: 0, isLeavingLadder: false, up: { x: 0, y: 1 } });
    expectPoint(mover.step(state, {}, Scene.of([])).state.shape.centroid, 4, 10.5);
  });

  it('of a later version is refused, with the versions that this release reads', () => {
    expectRefusal(() => mover.restore({ ...stored, version: 3 }), 'bad-format', /reads versions 1 and 2/);
  });
});

it.each([12, 13, 14, 15])(
  'a round body that sinks less than a step into a gap %d wide walks on out of it',
  (width) => {
    const mover = new Platformer({ up: '+y', gravity: 0.4, stepHeight: 8 });
    for (const rise of [0, 1, -1]) {
      const level = Scene.of([box(-99, 0, -50, 0), box(width, 299, -50, rise)]);
      for (const run of [0.5, 1.5, 3]) {
        let state = mover.spawn(new Capsule([-5, 8], [-5, 16], 8));
        for (let step = 0; step < 70; step++) ({ state } = mover.step(state, { run }, level));
        expect(state.shape.centroid.x).toBeGreaterThan(width);
        expect(state.shape.bounds.minY).toBeCloseTo(rise, 9);
      }
    }
  },
);

it('a round body leaves the end of a ramp at the limit level, and does not roll round its corner', () => {
  const mover = new Platformer({ up: '+y', gravity: 0 });
  const lows = list(200, (i) => {
    const at = [114.214776 + i / 7, 123.662796 + i / 3];
    const level = Scene.of([Polygon.solid([0, 0, -16, -16, 0, -16]).translate(at)]);
    const ball = new Circle([-8 - 4 * Math.SQRT1_2, -8 + 4 * Math.SQRT1_2], 4).translate(at);
    return mover.step(mover.spawn(ball), { run: -8.5 }, level).state.shape.center.y - at[1];
  });
  expect(Math.min(...lows)).toBeCloseTo(-16 + 4 * Math.SQRT1_2, 6);
});

it('a round body follows a crest onto a ramp at the limit, and on round its end, wherever the level lies', () => {
  const mover = new Platformer({ up: '+y', gravity: 0.48 });
  const hill = [Polygon.solid([0, 0, -16, -16, 0, -16]), Polygon.solid([0, 0, 0, -16, 32, -16])];
  const heights = list(200, (i) => {
    const at = [114.214776 + i / 7, 123.662796 + i / 3];
    const level = Scene.of(hill.map((half) => half.translate(at)));
    const start = mover.spawn(level.keepOut(new Capsule([3, 1], [3, 5], 4).translate(at)));
    return mover.step(start, { run: -24 }, level).state.shape.bounds.minY - at[1];
  });
  expect(Math.max(...heights)).toBeLessThan(-16);
});

it('a jump under the curve of a round arena goes as far in either direction', () => {
  const mover = new Platformer({ up: '+y', gravity: 0.25 });
  const arena = Scene.of([new Circle([0, 0], 20).negate()]);
  for (const i of list(200, (n) => n)) {
    const [left, right] = [-1, 1].map((side) => {
      const ball = new Circle([-side * 19 * Math.cos(0.6 + i / 9000), 19 * Math.sin(0.6 + i / 9000)], 1);
      const rising = { ...mover.spawn(ball), velocity: { x: 0, y: 1.75 } };
      return mover.step(rising, { run: side * (0.5 + i / 2000) }, arena).state.shape.center;
    });
    expectPoint(left, -right.x, right.y, 8);
    expect(right.x + 19 * Math.cos(0.6 + i / 9000)).toBeGreaterThan(0.7);
  }
});

it('a ball that jumps from the very top of an upright wall onto a steep face does so among tiles too', () => {
  const mover = new Platformer({ up: '+y', gravity: 0 });
  const [wall, wedge] = [box(-16, 0, -16, 0), Polygon.solid([0, 0, -16, 32, -16, 0])];
  const outline = Polygon.solid([0, -16, 0, 0, -16, 32, -16, -16]);
  const rising = { ...mover.spawn(new Circle([8, 0], 8)), velocity: { x: 0, y: 7 } };
  const [whole, ...tiled] = [[outline], [wall, wedge], [wedge, wall]].map(
    (solids) => mover.step(rising, { run: -2 }, Scene.of(solids)).state.shape.center,
  );
  expect(whole.x).toBeLessThan(7);
  for (const center of tiled) expectPoint(center, whole.x, whole.y, 9);
});

it('a ball that slides round a corner onto an upright wall falls straight on, wherever the level lies', () => {
  const mover = new Platformer({ up: '+y', gravity: 0, maxFallSpeed: 9 });
  const block = Polygon.solid([0, 0, -3, 21, -10, 21, -10, -1, 0, -1]);
  for (const at of list(200, (i) => [i / 7, i / 3])) {
    const ball = new Circle([0.5, 1], 0.5).translate(at);
    const falling = { ...mover.spawn(ball), velocity: { x: 0, y: -4 } };
    const { state } = mover.step(falling, { run: -20 }, Scene.of([block.translate(at)]));
    expect(state.shape.center.x - at[0]).toBeCloseTo(0.5, 9);
    expect(state.shape.center.y - at[1]).toBeLessThan(-2);
  }
});

it('a ball that barely reaches a ladder with its side stays at the top', () => {
  const mover = new Platformer({ up: '+y', gravity: 1 });
  const level = Scene.of([{ shape: box(7.97, 24, -99, 0), ladder: true }]);
  let state = mover.spawn(new Circle([0, -9], 8));
  const heights = list(20, () => (state = mover.step(state, { climb: 3 }, level).state).shape.center.y);
  for (const height of heights.slice(5)) expect(height).toBeCloseTo(Math.sqrt(8 ** 2 - 7.97 ** 2), 6);
});

it('a capsule that is wedged beside a ladder does not climb off its side only to slide back', () => {
  const mover = new Platformer({ up: '+y', gravity: 1, snap: 16 });
  const level = Scene.of([
    Polygon.solid([0, 0, 32, 0, 32, 64]),
    Polygon.solid([0, 0, 0, 32, -32, 0]),
    { shape: box(-16, 0, -48, 176), ladder: true },
  ]);
  let state = mover.spawn(new Capsule([12, 60], [12, 68], 8));
  const path = list(
    60,
    (i) => (state = mover.step(state, i < 30 ? {} : { run: 8, climb: 3.2 }, level).state).shape.centroid,
  );
  for (const at of path.slice(40)) expectPoint(at, path[40].x, path[40].y, 6);
});
