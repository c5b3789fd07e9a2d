import { lengthOf } from '../math/portable.js';
import type { XY } from '../math/vec2.js';
import { partitionPoint } from '../spatial/sorted-list.js';
import {
  ConvexPiece,
  edgesOfRings,
  halfPlaneBeyond,
  type PieceExtent,
  ringOfEdges,
  SEAM,
  STRIDE,
  supportDistance,
} from './convex-piece.js';
import { decompose } from './decompose/decompose.js';
import { hullRing } from './hull.js';
import { determinantOf, type LinearMap, mapEdges } from './linear-map.js';
import { measure, type Measures } from './measures.js';
import type { PartSet } from './part-set.js';
import { PieceSet } from './piece-set.js';
import { dropRepeats, isConvexRing, pairsOf, type Ring } from './ring.js';

/** A convex loop with more edges than this is cut like any other, so that queries can skip most. */
const MAX_EDGES_WHOLE = 128;
/** Likewise for a convex arena, whose half-planes no index can skip. */
const MAX_HALF_PLANES = 64;

interface Derived {
  inside?: PieceSet;
  outside?: PieceSet;
  edgePieces?: PieceSet;
  corners?: PieceSet;
  measures?: Measures;
}

/** What a figure's core is: nothing, the centre of a circle, the axis of a capsule, an area within rings, or a list of parts. */
export type FigureForm = 'empty' | 'point' | 'segment' | 'rings' | 'parts';

/**
 * The geometry that translated copies of a shape share: valid rings, with the bounded side on their
 * left. A turned or scaled figure is its checked `source` under one `map`, so rounding does not add
 * up from turn to turn, and its pieces are those of the source, mapped.
 *
 * It extends a piece so that a small convex one, the usual case, can serve as its own.
 *
 * A compound figure has no edges or pieces of its own. Its parts have them, and `partsOf` gives those.
 */
export class Figure extends ConvexPiece {
  readonly form: FigureForm;
  /** Whether it is one convex ring. */
  readonly isConvex: boolean;
  /** Whether the figure is its own only piece. */
  readonly isWhole: boolean;
  /** The index after the last edge of each ring, or `null` if there is just one ring. */
  readonly ringEnds: readonly number[] | null;
  readonly source: Figure | null;
  readonly map: LinearMap | null;
  /** How far the shape reaches beyond these rings, its core. No piece or box of the figure includes it. */
  readonly radius: number;
  readonly partSet: PartSet | null;
  #derived: Derived | undefined;

  private constructor(
    form: FigureForm,
    edges: number[],
    isConvex: boolean,
    ringEnds: readonly number[] | null = null,
    source: Figure | null = null,
    map: LinearMap | null = null,
    radius = 0,
    like?: PieceExtent,
    partSet: PartSet | null = null,
  ) {
    super('polygon', edges, 0, like);
    this.partSet = partSet;
    this.form = form;
    this.radius = radius;
    this.isConvex = isConvex;
    this.isWhole = isConvex && edges.length <= MAX_EDGES_WHOLE * STRIDE;
    this.ringEnds = ringEnds;
    this.source = source;
    this.map = map;
  }

  /** The ring must be valid. */
  static of(ring: Ring, isConvex: boolean): Figure {
    return new Figure('rings', edgesOfRings([ring]), isConvex);
  }

  /** The figure of any number of valid rings. */
  static ofRings(rings: readonly Ring[]): Figure {
    if (rings.length === 1) return Figure.of(rings[0], isConvexRing(rings[0]));
    let count = 0;
    const ringEnds = rings.map((ring) => (count += ring.length / 2));
    return new Figure(rings.length > 0 ? 'rings' : 'empty', edgesOfRings(rings), false, ringEnds);
  }

  static ofParts(partSet: PartSet): Figure {
    const { minX, minY, maxX, maxY } = partSet;
    return new Figure(
      'parts',
      [],
      false,
      null,
      null,
      null,
      0,
      { minX, minY, maxX, maxY, east: 0, west: 0 },
      partSet,
    );
  }

  /** An upright box from the origin. As the subject of a query it may have no width or height. */
  static box(width: number, height: number): Figure {
    // The -0 makes this an array of doubles, as every other piece's is, even if the sizes are whole.
    const form = width === 0 && height === 0 ? 'point' : 'rings';
    return new Figure(form, [0, 0, -0, -1, width, 0, 1, -0, width, height, 0, 1, 0, height, -1, -0], true);
  }

  /** The core of a capsule. Its ends have edges of no length, so it has four normals as a box does. */
  static segment(start: XY, end: XY): Figure {
    const length = lengthOf(end.x - start.x, end.y - start.y);
    const [dx, dy] = length > 0 ? [(end.x - start.x) / length, (end.y - start.y) / length] : [1, 0];
    return new Figure(
      'segment',
      [start.x, start.y, dy, -dx, end.x, end.y, dx, dy, end.x, end.y, -dy, dx, start.x, start.y, -dx, -dy],
      true,
    );
  }

  /** The same core with another radius. They share all that is derived from it, so this costs O(1). */
  withRadius(radius: number): Figure {
    const figure = new Figure(
      this.form,
      this.edges,
      this.isConvex,
      this.ringEnds,
      this.source,
      this.map,
      radius,
      this,
      this.partSet,
    );
    figure.#derived = this.#derived ??= {};
    return figure;
  }

  get isEmpty(): boolean {
    return this.form === 'empty';
  }

  /** Whether the core has no area, as that of a circle or a capsule. */
  get isThin(): boolean {
    return this.form === 'point' || this.form === 'segment';
  }

  /** The radius of its widest arc, or 0 if it has no arcs. */
  get maxRadius(): number {
    return this.radius + (this.partSet?.maxRadius ?? 0);
  }

  /** Whether its edges are its outline. Otherwise the outline is grown from them, or some of them may be buried. */
  get isOutlinedByEdges(): boolean {
    return this.radius === 0 && !this.partSet;
  }

  /** How far its core reaches along a unit vector. The core of a compound figure includes the radii of its parts. */
  reachAlong(nx: number, ny: number): number {
    if (!this.partSet) return supportDistance(this, nx, ny);
    let reach = -Infinity;
    for (const { figure, offsetX, offsetY } of this.partSet.parts)
      reach = Math.max(reach, offsetX * nx + offsetY * ny + supportDistance(figure, nx, ny) + figure.radius);
    return reach;
  }

  /** Whether its outside is not cut into polygons: it is one half-plane for each edge, or the wall of a round arena. */
  get isSimpleArena(): boolean {
    return this.isConvex && this.edges.length <= MAX_HALF_PLANES * STRIDE;
  }

  /** The source under another map, which replaces this figure's own. */
  mapped(map: LinearMap, radius = 0): Figure {
    const source = this.source ?? this;
    const edges = source.ringEnds
      ? source.edgesByRing().flatMap((ring) => mapEdges(ring, map))
      : mapEdges(source.edges, map);
    return new Figure(source.form, edges, source.isConvex, source.ringEnds, source, map, radius);
  }

  /** The points of each ring. */
  rings(): Ring[] {
    return this.edgesByRing().map(ringOfEdges);
  }

  /** The points at which the edges from one index up to another start. */
  ringBetween(from: number, to: number): Ring {
    return ringOfEdges(this.edges.slice(from * STRIDE, to * STRIDE));
  }

  /** The index after the last edge of a ring. */
  endOfRing(ring: number): number {
    return this.ringEnds ? this.ringEnds[ring] : this.edgeCount;
  }

  /** The index of the edge that follows one in its ring. */
  nextEdge(index: number): number {
    if (!this.ringEnds) return index + 1 < this.edgeCount ? index + 1 : 0;
    const [start, end] = this.ringAround(index);
    return index + 1 < end ? index + 1 : start;
  }

  lengthOfEdge(index: number): number {
    const start = this.vertexAt(index);
    const end = this.vertexAt(this.nextEdge(index));
    return lengthOf(end.x - start.x, end.y - start.y);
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

  /** Each edge as a piece of its own, there and back, in order. A point's are all alike, so it has just one. */
  get edgePieces(): PieceSet {
    const sideOf = (_: unknown, index: number): ConvexPiece => {
      const [start, end, { x, y }] = [
        this.vertexAt(index),
        this.vertexAt(this.nextEdge(index)),
        this.normalAt(index),
      ];
      return new ConvexPiece('polygon', [start.x, start.y, x, y, end.x, end.y, -x, -y], index);
    };
    return ((this.#derived ??= {}).edgePieces ??= new PieceSet(
      Array.from({ length: this.minX === this.maxX && this.minY === this.maxY ? 1 : this.edgeCount }, sideOf),
    ));
  }

  /** Each corner of the convex hull as a piece of its own. In a convex arena, only these can touch the wall. */
  get corners(): PieceSet {
    const cornersOf = (): ConvexPiece[] => {
      const ring = ringOfEdges(this.edges);
      return pairsOf(dropRepeats(this.isConvex ? ring : hullRing(ring))).map(
        ([x, y]) => new ConvexPiece('polygon', [x, y, 0, -1, x, y, 1, 0, x, y, 0, 1, x, y, -1, -0]),
      );
    };
    return ((this.#derived ??= {}).corners ??= new PieceSet(cornersOf()));
  }

  private edgesByRing(): number[][] {
    const { edges, ringEnds } = this;
    return (
      ringEnds?.map((end, i) => edges.slice(i > 0 ? ringEnds[i - 1] * STRIDE : 0, end * STRIDE)) ?? [edges]
    );
  }

  /** The index of the first edge of an edge's ring, and the index after its last. */
  private ringAround(index: number): [number, number] {
    const ringEnds = this.ringEnds ?? [this.edgeCount];
    const ring = partitionPoint(ringEnds.length, (i) => ringEnds[i] <= index);
    return [ring > 0 ? ringEnds[ring - 1] : 0, ringEnds[ring]];
  }

  private cut(isOutside: boolean): ConvexPiece[] {
    const { edges, edgeCount, source, map } = this;
    if (this.isEmpty) return isOutside ? [new ConvexPiece('plane', [])] : [];
    if (isOutside && this.isThin) return [new ConvexPiece('hollow', edges)];
    if (isOutside && this.isSimpleArena)
      return Array.from({ length: edgeCount }, (_, index) => halfPlaneBeyond(edges, index, index));
    if (source && map) return source.pieces(isOutside).pieces.map((piece) => this.mappedPiece(piece, map));
    return decompose(this, isOutside);
  }

  private mappedPiece(piece: ConvexPiece, map: LinearMap): ConvexPiece {
    const figureEdges = Array.from({ length: piece.edgeCount }, (_, side) => piece.figureEdgeOf(side));
    // A mirror reverses each ring, and each piece.
    const mirrored = (index: number): number => {
      const [start, end] = this.ringAround(index);
      return index === SEAM ? SEAM : start + end - 1 - index;
    };
    return new ConvexPiece(
      piece.kind,
      mapEdges(piece.edges, map),
      determinantOf(map) < 0 ? figureEdges.reverse().map(mirrored) : figureEdges,
    );
  }
}
