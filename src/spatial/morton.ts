// Builds the nodes of a `Bvh` by sorting its boxes along a Morton (Z-order) curve.
import { partitionPoint } from './sorted-list.js';
import { finish, STEP_SIZE, type Steps } from './steps.js';

/** Bits of each coordinate in a key. Two more bits above them hold the size class. */
const KEY_BITS = 14;
const RADIX_BITS = 10;
/** Up to this many boxes with equal keys need no closer look. */
const FEW = 24;

/** The packed nodes of a tree. The root comes first, and siblings stand side by side, to be read in one go. */
export interface Nodes {
  /** For each node: minX, minY, maxX, maxY. */
  readonly boxes: Float64Array;
  /** For an inner node, its first child. For a leaf, `~index` of its box, so negative. */
  readonly links: Int32Array;
}

/** The nodes over a flat list of at least one box: minX, minY, maxX, maxY for each. */
export function buildNodes(source: Float64Array): Nodes {
  const builder = new Builder(source);
  builder.build(0, 0, source.length / 4);
  return builder.tree;
}

/** Likewise in steps. */
export function* buildNodesInSteps(source: Float64Array): Steps<Nodes> {
  const builder = new Builder(source);
  yield* builder.buildInSteps(0, 0, source.length / 4);
  return builder.tree;
}

/** Puts a zero before each bit. */
function spreadBits(value: number): number {
  let bits = (value | (value << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

class Builder {
  readonly tree: Nodes;
  private readonly source: Float64Array;
  /** Indices of boxes and their keys, in step. Keys start equal, so the root sorts everything. */
  private readonly order: Int32Array;
  private readonly keys: Int32Array;
  private nodeCount = 1;

  constructor(source: Float64Array) {
    const count = source.length / 4;
    this.source = source;
    this.tree = { boxes: new Float64Array(4 * (2 * count - 1)), links: new Int32Array(2 * count - 1) };
    this.keys = new Int32Array(count);
    this.order = new Int32Array(count);
    for (let i = 0; i < count; i++) this.order[i] = i;
  }

  /** Builds the subtree at `node` over the sorted boxes from `start` up to `end`. */
  build(node: number, start: number, end: number): void {
    const { boxes, links } = this.tree;
    if (end - start === 1) {
      const index = this.order[start];
      links[node] = ~index;
      for (let side = 0; side < 4; side++) boxes[4 * node + side] = this.source[4 * index + side];
      return;
    }
    if (this.needsSorting(node, start, end)) finish(this.sort(start, end));
    const middle = this.split(start, end);
    const first = this.addChildren(node);
    this.build(first, start, middle);
    this.build(first + 1, middle, end);
    this.fit(node);
  }

  *buildInSteps(node: number, start: number, end: number): Steps<void> {
    if (end - start <= 2 * STEP_SIZE) {
      this.build(node, start, end);
      yield;
      return;
    }
    if (this.needsSorting(node, start, end)) yield* this.sort(start, end);
    const middle = this.split(start, end);
    const first = this.addChildren(node);
    yield* this.buildInSteps(first, start, middle);
    yield* this.buildInSteps(first + 1, middle, end);
    this.fit(node);
  }

  /** A crowd in one cell of the curve, as beside a far outlier, gets a finer curve of its own. */
  private needsSorting(node: number, start: number, end: number): boolean {
    return node === 0 || (end - start > FEW && this.keys[start] === this.keys[end - 1]);
  }

  private addChildren(node: number): number {
    this.nodeCount += 2;
    return (this.tree.links[node] = this.nodeCount - 2);
  }

  private fit(node: number): void {
    const { boxes, links } = this.tree;
    const at = 4 * node;
    const first = 4 * links[node];
    for (let side = 0; side < 2; side++) {
      boxes[at + side] = Math.min(boxes[first + side], boxes[first + 4 + side]);
      boxes[at + 2 + side] = Math.max(boxes[first + 2 + side], boxes[first + 6 + side]);
    }
  }

  /** Where the highest bit that differs among the keys changes. */
  private split(start: number, end: number): number {
    const { keys } = this;
    const difference = keys[start] ^ keys[end - 1];
    if (difference === 0) return (start + end) >> 1;
    const bit = 1 << (31 - Math.clz32(difference));
    return start + partitionPoint(end - start, (i) => (keys[start + i] & bit) === 0);
  }

  /** Each pass over the boxes is a step. */
  private *sort(start: number, end: number): Steps<void> {
    const order = this.order.subarray(start, end);
    const keys = this.keys.subarray(start, end);
    writeKeys(this.source, order, keys);
    if (keys.length <= FEW) insertionSort(keys, order);
    else
      for (let shift = 0; shift < 2 * KEY_BITS + 2; shift += RADIX_BITS) {
        yield* pause(keys.length / (8 * STEP_SIZE));
        sortByDigit(keys, order, shift);
      }
  }
}

/** Counts a long pass as several steps. */
function* pause(count: number): Steps<void> {
  for (let step = 1; step <= count; step++) yield;
}

function writeKeys(source: Float64Array, order: Int32Array, keys: Int32Array): void {
  // These are of doubled centres.
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let i = 0; i < order.length; i++) {
    const at = 4 * order[i];
    const x = source[at] + source[at + 2];
    const y = source[at + 1] + source[at + 3];
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
  }
  const extent = Math.max(maxX - minX, maxY - minY) || 1;
  const toCell = ((1 << KEY_BITS) - 1) / extent;
  const spacing = extent / 2 / Math.sqrt(order.length);
  for (let i = 0; i < order.length; i++) {
    const at = 4 * order[i];
    const column = (source[at] + source[at + 2] - minX) * toCell;
    const row = (source[at + 1] + source[at + 3] - minY) * toCell;
    // Large boxes go into subtrees of their own, where they cannot swell those of small ones.
    const size = Math.max(source[at + 2] - source[at], source[at + 3] - source[at + 1]);
    const sizeClass = +(size > 8 * spacing) + +(size > 64 * spacing);
    keys[i] = (sizeClass << (2 * KEY_BITS)) | (spreadBits(row) << 1) | spreadBits(column);
  }
}

/** One pass of a radix sort. */
function sortByDigit(keys: Int32Array, order: Int32Array, shift: number): void {
  const mask = (1 << RADIX_BITS) - 1;
  const starts = new Int32Array(mask + 2);
  const oldKeys = keys.slice();
  const oldOrder = order.slice();
  for (let i = 0; i < keys.length; i++) starts[((keys[i] >> shift) & mask) + 1]++;
  for (let digit = 0; digit < mask; digit++) starts[digit + 1] += starts[digit];
  for (let i = 0; i < keys.length; i++) {
    const to = starts[(oldKeys[i] >> shift) & mask]++;
    keys[to] = oldKeys[i];
    order[to] = oldOrder[i];
  }
}

/** For a few boxes, the table of a radix sort would take longer to clear than this takes. */
function insertionSort(keys: Int32Array, order: Int32Array): void {
  for (let i = 1; i < keys.length; i++) {
    const key = keys[i];
    const index = order[i];
    let at = i;
    for (; at > 0 && keys[at - 1] > key; at--) {
      keys[at] = keys[at - 1];
      order[at] = order[at - 1];
    }
    keys[at] = key;
    order[at] = index;
  }
}
