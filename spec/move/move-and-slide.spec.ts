import { Polygon, Region } from 'polygon-algebra';
import { moveAndSlide } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { isInside } from '../oracles/geometry.js';
import { box, expectPoint, expectRefusal, square, xy } from '../support/helpers.js';
import { MIRRORS } from '../support/mirrors.js';
import { list } from '../support/shapes.js';

const DEGREE = Math.PI / 180;

it('corner on corner, slides level first, then toward greater y, then toward greater x', () => {
  const movedBy = (shape, delta, wall) => xy(moveAndSlide(shape, delta, Scene.of([wall])).moved);
  const near = (point) => point.map((value) => expect.closeTo(value, 9));
  const diamond = Polygon.regular(4, 5);
  for (const sign of [1, -1]) {
    for (const x of [1, -1])
      expect(movedBy(square(0, 0), [2 * x, 2 * sign], square(10 * x, 10 * sign))).toEqual([2 * x, 0]);
    expect(movedBy(diamond, [2 * sign, 0], diamond.translate([10 * sign, 0]))).toEqual(near([sign, 1]));
    expect(movedBy(diamond, [0, 2 * sign], diamond.translate([0, 10 * sign]))).toEqual(near([1, sign]));
  }
});

describe.each(MIRRORS)('moveAndSlide, with $name', (mirror) => {
  function move(shape, delta, items, { turn = 0, ...options } = {}) {
    const result = moveAndSlide(mirror.shape(shape), mirror.point(delta), Scene.of(items.map(mirror.item)), {
      turn: mirror.turn(turn),
      ...options,
    });
    return {
      ...result,
      shape: mirror.shape(result.shape),
      moved: mirror.point(xy(result.moved)),
      normals: result.hits.map(({ normal }) => mirror.point(xy(normal))),
    };
  }

  it.each([
    [[[10, 0]], [0, 0], 0, [0, 0], 0],
    [[[11, 0]], [1, 0], 0, [1, 0], 0],
    ...list(8, (i) => [[[11, 0]], [i + 2, 0], 0, [1, 0], 1]),
    ...list(8, (i) => [[[0, 11]], [0, i + 2], 0, [0, 1], 1]),
    [[[9, 0]], [0, 0], 0, [-1, 0], 0],
    [[[10, 0]], [0, 0], DEGREE, [-0.086501, 0], 1],
    [[[10, 0]], [0, 0], 45 * DEGREE, [5 - 5 * Math.SQRT2, 0], 1],
    [
      [
        [10, 0],
        [-10, 0],
      ],
      [0, 0],
      DEGREE,
      [0, 0],
      2,
    ],
  ])('by walls at %j, moving %j and turning %f, ends at %j', (walls, delta, turn, end, hitCount) => {
    const result = move(
      square(0, 0),
      delta,
      walls.map(([x, y]) => square(x, y)),
      { turn },
    );
    expectPoint(result.shape.centroid, ...end, 6);
    expect(result.moved).toEqual(end.map((n) => expect.closeTo(n, 6)));
    expect(result.hits.length).toEqual(hitCount);
    expect(Math.abs(result.turned)).toEqual(walls.length === 2 ? 0 : turn);
    expect(result.trapped).toBe(false);
  });

  it('refuses a turn whose way out is longer than twice the travel of its furthest vertex, wherever it stands', () => {
    // A slanted stick across a funnel is squeezed out by about 5 · turn / gradient, and may go 14 · turn.
    const turnIn = (gradient, at) => {
      const funnel = Polygon.insideOut([
        -9,
        -5 + 4 * gradient,
        99,
        -5 - 104 * gradient,
        99,
        5 + 94 * gradient,
        -9,
        5 - 14 * gradient,
      ]);
      const stick = Polygon.solid([-5, -5, 0.1, -0.1, 5, 5, -0.1, 0.1]);
      return Math.abs(move(stick.translate(at), [0, 0], [funnel.translate(at)], { turn: 0.01 }).turned);
    };
    for (const at of [
      [0, 0],
      [700, 0],
      [0, -900],
    ])
      expect([0.45, 0.3].map((gradient) => turnIn(gradient, at))).toEqual([0.01, 0]);
  });

  it('comes to rest in an acute corner, and stays', () => {
    const wedge = Polygon.insideOut([0, 0, 200, -100, 200, 100]);
    for (const y of [0, 7]) {
      let shape = square(30, y);
      for (let step = 0; step < 20; step++) {
        ({ shape } = move(shape, [-80, 0], [wedge]));
        expectPoint(shape.centroid, 15, 0);
      }
    }
  });

  it('does not snag on the joints of a floor or a wall, even if they are a hair out of line', () => {
    for (const hair of [0, 2e-6]) {
      const tiles = list(40, (i) => [
        square(10 * i, -10 + hair * (i % 3)),
        square(-10 + hair * (i % 3), 10 * i),
      ]).flat();
      for (const [delta, end] of [
        [
          [2.5, -3],
          [250, 0],
        ],
        [
          [-3, 2.5],
          [0, 250],
        ],
      ]) {
        let shape = square(0, 0);
        for (let step = 0; step < 100; step++) {
          const result = move(shape, delta, tiles);
          shape = result.shape;
          for (const normal of result.normals) expect(normal).toEqual(end[0] > 0 ? [0, 1] : [1, 0]);
        }
        expectPoint(shape.centroid, ...end, 4);
      }
    }
  });

  it.each([2, 300])('slides %d a step over tiles that are each tilted by a hair', (pace) => {
    const tiles = list(20, (k) => Polygon.solid([0, -16, 16, -16, 16, 0, 0, 2e-5]).translate([16 * k, 0]));
    const end = list(300 / pace, () => 0).reduce(
      (shape) => move(shape, [pace, -2], tiles).shape,
      square(5, 5.00002),
    );
    expectPoint(end.centroid, 305, 5, 3);
  });

  it('keeps the push-out of a turn while it moves along the wall', () => {
    const wall = list(30, (i) => square(10, 10 * i - 20));
    let shape = square(0, 0);
    for (let step = 1; step <= 90; step++) {
      ({ shape } = move(shape, [1, 2], wall, { turn: DEGREE }));
      expectPoint(shape.centroid, 5 - 5 * (Math.cos(step * DEGREE) + Math.sin(step * DEGREE)), 2 * step);
      expect(wall.some((tile) => isInside(shape, tile, 1e-8))).toBe(false);
    }
  });

  it('slides, stops or bounces, by item', () => {
    const items = [
      { shape: box(15, 15.001, -99, 99), kind: 'bounce' },
      { shape: box(-99, 99, 25, 26), kind: 'stop' },
    ];
    expect(
      ['slide', 'stop', 'bounce'].map((response) => move(square(0, 0), [40, 8], items, { response }).moved),
    ).toEqual([
      [10, 8],
      [10, 2],
      [-20, 8],
    ]);
    const result = move(square(0, 0), [40, 40], items, { response: (item) => item.kind });
    expect(result.moved).toEqual([0, 20]);
    expect(result.normals).toEqual([
      [-1, 0],
      [0, -1],
    ]);
    expect(
      move(square(0, 0), [3, 30], [box(5, 6, -99, 99), box(-6, -5, -99, 99)], { response: 'bounce' }).moved,
    ).toEqual([0, 30]);
  });

  it('reports both walls of an overhang that stops its slide', () => {
    expect(
      move(square(0, 5), [90, -60], [box(-99, 99, -9, 0), Polygon.solid([0, 20, 90, 2, 90, 20])]).hits,
    ).toHaveLength(2);
  });

  it('passes sensors, one-way floors, ladders and what where leaves out, and reports the sensors', () => {
    const items = [
      { shape: square(300, 0, 1), sensor: true },
      { shape: square(30, 0), oneWay: true },
      { shape: square(60, 0), ladder: true },
      { shape: square(90, 0), ghost: true },
      { shape: square(200, 0, 1), sensor: true },
      square(500, 0),
      { shape: square(600, 0), sensor: true },
    ];
    const result = move(square(0, 0), [1e6, 0], items, { where: (item) => !item.ghost });
    expectPoint(result.shape.centroid, 490, 0);
    expect(result.hits.map(({ point }) => mirror.point(xy(point)))).toEqual(
      [199.5, 299.5, 495].map((x) => [expect.closeTo(x, 9), 0]),
    );
    expect(move(square(300, 0), [0, 0], items).hits).toHaveLength(1);
  });
});

describe('moveAndSlide', () => {
  const body = square(0, 0);

  it('says when it is trapped', () => {
    for (const solid of [square(0, 0, 8).negate(), Region.ALL])
      expect(moveAndSlide(body, [1, 0], Scene.of([solid]), { turn: 1 })).toMatchObject({
        shape: body,
        trapped: true,
        turned: 0,
      });
  });

  it('turns about a pivot, but not through a wall', () => {
    const options = { turn: Math.PI, pivot: [20, 0] };
    expect(moveAndSlide(body, [0, 0], Scene.of([]), options)).toMatchObject({
      shape: { centroid: { x: 40, y: 0 } },
      moved: { x: 0, y: 0 },
    });
    expect(moveAndSlide(body, [0, 0], Scene.of([box(20, 21, -99, 99)]), options)).toMatchObject({
      shape: body,
      turned: 0,
    });
  });

  it('skips the very shape that it moves, and not a copy', () => {
    expect(moveAndSlide(body, [0, 0], Scene.of([body])).moved.length).toBe(0);
    expect(moveAndSlide(body, [0, 0], Scene.of([body.translate([0, 0])])).moved.length).toBe(10);
  });

  it('refuses bad arguments', () => {
    const scene = Scene.of([square(12, 0)]);
    expectRefusal(() => moveAndSlide(body, [NaN, 0], scene), 'not-finite', /delta\.x/);
    expectRefusal(() => moveAndSlide(body, [0, 0], scene, { turn: NaN }), 'not-finite', /turn/);
    expectRefusal(() => moveAndSlide(body, [0, 2e9], scene), 'out-of-range');
    expect(() => moveAndSlide(body, [0, 0], [body])).toThrow(/scene must be a Scene/);
    for (const response of ['glide', () => 'glide'])
      expect(() => moveAndSlide(body, [9, 0], scene, { response })).toThrow(/'slide' or 'stop' or 'bounce'/);
  });
});
