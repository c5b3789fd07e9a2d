// Chooses the line along which to split a cell of the partition in cut.ts.
import type { Loop } from './loop.js';

/** A line with a unit normal, through two points. */
export interface Knife {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
  readonly nx: number;
  readonly ny: number;
}

/** The stretch of an edge that lies in a cell. */
export interface Fragment {
  readonly edge: Knife;
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
}

/** A cell with more fragments than this is halved. It also bounds the edges of a piece. */
const CROWD = 20;
/** How many of a crowded cell's edges to try, when halving it would cut too many. */
const SAMPLES = 6;

/** How far a point lies on the side of the knife's normal. Within `noise`, it is exactly 0. */
export function heightOver(knife: Knife, x: number, y: number, noise: number): number {
  const height = (x - knife.x0) * knife.nx + (y - knife.y0) * knife.ny;
  return Math.abs(height) <= noise ? 0 : height;
}

/** How many fragments the knife cuts, and how many it leaves on its fuller side. */
function assess(knife: Knife, fragments: Fragment[], noise: number): { cuts: number; fuller: number } {
  let above = 0;
  let below = 0;
  let cuts = 0;
  for (const { x0, y0, x1, y1 } of fragments) {
    const from = heightOver(knife, x0, y0, noise);
    const to = heightOver(knife, x1, y1, noise);
    if (from > 0 || to > 0) above++;
    if (from < 0 || to < 0) below++;
    if (from * to < 0) cuts++;
  }
  return { cuts, fuller: Math.max(above, below) };
}

function cheapest(knives: Knife[], costOf: (knife: Knife) => number): Knife {
  let best = knives[0];
  let least = Infinity;
  for (const knife of knives) {
    const cost = costOf(knife);
    if (cost === 0) return knife;
    if (cost < least) [best, least] = [knife, cost];
  }
  return best;
}

export function chooseKnife({ minX, minY, maxX, maxY }: Loop, fragments: Fragment[], noise: number): Knife {
  const isSpeck = Math.max(maxX - minX, maxY - minY) < 8 * noise;
  if (isSpeck) return fragments[0].edge;
  if (fragments.length <= CROWD) {
    return cheapest(
      fragments.map(({ edge }) => edge),
      (knife) => assess(knife, fragments, noise).cuts,
    );
  }

  const x = (minX + maxX) / 2;
  const y = (minY + maxY) / 2;
  const isWide = maxX - minX > maxY - minY;
  const halver: Knife = { x0: x, y0: y, x1: x, y1: y, nx: +isWide, ny: +!isWide };
  if (assess(halver, fragments, noise).cuts <= 2 + fragments.length / 16) return halver;

  // Long edges side by side, as in a comb or a star, are better split between than across.
  const sampled = Array.from(
    { length: SAMPLES },
    (_, i) => fragments[Math.floor(((i + 0.5) * fragments.length) / SAMPLES)].edge,
  );
  return cheapest([halver, ...sampled], (knife) => {
    const { cuts, fuller } = assess(knife, fragments, noise);
    return fuller + 2 * cuts + (knife === halver ? 1 : 0);
  });
}
