import { type ConvexPiece, STRIDE } from '../geometry/convex-piece.js';
import { noiseOf, normalOf, type Placed } from '../geometry/placed.js';
import { lengthOf } from '../math/portable.js';
import { winsTie } from '../math/ties.js';
import { ANGLE_NOISE, COPLANAR_ANGLE, MAX_VERTICES } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { distanceTo } from '../spatial/box-distance.js';
import type { Colliders, Member } from './colliders.js';
import { obstacleOf } from './obstacle/obstacle-of.js';
import type { CSpaceObstacle } from './obstacle/obstacle.js';
import { type PairVisitor, traverseEdges } from './pairs.js';

/** Stands for the index of an edge on a round collider, which has none. */
export const NO_EDGE = -2;

/** A point on the boundary of a collider. `index` is that of its edge in the collider's figure, or `NO_EDGE`. */
export interface EdgePoint extends Member {
  readonly index: number;
  readonly point: Vec2;
}

/** The shortest line from the subject's outline to a collider's: by (dx, dy) to `point`. */
export interface ClosestPoints extends EdgePoint {
  readonly dx: number;
  readonly dy: number;
  /** The unit direction from the subject's core to the collider's. */
  readonly nx: number;
  readonly ny: number;
  /** It is negative where only the radii overlap. */
  readonly distance: number;
  /** By the subject's edge, then the collider's. It settles the last ties, so that the index cannot. */
  readonly order: number;
}

/** The way from (x, y) to the nearest point of an edge, which is given there and back. */
export function wayToEdge({ edges }: ConvexPiece, x: number, y: number): [number, number] {
  const [nx, ny] = [edges[2], edges[3]];
  const [startX, startY] = [edges[0] - x, edges[1] - y];
  const [endX, endY] = [edges[STRIDE] - x, edges[STRIDE + 1] - y];
  if (startY * nx - startX * ny >= 0) return [startX, startY];
  if (endY * nx - endX * ny <= 0) return [endX, endY];
  const across = startX * nx + startY * ny;
  return [across * nx, across * ny];
}

class ClosestPointsFinder implements PairVisitor {
  limit = Infinity;
  best: ClosestPoints | null = null;
  private readonly subject: Placed;
  private readonly noise: number;

  constructor(subject: Placed) {
    this.subject = subject;
    this.noise = noiseOf(subject);
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceTo(minX, minY, maxX, maxY);
  }

  visit(subjectEdge: ConvexPiece, colliderEdge: ConvexPiece, collider: Placed, id: number): void {
    if (colliderEdge.kind !== 'polygon') {
      this.offerWall(obstacleOf(this.subject, subjectEdge, colliderEdge, collider, id));
      return;
    }
    const { offsetX, offsetY } = this.subject;
    const x = collider.offsetX - offsetX;
    const y = collider.offsetY - offsetY;
    // Between edges that do not cross, the shortest line starts or ends at a vertex.
    for (let end = 0; end < 2; end++) {
      const start = subjectEdge.vertexAt(end);
      const [dx, dy] = wayToEdge(colliderEdge, start.x - x, start.y - y);
      this.offerCores(
        subjectEdge,
        colliderEdge,
        collider,
        id,
        start.x + offsetX + dx,
        start.y + offsetY + dy,
        dx,
        dy,
      );
      const corner = colliderEdge.vertexAt(end);
      const [backX, backY] = wayToEdge(subjectEdge, corner.x + x, corner.y + y);
      this.offerCores(
        subjectEdge,
        colliderEdge,
        collider,
        id,
        corner.x + collider.offsetX,
        corner.y + collider.offsetY,
        -backX,
        -backY,
      );
    }
  }

  /** A wall with no edges is as far as its obstacle is. The subject's piece is then a corner. */
  private offerWall(obstacle: CSpaceObstacle): void {
    const { subject } = this;
    const { subjectPiece: corner, collider, id } = obstacle;
    const [face] = obstacle.facesAt(0, 0, -Infinity);
    const [nx, ny, distance] = [-face.nx, -face.ny, -face.depth];
    const { x, y } = corner.vertexAt(0);
    const reach = subject.figure.radius + distance;
    const point = new Vec2(x + subject.offsetX + reach * nx, y + subject.offsetY + reach * ny);
    this.offer({
      collider,
      id,
      index: NO_EDGE,
      point,
      dx: distance * nx,
      dy: distance * ny,
      nx,
      ny,
      distance,
      order: 0,
    });
  }

  /** Offers the line between two cores that goes by (dx, dy) to (x, y), less the radii at its ends. */
  private offerCores(
    subjectEdge: ConvexPiece,
    colliderEdge: ConvexPiece,
    collider: Placed,
    id: number,
    x: number,
    y: number,
    dx: number,
    dy: number,
  ): void {
    const { radius } = collider.figure;
    const radii = this.subject.figure.radius + radius;
    const length = lengthOf(dx, dy);
    if (length - radii > this.limit) return;
    const index = colliderEdge.figureEdgeOf(0);
    const { x: nx, y: ny } =
      length > 0 ? { x: dx / length, y: dy / length } : normalOf(collider, index).negate();
    this.offer({
      collider,
      id,
      index: radius > 0 ? NO_EDGE : index,
      point: new Vec2(x - radius * nx, y - radius * ny),
      dx: dx - radii * nx,
      dy: dy - radii * ny,
      nx,
      ny,
      distance: length - radii,
      order: subjectEdge.figureEdgeOf(0) * MAX_VERTICES + index,
    });
  }

  private offer(found: ClosestPoints): void {
    const { best, noise } = this;
    if (best && found.distance > best.distance + noise) return;
    if (best && found.distance >= best.distance - noise) {
      if (!(found.id === best.id ? winsAmongEquals(found, best) : found.id < best.id)) return;
    }
    this.best = found;
    // No box is nearer than 0.
    this.limit = Math.min(this.limit, Math.max(0, found.distance + noise));
  }
}

/** Of two lines that are as long, the tie rule picks one. If they go the same way, it is the one whose edge faces it more squarely. */
function winsAmongEquals(line: ClosestPoints, other: ClosestPoints): boolean {
  if (Math.abs(line.nx - other.nx) + Math.abs(line.ny - other.ny) > COPLANAR_ANGLE)
    return winsTie(line.nx, line.ny, other.nx, other.ny);
  const facingOf = ({ collider, index, nx, ny }: ClosestPoints): number =>
    index === NO_EDGE ? 1 : -normalOf(collider, index).dot({ x: nx, y: ny });
  const lead = line.index === other.index ? 0 : facingOf(line) - facingOf(other);
  return Math.abs(lead) > ANGLE_NOISE
    ? lead > 0
    : winsTie(line.nx, line.ny, other.nx, other.ny, 1, line.order < other.order);
}

/** The nearest point of any collider's boundary. The outline of the subject's core must not cross that of another. */
export function closestBoundary(subject: Placed, colliders: Colliders): ClosestPoints | null {
  const finder = new ClosestPointsFinder(subject);
  traverseEdges(subject, subject.figure.edgePieces, colliders, finder);
  return finder.best;
}
