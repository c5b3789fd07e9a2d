import { Selection } from '../../scene/selection.js';
import { type Colliders, where as whereSolid } from '../../cspace/colliders.js';
import { minTranslation } from '../../cspace/min-translation.js';
import { overlapsAny } from '../../cspace/overlap.js';
import { notNegative, optionsOf, upperLimit } from '../../math/input.js';
import { MAX_TRANSLATION, QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { AnyItem, QueryOptions } from '../../scene/items.js';
import { Scene } from '../../scene/scene.js';
import type { AnyShape, Solid } from '../../shape/any-shape.js';
import { CrowdWorld } from './crowd-world.js';
import type { CrowdBody } from './move-crowd.js';
import { readBodies } from './read-bodies.js';
/** One body for {@link spread}. */
export type SpreadBody<Own extends AnyShape = AnyShape> = Pick<CrowdBody<Own>, 'shape'> & {
  /** Heavier bodies keep their places first. It is 1 by default, and a body of weight `Infinity` never moves. */
  readonly weight?: number;
};

/** Options of {@link spread}. */
export interface SpreadOptions<Item> extends QueryOptions<Item> {
  /** The least distance between two bodies. It is 0 by default, and does not apply to walls. */
  readonly gap?: number;
  /** A body that has no room within this distance stays, and is `trapped`. No limit by default. */
  readonly maxDistance?: number;
}

/** What {@link spread} gives for each body. */
export interface SpreadResult<Own extends AnyShape = AnyShape> {
  /** The shape where it ends. */
  readonly shape: Own;
  /** How far it was shifted. */
  readonly moved: Vec2;
  /** Whether it found no room, and so stays where it was. Other bodies may lie over it, unless its weight is `Infinity`. */
  readonly trapped: boolean;
}

/**
 * Parts shapes that overlap, and gives where each ends, in order. It always finishes: no two results overlap, and
 * none is in a wall, unless it is `trapped`. A body that overlaps nothing stays. The others are placed one by one,
 * the heaviest first and then from the middle outward, each at its nearest free spot. That spot may lie beyond a wall.
 *
 * @example
 * ```ts
 * const cards = [0, 6].map((x) => ({ shape: Polygon.rectangle(x, 0, 10, 20), weight: 10 - x }));
 * spread(cards, undefined, { gap: 1 }).map(({ moved }) => moved.x); // => 0,5
 * ```
 */
export function spread<Item extends AnyItem, Own extends AnyShape>(
  bodies: Iterable<SpreadBody<Own>>,
  scene?: Scene<Item>,
  options?: SpreadOptions<Item>,
): SpreadResult<Own>[] {
  const { gap = 0, maxDistance = Infinity, where } = optionsOf(options, ['gap', 'maxDistance', 'where']);
  notNegative(gap, 'gap');
  const limit = Math.min(upperLimit(maxDistance, 'maxDistance') + TOUCH_DISTANCE, MAX_TRANSLATION);
  const { weight, ...checked } = readBodies(bodies, '{ shape, weight }');
  const shapes = checked.shapes as readonly AnyShape[];
  const world = new CrowdWorld(scene ?? Scene.of<Item>([]), where, shapes);
  const walls = whereSolid(world, (id) => world.traitsOf(id).isWall);
  const results = shapes.map((shape) => ({ shape: shape as Own, moved: Vec2.ZERO, trapped: false }));

  const all = Scene.of(shapes.map((shape, index) => ({ shape: obstacleFor(shape, gap), index })));
  const isClear = shapes.map(
    (shape, index) =>
      !overlapsAny(shape, walls) &&
      !overlapsAny(shape, new Selection(all.list, (other) => other.index !== index)),
  );
  let taken = Scene.of([...all].filter(({ index }) => isClear[index]).map(({ shape }) => shape));
  for (const index of placingOrder(shapes, weight, isClear)) {
    const [shape, isPinned] = [shapes[index], weight[index] === Infinity];
    const way = minTranslation(shape, beside(walls, new Selection(taken.list)), 1, isPinned ? 0 : limit);
    if (way === 'trapped') results[index].trapped = true;
    else if (way)
      results[index] = {
        shape: results[index].shape.translate(way.vector),
        moved: way.vector,
        trapped: false,
      };
    if (way !== 'trapped' || isPinned) taken = taken.with([obstacleFor(results[index].shape, gap)]);
  }
  return results;
}

/** What other bodies have to stay out of: the area within a body's outline, grown by the gap. */
function obstacleFor(shape: AnyShape, gap: number): AnyShape {
  if (!shape.isInverted) return gap > 0 ? shape.inflate(gap) : shape;
  return 'core' in shape
    ? obstacleFor(shape.core, shape.radius + gap)
    : obstacleFor((shape as Solid).negate(), gap);
}

/** The bodies that are not clear: the heaviest first, and then the nearest to the middle of them all. */
function placingOrder(
  shapes: readonly AnyShape[],
  weight: Float64Array,
  isClear: readonly boolean[],
): number[] {
  const indices = [...shapes.keys()].filter((index) => !isClear[index]);
  const middles = shapes.map(({ centroid }) => centroid);
  const middle = indices
    .reduce((sum, index) => sum.add(middles[index]), Vec2.ZERO)
    .scale(1 / (indices.length || 1));
  // Rounding must not decide between two bodies that are as near, so that the earlier one keeps its place.
  const distances = middles.map((own, index) =>
    weight[index] === Infinity ? 0 : Math.round(own.distanceTo(middle) / QUANTUM),
  );
  return indices.sort((a, b) => weight[b] - weight[a] || distances[a] - distances[b] || 0);
}

/** Two sets of colliders as one. Those of the second get negative ids, so that no two share an id. */
function beside(first: Colliders, second: Colliders): Colliders {
  return {
    near(subject, pruner, visit): void {
      first.near(subject, pruner, visit);
      second.near(subject, pruner, (collider, id) => {
        visit(collider, ~id, subject, pruner);
      });
    },
  };
}
