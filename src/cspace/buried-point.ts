// Tells a point on the surface of some colliders from one that lies within them.
import { Figure } from '../geometry/figure.js';
import { noiseOf, normalOf, type Placed, placed, pointAt } from '../geometry/placed.js';
import { MAX_TRANSLATION, SPECK_SIZE, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { type EdgePoint, NO_EDGE } from './closest-points.js';
import type { MemberContact } from './contact-points.js';
import { AXES } from './curves.js';
import { edgesIn, isSeam } from './edges.js';
import { type Impact, impactFromInside } from './impact.js';
import { manifoldsAt } from './manifold.js';
import { distanceOut, type MinTranslation, minTranslation, minTranslationIn } from './min-translation.js';
import type { ObstacleField } from './nearest-free/field.js';
import type { CSpaceObstacle } from './obstacle.js';
import { contains, OverlapFinder } from './overlap-finder.js';
import { ofKind, OneCollider, type Colliders } from './colliders.js';

/** The smallest subject that cannot hide in a seam. */
const SPECK = /* @__PURE__ */ Figure.box(SPECK_SIZE, SPECK_SIZE);

/** A ray is expected to be quick, so its search for the shortest way out gives up after this many obstacles. */
const MAX_OBSTACLES = 64;

/** The real faces within `reach` of a point, by collider and then by edge. None is a seam. */
export function surfacesAt(point: Vec2, colliders: Colliders, reach: number): (EdgePoint & MemberContact)[] {
  const subject = pointAt(point.x, point.y);
  const surfaces = edgesIn(subject, colliders, -reach)
    .filter((edge) => !isSeam(edge, colliders))
    .map((edge) => ({ ...edge, normal: normalOf(edge.collider, edge.index) }));
  surfaces.push(...roundSurfacesAt(point, colliders, reach));
  return surfaces.sort((a, b) => a.id - b.id || a.index - b.index);
}

/** Likewise of round colliders. A face is real if there is open space right before it. */
function roundSurfacesAt(point: Vec2, colliders: Colliders, reach: number): (EdgePoint & MemberContact)[] {
  const subject = pointAt(point.x, point.y);
  const faces = manifoldsAt(subject, ofKind(colliders, 'round'), 0, 0)
    .filter(({ tightest }) => tightest.depth < reach)
    .map(({ obstacle: { collider, id }, tightest: { nx, ny, depth } }) => {
      const normal = new Vec2(nx, ny);
      return { collider, id, index: NO_EDGE, point, normal, push: normal.scale(depth + TOUCH_DISTANCE) };
    });
  const isOpen = ({ x, y }: Vec2): boolean =>
    !contains(colliders, point.x + x, point.y + y, noiseOf(subject));
  const open = faces.filter(({ push }) => isOpen(push));
  if (open.length > 0 || faces.length < 2) return open;
  // In a hollow corner, what lies right before each face is on the other. The open space is between them.
  const between = faces.reduce((sum, { push }) => sum.add(push), Vec2.ZERO);
  return isOpen(between) ? faces.filter(({ normal }) => normal.dot(between) > 0) : [];
}

/** The shortest way out if it is near. From deep among many items, the way straight back along the ray. */
function quickWayOut(
  speck: Placed,
  colliders: Colliders,
  direction: Vec2,
): MinTranslation | 'trapped' | null {
  if (colliders instanceof OneCollider) return minTranslation(speck, colliders);
  const field = new LimitedField(new OverlapFinder(speck, colliders));
  const way = minTranslationIn(field, noiseOf(speck), 1, MAX_TRANSLATION, TOUCH_DISTANCE);
  if (!field.hasGivenUp) return way;
  for (const normal of [direction.negate(), ...AXES.map(([x, y]) => new Vec2(x, y))]) {
    const depth = distanceOut(speck, colliders, normal);
    if (depth < Infinity) return { depth, normal, vector: normal.scale(depth) };
  }
  return 'trapped';
}

/** Calls everything free once it has been asked too often, which ends any search. */
class LimitedField implements ObstacleField {
  private readonly field: ObstacleField;
  private questions = 0;

  constructor(field: ObstacleField) {
    this.field = field;
  }

  get hasGivenUp(): boolean {
    return this.questions > MAX_OBSTACLES;
  }

  get depth(): number {
    return this.hasGivenUp ? 0 : this.field.depth;
  }

  obstacleAt(x: number, y: number, negligible: number, minDepth: number): CSpaceObstacle | null {
    return ++this.questions > MAX_OBSTACLES ? null : this.field.obstacleAt(x, y, negligible, minDepth);
  }
}

/** The impact of a ray from a point that lies in the colliders, with no surface within `reach`. Otherwise `null`. */
export function impactOfBuriedPoint(
  point: Vec2,
  direction: Vec2,
  colliders: Colliders,
  reach = TOUCH_DISTANCE,
): Impact | null {
  if (!contains(colliders, point.x, point.y) || surfacesAt(point, colliders, reach).length > 0) return null;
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
