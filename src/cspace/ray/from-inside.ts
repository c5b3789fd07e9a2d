// What a ray reports that starts within the colliders.
import { Figure } from '../../geometry/figure.js';
import { noiseOf, normalOf, type Placed, placed } from '../../geometry/placed.js';
import { MAX_TRANSLATION, SPECK_SIZE, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { NO_EDGE } from '../closest-points.js';
import { type Colliders, OneCollider } from '../colliders.js';
import { surfaceAt } from '../contact/edge.js';
import { AXES } from '../curves.js';
import { type Impact, impactFromInside } from '../impact.js';
import { distanceOut, type MinTranslation, minTranslationIn } from '../min-translation.js';
import { contains, fieldOf } from '../overlap.js';

/** The smallest subject that cannot hide in a seam. */
const SPECK = /* @__PURE__ */ Figure.box(SPECK_SIZE, SPECK_SIZE);

/** A ray is expected to be quick, so among many items its search for the shortest way out gives up after this many more tries. */
const MAX_TRIES = 63;

/** The shortest way out if it is near. From deep among many items, the way straight back along the ray. */
function quickWayOut(
  speck: Placed,
  colliders: Colliders,
  direction: Vec2,
): MinTranslation | 'trapped' | null {
  const maxTries = colliders instanceof OneCollider ? Infinity : MAX_TRIES;
  const way = minTranslationIn(fieldOf(speck, colliders), noiseOf(speck), 1, MAX_TRANSLATION, maxTries);
  if (way !== 'gave-up') return way;
  for (const normal of [direction.negate(), ...AXES.map(([x, y]) => new Vec2(x, y))]) {
    const depth = distanceOut(speck, colliders, normal);
    if (depth < Infinity) return { depth, normal, vector: normal.scale(depth) };
  }
  return 'trapped';
}

/** Whether a point lies in the colliders, and not on their surface. */
export function isBuried(point: Vec2, colliders: Colliders): boolean {
  return contains(colliders, point.x, point.y) && surfaceAt(point, colliders, TOUCH_DISTANCE).length === 0;
}

/** The impact of a ray from a buried point: at once, with the normal of the edge on its way out. */
export function impactOfBuriedPoint(point: Vec2, direction: Vec2, colliders: Colliders): Impact | null {
  const speck = placed(SPECK, point.x - SPECK_SIZE / 2, point.y - SPECK_SIZE / 2);
  const way = quickWayOut(speck, colliders, direction);
  if (!way) return null;
  const impact = impactFromInside(speck, colliders, way);
  const { edge } = impact;
  return {
    ...impact,
    point,
    normal: edge && edge.index !== NO_EDGE ? normalOf(edge.collider, edge.index) : impact.normal,
  };
}
