// How two convex pieces lie against each other along a known normal.
import { type ConvexPiece, SEAM, STRIDE } from '../../geometry/convex-piece.js';
import { noiseOf, type Placed, POINT } from '../../geometry/placed.js';
import { CONTACT_RADIUS, COPLANAR_ANGLE, FAST_PATH_MARGIN, UNBOUNDED } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { NO_EDGE } from '../closest-points.js';
import type { Impact } from '../impact.js';
import type { PiecePair } from '../obstacle/obstacle.js';
import { circlePush, isCirclePair } from './circle-pair.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/** A subject that moves by multiples of (dx, dy). */
export interface MovingSubject {
  readonly subject: Placed;
  readonly dx: number;
  readonly dy: number;
  /** The rounding noise in lengths at the subject. */
  readonly noise: number;
}

/** The vertex or the side of a piece that lies furthest along a normal. */
class Support {
  /** How far along the normal it lies, and from where to where along (-ny, nx). */
  readonly reach: number;
  readonly from: number;
  readonly to: number;
  /** Whether every other vertex lies too far behind it to touch anything that it does. */
  readonly isDistinct: boolean;

  constructor({ edges, kind }: ConvexPiece, nx: number, ny: number, noise: number) {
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
    // The wall of an arena has no ends of its own.
    const isWall = kind !== 'polygon';
    this.reach = reach;
    this.from = isWall ? -UNBOUNDED : from;
    this.to = isWall ? UNBOUNDED : to;
    this.isDistinct = isWall || reach - runnerUp > CONTACT_RADIUS;
  }
}

/** A pair of pieces at a time of the subject's move, seen along a unit normal (nx, ny) out of the collider. */
export class Facing {
  readonly pair: PiecePair;
  readonly time: number;
  readonly nx: number;
  readonly ny: number;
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
  private readonly pointX: number;
  private readonly pointY: number;

  constructor(
    { subject, dx, dy, noise }: MovingSubject,
    pair: PiecePair,
    time: number,
    nx: number,
    ny: number,
  ) {
    const { collider, colliderPiece } = pair;
    const theirs = new Support(colliderPiece, nx, ny, noise);
    const own = new Support(pair.subjectPiece, -nx, -ny, noise);
    // From here on, all is as the collider sees it.
    const x = subject.offsetX - collider.offsetX + time * dx;
    const y = subject.offsetY - collider.offsetY + time * dy;
    const ownFrom = y * nx - x * ny - own.to;
    const ownTo = y * nx - x * ny - own.from;
    const ownReach = x * nx + y * ny - own.reach;
    const middle = (Math.max(theirs.from, ownFrom) + Math.min(theirs.to, ownTo)) / 2;
    const reach =
      colliderPiece.kind === 'hollow'
        ? ownReach - subject.figure.radius
        : theirs.reach + collider.figure.radius;
    this.pair = pair;
    this.time = time;
    this.nx = nx;
    this.ny = ny;
    this.isDistinct = theirs.isDistinct && own.isDistinct;
    this.isOnSide = theirs.to > theirs.from;
    this.gap = ownReach - theirs.reach;
    this.ahead = theirs.to - ownFrom;
    this.behind = ownTo - theirs.from;
    // A ray's own position takes fewer roundings, so whole numbers more often stay whole.
    const isRay = subject.figure === POINT;
    this.pointX = isRay ? subject.offsetX + time * dx : collider.offsetX + (reach * nx - middle * ny);
    this.pointY = isRay ? subject.offsetY + time * dy : collider.offsetY + (reach * ny + middle * nx);
  }

  get normal(): Vec2 {
    return new Vec2(this.nx, this.ny);
  }

  get point(): Vec2 {
    return new Vec2(this.pointX, this.pointY);
  }

  /** Whether the subject is well within a flat face of the obstacle, or at the wall of an arena. */
  get isMidFace(): boolean {
    return this.ahead > FAST_PATH_MARGIN && this.behind > FAST_PATH_MARGIN;
  }

  /** The way from the subject to the nearer end of that face, on the obstacle's core. */
  get wayToCorner(): XY {
    const { ahead, behind, gap, nx, ny } = this;
    const along = ahead < behind ? ahead : -behind;
    return { x: -gap * nx - along * ny, y: along * nx - gap * ny };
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

/** The impact of a circle that starts in a convex collider. It is `null` for anything else, and where the general path has to tell. */
export function fastImpactFromInside(subject: Placed, collider: Placed): Impact | null {
  const push = isCirclePair(subject, collider) ? circlePush(subject, collider) : null;
  if (!push) return null;
  const { x, y } = push.normal;
  const pair = { subjectPiece: subject.figure, colliderPiece: collider.figure, collider, id: 0 };
  const facing = new Facing({ subject, dx: x, dy: y, noise: noiseOf(subject) }, pair, push.depth, x, y);
  const impact = facing.isDistinct ? facing.toImpact() : null;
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
