// Finds the overlapping pairs among boxes of about one size, as those of a crowd are. A grid does that in a fifth of the time of a tree.
import { QUANTUM } from '../math/tolerance.js';
import { Bvh } from './bvh.js';
import { overlap, overlappingPairs } from './join.js';

/** The grid's cells are as large as the largest box. If that is more than this many times the mean, a tree is quicker. */
const MAX_SIZE_RATIO = 3;

/** What `overlappingPairs` gives, for a flat list of at least one box: minX, minY, maxX and maxY for each. */
export function overlappingPairsOf(boxes: Float64Array): Int32Array {
  let [largest, sum] = [0, 0];
  for (let at = 0; at < boxes.length; at += 4) {
    const size = Math.max(boxes[at + 2] - boxes[at], boxes[at + 3] - boxes[at + 1], 0);
    largest = Math.max(largest, size);
    sum += size;
  }
  // The cells are a little larger, so that rounding cannot put two boxes that overlap two cells apart.
  return largest * boxes.length < 4 * MAX_SIZE_RATIO * sum
    ? new Grid(boxes, 1.001 * largest + QUANTUM).pairs()
    : overlappingPairs(Bvh.ofFlat(boxes));
}

/**
 * Boxes, sorted by the cell of their least corner. The endless grid is wrapped into a table, so far cells may
 * share a slot. Cells that lie side by side in a row have slots that do, so a row of three is one range of `order`.
 */
class Grid {
  private readonly boxes: Float64Array;
  /** The number of slots less one, and how many slots lie between two rows. */
  private readonly mask: number;
  private readonly rowStep: number;
  private readonly slots: Int32Array;
  /** The indices of the boxes by slot, and where in that list each slot starts. */
  private readonly order: Int32Array;
  private readonly starts: Int32Array;

  constructor(boxes: Float64Array, cellSize: number) {
    const count = boxes.length >> 2;
    const mask = (this.mask = (1 << (32 - Math.clz32(count + 16))) - 1);
    // A step near the golden section keeps the rows of any compact crowd apart.
    const rowStep = (this.rowStep = (0.382 * mask) | 1);
    const slots = (this.slots = new Int32Array(count));
    const order = (this.order = new Int32Array(count));
    const starts = (this.starts = new Int32Array(mask + 2));
    this.boxes = boxes;
    for (let i = 0; i < count; i++) {
      const [column, row] = [Math.floor(boxes[4 * i] / cellSize), Math.floor(boxes[4 * i + 1] / cellSize)];
      slots[i] = (Math.imul(row, rowStep) + (column | 0)) & mask;
      starts[slots[i]]++;
    }
    for (let slot = 0; slot <= mask; slot++) starts[slot + 1] += starts[slot];
    for (let i = count - 1; i >= 0; i--) order[--starts[slots[i]]] = i;
  }

  pairs(): Int32Array {
    const { slots, rowStep } = this;
    const found = new Int32Array(slots.length + 1);
    let pairs = new Int32Array(12 * slots.length);
    let size = 0;
    for (let i = 0; i < slots.length; i++) {
      let count = 0;
      for (let row = -1; row <= 1; row++) count = this.findInRow(i, slots[i] + row * rowStep, found, count);
      if (size + 2 * count > pairs.length) pairs = grown(pairs);
      // An insertion sort, as each box has only a few partners.
      for (let k = 0, first = size; k < count; k++, size += 2) {
        let at = size;
        for (; at > first && pairs[at - 1] > found[k]; at -= 2) pairs[at + 1] = pairs[at - 1];
        pairs[size] = i;
        pairs[at + 1] = found[k];
      }
    }
    return pairs.subarray(0, size);
  }

  /** Adds to `found` the later boxes that overlap box `i`, in a slot and the two beside it. It gives the new count. */
  private findInRow(i: number, slot: number, found: Int32Array, countBefore: number): number {
    const { boxes, order, starts, mask } = this;
    const [first, last] = [(slot - 1) & mask, (slot + 1) & mask];
    const end = starts[last + 1] + (last < first ? order.length : 0);
    let count = countBefore;
    for (let at = starts[first]; at < end; at++) {
      const other = order[at < order.length ? at : at - order.length];
      // The list grows by 0 or 1, which takes no branch.
      found[count] = other;
      count += +(other > i) & overlap(boxes, i, boxes, other);
    }
    return count;
  }
}

function grown(list: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * list.length);
  larger.set(list);
  return larger;
}
