// Cuts either side of a figure into convex pieces: a triangulation of the plane around it, less the
// diagonals that convexity does not need (Hertel and Mehlhorn). The pieces lie within that side by
// construction, and each knows which of its sides are edges of the figure.
import type { Box } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { QUANTUM } from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import { appendEdges, ConvexPiece, halfPlaneBeyond, SEAM } from '../convex-piece.js';
import type { Ring } from '../ring.js';
import { Triangulation } from './delaunay.js';
import { type HalfEdgeMesh, UNLABELLED } from './half-edges.js';
import { planInsertion, pointsAlong } from './steiner.js';

/** A piece has no more sides than this, as a query walks round all of them. */
const MAX_SIDES = 16;
/** Up to this many vertices, needles do no harm. */
const FEW_VERTICES = 96;

/** What a decomposition reads of a figure. */
export interface Boundary extends ConvexPiece {
  nextEdge(index: number): number;
  lengthOfEdge(index: number): number;
}

/** A box that stands off from the figure, so that nothing that is clear of the outside touches it. */
function frameAround({ minX, minY, maxX, maxY }: Box): Box {
  const margin = Math.max((maxX - minX) / 4, (maxY - minY) / 4, QUANTUM);
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

function pointsAlongLongestEdge(figure: Boundary): XY[] {
  let longest = 0;
  let greatest = 0;
  for (let index = 0; index < figure.edgeCount; index++) {
    const length = figure.lengthOfEdge(index);
    if (length > greatest) [longest, greatest] = [index, length];
  }
  return pointsAlong(figure.vertexAt(longest), figure.vertexAt(figure.nextEdge(longest)), figure.edgeCount);
}

function triangulate(figure: Boundary, frame: Box): Triangulation {
  const count = figure.edgeCount;
  const points = Array.from({ length: count }, (_, index) => figure.vertexAt(index));
  const { steinerPoints, order } = planInsertion(points, frame);
  const extraPoints = count > FEW_VERTICES ? steinerPoints.concat(pointsAlongLongestEdge(figure)) : [];
  const mesh = new Triangulation(frame, count + extraPoints.length);
  for (const { x, y } of extraPoints) mesh.insertPoint(x, y);
  const vertices = new Int32Array(count);
  for (const index of order) vertices[index] = mesh.insertPoint(points[index].x, points[index].y);

  // Coarse to fine: long edges side by side would each cut through the same triangles if they came in order.
  const insert = (index: number): void =>
    mesh.insertEdge(vertices[index], vertices[figure.nextEdge(index)], index);
  insert(0);
  for (let stride = 1 << (31 - Math.clz32(count)); stride > 0; stride >>= 1)
    for (let index = stride; index < count; index += 2 * stride) insert(index);
  return mesh;
}

/** The half-edges whose faces lie on one side of the figure, by a flood fill from its edges. */
function halfEdgesOn(mesh: HalfEdgeMesh, isOutside: boolean): number[] {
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

function sideCount({ next }: HalfEdgeMesh, first: number): number {
  let count = 1;
  for (let edge = next[first]; edge !== first; edge = next[edge]) count++;
  return count;
}

/** Whether the corner at the start of an edge would be convex without that edge. */
function isConvexWithout(mesh: HalfEdgeMesh, edge: number): boolean {
  const before = mesh.origin[mesh.previous[edge]];
  const after = mesh.destination(mesh.next[edge ^ 1]);
  return before !== after && mesh.turn(before, mesh.origin[edge], after) >= 0;
}

/** Removes the longest diagonals first, which leaves the fattest pieces. */
function mergeFaces(mesh: HalfEdgeMesh, halfEdges: number[]): void {
  const { xs, ys, origin } = mesh;
  const diagonals = halfEdges
    .filter(
      (edge) =>
        edge % 2 === 0 &&
        !mesh.isFixed(edge) &&
        isConvexWithout(mesh, edge) &&
        isConvexWithout(mesh, edge ^ 1),
    )
    .map((edge) => ({
      edge,
      length: lengthOf(xs[origin[edge]] - xs[origin[edge ^ 1]], ys[origin[edge]] - ys[origin[edge ^ 1]]),
    }))
    .sort((a, b) => b.length - a.length);
  for (const { edge } of diagonals) {
    const staysConvex = isConvexWithout(mesh, edge) && isConvexWithout(mesh, edge ^ 1);
    if (staysConvex && sideCount(mesh, edge) + sideCount(mesh, edge ^ 1) - 2 <= MAX_SIDES) mesh.remove(edge);
  }
}

/** The convex pieces of what a figure's rings enclose or, if `isOutside`, of everything else. */
export function decompose(figure: Boundary, isOutside: boolean): ConvexPiece[] {
  const frame = frameAround(figure);
  const mesh = triangulate(figure, frame);
  const halfEdges = halfEdgesOn(mesh, isOutside);
  mergeFaces(mesh, halfEdges);

  const { xs, ys, origin, next, labels } = mesh;
  const pieces: ConvexPiece[] = [];
  const isTaken = new Uint8Array(origin.length);
  for (const first of halfEdges) {
    if (origin[first] < 0 || isTaken[first]) continue;
    const ring: Ring = [];
    const figureEdges: number[] = [];
    for (let edge = first; !isTaken[edge]; edge = next[edge]) {
      isTaken[edge] = 1;
      ring.push(xs[origin[edge]], ys[origin[edge]]);
      const label = labels[isOutside ? edge ^ 1 : edge];
      figureEdges.push(label === UNLABELLED ? SEAM : label);
    }
    // The copies shed the spare room that pushing leaves.
    pieces.push(new ConvexPiece('polygon', appendEdges([], ring).slice(), figureEdges.slice()));
  }
  if (isOutside) {
    const { minX, minY, maxX, maxY } = frame;
    const edges = appendEdges([], [minX, minY, maxX, minY, maxX, maxY, minX, maxY]);
    for (let side = 0; side < 4; side++) pieces.push(halfPlaneBeyond(edges, side, SEAM));
  }
  return pieces;
}
