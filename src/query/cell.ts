// A cell is a closed convex part of the space of translations that is still to be searched. It is
// kept as fences: (nx, ny, c, isSeam), each of which says that the cell lies where n·t ≥ c. A seam
// only divides it from a sibling; any other fence is the face of a blocked set.
import { PARALLEL } from '../math/tolerance.js';

export type Fences = number[];

/** The whole plane. It is an array of doubles, as its copies will have to be. */
export const NO_FENCES: Fences = /* @__PURE__ */ [0.5].slice(1);

const FENCE = 4;
/** With more fences than this, it pays to drop those that no longer bound the cell. */
const MOST_FENCES = 12;

/**
 * The point of the line n·t = c that lies in the cell and nearest the origin, as a distance along
 * (-ny, nx) from the foot of the perpendicular. It is NaN if the line misses the cell.
 *
 * A fence may be passed by `slack`, so that an exact fit is not lost to rounding. But a point that
 * has to move for a fence moves to the fence itself.
 */
export function nearestOnLine(nx: number, ny: number, c: number, fences: Fences, slack: number): number {
  let least = -Infinity;
  let most = Infinity;
  let along = 0;
  for (let at = 0; at < fences.length; at += FENCE) {
    const facing = fences[at] * nx + fences[at + 1] * ny;
    const room = facing * c - fences[at + 2];
    const gain = fences[at + 1] * nx - fences[at] * ny;
    if (Math.abs(gain) <= PARALLEL) {
      // A line that runs along a seam belongs to the sibling.
      if (room < -slack || (room <= 0 && facing < 0 && fences[at + 3] === 1)) return NaN;
      continue;
    }
    const bound = (-slack - room) / gain;
    if (gain > 0 && bound > least) least = bound;
    if (gain < 0 && bound < most) most = bound;
    if (room < -slack && Math.abs(room) > Math.abs(along * gain)) along = -room / gain;
  }
  if (least > most) return NaN;
  return along < least ? least : along > most ? most : along;
}

/** The same cell, with few fences. `noise` is how far it may grow. */
export function pruned(fences: Fences, slack: number, noise: number): Fences {
  if (fences.length <= MOST_FENCES * FENCE) return fences;
  const kept = fences.slice();
  for (let left = fences.length; left > 0; left -= FENCE) {
    const [nx, ny, c, isSeam] = kept.splice(0, FENCE);
    // A fence is needed if the others let the cell reach beyond it.
    if (!Number.isNaN(nearestOnLine(nx, ny, c - slack - noise, kept, slack))) kept.push(nx, ny, c, isSeam);
  }
  return kept;
}
