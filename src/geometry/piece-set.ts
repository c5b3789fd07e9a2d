import type { Box } from '../math/bounds.js';
import type { ConvexPiece } from './convex-piece.js';

/** Two trees, and the box around both. */
export interface Fork extends Box {
  /** Half the perimeter of the box. Only a fork has it, so it tells a fork from a loop. */
  readonly size: number;
  readonly first: Tree;
  readonly second: Tree;
}

/**
 * Loops, grouped by where they lie. A `Bvh` is leaner and faster to build, but its code would
 * add a kilobyte to the bundle of everyone who imports `Polygon`.
 */
export type Tree = Fork | ConvexPiece;

/** The convex pieces of a solid, or its edges, with an index that is built on first use. */
export class PieceSet {
  readonly pieces: readonly ConvexPiece[];
  #tree: Tree | undefined;

  constructor(pieces: readonly ConvexPiece[]) {
    this.pieces = pieces;
  }

  /** There must be at least one loop. */
  get tree(): Tree {
    return (this.#tree ??= treeOf(this.pieces));
  }
}

/** A split must leave each side this share at least, which keeps the depth logarithmic. */
const FAIR_SHARE = 1 / 32;

function treeOf(pieces: readonly ConvexPiece[]): Tree {
  const { length } = pieces;
  if (length === 1) return pieces[0];
  let { minX, minY, maxX, maxY } = pieces[0];
  for (const loop of pieces) {
    minX = Math.min(minX, loop.minX);
    minY = Math.min(minY, loop.minY);
    maxX = Math.max(maxX, loop.maxX);
    maxY = Math.max(maxY, loop.maxY);
  }
  let first: ConvexPiece[] = [];
  let second: ConvexPiece[] = [];
  for (const loop of pieces) {
    const isLow =
      maxX - minX > maxY - minY ? loop.minX + loop.maxX < minX + maxX : loop.minY + loop.maxY < minY + maxY;
    (isLow ? first : second).push(loop);
  }
  // Loops that follow each other mostly lie close together, so their order serves where their middles do not.
  if (Math.min(first.length, second.length) < FAIR_SHARE * length) {
    // Any half-planes come last. Splitting there keeps them from swelling the other side's box.
    const halfPlanes = pieces.findIndex((loop) => loop.kind !== 'polygon');
    const middle = halfPlanes > 0 ? halfPlanes : length / 2;
    first = pieces.slice(0, middle);
    second = pieces.slice(middle);
  }
  return {
    minX,
    minY,
    maxX,
    maxY,
    size: maxX - minX + (maxY - minY),
    first: treeOf(first),
    second: treeOf(second),
  };
}
