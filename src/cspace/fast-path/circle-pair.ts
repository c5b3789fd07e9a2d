// The shortest way out for a circle, which needs no walk: its core is a point, so the obstacle is the collider, grown.
import { STRIDE } from '../../geometry/convex-piece.js';
import { isCircle, type Placed } from '../../geometry/placed.js';
import { MAX_NOISE, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { alongSide, sideAfter } from '../obstacle/grown-polygon.js';
import { convexPush, type Push } from './convex-pair.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const NOISE = MAX_NOISE;
const TOUCH = TOUCH_DISTANCE;

/** Whether `circlePush` applies. */
export function isCirclePair(subject: Placed, collider: Placed): boolean {
  return (
    subject.figure.radius > 0 && isCircle(subject.figure) && collider.figure.isWhole && !collider.isInverted
  );
}

/** What `convexPush` gives, for a subject that is a circle. */
export function circlePush(circle: Placed, collider: Placed): Push | null {
  return isCircle(collider.figure) ? pushOffCorner(circle, collider, 0, 0) : pushOffCore(circle, collider);
}

/** The centre is nearest to the side that it lies furthest in front of, or to an end of that. */
function pushOffCore(circle: Placed, collider: Placed): Push | null {
  const { edges, radius } = collider.figure;
  const x = circle.offsetX - collider.offsetX;
  const y = circle.offsetY - collider.offsetY;
  let gap = -Infinity;
  let side = 0;
  let isTied = false;
  for (let at = 0; at < edges.length; at += STEP) {
    const own = (x - edges[at]) * edges[at + 2] + (y - edges[at + 1]) * edges[at + 3];
    if (own < gap - NOISE) continue;
    isTied = own <= gap + NOISE;
    gap = own;
    side = at;
  }
  // Sides that tie need the tie rule, or are collinear, and then the end of one is no corner.
  if (isTied) return convexPush(circle, collider);
  const depth = circle.figure.radius + radius - gap;
  if (depth < TOUCH) return null;

  const end = sideAfter(edges, side);
  const corner =
    alongSide(edges, side, side, x, y) > 0 ? side : alongSide(edges, side, end, x, y) < 0 ? end : -1;
  if (gap > 0 && corner >= 0) return pushOffCorner(circle, collider, edges[corner], edges[corner + 1]);
  return { depth, normal: new Vec2(edges[side + 2], edges[side + 3]) };
}

function pushOffCorner(circle: Placed, collider: Placed, cornerX: number, cornerY: number): Push | null {
  const x = circle.offsetX - collider.offsetX - cornerX;
  const y = circle.offsetY - collider.offsetY - cornerY;
  const distance = Math.sqrt(x * x + y * y);
  const depth = circle.figure.radius + collider.figure.radius - distance;
  if (depth < TOUCH) return null;
  return distance > TOUCH
    ? { depth, normal: new Vec2(x / distance, y / distance) }
    : convexPush(circle, collider);
}
