// Points, centres and rays right on the vertices of turned shapes, where sides are in line but for rounding.
import { Capsule, Circle, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { isInside, plainShape, signedDistance } from '../oracles/geometry.js';
import { shortestWay } from '../oracles/shortest-way.js';
import { xy } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { collinearShape, drawn, law, note, SKIPPED, turnedFrame } from '../support/shapes.js';

const source = drawn((random) => random);

/** Turned as a whole, or made anew from its turned vertices. */
function anyTurned(random) {
  const shape = turnedFrame(random).shape(collinearShape(random).scale(pick(random, [1, 10]), [0, 0]));
  return random() < 0.7 ? shape : new Polygon(shape.vertices);
}

it('a circle that is centred on a vertex overlaps, and an inflated shape holds its vertices', () => {
  law(600, [source], (random) => {
    const [shape, radius] = [anyTurned(random), pick(random, [0.3, 3, random(0.1, 1)])];
    for (const vertex of shape.vertices) {
      expect(new Circle(vertex, radius).overlaps(shape)).toBe(true);
      expect(shape.inflate(radius).contains(vertex)).toBe(true);
      expect(shape.inflate(radius).raycast(vertex, [1, 0]).startsInside).toBe(true);
    }
    const ball = new Circle(pick(random, shape.vertices), radius);
    expect(ball.separation(shape).depth).toBeCloseTo(shortestWay(ball, shape), 6);
    expect(isInside(moveAndSlide(ball, [0, 0], Scene.of([shape])).shape, shape, 1e-7)).toBe(false);
  });
});

/** Steps along a ray by the distance to the solid. It is `null` if that converges too slowly, as it does for a graze. */
function sphereTrace(plain, origin, direction) {
  for (let [distance, count] = [0, 0]; count < 200; count++) {
    const gap = signedDistance(plain, xy(origin.add(direction.scale(distance))));
    if (gap < 1e-10) return distance;
    distance += gap;
  }
  return null;
}

it('a ray that is aimed at a vertex of an inflated shape stops at its skin', () => {
  law(
    3000,
    [source],
    (random) => {
      const core = anyTurned(random);
      const shape = core.inflate(core.bounds.width * pick(random, [0.1, random(0.01, 0.2)]));
      const target = pick(random, core.vertices);
      const direction = Vec2.fromAngle(random(0, 7));
      const origin = target.subtract(direction.scale(4 * core.bounds.width));
      const distance = sphereTrace(plainShape(shape), origin, direction);
      note(shape, origin, direction);
      if (distance === null) return SKIPPED;
      const hit = shape.raycast(origin, direction);
      expect(hit.distance).toBeCloseTo(distance, 7);
      expect(hit.normal.dot(direction)).toBeLessThan(0);
    },
    { keeps: 0.9 },
  );
});

it('a sweep along the wall of a turned capsule arena stops where the round end begins', () => {
  law(1000, [source], (random) => {
    const frame = turnedFrame(random);
    const [length, radius, size] = [whole(random, 20, 60), whole(random, 20, 60), whole(random, 2, 10)];
    const arena = frame.shape(new Capsule([-length, 0], [length, 0], radius).negate());
    const [body, front] = pick(random, [
      [Polygon.rectangle(0, -radius, size, size), size],
      [new Circle([0, size - radius], size), 0],
      [new Capsule([0, size - radius], [size, size - radius], size), size],
    ]);
    const delta = Vec2.from(frame.direction([300, 0]));
    const { distance, time } = frame.shape(body).sweep(arena, delta);
    // The wall leaves its tangent slowly, so rounding shifts that point by its square root.
    expect(distance).toBeCloseTo(length - front, 5);
    expect(isInside(frame.shape(body).translate(delta.scale(time)), arena, 1e-9)).toBe(false);
  });
});
