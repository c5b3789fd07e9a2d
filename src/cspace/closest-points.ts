import { type ConvexPiece, STRIDE } from '../geometry/convex-piece.js';
import type { Figure } from '../geometry/figure.js';
import type { PieceSet } from '../geometry/piece-set.js';
import { noiseOf, normalOf, type Placed, POINT } from '../geometry/placed.js';
import type { Box } from '../math/bounds.js';
import { lengthOf } from '../math/portable.js';
import { winsTie } from '../math/ties.js';
import { ANGLE_NOISE, COPLANAR_ANGLE, MAX_NOISE, MAX_VERTICES } from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import { distanceTo } from '../spatial/box-distance.js';
import { reachOfBox } from './arena-walls.js';
import { type Colliders, compareMembers, type Member } from './colliders.js';
import { alongSide, depthBehind, sideAfter } from './obstacle/grown-polygon.js';
import { obstacleOf } from './obstacle/obstacle-of.js';
import type { CSpaceObstacle } from './obstacle/obstacle.js';
import { type PairVisitor, traverseEdges } from './pairs.js';
import type { PiecePair } from './piece-pair.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/** A length: lines that are this near to the shortest are compared again, more carefully. */
const TIE_MARGIN = 2 * MAX_NOISE;

/** A convex subject with up to this many edges is compared whole with each edge of a collider. */
const FEW_EDGES = 24;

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
  /** A sort key: first where the line starts on the subject's outline, then the collider's edge. It settles the last ties, so that the order of the BVH plays no part. */
  readonly order: number;
}

/** The way from (x, y) to the nearest point of the side of a piece that starts at `at`. */
export function wayToSide({ edges }: ConvexPiece, at: number, x: number, y: number): XY {
  const end = sideAfter(edges, at);
  const isBefore = alongSide(edges, at, at, x, y) >= 0;
  const isBeside = isBefore || alongSide(edges, at, end, x, y) <= 0;
  const corner = isBefore ? at : end;
  const across = depthBehind(edges, at, x, y);
  return {
    x: isBeside ? edges[corner] - x : across * edges[at + 2],
    y: isBeside ? edges[corner + 1] - y : across * edges[at + 3],
  };
}

/** The square of the least distance from a vertex of one piece, moved by (x, y), to a side of another. */
function leastSquare(from: ConvexPiece, to: ConvexPiece, x: number, y: number): number {
  const vertices = from.edges;
  const sides = to.edges;
  const lastVertex = vertexEnd(from);
  const lastSide = sideEnd(to);
  let least = Infinity;
  for (let at = 0; at < lastSide; at += STEP) {
    const nx = sides[at + 2];
    const ny = sides[at + 3];
    const length = alongSide(sides, at, sideAfter(sides, at), sides[at], sides[at + 1]);
    for (let i = 0; i < lastVertex; i += STEP) {
      const fromX = vertices[i] + x - sides[at];
      const fromY = vertices[i + 1] + y - sides[at + 1];
      const across = fromX * nx + fromY * ny;
      // How far beyond an end of the side the vertex lies, and 0 between the ends. Sums take no branch to predict.
      const beyond = Math.abs(fromY * nx - fromX * ny - length / 2) - length / 2;
      const along = (beyond + Math.abs(beyond)) / 2;
      if (across * across + along * along < least) least = across * across + along * along;
    }
  }
  return least;
}

/** No point of a box is nearer than this to the line of an edge that is moved by (x, y). An edge's own box says little if it slants. */
function distanceFromLine(box: Box, { edges }: ConvexPiece, x: number, y: number): number {
  const nx = edges[2];
  const ny = edges[3];
  const height = (edges[0] + x) * nx + (edges[1] + y) * ny;
  return Math.max(height - reachOfBox(box, nx, ny), -height - reachOfBox(box, -nx, -ny));
}

/** Where in a piece's edges its distinct vertices end. The core of a circle has just one. */
function vertexEnd({ edges }: ConvexPiece): number {
  return edges === POINT.edges ? STEP : edges.length;
}

/** Likewise for its sides. The second side of an edge is its first, backward. The core of a circle has none. */
function sideEnd({ edges }: ConvexPiece): number {
  return edges === POINT.edges ? 0 : edges.length === 2 * STEP ? STEP : edges.length;
}

/** A part of the subject's outline and an edge of a collider, with the distances between their cores. */
interface MeasuredPair {
  readonly pair: PiecePair;
  /** From a vertex of the subject to the edge, and from a side of the subject to an end of the edge. */
  readonly fromVertex: number;
  readonly fromSide: number;
}

/** A first pass measures pairs, and keeps those that are nearest but for rounding. Only for those are lines built and compared. */
class ClosestPointsFinder implements PairVisitor {
  readonly x = 0;
  readonly y = 0;
  limit: number;
  private least = Infinity;
  private candidates: MeasuredPair[] = [];
  private best: ClosestPoints | null = null;
  private readonly noise: number;

  constructor(subject: Placed, reach: number) {
    this.limit = reach + TIE_MARGIN;
    this.noise = noiseOf(subject);
  }

  get reach(): number {
    return this.limit;
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceTo(minX, minY, maxX, maxY);
  }

  /** Between outlines that do not cross, the shortest line starts or ends at a vertex. */
  visit(pair: PiecePair): void {
    const { subjectPiece, colliderPiece, offsetX: x, offsetY: y, radii } = pair;
    if (colliderPiece.kind !== 'polygon') {
      this.offerWall(obstacleOf(pair));
      return;
    }
    if (distanceFromLine(subjectPiece, colliderPiece, x, y) > this.limit + radii) return;
    const fromVertex = Math.sqrt(leastSquare(subjectPiece, colliderPiece, -x, -y));
    const fromSide = Math.sqrt(leastSquare(colliderPiece, subjectPiece, x, y));
    const distance = Math.min(fromVertex, fromSide) - radii;
    if (distance > this.least + TIE_MARGIN) return;
    const candidate = { pair, fromVertex, fromSide };
    if (distance < this.least - TIE_MARGIN) this.candidates = [candidate];
    else this.candidates.push(candidate);
    this.least = Math.min(this.least, distance);
    // No box is nearer than 0.
    this.limit = Math.min(this.limit, Math.max(0, distance + TIE_MARGIN));
  }

  result(): ClosestPoints | null {
    for (const candidate of this.candidates) this.offerLines(candidate);
    return this.best;
  }

  private offerLines({ pair, fromVertex, fromSide }: MeasuredPair): void {
    const { subject, subjectPiece: own, collider, colliderPiece: edge, offsetX: x, offsetY: y } = pair;
    const longest = Math.min(fromVertex, fromSide) + TIE_MARGIN;
    for (let at = 0; at < vertexEnd(own) && fromVertex <= longest; at += STEP) {
      if (Math.abs(depthBehind(edge.edges, 0, own.edges[at] - x, own.edges[at + 1] - y)) > longest) continue;
      const { x: dx, y: dy } = wayToSide(edge, 0, own.edges[at] - x, own.edges[at + 1] - y);
      if (dx * dx + dy * dy > longest * longest) continue;
      const point = { x: own.edges[at] + subject.offsetX + dx, y: own.edges[at + 1] + subject.offsetY + dy };
      this.offerCores(pair, at / STEP, point, dx, dy);
    }
    for (let end = 0; end < 2 * STEP && fromSide <= longest; end += STEP) {
      for (let at = 0; at < sideEnd(own); at += STEP) {
        if (Math.abs(depthBehind(own.edges, at, edge.edges[end] + x, edge.edges[end + 1] + y)) > longest)
          continue;
        const { x: dx, y: dy } = wayToSide(own, at, edge.edges[end] + x, edge.edges[end + 1] + y);
        if (dx * dx + dy * dy > longest * longest) continue;
        const point = { x: edge.edges[end] + collider.offsetX, y: edge.edges[end + 1] + collider.offsetY };
        this.offerCores(pair, at / STEP + 1 / 2, point, -dx, -dy);
      }
    }
  }

  /** A wall with no edges is as far as its obstacle is. The subject's piece is then a corner. */
  private offerWall(obstacle: CSpaceObstacle): void {
    const { subject, subjectPiece: corner, collider, id } = obstacle;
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

  /**
   * Offers the line between two cores that goes by (dx, dy) to (x, y), less the radii at its ends.
   *
   * @param place - The index of the vertex of the subject's piece at which it starts. It is a half more if it starts on the side from there.
   */
  private offerCores(
    { subjectPiece, colliderPiece: colliderEdge, collider, id, radii }: PiecePair,
    place: number,
    { x, y }: XY,
    dx: number,
    dy: number,
  ): void {
    const { radius } = collider.figure;
    const length = lengthOf(dx, dy);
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
      order: 2 * (subjectPiece.figureEdgeOf(0) + place) * MAX_VERTICES + index,
    });
  }

  private offer(found: ClosestPoints): void {
    const { best, noise } = this;
    if (best && found.distance > best.distance + noise) return;
    if (best && found.distance >= best.distance - noise) {
      const order = compareMembers(found, best);
      if (!(order === 0 ? winsAmongEquals(found, best) : order < 0)) return;
    }
    this.best = found;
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

/** The nearest point of any collider's boundary, if one is within `reach`. The outline of the subject's core must not cross that of another. */
export function closestBoundary(
  subject: Placed,
  colliders: Colliders,
  reach = Infinity,
): ClosestPoints | null {
  const finder = new ClosestPointsFinder(subject, reach);
  traverseEdges(subject, outlineOf, colliders, finder);
  const closest = finder.result();
  return closest && closest.distance < reach ? closest : null;
}

function outlineOf(figure: Figure): PieceSet {
  return figure.isWhole && figure.edgeCount <= FEW_EDGES ? figure.pieces(false) : figure.edgePieces;
}
