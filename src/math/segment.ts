import { type Point, requireArguments } from './input.js';
import { formatPoint, Vec2, vectorOf } from './vec2.js';

/** A directed piece of a line. As an edge, it has the solid on its left (with y up). */
export class Segment {
  /** Where it begins. */
  readonly start: Vec2;
  /** Where it ends. */
  readonly end: Vec2;

  /** Makes the segment from one point to another. */
  constructor(start: Point, end: Point) {
    requireArguments(arguments.length, 2, 'new Segment(start, end)');
    this.start = Object.freeze(vectorOf(start, 'start'));
    this.end = Object.freeze(vectorOf(end, 'end'));
  }

  /** The distance between its ends. */
  get length(): number {
    return this.start.distanceTo(this.end);
  }

  /**
   * The unit vector to its right with y up, and to its left on a canvas. For an edge, that is out
   * of the solid. It is zero if the ends coincide.
   */
  get normal(): Vec2 {
    return new Vec2(this.end.y - this.start.y, this.start.x - this.end.x).normalize();
  }

  /** The same points, the other way, and so with the opposite normal. */
  reverse(): Segment {
    return new Segment(this.end, this.start);
  }

  /** Whether the starts and the ends agree at the quantum. */
  equals(other: Segment): boolean {
    return other instanceof Segment && this.start.equals(other.start) && this.end.equals(other.end);
  }

  /** `Segment((x, y) → (x, y))`. */
  toString(): string {
    return `Segment(${formatPoint(this.start)} → ${formatPoint(this.end)})`;
  }

  /** Its ends as plain data. */
  toJSON(): Record<'start' | 'end', Record<'x' | 'y', number>> {
    return { start: this.start.toJSON(), end: this.end.toJSON() };
  }
}
