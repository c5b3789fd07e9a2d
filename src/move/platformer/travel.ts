// The ways in which a platformer can spend its move: on the ground, down through a one-way floor, or up a ladder.
import { where } from '../../cspace/colliders.js';
import { distanceOut } from '../../cspace/min-translation.js';
import { overlapsAny } from '../../cspace/overlap.js';
import { movedBy } from '../../geometry/placed.js';
import { CONTACT_RADIUS } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { type Body, MAX_LEGS } from '../body.js';
import { take } from '../leg.js';
import { fly, type Momentum } from './airborne.js';
import { downwardLeg, type WalkSettings } from './ground.js';
import { dropToGround, isGrounded, walk } from './walk.js';

/** Walks, and then lets gravity act: on the ground it only presses the body to it. */
export function walkAndFall(body: Body, dx: number, dy: number, walking: WalkSettings): Momentum {
  const keepsX = walk(body, dx, walking);
  if (!isGrounded(body, walking)) return { ...fly(body, 0, dy, walking), keepsX };
  if (dy !== 0) body.press(0, dy);
  return { keepsX, keepsY: false, hasLanded: true };
}

/**
 * Goes on down through a one-way floor. Where that floor slopes away faster than the body falls, a
 * straight move would come out on top of it again. So the body follows it down, and sinks from there.
 */
export function dropThrough(
  body: Body,
  dx: number,
  dy: number,
  walking: WalkSettings,
  isHeld: boolean,
): Momentum {
  body.setIgnoresOneWays(false);
  const { keepsX } = fly(body, dx, 0, { ...walking, stepHeight: 0 });
  const isOnTop = !body.isInOneWay() && dropToGround(body, Math.abs(dx) * walking.slopes.gradient, walking);
  body.setIgnoresOneWays(isHeld || isOnTop);
  return { ...fly(body, 0, dy, walking), keepsX };
}

/** How far a body that is in a ladder can climb, up to `rise`, before its feet are level with the top. */
export function climbableRise(body: Body, dx: number, rise: number, walking: WalkSettings): number {
  const { world, up } = body.context;
  const ladders = where(world, (id) => world.traitsOf(id).isLadder);
  // A wall may keep it on the ladder, although `dx` would take it off.
  const endX = body.probe(() => {
    if (dx !== 0) fly(body, dx, up * rise, walking);
    return body.x;
  });
  const [there, upward] = [movedBy(body.here, endX - body.x, 0), new Vec2(0, up)];
  if (overlapsAny(movedBy(there, 0, up * rise), ladders)) return rise;
  if (overlapsAny(there, ladders)) return Math.min(rise, distanceOut(there, ladders, upward));
  const isAtTop = overlapsAny(movedBy(there, 0, -up * CONTACT_RADIUS), ladders);
  return isAtTop || slidesBackToLadder(body, dx, rise, walking) ? 0 : rise;
}

/** Whether a body that climbs off the side of a ladder gets onto a steep face, and would slide back from there. */
function slidesBackToLadder(body: Body, dx: number, rise: number, walking: WalkSettings): boolean {
  const { up } = body.context;
  const base = up * body.y;
  return body.probe(() => {
    fly(body, dx, up * rise, walking);
    for (let count = 0; count < MAX_LEGS && !isGrounded(body, walking); count++) {
      const height = up * body.y - base;
      const leg = height > body.noise ? downwardLeg(body, height, walking.slopes) : null;
      if (!leg || take(body, leg) === 0) break;
    }
    return body.isInOrAtopLadder();
  });
}
