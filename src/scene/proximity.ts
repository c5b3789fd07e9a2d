// Which items lie at, in or near a point, a box or a shape.
import { closestBoundary, type ClosestPoints, type EdgePoint } from '../cspace/closest-points.js';
import { only } from '../cspace/colliders.js';
import { surfaceAt } from '../cspace/contact/edge.js';
import { crossedEdges } from '../cspace/crossed-edges.js';
import { facePush } from '../cspace/face-rule.js';
import { meets } from '../cspace/overlap.js';
import { isBuried } from '../cspace/ray/from-inside.js';
import { Figure } from '../geometry/figure.js';
import { middleOf, noiseOf, type Placed, placed, pointAt } from '../geometry/placed.js';
import { Bounds, type Box, type Rectangle } from '../math/bounds.js';
import { finite, isRecord, type Point, refuseClone, wrongType } from '../math/input.js';
import { xOf, yOf } from '../math/vec2.js';
import { MAX_COORDINATE, QUANTUM, TOUCH_DISTANCE, UNBOUNDED } from '../math/tolerance.js';
import { closestPoint } from '../query/closest-point.js';
import { gapTo } from '../query/gap.js';
import { gapOf } from '../shape/answers.js';
import type { AnyShape } from '../shape/any-shape.js';
import { Shape } from '../shape/shape.js';
import { distanceTo } from '../spatial/box-distance.js';
import type { Pruner } from '../spatial/traverse.js';
import type { ItemDistance, ItemEdge, ItemGap } from './items.js';
import { Ranking } from './ranking.js';
import type { Selection } from './selection.js';

/** A shape as it is, and a point as a subject of no size. */
export function subjectOf(target: Point | AnyShape): Placed {
  return target instanceof Shape ? target : pointAt(xOf(target, 'target'), yOf(target, 'target'));
}

/** An upright box in either form, as a subject. */
export function subjectOfBox(box: Box | Rectangle): Placed {
  if (!isRecord(box)) throw wrongType('bounds', '{ minX, minY, maxX, maxY } or { x, y, width, height }', box);
  refuseClone(box, 'bounds');
  const { minX, minY, maxX, maxY } = boundsOf(box);
  // A huge box would lose its far sides to rounding. No outline lies beyond the limit on coordinates, so the box is cut down.
  const cut = (value: number): number => Math.max(-2 * MAX_COORDINATE, Math.min(2 * MAX_COORDINATE, value));
  return placed(Figure.box(cut(maxX) - cut(minX), cut(maxY) - cut(minY)), cut(minX), cut(minY));
}

function boundsOf(box: Box | Rectangle): Bounds {
  if ('minX' in box || !('width' in box)) {
    const { minX, minY, maxX, maxY } = box;
    return new Bounds(minX, minY, maxX, maxY);
  }
  // A DOMRect that was dragged out leftward or upward has a negative size.
  const [x, y, width, height] = (['x', 'y', 'width', 'height'] as const).map((key) =>
    finite(box[key], `bounds.${key}`),
  );
  return new Bounds(
    Math.min(x, x + width),
    Math.min(y, y + height),
    Math.max(x, x + width),
    Math.max(y, y + height),
  );
}

export function itemsMeeting<Item>(subject: Placed, selection: Selection<Item>): Item[] {
  return selection
    .idsAround(subject, TOUCH_DISTANCE)
    .filter((id) => meets(subject, only(selection.shapeOf(id))))
    .map((id) => selection.itemOf(id));
}

export function nearestItem<Item>(
  subject: Placed,
  selection: Selection<Item>,
  reach: number,
): ItemDistance<Item> | null {
  const met = itemsMeeting(subject, selection).at(0);
  if (met) return { item: met, distance: 0 };
  const closest = closestBoundary(subject, selection, reach + TOUCH_DISTANCE);
  return closest && { item: selection.itemOf(closest.id), distance: closest.distance };
}

/** Of a solid that the subject touches or is in, an edge that it touches or crosses. From within, the nearest. */
function nearestEdgeOfMet(subject: Placed, shape: Shape): EdgePoint | null {
  if (shape.figure.radius > 0) return null;
  const [middle, noise] = [middleOf(subject), noiseOf(subject)];
  const isBetter = (edge: EdgePoint, other: EdgePoint): boolean => {
    const further = edge.point.distanceTo(middle) - other.point.distanceTo(middle);
    if (Math.abs(further) > noise) return further < 0;
    // Of the two at a corner, the subject faces the one that it reaches less far behind.
    return (
      facePush(subject, edge.collider, edge.index).depth <
      facePush(subject, other.collider, other.index).depth - noise
    );
  };
  const solid = only(shape);
  const { isOutlinedByEdges } = shape.figure;
  const crossed = crossedEdges(subject, solid, -TOUCH_DISTANCE).filter(
    ({ point }) => isOutlinedByEdges || !isBuried(point, solid),
  );
  if (crossed.length > 0) return crossed.reduce((best, edge) => (isBetter(edge, best) ? edge : best));
  if (isOutlinedByEdges) return closestBoundary(subject, solid);
  const nearest = closestPoint(shape, middle.x, middle.y);
  return nearest && (surfaceAt(nearest, solid, QUANTUM).at(0) ?? null);
}

/** The first `limit` of the items that are no further than `reach` at the quantum, nearest first. */
export function itemsWithin<Item>(
  subject: Placed,
  selection: Selection<Item>,
  reach: number,
  limit: number,
): ItemGap<Item>[] {
  const bound = Math.min(reach + TOUCH_DISTANCE, UNBOUNDED);
  // A distance of 0 stands for any gap under the quantum.
  const pruner: Pruner = {
    limit: bound,
    lowerBound: (minX, minY, maxX, maxY) => distanceTo(minX, minY, maxX, maxY) - QUANTUM,
  };
  const nearest = new Ranking<ClosestPoints | null>(limit, noiseOf(subject), pruner);
  const offer = (id: number): void => {
    const shape = selection.shapeOf(id);
    const closest = gapTo(subject, shape);
    if (closest ? closest.distance < bound : meets(subject, only(shape), QUANTUM))
      nearest.add(id, closest?.distance ?? 0, closest);
  };
  if (limit === Infinity) selection.idsAround(subject, bound).forEach(offer);
  else
    selection.near(subject, pruner, (_, id) => {
      offer(id);
    });
  return nearest.entries().map(({ id, score, value: closest }) => {
    const shape = selection.shapeOf(id);
    const edge = closest ?? nearestEdgeOfMet(subject, shape);
    return {
      item: selection.itemOf(id),
      distance: score,
      gap: closest && gapOf(closest),
      edge: (edge && shape.segmentOf(edge)) as ItemEdge<Item>,
    };
  });
}
