import { ANGLE_NOISE } from './tolerance.js';

function axisRank(x: number, y: number): number {
  if (Math.abs(x) <= ANGLE_NOISE) return 0;
  return Math.abs(y) <= ANGLE_NOISE ? 1 : 2;
}

/**
 * The tie rule, for two unit directions: along y, then along x, then any other; further toward
 * `up` (+1 for +y, -1 for -y) first, then greater x. Between equal directions, `otherwise` decides.
 */
export function winsTie(
  x: number,
  y: number,
  otherX: number,
  otherY: number,
  up = 1,
  otherwise = false,
): boolean {
  const rank = axisRank(x, y) - axisRank(otherX, otherY);
  if (rank !== 0) return rank < 0;
  if (Math.abs(y - otherY) > ANGLE_NOISE) return up * y > up * otherY;
  return Math.abs(x - otherX) > ANGLE_NOISE ? x > otherX : otherwise;
}
