import { type Placed, vertexOf } from '../geometry/placed.js';
import { Vec2 } from '../math/vec2.js';
import type { EdgePoint } from './closest-points.js';
import { edgeOfExit } from './edges.js';
import type { MinTranslation } from './min-translation.js';
import type { Colliders } from './colliders.js';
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
  const edge = way === 'trapped' ? face : edgeOfExit(subject, colliders, way);
  const normal = way === 'trapped' ? (face?.normal ?? new Vec2(0, 1)) : way.normal;
  return {
    time: 0,
    point: edge?.point ?? vertexOf(subject, 0),
    normal,
    edge,
    startsInside: true,
  };
}
