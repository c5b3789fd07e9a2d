// The schedule of a crowd's step. Bodies meet only where a substep ends, so a fast body takes several, each at most a stride long.
//
// Substeps are counted down, and all bodies finish in substep 1. A body that needs five begins in substep 5, and until then it
// stands still. So a fast body costs only the time of the bodies near it, and does not change how any other one moves.
import { boxOf } from '../../geometry/box-of.js';
import type { Box } from '../../math/bounds.js';
import { MAX_SQUEEZE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { Bvh } from '../../spatial/bvh.js';
import type { BodyPairs } from './body-pairs.js';
import type { Crowd } from './crowd.js';
import { AwakeBodies, everyone } from './members.js';
import type { MovingSolids } from './moving-solids.js';
import { MAX_STRIDE, type Members, Relaxation } from './relax.js';

/** A body takes no more substeps than this. If it is faster, its strides are longer, and are checked by sweeps. */
const MAX_SUBSTEPS = 128;

/** A body that takes more than one substep, or that moving solids may push. */
interface FastBody {
  readonly index: number;
  /** In how many substeps it is awake, and the share of its `delta` that it makes in one. */
  substeps: number;
  readonly share: number;
  /** The share of a long stride that the body makes, or `null` if its strides are short enough to be safe. The pace falls when the body would cross another body, and rises otherwise. */
  pace: number | null;
  /** How far the solids go that may push it. */
  readonly solidTravel: number;
  readonly stride: number;
}

export class CrowdStep {
  private readonly crowd: Crowd;
  private readonly solids: MovingSolids | null;
  private readonly iterations: number;
  private readonly relaxation: Relaxation;
  private readonly fast: FastBody[] = [];
  /** The fast bodies with no other within reach. Each makes all of its move at once, exactly as `moveAndSlide` would. */
  private readonly loners = new Set<number>();
  /** The bodies that solids have crushed. They stay where they are for the rest of the step, as a lone body does. */
  private readonly crushed = new Set<number>();
  /** The number of substeps over which solids make their move. */
  private solidSubsteps = 1;

  constructor(crowd: Crowd, solids: MovingSolids | null, iterations: number) {
    this.crowd = crowd;
    this.solids = solids;
    this.iterations = iterations;
    this.relaxation = new Relaxation(crowd);
  }

  /** Moves the crowd, and gives the pairs that it looked at. */
  run(): readonly BodyPairs[] {
    const { crowd, fast } = this;
    const awake = this.plan();
    const first = fast.reduce((most, { substeps }) => Math.max(most, substeps), 1);
    for (let substep = first; awake && substep > 1; substep--) {
      const active = fast.filter(({ substeps }) => substeps >= substep);
      awake.wakeAround(
        active.map(({ index }) => index),
        (i) => !this.loners.has(i),
      );
      this.runSubstep(substep, awake, active);
    }
    this.relaxation.moveX.set(crowd.deltaX);
    this.relaxation.moveY.set(crowd.deltaY);
    this.runSubstep(1, everyone(crowd), fast, awake?.awake);
    return this.relaxation.history;
  }

  /** Finds the fast bodies. If there are any, it gives the set in which they will wake others. */
  private plan(): AwakeBodies | null {
    const { crowd, fast } = this;
    const { speed, thickness } = crowd;
    const travels = this.solids ? crowd.indices.map((i) => this.solidTravelAt(i)) : [];
    const suspects = fasterThan(MAX_STRIDE * leastOf(thickness), speed, travels);
    if (suspects.length === 0) return null;
    const travelOf = (i: number): number => travels[i] ?? 0;

    const boxAround = (i: number): Box =>
      boxOf(crowd.wanted(i), speed[i] + MAX_SQUEEZE * travelOf(i) + crowd.slack[i]);
    const tree = Bvh.over(crowd.indices, boxAround);
    for (const index of suspects) {
      const near = tree.search(boxAround(index));
      const isOther = (other: number): boolean => other !== index && crowd.pushEachOther(index, other);
      let thinnestNear = thickness[index];
      for (const other of near)
        if (thickness[other] < thinnestNear && isOther(other)) thinnestNear = thickness[other];
      const stride = MAX_STRIDE * thinnestNear;
      const needed = speed[index] / stride;
      if (needed <= 1 && travelOf(index) === 0) continue;
      if (!near.some(isOther)) {
        this.loners.add(index);
        continue;
      }
      const share = 1 / Math.max(1, Math.min(needed, MAX_SUBSTEPS));
      const pace = needed > MAX_SUBSTEPS ? 1 : null;
      fast.push({ index, substeps: Math.ceil(1 / share), share, pace, solidTravel: travelOf(index), stride });
      this.solidSubsteps = Math.max(
        this.solidSubsteps,
        Math.min(MAX_SUBSTEPS, Math.ceil(travelOf(index) / stride)),
      );
    }
    for (const body of fast)
      if (body.solidTravel > 0) body.substeps = Math.max(body.substeps, this.solidSubsteps);
    return new AwakeBodies(crowd, tree);
  }

  private solidTravelAt(i: number): number {
    const { crowd, solids } = this;
    return solids ? solids.travelNear(crowd.wanted(i), crowd.speed[i] + 2 * crowd.slack[i]) : 0;
  }

  /** `placedEarlier` are the bodies whose view of the walls may be of an earlier time. */
  private runSubstep(
    substep: number,
    members: Members,
    active: readonly FastBody[],
    placedEarlier = members.awake,
  ): void {
    const { crowd, relaxation } = this;
    const { moveX, moveY } = relaxation;
    for (const { index, share, pace } of active) {
      const own = (pace ?? 1) * Math.max(0, Math.min(share, 1 - (substep - 1) * share));
      moveX[index] = own * crowd.deltaX[index];
      moveY[index] = own * crowd.deltaY[index];
    }
    relaxation.begin(members);
    const long = active.filter(({ pace }) => pace !== null);
    const pushed = this.moveSolids(substep, members.awake, placedEarlier, long);
    const rewinds = long.map(({ index }) => crowd.checkpoint(index));
    relaxation.makeMoves();
    relaxation.refit([...pushed, ...long.map(({ index }) => index)]);
    this.refuseCrossings(long, rewinds);
    relaxation.finish(this.iterations);
  }

  /** Takes the solids through their part of a substep. A body near one makes its own move meanwhile, and is then among those returned. */
  private moveSolids(
    substep: number,
    awake: readonly number[],
    placedEarlier: readonly number[],
    long: readonly FastBody[],
  ): number[] {
    const { crowd, solids, solidSubsteps } = this;
    const { moveX, moveY } = this.relaxation;
    if (!solids || substep > solidSubsteps) return [];
    const near = new Set(awake.filter((i) => !this.crushed.has(i) && this.solidTravelAt(i) > 0));
    crowd.enter(solids.worldAt(1 - (substep - 1) / solidSubsteps));
    for (const i of placedEarlier) if (!near.has(i) && !crowd.isTrapped[i]) crowd.place(i);
    // A long stride may have to be taken back, so it is made afterwards.
    const later = new Set(long.map(({ index }) => index));
    for (const i of near) {
      const move = later.has(i) ? Vec2.ZERO : new Vec2(moveX[i], moveY[i]);
      crowd.moveAmongSolids(i, move, this.loners.has(i) ? solids.dt : solids.dt / solidSubsteps);
      if (crowd.isTrapped[i]) this.crushed.add(i);
      moveX[i] -= move.x;
      moveY[i] -= move.y;
    }
    return [...near];
  }

  /** Takes back each long stride that led through another body. The pace shrinks after a refused stride and grows after a free stride, which brings the two bodies into contact. */
  private refuseCrossings(long: readonly FastBody[], rewinds: readonly (() => void)[]): void {
    const refused = new Set<FastBody>();
    for (let count = -1; long.length > 0 && refused.size > count;) {
      count = refused.size;
      const crossers = new Set(this.relaxation.crossers());
      long.forEach((body, place) => {
        if (!crossers.has(body.index) || refused.has(body)) return;
        refused.add(body);
        rewinds[place]();
      });
    }
    for (const body of long) body.pace = Math.min(1, (body.pace ?? 1) * (refused.has(body) ? 1 / 4 : 2));
  }
}

function leastOf(values: Float64Array): number {
  let least = Infinity;
  for (let i = 0; i < values.length; i++) least = Math.min(least, values[i]);
  return least;
}

/** The bodies that are faster than a speed, or that solids may push. */
function fasterThan(limit: number, speeds: Float64Array, solidTravels: readonly number[]): number[] {
  const found: number[] = [];
  for (let i = 0; i < speeds.length; i++)
    if (speeds[i] > limit || (solidTravels.length > 0 && solidTravels[i] > 0)) found.push(i);
  return found;
}
