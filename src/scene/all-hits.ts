// Every item along a path, each as if it were alone.
import { only } from '../cspace/colliders.js';
import type { Impact } from '../cspace/impact.js';
import { noiseOf, type Placed } from '../geometry/placed.js';
import { QUANTUM } from '../math/tolerance.js';
import type { Vec2 } from '../math/vec2.js';
import { overlaps } from '../query/overlaps.js';
import { sweepAgainst } from '../query/sweep.js';
import { castRay, hitOf, type Ray, sweepHitOf } from '../shape/answers.js';
import type { Hit, SweepHit } from '../shape/hit.js';
import type { Shape } from '../shape/shape.js';
import { Path } from '../spatial/traverse-path.js';
import { idOfImpact, itemHitOf } from './answers.js';
import type { ItemEdge, ItemHit } from './items.js';
import type { Selection } from './selection.js';

/** A subject on its way, by up to `end` times `delta`. */
interface Cast {
  readonly subject: Placed;
  readonly delta: Vec2;
  readonly end: number;
  /** Whether it meets a shape at time 0 for certain. The way out of that is costly, and a limit may cut it off. */
  startsIn(shape: Shape): boolean;
  impactWith(shape: Shape, id: number): Impact | null;
}

interface Found {
  readonly id: number;
  readonly time: number;
  readonly impact: Impact | null;
}

export function allSweepHits<Item>(
  subject: Shape,
  selection: Selection<Item>,
  delta: Vec2,
  limit: number,
): ItemHit<Item, SweepHit<ItemEdge<Item>>>[] {
  const cast: Cast = {
    subject,
    delta,
    end: 1,
    startsIn: (shape) => overlaps(subject, shape),
    impactWith: (shape) => sweepAgainst(subject, shape, delta),
  };
  return allImpacts(cast, selection, limit).map(({ id, impact }) => ({
    item: selection.itemOf(id),
    hit: sweepHitOf(impact, selection.shapeOf(id), delta),
  }));
}

export function allRayHits<Item>(
  ray: Ray,
  selection: Selection<Item>,
  limit: number,
): ItemHit<Item, Hit<ItemEdge<Item>>>[] {
  // Only the items together stop a ray that runs down a seam.
  const impact = limit > 0 ? castRay(selection, ray) : null;
  if (!impact) return [];
  const firstId = idOfImpact(impact, null, selection);
  const cast: Cast = {
    subject: ray.origin,
    delta: ray.direction,
    end: ray.maxDistance,
    startsIn: () => false,
    impactWith: (shape, id) => (id === firstId ? null : castRay(only(shape), ray)),
  };
  const rest = limit > 1 ? allImpacts(cast, selection, limit - 1) : [];
  return [
    itemHitOf(impact, null, selection, (shape) => hitOf<ItemEdge<Item>>(impact, shape)),
    ...rest.map(({ id, impact: own }) => ({
      item: selection.itemOf(id),
      hit: hitOf<ItemEdge<Item>>(own, selection.shapeOf(id)),
    })),
  ];
}

/** The first `limit` impacts, earliest first. Those that are equal but for rounding keep the order of their items. */
function allImpacts<Item>(
  cast: Cast,
  selection: Selection<Item>,
  limit: number,
): { id: number; impact: Impact }[] {
  const { subject, delta, end } = cast;
  const path = new Path(0, 0, delta.x, delta.y, QUANTUM, Math.min(end, Number.MAX_VALUE));
  const noise = noiseOf(subject) / delta.length;
  const compare = (a: Found, b: Found): number =>
    Math.abs(a.time - b.time) > noise ? a.time - b.time : a.id - b.id;
  const found: Found[] = [];
  selection.near(subject, path, (_, id) => {
    const shape = selection.shapeOf(id);
    const startsIn = cast.startsIn(shape);
    const impact = startsIn ? null : cast.impactWith(shape, id);
    if (!startsIn && !impact) return;
    const count = found.push({ id, time: impact?.time ?? 0, impact });
    // Sorting only when the list has doubled keeps a large limit cheap.
    if (count !== limit && count < 2 * limit) return;
    found.sort(compare).length = limit;
    path.limit = found.at(-1)?.time ?? -Infinity;
  });
  return found
    .sort(compare)
    .slice(0, limit)
    .flatMap(({ id, impact }) => {
      const own = impact ?? cast.impactWith(selection.shapeOf(id), id);
      return own ? { id, impact: own } : [];
    });
}
