// How two convex pieces lie against each other along a known normal.
import { type ConvexPiece, SEAM, STRIDE } from '../../geometry/convex-piece.js';
import { noiseOf, type Placed, POINT } from '../../geometry/placed.js';
import { CONTACT_RADIUS, COPLANAR_ANGLE, DOUBT } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { circlePush, isCirclePair } from '../circle-pair.js';
import { NO_EDGE } from '../closest-points.js';
import type { Impact } from '../impact.js';
import type { PiecePair } from '../obstacle/obstacle.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/** A subject that moves by multiples of (dx, dy). */
export interface Cast {
  readonly subject: Placed;
  readonly dx: number;
  readonly dy: number;
  readonly noise: number;
}

/** The vertex or the side of a piece that lies furthest along a normal. */
interface Support {
  /** How far along the normal it lies, and from where to where along (-ny, nx). */
  readonly reach: number;
  readonly from: number;
  readonly to: number;
  /** Whether every other vertex lies too far behind it to touch anything that it does. */
  readonly isDistinct: boolean;
}

function supportOf(piece: ConvexPiece, nx: number, ny: number, noise: number): Support {
  const { edges } = piece;
  // The core of a circle has four vertices, all at its origin.
  const end = edges === POINT.edges ? STEP : edges.length;
  let reach = -Infinity;
  let runnerUp = -Infinity;
  let from = 0;
  let to = 0;
  for (let at = 0; at < end; at += STEP) {
    const own = edges[at] * nx + edges[at + 1] * ny;
    const along = edges[at + 1] * nx - edges[at] * ny;
    if (own > reach + noise) {
      runnerUp = reach;
      reach = own;
      from = to = along;
    } else if (own < reach - noise) {
      if (own > runnerUp) runnerUp = own;
    } else if (along < from) from = along;
    else if (along > to) to = along;
  }
  return { reach, from, to, isDistinct: reach - runnerUp > CONTACT_RADIUS };
}

/** A pair at a time, seen along a unit normal out of the collider. It is a hit once the filter is sure of it. */
export class PlainHit {
  readonly pair: PiecePair;
  readonly time: number;
  readonly normal: Vec2;
  /** Whether each piece has just one vertex or side near the other. */
  readonly isDistinct: boolean;
  /** Whether that of the collider is a side. */
  readonly isOnSide: boolean;
  /** How far apart the cores are along the normal. */
  readonly gap: number;
  /** How far the subject could slide along (-ny, nx), and against that, with those two still facing each other. */
  readonly ahead: number;
  readonly behind: number;
  /** The middle of what they share. */
  readonly point: Vec2;

  constructor({ subject, dx, dy, noise }: Cast, pair: PiecePair, time: number, nx: number, ny: number) {
    const { collider } = pair;
    const theirs = supportOf(pair.colliderPiece, nx, ny, noise);
    const own = supportOf(pair.subjectPiece, -nx, -ny, noise);
    // From here on, all is as the collider sees it.
    const x = subject.offsetX - collider.offsetX + time * dx;
    const y = subject.offsetY - collider.offsetY + time * dy;
    const ownFrom = y * nx - x * ny - own.to;
    const ownTo = y * nx - x * ny - own.from;
    const middle = (Math.max(theirs.from, ownFrom) + Math.min(theirs.to, ownTo)) / 2;
    const reach = theirs.reach + collider.figure.radius;
    this.pair = pair;
    this.time = time;
    this.normal = new Vec2(nx, ny);
    this.isDistinct = theirs.isDistinct && own.isDistinct;
    this.isOnSide = theirs.to > theirs.from;
    this.gap = x * nx + y * ny - own.reach - theirs.reach;
    this.ahead = theirs.to - ownFrom;
    this.behind = ownTo - theirs.from;
    // A ray's own position takes fewer roundings, so whole numbers more often stay whole.
    this.point =
      subject.figure === POINT
        ? new Vec2(subject.offsetX + time * dx, subject.offsetY + time * dy)
        : new Vec2(
            collider.offsetX + (reach * nx - middle * ny),
            collider.offsetY + (reach * ny + middle * nx),
          );
  }

  /** Whether it lies well within a flat face of the obstacle. */
  get isMidFace(): boolean {
    return this.ahead > DOUBT && this.behind > DOUBT;
  }

  /** The way from the subject to the nearer end of that face, on the obstacle's core. */
  get wayToCorner(): XY {
    const { ahead, behind, gap, normal } = this;
    const along = ahead < behind ? ahead : -behind;
    return { x: -gap * normal.x - along * normal.y, y: along * normal.x - gap * normal.y };
  }

  /** With the collider's edge that faces the subject most, or `null` if two do alike. */
  toImpact(): Impact | null {
    const { time, point, normal } = this;
    const { collider, colliderPiece, id } = this.pair;
    const index = collider.figure.radius > 0 ? NO_EDGE : edgeFacing(colliderPiece, normal);
    return index === SEAM
      ? null
      : { time, point, normal, edge: { collider, id, index, point }, startsInside: false };
  }
}

/** The impact of a circle that starts in a convex collider, or `null` for anything else, and in doubt. */
export function plainImpactFromInside(subject: Placed, collider: Placed): Impact | null {
  const push = isCirclePair(subject, collider) ? circlePush(subject, collider) : null;
  if (!push) return null;
  const { x, y } = push.normal;
  const pair = { subjectPiece: subject.figure, colliderPiece: collider.figure, collider, id: 0 };
  const hit = new PlainHit({ subject, dx: x, dy: y, noise: noiseOf(subject) }, pair, push.depth, x, y);
  const impact = hit.isDistinct ? hit.toImpact() : null;
  return impact && { ...impact, time: 0, startsInside: true };
}

function edgeFacing(piece: ConvexPiece, { x, y }: XY): number {
  const { edges } = piece;
  let side = 0;
  let most = -Infinity;
  let runnerUp = -Infinity;
  for (let at = 0; at < edges.length; at += STEP) {
    const facing = edges[at + 2] * x + edges[at + 3] * y;
    if (facing > most) {
      runnerUp = most;
      most = facing;
      side = at;
    } else if (facing > runnerUp) runnerUp = facing;
  }
  return most - runnerUp > COPLANAR_ANGLE ? piece.figureEdgeOf(side / STEP) : SEAM;
}
