// Lays a cut over the outline of a shape, so that their edges meet only at their ends.
import { pairsOf, type Ring } from '../../geometry/ring.js';
import { GRID_JITTER, GRID_SCALE, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { distanceBetween, Mesh, type Node } from '../mesh.js';
import {
  bent,
  type Edge,
  heightOver,
  type Link,
  pairEdges,
  progressAlong,
  snapped,
  takeEdges,
} from '../snap.js';

/** Steps of the grid: what a cut comes this near to, it touches. */
export const REACH = TOUCH_DISTANCE * GRID_SCALE;

interface Stretch extends Edge {
  readonly isCut: boolean;
}

/** The outline is in the mesh, with the solid on its left. The cut's edges may repeat, and may lie on the outline. */
export interface NodedCut {
  readonly mesh: Mesh;
  readonly cut: Link[];
}

/** All are on the grid. */
export function nodeCut(rings: Ring[], line: Ring): NodedCut {
  const mesh = new Mesh(rings);
  const outline = takeEdges(mesh).map((edge) => ({ ...edge, isCut: false }));
  const points = landed(
    pairsOf(line).map(([x, y]) => mesh.nodeAt(x, y)),
    outline,
    mesh,
  );
  const edges = outline.concat(stretchesOf(points));
  pairEdges(edges, REACH, (a, b) => {
    stopAtEnds(a, b);
    stopAtEnds(b, a);
  });
  const cut: Link[] = [];
  for (const edge of snapped(edges.flatMap(bent), mesh)) {
    if (edge.isCut) cut.push(edge);
    else mesh.link(edge.from, edge.to);
  }
  return { mesh, cut };
}

function stretchesOf(points: Node[]): Stretch[] {
  return points
    .slice(1)
    .map((to, i) => ({ from: points[i], to, stops: [], isCut: true }))
    .filter(({ from, to }) => from !== to);
}

/** How far along an edge a node lies, from 0 to 1, or `null` if it is not within a reach beside it. */
function shareAlong(edge: Link, node: Node, reach = REACH): number | null {
  const length = distanceBetween(edge.from, edge.to);
  const share = progressAlong(edge, node) / (length * length);
  return share > 0 && share < 1 && Math.abs(heightOver(edge, node)) < reach * length ? share : null;
}

/**
 * A cut that all but passes through a vertex does, or it would leave a hair along the next edge. So does an edge of
 * the outline that only rounding has parted from one, or a hair would hold two parts together.
 */
function stopAtEnds(edge: Stretch, { from, to }: Link): void {
  const reach = edge.isCut ? REACH : GRID_JITTER;
  for (const node of [from, to])
    if (node !== edge.from && node !== edge.to && shareAlong(edge, node, reach) !== null)
      edge.stops.push(node);
}

/**
 * The points of a cut, with those that touch the outline moved onto it: the outline itself stays where it is.
 * Points of the cut that touch each other become one.
 */
function landed(points: Node[], outline: Stretch[], mesh: Mesh): Node[] {
  const spots = [...new Set(points)].map((node) => ({ from: node, to: node, stops: [], isCut: true }));
  const onVertex = new Map<Node, Node>();
  const onEdge = new Map<Node, { edge: Stretch; share: number }>();
  const onCut = new Map<Node, Node>();
  pairEdges<Stretch>(outline.concat(spots), REACH, (a, b) => {
    const [{ from: node, isCut }, edge] = a.isCut ? [a, b] : [b, a];
    if (!isCut) return;
    const landing = edge.isCut ? onCut : onVertex;
    const distance = distanceBetween(node, edge.from);
    const known = landing.get(node);
    if (distance < (known ? distanceBetween(node, known) : REACH)) landing.set(node, edge.from);
    const share = edge.isCut ? null : shareAlong(edge, node);
    if (share !== null) onEdge.set(node, { edge, share });
  });
  const landingOf = (node: Node): Node => {
    const beside = onEdge.get(node);
    if (onVertex.has(node) || !beside) return onVertex.get(node) ?? node;
    const { edge, share } = beside;
    const [x, y] = [share * (edge.to.x - edge.from.x), share * (edge.to.y - edge.from.y)];
    const stop = mesh.nodeAt(edge.from.x + Math.round(x), edge.from.y + Math.round(y));
    edge.stops.push(stop);
    return stop;
  };
  return points.map((node) => landingOf(onCut.get(node) ?? node));
}
