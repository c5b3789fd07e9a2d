// How two convex pieces lie against each other along a known normal.
import { SEAM } from '../../geometry/convex-piece.js';
import { noiseOf, type Placed, POINT, pointAt } from '../../geometry/placed.js';
import { FAST_PATH_MARGIN } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { NO_EDGE } from '../closest-points.js';
import type { Impact } from '../impact.js';
import { PiecePair } from '../piece-pair.js';
import { circlePush, isCirclePair } from './circle-pair.js';
import { type Axis, Support, UNKNOWN } from './support.js';

/** A subject's move, by multiples of (dx, dy). */
export interface MovingSubject {
  readonly dx: number;
  readonly dy: number;
  /** The rounding noise in lengths at the subject. */
  readonly noise: number;
}

/** Stands in for a shape until the first cast. */
export const NO_SHAPE = /* @__PURE__ */ pointAt(0, 0);
const NO_PAIR = /* @__PURE__ */ PiecePair.ofWhole(NO_SHAPE, NO_SHAPE);

/**
 * A pair of pieces at a time of the subject's move, seen along a unit normal (nx, ny) out of the collider. Set those, and
 * then call `measure`. A cast uses one again and again, as V8 allocates each number in a new object apart.
 */
export class Facing implements Axis {
  pair = NO_PAIR;
  time = NaN;
  nx = NaN;
  ny = NaN;
  /** When the pair comes within the margin of the fast path. */
  approach = NaN;
  /** The places in their edges of the two pieces' vertices that lie furthest toward each other, if they are known. */
  subjectVertex = UNKNOWN;
  colliderVertex = UNKNOWN;
  /** Whether the obstacle is met on an arc. */
  isArc = false;
  /** Whether the path may come out of the obstacle again before it is a quantum deep. */
  isThin = false;

  noise = NaN;
  /** How far apart the cores are along the normal. */
  gap = NaN;
  /** How far the subject could slide along (-ny, nx), and against that, with its vertex or side still facing the collider's. */
  ahead = NaN;
  behind = NaN;
  /** The length and the middle of what they share. */
  width = NaN;
  private pointX = NaN;
  private pointY = NaN;
  private readonly own = new Support();
  private readonly theirs = new Support();

  /** Sets the pair, the time and the normal, and measures. */
  measureAt(mover: MovingSubject, pair: PiecePair, time: number, normal: XY): this {
    this.setPair(pair);
    this.time = time;
    this.nx = normal.x;
    this.ny = normal.y;
    this.measure(mover);
    return this;
  }

  get normal(): Vec2 {
    return new Vec2(this.nx, this.ny);
  }

  get point(): Vec2 {
    return new Vec2(this.pointX, this.pointY);
  }

  /** Whether each piece has just one vertex or side near the other. */
  get isDistinct(): boolean {
    return this.own.isDistinct && this.theirs.isDistinct;
  }

  /** Whether that of the collider is a side. */
  get isOnSide(): boolean {
    return this.theirs.to > this.theirs.from;
  }

  /** Whether the subject is well within a flat face of the obstacle, or at the wall of an arena. */
  get isMidFace(): boolean {
    return this.ahead > FAST_PATH_MARGIN && this.behind > FAST_PATH_MARGIN;
  }

  setPair(pair: PiecePair): void {
    this.pair = pair;
    this.subjectVertex = this.colliderVertex = UNKNOWN;
    this.isArc = this.isThin = false;
  }

  measure({ dx, dy, noise }: MovingSubject): void {
    const { subject, subjectPiece, collider, colliderPiece } = this.pair;
    const { time, nx, ny, own, theirs } = this;
    this.noise = noise;
    theirs.find(colliderPiece, this, 1, this.colliderVertex);
    own.find(subjectPiece, this, -1, this.subjectVertex);
    // From here on, all is as the collider sees it.
    const x = subject.offsetX - collider.offsetX + time * dx;
    const y = subject.offsetY - collider.offsetY + time * dy;
    const ownFrom = y * nx - x * ny - own.to;
    const ownTo = y * nx - x * ny - own.from;
    const ownReach = x * nx + y * ny - own.reach;
    this.gap = ownReach - theirs.reach;
    this.ahead = theirs.to - ownFrom;
    this.behind = ownTo - theirs.from;
    // A ray's own position takes fewer roundings, so whole numbers more often stay whole.
    if (subject.figure === POINT) {
      this.pointX = subject.offsetX + time * dx;
      this.pointY = subject.offsetY + time * dy;
      return;
    }
    const from = Math.max(theirs.from, ownFrom);
    const to = Math.min(theirs.to, ownTo);
    const middle = (from + to) / 2;
    this.width = to - from;
    const reach =
      colliderPiece.kind === 'hollow'
        ? ownReach - subject.figure.radius
        : theirs.reach + collider.figure.radius;
    this.pointX = collider.offsetX + (reach * nx - middle * ny);
    this.pointY = collider.offsetY + (reach * ny + middle * nx);
  }

  /** With the collider's edge that faces the subject most, or `null` if two do alike. */
  toImpact(): Impact | null {
    const { collider, colliderPiece, id } = this.pair;
    const index = collider.figure.radius > 0 ? NO_EDGE : this.theirs.edgeOf(colliderPiece, this);
    if (index === SEAM) return null;
    const { time, point, normal } = this;
    return { time, point, normal, edge: { collider, id, index, point }, startsInside: false };
  }
}

/** The impact of a circle that starts in a convex collider. It is `null` for anything else, and where the general path has to tell. */
export function fastImpactFromInside(subject: Placed, collider: Placed): Impact | null {
  const push = isCirclePair(subject, collider) ? circlePush(subject, collider) : null;
  if (!push) return null;
  const { x, y } = push.normal;
  const pair = PiecePair.ofWhole(subject, collider);
  const facing = new Facing().measureAt(
    { dx: x, dy: y, noise: noiseOf(subject) },
    pair,
    push.depth,
    push.normal,
  );
  const impact = facing.isDistinct ? facing.toImpact() : null;
  return impact && { ...impact, time: 0, startsInside: true };
}
