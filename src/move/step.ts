// One step of a platformer. Speeds called `rise` are along `up`.
import { ANGLE_NOISE, QUANTUM } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import type { SceneItem } from '../scene/items.js';
import type { Polygon } from '../shape/polygon.js';
import { Body } from './body.js';
import { fall, fly, type Momentum } from './fly.js';
import { platformsNear, ride } from './platforms.js';
import type { PlatformerInput, Settings } from './settings.js';
import { marginFor, outOfWalls, turned } from './settle.js';
import { longestSlide } from './slide.js';
import type { Stage } from './stage.js';
import { adrift, type PlatformerState } from './state.js';
import { type Gait, walk } from './walk.js';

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

export function nextState<Item extends SceneItem>(
  state: PlatformerState,
  input: Input,
  stage: Stage<Item>,
  settings: Settings,
  dt: number,
): PlatformerState {
  const { footing, stepHeight } = settings;
  const { up } = footing;
  const dx = input.run * dt;
  const gait = { footing, stepHeight, snap: settings.snap ?? Math.abs(dx) * footing.gradient };
  const likelyDy = up * afterGravity(state.velocity.y * up, settings, dt) * dt;
  const bodyOf = (subject: Polygon): Body<Item> =>
    new Body({ subject, stage, margin: marginFor(subject, Math.abs(dx) + gait.snap) }, dx, likelyDy);
  stage.floors = input.drop ? null : footing;

  const platforms = platformsNear(state.shape, stage, dt);
  const ridden = platforms.length > 0 ? ride(state.shape, state.trapped, platforms, stage, footing) : null;
  const carried = ridden?.shape ?? state.shape;
  if (ridden?.isCrushed) return adrift(carried, 0, true);

  let body = bodyOf(carried);
  const clear = body.isInWall ? outOfWalls(carried, stage) : carried;
  if (!clear) return adrift(carried, 0, true);
  const start = (input.turn !== 0 && turned(clear, input.turn, undefined, stage)) || clear;
  if (start !== carried) body = bodyOf(start);
  if (input.climb < 0 && isOnLadder(body, input, state.isJumping)) {
    // A ladder leads down through a one-way floor.
    stage.floors = null;
    body = bodyOf(start);
  }

  const intent = intentOf(body, state, input, settings, dt);
  body.reportSensors();
  const { keepsX, keepsY } = travel(body, dx, up * intent.rise * dt, intent.walks, gait);

  const { rise, climbs, takesOff } = intent;
  const touches = body.nearTouches;
  const onFloor = footing.hasFloor(touches);
  const onCeiling = footing.hasCeiling(touches);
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
    onWall: footing.hasWall(touches),
    onCeiling,
    onLadder,
    canJump: jumpsLeft > 0,
    trapped: false,
    jumpsLeft,
    airTime,
    isJumping,
  };
}

function intentOf<Item extends SceneItem>(
  body: Body<Item>,
  state: PlatformerState,
  input: Input,
  settings: Settings,
  dt: number,
): Intent {
  const onFloor = settings.footing.hasFloor(body.nearTouches);
  const onLadder = isOnLadder(body, input, state.isJumping);
  const isSupported = onFloor || onLadder || isWedged(body);
  const jumps = isSupported ? settings.jumps : jumpsInAir(state.jumpsLeft, state.airTime, settings);
  const takesOff = input.jump > 0 && jumps > 0;
  const climbs = onLadder && !takesOff;
  const oldRise = Math.max(state.velocity.y * settings.footing.up, onFloor ? 0 : -Infinity);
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

function travel<Item extends SceneItem>(
  body: Body<Item>,
  dx: number,
  dy: number,
  walks: boolean,
  gait: Gait,
): Momentum {
  if (!walks) return fly(body, dx, dy, gait);
  return { keepsX: walk(body, dx, gait), keepsY: fall(body, dy, gait) };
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
function isOnLadder<Item extends SceneItem>(body: Body<Item>, { climb }: Input, isJumping: boolean): boolean {
  return (climb !== 0 || !isJumping) && body.isInLadder(climb < 0 ? -body.stage.up * QUANTUM : 0);
}

/** Whether steep faces hold the body so that it cannot slide down. Without a jump it would be stuck for good. */
function isWedged<Item extends SceneItem>(body: Body<Item>): boolean {
  return !body.canStart(0, -body.stage.up) && !longestSlide(body, 0, -body.stage.up);
}
