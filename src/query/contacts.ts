import { contactsAt, type MemberContact } from '../cspace/contact-points.js';
import { minTranslation } from '../cspace/min-translation.js';
import type { Solids } from '../cspace/solids.js';
import type { Placed } from '../geometry/placed.js';

/** The contacts of a subject. One that overlaps has those that it would have after its way out. */
export function contacts(subject: Placed, solids: Solids): MemberContact[] {
  const way = minTranslation(subject, solids);
  return way === 'trapped' ? [] : contactsAt(subject, solids, way?.vector.x ?? 0, way?.vector.y ?? 0);
}
