// A top-down move: straight on until something is in the way, and then along it, off it, or no further.
import { where } from '../../cspace/colliders.js';
import type { ContactFace } from '../../cspace/contact/exposed.js';
import type { Face } from '../../cspace/obstacle/grown-polygon.js';
import { lengthOf } from '../../math/portable.js';
import { winsTie } from '../../math/ties.js';
import { ANGLE_NOISE, MAX_COORDINATE, QUANTUM, SLOPE_SLOP, TOEHOLD } from '../../math/tolerance.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import { sweep } from '../../query/sweep.js';
import { sortFew } from '../../spatial/sort.js';
import type { Body } from '../body/body.js';
import { type Detour, detourFrom, takeDetour } from '../body/correction.js';
import { alongFace, coast, glide, type Glide, stopsOf } from '../body/glide.js';
import { isOnOpenSide, isOnSolid } from '../body/one-way.js';
import type { Bounce, Response } from './response.js';
import type { Location } from '../body/location.js';
import { type PathSegment, type BoundaryPath, pathsFrom } from '../body/walker.js';

/** Between walls that fit it exactly, a body would bounce in place for ever. After this many such bounces it slides instead. */
const MAX_BOUNCES_IN_PLACE = 64;
/** Nothing else bounds the bounces in a narrow room. After this many, a step stops short. */
const MAX_BOUNCES = 10_000;

/** A glide that is shorter than this share of `minProgress` is not worth a substep of its own. */
const BRIEF_SHARE = 1 / 16;

export interface SlideRules {
  readonly responseTo: (id: number) => Response;
  readonly cornerCorrection: number;
}

const PLAIN: SlideRules = { responseTo: () => 'slide', cornerCorrection: 0 };

/**
 * Spends a move. At each contact, the rest of the move as first given is fitted to all the touched faces at
 * once, so the body never turns back against it, and a corner holds it still.
 *
 * Velocities are per step. A `frame` is the velocity of the solids that a body sees, which to it stand still.
 */
export class Slider {
  /** The whole move, as bounces have turned it. */
  heading: Vec2;
  /** The body's velocity on its last motion. */
  velocity: Vec2;
  /** Among moving solids, the length of a short substep. A bounce that takes the body less far counts as a bounce in place. */
  minProgress = 0;
  private readonly rules: SlideRules;
  private slipLeft: number;
  private bounces = 0;
  private bouncesHere = 0;
  /** How fast it left the last surface that it bounced off, and how long ago. */
  private reboundSpeed = 0;
  private sinceBounce = 0;
  private hasStopped = false;

  constructor(delta: Vec2, rules = PLAIN) {
    this.heading = this.velocity = delta;
    this.rules = rules;
    this.slipLeft = rules.cornerCorrection;
  }

  /** The velocity to carry into the next step. A contact can reduce it, but a push from a moving solid does not add to it. */
  get carried(): Vec2 {
    const { heading, velocity } = this;
    if (this.hasStopped) return Vec2.ZERO;
    const change = velocity.subtract(heading);
    const taken = -heading.dot(change) / change.dot(change);
    return taken < 1 - ANGLE_NOISE ? heading.add(change.scale(Math.max(0, taken))) : velocity;
  }

  /** Moves a body for the time that it has left. */
  move(body: Body, frame = Vec2.ZERO, mayCorrect = true): void {
    while (this.bounces < MAX_BOUNCES) {
      const own = frame === Vec2.ZERO ? this.heading : this.heading.subtract(frame);
      const { timeLeft } = body;
      if (own.length * timeLeft <= body.location.noise) return;
      const motion = body.location.castStraight(own.x * timeLeft, own.y * timeLeft);
      if (motion) {
        body.go(motion, motion.share);
        this.goesFree(timeLeft - body.timeLeft);
      } else if (!this.meet(body, own, frame, mayCorrect && !this.hasStopped)) {
        this.velocity = frame;
        return;
      }
    }
  }

  goesFree(duration: number): void {
    this.velocity = this.heading;
    this.wentOn(duration);
  }

  /** Notes that some solids have pushed the body at a velocity. One that it bounces off changes its velocity by the bounce alone. */
  pushedBy(ids: readonly number[], velocity: Vec2): void {
    const bounces = ids.some((id) => typeof this.rules.responseTo(id) === 'object');
    this.velocity = bounces ? this.heading : velocity;
  }

  /** Stops at, or bounces off, what a body touches, and says whether it did. */
  responds(body: Body, frame: Vec2): boolean {
    const { x, y } = this.heading.subtract(frame);
    if (lengthOf(x, y) <= body.location.noise) return false;
    return this.respondTo(body.reportBlockers(x, y), body, frame) === 'turned';
  }

  /** Predicts how a blocked body would slide: its velocity, how long that velocity holds, and how much it may vary. */
  outlook(
    body: Body,
    frame: Vec2,
    mayCorrect: boolean,
  ): { velocity: Vec2; duration: number; spread: number } {
    const { location, timeLeft } = body;
    const own = this.heading.subtract(frame);
    const move = own.scale(timeLeft);
    const glided = longestGlide(location, move, glide);
    const start = glided ? alongTangent(glided.path.tangent, own) : Vec2.ZERO;
    const anyWay = { velocity: frame.add(start), duration: timeLeft, spread: own.length };
    if (mayCorrect && this.slipLeft > 0 && detourOf(body, own, this.slipLeft)) return anyWay;
    const stuck = { velocity: frame, duration: timeLeft, spread: 0 };
    if (!glided) return stuck;
    const { motion, share } = glided;
    // A glide that ends almost at once tells nothing, unless it ends in a corner that holds the body.
    if (share < 1 && share * move.length < BRIEF_SHARE * this.minProgress)
      return motion.end.canStart(move.x, move.y) || longestGlide(motion.end, move, glide) ? anyWay : stuck;
    const spread = motion.arc ? velocityAfter(glided, own, true).distanceTo(start) : 0;
    return { velocity: anyWay.velocity, duration: timeLeft * share, spread };
  }

  /** Goes on from what blocks the body, and says whether it could. */
  private meet(body: Body, own: Vec2, frame: Vec2, mayCorrect: boolean): boolean {
    const move = own.scale(body.timeLeft);
    const faces = body.reportBlockers(move.x, move.y);
    const response = this.respondTo(faces, body, frame);
    if (response === 'turned') return true;
    const detour =
      mayCorrect && response === 'slides' && this.slipLeft > 0 && detourOf(body, own, this.slipLeft);
    if (detour) {
      const start = body.location;
      takeDetour(body, detour, move.length);
      // A substep may end partway through the detour, and the next substep then takes the rest.
      this.slipLeft -= body.location.beyond(start, detour.walker.up);
      this.velocity = this.heading;
      return true;
    }
    const isExact = response === 'slides';
    const glided = longestGlide(body.location, move, isExact ? glide : coast);
    if (!glided) {
      // In an acute corner, only the slide along the first wall meets the second wall. Report that one too.
      const thwarted = faces.length > 0 ? alongFace(faces[0].face, move) : Vec2.ZERO;
      if (thwarted.length > body.location.noise) body.reportBlockers(thwarted.x, thwarted.y);
      if (response !== 'slides') this.heading = frame;
      return false;
    }
    this.wentOn(glided.share * body.timeLeft);
    body.go(glided.motion, glided.share);
    this.velocity = velocityAfter(glided, own, isExact).add(frame);
    // A body with momentum does not take its old direction again.
    if (response !== 'slides') this.heading = this.velocity;
    return true;
  }

  /** A body is `wedged` if it would bounce, but has done so too often on the spot. */
  private respondTo(
    faces: ContactFace[],
    { context, location }: Body,
    frame: Vec2,
  ): 'turned' | 'slides' | 'rolls' | 'wedged' {
    if (this.hasStopped) return 'slides';
    const responses = faces.map(({ manifold }) => this.rules.responseTo(manifold.obstacle.id));
    if (responses.includes('stop')) {
      this.heading = frame;
      this.hasStopped = true;
      return 'turned';
    }
    const own = this.heading.subtract(frame);
    const springs = faces.flatMap(({ face }, i) =>
      typeof responses[i] === 'object' ? { ...responses[i], face, along: alongFace(face, own) } : [],
    );
    if (springs.length === 0) return 'slides';
    const spring = springOf(springs, own, location.noise);
    if (spring) this.bounces++;
    if (isSkimming((spring ?? springs[0]).face, own)) return 'rolls';
    if (this.bouncesHere++ >= MAX_BOUNCES_IN_PLACE || this.bounces > MAX_BOUNCES) return 'wedged';
    const after = spring ? rebound(own, spring) : alongSurface(location, own);
    this.velocity = this.heading = after.add(frame);
    this.reboundSpeed = spring
      ? spring.restitution * Math.max(0, -own.dot([spring.face.nx, spring.face.ny]))
      : 0;
    this.sinceBounce = 0;
    if (spring) context.endStay();
    return 'turned';
  }

  private wentOn(duration: number): void {
    this.sinceBounce += duration;
    // A body that did not rebound keeps to its surface, so any time that passes is progress.
    if (this.reboundSpeed === 0 || this.sinceBounce * this.reboundSpeed >= this.minProgress)
      this.bouncesHere = 0;
  }
}

/** What is left of a velocity that loses its speed into all the faces at a location. */
function alongSurface(location: Location, own: Vec2): Vec2 {
  const glided = longestGlide(location, own, coast);
  return glided ? alongTangent(glided.path.tangent, own) : Vec2.ZERO;
}

/** A face that a body may bounce off, and the part of the body's velocity that runs along it. */
interface Spring extends Required<Bounce> {
  readonly face: Face;
  readonly along: Vec2;
}

/**
 * Of the faces that a body meets at once, the one that leaves it most speed without leading into another. If each leads
 * into another, as between two bricks, the body goes straight back. So the order of the items does not matter.
 */
function springOf(springs: readonly Spring[], own: Vec2, noise: number): Spring | undefined {
  const hard = springs.filter(
    ({ face, threshold }) => Math.max(0, -own.dot([face.nx, face.ny])) >= threshold,
  );
  const isOpen = ({ along }: Spring): boolean =>
    hard.every(({ face }) => along.dot([face.nx, face.ny]) >= -SLOPE_SLOP * along.length);
  const isFaster = (a: Spring, b: Spring): number =>
    Math.abs(a.along.length - b.along.length) > noise ? b.along.length - a.along.length : 0;
  return hard
    .map((spring) => (isOpen(spring) ? spring : { ...spring, along: Vec2.ZERO }))
    .sort((a, b) => isFaster(a, b) || b.restitution - a.restitution || a.friction - b.friction)
    .at(0);
}

function rebound(own: Vec2, { along, restitution, friction }: Spring): Vec2 {
  // Between two bumpers a speed would grow past all numbers within one step.
  const gain = own.length > MAX_COORDINATE ? Math.min(1, restitution) : restitution;
  return along.scale(1 - friction + gain).subtract(own.scale(gain));
}

/** Among moving solids a body sees one group at a time. A detour takes no time, so it has to be clear of the other groups too. */
function detourOf({ location, context }: Body, heading: Vec2, reach: number): Detour | null {
  const ahead = heading.normalize();
  const [left, right] = [ahead.perpendicular(), ahead.perpendicular().negate()];
  const detour = detourFrom(
    location,
    ahead,
    winsTie(left.x, left.y, right.x, right.y) ? [left, right] : [right, left],
    reach,
  );
  const { ignores } = location.cache.spec;
  const isBlocked = ({ motion: { start, end } }: PathSegment): boolean =>
    !!ignores &&
    sweep(start.placed, where(context.walls, ignores), new Vec2(end.x - start.x, end.y - start.y)) !== null;
  return detour?.segments.some(isBlocked) ? null : detour;
}

/** The longest part of a move that runs along a touched face and into none. */
function longestGlide(location: Location, move: XY, follow: typeof glide): Glide | null {
  const stops = location.manifolds.some(({ obstacle }) => obstacle.radius !== 0) ? stopsOf(move) : [];
  const leadsOn = ({ tangent }: BoundaryPath): boolean => dot(move, tangent) > location.noise;
  const paths = [...pathsFrom(location, 1, stops, leadsOn), ...pathsFrom(location, -1, stops, leadsOn)];
  const isLeaving = ({ span: { face } }: BoundaryPath): boolean =>
    face.nx * move.x + face.ny * move.y > location.noise;
  // Of two that are equally long, the one nearer to level comes first, as its face's normal would.
  const compare = (first: BoundaryPath, second: BoundaryPath): number => {
    const [a, b] = [first.tangent, second.tangent];
    // The open side of a one-way item is followed only if the body is caught on its corner.
    const isOpen = +isOnSolid(second) - +isOnSolid(first);
    const shorter = dot(move, b) - dot(move, a);
    if (isOpen !== 0 || Math.abs(shorter) > location.noise) return isOpen || shorter;
    // In a corridor that fits exactly, the body follows the wall that it presses on.
    const looser = +isLeaving(first) - +isLeaving(second);
    return looser || Math.abs(a.y) - Math.abs(b.y) || b.y - a.y || b.x - a.x;
  };
  for (const path of sortFew(paths, compare)) {
    // The body follows the open side of a one-way item only until it is off the corner. From there, that side lets it in.
    const to = isOnOpenSide(path) ? Math.min(path.to, path.span.curve.parameterAt(TOEHOLD)) : path.to;
    const glided = follow(to < path.to ? { ...path, to } : path, move);
    if (glided) return glided;
  }
  return null;
}

function alongTangent(tangent: XY, move: Vec2): Vec2 {
  return Vec2.from(tangent).scale(dot(move, tangent));
}

/** The velocity at the end of a glide. An arc has turned it. */
function velocityAfter({ path, motion: { arc } }: Glide, own: Vec2, isExact: boolean): Vec2 {
  if (!arc) return alongFace(path.face, own);
  const tangent = arc.curve.tangentAt(arc.to);
  return Vec2.from(tangent).scale(dot(own, isExact ? tangent : path.tangent));
}

/** Whether bounces along a hollow arc would stay within the quantum of it, and so be endless. The body rolls instead. */
function isSkimming({ nx, ny, radius }: Face, heading: Vec2): boolean {
  const sine = heading.normalize().dot([nx, ny]);
  return radius < 0 && (-radius * sine * sine) / 2 < QUANTUM;
}
