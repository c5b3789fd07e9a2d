import type { Figure } from '../geometry/figure.js';
import { perimeterOf } from '../geometry/measures.js';
import { type Point, positive } from '../math/input.js';
import type { Vec2 } from '../math/vec2.js';
import { requireInRange } from './placement.js';
import { Shape } from './shape.js';

/** What {@link Circle} and {@link Capsule} have in common: a core of no area, grown by a radius. */
export abstract class RoundShape extends Shape {
  /** How far the outline lies from the core. */
  get radius(): number {
    return this.figure.radius;
  }

  /** Whether the solid lies outside the outline, as the wall of a round arena does. */
  get isInsideOut(): boolean {
    return this.isInverted;
  }

  /** The area within the outline. Positive, whichever side is solid. */
  get area(): number {
    return (Math.PI * this.radius + perimeterOf(this.figure)) * this.radius;
  }

  /** The length of the outline. */
  get perimeter(): number {
    return 2 * Math.PI * this.radius + perimeterOf(this.figure);
  }

  /** The same outline with the other side solid. Negating twice gives the shape back. */
  negate(): this {
    return this.placedAs(this.figure, this.offsetX, this.offsetY, !this.isInverted);
  }

  /** The nearest point of the outline, from inside it or outside. */
  override closestPoint(point: Point): Vec2 {
    return super.closestPoint(point) as Vec2;
  }
}

/** A core with a radius that is positive, and within the limits at (x, y). */
export function grown(core: Figure, radius: unknown, x: number, y: number): Figure {
  const figure = core.withRadius(positive(radius, 'radius'));
  requireInRange(figure, x, y);
  return figure;
}
