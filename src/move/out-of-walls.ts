// How a body gets out of walls that it starts a step in, and stays out of them when it is placed.
import { minTranslation } from '../cspace/min-translation.js';
import type { Placed } from '../geometry/placed.js';
import { MAX_TRANSLATION, SEARCH_MARGIN, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import type { Transformable } from '../shape/transformable.js';
import type { Body } from './body.js';
import type { MoveContext } from './context.js';

/** The shape after its shortest move out of all walls together, or `null` if there is none within `maxDistance`. */
export function outOfWalls<Own extends Transformable>(
  shape: Own,
  context: MoveContext,
  maxDistance: number,
): Own | null {
  const way = minTranslation(
    shape,
    context.walls,
    context.tieSign,
    Math.min(maxDistance + TOUCH_DISTANCE, MAX_TRANSLATION),
  );
  if (way === 'trapped') return null;
  return way ? shape.translate(way.vector) : shape;
}

/** The shape that a body began as, moved to where that is now. */
export function placing<Own extends Transformable>(shape: Own, { spot, context }: Body): Own {
  if (Math.abs(spot.x) + Math.abs(spot.y) <= spot.noise) return shape;
  const moved = shape.translate(spot);
  // Far from the origin, rounding the position can tip a body that is all but a quantum deep into its wall.
  if (!spot.isIn(spot.cache.walls, TOUCH_DISTANCE - spot.noise)) return moved;
  const way = minTranslation(moved, context.walls, context.tieSign, SEARCH_MARGIN);
  return way === 'trapped' ? shape : way ? moved.translate(way.vector) : moved;
}

/** How far apart two translated copies of a shape stand. */
export function shiftBetween(from: Placed, to: Placed): Vec2 {
  return new Vec2(to.offsetX - from.offsetX, to.offsetY - from.offsetY);
}
