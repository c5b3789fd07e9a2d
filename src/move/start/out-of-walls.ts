// How a body gets out of walls that it starts a step in, and stays out of them when it is placed.
import { minTranslation } from '../../cspace/min-translation.js';
import type { Placed } from '../../geometry/placed.js';
import { MAX_TRANSLATION, SEARCH_MARGIN, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Transformable } from '../../shape/transformable.js';
import type { Body } from '../body/body.js';
import type { MoveContext } from '../body/context.js';

/** The shape after its shortest move out of all walls together, or `null` if there is none within `maxDistance`. */
export function outOfWalls<Own extends Transformable>(
  shape: Own,
  context: MoveContext,
  maxDistance: number,
): Own | null {
  const pushOut = minTranslation(
    shape,
    context.walls,
    context.tieSign,
    Math.min(maxDistance + TOUCH_DISTANCE, MAX_TRANSLATION),
  );
  if (pushOut === 'trapped') return null;
  return pushOut ? shape.translate(pushOut.vector) : shape;
}

/** The shape that a body began as, moved to where that is now. */
export function placedShapeOf<Own extends Transformable>(shape: Own, { location, context }: Body): Own {
  if (Math.abs(location.x) + Math.abs(location.y) <= location.noise) return shape;
  const moved = shape.translate(location);
  // Far from the origin, rounding the position can tip a body that is all but a quantum deep into its wall.
  if (!location.isIn(location.cache.walls, TOUCH_DISTANCE - location.noise)) return moved;
  const pushOut = minTranslation(moved, context.walls, context.tieSign, SEARCH_MARGIN);
  return pushOut === 'trapped' ? shape : pushOut ? moved.translate(pushOut.vector) : moved;
}

/** How far apart two translated copies of a shape stand. */
export function shiftBetween(from: Placed, to: Placed): Vec2 {
  return new Vec2(to.offsetX - from.offsetX, to.offsetY - from.offsetY);
}
