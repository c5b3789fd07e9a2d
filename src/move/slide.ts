import { Arc } from '../cspace/curves.js';
import type { Face } from '../cspace/obstacle/grown-polygon.js';
import { HollowObstacle } from '../cspace/obstacle/hollow.js';
import { QUANTUM } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { type Body, MAX_LEGS } from './body.js';
import { type Leg, legAlong, type LegRules, straightLeg, take } from './leg.js';
import type { MoveResponse } from './response.js';

/** Between the walls of an exact fit a body would bounce for ever on the spot. It slides instead. */
const MAX_BOUNCES_ON_THE_SPOT = 64;

/** The part of a move that runs along a face. */
export function alongFace({ nx, ny }: Face, dx: number, dy: number): Vec2 {
  const along = nx * dy - ny * dx;
  return new Vec2(-ny * along, nx * along);
}

/** Of two slides that are equally long, the one nearer to level comes first, as its face's normal would. */
function isMoreLevel(slide: Vec2, { dx, dy }: Leg, up: number): boolean {
  const steeper = Math.abs(slide.y) - Math.abs(dy);
  return (steeper || up * (dy - slide.y) || dx - slide.x) < 0;
}

/** The longest part of a move that runs along a touched face and into none. */
export function longestSlide(body: Body, dx: number, dy: number, rules?: LegRules): Leg | null {
  const { noise } = body;
  let best: Leg | null = null;
  let bestLength = 0;
  for (const manifold of body.manifolds) {
    for (const face of manifold.faces) {
      const slide = alongFace(face, dx, dy);
      const { length } = slide;
      if (length < bestLength - noise || length <= noise) continue;
      if (best && length <= bestLength + noise && !isMoreLevel(slide, best, body.context.up)) continue;
      const isPlain = !rules && face.radius === 0 && !(manifold.obstacle instanceof HollowObstacle);
      const leg = isPlain
        ? straightLeg(body, slide.x, slide.y)
        : legAlong(body, manifold, face, slide.x, slide.y, rules ?? slideRules(dx, dy));
      if (!leg) continue;
      best = leg;
      bestLength = length;
    }
  }
  return best;
}

/** A body leaves a pillar where its move clears it, and comes to rest in an arena where the wall faces it squarely. */
function slideRules(dx: number, dy: number): LegRules {
  const way = new Vec2(dx, dy).normalize();
  return {
    measure: 'length',
    endsWithFace: false,
    stops: [way.perpendicular(), way.perpendicular().negate(), way.negate()],
  };
}

/** The velocity at the end of a leg that was the share `left` of the whole move. An arc has turned it. */
function velocityAfter(body: Body, { dx, dy, arc }: Leg, left: number): Vec2 {
  const velocity = new Vec2(dx / left, dy / left);
  if (!(arc?.curve instanceof Arc)) return velocity;
  const { curve } = arc;
  const { x, y } = new Vec2(body.x - curve.x, body.y - curve.y).normalize();
  return Vec2.from(curve.tangentAt(curve.parameterOf(x, y))).scale(velocity.length);
}

/**
 * Moves a body by `delta`, and gives what is then left of that as a velocity. At each contact, the rest
 * of the move as first given is fitted to all the touched faces at once, so the body never turns back
 * against it, and a corner holds it still.
 */
export function slide(
  body: Body,
  delta: Vec2,
  responseTo: (id: number) => MoveResponse = () => 'slide',
): Vec2 {
  /** The whole move as bounces have turned it, and the share of it that is left. */
  let heading = delta;
  let left = 1;
  let velocity = delta;
  let bounces = 0;
  const { length } = delta;

  for (let count = 0; count < MAX_LEGS && left * length > body.noise; count++) {
    const dx = heading.x * left;
    const dy = heading.y * left;
    if (body.canStart(dx, dy)) {
      left *= 1 - body.advance(dx, dy);
      velocity = heading;
      bounces = 0;
      continue;
    }
    const faces = body.press(dx, dy);
    const responses = faces.map(({ manifold }) => responseTo(manifold.obstacle.id));
    if (responses.includes('stop')) return Vec2.ZERO;
    const springy = faces.at(responses.includes('bounce') ? responses.indexOf('bounce') : faces.length)?.face;
    const skims = springy && isSkimming(springy, heading);
    if (springy && !skims && bounces++ < MAX_BOUNCES_ON_THE_SPOT) {
      velocity = heading = alongFace(springy, heading.x, heading.y).scale(2).subtract(heading);
      body.context.endStay();
      continue;
    }
    const leg = longestSlide(body, dx, dy);
    if (!leg) {
      // The other wall of an acute corner is met only by the slide along the first.
      const thwarted = alongFace(faces[0].face, dx, dy);
      if (thwarted.length > body.noise) body.press(thwarted.x, thwarted.y);
      return Vec2.ZERO;
    }
    const fraction = take(body, leg);
    velocity = velocityAfter(body, leg, left);
    if (skims) heading = velocity;
    left *= 1 - fraction;
    bounces = 0;
  }
  return velocity;
}

/** Whether bounces along a hollow arc would stay within the quantum of it, and so be endless. The body rolls instead. */
function isSkimming({ nx, ny, radius }: Face, heading: Vec2): boolean {
  const sine = heading.normalize().dot([nx, ny]);
  return radius < 0 && (-radius * sine * sine) / 2 < QUANTUM;
}
