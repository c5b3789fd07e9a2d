// The second half of a platformer's step: it reads its ground contact again, and works out what it keeps of its velocity.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import type { Shape } from '../../shape/shape.js';
import type { SolidHit } from '../world/world.js';
import { detourUp } from './fly.js';
import type { StepRequest, StepStart } from './step-start.js';
import type { RideEnd } from './ride.js';
import type { GroundContact } from './stairs.js';
import { airborneState, type Draft, type PlatformerState, STATE_VERSION } from './state.js';
import { groundAt, isOnLadder, jumpsInAir, supportOf } from './support.js';
import type { MoveState } from './move-state.js';

type State = PlatformerState;

/** What a step gives, with solids still by their ids. */
export interface StepEnd {
  readonly state: State;
  readonly floor: SolidHit | null;
  readonly wall: SolidHit | null;
  readonly ceiling: SolidHit | null;
  readonly impact: Vec2;
}

/** What a body touches at the end of its travel. */
interface Touches {
  readonly floor: GroundContact | null;
  readonly wall: ContactFace | null;
  readonly ceiling: ContactFace | null;
}

export function trappedEnd(shape: Shape, up: Vec2): StepEnd {
  return {
    state: { ...airborneState(shape as AnyShape, 0, up), trapped: true },
    floor: null,
    wall: null,
    ceiling: null,
    impact: Vec2.ZERO,
  };
}

export function endStep(
  shape: Shape,
  request: StepRequest,
  start: StepStart,
  moveState: MoveState,
  rideEnd: RideEnd,
): StepEnd {
  const { state, input, settings, dt } = request;
  const { rules, takesOff, climbs, rise, base } = start;
  const { slopes } = settings;
  const { location, context } = rideEnd.body;
  const perDt = dt > 0 ? 1 / dt : 0;
  /** How fast the body would close in on a surface, were nothing to stop it. */
  const riseAgainst = (contact: ContactFace): number =>
    rise + dot(base, slopes.up) - dot(context.velocityOf(contact), slopes.up) * perDt;

  // A body that has stood all along meets its floor by its weight.
  const weight = slopes.vector(0, rise * dt);
  if (start.support.ground && rise < 0 && moveState.mode === 'ground')
    rideEnd.body.reportBlockers(weight.x, weight.y);

  // A step may end on a corner that the next one goes round.
  const overhead = slopes.ceilingOf(location);
  const isSlipping =
    overhead &&
    rise > 0 &&
    !climbs &&
    moveState.keepsRise &&
    detourUp(location, moveState, settings.cornerCorrection);
  const ceiling = isSlipping ? null : overhead;
  const bumps = ceiling !== null && riseAgainst(ceiling) > 0;
  const staysRising = rise > 0 && moveState.keepsRise && !bumps;
  const isJumping = (takesOff || state.isJumping) && !climbs && staysRising;
  const isLeavingLadder = isJumping && (state.isLeavingLadder || (takesOff && start.support.onLadder));
  const floor = moveState.ground ?? (staysRising && !climbs ? null : groundAt(location, rules, null, climbs));
  const grip = {
    climb: input.climb,
    isJumping,
    isLeavingLadder,
    wasOnLadder: climbs,
    isOnGround: floor !== null,
  };
  const { isHeld, onLadder } = supportOf(
    location,
    slopes,
    floor,
    staysRising && !climbs,
    !takesOff && isOnLadder(location, settings, grip),
  );
  const perch = floor?.manifold.faces.length === 1 ? floor.manifold : undefined;
  const side = Math.sign(
    input.run + start.conveyor + dot(base, slopes.right) - dot(rideEnd.frame, slopes.right) * perDt,
  );
  const wall = slopes.wallOf(location, side, perch) ?? (ceiling ? null : moveState.barrier);

  const ceilingSpeed = bumps ? dot(context.velocityOf(ceiling), slopes.up) : moveState.ceilingSpeed;
  const stopper = bumps ? ceiling : floor;
  const isStopped = !moveState.keepsRise || bumps || (floor !== null && rise < 0);
  const isOffTheTop = climbs && rise > 0 && (moveState.rise === 0 || !onLadder);
  const kept = isHeld ? Vec2.ZERO : inheritedAfter(request, start, moveState, rideEnd, wall);
  // A body that drops through a sinking platform keeps that speed. Otherwise the platform would get away from under it.
  const sinking =
    start.drops && start.isCarried && !isHeld && !settings.inheritVelocity
      ? Math.min(0, dot(base, slopes.up))
      : 0;
  const velocity = slopes.vector(
    moveState.keepsRun ? input.run : 0,
    !isHeld && ceilingSpeed !== null && moveState.mode !== 'ground'
      ? ceilingSpeed * perDt
      : (isStopped || isOffTheTop ? 0 : rise) + dot(kept, slopes.up) + sinking,
  );
  const wallSpeed = dot(wall ? context.velocityOf(wall) : rideEnd.frame, slopes.right) * perDt;
  const impact = slopes.vector(
    moveState.keepsRun ? 0 : input.run + dot(base, slopes.right) - wallSpeed,
    !isStopped
      ? 0
      : stopper
        ? riseAgainst(stopper)
        : rise + dot(base, slopes.up) - (ceilingSpeed ?? dot(rideEnd.frame, slopes.up)) * perDt,
  );

  const airTime = isHeld ? 0 : (start.support.isHeld ? 0 : state.airTime) + dt;
  const jumpsLeft = isHeld
    ? settings.jumps
    : jumpsInAir(start.jumps - +takesOff, staysRising ? Infinity : airTime, settings);
  const next: Draft = {
    version: STATE_VERSION,
    shape: shape as AnyShape,
    velocity: new Vec2(velocity.x, velocity.y),
    onFloor: floor !== null,
    onWall: wall !== null,
    onCeiling: ceiling !== null,
    onLadder,
    canJump: jumpsLeft > 0,
    trapped: false,
    jumpsLeft,
    airTime,
    isJumping,
    isLeavingLadder,
    isDropping: start.drops && !isHeld && location.isIn(location.cache.oneWays),
    inheritedX: kept.x + 0,
    inheritedY: kept.y + 0,
    up: slopes.up,
  };
  return reportOf(next, { floor, wall, ceiling }, new Vec2(impact.x, impact.y));
}

/** The velocity that a body in the air keeps from what carried it. A wall that stops it leaves it the wall's speed. */
function inheritedAfter(
  { settings: { slopes, inheritVelocity }, dt }: StepRequest,
  { base, isCarried }: StepStart,
  { keepsRun, carriedRun }: MoveState,
  { body, frame, carried }: RideEnd,
  wall: ContactFace | null,
): XY {
  if (!inheritVelocity && (isCarried || base === Vec2.ZERO)) return Vec2.ZERO;
  if (dt === 0) return base;
  const run = keepsRun
    ? dot(frame, slopes.right) + carriedRun
    : dot(wall ? body.context.velocityOf(wall) : frame, slopes.right);
  return slopes.vector(run / dt, carried ? dot(carried, slopes.up) / dt : dot(base, slopes.up));
}

function reportOf(state: State, { floor, wall, ceiling }: Touches, impact: Vec2): StepEnd {
  const metAt = ({ manifold }: ContactFace, x: number, y: number): SolidHit => ({
    id: manifold.obstacle.id,
    normal: new Vec2(x, y),
    point: manifold.point,
  });
  return {
    state,
    floor: floor && metAt(floor, floor.normal.x, floor.normal.y),
    wall: wall && metAt(wall, wall.face.nx, wall.face.ny),
    ceiling: ceiling && metAt(ceiling, ceiling.face.nx, ceiling.face.ny),
    impact,
  };
}
