// A top-down move among solids that move.
import { movedBy } from '../../geometry/placed.js';
import { QUANTUM } from '../../math/tolerance.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import type { Course, NearbyGroup } from '../kinematic/nearby-group.js';
import type { SolidPush, Substep } from '../kinematic/substep.js';
import type { Timeline } from '../kinematic/timeline.js';
import { shiftBetween } from '../start/out-of-walls.js';
import type { Slider } from './slider.js';

/** A pinched body's path counts as straight if it bends by less than this share of `maxAdvance`. */
const MAX_BEND = 1 / 256;
/** Each one halves the error in the time of a bounce off a turning solid. */
const IMPACT_BISECTIONS = 6;

/** A course, the group that the body slides along on it, and how long it stays valid. */
interface SlidePlan extends Course {
  readonly along: NearbyGroup | null;
  readonly duration: number;
}

/** Where and when a body was last pushed. */
interface LastPush {
  readonly shape: Shape;
  readonly time: number;
  readonly heading: Vec2;
  /** The body's mean velocity since the push before this one, if there was one. */
  readonly velocity: Vec2 | null;
}

/** Moves a body to the end of the step, and says whether it found room. */
export function slideAmong(timeline: Timeline, slider: Slider): boolean {
  let last = null as LastPush | null;
  slider.minBounceDistance = timeline.maxAdvance;
  const hasRoom = timeline.run(() => {
    respond(timeline, slider);
    const start = timeline.shape;
    const isPushed = last?.time === timeline.world.time;
    if (last?.heading !== slider.heading) last = null;
    const { substep, move, push, isFree } = nextTrial(timeline, slider, isPushed, last?.velocity ?? null);
    return {
      substep,
      move: (): boolean => {
        if (!timeline.yieldTo(push, substep, move)) return false;
        const {
          shape,
          world: { time },
        } = timeline;
        if (push) {
          const velocity = last && shiftBetween(last.shape, shape).scale(1 / (time - last.time));
          last = { shape, time, heading: slider.heading, velocity };
          slider.pushedBy(push.ids, shiftBetween(start, shape).scale(1 / substep.duration));
        } else if (isFree) slider.goesFree(substep.duration);
        return true;
      },
    };
  });
  if (hasRoom && last?.time === 1) respond(timeline, slider);
  return hasRoom;
}

function nextTrial(timeline: Timeline, slider: Slider, isPushed: boolean, pushVelocity: Vec2 | null): Trial {
  const isClose = ({ distance }: NearbyGroup): boolean => distance < timeline.maxAdvance / 4;
  return isPushed && pushVelocity && timeline.nearbyGroups.filter(isClose).length > 1
    ? (wedged(timeline, slider, pushVelocity) ?? pinched(timeline, slider))
    : planned(timeline, slider, isPushed);
}

/** A substep, the body's own move in it, and how the body is then pushed. */
interface Trial {
  readonly substep: Substep;
  readonly move: Vec2;
  readonly push: SolidPush | null;
  /** Whether the move is straight on, and not along a solid. */
  readonly isFree: boolean;
}

function trialOf({ shape }: Timeline, substep: Substep, move: Vec2, along: NearbyGroup | null = null): Trial {
  return {
    substep,
    move,
    push: substep.pushAt(movedBy(shape, move.x, move.y), along?.group),
    isFree: !along,
  };
}

/** Where a trial leaves the body, or `null` if that is crushed. */
function endOf({ move, push }: Trial): Vec2 | null {
  return push ? (push.pushOut?.add(move) ?? null) : move;
}

function planned(timeline: Timeline, slider: Slider, isPushed: boolean): Trial {
  const plan = planOf(timeline, slider, isPushed);
  if (!plan) return pinched(timeline, slider);
  const substep = timeline.substep(timeline.durationOf(plan, plan.duration));
  const trial = trialOf(timeline, substep, ownMove(timeline, slider, plan.along, substep), plan.along);
  const isImpact = trial.isFree && !isPushed && trial.push && slider.bouncesOff(trial.push.ids);
  return isImpact ? untilImpact(timeline, slider, trial) : trial;
}

/**
 * Shortens a free move that ends in a solid, so that it ends just after they meet. Any later, a ball at the tip of a
 * flipper could be nearer to another side, and would bounce the wrong way.
 */
function untilImpact(timeline: Timeline, { heading }: Slider, trial: Trial): Trial {
  let clear = 0;
  for (let count = 0; count < IMPACT_BISECTIONS; count++) {
    const substep = timeline.substep((clear + trial.substep.duration) / 2);
    const shorter = trialOf(timeline, substep, heading.scale(substep.duration));
    if (shorter.push) trial = shorter;
    else clear = substep.duration;
  }
  return trial;
}

/**
 * A fast body that is wedged in a corner would need many substeps to get nowhere. So it goes on at the velocity that it was
 * last pushed at, and only leans toward its own heading. This gives `null` if the lean shows that the body could get on.
 */
function wedged(timeline: Timeline, { heading }: Slider, velocity: Vec2): Trial | null {
  const { maxAdvance } = timeline;
  const lost = heading.subtract(velocity);
  if (lost.length * timeline.timeLeft < 4 * maxAdvance) return null;
  const longest = timeline.durationOf({
    frame: null,
    velocity,
    spread: 0,
    isDeflected: true,
    slidesOnFrame: false,
  });
  // The body leans by `maxAdvance`. If the corner moves on a curve, only a shorter substep keeps the body in it.
  for (let duration = longest; lost.length * duration > 2 * maxAdvance; duration /= 2) {
    const carry = velocity.scale(duration);
    const trial = trialOf(
      timeline,
      timeline.substep(duration),
      carry.add(lost.normalize().scale(maxAdvance)),
    );
    const error = endOf(trial)?.distanceTo(carry) ?? Infinity;
    if ((error * lost.length * duration) / maxAdvance <= maxAdvance / 4) return trial;
  }
  return null;
}

function isTouched({ body }: NearbyGroup): boolean {
  return body.location.manifolds.length > 0;
}

/**
 * Lets the body stop at, or bounce off, all that it touches. What it meets fastest comes first, and not what the scene
 * happens to list first.
 */
function respond({ nearbyGroups }: Timeline, slider: Slider): void {
  const speedOf = ({ velocity }: NearbyGroup): number => slider.heading.distanceTo(velocity);
  const touched = nearbyGroups.filter(isTouched).sort((a, b) => speedOf(b) - speedOf(a));
  while (touched.some(({ body, velocity }) => slider.responds(body, velocity)));
}

/**
 * The course straight on, or else along one group, that no other group blocks at once. It is `null` if the body is pinched
 * between groups.
 */
function planOf({ nearbyGroups, timeLeft }: Timeline, slider: Slider, isPushed: boolean): SlidePlan | null {
  const blocks = (other: NearbyGroup, velocity: Vec2): boolean =>
    other.freeShareOf(velocity.subtract(other.velocity).scale(timeLeft)) === 0;
  const blockers = nearbyGroups.filter((other) => blocks(other, slider.heading));
  const turning = nearbyGroups.filter(({ group }) => group.angle !== 0);
  const isDeflected = (velocity: Vec2, along: NearbyGroup | null): boolean =>
    isPushed && turning.some((other) => other !== along && blocks(other, velocity));
  const planAlong = (along: NearbyGroup | null): SlidePlan | null => {
    if (along) along.body.timeLeft = timeLeft;
    const outlook = along
      ? slider.outlook(along.body, along.velocity)
      : { velocity: slider.heading, spread: 0, duration: timeLeft };
    const isOpen = nearbyGroups.every(
      (other) =>
        other === along ||
        (other.group.angle !== 0 && (!along || along.group.angle === 0)) ||
        !blocks(other, outlook.velocity),
    );
    return isOpen
      ? {
          frame: along?.group ?? null,
          along,
          ...outlook,
          isDeflected: isDeflected(outlook.velocity, along),
          slidesOnFrame: true,
        }
      : null;
  };
  for (const along of blockers) {
    const plan = planAlong(along);
    if (plan) return plan;
  }
  return planAlong(null);
}

/** How far the body gets by itself in a substep. */
function ownMove(
  { sensorSweep }: Timeline,
  slider: Slider,
  along: NearbyGroup | null,
  { before, after, duration }: Substep,
): Vec2 {
  if (!along) return slider.heading.scale(duration);
  const { body, velocity } = along;
  body.timeLeft = duration;
  sensorSweep.frame = { velocity, anchor: before.time, end: after.time };
  slider.move(body, velocity, along.group.angle === 0);
  return velocity.scale(after.time).subtract(velocity.scale(before.time)).add(body.location);
}

/**
 * A substep of a body that is between two groups. It goes to the free point that is nearest to its own move, which is exact
 * only while its path is straight. So the substep is halved until its first half leads half as far.
 */
function pinched(timeline: Timeline, { heading }: Slider): Trial {
  const trialFor = (duration: number): Trial => {
    const substep = timeline.substep(duration);
    return trialOf(timeline, substep, heading.scale(substep.duration));
  };
  let trial = trialFor(
    timeline.durationOf({
      frame: null,
      velocity: heading,
      spread: 0,
      isDeflected: true,
      slidesOnFrame: false,
    }),
  );
  // Near a solid that turns, no substep is exact.
  const isExact = timeline.nearbyGroups.every(
    ({ group, distance }) => group.angle === 0 || distance > 2 * timeline.maxAdvance,
  );
  for (let end = endOf(trial); end && isExact && !timeline.isHurried; end = endOf(trial)) {
    const half = trialFor(trial.substep.duration / 2);
    if ((endOf(half)?.scale(2).distanceTo(end) ?? 0) <= MAX_BEND * timeline.maxAdvance + QUANTUM) break;
    trial = half;
  }
  return trial;
}
