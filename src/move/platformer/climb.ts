// A platformer's move on a ladder.
import { where } from '../../cspace/colliders.js';
import { distanceOut } from '../../cspace/min-translation.js';
import { overlapsAny } from '../../cspace/overlap.js';
import { movedBy } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { MIN_MOTION, QUANTUM, SLOPE_SLOP, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { dot } from '../../math/vec2.js';
import type { Body } from '../body/body.js';
import type { Slopes } from '../body/slopes.js';
import { type Motion, spanOf, Location } from '../body/location.js';
import { motionAlong, parameterAlong, pathsFrom } from '../body/walker.js';
import { fly } from './fly.js';
import { ladderAt } from './ladder.js';
import { descentOf, groundContactAt } from './stairs.js';
import type { ModeEnd, GroundRules, MoveState } from './move-state.js';
import { isCarriedBack, nextWalkSegment } from './walk.js';

/** The next motion of a fall by at most `depth`: straight down, or down a steep face. A run toward `side` keeps the body to a face that it meets. */
export function fallFrom(location: Location, depth: number, slopes: Slopes, side = 0): Motion | null {
  const [down, ahead] = [slopes.vector(0, -depth), slopes.vector(side, 0)];
  const free = location.castStraight(down.x, down.y);
  if (free && (side === 0 || location.canStart(ahead.x, ahead.y))) return free;
  for (const path of [...pathsFrom(location, 1, slopes.stops), ...pathsFrom(location, -1, slopes.stops)]) {
    const isDownhill = !slopes.isFloor(path.face) && dot(path.heading, slopes.up) < -SLOPE_SLOP;
    const motion = isDownhill && motionAlong(path, parameterAlong(path, slopes.up, depth));
    if (motion) return motion;
  }
  return free;
}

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
  // The run that this has cost it goes on level, unless that is onto a conveyor that sends it back.
  const run =
    Math.sign(rules.run) *
    Math.max(
      0,
      Math.abs(rules.run) * left - Math.sign(rules.run) * body.location.beyond(start, slopes.right),
    );
  const { x, y } = slopes.vector(run, 0);
  const level = Math.abs(run) > MIN_MOTION ? body.location.castStraight(x, y) : null;
  if (level && isCarriedBack(level.end, withConveyors))
    [moveState.keepsRun, moveState.barrier] = [false, level.end.exposed[0]];
  else if (level) body.go(level, 0);
  return 'spent';
}
