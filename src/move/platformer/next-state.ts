// The state that a step leads to. The fast path and the general path both end here, so jumps and air time are counted once.
import { TIME_SLOP } from '../../math/tolerance.js';
import type { Vec2 } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import type { Shape } from '../../shape/shape.js';
import type { Settings } from './settings.js';
import { airborneState, type Draft } from './state.js';
import type { StepRequest } from './step-start.js';

/** Where and how a body ends a step. */
export interface Arrival {
  readonly shape: Shape;
  readonly velocity: Vec2;
  /** Whether the ground, a ladder or a wedge held the body at the start of the step, and whether one holds it now. */
  readonly wasHeld: boolean;
  readonly isHeld: boolean;
  readonly isRising: boolean;
  /** The jumps that the body has left after any jump in this step. */
  readonly jumps: number;
}

/** The caller sets the flags for what the body touches, and for what it is doing. They all start as false. */
export function nextState({ state, settings, dt }: StepRequest, arrival: Arrival): Draft {
  const { shape, velocity, wasHeld, isHeld, isRising, jumps } = arrival;
  const airTime = isHeld ? 0 : (wasHeld ? 0 : state.airTime) + dt;
  const jumpsLeft = isHeld ? settings.jumps : jumpsInAir(jumps, isRising ? Infinity : airTime, settings);
  const next = airborneState(shape as AnyShape, jumpsLeft, settings.slopes.up);
  next.velocity = velocity;
  next.airTime = airTime;
  return next;
}

/** The jump from the ground is lost once the coyote time is over, and at once by a body that rises. */
export function jumpsInAir(left: number, airTime: number, { jumps, coyoteTime }: Settings): number {
  // A sum of steps such as 0.1 may round to just above the time that it stands for.
  const isInTime = coyoteTime > 0 && airTime < Infinity && airTime <= coyoteTime * (1 + TIME_SLOP);
  return isInTime ? left : Math.max(0, Math.min(left, jumps - 1));
}
