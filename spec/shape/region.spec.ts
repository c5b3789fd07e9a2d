import { Polygon, Region } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { box, expectRefusal, square, xy } from '../support/helpers.js';
import { list } from '../support/shapes.js';

describe('Region', () => {
  const [outer, hole, island] = [box(0, 30, 0, 30), box(5, 25, 5, 25).negate(), box(12, 18, 12, 18)];
  const region = new Region([island, outer, hole]);

  it('measures, negates, transforms and compares', () => {
    expect(region.area).toBe(536);
    expect(region.isBounded).toBe(true);
    expect(region.negate().area).toBe(Infinity);
    expect(String(region.negate())).toBe('Region(unbounded, 3 loops in Bounds([0, 30] × [0, 30]))');
    expect(region.negate().loops.map((loop) => loop.isInsideOut)).toEqual([true, true, false]);
    expect(new Region([hole, island]).isBounded).toBe(false);
    expect(
      [
        region.rotate(Math.PI / 2),
        region.scale([-1, 1]),
        new Region(region.loops.toReversed()),
        region.negate(),
        new Region([outer, hole]),
        region.translate([1, 0]),
        outer,
      ].map((other) => region.equals(other)),
    ).toEqual([true, true, true, false, false, false, false]);
    expect(xy(region.closestPoint([10, 15]))).toEqual([12, 15]);
    expect(region.raycast([8, 15], [1, 0]).distance).toBe(4);
    expect(square(2, 15, 2).keepInside(region).centroid.x).toBe(2);
    expect(square(8, 15, 2).keepInside(region).centroid.x).toBe(4);
  });

  it('lets loops touch at points, and refuses any other meeting', () => {
    expect(new Region([outer, Polygon.insideOut([0, 15, 15, 0, 15, 15]), box(30, 40, 30, 40)]).area).toBe(
      887.5,
    );
    expectRefusal(
      () => new Region([outer, box(20, 40, 20, 40)]),
      'self-intersection',
      /loops\[\d\] crosses loops\[\d\] at \((20, 30|30, 20)\)/,
    );
    expectRefusal(() => new Region([outer, box(30, 40, 0, 10)]), 'self-intersection', /touches/);
    for (const loops of [
      [outer, island],
      [island, box(40, 50, 0, 9).negate()],
      [outer.negate(), hole],
    ])
      expectRefusal(() => new Region(loops), 'self-intersection', /nest/);
    expect(() => new Region([[0, 0, 1, 0, 0, 1]])).toThrow(/loops\[0\] must be a Polygon/);
  });

  it('has no boundary when it is EMPTY or ALL', () => {
    const { EMPTY, ALL } = Region;
    expect([
      outer.separation(EMPTY),
      outer.gap(EMPTY),
      outer.gap(ALL),
      EMPTY.closestPoint([0, 0]),
      ALL.closestPoint([0, 0]),
      outer.sweep(EMPTY, [1, 0]),
      EMPTY.raycast([0, 0], [1, 0]),
      outer.escape(ALL),
    ]).toEqual(list(8, () => null));
    expect(outer.restOn(EMPTY)).toEqual(outer);
    expect(outer.fitsInside(EMPTY)).toBe(false);
    for (const found of [outer.collide(ALL), outer.escape(EMPTY), Scene.of([ALL]).separation(outer)]) {
      expect(found).toMatchObject({
        trapped: true,
        depth: Infinity,
        normal: { x: 0, y: 1 },
        vector: { x: 0, y: Infinity },
        edge: null,
      });
    }
    for (const hit of [
      outer.sweep(ALL, [1, 0]),
      ALL.raycast([0, 0], [1, 0]),
      Scene.of([ALL]).raycast([0, 0], [0, 0]).hit,
    ])
      expect(hit).toMatchObject({ startsInside: true, edge: null });
    expect(ALL.contains([0, 0])).toBe(true);
    expect(EMPTY.contains([0, 0])).toBe(false);
    expect(EMPTY.area).toBe(0);
    expect(String(ALL.bounds)).toBe('Bounds([0, 0] × [0, 0])');
    expect(outer.separationAlong(ALL, [1, 0])).toBe(Infinity);
    expect(ALL.rotate(1).translate([1, 1]).equals(ALL)).toBe(true);
    expect(ALL.equals(EMPTY)).toBe(false);
    expect(Object.isFrozen(ALL)).toBe(true);
    expectRefusal(() => outer.keepOut(ALL), 'no-room');
  });
});

it('a region turns about its centroid, and is made again from its own loops at any angle', () => {
  const spike = new Region([Polygon.rectangle(0, 0, 30, 10), Polygon.solid([15, 10, 20, 20, 10, 20])]);
  for (const given of [spike, spike.negate(), spike.scale([-1, 3]).translate([0.1, 1e6])]) {
    for (let degrees = 0; degrees < 360; degrees++) {
      const turned = given.rotate((degrees * Math.PI) / 180);
      expect(turned.centroid.distanceTo(given.centroid)).toBeLessThan(1e-8);
      const again = new Region(turned.loops);
      expect(again.equals(turned)).toBe(true);
      expect(again.isBounded).toBe(given.isBounded);
    }
  }
  const crossing = [Polygon.rectangle(0, 0, 2, 2), Polygon.solid([1, 1, 3, 1, 3, 3])];
  expect(() => new Region(crossing.map((loop) => loop.rotate(1, [0, 0])))).toThrow(/crosses/);
});
