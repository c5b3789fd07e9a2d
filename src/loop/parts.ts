import { BoxTree, flatBoxes } from './box-tree.js';
import type { Loop } from './loop.js';

/** The convex pieces of a solid, or its edges, with an index that is built on first use. */
export class Parts {
  readonly loops: readonly Loop[];
  #boxes: number[] | undefined;
  #tree: BoxTree | undefined;

  constructor(loops: readonly Loop[]) {
    this.loops = loops;
  }

  /** For each loop: minX, minY, maxX, maxY. Scanning these touches far less memory than the loops do. */
  get boxes(): number[] {
    return (this.#boxes ??= flatBoxes(this.loops));
  }

  get tree(): BoxTree {
    return (this.#tree ??= BoxTree.of(this.loops));
  }
}
