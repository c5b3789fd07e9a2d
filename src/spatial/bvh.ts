import type { Box } from '../math/bounds.js';
import type { XY } from '../math/vec2.js';
import { buildNodes, buildNodesInSteps, type Nodes } from './morton.js';
import { inRanges, STEP_SIZE, type Steps } from './steps.js';

/** A bounding-volume hierarchy: a static binary tree of boxes. Only this folder reads its arrays. */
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
    writeBoxes(flat, things, boxOf, 0, things.length);
    return new Bvh(buildNodes(flat));
  }

  /** Likewise in steps. */
  static *inSteps<Thing>(things: readonly Thing[], boxOf: (thing: Thing) => Box): Steps<Bvh> {
    const flat = new Float64Array(4 * things.length);
    yield* inRanges(things.length, 2 * STEP_SIZE, (from, to) => {
      writeBoxes(flat, things, boxOf, from, to);
    });
    return new Bvh(yield* buildNodesInSteps(flat));
  }

  static of(boxes: readonly Box[]): Bvh {
    return Bvh.over(boxes, (box) => box);
  }

  /** Indexes a flat list of boxes: minX, minY, maxX and maxY for each. */
  static ofFlat(boxes: Float64Array): Bvh {
    return new Bvh(buildNodes(boxes));
  }

  get leafCount(): number {
    return (this.links.length + 1) >> 1;
  }

  /** Half the perimeter of a node's box. */
  sizeOf(node: number): number {
    const { boxes } = this;
    return boxes[4 * node + 2] - boxes[4 * node] + (boxes[4 * node + 3] - boxes[4 * node + 1]);
  }

  areaOf(node: number): number {
    const { boxes } = this;
    return (boxes[4 * node + 2] - boxes[4 * node]) * (boxes[4 * node + 3] - boxes[4 * node + 1]);
  }

  /** The indices of the boxes that hold a point. */
  holding({ x, y }: XY): number[] {
    return this.search({ minX: x, minY: y, maxX: x, maxY: y });
  }

  /** Adds to `found` the indices of the boxes that meet the given one, in no particular order. */
  search({ minX, minY, maxX, maxY }: Box, found: number[] = []): number[] {
    const { boxes, links } = this;
    stack[0] = 0;
    for (let size = meetsBox(boxes, 0, minX, minY, maxX, maxY); size > 0;) {
      let link = links[stack[--size]];
      while (link >= 0) {
        const first = meetsBox(boxes, link, minX, minY, maxX, maxY);
        const second = meetsBox(boxes, link + 1, minX, minY, maxX, maxY);
        if ((first | second) === 0) break;
        // Go down to the first child that is met, and put the second off if both are. A branch here would be hard to predict.
        stack[size] = link + 1;
        size += first & second;
        link = links[link + 1 - first];
      }
      if (link < 0) found.push(~link);
    }
    return found;
  }
}

function writeBoxes<Thing>(
  flat: Float64Array,
  things: readonly Thing[],
  boxOf: (thing: Thing) => Box,
  from: number,
  to: number,
): void {
  for (let i = from; i < to; i++) {
    const { minX, minY, maxX, maxY } = boxOf(things[i]);
    flat[4 * i] = minX;
    flat[4 * i + 1] = minY;
    flat[4 * i + 2] = maxX;
    flat[4 * i + 3] = maxY;
  }
}

/** The nodes that a search has yet to enter. Nothing is read from it that the same search did not write. */
const stack = [0];

/** 1 if a node's box meets the given one, and 0 if not. */
function meetsBox(
  boxes: Float64Array,
  node: number,
  minX: number,
  minY: number,
  maxX: number,
  maxY: number,
): number {
  const at = 4 * node;
  return (
    +(boxes[at] <= maxX) & +(boxes[at + 1] <= maxY) & +(boxes[at + 2] >= minX) & +(boxes[at + 3] >= minY)
  );
}
