import { Bvh } from '../spatial/bvh.js';
import type { ConvexPiece } from './convex-piece.js';

/** The convex pieces of a solid, or its edges, with an index that is built on first use. */
export class PieceSet {
  /** Those that a box can hold come first. */
  readonly pieces: readonly ConvexPiece[];
  /** How many those are. The rest reach to infinity. */
  readonly boundedCount: number;
  #tree: Bvh | undefined;

  constructor(pieces: readonly ConvexPiece[]) {
    this.pieces = pieces;
    let count = pieces.length;
    while (count > 0 && pieces[count - 1].kind !== 'polygon') count--;
    this.boundedCount = count;
  }

  /** The index of the bounded pieces, of which there must be one at least. */
  get tree(): Bvh {
    return (this.#tree ??= Bvh.of(this.pieces.slice(0, this.boundedCount)));
  }
}
