import { Bounds, SCALE, Segment, Vec2 } from 'polygon-algebra';
import { describe, expect, it } from 'vitest';
import { angleOf, exponentialOf, logarithmOf } from '../../src/math/portable.js';
import { expectPoint, expectRefusal, viaJSON, xy } from '../support/helpers.js';
import { pick } from '../support/random.js';
import { drawn, law } from '../support/shapes.js';

describe('Vec2', () => {
  const v = new Vec2(3, 4);

  it('does arithmetic with either form of point', () => {
    expect(
      [
        v.add([1, 2]),
        v.subtract({ x: 1, y: 2 }),
        v.scale(2),
        v.negate(),
        v.perpendicular(),
        v.normalize(),
        v.lerp([5, 8], 0.25),
      ].map(xy),
    ).toEqual([
      [4, 6],
      [2, 2],
      [6, 8],
      [-3, -4],
      [-4, 3],
      [0.6, 0.8],
      [3.5, 5],
    ]);
    expect(v.length).toBe(5);
    expect(v.dot([2, 5])).toBe(26);
    expect(v.cross([2, 5])).toBe(7);
    expect(v.distanceTo([8, 16])).toBe(13);
    expect(xy(new Vec2(0.7, 1e9).lerp([0.1, 0.1], 1))).toEqual([0.1, 0.1]);
    expectPoint(v.rotate(1), 3 * Math.cos(1) - 4 * Math.sin(1), 3 * Math.sin(1) + 4 * Math.cos(1));
  });

  it('never holds -0, and normalizes zero, tiny and huge vectors', () => {
    expect([Vec2.ZERO.negate(), Vec2.ZERO.perpendicular(), Vec2.ZERO.normalize()].map(xy)).toEqual([
      [0, 0],
      [0, 0],
      [0, 0],
    ]);
    expect(Vec2.ZERO.dot([-1, -1])).toBe(0);
    expect(Vec2.ZERO.cross([1, -1])).toBe(0);
    for (const size of [1e-200, 1e200, 4e307]) expectPoint(v.scale(size).normalize(), 0.6, 0.8, 14);
    expect(Object.isFrozen(Vec2.ZERO)).toBe(true);
  });

  it('turns by exact quarters', () => {
    for (let k = -9; k <= 9; k++)
      expect(xy(v.rotate((k * Math.PI) / 2))).toEqual(
        [
          [3, 4],
          [-4, 3],
          [-3, -4],
          [4, -3],
        ][k & 3],
      );
  });

  it('has a sine and a cosine that are accurate to rounding', () => {
    law(5000, [drawn((random) => random(-1, 1) * pick(random, [1e-9, 1, 10, 1e5]))], (angle) => {
      const { x, y } = Vec2.fromAngle(angle);
      expect(Math.max(Math.abs(x - Math.cos(angle)), Math.abs(y - Math.sin(angle)))).toBeLessThanOrEqual(
        Number.EPSILON,
      );
    });
    expect(Vec2.fromAngle(1e300).length).toBeCloseTo(1, 14);
  });

  it('compares at the quantum, and prints', () => {
    expect([0.4, 0.6].flatMap((k) => [v.equals([3 + k / SCALE, 4]), v.equals([3, 4 - k / SCALE])])).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(String(v)).toBe('Vec2(3, 4)');
    expect(Vec2.from(viaJSON(v))).toEqual(v);
  });

  it('names what is wrong with its input', () => {
    expectRefusal(() => new Vec2(1, NaN), 'not-finite', /^y is NaN/);
    expectRefusal(() => v.add([Infinity, 0]), 'not-finite', /^other\.x is Infinity/);
    expectRefusal(() => v.add({ x: 0, y: NaN }), 'not-finite', /^other\.y is NaN/);
    expect(() => new Vec2('1', 2)).toThrow(new TypeError('x must be a number, but is "1".'));
    for (const bad of [null, undefined, 5, '12', {}, [1], () => 0])
      expect(() => Vec2.from(bad)).toThrow(TypeError);
  });
});

it('Segment has its normal on the right', () => {
  const segment = new Segment([1, 1], [4, 5]);
  expect(segment.length).toBe(5);
  expect(xy(segment.normal)).toEqual([0.8, -0.6]);
  expect(xy(segment.reverse().normal)).toEqual([-0.8, 0.6]);
  const others = [
    new Segment([1, 1.00004], [4, 5]),
    segment.reverse(),
    new Segment([1, 1], [4, 6]),
    new Segment([0, 1], [4, 5]),
    null,
  ];
  expect(others.map((other) => segment.equals(other))).toEqual([true, false, false, false, false]);
  expect(String(segment)).toBe('Segment((1, 1) → (4, 5))');
  expect(viaJSON(segment)).toEqual({ start: { x: 1, y: 1 }, end: { x: 4, y: 5 } });
});

it('Bounds measures, compares and refuses limits out of order', () => {
  const limits = [1, 2, 5, 10];
  const bounds = new Bounds(...limits);
  expect(bounds.width).toBe(4);
  expect(bounds.height).toBe(8);
  expect(xy(bounds.center)).toEqual([3, 6]);
  for (const i of [0, 1, 2, 3])
    expect([4e-5, 6e-5].map((off) => bounds.equals(new Bounds(...limits.with(i, limits[i] + off))))).toEqual([
      true,
      false,
    ]);
  expect(String(bounds)).toBe('Bounds([1, 5] × [2, 10])');
  expect(viaJSON(bounds)).toEqual({ minX: 1, minY: 2, maxX: 5, maxY: 10 });
  expect(new Bounds(1, 1, 1, 1).width).toBe(0);
  expectRefusal(() => new Bounds(5, 0, 1, 1), 'out-of-range');
  expectRefusal(() => new Bounds(0, 5, 1, 1), 'out-of-range');
});

it('the portable angle of a vector is that of Math.atan2', () => {
  for (let angle = -3.14; angle < 3.15; angle += 0.01) {
    const [x, y] = [1e5 * Math.cos(angle), 1e5 * Math.sin(angle)];
    expect(angleOf(x, y)).toBeCloseTo(Math.atan2(y, x), 14);
  }
});

it('the portable exponential and logarithm agree with the engine', () => {
  for (const x of [0, 1e-12, 0.003, 0.5, 1, 17.3, 100]) {
    expect(exponentialOf(x) / Math.exp(x)).toBeCloseTo(1, 12);
    expect(logarithmOf(Math.exp(x))).toBeCloseTo(x, 11);
    expect(logarithmOf(Math.exp(-x))).toBeCloseTo(-x, 11);
  }
});
