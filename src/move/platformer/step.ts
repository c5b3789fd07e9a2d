// One step of a platformer: it reads its footing, picks a mode, travels, and reads its footing again.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { ANGLE_NOISE, QUANTUM, TIME_SLOP } from '../../math/tolerance.js';
import { dot, Vec2 } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import type { Shape } from '../../shape/shape.js';
import { begin } from '../begin.js';
import type { Body } from '../body.js';
import type { MoveContext } from '../context.js';
import { placing } from '../settle.js';
import type { Met } from '../world.js';
import { beltUnder } from './belts.js';
import { fallFrom } from './climb.js';
import { detourUp } from './fly.js';
import { isInLadder, isInOrAtopLadder } from './ladder.js';
import { travelOn } from './modes.js';
import type { PlatformerInput } from './options.js';
import type { Settings } from './settings.js';
import { type Footing, footingAt } from './stairs.js';
import { airborneState, type PlatformerState, STATE_VERSION } from './state.js';
import type { Gait, Travel } from './travel.js';
import { isCarriedBack } from './walk.js';

type Input = Required<PlatformerInput>;
type State = PlatformerState<AnyShape>;

/** What a step gives, with solids still by their ids. */
export interface Outcome {
  readonly state: State;
  readonly floor: Met | null;
  readonly wall: Met | null;
  readonly ceiling: Met | null;
  readonly impact: Vec2;
}

/** What holds a body up at the start or the end of a step. */
interface Support {
  readonly ground: Footing | null;
  readonly onLadder: boolean;
  /** Whether it may jump as from the ground. Wedged between steep faces, it may. */
  readonly isHeld: boolean;
}

/** One step of one character, from where moving solids and its turn have left it. Speeds called `rise` are along `up`. */
class Step {
  private readonly body: Body;
  private readonly state: State;
  private readonly input: Input;
  private readonly settings: Settings;
  private readonly dt: number;
  private readonly gait: Gait;

  constructor(body: Body, state: State, input: Input, settings: Settings, dt: number) {
    this.body = body;
    this.state = state;
    this.input = input;
    this.settings = settings;
    this.dt = dt;
    const { slopes, stepHeight, snap } = settings;
    this.gait = {
      slopes,
      stepHeight,
      stepDown: snap ?? 0,
      snap,
      ridesBelts: true,
      grabs: input.climb !== 0 || state.onLadder || settings.grabLadder === 'touch',
      run: input.run * dt,
      dt,
    };
  }

  run(shape: Shape, carried: Vec2 | null): Outcome {
    const { body, state, input, settings, dt } = this;
    const { slopes } = settings;

    // A body that is still rising, as one is that passes a one-way floor or leaves a spring, stands on nothing.
    const oldRise = riseOf(state, settings);
    const isRising = !state.onLadder && afterGravity(oldRise, settings, dt) > 0;
    const wantsDrop = this.passOneWays();
    const walking = state.onFloor ? Math.sign(input.run) : null;
    const ground = isRising ? null : this.groundOf(walking, state.onLadder && !state.onFloor);
    const before = this.supportOf(
      ground,
      isRising,
      this.isOnLadder(state.isJumping, state.onLadder, ground !== null),
    );
    const jumps = before.isHeld
      ? settings.jumps
      : jumpsInAir(state.jumpsLeft, isRising ? Infinity : state.airTime, settings);
    const takesOff = input.jump > 0 && jumps > 0;
    // Against a belt that is faster than its run, it would only run off a ladder and be carried back.
    const climbs =
      before.onLadder && !takesOff && !(input.climb > 0 && ground && isCarriedBack(body.spot, this.gait));
    const fallsFrom = takesOff ? input.jump : ground ? Math.max(oldRise, 0) : oldRise;
    const rise = climbs ? input.climb : afterGravity(fallsFrom, settings, dt);
    const drops = wantsDrop && !ground && !climbs && rise < 0;
    const inheritedRun = before.isHeld ? 0 : inheritedOf(state).dot(slopes.right);
    const drift = !ground ? inheritedRun : climbs && rise > 0 ? 0 : beltUnder(body.spot, ground, this.gait);
    const travel: Travel = {
      mode: ground && rise <= 0 ? 'ground' : climbs ? 'ladder' : drops ? 'dropping' : 'air',
      gait: climbs && rise > 0 ? { ...this.gait, ridesBelts: false } : this.gait,
      drift: drift * dt,
      rise: rise * dt,
      riseLeft: 1,
      keepsRun: true,
      keepsRise: true,
      footing: null,
      barrier: null,
      cornerCorrection: climbs ? 0 : settings.cornerCorrection,
      ledgeCorrection: climbs ? 0 : settings.ledgeCorrection,
    };
    body.sense();
    travelOn(body, travel);

    // A step may end on a corner that the next one goes round.
    const overhead = slopes.ceilingOf(body.spot);
    const ceiling =
      overhead &&
      rise > 0 &&
      !climbs &&
      travel.keepsRise &&
      detourUp(body.spot, travel, settings.cornerCorrection)
        ? null
        : overhead;
    const staysRising = rise > 0 && travel.keepsRise && !ceiling;
    const isJumping = (takesOff || state.isJumping) && !climbs && staysRising;
    const landing = travel.footing ?? (staysRising && !climbs ? null : this.groundOf(null, climbs));
    const after = this.supportOf(
      landing,
      staysRising && !climbs,
      !takesOff && this.isOnLadder(isJumping, climbs, landing !== null),
    );
    const isStopped = !travel.keepsRise || (rise < 0 ? landing !== null : ceiling !== null);
    const isOffTheTop = climbs && rise > 0 && (travel.rise === 0 || !after.onLadder);
    const airTime = after.isHeld ? 0 : (before.isHeld ? 0 : state.airTime) + dt;
    const jumpsLeft = after.isHeld
      ? settings.jumps
      : jumpsInAir(jumps - +takesOff, staysRising ? Infinity : airTime, settings);
    const perch = landing?.manifold.faces.length === 1 ? landing.manifold : undefined;
    const wall =
      slopes.wallOf(body.spot, Math.sign(input.run + drift), perch) ?? (ceiling ? null : travel.barrier);

    // What carried it in this step counts from the next one on.
    const inherits = settings.inheritVelocity && !after.isHeld && ground !== null && dt > 0;
    const gained = inherits ? (carried ?? Vec2.ZERO).scale(1 / dt) : Vec2.ZERO;
    const drifts = (settings.inheritVelocity || inheritedRun !== 0) && !after.isHeld && travel.keepsRun;
    const kept = slopes.vector(
      drifts ? (travel.drift === drift * dt ? drift : travel.drift / dt) + gained.dot(slopes.right) : 0,
      0,
    );
    const velocity = slopes.vector(
      travel.keepsRun ? input.run : 0,
      (isStopped || isOffTheTop ? 0 : rise) + gained.dot(slopes.up),
    );
    const impact = slopes.vector(travel.keepsRun ? 0 : input.run + inheritedRun, isStopped ? rise : 0);
    const next: Mutable<State> = {
      version: STATE_VERSION,
      shape: placing(shape, body) as AnyShape,
      velocity: new Vec2(velocity.x, velocity.y),
      onFloor: landing !== null,
      onWall: wall !== null,
      onCeiling: ceiling !== null,
      onLadder: after.onLadder,
      canJump: jumpsLeft > 0,
      trapped: false,
      jumpsLeft,
      airTime,
      isJumping,
    };
    if (kept.x !== 0) next.inheritedX = kept.x;
    if (kept.y !== 0) next.inheritedY = kept.y;
    if (slopes.up !== settings.ownUp) next.up = slopes.up;
    if (drops && !after.isHeld && body.spot.isIn(body.spot.cache.oneWays)) next.isDropping = true;
    return {
      state: next,
      floor: landing && {
        id: landing.manifold.obstacle.id,
        normal: new Vec2(landing.normal.x, landing.normal.y),
        point: landing.manifold.point,
      },
      wall: metAt(wall),
      ceiling: metAt(ceiling),
      impact: new Vec2(impact.x, impact.y),
    };
  }

  /** Lets the body through one-way floors if it drops or climbs down, and says whether it is dropping through one. */
  private passOneWays(): boolean {
    const { body, input, state, settings } = this;
    const wasOnFloor = input.drop && settings.slopes.floorOf(body.spot) !== null;
    if (input.drop || (input.climb < 0 && this.isOnLadder(false, true, false))) body.setPassesFloors(true);
    return wasOnFloor || state.isDropping === true;
  }

  /** From a ladder, only a floor takes the body. */
  private groundOf(walking: number | null, isOnLadder: boolean): Footing | null {
    const { gait } = this;
    return footingAt(this.body.spot, isOnLadder ? { ...gait, stepHeight: 0, stepDown: 0 } : gait, walking);
  }

  private supportOf(ground: Footing | null, isRising: boolean, onLadder: boolean): Support {
    const { spot } = this.body;
    // Between steep faces that it cannot slide down, it would be stuck for good without a jump.
    const isWedged = (): boolean =>
      !isRising && spot.manifolds.length > 0 && !fallFrom(spot, QUANTUM, this.settings.slopes);
    return { ground, onLadder, isHeld: ground !== null || onLadder || isWedged() };
  }

  /** A body stays on a ladder that it has climbed to the top of, and can get onto one from there by climbing down. */
  private isOnLadder(isJumping: boolean, wasOnLadder: boolean, isOnGround: boolean): boolean {
    const {
      body: { spot },
      input: { climb },
      settings,
    } = this;
    const grabs = climb !== 0 || (!isJumping && (wasOnLadder || settings.grabLadder === 'touch'));
    const holdsTop = climb < 0 || (wasOnLadder && !isOnGround);
    return grabs && (isInLadder(spot) || (holdsTop && isInOrAtopLadder(spot, settings.slopes)));
  }
}

type Mutable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

export function nextState(
  state: State,
  input: Input,
  context: MoveContext,
  settings: Settings,
  dt: number,
): Outcome {
  const { slopes } = settings;
  const run = (input.run + inheritedOf(state).dot(slopes.right)) * dt;
  // A platform that the body drops through neither carries nor lifts it.
  context.passesFloors = input.drop;
  context.isDropping = input.drop || state.isDropping === true;
  const { shape, body, carried } = begin(state.shape, context, {
    dt,
    turn: input.turn,
    pivot: undefined,
    heading: slopes.vector(run, afterGravity(riseOf(state, settings), settings, dt) * dt),
    reach: Math.abs(run) + (settings.snap ?? Math.abs(run) * slopes.gradient),
    last: {
      isCrushed: state.trapped,
      isPerched: state.onFloor && settings.stepHeight + (settings.snap ?? 0) > 0,
    },
  });
  if (!body)
    return {
      state: airborneState(shape as AnyShape, 0, true),
      floor: null,
      wall: null,
      ceiling: null,
      impact: Vec2.ZERO,
    };
  body.setPassesFloors(false);
  return new Step(body, state, input, settings, dt).run(shape, carried);
}

function inheritedOf({ inheritedX, inheritedY }: State): Vec2 {
  return inheritedX === undefined && inheritedY === undefined
    ? Vec2.ZERO
    : new Vec2(inheritedX ?? 0, inheritedY ?? 0);
}

/** The speed along `up` that carries over. A body that stands has none, however `up` has turned, unless its user gave it some. */
function riseOf({ velocity, onFloor, up }: State, { slopes, ownUp }: Settings): number {
  const rise = onFloor ? velocity.dot(up ?? ownUp) : dot(velocity, slopes.up);
  return Math.abs(rise) > ANGLE_NOISE * (Math.abs(velocity.x) + Math.abs(velocity.y)) ? rise : 0;
}

function metAt(contact: ContactFace | null): Met | null {
  return (
    contact && {
      id: contact.manifold.obstacle.id,
      normal: new Vec2(contact.face.nx, contact.face.ny),
      point: contact.manifold.point,
    }
  );
}

function afterGravity(rise: number, { gravity, maxFallSpeed }: Settings, dt: number): number {
  return Math.max(rise - gravity * dt, -maxFallSpeed);
}

/** The jump from the ground is lost once the coyote time is over, and at once by a body that rises. */
function jumpsInAir(left: number, airTime: number, { jumps, coyoteTime }: Settings): number {
  // A sum of steps such as 0.1 may round to just above the time that it stands for.
  const isInTime = coyoteTime > 0 && airTime < Infinity && airTime <= coyoteTime * (1 + TIME_SLOP);
  return isInTime ? left : Math.max(0, Math.min(left, jumps - 1));
}
