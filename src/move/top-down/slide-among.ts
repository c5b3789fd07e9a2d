// A top-down move among solids that move. In each substep the body does one of three things. It goes straight on, it slides
// along one group of solids, or it stays in the wedge between two groups.
import { movedBy } from '../../geometry/placed.js';
import { TOUCH_DISTANCE } from '../../math/tolerance.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Course, NearbyGroup } from '../kinematic/nearby-group.js';
import type { SolidPush, Substep } from '../kinematic/substep.js';
import type { Timeline } from '../kinematic/timeline.js';
import type { Slider } from './slider.js';
import { leanOf, type Wedge, wedgeOf } from './wedge.js';

/** In one substep, a body leans into a wedge by at most this share of `maxAdvance`. The tip of a curved wedge may run that far ahead. */
const LEAN_SHARE = 1 / 2;
/** A body that leaves a wedge moves at most this share of `maxAdvance` in one substep, relative to the tip. Less is more exact. */
const EXIT_SHARE = 1 / 4;
/** A substep takes at most this share of the time that a curved wedge is expected to last, as its tip may speed up. */
const ARC_SHARE = 1 / 4;
/** Between faces that are more nearly parallel than this, a body would shoot out even from a graze. It is crushed instead. */
const MIN_GRAZE_SINE = 1 / 16;

/** A substep, the body's own move in it, and how the body is then pushed. */
interface Trial {
  readonly substep: Substep;
  readonly move: Vec2;
  readonly push: SolidPush | null;
}

/** A course, the group that the body slides along on it, and how long it stays valid. */
interface SlidePlan extends Course {
  readonly along: NearbyGroup | null;
  readonly duration: number;
}

/** Moves a body to the end of the step, and says whether it found room. */
export function slideAmong(timeline: Timeline, slider: Slider): boolean {
  let isPushed = false as boolean;
  slider.minProgress = timeline.maxAdvance;
  const hasRoom = timeline.run(() => {
    respond(timeline, slider);
    const plan = planOf(timeline, slider);
    const { substep, move, push } = plan
      ? follow(plan, timeline, slider)
      : betweenGroups(timeline, slider.heading);
    return {
      substep,
      move: (): boolean => {
        const pushOut = timeline.yieldTo(push, substep, move);
        isPushed = push !== null;
        if (push && pushOut) slider.pushedBy(push.ids, move.add(pushOut).scale(1 / substep.duration));
        else if (!plan?.along) slider.goesFree(substep.duration);
        return pushOut !== null;
      },
    };
  });
  if (hasRoom && isPushed) respond(timeline, slider);
  return hasRoom;
}

/**
 * Lets the body stop at, or bounce off, all that it touches. The group with the highest relative speed comes first, so that
 * the order of the items does not matter.
 */
function respond({ nearbyGroups }: Timeline, slider: Slider): void {
  const speedOf = ({ velocity }: NearbyGroup): number => slider.heading.distanceTo(velocity);
  const touched = nearbyGroups.filter(({ isTouched }) => isTouched).sort((a, b) => speedOf(b) - speedOf(a));
  while (touched.some(({ body, velocity }) => slider.responds(body, velocity)));
}

/** The course straight on, or else along one group, that no other group blocks at once. It is `null` for a body in a wedge. */
function planOf({ nearbyGroups, timeLeft }: Timeline, slider: Slider): SlidePlan | null {
  const blockers = nearbyGroups.filter((nearby) => nearby.blocks(slider.heading, timeLeft));
  if (blockers.length === 0)
    return { ...straightCourse(slider.heading, true), along: null, duration: timeLeft };
  for (const along of blockers) {
    along.body.timeLeft = timeLeft;
    const outlook = slider.outlook(along.body, along.velocity, along.group.angle === 0);
    if (nearbyGroups.every((other) => other === along || !other.blocks(outlook.velocity, timeLeft)))
      return { along, frame: along.group, endsAtContactWith: () => true, ...outlook };
  }
  return null;
}

function straightCourse(velocity: Vec2, endsAtContact: boolean): Course {
  return { frame: null, velocity, spread: 0, endsAtContactWith: () => endsAtContact };
}

function follow(plan: SlidePlan, timeline: Timeline, slider: Slider): Trial {
  const { along } = plan;
  const safe = timeline.durationOf(plan, plan.duration);
  if (!along) return straightOn(timeline, slider.heading, safe);
  const substep = timeline.substep(safe);
  const { before, after, duration } = substep;
  const { body, velocity, group } = along;
  body.timeLeft = duration;
  timeline.sensorSweep.frame = { velocity, anchor: before.time, end: after.time };
  slider.move(body, velocity, group.angle === 0);
  const move = velocity.scale(after.time).subtract(velocity.scale(before.time)).add(body.location);
  const swept = { group, move: body.location };
  return { substep, move, push: substep.pushAt(movedBy(timeline.shape, move.x, move.y), { swept }) };
}

function straightOn(timeline: Timeline, heading: Vec2, duration: number): Trial {
  const substep = timeline.substep(duration);
  return trialOf(timeline, substep, heading.scale(substep.duration));
}

function trialOf({ shape }: Timeline, substep: Substep, move: Vec2, wanted?: Vec2): Trial {
  return { substep, move, push: substep.pushAt(movedBy(shape, move.x, move.y), { wanted }) };
}

/** A substep of a body that two groups block. If it cannot stay in a wedge, it makes its own move and is pushed out. */
function betweenGroups(timeline: Timeline, heading: Vec2): Trial {
  const short = timeline.durationOf(straightCourse(heading, false));
  const wedge = timeline.isHurried ? null : wedgeOf(timeline, heading);
  if (!wedge) return straightOn(timeline, heading, short);
  const { context, maxAdvance } = timeline;
  for (const { manifold, normal } of wedge.sides)
    if (!context.hasMet(manifold.obstacle.id)) context.report(manifold.obstacle.id, normal, manifold.point);
  // In this time, the body and the tip come at most `maxAdvance` apart.
  const timeAtTip = maxAdvance / heading.distanceTo(wedge.velocity);
  const exitDuration = Math.min(short, EXIT_SHARE * timeAtTip);
  const ahead = lookAheadIn(wedge, timeline, heading);
  const [wanted, withTip] = [heading, wedge.velocity].map((velocity) => velocity.scale(ahead.duration));
  const isSqueezed = ahead.isSqueezed(timeline.shape, wanted, withTip);
  const stay = !isSqueezed && stayIn(wedge, timeline, heading, exitDuration);
  if (stay) return stay;

  const move = heading.scale(exitDuration);
  const exit = trialOf(timeline, timeline.substep(exitDuration), move, move);
  if (!exit.push || (exit.push.pushOut && !isSqueezed)) return exit;
  // A corner that only grazes the body squeezes it hard for a moment, but mildly on average.
  const { ids, pushOut, escape = pushOut } = exit.push;
  if (
    escape &&
    wedge.sine >= MIN_GRAZE_SINE &&
    trialOf(timeline, ahead, wanted, wanted).push?.pushOut !== null
  )
    return { ...exit, push: { ids, pushOut: escape } };
  // The body is about to be crushed, unless a one-way item lets it through.
  return straightOn(timeline, heading, Math.min(short, timeAtTip));
}

/**
 * The time over which a squeeze is judged, which is until the sides of the wedge have come `maxAdvance` nearer. It may reach past the
 * end of the step, so that the length of the step does not decide whether the body is crushed.
 */
function lookAheadIn({ sides }: Wedge, timeline: Timeline, heading: Vec2): Substep {
  const speeds = sides.map(({ nearby, velocity }) => heading.distanceTo(velocity) + nearby.spin);
  return timeline.lookAhead(timeline.maxAdvance / Math.max(...speeds));
}

/**
 * The body goes along with a wedge, and leans a little into both of its sides. The push out of the solids then puts it back into
 * the tip of the wedge, wherever that has gone. If the body no longer touches both sides, a curved wedge has opened, and a
 * shorter substep is tried, down to `exitDuration`.
 */
function stayIn(wedge: Wedge, timeline: Timeline, heading: Vec2, exitDuration: number): Trial | null {
  const { velocity, isStraight } = wedge;
  const limit = Math.min(wedge.duration, Math.max(exitDuration, ARC_SHARE * wedge.timeOnArcs));
  let duration = timeline.durationOf(straightCourse(velocity, true), limit);
  do {
    const move = velocity.scale(duration).add(leanOf(wedge, duration, LEAN_SHARE * timeline.maxAdvance));
    const trial = trialOf(timeline, timeline.substep(duration), move, heading.scale(duration));
    const pushOut = trial.push?.pushOut;
    // A long push shows that the tip has not gone as predicted, so the body may not have been able to follow it.
    if (pushOut && pushOut.length <= timeline.maxAdvance) {
      const there = movedBy(timeline.shape, move.x + pushOut.x, move.y + pushOut.y);
      const touched = isStraight ? null : trial.substep.groupsAround(there, TOUCH_DISTANCE);
      if (!touched || wedge.sides.every(({ nearby }) => touched.includes(nearby.group))) return trial;
    }
    duration /= 4;
  } while (duration > exitDuration);
  return null;
}
