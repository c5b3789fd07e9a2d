// A crush lasts longer than the step in which it begins. The body then starts the next step inside the solid that crushes
// it. Pushing the body out by the shortest move would put it through a wall, so it stays `trapped`.
import { where } from '../../cspace/colliders.js';
import { manifoldsAt } from '../../cspace/contact/manifold.js';
import { minTranslation } from '../../cspace/min-translation.js';
import { thicknessOf } from '../../geometry/measures.js';
import { middleOf, type Placed } from '../../geometry/placed.js';
import { COPLANAR_ANGLE, MAX_SQUEEZE, QUANTUM, TOEHOLD } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { overlaps } from '../../query/overlaps.js';
import { separation } from '../../query/separation.js';
import { sweep } from '../../query/sweep.js';
import type { MoveContext } from '../body/context.js';
import { RigidGroup } from '../world/rigid-group.js';

/** A body that is in a wall by less than this share of its thickness has only been put there, and is not held by it. */
const SHALLOW_SHARE = 1 / 8;

/** Whether a subject that starts a step in a wall is being crushed. A piston that has stopped still presses. */
export function isCrushed(subject: Placed, { world, walls, tieSign }: MoveContext): boolean {
  const ids = world
    .idsAround(subject, 0)
    .filter((id) => world.traitsOf(id).isWall && overlaps(subject, world.shapeOf(id)));
  const pressers = ids.filter((id) => world.motionOf(id));
  if (pressers.length === 0) return false;

  const depths = ids.map((id) => separation(subject, world.shapeOf(id))?.depth ?? 0);
  const pushOut = minTranslation(subject, walls, tieSign, MAX_SQUEEZE * Math.max(...depths) + QUANTUM);
  if (!pushOut) return false;
  if (
    pushOut === 'trapped' ||
    sweep(
      subject,
      where(walls, (id) => !ids.includes(id)),
      pushOut.vector,
    )
  )
    return true;

  if (pushOut.depth <= SHALLOW_SHARE * thicknessOf(subject.figure)) return false;

  // The body is deep in a piston. It is still crushed if the piston moves toward or away from a face that the body lies
  // against.
  const velocityOf = (id: number): Vec2 => {
    const motion = world.motionOf(id);
    return motion ? new RigidGroup(motion, 1).velocityAt(middleOf(subject), 1) : Vec2.ZERO;
  };
  return manifoldsAt(subject, walls, 0, 0, TOEHOLD).some(({ obstacle: { id }, tightest: { nx, ny } }) =>
    pressers.some(
      (presser) =>
        Math.abs(velocityOf(presser).subtract(velocityOf(id)).normalize().dot([nx, ny])) > COPLANAR_ANGLE,
    ),
  );
}
