import { GeometryError, Polygon, Vec2 } from 'polygon-algebra';
import { expect, it } from 'vitest';
import { expectRefusal } from '../support/helpers.js';

it.each([
  ['y'.repeat(99), `"${'y'.repeat(40)}"`],
  [() => 0, 'a function'],
  [[], 'an array of length 0'],
  [null, 'null'],
  [undefined, 'undefined'],
  [5, '5'],
  [true, 'true'],
  [new Map(), 'a Map'],
  [{ y: 1 }, 'a plain object'],
  [Object.create(null), 'a plain object'],
])('describes %o, given as a point, as %s', (value, account) => {
  expect(() => Vec2.from(value)).toThrow(
    new TypeError(`point must be { x, y } or [x, y], but is ${account}.`),
  );
});

it.each([null, 5, '0 0 1 0 0 1'])('refuses %o as a list of points, by name', (value) => {
  expect(() => new Polygon(value)).toThrow(/^points must be a list of points or of numbers/);
});

it('names the part of a point that is wrong', () => {
  expect(() => Vec2.from([1])).toThrow(new TypeError('point.y must be a number, but is undefined.'));
  expect(() => Vec2.from({ x: '1', y: 2 })).toThrow(new TypeError('point.x must be a number, but is "1".'));
  expect(() => Vec2.from([1, '2'])).toThrow(new TypeError('point.y must be a number, but is "2".'));
  expect(() => new Polygon([[0, 0], [1, 0], null])).toThrow(/^points\[2\] must be \{ x, y \}/);
  expectRefusal(() => new Polygon([[0, 0], [1, 0], { x: 0, y: -2e9 }]), 'out-of-range', /^points\[2\]\.y/);
});

it('takes the limits themselves, and nothing beyond', () => {
  expect(new Polygon([-1e9, -1e9, 1e9, -1e9, 0, 1e9]).area).toBe(2e18);
  expect(
    new Polygon([
      [-1e9, -1e9],
      [1e9, -1e9],
      [0, 1e9],
    ]).area,
  ).toBe(2e18);
  expectRefusal(() => new Polygon([0, 0, 1, 0, 0, 1e9 + 1]), 'out-of-range', /^points\[5\]/);
  expectRefusal(() => Polygon.ellipse(1, 1, { tolerance: 0 }), 'out-of-range', /more than 0/);
  const block = Polygon.rectangle(0, 0, 1, 1);
  expect(
    [0, Infinity].map((maxDistance) => block.raycast([0, 0.5], [1, 0], { maxDistance }).distance),
  ).toEqual([0, 0]);
  for (const options of [null, [], 'far'])
    expect(() => block.raycast([0, 0], [1, 0], options)).toThrow(/options must be an object/);
});

it('takes a direction whose length overflows, and refuses such a move', () => {
  const [block, most] = [Polygon.rectangle(3, 3, 1, 1), [Number.MAX_VALUE, Number.MAX_VALUE]];
  expect(block.raycast([0, 0], most).distance).toBeCloseTo(3 * Math.SQRT2, 12);
  expect(block.separationAlong(block, most)).toBeCloseTo(Math.SQRT2, 12);
  expectRefusal(() => block.sweep(Polygon.regular(4, 99).negate(), most), 'not-finite', /length of delta/);
});

it('keeps no -0 that it is given', () => {
  for (const points of [
    [-0, -0, 1, 0, 0, 1],
    [
      [-0, -0],
      [1, 0],
      [0, 1],
    ],
  ])
    expect(new Polygon(points).toJSON().loops[0][0]).toEqual([0, 0]);
});

it('GeometryError has a name, a code and a cause', () => {
  expect(new GeometryError('no-room', 'Full.', { cause: 7 })).toMatchObject({
    name: 'GeometryError',
    code: 'no-room',
    message: 'Full.',
    cause: 7,
  });
});
