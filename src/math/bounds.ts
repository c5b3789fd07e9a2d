import { GeometryError } from './error.js';
import { finite, requireArguments } from './input.js';
import { isSame, UNBOUNDED } from './tolerance.js';
import { Vec2 } from './vec2.js';

/** Any object with the four limits of an upright box. */
export interface Box {
  /** The least x. */
  readonly minX: number;
  /** The least y: the bottom with y up, the top on a canvas. */
  readonly minY: number;
  /** The greatest x. */
  readonly maxX: number;
  /** The greatest y. */
  readonly maxY: number;
}

/** An upright box in the form that PixiJS and the DOM have. */
export interface Rectangle {
  /** The x of one corner. */
  readonly x: number;
  /** The y of that corner. */
  readonly y: number;
  /** How far along x the opposite corner lies. */
  readonly width: number;
  /** How far along y it lies. */
  readonly height: number;
}

/** @internal The box of what no box can hold. */
export const EVERYWHERE: Box = { minX: -UNBOUNDED, minY: -UNBOUNDED, maxX: UNBOUNDED, maxY: UNBOUNDED };

/** @internal Whether two boxes share a point. */
export function boxesMeet(a: Box, b: Box): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}

/** An upright box, its sides included. */
export class Bounds implements Box {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;

  /** Makes a box from its limits. It may have no width or no height. */
  constructor(minX: number, minY: number, maxX: number, maxY: number) {
    requireArguments(arguments.length, 4, 'new Bounds(minX, minY, maxX, maxY)');
    this.minX = finite(minX, 'minX');
    this.minY = finite(minY, 'minY');
    this.maxX = finite(maxX, 'maxX');
    this.maxY = finite(maxY, 'maxY');
    if (minX > maxX || minY > maxY) {
      throw new GeometryError(
        'out-of-range',
        `${this.toString()} ends before it starts. Give minX, minY, maxX, maxY.`,
      );
    }
  }

  /** The size along x. */
  get width(): number {
    return this.maxX - this.minX;
  }

  /** The size along y. */
  get height(): number {
    return this.maxY - this.minY;
  }

  /** The middle. */
  get center(): Vec2 {
    return new Vec2((this.minX + this.maxX) / 2, (this.minY + this.maxY) / 2);
  }

  /** Whether all four limits agree at the quantum. */
  equals(other: Bounds): boolean {
    return (
      other instanceof Bounds &&
      isSame(this.minX, other.minX) &&
      isSame(this.minY, other.minY) &&
      isSame(this.maxX, other.maxX) &&
      isSame(this.maxY, other.maxY)
    );
  }

  /** `Bounds([minX, maxX] × [minY, maxY])`. */
  toString(): string {
    return `Bounds([${this.minX}, ${this.maxX}] × [${this.minY}, ${this.maxY}])`;
  }

  /** The four limits as plain data. */
  toJSON(): Box {
    return { minX: this.minX, minY: this.minY, maxX: this.maxX, maxY: this.maxY };
  }
}
