// keepInside, isInside and fitsInside mean one thing, for every class of boundary in both orientations.
import { Capsule, Circle, Polygon, Region, shapeFromJSON, Vec2 } from 'polygon-algebra';
import { offset } from 'polygon-algebra/boolean';
import { expect, it } from 'vitest';
import { isInside as penetrates } from '../oracles/geometry.js';
import { expectRefusal } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { anyPair, drawn, freeStar, law, list, SKIPPED } from '../support/shapes.js';

it('keepInside ends isInside, and throws exactly when fitsInside is false', () => {
  const outcomes = new Set();
  law(4000, [drawn(anyPair)], ([subject, collider]) => {
    const given = collider.core ?? collider;
    const area = given.isInsideOut || given.isBounded === false ? given.negate() : given;
    for (const boundary of area instanceof Region ? [area] : [area, area.negate()]) {
      const fits = subject.fitsInside(boundary);
      outcomes.add(`${boundary.constructor.name} ${boundary === area} ${fits}`);
      if (!fits) {
        expect(subject.isInside(boundary)).toBe(false);
        expectRefusal(() => subject.keepInside(boundary), 'no-room', /fitsInside/);
        continue;
      }
      const kept = subject.keepInside(boundary);
      expect(kept.isInside(boundary)).toBe(true);
      expect(subject.isInside(boundary)).toBe(kept === subject);
      expect(penetrates(kept, area.negate())).toBe(false);
    }
  });
  // Three classes in two orientations, and bounded regions: each with and without room.
  expect(outcomes.size).toBe(14);
});

it.each(['keepInside', 'isInside', 'fitsInside'])('%s refuses a boundary with no one inside', (query) => {
  const hero = new Circle([12, 50], 5);
  for (const region of [offset(Polygon.rectangle(0, 0, 100, 100).negate(), 10), Region.ALL])
    expectRefusal(
      () => hero[query](region),
      'out-of-range',
      /keepOut\(region\).*keepOut\(region\.negate\(\)\)/,
    );
  expect(() => hero[query](new Capsule([0, 0], [9, 9], 50).inflate(1))).toThrow(/inflated/);
});

it('a ring that a loop over sines closes is the ring without its last point', () => {
  law(500, [drawn((random) => random)], (random) => {
    const sides = whole(random, 3, 400);
    const radius = 10 ** random(-3, 6);
    const [x, y] = list(2, () => pick(random, [0, 100, radius * random(-1000, 1000) * 1e-1]));
    const isSummed = random() < 0.5;
    const first = pick(random, [0, random(0, 7)]);
    let sum = first;
    const points = list(sides + 1, (i) => {
      const angle = isSummed ? sum : first + i * ((2 * Math.PI) / sides);
      sum += (2 * Math.PI) / sides;
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    });
    for (const make of [Polygon.solid, Polygon.insideOut, Polygon.hull, (ring) => new Polygon(ring)])
      expect(make(points).toJSON()).toEqual(make(points.slice(0, -1)).toJSON());
  });
});

it('a last point that is more than rounding away stays, and so does one that was stored', () => {
  expect(Polygon.solid([0, 0, 10, 0, 10, 10, 0, 1e-8]).vertices).toHaveLength(4);
  const loops = [
    [
      [0, 0],
      [10, 0],
      [10, 10],
      [0, 1e-15],
    ],
  ];
  const stored = { type: 'Polygon', version: 1, loops, unbounded: false, offset: [0, 0] };
  expect(shapeFromJSON(stored).toJSON()).toEqual(stored);
});

it('closestPoint from within a large inflated shape is the way out of a point, whatever was asked before', () => {
  law(
    150,
    [drawn((random) => random)],
    (random) => {
      const outline = freeStar(random, 30, whole(random, 40, 200));
      const radius = pick(random, [0.1, 1, 4]);
      const core = random() < 0.3 ? outline.negate() : outline;
      const shape = core.inflate(radius);
      const points = list(6, () => new Vec2(random(-25, 25), random(-25, 25))).filter((at) =>
        shape.contains(at),
      );
      for (const point of points) {
        const way = new Circle(point, radius).separation(core);
        const closest = shape.closestPoint(point);
        expect(closest).toEqual(shapeFromJSON(shape.toJSON()).closestPoint(point));
        if (way.trapped) expect(closest).toBeNull();
        else expect(closest.distanceTo(point.add(way.vector))).toBeLessThan(1e-6);
      }
      return points.length > 0 ? undefined : SKIPPED;
    },
    { keeps: 0.8 },
  );
});
