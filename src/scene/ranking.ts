import type { Pruner } from '../spatial/traverse.js';

interface Entry<Value> {
  readonly id: number;
  readonly score: number;
  readonly value: Value;
}

/** The `limit` items with the least scores. Scores that are equal but for `noise` keep the order of their items. */
export class Ranking<Value> {
  private readonly found: Entry<Value>[] = [];
  private readonly limit: number;
  private readonly noise: number;
  private readonly pruner: Pick<Pruner, 'limit'>;

  /** It lowers the pruner's limit once it is full, so that the search can end. */
  constructor(limit: number, noise: number, pruner: Pick<Pruner, 'limit'>) {
    this.limit = limit;
    this.noise = noise;
    this.pruner = pruner;
    if (limit === 0) pruner.limit = -Infinity;
  }

  add(id: number, score: number, value: Value): void {
    const { limit } = this;
    const count = this.found.push({ id, score, value });
    // Sorting only when the list has doubled keeps a large limit cheap.
    if (count !== limit && count < 2 * limit) return;
    const last = this.entries().at(-1);
    if (last) this.pruner.limit = Math.min(this.pruner.limit, last.score + this.noise);
  }

  entries(): Entry<Value>[] {
    const { found, noise } = this;
    found.sort((a, b) => (Math.abs(a.score - b.score) > noise ? a.score - b.score : a.id - b.id));
    found.length = Math.min(found.length, this.limit);
    return found;
  }
}
