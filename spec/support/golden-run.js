// Long runs of each subsystem, hashed to the last bit. They use no arithmetic that engines may
// disagree on, so each hash must be the same on all of them.
import { Capsule, Circle, Polygon, Region, Vec2 } from 'polygon-algebra';
import { difference, minkowskiSum, offset, split, stroke, union, xor } from 'polygon-algebra/boolean';
import { moveAndSlide, moveCrowd, patrol, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { pick, seeded, whole } from './random.js';

export const GOLDEN_HASHES = {
  measures: '43fa091',
  penetration: '28dc2ea2',
  proximity: '620b254e',
  sweeps: '4a021784',
  rays: '7a8a6c6e',
  'top-down': '4347e10d',
  platformer: '41b543f8',
  'round-shapes': '839fdf37',
  turns: '39f2ef7f',
  'round-movers': 'a1707f4',
  crowd: 'd31f4776',
  algebra: 'a7bd75f7',
};

export function goldenHashes() {
  const hashes = {};
  const record = (subsystem, ...values) => {
    const text = JSON.stringify(values);
    let hash = hashes[subsystem] ?? 0x811c9dc5;
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
    hashes[subsystem] = hash;
  };
  const random = seeded(2026);
  amongCurves(random, record);
  onAGrid(random, record);
  amongArcs(random, record);
  inTheAlgebra(random, record);
  return Object.fromEntries(Object.entries(hashes).map(([name, hash]) => [name, (hash >>> 0).toString(16)]));
}

const list = (length, make) => Array.from({ length }, (_, i) => make(i));
const plainHits = (hits) => hits.map(({ point, normal }) => [point, normal]);

function recordPair(record, a, b, origin, way) {
  record('measures', a.perimeter, a.centroid);
  record('penetration', a.collide(b), a.escape(b), a.separation(b), a.separationAlong(b, way));
  record('proximity', a.gap(b), plainHits(a.contacts(b)), b.closestPoint(origin));
  record('sweeps', a.sweep(b, way));
  record('rays', b.raycast(origin, way));
}

/** Here rounding decides the last bits. */
function amongCurves(random, record) {
  const spot = (reach) => [random(-reach, reach), random(-reach, reach)];
  const star = (size) =>
    new Polygon(Array.from({ length: 9 }, (_, i) => Vec2.fromAngle(0.69 * i).scale(size * random(0.3, 1))));
  const shape = (size, kind) =>
    [star(size), Polygon.regular(7, size), Polygon.ellipse(size, size / 2)][kind % 3].rotate(random(-99, 99));

  for (let i = 0; i < 300; i++) {
    const a = shape(3, i)
      .scale([random(0.5, 1.5), -1])
      .translate(spot(8));
    const b = i % 5 === 0 ? shape(9, i >> 1).negate() : shape(6, i >> 1);
    recordPair(record, a, b, spot(9), spot(9));
  }

  const level = Scene.of([
    Polygon.regular(9, 60).negate(),
    ...Array.from({ length: 30 }, (_, i) => shape(6, i).translate(spot(50))),
  ]);
  const mover = new Platformer({ up: '-y', stepHeight: 2, jumps: 2, maxSlope: 0.9 });
  let [ship, state, lift] = [
    star(3),
    mover.spawn(shape(2, 1)),
    { shape: Polygon.rectangle(0, 20, 20, 2), velocity: [0.3, 0.2] },
  ];
  for (let step = 0; step < 600; step++) {
    const result = moveAndSlide(ship, spot(6), level, { turn: random(-0.2, 0.3) });
    ship = result.shape;
    lift = patrol(lift, { minX: -30, maxX: 30, minY: 0, maxY: 45 });
    ({ state } = mover.step(
      state,
      { run: random(-3, 3), jump: step % 17 === 0 ? 6 : 0, turn: step % 9 === 0 ? 0.1 : 0 },
      level.with([lift]),
    ));
    record('top-down', ship.vertices, plainHits(result.hits));
    record('platformer', state);
  }
}

/** Here shapes touch, fit and tie, so a bit can decide the whole answer. A turn by 3-4-5 blurs them. */
function onAGrid(random, record) {
  const spot = (reach) => [whole(random, -reach, reach), whole(random, -reach, reach)];
  const skyline = (columns, height) => {
    const tops = list(columns, (i) => [i, i + 1].map((x) => [x, whole(random, 1, height)]));
    for (const top of tops) if (random() < 0.7) top[1][1] = top[0][1];
    return Polygon.solid([[0, 0], ...tops.flat(), [columns, 0]])
      .translate([-(columns >> 1), -2])
      .rotate((whole(random, 0, 3) * Math.PI) / 2, [0, 0]);
  };
  const hair = () => pick(random, [0, 0, 0, 0, 3e-5, -3e-5, 7e-5]);
  for (let i = 0; i < 600; i++) {
    const blur =
      i % 3 ? { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 } : { a: 0.6, b: 0.8, c: -0.8, d: 0.6, e: 0, f: 0 };
    const size = i % 50 ? 5 : 60;
    const solid = skyline(whole(random, 1, size), 4);
    const a = skyline(whole(random, 1, size - 2), 2)
      .translate(spot(3))
      .translate([hair(), hair()])
      .transform(blur);
    const b = (i % 4 ? solid : solid.scale(2, [0, 0]).negate()).transform(blur);
    const origin = Vec2.from(spot(3)).add([hair(), hair()]);
    recordPair(record, a, b, origin, spot(4));
  }

  const tiles = [
    [0, 0, 4, 0, 4, 4, 0, 4],
    [0, 0, 4, 0, 4, 1, 0, 1],
    [0, 0, 4, 0, 4, 4],
    [0, 0, 4, 0, 0, 2],
    [0, 0, 2, 0, 0, 4],
    [0, 4, 4, 4, 0, 0],
  ];
  const traits = () =>
    pick(random, [
      {},
      {},
      {},
      {},
      { oneWay: true },
      { ladder: true },
      { sensor: true },
      { ladder: true, oneWay: true },
    ]);
  const speed = () => pick(random, [0, 0.25, -0.5, 1, -1, 2, -2, 9, -30]);
  for (let run = 0; run < 24; run++) {
    const up = run % 2 ? 1 : -1;
    const place = (shape) => shape.translate(spot(3).map((n) => 4 * n)).scale([1, up], [0, 0]);
    const level = Scene.of([
      Polygon.rectangle(-12, -12, 28, 28).negate().scale([1, up], [0, 0]),
      ...list(20, () => ({
        shape: place(Polygon.solid(pick(random, tiles)).translate([0, hair() / 2])),
        ...traits(),
      })),
    ]);
    let lifts = list(run % 3, () => ({
      shape: place(Polygon.solid(pick(random, tiles))),
      velocity: [speed() / 4, speed() / 4],
      oneWay: random() < 0.3,
    }));
    const mover = new Platformer({
      up: up > 0 ? '+y' : '-y',
      stepHeight: pick(random, [0, 1, 2]),
      jumps: 2,
      coyoteTime: 2,
      maxFallSpeed: 6,
    });
    let ship = pick(random, [
      Polygon.rectangle(0, 0, 2, 3),
      Polygon.regular(8, 1),
      Polygon.regular(4, 1),
      skyline(2, 2),
    ]);
    let [state, input] = [mover.spawn(ship), {}];
    for (let step = 0; step < 100; step++) {
      const [dt, turn] = [pick(random, [1, 1, 0.5]), random() < 0.03 ? Math.PI / 2 : 0];
      if (step % 4 === 0) input = { run: speed(), climb: pick(random, [0, 1, -1]), drop: random() < 0.1 };
      lifts = lifts.map((lift) => patrol(lift, { minX: -12, maxX: 12, minY: -12, maxY: 12 }, dt));
      const stepped = mover.step(state, { ...input, turn, jump: random() < 0.1 ? 3 : 0 }, level.with(lifts), {
        dt,
      });
      const slid = moveAndSlide(ship, [speed(), speed()], level, {
        turn,
        response: pick(random, ['slide', 'slide', 'stop', 'bounce']),
      });
      [state, ship] = [stepped.state, slid.shape];
      record('top-down', slid.moved, plainHits(slid.hits));
      record('platformer', { ...state, shape: state.shape.centroid }, plainHits(stepped.hits));
    }
  }
}

/** Round shapes, regions as subjects, turns and crowds. */
function amongArcs(random, record) {
  const spot = (reach) => [random(-reach, reach), random(-reach, reach)];
  const corner = Polygon.solid([0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2]);
  const ring = new Region([Polygon.regular(5, 1), Polygon.regular(3, 0.5).negate()]);
  const shape = (size) =>
    pick(random, [new Circle([0, 0], 1), new Capsule([0, 0], [1, 0], 0.6), corner.inflate(0.3), ring, corner])
      .scale(size * random(0.5, 1))
      .rotate(random(-9, 9));
  const arena = (size) => new Capsule([0, 0], spot(size / 2), size).negate();

  for (let i = 0; i < 300; i++) {
    const [a, b, way] = [shape(2).translate(spot(6)), i % 5 === 0 ? arena(7) : shape(4), spot(9)];
    record('round-shapes', a.separation(b), a.gap(b), a.sweep(b, way), b.raycast(spot(9), way));
    record('turns', a.sweepTurn(b, random(-7, 7), { pivot: spot(4) }));
  }

  const level = Scene.of([arena(40), ...list(16, () => shape(5).translate(spot(35)))]);
  const mover = new Platformer({ up: '+y', stepHeight: 1, cornerCorrection: 0.5, inheritVelocity: true });
  const hinge = { pivot: [0, -25], angularVelocity: 0.05 };
  let [ship, state] = [shape(2), mover.spawn(new Capsule([0, 0], [0, 2], 1))];
  let crowd = list(20, (i) => ({ shape: (i % 4 ? new Circle([0, 0], 2) : shape(2)).translate(spot(20)) }));
  for (let step = 0; step < 200; step++) {
    const paddle = { shape: Polygon.rectangle(-9, -26, 18, 2).rotate(0.05 * step, hinge.pivot), hinge };
    const scene = level.with([paddle]);
    const slid = moveAndSlide(ship, spot(6), scene, { turn: random(-0.2, 0.3), dt: 1 });
    const stepped = mover.step(state, { run: random(-2, 2), jump: step % 17 === 0 ? 4 : 0 }, scene);
    [ship, state] = [slid.shape, stepped.state];
    record('round-movers', slid.moved, slid.velocity, state, stepped.impact, plainHits(stepped.contacts));
    crowd = moveCrowd(
      crowd.map(({ shape }) => ({ shape, delta: [0.3, -1] })),
      level,
    );
    record(
      'crowd',
      crowd.map(({ moved }) => moved),
    );
  }
}

/** Crossings, welds and flattened arcs. */
function inTheAlgebra(random, record) {
  const spot = () => [random(-3, 3), random(-3, 3)];
  for (let i = 0; i < 100; i++) {
    const a = Polygon.rectangle(0, 0, 4, 2).rotate(random(0, 7));
    const b = xor(a.rotate(pick(random, [1e-7, 1])), new Capsule(spot(), spot(), 1));
    const line = list(4, spot);
    record('algebra', union(a, b), difference(a, b), minkowskiSum(b, a), split(a, line), stroke(line, 1));
    record('algebra', offset(b, random(-0.3, 1), { join: pick(random, ['round', 'miter', 'bevel']) }));
  }
}
