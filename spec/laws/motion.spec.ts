import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import {
  clearance,
  distanceToEdge,
  isInside,
  plainShape,
  plainSubject,
  signedDistance,
  times,
} from '../oracles/geometry.js';
import { endsOf, xy } from '../support/helpers.js';
import { whole } from '../support/random.js';
import { anyDirection, anyPair, anyPoint, clearPair, drawn, law, list, SKIPPED } from '../support/shapes.js';

const edgesOfShape = (shape) => (shape.loops ?? [shape]).flatMap((loop) => loop.edges ?? []);
const offOutline = (plain, point) => Math.abs(signedDistance(plain, point));

it('nothing overlaps before the hit of a sweep, and something does after it', () => {
  law(
    3500,
    [drawn(clearPair), drawn(anyDirection)],
    ([a, b, frame], direction) => {
      const delta = frame.direction(times(direction, 9));
      const hit = a.sweep(b, delta);
      const at = (time) => a.translate(times(delta, time));
      expect(hit?.startsInside ?? false).toBe(a.overlaps(b));
      if (hit?.startsInside) return expect(hit.time).toBe(0);
      for (const time of list(13, (i) => ((hit?.time ?? 1) * i) / 12))
        expect(isInside(at(time), b)).toBe(false);
      if (!hit) return SKIPPED;
      // Along an arc or a face that rounding has tilted, it sinks in only slowly.
      const isPlain = frame.slop === 0 && a.radius === undefined && b.radius === undefined;
      const later = isPlain ? [1e-5] : list(31, (i) => 1e-6 * 1.6 ** i);
      expect(later.some((more) => isInside(at(hit.time + more), b, isPlain ? 1e-10 : 1e-6))).toBe(true);
      expect(hit.normal.dot(delta)).toBeLessThan(isPlain ? 0 : 1e-7);
      expect(hit.distance).toBeCloseTo(hit.time * Math.hypot(...delta), 9);
      expect(offOutline(plainShape(b), xy(hit.point))).toBeLessThan(3e-4);
      expect(offOutline(plainSubject(at(hit.time)), xy(hit.point))).toBeLessThan(3e-4);
      if (b.radius === undefined) expect(distanceToEdge(endsOf(hit.edge), xy(hit.point))).toBeLessThan(3e-4);
      if (a.radius !== undefined || b.radius !== undefined) return SKIPPED;
      // A seam between pieces is parallel to no real edge, or has none at the point.
      const normals = [...edgesOfShape(b), ...edgesOfShape(at(hit.time))]
        .filter((edge) => distanceToEdge(endsOf(edge), xy(hit.point)) < 3e-4)
        .map((edge) => edge.normal);
      expect(Math.min(...normals.map((normal) => Math.abs(normal.cross(hit.normal))))).toBeLessThan(
        frame.slop || 1e-9,
      );
    },
    { keeps: 0.25 },
  );
});

it('contains and closestPoint agree with winding and distance', () => {
  law(3500, [drawn(anyPair), drawn(anyPoint)], ([, b, frame], given) => {
    const [solid, point] = [plainShape(b), frame.point(given)];
    const distance = signedDistance(solid, point);
    if (Math.abs(distance - 5e-5) > 10 ** -frame.digits) expect(b.contains(point)).toBe(distance < 5e-5);
    const closest = b.closestPoint(point);
    if (!closest) return expect(new Polygon([0, 0, 1e-3, 0, 0, 1e-3]).separation(b).trapped).toBe(true);
    if (b.core && distance < 0) expect(closest.distanceTo(point)).toBeGreaterThan(-distance - 1e-9);
    else expect(closest.distanceTo(point)).toBeCloseTo(Math.abs(distance), frame.digits);
    expect(offOutline(solid, xy(closest))).toBeLessThan(10 ** -frame.digits);
    expect(b.contains(closest)).toBe(true);
    if (b.negate) expect(b.negate().contains(closest)).toBe(true);
  });
});

it('gap is the least distance, and restOn closes it', () => {
  law(2500, [drawn(clearPair)], ([a, b, { digits }]) => {
    if (a.overlaps(b)) return expect(a.gap(b)).toBeNull();
    const [own, other] = [plainSubject(a), plainShape(b)];
    const distance = clearance(own, other);
    const gap = a.gap(b);
    if (Math.abs(distance - 5e-5) > 10 ** -digits)
      expect(gap?.length ?? 0).toBeCloseTo(distance < 5e-5 ? 0 : distance, digits);
    if (gap)
      expect(offOutline(own, xy(gap.start)) + offOutline(other, xy(gap.end))).toBeLessThan(10 ** -digits);
    const rested = a.restOn(b);
    expect(rested.gap(b)).toBeNull();
    expect(rested.overlaps(b)).toBe(false);
    expect(rested.contacts(b)).not.toEqual([]);
    expect(a.contacts(b).length > 0).toBe(gap === null);
  });
});

it('shapes have contacts exactly when they have no gap, right at the quantum too', () => {
  law(
    2000,
    [drawn(clearPair), drawn((random) => whole(random, -3, 3))],
    ([start, b], hairs) => {
      const gap = start.gap(b);
      if (!gap) {
        expect(clearance(plainSubject(start), plainShape(b))).toBeLessThan(1e-4);
        return SKIPPED;
      }
      const way = gap.end.subtract(gap.start);
      const a = start.translate(way.scale(1 - (5e-5 + hairs * 1e-15) / gap.length));
      expect(a.contacts(b).length > 0).toBe(a.gap(b) === null);
    },
    { keeps: 0.35 },
  );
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
  law(
    2000,
    [drawn(clearPair)],
    ([start, b, { slop, digits }]) => {
      if (start.overlaps(b)) return SKIPPED;
      const a = start.restOn(b);
      const contacts = a.contacts(b);
      const plains = [plainSubject(a), plainShape(b)];
      const offBoth = (point) => Math.max(...plains.map((plain) => offOutline(plain, point)));
      for (const { point } of contacts) expect(offBoth(xy(point))).toBeLessThan(2e-4);
      const isRepeat = ({ point, normal }, i) =>
        contacts
          .slice(0, i)
          .some((other) => other.point.distanceTo(point) < 1e-4 && other.normal.equals(normal));
      expect(contacts.filter(isRepeat)).toEqual([]);
      // Near 1e9, a double cannot tell a vertex that touches from one that is 1e-7 away.
      if (digits < 7) return SKIPPED;
      for (const vertex of plains
        .flatMap(({ rings }) => rings.flat())
        .filter((point) => offBoth(point) < 1e-9)) {
        const isSpanned = ({ point, normal }) =>
          point.distanceTo(vertex) < 3e-4 ||
          contacts.some(
            (other) =>
              other.normal.distanceTo(normal) < (slop ? 0.02 : 5e-5) &&
              distanceToEdge([xy(point), xy(other.point)], vertex) < 3e-4,
          );
        expect(contacts.some(isSpanned)).toBe(true);
      }
    },
    { keeps: 0.85 },
  );
});
