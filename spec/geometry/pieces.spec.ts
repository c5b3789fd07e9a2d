import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import { distanceToRings, holds, plainSolid } from '../oracles/geometry.js';
import { expectExactPieces } from '../support/pieces.js';
import { pick, whole } from '../support/random.js';
import {
  anyShape,
  drawn,
  freeStar,
  gridRegion,
  gridSkyline,
  law,
  list,
  userFrame,
} from '../support/shapes.js';
import { crossesOddly } from '../oracles/exact.js';

const anySolid = (random) =>
  pick(random, [
    () => anyShape(random, 8),
    () => freeStar(random, 5, 150),
    () => Polygon.regular(whole(random, 129, 200), 5),
    () => userFrame(random).shape(gridSkyline(random, pick(random, [4, 8, 60]))),
    () => userFrame(random).shape(gridRegion(random)),
  ])();

it('the pieces of either side are convex, lie within it, add up to it, and know their edges', () => {
  law(500, [drawn(anySolid)], (solid) => expectExactPieces(solid.figure.source ?? solid.figure));
});

it('a mirrored piece still knows its edges', () => {
  law(
    200,
    [drawn((random) => [gridRegion(random).scale([1, -2]).figure, random() < 0.5])],
    ([figure, isOutside]) => {
      for (const piece of figure.pieces(isOutside).pieces) {
        for (const side of list(piece.edgeCount, (i) => i).filter((i) => piece.figureEdgeOf(i) >= 0)) {
          const index = piece.figureEdgeOf(side);
          const edge = [index, figure.nextEdge(index)].map((end) => Object.values(figure.vertexAt(end)));
          const [own, its] = [piece.normalAt(side), figure.normalAt(index)];
          expect(own.x * its.x + own.y * its.y).toBeCloseTo(isOutside ? -1 : 1, 9);
          if (piece.kind === 'polygon')
            expect(distanceToRings([edge], Object.values(piece.vertexAt(side)))).toBeLessThan(1e-9);
        }
      }
    },
  );
});

it('contains agrees with an exact count of crossings, on the lines through all the edges too', () => {
  law(700, [drawn(anySolid), drawn((random) => random)], (solid, random) => {
    const { rings } = plainSolid(solid);
    for (let i = 0; i < 20; i++) {
      const ring = pick(random, rings);
      const at = whole(random, 0, ring.length - 1);
      const along = random(-3, 4);
      const point = ring[at].map((value, axis) => value + along * (ring.at(at - 1)[axis] - value));
      if (distanceToRings(rings, point) > 6e-5)
        expect(solid.contains(point)).toBe(crossesOddly(rings, point));
    }
  });
});

it('a turned T with one-decimal coordinates has no wall in the open', () => {
  const tee = Polygon.solid([
    1674, 914, 1691.4, 938.6, 1683.2, 944.4, 1677.4, 936.2, 1669.2, 942, 1663.4, 933.8, 1671.6, 928, 1665.8,
    919.8,
  ]);
  expect(tee.contains([1662.9, 915.7])).toBe(false);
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
  ['comb', 0.4, 1.5, comb(100)],
  ['comb on its side', 0.4, 1.5, comb(100).map(([x, y]) => [y - 9000, x + 9e6])],
  [
    'staircase',
    0.7,
    2.5,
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
        ...tree.holding({ x, y }).map((i) => loops[i]),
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

it('a shape as thin as rounding is solid too', () => {
  const hair = new Polygon([0, 0, 2, 1e-17, 4, 0, 2, 1e-16]);
  for (const sides of [4, 2000])
    expect(hair.separation(Polygon.regular(sides, 3, [6.5, 0])).depth).toBeGreaterThan(0.3);
  expect(hair.raycast([1, 5], [0, -1]).distance).toBeCloseTo(5, 12);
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
