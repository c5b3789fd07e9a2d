// A leg is a part of a step that runs straight, or along one arc.
import type { ContactManifold } from '../cspace/contact/manifold.js';
import { Arc, type Span } from '../cspace/curves.js';
import type { Face } from '../cspace/obstacle/grown-polygon.js';
import { HollowObstacle } from '../cspace/obstacle/hollow.js';
import type { CSpaceObstacle } from '../cspace/obstacle/obstacle.js';
import { lengthOf } from '../math/portable.js';
import { ANGLE_NOISE, LOOKAHEAD, MAX_NOISE } from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';
import type { Body } from './body.js';

/** A move that a body can start. On an arc, (dx, dy) is its tangent at the start. */
export interface Leg {
  readonly dx: number;
  readonly dy: number;
  /** The fraction of a straight move that stays on its face. */
  readonly share: number;
  readonly arc: Span | null;
  /** What a move along an arc keeps: its length, or its part along one axis. */
  readonly measure: 'length' | 'x' | 'y';
}

/** How to take a face. */
export interface LegRules {
  readonly measure: Leg['measure'];
  /** Whether a straight leg ends with its face. Otherwise it goes on into the open. */
  readonly endsWithFace: boolean;
  /** The normals at which a leg along an arc ends, as the body has to decide anew there. */
  readonly stops: readonly XY[];
}

/** An arc is taken in parts of at most this parameter, a sixteenth of a turn, so that each looks at little of the scene. */
const MAX_ARC = 0.2;

export function straightLeg(body: Body, dx: number, dy: number, share = 1): Leg | null {
  return body.canStart(dx, dy) ? { dx, dy, share, arc: null, measure: 'length' } : null;
}

/**
 * The boundary ahead, as far as it keeps its curve. Pieces that share a corner share its arc, and one of
 * them may go on with a flat side where the other goes on curving, so the first such change counts.
 */
function sharedSpan(body: Body, obstacle: CSpaceObstacle, face: Face, dx: number, dy: number): Span {
  let span = obstacle.spanAlong(body.x, body.y, face, dx, dy);
  if (obstacle instanceof HollowObstacle) return span;
  for (const { obstacle: other, tightest } of body.manifolds) {
    if (!(span.curve instanceof Arc)) break;
    const apart = other.radius * lengthOf(tightest.nx - face.nx, tightest.ny - face.ny);
    if (
      other === obstacle ||
      other instanceof HollowObstacle ||
      other.radius !== obstacle.radius ||
      apart > MAX_NOISE
    )
      continue;
    const shared = other.spanAlong(body.x, body.y, tightest, dx, dy);
    if (!(shared.curve instanceof Arc)) span = shared;
    else if (shared.to < span.to) span = { ...span, to: shared.to };
  }
  return span;
}

/** The leg of a move that is tangent to a face, or `null` if something is in its way or the face ends here. */
export function legAlong(
  body: Body,
  { obstacle }: ContactManifold,
  face: Face,
  dx: number,
  dy: number,
  rules: LegRules,
): Leg | null {
  // Even a flat face of a round obstacle may turn into an arc right here.
  const isRound = obstacle.radius !== 0 || obstacle instanceof HollowObstacle;
  if (!isRound && !rules.endsWithFace) return straightLeg(body, dx, dy);
  const length = lengthOf(dx, dy);
  const span = sharedSpan(body, obstacle, face, dx / length, dy / length);
  const { curve } = span;
  if (!(curve instanceof Arc)) {
    // A flat face that an arc has led onto is taken as any other.
    const share =
      rules.endsWithFace || obstacle instanceof HollowObstacle ? Math.min(1, span.to / length) : 1;
    return span.to > body.noise ? straightLeg(body, dx, dy, share) : null;
  }

  const ends: number[] = [];
  if (rules.measure === 'x') curve.crossLine(body.x + dx, 0, 1, 0, ends);
  else if (rules.measure === 'y') curve.crossLine(0, body.y + dy, 0, 1, ends);
  else ends.push(curve.parameterAt(length));
  const outward = obstacle instanceof HollowObstacle ? -1 : 1;
  const stops = rules.stops
    .map(({ x, y }) => curve.parameterOf(outward * x, outward * y))
    .filter((stop) => stop > ANGLE_NOISE);
  const arc = { curve, from: 0, to: Math.min(span.to, MAX_ARC, ...ends.filter((end) => end > 0), ...stops) };
  // A short leg is judged as a longer one, so that the body cannot creep into a wall.
  const ahead = {
    curve,
    from: 0,
    to: Math.max(arc.to, Math.min(span.to, MAX_ARC, curve.parameterAt(LOOKAHEAD))),
  };
  return curve.radius > body.noise && body.canFollow(ahead)
    ? { dx, dy, share: 1, arc, measure: rules.measure }
    : null;
}

/** Makes as much of a leg as is free, and gives the fraction of its move that this was. */
export function take(body: Body, { dx, dy, share, arc, measure }: Leg): number {
  if (!arc) return share * body.advance(share * dx, share * dy);
  const { x, y } = body;
  const reached = body.follow(arc);
  const fraction =
    measure === 'x'
      ? (body.x - x) / dx
      : measure === 'y'
        ? (body.y - y) / dy
        : arc.curve.lengthBetween(0, reached) / lengthOf(dx, dy);
  return Math.max(0, Math.min(1, fraction));
}

/** The same leg, but ending at an x. An arc that flattens as it rises may reach one that its tangent does not. */
export function cutAtX(leg: Leg, x: number): Leg {
  const ends: number[] = [];
  if (!leg.arc || !Number.isFinite(x)) return leg;
  leg.arc.curve.crossLine(x, 0, 1, 0, ends);
  return { ...leg, arc: { ...leg.arc, to: Math.min(leg.arc.to, ...ends.filter((end) => end > 0)) } };
}
