// Given many overlapping shapes at once, the clipper works out every crossing, hidden or not: the
// square of their number. In small groups, most crossings are gone before they are ever met.
import { boxOfRing, type Ring } from '../geometry/ring.js';
import { Bvh } from '../spatial/bvh.js';
import { overlay } from './clipper.js';

/** How many shapes the clipper takes at once. */
const GROUP_SIZE = 8;

/** Combines neighbours in a list, then neighbouring results, so that none is worked on more than log n times. */
export function foldPairs(lists: Ring[][], operation: 'union' | 'intersection'): Ring[] {
  if (lists.length <= 1) return lists.at(0) ?? [];
  const half = lists.length >> 1;
  return overlay(
    operation,
    foldPairs(lists.slice(0, half), operation),
    foldPairs(lists.slice(half), operation),
  );
}

/** The union of shapes, each given by its rings. Those that follow each other should lie close together. */
export function uniteInOrder(shapes: Ring[][]): Ring[] {
  if (shapes.length <= GROUP_SIZE) return overlay('union', shapes.flat(), []);
  const half = shapes.length >> 1;
  return overlay('union', uniteInOrder(shapes.slice(0, half)), uniteInOrder(shapes.slice(half)));
}

/** Likewise for at least one shape, in any order. */
export function unite(shapes: Ring[][]): Ring[] {
  return uniteInOrder(
    Bvh.over(shapes, ([ring]) => boxOfRing(ring))
      .leaves()
      .map((index) => shapes[index]),
  );
}
