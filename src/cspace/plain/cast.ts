// The filter in front of rays, sweeps and slides. As exact predicates do, it finds an answer by bare arithmetic, and shows
// that nothing else comes close: the hit is well within a face or an arc, and every other piece is `DOUBT` away by then.
// Where it cannot show that, the general path answers, with its obstacles, manifolds and seams.
import { type ConvexPiece, STRIDE, supportDistance } from '../../geometry/convex-piece.js';
import { isCircle, noiseOf, type Placed } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { DOUBT, MIN_INCIDENCE, MIN_NOISE, PARALLEL_ANGLE, QUANTUM } from '../../math/tolerance.js';
import { Path } from '../../spatial/traverse-path.js';
import type { Colliders } from '../colliders.js';
import { type PairVisitor, traversePieces } from '../pairs.js';
import type { Impact } from '../impact.js';
import type { PiecePair } from '../obstacle/obstacle.js';
import { type Cast, PlainHit } from './hit.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const NOISE = MIN_NOISE;

/** Stands for the time of entry into an obstacle, if the path starts on one of its faces and never goes behind that. */
const SKIMS = -Infinity;

/** A sweep may start on a face, and skim along it. For a ray, which has no width, that face could be a seam. */
export type CastKind = 'ray' | 'sweep';

/**
 * What a subject meets first as it moves by up to `end` times (dx, dy), or `null` if that is in doubt.
 * There are several hits where it lands flat on several colliders, in their order.
 */
export function plainHits(
  kind: CastKind,
  subject: Placed,
  colliders: Colliders,
  dx: number,
  dy: number,
  end: number,
): PlainHit[] | null {
  const cast = new PlainCast(kind, subject, dx, dy, end);
  return cast.isSureAmong(colliders) ? cast.hits : null;
}

/** The pairs whose faces a sweep starts on, and skims or leaves. It is `null` if anything else is near its way. */
export function skimmedPairs(
  subject: Placed,
  colliders: Colliders,
  dx: number,
  dy: number,
): PiecePair[] | null {
  const cast = new PlainCast('sweep', subject, dx, dy, 1);
  return cast.isSureAmong(colliders) && cast.hits.length === 0 ? cast.skimmed : null;
}

/** The first of those hits as an impact. It is `null` if nothing is met, and `undefined` if that is in doubt. */
export function plainImpact(hits: PlainHit[] | null): Impact | null | undefined {
  if (!hits) return undefined;
  return hits.length === 0 ? null : (hits[0].toImpact() ?? undefined);
}

/** Times are in multiples of (dx, dy). `limit` is that of the first hit or rival so far. */
class PlainCast extends Path implements PairVisitor, Cast {
  hits: PlainHit[] = [];
  readonly skimmed: PiecePair[] = [];
  /** When the first thing that is not among the hits comes within `DOUBT`. */
  private rival = Infinity;
  /** When the last face that it starts on, and leaves, is `DOUBT` behind it. */
  private parting = 0;
  private readonly speed: number;
  readonly subject: Placed;
  readonly noise: number;
  private readonly isRay: boolean;
  /** Whether the subject's core is a point, which adds no faces to an obstacle. */
  private readonly isPoint: boolean;
  private readonly end: number;
  /** When the first of the hits comes within `DOUBT`. */
  private approach = Infinity;
  /** The face by which `entryInto` last went in: its unit normal, and how deep behind it the path starts. */
  private nx = 0.5;
  private ny = 0.5;
  private depth = 0.5;

  constructor(kind: CastKind, subject: Placed, dx: number, dy: number, end: number) {
    super(0, 0, dx, dy, DOUBT, end);
    this.speed = lengthOf(dx, dy);
    this.subject = subject;
    this.isRay = kind === 'ray';
    this.isPoint = isCircle(subject.figure);
    this.end = end;
    this.noise = noiseOf(subject);
  }

  isSureAmong(colliders: Colliders): boolean {
    if (!(this.speed * this.end > DOUBT)) return false;
    traversePieces(this.subject, colliders, this);
    return this.rival > this.limit && (this.hits.length === 0 || this.parting <= this.limit);
  }

  visit(subjectPiece: ConvexPiece, colliderPiece: ConvexPiece, collider: Placed, id: number): void {
    const { subject } = this;
    if (colliderPiece.kind !== 'polygon') {
      this.doubt(this.entryIntoUnbounded(subjectPiece, colliderPiece, collider));
    } else if (this.isPoint && isCircle(collider.figure)) {
      const x = collider.offsetX - subject.offsetX;
      const y = collider.offsetY - subject.offsetY;
      this.offerCorner({ subjectPiece, colliderPiece, collider, id }, x, y, 0);
    } else {
      const entry = this.entryInto(subjectPiece, colliderPiece, collider, DOUBT, this.limit);
      if (entry === SKIMS) this.skimmed.push({ subjectPiece, colliderPiece, collider, id });
      else if (entry < Infinity) this.offerFace({ subjectPiece, colliderPiece, collider, id }, entry);
    }
  }

  /**
   * When the path's line enters a pair's obstacle, grown by `margin` and with its corners left sharp. It is `Infinity` if
   * the path is not in there before `until`. This is the walk of `minkowskiSides`, but clips the path as it goes.
   */
  private entryInto(
    subjectPiece: ConvexPiece,
    colliderPiece: ConvexPiece,
    collider: Placed,
    margin: number,
    until: number,
  ): number {
    const { subject, dx, dy } = this;
    const a = subjectPiece.edges;
    const b = colliderPiece.edges;
    const x = collider.offsetX - subject.offsetX;
    const y = collider.offsetY - subject.offsetY;
    const radius = subject.figure.radius + collider.figure.radius;
    const touching = this.isRay ? -Infinity : this.noise;
    const ownSize = this.isPoint ? 0 : a.length;
    let i = subjectPiece.west;
    let j = colliderPiece.east;
    let enter = -Infinity;
    let leave = until;
    for (let left = ownSize + b.length; left > 0; left -= STEP) {
      const isOwn = ownSize > 0 && b[j + 3] * a[i + 2] - b[j + 2] * a[i + 3] < 0;
      const nx = isOwn ? -a[i + 2] : b[j + 2];
      const ny = isOwn ? -a[i + 3] : b[j + 3];
      const depth = (b[j] - a[i] + x) * nx + (b[j + 1] - a[i + 1] + y) * ny + radius;
      const leaving = nx * dx + ny * dy;
      if (leaving >= -NOISE && depth <= touching) {
        if (depth < -margin) return Infinity;
        if (leaving > NOISE) this.parting = Math.max(this.parting, (depth + margin) / leaving);
        return SKIMS;
      }
      if (leaving >= 0) {
        if (depth + margin < leave * leaving) leave = leaving > 0 ? (depth + margin) / leaving : -1;
      } else if (depth + margin < enter * leaving) {
        enter = (depth + margin) / leaving;
        this.nx = nx;
        this.ny = ny;
        this.depth = depth;
      }
      if (enter > leave || leave < 0) return Infinity;
      if (isOwn) i = i + STEP === ownSize ? 0 : i + STEP;
      else j = j + STEP === b.length ? 0 : j + STEP;
    }
    return enter;
  }

  /** The walls of an arena are only ever rivals. */
  private entryIntoUnbounded(
    subjectPiece: ConvexPiece,
    { kind, edges }: ConvexPiece,
    collider: Placed,
  ): number {
    if (kind !== 'half-plane') return 0;
    const { subject } = this;
    const nx = edges[2];
    const ny = edges[3];
    const gap =
      (subject.offsetX - collider.offsetX - edges[0]) * nx +
      (subject.offsetY - collider.offsetY - edges[1]) * ny -
      supportDistance(subjectPiece, -nx, -ny) -
      (subject.figure.radius + collider.figure.radius + DOUBT);
    return gap <= 0 ? 0 : gap / Math.max(0, -(nx * this.dx + ny * this.dy));
  }

  /** Judges the face that `entryInto` has just found. */
  private offerFace(pair: PiecePair, entry: number): void {
    const { nx, ny, depth, dx, dy } = this;
    const isOnFace = !this.isRay && Math.abs(depth) <= this.noise;
    const time = isOnFace ? 0 : depth / (nx * dx + ny * dy);
    const hit = new PlainHit(this, pair, time, nx, ny);
    if (hit.isDistinct && !hit.isMidFace) {
      const { x, y } = hit.wayToCorner;
      this.offerCorner(pair, x + time * dx, y + time * dy, entry);
    } else if (hit.isDistinct && (isOnFace || depth < -DOUBT) && (this.isRay || this.sinksInto(pair))) {
      this.offer(hit, entry);
    } else {
      this.doubt(entry);
    }
  }

  /** A sweep passes through an obstacle that is too thin to penetrate. */
  private sinksInto({ subjectPiece, colliderPiece, collider }: PiecePair): boolean {
    return this.entryInto(subjectPiece, colliderPiece, collider, -QUANTUM, this.end) < Infinity;
  }

  /** Judges the arc about a corner (x, y) of the obstacle's core, from a time on. */
  private offerCorner(pair: PiecePair, x: number, y: number, from: number): void {
    const { dx, dy, speed } = this;
    const radius = this.subject.figure.radius + pair.collider.figure.radius;
    const nearest = (x * dx + y * dy) / (speed * speed);
    const distanceAt = (time: number): number => lengthOf(x - time * dx, y - time * dy);
    if (distanceAt(Math.max(from, nearest)) > radius + DOUBT) return;
    const miss = distanceAt(nearest);
    const timeAt = (distance: number): number =>
      nearest - Math.sqrt((distance - miss) * (distance + miss)) / speed;
    const entry = timeAt(radius + DOUBT);
    if (entry > 0 && distanceAt(Math.min(nearest, this.end)) < radius - DOUBT) {
      const time = timeAt(radius);
      const distance = distanceAt(time);
      const hit = new PlainHit(this, pair, time, (time * dx - x) / distance, (time * dy - y) / distance);
      // Otherwise the circle is met where a face or another arc covers it.
      if (hit.isDistinct && hit.gap > radius - QUANTUM && hit.ahead + hit.behind <= this.noise) {
        this.offer(hit, entry);
        return;
      }
    }
    this.doubt(entry);
  }

  /** `entry` is when it comes within `DOUBT`. */
  private offer(hit: PlainHit, entry: number): void {
    const { hits, speed } = this;
    const sinking = -(hit.normal.x * this.dx + hit.normal.y * this.dy);
    if (sinking < MIN_INCIDENCE * speed || (this.end - hit.time) * sinking < DOUBT) {
      this.doubt(entry);
    } else if (hits.length > 0 && this.isFlushWith(hit)) {
      hits.push(hit);
      hits.sort(byId);
    } else if (hit.time < this.limit) {
      this.doubt(this.approach);
      this.hits = [hit];
      this.approach = entry;
      if (hit.time < this.limit) this.limit = hit.time;
    } else {
      this.doubt(entry);
    }
  }

  /** Whether a hit is on the same flat surface as those so far, and on another collider. */
  private isFlushWith({ normal, time, pair, isMidFace, isOnSide }: PlainHit): boolean {
    const first = this.hits[0];
    return (
      !this.isRay &&
      isMidFace &&
      first.isMidFace &&
      isOnSide &&
      first.isOnSide &&
      Math.abs(normal.x - first.normal.x) + Math.abs(normal.y - first.normal.y) <= PARALLEL_ANGLE &&
      Math.abs(time - first.time) * this.speed <= MIN_NOISE &&
      this.hits.every((hit) => hit.pair.id !== pair.id)
    );
  }

  private doubt(time: number): void {
    if (time < this.rival) this.rival = time;
    if (time < this.limit) this.limit = time;
  }
}

function byId(a: PlainHit, b: PlainHit): number {
  return a.pair.id - b.pair.id;
}
