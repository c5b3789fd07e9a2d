import { orient2d } from 'robust-predicates';

/** Positive if c lies left of the line from a to b (y up), negative if right. The sign is exact. */
export function sideOf(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  return -orient2d(ax, ay, bx, by, cx, cy);
}
