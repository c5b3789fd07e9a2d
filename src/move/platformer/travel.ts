// What a platformer carries from one part of its step to the next. Speeds are per whole step, and relative to the frame that it moves in.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import type { Slopes } from '../slopes.js';
import type { Footing } from './stairs.js';

/** How a body takes the ground in one step. */
export interface Gait {
  readonly slopes: Slopes;
  /** The highest riser that it goes up, and the highest that it follows down. */
  readonly stepHeight: number;
  readonly stepDown: number;
  /** How far it drops to the ground after it has left that. By default, as far as the steepest floor falls in the step, or by `stepDown`. */
  readonly snap: number | undefined;
  /** Whether belts carry it. They do not while it climbs. */
  readonly ridesBelts: boolean;
  /** Whether a ladder that it is in would hold it. */
  readonly grabs: boolean;
  /** Its own speed along `right`. */
  readonly run: number;
  readonly dt: number;
}

export type Mode = 'ground' | 'air' | 'ladder' | 'dropping';

/** What ends a mode: it has spent its move, has come onto the ground, or has run out of ground. */
export type Ending = 'spent' | 'landed' | 'edge';

export interface Travel {
  mode: Mode;
  readonly gait: Gait;
  /** What a belt, or a platform that it has left, adds to its run. */
  drift: number;
  /** Its speed along `up`, and the share of the step for which it has yet to go at that. A walk spends none of it. */
  rise: number;
  riseLeft: number;
  /** Whether no contact has taken from its run, and from its rise. */
  keepsRun: boolean;
  keepsRise: boolean;
  /** The speed along `up` of the last ceiling that it bumped, in the level's own frame. */
  ceilingSpeed: number | null;
  hasWalked: boolean;
  /** What a walk has left it standing on. */
  footing: Footing | null;
  /** What stopped its run, if anything did. */
  barrier: ContactFace | null;
  /** How much of each correction is left in this step. */
  cornerCorrection: number;
  ledgeCorrection: number;
}

/** A contact has taken the body's speed along `up`. */
export function endRise(travel: Travel): void {
  travel.rise = 0;
  travel.keepsRise = false;
}

/** How far a body drops to the ground at its present speed. */
export function snapOf({ gait: { slopes, snap, stepDown, run }, drift }: Travel): number {
  return snap ?? Math.max(stepDown, Math.abs(run + drift) * slopes.gradient);
}
