import type { Face } from '../cspace/core.js';
import type { ContactManifold } from '../cspace/manifold.js';
import { cosSin } from '../math/portable.js';
import { COPLANAR_ANGLE, SLOPE_SLOP } from '../math/tolerance.js';

/** Tells floors, walls and ceilings apart. */
export class SlopeClassifier {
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

  hasFloor(manifolds: readonly ContactManifold[]): boolean {
    return this.hasLevelFace(manifolds, this.up);
  }

  hasCeiling(manifolds: readonly ContactManifold[]): boolean {
    return this.hasLevelFace(manifolds, -this.up);
  }

  hasWall(manifolds: readonly ContactManifold[]): boolean {
    for (const manifold of manifolds) {
      for (const face of manifold.faces) {
        if (this.isLevel(face, Math.sign(face.ny))) continue;
        if (manifold.blocks(-Math.sign(face.nx), 0, COPLANAR_ANGLE) && manifold.exposes(face, manifolds))
          return true;
      }
    }
    return false;
  }

  /** Whether a face is no steeper than `maxSlope`, and faces the given sign of y. */
  private isLevel({ nx, ny }: Face, side: number): boolean {
    return ny * side > COPLANAR_ANGLE && Math.abs(nx) * this.cos - ny * side * this.sin <= SLOPE_SLOP;
  }

  private hasLevelFace(manifolds: readonly ContactManifold[], side: number): boolean {
    for (const manifold of manifolds) {
      // A ledge that the body only meets corner to corner holds nothing up.
      if (!manifold.blocks(0, -side, COPLANAR_ANGLE)) continue;
      for (const face of manifold.faces)
        if (this.isLevel(face, side) && manifold.exposes(face, manifolds)) return true;
    }
    return false;
  }
}
