// A platformer's move along the ground.
import { QUANTUM } from '../math/tolerance.js';
import type { Touch } from '../query/touch.js';
import type { SceneItem } from '../scene/items.js';
import { type Body, MOST_LEGS } from './body.js';
import type { Footing } from './footing.js';

/** How a body takes the ground in one step. */
export interface Gait {
  readonly footing: Footing;
  readonly stepHeight: number;
  /** How far it may follow the ground down. */
  readonly snap: number;
}

/** A move of `dx` along x and `dy` along y, on a sloping face or, with no touch, level. */
interface Tread {
  readonly dy: number;
  readonly touch: Touch | null;
}

/** How far onto a step a body must get to stand on it, and not on its corner. */
const TOEHOLD = 10 * QUANTUM;
const STRIDE_GROWTH = 1.5;

/** The lowest way to go `dx` along x: level, or along a walkable face. */
export function lowestTread<Item extends SceneItem>(
  body: Body<Item>,
  dx: number,
  { footing, snap }: Gait,
): Tread | null {
  const { up } = footing;
  let best: Tread | null = body.canStart(dx, 0) ? { dy: 0, touch: null } : null;
  for (const touch of body.touches) {
    for (const face of touch.faces) {
      const dy = (-face.nx / face.ny) * dx;
      if ((best && dy * up >= best.dy * up) || !footing.isWalkable(face) || dy * up < -snap - QUANTUM)
        continue;
      if (body.lengthOfFace(touch, dx, dy) > 0 && body.canStart(dx, dy)) best = { dy, touch };
    }
  }
  return best;
}

/** Moves the body down onto a floor within `reach`, if there is one, and says whether it is on one. */
function dropToFloor<Item extends SceneItem>(body: Body<Item>, reach: number, footing: Footing): boolean {
  if (footing.hasFloor(body.touches)) return true;
  const dy = -footing.up * (reach + QUANTUM / 2);
  return body.canStart(0, dy) && body.tries(() => body.advance(0, dy) < 1 && footing.hasFloor(body.touches));
}

/** Goes up, along by as much of `dx` as is free, and down onto a floor that is low enough; or stays put. */
function stepOver<Item extends SceneItem>(
  body: Body<Item>,
  dx: number,
  gait: Gait,
): 'done' | 'too short' | 'barred' {
  const { footing, stepHeight } = gait;
  const { up } = footing;
  const highest = (up > 0 ? body.box.minY : -body.box.maxY) + stepHeight + QUANTUM;
  let fraction = 0;
  const isDone = body.tries(() => {
    const risen = body.canStart(0, up * stepHeight) ? stepHeight * body.advance(0, up * stepHeight) : 0;
    if (risen > 0 && body.canStart(dx, 0)) fraction = body.advance(dx, 0);
    // A round body could get a hold on the corner of a step that is higher than it has risen.
    const isLowEnough = (touch: Touch): boolean => touch.blocks(0, -up, 0) && touch.point.y * up <= highest;
    return (
      Math.abs(dx) * fraction > QUANTUM && dropToFloor(body, risen, footing) && body.touches.some(isLowEnough)
    );
  });
  return isDone ? 'done' : fraction === 1 ? 'too short' : 'barred';
}

/**
 * Gets onto a step by the shortest stride that finds a floor, and so takes stairs one at a time.
 * With a round body or a sloping front, that may be longer than a slow body meant to go.
 */
function mountStep<Item extends SceneItem>(body: Body<Item>, dx: number, gait: Gait): boolean {
  const { minX, maxX } = body.box;
  for (
    let stride = Math.min(TOEHOLD, Math.max(Math.abs(dx), 2 * QUANTUM));
    stride < 2 * (maxX - minX);
    stride *= STRIDE_GROWTH
  ) {
    const outcome = stepOver(body, Math.sign(dx) * stride, gait);
    if (outcome !== 'too short') return outcome === 'done';
  }
  return false;
}

/** Walks `dx` along x, over slopes and steps, and says whether it got all the way. */
export function walk<Item extends SceneItem>(body: Body<Item>, dx: number, gait: Gait): boolean {
  const { footing, stepHeight, snap } = gait;
  const goal = body.x + dx;
  let rest = dx;
  for (let leg = 0; leg < MOST_LEGS && rest * Math.sign(dx) > body.noise; leg++, rest = goal - body.x) {
    const tread = lowestTread(body, rest, gait);
    if (tread) {
      if (tread.dy * footing.up > 0) body.press(rest, 0);
      if (tread.touch) body.advanceAlong(tread.touch, rest, tread.dy);
      else body.advance(rest, 0);
      continue;
    }
    // A level leg may have run out over a dip, with the way on below it.
    const wasOnFloor = footing.hasFloor(body.touches);
    if (!wasOnFloor && dropToFloor(body, snap, footing)) continue;
    if (wasOnFloor && stepHeight > 0 && mountStep(body, rest, gait)) continue;
    for (const { face } of body.press(rest, 0))
      if (footing.isWalkable(face)) body.press(rest, (-face.nx / face.ny) * rest);
    return false;
  }
  dropToFloor(body, snap, footing);
  return true;
}
