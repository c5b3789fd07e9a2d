// A top-down move: straight on until something is in the way, and then along it, off it, or no further.
import type { Face } from '../cspace/obstacle/grown-polygon.js';
import { winsTie } from '../math/ties.js';
import { QUANTUM } from '../math/tolerance.js';
import { dot, Vec2, type XY } from '../math/vec2.js';
import { sortFew } from '../spatial/sort.js';
import type { Body } from './body.js';
import { type Detour, detourFrom, takeDetour } from './correction.js';
import { alongFace, coast, type Glide, stopsOf } from './glide.js';
import type { MoveResponse } from './response.js';
import type { Spot } from './spot.js';
import { type Way, waysFrom } from './walker.js';

/** Between the walls of an exact fit a body would bounce for ever on the spot. It slides instead. */
const MAX_BOUNCES_ON_THE_SPOT = 64;
/** Nothing else bounds the bounces in a narrow room. After this many, a step stops short. */
const MAX_BOUNCES = 10_000;

export interface SlideRules {
  readonly responseTo: (id: number) => MoveResponse;
  readonly cornerCorrection: number;
}

const PLAIN: SlideRules = { responseTo: () => 'slide', cornerCorrection: 0 };

/**
 * Moves a body by `delta`, and gives what is then left of that as a velocity. At each contact, the rest
 * of the move as first given is fitted to all the touched faces at once, so the body never turns back
 * against it, and a corner holds it still.
 */
export function slide(body: Body, delta: Vec2, { responseTo, cornerCorrection } = PLAIN): Vec2 {
  /** The whole move as bounces have turned it. */
  let heading = delta;
  let velocity = delta;
  let [bounces, bouncesHere, slipLeft] = [0, 0, cornerCorrection];
  const { length } = delta;

  while (body.left * length > body.spot.noise && bounces < MAX_BOUNCES) {
    const move = { x: heading.x * body.left, y: heading.y * body.left };
    const leg = body.spot.straight(move.x, move.y);
    if (leg) {
      body.go(leg, leg.share);
      [velocity, bouncesHere] = [heading, 0];
      continue;
    }
    const faces = body.press(move.x, move.y);
    const responses = faces.map(({ manifold }) => responseTo(manifold.obstacle.id));
    if (responses.includes('stop')) return Vec2.ZERO;
    const springy = faces.find((_, i) => responses[i] === 'bounce')?.face;
    const skims = springy && isSkimming(springy, heading);
    if (springy) bounces++;
    if (springy && !skims && bouncesHere++ < MAX_BOUNCES_ON_THE_SPOT) {
      velocity = heading = alongFace(springy, heading).scale(2).subtract(heading);
      body.context.endStay();
      continue;
    }
    const detour = !springy && slipLeft > 0 && detourOf(body, heading, slipLeft);
    if (detour) {
      takeDetour(body, detour, body.left * length);
      [velocity, slipLeft] = [heading, slipLeft - detour.shift];
      continue;
    }
    const glided = longestGlide(body.spot, move);
    if (!glided) {
      // The other wall of an acute corner is met only by the slide along the first.
      const thwarted = faces.length > 0 ? alongFace(faces[0].face, move) : Vec2.ZERO;
      if (thwarted.length > body.spot.noise) body.press(thwarted.x, thwarted.y);
      return Vec2.ZERO;
    }
    body.go(glided.leg, glided.share);
    [velocity, bouncesHere] = [velocityAfter(glided, heading), 0];
    if (skims) heading = velocity;
  }
  return velocity;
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
export function longestGlide(spot: Spot, move: XY): Glide | null {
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
    const glided = coast(way, move);
    if (glided) return glided;
  }
  return null;
}

/** The velocity at the end of a glide. An arc has turned it. */
function velocityAfter({ way, leg: { arc } }: Glide, heading: Vec2): Vec2 {
  return arc
    ? Vec2.from(arc.curve.tangentAt(arc.to)).scale(dot(heading, way.tangent))
    : alongFace(way.face, heading);
}

/** Whether bounces along a hollow arc would stay within the quantum of it, and so be endless. The body rolls instead. */
function isSkimming({ nx, ny, radius }: Face, heading: Vec2): boolean {
  const sine = heading.normalize().dot([nx, ny]);
  return radius < 0 && (-radius * sine * sine) / 2 < QUANTUM;
}
