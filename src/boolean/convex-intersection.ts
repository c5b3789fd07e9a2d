// The fast path of `intersection`, for two small convex shapes such as turned boxes. It clips one by each side of the other
// (Sutherland and Hodgman), in a fifth of the time that their planar graph takes.
import { Figure } from '../geometry/figure.js';
import { type Placed, placed } from '../geometry/placed.js';
import type { Ring } from '../geometry/ring.js';
import type { XY } from '../math/vec2.js';
import { tidied } from './graph/lines.js';
import { hasTallCorners } from './overlay.js';

/** The time grows with the product of the numbers of edges. Past this, the graph is quicker. */
const MAX_EDGE_PAIRS = 256;

/** All that is solid in both. It is `null` if they are not small and convex, or if the result has anything that the graph would weld. */
export function convexIntersection(a: Placed, b: Placed): Placed | null {
  if (!a.figure.isConvex || !b.figure.isConvex || a.isInverted || b.isInverted) return null;
  if (a.figure.edgeCount * b.figure.edgeCount > MAX_EDGE_PAIRS) return null;
  let ring: Ring = [];
  for (let index = 0; index < a.figure.edgeCount; index++) {
    const { x, y } = a.figure.vertexAt(index);
    ring.push(x + a.offsetX, y + a.offsetY);
  }
  for (let index = 0; index < b.figure.edgeCount; index++) {
    const { x, y } = b.figure.vertexAt(index);
    ring = partBehind(ring, x + b.offsetX, y + b.offsetY, b.figure.normalAt(index));
    if (ring.length < 6) return placed(Figure.ofRings([]), 0, 0);
  }
  const figure = Figure.of(ring, true);
  return hasTallCorners(figure) ? placed(figure, 0, 0) : null;
}

/** The part of a convex ring that lies behind the line through a point. */
function partBehind(ring: Ring, lineX: number, lineY: number, normal: XY): Ring {
  const part: Ring = [];
  let startX = ring[ring.length - 2];
  let startY = ring[ring.length - 1];
  let startHeight = (startX - lineX) * normal.x + (startY - lineY) * normal.y;
  for (let i = 0; i < ring.length; i += 2) {
    const x = ring[i];
    const y = ring[i + 1];
    const height = (x - lineX) * normal.x + (y - lineY) * normal.y;
    if (startHeight * height < 0) {
      const share = startHeight / (startHeight - height);
      // An edge that is upright or level stays so to the bit.
      part.push(
        x === startX ? x : normal.y === 0 ? lineX : tidied(startX + share * (x - startX)),
        y === startY ? y : normal.x === 0 ? lineY : tidied(startY + share * (y - startY)),
      );
    }
    if (height <= 0) part.push(x, y);
    startX = x;
    startY = y;
    startHeight = height;
  }
  return part;
}
