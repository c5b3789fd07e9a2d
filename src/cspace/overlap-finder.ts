import type { ConvexPiece } from '../geometry/convex-piece.js';
import { type Placed, pointAt } from '../geometry/placed.js';
import { TOUCH_DISTANCE } from '../math/tolerance.js';
import { distanceOutside } from '../spatial/box-distance.js';
import { type DepthCutoff, minkowskiPlanes } from './minkowski.js';
import { CSpaceObstacle } from './obstacle.js';
import { type PairVisitor, traversePieces } from './pairs.js';
import type { Solids } from './solids.js';

/** How many more pairs to try once one is deep enough. A deeper obstacle rules out more at a stroke. */
const PATIENCE = 12;

/** How many of the obstacles that it has found a finder keeps at hand. */
const MAX_RECENT = 8;

/** Finds a pair of pieces that overlap deeply when the subject is moved by some translation. */
export class OverlapFinder implements PairVisitor, DepthCutoff {
  readonly wantsOnlyDepth = true;
  limit = 0;
  x = 0;
  y = 0;
  depth = 0;
  private readonly subject: Placed;
  private readonly solids: Solids;
  private enough = 0;
  private patience = 0;
  /** The obstacle of the last `depthAt`. */
  deepest: CSpaceObstacle | null = null;
  /** An obstacle that held one spot often holds the next, and is far cheaper to ask than the shapes are. */
  private readonly recent = new Array<CSpaceObstacle>(MAX_RECENT);
  private foundCount = 0;

  constructor(subject: Placed, solids: Solids) {
    this.subject = subject;
    this.solids = solids;
  }

  /** The obstacle that holds a translation at least `minDepth` deep, or `null`. It is a deep one, if not the deepest. */
  obstacleAt(x: number, y: number, negligible: number, minDepth: number): CSpaceObstacle | null {
    return this.depthAt(x, y, negligible, minDepth) >= minDepth ? this.deepest : null;
  }

  /**
   * The depth of the deepest overlap at (x, y), or `minDepth` if none is deeper. Once it has found one
   * that is deep `enough`, it may settle for less than the deepest.
   */
  depthAt(x: number, y: number, minDepth: number, enough: number, patience = PATIENCE): number {
    this.x = x;
    this.y = y;
    this.depth = minDepth;
    for (let i = 0; i < this.recentCount; i++) this.offer(this.recent[i]);
    if (this.depth >= enough) return this.depth;

    this.limit = -this.depth;
    this.enough = enough;
    this.patience = patience;
    traversePieces(this.subject, this.solids, this);
    return this.depth;
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceOutside(this.x, this.y, minX, minY, maxX, maxY);
  }

  visit(subjectPiece: ConvexPiece, solidPiece: ConvexPiece, solid: Placed, id: number): void {
    for (let i = 0; i < this.recentCount; i++) {
      const obstacle = this.recent[i];
      if (
        obstacle.solidPiece === solidPiece &&
        obstacle.subjectPiece === subjectPiece &&
        obstacle.solid === solid
      )
        return;
    }
    const planes = minkowskiPlanes(this.subject, subjectPiece, solidPiece, solid, this);
    if (planes)
      this.offer(
        (this.recent[this.foundCount++ % MAX_RECENT] = new CSpaceObstacle(
          planes,
          subjectPiece,
          solidPiece,
          solid,
          id,
        )),
      );
    this.limit = this.depth >= this.enough && this.patience-- <= 0 ? -Infinity : -this.depth;
  }

  private get recentCount(): number {
    return Math.min(this.foundCount, MAX_RECENT);
  }

  private offer(obstacle: CSpaceObstacle): void {
    const depth = obstacle.depthAt(this.x, this.y, this.depth);
    if (depth <= this.depth) return;
    this.depth = depth;
    this.deepest = obstacle;
  }
}

/** Whether the subject overlaps the solids, or comes nearer to them than `reach`. */
export function meets(subject: Placed, solids: Solids, reach = TOUCH_DISTANCE): boolean {
  return new OverlapFinder(subject, solids).depthAt(0, 0, -reach, -reach / 2, 0) > -reach;
}

/** Whether a point lies in the solids, or nearer to them than `reach`. */
export function contains(solids: Solids, x: number, y: number, reach = TOUCH_DISTANCE): boolean {
  return meets(pointAt(x, y), solids, reach);
}
