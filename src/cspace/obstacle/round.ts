import { edgesOfRings, STRIDE } from '../../geometry/convex-piece.js';
import { hullRing } from '../../geometry/hull.js';
import type { Ring } from '../../geometry/ring.js';
import { lengthOf } from '../../math/portable.js';
import { ANGLE_NOISE, QUANTUM } from '../../math/tolerance.js';
import { Line, type Span } from '../curves.js';
import {
  type BoundarySpan,
  depthInGrown,
  entryIntoGrown,
  type Face,
  nearestFace,
  sideAfter,
  spanOfGrown,
} from './grown-polygon.js';
import { CSpaceObstacle } from './obstacle.js';

/** The obstacle of two pieces with a radius: the difference of their cores, grown by the sum of the radii. */
export class RoundObstacle extends CSpaceObstacle {
  readonly radius = this.radii;

  depthAt(x: number, y: number): number {
    return depthInGrown(this.sides, this.radius, x, y);
  }

  /** Its boundary is smooth, so there is just one. */
  facesAt(x: number, y: number): Face[] {
    return [nearestFace(this.sides, this.radius, x, y)];
  }

  /** Chords stand in for its arcs, so the translation has to be deep. */
  polygonAround(x: number, y: number): number[] | null {
    const { sides, radius } = this;
    if (this.depthAt(x, y) < radius / 3 + QUANTUM) return null;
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
    return edgesOfRings([hullRing(ring)]);
  }

  spanFrom(x: number, y: number, face: Face, sense: number, noise: number): BoundarySpan | null {
    return spanOfGrown(this.sides, this.radius - face.depth, face, x, y, sense, noise);
  }

  /** A line runs through it once. Where sides in line give one crossing twice, rounding can make that look like two parts. */
  override cover(span: Span, depth: number): number[] {
    const parts = super.cover(span, depth);
    return parts.length > 2 && span.curve instanceof Line ? [parts[0], parts[parts.length - 1]] : parts;
  }

  /** A line comes out where the opposite line would go in. */
  override exitOf(span: Span): number {
    const { curve, from, to } = span;
    if (!(curve instanceof Line)) return super.exitOf(span);
    const back = new Line(curve.x, curve.y, -curve.dx, -curve.dy);
    return Math.max(from, Math.min(to, -entryIntoGrown(this.sides, this.radius, back)));
  }

  override entryTime(x: number, y: number, dx: number, dy: number, depth: number, horizon: number): number {
    const { sides, radius } = this;
    // It lies wholly behind its nearest face, which most moves do not get past.
    const face = nearestFace(sides, radius, x, y);
    const sinking = -(face.nx * dx + face.ny * dy);
    if (face.depth + (sinking > 0 ? sinking * horizon : 0) < depth) return Infinity;
    if (face.depth >= depth) return 0;
    const speed = lengthOf(dx, dy);
    // A move that runs along the boundary at first needs the care of `entryOf`.
    if (sinking <= ANGLE_NOISE * speed || radius <= depth)
      return super.entryTime(x, y, dx, dy, depth, horizon);
    const line = new Line(x, y, dx / speed, dy / speed);
    if (entryIntoGrown(sides, radius - depth, line) > horizon * speed) return Infinity;
    return face.depth >= 0 ? 0 : Math.max(0, entryIntoGrown(sides, radius, line)) / speed;
  }
}
