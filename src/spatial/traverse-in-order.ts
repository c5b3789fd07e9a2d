import FlatQueue from 'flatqueue';
import type { Box } from '../math/bounds.js';
import { ANGLE_NOISE, MAX_NOISE } from '../math/tolerance.js';
import type { Bvh } from './bvh.js';
import { sortFew } from './sort.js';
import type { Pruner } from './traverse.js';

/** Several trees, whose leaves all have different ids. */
export interface Forest {
  readonly treeCount: number;
  treeAt(index: number): Bvh;
  idAt(treeIndex: number, leaf: number): number;
}

/**
 * Like `traverse`, for several trees at once. It visits leaves by their bounds, and equal ones by their ids.
 * That order depends only on the leaves, and not on how the trees group them. So does the result of a search, to the last bit.
 */
export function traverseInOrder(
  forest: Forest,
  { minX, minY, maxX, maxY }: Box,
  pruner: Pruner,
  visit: (treeIndex: number, leafIndex: number) => void,
): void {
  /** It holds `node * count + treeIndex`. */
  const queue = new FlatQueue<number>();
  const count = forest.treeCount;
  const offer = (treeIndex: number, node: number): void => {
    const { boxes, links } = forest.treeAt(treeIndex);
    const at = 4 * node;
    const own = pruner.lowerBound(
      boxes[at] - maxX,
      boxes[at + 1] - maxY,
      boxes[at + 2] - minX,
      boxes[at + 3] - minY,
    );
    // An inner node goes a little early, so that it is opened before any leaf that ties with one of its own, rounding and all.
    const bound = links[node] < 0 ? own : own - MAX_NOISE - Math.abs(own) * ANGLE_NOISE;
    if (bound <= pruner.limit && own < Infinity) queue.push(node * count + treeIndex, bound);
  };
  const leafOf = (entry: number): number => ~forest.treeAt(entry % count).links[Math.floor(entry / count)];
  const byId = (a: number, b: number): number =>
    forest.idAt(a % count, leafOf(a)) - forest.idAt(b % count, leafOf(b));

  for (let treeIndex = 0; treeIndex < count; treeIndex++) offer(treeIndex, 0);
  for (
    let bound = queue.peekValue();
    bound !== undefined && bound <= pruner.limit;
    bound = queue.peekValue()
  ) {
    const tied: number[] = [];
    while (queue.peekValue() === bound) {
      const entry = queue.pop() as number;
      const link = ~leafOf(entry);
      if (link < 0) tied.push(entry);
      else for (let child = link; child < link + 2; child++) offer(entry % count, child);
    }
    for (const entry of sortFew(tied, byId)) if (bound <= pruner.limit) visit(entry % count, leafOf(entry));
  }
}
