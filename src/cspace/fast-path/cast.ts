// The fast path of rays, sweeps and slides. Nearly every cast meets one face or one arc in its middle, with nothing else
// near. One pass finds that hit by bare arithmetic, and shows that no other piece comes within a margin by then.
// Where it cannot show that, the general path answers, with its obstacles, manifolds and seams.
import { type ConvexPiece, STRIDE } from '../../geometry/convex-piece.js';
import { isCircle, noiseOf, type Placed } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { FAST_PATH_MARGIN, MIN_INCIDENCE, MIN_NOISE, PARALLEL_ANGLE, QUANTUM } from '../../math/tolerance.js';
import { sortFew } from '../../spatial/sort.js';
import { Path } from '../../spatial/traverse-path.js';
import { nearestOnCore } from '../arena-walls.js';
import type { Colliders } from '../colliders.js';
import { Line } from '../curves.js';
import type { Impact } from '../impact.js';
import { entryIntoGrown } from '../obstacle/grown-polygon.js';
import { depthInHalfPlane } from '../obstacle/minkowski.js';
import type { PiecePair } from '../obstacle/obstacle.js';
import { type PairVisitor, traversePieces } from '../pairs.js';
import { Facing, type MovingSubject } from './facing.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const NOISE = MIN_NOISE;
const MARGIN = FAST_PATH_MARGIN;

/** Stands for the time of entry into an obstacle, if the path starts on one of its faces and never goes behind that. */
const SKIMS = -Infinity;

/** A sweep may start on a face, and skim along it. For a ray, which has no width, that face could be a seam. */
export type CastKind = 'ray' | 'sweep';

/**
 * What a subject meets first as it moves by up to `end` times (dx, dy), or `null` if the general path has to tell.
 * There are several hits where it lands flat on several colliders, in their order.
 */
export function fastHits(
  kind: CastKind,
  subject: Placed,
  colliders: Colliders,
  dx: number,
  dy: number,
  end: number,
): Facing[] | null {
  return new FastCast(kind, subject, dx, dy, end).hitsAmong(colliders);
}

/** The pairs whose faces a sweep starts on, and skims or leaves. It is `null` if anything else is near its way. */
export function skimmedPairs(
  subject: Placed,
  colliders: Colliders,
  dx: number,
  dy: number,
): PiecePair[] | null {
  const cast = new FastCast('sweep', subject, dx, dy, 1);
  return cast.hitsAmong(colliders)?.length === 0 ? (cast.skimmed ?? []) : null;
}

/** The first of those hits as an impact. It is `null` if nothing is met, and `undefined` if the general path has to tell. */
export function fastImpact(hits: Facing[] | null): Impact | null | undefined {
  if (!hits) return undefined;
  return hits.length === 0 ? null : (hits[0].toImpact() ?? undefined);
}

/** Times are in multiples of (dx, dy). `limit` is that of the first hit or rival so far. */
class FastCast extends Path implements PairVisitor, MovingSubject {
  readonly takesAnyOrder = true;
  skimmed: PiecePair[] | null = null;
  readonly subject: Placed;
  readonly noise: number;
  private readonly speed: number;
  private readonly isRay: boolean;
  /** Whether the subject's core is a point, which adds no faces to an obstacle. */
  private readonly isPoint: boolean;
  private readonly end: number;
  /** The first hit so far: its pair, its time, when it came within the margin, and its normal. */
  private best: PiecePair | null = null;
  private bestTime = Infinity;
  private bestApproach = Infinity;
  private bestX = NaN;
  private bestY = NaN;
  private isBestAnArc = false;
  /** Other colliders that are met at the same time, with the same normal. */
  private flush: PiecePair[] | null = null;
  /** When the first thing that is not among the hits comes within the margin. */
  private rival = Infinity;
  /** When the last face that the subject starts on, and leaves, is the margin behind it. */
  private parting = 0;
  /** The face by which `clip` last went in: its unit normal, and how deep behind it the path starts. */
  private nx = NaN;
  private ny = NaN;
  private depth = NaN;

  constructor(kind: CastKind, subject: Placed, dx: number, dy: number, end: number) {
    super(0, 0, dx, dy, MARGIN, end);
    this.subject = subject;
    this.noise = noiseOf(subject);
    this.speed = lengthOf(dx, dy);
    this.isRay = kind === 'ray';
    this.isPoint = isCircle(subject.figure);
    this.end = end;
  }

  hitsAmong(colliders: Colliders): Facing[] | null {
    if (!(this.speed * this.end > MARGIN)) return null;
    traversePieces(this.subject, colliders, this);
    const { best, flush, limit } = this;
    if (this.rival <= limit) return null;
    if (!best) return [];
    const first = this.parting <= limit ? this.checkedHit(best) : null;
    if (!first || !flush) return first && [first];
    const hits = [first];
    for (const pair of flush) {
      const hit = this.checkedHit(pair);
      // A corner that is flush with another item's side may be part of that side's surface.
      if (!hit?.isOnSide || !first.isOnSide || hits.some((other) => other.pair.id === pair.id)) return null;
      hits.push(hit);
    }
    return sortFew(hits, byId);
  }

  visit(subjectPiece: ConvexPiece, colliderPiece: ConvexPiece, collider: Placed, id: number): void {
    const { kind } = colliderPiece;
    if (kind === 'plane') this.offerRival(0);
    else if (kind === 'hollow') this.offerRoundWall({ subjectPiece, colliderPiece, collider, id });
    else if (this.isPoint && isCircle(collider.figure)) {
      const x = collider.offsetX - this.subject.offsetX;
      const y = collider.offsetY - this.subject.offsetY;
      this.offerCorner({ subjectPiece, colliderPiece, collider, id }, x, y, 0);
    } else {
      const approach =
        kind === 'polygon'
          ? this.clip(subjectPiece, colliderPiece, collider, MARGIN, this.limit)
          : this.clipHalfPlane(subjectPiece, colliderPiece, collider);
      if (approach === Infinity) return;
      const pair = { subjectPiece, colliderPiece, collider, id };
      if (approach === SKIMS) (this.skimmed ??= []).push(pair);
      else this.offerFace(pair, approach);
    }
  }

  /**
   * When the path's line enters a pair's obstacle, grown by `margin` and with its corners left sharp. It is `Infinity` if
   * the path is not in there before `until`. This is the walk of `minkowskiSides`, but clips the path as it goes.
   */
  private clip(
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
      if (leaving >= -NOISE && depth <= touching) return this.leaveFace(depth, leaving);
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

  /** Likewise for a half-plane, whose obstacle has one face. */
  private clipHalfPlane(subjectPiece: ConvexPiece, wall: ConvexPiece, collider: Placed): number {
    const nx = wall.edges[2];
    const ny = wall.edges[3];
    const depth = depthInHalfPlane(this.subject, subjectPiece, wall, collider);
    const leaving = nx * this.dx + ny * this.dy;
    if (leaving >= -NOISE && depth <= (this.isRay ? -MARGIN : this.noise))
      return this.leaveFace(depth, leaving);
    this.nx = nx;
    this.ny = ny;
    this.depth = depth;
    const approach = depth < -MARGIN ? (depth + MARGIN) / leaving : 0;
    return approach > this.limit ? Infinity : approach;
  }

  /** The entry into an obstacle that has a face which the path starts on or in front of, and never goes behind. */
  private leaveFace(depth: number, leaving: number): number {
    if (depth < -MARGIN) return Infinity;
    if (leaving > NOISE) this.parting = Math.max(this.parting, (depth + MARGIN) / leaving);
    return SKIMS;
  }

  /** Offers the face that a clip has just found. */
  private offerFace(pair: PiecePair, approach: number): void {
    const { nx, ny, depth, dx, dy, subject } = this;
    const isOnFace = !this.isRay && Math.abs(depth) <= this.noise;
    const time = isOnFace ? 0 : depth / (nx * dx + ny * dy);
    // Past the end of a face, a round obstacle has an arc, which the path may miss.
    const isRound = subject.figure.radius + pair.collider.figure.radius > 0;
    const facing =
      isRound && pair.colliderPiece.kind === 'polygon' ? new Facing(this, pair, time, nx, ny) : null;
    if (facing?.isDistinct && !facing.isMidFace) {
      const { x, y } = facing.wayToCorner;
      this.offerCorner(pair, x + time * dx, y + time * dy, approach);
    } else if (isOnFace || depth < -MARGIN) this.offerHit(pair, approach, time, nx, ny, false);
    else this.offerRival(approach);
  }

  /** Offers the arc about a corner (x, y) of the obstacle's core, from a time on. */
  private offerCorner(pair: PiecePair, x: number, y: number, from: number): void {
    const { dx, dy, speed } = this;
    const radius = this.subject.figure.radius + pair.collider.figure.radius;
    const nearest = (x * dx + y * dy) / (speed * speed);
    const distanceAt = (time: number): number => lengthOf(x - time * dx, y - time * dy);
    if (distanceAt(Math.max(from, nearest)) > radius + MARGIN) return;
    const miss = distanceAt(nearest);
    const timeAt = (distance: number): number =>
      nearest - Math.sqrt((distance - miss) * (distance + miss)) / speed;
    const approach = timeAt(radius + MARGIN);
    if (approach > 0 && distanceAt(Math.min(nearest, this.end)) < radius - MARGIN) {
      const time = timeAt(radius);
      const distance = distanceAt(time);
      this.offerHit(pair, approach, time, (time * dx - x) / distance, (time * dy - y) / distance, true);
    } else this.offerRival(approach);
  }

  /** Offers the wall of a round arena, as one corner of the subject meets it. */
  private offerRoundWall(pair: PiecePair): void {
    const { subject, dx, dy, speed } = this;
    const { subjectPiece: corner, colliderPiece: wall, collider } = pair;
    const x = subject.offsetX - collider.offsetX + corner.minX;
    const y = subject.offsetY - collider.offsetY + corner.minY;
    const room = collider.figure.radius - subject.figure.radius;
    const start = nearestOnCore(wall, x, y);
    if (lengthOf(start.x - x, start.y - y) > room - 2 * MARGIN) {
      this.offerRival(0);
      return;
    }
    // The corner comes out of the arena where the opposite line would go in.
    const back = new Line(x, y, -dx / speed, -dy / speed);
    const approach = -entryIntoGrown(wall.edges, room - MARGIN, back) / speed;
    if (approach > this.limit) return;
    const time = -entryIntoGrown(wall.edges, room, back) / speed;
    const core = nearestOnCore(wall, x + time * dx, y + time * dy);
    const toCoreX = core.x - (x + time * dx);
    const toCoreY = core.y - (y + time * dy);
    const distance = lengthOf(toCoreX, toCoreY);
    this.offerHit(pair, approach, time, toCoreX / distance, toCoreY / distance, false);
  }

  /** `approach` is when the pair comes within the margin. Whether it is a plain hit is only checked if it stays the first. */
  private offerHit(
    pair: PiecePair,
    approach: number,
    time: number,
    nx: number,
    ny: number,
    isArc: boolean,
  ): void {
    const isFlush =
      Math.abs(time - this.bestTime) * this.speed <= NOISE &&
      Math.abs(nx - this.bestX) + Math.abs(ny - this.bestY) <= PARALLEL_ANGLE &&
      !(this.isRay || isArc || this.isBestAnArc);
    if (isFlush && this.best && this.best.id <= pair.id) (this.flush ??= []).push(pair);
    else if (isFlush || time < this.limit) {
      // Of hits that are flush, that on the first collider sets the time, in whatever order they come.
      if (isFlush && this.best) (this.flush ??= []).push(this.best);
      else {
        this.offerRival(this.bestApproach);
        this.flush = null;
      }
      this.best = pair;
      this.bestTime = time;
      this.bestApproach = approach;
      this.bestX = nx;
      this.bestY = ny;
      this.isBestAnArc = isArc;
      if (time < this.limit) this.limit = time;
    } else this.offerRival(approach);
  }

  private offerRival(approach: number): void {
    if (approach < this.rival) this.rival = approach;
    if (approach < this.limit) this.limit = approach;
  }

  /** The hit on a pair at the best time, if it is well within a face or an arc, and the move would go well into that. */
  private checkedHit(pair: PiecePair): Facing | null {
    const { bestTime: time, bestX: nx, bestY: ny } = this;
    const sinking = -(nx * this.dx + ny * this.dy);
    if (!(sinking >= MIN_INCIDENCE * this.speed && (this.end - time) * sinking >= MARGIN)) return null;
    const hit = new Facing(this, pair, time, nx, ny);
    if (!hit.isDistinct) return null;
    const { subjectPiece, colliderPiece, collider } = pair;
    if (this.isBestAnArc) {
      // Otherwise the arc's circle is met where a face or another arc covers it.
      const radius = this.subject.figure.radius + collider.figure.radius;
      return hit.gap > radius - QUANTUM && hit.ahead + hit.behind <= this.noise ? hit : null;
    }
    // A sweep passes through an obstacle that is too thin to penetrate.
    const sinks =
      this.isRay ||
      colliderPiece.kind !== 'polygon' ||
      this.clip(subjectPiece, colliderPiece, collider, -QUANTUM, this.end) < Infinity;
    return hit.isMidFace && sinks ? hit : null;
  }
}

function byId(a: Facing, b: Facing): number {
  return a.pair.id - b.pair.id;
}
