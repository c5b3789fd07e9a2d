// One step of a platformer. Speeds called `rise` are along `up`.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { COPLANAR_ANGLE, TIME_SLOP } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import type { Shape } from '../../shape/shape.js';
import { begin } from '../begin.js';
import type { Body } from '../body.js';
import type { MoveContext } from '../context.js';
import { placing } from '../settle.js';
import { longestSlide } from '../slide.js';
import type { Met } from '../world.js';
import { fly } from './airborne.js';
import type { WalkSettings } from './ground.js';
import type { PlatformerInput } from './options.js';
import type { Settings } from './settings.js';
import { type Perch, riserUnder } from './stairs.js';
import { airborneState, type PlatformerState, STATE_VERSION } from './state.js';
import { climbableRise, dropThrough, walkAndFall } from './travel.js';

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
interface Footing {
  /** The floor or the riser that it stands on. */
  readonly ground: Perch | null;
  readonly onLadder: boolean;
  /** Whether it may jump as from the ground. Wedged between steep faces, it may. */
  readonly isSupported: boolean;
}

/** One step of one character, from where moving solids and its turn have left it. */
class Step {
  private readonly body: Body;
  private readonly state: State;
  private readonly input: Input;
  private readonly settings: Settings;
  private readonly dt: number;

  constructor(body: Body, state: State, input: Input, settings: Settings, dt: number) {
    this.body = body;
    this.state = state;
    this.input = input;
    this.settings = settings;
    this.dt = dt;
  }

  run(shape: Shape, carried: Vec2 | null): Outcome {
    const { body, state, input, settings, dt } = this;
    const { slopes } = settings;
    const { up } = slopes;

    // A body that is still rising, as one is that passes a one-way floor or leaves a spring, stands on nothing.
    const oldRise = state.velocity.y * up;
    const isRising = !state.onLadder && afterGravity(oldRise, settings, dt) > 0;
    const wantsDrop = this.passOneWays();
    const before = this.footing(isRising, state.isJumping, state.onFloor, state.onLadder, 0);
    const jumps = before.isSupported
      ? settings.jumps
      : jumpsInAir(state.jumpsLeft, isRising ? Infinity : state.airTime, settings);
    const takesOff = input.jump > 0 && jumps > 0;
    const climbs = before.onLadder && !takesOff;
    const fallsFrom = takesOff ? input.jump : before.ground ? Math.max(oldRise, 0) : oldRise;
    const rise = climbs ? input.climb : afterGravity(fallsFrom, settings, dt);

    const conveyor = before.ground ? this.conveyorSpeed() : 0;
    const inheritedX = before.isSupported ? 0 : (state.inheritedX ?? 0);
    const dx = (input.run + conveyor + inheritedX) * dt;
    const walking = walkSettings(settings, dx);
    const height = climbs && rise > 0 ? climbableRise(body, dx, rise * dt, walking) : rise * dt;
    const drops = wantsDrop && !before.ground && !climbs && rise < 0;
    body.reportSensors();
    const momentum =
      before.ground && rise <= 0
        ? walkAndFall(body, dx, up * height, walking)
        : drops
          ? dropThrough(body, dx, up * height, walking, input.drop)
          : fly(body, dx, up * height, walking, climbs ? 0 : settings.cornerCorrection);

    const ceiling = slopes.ceilingAmong(body.manifolds);
    const staysRising = rise > 0 && momentum.keepsY && !ceiling;
    const isJumping = (takesOff || state.isJumping) && !climbs && staysRising;
    const after = this.footing(staysRising && !climbs, isJumping, momentum.hasLanded, climbs, dx, takesOff);
    const isStopped = !momentum.keepsY || (rise < 0 ? after.ground !== null : ceiling !== null);
    const isOffTheTop = climbs && rise > 0 && (height < rise * dt || !after.onLadder);
    const airTime = after.isSupported ? 0 : (before.isSupported ? 0 : state.airTime) + dt;
    const jumpsLeft = after.isSupported
      ? settings.jumps
      : jumpsInAir(jumps - +takesOff, staysRising ? Infinity : airTime, settings);
    const wall = slopes.wallAmong(
      body.manifolds,
      Math.sign(dx),
      after.ground?.manifold.faces.length === 1 ? after.ground.manifold : undefined,
    );

    // What carried it in this step counts from the next one on.
    const inherits = settings.inheritVelocity && !after.isSupported && before.ground !== null;
    const inherited = inherits ? (carried?.scale(1 / dt) ?? Vec2.ZERO).add([conveyor, 0]) : Vec2.ZERO;
    const keptX = after.isSupported || !momentum.keepsX ? 0 : inheritedX + inherited.x;
    const next: Mutable<State> = {
      version: STATE_VERSION,
      shape: placing(shape, body) as AnyShape,
      velocity: new Vec2(
        momentum.keepsX ? input.run : 0,
        (isStopped || isOffTheTop ? 0 : up * rise) + inherited.y,
      ),
      onFloor: after.ground !== null,
      onWall: wall !== null,
      onCeiling: ceiling !== null,
      onLadder: after.onLadder,
      canJump: jumpsLeft > 0,
      trapped: false,
      jumpsLeft,
      airTime,
      isJumping,
    };
    if (keptX !== 0) next.inheritedX = keptX;
    if (drops && !after.isSupported && body.isInOneWay()) next.isDropping = true;
    return {
      state: next,
      floor: after.ground && {
        id: after.ground.manifold.obstacle.id,
        normal: after.ground.normal,
        point: after.ground.manifold.point,
      },
      wall: metAt(wall),
      ceiling: metAt(ceiling),
      impact: new Vec2(momentum.keepsX ? 0 : input.run + inheritedX, isStopped ? up * rise : 0),
    };
  }

  /** Lets the body through one-way floors if it drops or climbs down, and says whether it is dropping through one. */
  private passOneWays(): boolean {
    const { body, input, state } = this;
    const wasOnFloor = input.drop && body.floor !== null;
    if (input.drop || (input.climb < 0 && this.isOnLadder(false, true, false))) body.setIgnoresOneWays(true);
    return wasOnFloor || state.isDropping === true;
  }

  private footing(
    isRising: boolean,
    isJumping: boolean,
    wasOnGround: boolean,
    wasOnLadder: boolean,
    dx: number,
    takesOff = false,
  ): Footing {
    const { body } = this;
    const floor = isRising ? null : body.floor;
    const ground = floor
      ? { manifold: floor.manifold, normal: new Vec2(floor.face.nx, floor.face.ny) }
      : isRising || wasOnLadder
        ? null
        : riserUnder(body, walkSettings(this.settings, dx), !wasOnGround);
    const onLadder = !takesOff && this.isOnLadder(isJumping, wasOnLadder, ground !== null);
    return { ground, onLadder, isSupported: ground !== null || onLadder || (!isRising && isWedged(body)) };
  }

  /** A body stays on a ladder that it has climbed to the top of, and can get onto one from there by climbing down. */
  private isOnLadder(isJumping: boolean, wasOnLadder: boolean, isOnGround: boolean): boolean {
    const {
      body,
      input: { climb },
      settings,
    } = this;
    const grabs = climb !== 0 || (!isJumping && (wasOnLadder || settings.grabLadder === 'touch'));
    const holdsTop = climb < 0 || (wasOnLadder && !isOnGround);
    return grabs && (body.isInLadder() || (holdsTop && body.isInOrAtopLadder()));
  }

  /** That of the first conveyor underfoot. */
  private conveyorSpeed(): number {
    const { manifolds, context } = this.body;
    let speed = 0;
    let first = Infinity;
    for (const manifold of manifolds) {
      const { id } = manifold.obstacle;
      const own = id < first ? context.world.conveyorSpeedOf(id) : 0;
      if (own === 0 || !manifold.blocks(0, -context.up, COPLANAR_ANGLE)) continue;
      speed = own;
      first = id;
    }
    return speed;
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
  const dx = (input.run + (state.inheritedX ?? 0)) * dt;
  const { up } = context;
  // A platform that the body drops through neither carries nor lifts it.
  context.ignoresOneWays = input.drop;
  context.isDropping = input.drop || state.isDropping === true;
  const { shape, body, carried } = begin(state.shape, context, {
    dt,
    turn: input.turn,
    pivot: undefined,
    heading: { x: dx, y: up * afterGravity(state.velocity.y * up, settings, dt) * dt },
    reach: Math.abs(dx) + snapOf(settings, dx),
    last: { isCrushed: state.trapped, isPerched: state.onFloor && settings.maxRiser > 0 },
  });
  if (!body)
    return {
      state: airborneState(shape as AnyShape, 0, true),
      floor: null,
      wall: null,
      ceiling: null,
      impact: Vec2.ZERO,
    };
  body.setIgnoresOneWays(false);
  return new Step(body, state, input, settings, dt).run(shape, carried);
}

function snapOf({ slopes, snap }: Settings, dx: number): number {
  return snap ?? Math.abs(dx) * slopes.gradient;
}

function walkSettings(settings: Settings, dx: number): WalkSettings {
  const { slopes, stepHeight, snap, maxRiser } = settings;
  return {
    slopes,
    stepHeight,
    snap: snapOf(settings, dx),
    maxRiser,
    followsStairs: snap !== undefined && snap > 0,
  };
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

/** Whether steep faces hold the body so that it cannot slide down. Without a jump it would be stuck for good. */
function isWedged(body: Body): boolean {
  const down = -body.context.up;
  return !body.canStart(0, down) && !longestSlide(body, 0, down);
}
