// Decides where a ray is stopped. A ray has no width, so alone it would slip along the seam between two pieces, and hit a
// corner that it grazes by a rounding error. So it is judged by two rails, half a quantum to its left and right. It is
// stopped where solid lies across both: one piece that reaches from rail to rail, or two that touch between them.
import type { Placed } from '../../geometry/placed.js';
import { COPLANAR_ANGLE, MAX_NOISE, QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { sortFew } from '../../spatial/sort.js';
import { Path } from '../../spatial/traverse-path.js';
import { obstacleOf } from '../obstacle/obstacle-of.js';
import type { PairVisitor } from '../pairs.js';
import type { PiecePair } from '../piece-pair.js';
import { flatPassage, type Passage, type RayLine, roundPassages } from './passage.js';

/** One front-to-back pass over the pieces near a ray. */
export class RayCast extends Path implements PairVisitor, RayLine {
  readonly origin: Placed;
  /** A stop past the limit, by a piece that one rail enters before the limit. At a shallow angle, the ray itself may too. */
  overshoot = Infinity;
  private readonly left: Passage[] = [];
  private readonly right: Passage[] = [];
  /** The passages, one of each rail, that stop the ray first. */
  private stops: [Passage, Passage] | null = null;

  /** (dx, dy) is a unit vector. */
  constructor(origin: Placed, dx: number, dy: number, limit: number) {
    super(0, 0, dx, dy, QUANTUM, Math.min(limit, Number.MAX_VALUE));
    this.origin = origin;
  }

  /** Whether both rails start in solid. If not, the origin lies in the open or on the surface. */
  get startsCovered(): boolean {
    return this.left.some(isAtOrigin) && this.right.some(isAtOrigin);
  }

  get isStopped(): boolean {
    return this.stops !== null;
  }

  /** Where each rail last came out of the open before the ray is stopped, the later one first. `null` if it is not stopped. */
  entries(): [Passage, Passage] | null {
    if (!this.stops) return null;
    const left = firstOfRun(this.left, this.stops[0]);
    const right = firstOfRun(this.right, this.stops[1]);
    return left.enter >= right.enter ? [left, right] : [right, left];
  }

  visit(pair: PiecePair): void {
    if (pair.radii === 0) {
      this.add(flatPassage(this, 1, pair), flatPassage(this, -1, pair));
      return;
    }
    const obstacle = obstacleOf(pair);
    const [left, right] = [roundPassages(this, 1, obstacle), roundPassages(this, -1, obstacle)];
    // The last passages through the wall of a round arena belong together.
    while (left.length + right.length > 0) this.add(left.pop() ?? null, right.pop() ?? null);
  }

  /** Adds the passages of the rails through one piece. */
  private add(left: Passage | null, right: Passage | null): void {
    if (left && right) {
      const stop = this.offerStop(left, right);
      if (Math.min(left.enter, right.enter) <= this.limit) this.overshoot = Math.min(this.overshoot, stop);
    }
    if (left) for (const other of this.right) if (touch(left, other)) this.offerStop(left, other);
    if (right) for (const other of this.left) if (touch(other, right)) this.offerStop(other, right);
    if (left) this.left.push(left);
    if (right) this.right.push(right);
  }

  /** Gives the distance at which two passages stop the ray, and keeps them if it is the least so far. */
  private offerStop(left: Passage, right: Passage): number {
    const stop = Math.max(left.from, right.from, 0);
    // A ray may start on a surface, or in the tip of a slit, and leave.
    if (stop <= QUANTUM && left.leaving + right.leaving > COPLANAR_ANGLE) return Infinity;
    // Past the limit, pieces that could lie in front of this stop are not visited.
    if (this.stops ? stop < this.limit : stop <= this.limit) {
      this.stops = [left, right];
      this.limit = stop;
    }
    return stop;
  }
}

function isAtOrigin({ enter }: Passage): boolean {
  return enter <= MAX_NOISE;
}

function touch(left: Passage, right: Passage): boolean {
  return Math.max(left.from, right.from) - Math.min(left.to, right.to) < TOUCH_DISTANCE;
}

/** The passage by which a rail entered the run of pieces, one against the next, that ends with `last`. */
function firstOfRun(passages: Passage[], last: Passage): Passage {
  let first = last;
  for (const passage of sortFew(passages, (a, b) => b.enter - a.enter))
    if (passage.enter < first.enter && passage.exit >= first.enter - TOUCH_DISTANCE) first = passage;
  return first;
}
