import type { Bvh } from './bvh.js';

/**
 * Every two boxes of a tree that overlap, as a flat list of index pairs. Each pair has its lesser
 * index first, and the list is in order of that and then of the other.
 */
export function overlappingPairs(tree: Bvh): Int32Array {
  const { boxes, links } = tree;
  const found: number[] = [];

  /** Pairs of nodes whose boxes overlap. It grows by 0 or 2 for each pair that is tested, which takes no branch. */
  const stack = [0, 0];
  // Two leaves part at exactly one node.
  for (let node = 0; node < links.length; node++) {
    if (links[node] < 0) continue;
    stack[0] = links[node];
    stack[1] = links[node] + 1;
    for (let size = 2 * overlap(boxes, stack[0], stack[1]); size > 0;) {
      const b = stack[--size];
      const a = stack[--size];
      if (links[a] < 0 && links[b] < 0) {
        found.push(Math.min(~links[a], ~links[b]), Math.max(~links[a], ~links[b]));
        continue;
      }
      // The larger of the two is split.
      const splitsA = links[a] >= 0 && (links[b] < 0 || tree.sizeOf(a) > tree.sizeOf(b));
      const whole = splitsA ? b : a;
      const first = links[splitsA ? a : b];
      for (let child = first; child < first + 2; child++) {
        stack[size] = child;
        stack[size + 1] = whole;
        size += 2 * overlap(boxes, child, whole);
      }
    }
  }

  return sortedBy(0, sortedBy(1, Int32Array.from(found), tree.leafCount), tree.leafCount);
}

/** 1 if the boxes of two nodes overlap, and 0 if they are apart or only touch. */
function overlap(boxes: Float64Array, a: number, b: number): number {
  const i = 4 * a;
  const j = 4 * b;
  return (
    +(boxes[i] < boxes[j + 2]) &
    +(boxes[j] < boxes[i + 2]) &
    +(boxes[i + 1] < boxes[j + 3]) &
    +(boxes[j + 1] < boxes[i + 3])
  );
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
