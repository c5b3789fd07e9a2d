// A crush lasts longer than the step in which it begins. The body then starts a step within the solid
// that crushes it, and the shortest way out would lead through something.
import { type Colliders, only, where } from '../../cspace/colliders.js';
import { minTranslation, type MinTranslation } from '../../cspace/min-translation.js';
import { overlapsAny } from '../../cspace/overlap.js';
import { traversePieces, visitorAt } from '../../cspace/pairs.js';
import { middleOf, movedBy, type Placed } from '../../geometry/placed.js';
import { MAX_SQUEEZE, TOEHOLD } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { sweep } from '../../query/sweep.js';
import type { MoveContext } from '../context.js';
import { RigidGroup } from './rigid-group.js';

/** Whether a subject lies in a solid that can move, and is pinned against another, or has been since its last step. A piston that has stopped still presses. */
export function isPressed(
  subject: Placed,
  { world, walls, tieSign }: MoveContext,
  wasTrapped: boolean,
): boolean {
  const near = new Map<number, Placed>();
  traversePieces(
    subject,
    walls,
    visitorAt(0, 0, 0, (_subjectPiece, _colliderPiece, collider, id) => near.set(id, collider)),
  );
  if (![...near.keys()].some((id) => world.motionOf(id))) return false;

  const overlaps = [...near].flatMap(([id, collider]): Overlap[] => {
    const way = minTranslation(subject, only(collider), tieSign);
    const motion = world.motionOf(id);
    const velocity = motion && new RigidGroup(motion, 1).velocityAt(middleOf(subject), 1);
    return way ? [{ id, way, velocity }] : [];
  });
  if (wasTrapped && overlaps.some(({ velocity }) => velocity && !velocity.equals(Vec2.ZERO))) return true;
  if (isOnlySunk(subject, overlaps, walls, tieSign)) return false;

  return overlaps.some(({ id, way, velocity }) => {
    if (!velocity) return false;
    if (way === 'trapped') return true;
    // Deep in a piston, the nearest way out is no longer the way that it pushes, or draws back from.
    const heading = velocity.normalize();
    const others = where(walls, (other) => other !== id);
    const isPinned = ({ x, y }: Vec2): boolean =>
      overlapsAny(movedBy(subject, TOEHOLD * x, TOEHOLD * y), others);
    return [heading, heading.negate()].some(isPinned) || sweep(subject, others, way.vector) !== null;
  });
}

/** A wall that the subject is in, and the way out of that wall alone. `velocity` is `null` if it cannot move. */
interface Overlap {
  readonly id: number;
  readonly way: MinTranslation | 'trapped';
  readonly velocity: Vec2 | null;
}

/**
 * Whether a subject has only been put a little way into several walls, as one is that spawns across two tiles.
 * A crush leaves it in one wall, or in two that move differently, or with no short way out.
 */
function isOnlySunk(subject: Placed, overlaps: Overlap[], walls: Colliders, tieSign: number): boolean {
  const velocities = overlaps.flatMap(({ velocity }) =>
    velocity && !velocity.equals(Vec2.ZERO) ? velocity : [],
  );
  if (overlaps.length < 2 || !velocities.every((velocity) => velocity.equals(velocities[0]))) return false;
  const deepest = Math.max(...overlaps.map(({ way }) => (way === 'trapped' ? 0 : way.depth)));
  return minTranslation(subject, walls, tieSign, MAX_SQUEEZE * deepest) !== 'trapped';
}
