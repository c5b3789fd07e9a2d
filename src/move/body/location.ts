import { type ContactFace, exposedFaces } from '../../cspace/contact/exposed.js';
import { type ContactManifold, manifoldsAmong } from '../../cspace/contact/manifold.js';
import { Line, type Span } from '../../cspace/curves.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { movedBy, type Placed } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import {
  LINEAR_SLOP,
  LOOKAHEAD,
  MIN_MOTION,
  MIN_NOISE,
  QUANTUM,
  RELATIVE_ROUNDING,
  SLOPE_SLOP,
  TOUCH_DISTANCE,
} from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import type { MoveContext } from './context.js';
import { ObstacleCache } from './obstacle-cache.js';
import { holdingAt } from './one-way.js';

/** A free move from one location to another, straight or along an arc. */
export interface Motion {
  readonly start: Location;
  readonly end: Location;
  /** The share, from 0 to 1, of the requested move that this motion covers. */
  readonly share: number;
  /** `null` if it is straight. */
  readonly arc: Span | null;
  /** The obstacles along the motion. */
  readonly cache: ObstacleCache;
}

/**
 * A place where a body could be: the translation (x, y) of its shape. A location knows what the body touches there, and how
 * much of any move is free. It is immutable, so a mover can look ahead without having to undo anything.
 *
 * A motion ends at the first obstacle that blocks it, so no motion leads into a wall or through one. As in `sweep`, an
 * obstacle blocks only if going on would leave more overlap than the slop. So a corridor that fits exactly is open, however
 * its walls were rounded.
 */
export class Location {
  readonly x: number;
  readonly y: number;
  /** The obstacles around it. */
  readonly cache: ObstacleCache;
  /** The rounding noise in lengths here. */
  readonly noise: number;
  private touched: ContactManifold[] | undefined = undefined;
  private surface: ContactFace[] | undefined = undefined;

  constructor(cache: ObstacleCache, x: number, y: number) {
    this.x = x;
    this.y = y;
    this.cache = cache.around(x, y, 0);
    this.noise = cache.noise + RELATIVE_ROUNDING * (Math.abs(x) + Math.abs(y));
  }

  get context(): MoveContext {
    return this.cache.spec.context;
  }

  /** The subject, here. */
  get placed(): Placed {
    return movedBy(this.cache.spec.subject, this.x, this.y);
  }

  /** What it touches, at the quantum. */
  get manifolds(): ContactManifold[] {
    return (this.touched ??= this.findManifolds());
  }

  /** The touched faces that are real surface, and not seams between solids. */
  get exposed(): ContactFace[] {
    return (this.surface ??= exposedFaces(this.manifolds));
  }

  /** How far along a unit axis it lies from another location. */
  beyond(other: XY, axis: XY): number {
    return (this.x - other.x) * axis.x + (this.y - other.y) * axis.y;
  }

  /** Whether it is at least `minDepth` deep in any of some obstacles. */
  isIn(obstacles: readonly CSpaceObstacle[], minDepth = TOUCH_DISTANCE): boolean {
    for (const obstacle of obstacles) if (obstacle.depthAt(this.x, this.y, 0) >= minDepth) return true;
    return false;
  }

  /** Whether something that it touches stands right in the way of a move. */
  isBlockedBy({ obstacle, tightest }: ContactManifold, dx: number, dy: number): boolean {
    return this.timeTo(obstacle, tightest.depth, dx, dy) * lengthOf(dx, dy) <= MIN_MOTION;
  }

  canStart(dx: number, dy: number): boolean {
    for (const manifold of this.manifolds) if (this.isBlockedBy(manifold, dx, dy)) return false;
    return true;
  }

  /** As much of a straight move as is free, or `null` if it is blocked at once. */
  castStraight(dx: number, dy: number): Motion | null {
    return this.cast(dx, dy) ?? this.outOfDip(dx, dy)?.cast(dx, dy) ?? null;
  }

  /** As much as is free of an arc of the obstacle `own`, from here up to the parameter `to`. */
  castArc(arc: Span, to: number, own: CSpaceObstacle): Motion | null {
    const { curve } = arc;
    const cache = this.cache.around(this.x, this.y, curve.lengthBetween(0, to));
    // A short motion is judged as a longer one, so that the body cannot creep into a wall.
    const ahead = { curve, from: 0, to: Math.max(to, Math.min(arc.to, curve.parameterAt(LOOKAHEAD))) };
    const length = curve.lengthBetween(0, ahead.to);
    const entryOf = (obstacle: CSpaceObstacle): number => {
      const depth = obstacle === own ? -Infinity : obstacle.depthAt(this.x, this.y);
      return depth < -length ? Infinity : obstacle.entryOf(ahead, this.allowedDepth(depth));
    };
    let free = Infinity;
    for (const obstacle of cache.walls) free = Math.min(free, entryOf(obstacle));
    for (const obstacle of cache.oneWays) {
      const entry = entryOf(obstacle);
      if (entry < free && holdingAt(cache, obstacle, curve.pointAt(entry).x, curve.pointAt(entry).y))
        free = entry;
    }
    if (free < Infinity && curve.lengthBetween(0, free) <= MIN_MOTION) return null;
    const reached = Math.min(to, free);
    const { x, y } = curve.pointAt(reached);
    return {
      start: this,
      end: new Location(cache, x, y),
      share: reached / to,
      arc: { curve, from: 0, to: reached },
      cache,
    };
  }

  private findManifolds(): ContactManifold[] {
    const { x, y, cache } = this;
    const manifolds = manifoldsAmong(cache.walls, x, y);
    for (const obstacle of cache.oneWays) {
      const manifold =
        obstacle.depthAt(x, y, -TOUCH_DISTANCE) > -TOUCH_DISTANCE && holdingAt(cache, obstacle, x, y);
      if (manifold) manifolds.push(manifold);
    }
    return manifolds;
  }

  private cast(dx: number, dy: number): Motion | null {
    const { x, y } = this;
    const least = MIN_MOTION / lengthOf(dx, dy);
    let { cache } = this;
    let time = this.timeAmong(cache, dx, dy);
    if (time > least && !cache.covers(x + Math.min(1, time) * dx, y + Math.min(1, time) * dy)) {
      cache = new ObstacleCache(cache.spec, x, y, dx, dy);
      time = this.timeAmong(cache, dx, dy);
    }
    if (time <= least) return null;
    const share = Math.min(1, time);
    return { start: this, end: new Location(cache, x + share * dx, y + share * dy), share, arc: null, cache };
  }

  /** When a move meets the first of some obstacles, in multiples of the move. */
  private timeAmong(cache: ObstacleCache, dx: number, dy: number): number {
    const { x, y } = this;
    let first = Infinity;
    for (const obstacle of cache.walls) {
      // How deep it is already matters only where it would be stopped at once.
      const time = this.timeTo(obstacle, 0, dx, dy);
      first = Math.min(first, time > 0 ? time : this.timeTo(obstacle, obstacle.depthAt(x, y, 0), dx, dy));
    }
    for (const obstacle of cache.oneWays) {
      const time = this.timeTo(obstacle, obstacle.depthAt(x, y, 0), dx, dy);
      if (time < first && holdingAt(cache, obstacle, x + time * dx, y + time * dy)) first = time;
    }
    return first;
  }

  /** Likewise for one obstacle, that it is `depth` deep in now. */
  private timeTo(obstacle: CSpaceObstacle, depth: number, dx: number, dy: number): number {
    const horizon = Math.max(1, LOOKAHEAD / (Math.abs(dx) + Math.abs(dy)));
    return obstacle.entryTime(this.x, this.y, dx, dy, this.allowedDepth(depth), horizon);
  }

  /**
   * A body may sink into an obstacle by the slop, less the rounding error of placing it. A body that is already deeper may
   * stay that deep.
   */
  private allowedDepth(depth: number): number {
    return Math.max(LINEAR_SLOP - 2 * this.noise, depth + MIN_NOISE);
  }

  /**
   * On tiles that are each slightly out of line, a body sinks until the side of a tile stops it. This returns the location
   * on top of that tile.
   */
  private outOfDip(dx: number, dy: number): Location | undefined {
    const slack = SLOPE_SLOP * (Math.abs(dx) + Math.abs(dy));
    for (const manifold of this.manifolds) {
      if (manifold.obstacle.radius !== 0 || manifold.tightest.depth < -MIN_MOTION) continue;
      const top = manifold.obstacle
        .facesAt(this.x, this.y, QUANTUM)
        .find(({ nx, ny, depth }) => depth > this.allowedDepth(0) && Math.abs(nx * dx + ny * dy) <= slack);
      if (top) return this.cast(top.nx * top.depth, top.ny * top.depth)?.end;
    }
    return undefined;
  }
}

/** The curve that a motion runs on, from its start to its end. */
export function spanOf({ start, end, arc }: Motion): Span {
  if (arc) return arc;
  const to = lengthOf(end.x - start.x, end.y - start.y);
  const [dx, dy] = to > 0 ? [(end.x - start.x) / to, (end.y - start.y) / to] : [1, 0];
  return { curve: new Line(start.x, start.y, dx, dy), from: 0, to };
}
