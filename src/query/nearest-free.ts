// The translation nearest the origin that lies in no blocked set, by best-first search.
//
// Take the nearest point of the nearest cell. If it is free, that is the answer. If not, a set
// holds it: the rest of the cell is shared out among that set's faces, like the vanes of a
// pinwheel, and each share is a new cell. Sets are never united and cells are closed, so a free
// line or point of no area survives.
import FlatQueue from 'flatqueue';
import { winsTie } from '../math/ties.js';
import { ROUNDING } from '../math/tolerance.js';
import { PLANE, type Planes } from './blocked-set.js';
import { type Fences, nearestOnLine, pruned } from './cell.js';
import type { OverlapFinder } from './overlap.js';

export interface FreeSpot {
  readonly x: number;
  readonly y: number;
  readonly distance: number;
  /** The unit vector toward it. */
  readonly nx: number;
  readonly ny: number;
  /** Whether it overlaps by no more than rounding. */
  readonly isExact: boolean;
}

export interface SearchTerms {
  /** The rounding noise in a length near the subject. */
  readonly noise: number;
  /** The overlap that still counts as free, beyond the noise. */
  readonly slack: number;
  readonly maxDistance: number;
  /** Ties go toward +y for 1, and toward -y for -1. */
  readonly up: number;
}

/** The share of a cell that lies beyond one face of a set. Its fences are built if it is needed. */
interface Vane {
  readonly fences: Fences;
  readonly planes: Planes;
  readonly at: number;
}

/** The vane's cell: beyond its own face, and behind the face before. */
function fencesOf({ fences, planes, at }: Vane): Fences {
  const result = fences.slice();
  const before = (at || planes.length) - PLANE;
  if (before !== at) result.push(-planes[before], -planes[before + 1], -planes[before + 2], 1);
  return result;
}

/** Searches on from the set that `finder` last found, which must hold the origin. */
export function nearestFree(finder: OverlapFinder, first: Planes, terms: SearchTerms): FreeSpot | null {
  const queue = new FlatQueue<Vane>();
  const noiseAt = (distance: number): number => terms.noise + ROUNDING * distance;

  const share = (fences: Fences, planes: Planes, reached: number): void => {
    const slack = terms.slack + noiseAt(reached) / 2;
    for (let at = 0; at < planes.length; at += PLANE) {
      const c = planes[at + 2];
      const along = nearestOnLine(planes[at], planes[at + 1], c, fences, slack);
      if (!Number.isNaN(along)) queue.push({ fences, planes, at }, Math.sqrt(c * c + along * along));
    }
  };

  let best: FreeSpot | null = null;
  let { maxDistance } = terms;
  share([], first, 0);
  for (
    let bound = queue.peekValue();
    bound !== undefined && bound <= maxDistance;
    bound = queue.peekValue()
  ) {
    const vane = queue.pop() as Vane;
    const { planes, at } = vane;
    const [faceX, faceY, c] = [planes[at], planes[at + 1], planes[at + 2]];
    const noise = noiseAt(bound);
    const slack = terms.slack + noise / 2;
    const fences = fencesOf(vane);
    const along = nearestOnLine(faceX, faceY, c, fences, slack);
    if (Number.isNaN(along)) continue;
    // The queue's bound left the seam out, which is cheaper and seldom wrong.
    const distance = along === 0 ? Math.abs(c) : Math.sqrt(c * c + along * along);
    if (distance > bound + noise / 2) {
      queue.push(vane, distance);
      continue;
    }

    const x = faceX * c - faceY * along;
    const y = faceY * c + faceX * along;
    const nx = along === 0 && c >= 0 ? faceX : x / distance;
    const ny = along === 0 && c >= 0 ? faceY : y / distance;
    if (best && !winsTie(nx, ny, best.nx, best.ny, terms.up)) continue;

    const tolerance = terms.slack + noise;
    const overlap = finder.depthAt(x, y, noise, tolerance + noise);
    if (overlap > tolerance) {
      fences.push(faceX, faceY, c, 0);
      share(pruned(fences, slack, noise / 16), finder.planes(), distance);
    } else {
      if (!best) maxDistance = distance + noise;
      best = { x, y, distance, nx, ny, isExact: overlap <= noise };
    }
  }
  return best;
}
