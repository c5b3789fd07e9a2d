// Where steps, belts, ladders and overhangs meet, the corrections, and any direction for up.
import { Capsule, Circle, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { play, STANDING_BODIES } from '../support/game.js';
import { box, expectPoint, expectRefusal, viaJSON } from '../support/helpers.js';
import { list } from '../support/shapes.js';

const ground = box(-999, 999, -50, 0);
const longest = (steps) => Math.max(...steps.map(({ moved }) => moved.length));

describe.each(STANDING_BODIES)('%s', (_, body) => {
  const { height } = body.bounds;

  it('comes to rest where two belts run toward each other, and where one runs against it', () => {
    const belts = [
      { shape: box(-99, 0, -9, 0), conveyorSpeed: 2 },
      { shape: box(0, 99, -9, 0), conveyorSpeed: -2 },
    ];
    for (const [items, run] of [
      [belts, 0],
      [[belts[0].shape, belts[1]], 1.3],
    ]) {
      const game = play(body.translate([-30.3, 0]), items);
      expect(longest(game.steps(60, { run }).slice(40))).toBe(0);
      expectPoint(game.feet, 0, 0, 3);
    }
  });

  it('rests at the foot of a step whose belt would throw it off', () => {
    const game = play(body, [ground, { shape: box(20, 99, 0, 4), conveyorSpeed: -2 }], { stepHeight: 4 });
    expect(longest(game.steps(60, { run: 1 }).slice(30))).toBe(0);
    expect(game.feet.y).toBeCloseTo(0, 9);
  });

  it('loses its jump where a wall meets an overhang, and falls', () => {
    const room = Polygon.insideOut([-100, 0, 8, 0, 8, height + 4, -92, height + 114]);
    const game = play(body, [room], { gravity: 0.4 });
    const rises = [...game.steps(1, { run: 5, jump: 6 }), ...game.steps(30, { run: 5 })].map(
      ({ moved }) => moved.y,
    );
    expect(rises.slice(rises.findIndex((rise) => rise <= 0)).filter((rise) => rise > 1e-9)).toEqual([]);
  });

  it('comes to rest at a ladder that ends under a ledge, or gets onto the ledge', () => {
    const level = [
      box(8, 24, 0, 16),
      Polygon.solid([8, 16, 24, 16, 24, 32]),
      { shape: box(4, 12, -56, 12), ladder: true },
      box(24, 99, 0, 99),
      box(-999, 999, -99, -56),
    ];
    expect(
      longest(
        play(body.translate([0, -4]), level)
          .steps(200, { run: 2, climb: 2 })
          .slice(150),
      ),
    ).toBeLessThan(1e-9);
  });

  it('loses no height to cornerCorrection', () => {
    const peakUnder = (items) => {
      const game = play(body, [ground, ...items], { cornerCorrection: 4 });
      return Math.max(
        ...[...game.steps(1, { jump: 9 }), ...game.steps(30)].map(({ state }) => state.shape.bounds.minY),
      );
    };
    for (const x of [7.5, 6, 4]) expect(peakUnder([box(x, 99, 50, 60)])).toBeCloseTo(peakUnder([]), 6);
    expect(peakUnder([box(3.9, 99, 50, 60)])).toBeLessThan(peakUnder([]) - 0.1);
  });

  it('gets onto a ledge that it misses by no more than ledgeCorrection, at full speed', () => {
    const feetAfter = (ledge) => {
      const game = play(body, [box(12, 999, -99, ledge)], { gravity: 0, ledgeCorrection: 4 });
      game.steps(20, { run: 2 });
      return game.feet;
    };
    expectPoint(feetAfter(4), 40, 4, 6);
    expect(feetAfter(4.1).x).toBeLessThan(40);
  });

  it('falls along a wall into an opening of just its height, only with ledgeCorrection', () => {
    const wall = [box(8, 99, -30, 99), box(8, 99, -999, -30 - height)];
    // A round body meets the lower corner with its side, well above its feet.
    const [without, corrected] = [0, 5].map((ledgeCorrection) => {
      const game = play(body.translate([0, 0.3]), wall, { gravity: 2.1, ledgeCorrection });
      game.steps(25, { run: 2 });
      return game.feet;
    });
    expect(without.y).toBeLessThan(-99);
    expect(corrected.y).toBeCloseTo(-30 - height, 6);
    expect(corrected.x).toBeGreaterThan(20);
  });

  it('is slipped into a doorway from above, but not into one that is too narrow or too far aside', () => {
    const through = (left, width, cornerCorrection) => {
      const walls = Scene.of([box(-99, left, 40, 50), box(left + width, 99, 40, 50)]);
      return list(40, () => 0).reduce(
        (shape) => moveAndSlide(shape, [0, 2], walls, { cornerCorrection }).shape,
        body,
      ).bounds;
    };
    const { minX, minY } = through(-5, 16, 3);
    expectPoint({ x: minX, y: minY }, -5, 80, 6);
    expect(through(-5, 15.9, 3).minY).toBeLessThan(40);
    expect(through(-4.9, 16, 3).minY).toBeLessThan(79.9);
  });

  it('walks laps of a lumpy planet, and does not drift at rest', () => {
    const planet = Polygon.solid(
      list(40, (i) => Vec2.fromAngle((i * Math.PI) / 20).scale(200 + 6 * Math.sin(i * i))),
    );
    const game = play(body.translate([0, 220]), [planet]);
    const outward = ({ shape }) => ({ up: shape.centroid });
    game.steps(30, {}, outward);
    const steps = game.steps(1000, { run: 3 }, outward);
    expect(steps.filter(({ state }) => !state.onFloor)).toEqual([]);
    const turns = steps.map(
      ({ state, moved }) => moved.cross(state.shape.centroid) / state.shape.centroid.length ** 2,
    );
    expect(turns.reduce((sum, turn) => sum + turn)).toBeGreaterThan(4 * Math.PI);
    expect(longest(game.steps(100, {}, outward))).toBe(0);
  });
});

it('a slow capsule takes a step of just stepHeight at the top of a ramp', () => {
  const game = play(
    new Capsule([8, 8], [8, 24], 8),
    [Polygon.solid([0, 0, 32, 0, 64, 16, 64, 20, 400, 20, 400, -50, 0, -50])],
    { stepHeight: 4 },
  );
  game.steps(260, { run: 0.5 });
  expectPoint(game.feet, 138, 20, 6);
});

it('a body that a crack stops is on a wall, and one that snap takes onto a boulder does not stay there', () => {
  const crack = play(new Capsule([-20, 6], [-20, 16], 6), [box(-99, 0, -50, 0), box(11, 99, -50, 0)], {
    snap: 8,
  });
  expect(crack.steps(120, { run: 1 }).at(-1)).toMatchObject({ moved: { x: 0 }, state: { onWall: true } });
  const boulder = play(
    box(27, 37, 7, 25),
    [new Circle([0, 0], 13), Polygon.solid([22, 7, 52, 7, 52, -10, 12, -10])],
    { gravity: 0.4, snap: 4 },
  );
  boulder.steps(30, { run: -2 });
  expect(boulder.steps(99).at(-1).floor?.normal.y ?? 1).toBeGreaterThan(Math.SQRT1_2);
});

it('a step that ends in a narrowing wedge looks at the level only a few times', () => {
  const level = Scene.of([
    Polygon.solid([80, 0, 96, 0, 96, 62, 80, 86.25]),
    Polygon.solid([64, 0, 80, 0, 80, 85.95, 64, 61.87]),
    Polygon.solid([56, 98, 86, 158, 26, 118]),
  ]);
  const mover = new Platformer({ up: '+y', stepHeight: 8.3, snap: 8.1 });
  let looks = 0;
  mover.step(mover.spawn(box(64.1, 81, 86.25, 111.5)), { run: -5 }, level, { where: () => ++looks });
  expect(looks).toBeLessThan(200);
});

describe('up', () => {
  const mover = new Platformer({ up: '+y', gravity: 1 });
  const room = Scene.of([box(0, 100, 0, 100).negate()]);

  it('turns run with it, and carries over the part of the velocity that lies along it', () => {
    const flying = { ...mover.spawn(box(50, 52, 50, 52)), velocity: new Vec2(7, 3) };
    const { state } = mover.step(flying, { run: 2 }, room, { up: [5, 0] });
    expectPoint(state.velocity, 6, -2);
    expectPoint(state.shape.centroid, 57, 49);
    const canvas = new Platformer({ up: '-y', gravity: 1 });
    expectPoint(canvas.step(flying, { run: 2 }, room, { up: [5, 0] }).state.velocity, 6, 2);
  });

  it('gives a body that stands no rise from its run, but lets a spring launch it', () => {
    const running = mover.step(mover.spawn(box(50, 52, 0, 2)), { run: 9 }, room, { up: [0.1, 1] }).state;
    expect(mover.step(running, { run: 9 }, room, { up: [0.5, 1] }).state.onFloor).toBe(true);
    expect(
      mover.step({ ...running, velocity: new Vec2(0, 20) }, {}, room, { up: [0, 1] }).state.shape.bounds.minY,
    ).toBeGreaterThan(18);
    expect(viaJSON(mover.restore(viaJSON(running)))).toEqual(viaJSON(running));
  });

  it('is refused if it has no length, or is not finite, as is a bad correction', () => {
    const state = mover.spawn(box(50, 52, 0, 2));
    expectRefusal(() => mover.step(state, {}, room, { up: [0, 0] }), 'degenerate', /^up is \(0, 0\)/);
    expectRefusal(() => mover.step(state, {}, room, { up: [NaN, 1] }), 'not-finite', /^up\.x/);
    expect(() => mover.step(state, {}, room, { up: '+y' })).toThrow(/^up must be/);
    expectRefusal(
      () => new Platformer({ up: '+y', ledgeCorrection: -1 }),
      'out-of-range',
      /^ledgeCorrection/,
    );
    expectRefusal(
      () => moveAndSlide(state.shape, [0, 0], room, { cornerCorrection: -1 }),
      'out-of-range',
      /^cornerCorrection/,
    );
  });
});
