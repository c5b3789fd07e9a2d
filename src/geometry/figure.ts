import { lengthOf } from '../math/portable.js';
import { appendEdges, ConvexPiece, halfPlaneBeyond, ringOfEdges, STRIDE } from './convex-piece.js';
import { decompose } from './decompose/partition.js';
import { type LinearMap, mapEdges } from './linear-map.js';
import { measure, type Measures } from './measures.js';
import { PieceSet } from './piece-set.js';
import type { Ring } from './ring.js';

/** A convex loop with more edges than this is cut like any other, so that queries can skip most. */
const MAX_EDGES_WHOLE = 128;
/** Likewise for a convex arena, whose half-planes no index can skip. */
const MAX_HALF_PLANES = 32;

interface Derived {
  inside?: PieceSet;
  outside?: PieceSet;
  sides?: PieceSet;
  measures?: Measures;
}

/**
 * The geometry that translated copies of a shape share: a valid ring (in a `Compound`, any number),
 * with the bounded side on its left. A turned or scaled figure is its checked `source` under one
 * `map`, so errors do not pile up, and its pieces are those of the source, mapped.
 */
export class Figure extends ConvexPiece {
  readonly isConvex: boolean;
  /** Whether the figure is its own only piece. */
  readonly isWhole: boolean;
  readonly source: Figure | null;
  readonly map: LinearMap | null;
  #derived: Derived | undefined;

  constructor(
    edges: number[],
    isConvex: boolean,
    source: Figure | null = null,
    map: LinearMap | null = null,
  ) {
    super('polygon', edges);
    this.isConvex = isConvex;
    this.isWhole = isConvex && edges.length <= MAX_EDGES_WHOLE * STRIDE;
    this.source = source;
    this.map = map;
  }

  /** The ring must be valid. */
  static of(ring: Ring, isConvex: boolean): Figure {
    // The copy sheds the spare room that pushing leaves.
    return new Figure(appendEdges([], ring).slice(), isConvex);
  }

  /** An upright box from the origin. It may have no width or height, for use as the subject of a query. */
  static box(width: number, height: number): Figure {
    // The -0 makes this an array of doubles, as every other loop's is, even if the sizes are whole.
    return new Figure([0, 0, -0, -1, width, 0, 1, -0, width, height, 0, 1, 0, height, -1, -0], true);
  }

  /** The source under another map, which takes the place of this figure's own. */
  mapped(map: LinearMap): Figure {
    const source = this.source ?? this;
    return new Figure(mapEdges(source.edges, map), source.isConvex, source, map);
  }

  /** The points of each ring. */
  rings(): Ring[] {
    return [ringOfEdges(this.edges)];
  }

  /** Where in `edges` the edge after the one at `at` starts. */
  after(at: number): number {
    return (at + STRIDE) % this.edges.length;
  }

  /** The index of the edge that follows one in its ring. */
  nextEdge(index: number): number {
    return this.after(index * STRIDE) / STRIDE;
  }

  lengthOfEdge(index: number): number {
    const { edges } = this;
    const end = this.after(index * STRIDE);
    return lengthOf(edges[end] - edges[index * STRIDE], edges[end + 1] - edges[index * STRIDE + 1]);
  }

  get measures(): Measures {
    return ((this.#derived ??= {}).measures ??= measure(this));
  }

  /** The convex pieces of the bounded side or, if `isOutside`, of the other. */
  pieces(isOutside: boolean): PieceSet {
    if (isOutside) return ((this.#derived ??= {}).outside ??= new PieceSet(this.cut(true)));
    // Not kept: a level may hold a million such figures, and most queries use the figure itself.
    if (this.isWhole) return new PieceSet([this]);
    return ((this.#derived ??= {}).inside ??= new PieceSet(this.cut(false)));
  }

  /** Each edge as a loop of its own, there and back, in the order of `edges`. */
  get sides(): PieceSet {
    const { edges } = this;
    return ((this.#derived ??= {}).sides ??= new PieceSet(
      Array.from({ length: this.edgeCount }, (_, index) => {
        const at = index * STRIDE;
        const end = this.after(at);
        const [nx, ny] = [edges[at + 2], edges[at + 3]];
        return new ConvexPiece(
          'polygon',
          [edges[at], edges[at + 1], nx, ny, edges[end], edges[end + 1], -nx, -ny],
          index,
        );
      }),
    ));
  }

  protected cut(isOutside: boolean): ConvexPiece[] {
    const { edges, edgeCount, source, map } = this;
    if (isOutside && this.isConvex && edgeCount <= MAX_HALF_PLANES) {
      return Array.from({ length: edgeCount }, (_, index) => halfPlaneBeyond(edges, index * STRIDE));
    }
    if (source && map)
      return source
        .pieces(isOutside)
        .pieces.map((piece) => new ConvexPiece(piece.kind, mapEdges(piece.edges, map)));
    return decompose(this, isOutside);
  }
}
