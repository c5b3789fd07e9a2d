import { Polygon, Vec2 } from 'polygon-algebra';
import { expect, it } from 'vitest';
import {
  distanceBetween,
  distanceToEdge,
  distanceToRings,
  holds,
  isInside,
  plainSolid,
  plus,
  pointsOf,
  times,
} from '../oracles/geometry.js';
import { expectPoint, xy } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { anyDirection, anyPair, drawn, law, list } from '../support/shapes.js';

const anyPoint = (random) =>
  pick(random, [
    [whole(random, -6, 6), whole(random, -6, 6)],
    [random(-8, 8), random(-8, 8)],
  ]);

/** A pair that is clear, if it can be: touching, or backed off from that. */
function clearPair(random) {
  const [a, b] = anyPair(random);
  const start = a.translate(anyPoint(random));
  return [start.separation(b)?.trapped ? start : start.keepOut(b), b];
}

const ends = (edge) => [xy(edge.start), xy(edge.end)];

it('nothing overlaps before the hit of a sweep, and something does after it', () => {
  law(3000, [drawn(clearPair), drawn(anyDirection)], ([a, b], direction) => {
    const delta = times(direction, 9);
    const hit = a.sweep(b, delta);
    const at = (time) => a.translate(times(delta, time));
    expect(hit?.startsInside ?? false).toBe(a.overlaps(b));
    if (hit?.startsInside) return expect(hit.time).toBe(0);
    for (const time of list(13, (i) => ((hit?.time ?? 1) * i) / 12))
      expect(isInside(at(time), b)).toBe(false);
    if (!hit) return;
    expect(isInside(at(hit.time + 1e-5), b, 1e-10)).toBe(true);
    expect(hit.normal.dot(delta)).toBeLessThan(0);
    expect(hit.distance).toBeCloseTo(hit.time * Math.hypot(...delta), 9);
    expect(distanceToEdge(ends(hit.edge), xy(hit.point))).toBeLessThan(3e-4);
    expect(distanceToRings([pointsOf(at(hit.time))], xy(hit.point))).toBeLessThan(3e-4);
    // A seam between pieces is parallel to no real edge, or has none at the point.
    const normals = [...b.edges, ...at(hit.time).edges]
      .filter((edge) => distanceToEdge(ends(edge), xy(hit.point)) < 3e-4)
      .map((edge) => edge.normal);
    expect(normals.some((normal) => Math.abs(normal.cross(hit.normal)) < 1e-9)).toBe(true);
  });
});

it('a ray is in the open until its hit, and in the solid right after', () => {
  law(4000, [drawn(anyPair), drawn(anyPoint), drawn(anyDirection)], ([, b], origin, direction) => {
    const solid = plainSolid(b);
    const unit = xy(Vec2.from(direction).normalize());
    const isDeep = (along, depth) => {
      const point = plus(origin, times(unit, along));
      return holds(solid, point) && distanceToRings(solid.rings, point) > depth;
    };
    const hit = b.raycast(origin, direction);
    expect(hit?.startsInside ?? false).toBe(isDeep(0, 5e-5));
    if (hit?.startsInside) return expect(hit.distance).toBe(0);
    for (const along of list(40, (i) => ((hit?.distance ?? 30) * i) / 39))
      expect(isDeep(along, 5e-5)).toBe(false);
    if (!hit) return;
    expect(isDeep(hit.distance + 1e-6, 1e-12)).toBe(true);
    expect(hit.normal.dot(direction)).toBeLessThan(0);
    expectPoint(hit.normal, ...xy(hit.edge.normal));
    expect(distanceToEdge(ends(hit.edge), xy(hit.point))).toBeLessThan(3e-4);
  });
});

it('contains and closestPoint agree with winding and distance', () => {
  law(3000, [drawn(anyPair), drawn(anyPoint)], ([, b], point) => {
    const solid = plainSolid(b);
    const distance = distanceToRings(solid.rings, point);
    expect(b.contains(point)).toBe(distance < 5e-5 || holds(solid, point));
    const closest = b.closestPoint(point);
    expect(closest.distanceTo(point)).toBeCloseTo(distance, 9);
    expect([b.contains(closest), b.negate().contains(closest)]).toEqual([true, true]);
  });
});

it('gap is the least distance, and restOn closes it', () => {
  law(2000, [drawn(clearPair)], ([a, b]) => {
    if (a.overlaps(b)) return expect(a.gap(b)).toBeNull();
    const distance = distanceBetween(pointsOf(a), pointsOf(b));
    const gap = a.gap(b);
    expect(gap?.length ?? 0).toBeCloseTo(distance < 5e-5 ? 0 : distance, 9);
    if (gap)
      expect(
        distanceToRings([pointsOf(a)], xy(gap.start)) + distanceToRings([pointsOf(b)], xy(gap.end)),
      ).toBeLessThan(1e-9);
    const rested = a.restOn(b);
    expect([rested.gap(b), rested.overlaps(b), rested.contacts(b).length > 0]).toEqual([null, false, true]);
    expect(a.contacts(b).length > 0).toBe(gap === null);
  });
});

it('of equal gaps, the same one is given however much detail the shapes have elsewhere', () => {
  const teeth = list(4, (i) => [9 - 2 * i, 1, 9 - 2 * i, 2, 8 - 2 * i, 2, 8 - 2 * i, 1]).flat();
  const comb = (notches) =>
    new Polygon([...teeth, 0, 0, ...list(notches, (i) => [1 + i / 10, -1 - (i % 2)]).flat(), 10, 0]);
  const [plain, detailed] = [comb(0), comb(80)];
  const placing = drawn((random) => [whole(random, -4, 9), whole(random, 1, 14), whole(random, 0, 3)]);
  law(200, [placing], ([x, width, quarters]) => {
    const turned = (shape) => shape.rotate((quarters * Math.PI) / 2, [0, 0]);
    const bar = turned(Polygon.rectangle(x, 20, width, 1));
    expect(bar.gap(turned(detailed))).toEqual(bar.gap(turned(plain)));
    expect(turned(detailed).gap(bar)).toEqual(turned(plain).gap(bar));
  });
});

it('contacts lie on both outlines, and span every vertex that touches', () => {
  law(2000, [drawn(clearPair)], ([start, b]) => {
    if (start.overlaps(b)) return;
    const a = start.restOn(b);
    const contacts = a.contacts(b);
    const offBoth = (point) => Math.max(...[a, b].map((shape) => distanceToRings([pointsOf(shape)], point)));
    for (const { point } of contacts) expect(offBoth(xy(point))).toBeLessThan(2e-4);
    expect(
      new Set(
        contacts.map(({ point, normal }) =>
          [...xy(point), ...xy(normal)].map((n) => Math.round(n * 1e3)).join(),
        ),
      ).size,
    ).toBe(contacts.length);
    for (const vertex of [...pointsOf(a), ...pointsOf(b)].filter((point) => offBoth(point) < 1e-9)) {
      const isSpanned = ({ point, normal }) =>
        point.distanceTo(vertex) < 3e-4 ||
        contacts.some(
          (other) =>
            other.normal.equals(normal) && distanceToEdge([xy(point), xy(other.point)], vertex) < 3e-4,
        );
      expect(contacts.some(isSpanned)).toBe(true);
    }
  });
});
