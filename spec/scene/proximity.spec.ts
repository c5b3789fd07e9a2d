import { Circle, Polygon, Region } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { clearance, distanceToEdge, plainShape, plainSubject, signedDistance } from '../oracles/geometry.js';
import { box, endsOf, expectPoint, expectRefusal, square, xy } from '../support/helpers.js';
import { pick } from '../support/random.js';
import { anyShape, drawn, law, list, roundShape } from '../support/shapes.js';

describe('within', () => {
  const scattered = (random) => {
    const one = () =>
      pick(random, [anyShape, roundShape])(random, 3).translate([random(-20, 20), random(-20, 20)]);
    const target = random() < 0.3 ? [random(-20, 20), random(-20, 20)] : one();
    return { items: [...list(12, one), square(0, 0, 50).negate()], target, reach: random(0, 15) };
  };

  it('gives the items that brute force finds, nearest first, each with its gap and edge', () => {
    law(300, [drawn(scattered)], ({ items, target, reach }) => {
      const distanceTo = (item) =>
        Array.isArray(target)
          ? Math.max(0, signedDistance(plainShape(item), target))
          : target.overlaps(item)
            ? 0
            : clearance(plainSubject(target), plainShape(item));
      const expected = items
        .map((item) => ({ item, distance: distanceTo(item) < 5e-5 ? 0 : distanceTo(item) }))
        .filter(({ distance }) => distance < reach + 5e-5)
        .sort((a, b) => a.distance - b.distance);
      const found = Scene.of(items).within(target, reach);
      expect(found.map(({ item }) => items.indexOf(item))).toEqual(
        expected.map(({ item }) => items.indexOf(item)),
      );
      found.forEach(({ item, distance, gap, edge }, i) => {
        expect(distance).toBeCloseTo(expected[i].distance, 9);
        expect(gap?.length ?? 0).toBeCloseTo(distance, 9);
        expect(edge === null).toBe(item.radius !== undefined);
        if (gap && edge) expect(distanceToEdge(endsOf(edge), xy(gap.end))).toBeLessThan(1e-9);
      });
    });
  });

  it('names the nearest edge from inside, and the crossed one for an overlap', () => {
    const wall = box(0, 100, 0, 10);
    const scene = Scene.of([wall]);
    expect(scene.within([50, 8], 0)).toEqual([{ item: wall, distance: 0, gap: null, edge: wall.edges[2] }]);
    expect(scene.within(square(-4, 5, 9), 0)[0].edge).toBe(wall.edges[3]);
    expect(scene.within(new Circle([50, -2], 2), 0)[0].edge).toBe(wall.edges[0]);
  });

  it('takes any distance and a filter, and skips the target itself', () => {
    const items = [square(0, 0), square(1e8, 0), Region.EMPTY, Region.ALL];
    const found = (...rest) =>
      Scene.of(items)
        .within(...rest)
        .map(({ item }) => items.indexOf(item));
    expect(found(items[0], Infinity)).toEqual([3, 1]);
    expect(found([0, 0], Infinity, { where: (item) => item instanceof Polygon })).toEqual([0, 1]);
    expectRefusal(() => found([0, 0], -1), 'out-of-range', /distance/);
    expect(() => found([0, 0])).toThrow(/distance must be a number/);
  });
});

it('separation gives up past maxDistance, and looks no further', () => {
  const tiles = list(10_000, (i) => square(10 * (i % 100), 10 * Math.floor(i / 100)));
  const scene = Scene.of(tiles);
  const body = square(500, 20);
  expect(scene.separation(body, { maxDistance: 30 })).toMatchObject({ depth: 30, trapped: false });
  expect(scene.separation(body, { maxDistance: 29.9 }).trapped).toBe(true);
  expect(scene.separation(square(0, -50), { maxDistance: 0 })).toBeNull();
  expect(scene.separation(new Circle([500, 20], 5), { maxDistance: 29.9 }).trapped).toBe(true);
  expectRefusal(() => scene.separation(body, { maxDistance: NaN }), 'not-finite', /maxDistance/);

  const asked = new Set();
  scene.separation(square(500, 500), { maxDistance: 30, where: (tile) => asked.add(tile) });
  expect(asked.size).toBeLessThan(200);
});

it('intersecting takes the rectangles of PixiJS and the DOM, whichever way they were dragged', () => {
  const row = list(4, (i) => square(10 * i, 0));
  const scene = Scene.of(row);
  expect(scene.intersecting({ x: 6, y: 0, width: 12, height: 1 })).toEqual(row.slice(1, 3));
  expect(scene.intersecting({ x: 18, y: 1, width: -12, height: -1 })).toEqual(row.slice(1, 3));
  expect(() => scene.intersecting({ x: 0, y: 0, width: 1 })).toThrow(/bounds.height must be a number/);
  expectPoint(row[0].transform({ a: 1, b: 0, c: 0, d: 1, tx: 3, ty: 4 }).centroid, 3, 4);
});
