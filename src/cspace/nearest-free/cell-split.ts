import { STRIDE } from '../../geometry/convex-piece.js';
import { depthBehind } from '../obstacle/grown-polygon.js';
import { type Cell, clipCell, INSIDE, nearestOnLine } from './cell.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/**
 * A cell less a convex obstacle, as one convex subcell for each face. Subcell i is outside face i and
 * inside face i - 1, so siblings share only a boundary. Most are never needed, so only a lower bound
 * on the distance of each is kept.
 */
export class CellSplit {
  /** The face whose subcell could be nearest: its normal, and its signed distance from the origin. */
  nx = 0;
  ny = 0;
  c = 0;
  /** How near that subcell could be. It is `Infinity` once all are done with. */
  bound = 0;
  private face = 0;
  private readonly cell: Cell;
  private readonly sides: number[];
  private readonly bounds: number[];

  constructor(cell: Cell, sides: number[], slop: number) {
    this.cell = cell;
    this.sides = sides;
    this.bounds = new Array<number>(sides.length / STEP);
    for (let face = 0, at = 0; at < sides.length; face++, at += STEP) {
      // This leaves the border with the sibling out, which is cheaper and seldom makes a difference.
      const c = depthBehind(sides, at, 0, 0);
      const along = cell ? nearestOnLine(sides[at + 2], sides[at + 3], c, cell, slop) : 0;
      this.bounds[face] =
        along === 0 ? Math.abs(c) : Number.isNaN(along) ? Infinity : Math.sqrt(c * c + along * along);
    }
    this.selectNearest();
  }

  /** The cell, cut down to the inside of the face before the nearest one. */
  get wedge(): Cell {
    const { cell, sides, face } = this;
    if (sides.length === STEP) return cell;
    const previous = (face * STEP || sides.length) - STEP;
    return clipCell(
      cell,
      sides[previous + 2],
      sides[previous + 3],
      depthBehind(sides, previous, 0, 0),
      INSIDE,
    );
  }

  /** Raises the bound of the nearest subcell, so that another may become the nearest. */
  postpone(bound: number): void {
    this.bounds[this.face] = bound;
    this.selectNearest();
  }

  private selectNearest(): void {
    const { bounds, sides } = this;
    let face = 0;
    for (let other = 1; other < bounds.length; other++) if (bounds[other] < bounds[face]) face = other;
    this.face = face;
    this.bound = bounds.length > 0 ? bounds[face] : Infinity;
    if (this.bound === Infinity) return;
    this.nx = sides[face * STEP + 2];
    this.ny = sides[face * STEP + 3];
    this.c = depthBehind(sides, face * STEP, 0, 0);
  }
}
