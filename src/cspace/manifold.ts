// What a subject touches. In configuration space, each pair of touching pieces blocks a cone of
// directions, which is bounded by the faces of its obstacle that pass through the translation.
import { noiseOf, type Placed } from '../geometry/placed.js';
import { lengthOf } from '../math/portable.js';
import { CONTACT_RADIUS, COPLANAR_ANGLE, LINEAR_SLOP, QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import { sortFew } from '../spatial/sort.js';
import { type ContactSegment, contactSegment } from './contact-segment.js';
import type { Face } from './core.js';
import type { CSpaceObstacle } from './obstacle.js';
import { obstacleOf } from './obstacles.js';
import { traversePieces, visitorAt } from './pairs.js';
import type { Colliders } from './colliders.js';

/** How a piece of the subject, moved by (x, y), touches a piece of a collider. */
export class ContactManifold {
  readonly obstacle: CSpaceObstacle;
  /** One face where an edge or an arc is touched, and more where corner meets corner. */
  readonly faces: Face[];
  /** The face that is nearest to being clear. */
  readonly tightest: Face;
  private readonly subject: Placed;
  private readonly x: number;
  private readonly y: number;
  private found: ContactSegment | undefined = undefined;

  /** There must be at least one face. */
  constructor(subject: Placed, obstacle: CSpaceObstacle, x: number, y: number, faces: Face[]) {
    let tightest = faces[0];
    for (const face of faces) if (face.depth <= tightest.depth) tightest = face;
    this.obstacle = obstacle;
    this.faces = faces;
    this.tightest = tightest;
    this.subject = subject;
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
    return (this.found ??= contactSegment(this.subject, this.x, this.y, this.obstacle, this.tightest));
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

  /**
   * Whether one of its faces is part of the real surface. A face is a seam if a neighbouring piece lies
   * against it, as the side of a floor tile does. The body could not slide along a seam: the neighbour
   * would be in the way. So look along the face, both ways, for another manifold that blocks it.
   */
  exposes(face: Face, manifolds: readonly ContactManifold[]): boolean {
    if (this.obstacle.radius !== 0) return !manifolds.some((other) => this.isEclipsedBy(other));
    const { nx, ny } = face;
    const isOpenAhead = !this.isCovered(-ny, nx, manifolds);
    if (isOpenAhead && this.faces.length === 1) return true;
    const isOpenBehind = !this.isCovered(ny, -nx, manifolds);
    if (isOpenAhead && isOpenBehind) return true;

    // From a corner, the face runs only the way that stays behind the other faces. That way must be open.
    const lead = this.exitRate(ny, -nx) - this.exitRate(-ny, nx);
    const isOpenWhereItRuns =
      (isOpenAhead && lead >= -COPLANAR_ANGLE) || (isOpenBehind && lead <= COPLANAR_ANGLE);
    // Where the body lies flat against the face, there is no room for a neighbour between them.
    return isOpenWhereItRuns || (!this.isCorner && !this.segment.start.equals(this.segment.end));
  }

  /** Whether a face is as near to clear as the tightest, rounding aside. */
  isTight(face: Face): boolean {
    return face.depth <= this.tightest.depth + noiseOf(this.subject);
  }

  /** Whether the pieces meet, rounding aside, and do not only come within the quantum of each other. */
  get isClosed(): boolean {
    return this.tightest.depth >= -noiseOf(this.subject);
  }

  /** How fast a unit direction leads out through any of its faces. */
  private exitRate(dx: number, dy: number): number {
    return this.faces.reduce((most, { nx, ny }) => Math.max(most, nx * dx + ny * dy), 0);
  }

  private isCovered(dx: number, dy: number, manifolds: readonly ContactManifold[]): boolean {
    for (const other of manifolds)
      if (other !== this && other.blocks(dx, dy, COPLANAR_ANGLE) && other.reaches(this.segment.start))
        return true;
    return false;
  }

  /**
   * A ball on a floor tile comes within the quantum of the next tile's corner well before it gets there.
   * That arc is no contact of its own, as a nearer surface right beside it faces the same way.
   */
  private isEclipsedBy(other: ContactManifold): boolean {
    const { nx, ny, depth, radius } = this.tightest;
    const rival = other.tightest;
    if (radius <= 0 || other === this) return false;
    const lead = rival.depth - depth;
    const isNearer = Math.abs(lead) > noiseOf(this.subject) ? lead > 0 : rival.radius === 0;
    const angle = lengthOf(rival.nx - nx, rival.ny - ny);
    return (
      isNearer &&
      (radius * angle * angle) / 2 <= CONTACT_RADIUS &&
      other.reaches(this.point, radius * angle + QUANTUM)
    );
  }
}

/** Adds the manifold of an obstacle that the subject touches when moved by (x, y). A hollow one has one for each face. */
export function addManifolds(
  manifolds: ContactManifold[],
  subject: Placed,
  obstacle: CSpaceObstacle,
  x: number,
  y: number,
): void {
  const faces = obstacle.facesAt(x, y, LINEAR_SLOP);
  if (obstacle.isHollow)
    for (const face of faces) manifolds.push(new ContactManifold(subject, obstacle, x, y, [face]));
  else if (faces.length > 0) manifolds.push(new ContactManifold(subject, obstacle, x, y, faces));
}

/** What the subject touches of some obstacles when moved by (x, y), in the order of their colliders. */
export function manifoldsAmong(
  subject: Placed,
  obstacles: readonly CSpaceObstacle[],
  x: number,
  y: number,
): ContactManifold[] {
  const manifolds: ContactManifold[] = [];
  for (const obstacle of obstacles)
    if (obstacle.depthAt(x, y, -TOUCH_DISTANCE) > -TOUCH_DISTANCE)
      addManifolds(manifolds, subject, obstacle, x, y);
  return sortFew(manifolds, byId);
}

function byId(a: ContactManifold, b: ContactManifold): number {
  return a.obstacle.id - b.obstacle.id;
}

/** Likewise of some colliders. */
export function manifoldsAt(subject: Placed, colliders: Colliders, x: number, y: number): ContactManifold[] {
  const obstacles: CSpaceObstacle[] = [];
  const visitor = visitorAt(x, y, QUANTUM, (subjectPiece, colliderPiece, collider, id) => {
    obstacles.push(obstacleOf(subject, subjectPiece, colliderPiece, collider, id));
  });
  traversePieces(subject, colliders, visitor);
  return manifoldsAmong(subject, obstacles, x, y);
}
