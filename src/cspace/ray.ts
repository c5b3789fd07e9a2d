// Decides where a ray is stopped. A ray has no width, so alone it would slip along the seam between
// two pieces, and hit a corner that it grazes by a rounding error. So it is judged by two rails, half a
// quantum to its left and right. It is stopped where solid lies across both: one piece that reaches from
// rail to rail, or one on each for longer than two corners that meet could be.
import { type ConvexPiece, STRIDE } from '../geometry/convex-piece.js';
import type { Placed } from '../geometry/placed.js';
import { MAX_NOISE, MIN_NOISE, MIN_SEAM_LENGTH, QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import { sortFew } from '../spatial/sort.js';
import { Path } from '../spatial/traverse-path.js';
import { NO_EDGE } from './closest-points.js';
import type { Member } from './colliders.js';
import { Line } from './curves.js';
import { obstacleOf } from './obstacle/obstacle-of.js';
import type { CSpaceObstacle } from './obstacle/obstacle.js';
import type { PairVisitor } from './pairs.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const RAIL = TOUCH_DISTANCE;

/** Where a rail runs through a piece, as distances along the ray. */
export interface Passage extends Member {
  readonly enter: number;
  readonly exit: number;
  /** The figure's edge by which the rail enters it, or `SEAM`, or `NO_EDGE`. */
  readonly index: number;
}

/** One front-to-back pass over the pieces near a ray. */
export class RayCast extends Path implements PairVisitor {
  private readonly origin: Placed;
  private readonly left: Passage[] = [];
  private readonly right: Passage[] = [];
  /** The passages, one of each rail, that stop the ray first. */
  private leftStop: Passage | null = null;
  private rightStop: Passage | null = null;
  private stop = Infinity;

  /** (dx, dy) is a unit vector. */
  constructor(origin: Placed, dx: number, dy: number, maxDistance: number) {
    super(0, 0, dx, dy, QUANTUM, Math.min(maxDistance + MIN_SEAM_LENGTH, Number.MAX_VALUE));
    this.origin = origin;
  }

  /** Whether both rails start in solid. If not, the origin lies in the open or on the surface. */
  get startsCovered(): boolean {
    return this.left.some(isAtOrigin) && this.right.some(isAtOrigin);
  }

  /** Where each rail last came out of the open before the ray is stopped, the later one first. `null` if it is not. */
  entries(): [Passage, Passage] | null {
    if (!this.leftStop || !this.rightStop) return null;
    const left = firstOfRun(this.left, this.leftStop);
    const right = firstOfRun(this.right, this.rightStop);
    return left.enter >= right.enter ? [left, right] : [right, left];
  }

  visit(point: ConvexPiece, piece: ConvexPiece, collider: Placed, id: number): void {
    if (collider.figure.radius === 0) this.visitFlat(piece, collider, id);
    else this.visitRound(obstacleOf(this.origin, point, piece, collider, id));
  }

  /** Clips both rails against each side in one walk. */
  private visitFlat(piece: ConvexPiece, collider: Placed, id: number): void {
    const { dx, dy } = this;
    const { edges } = piece;
    const x = collider.offsetX - this.origin.offsetX;
    const y = collider.offsetY - this.origin.offsetY;
    // How far the piece reaches to the left of the ray. Most that are visited lie to one side of both rails.
    let least = piece.kind === 'polygon' ? Infinity : -Infinity;
    let most = -least;
    for (let at = 0; at < edges.length; at += STEP) {
      const left = (edges[at + 1] + y) * dx - (edges[at] + x) * dy;
      if (left < least) least = left;
      if (left > most) most = left;
    }
    if (least >= RAIL || most <= -RAIL) return;

    let leftEnter = -Infinity;
    let rightEnter = -Infinity;
    let leftExit = Infinity;
    let rightExit = Infinity;
    let leftSide = 0;
    let rightSide = 0;
    for (let at = 0; at < edges.length; at += STEP) {
      const depth = (edges[at] + x) * edges[at + 2] + (edges[at + 1] + y) * edges[at + 3];
      const spread = RAIL * (edges[at + 3] * dx - edges[at + 2] * dy);
      const leaving = edges[at + 2] * dx + edges[at + 3] * dy + 0;
      // A side that runs along the ray gives an infinity, which rightly takes all of a rail or none.
      const leftTime = (depth - spread) / leaving;
      const rightTime = (depth + spread) / leaving;
      if (leaving >= 0) {
        if (leftTime < leftExit) leftExit = leftTime;
        if (rightTime < rightExit) rightExit = rightTime;
        continue;
      }
      if (leftTime > leftEnter) {
        leftEnter = leftTime;
        leftSide = at / STEP;
      }
      if (rightTime > rightEnter) {
        rightEnter = rightTime;
        rightSide = at / STEP;
      }
    }
    // Rounding may put the exit from a sliver before its entry.
    const meetsLeft = most > RAIL && leftExit >= 0 && leftEnter <= leftExit + MIN_NOISE;
    const meetsRight = least < -RAIL && rightExit >= 0 && rightEnter <= rightExit + MIN_NOISE;
    if (!meetsLeft && !meetsRight) return;
    this.add(
      meetsLeft
        ? { collider, id, enter: leftEnter, exit: leftExit, index: piece.figureEdgeOf(leftSide) }
        : null,
      meetsRight
        ? { collider, id, enter: rightEnter, exit: rightExit, index: piece.figureEdgeOf(rightSide) }
        : null,
    );
  }

  private visitRound(obstacle: CSpaceObstacle): void {
    const { dx, dy } = this;
    const { collider, id } = obstacle;
    const [left, right] = [RAIL, -RAIL].map((shift) =>
      obstacle.cover({ curve: new Line(-shift * dy, shift * dx, dx, dy), from: 0, to: Infinity }, 0),
    );
    const passageAt = (parts: number[], i: number): Passage | null =>
      i >= 0 ? { collider, id, enter: parts[i], exit: parts[i + 1], index: NO_EDGE } : null;
    // The wall of a round arena is passed twice from outside. The last parts belong together.
    for (let back = Math.max(left.length, right.length); back > 0; back -= 2)
      this.add(passageAt(left, left.length - back), passageAt(right, right.length - back));
  }

  /** Adds the passages of the rails through one piece. */
  private add(left: Passage | null, right: Passage | null): void {
    // A ray that starts on the surface and leaves has only the last hair of its rails in the piece.
    if (left && right && Math.min(left.exit, right.exit) > RAIL) this.stopAt(left, right);
    if (left) for (const other of this.right) if (closesSeam(left, other)) this.stopAt(left, other);
    if (right) for (const other of this.left) if (closesSeam(other, right)) this.stopAt(other, right);
    if (left) this.left.push(left);
    if (right) this.right.push(right);
  }

  private stopAt(left: Passage, right: Passage): void {
    const stop = Math.max(left.enter, right.enter, 0);
    // Past the limit, pieces that could lie in front of this stop are not visited.
    if (stop >= this.stop || stop > this.limit) return;
    this.stop = stop;
    this.leftStop = left;
    this.rightStop = right;
    this.limit = Math.min(this.limit, stop);
  }
}

function isAtOrigin({ enter }: Passage): boolean {
  return enter <= MAX_NOISE;
}

function closesSeam(left: Passage, right: Passage): boolean {
  return Math.min(left.exit, right.exit) - Math.max(left.enter, right.enter, 0) > MIN_SEAM_LENGTH;
}

/** The passage by which a rail entered the run of pieces, one against the next, that ends with `last`. */
function firstOfRun(passages: Passage[], last: Passage): Passage {
  let first = last;
  for (const passage of sortFew(passages, (a, b) => b.enter - a.enter))
    if (passage.enter < first.enter && passage.exit >= first.enter - TOUCH_DISTANCE) first = passage;
  return first;
}
