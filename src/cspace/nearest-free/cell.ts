// A cell is a closed convex part of configuration space that is still to be searched. It is a chain
// of half-planes, so a smaller cell shares all of its parent and adds a link.
import { PARALLEL_ANGLE } from '../../math/tolerance.js';

// V8 reloads an imported constant on each turn of a loop.
const PARALLEL = PARALLEL_ANGLE;

/** `null` is the whole plane. */
export type Cell = HalfPlane | null;

/** Which side of a face a cell keeps. What is `INSIDE` the face borders on a sibling cell. */
export const OUTSIDE = 1;
export const INSIDE = -1;

/** A cell cut down to one side of the line n·t = c. */
export interface HalfPlane {
  readonly nx: number;
  readonly ny: number;
  readonly c: number;
  readonly side: typeof OUTSIDE | typeof INSIDE;
  readonly rest: Cell;
  /** The length of the chain. */
  readonly count: number;
}

/** With more half-planes than this, it pays to drop those that no longer bound the cell. */
const MAX_HALF_PLANES = 12;

export function clipCell(rest: Cell, nx: number, ny: number, c: number, side: HalfPlane['side']): HalfPlane {
  return { nx, ny, c, side, rest, count: rest ? rest.count + 1 : 1 };
}

/**
 * The point of the line n·t = c that lies in the cell and nearest the origin, as a distance along
 * (-ny, nx) from the foot of the perpendicular. It is NaN if the line misses the cell.
 *
 * The cell may be left by `slop`, so that an exact fit is not lost to rounding. But a point that
 * has to move for a half-plane moves to its very boundary.
 */
export function nearestOnLine(nx: number, ny: number, c: number, cell: Cell, slop: number): number {
  let least = -Infinity;
  let most = Infinity;
  let along = 0;
  for (let bound = cell; bound !== null; bound = bound.rest) {
    const { side } = bound;
    const facing = bound.nx * nx + bound.ny * ny;
    // How far within the half-plane the foot lies, and how that grows along the line.
    const room = side * (facing * c - bound.c);
    const gain = side * (bound.ny * nx - bound.nx * ny);
    if (Math.abs(gain) <= PARALLEL) {
      // A line that runs along the border between two siblings belongs to the other one.
      if (room < -slop || (room <= 0 && facing > 0 && side < 0)) return NaN;
      continue;
    }
    const limit = (-slop - room) / gain;
    if (gain > 0 && limit > least) least = limit;
    if (gain < 0 && limit < most) most = limit;
    if (least > most) return NaN;
    if (room < -slop && Math.abs(room) > Math.abs(along * gain)) along = -room / gain;
  }
  return along < least ? least : along > most ? most : along;
}

/** The same cell, with few half-planes. `noise` is how far it may grow. */
export function pruned(cell: HalfPlane, slop: number, noise: number): Cell {
  if (cell.count <= MAX_HALF_PLANES) return cell;
  let kept: Cell = null;
  for (let bound: Cell = cell; bound; bound = bound.rest) {
    const { nx, ny, c, side } = bound;
    let others: Cell = bound.rest;
    for (let other = kept; other; other = other.rest)
      others = clipCell(others, other.nx, other.ny, other.c, other.side);
    // A half-plane is needed if the others let the cell reach beyond it.
    const isNeeded = !Number.isNaN(
      nearestOnLine(side * nx, side * ny, side * c - slop - noise, others, slop),
    );
    if (isNeeded) kept = clipCell(kept, nx, ny, c, side);
  }
  return kept;
}
