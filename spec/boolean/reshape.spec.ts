import { Capsule, Circle, Polygon, Region } from 'polygon-algebra';
import {
  difference,
  intersection,
  minkowskiSum,
  offset,
  repair,
  toRegion,
  union,
  xor,
} from 'polygon-algebra/boolean';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { isInside, plainShape, signedDistance } from '../oracles/geometry.js';
import { box, expectRefusal } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import {
  anyShape,
  drawn,
  freeConvex,
  gridRegion,
  gridSkyline,
  law,
  list,
  roundShape,
  userFrame,
} from '../support/shapes.js';
import { expectValid } from '../support/validity.js';

const anyRegion = (random) => {
  const region = pick(random, [gridRegion, gridRegion, gridSkyline])(random, 4).rotate(
    (whole(random, 0, 3) * Math.PI) / 2,
    [0, 0],
  );
  return random() < 0.5 ? region : userFrame(random, { mayBeFar: false }).shape(region);
};
const join = (random) => pick(random, ['round', 'miter', 'bevel']);

it('a positive offset holds its input, and a negative one lies within it', () => {
  law(
    500,
    [drawn((random) => [anyRegion(random), random() < 0.3, random(0.05, 2), join(random)])],
    ([region, isArena, distance, kind]) => {
      const solid = isArena ? region.negate() : region;
      expect(difference(solid, offset(solid, distance, { join: kind })).area).toBeLessThan(1e-4);
      expect(difference(offset(solid, -distance, { join: kind }), solid).area).toBeLessThan(1e-4);
    },
  );
});

it('a hole that touches the top of its outline does not turn an offset round', () => {
  const notched = difference(box(0, 10, 0, 10), Polygon.solid([0, 10, 2, 5, 5, 8]));
  expect(offset(notched, 1).area).toBeGreaterThan(135);
  expect(offset(notched, -1).area).toBeLessThan(64);
});

it('the offset of a finely divided curve, past its radius too, is what lies within the distance', () => {
  const wavy = (random) => {
    const [count, waves] = [whole(random, 150, 400), whole(random, 0, 5)];
    const pointAt = (angle) =>
      [Math.cos, Math.sin].map((wave) => (5 + Math.sin(waves * angle)) * wave(angle));
    const outline = Polygon.solid(list(count, (i) => pointAt((2 * Math.PI * i) / count)));
    return pick(random, [outline, new Region([box(-9, 9, -9, 9), outline.negate()])]);
  };
  law(25, [drawn((random) => [wavy(random), random(-7, 7), random])], ([solid, distance, random]) => {
    const result = { ...expectValid(offset(solid, distance)), radius: 0 };
    for (const point of list(60, () => [random(-14, 14), random(-14, 14)])) {
      const beyond = signedDistance(plainShape(solid), point) - distance;
      if (Math.abs(beyond) > 0.04) expect(signedDistance(result, point) < 0).toBe(beyond < 0);
    }
    // No crack is left where the input's outline was.
    for (const point of result.rings.flat())
      expect(Math.abs(signedDistance(plainShape(solid), point) - distance)).toBeLessThan(0.04);
  });
});

it('each corner of a hole in a Minkowski sum is a free spot', () => {
  const placed = (random) => {
    const parts = list(whole(random, 1, 5), () =>
      anyShape(random, 4).translate([random(-5, 5), random(-5, 5)]),
    );
    return pick(random, [() => offset(union(parts), 0.2), () => anyRegion(random).scale(2)])();
  };
  law(
    200,
    [
      drawn((random) => [
        placed(random),
        pick(random, [freeConvex, anyShape, gridRegion])(random, 2).scale(0.5),
      ]),
    ],
    ([solid, part]) => {
      const holes = minkowskiSum(solid, part.scale(-1, [0, 0])).loops.filter((loop) => loop.isInsideOut);
      for (const corner of holes.flatMap((hole) => hole.vertices))
        expect(isInside(part.translate(corner), solid)).toBe(false);
    },
  );
});

it('a sum with a shape in several parts has a copy for each', () => {
  expect(minkowskiSum(box(0, 10, 0, 10), new Region([box(0, 1, 0, 1), box(50, 51, 0, 1)])).area).toBe(242);
  expect(minkowskiSum(box(0, 10, 0, 10), Region.EMPTY)).toBe(Region.EMPTY);
});

it('a crowd of overlapping shapes unites as it does one by one', () => {
  const discs = drawn((random) =>
    list(150, () => Polygon.ellipse(5).translate([random(0, 60), random(0, 60)])),
  );
  law(4, [discs], (shapes) => {
    expectValid(union(shapes));
    expect(
      xor(
        union(shapes),
        shapes.reduce((a, b) => union(a, b)),
      ).area,
    ).toBeLessThan(1e-3);
  });
});

it('toRegion keeps within its tolerance of any round shape, and on its solid side for an obstacle', () => {
  law(
    200,
    [drawn((random) => [roundShape(random), pick(random, [undefined, 0.1, 1e-3])])],
    ([shape, tolerance]) => {
      const plain = plainShape(shape);
      for (const { start, end } of toRegion(shape, { tolerance }).loops.flatMap((loop) => loop.edges)) {
        const { x, y } = start.lerp(end, 0.5);
        expect(signedDistance(plain, [x, y])).toBeLessThan(1e-5);
        expect(signedDistance(plain, [x, y])).toBeGreaterThan(-(tolerance ?? 0.005 * plain.radius) - 1e-5);
      }
    },
  );
});

it('set operations take round shapes, arenas too', () => {
  expect(intersection(new Circle([0, 0], 10), box(0, 99, 0, 99)).area).toBeCloseTo(25 * Math.PI, -0.5);
  expect(union(new Capsule([0, 0], [10, 0], 1).negate()).isBounded).toBe(false);
  expect(toRegion(box(0, 10, 0, 10).negate().inflate(1)).negate().area).toBe(64);
  expectRefusal(() => toRegion(new Circle([0, 0], 1), { tolerance: 1e-20 }), 'too-large');
});

function* endless(make) {
  for (let i = 0; ; i++) yield make(i);
}
const GON = Polygon.regular(5000, 1);

it.each([
  ['Region', () => new Region(endless((i) => GON.translate([3 * i, 0])))],
  ['union', () => union(endless(() => GON))],
  ['union, of nothing,', () => union(endless(() => Region.EMPTY))],
  ['repair', () => repair(endless(() => [0, 0, 1, 0, 0, 1]))],
  ['Scene.of', () => Scene.of(endless(() => GON))],
  ['Scene.of, of new shapes,', () => Scene.of(endless((i) => GON.rotate(i)))],
])('%s refuses an endless iterable', (_, action) => {
  expect(action).toThrow(
    expect.objectContaining({ code: 'too-large', message: expect.stringMatching(/1,000,000/) }),
  );
});
