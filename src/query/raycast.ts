import { edgesIn, edgeThrough, isSeam } from '../cspace/edges.js';
import { type Impact, impactFromInside } from '../cspace/impact.js';
import { minTranslation } from '../cspace/min-translation.js';
import { contains } from '../cspace/overlap-finder.js';
import { distanceToHit } from '../cspace/ray.js';
import type { Solids } from '../cspace/solids.js';
import { Figure } from '../geometry/figure.js';
import { normalOf, placed, pointAt } from '../geometry/placed.js';
import { MAX_NOISE, PARALLEL_ANGLE, SPECK_SIZE, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';

/** The smallest subject that cannot hide in a seam. */
const SPECK = /* @__PURE__ */ Figure.box(SPECK_SIZE, SPECK_SIZE);

/** The impact of a ray whose origin lies within the solids, and not merely on their boundary. */
function fromInside(origin: Vec2, solids: Solids): Impact | null {
  if (!contains(solids, origin.x, origin.y, MAX_NOISE)) return null;
  if (edgesIn(pointAt(origin.x, origin.y), solids, -TOUCH_DISTANCE).some((edge) => !isSeam(edge, solids)))
    return null;
  const speck = placed(SPECK, origin.x - SPECK_SIZE / 2, origin.y - SPECK_SIZE / 2);
  const way = minTranslation(speck, solids);
  if (!way) return null;

  const impact = impactFromInside(speck, solids, way);
  const normal = impact.edge ? normalOf(impact.edge.solid, impact.edge.index) : impact.normal;
  return { ...impact, point: origin, normal };
}

/** The first thing that a ray meets. `direction` is a unit vector, or zero. */
export function raycast(solids: Solids, origin: Vec2, direction: Vec2, maxDistance: number): Impact | null {
  const inside = fromInside(origin, solids);
  if (inside || direction.length === 0) return inside;

  const time = distanceToHit(solids, origin, direction, maxDistance);
  if (time === Infinity) return null;
  const point = new Vec2(origin.x + time * direction.x, origin.y + time * direction.y);
  // Of the edges that face the ray, the one that opposes it least.
  const edge = edgeThrough(point, solids, solids, (normal) => {
    const along = normal.dot(direction);
    return along < -PARALLEL_ANGLE ? along : -2 - along;
  });
  return edge && { time, point, normal: normalOf(edge.solid, edge.index), edge, startsInside: false };
}
