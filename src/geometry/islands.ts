import { Bvh } from '../spatial/bvh.js';
import { Figure } from './figure.js';
import { boxOfRing, encloses, isClockwise, type Ring } from './ring.js';

/** Loops do not cross, so any vertex or mid-edge of the hole that is off the ring decides. A ring that fills the hole has none. */
function surrounds(ring: Ring, hole: Ring): boolean {
  for (const share of [0, 0.5]) {
    for (let i = 0; i < hole.length; i += 2) {
      const between = (at: number): number => hole[at] + share * (hole[(at + 2) % hole.length] - hole[at]);
      const verdict = encloses(ring, between(i), between(i + 1));
      if (verdict !== null) return verdict;
    }
  }
  return false;
}

/**
 * Groups valid rings, which have the solid on their left, by the connected part that they bound: each
 * outline and then its holes. `unbounded` has the holes that lie in no outline.
 */
export function groupIslands(rings: Ring[], isUnbounded: boolean): { bounded: Ring[][]; unbounded: Ring[] } {
  const outlines = rings
    .filter((ring) => !isClockwise(ring))
    .map((ring) => ({ island: [ring], area: Figure.of(ring, false).measures.area }));
  const tree = outlines.length > 0 ? Bvh.over(outlines, ({ island }) => boxOfRing(island[0])) : null;
  const unbounded: Ring[] = [];
  for (const hole of rings.filter(isClockwise)) {
    const [x, y] = hole;
    const around = (tree?.holding({ x, y }) ?? []).map((i) => outlines[i]).sort((a, b) => a.area - b.area);
    // In a bounded solid the largest needs no test: the hole lies in one of them.
    const parent = around.find(
      ({ island }, i) => (i === around.length - 1 && !isUnbounded) || surrounds(island[0], hole),
    );
    (parent?.island ?? unbounded).push(hole);
  }
  return { bounded: outlines.map(({ island }) => island), unbounded };
}
