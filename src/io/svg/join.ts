// Joins the stretches of a drawing whose ends meet. CAD programs save an outline as its separate lines and arcs, in any order.
import { boxOfRing } from '../../geometry/ring.js';
import { QUANTUM } from '../../math/tolerance.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Subpath } from './path.js';

/** Ends meet if they are within this share of the size of all the stretches. It allows for coordinates rounded to a few digits. */
const GAP_SHARE = 1e-4;
/** An end is compared with no more than this many earlier ones in each cell near it, which bounds the time where many lines meet. */
const MAX_NEIGHBOURS = 8;

/** Stretches in a row. `first` is the index of the earliest of them. */
export interface Chain extends Subpath {
  readonly first: number;
}

/** Two ends. Those of the stretch `i` are numbered `2 * i` at its start, and `2 * i + 1`. */
type Meeting = readonly [number, number];

/** Each stretch has two points at least. The chains come in the order of the file. */
export function chainsOf(stretches: readonly Subpath[]): Chain[] {
  const meetings = meetingsOf(stretches);
  const isLoose = looseStretches(stretches.length, meetings);
  const partners = new Int32Array(2 * stretches.length).fill(-1);
  // Those that may be part of a loop choose first, so that a stray line at a corner does not open the outline.
  const isInLoop = ([a, b]: Meeting): boolean => !isLoose[a >> 1] && !isLoose[b >> 1];
  for (const [a, b] of meetings.filter(isInLoop).concat(meetings))
    if (partners[a] < 0 && partners[b] < 0) [partners[a], partners[b]] = [b, a];

  const isTaken = new Uint8Array(stretches.length);
  const chains: Chain[] = [];
  stretches.forEach((stretch, first) => {
    if (isTaken[first]) return;
    // Go back to where the chain starts, or all the way round.
    let start = 2 * first;
    do {
      if (partners[start] < 0) break;
      start = partners[start] ^ 1;
    } while (start !== 2 * first);
    const points: Vec2[] = [];
    for (let end = start; end >= 0 && !isTaken[end >> 1]; end = partners[end ^ 1]) {
      isTaken[end >> 1] = 1;
      const own = stretches[end >> 1].points;
      for (let i = points.length > 0 ? 1 : 0; i < own.length; i++)
        points.push(own[end & 1 ? own.length - 1 - i : i]);
    }
    const isJoined = partners[start] >= 0;
    chains.push({
      first,
      points: isJoined ? points.slice(0, -1) : points,
      isClosed: isJoined || stretch.isClosed,
    });
  });
  return chains;
}

/** The ends of open stretches that meet, with the likeliest pairs first. */
function meetingsOf(stretches: readonly Subpath[]): Meeting[] {
  const pointAt = (end: number, inward = 0): Vec2 =>
    stretches[end >> 1].points.at(end & 1 ? -1 - inward : inward) as Vec2;
  const { minX, minY, maxX, maxY } = boxOfRing(
    stretches.flatMap(({ points }) => points.flatMap(({ x, y }) => [x, y])),
  );
  const gap = Math.max(QUANTUM, GAP_SHARE * Math.max(maxX - minX, maxY - minY));
  const cells = new Map<number, number[]>();
  const found: { ends: Meeting; rank: number[] }[] = [];
  for (let end = 0; end < 2 * stretches.length; end++) {
    if (stretches[end >> 1].isClosed) continue;
    const point = pointAt(end);
    const keyAt = (dx: number, dy: number): number =>
      (Math.floor((point.x - minX) / gap) + dx) * (2 / GAP_SHARE) + Math.floor((point.y - minY) / gap) + dy;
    for (let cell = 0; cell < 9; cell++) {
      for (const other of cells
        .get(keyAt((cell % 3) - 1, Math.floor(cell / 3) - 1))
        ?.slice(-MAX_NEIGHBOURS) ?? []) {
        const distance = point.distanceTo(pointAt(other));
        const isOwnEnd = other >> 1 === end >> 1;
        if (distance > gap || (isOwnEnd && stretches[end >> 1].points.length < 4)) continue;
        // A line that is drawn twice would double back. Otherwise nearer ends go first, and then neighbours in the file.
        const doublesBack = pointAt(end, 1).equals(pointAt(other, 1));
        found.push({
          ends: [other, end],
          rank: [+doublesBack, Math.round(distance / QUANTUM), (end >> 1) - (other >> 1)],
        });
      }
    }
    const cell = cells.get(keyAt(0, 0)) ?? [];
    cell.push(end);
    cells.set(keyAt(0, 0), cell);
  }
  return found
    .sort(({ rank: a }, { rank: b }) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2])
    .map(({ ends }) => ends);
}

/** Marks the stretches that can be part of no loop: those with an end that meets nothing, or only other such stretches. */
function looseStretches(count: number, meetings: readonly Meeting[]): Uint8Array {
  const neighbours = Array.from({ length: 2 * count }, (): number[] => []);
  for (const [a, b] of meetings) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  const left = neighbours.map(({ length }) => length);
  const isLoose = new Uint8Array(count);
  const free = [...left.keys()].filter((end) => left[end] === 0);
  for (const end of free) {
    if (isLoose[end >> 1]) continue;
    isLoose[end >> 1] = 1;
    for (const other of neighbours[end ^ 1]) if (--left[other] === 0) free.push(other);
  }
  return isLoose;
}
