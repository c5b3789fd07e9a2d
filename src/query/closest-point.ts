import { closestBoundary } from '../cspace/closest-points.js';
import { only } from '../cspace/colliders.js';
import { nearestOnOutline } from '../cspace/nearest-free/outline-search.js';
import { isBuried } from '../cspace/ray/from-inside.js';
import { type Placed, pointAt } from '../geometry/placed.js';
import { Vec2 } from '../math/vec2.js';
import { overlaps } from './overlaps.js';
import { wayOut } from './separation.js';

/** With up to this many edges, a shape has so few pieces that the search for a way out of them is the quicker one. */
const FEW_EDGES = 32;

/** The point of a collider's boundary that is nearest to (x, y), or `null` if it has no boundary. */
export function closestPoint(collider: Placed, x: number, y: number): Vec2 | null {
  const subject = pointAt(x, y);
  const { figure } = collider;
  // Parts that lie flush have a seam between them, where a point overlaps neither.
  const mayHaveSeams = figure.form === 'parts';
  const isWithin =
    !figure.isOutlinedByEdges &&
    (mayHaveSeams ? isBuried(new Vec2(x, y), only(collider)) : overlaps(subject, collider));
  if (!isWithin) return closestBoundary(subject, only(collider))?.point ?? null;
  // Within a shape, its parts, and the arcs round its edges, may lie buried in one another.
  if (mayHaveSeams || figure.edgeCount > FEW_EDGES) return nearestOnOutline(collider, x, y);
  const way = wayOut(subject, collider);
  return way && way !== 'trapped' ? (way.vector ?? way.normal.scale(way.depth)).add({ x, y }) : null;
}
