// A platformer's move along the ground.
import type { ContactManifold } from '../../cspace/manifold.js';
import { QUANTUM } from '../../math/tolerance.js';
import { type Body, MAX_LEGS } from '../body.js';
import type { SlopeClassifier } from '../slopes.js';

/** How a body takes the ground in one step. */
export interface WalkSettings {
  readonly slopes: SlopeClassifier;
  readonly stepHeight: number;
  /** How far it may follow the ground down. */
  readonly snap: number;
}

/** A move of `dx` along x and `dy` along y, on a sloping face or, with no touch, level. */
interface Tread {
  readonly dy: number;
  readonly manifold: ContactManifold | null;
}

/** How far onto a step a body must get to stand on it, and not on its corner. */
const TOEHOLD = 10 * QUANTUM;
const STRIDE_GROWTH = 1.5;

/** The lowest way to go `dx` along x: level, or along a walkable face. */
export function lowestTread(body: Body, dx: number, { slopes, snap }: WalkSettings): Tread | null {
  const { up } = slopes;
  let best: Tread | null = body.canStart(dx, 0) ? { dy: 0, manifold: null } : null;
  for (const manifold of body.manifolds) {
    for (const face of manifold.faces) {
      const dy = (-face.nx / face.ny) * dx;
      if ((best && dy * up >= best.dy * up) || !slopes.isWalkable(face) || dy * up < -snap - QUANTUM)
        continue;
      if (body.lengthOfFace(manifold, dx, dy) > 0 && body.canStart(dx, dy)) best = { dy, manifold };
    }
  }
  return best;
}

/** Moves the body down onto a floor within `reach`, if there is one, and says whether it is on one. */
function dropToFloor(body: Body, reach: number, slopes: SlopeClassifier): boolean {
  if (slopes.hasFloor(body.manifolds)) return true;
  const dy = -slopes.up * (reach + QUANTUM / 2);
  return body.canStart(0, dy) && body.tries(() => body.advance(0, dy) < 1 && slopes.hasFloor(body.manifolds));
}

/** Goes up, along by as much of `dx` as is free, and down onto a floor that is low enough; or stays put. */
function stepOver(body: Body, dx: number, walking: WalkSettings): 'done' | 'too short' | 'barred' {
  const { slopes, stepHeight } = walking;
  const { up } = slopes;
  const highest = (up > 0 ? body.box.minY : -body.box.maxY) + stepHeight + QUANTUM;
  let fraction = 0;
  const isDone = body.tries(() => {
    const risen = body.canStart(0, up * stepHeight) ? stepHeight * body.advance(0, up * stepHeight) : 0;
    if (risen > 0 && body.canStart(dx, 0)) fraction = body.advance(dx, 0);
    // A round body could get a hold on the corner of a step that is higher than it has risen.
    const isLowEnough = (manifold: ContactManifold): boolean =>
      manifold.blocks(0, -up, 0) && manifold.point.y * up <= highest;
    return (
      Math.abs(dx) * fraction > QUANTUM &&
      dropToFloor(body, risen, slopes) &&
      body.manifolds.some(isLowEnough)
    );
  });
  return isDone ? 'done' : fraction === 1 ? 'too short' : 'barred';
}

/**
 * Gets onto a step by the shortest stride that finds a floor, and so takes stairs one at a time.
 * With a round body or a sloping front, that may be longer than a slow body meant to go.
 */
function mountStep(body: Body, dx: number, walking: WalkSettings): boolean {
  const { minX, maxX } = body.box;
  for (
    let stride = Math.min(TOEHOLD, Math.max(Math.abs(dx), 2 * QUANTUM));
    stride < 2 * (maxX - minX);
    stride *= STRIDE_GROWTH
  ) {
    const outcome = stepOver(body, Math.sign(dx) * stride, walking);
    if (outcome !== 'too short') return outcome === 'done';
  }
  return false;
}

/** Walks `dx` along x, over slopes and steps, and says whether it got all the way. */
export function walk(body: Body, dx: number, walking: WalkSettings): boolean {
  const { slopes, stepHeight, snap } = walking;
  const goal = body.x + dx;
  let rest = dx;
  for (let leg = 0; leg < MAX_LEGS && rest * Math.sign(dx) > body.noise; leg++, rest = goal - body.x) {
    const tread = lowestTread(body, rest, walking);
    if (tread) {
      if (tread.dy * slopes.up > 0) body.press(rest, 0);
      if (tread.manifold) body.advanceAlong(tread.manifold, rest, tread.dy);
      else body.advance(rest, 0);
      continue;
    }
    // A level leg may have run out over a dip, with the way on below it.
    const wasOnFloor = slopes.hasFloor(body.manifolds);
    if (!wasOnFloor && dropToFloor(body, snap, slopes)) continue;
    if (wasOnFloor && stepHeight > 0 && mountStep(body, rest, walking)) continue;
    for (const { face } of body.press(rest, 0))
      if (slopes.isWalkable(face)) body.press(rest, (-face.nx / face.ny) * rest);
    return false;
  }
  dropToFloor(body, snap, slopes);
  return true;
}
