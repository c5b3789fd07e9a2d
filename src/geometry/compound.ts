import { partitionPoint } from '../spatial/sorted-list.js';
import { appendEdges, ConvexPiece, ringOfEdges, STRIDE } from './convex-piece.js';
import { Figure } from './figure.js';
import { type LinearMap, mapEdges } from './linear-map.js';
import { isConvexRing, type Ring } from './ring.js';

/** The figure of a region that has several rings, or none. */
export class Compound extends Figure {
  /** Where in `edges` each ring ends. */
  readonly ringEnds: readonly number[];

  constructor(edges: number[], ringEnds: readonly number[], source?: Figure, map?: LinearMap) {
    super(edges, false, source, map);
    this.ringEnds = ringEnds;
  }

  override mapped(map: LinearMap): Figure {
    const source = this.source ?? this;
    const edges = this.byRing(source.edges).flatMap((ring) => mapEdges(ring, map));
    return new Compound(edges, this.ringEnds, source, map);
  }

  override rings(): Ring[] {
    return this.byRing(this.edges).map(ringOfEdges);
  }

  override after(at: number): number {
    const { ringEnds } = this;
    const ring = partitionPoint(ringEnds.length, (i) => ringEnds[i] <= at);
    if (at + STRIDE < ringEnds[ring]) return at + STRIDE;
    return ring > 0 ? ringEnds[ring - 1] : 0;
  }

  protected override cut(isOutside: boolean): ConvexPiece[] {
    if (this.edgeCount > 0) return super.cut(isOutside);
    return isOutside ? [new ConvexPiece('plane', [])] : [];
  }

  private byRing(edges: number[]): number[][] {
    const { ringEnds } = this;
    return ringEnds.map((end, i) => edges.slice(i > 0 ? ringEnds[i - 1] : 0, end));
  }
}

/** The figure of any number of valid rings. */
export function figureOf(rings: readonly Ring[]): Figure {
  if (rings.length === 1) return Figure.of(rings[0], isConvexRing(rings[0]));
  const edges: number[] = [];
  const ringEnds = rings.map((ring) => appendEdges(edges, ring).length);
  // The copy sheds the spare room that pushing leaves.
  return new Compound(edges.slice(), ringEnds);
}
