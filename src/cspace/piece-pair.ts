import type { ConvexPiece } from '../geometry/convex-piece.js';
import type { Placed } from '../geometry/placed.js';
import { compareMembers, type Member } from './colliders.js';

/** A convex piece of a subject and one of a collider, each with the shape that it belongs to. Of a compound, that shape is one part. */
export class PiecePair implements Member {
  readonly subject: Placed;
  readonly subjectPiece: ConvexPiece;
  readonly collider: Placed;
  readonly colliderPiece: ConvexPiece;
  readonly id: number;

  constructor(
    subject: Placed,
    subjectPiece: ConvexPiece,
    collider: Placed,
    colliderPiece: ConvexPiece,
    id: number,
  ) {
    this.subject = subject;
    this.subjectPiece = subjectPiece;
    this.collider = collider;
    this.colliderPiece = colliderPiece;
    this.id = id;
  }

  /** The pair of two convex shapes, each of which is its own piece. */
  static ofWhole(subject: Placed, collider: Placed, id = 0): PiecePair {
    return new PiecePair(subject, subject.figure, collider, collider.figure, id);
  }

  // These are worked out on demand, because V8 would allocate each stored number apart.

  /** The sum of the two pieces' radii. */
  get radii(): number {
    return this.subject.figure.radius + this.collider.figure.radius;
  }

  /** The collider's position less the subject's. Adding it takes a point of the collider's piece into the subject's coordinates. */
  get offsetX(): number {
    return this.collider.offsetX - this.subject.offsetX;
  }

  get offsetY(): number {
    return this.collider.offsetY - this.subject.offsetY;
  }

  /** Whether another pair of the same query is made of the same pieces. */
  isSamePair(other: PiecePair): boolean {
    return (
      isSamePiece(this.colliderPiece, other.colliderPiece) &&
      isSamePiece(this.subjectPiece, other.subjectPiece) &&
      this.subject.partIndex === other.subject.partIndex &&
      compareMembers(this, other) === 0
    );
  }
}

/** Each visit to a part of an inflated compound makes a new figure, but all of those share their edges. */
function isSamePiece(a: ConvexPiece, b: ConvexPiece): boolean {
  return a.edges === b.edges;
}
