// Finds where rings cross, exactly and in O(n log n): a line sweeps along x, and only edges that
// become neighbours on it are compared (Shamos and Hoey).
import { orient2d } from '../../math/orientation.js';
import { SortedList } from '../../spatial/sorted-list.js';
import type { Ring } from '../ring.js';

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
  // Most questions are about an edge's own end, where the exact test would take its slow path.
  if (point === left || point === right) return 0;
  return orient2d(left.x, left.y, right.x, right.y, point.x, point.y);
}

function isSolidAbove(edge: Edge): boolean {
  return edge.from === edge.left;
}

function straddles(line: Edge, edge: Edge): boolean {
  return Math.sign(heightAbove(line, edge.left)) * Math.sign(heightAbove(line, edge.right)) < 0;
}

/** Where two edges cross, of which `a` is the lower on the sweep line. */
function crossing(a: Edge | undefined, b: Edge | undefined): Flaw | null {
  if (!a || !b || Math.max(a.left.y, a.right.y) <= Math.min(b.left.y, b.right.y)) return null;
  if (!straddles(a, b) || !straddles(b, a)) return null;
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
function badTouch(point: Vertex, passes: Vertex[], mayTouch: boolean): Flaw | null {
  passes.sort((a, b) => a.ring - b.ring);
  const again = passes.findIndex((pass, i) => i > 0 && (!mayTouch || pass.ring === passes[i - 1].ring));
  return again < 0 ? null : flawAt('touches', point, passes[again - 1], passes[again]);
}

/** Adds the edges at a vertex that lead on in sweep order. */
function addLeaving(edges: Edge[], vertex: Vertex, ring: Vertex[]): void {
  const before = ring[(vertex.index || ring.length) - 1];
  const after = ring[(vertex.index + 1) % ring.length];
  if (sweepOrder(vertex, before) < 0) edges.push({ left: vertex, right: before, from: before });
  if (sweepOrder(vertex, after) < 0) edges.push({ left: vertex, right: after, from: vertex });
}

/**
 * The first flaw, or `null`. A ring may not cross or touch itself. Different rings must nest so
 * that solid and space alternate. They may touch at points, and may leave the far outside solid,
 * unless told otherwise.
 */
export function findFlaw(rings: readonly Ring[], { mayTouch = true, isBounded = false } = {}): Flaw | null {
  const events: Vertex[] = [];
  const loops = rings.map((flat, ring) => {
    const start = events.length;
    for (let i = 0; i < flat.length; i += 2) events.push({ x: flat[i], y: flat[i + 1], ring, index: i / 2 });
    return events.slice(start);
  });
  events.sort(sweepOrder);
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
      addLeaving(leaving, events[next], loops[events[next].ring]);
    }

    line.seek((edge) => heightAbove(edge, point) > 0);
    for (let edge = line.next; edge && heightAbove(edge, point) === 0; edge = line.next) {
      line.removeNext();
      if (sweepOrder(edge.right, point) === 0) continue;
      passes.push(edge.from);
      leaving.push(edge);
    }
    const touch = passes.length > 1 && badTouch(point, passes, mayTouch);
    if (touch) return touch;

    if (leaving.length > 1) leaving.sort((a, b) => heightAbove(b, a.right));
    for (const edge of leaving) {
      const below = line.previous;
      if (below && edge !== leaving[0] && heightAbove(below, edge.right) === 0) {
        return flawAt('touches', point, below.from, edge.from);
      }
      outermost ??= edge;
      if (isSolidAbove(edge) !== (below ? !isSolidAbove(below) : isBounded || isSolidAbove(outermost))) {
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
