import { Circle, Polygon } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { isInside, plainShape, plainSubject, signedDistance } from '../oracles/geometry.js';
import { box, expectPoint, expectRefusal, square, xy } from '../support/helpers.js';
import { pick } from '../support/random.js';
import { anyPoint, clearPair, drawn, law, list, note, SKIPPED } from '../support/shapes.js';

/** A clear pair, as often touching as not, and a turn about the centroid, a vertex or anywhere. */
function anyTurn(random) {
  const [start, b, frame] = clearPair(random);
  const a = random() < 0.4 && !start.overlaps(b) ? start.restOn(b) : start;
  const pivot = pick(random, [
    xy(a.centroid),
    pick(random, plainSubject(a).rings.flat()),
    frame.point(anyPoint(random)),
  ]);
  const radians =
    pick(random, [1, -1]) * pick(random, [Math.PI / 2, Math.PI, random(0, 0.3), random(0, 7), 20]);
  return { a, b, pivot, radians, frame };
}

it('nothing overlaps before the hit of a turn, and a little more does', () => {
  law(
    1500,
    [drawn(anyTurn)],
    ({ a, b, pivot, radians }) => {
      const hit = a.sweepTurn(b, radians, { pivot });
      note(hit);
      expect(hit?.startsInside ?? false).toBe(a.overlaps(b));
      if (hit?.startsInside) return expect(hit.angle).toBe(0);
      const end = hit?.angle ?? Math.sign(radians) * Math.min(Math.abs(radians), 2 * Math.PI);
      expect(list(61, (i) => (end * i) / 60).filter((angle) => isInside(a.rotate(angle, pivot), b))).toEqual(
        [],
      );
      if (!hit) return SKIPPED;
      const turned = a.rotate(hit.angle, pivot);
      expect(hit.time).toBeCloseTo(hit.angle / radians, 12);
      expect(turned.overlaps(b)).toBe(false);
      expect(turned.gap(b)).toBeNull();
      for (const plain of [plainSubject(turned), plainShape(b)])
        expect(Math.abs(signedDistance(plain, xy(hit.point)))).toBeLessThan(3e-4);
      // Going on, it is in the solid before it is clear of it again.
      const later = list(45, (i) => a.rotate(hit.angle + Math.sign(radians) * 1e-6 * 1.4 ** i, pivot));
      const deep = later.findIndex((shape) => isInside(shape, b, 1e-6));
      expect(deep).toBeGreaterThanOrEqual(0);
      expect(later.slice(0, deep).every((shape) => shape.gap(b) === null)).toBe(true);
    },
    { keeps: 0.5 },
  );
});

it('turning the collider the other way gives the same angle, and so does a scene', () => {
  law(
    1500,
    [drawn(anyTurn)],
    ({ a, b, pivot, radians, frame }) => {
      const angle = a.sweepTurn(b, radians, { pivot })?.angle ?? null;
      expect(Scene.of([b]).sweepTurn(a, radians, { pivot })?.hit.angle ?? null).toBe(angle);
      if (plainShape(b).isUnbounded) return SKIPPED;
      const back = b.sweepTurn(a, -radians, { pivot })?.angle ?? null;
      expect(back).toEqual(angle === null ? null : expect.closeTo(-angle, frame.digits < 9 ? 2 : 4));
    },
    { keeps: 0.5 },
  );
});

describe('a door', () => {
  const hinge = { pivot: [0, 0] };
  const door = box(0, 30, 0, 2);
  const room = Scene.of([box(-50, 50, -9, 0), box(-12, -2, 0, 50)]);

  it('swings until it touches, stays on its hinge, and swings away again', () => {
    const { item, hit } = room.sweepTurn(door, 3, hinge);
    expect(item.bounds.minX).toBe(-12);
    expect(hit).toMatchObject({ angle: expect.closeTo(Math.PI / 2, 12), edge: { start: { x: -2 } } });
    expectPoint(hit.point, -2, 30);
    expectPoint(hit.normal, 1, 0);
    const open = door.rotate(hit.angle, hinge.pivot);
    expect(room.sweepTurn(open, 1, hinge).hit.angle).toBeCloseTo(0, 12);
    expect(room.sweepTurn(open, -Math.PI / 2, hinge)).toBeNull();
  });

  it('meets a round post, and nothing in a turn of 0 or in many turns of a ball', () => {
    expect(box(0, 30, -1, 0).sweepTurn(new Circle([0, 20], 10), 99, hinge).angle).toBeCloseTo(
      Math.PI / 3,
      12,
    );
    expect(room.sweepTurn(door, 0, hinge)).toBeNull();
    expect(room.sweepTurn(new Circle([3, 5], 5), 1e6)).toBeNull();
    expect(Polygon.regular(4, 5).sweepTurn(new Circle([0, 0], 5).negate(), 50)).toBeNull();
  });

  it('refuses a bad angle or pivot', () => {
    expectRefusal(() => door.sweepTurn(square(99, 0), NaN), 'not-finite', /radians/);
    expectRefusal(() => room.sweepTurn(door, 1, { pivot: [0, 1e10] }), 'out-of-range', /pivot\.y/);
    expect(() => door.sweepTurn(square(99, 0), 1, { x: 0, y: 0 })).toThrow(/known keys are: pivot/);
    expect(() => door.sweepTurn(square(99, 0), 1, [0, 0])).toThrow(/options must be an object/);
  });
});
