// Queries work in configuration space: the plane of the subject's translations. There the subject is
// a point, and a pair of convex pieces is an obstacle: the translations at which they overlap.
import { type ConvexPiece, STRIDE } from '../geometry/convex-piece.js';
import type { Placed } from '../geometry/placed.js';
import { type Box, EVERYWHERE } from '../math/bounds.js';
import { ANGLE_NOISE, CORNER_RADIUS, MAX_NOISE, MIN_NOISE } from '../math/tolerance.js';
import { boundaryOf, crossingsOf, depthBehind, type Face, nearestFace } from './core.js';
import { Arc, Line, partsWhere, type Span } from './curves.js';
import type { Member } from './colliders.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/** A piece of the subject, and a piece of one of the colliders. */
export interface PiecePair extends Member {
  readonly subjectPiece: ConvexPiece;
  readonly colliderPiece: ConvexPiece;
}

/** The obstacle of two pieces with no radius: their Minkowski difference. It is an open set. */
export class CSpaceObstacle implements PiecePair {
  readonly subjectPiece: ConvexPiece;
  readonly colliderPiece: ConvexPiece;
  readonly collider: Placed;
  readonly id: number;
  /** The sides of its core, packed as a piece's edges are. */
  protected readonly sides: number[];

  constructor(
    sides: number[],
    subjectPiece: ConvexPiece,
    colliderPiece: ConvexPiece,
    collider: Placed,
    id: number,
  ) {
    this.sides = sides;
    this.subjectPiece = subjectPiece;
    this.colliderPiece = colliderPiece;
    this.collider = collider;
    this.id = id;
  }

  /** How far its boundary lies outside its core. */
  get radius(): number {
    return 0;
  }

  /** Whether it is what lies outside that boundary. Then any one of its faces blocks; otherwise it takes all of them. */
  get isHollow(): boolean {
    return false;
  }

  /** The signed distance of a translation from its boundary: positive inside. At `minDepth` or less, it may stop early. */
  depthAt(x: number, y: number, minDepth = -Infinity): number {
    const { sides } = this;
    let least = Infinity;
    for (let at = 0; at < sides.length; at += STEP) {
      const depth = depthBehind(sides, at, x, y);
      if (depth <= minDepth) return depth;
      if (depth < least) least = depth;
    }
    // Beyond a corner, the lines of the sides are nearer than the corner is.
    return least < -MAX_NOISE && this.colliderPiece.kind === 'polygon'
      ? nearestFace(sides, 0, x, y).depth
      : least;
  }

  /** The faces at a translation on its boundary: the nearest, and any other that is no more than `maxDepth` deep. */
  facesAt(x: number, y: number, maxDepth: number): Face[] {
    const { sides } = this;
    // There is nearly always one, and a list that is pushed to sets aside room for seventeen.
    let faces: Face[] | null = null;
    let shallowest = 0;
    let least = Infinity;
    for (let at = 0; at < sides.length; at += STEP) {
      const depth = depthBehind(sides, at, x, y);
      if (depth <= maxDepth) {
        const face = { nx: sides[at + 2], ny: sides[at + 3], depth, radius: 0 };
        if (faces) faces.push(face);
        else faces = [face];
      } else if (depth < least) {
        shallowest = at;
        least = depth;
      }
    }
    if (faces || sides.length === 0) return faces ?? [];
    return [{ nx: sides[shallowest + 2], ny: sides[shallowest + 3], depth: least, radius: 0 }];
  }

  /** The packed sides of a convex polygon that lies within it and around a translation that it holds, if it has one to offer. */
  polygonAround(_x: number, _y: number): number[] | null {
    return this.sides;
  }

  /** A box that holds it. */
  box(): Box {
    const { sides, radius } = this;
    if (this.colliderPiece.kind !== 'polygon' || this.isHollow) return EVERYWHERE;
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = 0; at < sides.length; at += STEP) {
      minX = Math.min(minX, sides[at]);
      maxX = Math.max(maxX, sides[at]);
      minY = Math.min(minY, sides[at + 1]);
      maxY = Math.max(maxY, sides[at + 1]);
    }
    return { minX: minX - radius, minY: minY - radius, maxX: maxX + radius, maxY: maxY + radius };
  }

  /** Its whole boundary. */
  boundary(): Span[] {
    const spans = boundaryOf(this.sides, this.radius);
    return this.colliderPiece.kind === 'half-plane'
      ? [{ curve: spans[0].curve, from: -Infinity, to: Infinity }]
      : spans;
  }

  /** The parts of a span that are more than `depth` deep in it, in order, as a flat list: from, to, from, to… */
  cover(span: Span, depth: number): number[] {
    const { curve, from, to } = span;
    if (curve instanceof Line && this.radius === 0 && !this.isHollow)
      return this.clip(curve, from, to, depth);
    const crossings = crossingsOf(this.sides, this.radius + (this.isHollow ? depth : -depth), curve);
    return partsWhere(span, crossings, (x, y) => this.depthAt(x, y, depth) > depth);
  }

  /**
   * The parameter at which a span enters it, or `Infinity` unless the span gets more than `depth` deep.
   * The tolerance decides whether; the parameter is that of the exact boundary, or the span's start.
   */
  entryOf(span: Span, depth: number): number {
    const deepFrom = this.cover(span, depth).at(0);
    if (deepFrom === undefined) return Infinity;
    const { curve, from } = span;
    const crossingOf = (level: number): number =>
      this.cover({ curve, from, to: deepFrom }, level).at(-2) ?? deepFrom;
    const entry = deepFrom === from ? from : crossingOf(0);
    if (curve.lengthBetween(from, entry) > MAX_NOISE) return entry;

    // It starts on the boundary. If it runs along that at first, it enters only where the two part.
    const [start, tangent] = [curve.pointAt(from), curve.tangentAt(from)];
    const face = this.facesAt(start.x, start.y, -Infinity).at(0);
    if (!face || face.depth > depth || face.nx * tangent.x + face.ny * tangent.y < -ANGLE_NOISE) return entry;
    const bendsIn =
      this.isHollow &&
      curve instanceof Line &&
      this.spanAlong(start.x, start.y, face, tangent.x, tangent.y).curve instanceof Arc;
    const parting = bendsIn ? from : crossingOf(Math.max(0, face.depth) + MIN_NOISE);
    return curve.lengthBetween(from, parting) > CORNER_RADIUS ? parting : entry;
  }

  /** Likewise for the ray from (x, y) along (dx, dy), in multiples of (dx, dy), up to the time `horizon`. */
  entryTime(x: number, y: number, dx: number, dy: number, depth: number, horizon: number): number {
    const { sides } = this;
    let entry = 0;
    let deepFrom = 0;
    let deepUntil = horizon;
    for (let at = 0; at < sides.length; at += STEP) {
      const start = depthBehind(sides, at, x, y);
      const sinking = -(sides[at + 2] * dx + sides[at + 3] * dy);
      if (sinking > 0) {
        entry = Math.max(entry, -start / sinking);
        deepFrom = Math.max(deepFrom, (depth - start) / sinking);
      } else if (start < depth) {
        return Infinity;
      } else if (sinking < 0) {
        deepUntil = Math.min(deepUntil, (depth - start) / sinking);
      }
    }
    return deepFrom <= deepUntil ? entry : Infinity;
  }

  /** The boundary from a translation on one of its faces to the end of that face, with a unit tangent to say which way. */
  spanAlong(x: number, y: number, face: Face, dx: number, dy: number): Span {
    const { sides } = this;
    let to = Infinity;
    for (let at = 0; at < sides.length; at += STEP) {
      const leaving = sides[at + 2] * dx + sides[at + 3] * dy;
      if (leaving > ANGLE_NOISE) to = Math.min(to, depthBehind(sides, at, x, y) / leaving);
    }
    return { curve: new Line(x, y, dx, dy), from: 0, to };
  }

  private clip({ x, y, dx, dy }: Line, from: number, to: number, depth: number): number[] {
    const { sides } = this;
    for (let at = 0; at < sides.length; at += STEP) {
      const room = depthBehind(sides, at, x, y) - depth;
      const leaving = sides[at + 2] * dx + sides[at + 3] * dy;
      if (leaving > 0) to = Math.min(to, room / leaving);
      else if (leaving < 0) from = Math.max(from, room / leaving);
      else if (room <= 0) return [];
    }
    return from <= to ? [from, to] : [];
  }
}
