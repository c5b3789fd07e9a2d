// What a subject touches, seen in the space of translations: each pair of touching pieces blocks
// a cone of directions, bounded by the planes that pass through the spot.
import type { Placed } from '../loop/figure.js';
import { type Loop, reachAlong, STRIDE } from '../loop/loop.js';
import { winsTie } from '../math/ties.js';
import { ANGLE_NOISE, FLUSH, QUANTUM, SLACK, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { type BlockedSet, blockedSet, depthBehind, depthIn, noiseOf, PLANE } from './blocked-set.js';
import { explorePieces, probeAt, type Solids } from './explore.js';

/** A plane of a blocked set, and how far behind it the subject is: next to nothing. */
export interface Face {
  readonly nx: number;
  readonly ny: number;
  readonly depth: number;
}

/** Where two pieces meet on a face: from `start` along (-ny, nx) to `end`, on the solid. */
export interface Stretch {
  readonly start: Vec2;
  readonly end: Vec2;
}

export class Touch {
  readonly set: BlockedSet;
  /** One face where an edge is touched, and more where corner meets corner. */
  readonly faces: Face[];
  /** The face that is nearest to being clear. */
  readonly tightest: Face;
  private readonly subject: Placed;
  private readonly x: number;
  private readonly y: number;
  private found: Stretch | undefined;

  /** The subject, moved by (x, y), lies `depth` deep in the set, which has a plane. */
  constructor(subject: Placed, set: BlockedSet, x: number, y: number, depth: number) {
    const { planes } = set;
    let faces: Face[] | undefined;
    let tightest: Face | undefined;
    for (let at = 0; at < planes.length; at += PLANE) {
      const own = depthBehind(planes, at, x, y);
      if (own > SLACK && own > depth) continue;
      const face = { nx: planes[at], ny: planes[at + 1], depth: own };
      if (faces) faces.push(face);
      else faces = [face];
      if (own <= depth) tightest = face;
    }
    this.set = set;
    this.faces = faces as Face[];
    this.tightest = tightest as Face;
    this.subject = subject;
    this.x = x;
    this.y = y;
    this.found = undefined;
  }

  /** Whether the pieces meet corner to corner. */
  get isCorner(): boolean {
    const { faces, tightest } = this;
    return (
      faces.length > 1 && faces.some(({ nx, ny }) => Math.abs(nx * tightest.ny - ny * tightest.nx) > FLUSH)
    );
  }

  /** Whether a direction leads behind every face, by more than `margin`. */
  blocks(dx: number, dy: number, margin: number): boolean {
    for (const { nx, ny } of this.faces) if (nx * dx + ny * dy >= -margin) return false;
    return true;
  }

  get stretch(): Stretch {
    return (this.found ??= this.findStretch());
  }

  /** The middle of the stretch. */
  get point(): Vec2 {
    const { start, end } = this.stretch;
    return new Vec2((start.x + end.x) / 2, (start.y + end.y) / 2);
  }

  /** Whether a point lies on the stretch. */
  reaches({ x, y }: Vec2): boolean {
    const { start, end } = this.stretch;
    const { nx, ny } = this.tightest;
    return (
      Math.abs((x - start.x) * nx + (y - start.y) * ny) <= QUANTUM &&
      (y - start.y) * nx - (x - start.x) * ny >= -QUANTUM &&
      (y - end.y) * nx - (x - end.x) * ny <= QUANTUM
    );
  }

  /** Whether one of its faces is a real one, not a seam that another touch at the spot covers. */
  exposes({ nx, ny }: Face, touches: readonly Touch[]): boolean {
    const isOpenOn = !this.isCovered(-ny, nx, touches);
    if (isOpenOn && this.faces.length === 1) return true;
    const isOpenBack = !this.isCovered(ny, -nx, touches);
    if (isOpenOn && isOpenBack) return true;
    // From a corner, the face runs only the way that stays behind the other faces.
    const runsOn = this.blocks(-ny, nx, -FLUSH);
    const runsBack = this.blocks(ny, -nx, -FLUSH);
    if ((isOpenOn && (runsOn || !runsBack)) || (isOpenBack && (runsBack || !runsOn))) return true;
    // Along a stretch there is no room for a neighbour, however tight the fit at its end.
    return !this.isCorner && !this.stretch.start.equals(this.stretch.end);
  }

  /** Whether a face is as near to clear as the tightest, rounding aside. */
  isTight(face: Face): boolean {
    return face.depth <= this.tightest.depth + noiseOf(this.subject);
  }

  private isCovered(dx: number, dy: number, touches: readonly Touch[]): boolean {
    for (const other of touches)
      if (other !== this && other.blocks(dx, dy, FLUSH) && other.reaches(this.stretch.start)) return true;
    return false;
  }

  private findStretch(): Stretch {
    const { own, other, solid } = this.set;
    const { nx, ny } = this.tightest;
    // The subject's side runs the other way.
    const mine = extremeSide(own, -nx, -ny, this.subject.offsetX + this.x, this.subject.offsetY + this.y);
    if (other.edges.length === STRIDE) return { start: mine.end, end: mine.start };
    const theirs = extremeSide(other, nx, ny, solid.offsetX, solid.offsetY);
    return {
      start: clampedTo(theirs, mine.end, this.tightest),
      end: clampedTo(theirs, mine.start, this.tightest),
    };
  }
}

function clampedTo({ start, end }: Stretch, point: Vec2, { nx, ny }: Face): Vec2 {
  if ((point.y - start.y) * nx - (point.x - start.x) * ny <= 0) return start;
  return (point.y - end.y) * nx - (point.x - end.x) * ny >= 0 ? end : point;
}

/** The side of a piece at (x, y) that faces a direction, counter-clockwise. At a corner, its ends coincide. */
function extremeSide(piece: Loop, nx: number, ny: number, x: number, y: number): Stretch {
  const { edges } = piece;
  const level = reachAlong(piece, nx, ny) - TOUCH;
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
export function touchesAt(subject: Placed, solids: Solids, x: number, y: number): Touch[] {
  const touches: Touch[] = [];
  explorePieces(
    subject,
    solids,
    probeAt(x, y, QUANTUM, (own, other, solid, id) => {
      const set = blockedSet(subject, own, other, solid, id);
      const depth = depthIn(set.planes, x, y);
      if (depth > -TOUCH && depth < Infinity) touches.push(new Touch(subject, set, x, y, depth));
    }),
  );
  return touches.sort((a, b) => a.set.id - b.set.id);
}

/** One face of a touch. */
export interface TouchedFace {
  readonly touch: Touch;
  readonly face: Face;
}

function isGentler(touch: Touch, face: Face, other: TouchedFace, dx: number, dy: number): boolean {
  if (touch.isTight(face) !== other.touch.isTight(other.face)) return touch.isTight(face);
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
  candidates: readonly Touch[],
  touches: readonly Touch[],
  dx: number,
  dy: number,
): TouchedFace | null {
  let best: TouchedFace | null = null;

  for (const touch of candidates) {
    for (const face of touch.faces) {
      if ((dx !== 0 || dy !== 0) && face.nx * dx + face.ny * dy >= 0) continue;
      if ((!best || isGentler(touch, face, best, dx, dy)) && touch.exposes(face, touches))
        best = { touch, face };
    }
  }
  return best;
}

/** The real face that stops a move along a unit direction, given the touches that block it. */
export function stoppingFace(
  blockers: readonly Touch[],
  touches: readonly Touch[],
  dx: number,
  dy: number,
): TouchedFace {
  const [first] = blockers;
  return (
    gentlestFace(blockers, touches, dx, dy) ??
    // A piece may reach the boundary at a point only, between two others that hold the faces.
    gentlestFace(
      touches.filter((touch) => touch.reaches(first.stretch.start)),
      touches,
      dx,
      dy,
    ) ?? { touch: first, face: first.tightest }
  );
}
