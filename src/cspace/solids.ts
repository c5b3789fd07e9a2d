import type { Placed } from '../geometry/placed.js';
import type { Pruner } from '../spatial/traverse.js';

/** The subject and the pruner are handed back, so that the usual visitor need not be a closure. */
export type SolidVisitor<P> = (solid: Placed, id: number, subject: Placed, pruner: P) => void;

/** One solid or many, which queries treat as their union. */
export interface Solids {
  /** Calls `visit` for at least the solids that the pruner could want. */
  near<P extends Pruner>(subject: Placed, pruner: P, visit: SolidVisitor<P>): void;
}

/** A solid and its number among its fellows. Ties go to the lesser number. */
export interface Member {
  readonly solid: Placed;
  readonly id: number;
}

export class OneSolid implements Solids {
  private readonly solid: Placed;
  private readonly id: number;

  constructor(solid: Placed, id: number) {
    this.solid = solid;
    this.id = id;
  }

  near<P extends Pruner>(subject: Placed, pruner: P, visit: SolidVisitor<P>): void {
    visit(this.solid, this.id, subject, pruner);
  }
}

export function only(solid: Placed, id = 0): Solids {
  return new OneSolid(solid, id);
}

/** Several groups of solids, with no index over them. */
export function allOf(groups: readonly Solids[]): Solids {
  return {
    near(subject, pruner, visit): void {
      for (const group of groups) group.near(subject, pruner, visit);
    },
  };
}

/** Those of the solids that pass a test. */
export function where(solids: Solids, isWanted: (id: number, solid: Placed) => boolean): Solids {
  return {
    near(subject, pruner, visit): void {
      solids.near(subject, pruner, (solid, id) => {
        if (isWanted(id, solid)) visit(solid, id, subject, pruner);
      });
    },
  };
}

/** Those of the solids that have edges, or those that have a radius. */
export function ofKind(solids: Solids, kind: 'flat' | 'round'): Solids {
  return where(solids, (_, { figure }) => figure.radius > 0 === (kind === 'round'));
}
