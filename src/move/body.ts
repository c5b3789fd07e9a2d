import { type ContactFace, gentlestFace, stoppingFace } from '../cspace/contact-face.js';
import type { ContactManifold } from '../cspace/manifold.js';
import type { CSpaceObstacle } from '../cspace/obstacle.js';
import { only } from '../cspace/solids.js';
import { boxOf, movedBy } from '../geometry/placed.js';
import type { Box } from '../math/bounds.js';
import { lengthOf } from '../math/portable.js';
import {
  ANGLE_NOISE,
  COPLANAR_ANGLE,
  LINEAR_SLOP,
  PARALLEL_ANGLE,
  QUANTUM,
  TOUCH_DISTANCE,
} from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { sweep } from '../query/sweep.js';
import type { Polygon } from '../shape/polygon.js';
import { sortFew } from '../spatial/sort.js';
import type { MoveContext } from './context.js';
import { type BodySpec, ObstacleCache } from './obstacle-cache.js';

/** A step that would take more straight legs than this stops short, in the open. */
export const MAX_LEGS = 10_000;

/** Whether a touch stands in the way of a move. */
function stops(manifold: ContactManifold, dx: number, dy: number): boolean {
  const size = Math.abs(dx) + Math.abs(dy);
  for (const { nx, ny, depth } of manifold.faces) {
    const sinking = -(nx * dx + ny * dy);
    // The walls of an exact fit may close in by their rounding, and must still let it pass.
    if (sinking <= PARALLEL_ANGLE * size || (sinking <= ANGLE_NOISE * size && depth + sinking <= LINEAR_SLOP))
      return false;
  }
  return true;
}

/**
 * A subject on its way through one step: it is at the translation (x, y) of where it began. It
 * only ever moves in directions that its touches allow, and only as far as the next thing that it
 * meets, so it cannot get into a wall or through one.
 */
export class Body {
  x = 0;
  y = 0;
  readonly context: MoveContext;
  private readonly spec: BodySpec;
  private cache: ObstacleCache;
  private found: ContactManifold[] | undefined = undefined;
  private foundNear: ContactManifold[] | undefined = undefined;

  /** (dx, dy) is the way that it is likely to go first. */
  constructor(spec: BodySpec, dx: number, dy: number) {
    this.spec = spec;
    this.context = spec.context;
    this.cache = new ObstacleCache(spec, 0, 0, dx, dy);
  }

  get noise(): number {
    return this.cache.noiseAt(this.x, this.y);
  }

  /** The box that it takes up now. */
  get box(): Box {
    return boxOf(movedBy(this.spec.subject, this.x, this.y));
  }

  get isInWall(): boolean {
    return this.isIn(this.cache.walls, 0);
  }

  /** Whether it is in a ladder, or would be after a very short move along y. */
  isInLadder(dy = 0): boolean {
    return this.isIn(this.cache.ladders, dy);
  }

  /** What it touches exactly, and so what limits its next move. */
  get manifolds(): ContactManifold[] {
    if (this.found) return this.found;
    const { nearManifolds, noise } = this;
    const isExact = ({ tightest }: ContactManifold): boolean => tightest.depth > -noise;
    return (this.found = nearManifolds.every(isExact) ? nearManifolds : nearManifolds.filter(isExact));
  }

  /** What it touches at the quantum. */
  get nearManifolds(): ContactManifold[] {
    return (this.foundNear ??= this.cache.manifoldsAt(this.x, this.y, TOUCH_DISTANCE));
  }

  canStart(dx: number, dy: number): boolean {
    for (const manifold of this.manifolds) if (stops(manifold, dx, dy)) return false;
    return true;
  }

  /** Reports what stands in the way of a move as hit, and gives those faces. None is a seam. */
  press(dx: number, dy: number): ContactFace[] {
    const { manifolds, context } = this;
    const length = lengthOf(dx, dy);
    const faces: ContactFace[] = [];
    for (const manifold of manifolds) {
      const face = stops(manifold, dx, dy) && gentlestFace([manifold], manifolds, dx / length, dy / length);
      if (face) faces.push(face);
    }
    if (faces.length === 0 && !this.canStart(dx, dy)) {
      faces.push(
        stoppingFace(
          manifolds.filter((manifold) => stops(manifold, dx, dy)),
          manifolds,
          dx / length,
          dy / length,
        ),
      );
    }
    for (const { manifold, face } of sortFew(
      faces,
      (a, b) => a.manifold.obstacle.id - b.manifold.obstacle.id,
    )) {
      if (!context.hasHit(manifold.obstacle.id))
        context.report(manifold.obstacle.id, new Vec2(face.nx, face.ny), manifold.point);
    }
    return faces;
  }

  /** Makes as much of a move as is free, and gives that fraction. `canStart` must allow the move. */
  advance(dx: number, dy: number): number {
    const fraction = this.travel(dx, dy);
    for (const manifold of this.manifolds) if (stops(manifold, dx, dy)) this.hopOver(manifold, dx, dy);
    return fraction;
  }

  /** Like `advance`, but no further than the end of the face that the move runs along. */
  advanceAlong(manifold: ContactManifold, dx: number, dy: number): number {
    const share = Math.min(1, this.lengthOfFace(manifold, dx, dy)) || 1;
    return share * this.advance(share * dx, share * dy);
  }

  /** How much of a move along a face stays on that face. It is 0 at the face's end. */
  lengthOfFace({ obstacle }: ContactManifold, dx: number, dy: number): number {
    const size = Math.abs(dx) + Math.abs(dy);
    const share =
      obstacle.spanAlong(
        this.x,
        this.y,
        obstacle.facesAt(this.x, this.y, 0)[0],
        dx / lengthOf(dx, dy),
        dy / lengthOf(dx, dy),
      ).to / lengthOf(dx, dy);
    return share * size > this.noise ? share : 0;
  }

  /** Tries some moves, and takes them back, with what they hit, unless `attempt` gives true. */
  tries(attempt: () => boolean): boolean {
    const { x, y } = this;
    const hitCount = this.context.hits.length;
    if (attempt()) return true;
    this.jumpTo(x, y);

    this.context.hits.length = hitCount;
    return false;
  }

  /** Reports the sensors that it is in, or would pass on a move. */
  reportSensors(dx = 0, dy = 0): void {
    const { x, y, context } = this;
    if (this.cache.sensors.length === 0) return;
    const met = this.cache.sensors
      .map((obstacle) => ({ obstacle, time: obstacle.entryTime(x, y, dx, dy, TOUCH_DISTANCE, 1) }))
      .filter(({ time }) => time < Infinity)
      .sort((a, b) => a.time - b.time || a.obstacle.id - b.obstacle.id);
    for (const { obstacle } of met) {
      const impact =
        !context.hasHit(obstacle.id) &&
        sweep(movedBy(this.spec.subject, x, y), only(obstacle.solid), new Vec2(dx, dy));
      if (impact) context.report(obstacle.id, impact.normal, impact.point);
    }
  }

  /** The shape that it began as, moved to where it is now. */
  placing(shape: Polygon): Polygon {
    return this.x === 0 && this.y === 0 ? shape : shape.translate(new Vec2(this.x, this.y));
  }

  private travel(dx: number, dy: number): number {
    const { x, y } = this;
    let fraction = this.cache.freeFraction(x, y, dx, dy);
    if (!this.cache.covers(x + fraction * dx, y + fraction * dy)) {
      this.cache = new ObstacleCache(this.spec, x, y, dx, dy);
      fraction = this.cache.freeFraction(x, y, dx, dy);
    }
    this.reportSensors(fraction * dx, fraction * dy);
    if (fraction > 0) this.jumpTo(x + fraction * dx, y + fraction * dy);
    return fraction;
  }

  /** Along tiles that are each a hair out of line the body sinks, until one stops it. It rises onto that one. */
  private hopOver({ obstacle }: ContactManifold, dx: number, dy: number): void {
    for (const { nx, ny, depth } of obstacle.facesAt(this.x, this.y, QUANTUM)) {
      if (depth <= LINEAR_SLOP) continue;
      const runsAlong = Math.abs(nx * dx + ny * dy) <= COPLANAR_ANGLE * (Math.abs(dx) + Math.abs(dy));
      if (runsAlong && this.canStart(nx * depth, ny * depth)) this.travel(nx * depth, ny * depth);
    }
  }

  private jumpTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.found = this.foundNear = undefined;
    if (!this.cache.covers(x, y)) this.cache = new ObstacleCache(this.spec, x, y, 0, 0);
  }

  private isIn(obstacles: CSpaceObstacle[], dy: number): boolean {
    for (const obstacle of obstacles)
      if (obstacle.depthAt(this.x, this.y + dy) >= TOUCH_DISTANCE) return true;
    return false;
  }
}
