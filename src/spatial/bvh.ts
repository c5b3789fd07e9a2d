import type { Box } from '../math/bounds.js';
import { buildNodes, type Nodes } from './morton.js';

/**
 * A bounding-volume hierarchy: a static binary tree of boxes. Only this folder reads its arrays.
 * Nodes are stored depth first, so an
 * inner node's first child comes right after it, and its second where the first one's subtree ends.
 */
export class Bvh implements Nodes {
  readonly boxes: Float64Array;
  readonly links: Int32Array;

  private constructor({ boxes, links }: Nodes) {
    this.boxes = boxes;
    this.links = links;
  }

  /** Indexes at least one thing, by its box. */
  static over<Thing>(things: readonly Thing[], boxOf: (thing: Thing) => Box): Bvh {
    const flat = new Float64Array(4 * things.length);
    for (let i = 0; i < things.length; i++) {
      const { minX, minY, maxX, maxY } = boxOf(things[i]);
      flat[4 * i] = minX;
      flat[4 * i + 1] = minY;
      flat[4 * i + 2] = maxX;
      flat[4 * i + 3] = maxY;
    }
    return new Bvh(buildNodes(flat));
  }

  static of(boxes: readonly Box[]): Bvh {
    return Bvh.over(boxes, (box) => box);
  }

  secondChild(node: number): number {
    const link = this.links[node + 1];
    return link < 0 ? node + 2 : link;
  }

  /** Half the perimeter of a node's box. */
  sizeOf(node: number): number {
    const { boxes } = this;
    return boxes[4 * node + 2] - boxes[4 * node] + (boxes[4 * node + 3] - boxes[4 * node + 1]);
  }

  /** The indices of all the boxes, in an order that keeps near ones together. */
  leaves(): number[] {
    return this.search(-Infinity, -Infinity, Infinity, Infinity);
  }

  /** The indices of the boxes that meet the given one, in no particular order. */
  search(minX: number, minY: number, maxX: number, maxY: number): number[] {
    const { boxes, links } = this;
    const found: number[] = [];
    for (let node = 0; node < links.length;) {
      const at = 4 * node;
      const link = links[node];
      // Comparisons joined by | take one branch where || would take four, all hard to predict.
      const misses =
        +(boxes[at] > maxX) | +(boxes[at + 1] > maxY) | +(boxes[at + 2] < minX) | +(boxes[at + 3] < minY);
      if (link < 0 && !misses) found.push(~link);
      node = link >= 0 && misses ? link : node + 1;
    }
    return found;
  }
}
