// A sorted list is held in blocks, so that an insertion moves few entries. It starts as `[[]]`, and
// only its first block may be empty.

const LONGEST_BLOCK = 128;

/**
 * The block in which to edit a list at one place. `lead` is positive for the entries before that
 * place, and 0 for those at it. The block holds all of the latter, and the entry on either side.
 */
export function blockAround<Entry>(blocks: Entry[][], lead: (entry: Entry) => number): Entry[] {
  const at = partitionPoint(blocks.length - 1, (i) => lead(blocks[i + 1][0]) > 0);
  const block = blocks[at];
  if (block.length > LONGEST_BLOCK) {
    blocks.splice(at + 1, 0, block.splice(block.length / 2));
    return blockAround(blocks, lead);
  }
  while (at + 1 < blocks.length && (block.length === 0 || lead(block[block.length - 1]) >= 0)) {
    for (const entry of blocks.splice(at + 1, 1)[0]) block.push(entry);
  }
  return block;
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
