// Runs queries on a selection of items, and names the items in their results.
import { allOf, only } from '../cspace/colliders.js';
import { contactOfExit } from '../cspace/contact/points.js';
import type { Impact } from '../cspace/impact.js';
import { movedBy, noiseOf, type Placed, pointAt } from '../geometry/placed.js';
import { CONTACT_RADIUS, MAX_TRANSLATION, TOUCH_DISTANCE } from '../math/tolerance.js';
import { overlaps } from '../query/overlaps.js';
import { separationFromAll } from '../query/separation.js';
import { separationOf } from '../shape/answers.js';
import type { Hit } from '../shape/hit.js';
import { Penetration } from '../shape/penetration.js';
import type { Shape } from '../shape/shape.js';
import { sortFew } from '../spatial/sort.js';
import type { ItemEdge, ItemHit, ItemPenetration } from './items.js';
import type { Selection } from './selection.js';

export function penetrationsIn<Item>(subject: Shape, selection: Selection<Item>): ItemPenetration<Item>[] {
  const found: ItemPenetration<Item>[] = [];
  for (const id of selection.idsAround(subject, 0)) {
    const penetration = separationOf<ItemEdge<Item>>(subject, selection.shapeOf(id));
    if (penetration) found.push({ item: selection.itemOf(id), penetration });
  }
  const noise = noiseOf(subject);
  return sortFew(found, (a, b) => {
    const deeper = b.penetration.depth - a.penetration.depth;
    return Math.abs(deeper) > noise ? deeper : 0;
  });
}

export function itemsOverlapping<Item>(subject: Shape, selection: Selection<Item>): Item[] {
  return selection
    .idsAround(subject, 0)
    .filter((id) => overlaps(subject, selection.shapeOf(id)))
    .map((id) => selection.itemOf(id));
}

export function separationIn<Item>(
  subject: Shape,
  selection: Selection<Item>,
  maxDistance: number,
): Penetration<ItemEdge<Item>> | null {
  const found = separationFromAll(
    subject,
    selection,
    Math.min(maxDistance + TOUCH_DISTANCE, MAX_TRANSLATION),
  );
  if (!found) return null;
  const { normal, vector, face } = found;
  if (!vector) return Penetration.of(found, subject, () => selection.edgeOf(face ?? null));
  // The edge is found on demand, and by then `where` may answer otherwise.
  const landing = movedBy(subject, vector.x, vector.y);
  const around = selection.idsAround(landing, CONTACT_RADIUS).map((id) => only(selection.shapeOf(id), id));
  return Penetration.of(found, subject, () =>
    selection.edgeOf(contactOfExit(subject, allOf(around), { normal, vector })),
  );
}

/** The item that an impact is on. From inside, that is one that the subject is in, though the edge may be a neighbour's, on the way out. */
export function idOfImpact<Item>(
  { startsInside, edge, point }: Impact,
  subject: Placed | null,
  selection: Selection<Item>,
): number {
  if (edge && !startsInside) return edge.id;
  const isIn = (id: number): boolean =>
    subject ? overlaps(subject, selection.shapeOf(id)) : selection.shapeOf(id).contains(point);
  const nearby = selection.idsAround(subject ?? pointAt(point.x, point.y), TOUCH_DISTANCE);
  return edge && isIn(edge.id) ? edge.id : (nearby.find(isIn) ?? nearby[0]);
}

/** An impact with its item. */
export function itemHitOf<Item, Kind extends Omit<Hit, 'distance'>>(
  impact: Impact,
  subject: Placed | null,
  selection: Selection<Item>,
  hitWith: (shape: Shape) => Kind,
): ItemHit<Item, Kind> {
  const id = idOfImpact(impact, subject, selection);
  return { item: selection.itemOf(id), hit: hitWith(selection.shapeOf(impact.edge?.id ?? id)) };
}
