// The translation nearest the origin that lies in no blocked set, by best-first search.
//
// Take the nearest point of the nearest cell. If it is free, that is the answer. If not, a set
// holds it: the rest of the cell is shared out among that set's faces, like the vanes of a
// pinwheel, and each vane is a new cell. Sets are never united and cells are closed, so a free
// line or point of no area survives.
import FlatQueue from 'flatqueue';
import { winsTie } from '../math/ties.js';
import { ROUNDING } from '../math/tolerance.js';
import { PLANE, type Planes } from './blocked-set.js';
import { type Fences, nearestOnLine, NO_FENCES, pruned } from './cell.js';
import type { OverlapFinder } from './overlap.js';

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

export interface SearchTerms {
  /** The rounding noise in a length near the subject. */
  readonly noise: number;
  /** The overlap that still counts as free, beyond the noise. */
  readonly slack: number;
  readonly maxDistance: number;
  /** Ties go toward +y for 1, and toward -y for -1. */
  readonly up: number;
}

/** A cell less a set. Most of its vanes are never needed, so only their distances are kept. */
class Pinwheel {
  readonly planes: Planes;
  /** For each face, how near its vane could be: `Infinity` once it is done with. */
  readonly bounds: number[];
  /** The face whose vane could be nearest. */
  face = 0;
  private readonly fences: Fences;

  constructor(fences: Fences, planes: Planes, slack: number) {
    this.fences = fences;
    this.planes = planes;
    this.bounds = planes.slice(0, planes.length / PLANE);
    for (let face = 0, at = 0; at < planes.length; face++, at += PLANE) {
      // This leaves the vane's own seam out, which is cheaper and seldom makes a difference.
      const along = nearestOnLine(planes[at], planes[at + 1], planes[at + 2], fences, slack);
      this.bounds[face] = Number.isNaN(along)
        ? Infinity
        : Math.sqrt(planes[at + 2] * planes[at + 2] + along * along);
    }
  }

  /** Puts it in the queue by its nearest vane, if it has one left. */
  enqueue(queue: FlatQueue<Pinwheel>): void {
    const { bounds } = this;
    let nearest = 0;
    for (let face = 1; face < bounds.length; face++) if (bounds[face] < bounds[nearest]) nearest = face;
    this.face = nearest;
    if (bounds[nearest] < Infinity) queue.push(this, bounds[nearest]);
  }

  /** The cell, with a seam that keeps the nearest vane behind the face before its own. */
  fencesOfVane(): Fences {
    const { planes } = this;
    const fences = this.fences.slice();
    const before = (this.face * PLANE || planes.length) - PLANE;
    if (planes.length > PLANE) fences.push(-planes[before], -planes[before + 1], -planes[before + 2], 1);
    return fences;
  }
}

/** Searches from `first`, a set that holds the origin, and asks `finder` for the others. */
export function nearestFree(finder: OverlapFinder, first: Planes, terms: SearchTerms): FreeSpot | null {
  const queue = new FlatQueue<Pinwheel>();

  let best: FreeSpot | null = null;
  let { maxDistance } = terms;

  new Pinwheel(NO_FENCES, first, 0).enqueue(queue);
  for (let wheel = queue.pop(); wheel && wheel.bounds[wheel.face] <= maxDistance; wheel = queue.pop()) {
    const { planes, bounds, face } = wheel;
    const faceX = planes[face * PLANE];
    const faceY = planes[face * PLANE + 1];
    const c = planes[face * PLANE + 2];
    const noise = terms.noise + ROUNDING * bounds[face];
    const slack = terms.slack + noise / 2;
    const fences = wheel.fencesOfVane();
    const along = nearestOnLine(faceX, faceY, c, fences, slack);
    const distance = along === 0 ? Math.abs(c) : Math.sqrt(c * c + along * along);
    const isNearest = distance <= bounds[face] + noise / 2;
    bounds[face] = isNearest || Number.isNaN(distance) ? Infinity : distance;
    wheel.enqueue(queue);
    if (!isNearest) continue;

    const x = faceX * c - faceY * along;
    const y = faceY * c + faceX * along;
    const nx = along === 0 && c >= 0 ? faceX : x / distance;
    const ny = along === 0 && c >= 0 ? faceY : y / distance;
    if (best && !winsTie(nx, ny, best.nx, best.ny, terms.up)) continue;

    const tolerance = terms.slack + noise;
    const overlap = finder.depthAt(x, y, noise, tolerance + noise);
    if (overlap > tolerance) {
      fences.push(faceX, faceY, c, 0);
      new Pinwheel(pruned(fences, slack, noise / 16), finder.planes, slack).enqueue(queue);
    } else {
      if (!best) maxDistance = distance + noise;
      best = { x, y, distance, nx, ny, overlap: overlap > noise ? overlap : 0 };
    }
  }
  return best;
}
