// A crush lasts longer than the step in which it begins. The body then starts a step within the solid
// that crushes it, and the shortest way out would lead through something.
import { minTranslation } from '../../cspace/min-translation.js';
import { overlapsAny } from '../../cspace/overlap-finder.js';
import { traversePieces, visitorAt } from '../../cspace/pairs.js';
import { only, type Solids, where } from '../../cspace/solids.js';
import { boxOf, movedBy, type Placed } from '../../geometry/placed.js';
import { TOEHOLD } from '../../math/tolerance.js';
import type { Vec2 } from '../../math/vec2.js';
import { sweep } from '../../query/sweep.js';
import type { MoveContext } from '../context.js';
import { MovingSolid } from './moving-solid.js';

/**
 * Whether a subject lies in a solid that can move, and is pinned against another.
 *
 * @param walls - All the walls, as they stand at the start of the step.
 */
export function isPressed(subject: Placed, walls: Solids, { world, up }: MoveContext): boolean {
  const pressers = new Map<number, Placed>();
  const visitor = visitorAt(0, 0, 0, (_subjectPiece, _solidPiece, solid, id) => {
    if (world.motionOf(id)) pressers.set(id, solid);
  });
  traversePieces(subject, walls, visitor);

  return [...pressers].some(([id, solid]) => {
    const alone = minTranslation(subject, only(solid), up);
    const motion = world.motionOf(id);
    if (!alone || !motion) return false;
    if (alone === 'trapped') return true;
    // Deep in a piston, the nearest way out is no longer the way that it pushes, or draws back from.
    const { minX, minY, maxX, maxY } = boxOf(subject);
    const heading = new MovingSolid(world, id, motion, 1)
      .velocityAt({ x: (minX + maxX) / 2, y: (minY + maxY) / 2 }, 1)
      .normalize();
    const others = where(walls, (other) => other !== id);
    const isPinned = (way: Vec2): boolean =>
      overlapsAny(movedBy(subject, TOEHOLD * way.x, TOEHOLD * way.y), others);
    return [heading, heading.negate()].some(isPinned) || sweep(subject, others, alone.vector) !== null;
  });
}
