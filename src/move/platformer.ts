import { notNegative, optionsOf } from '../math/input.js';
import { ANGLE_NOISE, QUANTUM } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import type { SceneItem } from '../scene/items.js';
import type { Scene } from '../scene/scene.js';
import { type Polygon, requirePolygon } from '../shape/polygon.js';
import { Body } from './body.js';
import { fall, fly } from './fly.js';
import type { MoveHit } from './items.js';
import { platformsNear, ride } from './platforms.js';
import {
  type PlatformerInput,
  type PlatformerOptions,
  readInput,
  readSettings,
  type Settings,
  type StepOptions,
} from './settings.js';
import { marginFor, outOfWalls, turned } from './settle.js';
import { longestSlide } from './slide.js';
import { Stage } from './stage.js';
import { type PlatformerState, readState } from './state.js';
import { walk } from './walk.js';

/** What {@link Platformer.step} gives. */
export interface StepResult<Item> {
  /** The character after the step. */
  readonly state: PlatformerState;
  /** What it met, each item once. That includes the floor that gravity holds it to. */
  readonly hits: MoveHit<Item>[];
}

/**
 * The rules of a side-on character: gravity, slopes, steps, jumps, ladders, and one-way and moving
 * platforms. It holds no state, so one serves many characters, and rollback is keeping an old value.
 *
 * @example
 * ```ts
 * const level = Scene.of([Polygon.rectangle(-100, -10, 200, 10)]);
 * const mover = new Platformer({ up: '+y', gravity: 1000 });
 * const { state } = mover.step(mover.spawn(Polygon.rectangle(0, 50, 10, 10)), { run: 3 }, level);
 * state.shape.bounds; // => Bounds([3, 13] × [0, 10])
 * state.canJump; // => true
 * ```
 */
export class Platformer {
  readonly #settings: Settings;

  /** Checks the options and keeps them. */
  constructor(options: PlatformerOptions) {
    this.#settings = readSettings(options);
  }

  /** A character at rest. It finds its footing in its first step, and may jump in that step if it has any. */
  spawn(shape: Polygon): PlatformerState {
    requirePolygon(shape, 'shape');
    return this.adrift(shape, Math.max(0, this.#settings.jumps - 1), false);
  }

  /** A state from its parsed JSON. The steps that follow are the original's, bit for bit. */
  restore(json: unknown): PlatformerState {
    return readState(json);
  }

  /**
   * Advances a character by one step. Moving platforms carry and push it; it gets out of any wall,
   * and turns; gravity is added to its velocity; and it moves.
   */
  step<Item extends SceneItem>(
    state: PlatformerState,
    input: PlatformerInput,
    scene: Scene<Item>,
    options?: StepOptions<Item>,
  ): StepResult<Item> {
    requirePolygon((state as Partial<PlatformerState> | undefined)?.shape, 'state.shape');
    const { footing, gravity, maxFallSpeed, stepHeight } = this.#settings;
    const { up } = footing;
    const { run, jump, climb, drop, turn } = readInput(input);
    const { dt = 1 } = optionsOf(options);
    const dx = run * notNegative(dt, 'dt');
    const snap = this.#settings.snap ?? Math.abs(dx) * footing.gradient;
    const stage = new Stage(scene, options, up);
    const { hits } = stage;
    stage.floors = drop ? null : footing;
    // Speeds called `rise` are along `up`.
    const oldRise = state.velocity.y * up;
    const bodyOf = (subject: Polygon): Body<Item> =>
      new Body(
        { subject, stage, margin: marginFor(subject, Math.abs(dx) + snap) },
        dx,
        up * Math.max(oldRise - gravity * dt, -maxFallSpeed) * dt,
      );

    const platforms = platformsNear(state.shape, stage, dt);
    const ridden = platforms.length > 0 ? ride(state.shape, state.trapped, platforms, stage, footing) : null;
    const carried = ridden?.shape ?? state.shape;
    let body = bodyOf(carried);
    const clear = ridden?.isCrushed ? null : body.isInWall ? outOfWalls(carried, stage) : carried;
    if (!clear) return { state: this.adrift(carried, 0, true), hits };
    const start = (turn !== 0 && turned(clear, turn, undefined, stage)) || clear;
    if (start !== carried) body = bodyOf(start);

    // Going down, it can get onto a ladder from its top, and through a one-way floor.
    const isHeld = (isJumping: boolean): boolean =>
      (climb !== 0 || !isJumping) && body.isInLadder(climb < 0 ? -up * QUANTUM : 0);
    const wasHeld = isHeld(state.isJumping);
    if (wasHeld && climb < 0) {
      stage.floors = null;
      body = bodyOf(start);
    }

    const wasOnFloor = footing.hasFloor(body.nearTouches);
    const wasSupported = wasOnFloor || wasHeld || isWedged(body, up);
    const jumpsAtStart = this.jumpsLeft(wasSupported, state.jumpsLeft, state.airTime);
    const takesOff = jump > 0 && jumpsAtStart > 0;
    const launch = takesOff ? jump : wasOnFloor ? Math.max(oldRise, 0) : oldRise;
    const isClimbing = wasHeld && !takesOff;
    const rise = isClimbing ? climb : Math.max(launch - gravity * dt, -maxFallSpeed);

    body.reportSensors();
    const gait = { footing, stepHeight, snap };
    let momentum = { keepsX: true, keepsY: true };
    const walks = wasOnFloor && rise <= 0;
    if (walks) momentum.keepsX = walk(body, dx, gait);
    if (!walks) momentum = fly(body, dx, up * rise * dt, gait);
    else if (rise < 0) momentum.keepsY = fall(body, up * rise * dt, gait);

    const touches = body.nearTouches;
    const onFloor = footing.hasFloor(touches);
    const onCeiling = footing.hasCeiling(touches);
    const isJumping =
      (takesOff || state.isJumping) && !isClimbing && momentum.keepsY && !onCeiling && rise > 0;
    const onLadder = !takesOff && isHeld(isJumping);
    const isStopped =
      !momentum.keepsY || (rise < 0 ? onFloor : onCeiling) || (isClimbing && !onLadder && rise > 0);
    const isSupported = onFloor || onLadder || isWedged(body, up);
    const airTime = isSupported ? 0 : (wasSupported ? 0 : state.airTime) + dt;
    const jumpsLeft = this.jumpsLeft(isSupported, jumpsAtStart - +takesOff, airTime);
    return {
      state: {
        shape: body.placing(start),
        velocity: new Vec2(momentum.keepsX ? run : 0, isStopped ? 0 : up * rise),
        onFloor,
        onWall: footing.hasWall(touches),
        onCeiling,
        onLadder,
        canJump: jumpsLeft > 0,
        trapped: false,
        jumpsLeft,
        airTime,
        isJumping,
      },
      hits,
    };
  }

  /** The jump from the ground is lost once the coyote time is over. */
  private jumpsLeft(isSupported: boolean, left: number, airTime: number): number {
    const { jumps, coyoteTime } = this.#settings;
    if (isSupported) return jumps;
    // A sum of steps such as 0.1 may round to just above the time that it stands for.
    const isInTime = coyoteTime > 0 && airTime <= coyoteTime * (1 + ANGLE_NOISE);
    return isInTime ? left : Math.max(0, Math.min(left, jumps - 1));
  }

  /** A state with no footing and no speed. */
  private adrift(shape: Polygon, jumpsLeft: number, trapped: boolean): PlatformerState {
    const flags = {
      onFloor: false,
      onWall: false,
      onCeiling: false,
      onLadder: false,
      canJump: jumpsLeft > 0,
      trapped,
    };
    return { shape, velocity: Vec2.ZERO, ...flags, jumpsLeft, airTime: 0, isJumping: false };
  }
}

/** Whether steep faces hold the body so that it cannot slide down. Without a jump it would be stuck for good. */
function isWedged<Item extends SceneItem>(body: Body<Item>, up: number): boolean {
  return !body.canStart(0, -up) && !longestSlide(body, 0, -up);
}
