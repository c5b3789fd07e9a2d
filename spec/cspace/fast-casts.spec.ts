// The filter of casts beside the general path: whatever it is sure of, the whole result is the same.
import { Capsule, Circle, Compound, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { only } from '../../src/cspace/colliders.js';
import { FastCast } from '../../src/cspace/fast-path/cast.js';
import { fastImpactFromInside } from '../../src/cspace/fast-path/facing.js';
import { noiseOf, pointAt } from '../../src/geometry/placed.js';
import { fastStep } from '../../src/move/platformer/fast-path.js';
import { readInput } from '../../src/move/platformer/settings.js';
import { step } from '../../src/move/platformer/step.js';
import { fastSlide } from '../../src/move/top-down/fast-path.js';
import { SceneWorld } from '../../src/move/world/world.js';
import { generalRaycast } from '../../src/query/raycast.js';
import { generalSweep } from '../../src/query/sweep.js';
import { viaJSON } from '../support/helpers.js';
import { anyPlatformLevel } from '../support/levels.js';
import { itInFull } from '../support/law.js';
import { pick, whole } from '../support/random.js';
import {
  anyDirection,
  anyShape,
  clearPair,
  drawn,
  freeConvex,
  law,
  list,
  roundShape,
  SKIPPED,
  userFrame,
} from '../support/shapes.js';

/** A pair that is clear or just touches, with a neighbour. */
function touching(random) {
  const [subject, collider, frame] = clearPair(random);
  const neighbour = collider.translate(frame.direction([whole(random, -4, 4), whole(random, -4, 4)]));
  const delta = Vec2.from(frame.direction(anyDirection(random))).scale(pick(random, [1, 9, random(0, 9)]));
  return { subject, scene: Scene.of([collider, neighbour]), delta };
}

function scattered(random) {
  const place = (shape) => shape.translate([random(-14, 14), random(-14, 14)]);
  const solids = list(14, () => place(pick(random, [freeConvex, roundShape, anyShape])(random, 2)));
  const bounded = solids.filter((solid) => !solid.isInverted);
  const arena = random() < 0.3 ? [Polygon.rectangle(-20, -20, 40, 40).negate()] : [];
  return {
    subject: place(pick(random, [freeConvex, roundShape, anyShape])(random, 1)),
    scene: Scene.of(bounded).with(arena).without(bounded.slice(0, 1)),
    delta: Vec2.fromAngle(random(0, 7)).scale(random(0, 20)),
  };
}

/** A body that lies flat on tiles or falls onto them, as users place them. */
function tiled(random) {
  const frame = userFrame(random);
  const cells = list(36, (i) => [(i % 9) - 4, Math.floor(i / 9) - 1]).filter(
    ([, y]) => y < 0 || random() < 0.1,
  );
  const [x, y] = [pick(random, [random(-2, 2), whole(random, -2, 2)]), pick(random, [0, 0, random(0, 1)])];
  const body = pick(random, [
    Polygon.rectangle(x, y, pick(random, [0.75, 1, 2.5]), 1),
    new Circle([x, y + 0.5], 0.5),
    new Capsule([x, y + 0.5], [x + 1, y + 0.5], 0.5),
  ]);
  return {
    subject: frame.shape(body),
    scene: Scene.of(cells.map(([i, j]) => frame.shape(Polygon.rectangle(i, j, 1, 1)))),
    delta: Vec2.from(frame.direction([pick(random, [0, random(-2, 2)]), pick(random, [0, random(-2, 1)])])),
  };
}

function expectNear(point, other, subject) {
  expect(point.distanceTo(other)).toBeLessThan(1e-8 + 100 * noiseOf(subject));
}

function expectSameImpact(plain, general, subject, speed) {
  const labelsOf = (impact) => impact && [impact.edge.id, impact.edge.index, impact.startsInside];
  expect(labelsOf(plain)).toEqual(labelsOf(general));
  if (!plain) return;
  expectNear(new Vec2(plain.time * speed, 0), [general.time * speed, 0], subject);
  expectNear(plain.normal, general.normal, subject);
  expectNear(plain.point, general.point, subject);
}

/** A body in an arena, or at its wall, with a move that may reach across it. */
function enclosed(random) {
  const frame = userFrame(random, { mayBeFar: false });
  const room = pick(random, [
    frame.shape(Polygon.solid([-9, -9, 0, -9, 9, -9, 9, 9, -9, 9])),
    frame.shape(Polygon.regular(whole(random, 4, 20), 12)),
    new Circle(frame.point([0, 0]), 12 * frame.size),
    new Capsule(frame.point([-4, 0]), frame.point([4, 0]), 9 * frame.size),
  ]).negate();
  const arena = random() < 0.2 ? room.inflate(frame.size / 2) : room;
  const body = pick(random, [freeConvex, roundShape, anyShape])(random, 1);
  return {
    subject: body
      .translate(body.centroid.negate())
      .scale(frame.size / 2)
      .translate(frame.point([random(-11, 11), random(-11, 11)]))
      .keepOut(arena),
    scene: Scene.of([arena]),
    delta: Vec2.from(frame.direction(anyDirection(random))).scale(random(0, 20)),
  };
}

const FAMILIES = [
  ['the walls of arenas', enclosed, 0.4],
  ['shapes that touch', touching, 0.3],
  ['scattered shapes', scattered, 0.4],
  ['tiles', tiled, 0.2],
];

it.each(FAMILIES)('a sweep among %s', (_, family, keeps) => {
  const check = ({ subject, scene, delta }) => {
    const world = new SceneWorld(scene);
    const plain = FastCast.run('sweep', subject, world, delta, 1).impact;
    if (plain === undefined) return SKIPPED;
    expectSameImpact(plain, generalSweep(subject, world, delta), subject, delta.length);
  };
  law(2000, [drawn(family)], check, { keeps });
});

it.each(FAMILIES)('a ray among %s', (_, family, keeps) => {
  const check = ({ subject, scene, delta }, isFromCorner) => {
    const world = new SceneWorld(scene);
    const { center, minX, minY } = subject.bounds;
    const [origin, way] = [isFromCorner ? new Vec2(minX, minY) : center, delta.normalize()];
    const point = pointAt(origin.x, origin.y);
    const plain = FastCast.run('ray', point, world, way, delta.length).impact;
    if (plain === undefined) return SKIPPED;
    expectSameImpact(plain, generalRaycast(world, origin, way, delta.length), point, 1);
  };
  law(2000, [drawn(family), drawn((random) => random() < 0.3)], check, { keeps });
});

it.each(FAMILIES)('a top-down step among %s', (_, family, keeps) => {
  const check = ({ subject, scene, delta }) => {
    if (!fastSlide(subject, delta, new SceneWorld(scene), true)) return SKIPPED;
    const plain = moveAndSlide(subject, delta, scene);
    // The filter takes no hit that a function responds to. A step that meets nothing is a sweep, as above.
    const general = moveAndSlide(subject, delta, scene, { response: () => 'slide' });
    expectNear(plain.moved, general.moved, subject);
    expectNear(plain.velocity, general.velocity, subject);
    expect(plain.contacts.map(({ item }) => item)).toEqual(general.contacts.map(({ item }) => item));
    plain.contacts.forEach(({ normal, point }, i) => {
      expectNear(normal, general.contacts[i].normal, subject);
      expectNear(point, general.contacts[i].point, subject);
    });
  };
  law(2000, [drawn(family)], check, { keeps });
});

it('a circle that starts inside', () => {
  const check = (random) => {
    const isOnGrid = random() < 0.5;
    const number = (low, high) => (isOnGrid ? whole(random, 2 * low, 2 * high) / 2 : random(low, high));
    const circle = new Circle([number(-3, 3), number(-3, 3)], number(0.5, 3));
    const collider = pick(random, [roundShape(random, 3, isOnGrid), anyShape(random, 3)]);
    const plain = fastImpactFromInside(circle, collider);
    if (!plain) return SKIPPED;
    expectSameImpact(plain, generalSweep(circle, only(collider), Vec2.ZERO), circle, 1);
  };
  law(3000, [drawn((random) => random)], check, { keeps: 0.2 });
});

/** Numbers are compared to 7 places, and all else exactly. */
const loosely = (value) =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'number' ? expect.closeTo(part, 7) : part));

function expectSameStep(fast, general) {
  const hitOf = (hit) => hit && { id: hit.id, normal: hit.normal, point: hit.point };
  expect(viaJSON({ ...fast, floor: hitOf(fast.floor), log: fast.log.map(hitOf) })).toEqual(loosely(general));
}

it("a platformer's step", () => {
  let [count, kept] = [0, 0];
  law(150, [drawn(anyPlatformLevel)], (level) => {
    const scene = Scene.of(pick(level.random, [level.tiled, level.tiled, level.whole]));
    const mover = new Platformer({ ...level.options, up: '+y', jumps: whole(level.random, 0, 2) });
    const { settings } = mover;
    let [state, input] = [mover.spawn(level.body), {}];
    for (let frame = 0; frame < 200; frame++, count++) {
      input = frame % 20 === 0 ? level.anyInput() : { ...input, jump: 0, drop: false };
      const request = { state, input: readInput(input), settings, dt: level.dt };
      const [plain, general] = [fastStep, step].map((run) => run(request, new SceneWorld(scene), Infinity));
      if (plain) expectSameStep(plain, general);
      if (plain?.floor) kept++;
      state = general.state;
    }
  });
  expect(kept / count, 'the share of steps that the filter walked').toBeGreaterThan(0.03);
});

/** Its foot runs from (0, 0) to (4, 0), between two sides that slant gently. */
const hexagon = Polygon.solid([0, 0, 4, 0, 8, 2, 8, 9, -4, 9, -4, 2]);

itInFull("a platformer's step on tiles and ramps, ending exactly on their joints", () => {
  let [onSlopes, onJoints] = [0, 0];
  law(80, [drawn((random) => random)], (random) => {
    let height = 0;
    const tiles = list(24, (i) => {
      const [x, from, to] = [8 * i - 96, height, (height += pick(random, [0, 0, 0, 4, 4, -4]))];
      return Polygon.solid([x, from, x, -200, x + 8, -200, x + 8, to]);
    });
    const scene = Scene.of(random() < 0.5 ? tiles : tiles.toReversed());
    const mover = new Platformer({ up: '+y', gravity: 4, snap: pick(random, [undefined, 0, 0.75, 3]) });
    let state = mover.spawn(
      pick(random, [
        Polygon.rectangle(0, 70, 6, 9),
        Polygon.rectangle(0, 70, 16, 9),
        new Capsule([0, 74], [0, 80], 3),
        hexagon.translate([0, 70]),
      ]),
    );
    for (let frame = 0; frame < 50; frame++) {
      const input = readInput({ run: frame < 8 ? 0 : pick(random, [-2, -1, 0, 2, 4]) });
      const request = { state, input, settings: mover.settings, dt: 1 };
      const [fast, general] = [fastStep, step].map((run) => run(request, new SceneWorld(scene), Infinity));
      if (fast) expectSameStep(fast, general);
      if (fast?.floor?.normal.x) onSlopes++;
      if (fast?.floor && fast.floor.point.x % 8 === 0) onJoints++;
      state = general.state;
    }
  });
  expect(Math.min(onSlopes, onJoints)).toBeGreaterThan(40);
});

it.each([
  [
    'a box over a narrow tile, between two that it meets corner to corner',
    [8, -8, 0].map((x) => Polygon.rectangle(x, -8, x ? 8 : 2, 8)),
    Polygon.rectangle(0, 0, 8, 9),
    0,
  ],
  [
    'a ball that ends on a joint',
    [-8, 0].map((x) => Polygon.rectangle(x, -8, 8, 8)),
    new Circle([-0.3, 2], 2),
    0.1 + 0.2,
  ],
  [
    'a wheel that ends just past a ledge',
    [Polygon.rectangle(0, -4, 20, 4)],
    new Compound([new Circle([1, 2], 2), new Circle([9, 2], 2), Polygon.rectangle(1, 2, 8, 4)]),
    -1.003,
  ],
  [
    'a hexagon whose foot ends on a joint',
    [-8, 0].map((x) => Polygon.rectangle(x, -8, 8, 8)),
    hexagon.translate([1, 0]),
    -1,
  ],
  [
    'a hexagon that starts up a slope from a joint',
    [-8, 0].map((x) => Polygon.solid([x, x, x, -20, x + 8, -20, x + 8, x + 8])),
    hexagon.translate([-8, -2]),
    1,
  ],
  [
    'a box that all but touches the next tile of a gentle slope',
    [-8, 0].map((x) => Polygon.solid([x, x / 100, x, -8, x + 8, -8, x + 8, (x + 8) / 100])),
    Polygon.rectangle(-6.004, -0.00004, 6, 9),
    0.1,
  ],
  [
    'a ball on a slope that is all but level',
    [Polygon.solid([-8, -1e-7, -8, -8, 8, -8, 8, 1e-7])],
    new Circle([0, 2], 2),
    1,
  ],
])('%s stands on the same floors on both paths', (_, tiles, body, run) => {
  const [scene, mover] = [Scene.of(tiles), new Platformer({ up: '+y' })];
  const { state } = mover.step(mover.spawn(body), {}, scene);
  // A step with its own `up` takes the general path.
  const [plain, general] = [{}, { up: [0, 1] }].map((options) => mover.step(state, { run }, scene, options));
  expect(viaJSON(plain)).toEqual(loosely(general));
});

it('a tip that is flush with the side of another item is left to the general path', () => {
  const world = new SceneWorld(
    Scene.of([Polygon.solid([1, -3, 3, -3, 1, 1]), Polygon.rectangle(-7, 0, 10, 1)]),
  );
  expect(FastCast.run('sweep', Polygon.rectangle(0, 1.5, 2, 2), world, { x: 0, y: -1 }, 1).isSure).toBe(
    false,
  );
});

it('a cast within `where` does not disturb the one that asks', () => {
  const scene = Scene.of([10, 20, 30].map((x) => Polygon.rectangle(x, -1, 2, 2)));
  const where = (item) => scene.raycast([99, 0], [-1, 0]).item !== item && item.bounds.minX > 10;
  expect(scene.raycast([0, 0], [1, 0], { where }).hit.distance).toBe(20);
});
