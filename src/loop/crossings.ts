// Finds where rings cross, exactly and in O(n log n): a line sweeps along x, and only edges that
// become neighbours on it are compared (Shamos and Hoey).
import { sideOf } from '../math/orientation.js';
import type { Place } from '../math/vec2.js';
import type { Ring } from './ring.js';
import { blockAround, partitionPoint } from './sorted-list.js';

export interface Vertex extends Place {
  readonly ring: number;
  readonly index: number;
}

/** An edge, with its ends in sweep order. `from` is the end at which the ring enters it. */
export interface Edge {
  readonly left: Vertex;
  readonly right: Vertex;
  readonly from: Vertex;
}

/** What is wrong with some rings, and where. */
export interface Flaw extends Place {
  readonly kind: 'crosses' | 'touches' | 'nests';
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

function straddles(line: Edge, edge: Edge): boolean {
  return Math.sign(heightAbove(line, edge.left)) * Math.sign(heightAbove(line, edge.right)) < 0;
}

/** Where two edges cross, if both exist. The flaw names `a` first. */
function crossing(a: Edge | undefined, b: Edge | undefined): Flaw | null {
  if (!a || !b || !straddles(a, b) || !straddles(b, a)) return null;
  const { left, right } = b;
  const height = heightAbove(a, left);
  const along = height / (height - heightAbove(a, right));
  const place = { x: left.x + along * (right.x - left.x), y: left.y + along * (right.y - left.y) };
  return flawAt('crosses', place, a.from, b.from);
}

export function flawAt(kind: Flaw['kind'], { x, y }: Place, a: Vertex, b: Vertex): Flaw {
  return { kind, x, y, a, b };
}

/** What rings may do to each other. */
export interface Rules {
  /** Judges the passes through one point, of which there are several. */
  touch(point: Vertex, passes: Vertex[]): Flaw | null;
  /** Is told of each edge as it joins the sweep line. */
  stack(point: Vertex, edge: Edge, below: Edge | undefined): void;
}

/** The first place where rings cross, share a stretch, or touch. With `rules`, touching may be allowed. */
export function findCrossing(rings: readonly Ring[], rules?: Rules): Flaw | null {
  const events: Vertex[] = [];
  const loops = rings.map((flat, ring) => {
    const start = events.length;
    for (let i = 0; i < flat.length; i += 2) events.push({ x: flat[i], y: flat[i + 1], ring, index: i / 2 });
    return events.slice(start);
  });
  events.sort(sweepOrder);
  const blocks: Edge[][] = [[]];

  for (let next = 0; next < events.length;) {
    const point = events[next];
    const passes: Vertex[] = [];
    const leaving: Edge[] = [];
    while (next < events.length && sweepOrder(events[next], point) === 0) {
      const left = events[next++];
      const loop = loops[left.ring];
      const before = loop[(left.index || loop.length) - 1];
      const after = loop[(left.index + 1) % loop.length];
      passes.push(left);
      if (sweepOrder(left, before) < 0) leaving.push({ left, right: before, from: before });
      if (sweepOrder(left, after) < 0) leaving.push({ left, right: after, from: left });
    }

    const line = blockAround(blocks, (edge) => heightAbove(edge, point));
    let at = partitionPoint(line.length, (i) => heightAbove(line[i], point) > 0);
    while (at < line.length && heightAbove(line[at], point) === 0) {
      const [edge] = line.splice(at, 1);
      if (sweepOrder(edge.right, point) === 0) continue;
      passes.push(edge.from);
      leaving.push(edge);
    }
    let flaw: Flaw | null = null;
    if (passes.length > 1)
      flaw = rules ? rules.touch(point, passes) : flawAt('touches', point, passes[0], passes[1]);

    if (leaving.length > 1) leaving.sort((a, b) => heightAbove(b, a.right));
    for (const edge of leaving) {
      const below = at > 0 ? line[at - 1] : undefined;
      flaw ??=
        below && edge !== leaving[0] && heightAbove(below, edge.right) === 0
          ? flawAt('touches', point, below.from, edge.from)
          : crossing(below, edge);
      rules?.stack(point, edge, below);
      line.splice(at++, 0, edge);
    }
    if (at > 0) flaw ??= crossing(line[at - 1], line[at]);
    if (flaw) return flaw;
  }
  return null;
}
