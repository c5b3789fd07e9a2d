import type { Placed } from '../loop/figure.js';
import { type Loop, STRIDE } from '../loop/loop.js';
import { lengthOf } from '../math/portable.js';
import { winsTie } from '../math/ties.js';
import { MAX_VERTICES, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { noiseOf } from './blocked-set.js';
import { type EdgePoint, exploreEdges, type Solids } from './explore.js';
import { meets } from './overlap.js';
import { distanceTo } from './ranks.js';

/** The shortest line from the subject's outline to a solid's: by (dx, dy) to `point`. */
export interface Bridge extends EdgePoint {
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
export function wayToEdge({ edges }: Loop, x: number, y: number): [number, number] {
  const [nx, ny] = [edges[2], edges[3]];
  const [startX, startY] = [edges[0] - x, edges[1] - y];
  const [endX, endY] = [edges[STRIDE] - x, edges[STRIDE + 1] - y];
  if (startY * nx - startX * ny >= 0) return [startX, startY];
  if (endY * nx - endX * ny <= 0) return [endX, endY];
  const across = startX * nx + startY * ny;
  return [across * nx, across * ny];
}

/** The nearest point of any solid's boundary. The subject's outline must not cross one. */
export function closestBoundary(subject: Placed, solids: Solids): Bridge | null {
  const { offsetX, offsetY } = subject;
  const noise = noiseOf(subject);
  let best: Bridge | null = null;
  const probe = {
    limit: Infinity,
    rank: distanceTo,
    // Between edges that do not cross, the shortest line starts or ends at a vertex.
    visit(own: Loop, other: Loop, solid: Placed, id: number): void {
      const offer = (x: number, y: number, dx: number, dy: number): void => {
        const distance = lengthOf(dx, dy);
        if (distance > probe.limit) return;
        const nx = dx / distance;
        const ny = dy / distance;
        const order = own.index * MAX_VERTICES + other.index;
        if (best && distance >= best.distance - noise) {
          const wins =
            id === best.id ? winsTie(nx, ny, best.nx, best.ny, 1, order < best.order) : id < best.id;
          if (!wins) return;
        }
        best = { solid, id, index: other.index, point: new Vec2(x, y), dx, dy, nx, ny, distance, order };
        probe.limit = Math.min(probe.limit, distance + noise);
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
  exploreEdges(subject, subject.figure.sides, solids, probe);
  return best;
}

/** The shortest line from the subject to the solids, or `null` if they touch or overlap. */
export function gap(subject: Placed, solids: Solids): Bridge | null {
  if (meets(subject, solids, noiseOf(subject))) return null;
  const bridge = closestBoundary(subject, solids);
  return bridge && bridge.distance >= TOUCH ? bridge : null;
}
