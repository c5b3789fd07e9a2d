// A cell is a closed convex part of the space of translations that is still to be searched. It is
// a chain of fences, so a smaller cell shares all of its parent and adds a link.
import { PARALLEL_ANGLE } from '../math/tolerance.js';
import type { Planes } from './minkowski.js';

/** `null` is the whole plane. */
export type Cell = HalfPlane | null;

/** A cell cut down to one side of the plane that starts at `at`. */
export interface HalfPlane {
  readonly planes: Planes;
  readonly at: number;
  /** 1 keeps what is clear of the plane. -1 keeps what is behind it: a seam with a sibling cell. */
  readonly side: 1 | -1;
  readonly rest: Cell;
  /** The length of the chain. */
  readonly count: number;
}

/** With more fences than this, it pays to drop those that no longer bound the cell. */
const MAX_FENCES = 12;

export function clipCell(rest: Cell, planes: Planes, at: number, side: 1 | -1): HalfPlane {
  return { planes, at, side, rest, count: rest ? rest.count + 1 : 1 };
}

/**
 * The point of a plane n·t = c that lies in the cell and nearest the origin, as a distance along
 * (-ny, nx) from the foot of the perpendicular. It is NaN if the plane misses the cell.
 *
 * A half-plane may be passed by `slack`, so that an exact fit is not lost to rounding. But a point that
 * has to move for a half-plane moves to the half-plane itself.
 */
export function nearestOnPlane(line: Planes, start: number, cell: Cell, slack: number): number {
  const nx = line[start];
  const ny = line[start + 1];
  const c = line[start + 2];
  let least = -Infinity;
  let most = Infinity;
  let along = 0;
  for (let halfPlane = cell; halfPlane !== null; halfPlane = halfPlane.rest) {
    const { planes, at, side } = halfPlane;
    const facing = planes[at] * nx + planes[at + 1] * ny;
    const room = side * (facing * c - planes[at + 2]);
    const gain = side * (planes[at + 1] * nx - planes[at] * ny);
    if (Math.abs(gain) <= PARALLEL_ANGLE) {
      // A line that runs along a seam belongs to the sibling.
      if (room < -slack || (room <= 0 && facing > 0 && side < 0)) return NaN;
      continue;
    }
    const bound = (-slack - room) / gain;
    if (gain > 0 && bound > least) least = bound;
    if (gain < 0 && bound < most) most = bound;
    if (least > most) return NaN;
    if (room < -slack && Math.abs(room) > Math.abs(along * gain)) along = -room / gain;
  }
  return along < least ? least : along > most ? most : along;
}

export function isCrowded(cell: HalfPlane): boolean {
  return cell.count > MAX_FENCES;
}

/** The same cell, with few fences. `noise` is how far it may grow. */
export function pruned(cell: Cell, slack: number, noise: number): Cell {
  let kept: Cell = null;
  for (let halfPlane = cell; halfPlane; halfPlane = halfPlane.rest) {
    const { planes, at, side } = halfPlane;
    let others = halfPlane.rest;
    for (let other = kept; other; other = other.rest)
      others = clipCell(others, other.planes, other.at, other.side);
    // A half-plane is needed if the others let the cell reach beyond it.
    const beyond = [side * planes[at], side * planes[at + 1], side * planes[at + 2] - slack - noise];
    if (!Number.isNaN(nearestOnPlane(beyond, 0, others, slack))) kept = clipCell(kept, planes, at, side);
  }
  return kept;
}
