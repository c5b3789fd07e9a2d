import { Figure } from '../geometry/figure.js';
import { POINT } from '../geometry/placed.js';
import { type Point, requireArguments } from '../math/input.js';
import { isSame } from '../math/tolerance.js';
import { formatPoint, Vec2, vectorOf } from '../math/vec2.js';
import type { AnyShape } from './any-shape.js';
import { type CircleJSON, SHAPE_VERSION } from './json.js';
import { grown, RoundShape } from './round.js';
import { Rounded } from './rounded.js';
import { isOfClass } from './shape.js';
import { StoredShape } from './stored.js';

/**
 * An immutable circle. It is exact: no polygon stands in for it, in any query or mover. A classic one
 * is solid inside, and its `negate()` is a round arena.
 *
 * @example
 * ```ts
 * new Circle([3, 4], 2).separation(new Circle([0, 0], 4)); // => Penetration(1 along (0.6, 0.8))
 * ```
 */
export class Circle extends RoundShape {
  /**
   * Makes a classic circle.
   *
   * @throws {@link GeometryError} unless the radius is positive, and the circle within the limits.
   */
  constructor(center: Point, radius: number);
  /** @internal */
  constructor(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean);
  constructor(source: Point | Figure, radiusOrX: number, offsetY = 0, isInverted = false) {
    if (source instanceof Figure) {
      super(source, radiusOrX, offsetY, isInverted);
    } else {
      requireArguments(arguments.length, 2, 'new Circle(center, radius)');
      const { x, y } = vectorOf(source, 'center');
      super(grown(POINT, radiusOrX, x, y), x, y, false);
    }
  }

  /** Reads what {@link Circle.toJSON} wrote. Every answer is the original's, bit for bit. */
  static fromJSON(json: unknown): Circle {
    const stored = new StoredShape('Circle', json);
    const [x, y] = stored.numbers('center', 2);
    return new Circle(grown(POINT, stored.number('radius'), x, y), x, y, stored.flag('insideOut'));
  }

  /** @internal */
  placedAs(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean): this {
    return new Circle(figure, offsetX, offsetY, isInverted) as this;
  }

  /** @internal */
  get type(): 'Circle' {
    return 'Circle';
  }

  /** Its middle. */
  get center(): Vec2 {
    return new Vec2(this.offsetX, this.offsetY);
  }

  /** All that lies within `radius` of its solid. So an arena shrinks. */
  inflate(radius: number): Rounded<this> {
    return Rounded.of(this, radius);
  }

  /** Whether centre and radius agree at the quantum, and the same side is solid. */
  equals(other: AnyShape): boolean {
    return (
      isOfClass(other, Circle) &&
      this.isInverted === other.isInverted &&
      isSame(this.radius, other.radius) &&
      this.center.equals(other.center)
    );
  }

  /** Its orientation, centre and radius. */
  override toString(): string {
    return `Circle(${this.isInverted ? 'inside-out ' : ''}${formatPoint(this.center)}, radius ${this.radius})`;
  }

  /** Plain data for {@link Circle.fromJSON}. */
  toJSON(): CircleJSON {
    return {
      type: 'Circle',
      version: SHAPE_VERSION,
      center: [this.offsetX, this.offsetY],
      radius: this.radius,
      insideOut: this.isInverted,
    };
  }
}
