import type { Placed } from '../loop/figure.js';
import type { Loop } from '../loop/loop.js';
import { PARALLEL, QUANTUM, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { type BlockedSet, blockedSet, entryTime } from './blocked-set.js';
import { edgeThrough } from './edges.js';
import { explorePieces, only, type Probe, type Solids } from './explore.js';
import { type Impact, impactFromInside } from './impact.js';
import { Ray } from './ranks.js';
import { wayOut } from './separation.js';
import { stoppingFace, touchesAt } from './touch.js';

/** Finds the first set that the subject would penetrate on its way. */
class SweepProbe extends Ray implements Probe {
  limit = 1;
  first: BlockedSet | null = null;
  private readonly subject: Placed;

  constructor(subject: Placed, delta: Vec2) {
    super(0, 0, delta.x, delta.y, 0);
    this.subject = subject;
  }

  visit(own: Loop, other: Loop, solid: Placed, id: number): void {
    const set = blockedSet(this.subject, own, other, solid, id);
    const time = entryTime(set.planes, 0, 0, this.dx, this.dy, TOUCH, 1);
    if (time >= this.limit) return;
    this.limit = time;
    this.first = set;
  }
}

/** The first thing that the subject meets as it moves by `delta`. */
export function sweep(subject: Placed, solids: Solids, delta: Vec2): Impact | null {
  const way = wayOut(subject, solids);
  if (way) return impactFromInside(subject, solids, way);

  const probe = new SweepProbe(subject, delta);
  explorePieces(subject, solids, probe);
  if (!probe.first) return null;
  const time = probe.limit + 0;

  const { x: dx, y: dy } = delta.normalize();
  const touches = touchesAt(subject, solids, time * delta.x, time * delta.y);
  const pressed = touches.filter((touch) => touch.blocks(dx, dy, PARALLEL));
  // A face that is only grazed must not stand in for the one that stops the move.
  const blockers = pressed.filter(
    ({ set }) => entryTime(set.planes, 0, 0, delta.x, delta.y, TOUCH, 1 + QUANTUM) < Infinity,
  );
  const { touch, face } = stoppingFace(blockers.length > 0 ? blockers : touches, touches, dx, dy);
  const normal = new Vec2(face.nx, face.ny);
  const { point, set } = touch;
  const edge = edgeThrough(point, only(set.solid, set.id), solids, (edgeNormal) => edgeNormal.dot(normal));
  return { time, point, normal, edge, startsInside: false };
}
