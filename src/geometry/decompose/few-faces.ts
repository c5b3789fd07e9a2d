// Cuts a figure into few convex faces, between its own vertices.
import type { Ring } from '../ring.js';
import {
  type Boundary,
  facesOf,
  frameAround,
  halfEdgesOn,
  isConvexWithout,
  mergeFaces,
  ringOfFace,
  triangulate,
  verticesOf,
} from './faces.js';
import type { HalfEdgeMesh } from './half-edges.js';
import { planInsertion } from './steiner.js';

/** The Delaunay triangles of what a figure's rings enclose: those whose smallest angle is the largest. */
export function triangles(figure: Boundary): Ring[] {
  const [mesh, halfEdges] = triangulateInside(figure);
  return facesOf(mesh, halfEdges).map((face) => ringOfFace(mesh, face));
}

/** A face may have straight vertices, and dents that are no more than `slack` deep. */
export function fewFaces(figure: Boundary, slack: number): Ring[] {
  const [mesh, halfEdges] = triangulateInside(figure);
  const isNeedless = (edge: number): boolean =>
    isConvexWithout(mesh, edge, slack) && isConvexWithout(mesh, edge ^ 1, slack);
  mergeFaces(mesh, halfEdges, isNeedless);
  return facesOf(mesh, halfEdges).map((face) => ringOfFace(mesh, face));
}

function triangulateInside(figure: Boundary): [HalfEdgeMesh, number[]] {
  const frame = frameAround(figure);
  const { order } = planInsertion(verticesOf(figure), frame);
  // With no extra points, a vertex that came after all its neighbours on one side would flip edges to each of them.
  const mesh = triangulate(figure, frame, { steinerPoints: [], order: coarseToFine(order) });
  return [mesh, halfEdgesOn(mesh, false)];
}

function coarseToFine(order: number[]): number[] {
  if (order.length <= 2) return order;
  return coarseToFine(order.filter((_, i) => i % 2 === 0)).concat(order.filter((_, i) => i % 2 === 1));
}
