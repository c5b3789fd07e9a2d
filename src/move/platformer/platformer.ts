import { notNegative, optionsOf, wrongType } from '../../math/input.js';
import type { SceneItem } from '../../scene/items.js';
import type { Scene } from '../../scene/scene.js';
import { Polygon, requirePolygon } from '../../shape/polygon.js';
import { MoveContext } from '../context.js';
import type { MoveHit } from '../items.js';
import { SceneWorld } from '../world.js';
import {
  type PlatformerInput,
  type PlatformerOptions,
  readInput,
  readSettings,
  type Settings,
  type StepOptions,
} from './settings.js';
import { airborneState, type PlatformerState, readState } from './state.js';
import { nextState } from './step.js';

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
    return airborneState(shape, Math.max(0, this.#settings.jumps - 1), false);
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
    const shape: unknown = (state as Partial<PlatformerState> | undefined)?.shape;
    if (!(shape instanceof Polygon))
      throw wrongType('state.shape', 'a Polygon, in a state from spawn, step or restore', shape);
    const { dt = 1 } = optionsOf(options);
    const world = new SceneWorld(scene, options);
    const context = new MoveContext(world, this.#settings.slopes.up);
    const next = nextState(state, readInput(input), context, this.#settings, notNegative(dt, 'dt'));
    return { state: next, hits: world.hitsOf(context.hits) };
  }
}
