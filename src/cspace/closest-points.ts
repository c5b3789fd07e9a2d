import { type ConvexPiece, STRIDE } from '../geometry/convex-piece.js';
import { noiseOf, type Placed } from '../geometry/placed.js';
import { lengthOf } from '../math/portable.js';
import { winsTie } from '../math/ties.js';
import { MAX_VERTICES } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { distanceTo } from '../spatial/box-distance.js';
import { traverseEdges } from './pairs.js';
import type { Member, Solids } from './solids.js';

/** A point on an edge of a solid. `index` is that of the edge in the solid's figure. */
export interface EdgePoint extends Member {
  readonly index: number;
  readonly point: Vec2;
}

/** The shortest line from the subject's outline to a solid's: by (dx, dy) to `point`. */
export interface ClosestPoints extends EdgePoint {
  readonly dx: number;
  readonly dy: number;
  /** The same direction, of unit length. */
  readonly nx: number;
  readonly ny: number;
  readonly distance: number;
  /** By the subject's edge, then the solid's. It settles the last ties, so that the index cannot. */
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

/** The nearest point of any solid's boundary. The subject's outline must not cross one. */
export function closestBoundary(subject: Placed, solids: Solids): ClosestPoints | null {
  const { offsetX, offsetY } = subject;
  const noise = noiseOf(subject);
  let best: ClosestPoints | null = null;
  const visitor = {
    limit: Infinity,
    lowerBound: distanceTo,
    // Between edges that do not cross, the shortest line starts or ends at a vertex.
    visit(own: ConvexPiece, other: ConvexPiece, solid: Placed, id: number): void {
      const offer = (x: number, y: number, dx: number, dy: number): void => {
        const distance = lengthOf(dx, dy);
        if (distance > visitor.limit) return;
        const nx = dx / distance;
        const ny = dy / distance;
        const order = own.figureEdgeOf(0) * MAX_VERTICES + other.figureEdgeOf(0);
        if (best && distance >= best.distance - noise) {
          const wins =
            id === best.id ? winsTie(nx, ny, best.nx, best.ny, 1, order < best.order) : id < best.id;
          if (!wins) return;
        }
        best = {
          solid,
          id,
          index: other.figureEdgeOf(0),
          point: new Vec2(x, y),
          dx,
          dy,
          nx,
          ny,
          distance,
          order,
        };
        visitor.limit = Math.min(visitor.limit, distance + noise);
      };
      const x = solid.offsetX - offsetX;
      const y = solid.offsetY - offsetY;
      const a = own.edges;
      const b = other.edges;
      for (const i of [0, STRIDE]) {
        const [dx, dy] = wayToEdge(other, a[i] - x, a[i + 1] - y);
        offer(a[i] + offsetX + dx, a[i + 1] + offsetY + dy, dx, dy);
        const [backX, backY] = wayToEdge(own, b[i] + x, b[i + 1] + y);
        offer(b[i] + solid.offsetX, b[i + 1] + solid.offsetY, -backX, -backY);
      }
    },
  };
  traverseEdges(subject, subject.figure.sides, solids, visitor);
  return best;
}
