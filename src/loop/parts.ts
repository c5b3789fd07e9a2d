import type { Box } from '../math/bounds.js';
import { FAR } from '../math/tolerance.js';
import type { Loop } from './loop.js';

/** Two trees, and the box around both. */
export interface Fork extends Box {
  /** Half the perimeter of the box. Only a fork has it, so it tells a fork from a loop. */
  readonly size: number;
  readonly first: Tree;
  readonly second: Tree;
}

/**
 * Loops, grouped by where they lie. A `BoxTree` is leaner and faster to build, but its code would
 * add a kilobyte to the bundle of everyone who imports `Polygon`.
 */
export type Tree = Fork | Loop;

/** The convex pieces of a solid, or its edges, with an index that is built on first use. */
export class Parts {
  readonly loops: readonly Loop[];
  #tree: Tree | undefined;

  constructor(loops: readonly Loop[]) {
    this.loops = loops;
  }

  /** There must be at least one loop. */
  get tree(): Tree {
    return (this.#tree ??= treeOf(this.loops));
  }
}

/** A split must leave each side this share at least, which keeps the depth logarithmic. */
const FAIR_SHARE = 1 / 32;

function treeOf(loops: readonly Loop[]): Tree {
  const { length } = loops;
  if (length === 1) return loops[0];
  let { minX, minY, maxX, maxY } = loops[0];
  for (const loop of loops) {
    minX = Math.min(minX, loop.minX);
    minY = Math.min(minY, loop.minY);
    maxX = Math.max(maxX, loop.maxX);
    maxY = Math.max(maxY, loop.maxY);
  }
  let first: Loop[] = [];
  let second: Loop[] = [];
  for (const loop of loops) {
    const isLow =
      maxX - minX > maxY - minY ? loop.minX + loop.maxX < minX + maxX : loop.minY + loop.maxY < minY + maxY;
    (isLow ? first : second).push(loop);
  }
  // Loops that follow each other mostly lie close together, so their order serves where their middles do not.
  if (Math.min(first.length, second.length) < FAIR_SHARE * length) {
    // Any half-planes come last. Splitting there keeps them from swelling the other side's box.
    const halfPlanes = loops.findIndex((loop) => loop.maxX === FAR);
    const middle = halfPlanes > 0 ? halfPlanes : length / 2;
    first = loops.slice(0, middle);
    second = loops.slice(middle);
  }
  return {
    minX,
    minY,
    maxX,
    maxY,
    size: maxX - minX + (maxY - minY),
    first: treeOf(first),
    second: treeOf(second),
  };
}
