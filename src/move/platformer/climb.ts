// A platformer's move on a ladder.
import { where } from '../../cspace/colliders.js';
import { distanceOut } from '../../cspace/min-translation.js';
import { overlapsAny } from '../../cspace/overlap.js';
import { movedBy } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { MIN_LEG, QUANTUM, SLOPE_SLOP, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { dot } from '../../math/vec2.js';
import type { Body } from '../body.js';
import type { Slopes } from '../slopes.js';
import { type Leg, spanOf, Spot } from '../spot.js';
import { legOf, parameterAlong, waysFrom } from '../walker.js';
import { fly } from './fly.js';
import { ladderAt } from './ladder.js';
import { descentOf, footingAt } from './stairs.js';
import type { Ending, Gait, Travel } from './travel.js';
import { isCarriedBack, strideFrom } from './walk.js';

/** The next leg of a fall by at most `depth`: straight down, or down a steep face. A run toward `side` keeps the body to a face that it meets. */
export function fallFrom(spot: Spot, depth: number, slopes: Slopes, side = 0): Leg | null {
  const [down, ahead] = [slopes.vector(0, -depth), slopes.vector(side, 0)];
  const free = spot.straight(down.x, down.y);
  if (free && (side === 0 || spot.canStart(ahead.x, ahead.y))) return free;
  for (const way of [...waysFrom(spot, 1, slopes.stops), ...waysFrom(spot, -1, slopes.stops)]) {
    const isDownhill = !slopes.isFloor(way.face) && dot(way.heading, slopes.up) < -SLOPE_SLOP;
    const leg = isDownhill && legOf(way, parameterAlong(way, slopes.up, depth));
    if (leg) return leg;
  }
  return free;
}

/** The legs by which a body would fall, slide or be carried back onto a ladder, within `reach`. There are none if it would not. */
function wayBack(start: Spot, reach: number, gait: Gait): Leg[] {
  const legs: Leg[] = [];
  const side = Math.sign(gait.run);
  for (let spot = start, left = reach; left > MIN_LEG;) {
    const leg = !footingAt(spot, gait, null)
      ? fallFrom(spot, left, gait.slopes, side)
      : isCarriedBack(spot, gait) && strideFrom(spot, -side, left, gait)?.leg;
    if (!leg) break;
    const span = spanOf(leg);
    // On its top, a ladder holds a body that only touches it. From the side, it has to be in it.
    const isFree = Math.abs(leg.end.beyond(spot, gait.slopes.right)) <= spot.noise;
    const entries = leg.cache.ladders.map((ladder) =>
      isFree ? ladder.entryOf(span, TOUCH_DISTANCE) : (ladder.cover(span, QUANTUM).at(0) ?? Infinity),
    );
    const entry = Math.min(...entries);
    if (entry < Infinity) {
      const { x, y } = span.curve.pointAt(entry);
      return [...legs, { ...leg, end: new Spot(leg.cache, x, y), arc: leg.arc && { ...leg.arc, to: entry } }];
    }
    legs.push(leg);
    left -= Math.max(MIN_LEG, lengthOf(leg.end.x - spot.x, leg.end.y - spot.y));
    spot = leg.end;
  }
  return [];
}

/** Climbs. A body gets no higher than the top, and does not leave the ladder only to come straight back onto it. */
export function climb(body: Body, travel: Travel): Ending {
  const { gait, rise } = travel;
  if (rise <= 0) return fly(body, travel);
  const { slopes } = gait;
  const withBelts = { ...gait, ridesBelts: true };
  const { world } = body.context;
  const ladders = where(world, (id) => world.traitsOf(id).isLadder);
  const roomAfter = (run: number): number => {
    const { x, y } = slopes.vector(run, 0);
    const there = movedBy(body.spot.placed, x, y);
    const { x: dx, y: dy } = slopes.vector(0, rise * travel.riseLeft);
    return overlapsAny(movedBy(there, dx, dy), ladders) ? Infinity : distanceOut(there, ladders, slopes.up);
  };
  const room = Math.max(roomAfter(0), roomAfter((travel.gait.run + travel.drift) * body.left));
  const isAtTop = room < rise * travel.riseLeft;
  if (isAtTop) travel.riseLeft = room / rise;
  const [start, left] = [body.spot, body.left];
  const ending = fly(body, travel);
  const isOff = !ladderAt(body.spot, slopes) && (ending === 'spent' || isCarriedBack(body.spot, withBelts));
  if (isAtTop || isOff) travel.rise = 0;
  const legs = isOff ? wayBack(body.spot, descentOf(body.spot, rise), withBelts) : [];
  if (legs.length === 0) return ending;
  for (const leg of legs) body.go(leg, 0);
  // The run that this has cost it goes on level, unless that is onto a belt that sends it back.
  const run =
    Math.sign(gait.run) *
    Math.max(0, Math.abs(gait.run) * left - Math.sign(gait.run) * body.spot.beyond(start, slopes.right));
  const { x, y } = slopes.vector(run, 0);
  const level = Math.abs(run) > MIN_LEG ? body.spot.straight(x, y) : null;
  if (level && isCarriedBack(level.end, withBelts))
    [travel.keepsRun, travel.barrier] = [false, level.end.exposed[0]];
  else if (level) body.go(level, 0);
  return 'spent';
}
