import type { DepthCutoff } from '../cspace/minkowski.js';
import type { CSpaceObstacle } from '../cspace/obstacle.js';
import { obstacleBeyond } from '../cspace/obstacles.js';
import { type PairVisitor, traversePieces, traverseSolid } from '../cspace/pairs.js';
import type { ConvexPiece } from '../geometry/convex-piece.js';
import { movedBy, type Placed } from '../geometry/placed.js';
import { BROAD_PHASE_MARGIN, CACHE_MARGIN, TOUCH_DISTANCE } from '../math/tolerance.js';
import { timeToBox } from '../spatial/box-distance.js';
import type { MoveContext } from './context.js';

/** Who a body is, and what it may meet. */
export interface BodySpec {
  readonly subject: Placed;
  readonly context: MoveContext;
  /** How far it is likely to stray from a straight path. */
  readonly margin: number;
  /** The ids of solids that it passes through. */
  readonly ignored?: readonly number[];
}

/**
 * The obstacles within a margin of a path, up to where a wall first blocks it. One look at the
 * scene thus serves all the legs of a usual step, and a fast one reads nothing beyond its end.
 */
export class ObstacleCache implements PairVisitor, DepthCutoff {
  limit = 1;
  readonly walls: CSpaceObstacle[] = [];
  floors = NONE;
  sensors = NONE;
  ladders = NONE;
  /** The path: from (x, y) by (dx, dy). A short one counts as its start. */
  readonly x: number;
  readonly y: number;
  readonly depth: number;
  private readonly dx: number;
  private readonly dy: number;
  private readonly margin: number;
  private readonly spec: BodySpec;

  constructor(spec: BodySpec, x: number, y: number, dx: number, dy: number, margin = spec.margin) {
    const { subject, context } = spec;
    const isShort = Math.abs(dx) <= margin && Math.abs(dy) <= margin;
    this.x = x;
    this.y = y;
    this.dx = isShort ? 0 : dx;
    this.dy = isShort ? 0 : dy;
    this.margin = margin;
    // The margin is a square, so its corners reach further.
    this.depth = isShort ? -Math.SQRT2 * (margin + BROAD_PHASE_MARGIN) : -Infinity;
    this.spec = spec;
    const { world } = context;
    // A plain search of the index costs half as much as following a path through it.
    if (!isShort) traversePieces(subject, world, this);
    else
      for (const id of world.idsAround(movedBy(subject, x, y), margin + BROAD_PHASE_MARGIN))
        traverseSolid(world.shapeOf(id), id, subject, this);
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    const { x, y } = this;
    const reach = this.margin + BROAD_PHASE_MARGIN;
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
    const obstacle = ignored?.includes(id)
      ? null
      : obstacleBeyond(subject, subjectPiece, solidPiece, solid, id, this);
    if (!obstacle) return;
    const { isWall, isOneWay, isSensor, isLadder } = context.world.traitsOf(id);
    if (isWall) {
      this.walls.push(obstacle);
      const { x, y, dx, dy } = this;
      if (dx !== 0 || dy !== 0)
        this.limit = Math.min(this.limit, obstacle.entryTime(x, y, dx, dy, TOUCH_DISTANCE, 1) || Infinity);
    }
    if (isOneWay && context.slopes) this.floors = added(this.floors, obstacle);
    if (isSensor) this.sensors = added(this.sensors, obstacle);
    if (isLadder) this.ladders = added(this.ladders, obstacle);
  }

  /** Whether all that the subject could touch within `reach` of a translation is known. */
  covers(x: number, y: number, reach = 0): boolean {
    const { dx, dy } = this;
    const foot = ((x - this.x) * dx + (y - this.y) * dy) / (dx * dx + dy * dy) || 0;
    const along = Math.max(0, Math.min(this.limit, foot));
    const room = this.margin + CACHE_MARGIN - reach;
    return Math.abs(this.x + along * dx - x) <= room && Math.abs(this.y + along * dy - y) <= room;
  }
}

/** Most steps meet none of a kind, and share this. It is never added to. */
const NONE: CSpaceObstacle[] = [];

function added(obstacles: CSpaceObstacle[], obstacle: CSpaceObstacle): CSpaceObstacle[] {
  if (obstacles === NONE) return [obstacle];
  obstacles.push(obstacle);
  return obstacles;
}

/** How far around its path a body should look, if it may stray by `reach`. */
export function marginFor({ figure }: Placed, reach: number): number {
  return Math.max(
    0,
    Math.min(reach, (figure.maxX - figure.minX + figure.maxY - figure.minY) / 4 + figure.radius),
  );
}
