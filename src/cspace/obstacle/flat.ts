import { STRIDE } from '../../geometry/convex-piece.js';
import { MAX_NOISE, QUANTUM } from '../../math/tolerance.js';
import { Line, type Span } from '../curves.js';
import {
  alongSide,
  type BoundarySpan,
  depthBehind,
  depthInGrown,
  type Face,
  flatFace,
  sideAfter,
  spanOfSide,
} from './grown-polygon.js';
import { CSpaceObstacle, type Extent } from './obstacle.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/** The obstacle of two pieces with no radius, which is their Minkowski difference, or that of a half-plane. */
export class FlatObstacle extends CSpaceObstacle {
  get radius(): number {
    return 0;
  }

  depthAt(x: number, y: number, minDepth = -Infinity): number {
    const { sides } = this;
    let least = Infinity;
    for (let at = 0; at < sides.length; at += STEP) {
      const depth = depthBehind(sides, at, x, y);
      if (depth <= minDepth) return depth;
      if (depth < least) least = depth;
    }
    // Beyond a corner, the lines of the sides are nearer than the corner is.
    return least < -MAX_NOISE && this.colliderPiece.kind === 'polygon' ? depthInGrown(sides, 0, x, y) : least;
  }

  facesAt(x: number, y: number, maxDepth: number): Face[] {
    const { sides } = this;
    // There is nearly always one, and a list that is pushed to sets aside room for seventeen.
    let faces: Face[] | null = null;
    let shallowest = 0;
    let least = Infinity;
    for (let at = 0; at < sides.length; at += STEP) {
      const depth = depthBehind(sides, at, x, y);
      if (depth <= maxDepth) {
        const face = flatFace(sides, at, 0, x, y);
        if (faces) faces.push(face);
        else faces = [face];
      } else if (depth < least) {
        shallowest = at;
        least = depth;
      }
    }
    return faces ?? (sides.length === 0 ? [] : [flatFace(sides, shallowest, 0, x, y)]);
  }

  polygonAround(): number[] {
    return this.sides;
  }

  spanFrom(x: number, y: number, face: Face, sense: number, noise: number): BoundarySpan | null {
    // A side that is all but in line with the one touched is all but as deep, and yet may begin further on.
    const { from, to } = this.extentOf(face, x, y);
    if (from > QUANTUM || to < -QUANTUM) return null;
    if (this.colliderPiece.kind === 'polygon') return spanOfSide(this.sides, face, x, y, sense, noise);
    return { curve: new Line(x, y, -sense * face.ny, sense * face.nx), from: 0, to: Infinity, face };
  }

  override extentOf(face: Face, x: number, y: number): Extent {
    const { sides } = this;
    if (this.colliderPiece.kind !== 'polygon') return super.extentOf(face, x, y);
    return {
      from: alongSide(sides, face.at, face.at, x, y),
      to: alongSide(sides, face.at, sideAfter(sides, face.at), x, y),
    };
  }

  override boundary(): Span[] {
    const spans = super.boundary();
    return this.colliderPiece.kind === 'half-plane'
      ? [{ curve: spans[0].curve, from: -Infinity, to: Infinity }]
      : spans;
  }

  override cover(span: Span, depth: number): number[] {
    const { curve, from, to } = span;
    return curve instanceof Line ? this.clip(curve, from, to, depth) : super.cover(span, depth);
  }

  override entryTime(x: number, y: number, dx: number, dy: number, depth: number, horizon: number): number {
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
