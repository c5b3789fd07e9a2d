import { Capsule, Circle, Polygon, Region } from 'polygon-algebra';
import { clip, difference, split, stroke, toRegion, union, xor } from 'polygon-algebra/boolean';
import { describe, expect, it } from 'vitest';
import {
  distanceToEdge,
  distanceToRings,
  edgesCross,
  edgesOf,
  holds,
  minus,
  norm,
  plainShape,
  plainSolid,
  signedDistance,
} from '../oracles/geometry.js';
import { shapeAndLine } from '../support/cuts.js';
import { box, expectRefusal, xy } from '../support/helpers.js';
import { drawn, law, list } from '../support/shapes.js';
import { expectValid } from '../support/validity.js';

const segmentsOf = (line) => edgesOf(line).slice(0, -1);
const lengthOf = (line) => segmentsOf(line).reduce((sum, [a, b]) => sum + norm(minus(a, b)), 0);
const distanceToLine = (line, point) =>
  Math.min(...segmentsOf(line).map((edge) => distanceToEdge(edge, point)));
const middleOf = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const areasOf = (parts) => parts.map(({ area }) => Number(area.toFixed(4))).sort((a, b) => a - b);

describe('split', () => {
  it('gives valid parts that are clear of each other, and unite to the shape', () => {
    law(1200, [drawn(shapeAndLine)], ([shape, line]) => {
      const [whole, parts] = [union(shape), split(shape, line)];
      parts.forEach((part, i) => {
        expectValid(part);
        expect(part.islands).toHaveLength(1);
        expect(parts.slice(i + 1).filter((other) => part.overlaps(other))).toEqual([]);
      });
      const slack = 3e-6 * whole.perimeter;
      expect(Math.abs(parts.reduce((sum, { area }) => sum + area, 0) - whole.area)).toBeLessThan(slack);
      expect(xor(union(parts), whole).area).toBeLessThan(slack);
      expect(union(parts).islands.length).toBeLessThanOrEqual(
        // Rounding may join islands that meet at a point, or part them.
        Math.max(whole.islands.length, toRegion(shape).islands.length),
      );
    });
  });

  it('cuts only on the line, and wherever the line parts two points', () => {
    law(600, [drawn(shapeAndLine)], ([shape, line, random]) => {
      const whole = plainSolid(toRegion(shape));
      const parts = split(shape, line).map(plainSolid);
      for (const point of parts.flatMap(({ rings }) => rings.flatMap(edgesOf).map(middleOf)))
        expect(Math.min(distanceToRings(whole.rings, point), distanceToLine(line, point))).toBeLessThan(2e-4);

      // Each part has room for one of the pieces that a thin blade leaves, and for no second one.
      const crumbs = difference(toRegion(shape), stroke(line, 2e-5, { cap: 'round', closed: false })).islands;
      const { minX, minY, maxX, maxY } = shape.bounds;
      const spots = list(40, () => [random(minX, maxX), random(minY, maxY)]).filter(
        (point) => holds(whole, point) && distanceToRings([...whole.rings, line], point) > 0.01,
      );
      const homes = spots.map((point) =>
        [parts, crumbs.map(plainSolid)].map((all) => all.findIndex((part) => holds(part, point))),
      );
      const walls = [...whole.rings.flatMap(edgesOf), ...segmentsOf(line)];
      spots.forEach((point, i) => {
        expect(homes[i][0]).toBeGreaterThanOrEqual(0);
        for (let j = 0; j < i; j++) {
          if (!walls.some((wall) => edgesCross(wall, [point, spots[j]])))
            expect(homes[j][0]).toBe(homes[i][0]);
          if (homes[i][1] !== homes[j][1]) expect(homes[j][0]).not.toBe(homes[i][0]);
        }
      });
    });
  });

  const plate = box(0, 10, 0, 10);
  const washer = difference(plate, box(4, 6, 4, 6));
  const ell = Polygon.solid([0, 0, 4, 0, 4, 1, 1, 1, 1, 3, 0, 3]);
  it.each([
    ['from corner to corner', plate, [0, 0, 10, 10], [50, 50]],
    ['from edge to edge', plate, [3, 0, 3, 10], [30, 70]],
    ['along an edge', plate, [-5, 0, 15, 0], [100]],
    ['that ends within', plate, [3, -1, 3, 9], [100]],
    ['that misses', plate, [20, 0, 20, 9, 30, 9, 20, 0], [100]],
    ['round a loop within', plate, [2, 2, 5, 2, 5, 5, 2, 5, 2, 2], [9, 91]],
    ['round a hole', washer, [3, 3, 7, 3, 7, 7, 3, 7, 3, 3], [12, 84]],
    ['that ends on itself', plate, [2, -1, 2, 8, 6, 8, 6, 4, 2, 4], [16, 84]],
    ['into a hole', washer, [5, -1, 5, 5], [96]],
    ['through a hole', washer, [5, -1, 5, 11], [48, 48]],
    ['beside a hole', washer, [2, -1, 2, 11], [20, 76]],
    [
      'into a hole that touches the outline',
      difference(plate, Polygon.solid([5, 0, 7, 5, 3, 5])),
      [5, 11, 5, 4],
      [45, 45],
    ],
    ['on from an inner edge', ell, [9, 1, -9, 1], [2, 4]],
    [
      'three times through one point',
      plate,
      [-1, 5, 11, 5, 11, 11, -1, -1, 5, -1, 5, 11],
      [12.5, 12.5, 12.5, 12.5, 25, 25],
    ],
  ])('a cut %s gives the same parts however it is turned', (_, shape, flat, areas) => {
    for (let turn = 0; turn < 7; turn += 0.1) {
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      const line = list(flat.length / 2, (i) => flat.slice(2 * i)).map(([x, y]) =>
        [cos * x - sin * y, sin * x + cos * y].map(Math.fround),
      );
      const parts = split(shape.rotate(turn, [0, 0]), line);
      expect(areasOf(parts).map((area) => Number(area.toFixed(3)))).toEqual(areas);
      if (areas.length === 1) expect(parts[0].equals(union(shape.rotate(turn, [0, 0])))).toBe(true);
    }
  });

  it('leaves no crack where a cut runs on from an edge that is straight on the grid', () => {
    const tee = Polygon.solid([
      -0.638458, 2.636693, -1.660051, 0.91729, 0.059353, -0.104303, -0.96224, -1.823707, 0.757163, -2.8453,
      3.821942, 2.31291, 2.102539, 3.334503, 1.080946, 1.6151,
    ]);
    const line = [
      -1.149255, 1.776991, 0.059353, -0.104303, 1.080946, 1.6151, -6.141031, 2.935264, 7.655357, -8.625864,
    ];
    expect(union(split(tee, line)).islands).toHaveLength(1);
  });

  it('gives each island, and nothing for nothing', () => {
    expect(areasOf(split(union(plate, box(20, 21, 0, 1)), [5, -1, 5, 11]))).toEqual([1, 50, 50]);
    expect(split(Region.EMPTY, [0, 0, 1, 1])).toEqual([]);
    expect(split(new Circle([0, 0], 10), [0, -11, 0, 11], { tolerance: 1e-5 })[0].area).toBeCloseTo(
      50 * Math.PI,
      2,
    );
  });

  it('refuses an unbounded shape, and a line that goes nowhere', () => {
    expectRefusal(
      () => split(plate.negate(), [0, 0, 1, 1]),
      'out-of-range',
      /shape is solid out to infinity/,
    );
    for (const line of [[], [1, 1], [1, 1, 1, 1]]) {
      expectRefusal(() => split(plate, line), 'degenerate', /fewer than two/);
      expectRefusal(() => clip(line, plate), 'degenerate', /fewer than two/);
    }
  });
});

describe('clip', () => {
  it('by a solid and by its negation makes up the line, each on its own side', () => {
    law(1500, [drawn(shapeAndLine)], ([shape, line, random]) => {
      // An inflated shape has no negation, but its core's may be inflated.
      const wall = shape.core ? shape.core.scale(3).negate().inflate(0.2) : shape.negate();
      const [within, beyond] = [shape, wall].map((solid) => {
        const plain = plainShape(solid);
        const stretches = clip(line, solid).map((stretch) => stretch.map(xy));
        for (const stretch of stretches) {
          expect(lengthOf(stretch)).toBeGreaterThan(9e-5);
          for (const point of [...stretch, ...segmentsOf(stretch).map(middleOf)]) {
            expect(signedDistance(plain, point)).toBeLessThan(2e-4);
            expect(distanceToLine(line, point)).toBeLessThan(1e-4);
          }
        }
        for (const [a, b] of segmentsOf(line)) {
          for (const share of list(10, () => random())) {
            const point = [0, 1].map((axis) => a[axis] + share * (b[axis] - a[axis]));
            if (signedDistance(plain, point) < -2e-4)
              expect(Math.min(...stretches.map((stretch) => distanceToLine(stretch, point)))).toBeLessThan(
                1e-4,
              );
          }
        }
        return stretches.reduce((sum, stretch) => sum + lengthOf(stretch), 0);
      });
      if (!shape.core) expect(within + beyond).toBeCloseTo(lengthOf(line), 7);
    });
  });

  const plate = box(0, 10, 0, 10);
  it.each([
    ['keeps the vertices within', [-5, 5, 5, 5, 5, 5, 5, 15], plate, [[0, 5, 5, 5, 5, 10]]],
    [
      'keeps the order',
      [15, 2, -5, 2, -5, 8, 15, 8],
      plate,
      [
        [10, 2, 0, 2],
        [0, 8, 10, 8],
      ],
    ],
    ['gives an edge to the bounded side', [-5, 0, 15, 0], plate, [[0, 0, 10, 0]]],
    [
      'and not to the wall',
      [-5, 0, 15, 0],
      plate.negate(),
      [
        [-5, 0, 0, 0],
        [10, 0, 15, 0],
      ],
    ],
    ['passes a corner', [-5, 5, 5, -5], plate, []],
    ['is not parted by a tangent', [-9, 5, 9, 5], new Circle([0, 0], 5).negate(), [[-9, 5, 9, 5]]],
    ['meets true arcs', [-9, 3, 19, 3], new Capsule([0, 0], [10, 0], 5), [[-4, 3, 14, 3]]],
    ['meets an inflated corner', [-9, 13, 19, 13], plate.inflate(5), [[-4, 13, 14, 13]]],
    ['finds all in all', [0, 0, 1, 1], Region.ALL, [[0, 0, 1, 1]]],
    ['finds nothing in nothing', [0, 0, 1, 1], Region.EMPTY, []],
  ])('%s', (_, line, solid, stretches) => {
    expect(clip(line, solid).map((stretch) => stretch.flatMap(xy))).toEqual(stretches);
  });
});
