// Walks round the faces into which a cut divides a shape.
import { encloses, type Ring } from '../../geometry/ring.js';
import { distanceBetween, leftmostExit, type Node } from '../mesh.js';
import { heightOver, type Link } from '../snap.js';
import { type NodedCut, REACH } from './node-cut.js';

/** One side of an edge, which has solid on its left. Only an edge of the cut has a twin. */
interface HalfEdge extends Link {
  twin: HalfEdge | null;
  /** The closed walk that it is part of. */
  walk: HalfEdge[] | null;
}

/**
 * The closed walks round the solid faces, and round the holes in them. A walk goes there and back along a cut
 * that ends within its face. `rings` are the shape's.
 */
export function faceWalks({ mesh, cut }: NodedCut, rings: Ring[]): Ring[] {
  const exits = new Map<Node, HalfEdge[]>(
    mesh.nodes.map((from) => [from, from.exits.map((to) => ({ from, to, twin: null, walk: null }))]),
  );
  const exitsOf = (node: Node): HalfEdge[] => exits.get(node) as HalfEdge[];
  const outline = [...exits.values()].flat();
  const isLinked = (from: Node, to: Node): boolean => exitsOf(from).some((edge) => edge.to === to);
  for (const { from, to } of cut) {
    if (isLinked(from, to) || isLinked(to, from)) continue;
    const edge: HalfEdge = { from, to, twin: null, walk: null };
    edge.twin = { from: to, to: from, twin: edge, walk: null };
    exitsOf(from).push(edge);
    exitsOf(to).push(edge.twin);
  }

  // A walk from the outline finds any cut that touches it from the solid side. One that touches nowhere is all in or all out.
  const isAdrift = cut.length > 0 && cut.every(({ from, to }) => from.exits.length + to.exits.length === 0);
  const isInSolid = ({ x, y }: Node): boolean =>
    rings.filter((ring) => encloses(ring, x, y)).length % 2 === 1;
  let starts = isAdrift && isInSolid(cut[0].from) ? outline.concat(exitsOf(cut[0].from)) : outline;

  for (;;) {
    const walks = walksFrom(starts, exitsOf);
    // A sliver joins a neighbour, so that no area is lost.
    const needless = new Set(walks.filter(isThinnerThanTouch).flatMap(longestPartition));
    if (needless.size === 0) return walks.map((walk) => walk.flatMap(({ from }) => [from.x, from.y]));
    for (const edge of needless) exitsOf(edge.from).splice(exitsOf(edge.from).indexOf(edge), 1);
    starts = walks.flat().filter((edge) => !needless.has(edge));
    for (const edge of starts) edge.walk = null;
  }
}

/** The sharpest left turn stays in the same face. Across an edge of the cut lies another solid one. */
function walksFrom(starts: HalfEdge[], exitsOf: (node: Node) => HalfEdge[]): HalfEdge[][] {
  const walks: HalfEdge[][] = [];
  const pending = starts.slice();
  for (const start of pending) {
    if (start.walk) continue;
    const walk: HalfEdge[] = [];
    for (let edge = start; !edge.walk;) {
      edge.walk = walk;
      walk.push(edge);
      if (edge.twin) pending.push(edge.twin);
      const exits = exitsOf(edge.to);
      edge =
        exits[
          leftmostExit(
            edge.from,
            edge.to,
            exits.map(({ to }) => to),
          )
        ];
    }
    walks.push(walk);
  }
  return walks;
}

function lengthOfEdge({ from, to }: Link): number {
  return distanceBetween(from, to);
}

/** Twice the area of a strip is its width times its perimeter. */
function isThinnerThanTouch(walk: HalfEdge[]): boolean {
  const twiceArea = walk.reduce((sum, edge) => sum + heightOver(edge, walk[0].from), 0);
  const perimeter = walk.reduce((sum, edge) => sum + (edge.twin?.walk === walk ? 0 : lengthOfEdge(edge)), 0);
  return twiceArea > 0 && twiceArea < REACH * perimeter;
}

/** Both sides of the longest edge that parts a face from another, if there is one. */
function longestPartition(walk: HalfEdge[]): HalfEdge[] {
  const partitions = walk.filter(({ twin }) => twin && twin.walk !== walk);
  const longest = partitions.sort((a, b) => lengthOfEdge(b) - lengthOfEdge(a)).at(0);
  return longest?.twin ? [longest, longest.twin] : [];
}
