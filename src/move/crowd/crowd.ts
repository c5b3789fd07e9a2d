import { only } from '../../cspace/colliders.js';
import { deepestWall, isConvexArena } from '../../cspace/fast-path/convex-arena.js';
import { meets } from '../../cspace/overlap.js';
import type { Figure } from '../../geometry/figure.js';
import { extentOf, thicknessOf } from '../../geometry/measures.js';
import { isCircle, type Placed, placed } from '../../geometry/placed.js';
import { columns } from '../../math/doubles.js';
import { lengthOf } from '../../math/portable.js';
import { QUANTUM } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { MoveContext } from '../body/context.js';
import { startMove } from '../start/start-move.js';
import { slideFrom, startOptionsOf } from '../top-down/slide-step.js';
import { Slider } from '../top-down/slider.js';
import type { SolidHit, World } from '../world/world.js';
import type { Bodies } from './read-bodies.js';
import { type Surroundings, WallMover } from './wall-mover.js';

/** A body's `slack`, as a share of half its width plus half its height. */
const SLACK_SHARE = 1 / 8;

/** Whether two bodies push each other, by their indices. */
export type Collides = (a: number, b: number) => boolean;

/**
 * The bodies of a crowd, as lists by their index. V8 would allocate each number in an object apart, which took most of a frame.
 *
 * A body's neighbours push it many times in a step, and each push changes only where the body wants to be. The body goes
 * there in `commit`, by an exact move, so no push can take it into a wall or through one.
 */
export class Crowd {
  readonly count: number;
  /** The numbers from 0 up to `count`. */
  readonly indices: readonly number[];
  readonly figures: readonly Figure[];
  readonly deltaX: Float64Array;
  readonly deltaY: Float64Array;
  readonly speed: Float64Array;
  readonly weight: Float64Array;
  readonly collides: Collides | null;
  /** Where each body wants to be. Like all positions here, this is the offset of its figure. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** Where it really is. */
  readonly realX: Float64Array;
  readonly realY: Float64Array;
  readonly thickness: Float64Array;
  /** The radius of a circle, and 0 for any other shape. */
  readonly circleRadius: Float64Array;
  /** How far it may be pushed, along x or y, before its neighbours and walls have to be looked up again. */
  readonly slack: Float64Array;
  readonly movers: (WallMover | null)[];
  readonly isTrapped: Uint8Array;
  /** Its shape as it was last placed. If it has no mover, no solid is within its `room` of that. */
  private readonly shapes: Shape[];
  private readonly room: Float64Array;
  /** What each body met before it was last placed. */
  private readonly earlierHits = new Map<number, readonly SolidHit[]>();
  private surroundings: Surroundings;

  /** Each body has yet to be placed. */
  constructor(
    { shapes, deltaX, deltaY, weight }: Bodies,
    collides: Collides | null,
    surroundings: Surroundings,
  ) {
    const count = (this.count = shapes.length);
    this.indices = shapes.map((_, i) => i);
    this.figures = shapes.map(({ figure }) => figure);
    [this.deltaX, this.deltaY, this.weight] = [deltaX, deltaY, weight];
    this.collides = collides;
    this.surroundings = surroundings;
    this.shapes = shapes.slice();
    this.movers = shapes.map(() => null);
    this.isTrapped = new Uint8Array(count);
    [
      this.x,
      this.y,
      this.realX,
      this.realY,
      this.thickness,
      this.circleRadius,
      this.slack,
      this.room,
      this.speed,
    ] = columns(9, count);
    for (let i = 0; i < count; i++) {
      const { figure, offsetX, offsetY } = shapes[i];
      this.speed[i] = lengthOf(deltaX[i], deltaY[i]);
      this.x[i] = this.realX[i] = offsetX;
      this.y[i] = this.realY[i] = offsetY;
      this.circleRadius[i] = isCircle(figure) ? figure.radius : 0;
      this.thickness[i] = isCircle(figure)
        ? 2 * figure.radius
        : figure.isEmpty
          ? Infinity
          : thicknessOf(figure);
      this.slack[i] = figure.isEmpty ? 0 : SLACK_SHARE * extentOf(figure);
    }
  }

  pushEachOther(a: number, b: number): boolean {
    return !this.collides || (a < b ? this.collides(a, b) : this.collides(b, a));
  }

  /** The body's figure where it wants to be. */
  wanted(i: number): Placed {
    return placed(this.figures[i], this.x[i], this.y[i]);
  }

  /** The body's shape where it really is. */
  shapeOf(i: number): Shape {
    const shape = this.shapes[i];
    const x = this.realX[i];
    const y = this.realY[i];
    return (
      this.movers[i]?.shape ?? (x === shape.offsetX && y === shape.offsetY ? shape : shape.movedTo(x, y))
    );
  }

  /** The walls and sensors that the body has met, or `null` if it has been near none. */
  hitsOf(i: number): readonly SolidHit[] | null {
    const earlier = this.earlierHits.size > 0 ? this.earlierHits.get(i) : undefined;
    const log = this.movers[i]?.log;
    return earlier && log ? [...earlier, ...log] : (earlier ?? log ?? null);
  }

  /** Sets the world that bodies are placed in from now on. */
  enter(world: World): void {
    this.surroundings = { ...this.surroundings, world };
  }

  placeAll(): void {
    for (let i = 0; i < this.count; i++) this.place(i);
  }

  /** Looks at the walls around a body anew, and gets it out of any that it is in. */
  place(i: number): void {
    const shape = this.release(i);
    const { world } = this.surroundings;
    const room = this.speed[i] + this.slack[i];
    // A box holds much more than a slanted wall does, and that of an arena holds everything.
    let isOpen = true;
    for (const id of world.idsAround(shape, room + QUANTUM))
      isOpen &&= isFurtherThan(shape, world.shapeOf(id), room + QUANTUM);
    this.standAs(i, shape);
    this.room[i] = room;
    if (!isOpen) this.startMover(i);
  }

  /** Makes a body's move while the solids make theirs over the time `dt`, by the very code that moves one body. */
  moveAmongSolids(i: number, delta: Vec2, dt: number): void {
    const { world, maxPushOut } = this.surroundings;
    const shape = this.release(i);
    const context = new MoveContext(world, null);
    const options = startOptionsOf(shape, delta, { dt, turn: 0, pivot: undefined, maxPushOut });
    const end = slideFrom(startMove(shape, context, options), new Slider(delta));
    this.keepHits(i, context.log);
    this.isTrapped[i] = +end.trapped;
    this.standAs(i, end.shape);
    if (!end.trapped) this.place(i);
  }

  /** Makes a move from where a body really is, as it would alone. */
  move(i: number, dx: number, dy: number): void {
    const { x, y, realX, realY } = this;
    const { offsetX, offsetY } = this.shapes[i];
    if (this.isTrapped[i]) return;
    if (!this.movers[i] && lengthOf(realX[i] + dx - offsetX, realY[i] + dy - offsetY) <= this.room[i]) {
      x[i] = realX[i] += dx;
      y[i] = realY[i] += dy;
      return;
    }
    this.moveNearWalls(i, new Vec2(dx, dy));
  }

  /** Takes a body to where it wants to be, as far as the walls let it. */
  commit(i: number): void {
    this.move(i, this.x[i] - this.realX[i], this.y[i] - this.realY[i]);
    this.movers[i]?.reportLeaning();
  }

  /** Gives a function that puts a body back where it now is, as if it had never moved on. */
  checkpoint(i: number): () => void {
    const mover = this.movers[i] ?? this.startMover(i);
    const rewind = mover.checkpoint();
    return () => {
      rewind();
      this.follow(i, mover);
    };
  }

  private moveNearWalls(i: number, move: Vec2): void {
    if (!this.movers[i]) {
      // A body that has been pushed out of its room is usually still in the open.
      this.place(i);
      if (!this.movers[i] && move.length <= this.room[i]) {
        this.move(i, move.x, move.y);
        return;
      }
    }
    const mover = this.movers[i] ?? this.startMover(i);
    mover.move(move.x, move.y);
    this.follow(i, mover);
  }

  private startMover(i: number): WallMover {
    const mover = (this.movers[i] = new WallMover(
      this.shapeOf(i),
      new Vec2(this.deltaX[i], this.deltaY[i]),
      this.slack[i],
      this.surroundings,
    ));
    this.isTrapped[i] = +mover.isTrapped;
    this.follow(i, mover);
    return mover;
  }

  private standAs(i: number, shape: Shape): void {
    this.shapes[i] = shape;
    this.x[i] = this.realX[i] = shape.offsetX;
    this.y[i] = this.realY[i] = shape.offsetY;
  }

  private follow(i: number, mover: WallMover): void {
    this.x[i] = this.realX[i] = mover.x;
    this.y[i] = this.realY[i] = mover.y;
  }

  /** Drops a body's mover, and gives its shape. */
  private release(i: number): Shape {
    const shape = this.shapeOf(i);
    const mover = this.movers[i];
    if (mover) this.keepHits(i, mover.log);
    this.movers[i] = null;
    return shape;
  }

  private keepHits(i: number, log: readonly SolidHit[]): void {
    if (log.length > 0) this.earlierHits.set(i, [...(this.earlierHits.get(i) ?? []), ...log]);
  }
}

function isFurtherThan(subject: Placed, solid: Placed, distance: number): boolean {
  return isConvexArena(solid)
    ? !deepestWall(subject, solid, 0, 0, -distance)
    : !meets(subject, only(solid), distance);
}
