// A cell less a blocked set. What is left is shared out among the set's faces, like the vanes of a
// pinwheel, and each subcell is a new cell.
import { type Cell, clipCell, nearestOnPlane } from './cell.js';
import { PLANE, type Planes } from './minkowski.js';

/**
 * Pinwheels by their nearest vanes: the nearest of all, with the others hung below it in a leftist
 * heap. Most searches hold two or three, so a queue with arrays of its own costs more than it saves.
 */
export type Queue = CellSplit | null;

/** Most of its vanes are never needed, so only their distances are kept. */
export class CellSplit {
  readonly planes: Planes;
  /** For each face, how near its subcell could be: `Infinity` once it is done with. */
  readonly bounds: number[];
  /** The face whose subcell could be nearest. */
  face = 0;
  left: Queue = null;
  right: Queue = null;
  /** How many wheels lie on the way down the right, which is kept the shorter side. */
  spine = 1;
  private readonly cell: Cell;

  constructor(cell: Cell, planes: Planes, slack: number) {
    this.cell = cell;
    this.planes = planes;
    this.bounds = new Array<number>(planes.length / PLANE);
    for (let face = 0, at = 0; at < planes.length; face++, at += PLANE) {
      // This leaves the subcell's own seam out, which is cheaper and seldom makes a difference.
      const along = nearestOnPlane(planes, at, cell, slack);
      this.bounds[face] = Number.isNaN(along)
        ? Infinity
        : Math.sqrt(planes[at + 2] * planes[at + 2] + along * along);
    }
  }

  /** The cell, with a seam that keeps the nearest subcell behind the face before its own. */
  get subcell(): Cell {
    const { cell, planes, face } = this;
    return planes.length > PLANE ? clipCell(cell, planes, (face * PLANE || planes.length) - PLANE, -1) : cell;
  }

  /** The queue with this wheel in it, if it has a subcell left. */
  joining(queue: Queue): Queue {
    const { bounds } = this;
    let nearest = 0;
    for (let face = 1; face < bounds.length; face++) if (bounds[face] < bounds[nearest]) nearest = face;
    this.face = nearest;
    this.left = this.right = null;
    this.spine = 1;
    return bounds[nearest] < Infinity ? merged(this, queue) : queue;
  }

  /** The queue that this wheel heads, after a change to its bounds. */
  requeued(): Queue {
    return this.joining(merged(this.left, this.right));
  }
}

function merged(a: Queue, b: Queue): Queue {
  if (!a || !b) return a ?? b;
  if (b.bounds[b.face] < a.bounds[a.face]) return merged(b, a);
  const { left } = a;
  const rest = merged(a.right, b) as CellSplit;
  const isLonger = !left || rest.spine > left.spine;
  a.left = isLonger ? rest : left;
  a.right = isLonger ? left : rest;
  a.spine = a.right ? a.right.spine + 1 : 1;
  return a;
}
