import { stoppingFace } from '../cspace/contact-face.js';
import { edgeOfContact } from '../cspace/edges.js';
import { type Impact, impactFromInside } from '../cspace/impact.js';
import { manifoldsAt } from '../cspace/manifold.js';
import { minTranslation } from '../cspace/min-translation.js';
import type { CSpaceObstacle } from '../cspace/obstacle.js';
import { obstacleOf } from '../cspace/obstacles.js';
import { traversePieces, visitorAlong } from '../cspace/pairs.js';
import { only, type Solids } from '../cspace/solids.js';
import type { Placed } from '../geometry/placed.js';
import { finite } from '../math/input.js';
import { PARALLEL_ANGLE, QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';

/** The first thing that the subject meets as it moves by `delta`. */
export function sweep(subject: Placed, solids: Solids, delta: Vec2): Impact | null {
  finite(delta.length, 'The length of delta');
  const way = minTranslation(subject, solids);
  if (way) return impactFromInside(subject, solids, way);

  const timeTo = (obstacle: CSpaceObstacle, horizon: number): number =>
    obstacle.entryTime(0, 0, delta.x, delta.y, TOUCH_DISTANCE, horizon);
  const visitor = visitorAlong(delta, 0, 1, (subjectPiece, solidPiece, solid, id) => {
    visitor.limit = Math.min(
      visitor.limit,
      timeTo(obstacleOf(subject, subjectPiece, solidPiece, solid, id), 1),
    );
  });
  traversePieces(subject, solids, visitor);
  const time = visitor.limit + 0;
  if (time === 1) return null;

  const { x: dx, y: dy } = delta.normalize();
  const manifolds = manifoldsAt(subject, solids, time * delta.x, time * delta.y);
  // A face that is only grazed must not stand in for the one that stops the move.
  const blockers = manifolds.filter(
    (manifold) =>
      manifold.blocks(dx, dy, PARALLEL_ANGLE) && timeTo(manifold.obstacle, 1 + QUANTUM) < Infinity,
  );
  const { manifold, face } = stoppingFace(blockers.length > 0 ? blockers : manifolds, manifolds, dx, dy);
  const { solid, id } = manifold.obstacle;
  const contact = { solid, id, point: manifold.point, normal: new Vec2(face.nx, face.ny) };
  return {
    time,
    point: contact.point,
    normal: contact.normal,
    edge: edgeOfContact(contact, only(solid, id), solids),
    startsInside: false,
  };
}
