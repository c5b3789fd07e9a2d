import { type Ring, turnAt } from '../geometry/ring.js';

/** Along a comb, each split takes off just one tooth. After this many, spans are split nearer their middles. */
const MAX_LOPSIDED_DEPTH = 64;

/** The square of the distance from the point at `at` to the segment between two others. */
function strayOf(ring: Ring, at: number, from: number, to: number): number {
  const dx = ring[to] - ring[from];
  const dy = ring[to + 1] - ring[from + 1];
  const x = ring[at] - ring[from];
  const y = ring[at + 1] - ring[from + 1];
  const along = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
  return (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
}

/**
 * The point between two others, going forward, that lies furthest from their segment; or -1 if all are within
 * `tolerance`. `margin` is the share of the points at each end that is passed over.
 */
function furthest(ring: Ring, from: number, to: number, tolerance: number, margin = 0): number {
  const count = ((to - from - 2 + ring.length) % ring.length) / 2;
  const skipped = Math.floor(margin * count);
  let found = -1;
  let most = tolerance * Math.abs(tolerance);
  for (let step = skipped + 1; step <= count - skipped; step++) {
    const at = (from + 2 * step) % ring.length;
    const stray = strayOf(ring, at, from, to);
    if (stray > most) [found, most] = [at, stray];
  }
  return found;
}

/** The points that the span between two others must keep: its furthest one, if it has any, and those that are then too far. */
export function refinementOf(ring: Ring, start: number, end: number, tolerance: number): number[] {
  const kept: number[] = [];
  const spans = [[start, end, 0]];
  for (const [from, to, depth] of spans) {
    const central = depth > MAX_LOPSIDED_DEPTH ? furthest(ring, from, to, tolerance, 1 / 4) : -1;
    const at = central >= 0 ? central : furthest(ring, from, to, depth === 0 ? -1 : tolerance);
    if (at < 0) continue;
    kept.push(at);
    spans.push([from, at, depth + 1], [at, to, depth + 1]);
  }
  return kept;
}

/**
 * The positions, in order, of fewer vertices that no dropped one is more than `tolerance` from (Douglas and
 * Peucker). It measures to segments, and not to whole lines, so spikes keep their tips.
 */
export function neededVertices(ring: Ring, tolerance: number): number[] {
  // The point furthest from any other is a true corner.
  const corner = furthest(ring, 0, 0, 0);
  if (corner < 0) return [];
  const kept = [corner, ...refinementOf(ring, corner, corner, tolerance)].sort((a, b) => a - b);

  // A span may have been split midway along a side that runs parallel to it.
  const needed: number[] = [];
  kept.forEach((at, i) => {
    const before = needed.at(-1) ?? kept[kept.length - 1];
    const after = i + 1 < kept.length ? kept[i + 1] : (needed.at(0) ?? at);
    if (furthest(ring, before, after, tolerance) >= 0) needed.push(at);
  });
  return needed;
}

export function verticesAt(ring: Ring, positions: number[]): Ring {
  return positions.flatMap((at) => [ring[at], ring[at + 1]]);
}

/**
 * A ring without the vertices that lie within `tolerance` of a straight edge, and how far the furthest of those was from it.
 * The vertices at the `pinned` positions stay, unless they are exactly on such an edge. It is empty if it encloses nothing.
 */
export function straightened(
  ring: Ring,
  tolerance: number,
  pinned?: ReadonlySet<number>,
): { corners: Ring; stray: number } {
  const last = ring.length - 2;
  const isCorner = (at: number): boolean =>
    strayOf(ring, at, at === 0 ? last : at - 2, at === last ? 0 : at + 2) > tolerance * tolerance;
  // Most rings have nothing to drop.
  let straight = 0;
  while (straight <= last && isCorner(straight)) straight += 2;
  if (straight > last) return { corners: ring, stray: 0 };

  const anchors: number[] = [];
  for (let at = 0; at <= last; at += 2)
    if (at < straight || isCorner(at) || pinned?.has(at)) anchors.push(at);
  // The point furthest from any other is a true corner.
  if (anchors.length === 0) anchors.push(Math.max(0, furthest(ring, 0, 0, 0)));
  const kept: Ring = [];
  let stray = 0;
  anchors.forEach((from, i) => {
    const to = anchors[i + 1 < anchors.length ? i + 1 : 0];
    kept.push(ring[from], ring[from + 1]);
    if (to === from + 2) return;
    const worst = furthest(ring, from, to, 0);
    const distance = worst < 0 ? 0 : Math.sqrt(strayOf(ring, worst, from, to));
    stray = Math.max(stray, distance);
    if (distance <= tolerance) return;
    const along = (at: number): number => (at - from + ring.length) % ring.length;
    for (const at of refinementOf(ring, from, to, tolerance).sort((a, b) => along(a) - along(b)))
      kept.push(ring[at], ring[at + 1]);
  });
  const corners: Ring = [];
  for (let at = 0; at < kept.length; at += 2)
    if (turnAt(kept, at) !== 0) corners.push(kept[at], kept[at + 1]);
  return { corners: corners.length < 6 ? [] : corners, stray };
}
