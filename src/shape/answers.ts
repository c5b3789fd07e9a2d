// Runs the queries that polygons, regions and scenes share, and wraps their plain results.
import type { Impact } from '../cspace/impact.js';
import type { MinTranslation } from '../cspace/min-translation.js';
import type { Solids } from '../cspace/solids.js';
import { GeometryError } from '../math/error.js';
import { optionsOf, type Point, upperLimit } from '../math/input.js';
import type { Segment } from '../math/segment.js';
import { formatPoint, type Vec2, vectorOf } from '../math/vec2.js';
import { collide, hasFaceRule } from '../query/collide.js';
import { raycast } from '../query/raycast.js';
import { separation } from '../query/separation.js';
import type { Hit, RayOptions, SweepHit } from './hit.js';
import { Penetration, segmentOf } from './penetration.js';
import type { Shape } from './shape.js';
import type { Transformable } from './transformable.js';

export function separationOf<Edge extends Segment | null>(
  subject: Shape,
  solid: Shape,
): Penetration<Edge> | null {
  const found = separation(subject, solid);
  if (!found) return null;
  const { face } = found;
  return Penetration.of(
    found,
    subject,
    face === undefined ? solid : () => face && { shape: solid, index: face.index },
  );
}

/** `collide`, for a collider that is a polygon. */
export function collisionOf<Edge extends Segment | null>(
  subject: Shape,
  polygon: Shape,
): Penetration<Edge> | null {
  if (!hasFaceRule(subject, polygon)) return separationOf(subject, polygon);
  const push = collide(subject, polygon);
  return push && Penetration.of(push, subject, polygon, true);
}

/** The subject after its way out. */
export function freed<Subject extends Transformable>(
  subject: Subject,
  way: Pick<MinTranslation, 'vector'> | 'trapped' | null,
): Subject {
  if (way !== 'trapped') return way ? subject.translate(way.vector) : subject;
  const { width, height, center } = subject.bounds;
  throw new GeometryError(
    'no-room',
    `The ${width} × ${height} shape at ${formatPoint(center)} fits nowhere. Shrink or turn it, or test separation().trapped first.`,
  );
}

/** `solid` is the shape that the impact is with. */
export function hitOf<Edge extends Segment | null>(
  { time, point, normal, edge, startsInside }: Impact,
  solid: Shape,
  speed = 1,
): Hit<Edge> {
  return {
    distance: time * speed,
    point,
    normal,
    edge: segmentOf(edge && { shape: solid, index: edge.index }) as Edge,
    startsInside,
  };
}

export function sweepHitOf<Edge extends Segment | null>(
  impact: Impact,
  solid: Shape,
  delta: Vec2,
): SweepHit<Edge> {
  return { ...hitOf<Edge>(impact, solid, delta.length), time: impact.time };
}

export function castRay(
  solids: Solids,
  origin: Point,
  direction: Point,
  options: RayOptions | undefined,
): Impact | null {
  const { maxDistance = Infinity } = optionsOf(options);
  return raycast(
    solids,
    vectorOf(origin, 'origin'),
    vectorOf(direction, 'direction').normalize(),
    upperLimit(maxDistance, 'maxDistance'),
  );
}
