const BLOCK_SIZE = 64;

/**
 * A list that the caller keeps in order, held in blocks so that an insertion moves few entries.
 * It has one cursor, which stands between two entries.
 */
export class SortedList<Entry> {
  /** No block is empty, unless it is the only one. */
  private readonly blocks: Entry[][] = [[]];
  private block = 0;
  private index = 0;

  /** Puts the cursor after the entries for which `isBefore` holds. They must come first. */
  seek(isBefore: (entry: Entry) => boolean): void {
    const { blocks } = this;
    this.block = partitionPoint(blocks.length - 1, (i) => isBefore(blocks[i][blocks[i].length - 1]));
    const entries = blocks[this.block];
    this.index = partitionPoint(entries.length, (i) => isBefore(entries[i]));
  }

  get previous(): Entry | undefined {
    if (this.index > 0) return this.blocks[this.block][this.index - 1];
    return this.block > 0 ? this.blocks[this.block - 1].at(-1) : undefined;
  }

  get next(): Entry | undefined {
    return this.blocks[this.block][this.index];
  }

  removeNext(): void {
    const { blocks } = this;
    const entries = blocks[this.block];
    // Lists are mostly short, and then a loop beats `splice`, which allocates.
    for (let i = this.index + 1; i < entries.length; i++) entries[i - 1] = entries[i];
    entries.pop();
    if (this.index < entries.length) return;
    if (this.block + 1 < blocks.length) {
      if (this.index === 0) blocks.splice(this.block, 1);
      else this.block++;
      this.index = 0;
    } else if (this.index === 0 && this.block > 0) {
      blocks.pop();
      this.index = blocks[--this.block].length;
    }
  }

  /** Inserts an entry at the cursor, and steps past it. */
  insert(entry: Entry): void {
    const entries = this.blocks[this.block];
    for (let i = entries.length; i > this.index; i--) entries[i] = entries[i - 1];
    entries[this.index++] = entry;
    if (entries.length < 2 * BLOCK_SIZE) return;
    this.blocks.splice(this.block + 1, 0, entries.splice(BLOCK_SIZE));
    if (this.index < BLOCK_SIZE) return;
    this.block++;
    this.index -= BLOCK_SIZE;
  }
}

/** The first index below `count` at which `isBefore` fails, or `count`. */
export function partitionPoint(count: number, isBefore: (index: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
