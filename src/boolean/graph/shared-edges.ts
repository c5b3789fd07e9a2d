// Most edges of tiles or of countries lie against an opposite edge. Such a pair changes no winding number, and a hash table
// finds it far sooner than the noder would.
import { DECIMAL_SCALE } from '../../math/tolerance.js';
import { END, type Lines, NONE } from './lines.js';

/** Removes the pairs of edges that cancel. Their ends may differ by rounding, as the noder welds what is left there. */
export function cancelSharedEdges(lines: Lines): void {
  const { count, group } = lines;
  const [x, y, weight] = [lines.x.slice(0, count), lines.y.slice(0, count), lines.weight.slice(0, count)];
  const isKept = new Uint8Array(count);
  const [cellX, cellY] = [new Float64Array(count), new Float64Array(count)];
  for (let i = 0; i < count; i++) {
    isKept[i] = +(group[i] !== END);
    cellX[i] = Math.floor(x[i] * DECIMAL_SCALE + 0.5);
    cellY[i] = Math.floor(y[i] * DECIMAL_SCALE + 0.5);
  }
  const isSameCell = (a: number, b: number): boolean => cellX[a] === cellX[b] && cellY[a] === cellY[b];
  const cancels = (a: number, b: number): boolean =>
    weight[a] === weight[b]
      ? isSameCell(a, b + 1) && isSameCell(a + 1, b)
      : weight[a] === -weight[b] && isSameCell(a, b) && isSameCell(a + 1, b + 1);

  // For each bucket, and for each edge in one: one more than the next edge that has no partner yet, or 0.
  const shift = Math.clz32(count);
  const [heads, next] = [new Int32Array(2 ** (32 - shift)), new Int32Array(count)];
  for (let edge = 0; edge < count; edge++) {
    if (!isKept[edge]) continue;
    // The sums are the same for both directions.
    const hash = Math.imul(
      Math.imul((cellX[edge] + cellX[edge + 1]) | 0, 0x9e3779b1) ^ (cellY[edge] + cellY[edge + 1]),
      0x85ebca6b,
    );
    const bucket = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35) >>> shift;
    let before = NONE;
    let other = heads[bucket] - 1;
    for (; other !== NONE && !cancels(edge, other); other = next[other] - 1) before = other;
    if (other === NONE) {
      next[edge] = heads[bucket];
      heads[bucket] = edge + 1;
    } else {
      isKept[edge] = isKept[other] = 0;
      if (before === NONE) heads[bucket] = next[other];
      else next[before] = next[other];
    }
  }

  lines.count = lines.nodes.count = 0;
  for (let edge = 0; edge < count; edge++) {
    if (!isKept[edge]) continue;
    lines.begin(weight[edge]);
    for (lines.add(x[edge], y[edge]); isKept[edge]; edge++) lines.add(x[edge + 1], y[edge + 1]);
    lines.end();
  }
}
