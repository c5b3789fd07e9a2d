import type { Ring } from '../geometry/ring.js';

/** The square of the distance from the point at `at` to the segment between two others. */
function strayOf(ring: Ring, at: number, from: number, to: number): number {
  const dx = ring[to] - ring[from];
  const dy = ring[to + 1] - ring[from + 1];
  const x = ring[at] - ring[from];
  const y = ring[at + 1] - ring[from + 1];
  const along = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
  return (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
}

/** The point between two others, going forward, that lies furthest from their segment; or -1. */
function furthest(ring: Ring, from: number, to: number, tolerance: number): number {
  let found = -1;
  let most = tolerance * tolerance;
  for (let at = (from + 2) % ring.length; at !== to; at = (at + 2) % ring.length) {
    const stray = strayOf(ring, at, from, to);
    if (stray > most) [found, most] = [at, stray];
  }
  return found;
}

function hasNeedlessVertex(ring: Ring, tolerance: number): boolean {
  for (let at = 0; at < ring.length; at += 2) {
    if (strayOf(ring, at, (at || ring.length) - 2, (at + 2) % ring.length) <= tolerance * tolerance)
      return true;
  }
  return false;
}

/**
 * A ring with fewer vertices, which no dropped one is more than `tolerance` from (Douglas and
 * Peucker). The clipper's own versions measure to whole lines, and so cut the tips off spikes.
 */
export function douglasPeucker(ring: Ring, tolerance: number): Ring {
  if (!hasNeedlessVertex(ring, tolerance)) return ring;
  // The point furthest from any other is a true corner.
  const corner = furthest(ring, 0, 0, 0);
  if (corner < 0) return [];
  const kept = [corner];
  const spans = [[corner, corner]];
  for (const [from, to] of spans) {
    const at = furthest(ring, from, to, tolerance);
    if (at < 0) continue;
    kept.push(at);
    spans.push([from, at], [at, to]);
  }
  kept.sort((a, b) => a - b);

  // A span may have been split midway along a side that runs parallel to it.
  const needed: number[] = [];
  kept.forEach((at, i) => {
    const before = needed.at(-1) ?? kept[kept.length - 1];
    const after = i + 1 < kept.length ? kept[i + 1] : (needed.at(0) ?? at);
    if (furthest(ring, before, after, tolerance) >= 0) needed.push(at);
  });
  return needed.length < 3 ? [] : needed.flatMap((at) => [ring[at], ring[at + 1]]);
}
