// What holds a platformer up, at the start or at the end of a step.
import { QUANTUM, TIME_SLOP } from '../../math/tolerance.js';
import type { Slopes } from '../body/slopes.js';
import type { Location } from '../body/location.js';
import { fallFrom } from './climb.js';
import { isInLadder, ladderAt } from './ladder.js';
import type { Settings } from './settings.js';
import { type GroundContact, groundContactAt } from './stairs.js';
import type { GroundRules } from './move-state.js';

export interface Support {
  readonly ground: GroundContact | null;
  readonly onLadder: boolean;
  /** Whether it may jump as from the ground. Wedged between steep faces, it may. */
  readonly isHeld: boolean;
}

export function supportOf(
  location: Location,
  slopes: Slopes,
  ground: GroundContact | null,
  isRising: boolean,
  onLadder: boolean,
): Support {
  // Between steep faces that it cannot slide down, it would be stuck for good without a jump.
  const isWedged = (): boolean =>
    !isRising && location.manifolds.length > 0 && !fallFrom(location, QUANTUM, slopes);
  return { ground, onLadder, isHeld: ground !== null || onLadder || isWedged() };
}

/** From a ladder, only a floor takes the body. */
export function groundAt(
  location: Location,
  rules: GroundRules,
  walking: number | null,
  isOnLadder: boolean,
): GroundContact | null {
  return groundContactAt(location, isOnLadder ? { ...rules, stepHeight: 0, stepDown: 0 } : rules, walking);
}

/** What decides whether a ladder holds a body. */
export interface Grip {
  readonly climb: number;
  readonly isJumping: boolean;
  readonly isLeavingLadder: boolean;
  readonly wasOnLadder: boolean;
  readonly isOnGround: boolean;
}

/** A body stays on a ladder that it has climbed to the top of, and can get onto one from there by climbing down. */
export function isOnLadder(
  location: Location,
  { slopes, grabLadder }: Settings,
  { climb, isJumping, isLeavingLadder, wasOnLadder, isOnGround }: Grip,
): boolean {
  const grabsLadder =
    (climb !== 0 && !isLeavingLadder) || (!isJumping && (wasOnLadder || grabLadder === 'touch'));
  const holdsTop = climb < 0 || (wasOnLadder && !isOnGround);
  return grabsLadder && (isInLadder(location) || (holdsTop && ladderAt(location, slopes) !== undefined));
}

/** The jump from the ground is lost once the coyote time is over, and at once by a body that rises. */
export function jumpsInAir(left: number, airTime: number, { jumps, coyoteTime }: Settings): number {
  // A sum of steps such as 0.1 may round to just above the time that it stands for.
  const isInTime = coyoteTime > 0 && airTime < Infinity && airTime <= coyoteTime * (1 + TIME_SLOP);
  return isInTime ? left : Math.max(0, Math.min(left, jumps - 1));
}
