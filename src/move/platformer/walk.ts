// A platformer's move along the ground.
import { QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { type Body, MAX_LEGS } from '../body.js';
import { take } from '../leg.js';
import { lowestLeg, type WalkSettings } from './ground.js';
import { climbStep, riserUnder } from './stairs.js';

/** A walk that leaves the ground is tried again in halves, this many times over. */
const MAX_HALVINGS = 5;

/** Whether a body stands on a floor, or on a riser between two. */
export function isGrounded(body: Body, walking: WalkSettings): boolean {
  return body.floor !== null || riserUnder(body, walking, false) !== null;
}

/** Moves the body down onto the ground within `reach`, if there is any, and says whether it is on it. */
export function dropToGround(body: Body, reach: number, walking: WalkSettings): boolean {
  if (isGrounded(body, walking)) return true;
  // A slope at the very end of the reach stops only a move that would go a quantum deep into it.
  const { up, gradient } = walking.slopes;
  const distance = reach + QUANTUM * (1 + gradient);
  return body.tries(
    () => body.advance(0, -up * distance) * distance < reach + TOUCH_DISTANCE && isGrounded(body, walking),
  );
}

/** Walks `dx` along x, over slopes and steps, and says whether it got all the way. */
function walkOnce(body: Body, dx: number, walking: WalkSettings): boolean {
  const { slopes, stepHeight, snap } = walking;
  const goal = body.x + dx;
  let rest = dx;
  for (let count = 0; count < MAX_LEGS && rest * Math.sign(dx) > body.noise; count++, rest = goal - body.x) {
    const leg = lowestLeg(body, rest, walking);
    if (leg) {
      if (leg.dy * slopes.up > 0) body.press(rest, 0);
      if (take(body, leg) > 0) continue;
    }
    // A level leg may have run out over a dip, with the way on below it.
    const wasGrounded = isGrounded(body, walking);
    if (!wasGrounded && dropToGround(body, snap, walking)) continue;
    if (wasGrounded && stepHeight > 0 && climbStep(body, rest, walking)) continue;
    for (const { face } of body.press(rest, 0))
      if (slopes.isWalkable(face)) body.press(rest, (-face.nx / face.ny) * rest);
    return false;
  }
  dropToGround(body, snap, walking);
  return true;
}

/** Whether all of a walk can be made on the ground, if need be in parts. */
function walkInParts(body: Body, dx: number, walking: WalkSettings, halvings: number): boolean {
  const inHalves = (): boolean =>
    [dx / 2, dx / 2].every((half) => walkInParts(body, half, walking, halvings - 1));
  return (
    body.tries(() => walkOnce(body, dx, walking) && isGrounded(body, walking)) ||
    (halvings > 0 && body.tries(inHalves))
  );
}

/**
 * Walks `dx` along x, and says whether it got all the way. A fast body passes several short treads at
 * once. With a `snap` of its own, it keeps to them as long as each alone is within `snap`.
 */
export function walk(body: Body, dx: number, walking: WalkSettings): boolean {
  if (!walking.followsStairs || dx === 0) return walkOnce(body, dx, walking);
  let isWhole = true;
  const isDone = body.tries(() => {
    isWhole = walkOnce(body, dx, walking);
    return !isWhole || isGrounded(body, walking);
  });
  return isDone ? isWhole : walkInParts(body, dx, walking, MAX_HALVINGS) || walkOnce(body, dx, walking);
}
