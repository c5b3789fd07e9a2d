// Chooses the line along which to split a cell of the partition in cut.ts.
import type { ConvexPiece } from '../convex-piece.js';

/** A line with a unit normal, through two points. */
export interface SplitLine {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
  readonly nx: number;
  readonly ny: number;
}

/** The stretch of an edge that lies in a cell. */
export interface Fragment {
  readonly edge: SplitLine;
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
}

/** A cell with more fragments than this is halved. It also bounds the edges of a piece. */
const CROWD = 20;
/** How many of a crowded cell's edges to try, when halving it would cut too many. */
const SAMPLES = 6;

/** How far a point lies on the side of the line's normal. Within `noise`, it is exactly 0. */
export function heightOver(line: SplitLine, x: number, y: number, noise: number): number {
  const height = (x - line.x0) * line.nx + (y - line.y0) * line.ny;
  return Math.abs(height) <= noise ? 0 : height;
}

/** How many fragments the line cuts, and how many it leaves on its fuller side. */
function assess(line: SplitLine, fragments: Fragment[], noise: number): { cuts: number; fuller: number } {
  let above = 0;
  let below = 0;
  let cuts = 0;
  for (const { x0, y0, x1, y1 } of fragments) {
    const from = heightOver(line, x0, y0, noise);
    const to = heightOver(line, x1, y1, noise);
    if (from > 0 || to > 0) above++;
    if (from < 0 || to < 0) below++;
    if (from * to < 0) cuts++;
  }
  return { cuts, fuller: Math.max(above, below) };
}

function cheapest(lines: SplitLine[], costOf: (line: SplitLine) => number): SplitLine {
  let best = lines[0];
  let least = Infinity;
  for (const line of lines) {
    const cost = costOf(line);
    if (cost === 0) return line;
    if (cost < least) [best, least] = [line, cost];
  }
  return best;
}

export function chooseSplitLine(
  { minX, minY, maxX, maxY }: ConvexPiece,
  fragments: Fragment[],
  noise: number,
): SplitLine {
  const isSpeck = Math.max(maxX - minX, maxY - minY) < 8 * noise;
  if (isSpeck) return fragments[0].edge;
  if (fragments.length <= CROWD) {
    return cheapest(
      fragments.map(({ edge }) => edge),
      (line) => assess(line, fragments, noise).cuts,
    );
  }

  const x = (minX + maxX) / 2;
  const y = (minY + maxY) / 2;
  const isWide = maxX - minX > maxY - minY;
  const halver: SplitLine = { x0: x, y0: y, x1: x, y1: y, nx: +isWide, ny: +!isWide };
  if (assess(halver, fragments, noise).cuts <= 2 + fragments.length / 16) return halver;

  // Long edges side by side, as in a comb or a star, are better split between than across.
  const sampled = Array.from(
    { length: SAMPLES },
    (_, i) => fragments[Math.floor(((i + 0.5) * fragments.length) / SAMPLES)].edge,
  );
  return cheapest([halver, ...sampled], (line) => {
    const { cuts, fuller } = assess(line, fragments, noise);
    return fuller + 2 * cuts + (line === halver ? 1 : 0);
  });
}
