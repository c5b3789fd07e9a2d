import type { ConvexPiece } from '../geometry/convex-piece.js';
import { type Placed, pointAt } from '../geometry/placed.js';
import { LINEAR_SLOP, TOUCH_DISTANCE } from '../math/tolerance.js';
import { distanceOutside } from '../spatial/box-distance.js';
import type { DepthCutoff } from './minkowski.js';
import type { ObstacleField } from './nearest-free/field.js';
import type { CSpaceObstacle } from './obstacle.js';
import { obstacleBeyond } from './obstacles.js';
import { type PairVisitor, traversePieces } from './pairs.js';
import type { Colliders } from './colliders.js';

/** How many more pairs to try once one is deep enough. A deeper obstacle rules out more at a stroke. */
const EXTRA_PAIRS = 12;

/** How many of the obstacles that it has found a finder keeps at hand. */
const MAX_RECENT = 8;

/** Finds a pair of pieces that overlap deeply when the subject is moved by some translation. */
export class OverlapFinder implements ObstacleField, PairVisitor, DepthCutoff {
  readonly wantsOnlyDepth = true;
  limit = 0;
  x = 0;
  y = 0;
  depth = 0;
  private readonly subject: Placed;
  private readonly colliders: Colliders;
  private readonly extraPairs: number;
  private enough = 0;
  private pairsLeft = 0;
  private deepest: CSpaceObstacle | null = null;
  /** An obstacle that held one spot often holds the next, and is far cheaper to ask than the shapes are. */
  private readonly recent = new Array<CSpaceObstacle>(MAX_RECENT);
  private foundCount = 0;

  /** With no extra pairs, it settles for the first obstacle that is deep enough. */
  constructor(subject: Placed, colliders: Colliders, extraPairs = EXTRA_PAIRS) {
    this.subject = subject;
    this.colliders = colliders;
    this.extraPairs = extraPairs;
  }

  obstacleAt(x: number, y: number, negligible: number, minDepth: number): CSpaceObstacle | null {
    this.x = x;
    this.y = y;
    this.depth = negligible;
    for (let i = 0; i < this.recentCount; i++) this.offer(this.recent[i]);
    if (this.depth < minDepth) {
      this.limit = -this.depth;
      this.enough = minDepth;
      this.pairsLeft = this.extraPairs;
      traversePieces(this.subject, this.colliders, this);
    }
    return this.depth >= minDepth ? this.deepest : null;
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceOutside(this.x, this.y, minX, minY, maxX, maxY);
  }

  visit(subjectPiece: ConvexPiece, colliderPiece: ConvexPiece, collider: Placed, id: number): void {
    for (let i = 0; i < this.recentCount; i++) {
      const known = this.recent[i];
      if (known.colliderPiece === colliderPiece && known.subjectPiece === subjectPiece && known.id === id)
        return;
    }
    const obstacle = obstacleBeyond(this.subject, subjectPiece, colliderPiece, collider, id, this);
    if (obstacle) this.offer((this.recent[this.foundCount++ % MAX_RECENT] = obstacle));
    this.limit = this.depth >= this.enough && this.pairsLeft-- <= 0 ? -Infinity : -this.depth;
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

/** Whether the subject penetrates any of the colliders. The shortcuts for convex pairs and circles must agree with it. */
export function overlapsAny(subject: Placed, colliders: Colliders): boolean {
  return new OverlapFinder(subject, colliders, 0).obstacleAt(0, 0, LINEAR_SLOP, TOUCH_DISTANCE) !== null;
}

/** Whether the subject overlaps the colliders, or comes nearer to them than `reach`. */
export function meets(subject: Placed, colliders: Colliders, reach = TOUCH_DISTANCE): boolean {
  const finder = new OverlapFinder(subject, colliders, 0);
  finder.obstacleAt(0, 0, -reach, -reach / 2);
  return finder.depth > -reach;
}

/** Whether a point lies in the colliders, or nearer to them than `reach`. */
export function contains(colliders: Colliders, x: number, y: number, reach = TOUCH_DISTANCE): boolean {
  return meets(pointAt(x, y), colliders, reach);
}
