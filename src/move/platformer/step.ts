// One step of a platformer. Speeds called `rise` are along `up`.
import { ANGLE_NOISE, QUANTUM } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Polygon } from '../../shape/polygon.js';
import { Body } from '../body.js';
import type { MoveContext } from '../context.js';
import { platformsNear, ride } from '../platforms.js';
import { marginFor, outOfWalls, turned } from '../settle.js';
import { longestSlide } from '../slide.js';
import { fall, fly, type Momentum } from './airborne.js';
import type { PlatformerInput, Settings } from './settings.js';
import { airborneState, type PlatformerState } from './state.js';
import { walk, type WalkSettings } from './walk.js';

type Input = Required<PlatformerInput>;

/** What a character makes of its footing and the input, before it moves. */
interface Intent {
  readonly rise: number;
  readonly walks: boolean;
  readonly climbs: boolean;
  readonly takesOff: boolean;
  readonly jumpsLeft: number;
  readonly airTime: number;
}

export function nextState(
  state: PlatformerState,
  input: Input,
  context: MoveContext,
  settings: Settings,
  dt: number,
): PlatformerState {
  const { slopes, stepHeight } = settings;
  const { up } = slopes;
  const dx = input.run * dt;
  const walking = { slopes, stepHeight, snap: settings.snap ?? Math.abs(dx) * slopes.gradient };
  const likelyDy = up * afterGravity(state.velocity.y * up, settings, dt) * dt;
  const bodyOf = (subject: Polygon): Body =>
    new Body({ subject, context, margin: marginFor(subject, Math.abs(dx) + walking.snap) }, dx, likelyDy);
  context.floors = input.drop ? null : slopes;

  const platforms = platformsNear(state.shape, context, dt);
  const ridden = platforms.length > 0 ? ride(state.shape, state.trapped, platforms, context, slopes) : null;
  const carried = ridden?.shape ?? state.shape;
  if (ridden?.isCrushed) return airborneState(carried, 0, true);

  let body = bodyOf(carried);
  const clear = body.isInWall ? outOfWalls(carried, context) : carried;
  if (!clear) return airborneState(carried, 0, true);
  const start = (input.turn !== 0 && turned(clear, input.turn, undefined, context)) || clear;
  if (start !== carried) body = bodyOf(start);
  if (input.climb < 0 && isOnLadder(body, input, state.isJumping)) {
    // A ladder leads down through a one-way floor.
    context.floors = null;
    body = bodyOf(start);
  }

  const intent = intentOf(body, state, input, settings, dt);
  body.reportSensors();
  const { keepsX, keepsY } = travel(body, dx, up * intent.rise * dt, intent.walks, walking);

  const { rise, climbs, takesOff } = intent;
  const manifolds = body.nearManifolds;
  const onFloor = slopes.hasFloor(manifolds);
  const onCeiling = slopes.hasCeiling(manifolds);
  const isStopped = !keepsY || (rise < 0 ? onFloor : onCeiling);
  const isJumping = (takesOff || state.isJumping) && !climbs && !isStopped && rise > 0;
  const onLadder = !takesOff && isOnLadder(body, input, isJumping);
  const isOverTheTop = climbs && !onLadder && rise > 0;
  const isSupported = onFloor || onLadder || isWedged(body);
  const airTime = isSupported ? 0 : intent.airTime + dt;
  const jumpsLeft = isSupported ? settings.jumps : jumpsInAir(intent.jumpsLeft, airTime, settings);
  return {
    shape: body.placing(start),
    velocity: new Vec2(keepsX ? input.run : 0, isStopped || isOverTheTop ? 0 : up * rise),
    onFloor,
    onWall: slopes.hasWall(manifolds),
    onCeiling,
    onLadder,
    canJump: jumpsLeft > 0,
    trapped: false,
    jumpsLeft,
    airTime,
    isJumping,
  };
}

function intentOf(body: Body, state: PlatformerState, input: Input, settings: Settings, dt: number): Intent {
  const onFloor = settings.slopes.hasFloor(body.nearManifolds);
  const onLadder = isOnLadder(body, input, state.isJumping);
  const isSupported = onFloor || onLadder || isWedged(body);
  const jumps = isSupported ? settings.jumps : jumpsInAir(state.jumpsLeft, state.airTime, settings);
  const takesOff = input.jump > 0 && jumps > 0;
  const climbs = onLadder && !takesOff;
  const oldRise = Math.max(state.velocity.y * settings.slopes.up, onFloor ? 0 : -Infinity);
  const rise = climbs ? input.climb : afterGravity(takesOff ? input.jump : oldRise, settings, dt);
  return {
    rise,
    walks: onFloor && rise <= 0,
    climbs,
    takesOff,
    jumpsLeft: jumps - +takesOff,
    airTime: isSupported ? 0 : state.airTime,
  };
}

function travel(body: Body, dx: number, dy: number, walks: boolean, walking: WalkSettings): Momentum {
  if (!walks) return fly(body, dx, dy, walking);
  return { keepsX: walk(body, dx, walking), keepsY: fall(body, dy, walking) };
}

function afterGravity(rise: number, { gravity, maxFallSpeed }: Settings, dt: number): number {
  return Math.max(rise - gravity * dt, -maxFallSpeed);
}

/** The jump from the ground is lost once the coyote time is over. */
function jumpsInAir(left: number, airTime: number, { jumps, coyoteTime }: Settings): number {
  // A sum of steps such as 0.1 may round to just above the time that it stands for.
  const isInTime = coyoteTime > 0 && airTime <= coyoteTime * (1 + ANGLE_NOISE);
  return isInTime ? left : Math.max(0, Math.min(left, jumps - 1));
}

/** Going down, a body can get onto a ladder from its top. */
function isOnLadder(body: Body, { climb }: Input, isJumping: boolean): boolean {
  return (climb !== 0 || !isJumping) && body.isInLadder(climb < 0 ? -body.context.up * QUANTUM : 0);
}

/** Whether steep faces hold the body so that it cannot slide down. Without a jump it would be stuck for good. */
function isWedged(body: Body): boolean {
  return !body.canStart(0, -body.context.up) && !longestSlide(body, 0, -body.context.up);
}
