import { Circle, Region } from 'polygon-algebra';
import { freeSpace, minkowskiSum, offset } from 'polygon-algebra/boolean';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { clearance, edgesOf, holds, plainShape, signedDistance } from '../oracles/geometry.js';
import { box } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { anyShape, drawn, gridRegion, law, list, roundShape } from '../support/shapes.js';
import { expectValid } from '../support/validity.js';

const anyBody = (random, size) => pick(random, [anyShape, roundShape, gridRegion])(random, size);
const anyArena = (random) =>
  pick(random, [
    () => anyShape(random, 5).scale(3, [0, 0]),
    () => new Circle([0, 0], random(2, 12)),
  ])().negate();

/** The vertices and mid-edges of a plain region. */
const outlineOf = ({ rings }) =>
  rings.flatMap(edgesOf).flatMap(([a, b]) => [a, [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]]);

describe('freeSpace', () => {
  it('holds a translation only if the body is clear there, and misses none by more than its tolerance', () => {
    const draw = (random) => ({
      body: anyBody(random, 2),
      colliders: [
        ...list(whole(random, 0, 3), () => anyBody(random, 3).translate([random(-6, 6), random(-6, 6)])),
        ...list(whole(random, 0, 1), () => anyArena(random)),
      ],
      moves: list(30, () => [random(-10, 10), random(-10, 10)]),
    });
    law(200, [drawn(draw)], ({ body, colliders, moves }) => {
      const room = expectValid(freeSpace(body, colliders, { tolerance: 0.02 }));
      const scene = Scene.of(colliders);
      for (const move of outlineOf(room)) expect(scene.overlaps(body.translate(move))).toBe(false);
      for (const move of moves) {
        const moved = body.translate(move);
        const least = Math.min(
          ...colliders.map((collider) => clearance(plainShape(moved), plainShape(collider))),
        );
        if (holds(room, move)) expect(least).toBeGreaterThanOrEqual(0);
        else expect(least).toBeLessThan(0.0201);
      }
    });
  });

  it('takes a shape, a list or a scene, and skips the subject itself', () => {
    const [sofa, walls, pillar] = [box(0, 30, 0, 20), box(0, 100, 0, 50).negate(), box(45, 55, 0, 50)];
    expect(freeSpace(sofa, walls).area).toBe(70 * 30);
    expect(freeSpace(sofa, [walls, { shape: pillar }]).islands.map(({ area }) => area)).toEqual([450, 450]);
    expect(freeSpace(sofa, Scene.of([walls, pillar, sofa])).area).toBe(900);
    expect(freeSpace(sofa, [])).toBe(Region.ALL);
    expect(() => freeSpace(sofa, [walls, 'rock'])).toThrow(/colliders\[1\]/);
    expect(() => freeSpace(sofa, 7)).toThrow(/colliders must be/);
  });

  it('has no place for an exact fit', () => {
    expect(freeSpace(box(0, 10, 0, 5), box(0, 10, 0, 50).negate())).toBe(Region.EMPTY);
    expect(freeSpace(new Circle([1, 1], 5), new Circle([0, 0], 5).negate())).toBe(Region.EMPTY);
  });

  it('takes a subject as the area within its outline, as queries do', () => {
    expect(freeSpace(box(0, 10, 0, 10).negate(), box(2, 6, 2, 6)).negate().area).toBe(14 * 14);
  });
});

describe('an arc never falls short', () => {
  it('in an offset, which gains no vertices when it is repeated', () => {
    law(200, [drawn((random) => [anyBody(random, 3), random(0.1, 2)])], ([shape, distance]) => {
      const plain = plainShape(shape);
      for (const point of outlineOf(expectValid(offset(shape, distance, { tolerance: 0.05 }))))
        expect(signedDistance(plain, point)).toBeGreaterThan(distance - 5e-6);
    });
    const once = offset(box(0, 10, 0, 10), 1);
    expect(offset(offset(once, 1), 1).loops[0].vertices).toHaveLength(once.loops[0].vertices.length);
  });

  it('in a Minkowski sum', () => {
    law(100, [drawn((random) => [anyBody(random, 3), random(0.1, 2)])], ([shape, radius]) => {
      const plain = plainShape(shape);
      for (const point of outlineOf(expectValid(minkowskiSum(shape, new Circle([0, 0], radius)))))
        expect(signedDistance(plain, point)).toBeGreaterThan(radius - 5e-6);
    });
  });
});
