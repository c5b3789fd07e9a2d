import { only } from '../cspace/colliders.js';
import { closestContact } from '../cspace/contact/points.js';
import type { Span } from '../cspace/curves.js';
import { movedBy } from '../geometry/placed.js';
import { TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { sweep } from '../query/sweep.js';
import type { ObstacleCache } from './body/obstacle-cache.js';

/** Reports the sensors that a subject is in or passes through along a span, in the order in which it meets them. */
export function reportSensorsAlong({ sensors, spec: { subject, context } }: ObstacleCache, span: Span): void {
  const { curve } = span;
  const met = sensors
    .map((obstacle) => ({ obstacle, entry: obstacle.entryOf(span, TOUCH_DISTANCE) }))
    .filter(({ entry }) => entry < Infinity)
    .sort((a, b) => a.entry - b.entry || a.obstacle.id - b.obstacle.id);
  for (const {
    obstacle: { collider, id },
    entry,
  } of met) {
    if (context.hasMet(id)) continue;
    const { x, y } = curve.pointAt(entry);
    const ahead = Vec2.from(curve.tangentAt(entry)).scale(curve.lengthBetween(entry, span.to));
    const there = movedBy(subject, x, y);
    const contact = sweep(there, only(collider), ahead) ?? closestContact(there, only(collider));
    if (contact) context.report(id, contact.normal, contact.point);
  }
}
