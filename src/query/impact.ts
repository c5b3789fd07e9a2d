import type { Placed } from '../loop/figure.js';
import { Vec2 } from '../math/vec2.js';
import { deepestLocalFace, edgeOfExit } from './edges.js';
import type { EdgePoint, Solids } from './explore.js';
import type { WayOut } from './separation.js';

/** What a sweep or a ray meets. `time` is in multiples of its direction. */
export interface Impact {
  readonly time: number;
  readonly point: Vec2;
  readonly normal: Vec2;
  /** `null` only in a solid that has no boundary. */
  readonly edge: EdgePoint | null;
  readonly startsInside: boolean;
}

/** The impact of a subject that starts inside: at once, facing its way out. */
export function impactFromInside(subject: Placed, solids: Solids, way: WayOut | 'trapped'): Impact {
  const face = way === 'trapped' ? deepestLocalFace(subject, solids) : null;
  const edge = way === 'trapped' ? face : edgeOfExit(subject, solids, way);
  const normal = way === 'trapped' ? (face?.normal ?? new Vec2(0, 1)) : way.normal;
  const [x, y] = subject.figure.edges;
  return {
    time: 0,
    point: edge?.point ?? new Vec2(x + subject.offsetX, y + subject.offsetY),
    normal,
    edge,
    startsInside: true,
  };
}
