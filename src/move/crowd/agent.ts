import type { Face } from '../../cspace/obstacle/grown-polygon.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import type { Figure } from '../../geometry/figure.js';
import { extentOf, thicknessOf } from '../../geometry/measures.js';
import { isCircle, type Placed, placed } from '../../geometry/placed.js';
import type { Box } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { MIN_NOISE, QUANTUM } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { startMove, type MoveStart } from '../start/start-move.js';
import { MoveContext } from '../body/context.js';
import { placedShapeOf } from '../start/out-of-walls.js';
import { Slider } from '../top-down/slider.js';
import type { SolidHit, World } from '../world/world.js';

/** How many faces of walls a push is fitted to. Two make a corner, and the exact move that follows does the rest. */
const MAX_PROJECTIONS = 2;

const NO_WALLS: readonly CSpaceObstacle[] = [];

/** A body as it was given, checked. */
export interface CheckedBody {
  readonly shape: Shape;
  readonly delta: Vec2;
  readonly weight: number;
}

/**
 * One body of a crowd. Its neighbours push it many times in a frame, and each push only changes where it
 * wants to be. It goes there in `commit`, by a real move, so no push can take it into a wall or through one.
 */
export class Agent {
  /** Its place among the bodies. */
  readonly index: number;
  /** Where it wants its figure to stand, and where that stood when the substep began. */
  x: number;
  y: number;
  startX: number;
  startY: number;
  readonly figure: Figure;
  /** The radius of a circle, and 0 for any other shape. */
  readonly circleRadius: number;
  readonly thickness: number;
  readonly delta: Vec2;
  readonly speed: number;
  /** It is `Infinity` for a body that is trapped. */
  readonly weight: number;
  /** Whether it has been pushed since it last leaned on the walls. */
  isPushed = false;
  /** How many others it overlapped when the substep began, and by what share of their thickness at most. */
  overlapCount = 0;
  startOverlap = 0;
  /** How far it may be pushed, along x or y, before its neighbours and walls have to be looked up again. */
  private readonly slack: number;
  private readonly given: Shape;
  private readonly world: World;
  /** Where its figure really stands. */
  private realX: number;
  private realY: number;
  /** How far from where it was given it can go, along x and y, with no need for a mover. */
  private readonly room: number;
  /** Its mover, once it needs one. Most of a crowd is nowhere near a wall. */
  private start: MoveStart | null = null;
  private walls = NO_WALLS;
  /** The last face of a wall that it was pushed against. */
  private leaning: Face | null = null;

  /** It gets out of any wall at once. */
  constructor(index: number, { shape, delta, weight }: CheckedBody, world: World, maxPushOut: number) {
    const { figure } = shape;
    this.index = index;
    this.x = this.startX = this.realX = shape.offsetX;
    this.y = this.startY = this.realY = shape.offsetY;
    this.figure = figure;
    this.circleRadius = isCircle(figure) ? figure.radius : 0;
    this.thickness =
      this.circleRadius > 0 ? 2 * figure.radius : figure.isEmpty ? Infinity : thicknessOf(figure);
    this.slack = extentOf(shape.figure) / 4;
    this.given = shape;
    this.world = world;
    const reach = Math.max(Math.abs(delta.x), Math.abs(delta.y)) + this.slack;
    this.room = world.idsAround(shape, reach + QUANTUM).length === 0 ? reach : -1;
    if (this.room < 0) this.startMove(delta, maxPushOut);
    this.delta = this.isTrapped ? Vec2.ZERO : delta;
    this.speed = this.delta.length;
    this.weight = this.isTrapped ? Infinity : weight;
  }

  get isTrapped(): boolean {
    return this.start !== null && this.start.body === null;
  }

  /** The walls and sensors that it has met. */
  get log(): readonly SolidHit[] {
    return this.start?.body?.context.log ?? [];
  }

  /** Its figure where it wants to be. */
  get wanted(): Placed {
    return placed(this.figure, this.x, this.y);
  }

  /** A box that holds it until it strays, if it first makes this move. */
  reachAlong(dx: number, dy: number): Box {
    const { realX, realY, figure } = this;
    const margin = figure.radius + this.slack;
    return {
      minX: realX + figure.minX - margin + Math.min(0, dx),
      minY: realY + figure.minY - margin + Math.min(0, dy),
      maxX: realX + figure.maxX + margin + Math.max(0, dx),
      maxY: realY + figure.maxY + margin + Math.max(0, dy),
    };
  }

  /** A box that holds it until it strays, and also if it turns back. */
  reachFromStart(): Box {
    return this.reachAlong(this.startX - this.realX, this.startY - this.realY);
  }

  beginSubstep(): void {
    this.startX = this.x;
    this.startY = this.y;
    this.overlapCount = this.startOverlap = 0;
  }

  noteOverlap(share: number): void {
    this.overlapCount++;
    this.startOverlap = Math.max(this.startOverlap, share);
  }

  /** How far it wants to go in this substep. */
  get stride(): number {
    return lengthOf(this.x - this.startX, this.y - this.startY);
  }

  get hasMoved(): boolean {
    return this.x !== this.startX || this.y !== this.startY;
  }

  turnBack(): void {
    this.x = this.startX;
    this.y = this.startY;
  }

  get hasStrayed(): boolean {
    return Math.abs(this.x - this.realX) > this.slack || Math.abs(this.y - this.realY) > this.slack;
  }

  /** Takes the part that runs into walls out of its pushes, so that its neighbours feel the walls too. */
  leanOnWalls(): void {
    this.isPushed = false;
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
      this.leaning = face;
    }
  }

  /** Goes where it wants to be, as far as the walls let it. */
  commit(): void {
    this.move(this.x - this.realX, this.y - this.realY);
    if (this.leaning) this.start?.body?.reportBlockers(-this.leaning.nx, -this.leaning.ny);
    this.leaning = null;
  }

  /** Makes a move from where it really stands, as it would alone. */
  move(dx: number, dy: number): void {
    if (dx === 0 && dy === 0) return;
    if (!this.start && this.isInRoom(this.realX + dx, this.realY + dy)) {
      this.x = this.realX += dx;
      this.y = this.realY += dy;
      return;
    }
    const delta = new Vec2(dx, dy);
    const start = this.start ?? this.startMove(delta, Infinity);
    if (!start.body) return;
    start.body.timeLeft = 1;
    new Slider(delta).move(start.body);
    this.standAs(start);
  }

  /** Its shape where it really stands. */
  get shape(): Shape {
    const { start } = this;
    return start?.body ? placedShapeOf(start.shape, start.body) : this.shapeInOpen;
  }

  private get shapeInOpen(): Shape {
    const { given, realX, realY } = this;
    if (realX === given.offsetX && realY === given.offsetY) return given;
    return given.translate({ x: realX - given.offsetX, y: realY - given.offsetY });
  }

  private isInRoom(x: number, y: number): boolean {
    return Math.max(Math.abs(x - this.given.offsetX), Math.abs(y - this.given.offsetY)) <= this.room;
  }

  private startMove(heading: Vec2, maxPushOut: number): MoveStart {
    const plan = {
      dt: undefined,
      turn: 0,
      pivot: undefined,
      maxPushOut,
      heading,
      reach: heading.length + this.slack,
      margin: Math.min(heading.length + this.slack, 2 * this.slack),
    };
    const start = (this.start = startMove(this.shapeInOpen, new MoveContext(this.world, null), plan));
    start.body?.reportSensors();
    this.standAs(start);
    return start;
  }

  private standAs({ shape, body }: MoveStart): void {
    if (!body) return;
    const { x, y, cache } = body.location;
    this.walls = cache.around(x, y, this.slack).walls;
    this.x = this.realX = shape.offsetX + x;
    this.y = this.realY = shape.offsetY + y;
  }
}

/** Whether two bodies push each other. The earlier one comes first. */
export type Collides = ((a: Agent, b: Agent) => boolean) | null;
