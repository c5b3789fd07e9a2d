import type { Bvh } from './bvh.js';

/**
 * Every two boxes of a tree that overlap, as a flat list of index pairs. Each pair has its lesser
 * index first, and the list is in order of that and then of the other.
 */
export function overlappingPairs(tree: Bvh): Int32Array {
  const { boxes, links } = tree;
  const found: number[] = [];

  /** Each leaf under `a` against each under `b`. */
  const join = (a: number, b: number): void => {
    const i = 4 * a;
    const j = 4 * b;
    if (
      +(boxes[i] >= boxes[j + 2]) |
      +(boxes[j] >= boxes[i + 2]) |
      +(boxes[i + 1] >= boxes[j + 3]) |
      +(boxes[j + 1] >= boxes[i + 3])
    )
      return;
    if (links[a] >= 0 && (links[b] < 0 || tree.sizeOf(a) > tree.sizeOf(b))) {
      join(a + 1, b);
      join(tree.secondChild(a), b);
    } else if (links[b] >= 0) {
      join(a, b + 1);
      join(a, tree.secondChild(b));
    } else {
      found.push(Math.min(~links[a], ~links[b]), Math.max(~links[a], ~links[b]));
    }
  };
  // Two leaves part at exactly one node.
  for (let node = 0; node < links.length; node++)
    if (links[node] >= 0) join(node + 1, tree.secondChild(node));

  const count = (links.length + 1) / 2;
  return sortedBy(0, sortedBy(1, Int32Array.from(found), count), count);
}

/** A stable counting sort of pairs by their first or second index, which is below `count`. */
function sortedBy(side: number, pairs: Int32Array, count: number): Int32Array {
  const starts = new Int32Array(count + 1);
  for (let i = 0; i < pairs.length; i += 2) starts[pairs[i + side] + 1] += 2;
  for (let index = 0; index < count; index++) starts[index + 1] += starts[index];
  const sorted = new Int32Array(pairs.length);
  for (let i = 0; i < pairs.length; i += 2) {
    const to = starts[pairs[i + side]];
    starts[pairs[i + side]] += 2;
    sorted[to] = pairs[i];
    sorted[to + 1] = pairs[i + 1];
  }
  return sorted;
}
