import { notNegative, optionsOf, requireArguments, upperLimit } from '../../math/input.js';
import { Vec2, vectorOf } from '../../math/vec2.js';
import type { AnyItem } from '../../scene/items.js';
import type { Scene } from '../../scene/scene.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { requireShape } from '../../shape/shape.js';
import type { MoveHit } from '../world/items.js';
import { SceneWorld } from '../world/world.js';
import type { PlatformerInput, PlatformerOptions, StepOptions } from './options.js';
import { fastStep } from './fast-path.js';
import { readInput, readSettings, type Settings, settingsOfStep } from './settings.js';
import { airborneState, type PlatformerState, readState } from './state.js';
import { step } from './step.js';

const STEP_OPTIONS = ['dt', 'where', 'up', 'gravity', 'maxFallSpeed', 'maxPushOut'] as const;

/** What {@link Platformer.step} gives. */
export interface StepResult<Item, Body extends AnyShape = AnyShape> {
  /** The character after the step. */
  readonly state: PlatformerState<Body>;
  /** How far it was shifted in all: by moving items, out of walls, by its turn against them, and by its move. */
  readonly moved: Vec2;
  /** What it met, each item once. That includes the floor that gravity holds it to. */
  readonly hits: MoveHit<Item>[];
  /** Every face that it met, in order, so an item may come twice. */
  readonly contacts: MoveHit<Item>[];
  /** What `onFloor` refers to, or `null`. */
  readonly floor: MoveHit<Item> | null;
  /** What `onWall` refers to, or `null`. Between two walls, it is the one that the body runs toward. */
  readonly wall: MoveHit<Item> | null;
  /** What `onCeiling` refers to, or `null`. */
  readonly ceiling: MoveHit<Item> | null;
  /** The velocity that contacts took away in this step, such as that of a landing. At rest it is one step's gravity. */
  readonly impact: Vec2;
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
  /** @internal A private field would not be readable through Vue's proxies. */
  readonly settings: Settings;

  /** Checks the options and keeps them. */
  constructor(options: PlatformerOptions) {
    requireArguments(arguments.length, 1, 'new Platformer(options)');
    this.settings = readSettings(options);
  }

  /** A character at rest. It finds its ground contact in its first step, and may jump in that step if it has any. */
  spawn<Body extends AnyShape>(shape: Body): PlatformerState<Body> {
    requireShape(shape, 'shape');
    return airborneState(shape, Math.max(0, this.settings.jumps - 1), this.settings.ownUp);
  }

  /** A state from its parsed JSON. The steps that follow are the original's, bit for bit. `Body` is the class that was stored. */
  restore<Body extends AnyShape = AnyShape>(json: unknown): PlatformerState<Body> {
    return readState(json, this.settings.ownUp) as PlatformerState<Body>;
  }

  /**
   * Advances a character by one step. It gets out of any wall, and turns; gravity is added to its velocity;
   * and it moves, while moving platforms carry and push it.
   */
  step<Item extends AnyItem, Body extends AnyShape>(
    state: PlatformerState<Body>,
    input: PlatformerInput,
    scene: Scene<Item>,
    options?: StepOptions<Item>,
  ): StepResult<Item, Body> {
    requireShape((state as Partial<PlatformerState<Body>> | undefined)?.shape, 'state.shape');
    const { velocity } = state;
    const current =
      velocity instanceof Vec2 ? state : { ...state, velocity: vectorOf(velocity, 'state.velocity') };
    const given = optionsOf(options, STEP_OPTIONS);
    const { dt = 1, maxPushOut = Infinity } = given;
    const settings = settingsOfStep(this.settings, given);
    const world = new SceneWorld(scene, given.where, state.shape);
    const request = { state: current, input: readInput(input), settings, dt: notNegative(dt, 'dt') };
    const reach = upperLimit(maxPushOut, 'maxPushOut');
    const end = fastStep(request, world) ?? step(request, world, reach);
    const { hits, contacts } = world.reportOf(end.log);
    return {
      state: end.state as PlatformerState<Body>,
      moved: end.moved,
      hits,
      contacts,
      floor: end.floor && world.hitOf(end.floor),
      wall: end.wall && world.hitOf(end.wall),
      ceiling: end.ceiling && world.hitOf(end.ceiling),
      impact: end.impact,
    };
  }
}
