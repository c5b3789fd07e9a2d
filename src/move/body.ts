import { type ContactFace, exposedFaces } from '../cspace/contact/exposed.js';
import { type ContactManifold, manifoldsAmong } from '../cspace/contact/manifold.js';
import { gentlestFace, stoppingFace } from '../cspace/contact/stopping-face.js';
import { Line, type Span } from '../cspace/curves.js';
import { HollowObstacle } from '../cspace/obstacle/hollow.js';
import type { CSpaceObstacle } from '../cspace/obstacle/obstacle.js';
import { movedBy, noiseOf, type Placed } from '../geometry/placed.js';
import { lengthOf } from '../math/portable.js';
import {
  CONTACT_RADIUS,
  COPLANAR_ANGLE,
  LINEAR_SLOP,
  LOOKAHEAD,
  MIN_NOISE,
  QUANTUM,
  RELATIVE_ROUNDING,
  SLOPE_SLOP,
  TOUCH_DISTANCE,
} from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { sortFew } from '../spatial/sort.js';
import type { MoveContext } from './context.js';
import { type BodySpec, ObstacleCache } from './obstacle-cache.js';
import { manifoldFromAbove } from './one-way.js';
import { reportSensorsAlong } from './sensors.js';

/** A step that would need more legs than this, straight or curved, stops short in the open. */
export const MAX_LEGS = 10_000;

/**
 * A subject on its way through one step: it is at the translation (x, y) of where it began. It moves
 * only as far as the next obstacle that it would sink into, so it cannot get into a wall or through one.
 *
 * An obstacle is in the way by the rule of `sweep`: if going on would leave more than the slop of
 * overlap. So a corridor that fits exactly lets it pass, however its walls were rounded.
 */
export class Body {
  x = 0;
  y = 0;
  readonly subject: Placed;
  readonly context: MoveContext;
  /** The rounding noise in lengths here. */
  noise: number;
  private readonly spec: BodySpec;
  private cache: ObstacleCache;
  /** What it touches and stands on here, once that has been asked for. */
  private touched: ContactManifold[] | undefined = undefined;
  private underfoot: ContactFace | null | undefined = undefined;

  /** (dx, dy) is the way that it is likely to go first. */
  constructor(spec: BodySpec, dx: number, dy: number) {
    this.spec = spec;
    this.subject = spec.subject;
    this.context = spec.context;
    this.noise = noiseOf(spec.subject);
    this.cache = new ObstacleCache(spec, 0, 0, dx, dy);
  }

  /** The subject where it is now. */
  get here(): Placed {
    return movedBy(this.subject, this.x, this.y);
  }

  /** The obstacles of the walls around it. */
  get walls(): readonly CSpaceObstacle[] {
    return this.cache.walls;
  }

  /** Likewise, with all that it could touch if it went `reach` further along x and y. */
  wallsWithin(reach: number): readonly CSpaceObstacle[] {
    this.lookAround(reach);
    return this.cache.walls;
  }

  isInWall(minDepth = TOUCH_DISTANCE): boolean {
    return this.isIn(this.cache.walls, 0, minDepth);
  }

  isInOneWay(): boolean {
    return this.isIn(this.cache.floors, 0, TOUCH_DISTANCE);
  }

  isInLadder(): boolean {
    return this.isIn(this.cache.ladders, 0, TOUCH_DISTANCE);
  }

  /** Whether it is in a ladder, or would get into one by going straight down. */
  isInOrAtopLadder(): boolean {
    const { x, y, subject, cache, context } = this;
    if (cache.ladders.length === 0) return false;
    // A ball that touches a ladder's corner with its side sinks in too slowly for a short move to show it.
    return (
      this.isIn(cache.ladders, -context.up * CONTACT_RADIUS, TOUCH_DISTANCE) ||
      manifoldsAmong(subject, cache.ladders, x, y).some((touch) =>
        touch.blocks(0, -context.up, COPLANAR_ANGLE),
      )
    );
  }

  /** What it touches, at the quantum. */
  get manifolds(): ContactManifold[] {
    if (this.touched) return this.touched;
    const { x, y, subject, cache } = this;
    const manifolds = manifoldsAmong(subject, cache.walls, x, y);
    for (const obstacle of cache.floors) {
      const manifold =
        obstacle.depthAt(x, y, -TOUCH_DISTANCE) > -TOUCH_DISTANCE && this.holdingFloor(obstacle, x, y);
      if (manifold) manifolds.push(manifold);
    }
    return (this.touched = manifolds);
  }

  /** The real surface among that. */
  get exposed(): ContactFace[] {
    return exposedFaces(this.manifolds);
  }

  /** How deep it is in what it touches. */
  private get depth(): number {
    let depth = 0;
    for (const { tightest } of this.manifolds) if (tightest.depth > depth) depth = tightest.depth;
    return depth;
  }

  /** The walkable face that a platformer's body stands on. */
  get floor(): ContactFace | null {
    if (this.underfoot === undefined)
      this.underfoot = this.context.slopes?.floorAmong(this.manifolds) ?? null;
    return this.underfoot;
  }

  /** Makes one-way floors hold it, or let it through. */
  setIgnoresOneWays(ignores: boolean): void {
    if (this.context.ignoresOneWays !== ignores) this.touched = this.underfoot = undefined;
    this.context.ignoresOneWays = ignores;
  }

  /** Whether something that it touches stands right in the way of a move. */
  isBlockedBy({ obstacle, tightest }: ContactManifold, dx: number, dy: number): boolean {
    // A convex obstacle lies wholly behind each of its faces.
    if (!(obstacle instanceof HollowObstacle) && tightest.nx * dx + tightest.ny * dy >= 0) return false;
    return this.timeTo(obstacle, tightest.depth, dx, dy) * (Math.abs(dx) + Math.abs(dy)) <= this.noise;
  }

  blockersOf(dx: number, dy: number): ContactManifold[] {
    return this.manifolds.filter((manifold) => this.isBlockedBy(manifold, dx, dy));
  }

  canStart(dx: number, dy: number): boolean {
    for (const manifold of this.manifolds) if (this.isBlockedBy(manifold, dx, dy)) return false;
    return true;
  }

  /** Likewise for a move along an arc that starts here. */
  canFollow(arc: Span): boolean {
    return this.manifolds.every(({ obstacle, tightest }) => {
      const entry = obstacle.entryOf(arc, this.allowedDepth(tightest.depth));
      return entry === Infinity || arc.curve.lengthBetween(0, entry) > this.noise;
    });
  }

  /** Reports what stands in the way of a move as met, and gives those faces. None is a seam. */
  press(dx: number, dy: number): ContactFace[] {
    const { manifolds, exposed, context } = this;
    const length = lengthOf(dx, dy);
    const faces: ContactFace[] = [];
    for (const manifold of manifolds) {
      const face =
        this.isBlockedBy(manifold, dx, dy) &&
        gentlestFace(
          exposed.filter((one) => one.manifold === manifold),
          dx / length,
          dy / length,
        );
      if (face) faces.push(face);
    }
    if (faces.length === 0 && !this.canStart(dx, dy))
      faces.push(stoppingFace(this.blockersOf(dx, dy), exposed, dx / length, dy / length));
    for (const { manifold, face } of sortFew(faces, bySolid)) {
      const { id } = manifold.obstacle;
      if (!context.isLogged(id, face.nx, face.ny))
        context.report(id, new Vec2(face.nx, face.ny), manifold.point);
    }
    return faces;
  }

  /** Makes as much of a straight move as is free, and gives that fraction. */
  advance(dx: number, dy: number): number {
    const fraction = this.travel(dx, dy);
    if (!this.canStart(dx, dy))
      for (const { obstacle } of this.blockersOf(dx, dy)) this.hopOver(obstacle, dx, dy);
    return fraction;
  }

  /** Goes as far along an arc that starts here as is free, and gives the parameter that it reached. */
  follow(arc: Span): number {
    const { curve } = arc;
    this.lookAround(curve.lengthBetween(0, arc.to));
    const entryOf = (obstacle: CSpaceObstacle): number =>
      obstacle.entryOf(arc, this.allowedDepth(obstacle.depthAt(this.x, this.y)));
    let reached = arc.to;
    for (const obstacle of this.cache.walls) reached = Math.min(reached, entryOf(obstacle));
    for (const obstacle of this.cache.floors) {
      const entry = entryOf(obstacle);
      if (entry < reached && this.holdingFloor(obstacle, curve.pointAt(entry).x, curve.pointAt(entry).y))
        reached = entry;
    }
    reportSensorsAlong(this.subject, this.cache.sensors, { curve, from: 0, to: reached }, this.context);
    const { x, y } = curve.pointAt(reached);
    if (reached > 0) this.jumpTo(x, y);
    return reached;
  }

  /** Tries some moves, and takes them back, with what they met, unless `attempt` gives true. */
  tries(attempt: () => boolean): boolean {
    const { x, y, touched } = this;
    const { log } = this.context;
    const count = log.length;
    if (attempt()) return true;
    if (x !== this.x || y !== this.y) {
      this.jumpTo(x, y);
      this.touched = touched;
    }
    log.length = count;
    return false;
  }

  /** What some moves find out. They are taken back. */
  probe<Result>(explore: () => Result): Result {
    const results: Result[] = [];
    this.tries(() => {
      results.push(explore());
      return false;
    });
    return results[0];
  }

  /** Reports the sensors that it is in, or would pass on a move. */
  reportSensors(dx = 0, dy = 0): void {
    const { sensors } = this.cache;
    if (sensors.length === 0) return;
    const length = lengthOf(dx, dy);
    const curve =
      length > 0 ? new Line(this.x, this.y, dx / length, dy / length) : new Line(this.x, this.y, 1, 0);
    reportSensorsAlong(this.subject, sensors, { curve, from: 0, to: length }, this.context);
  }

  private travel(dx: number, dy: number): number {
    const { x, y } = this;
    let fraction = this.freeFraction(dx, dy);
    if (!this.cache.covers(x + fraction * dx, y + fraction * dy)) {
      this.cache = new ObstacleCache(this.spec, x, y, dx, dy);
      fraction = this.freeFraction(dx, dy);
    }
    this.reportSensors(fraction * dx, fraction * dy);
    if (fraction > 0) this.jumpTo(x + fraction * dx, y + fraction * dy);
    return fraction;
  }

  private freeFraction(dx: number, dy: number): number {
    const { x, y, cache } = this;
    let fraction = 1;
    const isSunk = this.allowedDepth(this.depth) > this.allowedDepth(0);
    for (const obstacle of cache.walls)
      fraction = Math.min(fraction, this.timeTo(obstacle, isSunk ? obstacle.depthAt(x, y, 0) : 0, dx, dy));
    for (const obstacle of cache.floors) {
      const time = this.timeTo(obstacle, obstacle.depthAt(x, y, 0), dx, dy);
      if (time < fraction && this.holdingFloor(obstacle, x + time * dx, y + time * dy)) fraction = time;
    }
    return fraction;
  }

  /** When a move meets an obstacle that it is `depth` deep in now, as a fraction of the move. */
  private timeTo(obstacle: CSpaceObstacle, depth: number, dx: number, dy: number): number {
    const horizon = Math.max(1, LOOKAHEAD / (Math.abs(dx) + Math.abs(dy)));
    return obstacle.entryTime(this.x, this.y, dx, dy, this.allowedDepth(depth), horizon);
  }

  /** It may sink by the slop, less what rounding adds when it is placed. If it is deeper already, it may stay so. */
  private allowedDepth(depth: number): number {
    return Math.max(LINEAR_SLOP - 2 * this.noise, depth + MIN_NOISE);
  }

  private holdingFloor(obstacle: CSpaceObstacle, x: number, y: number): ContactManifold | null {
    if (this.context.ignoresOneWays || obstacle.depthAt(x, y) >= TOUCH_DISTANCE) return null;
    return manifoldFromAbove(this.subject, obstacle, x, y, this.cache.floors, this.context);
  }

  /** Along tiles that are each a hair out of line the body sinks, until one stops it. It rises onto that one. */
  private hopOver(obstacle: CSpaceObstacle, dx: number, dy: number): void {
    if (obstacle.radius !== 0 || Math.abs(obstacle.depthAt(this.x, this.y)) >= this.noise) return;
    const minDepth = this.allowedDepth(0);
    for (const { nx, ny, depth } of obstacle.facesAt(this.x, this.y, QUANTUM)) {
      const runsAlong =
        depth > minDepth && Math.abs(nx * dx + ny * dy) <= SLOPE_SLOP * (Math.abs(dx) + Math.abs(dy));
      if (runsAlong && this.canStart(nx * depth, ny * depth)) this.travel(nx * depth, ny * depth);
    }
  }

  private jumpTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.noise = noiseOf(this.subject) + RELATIVE_ROUNDING * (Math.abs(x) + Math.abs(y));
    this.touched = this.underfoot = undefined;
    this.lookAround(0);
  }

  private lookAround(reach: number): void {
    const { x, y, spec } = this;
    if (!this.cache.covers(x, y, reach))
      this.cache = new ObstacleCache(spec, x, y, 0, 0, Math.max(reach, spec.margin));
  }

  private isIn(obstacles: CSpaceObstacle[], dy: number, minDepth: number): boolean {
    for (const obstacle of obstacles) if (obstacle.depthAt(this.x, this.y + dy, 0) >= minDepth) return true;
    return false;
  }
}

function bySolid(a: ContactFace, b: ContactFace): number {
  return a.manifold.obstacle.id - b.manifold.obstacle.id;
}
