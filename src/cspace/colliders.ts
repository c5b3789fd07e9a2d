import type { Placed } from '../geometry/placed.js';
import type { Forest } from '../spatial/traverse-in-order.js';
import type { Pruner } from '../spatial/traverse.js';
import { traverseColliderParts } from './parts.js';

/** The subject and the pruner are handed back, so that the usual visitor need not be a closure. */
export type ColliderVisitor<P> = (collider: Placed, id: number, subject: Placed, pruner: P) => void;

/** Colliders that are the leaves of some trees. */
export interface IndexedColliders extends Forest {
  /** The collider at a leaf, or `null` if the query does not see it. */
  shapeAt(treeIndex: number, leaf: number): Placed | null;
}

/** One collider or many, which queries treat as their union. */
export interface Colliders {
  /** Their trees, if they have any. A cast descends those by itself, which spares it the layers of `near`. */
  readonly indexed?: IndexedColliders;
  /** Calls `visit` for at least the colliders that the pruner could want. */
  near<P extends Pruner>(subject: Placed, pruner: P, visit: ColliderVisitor<P>): void;
}

/** A collider, or one part of it, and the collider's number among its fellows. */
export interface Member {
  readonly collider: Placed;
  readonly id: number;
}

/** The order for ties: by collider, and then by part. It is 0 for the same part of the same collider. */
export function compareMembers(a: Member, b: Member): number {
  return a.id - b.id || (a.collider.partIndex ?? 0) - (b.collider.partIndex ?? 0);
}

export class OneCollider implements Colliders {
  private readonly collider: Placed;
  private readonly id: number;

  constructor(collider: Placed, id: number) {
    this.collider = collider;
    this.id = id;
  }

  near<P extends Pruner>(subject: Placed, pruner: P, visit: ColliderVisitor<P>): void {
    visit(this.collider, this.id, subject, pruner);
  }
}

export function only(collider: Placed, id = 0): Colliders {
  return new OneCollider(collider, id);
}

/** Several groups of colliders, with no index over them. */
export function allOf(groups: readonly Colliders[]): Colliders {
  return {
    near(subject, pruner, visit): void {
      for (const group of groups) group.near(subject, pruner, visit);
    },
  };
}

/** Those of the colliders that pass a test. */
export function where(colliders: Colliders, isWanted: (id: number, collider: Placed) => boolean): Colliders {
  return {
    near(subject, pruner, visit): void {
      colliders.near(subject, pruner, (collider, id) => {
        if (isWanted(id, collider)) visit(collider, id, subject, pruner);
      });
    },
  };
}

/** Those parts of the colliders that have edges, or those that have a radius. */
export function ofKind(colliders: Colliders, kind: 'flat' | 'round'): Colliders {
  return {
    near(subject, pruner, visit): void {
      colliders.near(subject, pruner, (collider, id) => {
        traverseColliderParts(collider, subject, pruner, (part) => {
          if (part.figure.radius > 0 === (kind === 'round')) visit(part, id, subject, pruner);
        });
      });
    },
  };
}
