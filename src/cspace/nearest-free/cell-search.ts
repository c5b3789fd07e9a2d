// The translation nearest the origin that lies in no obstacle, by best-first search over convex cells.
// docs/architecture.md works through an example.
//
// The cells hold every translation that is not yet known to be blocked. Take the nearest point of the
// nearest cell, and ask the field what holds it. If nothing does, that is the answer, as no cell has a
// nearer point. Otherwise, take that obstacle out of the cell, which splits it into smaller cells.
//
// Obstacles are never united and cells are closed, so a free line or point of no area survives.
// That is what an exact fit is.
import FlatQueue from 'flatqueue';
import { winsTie } from '../../math/ties.js';
import { RELATIVE_ROUNDING } from '../../math/tolerance.js';
import type { CSpaceObstacle } from '../obstacle/obstacle.js';
import { searchBoundaries } from './boundary-search.js';
import { CellSplit } from './cell-split.js';
import { clipCell, nearestOnLine, OUTSIDE, pruned } from './cell.js';
import type { FreeSpot, ObstacleField, SearchLimits, SearchResult } from './field.js';

/**
 * Searches from `first`, an obstacle that holds the origin, and asks the field for the others.
 * `blocked` is a distance within which an earlier search found nothing free.
 */
export function nearestFree(
  field: ObstacleField,
  first: CSpaceObstacle,
  limits: SearchLimits,
  blocked = 0,
): SearchResult {
  const { allowance, up } = limits;
  const firstSides = first.polygonAround(0, 0);
  if (!firstSides) return searchBoundaries(field, first, blocked, limits);

  const queue = new FlatQueue<CellSplit>();
  let { maxDistance, maxTries } = limits;
  let best: FreeSpot | null = null;
  let split: CellSplit | undefined = new CellSplit(null, firstSides, 0);
  for (; split && split.bound <= maxDistance; split = nearestOf(split, queue)) {
    // The nearest point of a subcell lies on its own face, as that cut off the last nearest point.
    const { nx: faceX, ny: faceY, c, bound, wedge } = split;
    const noise = limits.noise + RELATIVE_ROUNDING * bound;
    const slop = allowance + noise / 2;
    const along = nearestOnLine(faceX, faceY, c, wedge, slop);
    const distance = along === 0 ? Math.abs(c) : Math.sqrt(c * c + along * along);
    // The subcell is empty, or further than its bound promised and has to wait its turn.
    const isNearest = distance <= bound + noise / 2;
    split.postpone(isNearest || Number.isNaN(distance) ? Infinity : distance);
    if (!isNearest) continue;

    const x = faceX * c - faceY * along;
    const y = faceY * c + faceX * along;
    const isAtFoot = along === 0 && c >= 0;
    const nx = isAtFoot ? faceX : x / distance;
    const ny = isAtFoot ? faceY : y / distance;
    if (best && !winsTie(nx, ny, best.nx, best.ny, up)) continue;

    if (maxTries-- <= 0) return 'gave-up';
    const overlap = field(x, y, noise, allowance + 2 * noise);
    if (!overlap || overlap.depth < allowance + 2 * noise) {
      // It is free, and only ties are left to look at.
      if (!best) maxDistance = distance + noise;
      best = { x, y, distance, nx, ny, overlap: overlap?.depth ?? 0 };
      continue;
    }
    // Near an arc no polygon will do. All that is nearer is blocked, so the other search goes on from here.
    const sides = overlap.obstacle.polygonAround(x, y);
    if (!sides) return searchBoundaries(field, first, Math.max(distance, blocked), { ...limits, maxTries });
    const subcell = pruned(clipCell(wedge, faceX, faceY, c, OUTSIDE), slop, noise / 16);
    const smaller = new CellSplit(subcell, sides, slop);
    if (smaller.bound <= maxDistance) queue.push(smaller, smaller.bound);
  }
  return best;
}

/** The nearest of a split and those in the queue. The rest are left in the queue. */
function nearestOf(split: CellSplit, queue: FlatQueue<CellSplit>): CellSplit | undefined {
  if (split.bound === Infinity) return queue.pop();
  if (split.bound <= (queue.peekValue() ?? Infinity)) return split;
  queue.push(split, split.bound);
  return queue.pop();
}
