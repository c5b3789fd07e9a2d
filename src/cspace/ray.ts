// A ray is a point's sweep. But a point slips along the seam between two pieces, in neither of
// them, so a ray also hits where it has solid on both sides.
import { STRIDE } from '../geometry/convex-piece.js';
import { pointAt } from '../geometry/placed.js';
import { noiseAt, PARALLEL_ANGLE, TOUCH_DISTANCE } from '../math/tolerance.js';
import type { Vec2 } from '../math/vec2.js';
import { traversePieces, visitorAlong } from './pairs.js';
import type { Solids } from './solids.js';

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
    if (sinking > PARALLEL_ANGLE) {
      // Rounding can put the crossing of a face that is all but parallel anywhere, so it counts least.
      const earliest = (-depth - noise) / sinking;
      if (earliest > latest) [latest, entry] = [earliest, Math.max(0, -depth / sinking)];
      startsAtEntry ||= depth < TOUCH_DISTANCE;
    } else {
      if (depth <= 0) return Infinity;
      exit = Math.min(exit, depth / Math.abs(sinking));
      startsAtExit ||= depth < TOUCH_DISTANCE;
    }
  }
  // A ray that starts only just inside, and goes no deeper, is leaving.
  return entry <= exit + TOUCH_DISTANCE && (startsAtEntry || !startsAtExit) ? entry : Infinity;
}

/** How far a ray goes before it hits, or `Infinity` if that is beyond `maxDistance`. */
export function distanceToHit(solids: Solids, origin: Vec2, direction: Vec2, maxDistance: number): number {
  const { x: dx, y: dy } = direction;
  /** Where the ray runs along a piece that lies to its right, and to its left. */
  const flanks: Interval[][] = [[], []];
  let distance = Infinity;
  const visitor = visitorAlong(
    direction,
    TOUCH_DISTANCE,
    Math.min(maxDistance, Number.MAX_VALUE),
    (_, { kind, edges }, solid) => {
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
      if (kind === 'half-plane') {
        // A half-plane lies across every line but its own edge's.
        const isAlongside = from <= to && Math.abs(edges[2] * dx + edges[3] * dy) <= PARALLEL_ANGLE;
        hasLeft = !isAlongside || dx * edges[3] - dy * edges[2] < 0;
        hasRight = !isAlongside;
        [from, to] = [0, Infinity];
      }
      if (hasLeft && hasRight) {
        distance = Math.min(distance, entryInto(edges, x, y, direction, noise));
      } else if (to - from > TOUCH_DISTANCE) {
        flanks[+hasLeft].push([from, to]);
        for (const [otherFrom, otherTo] of flanks[+!hasLeft]) {
          const start = Math.max(from, otherFrom, 0);
          if (Math.min(to, otherTo) - start > TOUCH_DISTANCE) distance = Math.min(distance, start);
        }
      }
      visitor.limit = Math.min(visitor.limit, distance);
    },
  );
  traversePieces(pointAt(origin.x, origin.y), solids, visitor);
  return distance > visitor.limit ? Infinity : distance;
}
