// Finds where rings cross, exactly and in O(n log n): a line sweeps along x, and only edges that
// become neighbours on it are compared (Shamos and Hoey).
import { sideOf } from '../math/orientation.js';
import type { Ring } from './ring.js';
import { SortedList } from './sorted-list.js';

interface Vertex {
  readonly x: number;
  readonly y: number;
  readonly ring: number;
  readonly index: number;
}

/** An edge, with its ends in sweep order. `from` is the end at which the ring enters it. */
interface Edge {
  readonly left: Vertex;
  readonly right: Vertex;
  readonly from: Vertex;
}

/** What is wrong with some rings, and where. */
export interface Flaw {
  readonly kind: 'crosses' | 'touches' | 'nests';
  readonly x: number;
  readonly y: number;
  /** The first vertices of the two edges concerned. */
  readonly a: Vertex;
  readonly b: Vertex;
}

function sweepOrder(a: Vertex, b: Vertex): number {
  return a.x - b.x || a.y - b.y;
}

function heightAbove({ left, right }: Edge, point: Vertex): number {
  return sideOf(left.x, left.y, right.x, right.y, point.x, point.y);
}

function isSolidAbove(edge: Edge): boolean {
  return edge.from === edge.left;
}

function straddles(line: Edge, edge: Edge): boolean {
  return Math.sign(heightAbove(line, edge.left)) * Math.sign(heightAbove(line, edge.right)) < 0;
}

function crossing(a: Edge | undefined, b: Edge | undefined): Flaw | null {
  if (!a || !b || !straddles(a, b) || !straddles(b, a)) return null;
  const height = heightAbove(a, b.left);
  const along = height / (height - heightAbove(a, b.right));
  const x = b.left.x + along * (b.right.x - b.left.x);
  const y = b.left.y + along * (b.right.y - b.left.y);
  return { kind: 'crosses', x, y, a: a.from, b: b.from };
}

function flawAt(kind: Flaw['kind'], { x, y }: Vertex, a: Vertex, b: Vertex): Flaw {
  return { kind, x, y, a, b };
}

/** A ring may pass a point once: through a vertex, or along an edge. */
function selfTouch(point: Vertex, passes: Vertex[]): Flaw | null {
  passes.sort((a, b) => a.ring - b.ring);
  const again = passes.findIndex((pass, i) => i > 0 && pass.ring === passes[i - 1].ring);
  return again < 0 ? null : flawAt('touches', point, passes[again - 1], passes[again]);
}

/** The edges at a vertex that lead on in sweep order. */
function edgesLeaving(vertex: Vertex, ring: Vertex[]): Edge[] {
  const before = ring[(vertex.index || ring.length) - 1];
  const after = ring[(vertex.index + 1) % ring.length];
  const edges: Edge[] = [];
  if (sweepOrder(vertex, before) < 0) edges.push({ left: vertex, right: before, from: before });
  if (sweepOrder(vertex, after) < 0) edges.push({ left: vertex, right: after, from: vertex });
  return edges;
}

/**
 * The first flaw, or `null`. A ring may not cross or touch itself. Different rings may touch at
 * points, and must nest so that solid and space alternate.
 */
export function findFlaw(rings: readonly Ring[]): Flaw | null {
  const loops = rings.map((flat, ring) =>
    Array.from({ length: flat.length / 2 }, (_, index): Vertex => ({
      x: flat[2 * index],
      y: flat[2 * index + 1],
      ring,
      index,
    })),
  );
  const events = loops.flat().sort(sweepOrder);
  const line = new SortedList<Edge>();
  let outermost: Edge | undefined;
  // A crossing upsets the alternation too, and is the more useful thing to report.
  let badNesting: Flaw | null = null;

  for (let next = 0; next < events.length;) {
    const point = events[next];
    const passes: Vertex[] = [];
    const leaving: Edge[] = [];
    for (; next < events.length && sweepOrder(events[next], point) === 0; next++) {
      passes.push(events[next]);
      leaving.push(...edgesLeaving(events[next], loops[events[next].ring]));
    }

    line.seek((edge) => heightAbove(edge, point) > 0);
    for (let edge = line.next; edge && heightAbove(edge, point) === 0; edge = line.next) {
      line.removeNext();
      if (sweepOrder(edge.right, point) === 0) continue;
      passes.push(edge.from);
      leaving.push(edge);
    }
    const touch = passes.length > 1 && selfTouch(point, passes);
    if (touch) return touch;

    for (const edge of leaving.sort((a, b) => heightAbove(b, a.right))) {
      const below = line.previous;
      if (below && heightAbove(below, point) === 0 && heightAbove(below, edge.right) === 0) {
        return flawAt('touches', point, below.from, edge.from);
      }
      outermost ??= edge;
      if (isSolidAbove(edge) !== (below ? !isSolidAbove(below) : isSolidAbove(outermost))) {
        badNesting ??= flawAt('nests', point, (below ?? outermost).from, edge.from);
      }
      const flaw = crossing(below, edge);
      if (flaw) return flaw;
      line.insert(edge);
    }
    const flaw = crossing(line.previous, line.next);
    if (flaw) return flaw;
  }
  return badNesting;
}
