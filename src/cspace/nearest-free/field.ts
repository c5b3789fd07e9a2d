import type { CSpaceObstacle } from '../obstacle/obstacle.js';

/** An obstacle that holds a translation, and how deep. */
export interface Overlap {
  readonly obstacle: CSpaceObstacle;
  readonly depth: number;
}

/**
 * Where a search gets its obstacles. It gives the deepest overlap at a translation, or `null` if none is
 * more than `negligible`. It may settle for any that is at least `enough`.
 */
export type ObstacleField = (x: number, y: number, negligible: number, enough: number) => Overlap | null;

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
  /** How many translations it may ask the field about before it gives up. */
  readonly maxTries: number;
}

/** `null` says that nothing within the limits is free, and `'gave-up'` that the tries ran out first. */
export type SearchResult = FreeSpot | 'gave-up' | null;
