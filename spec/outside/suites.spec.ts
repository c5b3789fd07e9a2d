// The polygon suites of other libraries, against the areas that GEOS gives.
import { Polygon, Region } from 'polygon-algebra';
import * as algebra from 'polygon-algebra/boolean';
import { expect, it } from 'vitest';
import { expectExactPieces } from '../support/pieces.js';
import { expectValid } from '../support/validity.js';
import { describeOutside, readOutside } from './data.js';

const { difference, offset, repair, union } = algebra;
const suite = (name, count) => {
  const cases = JSON.parse(readOutside(`data/suites/${name}.json`));
  expect(cases).toHaveLength(count);
  return cases;
};

/** The coordinates of a GeoJSON MultiPolygon, valid or not. */
const regionOf = (parts) =>
  union(
    parts.map(([outer = [], ...holes]) =>
      difference(repair([outer]), union(holes.map((hole) => repair([hole])))),
    ),
  );

/** Each vertex may be off by a weld, and each arc by its tolerance. */
function expectArea(region, area, id, strayed = 2e-6, length = region.perimeter) {
  expectValid(region);
  expect(Math.abs(region.area - area), id).toBeLessThanOrEqual(strayed * Math.max(length, 1) + 1e-9 * area);
}

describeOutside("other libraries' suites", () => {
  it('Clipper2: set operations', () => {
    for (const { id, op, rule, a, b, geos } of suite('clipper2-polygons', 195)) {
      // Six cases fill by the sign of the winding, which is no rule of ours.
      if (rule === 'positive' || rule === 'negative') continue;
      const [first, second] = [a, b].map((rings) => repair(rings, { fillRule: rule }));
      expectArea(algebra[op](first, second), geos, id);
    }
  });

  it('Clipper2: offsets', () => {
    for (const { id, rings, geos } of suite('clipper2-offsets', 2))
      for (const [distance, area] of Object.entries(geos))
        expectArea(
          offset(repair(rings), +distance, { tolerance: 1e-3 }),
          area,
          `${id} by ${distance}`,
          1e-3 * (1 + Math.abs(distance)),
        );
  });

  it.each([
    ['jts-overlay', 38],
    ['martinez', 32],
    ['polygon-clipping', 87],
  ])('%s: set operations', (name, count) => {
    for (const { id, args, tests } of suite(name, count)) {
      const regions = args.map(regionOf);
      const length = regions.reduce((sum, region) => sum + region.perimeter, 0);
      for (const { op, swap, geos, want } of tests) {
        const result = (swap ? regions.toReversed() : regions).reduce((a, b) => algebra[op](a, b));
        // Here GEOS drops a part. The result that JTS stores has it, as a count of windings confirms.
        expectArea(
          result,
          id === 'misc/TestOverlay#3' ? regionOf(want).area : geos,
          `${id} ${op}`,
          2e-6,
          length,
        );
      }
    }
  });

  it('JTS: buffers', () => {
    for (const { id, a, tests } of suite('jts-buffer', 113)) {
      const region = regionOf(a);
      // JTS grows a ring of no area as a line. Here it is no solid.
      if (region.loops.length === 0) continue;
      for (const { d, join, geos, length } of tests) {
        const tolerance = Math.abs(d) * 1e-4 || 1e-6;
        expectArea(
          offset(region, d, { join, tolerance }),
          geos,
          `${id} by ${d}`,
          1e-3 * Math.abs(d) + 2e-6,
          length,
        );
      }
    }
  });

  it('JTS: valid shapes keep their area', () => {
    for (const { id, a, area } of suite('jts-valid', 322).filter(({ valid }) => valid))
      expectArea(regionOf(a), area, id);
  });

  it('JTS: overlaps and distances, with regions as subjects too', () => {
    const shapeOf = (parts) => {
      const loops = parts.flatMap((rings) =>
        rings.map((ring, i) => (i === 0 ? Polygon.solid(ring) : Polygon.insideOut(ring))),
      );
      return loops.length === 1 ? loops[0] : new Region(loops);
    };
    let regionPairs = 0;
    for (const { id, a, b, im, distance } of suite('jts-relate', 129)) {
      const pair = [a, b].map(shapeOf);
      if (pair.every((shape) => shape instanceof Region)) regionPairs++;
      for (const [subject, collider] of [pair, pair.toReversed()]) {
        if (im) expect(subject.overlaps(collider), id).toBe(im[0] === '2');
        expect(subject.gap(collider)?.length ?? 0, id).toBeCloseTo(distance, 9);
        expect(subject.keepOut(collider).overlaps(collider), id).toBe(false);
      }
    }
    expect(regionPairs).toBe(11);
  });

  it('earcut: both sides of each shape are cut exactly', () => {
    for (const { id, rings, geos } of suite('earcut', 58)) {
      const region = repair(rings, { fillRule: 'evenodd' });
      expectArea(region, geos, id);
      if (region.loops.length > 0) expectExactPieces(region.figure);
    }
  });
});
