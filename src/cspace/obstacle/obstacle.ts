// Queries work in configuration space: the plane of the subject's translations. There the subject is
// a point, and a pair of convex pieces is an obstacle: the translations at which they overlap.
import { ringOfEdges, STRIDE } from '../../geometry/convex-piece.js';
import { boxOfRing } from '../../geometry/ring.js';
import { type Box, EVERYWHERE } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { MIN_NOISE, QUANTUM, SEARCH_MARGIN } from '../../math/tolerance.js';
import { Arc, Line, partsWhere, type Span } from '../curves.js';
import { PiecePair } from '../piece-pair.js';
import {
  boundaryOf,
  type BoundarySpan,
  crossingsOf,
  depthBehind,
  type Face,
  flatFace,
  nearestFace,
  sideAfter,
} from './grown-polygon.js';

/** A side of a piece, or the corner at which that side starts. */
export interface Feature {
  readonly index: number;
  readonly isSide: boolean;
}

/** Where a face begins and ends. */
export type Extent = Pick<Span, 'from' | 'to'>;

const ENDLESS: Extent = { from: -Infinity, to: Infinity };

/**
 * What every obstacle answers. It is an open set, bounded by a convex core that is grown by a radius. What is
 * said here holds for one that lies within that boundary; `HollowObstacle` overrides it.
 */
export abstract class CSpaceObstacle extends PiecePair {
  /** The sides of its core, packed as a piece's edges are. */
  protected readonly sides: number[];

  constructor(sides: number[], pair: PiecePair) {
    super(pair.subject, pair.subjectPiece, pair.collider, pair.colliderPiece, pair.id);
    this.sides = sides;
  }

  /** How far its boundary lies outside its core. */
  abstract readonly radius: number;

  /** The signed distance of a translation from its boundary: positive inside. At `minDepth` or less, it may stop early. */
  abstract depthAt(x: number, y: number, minDepth?: number): number;

  /** The faces at a translation on its boundary: the nearest, and any other that is no more than `maxDepth` deep. */
  abstract facesAt(x: number, y: number, maxDepth: number): Face[];

  /** The packed sides of a convex polygon that lies within it and around a translation that it holds, if it has one to offer. */
  abstract polygonAround(x: number, y: number): number[] | null;

  /**
   * How its boundary goes on from a translation on one of its faces, or `null` if the face ends within `noise`.
   * `sense` is 1 for the way along (-ny, nx), and -1 for the other.
   */
  abstract spanFrom(x: number, y: number, face: Face, sense: number, noise: number): BoundarySpan | null;

  /** The face by which the origin, which it holds, gets out soonest. It is `null` if another way out may be as short. */
  nearestExit(): Face | null {
    const { sides, radius } = this;
    if (sides.length === 0) return null;
    let least = Infinity;
    let runnerUp = Infinity;
    let shallowest = 0;
    for (let at = 0; at < sides.length; at += STRIDE) {
      const depth = depthBehind(sides, at, 0, 0);
      runnerUp = Math.min(runnerUp, Math.max(depth, least));
      if (depth < least) shallowest = at;
      least = Math.min(least, depth);
    }
    // A point outside a convex core has just one nearest point on it.
    if (least < -QUANTUM) return nearestFace(sides, radius, 0, 0);
    return least >= 0 && runnerUp - least > QUANTUM ? flatFace(sides, shallowest, radius, 0, 0) : null;
  }

  /** The face that is nearest to a translation, for a pair of polygons. Of faces that are as near, any one is given. */
  nearestFaceAt(x: number, y: number): Face {
    return nearestFace(this.sides, this.radius, x, y);
  }

  /** `facesAt`, in groups. It blocks a direction that leads behind all the faces of any one group. */
  conesAt(x: number, y: number, maxDepth: number): Face[][] {
    const faces = this.facesAt(x, y, maxDepth);
    return faces.length > 0 ? [faces] : [];
  }

  /** The side or the corner of the collider's piece that made a face. */
  featureOf({ at, radius }: Face): Feature {
    const { sides } = this;
    const { edges, east } = this.colliderPiece;
    // The walk that made the core took the piece's sides in order, and copied their normals to the bit.
    let own = east;
    const isOwn = (side: number): boolean =>
      sides[side + 2] === edges[own + 2] && sides[side + 3] === edges[own + 3];
    for (let side = 0; side < at; side += STRIDE) if (isOwn(side)) own = sideAfter(edges, own);
    return { index: own / STRIDE, isSide: radius === 0 && isOwn(at) };
  }

  /** How far from a translation, along (-ny, nx), a face begins and ends. A smooth boundary has no such ends. */
  extentOf(_face: Face, _x: number, _y: number): Extent {
    return ENDLESS;
  }

  /** How far outside its core the translations lie that are `depth` deep in it. */
  growthAt(depth: number): number {
    return this.radius - depth;
  }

  /** A box that holds it. */
  box(): Box {
    const { sides, radius } = this;
    if (this.colliderPiece.kind !== 'polygon') return EVERYWHERE;
    const { minX, minY, maxX, maxY } = boxOfRing(ringOfEdges(sides));
    return { minX: minX - radius, minY: minY - radius, maxX: maxX + radius, maxY: maxY + radius };
  }

  /** Its whole boundary. */
  boundary(): Span[] {
    return boundaryOf(this.sides, Math.max(0, this.radius));
  }

  /** The parts of a span that are more than `depth` deep in it, in order, as a flat list: from, to, from, to… */
  cover(span: Span, depth: number): number[] {
    return this.partsBeyond(span, depth, 0);
  }

  /**
   * Whether the ends of a span show that all of it is more than `depth` deep, which saves finding their
   * crossings. A convex obstacle holds the chord between two of its points at least as deep.
   */
  plainlyCovers({ curve, from, to }: Span, depth: number): boolean {
    if (to - from === Infinity) return false;
    const start = curve.pointAt(from);
    const end = curve.pointAt(to);
    // An arc of up to a quarter turn strays from its chord by less than a quarter of that.
    const bulge = curve instanceof Arc ? lengthOf(end.x - start.x, end.y - start.y) / 4 : 0;
    const needed = depth + bulge + SEARCH_MARGIN;
    return this.depthAt(start.x, start.y) > needed && this.depthAt(end.x, end.y) > needed;
  }

  /**
   * The parameter at which a span enters it, or `Infinity` unless the span gets more than `depth` deep. The
   * tolerance decides whether; the parameter is the last before that at which the span is on the exact boundary.
   */
  entryOf(span: Span, depth: number): number {
    const deepFrom = this.cover(span, depth).at(0);
    const { curve, from } = span;
    if (deepFrom === undefined || deepFrom === from) return deepFrom ?? Infinity;
    const lastAt = (level: number): number =>
      this.partsBeyond({ curve, from, to: deepFrom }, level, MIN_NOISE).at(-2) ?? deepFrom;
    const entry = lastAt(0);
    if (entry > from) return entry;
    // A span that starts a hair deep is on the boundary for as long as it gets no deeper.
    const { x, y } = curve.pointAt(from);
    return lastAt(Math.max(0, this.depthAt(x, y)));
  }

  /** Likewise for the ray from (x, y) along (dx, dy), in multiples of (dx, dy), up to the time `horizon`. */
  entryTime(x: number, y: number, dx: number, dy: number, depth: number, horizon: number): number {
    const speed = lengthOf(dx, dy);
    if (speed === 0) return this.depthAt(x, y) >= depth ? 0 : Infinity;
    const curve = new Line(x, y, dx / speed, dy / speed);
    return this.entryOf({ curve, from: 0, to: horizon * speed }, depth) / speed;
  }

  /** The parameter at which a span that starts in it comes out. */
  exitOf(span: Span): number {
    return this.cover(span, 0).at(1) ?? span.from;
  }

  /** The parts of a span that are deeper than `level`. One that runs along that level, to within `noise`, is not. */
  protected partsBeyond(span: Span, level: number, noise: number): number[] {
    const crossings = crossingsOf(this.sides, this.growthAt(level), span.curve);
    return partsWhere(span, crossings, (x, y) => this.depthAt(x, y, level) > level + noise);
  }
}
