// Every item along a path, each as if it were alone.
import { only } from '../cspace/colliders.js';
import type { Impact } from '../cspace/impact.js';
import { angleToBoxOf } from '../cspace/turn-bound.js';
import { convexPiecesOf, noiseOf, type Placed, pointAt } from '../geometry/placed.js';
import { ANGLE_NOISE, QUANTUM } from '../math/tolerance.js';
import type { Vec2 } from '../math/vec2.js';
import { overlaps } from '../query/overlaps.js';
import { sweepTurn } from '../query/sweep-turn.js';
import { sweepAgainst } from '../query/sweep.js';
import { castRay, hitOf, type Ray, sweepHitOf, turnHitOf } from '../shape/answers.js';
import type { Hit, SweepHit, TurnHit } from '../shape/hit.js';
import type { Shape } from '../shape/shape.js';
import { Path } from '../spatial/traverse-path.js';
import type { Pruner } from '../spatial/traverse.js';
import { idOfImpact, itemHitOf } from './answers.js';
import type { ItemEdge, ItemHit } from './items.js';
import { Ranking } from './ranking.js';
import type { Selection } from './selection.js';

/** A subject on its way. The pruner's bounds are in the units of `scoreOf`, whose rounding is `noise`. */
interface Cast<Found> {
  readonly subject: Placed;
  readonly pruner: Pruner;
  readonly noise: number;
  /** Whether the subject is known to start inside a shape. Such a hit needs a costly search for the way out, so it is computed only if the item is within the limit. */
  startsIn(shape: Shape): boolean;
  impactWith(shape: Shape, id: number): Found | null;
  scoreOf(impact: Found): number;
}

const timeOf = ({ time }: Impact): number => time;

export function allSweepHits<Item>(
  subject: Shape,
  selection: Selection<Item>,
  delta: Vec2,
  limit: number,
): ItemHit<Item, SweepHit<ItemEdge<Item>>>[] {
  const cast: Cast<Impact> = {
    subject,
    pruner: new Path(0, 0, delta.x, delta.y, QUANTUM, 1),
    noise: delta.length > 0 ? noiseOf(subject) / delta.length : 0,
    startsIn: (shape) => overlaps(subject, shape),
    impactWith: (shape) => sweepAgainst(subject, shape, delta),
    scoreOf: timeOf,
  };
  return allHits(cast, selection, limit, (impact, shape) => sweepHitOf(impact, shape, delta));
}

export function allTurnHits<Item>(
  subject: Shape,
  selection: Selection<Item>,
  radians: number,
  pivot: Vec2,
  limit: number,
): ItemHit<Item, TurnHit<ItemEdge<Item>>>[] {
  const turn = { pivot, sense: radians < 0 ? -1 : 1 };
  const bounds = convexPiecesOf(subject).map(({ part, piece }) => angleToBoxOf(part, piece, turn));
  const cast: Cast<Impact & { readonly angle: number }> = {
    subject: pointAt(pivot.x, pivot.y),
    pruner: {
      limit: Math.min(Math.abs(radians), 2 * Math.PI),
      lowerBound: (minX, minY, maxX, maxY) =>
        bounds.reduce((least, bound) => Math.min(least, bound(minX, minY, maxX, maxY)), Infinity),
    },
    noise: ANGLE_NOISE,
    startsIn: (shape) => overlaps(subject, shape),
    impactWith: (shape) => sweepTurn(subject, only(shape), radians, pivot),
    scoreOf: ({ angle }) => Math.abs(angle),
  };
  return allHits(cast, selection, limit, (impact, shape) => turnHitOf(impact, shape));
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
  const { origin, direction, maxDistance } = ray;
  const cast: Cast<Impact> = {
    subject: origin,
    pruner: new Path(0, 0, direction.x, direction.y, QUANTUM, Math.min(maxDistance, Number.MAX_VALUE)),
    noise: noiseOf(origin),
    startsIn: () => false,
    impactWith: (shape, id) => (id === firstId ? null : castRay(only(shape), ray)),
    scoreOf: timeOf,
  };
  return [
    itemHitOf(impact, null, selection, (shape) => hitOf<ItemEdge<Item>>(impact, shape)),
    ...allHits(cast, selection, limit - 1, (own, shape) => hitOf<ItemEdge<Item>>(own, shape)),
  ];
}

/** The first `limit` hits, earliest first. */
function allHits<Item, Found, Kind extends Omit<Hit, 'distance'>>(
  cast: Cast<Found>,
  selection: Selection<Item>,
  limit: number,
  hitWith: (impact: Found, shape: Shape) => Kind,
): ItemHit<Item, Kind>[] {
  const earliest = new Ranking<Found | null>(limit, cast.noise, cast.pruner);
  selection.near(cast.subject, cast.pruner, (_, id) => {
    const shape = selection.shapeOf(id);
    const startsIn = cast.startsIn(shape);
    const impact = startsIn ? null : cast.impactWith(shape, id);
    if (startsIn || impact) earliest.add(id, impact ? cast.scoreOf(impact) : 0, impact);
  });
  return earliest.entries().flatMap(({ id, value }) => {
    const shape = selection.shapeOf(id);
    const impact = value ?? cast.impactWith(shape, id);
    return impact ? { item: selection.itemOf(id), hit: hitWith(impact, shape) } : [];
  });
}
