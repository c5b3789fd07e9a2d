// A ray is a point's sweep. But a point slips along the seam between two pieces, in neither of
// them, so a ray also hits where it has solid on both sides.
import { Figure, type Placed, placed, pointAt } from '../loop/figure.js';
import { type Loop, STRIDE } from '../loop/loop.js';
import { noiseAt, PARALLEL, QUANTUM, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { edgeThrough, isOnSurface } from './edges.js';
import { explorePieces, type Probe, type Solids } from './explore.js';
import { normalOf } from './face-pick.js';
import { type Impact, impactFromInside } from './impact.js';
import { contains } from './overlap.js';
import { Ray } from './ranks.js';
import { wayOut } from './separation.js';

/** Distances along the ray. */
type Interval = [from: number, to: number];

class RayProbe extends Ray implements Probe {
  limit: number;
  isHit = false;
  private readonly origin: Vec2;
  /** Where the ray runs along a piece that lies to its left, and to its right. */
  private readonly flanks: [Interval[], Interval[]] = [[], []];

  constructor(origin: Vec2, direction: Vec2, maxDistance: number) {
    super(0, 0, direction.x, direction.y, TOUCH);
    this.origin = origin;
    this.limit = Math.min(maxDistance, Number.MAX_VALUE);
  }

  visit(_own: Loop, { edges }: Loop, solid: Placed): void {
    const { dx, dy } = this;
    const x = solid.offsetX - this.origin.x;
    const y = solid.offsetY - this.origin.y;
    const noise = noiseAt(Math.abs(x) + Math.abs(y) + Math.abs(edges[0]) + Math.abs(edges[1]));
    let hasLeft = false;
    let hasRight = false;
    let from = Infinity;
    let to = -Infinity;
    for (let i = 0; i < edges.length; i += STRIDE) {
      const side = dx * (edges[i + 1] + y) - dy * (edges[i] + x);
      if (side > noise) hasLeft = true;
      else if (side < -noise) hasRight = true;
      else {
        const along = dx * (edges[i] + x) + dy * (edges[i + 1] + y);
        from = Math.min(from, along);
        to = Math.max(to, along);
      }
    }
    if (edges.length === STRIDE) {
      const isAlongside = from <= to && Math.abs(edges[2] * dx + edges[3] * dy) <= PARALLEL;
      if (isAlongside) this.flank(dx * edges[3] - dy * edges[2] < 0, [0, Infinity]);
      else this.cross(edges, x, y, noise);
    } else if (hasLeft && hasRight) {
      this.cross(edges, x, y, noise);
    } else if (to - from > TOUCH) {
      this.flank(hasLeft, [from, to]);
    }
  }

  private cross(edges: number[], x: number, y: number, noise: number): void {
    let latest = -Infinity;
    let entry = 0;
    let exit = Infinity;
    let startsAtEntry = false;
    let startsAtExit = false;
    for (let i = 0; i < edges.length; i += STRIDE) {
      const depth = (edges[i] + x) * edges[i + 2] + (edges[i + 1] + y) * edges[i + 3];
      const sinking = -(edges[i + 2] * this.dx + edges[i + 3] * this.dy);
      if (sinking > PARALLEL) {
        // Rounding can put the crossing of a face that is all but parallel anywhere, so it counts least.
        const earliest = (-depth - noise) / sinking;
        if (earliest > latest) [latest, entry] = [earliest, Math.max(0, -depth / sinking)];
        startsAtEntry ||= depth < TOUCH;
      } else {
        if (depth <= 0) return;
        exit = Math.min(exit, depth / Math.abs(sinking));
        startsAtExit ||= depth < TOUCH;
      }
    }
    // A ray that starts only just inside, and goes no deeper, is leaving.
    if (entry <= exit + TOUCH && (startsAtEntry || !startsAtExit)) this.hitAt(entry);
  }

  private flank(isLeft: boolean, [from, to]: Interval): void {
    this.flanks[+isLeft].push([from, to]);
    for (const [otherFrom, otherTo] of this.flanks[+!isLeft]) {
      const start = Math.max(from, otherFrom, 0);
      if (Math.min(to, otherTo) - start > TOUCH) this.hitAt(start);
    }
  }

  private hitAt(distance: number): void {
    if (distance > this.limit) return;
    this.limit = distance;
    this.isHit = true;
  }
}

/** The smallest subject that cannot hide in a seam. */
const SPECK = /* @__PURE__ */ Figure.box(2 * QUANTUM, 2 * QUANTUM);

/** The impact of a ray whose origin lies within the solids, and not merely on their boundary. */
function fromInside(origin: Vec2, solids: Solids): Impact | null {
  if (!contains(solids, origin.x, origin.y, QUANTUM / 10) || isOnSurface(origin, solids)) return null;
  const speck = placed(SPECK, origin.x - QUANTUM, origin.y - QUANTUM);
  const way = wayOut(speck, solids);
  if (!way) return null;

  const impact = impactFromInside(speck, solids, way);
  const normal = impact.edge ? normalOf(impact.edge.solid, impact.edge.index) : impact.normal;
  return { ...impact, point: origin, normal };
}

/** The first thing that a ray meets. `direction` is a unit vector, or zero. */
export function raycast(solids: Solids, origin: Vec2, direction: Vec2, maxDistance: number): Impact | null {
  const inside = fromInside(origin, solids);
  if (inside || direction.length === 0) return inside;

  const probe = new RayProbe(origin, direction, maxDistance);
  explorePieces(pointAt(origin.x, origin.y), solids, probe);
  if (!probe.isHit) return null;
  const time = probe.limit + 0;
  const point = new Vec2(origin.x + time * direction.x, origin.y + time * direction.y);
  // Of the edges that face the ray, the one that opposes it least.
  const edge = edgeThrough(point, solids, solids, (normal) => {
    const along = normal.dot(direction);
    return along < -PARALLEL ? along : -2 - along;
  });
  return edge && { time, point, normal: normalOf(edge.solid, edge.index), edge, startsInside: false };
}
