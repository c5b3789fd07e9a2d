import type { Placed } from '../loop/figure.js';
import { type Loop, STRIDE } from '../loop/loop.js';
import { lengthOf } from '../math/portable.js';
import { winsTie } from '../math/ties.js';
import { TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { noiseOf } from './blocked-set.js';
import { exploreEdges, type Member, type Probe, type Solids } from './explore.js';
import { meets } from './overlap.js';
import { distanceTo } from './ranks.js';

/** The shortest line from the subject's outline to a solid's: by (dx, dy) to `point`. */
export interface Bridge extends Member {
  readonly index: number;
  readonly point: Vec2;
  readonly dx: number;
  readonly dy: number;
  readonly distance: number;
}

/** The way from (x, y) to the nearest point of an edge, which is given there and back. */
function wayToEdge({ edges }: Loop, x: number, y: number): [number, number] {
  const [nx, ny] = [edges[2], edges[3]];
  const [startX, startY] = [edges[0] - x, edges[1] - y];
  const [endX, endY] = [edges[STRIDE] - x, edges[STRIDE + 1] - y];
  if (startY * nx - startX * ny >= 0) return [startX, startY];
  if (endY * nx - endX * ny <= 0) return [endX, endY];
  const across = startX * nx + startY * ny;
  return [across * nx, across * ny];
}

class BridgeFinder implements Probe {
  limit = Number.MAX_VALUE;
  best: Bridge | null = null;
  private readonly subject: Placed;
  private readonly noise: number;

  constructor(subject: Placed) {
    this.subject = subject;
    this.noise = noiseOf(subject);
  }

  rank(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceTo(minX, minY, maxX, maxY);
  }

  /** Between edges that do not cross, the shortest line starts or ends at a vertex. */
  visit(own: Loop, other: Loop, solid: Placed, id: number): void {
    const { index } = other;
    const { offsetX, offsetY } = this.subject;
    const x = solid.offsetX - offsetX;
    const y = solid.offsetY - offsetY;
    for (const end of [0, STRIDE]) {
      const [ownX, ownY, otherX, otherY] = [
        own.edges[end],
        own.edges[end + 1],
        other.edges[end],
        other.edges[end + 1],
      ];
      const [dx, dy] = wayToEdge(other, ownX - x, ownY - y);
      this.offer(solid, id, index, ownX + offsetX + dx, ownY + offsetY + dy, dx, dy);
      const [backX, backY] = wayToEdge(own, otherX + x, otherY + y);
      this.offer(solid, id, index, otherX + solid.offsetX, otherY + solid.offsetY, -backX, -backY);
    }
  }

  private offer(
    solid: Placed,
    id: number,
    index: number,
    x: number,
    y: number,
    dx: number,
    dy: number,
  ): void {
    const distance = lengthOf(dx, dy);
    const { best, noise } = this;
    if (distance > this.limit) return;
    if (best && distance >= best.distance - noise) {
      const wins =
        id === best.id
          ? winsTie(dx / distance, dy / distance, best.dx / best.distance, best.dy / best.distance)
          : id < best.id;
      if (!wins) return;
    }
    this.best = { solid, id, index, point: new Vec2(x, y), dx, dy, distance };
    this.limit = Math.min(this.limit, distance + noise);
  }
}

/** The nearest point of any solid's boundary. The subject's outline must not cross one. */
export function closestBoundary(subject: Placed, solids: Solids): Bridge | null {
  const finder = new BridgeFinder(subject);
  exploreEdges(subject, subject.figure.sides, solids, finder);
  return finder.best;
}

/** The shortest line from the subject to the solids, or `null` if they touch or overlap. */
export function gap(subject: Placed, solids: Solids): Bridge | null {
  if (meets(subject, solids, noiseOf(subject))) return null;
  const bridge = closestBoundary(subject, solids);
  return bridge && bridge.distance >= TOUCH ? bridge : null;
}
