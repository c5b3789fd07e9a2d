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
      if (page === earlier.pages.at(number)) return;
      for (let index = number << PAGE_BITS; index >> PAGE_BITS === number; index++)
        if (this.has(index) && !earlier.has(index)) gained.push(index);
    });
    return gained;
  }

  with(indices: readonly number[]): PersistentBitset {
    const fresh = new Set(indices.filter((index) => !this.has(index)));
    if (fresh.size === 0) return this;
    const pages = this.pages.slice();
    for (const index of fresh) {
      const number = index >> PAGE_BITS;
      let page = pages[number];
      if (!page || page === this.pages[number])
        page = pages[number] = page?.slice() ?? new Int32Array(WORDS_IN_PAGE);
      page[wordOf(index)] |= bitOf(index);
    }
    return new PersistentBitset(pages, this.count + fresh.size);
  }
}

function wordOf(index: number): number {
  return (index >> WORD_BITS) & (WORDS_IN_PAGE - 1);
}

function bitOf(index: number): number {
  return 1 << (index & ((1 << WORD_BITS) - 1));
}
