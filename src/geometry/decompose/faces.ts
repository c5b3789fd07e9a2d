// The steps from a figure to convex faces: a triangulation of the plane around it, less the diagonals
// that convexity does not need (Hertel and Mehlhorn).
import type { Box } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { QUANTUM } from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import type { ConvexPiece } from '../convex-piece.js';
import type { Ring } from '../ring.js';
import { Triangulation } from './delaunay.js';
import { type HalfEdgeMesh, UNLABELLED } from './half-edges.js';
import type { InsertionPlan } from './steiner.js';

/** What a decomposition reads of a figure. */
export interface Boundary extends ConvexPiece {
  nextEdge(index: number): number;
  lengthOfEdge(index: number): number;
}

/** A box that stands off from the figure, so that nothing that is clear of the outside touches it. */
export function frameAround({ minX, minY, maxX, maxY }: Box): Box {
  const margin = Math.max((maxX - minX) / 4, (maxY - minY) / 4, QUANTUM);
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

export function verticesOf(figure: Boundary): XY[] {
  return Array.from({ length: figure.edgeCount }, (_, index) => figure.vertexAt(index));
}

export function triangulate(
  figure: Boundary,
  frame: Box,
  { steinerPoints, order }: InsertionPlan,
): Triangulation {
  const count = figure.edgeCount;
  const mesh = new Triangulation(frame, count + steinerPoints.length);
  for (const { x, y } of steinerPoints) mesh.insertPoint(x, y);
  const vertices = new Int32Array(count);
  for (const index of order) {
    const { x, y } = figure.vertexAt(index);
    vertices[index] = mesh.insertPoint(x, y);
  }

  // Coarse to fine: long edges side by side would each cut through the same triangles if they came in order.
  const insert = (index: number): void =>
    mesh.insertEdge(vertices[index], vertices[figure.nextEdge(index)], index);
  insert(0);
  for (let stride = 1 << (31 - Math.clz32(count)); stride > 0; stride >>= 1)
    for (let index = stride; index < count; index += 2 * stride) insert(index);
  return mesh;
}

/** The half-edges whose faces lie on one side of the figure, by a flood fill from its edges. */
export function halfEdgesOn(mesh: HalfEdgeMesh, isOutside: boolean): number[] {
  const found: number[] = [];
  const isFound = new Uint8Array(mesh.labels.length);
  const add = (edge: number): void => {
    if (!isFound[edge]) found.push(edge);
    isFound[edge] = 1;
  };
  mesh.labels.forEach((label, edge) => {
    if (label !== UNLABELLED) add(isOutside ? edge ^ 1 : edge);
  });
  for (const edge of found) {
    add(mesh.next[edge]);
    if (!mesh.isFixed(edge)) add(edge ^ 1);
  }
  return found;
}

/** Whether the corner at the start of an edge would be convex without that edge, or no more than `slack` deep. */
export function isConvexWithout(mesh: HalfEdgeMesh, edge: number, slack = 0): boolean {
  const before = mesh.origin[mesh.previous[edge]];
  const after = mesh.destination(mesh.next[edge ^ 1]);
  if (before === after) return false;
  const turn = mesh.turn(before, mesh.origin[edge], after);
  return turn >= 0 || (slack > 0 && -turn <= slack * distanceBetween(mesh, before, after));
}

function distanceBetween({ xs, ys }: HalfEdgeMesh, a: number, b: number): number {
  return lengthOf(xs[a] - xs[b], ys[a] - ys[b]);
}

/** Removes the diagonals that may go, longest first, which leaves the fattest faces. */
export function mergeFaces(mesh: HalfEdgeMesh, halfEdges: number[], mayGo: (edge: number) => boolean): void {
  const { origin } = mesh;
  const diagonals = halfEdges
    .filter((edge) => edge % 2 === 0 && origin[edge] >= 0 && !mesh.isFixed(edge) && mayGo(edge))
    .map((edge) => ({ edge, length: distanceBetween(mesh, origin[edge], origin[edge ^ 1]) }))
    .sort((a, b) => b.length - a.length);
  for (const { edge } of diagonals) if (mayGo(edge)) mesh.remove(edge);
}

/** Each face that some half-edges are left in, as its half-edges in order. */
export function facesOf({ origin, next }: HalfEdgeMesh, halfEdges: number[]): number[][] {
  const faces: number[][] = [];
  const isTaken = new Uint8Array(origin.length);
  for (const first of halfEdges) {
    if (origin[first] < 0 || isTaken[first]) continue;
    const face: number[] = [];
    for (let edge = first; !isTaken[edge]; edge = next[edge]) {
      isTaken[edge] = 1;
      face.push(edge);
    }
    faces.push(face);
  }
  return faces;
}

export function ringOfFace({ xs, ys, origin }: HalfEdgeMesh, face: number[]): Ring {
  const ring: Ring = [];
  for (const edge of face) ring.push(xs[origin[edge]], ys[origin[edge]]);
  return ring;
}
