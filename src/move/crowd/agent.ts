import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import type { Figure } from '../../geometry/figure.js';
import { isCircle, type Placed, placed } from '../../geometry/placed.js';
import { MIN_NOISE, QUANTUM } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { begin, type Beginning } from '../begin.js';
import { MoveContext } from '../context.js';
import { marginFor } from '../obstacle-cache.js';
import { placing } from '../settle.js';
import { Slider } from '../slide.js';
import type { World } from '../world.js';

/** How many faces of walls a push is fitted to. Two make a corner, and the exact move that follows does the rest. */
const MAX_PROJECTIONS = 2;

const NO_WALLS: readonly CSpaceObstacle[] = [];

/**
 * One body of a crowd. Its neighbours push it many times in a frame, and each push only changes where it
 * wants to be. It goes there in `commit`, by a real move, so no push can take it into a wall or through one.
 */
export class Agent {
  /** Where it wants its figure to stand. */
  x: number;
  y: number;
  readonly figure: Figure;
  /** The radius of a circle, and 0 for any other shape. */
  readonly circleRadius: number;
  /** 1 over its weight. It is 0 for a body that never yields, or fits nowhere. */
  mobility: number;
  /** How far it may be pushed, along x or y, before its neighbours and walls have to be looked up again. */
  readonly slack: number;
  private readonly given: Shape;
  private readonly world: World;
  /** Where its figure really stands. */
  private realX: number;
  private realY: number;
  /** How far from where it was given it can go, along x and y, with no need for a mover. */
  private readonly room: number;
  /** Its mover, once it needs one. Most of a crowd is nowhere near a wall. */
  private start: Beginning | null = null;
  private walls = NO_WALLS;

  /** It makes its own move at once, as it would alone. */
  constructor(shape: Shape, delta: Vec2, weight: number, world: World) {
    const { figure } = shape;
    this.x = this.realX = shape.offsetX;
    this.y = this.realY = shape.offsetY;
    this.figure = figure;
    this.circleRadius = isCircle(figure) ? figure.radius : 0;
    this.mobility = 1 / weight;
    this.slack = marginFor(shape, Infinity) / 2;
    this.given = shape;
    this.world = world;
    const reach = Math.max(Math.abs(delta.x), Math.abs(delta.y)) + this.slack;
    this.room = world.idsAround(shape, reach + QUANTUM).length === 0 ? reach : -1;
    this.move(delta.x, delta.y);
  }

  /** Its figure where it wants to be. */
  get wanted(): Placed {
    return placed(this.figure, this.x, this.y);
  }

  get hasStrayed(): boolean {
    return Math.abs(this.x - this.realX) > this.slack || Math.abs(this.y - this.realY) > this.slack;
  }

  /** Takes the part that runs into walls out of its pushes, so that its neighbours feel the walls too. */
  leanOnWalls(): void {
    for (let count = 0; count < MAX_PROJECTIONS && this.start; count++) {
      const x = this.x - this.start.shape.offsetX;
      const y = this.y - this.start.shape.offsetY;
      let deepest: CSpaceObstacle | null = null;
      let depth = MIN_NOISE;
      for (const wall of this.walls) {
        const wallDepth = wall.depthAt(x, y, depth);
        if (wallDepth <= depth) continue;
        deepest = wall;
        depth = wallDepth;
      }
      const face = deepest?.facesAt(x, y, -Infinity).at(0);
      if (!face) return;
      this.x += depth * face.nx;
      this.y += depth * face.ny;
    }
  }

  /** Goes where it wants to be, as far as the walls let it. */
  commit(): void {
    if (this.x !== this.realX || this.y !== this.realY) this.move(this.x - this.realX, this.y - this.realY);
  }

  /** Its shape where it really stands. */
  get shape(): Shape {
    const { start } = this;
    return start?.body ? placing(start.shape, start.body) : this.shapeInOpen;
  }

  private get shapeInOpen(): Shape {
    const { given, realX, realY } = this;
    if (realX === given.offsetX && realY === given.offsetY) return given;
    return given.translate({ x: realX - given.offsetX, y: realY - given.offsetY });
  }

  private isInRoom(x: number, y: number): boolean {
    return Math.max(Math.abs(x - this.given.offsetX), Math.abs(y - this.given.offsetY)) <= this.room;
  }

  private move(dx: number, dy: number): void {
    if (!this.start && this.isInRoom(this.realX + dx, this.realY + dy)) {
      this.x = this.realX += dx;
      this.y = this.realY += dy;
      return;
    }
    const delta = new Vec2(dx, dy);
    const plan = {
      dt: undefined,
      maxPushOut: Infinity,
      turn: 0,
      pivot: undefined,
      heading: delta,
      reach: delta.length + this.slack,
    };
    const { shape, body } = (this.start ??= begin(this.shapeInOpen, new MoveContext(this.world, null), plan));
    if (body) {
      body.left = 1;
      new Slider(delta).move(body);
      this.walls = body.spot.cache.around(body.spot.x, body.spot.y, this.slack).walls;
    } else {
      this.mobility = 0;
    }
    this.x = this.realX = shape.offsetX + (body?.spot.x ?? 0);
    this.y = this.realY = shape.offsetY + (body?.spot.y ?? 0);
  }
}
