// The point of an inflated or compound shape's outline that is nearest to a point within the shape. Only the parts of the outline
// near that point are tried, where a search for the way out would try all the pieces that lie on the way.
import { boxOf } from '../../geometry/box-of.js';
import { noiseOf, type Placed, pointAt } from '../../geometry/placed.js';
import { winsTie } from '../../math/ties.js';
import { QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { distanceTo } from '../../spatial/box-distance.js';
import { type Pruner, traverse } from '../../spatial/traverse.js';
import { type Colliders, only } from '../colliders.js';
import type { Span } from '../curves.js';
import { fieldOf } from '../overlap.js';
import { traverseColliderParts } from '../parts.js';
import { isBuried } from '../ray/from-inside.js';
import { partAround } from './boundary-search.js';
import type { ObstacleField } from './field.js';
import { Outline } from './outline.js';

/** It is `null` if the solid is everywhere. */
export function nearestOnOutline(collider: Placed, x: number, y: number): Vec2 | null {
  const search = new OutlineSearch(collider, new Vec2(x, y));
  traverseColliderParts(collider, pointAt(x, y), search, (part) => {
    search.visitPart(part);
  });
  return search.best;
}

/** A part whose outline is being searched. Its spans, its `target` and its `field` are in the part's own coordinates. */
interface Frame {
  readonly part: Placed;
  readonly target: Vec2;
  readonly field: ObstacleField;
}

class OutlineSearch implements Pruner {
  limit = Infinity;
  best: Vec2 | null = null;
  private readonly solid: Colliders;
  private readonly target: Vec2;
  private readonly noise: number;

  constructor(collider: Placed, target: Vec2) {
    this.solid = only(collider);
    this.target = target;
    this.noise = noiseOf(collider);
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceTo(minX, minY, maxX, maxY);
  }

  visitPart(part: Placed): void {
    const { figure, offsetX, offsetY } = part;
    const outline = Outline.of(part);
    const { x, y } = this.target.subtract([offsetX, offsetY]);
    const frame = { part, target: new Vec2(x, y), field: fieldOf(pointAt(offsetX, offsetY), this.solid) };
    traverse(outline.tree, boxOf(pointAt(x, y), figure.radius), this, (run) => {
      const { spans, box } = outline.runAt(run);
      if (distanceTo(box.minX - x, box.minY - y, box.maxX - x, box.maxY - y) > this.limit) return;
      for (const span of spans) this.offer(span, frame);
    });
  }

  /** Takes the nearest point of a span if nothing covers that. Otherwise it tries what is left on either side of that cover. */
  private offer(span: Span, frame: Frame): void {
    const { curve, from, to } = span;
    const { target, noise, best } = this;
    const nearest = curve.nearestTo(frame.target, from, to, noise, 1);
    const local = curve.pointAt(nearest);
    const distance = frame.target.distanceTo(local);
    if (distance > this.limit) return;
    const point = new Vec2(local.x + frame.part.offsetX, local.y + frame.part.offsetY);
    const cover = this.coverAt(span, nearest, point, frame);
    if (cover) {
      const [enters, leaves] = partAround(cover, nearest) ?? [from, to];
      if (from < enters && enters < leaves) this.offer({ curve, from, to: enters }, frame);
      if (enters < leaves && leaves < to) this.offer({ curve, from: leaves, to }, frame);
      return;
    }
    const rival =
      best && distance >= best.distanceTo(target) - noise ? best.subtract(target).normalize() : null;
    if (rival && !winsTie((point.x - target.x) / distance, (point.y - target.y) / distance, rival.x, rival.y))
      return;
    this.best = point;
    this.limit = Math.min(this.limit, distance + noise);
  }

  /** The stretches of a span that are hidden by the piece which hides one of its points, or `null` if that point is on the outline. */
  private coverAt(span: Span, parameter: number, point: Vec2, { part, field }: Frame): number[] | null {
    const { noise } = this;
    const { x, y } = span.curve.pointAt(parameter);
    const holder = field(x, y, 3 * noise, QUANTUM)?.obstacle;
    if (holder) return holder.cover(span, noise);
    if (!isBuried(point, this.solid)) return null;
    // The point lies on a seam, so the piece on its other side is just in front of the span.
    const tangent = span.curve.tangentAt(parameter);
    const ahead = part.isInverted ? -QUANTUM : QUANTUM;
    const facing = field(x + ahead * tangent.y, y - ahead * tangent.x, -TOUCH_DISTANCE, QUANTUM)?.obstacle;
    return facing?.cover(span, -2 * QUANTUM) ?? null;
  }
}
