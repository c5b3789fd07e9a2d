// Finds the pairs of parts, one of the subject and one of a solid, that a query has to look at.
//
// Queries work in the space of the subject's translations. There, two boxes become one: the
// translations at which they meet. A probe ranks such boxes, and is shown the promising pairs.
import type { BoxTree } from '../loop/box-tree.js';
import type { Placed } from '../loop/figure.js';
import type { Loop } from '../loop/loop.js';
import type { Parts } from '../loop/parts.js';
import type { Box } from '../math/bounds.js';

export interface Ranker {
  /** Boxes ranked above this are skipped. A probe lowers it as it finds better answers. */
  readonly limit: number;
  /** The best that any pair within this box of translations could do. Lower is better. */
  rank(minX: number, minY: number, maxX: number, maxY: number): number;
}

export interface Probe extends Ranker {
  /** `other` is part number `index` of `solid`, and `id` is the solid's place among its fellows. */
  visit(own: Loop, other: Loop, solid: Placed, id: number, index: number): void;
}

/** The subject and the ranker are handed back, so that the usual visitor need not be a closure. */
export type Visitor<R> = (solid: Placed, id: number, subject: Placed, ranker: R) => void;

/** One solid or many, which queries treat as their union. */
export interface Solids {
  /** Calls `visit` for at least the solids that the ranker could want. */
  near<R extends Ranker>(subject: Placed, ranker: R, visit: Visitor<R>): void;
}

/** A solid and its place among its fellows. */
export interface Member {
  readonly solid: Placed;
  readonly id: number;
}

class OneSolid implements Solids {
  private readonly solid: Placed;
  private readonly id: number;

  constructor(solid: Placed, id: number) {
    this.solid = solid;
    this.id = id;
  }

  near<R extends Ranker>(subject: Placed, ranker: R, visit: Visitor<R>): void {
    visit(this.solid, this.id, subject, ranker);
  }
}

export function only(solid: Placed, id = 0): Solids {
  return new OneSolid(solid, id);
}

/** Several groups of solids, with no index over them. */
export function allOf(groups: readonly Solids[]): Solids {
  return {
    near(subject, ranker, visit): void {
      for (const group of groups) group.near(subject, ranker, visit);
    },
  };
}

/** Those of the solids whose id passes a test. */
export function where(solids: Solids, isWanted: (id: number) => boolean): Solids {
  return {
    near(subject, ranker, visit): void {
      solids.near(subject, ranker, (solid, id) => {
        if (isWanted(id)) visit(solid, id, subject, ranker);
      });
    },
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
  if (!figure.isWhole) {
    exploreParts(subject, figure.pieces(false), solid, solid.figure.pieces(solid.isInverted), id, probe);
  } else if (!solid.figure.isWhole || solid.isInverted) {
    explorePart(subject, figure, solid, solid.figure.pieces(solid.isInverted), id, probe);
  } else if (
    rankPair(probe, figure, solid.figure, solid.offsetX - subject.offsetX, solid.offsetY - subject.offsetY) <=
    probe.limit
  ) {
    probe.visit(figure, solid.figure, solid, id, 0);
  }
}

/** Shows the probe pairs of one of the subject's parts and an edge of a solid. */
export function exploreEdges(subject: Placed, own: Parts, solids: Solids, probe: Probe): void {
  solids.near(subject, probe, (solid, id) => {
    exploreParts(subject, own, solid, solid.figure.sides, id, probe);
  });
}

function rankPair(ranker: Ranker, own: Loop, other: Loop, x: number, y: number): number {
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

function exploreParts(
  subject: Placed,
  own: Parts,
  solid: Placed,
  other: Parts,
  id: number,
  probe: Probe,
): void {
  if (own.loops.length <= FEW_PARTS) {
    for (const part of own.loops) explorePart(subject, part, solid, other, id, probe);
  } else if (other.loops.length > 0) {
    descendBoth(
      own.tree,
      other.tree,
      solid.offsetX - subject.offsetX,
      solid.offsetY - subject.offsetY,
      probe,
      (i, j) => {
        probe.visit(own.loops[i], other.loops[j], solid, id, j);
      },
    );
  }
}

/** Apart from its caller, which would otherwise store its variables for the closure on every call. */
function visitorOf(
  part: Loop,
  loops: readonly Loop[],
  solid: Placed,
  id: number,
  probe: Probe,
): (index: number) => void {
  return (j) => {
    probe.visit(part, loops[j], solid, id, j);
  };
}

function explorePart(
  subject: Placed,
  part: Loop,
  solid: Placed,
  other: Parts,
  id: number,
  probe: Probe,
): void {
  const x = subject.offsetX - solid.offsetX;
  const y = subject.offsetY - solid.offsetY;
  const { loops } = other;
  if (loops.length > FEW_PARTS) {
    descend(other.tree, boxAt(part, x, y), probe, visitorOf(part, loops, solid, id, probe));
    return;
  }
  const { boxes } = other;
  const { minX, minY, maxX, maxY } = boxAt(part, x, y);
  for (let j = 0; j < loops.length; j++) {
    const rank = probe.rank(
      boxes[4 * j] - maxX,
      boxes[4 * j + 1] - maxY,
      boxes[4 * j + 2] - minX,
      boxes[4 * j + 3] - minY,
    );
    if (rank <= probe.limit) probe.visit(part, loops[j], solid, id, j);
  }
}

/** Visits the leaves that the ranker wants beside the subject's box, the better child first. */
export function descend(tree: BoxTree, box: Box, ranker: Ranker, visit: (index: number) => void): void {
  const { boxes, links } = tree;
  const { minX, minY, maxX, maxY } = box;
  /** Pairs of a node and its rank, put off for a better sibling. */
  const later = [0, -Infinity];
  for (let size = 2; size > 0;) {
    let rank = later[--size];
    let node = later[--size] | 0;
    while (rank <= ranker.limit) {
      if (links[node] < 0) {
        visit(~links[node]);
        break;
      }
      const second = tree.secondChild(node);
      const a = 4 * (node + 1);
      const b = 4 * second;
      const firstRank = ranker.rank(
        boxes[a] - maxX,
        boxes[a + 1] - maxY,
        boxes[a + 2] - minX,
        boxes[a + 3] - minY,
      );
      const secondRank = ranker.rank(
        boxes[b] - maxX,
        boxes[b + 1] - maxY,
        boxes[b + 2] - minX,
        boxes[b + 3] - minY,
      );
      const isFirstBetter = firstRank <= secondRank;
      const worseRank = isFirstBetter ? secondRank : firstRank;
      if (worseRank <= ranker.limit) {
        later[size++] = isFirstBetter ? second : node + 1;
        later[size++] = worseRank;
      }
      rank = isFirstBetter ? firstRank : secondRank;
      node = isFirstBetter ? node + 1 : second;
    }
  }
}

/** Likewise for pairs of leaves. (x, y) is where the other tree stands, seen from the first. */
function descendBoth(
  own: BoxTree,
  other: BoxTree,
  x: number,
  y: number,
  ranker: Ranker,
  visit: (i: number, j: number) => void,
): void {
  const a = own.boxes;
  const b = other.boxes;
  const rankOf = (i: number, j: number): number =>
    ranker.rank(
      b[4 * j] - a[4 * i + 2] + x,
      b[4 * j + 1] - a[4 * i + 3] + y,
      b[4 * j + 2] - a[4 * i] + x,
      b[4 * j + 3] - a[4 * i + 1] + y,
    );

  const enter = (i: number, j: number): void => {
    const splitsOwn = own.links[i] >= 0 && (other.links[j] < 0 || own.sizeOf(i) > other.sizeOf(j));
    if (!splitsOwn && other.links[j] < 0) {
      visit(~own.links[i], ~other.links[j]);
      return;
    }
    const i1 = splitsOwn ? i + 1 : i;
    const j1 = splitsOwn ? j : j + 1;
    const i2 = splitsOwn ? own.secondChild(i) : i;
    const j2 = splitsOwn ? j : other.secondChild(j);
    const firstRank = rankOf(i1, j1);
    const secondRank = rankOf(i2, j2);
    if (secondRank < firstRank && secondRank <= ranker.limit) enter(i2, j2);
    if (firstRank <= ranker.limit) enter(i1, j1);
    if (secondRank >= firstRank && secondRank <= ranker.limit) enter(i2, j2);
  };
  if (rankOf(0, 0) <= ranker.limit) enter(0, 0);
}
