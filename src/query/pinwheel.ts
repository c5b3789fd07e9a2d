// A cell less a blocked set. What is left is shared out among the set's faces, like the vanes of a
// pinwheel, and each vane is a new cell.
import { PLANE, type Planes } from './blocked-set.js';
import { type Cell, fenced, nearestOnPlane } from './cell.js';

/**
 * Pinwheels by their nearest vanes: the nearest of all, with the others hung below it in a leftist
 * heap. Most searches hold two or three, so a queue with arrays of its own costs more than it saves.
 */
export type Queue = Pinwheel | null;

/** Most of its vanes are never needed, so only their distances are kept. */
export class Pinwheel {
  readonly planes: Planes;
  /** For each face, how near its vane could be: `Infinity` once it is done with. */
  readonly bounds: number[];
  /** The face whose vane could be nearest. */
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
      // This leaves the vane's own seam out, which is cheaper and seldom makes a difference.
      const along = nearestOnPlane(planes, at, cell, slack);
      this.bounds[face] = Number.isNaN(along)
        ? Infinity
        : Math.sqrt(planes[at + 2] * planes[at + 2] + along * along);
    }
  }

  /** The cell, with a seam that keeps the nearest vane behind the face before its own. */
  get vane(): Cell {
    const { cell, planes, face } = this;
    return planes.length > PLANE ? fenced(cell, planes, (face * PLANE || planes.length) - PLANE, -1) : cell;
  }

  /** The queue with this wheel in it, if it has a vane left. */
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
  const rest = merged(a.right, b) as Pinwheel;
  const isLonger = !left || rest.spine > left.spine;
  a.left = isLonger ? rest : left;
  a.right = isLonger ? left : rest;
  a.spine = a.right ? a.right.spine + 1 : 1;
  return a;
}
