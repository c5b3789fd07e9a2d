import { type ContactFace, exposedFaces } from '../cspace/contact/exposed.js';
import type { ContactManifold } from '../cspace/contact/manifold.js';
import type { Face } from '../cspace/obstacle/grown-polygon.js';
import { cosSin } from '../math/portable.js';
import { ANGLE_NOISE, COPLANAR_ANGLE, SLOPE_SLOP } from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';

/** Tells floors, walls and ceilings apart. A *floor* is a face that is no steeper than `maxSlope` and faces up. */
export class SlopeClassifier {
  /** The sign of y that is up. */
  readonly up: number;
  /** The rise of the steepest slope that counts as walkable, a hair over the limit, for each unit along x. */
  readonly gradient: number;
  /** The normals at which an arc turns from one kind of face into another, or stands upright. */
  readonly limits: readonly XY[];
  private readonly cos: number;
  private readonly sin: number;

  constructor(up: number, maxSlope: number) {
    const { cos, sin } = cosSin(maxSlope);
    this.up = up;
    this.cos = cos;
    this.sin = sin;
    this.gradient = sin / cos + SLOPE_SLOP / (cos * cos);
    this.limits = [1, -1].flatMap((side) => [
      { x: side * sin, y: cos },
      { x: side * sin, y: -cos },
      { x: side, y: 0 },
    ]);
  }

  isWalkable(face: Pick<Face, 'nx' | 'ny'>): boolean {
    return this.isWithinMaxSlope(face, this.up);
  }

  /** Whether a walkable face is at the very limit, so that an arc is too steep from there on. */
  isAtLimit({ nx, ny }: Face): boolean {
    return Math.abs(nx) * this.cos - Math.abs(ny) * this.sin > -ANGLE_NOISE;
  }

  floorAmong(manifolds: readonly ContactManifold[]): ContactFace | null {
    return this.levelFaceAmong(manifolds, this.up);
  }

  ceilingAmong(manifolds: readonly ContactManifold[]): ContactFace | null {
    return this.levelFaceAmong(manifolds, -this.up);
  }

  /** A face that is too steep for either. Of walls on both sides, the one toward `side`, the sign of x. */
  wallAmong(
    manifolds: readonly ContactManifold[],
    side: number,
    except?: ContactManifold,
  ): ContactFace | null {
    let found: ContactFace | null = null;
    for (const manifold of manifolds) {
      for (const face of manifold.faces) {
        if (
          manifold === except ||
          this.isWithinMaxSlope(face, Math.sign(face.ny)) ||
          (found && (found.face.nx * side < 0 || face.nx * side >= 0))
        )
          continue;
        if (
          manifold.blocks(-Math.sign(face.nx), 0, COPLANAR_ANGLE) &&
          exposedFaces(manifolds).some((one) => one.face === face)
        )
          found = { manifold, face };
      }
    }
    return found;
  }

  /** Whether a face is no steeper than `maxSlope`, and faces the given sign of y. */
  private isWithinMaxSlope({ nx, ny }: Pick<Face, 'nx' | 'ny'>, side: number): boolean {
    return ny * side > COPLANAR_ANGLE && Math.abs(nx) * this.cos - ny * side * this.sin <= SLOPE_SLOP;
  }

  /** Of several, that of the first item. */
  private levelFaceAmong(manifolds: readonly ContactManifold[], side: number): ContactFace | null {
    let found: ContactFace | null = null;
    for (const manifold of manifolds) {
      if (found && found.manifold.obstacle.id <= manifold.obstacle.id) continue;
      for (const face of manifold.faces) {
        if (
          !this.isWithinMaxSlope(face, side) ||
          !holds(manifold, manifolds, side) ||
          !exposedFaces(manifolds).some((one) => one.face === face)
        )
          continue;
        found = { manifold, face };
        break;
      }
    }
    return found;
  }
}

/** A ledge that the body only meets corner to corner holds nothing up, unless the ground goes on from there. */
function holds(manifold: ContactManifold, manifolds: readonly ContactManifold[], side: number): boolean {
  if (manifold.blocks(0, -side, COPLANAR_ANGLE)) return true;
  if (!manifold.isCorner) return false;
  for (const other of manifolds)
    if (other.blocks(0, -side, COPLANAR_ANGLE) && other.reaches(manifold.point)) return true;
  return false;
}
