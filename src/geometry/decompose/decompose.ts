// Cuts either side of a figure into convex pieces for the queries. The pieces lie within that side by
// construction, and each knows which of its sides are edges of the figure.
import type { XY } from '../../math/vec2.js';
import { ConvexPiece, edgesOfRings, halfPlaneBeyond, SEAM } from '../convex-piece.js';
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
import { type HalfEdgeMesh, UNLABELLED } from './half-edges.js';
import { planInsertion, pointsAlong } from './steiner.js';

/** A piece has no more sides than this, as a query walks round all of them. */
const MAX_SIDES = 16;
/** Up to this many vertices, needles do no harm. */
const FEW_VERTICES = 96;

function pointsAlongLongestEdge(figure: Boundary): XY[] {
  let longest = 0;
  let greatest = 0;
  for (let index = 0; index < figure.edgeCount; index++) {
    const length = figure.lengthOfEdge(index);
    if (length > greatest) [longest, greatest] = [index, length];
  }
  return pointsAlong(figure.vertexAt(longest), figure.vertexAt(figure.nextEdge(longest)), figure.edgeCount);
}

function sideCount({ next }: HalfEdgeMesh, first: number): number {
  let count = 1;
  for (let edge = next[first]; edge !== first; edge = next[edge]) count++;
  return count;
}

/** The convex pieces of what a figure's rings enclose or, if `isOutside`, of everything else. */
export function decompose(figure: Boundary, isOutside: boolean): ConvexPiece[] {
  const frame = frameAround(figure);
  const { steinerPoints, order } = planInsertion(verticesOf(figure), frame);
  const extraPoints =
    figure.edgeCount > FEW_VERTICES ? steinerPoints.concat(pointsAlongLongestEdge(figure)) : [];
  const mesh = triangulate(figure, frame, { steinerPoints: extraPoints, order });
  const halfEdges = halfEdgesOn(mesh, isOutside);
  mergeFaces(
    mesh,
    halfEdges,
    (edge) =>
      isConvexWithout(mesh, edge) &&
      isConvexWithout(mesh, edge ^ 1) &&
      sideCount(mesh, edge) + sideCount(mesh, edge ^ 1) - 2 <= MAX_SIDES,
  );

  const pieces = facesOf(mesh, halfEdges).map((face) => {
    const labels = face.map((edge) => mesh.labels[isOutside ? edge ^ 1 : edge]);
    const figureEdges = labels.map((label) => (label === UNLABELLED ? SEAM : label));
    return new ConvexPiece('polygon', edgesOfRings([ringOfFace(mesh, face)]), figureEdges);
  });
  if (isOutside) {
    const { minX, minY, maxX, maxY } = frame;
    const edges = edgesOfRings([[minX, minY, maxX, minY, maxX, maxY, minX, maxY]]);
    for (let side = 0; side < 4; side++) pieces.push(halfPlaneBeyond(edges, side, SEAM));
  }
  return pieces;
}
