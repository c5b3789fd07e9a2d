import { type Placed, pointAt } from '../loop/figure.js';
import type { Loop } from '../loop/loop.js';
import { SLACK, TOUCH } from '../math/tolerance.js';
import { type BlockedSet, depthIn, type Planes, planesOf } from './blocked-set.js';
import { convexPush, isConvexPair, isFarFrom } from './convex-pair.js';
import { explorePieces, only, type Probe, type Solids } from './explore.js';
import { distanceOutside } from './ranks.js';

/** How many more pairs to try once one is deep enough. A deeper set rules out more at a stroke. */
const PATIENCE = 12;

/** How many of the sets that it has found a finder keeps at hand. */
const MOST_RECENT = 4;

/** Finds a pair of pieces that overlap deeply when the subject is moved by some translation. */
export class OverlapFinder implements Probe {
  limit = 0;
  private readonly subject: Placed;
  private readonly solids: Solids;
  private x = 0;
  private y = 0;
  private depth = 0;
  private enough = 0;
  private patience = 0;
  private deepest: BlockedSet | null = null;
  /** A set that held one spot often holds the next, and is far cheaper to ask than the shapes are. */
  private readonly recent: BlockedSet[] = [];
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
    this.depth = floor;
    for (const set of this.recent) this.offer(set, depthIn(set.planes, x, y));
    if (this.depth >= enough) return this.depth;

    const known = this.deepest;
    this.x = x;
    this.y = y;
    this.limit = -this.depth;
    this.enough = enough;
    this.patience = patience;
    explorePieces(this.subject, this.solids, this);
    if (this.deepest && this.deepest !== known) this.recent[this.foundCount++ % MOST_RECENT] = this.deepest;
    return this.depth;
  }

  rank(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceOutside(this.x, this.y, minX, minY, maxX, maxY);
  }

  visit(own: Loop, other: Loop, solid: Placed, id: number): void {
    for (const set of this.recent) if (set.other === other && set.own === own && set.solid === solid) return;
    const { subject, x, y } = this;
    const planes = planesOf(
      own,
      other,
      solid.offsetX - subject.offsetX,
      solid.offsetY - subject.offsetY,
      x,
      y,
      this.depth,
    );
    if (planes) this.offer({ planes, own, other, solid, id }, depthIn(planes, x, y));
    this.limit = this.depth >= this.enough && this.patience-- <= 0 ? -Infinity : -this.depth;
  }

  private offer(set: BlockedSet, depth: number): void {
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
