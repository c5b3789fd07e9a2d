// The four modes in which a platformer moves, and how one mode leads to the next within a step.
import type { Body } from '../body/body.js';
import { climb } from './climb.js';
import { fly } from './fly.js';
import type { Mode, ModeEnd, MoveState } from './move-state.js';
import { snapToGround } from './support.js';
import { walk } from './walk.js';

/** The function of each mode, and the mode that follows if the body lands or walks over an edge. */
const MODES: Record<
  Mode,
  { move: (body: Body, moveState: MoveState) => ModeEnd; landed?: Mode; edge?: Mode }
> = {
  ground: { move: walk, edge: 'air' },
  air: { move: fly, landed: 'ground' },
  ladder: { move: climb, landed: 'ground' },
  dropping: { move: drop, landed: 'ground' },
};

/** Moves a body for the time that it has left. A walk spends all of the run, so no mode comes more than twice. */
export function runModes(body: Body, moveState: MoveState): void {
  for (let next: Mode | undefined = moveState.mode; next;) {
    moveState.mode = next;
    const ending: ModeEnd = MODES[next].move(body, moveState);
    next = ending === 'spent' ? undefined : MODES[next][ending];
  }
}

/**
 * Moves a body down through a one-way floor. If that floor slopes down faster than the body falls, a straight move would
 * come out on top of it again. So the body first follows the floor, and then sinks from there.
 */
function drop(body: Body, moveState: MoveState): ModeEnd {
  const { rules } = moveState;
  const isHeld = body.context.passesFloors;
  const reach = Math.abs(moveState.rules.run + moveState.carriedRun) * body.timeLeft * rules.slopes.gradient;
  const level: MoveState = {
    ...moveState,
    mode: 'air',
    rules: { ...rules, stepHeight: 0 },
    rise: 0,
    ledgeCorrection: 0,
  };
  body.setPassesFloors(false);
  runModes(body, level);
  const isOnTop =
    !body.location.isIn(body.location.cache.oneWays) && snapToGround(body, reach, rules, 0) !== null;
  body.setPassesFloors(isHeld || isOnTop);
  [moveState.keepsRun, moveState.barrier] = [level.keepsRun, level.barrier];
  return fly(body, moveState);
}
