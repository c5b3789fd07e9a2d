// What a platformer carries from one part of its step to the next. Speeds are per whole step, and relative to the frame that it moves in.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import type { Slopes } from '../body/slopes.js';
import type { GroundContact } from './stairs.js';

/** How a body takes the ground in one step. */
export interface GroundRules {
  readonly slopes: Slopes;
  /** The highest riser that it goes up, and the highest that it follows down. */
  readonly stepHeight: number;
  readonly stepDown: number;
  /** How far it drops to the ground after it has left that. By default, as far as the steepest floor falls in the step, or by `stepDown`. */
  readonly snap: number | undefined;
  /** Whether conveyors carry it. They do not while it climbs. */
  readonly ridesConveyors: boolean;
  /** Whether a ladder that it is in would hold it. */
  readonly grabsLadder: boolean;
  /** Its own speed along `right`. */
  readonly run: number;
  readonly dt: number;
}

export type Mode = 'ground' | 'air' | 'ladder' | 'dropping';

/** What ends a mode: it has spent its move, has come onto the ground, or has run out of ground. */
export type ModeEnd = 'spent' | 'landed' | 'edge';

export interface MoveState {
  mode: Mode;
  readonly rules: GroundRules;
  /** What a conveyor, or a platform that it has left, adds to its run. */
  carriedRun: number;
  /** Its speed along `up`, and the share of the step for which it has yet to go at that. A walk spends none of it. */
  rise: number;
  riseTimeLeft: number;
  /** Whether no contact has taken from its run, and from its rise. */
  keepsRun: boolean;
  keepsRise: boolean;
  /** The speed along `up` of the last ceiling that it bumped, in the level's own frame. */
  ceilingSpeed: number | null;
  hasWalked: boolean;
  /** What a walk has left it standing on. */
  ground: GroundContact | null;
  /** What stopped its run, if anything did. */
  barrier: ContactFace | null;
  /** How much of each correction is left in this step. */
  cornerCorrection: number;
  ledgeCorrection: number;
}

/** A contact has taken the body's speed along `up`. */
export function endRise(moveState: MoveState): void {
  moveState.rise = 0;
  moveState.keepsRise = false;
}

/** How far a body drops to the ground at its present speed. */
export function snapDistanceOf({ rules: { slopes, snap, stepDown, run }, carriedRun }: MoveState): number {
  return snap ?? Math.max(stepDown, Math.abs(run + carriedRun) * slopes.gradient);
}
