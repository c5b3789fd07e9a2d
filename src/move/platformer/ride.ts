// A platformer's travel among solids that move. It is worked in the frame of what carries the body, or of what the body is about to meet.
import type { ContactManifold } from '../../cspace/contact/manifold.js';
import { middleOf, radiusOf } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { isSame, TOEHOLD } from '../../math/tolerance.js';
import { dot, Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { dropToGround } from '../start/start-move.js';
import type { Body } from '../body/body.js';
import type { RigidGroup } from '../world/rigid-group.js';
import type { SolidPush, Substep } from '../kinematic/substep.js';
import type { Timeline } from '../kinematic/timeline.js';
import type { Slopes } from '../body/slopes.js';
import type { Location } from '../body/location.js';
import { ladderAt } from './ladder.js';
import { runModes } from './modes.js';
import { footOf } from './stairs.js';
import type { MoveState } from './move-state.js';
import { walk } from './walk.js';

/** How a ride ends. Velocities are per step. */
export interface RideEnd {
  readonly body: Body;
  /** The velocity that the travel is now relative to. */
  readonly frame: Vec2;
  /** The velocity of what carried the body last, if anything did. */
  readonly carried: Vec2 | null;
}

/** Of the floors that a body stands on, the one under its middle, or else the nearest to that. Of two as near, the one that rises most. */
function floorUnderMiddle(location: Location, slopes: Slopes): ContactManifold | undefined {
  const middle = dot(middleOf(location.placed), slopes.right);
  const gapOf = ({ segment: { start, end } }: ContactManifold): number => {
    const [a, b] = [start.dot(slopes.right) - middle, end.dot(slopes.right) - middle];
    return a * b > 0 ? Math.min(Math.abs(a), Math.abs(b)) : 0;
  };
  const riseOf = ({ obstacle, point }: ContactManifold): number =>
    location.context.world.velocityAt(obstacle.id, point).dot(slopes.up);
  return location.exposed
    .filter(({ manifold, face }) => slopes.isFloor(face) && slopes.bars(manifold, -1))
    .map(({ manifold }) => manifold)
    .sort((a, b) => (isSame(gapOf(a), gapOf(b)) ? riseOf(b) - riseOf(a) : gapOf(a) - gapOf(b)))
    .at(0);
}

/** What a body that is not on a ladder rests on: a floor, or else a step or a wedge. */
function restOf(location: Location, slopes: Slopes): ContactManifold | undefined {
  return (
    floorUnderMiddle(location, slopes) ??
    slopes.floorOf(location)?.manifold ??
    location.manifolds.find((manifold) => slopes.bars(manifold, -1))
  );
}

/** The id of what carries a body that is held up, if anything does. */
export function carrierOf(location: Location, slopes: Slopes, isOnLadder: boolean): number | undefined {
  return (isOnLadder ? ladderAt(location, slopes)?.id : undefined) ?? restOf(location, slopes)?.obstacle.id;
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
  private readonly moveState: MoveState;
  private readonly slopes: Slopes;
  private readonly turned: number;

  constructor(timeline: Timeline, body: Body, moveState: MoveState, frame: Vec2, turned: number) {
    this.turned = turned;
    this.body = body;
    this.frame = frame;
    this.timeline = timeline;
    this.moveState = moveState;
    this.slopes = moveState.rules.slopes;
  }

  run(): RideEnd | null {
    while (this.timeline.timeLeft > 0) if (!this.substep()) return null;
    return { body: this.body, frame: this.frame, carried: this.carried };
  }

  /** Its own velocity within the frame. */
  private get own(): Vec2 {
    const { mode, rules, carriedRun, rise } = this.moveState;
    return Vec2.from(this.slopes.vector(rules.run + carriedRun, mode === 'ground' ? 0 : rise));
  }

  /** Moves everything on by one substep, and says whether the body found room. */
  private substep(): boolean {
    const { timeline, moveState, slopes } = this;
    const { location } = this.body;
    const isHeld = moveState.mode === 'ground' || moveState.mode === 'ladder';
    const carrier = isHeld ? carrierOf(location, slopes, moveState.mode === 'ladder') : undefined;
    const group = carrier === undefined ? this.groupAhead() : timeline.world.groupOf(carrier);
    const feet = carriedPointOf(timeline.shape, slopes.up, this.turned, group?.angle ?? 0);
    if (group) this.enter(group.velocityAt(feet, timeline.world.time), carrier !== undefined);

    const { own, frame, push } = this;
    const substep = timeline.substep(
      timeline.durationOf({
        frame: push === Vec2.ZERO ? group : null,
        velocity: frame.add(push),
        spread: own.length * (moveState.mode === 'ground' ? lengthOf(1, slopes.gradient) : 1),
        isDeflected: false,
        slidesOnFrame: false,
      }),
    );
    const { before, duration } = substep;
    const carry = group ? group.displacementOf(feet, before.time, duration) : frame.scale(duration);
    // The last stride of a push is left to the solid itself, which may have slid off the body by then.
    const guess = carry.add(push.scale(Math.max(0, duration - timeline.maxAdvance / push.length)));
    const start = timeline.shape;
    const seat =
      group && group.angle !== 0 && moveState.mode === 'ground' ? restOf(location, slopes) : undefined;
    timeline.advance(substep);
    timeline.shift(guess);
    timeline.sensorSweep.frame = {
      velocity: guess.scale(1 / duration),
      anchor: substep.after.time,
      end: substep.after.time,
    };

    // A body that runs from a solid is pushed only if that still catches up with it.
    const first = substep.pushAt(timeline.shape);
    const flees =
      first?.pushOut && own.dot(first.pushOut) > 0 && first.ids.every((id) => before.groupOf(id) !== group);
    const shiftOf = flees ? null : this.yieldTo(first, substep);
    if (!flees && !shiftOf) return this.crush(substep, start);
    if (seat && group) this.reseat(seat, group.angle * duration);
    this.moveFor(duration, flees ? first.ids : []);
    const shift = shiftOf ?? this.yieldTo(substep.pushAt(timeline.shape, group), substep);
    if (!shift) return this.crush(substep, start);
    if (flees) this.body = timeline.body();
    timeline.sensorSweep.to(timeline.shape, substep.after.time);

    // Before a piston that it does not slide along, the body keeps that speed, and one substep covers any distance.
    const moved = guess.subtract(carry).add(shift);
    const pushes = (first?.ids ?? []).flatMap((id) =>
      before.groupOf(id).angle === 0 ? before.groupOf(id).shift.subtract(frame) : [],
    );
    this.push =
      pushes.find(
        (velocity) => velocity.length > 0 && velocity.scale(duration).distanceTo(moved) <= location.noise,
      ) ?? Vec2.ZERO;
    return true;
  }

  /** For a body in the air, the group that it touches, or else the only one within its reach. */
  private groupAhead(): RigidGroup | null {
    const {
      timeline,
      slopes,
      body: { location },
    } = this;
    const touched = slopes.ceilingOf(location) ?? location.exposed.at(0);
    if (touched) return timeline.world.groupOf(touched.manifold.obstacle.id);
    const velocity = this.frame.add(this.own);
    const near = timeline.nearbyGroups.filter(
      ({ group, distance }) =>
        group.angle === 0 && distance <= velocity.distanceTo(group.shift) * timeline.timeLeft,
    );
    return near.length === 1 ? near[0].group : null;
  }

  /** Changes the frame. A body that is carried takes on its velocity, and any other keeps its own. */
  private enter(frame: Vec2, isCarried: boolean): void {
    const { moveState, slopes } = this;
    const change = this.frame.subtract(frame);
    if (isCarried) {
      this.carried = frame;
    } else {
      moveState.carriedRun += change.dot(slopes.right);
      moveState.rise += change.dot(slopes.up);
    }
    if (change.x !== 0 || change.y !== 0) this.push = Vec2.ZERO;
    this.frame = frame;
  }

  private moveFor(duration: number, ignored: readonly number[]): void {
    const { timeline, moveState } = this;
    const body = timeline.body(ignored.length > 0 ? (id) => ignored.includes(id) : undefined);
    const { ceilingSpeed } = moveState;
    body.timeLeft = moveState.riseTimeLeft = duration;
    moveState.ground = null;
    moveState.hasWalked = false;
    runModes(body, moveState);
    if (moveState.hasWalked) this.carried = this.frame;
    else if (moveState.ceilingSpeed !== ceilingSpeed)
      moveState.rise = (moveState.ceilingSpeed ?? 0) - this.frame.dot(this.slopes.up);
    // Footing that was read with some solids left out is not to be trusted.
    if (ignored.length > 0) moveState.ground = null;
    timeline.shift(body.location);
    this.body = body;
  }

  /** Gives way to a push. It gives the move that this took, or `null` if there is no room. */
  private yieldTo(push: SolidPush | null, substep: Substep): Vec2 | null {
    if (!push) return Vec2.ZERO;
    const { timeline } = this;
    substep.report(timeline.shape, push);
    const pushOut = push.pushOut ?? this.walkedBy(push, substep);
    if (pushOut) timeline.shift(pushOut);
    return pushOut;
  }

  /** A body on the ground that has no short way out walks the way that it is pushed, and so goes up a step. */
  private walkedBy({ ids }: SolidPush, substep: Substep): Vec2 | null {
    const { timeline, moveState, slopes } = this;
    if (moveState.mode !== 'ground' || moveState.rules.stepHeight === 0) return null;
    const carrier = carrierOf(this.body.location, slopes, false);
    const { after } = substep;
    const pushers = ids.filter((id) => carrier === undefined || after.groupOf(id) !== after.groupOf(carrier));
    const run = substep.shoveAt(timeline.shape, (id) => pushers.includes(id)).dot(slopes.right);
    const body = timeline.body((id) => pushers.includes(id));
    if (run === 0 || body.location.isIn(body.location.cache.walls)) return null;
    body.timeLeft = substep.duration;
    const toehold = Math.sign(run) * Math.max(Math.abs(run), 2 * TOEHOLD);
    walk(body, {
      ...moveState,
      carriedRun: 0,
      rules: { ...moveState.rules, run: toehold / body.timeLeft, ridesConveyors: false },
    });
    const rest = substep.pushAt(body.location.placed);
    return rest ? (rest.pushOut?.add(body.location) ?? null) : Vec2.from(body.location);
  }

  /**
   * A rider stays upright, so the face that it stands on turns away from under it by a little. The move
   * back onto that face is along its normal, which leaves the rider on its location.
   */
  private reseat({ tightest: { nx, ny } }: ContactManifold, angle: number): void {
    const { timeline } = this;
    const reach = 2 * Math.abs(angle) * radiusOf(timeline.shape.figure);
    timeline.shift(dropToGround(timeline.body().location, new Vec2(nx, ny).rotate(angle), reach));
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
  moveState: MoveState,
  frame: Vec2,
  turned: number,
): RideEnd | null {
  return new Ride(timeline, body, moveState, frame, turned).run();
}
