import { partOf, type Placed, vertexOf } from '../geometry/placed.js';
import { Vec2 } from '../math/vec2.js';
import type { EdgePoint } from './closest-points.js';
import type { Colliders } from './colliders.js';
import type { SurfacePoint } from './contact/edge.js';
import { contactOfExit } from './contact/points.js';
import type { MinTranslation } from './min-translation.js';
import { deepestLocalFace } from './trapped.js';

/** What a sweep or a ray meets. `time` is in multiples of its direction. */
export interface Impact {
  readonly time: number;
  readonly point: Vec2;
  readonly normal: Vec2;
  /** `null` only in a collider that has no boundary. */
  readonly edge: EdgePoint | null;
  readonly startsInside: boolean;
}

/** The impact of a subject that starts inside: at once, facing its way out. */
export function impactFromInside(
  subject: Placed,
  colliders: Colliders,
  way: MinTranslation | 'trapped',
): Impact {
  const face = way === 'trapped' ? deepestLocalFace(subject, colliders) : null;
  const edge = way === 'trapped' ? face : contactOfExit(subject, colliders, way);
  const normal = way === 'trapped' ? (face?.normal ?? new Vec2(0, 1)) : way.normal;
  return {
    time: 0,
    point: edge?.point ?? vertexOf(partOf(subject), 0),
    normal,
    edge,
    startsInside: true,
  };
}

/** The impact at a point of the surface, after a time. */
export function impactAt(time: number, edge: SurfacePoint): Impact {
  return { time, point: edge.point, normal: edge.normal, edge, startsInside: false };
}
