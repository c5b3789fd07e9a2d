import type { Box } from '../math/bounds.js';
import type { Bvh } from './bvh.js';

/** What steers a branch-and-bound search over boxes. */
export interface Pruner {
  /** Boxes whose bound is above this are skipped. A search lowers it as it finds better answers. */
  limit: number;
  /** The best that anything within this box could score. Lower is better. */
  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number;
}

/** Visits the leaves that the pruner wants beside the subject's box, the better child first. */
export function traverse(tree: Bvh, box: Box, pruner: Pruner, visit: (index: number) => void): void {
  const { boxes, links } = tree;
  const { minX, minY, maxX, maxY } = box;
  /** Pairs of a node and its lowerBound, put off for a better sibling. */
  const later = [0, -Infinity];
  for (let size = 2; size > 0;) {
    let lowerBound = later[--size];
    let node = later[--size] | 0;
    while (lowerBound <= pruner.limit) {
      if (links[node] < 0) {
        visit(~links[node]);
        break;
      }
      const second = tree.secondChild(node);
      const a = 4 * (node + 1);
      const b = 4 * second;
      const firstRank = pruner.lowerBound(
        boxes[a] - maxX,
        boxes[a + 1] - maxY,
        boxes[a + 2] - minX,
        boxes[a + 3] - minY,
      );
      const secondRank = pruner.lowerBound(
        boxes[b] - maxX,
        boxes[b + 1] - maxY,
        boxes[b + 2] - minX,
        boxes[b + 3] - minY,
      );
      const isFirstBetter = firstRank <= secondRank;
      const worseRank = isFirstBetter ? secondRank : firstRank;
      if (worseRank <= pruner.limit) {
        later[size++] = isFirstBetter ? second : node + 1;
        later[size++] = worseRank;
      }
      lowerBound = isFirstBetter ? firstRank : secondRank;
      node = isFirstBetter ? node + 1 : second;
    }
  }
}
