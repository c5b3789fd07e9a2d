// The broad phase: finds the pairs of pieces, one of the subject and one of a collider, that a query
// has to look at. In configuration space two boxes become one, the translations at which they meet,
// and a visitor bounds how good an answer could lie in it.
import type { ConvexPiece } from '../geometry/convex-piece.js';
import type { Figure } from '../geometry/figure.js';
import type { PieceSet } from '../geometry/piece-set.js';
import { isRoundArena, type Placed } from '../geometry/placed.js';
import { distanceOutside } from '../spatial/box-distance.js';
import { Path } from '../spatial/traverse-path.js';
import { type Pruner, traverse, traverseBoth } from '../spatial/traverse.js';
import type { Colliders } from './colliders.js';

export interface PairVisitor extends Pruner {
  /** Whether a half-plane may be paired with the whole subject, which is as deep in it as any piece. */
  readonly wantsOnlyDepth?: boolean;
  visit(subjectPiece: ConvexPiece, colliderPiece: ConvexPiece, collider: Placed, id: number): void;
}

/** A visitor of the pairs whose boxes come within `limit` of each other when the subject is moved by (x, y). */
export function visitorAt(x: number, y: number, limit: number, visit: PairVisitor['visit']): PairVisitor {
  return {
    limit,
    lowerBound: (minX, minY, maxX, maxY) => distanceOutside(x, y, minX, minY, maxX, maxY),
    visit,
  };
}

/** Up to this many pieces, a plain loop beats building and walking a tree. */
const FEW_PIECES = 24;

/** Shows the visitor pairs of convex pieces. */
export function traversePieces(subject: Placed, colliders: Colliders, visitor: PairVisitor): void {
  colliders.near(subject, visitor, traverseCollider);
}

/** Likewise for one collider. */
export function traverseCollider(collider: Placed, id: number, subject: Placed, visitor: PairVisitor): void {
  const { figure } = subject;
  if (figure.isWhole && collider.figure.isWhole && !collider.isInverted) {
    // Skip the test of their boxes: a path has a tighter one of its own.
    if (visitor instanceof Path) visitor.visit(figure, collider.figure, collider, id);
    else offerPair(subject, figure, collider, collider.figure, id, visitor);
  } else {
    const colliderSet = collider.figure.pieces(collider.isInverted);
    traverseSets(subject, piecesAgainst(figure, collider), collider, colliderSet, id, visitor);
  }
}

/** The subject's pieces that pair with a collider's. Only the corners of its hull can touch a round arena. */
function piecesAgainst(subject: Figure, collider: Placed): PieceSet {
  return isRoundArena(collider) ? subject.corners : subject.pieces(false);
}

/** Shows the visitor pairs of one of `subjectSet` and an edge of a collider. A round arena has its wall in their place. */
export function traverseEdges(
  subject: Placed,
  subjectSet: PieceSet,
  colliders: Colliders,
  visitor: PairVisitor,
): void {
  colliders.near(subject, visitor, (collider, id) => {
    if (isRoundArena(collider)) traverseCollider(collider, id, subject, visitor);
    else traverseSets(subject, subjectSet, collider, collider.figure.edgePieces, id, visitor);
  });
}

function offerPair(
  subject: Placed,
  subjectPiece: ConvexPiece,
  collider: Placed,
  colliderPiece: ConvexPiece,
  id: number,
  visitor: PairVisitor,
): void {
  const x = collider.offsetX - subject.offsetX;
  const y = collider.offsetY - subject.offsetY;
  const radius = subject.figure.radius + collider.figure.radius;
  const bound = visitor.lowerBound(
    colliderPiece.minX - subjectPiece.maxX + x - radius,
    colliderPiece.minY - subjectPiece.maxY + y - radius,
    colliderPiece.maxX - subjectPiece.minX + x + radius,
    colliderPiece.maxY - subjectPiece.minY + y + radius,
  );
  if (bound <= visitor.limit) visitor.visit(subjectPiece, colliderPiece, collider, id);
}

function traverseSets(
  subject: Placed,
  subjectSet: PieceSet,
  collider: Placed,
  colliderSet: PieceSet,
  id: number,
  visitor: PairVisitor,
): void {
  const subjectPieces = subjectSet.pieces;
  const { pieces, boundedCount } = colliderSet;
  const isIndexed =
    boundedCount > 0 && subjectPieces.length > 0 && Math.max(boundedCount, subjectPieces.length) > FEW_PIECES;
  if (isIndexed) traverseTrees(subject, subjectSet, collider, colliderSet, id, visitor);
  // No box tells which piece is deepest in a half-plane, so all of them would be tried.
  const takesWhole =
    visitor.wantsOnlyDepth && subjectPieces.length > FEW_PIECES && pieces.at(-1)?.kind === 'half-plane';
  for (const subjectPiece of takesWhole ? [subject.figure] : subjectPieces) {
    for (let j = isIndexed ? boundedCount : 0; j < pieces.length; j++)
      offerPair(subject, subjectPiece, collider, pieces[j], id, visitor);
  }
}

function traverseTrees(
  subject: Placed,
  subjectSet: PieceSet,
  collider: Placed,
  colliderSet: PieceSet,
  id: number,
  visitor: PairVisitor,
): void {
  const x = collider.offsetX - subject.offsetX;
  const y = collider.offsetY - subject.offsetY;
  const radius = subject.figure.radius + collider.figure.radius;
  if (subjectSet.pieces.length > FEW_PIECES) {
    const shift = { minX: x - radius, minY: y - radius, maxX: x + radius, maxY: y + radius };
    traverseBoth(subjectSet.tree, colliderSet.tree, shift, visitor, (i, j) => {
      visitor.visit(subjectSet.pieces[i], colliderSet.pieces[j], collider, id);
    });
    return;
  }
  for (const piece of subjectSet.pieces) {
    const box = {
      minX: piece.minX - x - radius,
      minY: piece.minY - y - radius,
      maxX: piece.maxX - x + radius,
      maxY: piece.maxY - y + radius,
    };
    traverse(colliderSet.tree, box, visitor, (j) => {
      visitor.visit(piece, colliderSet.pieces[j], collider, id);
    });
  }
}
