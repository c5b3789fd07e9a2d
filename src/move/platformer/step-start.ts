// The part of a platformer's step before it moves. It reads what holds the body up, applies a jump and gravity, and picks a
// mode.
import { finite } from '../../math/input.js';
import { ANGLE_NOISE } from '../../math/tolerance.js';
import { dot, Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import type { Body } from '../body/body.js';
import type { Location } from '../body/location.js';
import { conveyorUnder } from './conveyors.js';
import { isOnLadder, ladderAt } from './ladder.js';
import type { GroundRules, MoveState } from './move-state.js';
import { jumpsInAir } from './next-state.js';
import type { PlatformerInput } from './options.js';
import type { Settings } from './settings.js';
import type { PlatformerState } from './state.js';
import { carriedPointOf, carrierOf, groundAt, setDown, type Support, supportOf } from './support.js';
import { isCarriedBack } from './walk.js';

/** All that the caller gives for one step of one character. */
export interface StepRequest {
  readonly state: PlatformerState;
  readonly input: Required<PlatformerInput>;
  readonly settings: Settings;
  readonly dt: number;
}

/** How a body begins its move. Speeds are per unit of `dt`, except in `rules`, where they are per step. */
export interface StepStart {
  readonly rules: GroundRules;
  readonly support: Support;
  /** How many jumps the body has before this step, and whether it jumps in this step. */
  readonly jumps: number;
  readonly takesOff: boolean;
  readonly climbs: boolean;
  readonly drops: boolean;
  /**
   * The velocity to which the body's run and `rise` are added. For a body that stands, it is that of the solid which carries
   * it, and it counts for the whole step in which the body jumps off. For a body in the air, it is zero, or with
   * `inheritVelocity`, the velocity of the solid that the body left.
   */
  readonly base: Vec2;
  /** Whether it starts the step on a floor or a ladder, moving or still, even if it then leaves that. */
  readonly startsHeld: boolean;
  /** Its speed along `up`, relative to `base`, after its jump and gravity. */
  readonly rise: number;
  /** The speed of the conveyor that it stands on. */
  readonly conveyor: number;
}

/** The velocity that a body in the air has kept from the solid that it left. `endStep` keeps it only with `inheritVelocity`. */
export function inheritedOf({ inheritedX, inheritedY }: StepRequest['state']): Vec2 {
  return inheritedX === 0 && inheritedY === 0
    ? Vec2.ZERO
    : new Vec2(finite(inheritedX, 'state.inheritedX'), finite(inheritedY, 'state.inheritedY'));
}

/**
 * The speed along `up` from the last step, including what the body has inherited. For a standing body it is measured along
 * the last step's `up`, so that a turn of `up` does not change a run into a rise.
 */
export function riseOf({ state: { velocity, onFloor, up }, settings: { slopes } }: StepRequest): number {
  const rise = onFloor && up !== slopes.up ? velocity.dot(up) : dot(velocity, slopes.up);
  return Math.abs(rise) > ANGLE_NOISE * (Math.abs(velocity.x) + Math.abs(velocity.y)) ? rise : 0;
}

export function afterGravity(rise: number, { settings: { gravity, maxFallSpeed }, dt }: StepRequest): number {
  return Math.max(rise - gravity * dt, -maxFallSpeed);
}

function groundRulesOf({
  state,
  input,
  settings: { slopes, stepHeight, snap, grabLadder },
  dt,
}: StepRequest): GroundRules {
  const grabsLadder = input.climb !== 0 || state.onLadder || grabLadder === 'touch';
  return {
    slopes,
    stepHeight,
    stepDown: snap ?? stepHeight,
    snap,
    ridesConveyors: true,
    grabsLadder,
    run: input.run * dt,
    dt,
  };
}

/** Lets the body through one-way floors if it drops or climbs down, and says whether it is dropping through one. */
function passOneWays(body: Body, { state, input: { drop, climb }, settings }: StepRequest): boolean {
  const wasOnFloor = drop && settings.slopes.floorOf(body.location) !== null;
  if (drop || (climb < 0 && ladderAt(body.location, settings.slopes))) body.setPassesFloors(true);
  return wasOnFloor || state.isDropping;
}

/** The move that sets a body down after its turn, on the ground that it stood on before. */
export function keepFooting(before: Location, after: Location, height: number, request: StepRequest): Vec2 {
  const { state, input } = request;
  const rules = groundRulesOf(request);
  const isRising = afterGravity(ownRiseOf(request), request) > 0;
  const ground = !isRising && groundAt(before, rules, state.onFloor ? Math.sign(input.run) : null, false);
  return ground ? setDown(after, { x: ground.face.nx, y: ground.face.ny }, height, rules) : Vec2.ZERO;
}

/**
 * How far the body turns in this step, in radians. A ball on a planet is given a new `up` but no `turn`, so the change of
 * `up` is used then.
 */
export function turnOf({ state, input, settings }: StepRequest): number {
  return input.turn || -settings.slopes.up.cross(state.up);
}

/** The speed along `up`, less what it has inherited. */
function ownRiseOf(request: StepRequest): number {
  return riseOf(request) - dot(inheritedOf(request.state), request.settings.slopes.up);
}

export function startStep(body: Body, request: StepRequest): StepStart {
  const { state, input, settings, dt } = request;
  const { slopes } = settings;
  const rules = groundRulesOf(request);
  const inherited = inheritedOf(state);
  const oldRise = ownRiseOf(request);
  // A body that is still rising, as one is that passes a one-way floor or leaves a spring, stands on nothing.
  const isRising = !state.onLadder && afterGravity(oldRise, request) > 0;
  // The solid that the body stood on carries it for this step, even if the body is about to drop, slide or be launched from
  // it.
  const underfootId =
    state.airTime === 0 && body.context.isAmongMoving ? carrierOf(body.location, slopes, false) : undefined;
  const wantsDrop = passOneWays(body, request);
  const { location, context } = body;
  // Only a body that walked here may stand on a slanted riser. One that comes from the air has no `walking` side.
  const walking = state.onFloor ? Math.sign(input.run) : null;
  const hangsOnLadder = state.onLadder && !state.onFloor;
  const ground = isRising ? null : groundAt(location, rules, walking, hangsOnLadder);
  const grip = {
    climb: input.climb,
    isJumping: state.isJumping,
    isLeavingLadder: state.isLeavingLadder && isRising,
    wasOnLadder: state.onLadder,
    isOnGround: ground !== null,
  };
  const support = supportOf(location, slopes, ground, isRising, isOnLadder(location, settings, grip));

  const jumps = support.isHeld
    ? settings.jumps
    : jumpsInAir(state.jumpsLeft, isRising ? Infinity : state.airTime, settings);
  const takesOff = input.jump > 0 && jumps > 0;
  // A body that stands on a conveyor which outruns it does not climb. It would run off the ladder, fall, and be carried
  // back.
  const climbs =
    support.onLadder && !takesOff && !(input.climb > 0 && ground && isCarriedBack(location, rules));
  const riseBeforeGravity = takesOff ? input.jump : ground ? Math.max(oldRise, 0) : oldRise;
  const rise = climbs ? input.climb : afterGravity(riseBeforeGravity, request);

  const isOnLadderAlone = support.onLadder && (!ground || (climbs && rise > 0));
  const carrierId =
    context.isAmongMoving && support.isHeld ? carrierOf(location, slopes, isOnLadderAlone) : underfootId;
  const carrierAngle = (id: number): number => (context.world.motionOf(id)?.angularVelocity ?? 0) * dt;
  // The world gives velocities per step, and `base` is per unit of `dt`.
  const baseOnCarrier =
    carrierId === undefined
      ? null
      : context.world
          .velocityAt(
            carrierId,
            carriedPointOf(
              location.cache.spec.subject as Shape,
              slopes.up,
              turnOf(request),
              carrierAngle(carrierId),
            ),
          )
          .scale(1 / dt);
  return {
    rules,
    support,
    jumps,
    takesOff,
    climbs,
    drops: wantsDrop && !ground && !climbs && rise < 0,
    base: baseOnCarrier ?? (support.isHeld ? Vec2.ZERO : inherited),
    startsHeld: support.isHeld || baseOnCarrier !== null,
    rise,
    conveyor: !ground || (climbs && rise > 0) ? 0 : conveyorUnder(location, ground, rules),
  };
}

/**
 * The `MoveState` with which a body begins. Its speeds are per step. `base` is added to its velocity. Give zero if the move
 * is made in a frame that has that velocity.
 */
export function initialMoveState(
  { rules, support, climbs, drops, rise, conveyor }: StepStart,
  base: Vec2,
  settings: Settings,
): MoveState {
  const { slopes, dt } = rules;
  return {
    mode: support.ground && rise <= 0 ? 'ground' : climbs ? 'ladder' : drops ? 'dropping' : 'air',
    rules: climbs && rise > 0 ? { ...rules, ridesConveyors: false } : rules,
    carriedRun: (conveyor + dot(base, slopes.right)) * dt,
    rise: (rise + dot(base, slopes.up)) * dt,
    // All of the step is still to come.
    riseTimeLeft: 1,
    keepsRun: true,
    keepsRise: true,
    ceilingVelocity: null,
    hasWalked: false,
    ground: null,
    barrier: null,
    cornerCorrection: climbs ? 0 : settings.cornerCorrection,
    ledgeCorrection: climbs ? 0 : settings.ledgeCorrection,
  };
}
