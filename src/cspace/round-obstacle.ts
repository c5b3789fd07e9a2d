import { appendEdges, STRIDE } from '../geometry/convex-piece.js';
import { hullRing } from '../geometry/hull.js';
import type { Ring } from '../geometry/ring.js';
import { lengthOf } from '../math/portable.js';
import { ANGLE_NOISE, MAX_NOISE, MIN_NOISE, QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import {
  alongSide,
  boundaryOf,
  depthBehind,
  entryIntoGrown,
  type Face,
  nearestFace,
  sideAfter,
} from './core.js';
import { Arc, Line, type Span } from './curves.js';
import { CSpaceObstacle, type PiecePair } from './obstacle.js';

/** The obstacle of two pieces with a radius: the difference of their cores, grown by the sum of the radii. */
export class RoundObstacle extends CSpaceObstacle {
  readonly #radius: number;

  constructor(sides: number[], radius: number, { subjectPiece, colliderPiece, collider, id }: PiecePair) {
    super(sides, subjectPiece, colliderPiece, collider, id);
    this.#radius = radius;
  }

  override get radius(): number {
    return this.#radius;
  }

  override depthAt(x: number, y: number): number {
    return nearestFace(this.sides, this.radius, x, y).depth;
  }

  /** Its boundary is smooth, so there is just one. */
  override facesAt(x: number, y: number, _maxDepth: number): Face[] {
    return [nearestFace(this.sides, this.radius, x, y)];
  }

  /** Chords stand in for its arcs, so the translation has to be deep. */
  override polygonAround(x: number, y: number): number[] | null {
    const { sides, radius } = this;
    if (this.isHollow || this.depthAt(x, y) < radius / 3 + QUANTUM) return null;
    const ring: Ring = [];
    for (let at = 0; at < sides.length; at += STRIDE) {
      const end = sideAfter(sides, at);
      const [nx, ny] = [sides[at + 2], sides[at + 3]];
      ring.push(
        sides[at] + radius * nx,
        sides[at + 1] + radius * ny,
        sides[end] + radius * nx,
        sides[end + 1] + radius * ny,
      );
      // A chord of a quarter turn sags by less than a third of the radius.
      if (nx * sides[end + 2] + ny * sides[end + 3] < 0)
        ring.push(sides[end] - radius * ny, sides[end + 1] + radius * nx);
    }
    return appendEdges([], hullRing(ring));
  }

  override entryTime(x: number, y: number, dx: number, dy: number, depth: number, horizon: number): number {
    const speed = lengthOf(dx, dy);
    if (speed === 0) return this.depthAt(x, y) >= depth ? 0 : Infinity;
    const { sides, radius } = this;
    const curve = new Line(x, y, dx / speed, dy / speed);
    if (!this.isHollow) {
      // A convex obstacle lies wholly behind its nearest face, which most moves do not get past.
      const face = nearestFace(sides, radius, x, y);
      const sinking = -(face.nx * dx + face.ny * dy);
      if (face.depth + (sinking > 0 ? sinking * horizon : 0) < depth) return Infinity;
      if (face.depth >= depth) return 0;
      // A move that runs along the boundary at first needs the care of `entryOf`.
      if (sinking > ANGLE_NOISE * speed && radius > depth) {
        if (entryIntoGrown(sides, radius - depth, curve) > horizon * speed) return Infinity;
        return face.depth >= 0 ? 0 : Math.max(0, entryIntoGrown(sides, radius, curve)) / speed;
      }
    }
    return this.entryOf({ curve, from: 0, to: horizon * speed }, depth) / speed;
  }

  /** Where a side and an arc join, the direction decides which of them comes next. */
  override spanAlong(x: number, y: number, face: Face, dx: number, dy: number): Span {
    const { sides } = this;
    const outward = this.isHollow ? -1 : 1;
    const [ux, uy] = [outward * face.nx, outward * face.ny];
    const sense = Math.sign(ux * dy - uy * dx);
    const radius = this.radius - outward * face.depth;
    const arc = new Arc(x - radius * ux, y - radius * uy, radius, ux, uy, sense);
    let to = 1;
    for (let at = 0; at < sides.length; at += STRIDE) {
      const end = sideAfter(sides, at);
      if (sides[at] === sides[end] && sides[at + 1] === sides[end + 1]) continue;
      const turn = arc.parameterOf(sides[at + 2], sides[at + 3]);
      const ahead = sense * alongSide(sides, at, sense > 0 ? end : at, x, y);
      // An arc that is too short to matter counts as part of the side that it leads to.
      const isOnSide = Math.abs(turn) * radius <= MIN_NOISE || Math.abs(turn) <= ANGLE_NOISE;
      if (isOnSide && ahead > MAX_NOISE) return { curve: new Line(x, y, dx, dy), from: 0, to: ahead };
      if (!isOnSide && turn > 0) to = Math.min(to, turn);
    }
    return { curve: arc, from: 0, to };
  }
}

/**
 * The obstacle of a corner of the subject's hull and a round arena: all that lies outside the arena's
 * core, grown by the difference of the radii. That is negative for a subject that is too fat.
 */
export class HollowObstacle extends RoundObstacle {
  override get isHollow(): boolean {
    return true;
  }

  override depthAt(x: number, y: number): number {
    return -super.depthAt(x, y);
  }

  /** In an exact fit, the body touches on opposite sides at once. */
  override facesAt(x: number, y: number, maxDepth: number): Face[] {
    const { sides, radius } = this;
    const faces = [nearestFace(sides, radius, x, y)];
    for (let at = 0; at < sides.length && radius < TOUCH_DISTANCE; at += STRIDE) {
      const [nx, ny, depth] = [sides[at + 2], sides[at + 3], depthBehind(sides, at, x, y) + radius];
      if (depth <= maxDepth && (nx !== faces[0].nx || ny !== faces[0].ny))
        faces.push({ nx, ny, depth, radius: 0 });
    }
    return faces.map((face) => ({
      nx: -face.nx + 0,
      ny: -face.ny + 0,
      depth: -face.depth,
      radius: -face.radius,
    }));
  }

  override boundary(): Span[] {
    return boundaryOf(this.sides, Math.max(0, this.radius));
  }
}
