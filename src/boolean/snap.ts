// Snap rounding: bends each edge through the grid points that it passes, so that edges meet only
// at their ends. The clipper rounds its crossings, and can leave edges that cross by a hair.
import { orient2d } from '../math/orientation.js';
import { Bvh } from '../spatial/bvh.js';
import { overlappingPairs } from '../spatial/self-join.js';
import type { Mesh, Node } from './mesh.js';

interface Edge {
  readonly from: Node;
  readonly to: Node;
  readonly stops: Node[];
}

function heightOver({ from, to }: Edge, { x, y }: Node): number {
  return orient2d(from.x, from.y, to.x, to.y, x, y);
}

function progressAlong({ from, to }: Edge, { x, y }: Node): number {
  return (x - from.x) * (to.x - from.x) + (y - from.y) * (to.y - from.y);
}

/** Stops an edge at a node if it runs through the square of points that round to that node. */
function stopAt(edge: Edge, node: Node): boolean {
  const { from, to } = edge;
  const isBetween = (node.x - from.x) * (node.x - to.x) <= 0 && (node.y - from.y) * (node.y - to.y) <= 0;
  if (node === from || node === to || !isBetween) return false;
  if (2 * Math.abs(heightOver(edge, node)) >= Math.abs(to.x - from.x) + Math.abs(to.y - from.y)) return false;
  edge.stops.push(node);
  return true;
}

function join(a: Edge, b: Edge, mesh: Mesh): void {
  const stops = +stopAt(a, b.from) + +stopAt(a, b.to) + +stopAt(b, a.from) + +stopAt(b, a.to);
  const [start, end] = [heightOver(a, b.from), heightOver(a, b.to)];
  if (stops > 0 || start * end >= 0 || heightOver(b, a.from) * heightOver(b, a.to) >= 0) return;
  const along = start / (start - end);
  const node = mesh.nodeAt(
    b.from.x + Math.round(along * (b.to.x - b.from.x)),
    b.from.y + Math.round(along * (b.to.y - b.from.y)),
  );
  a.stops.push(node);
  b.stops.push(node);
}

/** One round of snapping. It says whether any edge was split, as that can bring it to new points. */
export function snapEdges(mesh: Mesh): boolean {
  const edges: Edge[] = [];
  for (const from of mesh.nodes) for (const to of from.exits.splice(0)) edges.push({ from, to, stops: [] });
  if (edges.length === 0) return false;
  const boxes = edges.map(({ from, to }) => ({
    minX: Math.min(from.x, to.x) - 1,
    minY: Math.min(from.y, to.y) - 1,
    maxX: Math.max(from.x, to.x) + 1,
    maxY: Math.max(from.y, to.y) + 1,
  }));
  const pairs = overlappingPairs(Bvh.of(boxes));
  for (let i = 0; i < pairs.length; i += 2) join(edges[pairs[i]], edges[pairs[i + 1]], mesh);

  for (const edge of edges) {
    let { from } = edge;
    for (const stop of edge.stops.sort((a, b) => progressAlong(edge, a) - progressAlong(edge, b))) {
      mesh.link(from, stop);
      from = stop;
    }
    mesh.link(from, edge.to);
  }
  return edges.some(({ stops }) => stops.length > 0);
}
