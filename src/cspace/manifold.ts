// What a subject touches, seen in the space of translations: each pair of touching pieces blocks
// a cone of directions, bounded by the planes that pass through the spot.
import { type ConvexPiece, STRIDE, supportDistance } from '../geometry/convex-piece.js';
import { noiseOf, type Placed } from '../geometry/placed.js';
import { winsTie } from '../math/ties.js';
import { ANGLE_NOISE, COPLANAR_ANGLE, LINEAR_SLOP, QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { type CSpaceObstacle, type Face, obstacleOf } from './obstacle.js';
import { traversePieces, visitorAt } from './pairs.js';
import type { Solids } from './solids.js';

/** Where two pieces meet on a face: from `start` along (-ny, nx) to `end`, on the solid. */
export interface ContactSegment {
  readonly start: Vec2;
  readonly end: Vec2;
}

export class ContactManifold {
  readonly obstacle: CSpaceObstacle;
  /** One face where an edge is touched, and more where corner meets corner. */
  readonly faces: Face[];
  /** The face that is nearest to being clear. */
  readonly tightest: Face;
  private readonly subject: Placed;
  private readonly x: number;
  private readonly y: number;
  private found: ContactSegment | undefined;

  /** The subject, moved by (x, y), lies `depth` deep in the set, which has a plane. */
  constructor(subject: Placed, obstacle: CSpaceObstacle, x: number, y: number, depth: number) {
    this.obstacle = obstacle;
    this.faces = obstacle.facesAt(x, y, Math.max(LINEAR_SLOP, depth));
    this.tightest = this.faces.reduce((best, face) => (face.depth <= best.depth ? face : best));
    this.subject = subject;
    this.x = x;
    this.y = y;
    this.found = undefined;
  }

  /** Whether the pieces meet corner to corner. */
  get isCorner(): boolean {
    const { faces, tightest } = this;
    return (
      faces.length > 1 &&
      faces.some(({ nx, ny }) => Math.abs(nx * tightest.ny - ny * tightest.nx) > COPLANAR_ANGLE)
    );
  }

  /** Whether a direction leads behind every face, by more than `margin`. */
  blocks(dx: number, dy: number, margin: number): boolean {
    for (const { nx, ny } of this.faces) if (nx * dx + ny * dy >= -margin) return false;
    return true;
  }

  get segment(): ContactSegment {
    return (this.found ??= this.findStretch());
  }

  /** The middle of the stretch. */
  get point(): Vec2 {
    const { start, end } = this.segment;
    return new Vec2((start.x + end.x) / 2, (start.y + end.y) / 2);
  }

  /** Whether a point lies on the stretch. */
  reaches({ x, y }: Vec2): boolean {
    const { start, end } = this.segment;
    const { nx, ny } = this.tightest;
    return (
      Math.abs((x - start.x) * nx + (y - start.y) * ny) <= QUANTUM &&
      (y - start.y) * nx - (x - start.x) * ny >= -QUANTUM &&
      (y - end.y) * nx - (x - end.x) * ny <= QUANTUM
    );
  }

  /** Whether one of its faces is a real one, not a seam that another touch at the spot covers. */
  exposes({ nx, ny }: Face, manifolds: readonly ContactManifold[]): boolean {
    const isOpenOn = !this.isCovered(-ny, nx, manifolds);
    if (isOpenOn && this.faces.length === 1) return true;
    const isOpenBack = !this.isCovered(ny, -nx, manifolds);
    if (isOpenOn && isOpenBack) return true;
    // From a corner, the face runs only the way that stays behind the other faces.
    const runsOn = this.blocks(-ny, nx, -COPLANAR_ANGLE);
    const runsBack = this.blocks(ny, -nx, -COPLANAR_ANGLE);
    if ((isOpenOn && (runsOn || !runsBack)) || (isOpenBack && (runsBack || !runsOn))) return true;
    // Along a stretch there is no room for a neighbour, however tight the fit at its end.
    return !this.isCorner && !this.segment.start.equals(this.segment.end);
  }

  /** Whether a face is as near to clear as the tightest, rounding aside. */
  isTight(face: Face): boolean {
    return face.depth <= this.tightest.depth + noiseOf(this.subject);
  }

  private isCovered(dx: number, dy: number, manifolds: readonly ContactManifold[]): boolean {
    for (const other of manifolds)
      if (other !== this && other.blocks(dx, dy, COPLANAR_ANGLE) && other.reaches(this.segment.start))
        return true;
    return false;
  }

  private findStretch(): ContactSegment {
    const { subjectPiece, solidPiece, solid } = this.obstacle;
    const { nx, ny } = this.tightest;
    // The subject's side runs the other way.
    const mine = extremeSide(
      subjectPiece,
      -nx,
      -ny,
      this.subject.offsetX + this.x,
      this.subject.offsetY + this.y,
    );
    if (solidPiece.kind === 'half-plane') return { start: mine.end, end: mine.start };
    const theirs = extremeSide(solidPiece, nx, ny, solid.offsetX, solid.offsetY);
    return {
      start: clampedTo(theirs, mine.end, this.tightest),
      end: clampedTo(theirs, mine.start, this.tightest),
    };
  }
}

function clampedTo({ start, end }: ContactSegment, point: Vec2, { nx, ny }: Face): Vec2 {
  if ((point.y - start.y) * nx - (point.x - start.x) * ny <= 0) return start;
  return (point.y - end.y) * nx - (point.x - end.x) * ny >= 0 ? end : point;
}

/** The side of a piece at (x, y) that faces a direction, counter-clockwise. At a corner, its ends coincide. */
function extremeSide(piece: ConvexPiece, nx: number, ny: number, x: number, y: number): ContactSegment {
  const { edges } = piece;
  const level = supportDistance(piece, nx, ny) - TOUCH_DISTANCE;
  let first = 0;
  let last = 0;
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < edges.length; i += STRIDE) {
    if (edges[i] * nx + edges[i + 1] * ny < level) continue;
    const along = edges[i + 1] * nx - edges[i] * ny;
    if (along < least) {
      least = along;
      first = i;
    }
    if (along > most) {
      most = along;
      last = i;
    }
  }
  return {
    start: new Vec2(edges[first] + x, edges[first + 1] + y),
    end: new Vec2(edges[last] + x, edges[last + 1] + y),
  };
}

/** What the subject touches when moved by (x, y), in the order of the solids. */
export function manifoldsAt(subject: Placed, solids: Solids, x: number, y: number): ContactManifold[] {
  const manifolds: ContactManifold[] = [];
  traversePieces(
    subject,
    solids,
    visitorAt(x, y, QUANTUM, (own, other, solid, id) => {
      const obstacle = obstacleOf(subject, own, other, solid, id);
      const depth = obstacle.depthAt(x, y);
      if (depth > -TOUCH_DISTANCE && depth < Infinity)
        manifolds.push(new ContactManifold(subject, obstacle, x, y, depth));
    }),
  );
  return manifolds.sort((a, b) => a.obstacle.id - b.obstacle.id);
}

/** One face of a touch. */
export interface ContactFace {
  readonly manifold: ContactManifold;
  readonly face: Face;
}

function isGentler(
  manifold: ContactManifold,
  face: Face,
  other: ContactFace,
  dx: number,
  dy: number,
): boolean {
  if (manifold.isTight(face) !== other.manifold.isTight(other.face)) return manifold.isTight(face);
  const gentler = (face.nx - other.face.nx) * dx + (face.ny - other.face.ny) * dy;
  return Math.abs(gentler) > ANGLE_NOISE
    ? gentler > 0
    : winsTie(face.nx, face.ny, other.face.nx, other.face.ny);
}

/**
 * Among the exposed faces of some touches that stand against a unit direction, the one that opposes
 * it least. With no direction, all compete, and the tie rule decides.
 */
export function gentlestFace(
  candidates: readonly ContactManifold[],
  manifolds: readonly ContactManifold[],
  dx: number,
  dy: number,
): ContactFace | null {
  let best: ContactFace | null = null;

  for (const manifold of candidates) {
    for (const face of manifold.faces) {
      if ((dx !== 0 || dy !== 0) && face.nx * dx + face.ny * dy >= 0) continue;
      if ((!best || isGentler(manifold, face, best, dx, dy)) && manifold.exposes(face, manifolds))
        best = { manifold, face };
    }
  }
  return best;
}

/** The real face that stops a move along a unit direction, given the touches that block it. */
export function stoppingFace(
  blockers: readonly ContactManifold[],
  manifolds: readonly ContactManifold[],
  dx: number,
  dy: number,
): ContactFace {
  const [first] = blockers;
  return (
    gentlestFace(blockers, manifolds, dx, dy) ??
    // A piece may reach the boundary at a point only, between two others that hold the faces.
    gentlestFace(
      manifolds.filter((manifold) => manifold.reaches(first.segment.start)),
      manifolds,
      dx,
      dy,
    ) ?? { manifold: first, face: first.tightest }
  );
}
