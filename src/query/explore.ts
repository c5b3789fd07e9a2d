// Finds the pairs of parts, one of the subject and one of a solid, that a query has to look at.
//
// Queries work in the space of the subject's translations. There, two boxes become one: the
// translations at which they meet. A probe ranks such boxes, and is shown the promising pairs.
import type { Placed } from '../loop/figure.js';
import type { Loop } from '../loop/loop.js';
import type { Parts, Tree } from '../loop/parts.js';
import type { Box } from '../math/bounds.js';
import { FAR } from '../math/tolerance.js';
import type { Vec2 } from '../math/vec2.js';
import { distanceOutside, timeToBox } from './ranks.js';

export interface Ranker {
  /** Boxes ranked above this are skipped. A probe lowers it as it finds better answers. */
  limit: number;
  /** The best that any pair within this box of translations could do. Lower is better. */
  rank(minX: number, minY: number, maxX: number, maxY: number): number;
}

export interface Probe extends Ranker {
  /** Whether a half-plane may be paired with the whole subject, which is as deep in it as any piece. */
  readonly wantsOnlyDepth?: boolean;
  /** `other` is a part of `solid`, and `id` is the solid's place among its fellows. */
  visit(own: Loop, other: Loop, solid: Placed, id: number): void;
}

/** The subject and the ranker are handed back, so that the usual visitor need not be a closure. */
export type Visitor<R> = (solid: Placed, id: number, subject: Placed, ranker: R) => void;

/** One solid or many, which queries treat as their union. */
export interface Solids {
  /** Calls `visit` for at least the solids that the ranker could want. */
  near<R extends Ranker>(subject: Placed, ranker: R, visit: Visitor<R>): void;
  /** Whether an edge is covered at its point by a neighbour, and so is a seam. */
  hides(edge: EdgePoint): boolean;
}

/** A solid and its place among its fellows. */
export interface Member {
  readonly solid: Placed;
  readonly id: number;
}

/** A point on an edge of a solid. `index` is the edge's place in the solid's figure. */
export interface EdgePoint extends Member {
  readonly index: number;
  readonly point: Vec2;
}

export function only(solid: Placed, id = 0): Solids {
  return {
    near: (subject, ranker, visit) => visit(solid, id, subject, ranker),
    hides: () => false,
  };
}

/** A probe for the pairs whose boxes come within `limit` of each other when the subject is moved by (x, y). */
export function probeAt(x: number, y: number, limit: number, visit: Probe['visit']): Probe {
  return { limit, rank: (minX, minY, maxX, maxY) => distanceOutside(x, y, minX, minY, maxX, maxY), visit };
}

/** A probe that ranks pairs by when their boxes come within `margin`, as the subject moves along a direction. */
export function probeAlong({ x, y }: Vec2, margin: number, limit: number, visit: Probe['visit']): Probe {
  return {
    limit,
    rank: (minX, minY, maxX, maxY) =>
      timeToBox(x, y, minX - margin, minY - margin, maxX + margin, maxY + margin),
    visit,
  };
}

/** Up to this many parts, a plain loop beats building and walking a tree. */
const FEW_PARTS = 24;

/** Shows the probe pairs of convex pieces. */
export function explorePieces(subject: Placed, solids: Solids, probe: Probe): void {
  solids.near(subject, probe, exploreSolid);
}

/** Likewise for one solid. */
export function exploreSolid(solid: Placed, id: number, subject: Placed, probe: Probe): void {
  const { figure } = subject;
  if (!figure.isWhole || !solid.figure.isWhole || solid.isInverted) {
    exploreParts(subject, figure.pieces(false), solid, solid.figure.pieces(solid.isInverted), id, probe);
  } else if (rankPair(subject, figure, solid, solid.figure, probe) <= probe.limit) {
    probe.visit(figure, solid.figure, solid, id);
  }
}

/** Shows the probe pairs of one of the subject's parts and an edge of a solid. */
export function exploreEdges(subject: Placed, own: Parts, solids: Solids, probe: Probe): void {
  solids.near(subject, probe, (solid, id) => {
    exploreParts(subject, own, solid, solid.figure.sides, id, probe);
  });
}

function rankPair(subject: Placed, own: Box, solid: Placed, other: Box, ranker: Ranker): number {
  const x = solid.offsetX - subject.offsetX;
  const y = solid.offsetY - subject.offsetY;
  return ranker.rank(
    other.minX - own.maxX + x,
    other.minY - own.maxY + y,
    other.maxX - own.minX + x,
    other.maxY - own.minY + y,
  );
}

/** Where a loop's box lies after a move. */
export function boxAt(loop: Box, x: number, y: number): Box {
  return { minX: loop.minX + x, minY: loop.minY + y, maxX: loop.maxX + x, maxY: loop.maxY + y };
}

export function exploreParts(
  subject: Placed,
  own: Parts,
  solid: Placed,
  other: Parts,
  id: number,
  probe: Probe,
): void {
  const { loops } = other;
  if (loops.length === 0 || own.loops.length === 0) return;
  if (loops.length > FEW_PARTS || own.loops.length > FEW_PARTS) {
    descend(subject, own.tree, solid, other.tree, id, probe);
    return;
  }
  for (const part of own.loops) {
    for (const loop of loops) {
      if (rankPair(subject, part, solid, loop, probe) <= probe.limit) probe.visit(part, loop, solid, id);
    }
  }
}

/** Splits the larger of two trees, and enters the halves that the probe wants, the better one first. */
function descend(subject: Placed, own: Tree, solid: Placed, other: Tree, id: number, probe: Probe): void {
  // No box tells which piece is deepest in a half-plane, so all of them would be tried.
  if (probe.wantsOnlyDepth && other.maxX === FAR && !('size' in other)) own = subject.figure;
  const splitsOwn = 'size' in own && !('size' in other && other.size >= own.size);
  const fork = splitsOwn ? own : other;
  if (!('size' in fork)) {
    probe.visit(own as Loop, fork, solid, id);
    return;
  }
  const own1 = splitsOwn ? fork.first : own;
  const own2 = splitsOwn ? fork.second : own;
  const other1 = splitsOwn ? other : fork.first;
  const other2 = splitsOwn ? other : fork.second;
  const rank1 = rankPair(subject, own1, solid, other1, probe);
  const rank2 = rankPair(subject, own2, solid, other2, probe);
  if (rank2 < rank1 && rank2 <= probe.limit) descend(subject, own2, solid, other2, id, probe);
  if (rank1 <= probe.limit) descend(subject, own1, solid, other1, id, probe);
  if (rank2 >= rank1 && rank2 <= probe.limit) descend(subject, own2, solid, other2, id, probe);
}
