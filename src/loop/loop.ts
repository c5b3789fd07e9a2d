import type { Box } from '../math/bounds.js';
import { lengthOf } from '../math/portable.js';
import { FAR } from '../math/tolerance.js';
import type { Ring } from './ring.js';

/** How many numbers describe one edge. */
export const STRIDE = 4;

/**
 * Edges in the form that queries read. With three or more edges it is a convex piece (or the
 * outline of a `Figure`), with two a segment, with one a half-plane, and with none the whole plane.
 */
export class Loop implements Box {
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
  /** For a segment, its place among its fellows. */
  readonly index: number;

  constructor(edges: number[], index = 0) {
    const end = edges.length;
    // A half-plane or the whole plane reaches everywhere.
    let minX = end <= STRIDE ? -FAR : FAR;
    let minY = minX;
    let maxX = -minX;
    let maxY = -minX;
    let east = 0;
    let west = 0;
    for (let i = 0, before = end - STRIDE; i < end; before = i, i += STRIDE) {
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
    this.edges = edges;
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    this.east = east;
    this.west = west;
    this.index = index;
  }
}

/** Appends the edges of a ring, with their normals on the right. */
export function appendEdges(edges: number[], ring: Ring): number[] {
  for (let i = 0; i < ring.length; i += 2) {
    const next = i + 2 === ring.length ? 0 : i + 2;
    const dx = ring[next] - ring[i];
    const dy = ring[next + 1] - ring[i + 1];
    const length = lengthOf(dx, dy);
    edges.push(ring[i], ring[i + 1], dy / length, -dx / length);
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
export function reachAlong({ edges }: Loop, dx: number, dy: number): number {
  let reach = -Infinity;
  for (let i = 0; i < edges.length; i += STRIDE) reach = Math.max(reach, edges[i] * dx + edges[i + 1] * dy);
  return reach;
}

/** The half-plane outside the edge that starts at `at`. */
export function halfPlaneBeyond(edges: number[], at: number): Loop {
  return new Loop([edges[at], edges[at + 1], -edges[at + 2], -edges[at + 3]]);
}
