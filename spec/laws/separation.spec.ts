import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import {
  distanceToEdge,
  distanceToRings,
  edgesOf,
  isInside,
  plus,
  pointsOf,
  times,
} from '../oracles/geometry.js';
import { shortestWay } from '../oracles/shortest-way.js';
import { expectKnownDepth } from '../support/cases.js';
import { expectPoint, fixture, parseLines, viaJSON, xy } from '../support/helpers.js';
import { anyDirection, anyPair, drawn, freeStar, law, list } from '../support/shapes.js';

const depthOf = (found) => (found?.trapped ? Infinity : (found?.depth ?? 0));

function expectSameDepth(depth, other, digits = 6) {
  if (other === Infinity) expect(depth).toBe(Infinity);
  else expect(depth).toBeCloseTo(other < 5e-5 ? 0 : other, digits);
}

it('matches stored cases of every kind', () => {
  const cases = parseLines(fixture('separation.jsonl'));
  expect(new Set(cases.map(({ kind }) => kind)).size).toBe(17);
  cases.forEach(expectKnownDepth);
});

it('is as long as the shortest of all candidate moves', () => {
  law(1500, [drawn(anyPair)], ([a, b]) => expectSameDepth(depthOf(a.separation(b)), shortestWay(a, b)));
});

it('clears, and ends touching the edge that it names', () => {
  law(2000, [drawn(anyPair)], ([a, b]) => {
    const found = a.separation(b);
    if (!found || found.trapped) return;
    const freed = a.keepOut(b);
    expect([isInside(freed, b, 1e-7), freed.overlaps(b)]).toEqual([false, false]);
    const edge = [xy(found.edge.start), xy(found.edge.end)];
    const distances = [
      ...pointsOf(freed).map((point) => distanceToEdge(edge, point)),
      ...edge.map((end) => distanceToRings([pointsOf(freed)], end)),
    ];
    expect(Math.min(...distances)).toBeLessThan(3e-4);
  });
});

it('no sampled shorter move clears, for shapes with enough pieces to be indexed', () => {
  law(
    60,
    [drawn((random) => [freeStar(random, 4, 70), freeStar(random, 6, 90), random])],
    ([a, b, random]) => {
      const found = a.separation(b);
      expect(found !== null).toBe(isInside(a, b, 1e-6));
      if (!found) return;
      expect(isInside(a.keepOut(b), b, 1e-7)).toBe(false);
      for (let i = 0; i < 40; i++) {
        const move = found.vector.rotate(random(-3.2, 3.2)).scale(random(0.7, 0.999));
        expect(isInside(a.translate(move), b, 1e-9)).toBe(true);
      }
    },
  );
});

it('moves with a rigid motion of both shapes, far from the origin too', () => {
  law(
    1500,
    [drawn(anyPair), drawn((random) => [random(0, 7), random(-1e6, 1e6), random(-1e6, 1e6)])],
    ([a, b], [turn, x, y]) => {
      const [movedA, movedB] = [a, b].map((shape) => shape.rotate(turn, [0, 0]).translate([x, y]));
      const found = movedA.separation(movedB);
      expectSameDepth(depthOf(found), depthOf(a.separation(b)));
      if (found?.trapped === false) expect(a.translate(found.vector.rotate(-turn)).overlaps(b)).toBe(false);
      // Given as rounded points, they are other loops, cut anew.
      expectSameDepth(
        depthOf(new Polygon(movedA.vertices).separation(new Polygon(movedB.vertices))),
        depthOf(found),
        5,
      );
    },
  );
});

it('extra collinear vertices change no depth', () => {
  const divided = (shape) =>
    new Polygon(edgesOf(pointsOf(shape)).flatMap(([p, q]) => [p, times(plus(p, q), 0.5)]));
  law(1500, [drawn(anyPair)], ([a, b]) =>
    expectSameDepth(depthOf(divided(a).separation(divided(b))), depthOf(a.separation(b))),
  );
});

it('separationAlong clears, and nothing less does', () => {
  law(1500, [drawn(anyPair), drawn(anyDirection)], ([a, b], direction) => {
    const distance = a.separationAlong(b, direction);
    const at = (along) => a.translate(times(direction, along / Math.hypot(...direction)));
    expect(distance > 0).toBe(a.overlaps(b));
    if (distance < Infinity) expect(isInside(at(distance), b)).toBe(false);
    if (distance === 0) return;
    for (const along of [
      ...list(10, (i) => (Math.min(distance, 40) * i) / 10),
      Math.min(distance, 40) - 2e-5,
    ]) {
      expect(isInside(at(along), b, 1e-11)).toBe(true);
    }
  });
});

it('answers are the same to the bit after JSON', () => {
  law(1000, [drawn(anyPair), drawn(anyDirection)], (pair, direction) => {
    const answers = ([a, b]) => [
      a.vertices,
      a.area,
      a.centroid,
      a.separation(b),
      a.collide(b),
      a.gap(b),
      a.sweep(b, direction),
      a.rotate(1).contacts(b),
    ];
    expect(JSON.stringify(answers(pair.map((shape) => Polygon.fromJSON(viaJSON(shape)))))).toBe(
      JSON.stringify(answers(pair)),
    );
  });
});

it('a transformed shape answers as one made from its vertices', () => {
  law(1000, [drawn(anyPair)], ([a, b]) => {
    const fresh = new Polygon(b.vertices);
    expect(fresh.equals(b)).toBe(true);
    expect(fresh.area).toBeCloseTo(b.area, 9);
    expectPoint(fresh.centroid, ...xy(b.centroid));
    expectSameDepth(depthOf(a.separation(fresh)), depthOf(a.separation(b)));
  });
});
