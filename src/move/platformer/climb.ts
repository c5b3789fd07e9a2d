// A platformer's move on a ladder.
import { where } from '../../cspace/colliders.js';
import { distanceOut } from '../../cspace/min-translation.js';
import { overlapsAny } from '../../cspace/overlap.js';
import { movedBy } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { MIN_MOTION, QUANTUM, TOEHOLD, TOUCH_DISTANCE } from '../../math/tolerance.js';
import type { Body } from '../body/body.js';
import { Location, type Motion, spanOf } from '../body/location.js';
import { fly } from './fly.js';
import { ladderAt } from './ladder.js';
import type { GroundRules, ModeEnd, MoveState } from './move-state.js';
import { descentOf } from './stairs.js';
import { fallFrom, groundContactAt } from './support.js';
import { isCarriedBack, nextWalkSegment } from './walk.js';

/** The motions by which a body would fall, slide or be carried back onto a ladder, within `reach`. There are none if it would not. */
function returnToLadder(start: Location, reach: number, rules: GroundRules): Motion[] {
  const motions: Motion[] = [];
  const side = Math.sign(rules.run);
  for (let location = start, left = reach; left > MIN_MOTION;) {
    const motion = !groundContactAt(location, rules, null)
      ? fallFrom(location, left, rules.slopes, side)
      : isCarriedBack(location, rules) && nextWalkSegment(location, -side, left, rules)?.motion;
    if (!motion) break;
    const span = spanOf(motion);
    // On its top, a ladder holds a body that only touches it. From the side, it has to be in it.
    const isFree = Math.abs(motion.end.beyond(location, rules.slopes.right)) <= location.noise;
    const entries = motion.cache.ladders.map((ladder) =>
      isFree ? ladder.entryOf(span, TOUCH_DISTANCE) : (ladder.cover(span, QUANTUM).at(0) ?? Infinity),
    );
    const entry = Math.min(...entries);
    if (entry < Infinity) {
      const { x, y } = span.curve.pointAt(entry);
      return [
        ...motions,
        { ...motion, end: new Location(motion.cache, x, y), arc: motion.arc && { ...motion.arc, to: entry } },
      ];
    }
    motions.push(motion);
    left -= Math.max(MIN_MOTION, lengthOf(motion.end.x - location.x, motion.end.y - location.y));
    location = motion.end;
  }
  return [];
}

/** Climbs. A body gets no higher than the top, and does not leave the ladder only to come straight back onto it. */
export function climb(body: Body, moveState: MoveState): ModeEnd {
  const { rules, rise } = moveState;
  if (rise <= 0) return fly(body, moveState);
  const { slopes } = rules;
  const withConveyors = { ...rules, ridesConveyors: true };
  const { world } = body.context;
  const ladders = where(world, (id) => world.traitsOf(id).isLadder);
  const roomAfter = (run: number): number => {
    const { x, y } = slopes.vector(run, 0);
    const there = movedBy(body.location.placed, x, y);
    const { x: dx, y: dy } = slopes.vector(0, rise * moveState.riseTimeLeft);
    return overlapsAny(movedBy(there, dx, dy), ladders) ? Infinity : distanceOut(there, ladders, slopes.up);
  };
  const room = Math.max(
    roomAfter(0),
    roomAfter((moveState.rules.run + moveState.carriedRun) * body.timeLeft),
  );
  const isAtTop = room < rise * moveState.riseTimeLeft;
  if (isAtTop) moveState.riseTimeLeft = room / rise;
  const [start, left] = [body.location, body.timeLeft];
  const ending = fly(body, moveState);
  const isOff =
    !ladderAt(body.location, slopes) && (ending === 'spent' || isCarriedBack(body.location, withConveyors));
  if (isAtTop || isOff) moveState.rise = 0;
  const motions = isOff ? returnToLadder(body.location, descentOf(body.location, rise), withConveyors) : [];
  if (motions.length === 0) return ending;
  for (const motion of motions) body.go(motion, 0);
  // The body makes up the run that it lost by going back, unless that leads onto a conveyor which would send it back again.
  const run =
    Math.sign(rules.run) *
    Math.max(
      0,
      Math.abs(rules.run) * left - Math.sign(rules.run) * body.location.beyond(start, slopes.right),
    );
  const { x, y } = slopes.vector(run, 0);
  const level = Math.abs(run) > MIN_MOTION ? body.location.castStraight(x, y) : null;
  // A move of less than a toehold would gain nothing, but could take the body off the ladder again.
  if (!level || (level.share < 1 && level.share * Math.abs(run) < TOEHOLD)) return 'spent';
  if (isCarriedBack(level.end, withConveyors))
    [moveState.keepsRun, moveState.barrier] = [false, level.end.exposed[0]];
  else body.go(level, 0);
  return 'spent';
}
