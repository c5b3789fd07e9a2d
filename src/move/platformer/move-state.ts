// What a platformer's modes share and update during one step. Speeds here are distances per whole step, and are relative to
// the frame that the body moves in.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Slopes } from '../body/slopes.js';
import type { GroundContact } from './support.js';

/** The rules for walking, which stay fixed during one step. */
export interface GroundRules {
  readonly slopes: Slopes;
  /** The highest riser that it goes up, and the highest that it follows down. */
  readonly stepHeight: number;
  readonly stepDown: number;
  /** How far the body snaps down to the ground when it walks off it. See `snapDistanceOf` for the default. */
  readonly snap: number | undefined;
  /** Whether conveyors carry it. They do not while it climbs. */
  readonly ridesConveyors: boolean;
  /** Whether a ladder that it is in would hold it. */
  readonly grabsLadder: boolean;
  /** The body's own speed along `right`. */
  readonly run: number;
  readonly dt: number;
}

export type Mode = 'ground' | 'air' | 'ladder' | 'dropping';

/** Why a mode ended: the move is used up, the body has landed, or it has walked over an edge. */
export type ModeEnd = 'spent' | 'landed' | 'edge';

export interface MoveState {
  mode: Mode;
  readonly rules: GroundRules;
  /** The speed along `right` that a conveyor adds to the run, or that the body keeps from a platform that it has left. */
  carriedRun: number;
  /**
   * The speed along `up`, and the share of the step for which the body has yet to rise or fall. Walking uses none of that
   * share.
   */
  rise: number;
  riseTimeLeft: number;
  /** These are true until a contact slows the run, or the rise. */
  keepsRun: boolean;
  keepsRise: boolean;
  /** The velocity of the last ceiling that the body bumped, relative to the level. */
  ceilingVelocity: Vec2 | null;
  hasWalked: boolean;
  /** What the body stands on after a walk. */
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

/**
 * How far a body snaps down to the ground. By default, that is one stair step, or as far as the steepest floor falls during
 * this step's run.
 */
export function snapDistanceOf({ rules: { slopes, snap, stepDown, run }, carriedRun }: MoveState): number {
  return snap ?? Math.max(stepDown, Math.abs(run + carriedRun) * slopes.gradient);
}
