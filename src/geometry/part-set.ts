import type { Box } from '../math/bounds.js';
import { Bvh } from '../spatial/bvh.js';
import type { Placed } from './placed.js';
import { boxOf } from './box-of.js';

/** The parts of a compound figure, in its own coordinates, with an index that is built on first use. None is empty or compound. */
export class PartSet implements Box {
  readonly parts: readonly Placed[];
  /** The box around the parts, their own radii included. */
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
  /** The greatest radius of any part. */
  readonly maxRadius: number;
  #tree: Bvh | undefined;

  /** There must be at least one part. */
  constructor(parts: readonly Placed[]) {
    let [minX, minY, maxX, maxY, maxRadius] = [Infinity, Infinity, -Infinity, -Infinity, 0];
    for (const part of parts) {
      const box = boxOf(part);
      minX = Math.min(minX, box.minX);
      minY = Math.min(minY, box.minY);
      maxX = Math.max(maxX, box.maxX);
      maxY = Math.max(maxY, box.maxY);
      maxRadius = Math.max(maxRadius, part.figure.radius);
    }
    this.parts = parts;
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    this.maxRadius = maxRadius;
  }

  get tree(): Bvh {
    return (this.#tree ??= Bvh.over(this.parts, (part) => boxOf(part)));
  }
}
