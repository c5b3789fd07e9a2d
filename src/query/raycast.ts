// A ray is a point's sweep. But a point slips along the seam between two pieces, in neither of
// them, so a ray also hits where it has solid on both sides.
import { Figure, placed, pointAt } from '../loop/figure.js';
import { STRIDE } from '../loop/loop.js';
import { noiseAt, PARALLEL, QUANTUM, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { edgesIn, edgeThrough } from './edges.js';
import { explorePieces, probeAlong, type Solids } from './explore.js';
import { normalOf } from './face-pick.js';
import { type Impact, impactFromInside } from './impact.js';
import { contains } from './overlap.js';
import { wayOut } from './separation.js';

/** Distances along the ray. */
type Interval = [from: number, to: number];

/** Where a ray from the origin enters a piece at (x, y) that lies across its line, or `Infinity`. */
function entryInto(edges: number[], x: number, y: number, { x: dx, y: dy }: Vec2, noise: number): number {
  let latest = -Infinity;
  let entry = 0;
  let exit = Infinity;
  let startsAtEntry = false;
  let startsAtExit = false;
  for (let i = 0; i < edges.length; i += STRIDE) {
    const depth = (edges[i] + x) * edges[i + 2] + (edges[i + 1] + y) * edges[i + 3];
    const sinking = -(edges[i + 2] * dx + edges[i + 3] * dy);
    if (sinking > PARALLEL) {
      // Rounding can put the crossing of a face that is all but parallel anywhere, so it counts least.
      const earliest = (-depth - noise) / sinking;
      if (earliest > latest) [latest, entry] = [earliest, Math.max(0, -depth / sinking)];
      startsAtEntry ||= depth < TOUCH;
    } else {
      if (depth <= 0) return Infinity;
      exit = Math.min(exit, depth / Math.abs(sinking));
      startsAtExit ||= depth < TOUCH;
    }
  }
  // A ray that starts only just inside, and goes no deeper, is leaving.
  return entry <= exit + TOUCH && (startsAtEntry || !startsAtExit) ? entry : Infinity;
}

/** How far a ray goes before it hits, or `Infinity` if that is beyond `maxDistance`. */
function distanceToHit(solids: Solids, origin: Vec2, direction: Vec2, maxDistance: number): number {
  const { x: dx, y: dy } = direction;
  /** Where the ray runs along a piece that lies to its right, and to its left. */
  const flanks: Interval[][] = [[], []];
  let distance = Infinity;
  const probe = probeAlong(
    direction,
    TOUCH,
    Math.min(maxDistance, Number.MAX_VALUE),
    (_, { edges }, solid) => {
      const x = solid.offsetX - origin.x;
      const y = solid.offsetY - origin.y;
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
        // A half-plane lies across every line but its own edge's.
        const isAlongside = from <= to && Math.abs(edges[2] * dx + edges[3] * dy) <= PARALLEL;
        hasLeft = !isAlongside || dx * edges[3] - dy * edges[2] < 0;
        hasRight = !isAlongside;
        [from, to] = [0, Infinity];
      }
      if (hasLeft && hasRight) {
        distance = Math.min(distance, entryInto(edges, x, y, direction, noise));
      } else if (to - from > TOUCH) {
        flanks[+hasLeft].push([from, to]);
        for (const [otherFrom, otherTo] of flanks[+!hasLeft]) {
          const start = Math.max(from, otherFrom, 0);
          if (Math.min(to, otherTo) - start > TOUCH) distance = Math.min(distance, start);
        }
      }
      probe.limit = Math.min(probe.limit, distance);
    },
  );
  explorePieces(pointAt(origin.x, origin.y), solids, probe);
  return distance > probe.limit ? Infinity : distance;
}

/** The smallest subject that cannot hide in a seam. */
const SPECK = /* @__PURE__ */ Figure.box(2 * QUANTUM, 2 * QUANTUM);

/** The impact of a ray whose origin lies within the solids, and not merely on their boundary. */
function fromInside(origin: Vec2, solids: Solids): Impact | null {
  if (!contains(solids, origin.x, origin.y, QUANTUM / 10)) return null;
  if (edgesIn(pointAt(origin.x, origin.y), solids, -TOUCH).some((edge) => !solids.hides(edge))) return null;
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

  const time = distanceToHit(solids, origin, direction, maxDistance);
  if (time === Infinity) return null;
  const point = new Vec2(origin.x + time * direction.x, origin.y + time * direction.y);
  // Of the edges that face the ray, the one that opposes it least.
  const edge = edgeThrough(point, solids, solids, (normal) => {
    const along = normal.dot(direction);
    return along < -PARALLEL ? along : -2 - along;
  });
  return edge && { time, point, normal: normalOf(edge.solid, edge.index), edge, startsInside: false };
}
