import type { Point } from '../../math/input.js';
import type { QueryOptions } from '../../scene/items.js';

/** How a {@link Platformer} moves. Speeds are in units per unit of `dt`, and all are magnitudes. */
export interface PlatformerOptions {
  /** Which way is up: `'-y'` on a canvas and in Tiled. */
  readonly up: '+y' | '-y';
  /** The speed that a fall gains in a unit of `dt`. 0.5 by default. */
  readonly gravity?: number;
  /** The fastest fall. No limit by default. */
  readonly maxFallSpeed?: number;
  /** The steepest walkable slope, in radians, inclusive. π/4 by default. */
  readonly maxSlope?: number;
  /** The highest step that it walks up, inclusive. 0 by default. */
  readonly stepHeight?: number;
  /** How far it follows the ground down. By default it follows every walkable slope, and steps that are no higher than `stepHeight`. */
  readonly snap?: number;
  /** How many jumps it may make before it lands again. 1 by default. */
  readonly jumps?: number;
  /** How long after it leaves a ledge it may still jump as from the ground, in units of `dt`. 0 by default. */
  readonly coyoteTime?: number;
  /** How far a rising body is slipped sideways to clear the corner of a ceiling. 0 by default. */
  readonly cornerCorrection?: number;
  /** How far a body in the air is slipped along `up`, onto a ledge that it just misses or into an opening in a wall. 0 by default. */
  readonly ledgeCorrection?: number;
  /** Whether a body that leaves a platform or a conveyor keeps its velocity until it lands. Its jumps and `maxFallSpeed` are then relative to that. `false` by default. */
  readonly inheritVelocity?: boolean;
  /** When a ladder catches a body: at a `'touch'` by default, or only when it climbs. */
  readonly grabLadder?: 'touch' | 'climb';
}

/** What the player asks of one step. */
export interface PlatformerInput {
  /** The speed along x, or at right angles to a step's own `up`. */
  readonly run?: number;
  /** The take-off speed. It is ignored unless the character can jump, so give it on the press, not while held. */
  readonly jump?: number;
  /** The speed up a ladder. Negative goes down, through a one-way floor too. */
  readonly climb?: number;
  /** Whether to fall through one-way floors. */
  readonly drop?: boolean;
  /** How far to turn about the centroid, in radians from +x toward +y. */
  readonly turn?: number;
}

/** Options of {@link Platformer.step}. */
export interface StepOptions<Item> extends QueryOptions<Item> {
  /** The length of the step. 1 by default, which makes speeds units per step. */
  readonly dt?: number;
  /**
   * Which way is up in this step, at any length but 0: for planets, loops and flips. `run` and `conveyorSpeed` turn with it,
   * as if the level were turned until this is the `up` of the options. The body itself turns only by `turn`.
   */
  readonly up?: Point;
  /** The gravity of this step alone, as for a dash or a held jump. */
  readonly gravity?: number;
  /** The fastest fall in this step alone, as for a wall slide. */
  readonly maxFallSpeed?: number;
  /** A body whose way out of the walls is longer than this is `trapped`, and stays where it is. No limit by default. */
  readonly maxPushOut?: number;
}
