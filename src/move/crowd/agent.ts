import type { CSpaceObstacle } from '../../cspace/obstacle.js';
import type { Figure } from '../../geometry/figure.js';
import { isCircle, type Placed, placed } from '../../geometry/placed.js';
import { TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { begin, type Beginning } from '../begin.js';
import { MoveContext } from '../context.js';
import { marginFor } from '../obstacle-cache.js';
import { placing, shiftBetween } from '../settle.js';
import { slide } from '../slide.js';
import type { World } from '../world.js';

/** How many faces of walls a push is fitted to. Two make a corner, and the exact move that follows does the rest. */
const MAX_PROJECTIONS = 2;

/**
 * One body of a crowd. Its neighbours push it many times in a frame, and each push only changes where it
 * wants to be. It goes there in `commit`, by a real move, so no push can take it into a wall or through one.
 */
export class Agent {
  /** Where it wants its figure to stand. */
  x = 0;
  y = 0;
  readonly figure: Figure;
  /** The radius of a circle, and 0 for any other shape. */
  readonly circleRadius: number;
  /** 1 over its weight. It is 0 for a body that never yields. */
  readonly mobility: number;
  /** How far it may be pushed, along x or y, before its neighbours and walls have to be looked up again. */
  readonly slack: number;
  private readonly given: Shape;
  private readonly start: Beginning;
  private walls: readonly CSpaceObstacle[] = [];
  /** Where its figure really stands. */
  private realX = 0;
  private realY = 0;

  /** It makes its own move at once, as it would alone. */
  constructor(shape: Shape, delta: Vec2, weight: number, world: World) {
    const { figure } = shape;
    this.given = shape;
    this.figure = figure;
    this.circleRadius = isCircle(figure) ? figure.radius : 0;
    this.slack = marginFor(shape, Infinity) / 2;
    const reach = Math.abs(delta.x) + Math.abs(delta.y) + this.slack;
    const plan = { dt: undefined, turn: 0, pivot: undefined, heading: delta, reach };
    this.start = begin(shape, new MoveContext(world, null), plan);
    this.mobility = this.start.body ? 1 / weight : 0;
    this.move(delta);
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
    const { offsetX, offsetY } = this.start.shape;
    for (let count = 0; count < MAX_PROJECTIONS; count++) {
      const x = this.x - offsetX;
      const y = this.y - offsetY;
      let deepest: CSpaceObstacle | null = null;
      let depth = TOUCH_DISTANCE;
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
    if (this.x !== this.realX || this.y !== this.realY)
      this.move(new Vec2(this.x - this.realX, this.y - this.realY));
  }

  get result(): { shape: Shape; moved: Vec2 } {
    const { shape, body } = this.start;
    const end = body ? placing(shape, body) : shape;
    return { shape: end, moved: shiftBetween(this.given, end) };
  }

  private move(delta: Vec2): void {
    const { shape, body } = this.start;
    if (body) {
      slide(body, delta);
      this.walls = body.wallsWithin(this.slack);
    }
    this.x = this.realX = shape.offsetX + (body?.x ?? 0);
    this.y = this.realY = shape.offsetY + (body?.y ?? 0);
  }
}
