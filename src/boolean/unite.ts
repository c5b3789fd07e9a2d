// The union of many solids. Taken all at once, those that lie in a pile would cross the square of their number times, and
// nearly all of that is hidden. So each pile is united first. Solids that lie side by side are quicker all at once.
import { boxOf } from '../geometry/box-of.js';
import { type Placed } from '../geometry/placed.js';
import { Bvh } from '../spatial/bvh.js';
import { cancelSharedEdges } from './graph/shared-edges.js';
import { isPositive, overlay, overlayShapes } from './overlay.js';

/** Up to this many solids are always taken at once. */
const FEW_SOLIDS = 6;

/** Solids are a pile if their boxes together have this many times the area of the box around them all. */
const PILE_DEPTH = 3;

/** All that is solid in any of some shapes. Their radii are ignored. */
export function unite(given: readonly Placed[]): Placed {
  if (given.length <= FEW_SOLIDS) return uniteAtOnce(given);
  const solids = given.filter(({ figure }) => !figure.isEmpty);
  if (solids.length < given.length)
    return uniteAtOnce([unite(solids), ...given.filter(isEverywhere).slice(0, 1)]);
  const tree = Bvh.over(solids, (solid) => boxOf(solid));
  const waiting: Placed[] = [];
  /** Adds the solids under a node to those that wait, with each pile as one. It gives the sum of their boxes' areas. */
  const gather = (node: number): number => {
    const [link, area, start] = [tree.links[node], tree.areaOf(node), waiting.length];
    if (link < 0) {
      waiting.push(solids[~link]);
      return area;
    }
    const sum = gather(link) + gather(link + 1);
    if (node === 0 || waiting.length - start <= FEW_SOLIDS || sum <= PILE_DEPTH * area) return sum;
    const pile = waiting.splice(start);
    const united = uniteAtOnce(pile);
    waiting.push(united);
    // Rings that lie within each other are no pile, although their boxes are.
    const hidesNothing =
      pile.reduce((count, { figure }) => count + figure.edgeCount, 0) === united.figure.edgeCount;
    return hidesNothing ? united.figure.measures.area : area;
  };
  gather(0);
  return uniteAtOnce(waiting);
}

function isEverywhere({ figure, isInverted }: Placed): boolean {
  return isInverted && figure.isEmpty;
}

function uniteAtOnce(solids: readonly Placed[]): Placed {
  if (solids.length <= 4 * FEW_SOLIDS) return overlayShapes(solids, () => 1, isPositive);
  return overlay((lines) => {
    for (const solid of solids) lines.addShape(solid, 1);
    cancelSharedEdges(lines);
  }, isPositive);
}
