import { cosSin } from '../math/portable.js';
import { FLUSH } from '../math/tolerance.js';
import type { Face, Touch } from '../query/touch.js';

/** How far past `maxSlope`, in radians, still counts as on it: the rounding of a clipped shape. */
const SLOPE_SLACK = FLUSH / 10;

/** Tells floors, walls and ceilings apart. */
export class Footing {
  /** The sign of y that is up. */
  readonly up: number;
  /** The rise of the steepest walkable slope, for each unit along x. */
  readonly gradient: number;
  private readonly cos: number;
  private readonly sin: number;

  constructor(up: number, maxSlope: number) {
    const { cos, sin } = cosSin(maxSlope);
    this.up = up;
    this.cos = cos;
    this.sin = sin;
    this.gradient = sin / cos;
  }

  isWalkable(face: Face): boolean {
    return this.isLevel(face, this.up);
  }

  hasFloor(touches: readonly Touch[]): boolean {
    return this.hasLevelFace(touches, this.up);
  }

  hasCeiling(touches: readonly Touch[]): boolean {
    return this.hasLevelFace(touches, -this.up);
  }

  hasWall(touches: readonly Touch[]): boolean {
    for (const touch of touches) {
      for (const face of touch.faces) {
        if (this.isLevel(face, Math.sign(face.ny))) continue;
        if (touch.blocks(-Math.sign(face.nx), 0, FLUSH) && touch.exposes(face, touches)) return true;
      }
    }
    return false;
  }

  /** Whether a face is no steeper than `maxSlope`, and faces the given sign of y. */
  private isLevel({ nx, ny }: Face, side: number): boolean {
    return ny * side > FLUSH && Math.abs(nx) * this.cos - ny * side * this.sin <= SLOPE_SLACK;
  }

  private hasLevelFace(touches: readonly Touch[], side: number): boolean {
    for (const touch of touches) {
      // A ledge that the body only meets corner to corner holds nothing up.
      if (!touch.blocks(0, -side, FLUSH)) continue;
      for (const face of touch.faces)
        if (this.isLevel(face, side) && touch.exposes(face, touches)) return true;
    }
    return false;
  }
}
