import { movedBy } from '../loop/figure.js';
import type { Box } from '../math/bounds.js';
import { lengthOf } from '../math/portable.js';
import { ANGLE_NOISE, FLUSH, PARALLEL, QUANTUM, SLACK, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { type BlockedSet, depthBehind, depthIn, entryTime, PLANE } from '../query/blocked-set.js';
import { boxAt, only } from '../query/explore.js';
import { sweep } from '../query/sweep.js';
import { gentlestFace, stoppingFace, type Touch, type TouchedFace } from '../query/touch.js';
import type { SceneItem } from '../scene/items.js';
import { sortFew } from '../scene/selection.js';
import type { Polygon } from '../shape/polygon.js';
import type { Stage } from './stage.js';
import { type Outlook, Surroundings } from './surroundings.js';

/** A step that would take more straight legs than this stops short, in the open. */
export const MOST_LEGS = 10_000;

/** Whether a touch stands in the way of a move. */
function stops(touch: Touch, dx: number, dy: number): boolean {
  const size = Math.abs(dx) + Math.abs(dy);
  for (const { nx, ny, depth } of touch.faces) {
    const sinking = -(nx * dx + ny * dy);
    // The walls of an exact fit may close in by their rounding, and must still let it pass.
    if (sinking <= PARALLEL * size || (sinking <= ANGLE_NOISE * size && depth + sinking <= SLACK))
      return false;
  }
  return true;
}

/**
 * A subject on its way through one step: it is at the translation (x, y) of where it began. It
 * only ever moves in directions that its touches allow, and only as far as the next thing that it
 * meets, so it cannot get into a wall or through one.
 */
export class Body<Item extends SceneItem> {
  x = 0;
  y = 0;
  readonly stage: Stage<Item>;
  private readonly outlook: Outlook<Item>;
  private surroundings: Surroundings<Item>;
  private found: Touch[] | undefined = undefined;
  private foundNear: Touch[] | undefined = undefined;

  /** (dx, dy) is the way that it is likely to go first. */
  constructor(outlook: Outlook<Item>, dx: number, dy: number) {
    this.outlook = outlook;
    this.stage = outlook.stage;
    this.surroundings = new Surroundings(outlook, 0, 0, dx, dy);
  }

  get noise(): number {
    return this.surroundings.noiseAt(this.x, this.y);
  }

  /** The box that it takes up now. */
  get box(): Box {
    const { figure, offsetX, offsetY } = this.outlook.subject;
    return boxAt(figure, offsetX + this.x, offsetY + this.y);
  }

  get isInWall(): boolean {
    return this.isIn(this.surroundings.walls, 0);
  }

  /** Whether it is in a ladder, or would be after a very short move along y. */
  isInLadder(dy = 0): boolean {
    return this.isIn(this.surroundings.ladders, dy);
  }

  /** What it touches exactly, and so what limits its next move. */
  get touches(): Touch[] {
    if (this.found) return this.found;
    const { nearTouches, noise } = this;
    const isExact = ({ tightest }: Touch): boolean => tightest.depth > -noise;
    return (this.found = nearTouches.every(isExact) ? nearTouches : nearTouches.filter(isExact));
  }

  /** What it touches at the quantum. */
  get nearTouches(): Touch[] {
    return (this.foundNear ??= this.surroundings.touchesAt(this.x, this.y, TOUCH));
  }

  canStart(dx: number, dy: number): boolean {
    for (const touch of this.touches) if (stops(touch, dx, dy)) return false;
    return true;
  }

  /** Reports what stands in the way of a move as hit, and gives those faces. None is a seam. */
  press(dx: number, dy: number): TouchedFace[] {
    const { touches, stage } = this;
    const length = lengthOf(dx, dy);
    const faces: TouchedFace[] = [];
    for (const touch of touches) {
      const face = stops(touch, dx, dy) && gentlestFace([touch], touches, dx / length, dy / length);
      if (face) faces.push(face);
    }
    if (faces.length === 0 && !this.canStart(dx, dy)) {
      faces.push(
        stoppingFace(
          touches.filter((touch) => stops(touch, dx, dy)),
          touches,
          dx / length,
          dy / length,
        ),
      );
    }
    for (const { touch, face } of sortFew(faces, (a, b) => a.touch.set.id - b.touch.set.id)) {
      if (!stage.hasHit(touch.set.id)) stage.report(touch.set.id, new Vec2(face.nx, face.ny), touch.point);
    }
    return faces;
  }

  /** Makes as much of a move as is free, and gives that fraction. `canStart` must allow the move. */
  advance(dx: number, dy: number): number {
    const fraction = this.travel(dx, dy);
    for (const touch of this.touches) if (stops(touch, dx, dy)) this.hopOver(touch, dx, dy);
    return fraction;
  }

  /** Like `advance`, but no further than the end of the face that the move runs along. */
  advanceAlong(touch: Touch, dx: number, dy: number): number {
    const share = Math.min(1, this.lengthOfFace(touch, dx, dy)) || 1;
    return share * this.advance(share * dx, share * dy);
  }

  /** How much of a move along a face stays on that face. It is 0 at the face's end. */
  lengthOfFace({ set: { planes } }: Touch, dx: number, dy: number): number {
    const size = Math.abs(dx) + Math.abs(dy);
    let share = Infinity;
    for (let at = 0; at < planes.length; at += PLANE) {
      const leaving = planes[at] * dx + planes[at + 1] * dy;
      if (leaving > ANGLE_NOISE * size)
        share = Math.min(share, depthBehind(planes, at, this.x, this.y) / leaving);
    }
    return share * size > this.noise ? share : 0;
  }

  /** Tries some moves, and takes them back, with what they hit, unless `attempt` gives true. */
  tries(attempt: () => boolean): boolean {
    const { x, y } = this;
    const hitCount = this.stage.hits.length;
    if (attempt()) return true;
    this.jumpTo(x, y);

    this.stage.hits.length = hitCount;
    return false;
  }

  /** Reports the sensors that it is in, or would pass on a move. */
  reportSensors(dx = 0, dy = 0): void {
    const { x, y, stage } = this;
    if (this.surroundings.sensors.length === 0) return;
    const met = this.surroundings.sensors
      .map((set) => ({ set, time: entryTime(set.planes, x, y, dx, dy, TOUCH, 1) }))
      .filter(({ time }) => time < Infinity)
      .sort((a, b) => a.time - b.time || a.set.id - b.set.id);
    for (const { set } of met) {
      const impact =
        !stage.hasHit(set.id) &&
        sweep(movedBy(this.outlook.subject, x, y), only(set.solid), new Vec2(dx, dy));
      if (impact) stage.report(set.id, impact.normal, impact.point);
    }
  }

  /** The shape that it began as, moved to where it is now. */
  placing(shape: Polygon): Polygon {
    return this.x === 0 && this.y === 0 ? shape : shape.translate(new Vec2(this.x, this.y));
  }

  private travel(dx: number, dy: number): number {
    const { x, y } = this;
    let fraction = this.surroundings.freeFraction(x, y, dx, dy);
    if (!this.surroundings.covers(x + fraction * dx, y + fraction * dy)) {
      this.surroundings = new Surroundings(this.outlook, x, y, dx, dy);
      fraction = this.surroundings.freeFraction(x, y, dx, dy);
    }
    this.reportSensors(fraction * dx, fraction * dy);
    if (fraction > 0) this.jumpTo(x + fraction * dx, y + fraction * dy);
    return fraction;
  }

  /** Along tiles that are each a hair out of line the body sinks, until one stops it. It rises onto that one. */
  private hopOver({ set: { planes } }: Touch, dx: number, dy: number): void {
    for (let at = 0; at < planes.length; at += PLANE) {
      const depth = depthBehind(planes, at, this.x, this.y);
      if (depth <= SLACK || depth >= QUANTUM) continue;
      const [nx, ny] = [planes[at], planes[at + 1]];
      const runsAlong = Math.abs(nx * dx + ny * dy) <= FLUSH * (Math.abs(dx) + Math.abs(dy));
      if (runsAlong && this.canStart(nx * depth, ny * depth)) this.travel(nx * depth, ny * depth);
    }
  }

  private jumpTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.found = this.foundNear = undefined;
    if (!this.surroundings.covers(x, y)) this.surroundings = new Surroundings(this.outlook, x, y, 0, 0);
  }

  private isIn(sets: BlockedSet[], dy: number): boolean {
    for (const { planes } of sets) if (depthIn(planes, this.x, this.y + dy) >= TOUCH) return true;
    return false;
  }
}
