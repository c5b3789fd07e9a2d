// A platformer's move through the air, or on a ladder.
import { exposedFaces } from '../../cspace/contact/exposed.js';
import type { Face } from '../../cspace/obstacle/grown-polygon.js';
import { HollowObstacle } from '../../cspace/obstacle/hollow.js';
import { lengthOf } from '../../math/portable.js';
import { COPLANAR_ANGLE, QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { type Body, MAX_LEGS } from '../body.js';
import { cutAtX, type Leg, legAlong, straightLeg, take } from '../leg.js';
import { alongFace, longestSlide } from '../slide.js';
import type { SlopeClassifier } from '../slopes.js';
import { lowestLeg, type WalkSettings } from './ground.js';
import { riserUnder } from './stairs.js';
import { walk } from './walk.js';

/** Which parts of its velocity a body still has after a move. */
export interface Momentum {
  keepsX: boolean;
  keepsY: boolean;
  /** Whether it came down on the ground, and walked the rest. */
  hasLanded: boolean;
}

/** What is left of a move that meets a face too steep to walk on. */
function offSteepFace(face: Face, dx: number, dy: number, up: number): Vec2 {
  const runsUphill = face.ny * up >= -COPLANAR_ANGLE && face.nx * dx < 0;
  if (!runsUphill) return alongFace(face, dx, dy);
  // Running into it neither lifts the body nor holds it up.
  return dy * up < 0 ? alongFace(face, 0, dy) : new Vec2((-face.ny / face.nx) * dy, dy);
}

/** The free move that is nearest to a blocked one, and that lifts the body no more than it would have risen. */
function deflect(body: Body, dx: number, dy: number, slopes: SlopeClassifier): Leg | null {
  const { up } = slopes;
  const highest = Math.max(0, dy * up) + body.noise;
  const isUseful = (x: number, y: number): boolean => lengthOf(x, y) > body.noise && y * up <= highest;
  const options: (Leg | null)[] = [];
  for (const manifold of body.manifolds) {
    for (const face of manifold.faces) {
      if (
        slopes.isWalkable(face) ||
        (face.nx * dx + face.ny * dy >= 0 && !(manifold.obstacle instanceof HollowObstacle))
      )
        continue;
      const { x, y } = offSteepFace(face, dx, dy, up);
      // Along an upright wall there is no need to stop at each tile. Where an arc ends in one, its normal is a hair off.
      const isUpright = Math.abs(face.ny) <= COPLANAR_ANGLE;
      const rules = { measure: 'length', endsWithFace: !isUpright, stops: slopes.limits } as const;
      if (isUseful(x, y))
        options.push(legAlong(body, manifold, face, x, y, rules) ?? straightLeg(body, x, y));
    }
  }
  options.push(
    straightLeg(body, 0, dy),
    longestSlide(body, 0, dy, { measure: 'length', endsWithFace: true, stops: slopes.limits }),
  );
  // Where an arc stands upright, following it and leaving it are as near. The earlier option wins a tie.
  let best: Leg | null = null;
  let nearest = Infinity;
  for (const leg of options) {
    const distance = leg && isUseful(leg.dx, leg.dy) ? lengthOf(leg.dx - dx, leg.dy - dy) : Infinity;
    if (distance < nearest - body.noise) [best, nearest] = [leg, distance];
  }
  return best;
}

/** Slips a rising body sideways, by at most `reach`, to where no ceiling is above it. It says whether it did. */
function slipPastCorner(body: Body, reach: number, towardX: number, up: number): boolean {
  const start = body.x;
  const slip = (side: number): boolean => {
    // Past one tile of the ceiling there may be another.
    for (let count = 0; count < MAX_LEGS; count++) {
      const boxes = body.blockersOf(0, up).map(({ obstacle }) => obstacle.box());
      if (boxes.length === 0) return true;
      const end = side * Math.max(...boxes.map(({ minX, maxX }) => (side > 0 ? maxX : -minX)));
      if (
        Math.abs(end - start) > reach + TOUCH_DISTANCE ||
        side * (end - body.x) <= body.noise ||
        body.advance(end - body.x, 0) < 1
      )
        return false;
    }
    return false;
  };
  const distanceTo = (side: number): number =>
    body.probe(() => (slip(side) ? Math.abs(body.x - start) : Infinity));
  const preferred = Math.sign(towardX) || 1;
  const side = distanceTo(-preferred) < distanceTo(preferred) - body.noise ? -preferred : preferred;
  return body.tries(() => slip(side));
}

/** Whether a blocked body has come onto the ground. A ledge that it meets corner to corner counts, as does a ramp that rises faster than it. */
function isLanding(body: Body, dx: number, dy: number, walking: WalkSettings): boolean {
  const { slopes } = walking;
  const isFalling = dy * slopes.up <= 0;
  if (isFalling && (body.floor !== null || riserUnder(body, walking, true))) return true;
  const meetsFloor = body.manifolds.some(
    (manifold) =>
      body.isBlockedBy(manifold, dx, dy) &&
      manifold.faces.some(
        (face) =>
          slopes.isWalkable(face) &&
          face.nx * dx + face.ny * dy < 0 &&
          exposedFaces(body.manifolds).some((one) => one.face === face),
      ),
  );
  return meetsFloor && Math.abs(dx) > body.noise && lowestLeg(body, dx, walking) !== null;
}

/**
 * Moves by (dx, dy), leg by leg. Whatever blocks a leg is one of three things. A ceiling ends the rise,
 * unless the body can slip past its corner. The ground ends the flight, and the rest of `dx` is walked.
 * Anything else is too steep for either, and deflects the move.
 */
export function fly(
  body: Body,
  dx: number,
  dy: number,
  walking: WalkSettings,
  cornerCorrection = 0,
): Momentum {
  const { slopes } = walking;
  const { up } = slopes;
  const momentum = { keepsX: true, keepsY: true, hasLanded: false };
  let goalX = body.x + dx;
  let slipLeft = cornerCorrection;
  let restX = dx;
  let restY = dy;
  /** The share of the move that is left. A slide takes its run from this, so that joints in the face change nothing. */
  let left = 1;
  for (let count = 0; count < MAX_LEGS && Math.abs(restX) + Math.abs(restY) > body.noise; count++) {
    let leg = straightLeg(body, restX, restY);
    if (!leg && restY * up > 0 && slopes.ceilingAmong(body.manifolds)) {
      const { x } = body;
      if (slipLeft > 0 && slipPastCorner(body, slipLeft, dx, up)) {
        goalX += body.x - x;
        slipLeft -= Math.max(QUANTUM, Math.abs(body.x - x));
      } else {
        body.press(restX, restY);
        momentum.keepsY = false;
        restY = 0;
      }
      continue;
    }
    if (!leg) {
      body.press(restX, restY);
      if (isLanding(body, restX, restY, walking)) {
        const goalY = body.y + restY;
        const isWhole = walk(body, restX, walking);
        if (isWhole || restY * up <= 0 || (goalY - body.y) * up <= body.noise)
          return { keepsX: isWhole && momentum.keepsX, keepsY: false, hasLanded: true };
        // A wall ended the ramp below where the body would have risen to, so it rises on.
        [goalX, restX, restY] = [body.x, 0, goalY - body.y];
        momentum.keepsX = false;
        continue;
      }
      leg = deflect(body, restY * up < 0 ? dx * left : restX, restY, slopes);
      if (!leg) return { keepsX: false, keepsY: false, hasLanded: false };
      if ((restX - leg.dx) * Math.sign(restX) > body.noise) momentum.keepsX = false;
    }
    const isSlidingDown = leg.arc !== null && restY * up < 0 && !body.canStart(0, restY);
    const hasRunLeft = Math.abs(restX) > body.noise;
    const fraction = take(body, hasRunLeft && !isSlidingDown ? cutAtX(leg, goalX) : leg);
    // A steep face may have slid it past its goal, and it does not turn back for that.
    const toGoal = Math.max(0, (goalX - body.x) * Math.sign(dx));
    left *= 1 - fraction;
    restX = Math.sign(dx) * (momentum.keepsX ? toGoal : Math.min(toGoal, Math.abs(dx) * left));
    restY *= 1 - fraction;
  }
  return momentum;
}
