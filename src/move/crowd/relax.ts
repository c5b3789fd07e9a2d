// Parts the bodies of a crowd by Gauss-Seidel relaxation, as position-based dynamics does: each pair that
// overlaps is pushed apart in turn, and going over all of them again and again spreads that through the crowd.
// The pairs keep one order, so a crowd that can go no further is pushed alike in every frame, and stands still.
//
// Relaxation can spread only so much pressure, and a larger jam would boil. So pressure is capped at its
// source: a body that is still deep in those ahead of it makes less of its own move.
import type { Box } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { TOUCH_DISTANCE } from '../../math/tolerance.js';
import { separation } from '../../query/separation.js';
import { Bvh } from '../../spatial/bvh.js';
import { overlappingPairs } from '../../spatial/join.js';
import type { Agent, Collides } from './agent.js';
import { MAX_STRIDE } from './islands.js';

// V8 reloads an imported constant on each turn of a loop.
const TOUCH = TOUCH_DISTANCE;

/** As shares of the thinner body's thickness: the overlap at which a body begins to hold back, and that at which it stops. */
const EASY_OVERLAP = 1 / 32;
const FULL_OVERLAP = 1 / 12;

/** Likewise, the overlap past which no move may bring two bodies. */
const MAX_OVERLAP = 1 / 3;

/** A body that wants to move is jammed if it overlaps this many others. */
const MIN_JAM = 2;

/** A body that leans on another stays where it was, rather than creep by less than this share of its own move. */
const STICKING_SHARE = 1 / 32;

/** One substep of some bodies. */
export class Relaxation {
  private readonly agents: readonly Agent[];
  private readonly share: number;
  private readonly collides: Collides;
  /** For each body, a box that it stays in until it strays. */
  private readonly boxes: Box[];
  /** The pairs that could overlap, as a flat list of indices. */
  private pairs: Int32Array;
  /** What `overlaps` found last: the depth, and the unit way out for the first of the two. */
  private readonly found = { depth: 0.5, nx: 0.5, ny: 0.5 };

  /** Each body makes a share of its `delta`, as far as those ahead of it allow. */
  constructor(agents: readonly Agent[], share: number, collides: Collides) {
    this.agents = agents;
    this.share = share;
    this.collides = collides;
    this.boxes = agents.map((agent) => agent.reachAlong(share * agent.delta.x, share * agent.delta.y));
    this.pairs = this.neighbours();
    for (const agent of agents) agent.beginSubstep();
    const moves = this.cappedMoves();
    agents.forEach((agent, i) => {
      agent.move(moves[2 * i], moves[2 * i + 1]);
    });
  }

  run(iterations: number): void {
    const { agents, share } = this;
    let isParted = false;
    for (let count = 0; count < iterations && !isParted; count++) {
      isParted = !this.pushApart();
      this.followPushes();
    }
    for (const agent of agents)
      if (agent.overlapCount > 0 && agent.stride < STICKING_SHARE * share * agent.speed) agent.turnBack();
    if (!isParted && iterations > 0) while (this.refuseDeepOverlaps());
    for (const agent of agents) agent.commit();
  }

  /** Fits each body's pushes to the walls, and looks up the neighbours of any that has strayed. */
  private followPushes(): void {
    const { agents, boxes } = this;
    let hasStrayed = false;
    for (let i = 0; i < agents.length; i++) {
      const agent = agents[i];
      if (!agent.isPushed) continue;
      if (agent.overlapCount >= MIN_JAM && agent.speed > 0) limitStride(agent);
      agent.leanOnWalls();
      if (!agent.hasStrayed) continue;
      agent.commit();
      boxes[i] = agent.reachFromStart();
      hasStrayed = true;
    }
    if (hasStrayed) this.pairs = this.neighbours();
  }

  private neighbours(): Int32Array {
    const { agents, collides } = this;
    const pairs = overlappingPairs(Bvh.of(this.boxes));
    if (!collides) return pairs;
    let count = 0;
    for (let i = 0; i < pairs.length; i += 2) {
      if (!collides(agents[pairs[i]], agents[pairs[i + 1]])) continue;
      pairs[count++] = pairs[i];
      pairs[count++] = pairs[i + 1];
    }
    return pairs.subarray(0, count);
  }

  /** The move of each body, as a flat list. */
  private cappedMoves(): Float64Array {
    const { agents, share, pairs, found } = this;
    const moves = new Float64Array(2 * agents.length);
    const loads = new Float64Array(agents.length);
    agents.forEach(({ delta }, i) => {
      moves[2 * i] = share * delta.x;
      moves[2 * i + 1] = share * delta.y;
    });
    const holdBack = (i: number, nx: number, ny: number, load: number): void => {
      const { delta } = agents[i];
      if (delta.x * nx + delta.y * ny >= 0) return;
      loads[i] = Math.max(loads[i], load);
      const into = Math.min(0, moves[2 * i] * nx + moves[2 * i + 1] * ny) * load;
      moves[2 * i] -= into * nx;
      moves[2 * i + 1] -= into * ny;
    };
    for (let i = 0; i < pairs.length; i += 2) {
      const a = agents[pairs[i]];
      const b = agents[pairs[i + 1]];
      if (!this.overlaps(a, b)) continue;
      const overlap = found.depth / Math.min(a.thickness, b.thickness);
      a.noteOverlap(overlap);
      b.noteOverlap(overlap);
      const load = Math.min(1, (overlap - EASY_OVERLAP) / (FULL_OVERLAP - EASY_OVERLAP));
      if (load <= 0) continue;
      holdBack(pairs[i], found.nx, found.ny, load);
      holdBack(pairs[i + 1], -found.nx, -found.ny, load);
    }
    for (let i = 0; i < moves.length; i++) moves[i] *= 1 - loads[i >> 1];
    return moves;
  }

  /** Goes over the pairs once, and tells whether any was pushed. */
  private pushApart(): boolean {
    const { agents, pairs, found } = this;
    let isPushed = false;
    for (let i = 0; i < pairs.length; i += 2) {
      const a = agents[pairs[i]];
      const b = agents[pairs[i + 1]];
      if (!this.overlaps(a, b)) continue;
      const { nx, ny, depth } = found;
      if (a.weight === Infinity && b.weight === Infinity) {
        isPushed = takeBack(a, b, nx, ny, depth) || isPushed;
        continue;
      }
      // The lighter does more of it.
      const part = a.weight === b.weight ? 0.5 : 1 / (1 + a.weight / b.weight);
      shift(a, nx, ny, part * depth);
      shift(b, nx, ny, (part - 1) * depth);
      isPushed = true;
    }
    return isPushed;
  }

  /**
   * A light body cannot hold up a heavy one, so the heavy one could press it through a third. Two that have come too
   * deep go back to where they were, and so in turn do those that they then meet. This tells whether any did.
   */
  private refuseDeepOverlaps(): boolean {
    const { agents, pairs, found } = this;
    let isRefused = false;
    for (let i = 0; i < pairs.length; i += 2) {
      const a = agents[pairs[i]];
      const b = agents[pairs[i + 1]];
      if (!this.overlaps(a, b) || found.depth <= MAX_OVERLAP * Math.min(a.thickness, b.thickness)) continue;
      // Bodies that begin deep in each other have to get out somehow.
      if (Math.max(a.startOverlap, b.startOverlap) > MAX_OVERLAP || !(a.hasMoved || b.hasMoved)) continue;
      a.turnBack();
      b.turnBack();
      isRefused = true;
    }
    return isRefused;
  }

  /** Two circles, which is most of most crowds, take a tenth of the time of `separation`. */
  private overlaps(a: Agent, b: Agent): boolean {
    const dx = a.x - b.x;
    const dy = a.y - b.y;
    const square = dx * dx + dy * dy;
    if (a.circleRadius === 0 || b.circleRadius === 0 || square === 0) return this.shapesOverlap(a, b);
    const reach = a.circleRadius + b.circleRadius;
    if (square >= reach * reach) return false;
    const { found } = this;
    const distance = Math.sqrt(square);
    found.depth = reach - distance;
    found.nx = dx / distance;
    found.ny = dy / distance;
    return found.depth >= TOUCH;
  }

  private shapesOverlap(a: Agent, b: Agent): boolean {
    const { found } = this;
    const way = separation(a.wanted, b.wanted);
    if (!way) return false;
    found.depth = way.depth;
    found.nx = way.normal.x;
    found.ny = way.normal.y;
    return true;
  }
}

/** Under pressure, a row of bodies can buckle at once. That is spread over several substeps. */
function limitStride(agent: Agent): void {
  const [dx, dy] = [agent.x - agent.startX, agent.y - agent.startY];
  const limit = MAX_STRIDE * agent.thickness;
  if (dx * dx + dy * dy <= limit * limit) return;
  const share = limit / lengthOf(dx, dy);
  agent.x = agent.startX + share * dx;
  agent.y = agent.startY + share * dy;
}

function shift(agent: Agent, nx: number, ny: number, distance: number): void {
  agent.x += distance * nx;
  agent.y += distance * ny;
  agent.isPushed = true;
}

/** Two bodies that cannot be pushed undo up to `depth` of the way that they have come toward each other. This tells whether they did. */
function takeBack(a: Agent, b: Agent, nx: number, ny: number, depth: number): boolean {
  const byA = Math.max(0, (a.startX - a.x) * nx + (a.startY - a.y) * ny);
  const byB = Math.max(0, (b.x - b.startX) * nx + (b.y - b.startY) * ny);
  if (byA + byB < TOUCH) return false;
  const share = Math.min(1, depth / (byA + byB));
  shift(a, nx, ny, share * byA);
  shift(b, nx, ny, -share * byB);
  return true;
}
