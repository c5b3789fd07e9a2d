// Where the two rails of a ray run through one convex piece. The rails lie half a quantum to its left and right.
import { STRIDE } from '../../geometry/convex-piece.js';
import type { Placed } from '../../geometry/placed.js';
import { MIN_NOISE, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { NO_EDGE } from '../closest-points.js';
import type { Member } from '../colliders.js';
import { Line } from '../curves.js';
import type { CSpaceObstacle } from '../obstacle/obstacle.js';
import type { PiecePair } from '../piece-pair.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const RAIL = TOUCH_DISTANCE;

/** A ray from a subject's position, along the unit vector (dx, dy). */
export interface RayLine {
  readonly origin: Placed;
  readonly dx: number;
  readonly dy: number;
}

/** The way of one rail through one piece. Lengths are distances along the ray. */
export class Passage implements Member {
  readonly collider: Placed;
  readonly id: number;
  enter = -Infinity;
  exit = Infinity;
  /** The figure's edge by which the rail enters, or `SEAM`. It is `NO_EDGE` for a round collider, which has its `obstacle` here. */
  index = NO_EDGE;
  obstacle: CSpaceObstacle | null = null;
  /** Where the piece touches the ray on this side. That is longer than the passage if a tip of the piece ends between the rails. */
  from = Infinity;
  to = -Infinity;
  /** If the ray starts on the piece, the sine of the angle at which it leaves. That is negative if it goes in. */
  leaving = -Infinity;

  constructor(collider: Placed, id: number) {
    this.collider = collider;
    this.id = id;
  }

  /** Notes that the piece touches the ray along this stretch too. */
  touches(from: number, to: number): void {
    if (from < this.from) this.from = from;
    if (to > this.to) this.to = to;
  }
}

/** The passage of one rail through a piece with no radius, if there is one. `side` is 1 for the left rail and -1 for the right. */
export function flatPassage(
  { dx, dy }: RayLine,
  side: number,
  { collider, colliderPiece: piece, id, offsetX: x, offsetY: y }: PiecePair,
): Passage | null {
  const { edges } = piece;
  // How far the piece reaches toward the rail, and away from it.
  let most = piece.kind === 'polygon' ? -Infinity : Infinity;
  let least = -most;
  for (let at = 0; at < edges.length; at += STEP) {
    const across = side * ((edges[at + 1] + y) * dx - (edges[at] + x) * dy);
    if (across > most) most = across;
    if (across < least) least = across;
  }
  if (most <= RAIL || least >= RAIL) return null;

  const passage = new Passage(collider, id);
  let entry = 0;
  for (let at = 0; at < edges.length; at += STEP) {
    const depth = (edges[at] + x) * edges[at + 2] + (edges[at + 1] + y) * edges[at + 3];
    const leaving = edges[at + 2] * dx + edges[at + 3] * dy + 0;
    // A side that runs along the ray gives an infinity, which rightly takes all of the rail or none.
    const time = (depth - side * RAIL * (edges[at + 3] * dx - edges[at + 2] * dy)) / leaving;
    if (leaving >= 0) {
      if (time < passage.exit) passage.exit = time;
    } else if (time > passage.enter) {
      passage.enter = time;
      entry = at;
    }
    if (depth <= RAIL && leaving > passage.leaving) passage.leaving = leaving;
    if (least >= -RAIL && Math.abs((edges[at + 1] + y) * dx - (edges[at] + x) * dy) <= RAIL) {
      const along = (edges[at] + x) * dx + (edges[at + 1] + y) * dy;
      passage.touches(along, along);
    }
  }
  // Rounding may put the exit from a sliver before its entry.
  if (passage.exit < 0 || passage.enter > passage.exit + MIN_NOISE) return null;
  passage.index = piece.figureEdgeOf(entry / STEP);
  passage.touches(passage.enter, passage.exit);
  return passage;
}

/** Likewise for a round collider. A rail passes the wall of a round arena twice, if it comes from outside. */
export function roundPassages({ dx, dy }: RayLine, side: number, obstacle: CSpaceObstacle): Passage[] {
  const rail = new Line(-side * RAIL * dy, side * RAIL * dx, dx, dy);
  const parts = obstacle.cover({ curve: rail, from: 0, to: Infinity }, 0);
  const passages: Passage[] = [];
  for (let i = 0; i < parts.length; i += 2) {
    const passage = new Passage(obstacle.collider, obstacle.id);
    passage.obstacle = obstacle;
    passage.enter = passage.from = parts[i];
    passage.exit = passage.to = parts[i + 1];
    if (passage.enter <= 2 * RAIL) {
      const [{ nx, ny, depth }] = obstacle.facesAt(0, 0, -Infinity);
      if (depth <= RAIL) passage.leaving = nx * dx + ny * dy;
    }
    passages.push(passage);
  }
  return passages;
}
