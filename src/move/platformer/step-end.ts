// The last part of a platformer's step. It reads what the body touches, and works out what is left of its velocity.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import type { Shape } from '../../shape/shape.js';
import type { SolidHit } from '../world/world.js';
import { detourUp } from './fly.js';
import { isOnLadder } from './ladder.js';
import type { MoveState } from './move-state.js';
import { nextState } from './next-state.js';
import type { RideEnd } from './ride.js';
import { airborneState, type PlatformerState } from './state.js';
import type { StepRequest, StepStart } from './step-start.js';
import { groundAt, type Support, supportOf } from './support.js';

/** What a step gives, with solids still by their ids. */
export interface StepEnd {
  readonly state: PlatformerState;
  readonly moved: Vec2;
  readonly floor: SolidHit | null;
  readonly wall: SolidHit | null;
  readonly ceiling: SolidHit | null;
  readonly impact: Vec2;
  readonly log: readonly SolidHit[];
}

/** A step whose move is over. */
export interface FinishedMove extends RideEnd {
  readonly request: StepRequest;
  readonly start: StepStart;
  readonly moveState: MoveState;
}

/** What a body touches at the end of its move, and what that means for its rise. */
interface Touches extends Support {
  readonly wall: ContactFace | null;
  readonly ceiling: ContactFace | null;
  /** The ceiling, if the body is moving into it. */
  readonly bumped: ContactFace | null;
  readonly isRising: boolean;
  readonly isJumping: boolean;
  readonly isLeavingLadder: boolean;
}

export function trappedEnd(shape: Shape, moved: Vec2, up: Vec2, log: readonly SolidHit[]): StepEnd {
  const state = { ...airborneState(shape as AnyShape, 0, up), trapped: true };
  return { state, moved, floor: null, wall: null, ceiling: null, impact: Vec2.ZERO, log };
}

export function endStep(shape: Shape, moved: Vec2, move: FinishedMove): StepEnd {
  const { request, start, body } = move;
  const touches = touchesOf(move);
  const { ground, wall, ceiling, isHeld, isRising } = touches;
  const inherited = isHeld ? Vec2.ZERO : inheritedAfter(move, wall);
  const { velocity, impact } = velocityAfter(move, touches, inherited);
  const jumps = start.takesOff ? start.jumps - 1 : start.jumps;
  const state = nextState(request, {
    shape,
    velocity,
    wasHeld: start.support.isHeld,
    isHeld,
    isRising,
    jumps,
  });
  state.onFloor = ground !== null;
  state.onWall = wall !== null;
  state.onCeiling = ceiling !== null;
  state.onLadder = touches.onLadder;
  state.isJumping = touches.isJumping;
  state.isLeavingLadder = touches.isLeavingLadder;
  state.isDropping = start.drops && !isHeld && body.location.isIn(body.location.cache.oneWays);
  // Adding 0 turns -0 into 0, as JSON would.
  state.inheritedX = inherited.x + 0;
  state.inheritedY = inherited.y + 0;
  return {
    state,
    moved,
    floor: ground && hitOf(ground, ground.normal),
    wall: wall && hitOf(wall),
    ceiling: ceiling && hitOf(ceiling),
    impact,
    log: body.context.log,
  };
}

function touchesOf(move: FinishedMove): Touches {
  const {
    request: { state, input, settings, dt },
    start,
    moveState,
    body,
  } = move;
  const { rules, takesOff, climbs, rise } = start;
  const { slopes } = settings;
  const { location } = body;

  // A body that has stood on the ground for the whole step meets that ground by its weight.
  const weight = slopes.vector(0, rise * dt);
  if (start.support.ground && rise < 0 && moveState.mode === 'ground')
    body.reportBlockers(weight.x, weight.y);

  // A corner overhead is no ceiling if corner correction will take the body round it in the next step.
  const overhead = slopes.ceilingOf(location);
  const keepsRising = rise > 0 && moveState.keepsRise;
  const isSlipping =
    overhead && keepsRising && !climbs && detourUp(location, moveState, settings.cornerCorrection);
  const ceiling = isSlipping ? null : overhead;
  const bumped = ceiling && speedsAgainst(move, body.context.velocityOf(ceiling)).rise > 0 ? ceiling : null;

  const isRising = keepsRising && !bumped;
  const isFlyingUp = isRising && !climbs;
  const isJumping = isFlyingUp && (takesOff || state.isJumping);
  const isLeavingLadder = isJumping && (state.isLeavingLadder || (takesOff && start.support.onLadder));
  const ground = moveState.ground ?? (isFlyingUp ? null : groundAt(location, rules, null, climbs));
  const grip = {
    climb: input.climb,
    isJumping,
    isLeavingLadder,
    wasOnLadder: climbs,
    isOnGround: ground !== null,
  };
  const onLadder = !takesOff && isOnLadder(location, settings, grip);
  const { isHeld } = supportOf(location, slopes, ground, isFlyingUp, onLadder);

  // A round body may stand on the steep part of a step's corner. That is its ground, and not a wall.
  const perch = ground?.manifold.faces.length === 1 ? ground.manifold : undefined;
  const side = Math.sign(speedsAgainst(move, move.frame).run + start.conveyor);
  const wall = slopes.wallOf(location, side, perch) ?? (ceiling ? null : moveState.barrier);
  return { ground, onLadder, isHeld, wall, ceiling, bumped, isRising, isJumping, isLeavingLadder };
}

/** The velocity that the body keeps, and the velocity that contacts took from it. Both are per unit of `dt`. */
function velocityAfter(
  move: FinishedMove,
  { ground, wall, bumped, isHeld, onLadder }: Touches,
  inherited: XY,
): Record<'velocity' | 'impact', Vec2> {
  const {
    request: { input, settings, dt },
    start,
    moveState,
    body: { context },
    frame,
  } = move;
  const { slopes } = settings;
  const { rise, climbs } = start;
  const ceilingVelocity = bumped ? context.velocityOf(bumped) : moveState.ceilingVelocity;
  const isStopped = !moveState.keepsRise || bumped !== null || (ground !== null && rise < 0);
  const isOffLadderTop = climbs && rise > 0 && (moveState.rise === 0 || !onLadder);

  let endRise = (isStopped || isOffLadderTop ? 0 : rise) + dot(inherited, slopes.up);
  // A body that bumps a ceiling goes on at that ceiling's own speed.
  if (!isHeld && ceilingVelocity && moveState.mode !== 'ground')
    endRise = dt > 0 ? ceilingVelocity.dot(slopes.up) / dt : 0;
  // A body that drops through a sinking platform keeps the platform's speed. Otherwise the platform would outrun it.
  else if (!isHeld && start.drops && start.startsHeld && !settings.inheritVelocity)
    endRise += Math.min(0, dot(start.base, slopes.up));

  const stopper = bumped ?? ground;
  const stopperVelocity = stopper ? context.velocityOf(stopper) : (ceilingVelocity ?? frame);
  return {
    velocity: slopes.vector(moveState.keepsRun ? input.run : 0, endRise),
    impact: slopes.vector(
      moveState.keepsRun ? 0 : speedsAgainst(move, wall ? context.velocityOf(wall) : frame).run,
      isStopped ? speedsAgainst(move, stopperVelocity).rise : 0,
    ),
  };
}

/** The velocity with which the body set out, relative to a surface whose velocity is given per step. */
function speedsAgainst({ request, start }: FinishedMove, surface: Vec2): Record<'run' | 'rise', number> {
  const { input, settings, dt } = request;
  const along = (own: number, axis: Vec2): number =>
    own + dot(start.base, axis) - (dt > 0 ? dot(surface, axis) / dt : 0);
  return { run: along(input.run, settings.slopes.right), rise: along(start.rise, settings.slopes.up) };
}

/** The velocity that a body in the air keeps from the platform that carried it. A wall that stops the body gives it the wall's speed. */
function inheritedAfter(
  { request, start, moveState, body, frame, carrierVelocity }: FinishedMove,
  wall: ContactFace | null,
): XY {
  const {
    settings: { slopes, inheritVelocity },
    dt,
  } = request;
  const { base, startsHeld } = start;
  if (!inheritVelocity && (startsHeld || base === Vec2.ZERO)) return Vec2.ZERO;
  if (dt === 0) return base;
  const run = moveState.keepsRun
    ? dot(frame, slopes.right) + moveState.carriedRun
    : dot(wall ? body.context.velocityOf(wall) : frame, slopes.right);
  return slopes.vector(
    run / dt,
    carrierVelocity ? dot(carrierVelocity, slopes.up) / dt : dot(base, slopes.up),
  );
}

function hitOf({ manifold, face }: ContactFace, normal: XY = { x: face.nx, y: face.ny }): SolidHit {
  return { id: manifold.obstacle.id, normal: Vec2.from(normal), point: manifold.point };
}
