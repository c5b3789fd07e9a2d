import { orient2d as clockwiseArea } from 'robust-predicates';

/** Positive if c lies left of the line from a to b (y up), negative if right. The sign is exact. */
export function orient2d(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  return -clockwiseArea(ax, ay, bx, by, cx, cy);
}
