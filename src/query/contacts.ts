import type { Colliders } from '../cspace/colliders.js';
import type { SurfacePoint } from '../cspace/contact/edge.js';
import { closestContact, contactsAt } from '../cspace/contact/points.js';
import { minTranslation } from '../cspace/min-translation.js';
import { meets } from '../cspace/overlap.js';
import { movedBy, type Placed } from '../geometry/placed.js';
import { QUANTUM } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { gap } from './gap.js';

/** The contacts of a subject. One that overlaps has those that it would have after its way out. */
export function contacts(subject: Placed, colliders: Colliders): SurfacePoint[] {
  const way = minTranslation(subject, colliders);
  if (way === 'trapped') return [];
  const { x, y } = way?.vector ?? Vec2.ZERO;
  const moved = movedBy(subject, x, y);
  // `gap` alone decides whether shapes touch, so the two queries cannot disagree at the quantum.
  if (!meets(moved, colliders, QUANTUM) || gap(moved, colliders)) return [];
  const found = contactsAt(subject, colliders, x, y);
  const closest = found.length > 0 ? null : closestContact(moved, colliders);
  return closest ? [closest] : found;
}
