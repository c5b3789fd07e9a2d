import type { CSpaceObstacle } from '../obstacle.js';

/** Where a search gets its obstacles. */
export interface ObstacleField {
  /**
   * An obstacle that holds a translation at least `minDepth` deep, or `null`. A deeper one shortens the
   * search. Overlaps of `negligible` or less are ignored.
   */
  obstacleAt(x: number, y: number, negligible: number, minDepth: number): CSpaceObstacle | null;
  /** After a `null`: the depth of the deepest overlap there, or `negligible`. */
  readonly depth: number;
}

export interface FreeSpot {
  readonly x: number;
  readonly y: number;
  readonly distance: number;
  /** The unit vector toward it. */
  readonly nx: number;
  readonly ny: number;
  /** The overlap that is left there, or 0 if that is only rounding. */
  readonly overlap: number;
}

export interface SearchLimits {
  /** The rounding noise in a length near the subject. */
  readonly noise: number;
  /** The overlap that still counts as free, beyond the noise. */
  readonly allowance: number;
  readonly maxDistance: number;
  /** Ties go toward +y for 1, and toward -y for -1. */
  readonly up: number;
}
