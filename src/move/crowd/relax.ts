// Parts the bodies of a crowd by Gauss-Seidel relaxation, as position-based dynamics does: each pair that
// overlaps is pushed apart in turn, and going over all of them again and again spreads that through the crowd.
// The pairs keep one order, so a crowd that can go no further is pushed alike in every frame, and stands still.
//
// Relaxation can spread only so much pressure, and a larger jam would boil. So pressure is capped at its
// source: a body that is still deep in those ahead of it makes less of its own move.
import { placed } from '../../geometry/placed.js';
import { columns } from '../../math/doubles.js';
import { lengthOf } from '../../math/portable.js';
import { QUANTUM } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { separationAlongOne } from '../../query/separation-along.js';
import { sweepAgainst } from '../../query/sweep.js';
import { BodyPairs } from './body-pairs.js';
import type { Crowd } from './crowd.js';
import { Leeways } from './leeways.js';

/** The share of its thickness that a body may go in a substep, and still be sure not to get past the middle of another. */
export const MAX_STRIDE = 0.2;

/** As shares of the thinner body's thickness: the overlap at which a body begins to hold back, and that at which it stops. */
const EASY_OVERLAP = 1 / 32;
const FULL_OVERLAP = 1 / 12;

/** Likewise, the overlap past which no move may bring two bodies. */
const MAX_OVERLAP = 1 / 3;

/** A body that wants to move is jammed if it overlaps this many others. */
const MIN_JAM = 2;

/** A body that leans on another stays where it was, rather than creep by less than this share of its own move. */
const STICKING_SHARE = 1 / 32;

/** A wall holds a body against a push if the cosine between the two is at least this: about 8 degrees. */
const WEDGE_COSINE = 0.99;

/** Who takes part in a substep. */
export interface Members {
  /** The bodies that may move, in order. */
  readonly awake: readonly number[];
  /** The pairs of an awake body and any other whose boxes overlap. The leeways of those that are awake have been fitted. */
  pairsAmong(leeways: Leeways): Int32Array;
}

/** Runs the substeps of one step. Its lists are by the index of a body. */
export class Relaxation {
  /** All the lists of pairs that have been used. */
  readonly history: BodyPairs[] = [];
  /** The move that each body wants to make in the coming substep. `begin` shortens it for a body that holds back. */
  readonly moveX: Float64Array;
  readonly moveY: Float64Array;
  private readonly crowd: Crowd;
  /** Where each body was when the substep began, and how long its move was then. */
  private readonly startX: Float64Array;
  private readonly startY: Float64Array;
  private readonly stride: Float64Array;
  /** It is `Infinity` for a body that is trapped or asleep. */
  private readonly weight: Float64Array;
  /** How many others each body overlapped when the substep began, and by what share of their thickness at most. */
  private readonly overlapCount: Int32Array;
  private readonly startOverlap: Float64Array;
  /** How far from its start each body may be pushed. Under pressure, a row of bodies can buckle at once, and this spreads that over several steps. */
  private readonly limit: Float64Array;
  /** The lists that `holdBack` works in. */
  private readonly held: Float64Array[];
  /** The last pass of `refuseDeepOverlaps` that has to look at each body, because the body was turned back in the one before. */
  private readonly nextPass: Int32Array;
  private readonly leeways: Leeways;
  private members!: Members;
  private pairs!: BodyPairs;

  constructor(crowd: Crowd) {
    const { count } = crowd;
    this.crowd = crowd;
    [
      this.moveX,
      this.moveY,
      this.startX,
      this.startY,
      this.stride,
      this.weight,
      this.startOverlap,
      this.limit,
    ] = columns(8, count);
    this.startX.set(crowd.x);
    this.startY.set(crowd.y);
    this.weight.fill(Infinity);
    this.overlapCount = new Int32Array(count);
    this.held = columns(3, count);
    this.nextPass = new Int32Array(count);
    this.leeways = new Leeways(crowd);
  }

  /** Finds the pairs of a substep, and makes bodies that are deep in those ahead hold back. */
  begin(members: Members): void {
    this.members = members;
    this.noteStarts();
    this.findPairs();
    this.holdBack();
  }

  /** Makes each body's own move. */
  makeMoves(): void {
    for (const i of this.members.awake) this.crowd.move(i, this.moveX[i], this.moveY[i]);
  }

  /** Notes that some bodies have been moved in ways that their leeways did not foresee. */
  refit(bodies: readonly number[]): void {
    const { realX, realY } = this.crowd;
    for (const i of bodies) this.leeways.fit(i, this.startX[i] - realX[i], this.startY[i] - realY[i]);
    if (bodies.length > 0) this.findPairs();
  }

  /** The bodies of the pairs in which one has gone through the other, or too far into it, since the substep began. */
  crossers(): number[] {
    const { bodies, count } = this.pairs;
    const found: number[] = [];
    for (let pair = 0; pair < count; pair++)
      if (this.haveCrossed(bodies[2 * pair], bodies[2 * pair + 1]))
        found.push(bodies[2 * pair], bodies[2 * pair + 1]);
    return found;
  }

  /** Pushes the bodies apart, and takes them there. */
  finish(iterations: number): void {
    this.noteLimits();
    for (let count = 0; count < iterations && this.pushApart(); count++) {
      this.followPushes();
      // After two passes, each body knows which wall it is being pushed into.
      if (count === 1) this.unwedge();
    }
    this.stopCreeping();
    for (let pass = 0; this.refuseDeepOverlaps(pass, iterations > 0); pass++);
    this.commit();
  }

  // Each loop over the bodies has a method of its own, because V8 optimizes a long loop before it has seen the code that follows.

  private noteStarts(): void {
    const { crowd, moveX, moveY } = this;
    for (const i of this.members.awake) {
      this.startX[i] = crowd.x[i];
      this.startY[i] = crowd.y[i];
      this.stride[i] = lengthOf(moveX[i], moveY[i]);
      this.overlapCount[i] = this.startOverlap[i] = 0;
      this.leeways.fit(i, moveX[i], moveY[i]);
    }
  }

  private noteLimits(): void {
    const { crowd, weight, limit, overlapCount, stride } = this;
    for (const i of this.members.awake) {
      weight[i] = crowd.isTrapped[i] ? Infinity : crowd.weight[i];
      limit[i] = overlapCount[i] >= MIN_JAM && stride[i] > 0 ? MAX_STRIDE * crowd.thickness[i] : Infinity;
    }
  }

  private stopCreeping(): void {
    for (const i of this.members.awake)
      if (this.overlapCount[i] > 0 && this.advanceOf(i) < STICKING_SHARE * this.stride[i]) this.turnBack(i);
  }

  private commit(): void {
    for (const i of this.members.awake) this.crowd.commit(i);
  }

  private findPairs(): void {
    this.pairs = new BodyPairs(this.crowd, this.leeways.pairsOf(this.members));
    this.history.push(this.pairs);
  }

  private holdBack(): void {
    const { pairs, moveX, moveY, overlapCount, startOverlap } = this;
    const { thickness } = this.crowd;
    const [heldX, heldY, loads] = this.held;
    const { awake } = this.members;
    for (const i of awake) {
      heldX[i] = moveX[i];
      heldY[i] = moveY[i];
      loads[i] = 0;
    }
    for (let pair = 0; pair < pairs.count; pair++) {
      if (!pairs.overlaps(pair)) continue;
      const overlap =
        pairs.depth / Math.min(thickness[pairs.bodies[2 * pair]], thickness[pairs.bodies[2 * pair + 1]]);
      const load = Math.min(1, (overlap - EASY_OVERLAP) / (FULL_OVERLAP - EASY_OVERLAP));
      for (let side = 0; side < 2; side++) {
        const i = pairs.bodies[2 * pair + side];
        const nx = (1 - 2 * side) * pairs.nx;
        const ny = (1 - 2 * side) * pairs.ny;
        overlapCount[i]++;
        startOverlap[i] = Math.max(startOverlap[i], overlap);
        if (load <= 0 || moveX[i] * nx + moveY[i] * ny >= 0) continue;
        const into = Math.min(0, heldX[i] * nx + heldY[i] * ny) * load;
        loads[i] = Math.max(loads[i], load);
        heldX[i] -= into * nx;
        heldY[i] -= into * ny;
      }
    }
    for (const i of awake) {
      moveX[i] = heldX[i] * (1 - loads[i]);
      moveY[i] = heldY[i] * (1 - loads[i]);
    }
  }

  /** Goes over the pairs once, and tells whether any overlapped. */
  private pushApart(): boolean {
    const { pairs } = this;
    let isPushed = false;
    for (let pair = 0; pair < pairs.count; pair++) {
      if (!pairs.overlaps(pair)) continue;
      this.part(pairs.bodies[2 * pair], pairs.bodies[2 * pair + 1]);
      isPushed = true;
    }
    return isPushed;
  }

  /** Parts two bodies by the depth and normal in `pairs`. The lighter body does more of that. */
  private part(a: number, b: number): void {
    const { weight } = this;
    const { x, y } = this.crowd;
    const { nx, ny, depth } = this.pairs;
    let byA = weight[a] === weight[b] ? depth / 2 : depth / (1 + weight[a] / weight[b]);
    let byB = depth - byA;
    if (weight[a] === Infinity && weight[b] === Infinity) {
      // Two bodies that cannot be pushed only take back the way that they have come toward each other.
      byA = this.crowd.isTrapped[a]
        ? 0
        : Math.max(0, (this.startX[a] - x[a]) * nx + (this.startY[a] - y[a]) * ny);
      byB = this.crowd.isTrapped[b]
        ? 0
        : Math.max(0, (x[b] - this.startX[b]) * nx + (y[b] - this.startY[b]) * ny);
      const share = depth / Math.max(depth, byA + byB);
      byA *= share;
      byB *= share;
    }
    x[a] += byA * nx;
    y[a] += byA * ny;
    x[b] -= byB * nx;
    y[b] -= byB * ny;
  }

  /** Fits each body's pushes to the walls, and looks up the neighbours of any that has strayed. */
  private followPushes(): void {
    const { crowd, leeways, startX, startY, limit } = this;
    const { x, y, movers } = crowd;
    const { awake } = this.members;
    const strays: number[] = [];
    for (let at = 0; at < awake.length; at++) {
      const i = awake[at];
      const dx = x[i] - startX[i];
      const dy = y[i] - startY[i];
      if (dx * dx + dy * dy > limit[i] * limit[i]) {
        const share = limit[i] / lengthOf(dx, dy);
        x[i] = startX[i] + share * dx;
        y[i] = startY[i] + share * dy;
      }
      movers[i]?.lean(x, y, i);
      if (leeways.holds(i, x[i], y[i])) continue;
      crowd.commit(i);
      strays.push(i);
    }
    this.refit(strays);
  }

  /** If walls hold both bodies of a pair against the push that would part them, as across a corridor, they part along the wall. */
  private unwedge(): void {
    const { pairs, crowd, weight } = this;
    if (!this.members.awake.some((i) => crowd.movers[i]?.leaning)) return;
    const isHeld = (i: number, sign: number): boolean => {
      const face = crowd.movers[i]?.leaning;
      return face
        ? sign * (face.nx * pairs.nx + face.ny * pairs.ny) <= -WEDGE_COSINE
        : weight[i] === Infinity;
    };
    for (let pair = 0; pair < pairs.count; pair++) {
      const a = pairs.bodies[2 * pair];
      const b = pairs.bodies[2 * pair + 1];
      const face = crowd.movers[a]?.leaning ?? crowd.movers[b]?.leaning;
      if (!face || !pairs.overlaps(pair) || !isHeld(a, 1) || !isHeld(b, -1)) continue;
      const [forth, back] = [new Vec2(-face.ny, face.nx), new Vec2(face.ny, -face.nx)];
      const [ahead, behind] = [forth, back].map((way) =>
        separationAlongOne(crowd.wanted(a), crowd.wanted(b), way),
      );
      ({ x: pairs.nx, y: pairs.ny } = ahead <= behind ? forth : back);
      pairs.depth = Math.min(ahead, behind);
      this.part(a, b);
    }
    this.followPushes();
  }

  /**
   * A light body cannot hold up a heavy one, so the heavy one could press it through a third. Two that have come too
   * deep go back to where they were, and so in turn do those that they then meet. This tells whether any did.
   */
  private refuseDeepOverlaps(pass: number, mayRefuse: boolean): boolean {
    const { pairs, startOverlap, nextPass } = this;
    const { thickness } = this.crowd;
    let isRefused = false;
    for (let pair = 0; pair < pairs.count; pair++) {
      const a = pairs.bodies[2 * pair];
      const b = pairs.bodies[2 * pair + 1];
      if (nextPass[a] < pass && nextPass[b] < pass) continue;
      const isDeep = pairs.overlaps(pair) && pairs.depth > MAX_OVERLAP * Math.min(thickness[a], thickness[b]);
      if (!mayRefuse || !(isDeep || this.haveCrossed(a, b))) continue;
      // Bodies that begin deep in each other have to get out somehow.
      if (Math.max(startOverlap[a], startOverlap[b]) > MAX_OVERLAP) continue;
      for (const i of [a, b]) {
        if (!this.turnBack(i)) continue;
        nextPass[i] = pass + 1;
        isRefused = true;
      }
    }
    return isRefused;
  }

  /** Whether two bodies have closed in by more than two strides since they met, if both went straight from their starts. */
  private haveCrossed(a: number, b: number): boolean {
    const { crowd, startX, startY } = this;
    const dx = crowd.x[a] - startX[a] - (crowd.x[b] - startX[b]);
    const dy = crowd.y[a] - startY[a] - (crowd.y[b] - startY[b]);
    const limit = MAX_STRIDE * (crowd.thickness[a] + crowd.thickness[b]) + QUANTUM;
    return dx * dx + dy * dy > limit * limit && this.closesIn(a, b, new Vec2(dx, dy)) > limit;
  }

  /** How far a relative move would lead into the other body, along the normal at which the two meet. */
  private closesIn(a: number, b: number, move: Vec2): number {
    const { crowd, startX, startY } = this;
    const [own, other] = [a, b].map((i) => placed(crowd.figures[i], startX[i], startY[i]));
    const impact = sweepAgainst(own, other, move);
    return impact ? -impact.normal.dot(move) * (1 - impact.time) : 0;
  }

  private advanceOf(i: number): number {
    return lengthOf(this.crowd.x[i] - this.startX[i], this.crowd.y[i] - this.startY[i]);
  }

  /** Makes a body want to be where it began, and tells whether that is a change. */
  private turnBack(i: number): boolean {
    if (this.crowd.isTrapped[i] || this.advanceOf(i) === 0) return false;
    this.crowd.x[i] = this.startX[i];
    this.crowd.y[i] = this.startY[i];
    return true;
  }
}
