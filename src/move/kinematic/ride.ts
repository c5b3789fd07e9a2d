// Moving solids go first in a step, for both movers. The scene has each where it ends, so it came
// from one step back.
//
// The step is cut into substeps. In each, the solids move on, a platformer is carried by the one that
// it stands on, and the body takes the shortest way out of them all, still walls included. A substep is
// so short that this way is the one that the solid pushes it. If no short way exists, that is a crush.
// Where nothing changes, as in the open or before a steady piston, one substep covers any distance.
import { allOf, type Colliders, only, where } from '../../cspace/colliders.js';
import { exposedFaces } from '../../cspace/contact/exposed.js';
import { manifoldsAt } from '../../cspace/contact/manifold.js';
import { gentlestFace } from '../../cspace/contact/stopping-face.js';
import { minTranslation, type MinTranslation, minTranslationIn } from '../../cspace/min-translation.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { overlapsAny } from '../../cspace/overlap.js';
import { thicknessOf } from '../../geometry/measures.js';
import { boxOf, movedBy, noiseOf, type Placed } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { MAX_SQUEEZE, QUANTUM, SLOPE_SLOP, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { overlaps } from '../../query/overlaps.js';
import { sweep } from '../../query/sweep.js';
import { Body } from '../body.js';
import type { MoveContext } from '../context.js';
import { slide } from '../slide.js';
import { type MovingSolid, movingSolidsNear } from './moving-solid.js';
import { isPressed } from './press.js';
import { holdingFloors, type Pose, type Rider, safeDuration, supportField } from './substep.js';

/** A solid moves against the body by at most this share of the body's thickness in a substep. */
const STRIDE_SHARE = 1 / 16;
/** What is left of a step after this many substeps is cut into as many again, however long they are. */
const MAX_SUBSTEPS = 10_000;

/** What moving solids did to a body. */
export interface RideResult {
  readonly moved: Vec2;
  readonly isCrushed: boolean;
  /** The velocity, per step, of what carried it last. */
  readonly carried: Vec2 | null;
}

/** The solid that a platformer stands on, and the normal there. */
interface Carrier {
  readonly moving: MovingSolid;
  readonly normal: Vec2;
}

class Ride {
  private moved = Vec2.ZERO;
  private time = 0;
  /** The velocity, per step, at which it is being pushed. */
  private push = Vec2.ZERO;
  private carried: Vec2 | null = null;
  private poses: Pose[];
  private readonly start: Placed;
  private readonly context: MoveContext;
  private readonly isPerched: boolean;
  private readonly ids: number[];
  private readonly stride: number;

  constructor(start: Placed, movingSolids: MovingSolid[], context: MoveContext, isPerched: boolean) {
    this.start = start;
    this.context = context;
    this.isPerched = isPerched;
    this.ids = movingSolids.map(({ id }) => id);
    this.poses = movingSolids.map((moving) => ({ moving, collider: moving.poseAt(0) }));
    this.stride = Math.max(QUANTUM, STRIDE_SHARE * thicknessOf(start.figure));
  }

  run(wasCrushed: boolean): RideResult {
    const { start, context } = this;
    const walls = this.solidsOf(this.poses, 'isWall');
    if (overlapsAny(start, walls)) {
      const staysCrushed =
        (wasCrushed && overlapsAny(start, this.movingOf(this.poses, 'isWall'))) ||
        isPressed(start, walls, context);
      const way = staysCrushed ? 'trapped' : minTranslation(start, walls, context.tieSign);
      if (way === 'trapped') return this.result(overlapsAny(start, context.walls));
      this.moved = way?.vector ?? Vec2.ZERO;
    }
    for (let count = 0; this.time < 1; count++) {
      const minDuration = count < MAX_SUBSTEPS ? 0 : (1 - this.time) / (2 * MAX_SUBSTEPS - count);
      if (!this.substep(minDuration)) return this.result(true);
    }
    return this.result(false);
  }

  private result(isCrushed: boolean): RideResult {
    return { moved: this.moved, isCrushed, carried: this.carried };
  }

  private movingOf(poses: Pose[], trait: 'isWall' | 'isOneWay'): Colliders {
    return allOf(
      poses
        .filter(({ moving }) => moving.isWall === (trait === 'isWall'))
        .map(({ moving, collider }) => only(collider, moving.id)),
    );
  }

  /** The still solids with a trait, and the moving ones in some poses. */
  private solidsOf(poses: Pose[], trait: 'isWall' | 'isOneWay'): Colliders {
    const { world } = this.context;
    return allOf([
      where(world, (id) => world.traitsOf(id)[trait] && !this.ids.includes(id)),
      this.movingOf(poses, trait),
    ]);
  }

  /** Of the solids underfoot, the one that rises most, and then the first. */
  private carrierOf(subject: Placed, feet: XY): Carrier | null {
    const { slopes, tieSign: up } = this.context;
    let [best, mostRise]: [Carrier | null, number] = [null, -Infinity];
    for (const { moving, collider } of slopes ? this.poses : []) {
      const manifolds = manifoldsAt(subject, only(collider), 0, 0).filter(
        ({ tightest }) => tightest.depth < TOUCH_DISTANCE,
      );
      const perch =
        this.isPerched && moving.isWall
          ? manifolds.find((manifold) => manifold.blocks(0, -up, SLOPE_SLOP))?.tightest
          : undefined;
      const face = slopes?.floorOf({ manifolds, exposed: exposedFaces(manifolds) })?.face ?? perch;
      const rise = up * moving.velocityAt(feet, this.time).y;
      if (face && rise > mostRise) [best, mostRise] = [{ moving, normal: new Vec2(face.nx, face.ny) }, rise];
    }
    return best;
  }

  /** The longest substep that misses nothing. */
  private durationFor(rider: Rider): number {
    const { subject, velocity, stride } = rider;
    let duration = 1 - this.time;
    for (const pose of this.poses) duration = safeDuration(pose, rider, this.time, duration);
    const short = stride / velocity.length;
    if (short >= duration) return duration;
    const timeTo = (trait: 'isWall' | 'isOneWay'): number =>
      sweep(subject, this.solidsOf([], trait), velocity.scale(duration))?.time ?? 1;
    return Math.max(
      short,
      duration *
        Math.min(
          timeTo('isWall'),
          this.context.passesFloors || !this.context.slopes ? 1 : timeTo('isOneWay'),
        ),
    );
  }

  /** Moves everything on by one substep, and says whether the body found room. */
  private substep(minDuration: number): boolean {
    const { time, stride, context } = this;
    const subject = movedBy(this.start, this.moved.x, this.moved.y);
    const { minX, minY, maxX, maxY } = boxOf(subject);
    const middle = new Vec2((minX + maxX) / 2, (minY + maxY) / 2);
    const feet = new Vec2(middle.x, context.tieSign > 0 ? minY : maxY);
    const carrier = this.carrierOf(subject, feet);
    this.carried = carrier?.moving.velocityAt(feet, time) ?? null;
    const velocity = this.push.add(this.carried ?? Vec2.ZERO);
    const rider = { subject, middle, reach: middle.distanceTo([minX, minY]), stride, velocity };
    const duration = Math.max(minDuration, this.durationFor(rider));

    // The last stride of a push is left to the solid itself, which may have slid off the body by then.
    const carry = carrier?.moving.displacementOf(feet, time, duration) ?? Vec2.ZERO;
    const guess = carry.add(this.push.scale(Math.max(0, duration - stride / this.push.length)));
    const before = this.poses;
    this.time = duration >= 1 - time ? 1 : time + duration;
    this.poses = before.map(({ moving }) => ({ moving, collider: moving.poseAt(this.time) }));

    const there = movedBy(subject, guess.x, guess.y);
    const way = this.wayOut(there, rider, guess, time, duration);
    if (way) this.reportPushes(subject, before, there, way === 'trapped' ? null : way.vector);
    if (way === 'trapped') {
      this.pin(subject, there, guess);
      return false;
    }
    const step = guess.add(way?.vector ?? Vec2.ZERO);
    const seat =
      carrier && carrier.moving.angle !== 0
        ? this.seatOn(carrier, movedBy(subject, step.x, step.y), duration, rider.reach)
        : Vec2.ZERO;
    this.moved = this.moved.add(step).add(seat);
    const isPushed =
      way &&
      this.poses.some(({ moving, collider }) => moving !== carrier?.moving && overlaps(there, collider));
    this.push = isPushed ? step.subtract(carry).scale(1 / duration) : Vec2.ZERO;
    return true;
  }

  /** The short way out of all that holds the body. A one-way floor gives way before the body is crushed. */
  private wayOut(
    there: Placed,
    { middle, reach, stride }: Rider,
    guess: Vec2,
    time: number,
    duration: number,
  ): MinTranslation | 'trapped' | null {
    const { context, poses } = this;
    const cameFrom = (id: number): XY & { error: number } => {
      const moving = poses.find((pose) => pose.moving.id === id)?.moving;
      const { x, y } = (moving?.displacementOf(middle, time, duration) ?? Vec2.ZERO).subtract(guess);
      return { x, y, error: Math.abs(moving?.angle ?? 0) * duration * reach };
    };
    const travels = this.ids.map(cameFrom).map(({ x, y, error }) => lengthOf(x, y) + error);
    const maxDistance = MAX_SQUEEZE * Math.min(2 * stride, Math.max(guess.length, ...travels)) + QUANTUM;
    const walls = this.solidsOf(poses, 'isWall');
    const floors = holdingFloors(there, this.solidsOf(poses, 'isOneWay'), maxDistance, cameFrom, context);
    const wayFrom = (held: CSpaceObstacle[]): MinTranslation | 'trapped' | null =>
      minTranslationIn(supportField(there, walls, held), noiseOf(there), context.tieSign, maxDistance);
    const way = wayFrom(floors);
    return way === 'trapped' && floors.length > 0 ? wayFrom([]) : way;
  }

  /** Reports the solids that have run into the body: where they touched it before, or else where they do after its way out. */
  private reportPushes(subject: Placed, before: Pose[], there: Placed, way: Vec2 | null): void {
    this.poses.forEach(({ moving: { id, isWall }, collider }, i) => {
      if (this.context.hasMet(id) || !overlaps(there, collider)) return;
      const isClearBefore = !overlaps(subject, before[i].collider);
      const earlier = isClearBefore ? manifoldsAt(subject, only(before[i].collider), 0, 0) : [];
      const manifolds =
        earlier.length > 0 || !way ? earlier : manifoldsAt(there, only(collider), way.x, way.y);
      const met = gentlestFace(exposedFaces(manifolds), 0, 0);
      if (met && (isWall || (isClearBefore && this.context.slopes?.isFloor(met.face))))
        this.context.report(id, new Vec2(met.face.nx, met.face.ny), met.manifold.point);
    });
  }

  /** In a crush, the body goes the way that it is pushed until it lies against a still wall. */
  private pin(subject: Placed, there: Placed, guess: Vec2): void {
    const { context, ids, stride } = this;
    const way = minTranslation(
      there,
      this.movingOf(this.poses, 'isWall'),
      context.tieSign,
      2 * MAX_SQUEEZE * stride,
    );
    const move = guess.add(way === 'trapped' ? Vec2.ZERO : (way?.vector ?? Vec2.ZERO));
    const body = new Body({ subject, context, margin: 0, ignored: ids }, move.x, move.y);
    slide(body, move, { responseTo: () => 'stop', cornerCorrection: 0 });
    this.moved = this.moved.add(body.spot);
  }

  /**
   * A rider stays upright, so the face that it stands on turns away from under it by a little. The move
   * back onto that face is along its normal, which leaves the rider on its spot.
   */
  private seatOn({ moving, normal }: Carrier, subject: Placed, duration: number, reach: number): Vec2 {
    const angle = moving.angle * duration;
    const down = normal.rotate(angle).scale(-2 * Math.abs(angle) * reach - QUANTUM);
    const own = this.poses
      .filter((pose) => pose.moving === moving)
      .map(({ collider }) => only(collider, moving.id));
    const impact = sweep(subject, allOf([this.solidsOf(this.poses, 'isWall'), ...own]), down);
    return impact ? down.scale(impact.time) : Vec2.ZERO;
  }
}

/**
 * Lets the moving solids carry and push a subject for a step of `dt`. It gives `null` if none comes near.
 *
 * @param last - How the subject ended its last step, where that is known.
 */
export function ride(
  subject: Placed,
  context: MoveContext,
  dt: number,
  last = { isCrushed: false, isPerched: false },
): RideResult | null {
  if (!context.world.hasMoving || subject.figure.edgeCount === 0) return null;
  const movingSolids = movingSolidsNear(subject, context, dt);
  return movingSolids.length > 0
    ? new Ride(subject, movingSolids, context, last.isPerched).run(last.isCrushed)
    : null;
}
