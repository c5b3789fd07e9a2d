// What the planar graph promises: no cracks, valid results, and one answer by each of its ways of working.
import { Circle, Polygon, Vec2 } from 'polygon-algebra';
import {
  difference,
  intersection,
  minkowskiSum,
  offset,
  repair,
  split,
  stroke,
  union,
  xor,
} from 'polygon-algebra/boolean';
import { describe, expect, it } from 'vitest';
import { distanceToRings, holds, plainSolid, pointsOf, windingAround } from '../oracles/geometry.js';
import { box, expectRefusal } from '../support/helpers.js';
import { itInFull } from '../support/law.js';
import { pick, whole } from '../support/random.js';
import { anyShape, drawn, freeConvex, gridConvex, gridSkyline, law, list } from '../support/shapes.js';
import { expectValid } from '../support/validity.js';

const gridShape = (random) => pick(random, [gridConvex, gridSkyline])(random, 4);
const hair = (random) => random(-1, 1) * pick(random, [1e-12, 1e-7, 1e-6, 3e-6, 1e-5]);
const totalOf = (regions, measure) => regions.reduce((sum, region) => sum + region[measure], 0);

describe('turning and shifting the operands', () => {
  it('changes neither the area, nor the perimeter, nor the number of islands', () => {
    const operations = [
      (a, b) => [union(a, b)],
      (a, b) => [intersection(a, b)],
      (a, b) => [difference(a, b)],
      (a, b) => [xor(a, b)],
      (a, b) => [offset(union(a, b), 0.5, { join: 'miter' })],
      (a, b) => [offset(union(a, b), -0.5, { join: 'bevel' })],
      (a, b) => [minkowskiSum(a, b)],
      (a, b) => [repair([a.vertices, b.vertices], { fillRule: 'evenodd' })],
      (a, b) => split(a, b.vertices),
    ];
    const draw = (random) => ({
      shapes: [gridShape(random), gridShape(random)],
      angle: random(0, 7),
      shift: [random(-1, 1), random(-1, 1)].map((share) => share * pick(random, [0, 10, 1e4, 1e6])),
    });
    law(300, [drawn(draw)], ({ shapes, angle, shift }) => {
      const posed = shapes.map((shape) => shape.rotate(angle, [0, 0]).translate(shift));
      for (const operation of operations) {
        const [plain, turned] = [operation(...shapes), operation(...posed)];
        for (const region of turned) expectValid(region);
        expect(totalOf(turned, 'area')).toBeCloseTo(totalOf(plain, 'area'), 5);
        expect(totalOf(turned, 'perimeter')).toBeCloseTo(totalOf(plain, 'perimeter'), 5);
        expect(turned.flatMap(({ islands }) => islands)).toHaveLength(
          plain.flatMap(({ islands }) => islands).length,
        );
      }
    });
  });

  it('leaves no hair across a doorway, and no crack between two boxes', () => {
    for (let degrees = 0; degrees < 360; degrees++) {
      const angle = (degrees * Math.PI) / 180;
      const turned = (shape) => shape.rotate(angle, [0, 0]);
      const wall = turned(box(0, 300, 0, 20));
      const doorway = difference(wall, turned(box(100, 180, 0, 20)));
      expect(turned(new Circle([140, -30], 10)).sweep(doorway, new Vec2(0, 80).rotate(angle))).toBeNull();
      expect(union(wall, turned(box(100, 180, 20, 70))).loops.map(({ vertices }) => vertices.length)).toEqual(
        [8],
      );
    }
  });
});

it('a long chain of operations on nearly coincident shapes stays valid, and follows logic', () => {
  const draw = (random) => {
    const base = anyShape(random, 5);
    const nudged = () => base.rotate(hair(random)).translate([hair(random), hair(random)]);
    return {
      steps: list(40, () => [whole(random, 0, 2), random() < 0.8 ? nudged() : anyShape(random, 5)]),
      points: list(20, () => [random(-7, 7), random(-7, 7)]),
    };
  };
  const logic = [(p, q) => p || q, (p, q) => p && !q, (p, q) => p !== q];
  law(40, [drawn(draw)], ({ steps, points }) => {
    const outlines = steps.map(([, shape]) => pointsOf(shape));
    const far = points.filter((point) => distanceToRings(outlines, point) > 1e-3);
    let [region, expected] = [union(), far.map(() => false)];
    for (const [kind, shape] of steps) {
      region = [union, difference, xor][kind](region, shape);
      expected = far.map((point, i) => logic[kind](expected[i], holds(plainSolid(shape), point)));
      const plain = expectValid(region);
      expect(far.map((point) => holds(plain, point))).toEqual(expected);
    }
  });
});

it('the fast path for two convex shapes gives what the graph gives', () => {
  const draw = (random) => {
    const [a, turn] = [pick(random, [freeConvex, gridConvex])(random), pick(random, [0, random(0, 7)])];
    const b = pick(random, [freeConvex, gridConvex, () => a.rotate(hair(random))])(random);
    return [a, b.translate([hair(random), 0])].map((shape) => shape.rotate(turn, [0, 0]));
  };
  law(1500, [drawn(draw)], ([a, b]) => {
    const [fast, slow] = [intersection(a, b), difference(a, b.negate())];
    expectValid(fast);
    expect(fast.area).toBeCloseTo(slow.area, 4);
    expect(xor(fast, slow).area).toBeLessThan(5e-5);
  });
});

describe('large inputs, which take other trees and are united in parts', () => {
  const turned = (shape) => shape.rotate(0.7, [0, 0]);

  it('a turned comb', () => {
    const teeth = list(400, (i) => box(4 * i, 4 * i + 2, 0, 2000));
    const comb = turned(union(box(0, 1598, -2, 0), ...teeth));
    const wider = union(comb, comb.translate(new Vec2(1, 0).rotate(0.7)));
    expectValid(wider);
    expect(wider.area).toBeCloseTo(400 * 3 * 2000 + 2 * 1599, 4);
    expect(wider.loops.map(({ vertices }) => vertices.length)).toEqual([1600]);
  });

  it('rings within rings', () => {
    const squares = list(600, (i) => turned(box(-i - 1, i + 1, -i - 1, i + 1)));
    const target = repair(squares.map(pointsOf), { fillRule: 'evenodd' });
    expect(target.islands).toHaveLength(300);
    expect(target.area).toBeCloseTo(4 * 300 * 601, 4);
    expect(xor(union(target.islands), target).area).toBe(0);
  });

  it('a fan and a pile', () => {
    const rim = Polygon.regular(500, 100);
    const fan = rim.edges.map(({ start, end }) => Polygon.solid([[0, 0], start, end]));
    expect(xor(union(fan), rim).area).toBe(0);
    const draw = (random) => ({
      rings: list(150, () => pointsOf(freeConvex(random))),
      points: list(200, () => [random(-9, 9), random(-9, 9)]),
    });
    law(4, [drawn(draw)], ({ rings, points }) => {
      const expected = points.map((point) => rings.some((ring) => windingAround([ring], point) !== 0));
      for (const region of [union(rings.map((ring) => Polygon.solid(ring))), repair(rings)]) {
        const plain = expectValid(region);
        expect(points.map((point) => holds(plain, point))).toEqual(expected);
      }
    });
  });

  it('a noisy outline that is offset by far more than its edges are long', () => {
    const draw = (random) => ({
      ring: list(600, (i) => Vec2.fromAngle((2 * Math.PI * i) / 600).scale(random(9, 11))).map(({ x, y }) => [
        x,
        y,
      ]),
      points: list(300, () => [random(-20, 20), random(-20, 20)]),
    });
    law(2, [drawn(draw)], ({ ring, points }) => {
      const clear = points.filter((point) => Math.abs(distanceToRings([ring], point) - 6) > 0.04);
      const isNear = (point) => distanceToRings([ring], point) < 6;
      const [grown, band] = [offset(Polygon.solid(ring), 6), stroke(ring, 12, { closed: true })].map(
        expectValid,
      );
      expect(clear.map((point) => holds(band, point))).toEqual(clear.map(isNear));
      expect(clear.map((point) => holds(grown, point))).toEqual(
        clear.map((point) => isNear(point) || windingAround([ring], point) !== 0),
      );
    });
  });

  it('an outline whose edges are all shorter than the weld distance', () => {
    const disc = Polygon.regular(30_000, 0.01);
    expect(union(disc).area / disc.area).toBeCloseTo(1, 3);
  });

  itInFull('a result past the limits is refused, and the next operation is unharmed', () => {
    const bars = union(list(800, (i) => box(2 * i, 2 * i + 1, 0, 1600)));
    expectRefusal(() => intersection(bars, bars.rotate(Math.PI / 2)), 'too-large');
    expect(union(box(0, 2, 0, 1), box(1, 3, 0, 1)).area).toBe(3);
  });
});
