// What a subject touches. In configuration space, each pair of touching pieces blocks a cone of
// directions, which is bounded by the faces of its obstacle that pass through the translation.
import { noiseOf, type Placed } from '../../geometry/placed.js';
import { boxOfRing } from '../../geometry/ring.js';
import type { Box } from '../../math/bounds.js';
import {
  CONTACT_RADIUS,
  COPLANAR_ANGLE,
  LINEAR_SLOP,
  QUANTUM,
  TOUCH_DISTANCE,
} from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { Bvh } from '../../spatial/bvh.js';
import { sortFew } from '../../spatial/sort.js';
import { type Colliders, compareMembers } from '../colliders.js';
import { chordOf } from '../curves.js';
import type { Face } from '../obstacle/grown-polygon.js';
import { obstacleOf } from '../obstacle/obstacle-of.js';
import type { CSpaceObstacle } from '../obstacle/obstacle.js';
import { traversePieces, visitorAt } from '../pairs.js';
import { type ContactSegment, contactSegment } from './segment.js';

/** How a piece of the subject, moved by (x, y), touches a piece of a collider. */
export class ContactManifold {
  readonly obstacle: CSpaceObstacle;
  /** One face where an edge or an arc is touched, and more where corner meets corner. */
  readonly faces: Face[];
  /** The face that is nearest to being clear. */
  readonly tightest: Face;
  readonly x: number;
  readonly y: number;
  private found: ContactSegment | undefined = undefined;

  /** There must be at least one face. */
  constructor(obstacle: CSpaceObstacle, x: number, y: number, faces: Face[]) {
    let tightest = faces[0];
    for (const face of faces) if (face.depth <= tightest.depth) tightest = face;
    this.obstacle = obstacle;
    this.faces = faces;
    this.tightest = tightest;
    this.x = x;
    this.y = y;
  }

  /** Whether the pieces meet corner to corner. */
  get isCorner(): boolean {
    const { faces, tightest } = this;
    return (
      faces.length > 1 &&
      faces.some(({ nx, ny }) => Math.abs(nx * tightest.ny - ny * tightest.nx) > COPLANAR_ANGLE)
    );
  }

  /** Whether a direction leads behind every face, by more than `margin`. */
  blocks(dx: number, dy: number, margin: number): boolean {
    for (const { nx, ny } of this.faces) if (nx * dx + ny * dy >= -margin) return false;
    return true;
  }

  get segment(): ContactSegment {
    return (this.found ??= contactSegment(this.obstacle, this.x, this.y, this.tightest));
  }

  /** The middle of the segment. */
  get point(): Vec2 {
    const { start, end } = this.segment;
    return start === end ? start : new Vec2((start.x + end.x) / 2, (start.y + end.y) / 2);
  }

  /** Whether a point lies on the segment, or within `reach` of it. */
  reaches({ x, y }: XY, reach = QUANTUM): boolean {
    const { start, end } = this.segment;
    const { nx, ny } = this.tightest;
    return (
      Math.abs((x - start.x) * nx + (y - start.y) * ny) <= reach &&
      (y - start.y) * nx - (x - start.x) * ny >= -reach &&
      (y - end.y) * nx - (x - end.x) * ny <= reach
    );
  }

  /** Whether a face is as near to clear as the tightest, rounding aside. */
  isTight(face: Face): boolean {
    return face.depth <= this.tightest.depth + noiseOf(this.obstacle.subject);
  }

  /** Whether the pieces meet, rounding aside, and do not only come within the quantum of each other. */
  get isClosed(): boolean {
    return this.tightest.depth >= -noiseOf(this.obstacle.subject);
  }
}

/** What the subject touches of some obstacles when moved by (x, y), in the order of their colliders. `reach` is the gap that still touches. */
export function manifoldsAmong(
  obstacles: readonly CSpaceObstacle[],
  x: number,
  y: number,
  reach = TOUCH_DISTANCE,
): ContactManifold[] {
  const manifolds: ContactManifold[] = [];
  for (const obstacle of obstacles) {
    if (obstacle.depthAt(x, y, -reach) <= -reach) continue;
    for (const faces of obstacle.conesAt(x, y, reach - (TOUCH_DISTANCE - LINEAR_SLOP)))
      manifolds.push(new ContactManifold(obstacle, x, y, faces));
  }
  return sortFew(manifolds, byId);
}

function byId(a: ContactManifold, b: ContactManifold): number {
  return compareMembers(a.obstacle, b.obstacle);
}

/** Finds the obstacles of some colliders near the translation (x, y), and gives their manifolds. */
export function manifoldsAt(
  subject: Placed,
  colliders: Colliders,
  x: number,
  y: number,
  reach = TOUCH_DISTANCE,
): ContactManifold[] {
  const obstacles: CSpaceObstacle[] = [];
  const visitor = visitorAt(x, y, 2 * reach, (pair) => {
    obstacles.push(obstacleOf(pair));
  });
  traversePieces(subject, colliders, visitor);
  return manifoldsAmong(obstacles, x, y, reach);
}

/** Up to this many manifolds, comparing all with all beats an index. */
const FEW_MANIFOLDS = 32;

/** Makes a function that lists at least those of some manifolds that lie at one of them, or right beside it. */
export function locatorOf(
  manifolds: readonly ContactManifold[],
): (manifold: ContactManifold) => readonly ContactManifold[] {
  if (manifolds.length <= FEW_MANIFOLDS) return () => manifolds;
  const tree = Bvh.over(manifolds, boxAround);
  return (manifold) =>
    tree
      .search(boxAround(manifold))
      .sort((a, b) => a - b)
      .map((i) => manifolds[i]);
}

function boxAround({ segment: { start, end }, obstacle }: ContactManifold): Box {
  // An arc stays within the quantum of its tangent for the length of a chord.
  const margin = CONTACT_RADIUS + chordOf(Math.abs(obstacle.radius), CONTACT_RADIUS);
  const { minX, minY, maxX, maxY } = boxOfRing([start.x, start.y, end.x, end.y]);
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}
