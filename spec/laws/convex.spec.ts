import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import { convexDepth, edgesOf, faceDepth, pointsOf } from '../oracles/geometry.js';
import { expectPoint, xy } from '../support/helpers.js';
import { anyPair, anyShape, convexPair, drawn, freeConvex, law, posed, SKIPPED } from '../support/shapes.js';

const rounds = (depth) => Math.round(depth * 1e4) > 0;
const depthsOf = (subject, collider) =>
  edgesOf(pointsOf(collider)).map((edge) => faceDepth(edge, pointsOf(subject)));

function expectFace(found, subject, collider, depth) {
  expect(found.depth).toBeCloseTo(depth, 9);
  expect(depthsOf(subject, collider)[collider.edges.indexOf(found.edge)]).toBeCloseTo(depth, 9);
  expectPoint(found.normal, ...xy(found.edge.normal));
}

it('separation is the least depth on any axis', () => {
  law(3000, [drawn(convexPair)], ([a, b]) => {
    const depth = convexDepth(pointsOf(a), pointsOf(b));
    expect(a.separation(b)?.depth ?? 0).toBeCloseTo(rounds(depth) ? depth : 0, 9);
  });
});

it('collide picks the shallowest face of an obstacle', () => {
  law(3000, [drawn(convexPair)], ([a, b]) => {
    if (!rounds(convexDepth(pointsOf(a), pointsOf(b)))) expect(a.collide(b)).toBeNull();
    else expectFace(a.collide(b), a, b, Math.min(...depthsOf(a, b)));
  });
});

it('collide picks the deepest face of an arena, for any subject', () => {
  law(3000, [drawn((random) => [anyShape(random, 2), freeConvex(random, 8).negate()])], ([a, arena]) => {
    const depth = Math.max(...depthsOf(a, arena));
    if (rounds(depth)) expectFace(a.collide(arena), a, arena, depth);
    else expect(a.collide(arena)).toBeNull();
  });
});

it('a convex shape large enough to be indexed answers by the same rules', () => {
  const round = Polygon.regular(300, 5);
  law(300, [drawn((random) => [freeConvex(random, 2), posed(random, round)])], ([a, b]) => {
    const depth = convexDepth(pointsOf(a), pointsOf(b));
    expect(a.separation(b)?.depth ?? 0).toBeCloseTo(rounds(depth) ? depth : 0, 7);
    expect(b.separation(a)?.depth ?? 0).toBeCloseTo(rounds(depth) ? depth : 0, 7);
    if (rounds(depth)) expectFace(a.collide(b), a, b, Math.min(...depthsOf(a, b)));
    const arena = b.negate();
    const deepest = Math.max(...depthsOf(a, arena));
    if (rounds(deepest)) expectFace(a.collide(arena), a, arena, deepest);
  });
});

it('moving by the answer clears, and moving two quanta less does not', () => {
  law(3000, [drawn(convexPair)], ([a, b]) => {
    for (const found of [a.separation(b), a.collide(b)])
      if (found) expect(a.translate(found.vector).overlaps(b)).toBe(false);
    const found = a.separation(b);
    if (found?.depth > 2e-4)
      expect(a.translate(found.normal.scale(found.depth - 2e-4)).overlaps(b)).toBe(true);
  });
});

it('swapping flips separation', () => {
  law(3000, [drawn((random) => [freeConvex(random), freeConvex(random)])], ([a, b]) => {
    const [there, back] = [a.separation(b), b.separation(a)];
    if (there) expectPoint(back.vector, ...xy(there.vector.negate()));
    else expect(back).toBeNull();
  });
});

it('escape is collide with the negation, on the reversed edge', () => {
  law(3000, [drawn(anyPair)], ([a, b]) => {
    if (b.core) return expect(() => a.escape(b)).toThrow(/boundary cannot be an inflated shape/);
    const [escape, collide] = [a.escape(b), a.collide(b.negate())];
    if (!collide) return expect(escape).toBeNull();
    expect(escape.toJSON()).toEqual({ ...collide.toJSON(), edge: collide.edge?.reverse().toJSON() ?? null });
    if (b.edges) expect(b.edges).toContain(escape.edge);
  });
});

it('negating twice changes nothing, and the orientation of a subject never counts', () => {
  law(
    2000,
    [drawn(anyPair)],
    ([a, b]) => {
      if (a.core || b.core) return SKIPPED;
      expect(b.negate().negate()).toEqual(b);
      expect(b.negate()).not.toEqual(b);
      expect(a.negate().collide(b)?.toJSON()).toEqual(a.collide(b)?.toJSON());
    },
    { keeps: 0.7 },
  );
});

it('overlaps agrees with collide and separation, right at the quantum too', () => {
  law(3000, [drawn(anyPair), drawn((random) => random(4e-5, 6e-5))], ([a, b], left) => {
    const found = a.separation(b);
    for (const subject of found ? [a, a.translate(found.normal.scale(found.depth - left))] : [a]) {
      expect(subject.collide(b) !== null).toBe(subject.overlaps(b));
      expect(subject.separation(b) !== null).toBe(subject.overlaps(b));
    }
  });
});
