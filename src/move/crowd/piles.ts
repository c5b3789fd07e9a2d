// Bodies that are spawned on one spot. Pushed in pairs they would part along one line, and every one of them would meet every other.
import { cosSin } from '../../math/portable.js';
import { overlaps } from '../../query/overlaps.js';
import type { Crowd } from './crowd.js';

/** Fewer bodies than this part well enough in pairs. */
const MIN_PILE = 3;
/** In radians. No two of its multiples point the same way, or nearly so. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The nth body of a pile goes √n times this many of its own widths out, which leaves the pile still a little tight. */
const SPACING = 0.5;

/** A hash of the cell that a body's middle is in. Cells are a quarter of its thickness wide, so bodies of one cell all but coincide. */
function cellOf({ x, y, figures, thickness }: Crowd, i: number): number {
  const { minX, minY, maxX, maxY } = figures[i];
  const column = Math.floor(((x[i] + (minX + maxX) / 2) * 4) / thickness[i]);
  const row = Math.floor(((y[i] + (minY + maxY) / 2) * 4) / thickness[i]);
  return (Math.imul(column, 0x9e3779b1) ^ Math.imul(row, 0x85ebca6b)) >>> 2;
}

/** Sets the bodies of each pile out on a spiral, as the seeds of a sunflower lie. The heaviest stays in the middle. */
export function spreadPiles(crowd: Crowd): void {
  const hashes = crowd.indices.map((i) => cellOf(crowd, i));
  // Counting in a table first spares most bodies the far slower map.
  const counts = new Int32Array(4 * crowd.count + 1);
  for (const hash of hashes) counts[hash % counts.length]++;
  const cells = new Map<number, number[]>();
  hashes.forEach((hash, i) => {
    if (counts[hash % counts.length] >= MIN_PILE && !cells.get(hash)?.push(i)) cells.set(hash, [i]);
  });
  for (let rest of cells.values()) {
    while (rest.length >= MIN_PILE) {
      const [first, ...others] = rest;
      const isPiled = (other: number): boolean =>
        crowd.pushEachOther(first, other) && overlaps(crowd.wanted(first), crowd.wanted(other));
      const pile = new Set([first, ...others.filter(isPiled)]);
      if (pile.size >= MIN_PILE) setOut(crowd, [...pile]);
      rest = others.filter((other) => !pile.has(other));
    }
  }
}

function setOut(crowd: Crowd, pile: number[]): void {
  const { figures, weight } = crowd;
  pile
    .sort((a, b) => weight[b] - weight[a] || 0)
    .forEach((i, place) => {
      const { minX, minY, maxX, maxY, radius } = figures[i];
      const { cos, sin } = cosSin(place * GOLDEN_ANGLE);
      const out = weight[i] === Infinity ? 0 : SPACING * Math.sqrt(place);
      crowd.move(i, out * cos * (maxX - minX + 2 * radius), out * sin * (maxY - minY + 2 * radius));
    });
}
