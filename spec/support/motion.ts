import { Capsule, Circle, Polygon, Vec2 } from 'polygon-algebra';
import { pick } from './random.js';
import { freeConvex, freeStar } from './shapes.js';

/** A moving item's copy after a time. */
export function advanced(item, dt = 1) {
  const shift = Vec2.from(item.velocity ?? [0, 0]).scale(dt);
  if (!item.hinge) return { ...item, shape: item.shape.translate(shift) };
  const { pivot, angularVelocity } = item.hinge;
  return {
    ...item,
    shape: item.shape.rotate(angularVelocity * dt, pivot).translate(shift),
    hinge: { pivot: shift.add(pivot), angularVelocity },
  };
}

/** An item with a velocity added to its own. */
export const boosted = (item, boost) => ({
  ...item,
  velocity: Vec2.from(item.velocity ?? [0, 0]).add(boost),
});

export const anyVector = (random, size) => new Vec2(random(-size, size), random(-size, size));

/** A shape of any kind, a few units across, near the origin. */
export const anyForm = (random) =>
  pick(random, [
    () => Polygon.rectangle(-random(1, 5), -random(1, 5), 6, 6),
    () => new Circle([0, 0], random(1, 5)),
    () => new Capsule([0, 0], anyVector(random, 6), random(1, 3)),
    () => freeConvex(random),
    () => freeStar(random),
    () => freeConvex(random).inflate(random(0.5, 2)),
  ])();
