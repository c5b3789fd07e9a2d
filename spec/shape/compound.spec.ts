import { Capsule, Circle, Compound, Polygon, Region, shapeFromJSON } from 'polygon-algebra';
import { toGeoJSON } from 'polygon-algebra/geojson';
import { Scene } from 'polygon-algebra/scene';
import { drawSVG, toSVGPath } from 'polygon-algebra/svg';
import { expect, it } from 'vitest';
import { box, endsOf, expectPoint, expectRefusal, fixture, viaJSON, xy } from '../support/helpers.js';

const [hull, turret] = [box(0, 20, 0, 10), new Circle([10, 10], 4)];
const tank = new Compound([hull, turret]);
const tiles = new Compound([box(0, 10, 0, 10), box(10, 20, 0, 10), box(0, 10, 10, 20), box(10, 20, 10, 20)]);

it('gives its parts where they stand, and takes those of a compound among them', () => {
  expect(tank.parts[0]).toBe(hull);
  expect(tank.translate([1, 2]).parts.map(String)).toEqual(
    [hull, turret].map((part) => String(part.translate([1, 2]))),
  );
  expect(viaJSON(tank.rotate(1, [3, 4]).parts)).toEqual(
    viaJSON([hull, turret].map((part) => part.rotate(1, [3, 4]))),
  );
  expect(new Compound([tank, tiles.inflate(1)]).parts.map(({ radius }) => radius)).toEqual([
    undefined,
    4,
    1,
    1,
    1,
    1,
  ]);
  expect(new Compound(new Set([turret, hull])).equals(tank)).toBe(true);
  expect(new Compound([hull, hull]).equals(tank)).toBe(false);
});

it('weights its centroid by area', () => {
  const weight = 4 + 8 + Math.PI;
  expectPoint(new Compound([box(-1, 1, -1, 1).inflate(1), box(9, 11, -1, 1)]).centroid, 40 / (weight + 4), 0);
  expectPoint(tank.centroid, 10, (1000 + 160 * Math.PI) / (200 + 16 * Math.PI));
  expect(String(tank.bounds)).toBe('Bounds([0, 20] × [0, 14])');
});

it('has no seams', () => {
  expectPoint(tiles.closestPoint([10, 9]), 10, 0);
  expectPoint(tiles.closestPoint([9, 10]), 0, 10);
  expect(tiles.raycast([10, -5], [0, 1]).distance).toBe(5);
  expect(
    box(5, 15, 20, 25)
      .contacts(tiles)
      .map(({ point }) => xy(point)),
  ).toEqual([
    [5, 20],
    [15, 20],
  ]);
  expect(endsOf(Scene.of([tiles]).within([9, 8], 0)[0].edge)).toEqual([
    [0, 0],
    [10, 0],
  ]);
});

it('names the edge of a sharp part, and none of a round one', () => {
  const moved = tank.translate([100, 0]);
  expect(endsOf(moved.raycast([102, 50], [0, -1]).edge)).toEqual([
    [120, 10],
    [100, 10],
  ]);
  expect(moved.raycast([110, 50], [0, -1])).toMatchObject({ distance: 36, edge: null });
  expect(endsOf(box(118, 125, 2, 4).separation(moved).edge)).toEqual([
    [120, 0],
    [120, 10],
  ]);
});

it('takes an empty region as a part with nothing in it', () => {
  expect(endsOf(new Compound([Region.EMPTY, hull]).raycast([-1, 1], [1, 0]).edge)).toEqual([
    [0, 10],
    [0, 0],
  ]);
  expect(hull.overlaps(new Compound([Region.EMPTY]))).toBe(false);
});

it('refuses no parts, an unbounded part, a stretch of a round part, and use as a boundary', () => {
  expectRefusal(() => new Compound([]), 'degenerate', /parts is empty/);
  expectRefusal(
    () => new Compound([hull, turret.negate()]),
    'out-of-range',
    /parts\[1\] is solid out to infinity/,
  );
  expect(() => new Compound([hull, { shape: hull }])).toThrow(/parts\[1\]/);
  expect(() => new Compound(hull)).toThrow(/list of shapes/);
  expect(() => new Compound([hull], [turret])).toThrow(TypeError);
  expectRefusal(() => tank.scale([2, 1]), 'out-of-range', /round shape cannot be stretched/);
  expect(tiles.scale([2, 1]).bounds.width).toBe(40);
  for (const call of ['keepInside', 'isInside', 'escape'])
    expect(() => turret[call](tank)).toThrow(/cannot be a Compound/);
});

it('opens from format 1, and stores the same', () => {
  const stored = JSON.parse(fixture('compound-v1.json'));
  const expected = new Compound([
    hull,
    turret,
    new Capsule([10, 10], [10, 22], 1),
    Polygon.solid([0, 0, -4, 5, 0, 10]).inflate(0.5),
  ]);
  expect(shapeFromJSON(stored).equals(expected.rotate(Math.PI / 2, [0, 0]).translate([5, 6]))).toBe(true);
  expect(viaJSON(Compound.fromJSON(stored))).toEqual(stored);
  for (const key of Object.keys(stored))
    expectRefusal(() => shapeFromJSON({ ...stored, [key]: null }), 'bad-format');
  expectRefusal(() => shapeFromJSON({ ...stored, parts: [stored] }), 'bad-format', /itself a Compound/);
  expectRefusal(() => shapeFromJSON({ ...stored, parts: [stored.parts[0], 7] }), 'bad-format', /parts\[1\]/);
});

it('is written as the union of its parts', () => {
  expect(toSVGPath(tiles).match(/M/g)).toHaveLength(1);
  expect(toGeoJSON(tiles).coordinates[0]).toHaveLength(5);
  expect(drawSVG(tank).match(/<path/g)).toHaveLength(1);
});
