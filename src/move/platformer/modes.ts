// The four ways in which a platformer spends its move, and what follows each.
import type { Body } from '../body.js';
import { climb } from './climb.js';
import { fly } from './fly.js';
import type { Ending, Mode, Travel } from './travel.js';
import { settle, walk } from './walk.js';

/** How each mode moves, and the mode that follows if something other than the end of the move ends it. */
const MODES: Record<Mode, { move: (body: Body, travel: Travel) => Ending; landed?: Mode; edge?: Mode }> = {
  ground: { move: walk, edge: 'air' },
  air: { move: fly, landed: 'ground' },
  ladder: { move: climb, landed: 'ground' },
  dropping: { move: drop, landed: 'ground' },
};

/** Moves a body for the time that it has left. A walk spends all of the run, so no mode comes more than twice. */
export function travelOn(body: Body, travel: Travel): void {
  for (let next: Mode | undefined = travel.mode; next;) {
    travel.mode = next;
    const ending: Ending = MODES[next].move(body, travel);
    next = ending === 'spent' ? undefined : MODES[next][ending];
  }
}

/**
 * Goes on down through a one-way floor. Where that floor slopes away faster than the body falls, a
 * straight move would come out on top of it again. So the body follows it down, and sinks from there.
 */
function drop(body: Body, travel: Travel): Ending {
  const { gait } = travel;
  const isHeld = body.context.passesFloors;
  const reach = Math.abs(travel.gait.run + travel.drift) * body.left * gait.slopes.gradient;
  const level: Travel = {
    ...travel,
    mode: 'air',
    gait: { ...gait, stepHeight: 0 },
    rise: 0,
    ledgeCorrection: 0,
  };
  body.setPassesFloors(false);
  travelOn(body, level);
  const isOnTop = !body.spot.isIn(body.spot.cache.oneWays) && settle(body, reach, gait, 0) !== null;
  body.setPassesFloors(isHeld || isOnTop);
  [travel.keepsRun, travel.barrier] = [level.keepsRun, level.barrier];
  return fly(body, travel);
}
