import { inspect } from 'node:util';
import { Polygon, Region } from 'polygon-algebra';
import { describe, expect, it } from 'vitest';
import { distanceToRings, pointsOf } from '../oracles/geometry.js';
import { box, expectPoint, expectRefusal, fixture, viaJSON, xy } from '../support/helpers.js';
import { list } from '../support/shapes.js';

const triangle = [
  [0, 0],
  [4, 0],
  [0, 3],
];

describe('making a polygon', () => {
  it('reads every form of points, and copies them', () => {
    const flat = triangle.flat();
    const forms = [
      triangle,
      flat,
      Float32Array.from(flat),
      new Set(triangle.map(([x, y]) => ({ x, y }))),
      triangle.values(),
    ];
    const made = forms.map((points) => new Polygon(points));
    flat[0] = 9;
    for (const polygon of made) expect(pointsOf(polygon)).toEqual(triangle);
  });

  it('takes its orientation from the winding, unless told', () => {
    const clockwise = [
      1100, 300, 300, 1100, 300, 3100, 1300, 3700, 3100, 3800, 3700, 3200, 3700, 2300, 1800, 300, 1200, 300,
    ];
    expect(Polygon.solid(clockwise)).toMatchObject({ isInsideOut: false, isConvex: true, area: 9_010_000 });
    expect(pointsOf(new Polygon(clockwise)).flat()).toEqual(clockwise);
    expect(
      [new Polygon(clockwise), Polygon.insideOut(clockwise), Polygon.insideOut(triangle)].map(
        (p) => p.isInsideOut,
      ),
    ).toEqual([true, true, true]);
  });

  it('drops repeats and keeps collinear vertices', () => {
    const polygon = new Polygon([0, 800, 0, 500, 1800, 300, 1800, 800, 0, 800]);
    expect(pointsOf(polygon)).toEqual([
      [0, 800],
      [0, 500],
      [1800, 300],
      [1800, 800],
    ]);
    expectPoint(polygon.centroid, 975, 595.833, 3);
    expect(pointsOf(new Polygon([0, 0, 0, 0, 1, 0, 2, 0, 2, 0, 0, 2]))).toEqual([
      [0, 0],
      [1, 0],
      [2, 0],
      [0, 2],
    ]);
  });

  it.each([
    [[0, 0, 1, NaN, 0, 1], 'not-finite', /points\[3\] is NaN/],
    [
      [
        [0, 0],
        [1, Infinity],
        [0, 1],
      ],
      'not-finite',
      /points\[1\]\.y/,
    ],
    [
      [
        [0, 0],
        [2e9, 0],
        [0, 1],
      ],
      'out-of-range',
      /points\[1\]\.x is 2000000000/,
    ],
    [[], 'degenerate', /only 0/],
    [[0, 0, 1, 1, 0, 0], 'degenerate', /only 2/],
    [[0, 0, 1, 1, 3, 3, 2, 2], 'degenerate', /one line/],
    [[0, 0, 1, 0, 1], 'degenerate', /no y/],
    [
      [958, 115, 1566, 691, 536, 561, 1144, 1136],
      'self-intersection',
      /crosses itself at \(1051\.09\d+, 626\.01\d+\)/,
    ],
    [[0, 0, 4, 0, 4, 4, 2, 0, 0, 4], 'self-intersection', /touches itself at \(2, 0\)/],
    [
      list(5, (i) => [Math.cos(i * 0.8 * Math.PI), Math.sin(i * 0.8 * Math.PI)]),
      'self-intersection',
      /crosses/,
    ],
  ])('refuses %j as %s', (points, code, message) => expectRefusal(() => new Polygon(points), code, message));

  it('refuses wrong types, and endless input', () => {
    for (const bad of [undefined, 3, '0 0 1 1', {}, [[0, 0], 1, 2], [0, 0, [1, 1]], [['0', '0']], [null]])
      expect(() => new Polygon(bad)).toThrow(TypeError);
    expectRefusal(
      () =>
        new Polygon({
          *[Symbol.iterator]() {
            for (;;) yield 1;
          },
        }),
      'too-large',
    );
    expectRefusal(() => Polygon.regular(1e12, 1), 'too-large');
    expectRefusal(() => Polygon.ellipse(1, 1, { tolerance: 1e-30 }), 'too-large');
  });

  it('judges exactly, not at the quantum', () => {
    const needle = new Polygon([0, 0, 0.1, 0.1, 0.3, 0.30000000000000004]);
    expect(box(0.15, 1, -1, 0.2).separation(needle).depth).toBeCloseTo(0.05 / Math.SQRT2, 12);
    expect(needle.bounds.equals(needle.rotate(2 * Math.PI).bounds)).toBe(true);
  });

  it('makes stock shapes', () => {
    expect(pointsOf(Polygon.rectangle(1, 2, 3, 4))).toEqual([
      [1, 2],
      [4, 2],
      [4, 6],
      [1, 6],
    ]);
    expect(pointsOf(Polygon.regular(4, 2, [1, 1]))).toEqual([
      [3, 1],
      [1, 3],
      [-1, 1],
      [1, -1],
    ]);
    expect(pointsOf(Polygon.hull([2, 2, 0, 0, 1, 1, 1, 0, 2, 0, 0, 2, 0, 0]))).toEqual([
      [0, 0],
      [2, 0],
      [2, 2],
      [0, 2],
    ]);
    const ellipse = Polygon.ellipse(30, 10, { center: [5, 5], tolerance: 0.02 });
    expect(viaJSON(ellipse.bounds)).toEqual({ minX: -25, minY: -5, maxX: 35, maxY: 15 });
    const sag = Math.max(
      ...list(999, (i) => distanceToRings([pointsOf(ellipse)], [5 + 30 * Math.cos(i), 5 + 10 * Math.sin(i)])),
    );
    expect(sag).toBeLessThan(0.02);
    expect(sag).toBeGreaterThan(0.015);
    expect(Polygon.ellipse(7).vertices).toHaveLength(32);
    for (const make of [
      () => Polygon.rectangle(0, 0, 0, 1),
      () => Polygon.rectangle(0, 1e9, 1, 1e-9),
      () => Polygon.regular(2, 1),
      () => Polygon.regular(3.5, 1),
      () => Polygon.ellipse(0),
      () => Polygon.hull([0, 0, 1, 1, 2, 2]),
    ]) {
      expectRefusal(make, 'degenerate');
    }
    expectRefusal(() => Polygon.rectangle(0, 0, -1, 1), 'out-of-range', /width/);
  });
});

describe('a polygon as a value', () => {
  const polygon = new Polygon(triangle).translate([1, 1]);

  it('measures the loop, whichever side is solid', () => {
    for (const shape of [polygon, polygon.negate()]) {
      expect(shape.area).toBe(6);
      expect(shape.perimeter).toBe(12);
      expect(String(shape.bounds)).toBe('Bounds([1, 5] × [1, 4])');
      expectPoint(shape.centroid, 1 + 4 / 3, 2);
      expect(shape.edges.map((edge) => edge.start)).toEqual(shape.vertices);
    }
    expect([polygon.edges[0].normal, polygon.negate().edges[2].normal].map(xy)).toEqual([
      [0, -1],
      [0, 1],
    ]);
  });

  it('freezes what it keeps', () => {
    const { vertices, edges, bounds } = polygon;
    expect([vertices, vertices[0], edges, edges[0], edges[0].start, bounds].every(Object.isFrozen)).toBe(
      true,
    );
    expect(polygon.vertices).toBe(vertices);
  });

  it('compares from any first vertex, and respects orientation', () => {
    const others = [
      new Polygon([5, 1, 1, 4.00004, 1, 1]),
      polygon.negate(),
      polygon.translate([0, 1e-4]),
      new Polygon([1, 1, 2, 1, 5, 1, 1, 4]),
      7,
    ];
    expect(others.map((other) => polygon.equals(other))).toEqual([true, false, false, false, false]);
    for (const other of others.slice(1)) expect(other).not.toEqual(polygon);
  });

  it('works with short-named properties that a user has put on it', () => {
    const letters = [...'abcdefghijklmnopqrstuvwxyz'];
    const tagged = Object.assign(box(0, 2, 1, 3), Object.fromEntries(letters.map((letter) => [letter, 7])));
    expect(String(tagged.collide(box(0, 2, 0, 2)).edge)).toBe('Segment((2, 2) → (0, 2))');
    expect(tagged.rotate(Math.PI).equals(tagged)).toBe(true);
  });

  it('prints readably', () => {
    expect(inspect(polygon.negate())).toBe('Polygon(inside-out (1, 1) (1, 4) (5, 1))');
    expect(String(Polygon.regular(99, 1))).toMatch(/… 99 vertices in all\)$/);
    expect(inspect(box(0, 2, 1, 3).collide(box(0, 2, 0, 2)))).toBe('Penetration(1 along (0, 1))');
  });
});

describe('transforms', () => {
  it('turn by exact quarters, near the origin and far from it', () => {
    expect(pointsOf(new Polygon([0.1, 0.2, 0.7, 0.3, 0.3, 0.9]).rotate(Math.PI / 2, [0, 0]))).toEqual([
      [-0.2, 0.1],
      [-0.3, 0.7],
      [-0.9, 0.3],
    ]);
    expect(pointsOf(box(0, 4, 0, 2).rotate(Math.PI / 2))).toEqual([
      [3, -1],
      [3, 3],
      [1, 3],
      [1, -1],
    ]);
    const far = new Polygon(triangle.map(([x, y]) => [x + 9e8, y - 9e8]));
    expectPoint(far.rotate(Math.PI / 2, [9e8, -9e8]).centroid, 9e8 - 1, -9e8 + 4 / 3, 6);
    expect(pointsOf(far.scale(1e7, [9e8, -9e8]).translate([-9e8, 9e8]))).toEqual([
      [0, 0],
      [4e7, 0],
      [0, 3e7],
    ]);
  });

  it('keep the solid side under a mirror', () => {
    expect(pointsOf(new Polygon(triangle).scale([-1, 2], [0, 0]))).toEqual([
      [0, 0],
      [0, 6],
      [-4, 0],
    ]);
    const sheared = Polygon.insideOut(triangle).transform({ a: 1, b: 0, c: 1, d: -1, e: 10, f: 20 });
    expect(sheared.equals(Polygon.insideOut([10, 20, 14, 20, 13, 17]))).toBe(true);
  });

  it('do not wear a shape down', () => {
    let shape = box(0, 4, 0, 2);
    for (let i = 0; i < 36_000; i++) shape = shape.rotate(Math.PI / 180);
    expectPoint(shape.vertices[2], 4, 2, 9);
  });

  it('refuse to flatten a shape or to leave the limits', () => {
    const shape = box(0, 4, 0, 2);
    expectRefusal(() => shape.scale([1, 0]), 'degenerate');
    expectRefusal(() => shape.rotate(NaN), 'not-finite', /radians/);
    for (const by of [
      [1e9, 0],
      [0, 1e9],
      [-1e9 - 1, 0],
      [0, -1e9 - 1],
    ])
      expectRefusal(() => shape.translate(by), 'out-of-range');
    for (const factor of [1e9, 1e308]) expectRefusal(() => shape.scale(factor), 'out-of-range');
    expect(shape.translate([1e9 - 4, -1e9]).bounds.maxX).toBe(1e9);
    expect(() => shape.transform({ a: 1 })).toThrow(/matrix\.b/);
  });
});

describe('stored shapes', () => {
  const stored = JSON.parse(fixture('shapes-v1.json'));

  it('open from format 1', () => {
    expect(pointsOf(Polygon.fromJSON(stored.polygon))).toEqual([
      [10, 20],
      [4, 20],
      [10, 28],
    ]);
    expect(Region.fromJSON(stored.region)).toMatchObject({
      area: 96,
      isBounded: true,
      bounds: { minX: 5, maxX: 15 },
    });
    expect(Region.fromJSON(stored.all).equals(Region.ALL)).toBe(true);
  });

  it.each([
    { type: 'Region' },
    { version: 2 },
    { loops: [] },
    { loops: [[['a']]] },
    { offset: [1] },
    { map: [1, 0, 0, 1] },
    { unbounded: false },
  ])('are refused with %j', (change) => {
    expectRefusal(
      () => Polygon.fromJSON({ ...stored.polygon, ...change }),
      'bad-format',
      new RegExp(Object.keys(change)[0]),
    );
  });

  it('are checked as new ones are', () => {
    expectRefusal(() => Polygon.fromJSON('{}'), 'bad-format');
    expectRefusal(
      () =>
        Polygon.fromJSON({
          ...stored.polygon,
          loops: [
            [
              [0, 0],
              [1, 1],
              [1, 0],
              [0, 1],
            ],
          ],
        }),
      'self-intersection',
    );
    expectRefusal(() => Polygon.fromJSON({ ...stored.polygon, offset: [2e9, 0] }), 'out-of-range');
  });
});
