import { Circle, Polygon, Region, shapeFromJSON } from 'polygon-algebra';
import { expect, it } from 'vitest';
import {
  clearance,
  edgesOf,
  isInside,
  plainShape,
  plainSubject,
  plus,
  pointsOf,
  times,
  TOUCH_TRIM,
} from '../oracles/geometry.js';
import { shortestWay } from '../oracles/shortest-way.js';
import { expectKnownDepth } from '../support/cases.js';
import { depthOf, expectPoint, fixture, parseLines, viaJSON, xy } from '../support/helpers.js';
import {
  anyDirection,
  anyPair,
  AS_DRAWN,
  drawn,
  freeStar,
  law,
  list,
  polygonPair,
  roundPair,
  SKIPPED,
} from '../support/shapes.js';

function expectSameDepth(depth, other, digits = 6) {
  if (other === Infinity) expect(depth).toBe(Infinity);
  else expect(depth).toBeCloseTo(other < 5e-5 ? 0 : other, digits);
}

/** Free shapes too may fit somewhere by less than the quantum, by chance, far nearer than any exact spot. */
const fitsByChance = (found, exact) => !!found && depthOf(found) < exact - 0.01;

/**
 * In a user's frame, a fit may be too tight by a rounding error and still count. So the depth is no
 * more than the exact one, and where it is less, the oracle must find its end clear at the quantum.
 */
function expectShortest(subject, solid, exact, { slop, digits }, found = subject.separation(solid)) {
  if (slop === 0 && !fitsByChance(found, exact)) return expectSameDepth(depthOf(found), exact);
  const blur = subject.loops?.length > 1 ? TOUCH_TRIM : 0;
  expect(depthOf(found)).toBeLessThanOrEqual(exact + blur + 10 ** -Math.min(digits, 6));
  if (!found?.trapped)
    expect(isInside(found ? subject.translate(found.vector) : subject, solid, slop || 5e-5)).toBe(false);
}

it('matches stored cases of every kind', () => {
  const cases = parseLines(fixture('separation.jsonl'));
  expect(new Set(cases.map(({ kind }) => kind)).size).toBe(17);
  cases.forEach(expectKnownDepth);
});

it('is as long as the shortest of all candidate moves', () => {
  law(1500, [drawn(anyPair)], ([a, b, frame]) => expectShortest(a, b, shortestWay(a, b), frame));
});

it('clears, and ends touching the edge that it names', () => {
  law(
    2500,
    [drawn(anyPair)],
    ([a, b, { slop }]) => {
      const found = a.separation(b);
      if (!found || found.trapped) return SKIPPED;
      const freed = a.keepOut(b);
      expect(freed.constructor).toBe(a.constructor);
      if (isInside(freed, b, slop || 1e-7)) {
        expect(fitsByChance(found, shortestWay(a, b))).toBe(true);
        expect(isInside(freed, b, 5e-5)).toBe(false);
      }
      expect(freed.overlaps(b)).toBe(false);
      if (b.radius !== undefined) return expect(found.edge).toBeNull();
      const edge = { rings: [[xy(found.edge.start), xy(found.edge.end)]], isThin: true, radius: 0 };
      expect(clearance(plainSubject(freed), edge)).toBeLessThan(3e-4);
    },
    { keeps: 0.6 },
  );
});

it('no sampled shorter move clears, for shapes with enough pieces to be indexed', () => {
  const shapes = (random) => [
    freeStar(random, 4, 70).inflate(random() < 0.5 ? 0 : random(0.01, 1)),
    freeStar(random, 6, 110),
    random,
  ];
  law(
    60,
    [drawn(shapes)],
    ([a, b, random]) => {
      const found = a.separation(b);
      expect(found !== null).toBe(isInside(a, b, 1e-6));
      if (!found) return SKIPPED;
      expect(isInside(a.keepOut(b), b, 1e-7)).toBe(false);
      for (let i = 0; i < 40; i++) {
        const move = found.vector.rotate(random(-3.2, 3.2)).scale(random(0.7, 0.999));
        expect(isInside(a.translate(move), b, 1e-9)).toBe(true);
      }
    },
    { keeps: 0.8 },
  );
});

it('moves with a rigid motion of both shapes, far from the origin too', () => {
  const motion = (random) => [random(0, 7), random(-1e6, 1e6), random(-1e6, 1e6)];
  law(
    2000,
    [drawn(anyPair), drawn(motion)],
    ([a, b, frame], [turn, x, y]) => {
      const pivot = frame.point([0, 0]);
      const [movedA, movedB] = [a, b].map((shape) => shape.rotate(turn, pivot).translate([x, y]));
      const found = movedA.separation(movedB);
      if (frame !== AS_DRAWN) return expectShortest(movedA, movedB, shortestWay(a, b), frame, found);
      const depth = depthOf(a.separation(b));
      // Where an arc ends an exact fit, the motion's rounding shifts that end by its square root. So ask how clear it is.
      // Shapes that only touch, or that fit by chance, may overlap by up to half a quantum.
      const isExact = depth > 0 && depth < Infinity && !isInside(a.keepOut(b), b, 1e-9);
      const slop = isExact ? 1e-8 : 5e-5;
      if (a.radius || b.radius) expectShortest(movedA, movedB, depth, { slop, digits: 7 }, found);
      else expectSameDepth(depthOf(found), depth);
      if (found?.trapped === false) expect(a.translate(found.vector.rotate(-turn)).overlaps(b)).toBe(false);
      if (!a.vertices || !b.vertices) return SKIPPED;
      // Given as rounded points, they are other loops, cut anew.
      expectSameDepth(
        depthOf(new Polygon(movedA.vertices).separation(new Polygon(movedB.vertices))),
        depthOf(found),
        5,
      );
    },
    { keeps: 0.5 },
  );
});

it('extra collinear vertices change no depth', () => {
  const divided = (shape) =>
    new Polygon(edgesOf(pointsOf(shape)).flatMap(([p, q]) => [p, times(plus(p, q), 0.5)]));
  law(1500, [drawn(polygonPair)], ([a, b, frame]) => {
    // In a user's frame the midpoints round, so they are a hair off their edges and the shapes are others.
    const [c, d] = [divided(a), divided(b)];
    expectShortest(c, d, frame === AS_DRAWN ? depthOf(a.separation(b)) : shortestWay(c, d), frame);
  });
});

it('separationAlong clears, and nothing less does', () => {
  law(
    2000,
    [drawn(anyPair), drawn(anyDirection)],
    ([a, b, frame], way) => {
      const direction = frame.direction(way);
      const distance = a.separationAlong(b, direction);
      const at = (along) => a.translate(times(direction, along / Math.hypot(...direction)));
      expect(distance > 0).toBe(a.overlaps(b));
      if (distance < Infinity) expect(isInside(at(distance), b)).toBe(false);
      if (distance === 0) return SKIPPED;
      const end = Math.min(distance, 40);
      // Nearer the boundary than rounding, only the library's own answer can tell.
      const isIn = (shape) => (frame.digits < 9 ? shape.gap(b) === null : isInside(shape, b, 1e-11));
      for (const along of list(10, (i) => (end * i) / 10)) expect(isIn(at(along))).toBe(true);
      // So it is within `TOUCH_TRIM` of a point where two loops touch.
      const last = at(end - 2e-5);
      expect(a.loops?.length > 1 ? last.gap(b) === null : isIn(last)).toBe(true);
    },
    { keeps: 0.7 },
  );
});

it('answers are the same to the bit after JSON', () => {
  law(1200, [drawn(anyPair), drawn(anyDirection)], ([subject, collider], direction) => {
    const answers = ([a, b]) => [
      a.vertices,
      a.bounds,
      a.area,
      a.centroid,
      a.separation(b),
      a.collide(b),
      a.gap(b),
      a.sweep(b, direction),
      a.rotate(1).contacts(b),
    ];
    const pair = [subject, collider];
    expect(JSON.stringify(answers(pair.map((shape) => shapeFromJSON(viaJSON(shape)))))).toBe(
      JSON.stringify(answers(pair)),
    );
  });
});

it('a transformed shape answers as one made from its vertices', () => {
  law(1000, [drawn(polygonPair)], ([a, b]) => {
    const fresh = new Polygon(b.vertices);
    expect(fresh.equals(b)).toBe(true);
    expect(fresh.area).toBeCloseTo(b.area, 9);
    expectPoint(fresh.centroid, ...xy(b.centroid));
    expectSameDepth(depthOf(a.separation(fresh)), depthOf(a.separation(b)));
  });
});

it('inflating by 0 changes no depth, and a region of one loop answers as that polygon', () => {
  law(1000, [drawn(polygonPair), drawn(anyDirection)], ([a, b], direction) => {
    const depth = depthOf(a.separation(b));
    expect(depthOf(a.inflate(0).separation(b.inflate(0)))).toBe(depth);
    const answers = (subject) => [
      subject.separation(b),
      subject.collide(b),
      subject.gap(b),
      subject.sweep(b, direction),
    ];
    expect(JSON.stringify(answers(new Region([a])))).toBe(JSON.stringify(answers(new Polygon(a.vertices))));
  });
});

it("a circle's depth lies between those of its inner and outer polygons", () => {
  law(600, [drawn(roundPair), drawn((random) => random(0.2, 2))], ([{ centroid }, b], radius) => {
    const [inner, outer] = [radius, radius / Math.cos(Math.PI / 24)].map((r) =>
      depthOf(Polygon.regular(24, r, centroid).separation(b)),
    );
    const depth = depthOf(new Circle(centroid, radius).separation(b));
    expect(depth).toBeGreaterThanOrEqual(inner - 5e-5);
    expect(depth).toBeLessThanOrEqual(outer + 5e-5);
  });
});

it('an inflated shape overlaps what its core comes nearer to than the radius, whichever of the two is inflated', () => {
  law(
    1500,
    [drawn(anyPair), drawn((random) => [random(-9, 9), random(-9, 9), random(0.01, 0.25)])],
    ([start, b, frame], [x, y, share]) => {
      const a = start.translate(frame.direction([x, y]));
      const gap = Math.max(0, clearance(plainSubject(a), plainShape(b)));
      for (const radius of [gap + 1e-4, gap + share, gap * share])
        expect(a.inflate(radius).overlaps(b)).toBe(radius > gap || a.overlaps(b));
      if (!plainShape(b).isUnbounded) expect(a.overlaps(b.inflate(gap + 1e-4))).toBe(true);
    },
  );
});
