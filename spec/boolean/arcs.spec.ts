// What the algebra promises about round shapes, and about the vertices that it drops.
import { Capsule, Circle, Polygon, Region } from 'polygon-algebra';
import {
  difference,
  intersection,
  minkowskiSum,
  offset,
  simplify,
  stroke,
  union,
  xor,
} from 'polygon-algebra/boolean';
import { toSVGPath } from 'polygon-algebra/svg';
import { describe, expect, it } from 'vitest';
import {
  distanceToEdge,
  distanceToRings,
  edgesOf,
  holds,
  isInside,
  plainShape,
  plainSolid,
  pointsOf,
  signedDistance,
} from '../oracles/geometry.js';
import { boundedShape } from '../support/cuts.js';
import { box, expectRefusal } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { drawn, freeStar, law, list, roundShape } from '../support/shapes.js';
import { expectValid } from '../support/validity.js';

const roundSolid = (random) => {
  const shape = roundShape(random);
  if (random() < 0.75) return shape;
  return shape.core ? shape.core.scale(3).negate().inflate(0.2) : shape.negate();
};
const anyTolerance = (random) => pick(random, [0.1, 0.01, 1e-3]);

/** The vertices and mid-edges of a region. */
const outlineOf = (region) =>
  expectValid(region)
    .rings.flatMap(edgesOf)
    .flatMap(([a, b]) => [a, [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]]);
const expectWithin = (region, tolerance, errorAt) =>
  expect(Math.max(0, ...outlineOf(region).map((point) => Math.abs(errorAt(point))))).toBeLessThan(
    tolerance + 5e-6,
  );

describe('within its tolerance of the true arcs', () => {
  it('every set operation', () => {
    law(
      150,
      [drawn((random) => [roundSolid(random), roundSolid(random), anyTolerance(random)])],
      ([a, b, tolerance]) => {
        const plains = [a, b].map(plainShape);
        const errorAt = (point) => Math.min(...plains.map((plain) => Math.abs(signedDistance(plain, point))));
        for (const region of [
          union([a, b], { tolerance }),
          intersection(new Set([a, b]), { tolerance }),
          difference(a, b, { tolerance }),
          xor(a, b, { tolerance }),
        ])
          expectWithin(region, tolerance, errorAt);
      },
    );
  });

  it('offset', () => {
    const distances = (random) => pick(random, [0, 0.01, random(0, 2), random(-0.45, 0)]);
    law(
      300,
      [drawn((random) => [roundSolid(random), distances(random), anyTolerance(random)])],
      ([solid, given, tolerance]) => {
        // The oracle understates the depth in a concave shape.
        const distance =
          !solid.core || (solid.core.isConvex && !solid.core.isInsideOut) ? given : Math.abs(given);
        const plain = plainShape(solid);
        expectWithin(
          offset(solid, distance, { tolerance }),
          tolerance,
          (point) => signedDistance(plain, point) - distance,
        );
      },
    );
  });

  it('a Minkowski sum of two round shapes, and simplify', () => {
    law(
      60,
      [drawn((random) => [roundShape(random), random(0.1, 2), pick(random, [0.1, 0.02])])],
      ([shape, radius, tolerance]) => {
        const plain = plainShape(shape);
        const sum = minkowskiSum(shape, new Circle([0, 0], radius), { tolerance });
        expectWithin(sum, tolerance, (point) => signedDistance(plain, point) - radius);
      },
    );
    expectWithin(simplify(new Circle([0, 0], 100), 0.01), 0.01, (point) => Math.hypot(...point) - 100);
  });

  it('a round stroke, however long and fine its line is', () => {
    const scribble = (random) => {
      const [step, at] = [pick(random, [0.02, 0.3, 2]), [0, 0]];
      let heading = 0;
      return list(whole(random, 1, 90), () => {
        heading += random(-1, 1);
        return [(at[0] += step * Math.cos(heading)), (at[1] += step * Math.sin(heading))];
      });
    };
    law(
      150,
      [drawn((random) => [scribble(random), random(0.1, 2), random() < 0.3, anyTolerance(random)])],
      ([line, width, closed, tolerance]) => {
        const segments = closed || line.length === 1 ? edgesOf(line) : edgesOf(line).slice(0, -1);
        const region = stroke(line, width, { cap: 'round', closed, tolerance });
        expect(region.islands).toHaveLength(1);
        expectWithin(
          region,
          tolerance,
          (point) => Math.min(...segments.map((edge) => distanceToEdge(edge, point))) - width / 2,
        );
      },
    );
  });
});

it('a round shape that grows is never smaller, and one that shrinks may vanish', () => {
  const disc = new Circle([0, 0], 100);
  expect(offset(disc, 0.1).closestPoint([0, 0]).length).toBeGreaterThan(100.099);
  expect(offset(disc, 1e-9).area).toBeCloseTo(disc.area, 1);
  expect(offset(disc, -99.9).area).toBeCloseTo(Math.PI / 100, 3);
  expect([offset(disc, -100), offset(disc.negate(), 101)]).toEqual([Region.EMPTY, Region.ALL]);
  expect([-2, -3].map((distance) => offset(box(0, 10, 0, 10).inflate(2), distance).area)).toEqual([100, 64]);
  // Grown and shrunk again, an L keeps a fillet in its inner corner.
  const ell = Polygon.solid([0, 0, 20, 0, 20, 10, 10, 10, 10, 20, 0, 20]);
  expect(offset(ell.inflate(2), -2, { tolerance: 1e-4 }).area).toBeCloseTo(300 + 4 - Math.PI, 1);
});

describe('difference', () => {
  it('leaves nothing in what it takes away, and nothing outside what it takes from', () => {
    const solids = (random) => pick(random, [roundSolid, roundSolid, boundedShape])(random);
    law(
      400,
      [drawn((random) => [solids(random), roundSolid(random), pick(random, [undefined, 0.5, 0.01])])],
      ([a, b, tolerance]) => {
        const rest = difference(a, b, { tolerance });
        const [plainA, plainB] = [a, b].map(plainShape);
        for (const point of outlineOf(rest)) {
          expect(signedDistance(plainA, point)).toBeLessThan(5e-6);
          expect(signedDistance(plainB, point)).toBeGreaterThan(-5e-6);
        }
        if (!plainB.isUnbounded) expect(b.overlaps(rest)).toBe(false);
        if (rest.isBounded) expect(isInside(rest, b)).toBe(false);
        expect(difference(b, b, { tolerance })).toBe(Region.EMPTY);
      },
    );
  });

  it('keeps straight sides in their true place, and leaves no crumbs', () => {
    for (const peg of [new Capsule([20, 50], [80, 50], 10), box(20, 80, 45, 55).inflate(5)])
      expect(
        difference(box(0, 100, 0, 100), peg)
          .loops.find((loop) => loop.isInsideOut)
          .bounds.equals(peg.bounds),
      ).toBe(true);
    expect(difference(new Circle([0, 0], 500), new Capsule([0, 0], [300, 100], 500))).toBe(Region.EMPTY);
  });
});

it('options go last, after a list', () => {
  const [a, b] = [box(0, 2, 0, 1), box(1, 3, 0, 1)];
  expect([difference, xor, minkowskiSum].map((operation) => operation(a, b).area)).toEqual([1, 2, 8]);
  expect(() => union(a, b, { tolerance: 1 })).toThrow(/Options follow a list/);
  expectRefusal(() => xor(a, b, { tolerance: 0 }), 'out-of-range', /tolerance/);
  expectRefusal(() => union([a], { tolerance: NaN }), 'not-finite', /tolerance/);
});

it.each([
  [[0, 0, 10, 0], { cap: 'square' }, 24],
  [[0, 0, 10, 0, 10, 10], { join: 'miter' }, 40],
  [[0, 0, 10, 0, 10, 10], { join: 'bevel' }, 39.5],
  [[0, 0, 10, 0, 10, 10, 0, 10], { join: 'miter', closed: true }, 80],
  [[0, 0, 10, 0, 10, 10, 0, 10, 0, 0], { join: 'miter' }, 80],
  [[0, 0, 10, 0, 10, 10, 0, 10, 0, 0], { join: 'miter', closed: false }, 79],
  [[0, 0, 10, 0, 0, 0], { closed: false, join: 'bevel' }, 20],
  [[0, 0, 10, 0, 0, 0], { tolerance: 1e-5 }, 20 + Math.PI],
  [[3, 3], { cap: 'square' }, 4],
  [[3, 3], { cap: 'round', tolerance: 1e-5 }, Math.PI],
])('a stroke of %j with %j', (points, options, area) => {
  expect(stroke(points, 2, options).area).toBeCloseTo(area, 3);
});

it('a stroke refuses no points, and options that it does not know', () => {
  expectRefusal(() => stroke([], 1, { cap: 'round' }), 'degenerate', /points/);
  expect(() => stroke([0, 0, 1, 1], 1, { cap: 'butt' })).toThrow(/cap must be 'flat' or/);
  expect(() => stroke([0, 0, 1, 1], 1, { closed: 1 })).toThrow(/closed must be true or false/);
});

describe('simplify', () => {
  /** The least width of a ring, which lies across an edge of its hull. */
  const widthOf = (ring) =>
    Math.min(
      ...Polygon.hull(ring).edges.map(({ start, normal }) =>
        Math.max(...ring.map((point) => normal.dot(start.subtract(point)))),
      ),
    );

  it('drops no vertex that is further than its tolerance, but with a thinner loop', () => {
    const tangle = (random) =>
      pick(random, [
        () => boundedShape(random),
        () => xor(freeStar(random, 5, 30), freeStar(random, 5, 30)),
        () =>
          stroke(
            list(whole(random, 3, 9), () => [random(-5, 5), random(-5, 5)]),
            random(0.05, 0.5),
          ),
      ])();
    law(
      700,
      [drawn((random) => [union(tangle(random)), pick(random, [0.1, 0.5, 1, random(0, 3)])])],
      ([solid, tolerance]) => {
        const simple = expectValid(simplify(solid, tolerance));
        const thick = solid.loops.map(pointsOf).filter((ring) => widthOf(ring) > tolerance + 5e-6);
        expect(
          Math.max(0, ...thick.flat().map((point) => distanceToRings(simple.rings, point))),
        ).toBeLessThan(tolerance + 5e-6);
      },
    );
  });

  it('keeps a gap between loops whose sides would coincide, or all but coincide', () => {
    const loops = [
      [-2, -1, 5, -5, 5, -3, 5 / 3, -1],
      [-2, -1, 0, 0, 5 / 3, -1, 2, -1, 1, 3, -3, -1],
    ];
    for (const hair of [0, 1e-7]) {
      const [lower, upper] = loops.map((loop) => Polygon.solid(loop));
      expect(simplify(new Region([lower, upper.translate([0, hair])]), 1).contains([0, -0.5])).toBe(false);
    }
  });

  it('keeps a lobe whose sides would cross', () => {
    const shape = Polygon.solid([0, 0, 40, 0, 40, 40, 25, 40, 21, 51, 23, 74, 20, 58, 22, 40, 0, 40]);
    expect(holds(plainSolid(simplify(shape, 3)), [22.7, 71.5])).toBe(true);
  });
});

it('an inflated convex shape is written with true arcs, and any other to a tolerance', () => {
  expect(toSVGPath(Polygon.solid([0, 0, 4, 0, 8, 0, 8, 4, 0, 4]).inflate(1))).toBe(
    'M0 -1L4 -1L8 -1A1 1 0 0 1 9 0L9 4A1 1 0 0 1 8 5L0 5A1 1 0 0 1 -1 4L-1 0A1 1 0 0 1 0 -1Z',
  );
  const ell = Polygon.solid([0, 0, 20, 0, 20, 10, 10, 10, 10, 20, 0, 20]).inflate(5);
  const numbers = toSVGPath(ell, { tolerance: 1e-3 })
    .match(/[-\d.e]+/g)
    .map(Number);
  expectWithin(new Region([new Polygon(numbers)]), 1e-3, (point) => signedDistance(plainShape(ell), point));
});
