import { GeometryError } from '../../math/error.js';
import { finite, isRecord, notNegative, oneOf, optionsOf, upperLimit, wrongType } from '../../math/input.js';
import type { QueryOptions } from '../../scene/items.js';
import { SlopeClassifier } from '../slopes.js';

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
  /** How far it follows the ground down. By default, as far as the steepest walkable slope falls in one step. */
  readonly snap?: number;
  /** How many jumps it may make before it lands again. 1 by default. */
  readonly jumps?: number;
  /** How long after it leaves a ledge it may still jump as from the ground, in units of `dt`. 0 by default. */
  readonly coyoteTime?: number;
}

/** What the player asks of one step. */
export interface PlatformerInput {
  /** The speed along x. */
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
}

export interface Settings extends Required<Omit<PlatformerOptions, 'up' | 'maxSlope' | 'snap'>> {
  readonly slopes: SlopeClassifier;
  readonly snap: number | undefined;
}

export function readSettings(options: PlatformerOptions): Settings {
  const {
    up,
    gravity = 0.5,
    maxFallSpeed = Infinity,
    maxSlope = Math.PI / 4,
    stepHeight = 0,
    snap,
    jumps = 1,
    coyoteTime = 0,
  } = optionsOf(options);
  const sign = oneOf(up, 'up', ['+y', '-y']) === '+y' ? 1 : -1;
  if (notNegative(maxSlope, 'maxSlope') >= Math.PI / 2) {
    throw new GeometryError(
      'out-of-range',
      `maxSlope is ${maxSlope}. Give an angle in radians, less than π/2.`,
    );
  }
  if (upperLimit(jumps, 'jumps') !== Math.floor(jumps))
    throw new GeometryError('out-of-range', `jumps is ${jumps}. Give a whole number.`);
  return {
    slopes: new SlopeClassifier(sign, maxSlope),
    gravity: notNegative(gravity, 'gravity'),
    maxFallSpeed: upperLimit(maxFallSpeed, 'maxFallSpeed'),
    stepHeight: notNegative(stepHeight, 'stepHeight'),
    snap: snap === undefined ? undefined : notNegative(snap, 'snap'),
    // A state has to survive JSON, which has no Infinity.
    jumps: Math.min(jumps, Number.MAX_SAFE_INTEGER),
    coyoteTime: upperLimit(coyoteTime, 'coyoteTime'),
  };
}

export function readInput(input: PlatformerInput): Required<PlatformerInput> {
  if (!isRecord(input)) throw wrongType('input', 'an object such as { run, jump }', input);
  const { run = 0, jump = 0, climb = 0, drop = false, turn = 0 } = input;
  if (typeof drop !== 'boolean') throw wrongType('drop', 'true or false', drop);
  return {
    run: finite(run, 'run'),
    jump: notNegative(jump, 'jump'),
    climb: finite(climb, 'climb'),
    drop,
    turn: finite(turn, 'turn'),
  };
}
