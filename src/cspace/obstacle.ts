// Queries work in configuration space: the plane of the subject's translations. There the subject is
// a point, and a pair of convex pieces is a convex obstacle: the translations at which they overlap.
import type { ConvexPiece } from '../geometry/convex-piece.js';
import type { Placed } from '../geometry/placed.js';
import { minkowskiPlanes, PLANE, type Planes } from './minkowski.js';

/** A side of an obstacle, and how far behind it a translation lies. */
export interface Face {
  readonly nx: number;
  readonly ny: number;
  readonly depth: number;
}

/** How far a translation lies behind the plane that starts at `at`. */
function depthBehind(planes: Planes, at: number, x: number, y: number): number {
  return planes[at + 2] - (planes[at] * x + planes[at + 1] * y);
}

/** The translations of the subject that put one of its pieces into a piece of a solid. It is an open set. */
export class CSpaceObstacle {
  readonly planes: Planes;
  readonly subjectPiece: ConvexPiece;
  readonly solidPiece: ConvexPiece;
  readonly solid: Placed;
  readonly id: number;

  constructor(planes: Planes, subjectPiece: ConvexPiece, solidPiece: ConvexPiece, solid: Placed, id: number) {
    this.planes = planes;
    this.subjectPiece = subjectPiece;
    this.solidPiece = solidPiece;
    this.solid = solid;
    this.id = id;
  }

  /** How deep a translation lies in it: negative outside. It stops early on reaching `minDepth`. */
  depthAt(x: number, y: number, minDepth = -Infinity): number {
    const { planes } = this;
    let least = Infinity;
    for (let at = 0; at < planes.length && least > minDepth; at += PLANE) {
      const depth = depthBehind(planes, at, x, y);
      if (depth < least) least = depth;
    }
    return least;
  }

  /** The faces that a translation lies at most `maxDepth` behind. */
  facesAt(x: number, y: number, maxDepth: number): Face[] {
    const { planes } = this;
    const faces: Face[] = [];
    for (let at = 0; at < planes.length; at += PLANE) {
      const depth = depthBehind(planes, at, x, y);
      if (depth <= maxDepth) faces.push({ nx: planes[at], ny: planes[at + 1], depth });
    }
    return faces;
  }

  /**
   * When the ray from (x, y) along (dx, dy) enters it, as a multiple of (dx, dy) and 0 at least.
   * It is `Infinity` unless the ray gets `depth` deep by the time `horizon`. The tolerance decides
   * whether; the time is that of the exact boundary.
   */
  entryTime(x: number, y: number, dx: number, dy: number, depth: number, horizon: number): number {
    const { planes } = this;
    let entry = 0;
    let deepFrom = 0;
    let deepUntil = horizon;
    for (let at = 0; at < planes.length; at += PLANE) {
      const start = depthBehind(planes, at, x, y);
      const sinking = -(planes[at] * dx + planes[at + 1] * dy);
      if (sinking > 0) {
        entry = Math.max(entry, -start / sinking);
        deepFrom = Math.max(deepFrom, (depth - start) / sinking);
      } else if (start < depth) {
        return Infinity;
      } else if (sinking < 0) {
        deepUntil = Math.min(deepUntil, (depth - start) / sinking);
      }
    }
    return deepFrom <= deepUntil ? entry : Infinity;
  }

  /** When a ray that runs through it leaves it. Faces within the angle `parallel` of the ray do not count. */
  exitTime(x: number, y: number, dx: number, dy: number, parallel: number): number {
    const { planes } = this;
    let exit = Infinity;
    for (let at = 0; at < planes.length; at += PLANE) {
      const rising = planes[at] * dx + planes[at + 1] * dy;
      if (rising > parallel) exit = Math.min(exit, depthBehind(planes, at, x, y) / rising);
    }
    return exit;
  }
}

export function obstacleOf(
  subject: Placed,
  subjectPiece: ConvexPiece,
  solidPiece: ConvexPiece,
  solid: Placed,
  id: number,
): CSpaceObstacle {
  const planes = minkowskiPlanes(subject, subjectPiece, solidPiece, solid, null) ?? [];
  return new CSpaceObstacle(planes, subjectPiece, solidPiece, solid, id);
}
