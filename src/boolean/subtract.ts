import { boxOfRing, type Ring } from '../geometry/ring.js';
import { boxesMeet } from '../math/bounds.js';
import { overlay } from './clipper.js';

/** With more rings than this, it pays to keep those that are far from a cut away from the clipper. */
const MANY_RINGS = 16;

/**
 * What some rings enclose, less a cutter. A ring whose box misses the cutter's stays as it is. The rest
 * bound a solid without those, as every ring around one of them has a larger box and is one of them too.
 */
export function subtract(rings: Ring[], cutter: Ring[]): Ring[] {
  if (rings.length <= MANY_RINGS) return overlay('difference', rings, cutter);
  const reach = boxOfRing(cutter.flat());
  const near: Ring[] = [];
  const far: Ring[] = [];
  for (const ring of rings) (boxesMeet(boxOfRing(ring), reach) ? near : far).push(ring);
  return [...overlay('difference', near, cutter), ...far];
}
