import { Capsule, Circle, Polygon, Region, Rounded, shapeFromJSON } from 'polygon-algebra';
import { toGeoJSON } from 'polygon-algebra/geojson';
import { Scene } from 'polygon-algebra/scene';
import { drawSVG, fromSVGPath, toSVGPath } from 'polygon-algebra/svg';
import { describe, expect, it } from 'vitest';
import { shortestWay } from '../oracles/shortest-way.js';
import {
  box,
  depthOf,
  expectPoint,
  expectRefusal,
  fixture,
  square,
  viaJSON,
  xy,
} from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { drawn, law, list, roundShape } from '../support/shapes.js';

const ball = new Circle([3, 4], 2);
const pill = new Capsule([0.1, 0], [0.3, 8], 2);
const cushion = box(0, 10, 0, 6).inflate(1);
const contactsOf = (found) => found.map(({ point, normal }) => [...xy(point), ...xy(normal)]);

describe('round shapes as values', () => {
  it('keep what they were given, and measure it', () => {
    expect(ball).toMatchObject({
      center: { x: 3, y: 4 },
      radius: 2,
      area: 4 * Math.PI,
      perimeter: 4 * Math.PI,
    });
    expect(pill).toMatchObject({ start: { x: 0.1, y: 0 }, end: { x: 0.3, y: 8 }, isInsideOut: false });
    expect(new Capsule([0, 0], [0, 8], 2).area).toBeCloseTo(32 + 4 * Math.PI, 12);
    expect(new Capsule([0, 0], [0, 8], 2).perimeter).toBeCloseTo(16 + 4 * Math.PI, 12);
    expect(String(cushion.bounds)).toBe('Bounds([-1, 11] × [-1, 7])');
    expect(String(box(0, 10, 0, 6).negate().inflate(1).bounds)).toBe('Bounds([1, 9] × [1, 5])');
    expect(String(ball.negate().inflate(0.5).bounds)).toBe('Bounds([1.5, 4.5] × [2.5, 5.5])');
  });

  it('print what they are', () => {
    expect(String(ball.negate())).toBe('Circle(inside-out (3, 4), radius 2)');
    expect(String(pill)).toBe('Capsule((0.1, 0) → (0.3, 8), radius 2)');
    expect(String(ball.inflate(1))).toBe('Rounded(Circle((3, 4), radius 2), radius 1)');
  });

  it('move, turn, mirror and scale as their own class, with the core carried along', () => {
    expect(String(ball.rotate(Math.PI / 2, [0, 0]).scale(-2, [0, 0]))).toBe('Circle((8, -6), radius 4)');
    expect(pill.scale([-1, 1], [0, 0]).translate([0, 1])).toMatchObject({
      start: { x: -0.1, y: 1 },
      end: { x: -0.3, y: 9 },
    });
    const moved = cushion.rotate(1).scale(2).translate([5, 5]);
    expect(moved.radius).toBe(2);
    expect(moved.core.equals(cushion.core.rotate(1).scale(2).translate([5, 5]))).toBe(true);
    expect(cushion.inflate(2)).toMatchObject({ core: cushion.core, radius: 3 });
  });

  it('are equal at the quantum, and never to another class', () => {
    const shapes = [
      ball,
      ball.negate(),
      new Circle([3, 4], 3),
      new Capsule([3, 4], [3, 4], 2),
      ball.inflate(0),
      pill,
      cushion,
      cushion.core,
    ];
    for (const a of shapes) {
      for (const b of shapes) expect(a.equals(b.translate([1e-6, 0]))).toBe(a === b);
      for (const b of shapes.filter((other) => other !== a)) expect(a).not.toEqual(b);
    }
    expect(pill.equals(new Capsule(pill.end, pill.start, 2))).toBe(true);
  });

  it('open from format 1, and store the same', () => {
    const stored = JSON.parse(fixture('round-shapes-v1.json'));
    expect(stored.map((json) => String(shapeFromJSON(json)))).toEqual([
      'Circle(inside-out (1, 2), radius 3)',
      'Capsule((10, 20) → (10, 28), radius 2)',
      'Rounded(Polygon((0, 0) (4, 0) (0, 3)), radius 0.5)',
    ]);
    expect(viaJSON(stored.map(shapeFromJSON))).toEqual(stored);
    for (const json of stored)
      for (const key of Object.keys(json))
        expectRefusal(() => shapeFromJSON({ ...json, [key]: null }), 'bad-format');
    expectRefusal(
      () => Rounded.fromJSON({ ...stored[2], core: stored[2] }),
      'bad-format',
      /itself a Rounded/,
    );
    expectRefusal(() => Circle.fromJSON(stored[1]), 'bad-format', /its type is "Capsule"/);
  });

  it('refuse a bad radius, a shut arena and a stretch', () => {
    for (const make of [
      (r) => new Circle([0, 0], r),
      (r) => new Capsule([0, 0], [1, 0], r),
      (r) => square(0, 0).inflate(r),
    ]) {
      expectRefusal(() => make(NaN), 'not-finite', /radius is NaN/);
      expectRefusal(() => make(-1), 'out-of-range', /radius is -1/);
      expectRefusal(() => make(2e9), 'out-of-range', /beyond ±1e9/);
      expect(() => make('1')).toThrow(/radius must be a number/);
    }
    expectRefusal(() => new Circle([0, 0], 0), 'out-of-range', /more than 0/);
    for (const arena of [ball, pill, box(0, 4, 0, 99), new Region([box(0, 4, 0, 99)])])
      expectRefusal(() => arena.negate().inflate(2), 'degenerate', /shuts the arena/);
    for (const shape of [ball, pill, cushion]) {
      expectRefusal(() => shape.scale([2, 1]), 'out-of-range', /cannot be stretched/);
      expectRefusal(
        () => shape.transform({ a: 1, b: 0, c: 0.6, d: 0.8, e: 0, f: 0 }),
        'out-of-range',
        /sheared/,
      );
      expectRefusal(() => shape.scale(0), 'degenerate');
    }
  });

  it('are written with true arcs, or with chords where there are none', () => {
    for (const shape of [ball, pill, pill.negate(), pill.scale([1, -1])])
      expect(fromSVGPath(toSVGPath(shape), { tolerance: 1e-6 }).area).toBeCloseTo(shape.area, 3);
    expect(drawSVG([ball, ball.translate([1, 0]).separation(ball)]).match(/A\d/g)).toHaveLength(4);
    expect(fromSVGPath(toSVGPath(cushion)).area).toBeCloseTo(92 + Math.PI, 1);
    expect(toGeoJSON(ball).coordinates[0]).toHaveLength(33);
  });
});

describe('round shapes in queries', () => {
  it('overlap by what a 32-gon misses', () => {
    const along = 99.6 / Math.SQRT2;
    expect(new Circle([along, along], 50).separation(new Circle([0, 0], 50)).depth).toBeCloseTo(0.4, 12);
  });

  it('part along +y from one centre, also in a scene and after a turn', () => {
    for (const other of [ball, ball.rotate(1), new Capsule([3, 4], [3, 4], 2).rotate(1)]) {
      expectPoint(ball.separation(other).vector, 0, 4);
      expectPoint(Scene.of([other.translate([0, 0])]).separation(ball).vector, 0, 4);
    }
  });

  it('keep the face rule against a convex polygon, with an exact test of existence', () => {
    expect(new Circle([11.5, 11.5], 2).collide(square(5, 5))).toBeNull();
    expect(new Circle([11, 11.2], 2).collide(square(5, 5))).toMatchObject({
      depth: expect.closeTo(0.8, 12),
      edge: { start: { y: 10 }, end: { y: 10 } },
    });
    expect(new Circle([9, 9.5], 2).escape(square(5, 5)).depth).toBe(1.5);
    expect(square(0, 0).collide(ball).edge).toBeNull();
  });

  it('stay in a round arena, fit it exactly, or are trapped', () => {
    const arena = new Circle([0, 0], 5);
    expectPoint(new Circle([30, 40], 2).keepInside(arena).center, 1.8, 2.4);
    expectPoint(new Circle([30, 40], 5).keepInside(arena.negate()).center, 0, 0);
    expectPoint(box(10, 16, 0, 8).keepInside(arena).centroid, 0, 0, 4);
    expect(new Circle([1, 0], 6).escape(arena)).toMatchObject({
      trapped: true,
      depth: 2,
      normal: { x: -1 },
      edge: null,
    });
    expect(contactsOf(new Circle([5, 0], 2).contacts(new Capsule([0, 0], [9, 0], 2).negate()))).toEqual([
      [5, -2, 0, 1],
      [5, 2, 0, -1],
    ]);
  });

  it.each([-0.03, -1e-3, -1e-7, 1e-7, 0.03])(
    'a ball %d from a seam touches and lands on the floor alone',
    (x) => {
      const floor = Scene.of([box(-30, 0, -9, 0), box(0, 30, -9, 0)]);
      expect(contactsOf(floor.contacts(new Circle([x, 16], 16)))).toEqual([[x, 0, 0, 1]]);
      expect(xy(floor.sweep(new Circle([x - 5, 21], 16), [10, -10]).hit.normal)).toEqual([0, 1]);
      expect(floor.sweep(new Circle([x, 16], 16), [9, 0])).toBeNull();
    },
  );

  it('a ring round a pillar is clear, and leaves it by the nearer side', () => {
    const ring = new Region([square(0, 0, 20), square(0, 0, 10).negate()]);
    expect(ring.separation(new Circle([0, 0], 5))).toBeNull();
    expectPoint(ring.separation(new Circle([2, 0], 4)).vector, 1, 0);
    expect(ring.gap(square(0, 0, 4)).length).toBe(3);
  });

  it('EMPTY and ALL are clear of everything as subjects', () => {
    for (const subject of [Region.EMPTY, Region.ALL, Region.ALL.inflate(1)]) {
      for (const solid of [ball, ball.negate(), square(0, 0).negate(), Region.ALL]) {
        expect(subject.separation(solid)).toBeNull();
        expect(subject.restOn(solid)).toBe(subject);
        expect(subject.contacts(solid)).toEqual([]);
        expect(Scene.of([solid]).sweep(subject, [5, 5])).toBeNull();
      }
    }
  });

  it('find the shortest way out of many round items together, from deep among them too', () => {
    const crowd = (random) =>
      list(
        whole(random, 2, 9),
        () => new Circle([whole(random, -4, 4), random(-4, 4)], pick(random, [1, 2, random(1, 3)])),
      );
    law(300, [drawn((random) => [roundShape(random, 1), crowd(random)])], ([subject, solids]) => {
      const way = shortestWay(subject, ...solids);
      // An overlap of under half a quantum is touching.
      expect(depthOf(Scene.of(solids).separation(subject))).toBeCloseTo(way < 5e-5 ? 0 : way, 6);
    });
    const tiles = list(60 * 60, (i) => Polygon.rectangle(i % 60, Math.floor(i / 60), 1, 1));
    const buried = new Circle([27.8, 31.9], 0.5);
    expectPoint(Scene.of(tiles).separation(buried).vector, -28.3, 0);
    expectPoint(Scene.of(tiles.toSpliced(60 * 40 + 20, 1)).separation(buried).vector, -7.3, 8.6, 6);
  });

  it('pair as polygons do, and so do regions', () => {
    const scene = Scene.of([
      new Region([square(0, 0)]),
      new Region([square(1, 0)]),
      ball,
      ball.negate().translate([90, 0]),
    ]);
    const names = (options) =>
      scene.pairs(options).map(({ a, b }) => `${a.constructor.name} ${b.constructor.name}`);
    expect(names()).toEqual([
      'Region Region',
      'Region Circle',
      'Region Circle',
      'Region Circle',
      'Region Circle',
      'Circle Circle',
    ]);
  });
});

describe('a region', () => {
  const nested = new Region([square(0, 0, 2), square(0, 0, 6).negate(), square(0, 0, 10), square(20, 0, 4)]);

  it('has a centroid and a perimeter', () => {
    expectPoint(nested.centroid, (20 * 16) / 84, 0);
    expect(nested.perimeter).toBe(88);
  });

  it('falls into islands, each with its holes, also when turned or unbounded', () => {
    expect(nested.islands.map(({ area }) => area)).toEqual([4, 64, 16]);
    expect(
      nested
        .rotate(1)
        .scale([-1, 1])
        .islands.map(({ area }) => area),
    ).toEqual([4, 64, 16].map((n) => expect.closeTo(n, 9)));
    expect(nested.negate().islands.map(({ area, loops }) => [area, loops.length])).toEqual([
      [Infinity, 2],
      [32, 2],
    ]);
    expect(Region.EMPTY.islands).toEqual([]);
    expect(Region.ALL.islands.map(String)).toEqual(['Region.ALL']);
  });
});

it('an inflated region turns about its centroid', () => {
  const wedge = new Region([Polygon.solid([0, 0, 30, 0, 0, 9])]).inflate(2);
  expectPoint(wedge.rotate(1).centroid, 10, 3);
});
