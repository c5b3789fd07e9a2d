// Finds the pairs of parts, one of the subject and one of a solid, that a query has to look at.
//
// Queries work in the space of the subject's translations. There, two boxes become one: the
// translations at which they meet. A visitor ranks such boxes, and is shown the promising pairs.
import type { ConvexPiece } from '../geometry/convex-piece.js';
import type { PieceSet, Tree } from '../geometry/piece-set.js';
import type { Placed } from '../geometry/placed.js';
import type { Box } from '../math/bounds.js';
import type { Vec2 } from '../math/vec2.js';
import { distanceOutside, timeToBox } from '../spatial/box-distance.js';
import type { Pruner } from '../spatial/traverse.js';
import type { Solids } from './solids.js';

export interface PairVisitor extends Pruner {
  /** Whether a half-plane may be paired with the whole subject, which is as deep in it as any piece. */
  readonly wantsOnlyDepth?: boolean;
  /** `other` is a part of `solid`, and `id` is the solid's place among its fellows. */
  visit(own: ConvexPiece, other: ConvexPiece, solid: Placed, id: number): void;
}

/** A visitor for the pairs whose boxes come within `limit` of each other when the subject is moved by (x, y). */
export function visitorAt(x: number, y: number, limit: number, visit: PairVisitor['visit']): PairVisitor {
  return {
    limit,
    lowerBound: (minX, minY, maxX, maxY) => distanceOutside(x, y, minX, minY, maxX, maxY),
    visit,
  };
}

/** A visitor that ranks pairs by when their boxes come within `margin`, as the subject moves along a direction. */
export function visitorAlong(
  { x, y }: Vec2,
  margin: number,
  limit: number,
  visit: PairVisitor['visit'],
): PairVisitor {
  return {
    limit,
    lowerBound: (minX, minY, maxX, maxY) =>
      timeToBox(x, y, minX - margin, minY - margin, maxX + margin, maxY + margin),
    visit,
  };
}

/** Up to this many parts, a plain loop beats building and walking a tree. */
const FEW_PARTS = 24;

/** Shows the visitor pairs of convex pieces. */
export function traversePieces(subject: Placed, solids: Solids, visitor: PairVisitor): void {
  solids.near(subject, visitor, traverseSolid);
}

/** Likewise for one solid. */
export function traverseSolid(solid: Placed, id: number, subject: Placed, visitor: PairVisitor): void {
  const { figure } = subject;
  if (!figure.isWhole || !solid.figure.isWhole || solid.isInverted) {
    traverseSets(subject, figure.pieces(false), solid, solid.figure.pieces(solid.isInverted), id, visitor);
  } else if (pairBound(subject, figure, solid, solid.figure, visitor) <= visitor.limit) {
    visitor.visit(figure, solid.figure, solid, id);
  }
}

/** Shows the visitor pairs of one of the subject's parts and an edge of a solid. */
export function traverseEdges(subject: Placed, own: PieceSet, solids: Solids, visitor: PairVisitor): void {
  solids.near(subject, visitor, (solid, id) => {
    traverseSets(subject, own, solid, solid.figure.sides, id, visitor);
  });
}

function pairBound(subject: Placed, own: Box, solid: Placed, other: Box, pruner: Pruner): number {
  const x = solid.offsetX - subject.offsetX;
  const y = solid.offsetY - subject.offsetY;
  return pruner.lowerBound(
    other.minX - own.maxX + x,
    other.minY - own.maxY + y,
    other.maxX - own.minX + x,
    other.maxY - own.minY + y,
  );
}

export function traverseSets(
  subject: Placed,
  own: PieceSet,
  solid: Placed,
  other: PieceSet,
  id: number,
  visitor: PairVisitor,
): void {
  const { pieces } = other;
  if (pieces.length === 0 || own.pieces.length === 0) return;
  if (pieces.length > FEW_PARTS || own.pieces.length > FEW_PARTS) {
    descend(subject, own.tree, solid, other.tree, id, visitor);
    return;
  }
  for (const part of own.pieces) {
    for (const loop of pieces) {
      if (pairBound(subject, part, solid, loop, visitor) <= visitor.limit)
        visitor.visit(part, loop, solid, id);
    }
  }
}

/** Splits the larger of two trees, and enters the halves that the visitor wants, the better one first. */
function descend(
  subject: Placed,
  own: Tree,
  solid: Placed,
  other: Tree,
  id: number,
  visitor: PairVisitor,
): void {
  // No box tells which piece is deepest in a half-plane, so all of them would be tried.
  if (visitor.wantsOnlyDepth && !('size' in other) && other.kind !== 'polygon') own = subject.figure;
  const splitsOwn = 'size' in own && !('size' in other && other.size >= own.size);
  const fork = splitsOwn ? own : other;
  if (!('size' in fork)) {
    visitor.visit(own as ConvexPiece, fork, solid, id);
    return;
  }
  const own1 = splitsOwn ? fork.first : own;
  const own2 = splitsOwn ? fork.second : own;
  const other1 = splitsOwn ? other : fork.first;
  const other2 = splitsOwn ? other : fork.second;
  const rank1 = pairBound(subject, own1, solid, other1, visitor);
  const rank2 = pairBound(subject, own2, solid, other2, visitor);
  if (rank2 < rank1 && rank2 <= visitor.limit) descend(subject, own2, solid, other2, id, visitor);
  if (rank1 <= visitor.limit) descend(subject, own1, solid, other1, id, visitor);
  if (rank2 >= rank1 && rank2 <= visitor.limit) descend(subject, own2, solid, other2, id, visitor);
}
