import { BoxTree } from './box-tree.js';
import type { Loop } from './loop.js';

/** The convex pieces of a solid, or its edges, with an index that is built on first use. */
export class Parts {
  readonly loops: readonly Loop[];
  #tree: BoxTree | undefined;

  constructor(loops: readonly Loop[]) {
    this.loops = loops;
  }

  get tree(): BoxTree {
    return (this.#tree ??= BoxTree.of(this.loops));
  }
}
