import type { Box } from '../math/bounds.js';
import { doubles } from '../math/doubles.js';
import { lengthOf } from '../math/portable.js';
import { UNBOUNDED } from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';
import type { Ring } from './ring.js';

/** How many numbers describe one edge. Only geometry/ and the kernels of cspace/ know this layout. */
export const STRIDE = 4;

// V8 reloads an exported constant on each turn of a loop.
const STEP = STRIDE;

/** Stands for a side of a piece that lies within the solid, against another piece. */
export const SEAM = -1;

/**
 * A `polygon` may have no area: a segment has two edges, there and back. A `half-plane` has one edge, and the
 * `plane` none. A `hollow` is the wall of a round arena: all that is further than the radius from its edges.
 */
export type PieceKind = 'polygon' | 'half-plane' | 'plane' | 'hollow';

/** What a piece works out from its edges. */
export type PieceExtent = Box & Pick<ConvexPiece, 'east' | 'west'>;

/** A convex part of a solid, in the form that the kernels read. */
export class ConvexPiece implements Box {
  readonly kind: PieceKind;
  /**
   * For each edge, counter-clockwise: x and y of its start, then x and y of its unit outward
   * normal. A plain array: a typed one costs six times as much to make, a frozen one to read.
   */
  readonly edges: number[];
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
  /** Where in `edges` the normals of a convex loop first reach +x. */
  readonly east: number;
  /** Likewise for -x. */
  readonly west: number;
  /** Which edge of its figure each side lies on, or `SEAM`. A number stands for those from it on, in order. */
  private readonly figureEdges: readonly number[] | number;

  constructor(
    kind: PieceKind,
    edges: number[],
    figureEdges: readonly number[] | number = 0,
    like?: PieceExtent,
  ) {
    // A piece with the same edges has done the work already.
    const end = like ? 0 : edges.length;
    // Any piece but a polygon reaches everywhere.
    let minX = kind === 'polygon' ? UNBOUNDED : -UNBOUNDED;
    let minY = minX;
    let maxX = -minX;
    let maxY = -minX;
    let east = 0;
    let west = 0;
    for (let i = 0, before = end - STEP; i < end; before = i, i += STEP) {
      const x = edges[i];
      const y = edges[i + 1];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
      // The test on x ignores collinear edges whose normals wobble about the opposite direction.
      if (edges[i + 3] >= 0 && edges[before + 3] < 0 && (edges[i + 2] >= 0 || edges[before + 2] >= 0))
        east = i;
      if (edges[i + 3] <= 0 && edges[before + 3] > 0 && (edges[i + 2] <= 0 || edges[before + 2] <= 0))
        west = i;
    }
    this.kind = kind;
    this.edges = edges;
    this.minX = like ? like.minX : minX;
    this.minY = like ? like.minY : minY;
    this.maxX = like ? like.maxX : maxX;
    this.maxY = like ? like.maxY : maxY;
    this.east = like ? like.east : east;
    this.west = like ? like.west : west;
    this.figureEdges = figureEdges;
  }

  get edgeCount(): number {
    return this.edges.length / STRIDE;
  }

  /** Where the edge of this index starts. */
  vertexAt(index: number): XY {
    return { x: this.edges[index * STRIDE], y: this.edges[index * STRIDE + 1] };
  }

  /** The unit outward normal of the edge of this index. */
  normalAt(index: number): XY {
    return { x: this.edges[index * STRIDE + 2], y: this.edges[index * STRIDE + 3] };
  }

  /** The index of the figure's edge that one of its sides lies on, or `SEAM`. */
  figureEdgeOf(side: number): number {
    const { figureEdges } = this;
    return typeof figureEdges === 'number' ? figureEdges + side : figureEdges[side];
  }

  /** Its vertices. */
  toRing(): Ring {
    return ringOfEdges(this.edges);
  }
}

/** The edges of some rings, one ring after another, with their normals on the right. */
export function edgesOfRings(rings: readonly Ring[]): number[] {
  const edges = doubles(rings.reduce((sum, ring) => sum + (STEP * ring.length) / 2, 0));
  let at = 0;
  for (const ring of rings) {
    for (let i = 0; i < ring.length; i += 2, at += STEP) {
      const next = i + 2 === ring.length ? 0 : i + 2;
      const dx = ring[next] - ring[i];
      const dy = ring[next + 1] - ring[i + 1];
      const length = lengthOf(dx, dy);
      edges[at] = ring[i];
      edges[at + 1] = ring[i + 1];
      edges[at + 2] = dy / length;
      edges[at + 3] = -dx / length;
    }
  }
  return edges;
}

/** The points at which some edges start. */
export function ringOfEdges(edges: number[]): Ring {
  const ring: Ring = [];
  for (let i = 0; i < edges.length; i += STRIDE) ring.push(edges[i], edges[i + 1]);
  return ring;
}

/** How far the loop's furthest vertex lies along a direction. */
export function supportDistance({ edges }: ConvexPiece, dx: number, dy: number): number {
  let reach = -Infinity;
  for (let i = 0; i < edges.length; i += STEP) {
    const own = edges[i] * dx + edges[i + 1] * dy;
    if (own > reach) reach = own;
  }
  return reach;
}

/** The half-plane outside the edge of this index. `figureEdge` says what that edge is to the figure. */
export function halfPlaneBeyond(edges: number[], index: number, figureEdge: number): ConvexPiece {
  const [x, y, nx, ny] = edges.slice(index * STRIDE, (index + 1) * STRIDE);
  return new ConvexPiece('half-plane', [x, y, -nx, -ny], figureEdge);
}
