// A top-down move among solids that move.
import { where } from '../../cspace/colliders.js';
import { type ContactManifold, manifoldsAt } from '../../cspace/contact/manifold.js';
import { movedBy } from '../../geometry/placed.js';
import { QUANTUM } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { shiftBetween } from '../out-of-walls.js';
import type { Slider } from '../slide.js';
import type { Course, Neighbour } from './neighbour.js';
import type { PosedWorld } from './posed-world.js';
import type { Substep } from './substep.js';
import type { Timeline } from './timeline.js';

/** A course, the neighbour that it runs along, and for how long it holds. */
interface Plan extends Course {
  readonly along: Neighbour | null;
  readonly duration: number;
}

/** Moves a body to the end of the step, and says whether it found room. */
export function slideAmong(timeline: Timeline, slider: Slider): boolean {
  let isPushed = false;
  slider.spotSize = timeline.stride;
  while (timeline.left > 0) {
    respond(timeline, slider);
    const plan = planOf(timeline, slider);
    const { shape: start, trail } = timeline;
    const substep = plan
      ? timeline.substep(timeline.durationOf(plan, plan.duration))
      : pinched(timeline, slider);
    const move = ownMove(timeline, slider, plan?.along ?? null, substep);
    const there = movedBy(start, move.x, move.y);
    const push = substep.pushAt(there, plan?.frame);
    timeline.advance(substep);
    if (push) substep.report(there, push);
    if (push && !push.way) {
      timeline.shift(substep.pinAt(start));
      return false;
    }
    timeline.shift(move.add(push?.way ?? Vec2.ZERO));
    trail.to(timeline.shape, substep.after.time);
    isPushed = push !== null;
    if (push) slider.pushedBy(push.ids, shiftBetween(start, timeline.shape).scale(1 / substep.duration));
    else if (!plan?.along) slider.goesFree(substep.duration);
  }
  if (isPushed) respond(timeline, slider);
  return true;
}

/** Lets the body stop at, or bounce off, all that it touches. */
function respond({ neighbours }: Timeline, slider: Slider): void {
  const touched = neighbours.filter(({ body }) => body.spot.manifolds.length > 0);
  while (touched.some(({ body, velocity }) => slider.responds(body, velocity)));
}

/** Straight on, or else along one group, whichever nothing else blocks at once. It is `null` for a body that is pinched. */
function planOf({ neighbours, left }: Timeline, slider: Slider): Plan | null {
  const translating = neighbours.filter(({ group }) => group.angle === 0);
  const isOpen = ({ velocity, along }: Plan): boolean =>
    translating.every(
      (other) => other === along || other.freeShareOf(velocity.subtract(other.velocity).scale(left)) > 0,
    );
  const straight = { frame: null, along: null, velocity: slider.heading, spread: 0, duration: left };
  if (isOpen(straight)) return straight;
  for (const along of translating) {
    const { body, group, velocity: frame } = along;
    if (along.freeShareOf(slider.heading.subtract(frame).scale(left)) > 0) continue;
    body.left = left;
    const plan = { frame: group, along, ...slider.outlook(body, frame) };
    if (isOpen(plan)) return plan;
  }
  return null;
}

/** How far the body gets by itself in a substep. */
function ownMove(
  { trail }: Timeline,
  slider: Slider,
  along: Neighbour | null,
  { before, after, duration }: Substep,
): Vec2 {
  if (!along) return slider.heading.scale(duration);
  const { body, velocity } = along;
  body.left = duration;
  trail.frame = { velocity, anchor: before.time, end: after.time };
  slider.move(body, velocity);
  return velocity.scale(after.time).subtract(velocity.scale(before.time)).add(body.spot);
}

/**
 * A substep of a body that is between two groups. It goes to the free point that is nearest to its own move, which is exact
 * while it stays on the same faces. So a substep in which it leaves one is halved.
 */
function pinched(timeline: Timeline, { heading }: Slider): Substep {
  const { shape, world, context } = timeline;
  const touchedIn = (posed: PosedWorld, { x, y }: XY): ContactManifold[] =>
    manifoldsAt(
      shape,
      where(posed, (id) => context.canBlock(id) && posed.groupOf(id).angle === 0),
      x,
      y,
    );
  const touched = touchedIn(world, Vec2.ZERO);
  const longest = timeline.durationOf({ frame: null, velocity: heading, spread: 0 });
  for (let share = 1; ; share /= 2) {
    const substep = timeline.substep(share * longest);
    const move = heading.scale(substep.duration);
    const way = substep.pushAt(movedBy(shape, move.x, move.y))?.way;
    if (!way || share * timeline.stride <= QUANTUM || timeline.isHurried) return substep;
    const after = touchedIn(substep.after, move.add(way));
    if (after.length === touched.length && after.every((manifold, i) => isSameFace(manifold, touched[i])))
      return substep;
  }
}

function isSameFace({ obstacle, tightest }: ContactManifold, other: ContactManifold): boolean {
  return (
    obstacle.id === other.obstacle.id &&
    obstacle.subjectPiece === other.obstacle.subjectPiece &&
    obstacle.colliderPiece === other.obstacle.colliderPiece &&
    tightest.at === other.tightest.at &&
    tightest.radius === other.tightest.radius
  );
}
