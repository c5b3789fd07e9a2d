import type { Colliders } from '../cspace/colliders.js';
import type { SurfacePoint } from '../cspace/contact/edge.js';
import { closestContact, contactsAt } from '../cspace/contact/points.js';
import { minTranslation } from '../cspace/min-translation.js';
import { someDepth } from '../cspace/overlap.js';
import { movedBy, noiseOf, type Placed } from '../geometry/placed.js';
import { QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { gap } from './gap.js';

/** The contacts of a subject. One that overlaps has those that it would have after its way out. */
export function contacts(subject: Placed, colliders: Colliders): SurfacePoint[] {
  const depth = someDepth(subject, colliders, -QUANTUM, TOUCH_DISTANCE);
  if (depth === -Infinity) return [];
  const way = depth < TOUCH_DISTANCE ? null : minTranslation(subject, colliders);
  if (way === 'trapped') return [];
  const { x, y } = way?.vector ?? Vec2.ZERO;
  const moved = movedBy(subject, x, y);
  // Where there is any gap at all, `gap` decides whether shapes touch, so the two queries cannot disagree at the quantum.
  if (depth <= -noiseOf(subject) && gap(subject, colliders)) return [];
  const found = contactsAt(subject, colliders, x, y);
  const closest = found.length > 0 ? null : closestContact(moved, colliders);
  return closest ? [closest] : found;
}
