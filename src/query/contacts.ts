import { closestContact, contactsAt, type MemberContact } from '../cspace/contact-points.js';
import { minTranslation } from '../cspace/min-translation.js';
import { meets } from '../cspace/overlap-finder.js';
import type { Solids } from '../cspace/solids.js';
import { movedBy, type Placed } from '../geometry/placed.js';
import { QUANTUM } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { gap } from './gap.js';

/** The contacts of a subject. One that overlaps has those that it would have after its way out. */
export function contacts(subject: Placed, solids: Solids): MemberContact[] {
  const way = minTranslation(subject, solids);
  if (way === 'trapped') return [];
  const { x, y } = way?.vector ?? Vec2.ZERO;
  const moved = movedBy(subject, x, y);
  // `gap` alone decides whether shapes touch, so the two queries cannot disagree at the quantum.
  if (!meets(moved, solids, QUANTUM) || gap(moved, solids)) return [];
  const found = contactsAt(subject, solids, x, y);
  const closest = found.length > 0 ? null : closestContact(moved, solids);
  return closest ? [closest] : found;
}
