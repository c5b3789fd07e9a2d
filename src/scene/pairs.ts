// The pairs of items that overlap, within one scene or between two.
import { only } from '../cspace/colliders.js';
import { surfaceAt } from '../cspace/contact/edge.js';
import { contactOfExit } from '../cspace/contact/points.js';
import type { Segment } from '../math/segment.js';
import { CONTACT_RADIUS } from '../math/tolerance.js';
import { separation } from '../query/separation.js';
import { separationOf } from '../shape/answers.js';
import { Penetration } from '../shape/penetration.js';
import type { Shape } from '../shape/shape.js';
import { overlappingPairs, overlappingPairsBetween } from '../spatial/join.js';
import { Batch } from './batch.js';
import type { AnyItem, ItemPair } from './items.js';
import type { Selection } from './selection.js';

type Collides<A, B> = ((a: A, b: B) => unknown) | undefined;

/** The selected items as one batch: the scene's own, if that is all of them. */
function batchOf<Item>(selection: Selection<Item>): Batch<Item> | null {
  const ids = selection.ids();
  if (ids.length === 0) return null;
  const [{ batch }] = selection.layers;
  if (selection.treeCount === 1 && ids.length === batch.items.length) return batch;
  const [items, shapes] = [ids.map((id) => selection.itemOf(id)), ids.map((id) => selection.shapeOf(id))];
  return Batch.of({ items, shapes, moving: [] });
}

export function pairsIn<Item extends AnyItem>(
  selection: Selection<Item>,
  collides: Collides<Item, Item>,
): ItemPair<Item>[] {
  const batch = batchOf(selection);
  if (!batch) return [];
  const { items, shapes } = batch;
  const candidates = overlappingPairs(batch.tree);
  const pairs: { a: Item; b: Item; penetration: Penetration }[] = [];
  for (let i = 0; i < candidates.length; i += 2) {
    const isInOrder = !shapes[candidates[i]].isInverted;
    const a = candidates[isInOrder ? i : i + 1];
    const b = candidates[isInOrder ? i + 1 : i];
    if (shapes[a].isInverted || (collides && !collides(items[a], items[b]))) continue;
    const penetration = separationOf(shapes[a], shapes[b]);
    if (penetration) pairs.push({ a: items[a], b: items[b], penetration });
  }
  return pairs as ItemPair<Item>[];
}

export function pairsBetween<A extends AnyItem, B extends AnyItem>(
  first: Selection<A>,
  second: Selection<B>,
  collides: Collides<A, B>,
): ItemPair<A, B>[] {
  const found: { firstId: number; secondId: number; penetration: Penetration }[] = [];
  first.layers.forEach(({ batch: own }, i) => {
    second.layers.forEach(({ batch: other }, j) => {
      const leaves = overlappingPairsBetween(own.tree, other.tree);
      for (let at = 0; at < leaves.length; at += 2) {
        const a = first.shapeAt(i, leaves[at]);
        const b = a && second.shapeAt(j, leaves[at + 1]);
        if (!a || !b || (a.isInverted && b.isInverted)) continue;
        const itemA = own.items[leaves[at]];
        const itemB = other.items[leaves[at + 1]];
        if ((itemA as unknown) === itemB || (collides && !collides(itemA, itemB))) continue;
        const penetration = a.isInverted ? wallOutOf(a, b) : separationOf(a, b);
        if (penetration)
          found.push({
            firstId: first.idAt(i, leaves[at]),
            secondId: second.idAt(j, leaves[at + 1]),
            penetration,
          });
      }
    });
  });
  return found
    .sort((a, b) => a.firstId - b.firstId || a.secondId - b.secondId)
    .map(
      ({ firstId, secondId, penetration }) =>
        ({ a: first.itemOf(firstId), b: second.itemOf(secondId), penetration }) as ItemPair<A, B>,
    );
}

/** The move of an unbounded solid out of a bounded shape. It is the opposite of the shape's move out of that solid. */
function wallOutOf(wall: Shape, shape: Shape): Penetration | null {
  const way = separation(shape, wall);
  if (!way) return null;
  const { depth, normal, trapped = false } = way;
  const vector = trapped ? undefined : (way.vector ?? normal.scale(depth));
  /** The shape's edge that faces the wall where they touch. */
  const edge = (): Segment | null => {
    const contact = vector
      ? contactOfExit(shape, only(wall), { normal, vector })?.point.subtract(vector)
      : way.face?.point;
    const faces = contact ? surfaceAt(contact, only(shape), CONTACT_RADIUS) : [];
    const facing = faces.sort((a, b) => a.normal.dot(normal) - b.normal.dot(normal)).at(0);
    return shape.segmentOf(facing ?? { collider: shape, index: 0 });
  };
  return Penetration.of(
    { depth, normal: normal.negate(), trapped, ...(vector && { vector: vector.negate() }) },
    wall,
    edge,
  );
}
