import type { BoxTree } from '../loop/box-tree.js';
import type { Box } from '../math/bounds.js';
import type { Ranker } from '../query/explore.js';

/** Visits the leaves that the ranker wants beside the subject's box, the better child first. */
export function descend(tree: BoxTree, box: Box, ranker: Ranker, visit: (index: number) => void): void {
  const { boxes, links } = tree;
  const { minX, minY, maxX, maxY } = box;
  /** Pairs of a node and its rank, put off for a better sibling. */
  const later = [0, -Infinity];
  for (let size = 2; size > 0;) {
    let rank = later[--size];
    let node = later[--size] | 0;
    while (rank <= ranker.limit) {
      if (links[node] < 0) {
        visit(~links[node]);
        break;
      }
      const second = tree.secondChild(node);
      const a = 4 * (node + 1);
      const b = 4 * second;
      const firstRank = ranker.rank(
        boxes[a] - maxX,
        boxes[a + 1] - maxY,
        boxes[a + 2] - minX,
        boxes[a + 3] - minY,
      );
      const secondRank = ranker.rank(
        boxes[b] - maxX,
        boxes[b + 1] - maxY,
        boxes[b + 2] - minX,
        boxes[b + 3] - minY,
      );
      const isFirstBetter = firstRank <= secondRank;
      const worseRank = isFirstBetter ? secondRank : firstRank;
      if (worseRank <= ranker.limit) {
        later[size++] = isFirstBetter ? second : node + 1;
        later[size++] = worseRank;
      }
      rank = isFirstBetter ? firstRank : secondRank;
      node = isFirstBetter ? node + 1 : second;
    }
  }
}
