import type { Placed } from '../loop/figure.js';
import { finite } from '../math/input.js';
import { PARALLEL, QUANTUM, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { type BlockedSet, blockedSet, entryTime } from './blocked-set.js';
import { edgeThrough } from './edges.js';
import { explorePieces, only, probeAlong, type Solids } from './explore.js';
import { type Impact, impactFromInside } from './impact.js';
import { wayOut } from './separation.js';
import { stoppingFace, touchesAt } from './touch.js';

/** The first thing that the subject meets as it moves by `delta`. */
export function sweep(subject: Placed, solids: Solids, delta: Vec2): Impact | null {
  finite(delta.length, 'The length of delta');
  const way = wayOut(subject, solids);
  if (way) return impactFromInside(subject, solids, way);

  const timeTo = ({ planes }: BlockedSet, horizon: number): number =>
    entryTime(planes, 0, 0, delta.x, delta.y, TOUCH, horizon);
  const probe = probeAlong(delta, 0, 1, (own, other, solid, id) => {
    probe.limit = Math.min(probe.limit, timeTo(blockedSet(subject, own, other, solid, id), 1));
  });
  explorePieces(subject, solids, probe);
  const time = probe.limit + 0;
  if (time === 1) return null;

  const { x: dx, y: dy } = delta.normalize();
  const touches = touchesAt(subject, solids, time * delta.x, time * delta.y);
  // A face that is only grazed must not stand in for the one that stops the move.
  const blockers = touches.filter(
    (touch) => touch.blocks(dx, dy, PARALLEL) && timeTo(touch.set, 1 + QUANTUM) < Infinity,
  );
  const { touch, face } = stoppingFace(blockers.length > 0 ? blockers : touches, touches, dx, dy);
  const normal = new Vec2(face.nx, face.ny);
  const { point, set } = touch;
  const edge = edgeThrough(point, only(set.solid, set.id), solids, (edgeNormal) => edgeNormal.dot(normal));
  return { time, point, normal, edge, startsInside: false };
}
