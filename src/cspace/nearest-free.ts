// The translation nearest the origin that lies in no blocked set, by best-first search.
//
// Take the nearest point of the nearest cell. If it is free, that is the answer. If not, a set
// holds it, and the rest of the cell becomes a pinwheel of new cells. Sets are never united and
// cells are closed, so a free line or point of no area survives.
import { winsTie } from '../math/ties.js';
import { RELATIVE_ROUNDING } from '../math/tolerance.js';
import { CellSplit } from './cell-split.js';
import { clipCell, isCrowded, nearestOnPlane, pruned } from './cell.js';
import { PLANE, type Planes } from './minkowski.js';
import type { OverlapFinder } from './overlap-finder.js';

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

/**
 * Searches from `first`, a set that holds the origin, and asks `finder` for the others.
 *
 * @param nearNoise - The rounding noise in a length near the subject.
 * @param allowance - The overlap that still counts as free, beyond the noise.
 * @param up - Ties go toward +y for 1, and toward -y for -1.
 */
export function nearestFree(
  finder: OverlapFinder,
  first: Planes,
  nearNoise: number,
  allowance: number,
  maxDistance: number,
  up: number,
): FreeSpot | null {
  let best: FreeSpot | null = null;
  let queue = new CellSplit(null, first, 0).joining(null);
  while (queue && queue.bounds[queue.face] <= maxDistance) {
    const { planes, bounds, face, subcell } = queue;
    const at = face * PLANE;
    const faceX = planes[at];
    const faceY = planes[at + 1];
    const c = planes[at + 2];
    const noise = nearNoise + RELATIVE_ROUNDING * bounds[face];
    const slack = allowance + noise / 2;
    const along = nearestOnPlane(planes, at, subcell, slack);
    const distance = along === 0 ? Math.abs(c) : Math.sqrt(c * c + along * along);
    const isNearest = distance <= bounds[face] + noise / 2;
    bounds[face] = isNearest || Number.isNaN(distance) ? Infinity : distance;
    queue = queue.requeued();
    if (!isNearest) continue;

    const x = faceX * c - faceY * along;
    const y = faceY * c + faceX * along;
    const nx = along === 0 && c >= 0 ? faceX : x / distance;
    const ny = along === 0 && c >= 0 ? faceY : y / distance;
    if (best && !winsTie(nx, ny, best.nx, best.ny, up)) continue;

    const tolerance = allowance + noise;
    const overlap = finder.depthAt(x, y, noise, tolerance + noise);
    if (overlap > tolerance && finder.deepest) {
      const cell = clipCell(subcell, planes, at, 1);
      queue = new CellSplit(
        isCrowded(cell) ? pruned(cell, slack, noise / 16) : cell,
        finder.deepest.planes,
        slack,
      ).joining(queue);
    } else {
      if (!best) maxDistance = distance + noise;
      best = { x, y, distance, nx, ny, overlap: overlap > noise ? overlap : 0 };
    }
  }
  return best;
}
