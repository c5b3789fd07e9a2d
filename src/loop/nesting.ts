import { type Edge, findCrossing, type Flaw, flawAt } from './crossings.js';
import type { Ring } from './ring.js';

function isSolidAbove(edge: Edge): boolean {
  return edge.from === edge.left;
}

/**
 * The first flaw, or `null`. A ring may not cross or touch itself. Different rings must nest so
 * that solid and space alternate. They may touch at points, and may leave the far outside solid,
 * unless told otherwise.
 */
export function findFlaw(rings: readonly Ring[], { mayTouch = true, isBounded = false } = {}): Flaw | null {
  let outermost: Edge | undefined;
  let badNesting: Flaw | null = null;
  const flaw = findCrossing(rings, {
    // A ring may pass a point once: through a vertex, or along an edge.
    touch(point, passes): Flaw | null {
      passes.sort((a, b) => a.ring - b.ring);
      const again = passes.findIndex((pass, i) => i > 0 && (!mayTouch || pass.ring === passes[i - 1].ring));
      return again < 0 ? null : flawAt('touches', point, passes[again - 1], passes[again]);
    },
    stack(point, edge, below): void {
      outermost ??= edge;
      if (isSolidAbove(edge) !== (below ? !isSolidAbove(below) : isBounded || isSolidAbove(outermost)))
        badNesting ??= flawAt('nests', point, (below ?? outermost).from, edge.from);
    },
  });
  // A crossing upsets the alternation too, and is the more useful thing to report.
  return flaw ?? badNesting;
}
