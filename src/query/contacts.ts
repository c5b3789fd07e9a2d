import { type Placed, pointAt } from '../loop/figure.js';
import { Loop } from '../loop/loop.js';
import { Parts } from '../loop/parts.js';
import { FLUSH, QUANTUM } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { exploreParts, type Member, probeAt, type Solids } from './explore.js';
import { gentlestFace, type Touch, touchesAt } from './touch.js';

export interface MemberContact extends Member {
  readonly point: Vec2;
  readonly normal: Vec2;
}

/** Makes a function that lists the touches at a point. */
function locator(touches: Touch[]): (point: Vec2) => Touch[] {
  const origin = pointAt(0, 0);
  // Only the boxes of these segments are read, so they need no normals.
  const stretches = new Parts(
    touches.map(
      ({ stretch: { start, end } }, index) => new Loop([start.x, start.y, 0, 0, end.x, end.y, 0, 0], index),
    ),
  );
  return (point) => {
    const near: Touch[] = [];
    const probe = probeAt(point.x, point.y, 2 * QUANTUM, (_, { index }) => near.push(touches[index]));
    exploreParts(origin, origin.figure.pieces(false), origin, stretches, 0, probe);
    return near.filter((touch) => touch.reaches(point));
  };
}

/** Whether stretches along a face go on from a point both ways, so that it ends none. */
function isMidway(point: Vec2, normal: Vec2, fellows: Touch[]): boolean {
  const along = fellows.filter(
    ({ isCorner, tightest }) =>
      !isCorner && Math.abs(tightest.nx - normal.x) + Math.abs(tightest.ny - normal.y) <= FLUSH,
  );
  return (
    along.some(({ stretch }) => point.distanceTo(stretch.start) > QUANTUM) &&
    along.some(({ stretch }) => point.distanceTo(stretch.end) > QUANTUM)
  );
}

/** Where the subject, moved by (x, y), touches the solids. A shared stretch gives its two ends. */
export function contactsAt(subject: Placed, solids: Solids, x: number, y: number): MemberContact[] {
  const touches = touchesAt(subject, solids, x, y);
  const touchesOn = locator(touches);
  const reported = new Map<Touch, MemberContact[]>();

  // Edges come first: a corner adds nothing where an edge of the same solid is touched.
  for (const touch of touches.toSorted((a, b) => +a.isCorner - +b.isCorner)) {
    const { solid, id } = touch.set;
    const { start, end } = touch.stretch;
    const own: MemberContact[] = [];
    reported.set(touch, own);
    for (const point of start.equals(end) ? [start] : [start, end]) {
      const here = touchesOn(point);
      const fellows = here.filter((other) => other.set.id === id);
      const isOnEdge = (other: Touch): boolean => !other.isCorner && other.exposes(other.tightest, here);
      const face = touch.isCorner
        ? !fellows.some(isOnEdge) && gentlestFace(fellows, here, 0, 0)?.face
        : isOnEdge(touch) && touch.tightest;
      if (!face) continue;
      const normal = new Vec2(face.nx, face.ny);
      if (isMidway(point, normal, fellows)) continue;
      const earlier = fellows.flatMap((other) => reported.get(other) ?? []);
      if (
        earlier.some((contact) => contact.point.distanceTo(point) <= QUANTUM && contact.normal.equals(normal))
      )
        continue;
      own.push({ solid, id, point, normal });
    }
  }
  return [...reported.values()]
    .flat()
    .sort((a, b) => a.id - b.id || a.point.x - b.point.x || a.point.y - b.point.y);
}
