import { GeometryError } from '../../math/error.js';
import {
  finite,
  flag,
  isRecord,
  notNegative,
  oneOf,
  optionsOf,
  upperLimit,
  wrongType,
} from '../../math/input.js';
import { cosSin } from '../../math/portable.js';
import { STEP_SLOP } from '../../math/tolerance.js';
import { directionOf, Vec2 } from '../../math/vec2.js';
import { Slopes } from '../body/slopes.js';
import type { PlatformerInput, PlatformerOptions, StepOptions } from './options.js';

export interface Settings extends Required<Omit<PlatformerOptions, 'up' | 'maxSlope' | 'snap'>> {
  readonly slopes: Slopes;
  /** The `up` of the options, which a step may replace in `slopes`. */
  readonly ownUp: Vec2;
  readonly snap: number | undefined;
}

const PLATFORMER_OPTIONS = [
  'up',
  'gravity',
  'maxFallSpeed',
  'maxSlope',
  'stepHeight',
  'snap',
  'jumps',
  'coyoteTime',
  'cornerCorrection',
  'ledgeCorrection',
  'inheritVelocity',
  'grabLadder',
] as const;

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
    cornerCorrection = 0,
    ledgeCorrection = 0,
    inheritVelocity = false,
    grabLadder = 'touch',
  } = optionsOf(options, PLATFORMER_OPTIONS);
  const ownUp = Object.freeze(new Vec2(0, oneOf(up, 'up', ['+y', '-y']) === '+y' ? 1 : -1));
  if (notNegative(maxSlope, 'maxSlope') >= Math.PI / 2) {
    throw new GeometryError(
      'out-of-range',
      `maxSlope is ${maxSlope}. Give an angle in radians, less than π/2.`,
    );
  }
  if (upperLimit(jumps, 'jumps') !== Math.floor(jumps))
    throw new GeometryError('out-of-range', `jumps is ${jumps}. Give a whole number.`);
  return {
    slopes: new Slopes(ownUp, new Vec2(1, 0), cosSin(maxSlope)),
    ownUp,
    gravity: notNegative(gravity, 'gravity'),
    maxFallSpeed: upperLimit(maxFallSpeed, 'maxFallSpeed'),
    stepHeight: withSlop(notNegative(stepHeight, 'stepHeight')),
    snap: snap === undefined ? undefined : withSlop(notNegative(snap, 'snap')),
    // A state has to survive JSON, which has no Infinity.
    jumps: Math.min(jumps, Number.MAX_SAFE_INTEGER),
    coyoteTime: upperLimit(coyoteTime, 'coyoteTime'),
    cornerCorrection: notNegative(cornerCorrection, 'cornerCorrection'),
    ledgeCorrection: withSlop(notNegative(ledgeCorrection, 'ledgeCorrection')),
    inheritVelocity: flag(inheritVelocity, 'inheritVelocity'),
    grabLadder: oneOf(grabLadder, 'grabLadder', ['touch', 'climb']),
  };
}

/** Levels are built with steps of just the allowed height, which rounding may then raise. A height of 0 allows no step. */
function withSlop(height: number): number {
  return height > 0 ? height + STEP_SLOP : 0;
}

/** The settings with what one step gives for itself. */
export function settingsOfStep(
  settings: Settings,
  { gravity, maxFallSpeed, up }: StepOptions<never>,
): Settings {
  if (gravity === undefined && maxFallSpeed === undefined && up === undefined) return settings;
  return {
    ...settings,
    slopes: up === undefined ? settings.slopes : settings.slopes.turnedTo(directionOf(up, 'up')),
    gravity: gravity === undefined ? settings.gravity : notNegative(gravity, 'gravity'),
    maxFallSpeed:
      maxFallSpeed === undefined ? settings.maxFallSpeed : upperLimit(maxFallSpeed, 'maxFallSpeed'),
  };
}

export function readInput(input: PlatformerInput): Required<PlatformerInput> {
  if (!isRecord(input)) throw wrongType('input', 'an object such as { run, jump }', input);
  const { run = 0, jump = 0, climb = 0, drop = false, turn = 0 } = input;
  return {
    run: finite(run, 'run'),
    jump: notNegative(jump, 'jump'),
    climb: finite(climb, 'climb'),
    drop: flag(drop, 'drop'),
    turn: finite(turn, 'turn'),
  };
}
