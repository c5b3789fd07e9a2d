const PAGE_BITS = 12;
const WORD_BITS = 5;
const WORDS_IN_PAGE = 1 << (PAGE_BITS - WORD_BITS);

/** An immutable set of indices. A copy with a few more shares all pages but those they are on. */
export class PersistentBitset {
  static readonly NONE: PersistentBitset = new PersistentBitset([], 0);

  readonly count: number;
  private readonly pages: readonly (Int32Array | undefined)[];

  private constructor(pages: readonly (Int32Array | undefined)[], count: number) {
    this.pages = pages;
    this.count = count;
  }

  has(index: number): boolean {
    if (this.count === 0) return false;
    const page = this.pages.at(index >> PAGE_BITS);
    return page !== undefined && (page[wordOf(index)] & bitOf(index)) !== 0;
  }

  /** The indices that it has gained since it was an earlier set. */
  since(earlier: PersistentBitset): number[] {
    const gained: number[] = [];
    this.pages.forEach((page, number) => {
      const before = earlier.pages.at(number);
      for (let word = 0; page && page !== before && word < WORDS_IN_PAGE; word++) {
        const first = (number << PAGE_BITS) + (word << WORD_BITS);
        // Each turn takes the lowest bit that is set.
        for (let bits = page[word] & ~(before?.[word] ?? 0); bits !== 0; bits &= bits - 1)
          gained.push(first + 31 - Math.clz32(bits & -bits));
      }
    });
    return gained;
  }

  with(indices: readonly number[]): PersistentBitset {
    const pages = this.pages.slice();
    let { count } = this;
    for (const index of indices) {
      const number = index >> PAGE_BITS;
      let page = pages[number];
      if (!page || page === this.pages[number])
        page = pages[number] = page?.slice() ?? new Int32Array(WORDS_IN_PAGE);
      count += +((page[wordOf(index)] & bitOf(index)) === 0);
      page[wordOf(index)] |= bitOf(index);
    }
    return count === this.count ? this : new PersistentBitset(pages, count);
  }
}

function wordOf(index: number): number {
  return (index >> WORD_BITS) & (WORDS_IN_PAGE - 1);
}

function bitOf(index: number): number {
  return 1 << (index & ((1 << WORD_BITS) - 1));
}
