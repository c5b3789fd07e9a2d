import { Capsule, Circle, Polygon, Region } from 'polygon-algebra';
import { isWall, moveAndSlide, patrol, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { isInside } from '../oracles/geometry.js';
import { box, square, viaJSON, xy } from '../support/helpers.js';
import { itInFull } from '../support/law.js';
import { MIRRORS } from '../support/mirrors.js';
import { pick, whole } from '../support/random.js';
import {
  drawn,
  freeConvex,
  freeStar,
  gridSkyline,
  law,
  list,
  note,
  roundShape,
  SKIPPED,
} from '../support/shapes.js';

const boundsMeet = (a, b) => a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;
const isInAny = (shape, walls) =>
  walls.some(
    (wall) => (wall.isInsideOut || boundsMeet(shape.bounds, wall.bounds)) && isInside(shape, wall, 5e-5),
  );

it('a scripted platformer crosses a whole level, and is never in a wall', () => {
  const walls = [
    ...list(30, (i) => square(10 * i + 5, -5)),
    box(30, 70, 12, 20), // a low ceiling
    ...list(4, (i) => square(110 + 5 * Math.SQRT2 * i, 5 * Math.SQRT2 * i).rotate(Math.PI / 4)), // a ramp of turned tiles
    box(131.2, 180, 0, 20 * Math.SQRT2),
    box(160, 180, 0, 32), // a step
    box(280, 320, 0, 32),
    box(320, 400, 0, 100),
  ];
  let ferry = { shape: box(180, 210, 30, 32), velocity: [1, 0] };
  const level = Scene.of([...walls, { shape: box(310, 320, 32, 100), ladder: true }]);
  const mover = new Platformer({ up: '+y', stepHeight: 4 });
  let state = mover.spawn(square(10, 30));
  const seen = new Set();
  for (let frame = 0; frame < 3000; frame++) {
    ferry = patrol(ferry, { minX: 180, maxX: 280 });
    const { x } = state.shape.centroid;
    const waits =
      (x > 172 && x < 176 && ferry.shape.bounds.minX > 182) ||
      (x > 192 && x < 280 && ferry.shape.bounds.maxX < 272);
    const input = { run: waits || x > 380 ? 0 : 1.7, jump: x > 40 && x < 50 ? 6 : 0, climb: 1.5 };
    const result = mover.step(state, input, level.with([ferry]));
    state = result.state;
    expect(isInAny(state.shape, [...walls, ferry.shape])).toBe(false);
    for (const flag of ['onCeiling', 'onLadder', 'trapped']) if (state[flag]) seen.add(flag);
    if (result.hits.some(({ item }) => item === ferry)) seen.add('ferry');
  }
  expect([...seen]).toEqual(['onCeiling', 'ferry', 'onLadder']);
  expect(state.shape.centroid.x).toBeGreaterThan(380);
  expect(state.shape.bounds.minY).toEqual(expect.closeTo(100, 9));
});

itInFull('a scripted top-down body turns among turned walls in a concave arena, and is never in one', () => {
  const walls = [
    Polygon.insideOut([0, 0, 200, 0, 200, 70, 90, 80, 200, 110, 180, 200, 100, 150, 0, 200, 30, 100]),
    ...list(8, (i) =>
      box(0, 30, 0, 3)
        .rotate(i)
        .translate([40 + 50 * (i % 3), 30 + 17 * i]),
    ),
  ];
  const scene = Scene.of(walls);
  let shape = Polygon.solid([0, 0, 14, 0, 14, 4, 4, 4, 4, 10, 0, 10]).translate([15, 15]);
  const [met, turns] = [new Set(), new Set()];
  for (let frame = 0; frame < 5000; frame++) {
    const heading = 2.4 * Math.floor(frame / 50) + 1.3 * Math.floor(frame / 170);
    const result = moveAndSlide(shape, [4 * Math.cos(heading), 4 * Math.sin(heading)], scene, { turn: 0.08 });
    shape = result.shape;
    expect(isInAny(shape, walls)).toBe(false);
    for (const { item } of result.hits) met.add(item);
    turns.add(result.turned);
  }
  expect(met.size).toBeGreaterThan(5);
  expect(turns.has(0.08)).toBe(true);
});

/** A pen of paper-thin walls, which a body could only leave by passing through one. */
function anyLevel(random) {
  const isGrid = random() < 0.5;
  const pen = [
    box(-31, 31, -20.001, -20),
    box(-31, 31, 20, 20.001),
    box(-30.001, -30, -21, 21),
    box(30, 30.001, -21, 21),
  ];
  const tile = () =>
    pick(random, [
      box(0, 4, 0, 4),
      box(0, 4, 0, 4),
      Polygon.solid([0, 0, 4, 0, 4, 4]),
      Polygon.solid([0, 0, 4, 0, 0, 2]),
      Polygon.solid([0, 4, 4, 4, 0, 0]),
    ]).translate([4 * whole(random, -7, 6), 4 * whole(random, -5, 1)]);
  const hasArcs = random() < 0.5;
  const rock = () =>
    (hasArcs && random() < 0.6
      ? roundShape(random, 4, false)
      : pick(random, [freeConvex, freeStar])(random, 5)
    ).translate([random(-28, 28), random(-20, 3)]);
  const flatBody = isGrid
    ? pick(random, [box(0, 4, 0, 4), box(0, 2, 0, 3), Polygon.regular(4, 2), gridSkyline(random, 2)])
    : pick(random, [freeConvex, freeStar])(random, 1.5);
  const body = pick(random, [
    flatBody,
    flatBody,
    new Circle([0, 0], isGrid ? 2 : random(0.5, 2)),
    new Capsule([0, 0], [0, 2], isGrid ? 1 : random(0.5, 1.5)),
    flatBody.inflate(0.5),
    new Region([box(0, 4, 0, 4), box(1, 3, 1, 3).negate(), box(5, 6, 0, 1)]),
  ]);
  const arena = pick(random, [new Circle([0, 0], 24), new Capsule([-9, 1], [9, -1], 20)]).negate();
  const speed = () =>
    pick(
      random,
      isGrid ? [0, 1, -1, 2, -2, 0.5, 64, -64] : [0, random(-2, 2), random(-2, 2), random(-900, 900)],
    );
  const turn = () => (random() < 0.9 ? 0 : isGrid ? Math.PI / 2 : random(-0.3, 0.3));
  return {
    isGrid,
    walls: [
      ...pen,
      ...list(isGrid ? 35 : 12, isGrid ? tile : rock),
      ...(hasArcs && random() < 0.5 ? [arena] : []),
    ],
    body: body.translate([whole(random, -18, 18), 12]),
    speed,
    turn,
    random,
  };
}

function expectInPen(shape, walls) {
  const { minX, maxX, minY, maxY } = shape.bounds;
  expect({
    inWall: isInAny(shape, walls),
    escaped: Math.max(-minX - 30, maxX - 30, -minY - 20, maxY - 20) > 1e-4,
  }).toEqual({ inWall: false, escaped: false });
}

const STEPS = 250;

it('a random top-down run is never in, never through, never stuck, and the same when mirrored', () => {
  law(
    60,
    [drawn(anyLevel)],
    ({ isGrid, walls, body, speed, turn, random }) => {
      const mirror = pick(random, MIRRORS.slice(1));
      const [scene, mirrored] = [Scene.of(walls), Scene.of(walls.map(mirror.item))];
      let shape = Scene.of(walls.slice(4)).keepOut(body);
      if (scene.overlaps(shape)) return SKIPPED;
      for (let step = 0; step < STEPS; step++) {
        const [delta, options] = [
          [speed(), speed()],
          { turn: turn(), response: pick(random, ['slide', 'slide', 'slide', 'stop', 'bounce']) },
        ];
        note(step, walls, shape, delta, options);
        const result = moveAndSlide(shape, delta, scene, options);
        expectInPen(result.shape, walls);
        // Against a wall, a short move is judged as one of a unit, so that many of them cannot creep in.
        const length = Math.hypot(...delta);
        const isShort = length > 0 && length < 1 && scene.contacts(shape).length > 0;
        if (options.turn === 0 && !scene.sweep(shape, isShort ? delta.map((n) => n / length) : delta))
          expect(result.moved.distanceTo(delta)).toBeLessThan(1e-3);
        if (options.turn === 0 && options.response === 'slide') {
          expect(result.moved.dot(delta)).toBeGreaterThanOrEqual(-1e-9);
          // If it did not move, no way that gains ground is free.
          const ways =
            result.moved.length > 0
              ? []
              : list(8, (i) => [
                  Math.round(Math.cos((i * Math.PI) / 4)) / 20,
                  Math.round(Math.sin((i * Math.PI) / 4)) / 20,
                ]);
          for (const way of ways)
            if (way[0] * delta[0] + way[1] * delta[1] > 1e-9) expect(scene.sweep(shape, way)).not.toBeNull();
        }
        // Grid levels tie, and many bounces magnify rounding.
        if (!isGrid && options.response !== 'bounce') {
          const twin = moveAndSlide(mirror.shape(shape), mirror.point(delta), mirrored, {
            ...options,
            turn: mirror.turn(options.turn),
          });
          expect(result.shape.centroid.distanceTo(mirror.point(xy(twin.shape.centroid)))).toBeLessThan(1e-6);
        }
        shape = result.shape;
      }
    },
    { keeps: 0.9 },
  );
});

it('a random platformer run is never in, never through, never stuck, the same when mirrored, and replays from JSON', () => {
  law(
    60,
    [drawn(anyLevel)],
    ({ isGrid, walls, body, speed, turn, random }) => {
      const mirror = pick(random, MIRRORS.slice(1));
      const options = {
        gravity: pick(random, [0.25, 0.5, 50]),
        stepHeight: pick(random, [0, 1, 4]),
        jumps: 2,
        maxSlope: pick(random, [Math.PI / 4, 1.2, 0.2]),
      };
      const [mover, twinMover] = [
        new Platformer({ up: '+y', ...options }),
        new Platformer({ up: mirror.up, ...options }),
      ];
      const extras = [
        { shape: box(-9, 9, 0, 1), oneWay: true },
        { shape: box(20, 22, -20, 9), ladder: true },
      ];
      let ferry = {
        shape: box(-4, 4, -8, -7),
        velocity: random() < 0.3 ? [random(-1, 1), random(-1, 1)] : [0, 0],
      };
      const [level, mirrored] = [
        Scene.of([...walls, ...extras]),
        Scene.of([...walls, ...extras].map(mirror.item)),
      ];
      let state = mover.spawn(Scene.of(walls.slice(4)).keepOut(body));
      if (level.overlaps(state.shape)) return SKIPPED;
      for (let step = 0; step < STEPS; step++) {
        ferry = patrol(ferry, { minX: -20, maxX: 20, minY: -12, maxY: 10 });
        const scene = level.with([ferry]);
        const input = {
          run: speed(),
          jump: random() < 0.15 ? Math.abs(speed()) + 2 : 0,
          climb: pick(random, [0, 1, -1]),
          drop: random() < 0.05,
          turn: turn(),
        };
        note(step, [...scene], state, input, options);
        const { state: next } = mover.step(state, input, scene);
        expectInPen(next.shape, next.trapped ? walls : [...walls, ferry.shape]);
        expect(JSON.stringify(mover.step(mover.restore(viaJSON(state)), input, scene).state)).toBe(
          JSON.stringify(next),
        );

        const isFerryStill = ferry.velocity.every((speed) => speed === 0);
        if (isFerryStill) expect(next.trapped).toBe(false);
        // A body that walks off a ledge may slide down a steep face, back to behind where it began.
        const below = scene.sweep(state.shape.translate([input.run, 0]), [0, -options.gravity], {
          where: isWall,
        });
        const maySlide = below !== null && below.hit.normal.y < Math.cos(options.maxSlope);
        const isWalking =
          isFerryStill &&
          !maySlide &&
          state.onFloor &&
          next.onFloor &&
          state.velocity.y === 0 &&
          input.jump + Math.abs(input.turn) === 0;
        // A sweep that is shorter than the quantum is free even straight into a wall.
        const ahead = Math.sign(input.run) * Math.max(Math.abs(input.run), 0.01);
        if (isWalking && input.run !== 0 && !scene.sweep(state.shape, [ahead, 0]))
          expect((next.shape.centroid.x - state.shape.centroid.x) * input.run).toBeGreaterThan(0);
        if (!isGrid) {
          const [x, y] = mirror.point(xy(state.velocity));
          const twin = twinMover.step(
            { ...state, shape: mirror.shape(state.shape), velocity: { x, y } },
            mirror.input(input),
            mirrored.with([mirror.item(ferry)]),
          ).state;
          expect(next.shape.centroid.distanceTo(mirror.point(xy(twin.shape.centroid)))).toBeLessThan(1e-6);
        }
        state = next;
      }
    },
    { keeps: 0.9 },
  );
});
