// The broad phase: finds the pairs of pieces, one of the subject and one of a solid, that a query
// has to look at. In configuration space two boxes become one, the translations at which they meet,
// and a visitor bounds how good an answer could lie in it.
import { type ConvexPiece, supportDistance } from '../geometry/convex-piece.js';
import type { PieceSet } from '../geometry/piece-set.js';
import { isRoundArena, type Placed } from '../geometry/placed.js';
import { lengthOf } from '../math/portable.js';
import { distanceOutside } from '../spatial/box-distance.js';
import { Path } from '../spatial/traverse-path.js';
import { type Pruner, traverse, traverseBoth } from '../spatial/traverse.js';
import type { Solids } from './solids.js';

export interface PairVisitor extends Pruner {
  /** Whether a half-plane may be paired with the whole subject, which is as deep in it as any piece. */
  readonly wantsOnlyDepth?: boolean;
  visit(subjectPiece: ConvexPiece, solidPiece: ConvexPiece, solid: Placed, id: number): void;
}

/** A visitor of the pairs whose boxes come within `limit` of each other when the subject is moved by (x, y). */
export function visitorAt(x: number, y: number, limit: number, visit: PairVisitor['visit']): PairVisitor {
  return {
    limit,
    lowerBound: (minX, minY, maxX, maxY) => distanceOutside(x, y, minX, minY, maxX, maxY),
    visit,
  };
}

/** Whether a pair of pieces stay further than a path's margin to one side of each other, all along its line. */
export function passesBeside(
  { x, y, dx, dy, margin }: Path,
  subject: Placed,
  subjectPiece: ConvexPiece,
  solid: Placed,
  solidPiece: ConvexPiece,
): boolean {
  if (solidPiece.kind !== 'polygon' || isRoundArena(solid)) return false;
  // Lengths are to the left of the path, and in multiples of its speed.
  const radius = subject.figure.radius + solid.figure.radius;
  const reach = margin * (Math.abs(dx) + Math.abs(dy)) + (radius > 0 ? radius * lengthOf(dx, dy) : 0);
  const shift = (solid.offsetY - subject.offsetY - y) * dx - (solid.offsetX - subject.offsetX - x) * dy;
  // Only the side that the solid's first corner is on can clear.
  const corner =
    (solidPiece.edges[1] - subjectPiece.edges[1]) * dx - (solidPiece.edges[0] - subjectPiece.edges[0]) * dy;
  const side = shift + corner > 0 ? 1 : -1;
  const gap =
    side * shift -
    supportDistance(solidPiece, side * dy, -side * dx) -
    supportDistance(subjectPiece, -side * dy, side * dx);
  return gap > reach;
}

/** Up to this many pieces, a plain loop beats building and walking a tree. */
const FEW_PIECES = 24;

/** Shows the visitor pairs of convex pieces. */
export function traversePieces(subject: Placed, solids: Solids, visitor: PairVisitor): void {
  solids.near(subject, visitor, traverseSolid);
}

/** Likewise for one solid. */
export function traverseSolid(solid: Placed, id: number, subject: Placed, visitor: PairVisitor): void {
  const { figure } = subject;
  if (figure.isWhole && solid.figure.isWhole && !solid.isInverted) {
    // Skip the test of their boxes: a path has a tighter one of its own.
    if (visitor instanceof Path) visitor.visit(figure, solid.figure, solid, id);
    else offerPair(subject, figure, solid, solid.figure, id, visitor);
  } else if (isRoundArena(solid)) {
    traverseRoundArena(subject, solid, id, visitor);
  } else {
    traverseSets(subject, figure.pieces(false), solid, solid.figure.pieces(solid.isInverted), id, visitor);
  }
}

/** Shows the visitor pairs of one of `subjectSet` and an edge of a solid. */
export function traverseEdges(
  subject: Placed,
  subjectSet: PieceSet,
  solids: Solids,
  visitor: PairVisitor,
): void {
  solids.near(subject, visitor, (solid, id) => {
    if (isRoundArena(solid)) traverseRoundArena(subject, solid, id, visitor);
    else traverseSets(subject, subjectSet, solid, solid.figure.edgePieces, id, visitor);
  });
}

/** The arena has no pieces and no box. Its core is paired with each corner of the subject's hull. */
function traverseRoundArena(subject: Placed, solid: Placed, id: number, visitor: PairVisitor): void {
  for (const corner of subject.figure.corners.pieces) visitor.visit(corner, solid.figure, solid, id);
}

function offerPair(
  subject: Placed,
  subjectPiece: ConvexPiece,
  solid: Placed,
  solidPiece: ConvexPiece,
  id: number,
  visitor: PairVisitor,
): void {
  const x = solid.offsetX - subject.offsetX;
  const y = solid.offsetY - subject.offsetY;
  const radius = subject.figure.radius + solid.figure.radius;
  const bound = visitor.lowerBound(
    solidPiece.minX - subjectPiece.maxX + x - radius,
    solidPiece.minY - subjectPiece.maxY + y - radius,
    solidPiece.maxX - subjectPiece.minX + x + radius,
    solidPiece.maxY - subjectPiece.minY + y + radius,
  );
  if (bound <= visitor.limit) visitor.visit(subjectPiece, solidPiece, solid, id);
}

function traverseSets(
  subject: Placed,
  subjectSet: PieceSet,
  solid: Placed,
  solidSet: PieceSet,
  id: number,
  visitor: PairVisitor,
): void {
  const subjectPieces = subjectSet.pieces;
  const { pieces, boundedCount } = solidSet;
  const isIndexed =
    boundedCount > 0 && subjectPieces.length > 0 && Math.max(boundedCount, subjectPieces.length) > FEW_PIECES;
  if (isIndexed) traverseTrees(subject, subjectSet, solid, solidSet, id, visitor);
  // No box tells which piece is deepest in a half-plane, so all of them would be tried.
  const takesWhole = visitor.wantsOnlyDepth && subjectPieces.length > FEW_PIECES;
  for (const subjectPiece of takesWhole ? [subject.figure] : subjectPieces) {
    for (let j = isIndexed ? boundedCount : 0; j < pieces.length; j++)
      offerPair(subject, subjectPiece, solid, pieces[j], id, visitor);
  }
}

function traverseTrees(
  subject: Placed,
  subjectSet: PieceSet,
  solid: Placed,
  solidSet: PieceSet,
  id: number,
  visitor: PairVisitor,
): void {
  const x = solid.offsetX - subject.offsetX;
  const y = solid.offsetY - subject.offsetY;
  const radius = subject.figure.radius + solid.figure.radius;
  if (subjectSet.pieces.length > FEW_PIECES) {
    const shift = { minX: x - radius, minY: y - radius, maxX: x + radius, maxY: y + radius };
    traverseBoth(subjectSet.tree, solidSet.tree, shift, visitor, (i, j) => {
      visitor.visit(subjectSet.pieces[i], solidSet.pieces[j], solid, id);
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
    traverse(solidSet.tree, box, visitor, (j) => {
      visitor.visit(piece, solidSet.pieces[j], solid, id);
    });
  }
}
