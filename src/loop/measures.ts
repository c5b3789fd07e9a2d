import type { Box } from '../math/bounds.js';
import { lengthOf } from '../math/portable.js';
import { STRIDE } from './loop.js';

export interface Measures {
  readonly area: number;
  readonly centroidX: number;
  readonly centroidY: number;
}

/** Measures what the rings enclose. Each is given as its edges, and `box` holds them all. */
export function measure(rings: number[][], box: Box): Measures {
  // Sums are taken about the middle, where the products are small and a symmetric shape's cancel.
  const middleX = (box.minX + box.maxX) / 2;
  const middleY = (box.minY + box.maxY) / 2;
  let twiceArea = 0;
  let momentX = 0;
  let momentY = 0;
  for (const edges of rings) {
    for (let i = 0; i < edges.length; i += STRIDE) {
      const next = (i + STRIDE) % edges.length;
      const [x0, y0] = [edges[i] - middleX, edges[i + 1] - middleY];
      const [x1, y1] = [edges[next] - middleX, edges[next + 1] - middleY];
      const cross = x0 * y1 - x1 * y0;
      twiceArea += cross;
      momentX += (x0 + x1) * cross;
      momentY += (y0 + y1) * cross;
    }
  }
  const centroidX = middleX + momentX / (3 * twiceArea);
  const centroidY = middleY + momentY / (3 * twiceArea);
  // A needle's area can be lost in rounding, and its centroid with it.
  const isSound =
    centroidX >= box.minX && centroidX <= box.maxX && centroidY >= box.minY && centroidY <= box.maxY;
  const area = Math.abs(twiceArea) / 2;
  return isSound ? { area, centroidX, centroidY } : { area, centroidX: middleX, centroidY: middleY };
}

export function perimeterOf(edges: number[]): number {
  let perimeter = 0;
  for (let i = 0; i < edges.length; i += STRIDE) {
    const next = (i + STRIDE) % edges.length;
    perimeter += lengthOf(edges[next] - edges[i], edges[next + 1] - edges[i + 1]);
  }
  return perimeter;
}
