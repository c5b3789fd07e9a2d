import { ContactManifold } from '../cspace/manifold.js';
import type { CSpaceObstacle } from '../cspace/obstacle.js';
import { obstacleOf } from '../cspace/obstacles.js';
import { contains } from '../cspace/overlap-finder.js';
import { type PairVisitor, traversePieces, traverseSolid } from '../cspace/pairs.js';
import { only } from '../cspace/solids.js';
import type { ConvexPiece } from '../geometry/convex-piece.js';
import { movedBy, noiseOf, type Placed } from '../geometry/placed.js';
import {
  BROAD_PHASE_MARGIN,
  CACHE_MARGIN,
  LINEAR_SLOP,
  QUANTUM,
  RELATIVE_ROUNDING,
  TOUCH_DISTANCE,
} from '../math/tolerance.js';
import { timeToBox } from '../spatial/box-distance.js';
import type { MoveContext } from './context.js';

/** Who a body is, and what it may meet. */
export interface BodySpec {
  readonly subject: Placed;
  readonly context: MoveContext;
  /** How far it is likely to stray from a straight path. */
  readonly margin: number;
  /** The ids of items that it passes through. */
  readonly ignored?: readonly number[];
}

/**
 * The blocked sets within a margin of a path, up to where it is first blocked. One look at the
 * scene thus serves all the legs of a usual step, and a fast one reads nothing beyond its end.
 */
export class ObstacleCache implements PairVisitor {
  limit = 1;
  readonly walls: CSpaceObstacle[] = [];
  readonly floors: CSpaceObstacle[] = [];
  readonly sensors: CSpaceObstacle[] = [];
  readonly ladders: CSpaceObstacle[] = [];
  private readonly spec: BodySpec;
  private readonly noise: number;
  /** The path: from (x, y) by (dx, dy). A short one counts as its start. */
  private readonly x: number;
  private readonly y: number;
  private readonly dx: number;
  private readonly dy: number;

  constructor(spec: BodySpec, x: number, y: number, dx: number, dy: number) {
    const { subject, context, margin } = spec;
    const isShort = Math.abs(dx) <= margin && Math.abs(dy) <= margin;
    this.x = x;
    this.y = y;
    this.dx = isShort ? 0 : dx;
    this.dy = isShort ? 0 : dy;
    this.spec = spec;
    this.noise = noiseOf(subject);
    const { world } = context;
    // A plain search of the index costs half as much as following a path through it.
    if (!isShort) traversePieces(subject, world, this);
    else
      for (const id of world.idsAround(movedBy(subject, x, y), margin + BROAD_PHASE_MARGIN))
        traverseSolid(world.shapeOf(id), id, subject, this);
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    const { x, y } = this;
    const reach = this.spec.margin + BROAD_PHASE_MARGIN;
    return timeToBox(
      this.dx,
      this.dy,
      minX - x - reach,
      minY - y - reach,
      maxX - x + reach,
      maxY - y + reach,
    );
  }

  visit(subjectPiece: ConvexPiece, solidPiece: ConvexPiece, solid: Placed, id: number): void {
    const { subject, context, ignored } = this.spec;
    if (ignored?.includes(id)) return;
    const obstacle = obstacleOf(subject, subjectPiece, solidPiece, solid, id);
    const { isWall: isSolid, isOneWay, isSensor, isLadder } = context.world.traitsOf(id);
    if (isSolid || (context.floors && isOneWay)) {
      (isSolid ? this.walls : this.floors).push(obstacle);
      if (this.dx !== 0 || this.dy !== 0)
        this.limit = Math.min(this.limit, this.timeTo(obstacle, !isSolid, this.x, this.y, this.dx, this.dy));
    }
    if (isSensor) this.sensors.push(obstacle);
    if (isLadder) this.ladders.push(obstacle);
  }

  /** Whether all that the subject could touch at a translation is known. */
  covers(x: number, y: number): boolean {
    const { dx, dy } = this;
    const foot = ((x - this.x) * dx + (y - this.y) * dy) / (dx * dx + dy * dy) || 0;
    const along = Math.max(0, Math.min(this.limit, foot));
    const reach = this.spec.margin + CACHE_MARGIN;
    return Math.abs(this.x + along * dx - x) <= reach && Math.abs(this.y + along * dy - y) <= reach;
  }

  /** The rounding noise in lengths at a translation. */
  noiseAt(x: number, y: number): number {
    return this.noise + RELATIVE_ROUNDING * (Math.abs(x) + Math.abs(y));
  }

  /** The fraction of a move that can be made before it meets anything that it does not touch yet. */
  freeFraction(x: number, y: number, dx: number, dy: number): number {
    let fraction = 1;
    for (const obstacle of this.walls)
      fraction = Math.min(fraction, this.timeTo(obstacle, false, x, y, dx, dy));
    for (const obstacle of this.floors)
      fraction = Math.min(fraction, this.timeTo(obstacle, true, x, y, dx, dy));
    return fraction;
  }

  /** The touches at a translation with everything that blocks and is within `reach`. */
  manifoldsAt(x: number, y: number, reach: number): ContactManifold[] {
    const manifolds: ContactManifold[] = [];
    for (const obstacle of this.walls) {
      const depth = obstacle.depthAt(x, y);
      if (depth > -reach)
        manifolds.push(
          new ContactManifold(this.spec.subject, obstacle, x, y, obstacle.facesAt(x, y, LINEAR_SLOP)),
        );
    }
    for (const obstacle of this.floors) {
      const manifold = obstacle.depthAt(x, y) > -reach && this.manifoldFromAbove(obstacle, x, y);
      if (manifold) manifolds.push(manifold);
    }
    return manifolds;
  }

  private timeTo(
    obstacle: CSpaceObstacle,
    isFloor: boolean,
    x: number,
    y: number,
    dx: number,
    dy: number,
  ): number {
    // With no horizon, a move that would end only just inside still stops on the face.
    const time = obstacle.entryTime(x, y, dx, dy, LINEAR_SLOP, Infinity);
    if (time >= 1 || obstacle.depthAt(x, y) > -this.noiseAt(x, y)) return Infinity;
    return !isFloor || this.manifoldFromAbove(obstacle, x + time * dx, y + time * dy) ? time : Infinity;
  }

  private manifoldFromAbove(obstacle: CSpaceObstacle, x: number, y: number): ContactManifold | null {
    const depth = obstacle.depthAt(x, y);
    if (depth >= TOUCH_DISTANCE) return null;
    const { subject, context } = this.spec;
    const manifold = new ContactManifold(subject, obstacle, x, y, obstacle.facesAt(x, y, LINEAR_SLOP));
    const top = manifold.faces.find((face) => context.floors?.isWalkable(face));
    if (!top) return null;
    if (obstacle.subjectPiece === subject.figure && obstacle.solidPiece === obstacle.solid.figure)
      return manifold;
    // A body may be within a one-way item, so either side of the touch may be a seam.
    const isSolid = (shape: Placed, side: number): boolean =>
      contains(
        only(shape),
        manifold.point.x + side * top.nx * QUANTUM,
        manifold.point.y + side * top.ny * QUANTUM,
        this.noise,
      );
    return isSolid(obstacle.solid, 1) || isSolid(movedBy(subject, x, y), -1) ? null : manifold;
  }
}
