import { GeometryError } from './error.js';
import { finite, givenX, givenY, notAPoint, type Point, requireArguments } from './input.js';
import { cosSin, lengthOf } from './portable.js';
import { isSame } from './tolerance.js';

/**
 * A position or a displacement, in the user's units. Angles are in radians, from +x toward +y:
 * counter-clockwise with y up, clockwise on a canvas.
 *
 * @example
 * ```ts
 * new Vec2(3, 4).length; // => 5
 * Vec2.from([1, 0]).rotate(Math.PI / 2); // => Vec2(0, 1)
 * ```
 */
export class Vec2 {
  /** The origin, and the move that goes nowhere. */
  static readonly ZERO: Vec2 = Object.freeze(new Vec2(0, 0));

  /** The part along x. */
  readonly x: number;
  /** The part along y. */
  readonly y: number;

  /** Makes a vector of two finite numbers. */
  constructor(x: number, y: number) {
    // V8 inlines only so much code into one function, and most queries make several vectors. So the errors are made elsewhere.
    if (arguments.length > 2 || !Number.isFinite(x) || !Number.isFinite(y))
      refuseVector(x, y, arguments.length);
    // Adding 0 turns -0 into 0.
    this.x = x + 0;
    this.y = y + 0;
  }

  /** Copies any `{ x, y }` object or `[x, y]` pair. */
  static from(point: Point): Vec2 {
    return vectorOf(point, 'point');
  }

  /** The unit vector at an angle from +x toward +y. Quarter turns are exact. */
  static fromAngle(radians: number): Vec2 {
    const { cos, sin } = cosSin(finite(radians, 'radians'));
    return new Vec2(cos, sin);
  }

  /** The distance from the origin. */
  get length(): number {
    return lengthOf(this.x, this.y);
  }

  /** The sum. */
  add(other: Point): Vec2 {
    return new Vec2(this.x + xOf(other, 'other'), this.y + yOf(other, 'other'));
  }

  /** The difference: the move from `other` to this. */
  subtract(other: Point): Vec2 {
    return new Vec2(this.x - xOf(other, 'other'), this.y - yOf(other, 'other'));
  }

  /** Both parts multiplied by a number. */
  scale(factor: number): Vec2 {
    return new Vec2(this.x * finite(factor, 'factor'), this.y * factor);
  }

  /** The same length, the other way. */
  negate(): Vec2 {
    return new Vec2(-this.x, -this.y);
  }

  /** The dot product: positive when the two point the same way. */
  dot(other: Point): number {
    return this.x * xOf(other, 'other') + this.y * yOf(other, 'other') + 0;
  }

  /** The cross product: positive when `other` is turned from this as +y is from +x. */
  cross(other: Point): number {
    return this.x * yOf(other, 'other') - this.y * xOf(other, 'other') + 0;
  }

  /** The same direction at length 1, or {@link Vec2.ZERO} for a zero vector. */
  normalize(): Vec2 {
    return unitOf(this.x, this.y);
  }

  /** `(-y, x)`: a quarter turn from +x toward +y. */
  perpendicular(): Vec2 {
    return new Vec2(-this.y, this.x);
  }

  /** Turned about the origin, from +x toward +y. Quarter turns are exact. */
  rotate(radians: number): Vec2 {
    const { cos, sin } = cosSin(finite(radians, 'radians'));
    return new Vec2(cos * this.x - sin * this.y, sin * this.x + cos * this.y);
  }

  /** The point a fraction of the way to `other`: exactly this at 0, and exactly `other` at 1. */
  lerp(other: Point, fraction: number): Vec2 {
    const end = vectorOf(other, 'other');
    return finite(fraction, 'fraction') === 1 ? end : this.add(end.subtract(this).scale(fraction));
  }

  /** The distance to another point. */
  distanceTo(other: Point): number {
    return lengthOf(this.x - xOf(other, 'other'), this.y - yOf(other, 'other'));
  }

  /** Whether both parts agree at the quantum. */
  equals(other: Point): boolean {
    return isSame(this.x, xOf(other, 'other')) && isSame(this.y, yOf(other, 'other'));
  }

  /** `Vec2(x, y)`. */
  toString(): string {
    return `Vec2(${this.x}, ${this.y})`;
  }

  /** Plain data that {@link Vec2.from} takes. */
  toJSON(): Record<'x' | 'y', number> {
    return { x: this.x, y: this.y };
  }
}

/** A point within the library, where it has been checked. */
export type XY = Readonly<Record<'x' | 'y', number>>;

/** The checked x of a point. `givenX` sees objects of every layout, which makes it slow, so a `Vec2` is read here. */
export function xOf(point: Point, name: string): number {
  const x = point instanceof Vec2 ? point.x : givenX(point);
  if (!Number.isFinite(x)) throw notAPoint(point, name);
  return (x as number) + 0;
}

export function yOf(point: Point, name: string): number {
  const y = point instanceof Vec2 ? point.y : givenY(point);
  if (!Number.isFinite(y)) throw notAPoint(point, name);
  return (y as number) + 0;
}

/** `Vec2.from`, with the argument's own name in any error. */
export function vectorOf(point: Point, name: string): Vec2 {
  return new Vec2(xOf(point, name), yOf(point, name));
}

/** The unit vector along (x, y), or zero. */
export function unitOf(x: number, y: number): Vec2 {
  const length = lengthOf(x, y);
  // Two finite coordinates can have a length that overflows.
  if (length === Infinity) return unitOf(x / 2, y / 2);
  return length === 0 ? Vec2.ZERO : new Vec2(x / length, y / length);
}

/** A point as messages and `toString` show it. */
export function formatPoint({ x, y }: XY): string {
  return `(${x}, ${y})`;
}

/** `Vec2.dot`, for points that have been checked. */
export function dot(a: XY, b: XY): number {
  return a.x * b.x + a.y * b.y;
}

/** A vector of any length but 0, as a unit vector. */
export function directionOf(point: Point, name: string): Vec2 {
  const direction = vectorOf(point, name).normalize();
  if (direction !== Vec2.ZERO) return direction;
  throw new GeometryError(
    'degenerate',
    `${name} is (0, 0), which points nowhere. Give a vector with some length.`,
  );
}

function refuseVector(x: unknown, y: unknown, argumentCount: number): void {
  requireArguments(argumentCount, 2, 'new Vec2(x, y)');
  finite(x, 'x');
  finite(y, 'y');
}
