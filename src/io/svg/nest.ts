// Tells the parts of a cutter's drawing from their holes: an outline within a part is a hole, and one within a hole a part.
import { difference, union } from '../../boolean/sets.js';
import { ringsOf } from '../../geometry/placed.js';
import { reversed } from '../../geometry/ring.js';
import { QUANTUM } from '../../math/tolerance.js';
import type { Solid } from '../../shape/any-shape.js';
import { Bvh } from '../../spatial/bvh.js';
import { boundedSolid, exactly } from '../reading.js';

/** What an outline turns out to be: a part with its holes cut out, or one of those holes, or a second copy of another outline. */
export type Role = Solid | 'hole' | 'repeat';

/** The role of each of some outlines, which all have area. Outlines that cross each other are parts side by side. */
export function rolesOf(outlines: readonly Solid[]): Role[] {
  if (outlines.length === 0) return [];
  const tree = Bvh.of(outlines.map(({ bounds }) => bounds));
  const roles = new Map<number, Solid[] | 'hole' | 'repeat'>();
  const largestFirst = [...outlines.keys()].sort((a, b) => outlines[b].area - outlines[a].area);
  for (const index of largestFirst) {
    const outline = outlines[index];
    const around = tree
      .holding(outline.bounds.center)
      .filter((other) => roles.has(other) && roles.get(other) !== 'repeat')
      .sort((a, b) => outlines[a].area - outlines[b].area)
      .find((other) => outline.isInside(outlines[other]));
    const holes = around === undefined ? undefined : roles.get(around);
    if (around !== undefined && outlines[around].area - outline.area < QUANTUM * outline.perimeter) {
      roles.set(index, 'repeat');
    } else if (Array.isArray(holes)) {
      holes.push(outline);
      roles.set(index, 'hole');
    } else roles.set(index, []);
  }
  return outlines.map((outline, index) => {
    const role = roles.get(index) ?? [];
    return Array.isArray(role) ? pierced(outline, role) : role;
  });
}

/** It keeps its coordinates to the bit, unless holes cross each other or share an edge. */
function pierced(outline: Solid, holes: Solid[]): Solid {
  if (holes.length === 0) return outline;
  const loops = exactly(ringsOf(outline).concat(holes.flatMap((hole) => ringsOf(hole).map(reversed))));
  return boundedSolid(typeof loops === 'string' ? difference(outline, union(holes)) : loops);
}
