// How deep a subject is in the wall of an arena, by bare arithmetic. Such a wall has no box that an index could hold.
// In this file, (x, y) is the subject's position less the arena's, and a depth is negative where the two are apart.
import { type ConvexPiece, STRIDE } from '../geometry/convex-piece.js';
import type { Box } from '../math/bounds.js';
import { lengthOf } from '../math/portable.js';
import type { XY } from '../math/vec2.js';

/** How far along a unit direction a box reaches. Nothing in the box reaches further. */
export function reachOfBox({ minX, minY, maxX, maxY }: Box, nx: number, ny: number): number {
  return nx * (nx > 0 ? maxX : minX) + ny * (ny > 0 ? maxY : minY);
}

/** The point of a round arena's core, which is a point or a segment, that is nearest to (x, y). */
export function nearestOnCore({ edges }: ConvexPiece, x: number, y: number): XY {
  const dx = edges[2 * STRIDE] - edges[0];
  const dy = edges[2 * STRIDE + 1] - edges[1];
  const along = (x - edges[0]) * dx + (y - edges[1]) * dy;
  const share = along <= 0 ? 0 : Math.min(1, along / (dx * dx + dy * dy));
  return { x: edges[0] + share * dx, y: edges[1] + share * dy };
}

/** No point of a box is deeper than this in a half-plane. */
export function maxDepthOfBox(box: Box, { edges }: ConvexPiece, x: number, y: number): number {
  return (edges[0] - x) * edges[2] + (edges[1] - y) * edges[3] + reachOfBox(box, -edges[2], -edges[3]);
}

/** No point of a box is further than this from the core of a round arena. */
export function maxDistanceOfBox(box: Box, arena: ConvexPiece, x: number, y: number): number {
  const middleX = x + (box.minX + box.maxX) / 2;
  const middleY = y + (box.minY + box.maxY) / 2;
  const core = nearestOnCore(arena, middleX, middleY);
  const width = box.maxX - box.minX;
  const height = box.maxY - box.minY;
  return lengthOf(middleX - core.x, middleY - core.y) + Math.sqrt(width * width + height * height) / 2;
}
