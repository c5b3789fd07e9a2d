// Finds the sensors that a body passes through as it moves or turns. A moving sensor counts only if it is there at the same
// time.
import { only } from '../../cspace/colliders.js';
import type { Impact } from '../../cspace/impact.js';
import { boxOf } from '../../geometry/box-of.js';
import { middleOf, type Placed, placed, pointAt, radiusOf, reachFrom } from '../../geometry/placed.js';
import { boxesMeet } from '../../math/bounds.js';
import { QUANTUM } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { overlaps } from '../../query/overlaps.js';
import { sweepTurn } from '../../query/sweep-turn.js';
import { sweep } from '../../query/sweep.js';
import type { Shape } from '../../shape/shape.js';
import { STILL } from '../world/rigid-group.js';
import type { World } from '../world/world.js';
import type { MoveContext } from './context.js';
import { type Motion, spanOf } from './location.js';

/** A curved track is halved at most this often. That limits the work beside a sensor that the body almost touches. */
const MAX_HALVINGS = 14;

/** A part of the body's route. `offsetAt` gives its position at a share, from 0 to 1, of the time between `from` and `to`. */
interface Track {
  readonly from: number;
  readonly to: number;
  readonly offsetAt: (share: number) => Vec2;
}

/** The moving frame of reference of a substep. It coincides with the level at the time `anchor`. */
export interface Frame {
  readonly velocity: Vec2;
  readonly anchor: number;
  /** The time at which the substep ends. */
  readonly end: number;
}

export class SensorSweep {
  frame: Frame = { velocity: Vec2.ZERO, anchor: 0, end: 0 };
  private time = 0;
  private offset: Vec2;
  private readonly subject: Placed;
  private readonly world: World;
  private readonly context: MoveContext;
  private readonly moving: readonly number[];

  /** It starts where the subject stands, at the time 0. */
  constructor(subject: Placed, context: MoveContext) {
    const { world } = context;
    this.offset = new Vec2(subject.offsetX, subject.offsetY);
    this.subject = subject;
    this.world = world;
    this.context = context;
    this.moving = world
      .movingIds()
      .filter((id) => world.groupOf(id) !== STILL && world.traitsOf(id).isSensor);
  }

  /** Reports the sensors that the body is in. */
  here(): void {
    this.follow({ from: this.time, to: this.time, offsetAt: () => this.offset });
  }

  /** Goes straight on, to be where a copy of the body is at a time. */
  to({ offsetX, offsetY }: Placed, time: number): void {
    this.straightTo(new Vec2(offsetX, offsetY), time);
  }

  /** Follows a motion within the frame. The body has the time `left` before it, and `leftAfter` after it. */
  along(motion: Motion, left: number, leftAfter: number): void {
    const { velocity, anchor, end } = this.frame;
    const { offsetX, offsetY } = motion.cache.spec.subject;
    const { curve, to: parameter } = spanOf(motion);
    const from = Math.max(this.time, end - left);
    const to = Math.max(from, end - leftAfter);
    const offsetAt = (share: number): Vec2 =>
      velocity
        .scale(from + share * (to - from) - anchor)
        .add([offsetX, offsetY])
        .add(curve.pointAt(share * parameter));
    this.straightTo(offsetAt(0), from);
    this.follow({ from, to, offsetAt });
  }

  private straightTo(end: Vec2, time: number): void {
    const start = this.offset;
    if (time > this.time || start.distanceTo(end) > QUANTUM)
      this.follow({ from: this.time, to: time, offsetAt: (share) => start.lerp(end, share) });
  }

  private follow(track: Track): void {
    const { world, context } = this;
    const end = track.offsetAt(1);
    // An arc's chord is over half its length.
    const reach = end.distanceTo(this.offset) + track.offsetAt(0.5).distanceTo(this.offset.lerp(end, 0.5));
    const still = world
      .idsAround(this.at(end), reach)
      .filter((id) => world.traitsOf(id).isSensor && world.groupOf(id) === STILL);
    const met = [...still, ...this.moving].flatMap((id) => {
      const impact = !context.hasMet(id) && this.firstImpact(id, track, 0, 1, MAX_HALVINGS);
      return impact ? { id, impact } : [];
    });
    for (const { id, impact } of met.sort((a, b) => a.impact.time - b.impact.time || a.id - b.id))
      context.report(id, impact.normal, impact.point);
    this.offset = end;
    this.time = track.to;
  }

  /** When the body first gets into a sensor between two shares of a track. As the sensor sees it, a short enough part is straight. */
  private firstImpact(
    id: number,
    track: Track,
    first: number,
    last: number,
    halvings: number,
  ): Impact | null {
    const group = this.world.groupOf(id);
    const [time, duration] = [
      track.from + first * (track.to - track.from),
      (last - first) * (track.to - track.from),
    ];
    const sensor = this.world.poseAt(id, time);
    const half = (first + last) / 2;
    const [start, midway, end] = [first, half, last].map(track.offsetAt);
    const subject = this.at(start);
    const middle = Vec2.from(middleOf(subject));
    /** Where the body's middle is after a share of the part, relative to the sensor as that stands at its start. */
    const seenAt = (offset: Vec2, share: number): Vec2 => {
      const move = offset.subtract(start);
      return move.add(group.displacementOf(middle.add(move), time + share * duration, -share * duration));
    };
    const move = seenAt(end, 1);
    const turn = Math.abs(group.angle) * duration;
    const { figure } = subject;
    const bend =
      2 * seenAt(midway, 0.5).distanceTo(move.scale(0.5)) + 2 * turn * (radiusOf(figure) - figure.radius);
    // Past a radian, the middle of a part no longer tells how far it bends.
    const isBounded = turn <= 1;
    if (isBounded && !sensor.isInverted && !boxesMeet(boxOf(sensor), boxOf(subject, move.length + bend)))
      return null;
    if ((isBounded && bend <= QUANTUM) || halvings === 0) {
      const impact = sweep(subject, only(sensor), move);
      if (!impact) return null;
      const point = impact.point.add(group.displacementOf(impact.point, time, impact.time * duration));
      return { ...impact, time: first + impact.time * (last - first), point };
    }
    const grown = placed(figure.withRadius(figure.radius + bend), start.x, start.y);
    if (isBounded && !overlaps(grown, sensor) && !sweep(grown, only(sensor), move)) return null;
    return (
      this.firstImpact(id, track, first, half, halvings - 1) ??
      this.firstImpact(id, track, half, last, halvings - 1)
    );
  }

  private at({ x, y }: XY): Placed {
    return placed(this.subject.figure, x, y);
  }
}

/** Reports the sensors that a turn sweeps, in the order in which it meets them. */
export function reportSensorsOfTurn(shape: Shape, radians: number, pivot: Vec2, context: MoveContext): void {
  const { world } = context;
  const met = world
    .idsAround(pointAt(pivot.x, pivot.y), reachFrom(shape, pivot))
    .filter((id) => world.traitsOf(id).isSensor)
    .flatMap((id) => {
      const impact = sweepTurn(shape, only(world.shapeOf(id)), radians, pivot);
      return impact ? { id, impact } : [];
    });
  for (const { id, impact } of met.sort((a, b) => a.impact.time - b.impact.time))
    context.report(id, impact.normal, impact.point);
}
