import { STRIDE } from '../../geometry/convex-piece.js';
import { MIN_NOISE, NEGLIGIBLE_DEPTH, QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import type { Span } from '../curves.js';
import {
  type BoundarySpan,
  depthInGrown,
  Face,
  flatFace,
  nearestFace,
  spanOfGrown,
} from './grown-polygon.js';
import { CSpaceObstacle } from './obstacle.js';

/**
 * The obstacle of a corner of the subject's hull and a round arena: all that lies outside the arena's
 * core, grown by the difference of the radii. That is negative for a subject that is too fat.
 */
export class HollowObstacle extends CSpaceObstacle {
  get radius(): number {
    return this.collider.figure.radius - this.subject.figure.radius;
  }

  depthAt(x: number, y: number): number {
    return -depthInGrown(this.sides, this.radius, x, y);
  }

  /** In an exact fit, the body touches on opposite sides at once. */
  facesAt(x: number, y: number, maxDepth: number): Face[] {
    const { sides, radius } = this;
    const faces = [nearestFace(sides, radius, x, y)];
    for (let at = 0; at < sides.length && radius < TOUCH_DISTANCE; at += STRIDE) {
      const face = flatFace(sides, at, radius, x, y);
      if (face.depth <= maxDepth && (face.nx !== faces[0].nx || face.ny !== faces[0].ny)) faces.push(face);
    }
    return faces.map(turnedRound);
  }

  polygonAround(): null {
    return null;
  }

  spanFrom(x: number, y: number, face: Face, sense: number, noise: number): BoundarySpan | null {
    const span = spanOfGrown(this.sides, this.radius + face.depth, turnedRound(face), x, y, -sense, noise);
    return span && { ...span, face: turnedRound(span.face) };
  }

  /** The inside of the arena is convex, so it has just one point that is nearest, unless it has no room at all. */
  override nearestExit(): Face | null {
    return this.radius > QUANTUM ? turnedRound(nearestFace(this.sides, this.radius, 0, 0)) : null;
  }

  /** Any one of its faces blocks. */
  override conesAt(x: number, y: number, maxDepth: number): Face[][] {
    return this.facesAt(x, y, maxDepth).map((face) => [face]);
  }

  override growthAt(depth: number): number {
    return this.radius + depth;
  }

  /** The chord between two of its points may cross the arena. */
  override plainlyCovers(): boolean {
    return false;
  }

  /** A line may only touch the inside of the arena, or run along its side, and go on into the wall. That is an exact fit. */
  override exitOf(span: Span): number {
    const exit = this.partsBeyond(span, 0, MIN_NOISE).at(1) ?? span.from;
    const [, clearFrom, clearTo] = this.cover(span, NEGLIGIBLE_DEPTH);
    return clearTo < exit ? (clearFrom + clearTo) / 2 : exit;
  }
}

/** A face as its other side has it. */
function turnedRound({ nx, ny, depth, radius, at }: Face): Face {
  return new Face(-nx + 0, -ny + 0, -depth, -radius + 0, at);
}
