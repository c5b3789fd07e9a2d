import { Capsule, Circle, Polygon } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { isInside, minus, nearestOnEdge } from '../oracles/geometry.js';
import { depthOf, parseLines, xy } from '../support/helpers.js';
import { describeOutside, readOutside } from './data.js';

function shapeOf({ core, radius, insideOut }) {
  if (core.length > 2) {
    const polygon = insideOut ? Polygon.insideOut(core) : Polygon.solid(core);
    return radius > 0 ? polygon.inflate(radius) : polygon;
  }
  const round = core.length === 1 ? new Circle(core[0], radius) : new Capsule(...core, radius);
  return insideOut ? round.negate() : round;
}

/** A segment is a capsule that is far thinner than any tolerance here. */
const peerShapeOf = ({ center, points = [center], radius = points.length === 2 ? 1e-9 : 0 }) =>
  shapeOf({ core: points, radius });

const CHECKS = {
  penetration({ a, b, exact: { signedDistance, normal, tie } }) {
    const found = a.separation(b);
    expect(depthOf(found)).toBeCloseTo(Math.max(0, -signedDistance), 6);
    expect(a.gap(b)?.length ?? 0).toBeCloseTo(Math.max(0, signedDistance), 6);
    if (found && !tie) expect(found.normal.distanceTo(normal)).toBeLessThan(1e-6);
  },
  distance: (peerCase) => CHECKS.penetration(peerCase),
  ray({
    b,
    origin,
    direction,
    maxDistance,
    expect: { hit, startsInside = false, distance, point, normal },
    tolerance,
  }) {
    const found = b.raycast(origin, direction, { maxDistance });
    expect(found !== null).toBe(hit || startsInside);
    expect(found?.startsInside ?? false).toBe(startsInside);
    if (distance !== undefined) expect(Math.abs(found.distance - distance)).toBeLessThan(tolerance);
    if (!normal) return;
    // dyn4j finds a capsule's normal by iteration, to a hundredth. The point that it gives tells it better.
    const better = b.start && point ? minus(point, nearestOnEdge([xy(b.start), xy(b.end)], point)) : null;
    if (better) expect(found.normal.scale(b.radius).distanceTo(better)).toBeLessThan(tolerance * Math.SQRT2);
    else expect(found.normal.distanceTo(normal)).toBeLessThan(tolerance * Math.SQRT2);
  },
  contains: ({ b, point, expect: { contains } }) => expect(b.contains(point)).toBe(contains),
  sweep({ a, b, delta, expect: { hit, time }, tolerance }) {
    const found = a.sweep(b, delta);
    expect(found !== null).toBe(hit);
    if (time !== undefined) expect(Math.abs(found.time - time)).toBeLessThan(tolerance);
  },
};

describeOutside('round shapes', () => {
  it('agree with brute force on 1,080 cases', () => {
    const cases = parseLines(readOutside('cases/round.jsonl'));
    expect(cases).toHaveLength(1080);
    cases.forEach(({ kind, subject, colliders, depth, gap }, i) => {
      const [body, solids, name] = [shapeOf(subject), colliders.map(shapeOf), `${kind}, line ${i + 1}`];
      const scene = Scene.of(solids);
      for (const found of [
        scene.separation(body),
        ...(solids.length === 1 ? [body.separation(solids[0])] : []),
      ]) {
        if (depth === null || depth === 'nofit') expect(found && found.trapped, name).toBe(depth && true);
        else expect(Math.abs(depthOf(found) - depth), name).toBeLessThan(1e-6);
      }
      if (depth === null) expect(Math.abs(scene.nearest(body).distance - gap), name).toBeLessThan(1e-6);
      if (typeof depth !== 'number') return;
      const freed = scene.keepOut(body);
      expect(scene.overlaps(freed), name).toBe(false);
      expect(
        solids.some((solid) => isInside(freed, solid, 1e-6)),
        name,
      ).toBe(false);
    });
  });

  it('agree with the suites of dyn4j, Parry and Box2D', () => {
    const cases = parseLines(readOutside('data/suites/round.jsonl'));
    expect(cases).toHaveLength(210);
    for (const { a, b, ...rest } of cases)
      expect(
        () => CHECKS[rest.query]({ ...rest, a: a && peerShapeOf(a), b: peerShapeOf(b) }),
        rest.source,
      ).not.toThrow();
  });
});
