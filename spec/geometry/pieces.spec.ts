import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import {
  cross,
  distanceToRings,
  edgesOf,
  holds,
  minus,
  plainSolid,
  signedArea,
} from '../oracles/geometry.js';
import { pick, whole } from '../support/random.js';
import { anyShape, drawn, freeStar, law, list } from '../support/shapes.js';

it('cuts a solid into convex pieces that add up to it', () => {
  const shapes = (random) =>
    pick(random, [
      anyShape(random, 8),
      freeStar(random, 5, 150),
      Polygon.regular(whole(random, 129, 400), 5),
    ]);
  law(300, [drawn(shapes)], (polygon) => {
    const rings = polygon.figure
      .pieces(false)
      .pieces.map(({ edges }) => list(edges.length / 4, (i) => edges.slice(4 * i, 4 * i + 2)));
    expect(rings.reduce((sum, ring) => sum + signedArea(ring), 0)).toBeCloseTo(polygon.area, 9);
    const turns = rings.flatMap((ring) =>
      edgesOf(edgesOf(ring)).map(([[a, b], [, c]]) => cross(minus(b, a), minus(c, b))),
    );
    expect(Math.min(...turns)).toBeGreaterThan(-1e-9);
  });
});

const radial = (count, radiusAt) =>
  list(count, (i) => [Math.cos, Math.sin].map((wave) => radiusAt(i) * wave((2 * Math.PI * i) / count)));
const comb = (teeth) => [
  [0, -10],
  [20 * teeth, -10],
  ...list(teeth, (i) => 20 * (teeth - i)).flatMap((x) => [
    [x, 5000],
    [x - 8, 5000],
    [x - 8, 0],
    [x - 20, 0],
  ]),
];
/** With the most pieces for each vertex, and the most boxes of pieces over a point beside the outline. */
const OUTLINES = [
  ['disc', 1.3, 7, radial(400, () => 400)],
  ['gear', 0.75, 2.3, radial(400, (i) => 400 + 5 * (i % 2))],
  ['comb', 0.4, 0.6, comb(100)],
  ['comb on its side', 0.4, 0.6, comb(100).map(([x, y]) => [y - 9000, x + 9e6])],
  [
    'staircase',
    0.7,
    0.6,
    [
      [0, 200],
      ...list(200, (i) => [
        [i, i],
        [i + 1, i],
      ]).flat(),
      [200, 200],
    ],
  ],
];

const isBehindAll = ({ edges }, [x, y]) =>
  list(edges.length / 4, (i) => 4 * i).every(
    (at) => (x - edges[at]) * edges[at + 2] + (y - edges[at + 1]) * edges[at + 3] < 0,
  );

it.each(OUTLINES)(
  'either side of a %s is covered by few pieces, of few edges, in boxes that seldom overlap',
  (_, mostPieces, mostBoxes, points) => {
    for (const shape of [Polygon.solid(points), Polygon.insideOut(points)]) {
      const { pieces: loops, tree } = shape.figure.pieces(shape.isInsideOut);
      const solid = plainSolid(shape);
      const samples = points
        .filter((__, i) => i % 7 === 0)
        .flatMap(([x, y]) => [
          [x + 0.31, y + 0.17],
          [x - 0.23, y - 0.41],
        ])
        .filter((point) => distanceToRings(solid.rings, point) > 1e-6);
      const near = samples.map(([x, y]) => [
        ...tree.search(x, y, x, y).map((i) => loops[i]),
        ...loops.filter(({ kind }) => kind !== 'polygon'),
      ]);
      expect(samples.map((point, i) => near[i].some((loop) => isBehindAll(loop, point)))).toEqual(
        samples.map((point) => holds(solid, point)),
      );

      expect(loops.length).toBeLessThan(mostPieces * points.length);
      expect(Math.max(...loops.map(({ edges }) => edges.length / 4))).toBeLessThan(25);
      expect(near.flat().filter(({ edges }) => edges.length > 4).length).toBeLessThan(
        mostBoxes * near.length,
      );
    }
  },
);

it('a shape too thin to have pieces gets the same answers beside a large solid as beside a small one', () => {
  const hair = new Polygon([0, 0, 2, 1e-17, 4, 0, 2, 1e-16]);
  expect(hair.figure.pieces(false).pieces).toEqual([]);
  const [small, large] = [4, 2000].map((sides) => {
    const solid = Polygon.regular(sides, 3, [7, 0]).translate([-1e-5, 0]);
    return [hair.overlaps(solid), hair.separation(solid), solid.overlaps(hair), hair.sweep(solid, [-1, 0])];
  });
  expect([small, large]).toEqual(list(2, () => [false, null, false, null]));
});

it('a small convex shape is its own piece, and a small convex arena is its half-planes', () => {
  const { figure } = Polygon.regular(32, 5);
  expect(figure.pieces(false).pieces).toEqual([figure]);
  expect(figure.pieces(true).pieces.map(({ edges }) => edges.length)).toEqual(list(32, () => 4));
});

it('cuts once, and a moved or turned copy does not cut again', () => {
  const shape = Polygon.solid(comb(3));
  const pieces = shape.figure.pieces(false);
  expect(shape.translate([1, 2]).figure.pieces(false)).toBe(pieces);
  const doubled = shape.rotate(Math.PI, [0, 0]).scale(-2, [0, 0]).figure.pieces(false);
  expect(doubled.pieces.map(({ maxX, maxY }) => [maxX + 0, maxY + 0])).toEqual(
    pieces.pieces.map(({ maxX, maxY }) => [2 * maxX + 0, 2 * maxY + 0]),
  );
});
