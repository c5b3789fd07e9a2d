// The first half of a platformer's step: it reads its footing, adds gravity, and picks a mode.
import { finite } from '../../math/input.js';
import { ANGLE_NOISE } from '../../math/tolerance.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import type { Body } from '../body.js';
import type { Spot } from '../spot.js';
import { beltUnder } from './belts.js';
import { ladderAt } from './ladder.js';
import type { PlatformerInput } from './options.js';
import { carriedPointOf, carrierOf } from './ride.js';
import type { Settings } from './settings.js';
import type { PlatformerState } from './state.js';
import { groundAt, isOnLadder, jumpsInAir, type Support, supportOf } from './support.js';
import type { Gait, Travel } from './travel.js';
import { isCarriedBack } from './walk.js';

/** One step of one character, as it was asked for. */
export interface Order {
  readonly state: PlatformerState;
  readonly input: Required<PlatformerInput>;
  readonly settings: Settings;
  readonly dt: number;
}

/** How a body sets out. Speeds are per unit of `dt`, and `rise` is along `up`. */
export interface Outset {
  readonly gait: Gait;
  readonly support: Support;
  /** The jumps that it has before this step, and whether it makes one. */
  readonly jumps: number;
  readonly takesOff: boolean;
  readonly climbs: boolean;
  readonly drops: boolean;
  /** The velocity that its own is relative to: that of what holds it, or else what it has inherited. */
  readonly base: Vec2;
  readonly isCarried: boolean;
  readonly rise: number;
  /** The speed of the belt that it stands on. */
  readonly belt: number;
}

export function inheritedOf({ inheritedX, inheritedY }: Order['state']): Vec2 {
  return inheritedX === 0 && inheritedY === 0
    ? Vec2.ZERO
    : new Vec2(finite(inheritedX, 'state.inheritedX'), finite(inheritedY, 'state.inheritedY'));
}

/** The speed along `up` that carries over. A body that stands has none, however `up` has turned, unless its user gave it some. */
export function riseOf({ state: { velocity, onFloor, up }, settings: { slopes } }: Order): number {
  const rise = onFloor ? velocity.dot(up) : dot(velocity, slopes.up);
  return Math.abs(rise) > ANGLE_NOISE * (Math.abs(velocity.x) + Math.abs(velocity.y)) ? rise : 0;
}

export function afterGravity(rise: number, { settings: { gravity, maxFallSpeed }, dt }: Order): number {
  return Math.max(rise - gravity * dt, -maxFallSpeed);
}

function gaitOf({ state, input, settings: { slopes, stepHeight, snap, grabLadder }, dt }: Order): Gait {
  const grabs = input.climb !== 0 || state.onLadder || grabLadder === 'touch';
  return {
    slopes,
    stepHeight,
    stepDown: snap ?? stepHeight,
    snap,
    ridesBelts: true,
    grabs,
    run: input.run * dt,
    dt,
  };
}

/** Lets the body through one-way floors if it drops or climbs down, and says whether it is dropping through one. */
function passOneWays(body: Body, { state, input: { drop, climb }, settings }: Order): boolean {
  const wasOnFloor = drop && settings.slopes.floorOf(body.spot) !== null;
  if (drop || (climb < 0 && ladderAt(body.spot, settings.slopes))) body.setPassesFloors(true);
  return wasOnFloor || state.isDropping;
}

/** The normal of the face that a body stands on before it turns, if it stands. */
export function groundNormalAt(spot: Spot, order: Order): XY | null {
  const { state, input } = order;
  const face =
    afterGravity(ownRiseOf(order), order) > 0
      ? null
      : groundAt(spot, gaitOf(order), state.onFloor ? Math.sign(input.run) : null, false)?.face;
  return face ? { x: face.nx, y: face.ny } : null;
}

/** How far a rider turns in this step, in radians. A ball need not turn, and then the turn of its `up` counts. */
export function turnOf({ state, input, settings }: Order): number {
  return input.turn || -settings.slopes.up.cross(state.up);
}

/** The speed along `up`, less what it has inherited. */
function ownRiseOf(order: Order): number {
  return riseOf(order) - dot(inheritedOf(order.state), order.settings.slopes.up);
}

export function outsetOf(body: Body, order: Order): Outset {
  const { state, input, settings, dt } = order;
  const { slopes } = settings;
  const gait = gaitOf(order);
  const inherited = inheritedOf(state);
  const oldRise = ownRiseOf(order);
  // A body that is still rising, as one is that passes a one-way floor or leaves a spring, stands on nothing.
  const isRising = !state.onLadder && afterGravity(oldRise, order) > 0;
  // What it was on carries it for this step, also if it is about to drop, slide or be launched from there.
  const underfoot =
    state.airTime === 0 && body.context.trail ? carrierOf(body.spot, slopes, false) : undefined;
  const wantsDrop = passOneWays(body, order);
  const { spot, context } = body;
  const walking = state.onFloor ? Math.sign(input.run) : null;
  const ground = isRising ? null : groundAt(spot, gait, walking, state.onLadder && !state.onFloor);
  const grip = {
    climb: input.climb,
    isJumping: state.isJumping,
    isLeavingLadder: state.isLeavingLadder && isRising,
    wasOnLadder: state.onLadder,
    isOnGround: ground !== null,
  };
  const support = supportOf(spot, slopes, ground, isRising, isOnLadder(spot, settings, grip));

  const jumps = support.isHeld
    ? settings.jumps
    : jumpsInAir(state.jumpsLeft, isRising ? Infinity : state.airTime, settings);
  const takesOff = input.jump > 0 && jumps > 0;
  // Against a belt that is faster than its run, it would only run off a ladder and be carried back.
  const climbs = support.onLadder && !takesOff && !(input.climb > 0 && ground && isCarriedBack(spot, gait));
  const fallsFrom = takesOff ? input.jump : ground ? Math.max(oldRise, 0) : oldRise;
  const rise = climbs ? input.climb : afterGravity(fallsFrom, order);

  const isOnLadderAlone = support.onLadder && (!ground || (climbs && rise > 0));
  const carrier = context.trail && support.isHeld ? carrierOf(spot, slopes, isOnLadderAlone) : underfoot;
  const carrierAngle = (id: number): number => (context.world.motionOf(id)?.angularVelocity ?? 0) * dt;
  const carried =
    carrier === undefined
      ? null
      : context.world
          .velocityAt(
            carrier,
            carriedPointOf(spot.cache.spec.subject as Shape, slopes.up, turnOf(order), carrierAngle(carrier)),
          )
          .scale(1 / dt);
  return {
    gait,
    support,
    jumps,
    takesOff,
    climbs,
    drops: wantsDrop && !ground && !climbs && rise < 0,
    base: carried ?? (support.isHeld ? Vec2.ZERO : inherited),
    isCarried: support.isHeld || carried !== null,
    rise,
    belt: !ground || (climbs && rise > 0) ? 0 : beltUnder(spot, ground, gait),
  };
}

/** The travel that an outset leads to, for a body that has the velocity `base` within its frame. */
export function travelOf(
  { gait, support, climbs, drops, rise, belt }: Outset,
  base: Vec2,
  settings: Settings,
): Travel {
  const { slopes, dt } = gait;
  return {
    mode: support.ground && rise <= 0 ? 'ground' : climbs ? 'ladder' : drops ? 'dropping' : 'air',
    gait: climbs && rise > 0 ? { ...gait, ridesBelts: false } : gait,
    drift: (belt + dot(base, slopes.right)) * dt,
    rise: (rise + dot(base, slopes.up)) * dt,
    riseLeft: 1,
    keepsRun: true,
    keepsRise: true,
    ceilingSpeed: null,
    hasWalked: false,
    footing: null,
    barrier: null,
    cornerCorrection: climbs ? 0 : settings.cornerCorrection,
    ledgeCorrection: climbs ? 0 : settings.ledgeCorrection,
  };
}
