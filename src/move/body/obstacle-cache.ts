import type { DepthCutoff } from '../../cspace/obstacle/minkowski.js';
import { obstacleBeyond } from '../../cspace/obstacle/obstacle-of.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { type PairVisitor, traverseCollider, traversePieces } from '../../cspace/pairs.js';
import type { PiecePair } from '../../cspace/piece-pair.js';
import { movedBy, noiseOf, type Placed } from '../../geometry/placed.js';
import { BROAD_PHASE_MARGIN, CACHE_MARGIN, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Path } from '../../spatial/traverse-path.js';
import type { MoveContext } from './context.js';

/** Who a body is, and what it may meet. */
export interface BodySpec {
  readonly subject: Placed;
  readonly context: MoveContext;
  /** How far it is likely to stray from a straight path. */
  readonly margin: number;
  /** Which solids it passes through, by id. */
  readonly ignores?: ((id: number) => boolean) | undefined;
}

/**
 * The obstacles around a body. For a short move they are all within a margin, so one look at the scene serves
 * every motion of a usual step. For a long one they are those on its path, up to where a wall first blocks it.
 */
export class ObstacleCache extends Path implements PairVisitor, DepthCutoff {
  readonly walls: CSpaceObstacle[] = [];
  oneWays = NONE;
  sensors = NONE;
  ladders = NONE;
  readonly depth: number;
  /** Whether any of its walls or one-way items is a conveyor. */
  hasConveyors = false;
  readonly spec: BodySpec;
  /** The rounding noise in lengths at the subject. */
  readonly noise: number;

  constructor(spec: BodySpec, x: number, y: number, dx: number, dy: number, reach = spec.margin) {
    const isShort = Math.abs(dx) <= reach && Math.abs(dy) <= reach;
    // A platformer that lands goes on along the ground, so it keeps its margin.
    const margin = isShort || spec.context.slopes ? reach : 0;
    super(x, y, isShort ? 0 : dx, isShort ? 0 : dy, margin + BROAD_PHASE_MARGIN, 1);
    // The margin is a square, so its corners reach further.
    this.depth = isShort ? -Math.SQRT2 * this.margin : -Infinity;
    this.spec = spec;
    this.noise = noiseOf(spec.subject);
    const {
      subject,
      context: { world },
    } = spec;
    if (!isShort) traversePieces(subject, world, this);
    else
      for (const id of world.idsAround(movedBy(subject, x, y), this.margin))
        traverseCollider(world.shapeOf(id), id, subject, this);
  }

  visit(pair: PiecePair): void {
    const { id } = pair;
    const { x, y, dx, dy } = this;
    const { context, ignores } = this.spec;
    const isLong = dx !== 0 || dy !== 0;
    if (ignores?.(id)) return;
    const obstacle = obstacleBeyond(pair, this);
    if (!obstacle) return;
    const { isWall, isOneWay, isSensor, isLadder } = context.world.traitsOf(id);
    if (isWall) this.walls.push(obstacle);
    if (isWall && isLong)
      this.limit = Math.min(this.limit, obstacle.entryTime(x, y, dx, dy, TOUCH_DISTANCE, 1) || Infinity);
    if (isOneWay && context.canBlock(id)) this.oneWays = added(this.oneWays, obstacle);
    if (context.slopes && context.world.conveyorSpeedOf(id) !== 0) this.hasConveyors = true;
    if (isSensor) this.sensors = added(this.sensors, obstacle);
    if (isLadder) this.ladders = added(this.ladders, obstacle);
  }

  /** This, if it holds all that the subject could touch within `reach` of a translation. Otherwise one that does. */
  around(x: number, y: number, reach: number): ObstacleCache {
    return this.covers(x, y, reach)
      ? this
      : new ObstacleCache(this.spec, x, y, 0, 0, Math.max(reach, this.spec.margin));
  }

  /** Whether all that the subject could touch within `reach` of a translation is known. */
  covers(x: number, y: number, reach = 0): boolean {
    const { dx, dy } = this;
    const foot = ((x - this.x) * dx + (y - this.y) * dy) / (dx * dx + dy * dy) || 0;
    const along = Math.max(0, Math.min(this.limit, foot));
    const room = this.margin - BROAD_PHASE_MARGIN + CACHE_MARGIN - reach;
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
