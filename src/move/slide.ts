// A top-down move: straight on until something is in the way, and then along it, off it, or no further.
import type { ContactFace } from '../cspace/contact/exposed.js';
import type { Face } from '../cspace/obstacle/grown-polygon.js';
import { lengthOf } from '../math/portable.js';
import { winsTie } from '../math/ties.js';
import { ANGLE_NOISE, MAX_COORDINATE, QUANTUM } from '../math/tolerance.js';
import { dot, Vec2, type XY } from '../math/vec2.js';
import { sortFew } from '../spatial/sort.js';
import type { Body } from './body.js';
import { type Detour, detourFrom, takeDetour } from './correction.js';
import { alongFace, coast, glide, type Glide, stopsOf } from './glide.js';
import type { Bounce, Response } from './response.js';
import type { Spot } from './spot.js';
import { type Way, waysFrom } from './walker.js';

/** Between the walls of an exact fit a body would bounce for ever on the spot. It slides instead. */
const MAX_BOUNCES_ON_THE_SPOT = 64;
/** Nothing else bounds the bounces in a narrow room. After this many, a step stops short. */
const MAX_BOUNCES = 10_000;

export interface SlideRules {
  readonly responseTo: (id: number) => Response;
  readonly cornerCorrection: number;
  /** Whether the step has a length in time. It then ends alike however it is cut into parts. */
  readonly isTimed: boolean;
}

const PLAIN: SlideRules = { responseTo: () => 'slide', cornerCorrection: 0, isTimed: false };

const ELASTIC: Required<Bounce> = { restitution: 1, friction: 0, threshold: 0 };

/** A face that a body would bounce off, and the velocity that the bounce is relative to. */
interface Spring extends Required<Bounce> {
  readonly face: Face;
  readonly base: Vec2;
}

/**
 * Spends a move. At each contact, the rest of the move as first given is fitted to all the touched faces at
 * once, so the body never turns back against it, and a corner holds it still.
 *
 * Velocities are per step. A `frame` is the velocity of the solids that a body sees, which to it stand still.
 */
export class Slider {
  /** The whole move, as bounces have turned it. */
  heading: Vec2;
  /** The body's velocity on its last leg. */
  velocity: Vec2;
  /** A body that gets less than this far from a surface before its next bounce bounces on the spot. */
  spotSize = 0;
  private readonly rules: SlideRules;
  private slipLeft: number;
  private bounces = 0;
  private bouncesHere = 0;
  /** How fast it left the last surface that it bounced off, and how long ago. */
  private reboundSpeed = 0;
  private sinceBounce = 0;
  private hasStopped = false;
  /** Whether what it met last had a `Bounce`. Only that gives a body the surface's speed to keep. */
  private keepsPush = false;

  constructor(delta: Vec2, rules = PLAIN) {
    this.heading = this.velocity = delta;
    this.rules = rules;
    this.slipLeft = rules.cornerCorrection;
  }

  /** What is left of the move as a velocity. A contact can take from that, but a push adds nothing to it. */
  get carried(): Vec2 {
    const { heading, velocity } = this;
    if (this.hasStopped) return Vec2.ZERO;
    if (this.keepsPush || !this.rules.isTimed) return velocity;
    const change = velocity.subtract(heading);
    const taken = -heading.dot(change) / change.dot(change);
    return taken < 1 - ANGLE_NOISE ? heading.add(change.scale(Math.max(0, taken))) : velocity;
  }

  /** Moves a body for the time that it has left. */
  move(body: Body, frame = Vec2.ZERO): void {
    while (this.bounces < MAX_BOUNCES) {
      const own = frame === Vec2.ZERO ? this.heading : this.heading.subtract(frame);
      const { left } = body;
      if (own.length * left <= body.spot.noise) return;
      const leg = body.spot.straight(own.x * left, own.y * left);
      if (leg) {
        body.go(leg, leg.share);
        this.goesFree(left - body.left);
      } else if (!this.meet(body, own, frame)) {
        this.velocity = frame;
        return;
      }
    }
  }

  goesFree(duration: number): void {
    this.velocity = this.heading;
    this.wentOn(duration);
  }

  /** Stops at, or bounces off, what a body touches, and says whether it did. */
  responds(body: Body, frame: Vec2): boolean {
    const { x, y } = this.heading.subtract(frame);
    if (lengthOf(x, y) <= body.spot.noise) return false;
    return this.respondTo(body.press(x, y), body, frame) === 'turned';
  }

  /** How a body that is blocked would go on: at what velocity, for how long, and how fast it may stray from that. */
  outlook({ spot, left }: Body, frame: Vec2): { velocity: Vec2; duration: number; spread: number } {
    const own = this.heading.subtract(frame);
    const glided = longestGlide(spot, own.scale(left), glide);
    const velocity = frame.add(glided ? alongTangent(glided.way.tangent, own) : Vec2.ZERO);
    return glided?.leg.arc || this.slipLeft > 0
      ? { velocity, duration: left, spread: own.length }
      : { velocity, duration: left * (glided?.share ?? 1), spread: 0 };
  }

  /** Goes on from what blocks the body, and says whether it could. */
  private meet(body: Body, own: Vec2, frame: Vec2): boolean {
    const move = own.scale(body.left);
    const faces = body.press(move.x, move.y);
    const response = this.respondTo(faces, body, frame);
    if (response === 'turned') return true;
    const detour = response === 'slides' && this.slipLeft > 0 && detourOf(body, own, this.slipLeft);
    if (detour) {
      takeDetour(body, detour, move.length);
      this.slipLeft -= detour.shift;
      this.velocity = this.heading;
      return true;
    }
    const isExact = this.rules.isTimed && response !== 'rolls';
    const glided = longestGlide(body.spot, move, isExact ? glide : coast);
    if (!glided) {
      // The other wall of an acute corner is met only by the slide along the first.
      const thwarted = faces.length > 0 ? alongFace(faces[0].face, move) : Vec2.ZERO;
      if (thwarted.length > body.spot.noise) body.press(thwarted.x, thwarted.y);
      return false;
    }
    this.wentOn(glided.share * body.left);
    body.go(glided.leg, glided.share);
    this.velocity = velocityAfter(glided, own, isExact).add(frame);
    if (response === 'rolls') this.heading = this.velocity;
    return true;
  }

  /** A body is `wedged` if it would bounce, but has done so too often on the spot. */
  private respondTo(
    faces: ContactFace[],
    { context }: Body,
    frame: Vec2,
  ): 'turned' | 'slides' | 'rolls' | 'wedged' {
    if (this.hasStopped || faces.length === 0) return 'slides';
    const responses = faces.map(({ manifold }) => this.rules.responseTo(manifold.obstacle.id));
    this.keepsPush = responses.some((response) => typeof response === 'object');
    if (responses.includes('stop')) {
      this.heading = frame;
      this.hasStopped = true;
      return 'turned';
    }
    let spring: Spring | null = null;
    for (let i = 0; i < faces.length; i++) spring ??= this.springOf(faces[i].face, responses[i], frame);
    if (!spring) return 'slides';
    this.bounces++;
    const own = this.heading.subtract(spring.base);
    if (isSkimming(spring.face, own)) return 'rolls';
    if (this.bouncesHere++ >= MAX_BOUNCES_ON_THE_SPOT || this.bounces > MAX_BOUNCES) return 'wedged';
    this.velocity = this.heading = rebound(own, spring).add(spring.base);
    this.reboundSpeed = Math.max(0, this.heading.subtract(frame).dot([spring.face.nx, spring.face.ny]));
    this.sinceBounce = 0;
    context.endStay();
    return 'turned';
  }

  /** `'bounce'` takes the solid as still, so a body that is caught up from behind is only pushed. */
  private springOf(face: Face, response: Response, frame: Vec2): Spring | null {
    const speedInto = ({ x, y }: Vec2): number => -(x * face.nx + y * face.ny);
    if (typeof response === 'object')
      return Math.max(0, speedInto(this.heading.subtract(frame))) >= response.threshold
        ? { ...response, face, base: frame }
        : null;
    const isMet = response === 'bounce' && (speedInto(frame) === 0 || speedInto(this.heading) > 0);
    return isMet ? { ...ELASTIC, face, base: Vec2.ZERO } : null;
  }

  private wentOn(duration: number): void {
    this.sinceBounce += duration;
    if (this.sinceBounce * this.reboundSpeed >= this.spotSize) this.bouncesHere = 0;
  }
}

function rebound(own: Vec2, { face, restitution, friction }: Spring): Vec2 {
  // Between two bumpers a speed would grow past all numbers within one step.
  const gain = own.length > MAX_COORDINATE ? Math.min(1, restitution) : restitution;
  return alongFace(face, own)
    .scale(1 - friction + gain)
    .subtract(own.scale(gain));
}

function detourOf({ spot }: Body, heading: Vec2, reach: number): Detour | null {
  const ahead = heading.normalize();
  const [left, right] = [ahead.perpendicular(), ahead.perpendicular().negate()];
  return detourFrom(
    spot,
    ahead,
    winsTie(left.x, left.y, right.x, right.y) ? [left, right] : [right, left],
    reach,
  );
}

/** The longest part of a move that runs along a touched face and into none. */
function longestGlide(spot: Spot, move: XY, follow: typeof glide): Glide | null {
  const stops = spot.manifolds.some(({ obstacle }) => obstacle.radius !== 0) ? stopsOf(move) : [];
  const ways = [...waysFrom(spot, 1, stops), ...waysFrom(spot, -1, stops)].filter(
    ({ tangent }) => dot(move, tangent) > spot.noise,
  );
  // Of two that are equally long, the one nearer to level comes first, as its face's normal would.
  const compare = ({ tangent: a }: Way, { tangent: b }: Way): number => {
    const shorter = dot(move, b) - dot(move, a);
    return Math.abs(shorter) > spot.noise ? shorter : Math.abs(a.y) - Math.abs(b.y) || b.y - a.y || b.x - a.x;
  };
  for (const way of sortFew(ways, compare)) {
    const glided = follow(way, move);
    if (glided) return glided;
  }
  return null;
}

function alongTangent(tangent: XY, move: Vec2): Vec2 {
  return Vec2.from(tangent).scale(dot(move, tangent));
}

/** The velocity at the end of a glide. An arc has turned it. */
function velocityAfter({ way, leg: { arc } }: Glide, own: Vec2, isExact: boolean): Vec2 {
  if (!arc) return alongFace(way.face, own);
  const tangent = arc.curve.tangentAt(arc.to);
  return Vec2.from(tangent).scale(dot(own, isExact ? tangent : way.tangent));
}

/** Whether bounces along a hollow arc would stay within the quantum of it, and so be endless. The body rolls instead. */
function isSkimming({ nx, ny, radius }: Face, heading: Vec2): boolean {
  const sine = heading.normalize().dot([nx, ny]);
  return radius < 0 && (-radius * sine * sine) / 2 < QUANTUM;
}
