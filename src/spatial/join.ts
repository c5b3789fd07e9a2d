import type { Bvh } from './bvh.js';

/**
 * Every two boxes of a tree that overlap, as a flat list of index pairs. Each pair has its lesser
 * index first, and the list is in order of that and then of the other.
 */
export function overlappingPairs(tree: Bvh): Int32Array {
  const found: number[] = [];
  const stack = [0, 0];
  // Two leaves part at exactly one node.
  for (const link of tree.links) {
    if (link < 0) continue;
    stack[0] = link;
    stack[1] = link + 1;
    addPairs(tree, tree, stack, found);
  }
  const pairs = new Int32Array(found.length);
  for (let i = 0; i < found.length; i += 2) {
    pairs[i] = Math.min(found[i], found[i + 1]);
    pairs[i + 1] = Math.max(found[i], found[i + 1]);
  }
  return sortedPairs(pairs, tree.leafCount);
}

/** A flat list of pairs of indices below `count`, in order of the first index and then of the second. */
export function sortedPairs(pairs: Int32Array, count: number): Int32Array {
  return sortedBy(0, sortedBy(1, pairs, count), count);
}

/** The boxes of one tree that overlap boxes of another tree, as a flat list of pairs of indices, in no order. */
export function overlappingPairsBetween(first: Bvh, second: Bvh): number[] {
  const found: number[] = [];
  addPairs(first, second, [0, 0], found);
  return found;
}

/** Adds the pairs of overlapping leaves under the two nodes with which the stack starts. */
function addPairs(first: Bvh, second: Bvh, stack: number[], found: number[]): void {
  // The stack holds pairs of nodes whose boxes overlap. It grows by 0 or 2 for each pair that is tested, which takes no branch.
  for (let size = 2 * overlap(first.boxes, stack[0], second.boxes, stack[1]); size > 0;) {
    const b = stack[--size];
    const a = stack[--size];
    const linkA = first.links[a];
    const linkB = second.links[b];
    if (linkA < 0 && linkB < 0) {
      found.push(~linkA, ~linkB);
      continue;
    }
    // The larger of the two is split.
    const splitsA = linkA >= 0 && (linkB < 0 || first.sizeOf(a) > second.sizeOf(b));
    for (let child = 0; child < 2; child++) {
      const own = (stack[size] = splitsA ? linkA + child : a);
      const other = (stack[size + 1] = splitsA ? b : linkB + child);
      size += 2 * overlap(first.boxes, own, second.boxes, other);
    }
  }
}

/** 1 if the boxes of two nodes overlap, and 0 if they are apart or only touch. */
export function overlap(first: Float64Array, a: number, second: Float64Array, b: number): number {
  const i = 4 * a;
  const j = 4 * b;
  return (
    +(first[i] < second[j + 2]) &
    +(second[j] < first[i + 2]) &
    +(first[i + 1] < second[j + 3]) &
    +(second[j + 1] < first[i + 3])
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
