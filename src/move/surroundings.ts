import { movedBy, type Placed } from '../loop/figure.js';
import type { Loop } from '../loop/loop.js';
import { QUANTUM, ROUNDING, SLACK, TOUCH } from '../math/tolerance.js';
import { type BlockedSet, blockedSet, depthIn, entryTime, noiseOf } from '../query/blocked-set.js';
import { explorePieces, exploreSolid, only, type Probe } from '../query/explore.js';
import { contains } from '../query/overlap.js';
import { timeToBox } from '../query/ranks.js';
import { Touch } from '../query/touch.js';
import type { SceneItem } from '../scene/items.js';
import { isOneWay, isWall, traitsOf } from './items.js';
import type { Stage } from './stage.js';

/** Who a body is, and what it may meet. */
export interface Outlook<Item extends SceneItem> {
  readonly subject: Placed;
  readonly stage: Stage<Item>;
  /** How far it is likely to stray from a straight path. */
  readonly margin: number;
  /** The ids of items that it passes through. */
  readonly ignored?: readonly number[];
}

/**
 * The blocked sets within a margin of a path, up to where it is first blocked. One look at the
 * scene thus serves all the legs of a usual step, and a fast one reads nothing beyond its end.
 */
export class Surroundings<Item extends SceneItem> implements Probe {
  limit = 1;
  readonly walls: BlockedSet[] = [];
  readonly floors: BlockedSet[] = [];
  readonly sensors: BlockedSet[] = [];
  readonly ladders: BlockedSet[] = [];
  private readonly outlook: Outlook<Item>;
  private readonly noise: number;
  /** The path: from (x, y) by (dx, dy). A short one counts as its start. */
  private readonly x: number;
  private readonly y: number;
  private readonly dx: number;
  private readonly dy: number;

  constructor(outlook: Outlook<Item>, x: number, y: number, dx: number, dy: number) {
    const { subject, stage, margin } = outlook;
    const isShort = Math.abs(dx) <= margin && Math.abs(dy) <= margin;
    this.x = x;
    this.y = y;
    this.dx = isShort ? 0 : dx;
    this.dy = isShort ? 0 : dy;
    this.outlook = outlook;
    this.noise = noiseOf(subject);
    const { selection } = stage;
    // A plain search of the index costs half as much as following a path through it.
    if (!isShort) explorePieces(subject, selection, this);
    else
      for (const id of selection.idsAround(movedBy(subject, x, y), margin + 2 * QUANTUM))
        exploreSolid(selection.shapeOf(id), id, subject, this);
  }

  rank(minX: number, minY: number, maxX: number, maxY: number): number {
    const { x, y } = this;
    const reach = this.outlook.margin + 2 * QUANTUM;
    return timeToBox(
      this.dx,
      this.dy,
      minX - x - reach,
      minY - y - reach,
      maxX - x + reach,
      maxY - y + reach,
    );
  }

  visit(own: Loop, other: Loop, solid: Placed, id: number): void {
    const { subject, stage, ignored } = this.outlook;
    if (ignored?.includes(id)) return;
    const set = blockedSet(subject, own, other, solid, id);
    const item = stage.selection.itemOf(id);
    const isSolid = isWall(item);
    if (isSolid || (stage.floors && isOneWay(item))) {
      (isSolid ? this.walls : this.floors).push(set);
      if (this.dx !== 0 || this.dy !== 0)
        this.limit = Math.min(this.limit, this.timeTo(set, !isSolid, this.x, this.y, this.dx, this.dy));
    }
    if (traitsOf(item).sensor) this.sensors.push(set);
    if (traitsOf(item).ladder) this.ladders.push(set);
  }

  /** Whether all that the subject could touch at a translation is known. */
  covers(x: number, y: number): boolean {
    const { dx, dy } = this;
    const foot = ((x - this.x) * dx + (y - this.y) * dy) / (dx * dx + dy * dy) || 0;
    const along = Math.max(0, Math.min(this.limit, foot));
    const reach = this.outlook.margin + QUANTUM;
    return Math.abs(this.x + along * dx - x) <= reach && Math.abs(this.y + along * dy - y) <= reach;
  }

  /** The rounding noise in lengths at a translation. */
  noiseAt(x: number, y: number): number {
    return this.noise + ROUNDING * (Math.abs(x) + Math.abs(y));
  }

  /** The fraction of a move that can be made before it meets anything that it does not touch yet. */
  freeFraction(x: number, y: number, dx: number, dy: number): number {
    let fraction = 1;
    for (const set of this.walls) fraction = Math.min(fraction, this.timeTo(set, false, x, y, dx, dy));
    for (const set of this.floors) fraction = Math.min(fraction, this.timeTo(set, true, x, y, dx, dy));
    return fraction;
  }

  /** The touches at a translation with everything that blocks and is within `reach`. */
  touchesAt(x: number, y: number, reach: number): Touch[] {
    const touches: Touch[] = [];
    for (const set of this.walls) {
      const depth = depthIn(set.planes, x, y);
      if (depth > -reach) touches.push(new Touch(this.outlook.subject, set, x, y, depth));
    }
    for (const set of this.floors) {
      const touch = depthIn(set.planes, x, y) > -reach && this.touchFromAbove(set, x, y);
      if (touch) touches.push(touch);
    }
    return touches;
  }

  private timeTo(set: BlockedSet, isFloor: boolean, x: number, y: number, dx: number, dy: number): number {
    // With no horizon, a move that would end only just inside still stops on the face.
    const time = entryTime(set.planes, x, y, dx, dy, SLACK, Infinity);
    if (time >= 1 || depthIn(set.planes, x, y) > -this.noiseAt(x, y)) return Infinity;
    return !isFloor || this.touchFromAbove(set, x + time * dx, y + time * dy) ? time : Infinity;
  }

  private touchFromAbove(set: BlockedSet, x: number, y: number): Touch | null {
    const depth = depthIn(set.planes, x, y);
    if (depth >= TOUCH) return null;
    const { subject, stage } = this.outlook;
    const touch = new Touch(subject, set, x, y, depth);
    const top = touch.faces.find((face) => stage.floors?.isWalkable(face));
    if (!top) return null;
    if (set.own === subject.figure && set.other === set.solid.figure) return touch;
    // A body may be within a one-way item, so either side of the touch may be a seam.
    const isSolid = (shape: Placed, side: number): boolean =>
      contains(
        only(shape),
        touch.point.x + side * top.nx * QUANTUM,
        touch.point.y + side * top.ny * QUANTUM,
        this.noise,
      );
    return isSolid(set.solid, 1) || isSolid(movedBy(subject, x, y), -1) ? null : touch;
  }
}
