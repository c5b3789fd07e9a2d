import { type Placed, pointAt } from '../loop/figure.js';
import type { Loop } from '../loop/loop.js';
import { SLACK, TOUCH } from '../math/tolerance.js';
import { type BlockedSet, depthIn, type Planes, planesOf, type Sounding } from './blocked-set.js';
import { convexPush, isConvexPair, isFarFrom } from './convex-pair.js';
import { explorePieces, only, type Probe, type Solids } from './explore.js';
import { distanceOutside } from './ranks.js';

/** How many more pairs to try once one is deep enough. A deeper set rules out more at a stroke. */
const PATIENCE = 12;

/** How many of the sets that it has found a finder keeps at hand. */
const MOST_RECENT = 8;

/** Finds a pair of pieces that overlap deeply when the subject is moved by some translation. */
export class OverlapFinder implements Probe, Sounding {
  readonly wantsOnlyDepth = true;
  limit = 0;
  x = 0;
  y = 0;
  depth = 0;
  private readonly subject: Placed;
  private readonly solids: Solids;
  private enough = 0;
  private patience = 0;
  private deepest: BlockedSet | null = null;
  /** A set that held one spot often holds the next, and is far cheaper to ask than the shapes are. */
  private readonly recent = new Array<BlockedSet>(MOST_RECENT);
  private foundCount = 0;

  constructor(subject: Placed, solids: Solids) {
    this.subject = subject;
    this.solids = solids;
  }

  /** The set that `depthAt` found last. */
  get planes(): Planes {
    return (this.deepest as BlockedSet).planes;
  }

  /**
   * The depth of the deepest overlap at (x, y), or `floor` if none is deeper. Once it has found one
   * that is deep `enough`, it may settle for less than the deepest.
   */
  depthAt(x: number, y: number, floor: number, enough: number, patience = PATIENCE): number {
    this.x = x;
    this.y = y;
    this.depth = floor;
    for (let i = 0; i < this.recentCount; i++) this.offer(this.recent[i]);
    if (this.depth >= enough) return this.depth;

    this.limit = -this.depth;
    this.enough = enough;
    this.patience = patience;
    explorePieces(this.subject, this.solids, this);
    return this.depth;
  }

  rank(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceOutside(this.x, this.y, minX, minY, maxX, maxY);
  }

  visit(own: Loop, other: Loop, solid: Placed, id: number): void {
    for (let i = 0; i < this.recentCount; i++) {
      const set = this.recent[i];
      if (set.other === other && set.own === own && set.solid === solid) return;
    }
    const planes = planesOf(this.subject, own, other, solid, this);
    if (planes)
      this.offer((this.recent[this.foundCount++ % MOST_RECENT] = { planes, own, other, solid, id }));
    this.limit = this.depth >= this.enough && this.patience-- <= 0 ? -Infinity : -this.depth;
  }

  private get recentCount(): number {
    return Math.min(this.foundCount, MOST_RECENT);
  }

  private offer(set: BlockedSet): void {
    const depth = depthIn(set.planes, this.x, this.y, this.depth);
    if (depth <= this.depth) return;
    this.depth = depth;
    this.deepest = set;
  }
}

/** Whether the subject penetrates any of the solids. Every query's answer to that is this one. */
export function overlapsAny(subject: Placed, solids: Solids): boolean {
  return new OverlapFinder(subject, solids).depthAt(0, 0, SLACK, TOUCH, 0) >= TOUCH;
}

export function overlaps(subject: Placed, solid: Placed): boolean {
  if (isFarFrom(subject, solid)) return false;
  return isConvexPair(subject, solid)
    ? convexPush(subject, solid, false) !== null
    : overlapsAny(subject, only(solid));
}

/** Whether the subject overlaps the solids, or comes nearer to them than `reach`. */
export function meets(subject: Placed, solids: Solids, reach = TOUCH): boolean {
  return new OverlapFinder(subject, solids).depthAt(0, 0, -reach, -reach / 2, 0) > -reach;
}

export function contains(solids: Solids, x: number, y: number, reach = TOUCH): boolean {
  return meets(pointAt(x, y), solids, reach);
}
