// Snap rounding: bends each edge through the grid points that it passes, so that edges meet only
// at their ends. The clipper rounds its crossings, and can leave edges that cross by a hair.
import { orient2d } from '../math/orientation.js';
import type { XY } from '../math/vec2.js';
import { Bvh } from '../spatial/bvh.js';
import { overlappingPairs } from '../spatial/self-join.js';
import type { Mesh, Node } from './mesh.js';

export interface Link {
  readonly from: Node;
  readonly to: Node;
}

/** A link, and the nodes that it is to be bent through. */
export interface Edge extends Link {
  readonly stops: Node[];
}

/** One round is nearly always enough. */
export const MAX_ROUNDS = 16;

export function heightOver({ from, to }: Link, { x, y }: Node): number {
  return orient2d(from.x, from.y, to.x, to.y, x, y);
}

export function progressAlong({ from, to }: Link, { x, y }: Node): number {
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

/** Calls `meet` with each two edges whose boxes come within about twice a margin. */
export function pairEdges<Kind extends Record<keyof Link, XY>>(
  edges: Kind[],
  margin: number,
  meet: (a: Kind, b: Kind) => void,
): void {
  if (edges.length === 0) return;
  const pairs = overlappingPairs(
    Bvh.over(edges, ({ from, to }) => ({
      minX: Math.min(from.x, to.x) - margin,
      minY: Math.min(from.y, to.y) - margin,
      maxX: Math.max(from.x, to.x) + margin,
      maxY: Math.max(from.y, to.y) + margin,
    })),
  );
  for (let i = 0; i < pairs.length; i += 2) meet(edges[pairs[i]], edges[pairs[i + 1]]);
}

/** The edges from stop to stop. They keep any other fields. */
export function bent<Kind extends Edge>(edge: Kind): Kind[] {
  if (edge.stops.length === 0) return [edge];
  const stops = [...new Set(edge.stops)].sort((a, b) => progressAlong(edge, a) - progressAlong(edge, b));
  const nodes = [edge.from, ...stops.filter((stop) => stop !== edge.from && stop !== edge.to), edge.to];
  return nodes.slice(1).map((to, i) => ({ ...edge, from: nodes[i], to, stops: [] }));
}

/** Edges that meet only at their ends, or coincide. Bending can bring an edge to new points, so it may take some rounds. */
export function snapped<Kind extends Edge>(given: Kind[], mesh: Mesh): Kind[] {
  let edges = given;
  for (let round = 0, count = 0; round < MAX_ROUNDS && edges.length > count; round++) {
    count = edges.length;
    pairEdges(edges, 1, (a, b) => {
      join(a, b, mesh);
    });
    edges = edges.flatMap(bent);
  }
  return edges;
}

/** Takes the edges out of a mesh. */
export function takeEdges({ nodes }: Mesh): Edge[] {
  return nodes.flatMap((from) => from.exits.splice(0).map((to) => ({ from, to, stops: [] })));
}
