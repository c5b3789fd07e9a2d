import type { Face } from '../../cspace/obstacle/grown-polygon.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { MIN_NOISE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { MoveContext } from '../body/context.js';
import { holdingAt } from '../body/one-way.js';
import { placedShapeOf } from '../start/out-of-walls.js';
import { type MoveStart, startMove } from '../start/start-move.js';
import { Slider } from '../top-down/slider.js';
import type { SolidHit, World } from '../world/world.js';

/** How many faces of walls a push is fitted to. Two make a corner, and the exact move that follows does the rest. */
const MAX_PROJECTIONS = 2;

/** What a crowd's bodies move among, for the time being. */
export interface Surroundings {
  readonly world: World;
  /** The time over which moving solids push a body. It is 0 if they only stand there, and `undefined` if the caller gave no `dt`. */
  readonly dt: number | undefined;
  readonly maxPushOut: number;
}

/** The exact mover of one body of a crowd. Only a body that is near a wall has one. */
export class WallMover {
  /** The last face of a wall that the body was pushed against since it last moved. */
  leaning: Face | null = null;
  private readonly start: MoveStart;
  private readonly margin: number;
  private walls: readonly CSpaceObstacle[] = [];

  /** The body gets out of any wall at once. It feels the walls within its `slack`, and within a short `heading` more. */
  constructor(shape: Shape, heading: Vec2, slack: number, { world, dt, maxPushOut }: Surroundings) {
    const reach = heading.length + slack;
    this.margin = Math.min(heading.length, 2 * slack) + slack;
    const options = { dt, turn: 0, pivot: undefined, maxPushOut, heading, reach, margin: 2 * this.margin };
    this.start = startMove(shape, new MoveContext(world, null), options);
    this.start.body?.reportSensors();
    this.gatherWalls();
  }

  get isTrapped(): boolean {
    return this.start.body === null;
  }

  /** The body's position. */
  get x(): number {
    return this.start.shape.offsetX + (this.start.body?.location.x ?? 0);
  }

  get y(): number {
    return this.start.shape.offsetY + (this.start.body?.location.y ?? 0);
  }

  get shape(): Shape {
    const { shape, body } = this.start;
    return body ? placedShapeOf(shape, body) : shape;
  }

  /** The walls and sensors that the body has met. */
  get log(): readonly SolidHit[] {
    return this.start.body?.context.log ?? [];
  }

  /** Slides the body, as `moveAndSlide` would. */
  move(dx: number, dy: number): void {
    const { body } = this.start;
    if (!body || (dx === 0 && dy === 0)) return;
    body.timeLeft = 1;
    new Slider(new Vec2(dx, dy)).move(body);
    this.gatherWalls();
  }

  /** Gives a function that takes back all later moves, and what they met. */
  checkpoint(): () => void {
    const { body } = this.start;
    const [location, count] = [body?.location, this.log.length];
    return () => {
      if (!body || !location) return;
      body.location = location;
      body.context.log.length = count;
      this.gatherWalls();
    };
  }

  /** Reports the wall that the body was pushed against, if it touches that now. */
  reportLeaning(): void {
    if (this.leaning) this.start.body?.reportBlockers(-this.leaning.nx, -this.leaning.ny);
    this.leaning = null;
  }

  /** Moves a wanted position out of the walls, so that the body's neighbours feel those too. It is `xs[index]` and `ys[index]`. */
  lean(xs: Float64Array, ys: Float64Array, index: number): void {
    for (let count = 0; count < MAX_PROJECTIONS; count++) {
      const x = xs[index] - this.start.shape.offsetX;
      const y = ys[index] - this.start.shape.offsetY;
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
      xs[index] += depth * face.nx;
      ys[index] += depth * face.ny;
      this.leaning = face;
    }
  }

  private gatherWalls(): void {
    const location = this.start.body?.location;
    if (!location) return;
    const { x, y } = location;
    const cache = location.cache.around(x, y, this.margin);
    // A door is a wall to a body that is in front of it.
    const doors = cache.oneWays.filter((door) => holdingAt(cache, door, x, y));
    this.walls = doors.length > 0 ? [...cache.walls, ...doors] : cache.walls;
  }
}
