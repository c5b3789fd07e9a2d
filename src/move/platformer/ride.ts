// A platformer's move among moving solids. The body moves in the frame of the solid that carries it, or in the air, of the
// solid that it touches or can reach. In that frame the solid stands still, so the modes work as in a still level.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { radiusOf } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { TOEHOLD } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Body } from '../body/body.js';
import { Location } from '../body/location.js';
import type { Slopes } from '../body/slopes.js';
import type { SolidPush, Substep } from '../kinematic/substep.js';
import type { PlannedSubstep, Timeline } from '../kinematic/timeline.js';
import type { RigidGroup } from '../world/rigid-group.js';
import { runModes } from './modes.js';
import type { MoveState } from './move-state.js';
import { carriedPointOf, carrierOf, restOf, setDown } from './support.js';
import { canStepUp, walk } from './walk.js';

/** The body at the end of its move, and the frame that it moved in. Velocities are per step. */
export interface RideEnd {
  readonly body: Body;
  /** The velocity of the frame. The speeds in the `MoveState` are relative to this. */
  readonly frame: Vec2;
  /** The velocity of the last solid that the body stood or climbed on during its move. It is `null` if there was none, as after a jump. */
  readonly carrierVelocity: Vec2 | null;
}

class Ride {
  private body: Body;
  private frame: Vec2;
  private carrierVelocity: Vec2 | null = null;
  /** The velocity, relative to the frame, at which the body is being pushed. */
  private pushVelocity = Vec2.ZERO;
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
    return this.timeline.run(() => this.plan())
      ? { body: this.body, frame: this.frame, carrierVelocity: this.carrierVelocity }
      : null;
  }

  /** Its own velocity within the frame. */
  private get own(): Vec2 {
    const { mode, rules, carriedRun, rise } = this.moveState;
    return this.slopes.vector(rules.run + carriedRun, mode === 'ground' ? 0 : rise);
  }

  /** Picks the frame for the next substep, and how long that substep can be. */
  private plan(): PlannedSubstep {
    const { timeline, moveState, slopes } = this;
    const { location } = this.body;
    const isHeld = moveState.mode === 'ground' || moveState.mode === 'ladder';
    const carrier = isHeld ? carrierOf(location, slopes, moveState.mode === 'ladder') : undefined;
    const group = carrier === undefined ? this.groupInReach() : timeline.world.groupOf(carrier);
    const feet = carriedPointOf(timeline.shape, slopes.up, this.turned, group?.angle ?? 0);
    if (group) this.enter(group.velocityAt(feet, timeline.world.time), carrier !== undefined);

    const { own, frame, pushVelocity } = this;
    const substep = timeline.substep(
      timeline.durationOf({
        // A body that is being pushed does not stay in its group's frame.
        frame: pushVelocity === Vec2.ZERO ? group : null,
        velocity: frame.add(pushVelocity),
        // Its own move may lead anywhere, and is longer along a slope.
        spread: own.length * (moveState.mode === 'ground' ? lengthOf(1, slopes.gradient) : 1),
        endsAtContactWith: ({ angle }) => angle === 0,
      }),
    );
    const { before, duration } = substep;
    const carry = group ? group.displacementOf(feet, before.time, duration) : frame.scale(duration);
    return { substep, move: () => this.move(substep, group, carry) };
  }

  /** Carries the body along with its frame, lets other solids push it, and then makes its own move. */
  private move(substep: Substep, group: RigidGroup | null, carry: Vec2): boolean {
    const { timeline, own, frame, pushVelocity } = this;
    const { before, after, duration } = substep;
    const { noise } = this.body.location;
    // If a piston is pushing steadily, move the body along with it, but stop `maxAdvance` short. The overlap that remains
    // shows whether the piston still touches the body, or has slid past it.
    const guess = carry.add(
      pushVelocity.scale(Math.max(0, duration - timeline.maxAdvance / pushVelocity.length)),
    );
    timeline.shift(guess);
    timeline.sensorSweep.frame = { velocity: guess.scale(1 / duration), anchor: after.time, end: after.time };

    const first = substep.pushAt(timeline.shape);
    const flees =
      first?.pushOut && own.dot(first.pushOut) > 0 && first.ids.every((id) => before.groupOf(id) !== group);
    let shift = flees ? Vec2.ZERO : this.yieldTo(first, substep);
    if (!shift) return false;
    shift = shift.add(this.reseat(shift, (group?.angle ?? 0) * duration));
    this.moveFor(duration, flees ? first.ids : []);
    // A body that runs away from a solid moves first. It is pushed only if the solid still catches up with it.
    if (flees) {
      shift = this.yieldTo(substep.pushAt(timeline.shape, { swept: { group } }), substep);
      if (!shift) return false;
      shift = shift.add(this.reseat(shift, 0));
      this.body = timeline.body();
    }

    // If a piston moved the body exactly as far as itself, the push is steady, and the next substep can be of any length.
    const pushed = guess.subtract(carry).add(shift);
    const pistons = (first?.ids ?? []).map((id) => before.groupOf(id)).filter(({ angle }) => angle === 0);
    const isSteady = (velocity: Vec2): boolean =>
      velocity.length > 0 && velocity.scale(duration).distanceTo(pushed) <= noise;
    this.pushVelocity = pistons.map((piston) => piston.velocity.subtract(frame)).find(isSteady) ?? Vec2.ZERO;
    return true;
  }

  /**
   * For a body in the air, the group that it touches, or else the only one within its reach. A floor comes before a wall, so that a
   * rising floor lands the body. Of two walls, the one that it presses on harder comes first.
   */
  private groupInReach(): RigidGroup | null {
    const {
      timeline,
      slopes,
      body: { location },
    } = this;
    const velocity = this.frame.add(this.own);
    const speedInto = (contact: ContactFace): number =>
      location.context.velocityOf(contact).subtract(velocity).dot([contact.face.nx, contact.face.ny]);
    const touched =
      slopes.ceilingOf(location) ??
      slopes.floorOf(location) ??
      location.exposed.toSorted((a, b) => speedInto(b) - speedInto(a)).at(0);
    if (touched) return timeline.world.groupOf(touched.manifold.obstacle.id);
    const near = timeline.nearbyGroups.filter(
      (nearby) =>
        nearby.group.angle === 0 &&
        nearby.nearest.distance <= velocity.distanceTo(nearby.group.velocity) * timeline.timeLeft,
    );
    return near.length === 1 ? near[0].group : null;
  }

  /**
   * Changes to a frame with another velocity. A carried body speeds up with the frame. A body in the air keeps its velocity
   * in the level, so its speeds relative to the frame change.
   */
  private enter(frame: Vec2, isCarried: boolean): void {
    const { moveState, slopes } = this;
    const change = this.frame.subtract(frame);
    if (isCarried) {
      this.carrierVelocity = frame;
    } else {
      moveState.carriedRun += change.dot(slopes.right);
      moveState.rise += change.dot(slopes.up);
    }
    if (change.x !== 0 || change.y !== 0) this.pushVelocity = Vec2.ZERO;
    this.frame = frame;
  }

  private moveFor(duration: number, ignored: readonly number[]): void {
    const { timeline, moveState } = this;
    const body = timeline.body(ignored.length > 0 ? (id) => ignored.includes(id) : undefined);
    const { ceilingVelocity } = moveState;
    moveState.ceilingVelocity = null;
    body.timeLeft = moveState.riseTimeLeft = duration;
    moveState.ground = null;
    moveState.hasWalked = false;
    runModes(body, moveState);
    const bumped = moveState.ceilingVelocity as Vec2 | null;
    if (moveState.hasWalked) this.carrierVelocity = this.frame;
    else if (bumped) moveState.rise = bumped.subtract(this.frame).dot(this.slopes.up);
    moveState.ceilingVelocity ??= ceilingVelocity;
    // A ground contact that was found with some solids left out may be wrong, so `endStep` has to find it again.
    if (ignored.length > 0) moveState.ground = null;
    timeline.shift(body.location);
    this.body = body;
  }

  /** Moves the body out of the solids that push it. It returns that move, or `null` if the body is crushed. */
  private yieldTo(push: SolidPush | null, substep: Substep): Vec2 | null {
    const { timeline } = this;
    const walked = push && (!push.pushOut || this.liftsUpRiser(push.pushOut)) && this.walkedBy(push, substep);
    if (!walked) return timeline.yieldTo(push, substep);
    substep.report(timeline.shape, push);
    timeline.shift(walked);
    return walked;
  }

  /** Whether a move out would squeeze a standing body up the riser of a stair, as a piston that leans does. */
  private liftsUpRiser(pushOut: Vec2): boolean {
    const { timeline, moveState, slopes } = this;
    if (moveState.mode !== 'ground' || moveState.rules.stepHeight === 0 || pushOut.dot(slopes.up) <= 0)
      return false;
    const { cache } = timeline.body().location;
    const there = new Location(cache, pushOut.x, pushOut.y);
    return [1, -1].some((side) => canStepUp(there, side, 2 * TOEHOLD, moveState.rules));
  }

  /** Walks a standing body in the direction of the push, and gives that move. So a piston can push it up a stair. */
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
   * Sets a standing body down on its floor again, and returns that move. A push lifts the body if it comes from a wall that leans,
   * or leads downhill. And a rider stays upright, so a floor that turns by `angle` leaves a small gap under it.
   */
  private reseat(push: Vec2, angle: number): Vec2 {
    const { timeline, moveState, slopes } = this;
    const mayBeLifted = moveState.mode === 'ground' && (push !== Vec2.ZERO || angle !== 0);
    const seat = mayBeLifted && restOf(this.body.location, slopes)?.tightest;
    if (!seat) return Vec2.ZERO;
    const normal = new Vec2(seat.nx, seat.ny).rotate(angle);
    const height = Math.max(0, push.dot(normal)) + 2 * Math.abs(angle) * radiusOf(timeline.shape.figure);
    const drop = setDown(timeline.body().location, normal, height, moveState.rules);
    timeline.shift(drop);
    return drop;
  }
}

/**
 * Moves a body through the rest of a timeline. `frame` is the velocity, per step, that `moveState` is relative to, and
 * `turned` is the body's own turn in this step. It returns `null` if the body is crushed.
 */
export function ride(
  timeline: Timeline,
  body: Body,
  moveState: MoveState,
  frame: Vec2,
  turned: number,
): RideEnd | null {
  return new Ride(timeline, body, moveState, frame, turned).run();
}
