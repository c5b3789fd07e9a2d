// The point of an inflated shape's outline that is nearest to a point within the shape. Only the parts of the outline
// near that point are tried, where a search for the way out would try all the pieces that lie on the way.
import { boxOf, noiseOf, type Placed, pointAt } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { winsTie } from '../../math/ties.js';
import { QUANTUM } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { distanceTo } from '../../spatial/box-distance.js';
import { type Pruner, traverse } from '../../spatial/traverse.js';
import { only } from '../colliders.js';
import type { Span } from '../curves.js';
import { fieldOf } from '../overlap.js';
import { partAround } from './boundary-search.js';
import type { ObstacleField } from './field.js';
import { Outline, type OutlineRun } from './outline.js';

/** It is `null` if the solid is everywhere. The core must have an area. */
export function nearestOnOutline(collider: Placed, x: number, y: number): Vec2 | null {
  const { figure, offsetX, offsetY } = collider;
  const outline = Outline.of(collider);
  const target = new Vec2(x - offsetX, y - offsetY);
  const search = new OutlineSearch(outline.solid, target);
  traverse(outline.tree, boxOf(pointAt(target.x, target.y), figure.radius), search, (run) => {
    search.visit(outline.runAt(run));
  });
  return search.best && search.best.add([offsetX, offsetY]);
}

class OutlineSearch implements Pruner {
  limit = Infinity;
  best: Vec2 | null = null;
  private readonly target: XY;
  private readonly field: ObstacleField;
  private readonly noise: number;

  constructor(solid: Placed, target: XY) {
    this.target = target;
    this.field = fieldOf(pointAt(0, 0), only(solid));
    this.noise = noiseOf(solid);
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    return distanceTo(minX, minY, maxX, maxY);
  }

  visit({ spans, box }: OutlineRun): void {
    const { x, y } = this.target;
    if (distanceTo(box.minX - x, box.minY - y, box.maxX - x, box.maxY - y) > this.limit) return;
    for (const span of spans) this.offer(span);
  }

  /** Takes the nearest point of a span if nothing covers that. Otherwise it tries what is left on either side of that cover. */
  private offer(span: Span): void {
    const { curve, from, to } = span;
    const { target, noise, best } = this;
    const nearest = curve.nearestTo(target, from, to, noise, 1);
    const { x, y } = curve.pointAt(nearest);
    const distance = lengthOf(x - target.x, y - target.y);
    if (distance > this.limit) return;
    const obstacle = this.field(x, y, 3 * noise, QUANTUM)?.obstacle;
    if (obstacle) {
      const [enters, leaves] = partAround(obstacle.cover(span, noise), nearest) ?? [from, to];
      if (from < enters && enters < leaves) this.offer({ curve, from, to: enters });
      if (enters < leaves && leaves < to) this.offer({ curve, from: leaves, to });
      return;
    }
    const rival =
      best && distance >= best.distanceTo(target) - noise ? best.subtract(target).normalize() : null;
    if (rival && !winsTie((x - target.x) / distance, (y - target.y) / distance, rival.x, rival.y)) return;
    this.best = new Vec2(x, y);
    this.limit = Math.min(this.limit, distance + noise);
  }
}
