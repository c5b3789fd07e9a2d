// Where a straight path enters the obstacle of one pair of pieces, by bare arithmetic. No obstacle is built.
import { type ConvexPiece, STRIDE } from '../../geometry/convex-piece.js';
import { isCircle, noiseOf, type Placed } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { FAST_PATH_MARGIN, MIN_NOISE, QUANTUM } from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import { Path } from '../../spatial/traverse-path.js';
import { nearestOnCore } from '../arena-walls.js';
import { Line } from '../curves.js';
import { entryIntoGrown } from '../obstacle/grown-polygon.js';
import { depthBehindEdge } from '../obstacle/minkowski.js';
import type { PiecePair } from '../piece-pair.js';
import { type Facing, type MovingSubject, NO_SHAPE } from './facing.js';
import { UNKNOWN } from './support.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const NOISE = MIN_NOISE;
const MARGIN = FAST_PATH_MARGIN;

/** A sweep may start on a face, and skim along it. For a ray, which has no width, that face could be a seam. */
export type CastKind = 'ray' | 'sweep';

/**
 * What a path does at an obstacle, and what that says of the pair's `Facing`:
 * - `'hits'`: it goes in at `time`, by the face with the normal (nx, ny), and comes within the margin at `approach`.
 * - `'nears'`: it comes within the margin at `approach`, and only the general path can tell more.
 * - `'skims'`: it starts on a face and never goes behind that. If it leaves the face, it is the margin away at `time`.
 */
export type Encounter = 'hits' | 'nears' | 'skims' | 'misses';

/** Times are in multiples of (dx, dy). */
export class CastPath extends Path implements MovingSubject {
  subject = NO_SHAPE;
  noise = NaN;
  protected speed = NaN;
  protected end = NaN;
  protected isRay = false;
  /** How far the piece of the subject that was seen last reaches to the left of the path and to the right, times the speed. */
  private measured: ConvexPiece | null = null;
  private leftmost = NaN;
  private rightmost = NaN;
  /** For each face of the last obstacle: how deep behind it the path starts, and how fast it leaves. */
  private readonly faces = [NaN];

  constructor() {
    super(0, 0, NaN, NaN, MARGIN, NaN);
  }

  protected aim(kind: CastKind, subject: Placed, { x, y }: XY, end: number): void {
    this.subject = subject;
    this.dx = x;
    this.dy = y;
    this.limit = this.end = end;
    this.noise = noiseOf(subject);
    this.speed = lengthOf(x, y);
    this.isRay = kind === 'ray';
    this.measured = null;
  }

  protected encounter(facing: Facing): Encounter {
    const { pair } = facing;
    const { subjectPiece, colliderPiece } = pair;
    switch (colliderPiece.kind) {
      case 'polygon':
        if (!isCircle(subjectPiece) || !isCircle(colliderPiece))
          return this.passesBeside(pair) ? 'misses' : this.clip(facing);
        return this.enterArc(facing, pair.offsetX, pair.offsetY, 0);
      case 'half-plane':
        return this.clipHalfPlane(facing);
      case 'hollow':
        return this.enterRoundWall(facing);
      case 'plane':
        facing.approach = 0;
        return 'nears';
    }
  }

  /** Whether the collider's piece lies wholly to one side of the path. Many do, and this takes no branch to tell. */
  private passesBeside({
    subjectPiece,
    colliderPiece: { edges },
    offsetX,
    offsetY,
    radii,
  }: PiecePair): boolean {
    const { dx, dy } = this;
    if (subjectPiece !== this.measured) this.measureWidth(subjectPiece);
    const across = offsetY * dx - offsetX * dy;
    const room = (radii + MARGIN) * this.speed;
    const left = this.leftmost + room - across;
    const right = this.rightmost - room - across;
    let isLeft = 1;
    let isRight = 1;
    for (let at = 0; at < edges.length; at += STEP) {
      const own = edges[at + 1] * dx - edges[at] * dy;
      isLeft &= +(own > left);
      isRight &= +(own < right);
    }
    return (isLeft | isRight) === 1;
  }

  private measureWidth(piece: ConvexPiece): void {
    const { edges } = piece;
    const { dx, dy } = this;
    let most = edges[1] * dx - edges[0] * dy;
    let least = most;
    for (let at = STEP; at < edges.length; at += STEP) {
      const own = edges[at + 1] * dx - edges[at] * dy;
      // These are the greater and the lesser, with no branch.
      most = (most + own + Math.abs(most - own)) / 2;
      least = (least + own - Math.abs(least - own)) / 2;
    }
    this.measured = piece;
    this.leftmost = most;
    this.rightmost = least;
  }

  /** The walk of `minkowskiSides`, which clips the path as it goes. The obstacle is grown by the margin, and its corners are left sharp. */
  private clip(facing: Facing): Encounter {
    const { dx, dy, faces } = this;
    const { subjectPiece, colliderPiece, offsetX: x, offsetY: y, radii: radius } = facing.pair;
    const a = subjectPiece.edges;
    const b = colliderPiece.edges;
    const touching = this.isRay ? -Infinity : this.noise;
    // The core of a circle is a point, which adds no faces.
    const ownSize = isCircle(subjectPiece) ? 0 : a.length;
    const size = (ownSize + b.length) >> 1;
    let i = subjectPiece.west;
    let j = colliderPiece.east;
    let enter = -Infinity;
    let entry = 0;
    for (let at = 0; at < size; at += 2) {
      const isOwn = ownSize > 0 && b[j + 3] * a[i + 2] - b[j + 2] * a[i + 3] < 0;
      const nx = isOwn ? -a[i + 2] : b[j + 2];
      const ny = isOwn ? -a[i + 3] : b[j + 3];
      const depth = (faces[at] = (b[j] - a[i] + x) * nx + (b[j + 1] - a[i + 1] + y) * ny + radius);
      const leaving = (faces[at + 1] = nx * dx + ny * dy);
      if (+(leaving >= -NOISE) & +(depth <= touching)) {
        facing.nx = nx;
        facing.ny = ny;
        return leaveFace(facing, depth, leaving);
      }
      if (+(leaving < 0) & +(depth + MARGIN < enter * leaving)) {
        enter = (depth + MARGIN) / leaving;
        entry = at;
        facing.nx = nx;
        facing.ny = ny;
        facing.subjectVertex = i;
        facing.colliderVertex = j;
      }
      if (isOwn) i = i + STEP === ownSize ? 0 : i + STEP;
      else j = j + STEP === b.length ? 0 : j + STEP;
    }
    if (enter > this.limit) return 'misses';

    const start = Math.max(0, enter);
    const deep = (faces[entry] - 2 * QUANTUM) / faces[entry + 1];
    let hasLeft = 0;
    let isThin = 0;
    for (let at = 0; at < size; at += 2) {
      hasLeft |= +(faces[at + 1] >= 0) & +(faces[at] + MARGIN < start * faces[at + 1]);
      isThin |= +(faces[at] - deep * faces[at + 1] < QUANTUM);
    }
    if (hasLeft) return 'misses';
    facing.approach = enter;
    facing.isThin = isThin === 1 && !this.isRay;
    const encounter = this.enterFace(facing, faces[entry]);
    return radius > 0 ? this.roundOff(facing, encounter) : encounter;
  }

  /** The obstacle of a half-plane has one face. */
  private clipHalfPlane(facing: Facing): Encounter {
    const wall = facing.pair.colliderPiece;
    const depth = depthBehindEdge(facing.pair, 0);
    facing.nx = wall.edges[2];
    facing.ny = wall.edges[3];
    const leaving = facing.nx * this.dx + facing.ny * this.dy;
    if (leaving >= -NOISE && depth <= (this.isRay ? -MARGIN : this.noise))
      return leaveFace(facing, depth, leaving);
    facing.approach = depth < -MARGIN ? (depth + MARGIN) / leaving : 0;
    return facing.approach <= this.limit ? this.enterFace(facing, depth) : 'misses';
  }

  /** The path starts `depth` behind the face with the pair's normal. */
  private enterFace(facing: Facing, depth: number): Encounter {
    const isOnFace = !this.isRay && Math.abs(depth) <= this.noise;
    facing.time = isOnFace ? 0 : depth / (facing.nx * this.dx + facing.ny * this.dy);
    return isOnFace || depth < -MARGIN ? 'hits' : 'nears';
  }

  /** Past the end of a face, a round obstacle has an arc, which the path may miss. */
  private roundOff(facing: Facing, encounter: Encounter): Encounter {
    facing.measure(this);
    if (!facing.isDistinct || facing.isMidFace) return encounter;
    const { ahead, behind, gap, time, nx, ny, approach } = facing;
    const along = ahead < behind ? ahead : -behind;
    return this.enterArc(
      facing,
      time * this.dx - gap * nx - along * ny,
      time * this.dy + along * nx - gap * ny,
      approach,
    );
  }

  /** The arc about a corner (x, y) of the obstacle's core, from a time on. */
  private enterArc(facing: Facing, x: number, y: number, from: number): Encounter {
    const { dx, dy, speed } = this;
    const radius = facing.pair.radii;
    const nearest = (x * dx + y * dy) / (speed * speed);
    const distanceAt = (time: number): number => lengthOf(x - time * dx, y - time * dy);
    if (distanceAt(Math.max(from, nearest)) > radius + MARGIN) return 'misses';
    const miss = distanceAt(nearest);
    const timeAt = (distance: number): number =>
      nearest - Math.sqrt((distance - miss) * (distance + miss)) / speed;
    facing.approach = timeAt(radius + MARGIN);
    if (!(facing.approach > 0 && distanceAt(Math.min(nearest, this.end)) < radius - MARGIN)) return 'nears';
    const time = (facing.time = timeAt(radius));
    const distance = distanceAt(time);
    facing.nx = (time * dx - x) / distance;
    facing.ny = (time * dy - y) / distance;
    facing.subjectVertex = facing.colliderVertex = UNKNOWN;
    facing.isArc = true;
    return 'hits';
  }

  /** The wall of a round arena, as one corner of the subject meets it. */
  private enterRoundWall(facing: Facing): Encounter {
    const { dx, dy, speed } = this;
    const { subject, subjectPiece: corner, colliderPiece: wall, collider } = facing.pair;
    const x = subject.offsetX - collider.offsetX + corner.minX;
    const y = subject.offsetY - collider.offsetY + corner.minY;
    const room = collider.figure.radius - subject.figure.radius;
    const start = nearestOnCore(wall, x, y);
    facing.approach = 0;
    if (lengthOf(start.x - x, start.y - y) > room - 2 * MARGIN) return 'nears';
    // The corner comes out of the arena where the opposite line would go in.
    const back = new Line(x, y, -dx / speed, -dy / speed);
    facing.approach = -entryIntoGrown(wall.edges, room - MARGIN, back) / speed;
    if (facing.approach > this.limit) return 'misses';
    const time = (facing.time = -entryIntoGrown(wall.edges, room, back) / speed);
    const core = nearestOnCore(wall, x + time * dx, y + time * dy);
    const toCoreX = core.x - (x + time * dx);
    const toCoreY = core.y - (y + time * dy);
    const distance = lengthOf(toCoreX, toCoreY);
    facing.nx = toCoreX / distance;
    facing.ny = toCoreY / distance;
    return 'hits';
  }
}

/** The path starts on or in front of a face, and never goes behind it. */
function leaveFace(facing: Facing, depth: number, leaving: number): Encounter {
  if (depth < -MARGIN) return 'misses';
  facing.time = leaving > NOISE ? (depth + MARGIN) / leaving : 0;
  return 'skims';
}
