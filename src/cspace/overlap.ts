// Finds a pair of pieces that overlap when the subject is moved by some translation.
import { type Placed, pointAt } from '../geometry/placed.js';
import { LINEAR_SLOP, TOUCH_DISTANCE } from '../math/tolerance.js';
import { distanceOutside } from '../spatial/box-distance.js';
import type { Colliders } from './colliders.js';
import type { ObstacleField, Overlap } from './nearest-free/field.js';
import type { DepthCutoff } from './obstacle/minkowski.js';
import { obstacleBeyond } from './obstacle/obstacle-of.js';
import type { CSpaceObstacle } from './obstacle/obstacle.js';
import { type PairVisitor, traversePieces } from './pairs.js';
import type { PiecePair } from './piece-pair.js';

/** How many more pairs a search for the way out tries once one is deep enough. A deeper obstacle rules out more at a stroke. */
const EXTRA_PAIRS = 12;

/** Those extra pairs have paid if they led to an overlap that is this many times as deep as the first. */
const PAYING_GAIN = 3;

/** How many of the obstacles that it has found a field keeps at hand. */
const MAX_RECENT = 8;

/** The last few obstacles that were found. One that held a spot often holds the next, and is far cheaper to ask than the shapes are. */
class RecentObstacles {
  readonly list: CSpaceObstacle[] = [];
  private count = 0;

  has(pair: PiecePair): boolean {
    for (const known of this.list) if (pair.isSamePair(known)) return true;
    return false;
  }

  add(obstacle: CSpaceObstacle): void {
    this.list[this.count++ % MAX_RECENT] = obstacle;
  }
}

/** One question: it visits the pairs that could be deeper at a translation than the deepest so far. */
class OverlapSearch implements PairVisitor {
  readonly wantsOnlyDepth = true;
  readonly takesAnyOrder: boolean;
  limit: number;
  deepest: Overlap | null = null;
  /** The depth of the first pair that was deep enough, or 0. */
  firstDepth = 0;
  private readonly subject: Placed;
  private readonly cutoff: { x: number; y: number; depth: number };
  private readonly enough: number;
  private readonly recent: RecentObstacles | null;
  private pairsLeft: number;

  /** Once an overlap is `enough` deep, it tries `extraPairs` more. */
  constructor(
    subject: Placed,
    { x, y, depth }: DepthCutoff,
    enough: number,
    extraPairs: number,
    recent: RecentObstacles | null,
  ) {
    // With no field behind it, only the depth is read, and not which obstacle has it.
    this.takesAnyOrder = recent === null;
    this.limit = -depth;
    this.subject = subject;
    this.cutoff = { x, y, depth };
    this.enough = enough;
    this.recent = recent;
    this.pairsLeft = extraPairs;
  }

  get x(): number {
    return this.cutoff.x;
  }

  get y(): number {
    return this.cutoff.y;
  }

  get reach(): number {
    return this.limit;
  }

  among(colliders: Colliders): Overlap | null {
    if (this.recent) for (const obstacle of this.recent.list) this.offer(obstacle);
    if (this.cutoff.depth < this.enough) traversePieces(this.subject, colliders, this);
    return this.deepest;
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceOutside(this.cutoff.x, this.cutoff.y, minX, minY, maxX, maxY);
  }

  visit(pair: PiecePair): void {
    const { cutoff, recent } = this;
    if (recent?.has(pair)) return;
    const obstacle = obstacleBeyond(pair, cutoff);
    if (obstacle) {
      recent?.add(obstacle);
      this.offer(obstacle);
    }
    if (cutoff.depth < this.enough) return;
    this.firstDepth ||= cutoff.depth;
    if (this.pairsLeft-- <= 0) this.limit = -Infinity;
  }

  private offer(obstacle: CSpaceObstacle): void {
    const { cutoff } = this;
    const depth = obstacle.depthAt(cutoff.x, cutoff.y, cutoff.depth);
    if (depth <= cutoff.depth) return;
    cutoff.depth = depth;
    this.limit = Math.min(this.limit, -depth);
    this.deepest = { obstacle, depth };
  }
}

/**
 * The obstacles of a subject and some colliders, made on demand. With no extra pairs, the first that is deep enough will do.
 *
 * Between large smooth outlines, the first pairs are tiny, and a search that took them would need very many. Between
 * thin ones, no pair is much deeper than the first. So the field tries more pairs for as long as they pay.
 */
export function fieldOf(subject: Placed, colliders: Colliders, extraPairs = EXTRA_PAIRS): ObstacleField {
  const recent = new RecentObstacles();
  let effort = extraPairs;
  return (x, y, negligible, enough) => {
    const search = new OverlapSearch(subject, { x, y, depth: negligible }, enough, effort, recent);
    const overlap = search.among(colliders);
    if (overlap && search.firstDepth > 0)
      effort =
        overlap.depth > PAYING_GAIN * search.firstDepth
          ? effort + extraPairs
          : Math.max(extraPairs, effort - extraPairs);
    return overlap;
  };
}

/** The deepest overlap of a subject where it stands, if that is a penetration. */
export function deepestOverlap(subject: Placed, colliders: Colliders): Overlap | null {
  const overlap = fieldOf(subject, colliders, Infinity)(0, 0, LINEAR_SLOP, TOUCH_DISTANCE);
  return overlap && overlap.depth >= TOUCH_DISTANCE ? overlap : null;
}

/** The depth of the first overlap that is `enough` deep, or else of the deepest beyond `negligible`, or else `-Infinity`. */
export function someDepth(subject: Placed, colliders: Colliders, negligible: number, enough: number): number {
  const search = new OverlapSearch(subject, { x: 0, y: 0, depth: negligible }, enough, 0, null);
  return search.among(colliders)?.depth ?? -Infinity;
}

/** Whether the subject penetrates any of the colliders. The shortcuts for convex pairs and circles must agree with it. */
export function overlapsAny(subject: Placed, colliders: Colliders): boolean {
  return someDepth(subject, colliders, LINEAR_SLOP, TOUCH_DISTANCE) >= TOUCH_DISTANCE;
}

/** Whether the subject overlaps the colliders, or comes nearer to them than `reach`. */
export function meets(subject: Placed, colliders: Colliders, reach = TOUCH_DISTANCE): boolean {
  return someDepth(subject, colliders, -reach, -reach / 2) > -reach;
}

/** Whether a point lies in the colliders, or nearer to them than `reach`. */
export function contains(colliders: Colliders, x: number, y: number, reach = TOUCH_DISTANCE): boolean {
  return meets(pointAt(x, y), colliders, reach);
}
