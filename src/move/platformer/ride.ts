// A platformer's travel among solids that move. It is worked in the frame of what carries the body, or of what the body is about to meet.
import type { ContactManifold } from '../../cspace/contact/manifold.js';
import { middleOf, radiusOf } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { isSame, TOEHOLD } from '../../math/tolerance.js';
import { dot, Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { wayToGround } from '../begin.js';
import type { Body } from '../body.js';
import type { RigidGroup } from '../kinematic/rigid-group.js';
import type { Push, Substep } from '../kinematic/substep.js';
import type { Timeline } from '../kinematic/timeline.js';
import type { Slopes } from '../slopes.js';
import type { Spot } from '../spot.js';
import { ladderAt } from './ladder.js';
import { travelOn } from './modes.js';
import { footOf } from './stairs.js';
import type { Travel } from './travel.js';
import { walk } from './walk.js';

/** How a ride ends. Velocities are per step. */
export interface Ridden {
  readonly body: Body;
  /** The velocity that the travel is now relative to. */
  readonly frame: Vec2;
  /** The velocity of what carried the body last, if anything did. */
  readonly carried: Vec2 | null;
}

/** Of the floors that a body stands on, the one under its middle, or else the nearest to that. Of two as near, the one that rises most. */
function floorUnderMiddle(spot: Spot, slopes: Slopes): ContactManifold | undefined {
  const middle = dot(middleOf(spot.placed), slopes.right);
  const gapOf = ({ segment: { start, end } }: ContactManifold): number => {
    const [a, b] = [start.dot(slopes.right) - middle, end.dot(slopes.right) - middle];
    return a * b > 0 ? Math.min(Math.abs(a), Math.abs(b)) : 0;
  };
  const riseOf = ({ obstacle, point }: ContactManifold): number =>
    spot.context.world.velocityAt(obstacle.id, point).dot(slopes.up);
  return spot.exposed
    .filter(({ manifold, face }) => slopes.isFloor(face) && slopes.bars(manifold, -1))
    .map(({ manifold }) => manifold)
    .sort((a, b) => (isSame(gapOf(a), gapOf(b)) ? riseOf(b) - riseOf(a) : gapOf(a) - gapOf(b)))
    .at(0);
}

/** What a body that is not on a ladder rests on: a floor, or else a step or a wedge. */
function restOf(spot: Spot, slopes: Slopes): ContactManifold | undefined {
  return (
    floorUnderMiddle(spot, slopes) ??
    slopes.floorOf(spot)?.manifold ??
    spot.manifolds.find((manifold) => slopes.bars(manifold, -1))
  );
}

/** The id of what carries a body that is held up, if anything does. */
export function carrierOf(spot: Spot, slopes: Slopes, isOnLadder: boolean): number | undefined {
  return (isOnLadder ? ladderAt(spot, slopes)?.id : undefined) ?? restOf(spot, slopes)?.obstacle.id;
}

/**
 * The point of a rider that a floor which turns by `angle` carries along. A rider that stays upright is carried by the foot of its
 * core, which for a ball is the centre. One that turns with its floor, as on a planet, is carried by the centroid that it turns about.
 */
export function carriedPointOf(shape: Shape, up: Vec2, turn: number, angle: number): Vec2 {
  const foot = footOf(shape, up);
  return turn * angle > 0 ? foot.lerp(shape.centroid, Math.min(1, turn / angle)) : foot;
}

class Ride {
  private body: Body;
  private frame: Vec2;
  private carried: Vec2 | null = null;
  /** The velocity, relative to the frame, at which the body is being pushed. */
  private push = Vec2.ZERO;
  private readonly timeline: Timeline;
  private readonly travel: Travel;
  private readonly slopes: Slopes;
  private readonly turned: number;

  constructor(timeline: Timeline, body: Body, travel: Travel, frame: Vec2, turned: number) {
    this.turned = turned;
    this.body = body;
    this.frame = frame;
    this.timeline = timeline;
    this.travel = travel;
    this.slopes = travel.gait.slopes;
  }

  run(): Ridden | null {
    while (this.timeline.left > 0) if (!this.substep()) return null;
    return { body: this.body, frame: this.frame, carried: this.carried };
  }

  /** Its own velocity within the frame. */
  private get own(): Vec2 {
    const { mode, gait, drift, rise } = this.travel;
    return Vec2.from(this.slopes.vector(gait.run + drift, mode === 'ground' ? 0 : rise));
  }

  /** Moves everything on by one substep, and says whether the body found room. */
  private substep(): boolean {
    const { timeline, travel, slopes } = this;
    const { spot } = this.body;
    const isHeld = travel.mode === 'ground' || travel.mode === 'ladder';
    const carrier = isHeld ? carrierOf(spot, slopes, travel.mode === 'ladder') : undefined;
    const group = carrier === undefined ? this.groupAhead() : timeline.world.groupOf(carrier);
    const feet = carriedPointOf(timeline.shape, slopes.up, this.turned, group?.angle ?? 0);
    if (group) this.enter(group.velocityAt(feet, timeline.world.time), carrier !== undefined);

    const { own, frame, push } = this;
    const substep = timeline.substep(
      timeline.durationOf({
        frame: push === Vec2.ZERO ? group : null,
        velocity: frame.add(push),
        spread: own.length * (travel.mode === 'ground' ? lengthOf(1, slopes.gradient) : 1),
        isDeflected: false,
        slidesOnFrame: false,
      }),
    );
    const { before, duration } = substep;
    const carry = group ? group.displacementOf(feet, before.time, duration) : frame.scale(duration);
    // The last stride of a push is left to the solid itself, which may have slid off the body by then.
    const guess = carry.add(push.scale(Math.max(0, duration - timeline.stride / push.length)));
    const start = timeline.shape;
    const seat = group && group.angle !== 0 && travel.mode === 'ground' ? restOf(spot, slopes) : undefined;
    timeline.advance(substep);
    timeline.shift(guess);
    timeline.trail.frame = {
      velocity: guess.scale(1 / duration),
      anchor: substep.after.time,
      end: substep.after.time,
    };

    // A body that runs from a solid is pushed only if that still catches up with it.
    const first = substep.pushAt(timeline.shape);
    const flees =
      first?.way && own.dot(first.way) > 0 && first.ids.every((id) => before.groupOf(id) !== group);
    const shiftOf = flees ? null : this.yieldTo(first, substep);
    if (!flees && !shiftOf) return this.crush(substep, start);
    if (seat && group) this.reseat(seat, group.angle * duration);
    this.travelFor(duration, flees ? first.ids : []);
    const shift = shiftOf ?? this.yieldTo(substep.pushAt(timeline.shape, group), substep);
    if (!shift) return this.crush(substep, start);
    if (flees) this.body = timeline.body();
    timeline.trail.to(timeline.shape, substep.after.time);

    // Before a piston that it does not slide along, the body keeps that speed, and one substep covers any distance.
    const moved = guess.subtract(carry).add(shift);
    const pushes = (first?.ids ?? []).flatMap((id) =>
      before.groupOf(id).angle === 0 ? before.groupOf(id).shift.subtract(frame) : [],
    );
    this.push =
      pushes.find(
        (velocity) => velocity.length > 0 && velocity.scale(duration).distanceTo(moved) <= spot.noise,
      ) ?? Vec2.ZERO;
    return true;
  }

  /** For a body in the air, the group that it touches, or else the only one within its reach. */
  private groupAhead(): RigidGroup | null {
    const {
      timeline,
      slopes,
      body: { spot },
    } = this;
    const touched = slopes.ceilingOf(spot) ?? spot.exposed.at(0);
    if (touched) return timeline.world.groupOf(touched.manifold.obstacle.id);
    const velocity = this.frame.add(this.own);
    const near = timeline.neighbours.filter(
      ({ group, distance }) =>
        group.angle === 0 && distance <= velocity.distanceTo(group.shift) * timeline.left,
    );
    return near.length === 1 ? near[0].group : null;
  }

  /** Changes the frame. A body that is carried takes on its velocity, and any other keeps its own. */
  private enter(frame: Vec2, isCarried: boolean): void {
    const { travel, slopes } = this;
    const change = this.frame.subtract(frame);
    if (isCarried) {
      this.carried = frame;
    } else {
      travel.drift += change.dot(slopes.right);
      travel.rise += change.dot(slopes.up);
    }
    if (change.x !== 0 || change.y !== 0) this.push = Vec2.ZERO;
    this.frame = frame;
  }

  private travelFor(duration: number, ignored: readonly number[]): void {
    const { timeline, travel } = this;
    const body = timeline.body(ignored.length > 0 ? (id) => ignored.includes(id) : undefined);
    const { ceilingSpeed } = travel;
    body.left = travel.riseLeft = duration;
    travel.footing = null;
    travel.hasWalked = false;
    travelOn(body, travel);
    if (travel.hasWalked) this.carried = this.frame;
    else if (travel.ceilingSpeed !== ceilingSpeed)
      travel.rise = (travel.ceilingSpeed ?? 0) - this.frame.dot(this.slopes.up);
    // Footing that was read with some solids left out is not to be trusted.
    if (ignored.length > 0) travel.footing = null;
    timeline.shift(body.spot);
    this.body = body;
  }

  /** Gives way to a push. It gives the move that this took, or `null` if there is no room. */
  private yieldTo(push: Push | null, substep: Substep): Vec2 | null {
    if (!push) return Vec2.ZERO;
    const { timeline } = this;
    substep.report(timeline.shape, push);
    const way = push.way ?? this.walkedBy(push, substep);
    if (way) timeline.shift(way);
    return way;
  }

  /** A body on the ground that has no short way out walks the way that it is pushed, and so goes up a step. */
  private walkedBy({ ids }: Push, substep: Substep): Vec2 | null {
    const { timeline, travel, slopes } = this;
    if (travel.mode !== 'ground' || travel.gait.stepHeight === 0) return null;
    const carrier = carrierOf(this.body.spot, slopes, false);
    const { after } = substep;
    const pushers = ids.filter((id) => carrier === undefined || after.groupOf(id) !== after.groupOf(carrier));
    const run = substep.shoveAt(timeline.shape, (id) => pushers.includes(id)).dot(slopes.right);
    const body = timeline.body((id) => pushers.includes(id));
    if (run === 0 || body.spot.isIn(body.spot.cache.walls)) return null;
    body.left = substep.duration;
    const toehold = Math.sign(run) * Math.max(Math.abs(run), 2 * TOEHOLD);
    walk(body, {
      ...travel,
      drift: 0,
      gait: { ...travel.gait, run: toehold / body.left, ridesBelts: false },
    });
    const rest = substep.pushAt(body.spot.placed);
    return rest ? (rest.way?.add(body.spot) ?? null) : Vec2.from(body.spot);
  }

  /**
   * A rider stays upright, so the face that it stands on turns away from under it by a little. The move
   * back onto that face is along its normal, which leaves the rider on its spot.
   */
  private reseat({ tightest: { nx, ny } }: ContactManifold, angle: number): void {
    const { timeline } = this;
    const reach = 2 * Math.abs(angle) * radiusOf(timeline.shape.figure);
    timeline.shift(wayToGround(timeline.body().spot, new Vec2(nx, ny).rotate(angle), reach));
  }

  private crush(substep: Substep, start: Shape): false {
    const { timeline } = this;
    const move = substep.pinAt(timeline.shape);
    timeline.shape = start;
    timeline.shift(move);
    return false;
  }
}

/** Spends a travel, which is relative to `frame`, over the rest of a timeline. It gives `null` if the body is crushed. */
export function ride(
  timeline: Timeline,
  body: Body,
  travel: Travel,
  frame: Vec2,
  turned: number,
): Ridden | null {
  return new Ride(timeline, body, travel, frame, turned).run();
}
