// The broad phase: finds the pairs of pieces, one of the subject and one of a collider, that a query
// has to look at. In configuration space two boxes become one, the translations at which they meet,
// and a visitor bounds how good an answer could lie in it.
import type { ConvexPiece } from '../geometry/convex-piece.js';
import type { Figure } from '../geometry/figure.js';
import type { PieceSet } from '../geometry/piece-set.js';
import { isRoundArena, type Placed } from '../geometry/placed.js';
import { QUANTUM } from '../math/tolerance.js';
import { distanceOutside } from '../spatial/box-distance.js';
import { Path } from '../spatial/traverse-path.js';
import { type Pruner, traverse, traverseBoth } from '../spatial/traverse.js';
import { maxDepthOfBox, maxDistanceOfBox } from './arena-walls.js';
import type { Colliders } from './colliders.js';
import { traversePartPairs } from './parts.js';
import { PiecePair } from './piece-pair.js';

export interface PairVisitor extends Pruner {
  /** It wants no obstacle that stays further than `reach` from the translation (x, y). This prunes the walls of arenas, which have no boxes. */
  readonly x: number;
  readonly y: number;
  readonly reach: number;
  /** Whether a half-plane may be paired with the whole subject, which is as deep in it as any piece. */
  readonly wantsOnlyDepth?: boolean;
  visit(pair: PiecePair): void;
}

/** A visitor of the pairs whose boxes come within `limit` of each other when the subject is moved by (x, y). */
export function visitorAt(x: number, y: number, limit: number, visit: PairVisitor['visit']): PairVisitor {
  return {
    x,
    y,
    // The corners of a square reach further than its sides.
    reach: Math.max(limit, Math.SQRT2 * limit),
    limit,
    takesAnyOrder: false,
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
  if (isWholePair(subject, collider)) {
    // Skip the test of their boxes: a path has a tighter one of its own.
    if (visitor instanceof Path) visitor.visit(PiecePair.ofWhole(subject, collider, id));
    else offerPair(subject, figure, collider, collider.figure, id, visitor);
    return;
  }
  if (figure.partSet ?? collider.figure.partSet) traverseCompounds(collider, id, subject, visitor);
  else traverseSimple(collider, id, subject, visitor);
}

/** Whether each shape is one convex piece, so that the two make just one pair. */
export function isWholePair(subject: Placed, collider: Placed): boolean {
  return subject.figure.isWhole && collider.figure.isWhole && !collider.isInverted;
}

/** This is a function of its own, as its closure would make every call of `traverseCollider` allocate. */
function traverseCompounds(collider: Placed, id: number, subject: Placed, visitor: PairVisitor): void {
  traversePartPairs(subject, collider, visitor, (subjectPart, colliderPart) => {
    traverseCollider(colliderPart, id, subjectPart, visitor);
  });
}

function traverseSimple(collider: Placed, id: number, subject: Placed, visitor: PairVisitor): void {
  if (isRoundArena(collider)) {
    traverseRoundWall(subject, collider, id, visitor);
    return;
  }
  const colliderSet = collider.figure.pieces(collider.isInverted);
  if (colliderSet.boundedCount > 0)
    traverseSets(subject, subject.figure.pieces(false), collider, colliderSet, id, visitor);
  if (collider.isInverted) traverseFlatWalls(subject, collider, colliderSet, id, visitor);
}

/** Shows the visitor the pairs with a collider's unbounded pieces. */
function traverseFlatWalls(
  subject: Placed,
  collider: Placed,
  { pieces, boundedCount }: PieceSet,
  id: number,
  visitor: PairVisitor,
): void {
  const { figure } = subject;
  const x = subject.offsetX + visitor.x - collider.offsetX;
  const y = subject.offsetY + visitor.y - collider.offsetY;
  const minDepth = -(figure.radius + collider.figure.radius + visitor.reach + QUANTUM);
  for (let j = boundedCount; j < pieces.length && visitor.limit > -Infinity; j++) {
    const wall = pieces[j];
    const isHalfPlane = wall.kind === 'half-plane';
    if (isHalfPlane && maxDepthOfBox(figure, wall, x, y) < minDepth) continue;
    const own = figure.isWhole ? null : figure.pieces(false).pieces;
    // No index tells which piece is deepest in a half-plane, so all of them would be tried.
    if (!own || (visitor.wantsOnlyDepth && own.length > FEW_PIECES && isHalfPlane))
      visitor.visit(new PiecePair(subject, figure, collider, wall, id));
    else for (const piece of own) offerPair(subject, piece, collider, wall, id, visitor);
  }
}

/** Likewise for a round arena. Only the corners of the subject's hull can touch its wall. */
function traverseRoundWall(subject: Placed, arena: Placed, id: number, visitor: PairVisitor): void {
  const { figure } = subject;
  const x = subject.offsetX + visitor.x - arena.offsetX;
  const y = subject.offsetY + visitor.y - arena.offsetY;
  const room = arena.figure.radius - figure.radius - visitor.reach - QUANTUM;
  if (maxDistanceOfBox(figure, arena.figure, x, y) < room) return;
  const [wall] = arena.figure.pieces(true).pieces;
  for (const corner of figure.corners.pieces) {
    if (maxDistanceOfBox(corner, wall, x, y) < room) continue;
    offerPair(subject, corner, arena, wall, id, visitor);
  }
}

/** Shows the visitor pairs of a piece from `piecesOf` the subject and an edge of a collider. A round arena has its wall in their place. */
export function traverseEdges(
  subject: Placed,
  piecesOf: (figure: Figure) => PieceSet,
  colliders: Colliders,
  visitor: PairVisitor,
): void {
  colliders.near(subject, visitor, (whole, id) => {
    traversePartPairs(subject, whole, visitor, (part, collider) => {
      if (isRoundArena(collider)) traverseRoundWall(part, collider, id, visitor);
      else traverseSets(part, piecesOf(part.figure), collider, collider.figure.edgePieces, id, visitor);
    });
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
  if (bound <= visitor.limit)
    visitor.visit(new PiecePair(subject, subjectPiece, collider, colliderPiece, id));
}

/** Shows the visitor the pairs with a collider's bounded pieces. */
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
  if (boundedCount === 0 || subjectPieces.length === 0) return;
  if (Math.max(boundedCount, subjectPieces.length) > FEW_PIECES) {
    traverseTrees(subject, subjectSet, collider, colliderSet, id, visitor);
    return;
  }
  for (const subjectPiece of subjectPieces)
    for (let j = 0; j < boundedCount; j++) offerPair(subject, subjectPiece, collider, pieces[j], id, visitor);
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
      visitor.visit(new PiecePair(subject, subjectSet.pieces[i], collider, colliderSet.pieces[j], id));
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
      visitor.visit(new PiecePair(subject, piece, collider, colliderSet.pieces[j], id));
    });
  }
}
