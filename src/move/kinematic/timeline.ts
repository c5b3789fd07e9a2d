// A step among things that move. The scene has each where it ends, so it came from one step back.
//
// To a body that moves along with a group of solids, that group stands still. So the body makes its own move in the frame of the
// group that it is on, and meets that exactly. Other groups cut the step into substeps: one that lasts until the body meets them,
// and short ones while it is between two, or on one that turns. After each, it takes the shortest way out of them all.
import { thicknessOf } from '../../geometry/measures.js';
import { QUANTUM } from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { Body } from '../body.js';
import type { MoveContext } from '../context.js';
import type { BodySpec } from '../obstacle-cache.js';
import { type Course, Neighbour } from './neighbour.js';
import type { PosedWorld } from './posed-world.js';
import { type RigidGroup, STILL } from './rigid-group.js';
import { Substep } from './substep.js';
import { Trail } from './trail.js';

/** In a short substep, a solid closes in by at most this share of the body's thickness. */
const STRIDE_SHARE = 1 / 16;
/** What is left of a step after this many substeps is cut into as many again, however long they are. */
const MAX_SUBSTEPS = 10_000;

export class Timeline {
  /** The body and the world, as far as they have got. */
  shape: Shape;
  world: PosedWorld;
  readonly context: MoveContext;
  readonly stride: number;
  readonly trail: Trail;
  private readonly margin: number;
  private readonly groups: readonly RigidGroup[];
  private around: Neighbour[] | undefined = undefined;
  private count = 0;

  /** The body must be clear of the world at time 0. */
  constructor(shape: Shape, world: PosedWorld, { context, margin }: BodySpec) {
    this.shape = shape;
    this.world = world;
    this.context = context;
    this.margin = margin;
    this.stride = Math.max(QUANTUM, STRIDE_SHARE * thicknessOf(shape.figure));
    const solids = world.movingIds().filter((id) => context.canBlock(id));
    this.groups = [STILL, ...new Set(solids.map((id) => world.groupOf(id)))];
    context.trail = this.trail = new Trail(shape, world, context);
  }

  /** The share of the step that is still to come. */
  get left(): number {
    return 1 - this.world.time;
  }

  /** Whether it has taken so many substeps that the rest have to be long. */
  get isHurried(): boolean {
    return this.count >= MAX_SUBSTEPS;
  }

  get neighbours(): Neighbour[] {
    const { shape: subject, context, margin, world } = this;
    return (this.around ??= this.groups.map(
      (group) => new Neighbour(group, { subject, context, margin }, world),
    ));
  }

  /** The body where it stands, ready to go by legs. */
  body(ignores?: (id: number) => boolean): Body {
    const { shape: subject, context, margin } = this;
    return new Body({ subject, context, margin, ignores }, 0, 0);
  }

  /** The longest substep, up to `limit`, in which a body on some course misses nothing. */
  durationOf(course: Course, limit = this.left): number {
    const { left, count, stride } = this;
    const least = this.isHurried ? left / (2 * MAX_SUBSTEPS - count) : 0;
    const safe = this.neighbours.reduce(
      (duration, neighbour) => neighbour.safeDuration(course, stride, duration),
      Math.min(limit, left),
    );
    return Math.max(least, safe);
  }

  /** A substep from now. Nothing has moved until it is given to `advance`. */
  substep(duration: number): Substep {
    const { shape, world, left } = this;
    const after = world.at(duration >= left ? 1 : world.time + duration);
    return new Substep(shape, world, after, this.context, this.stride);
  }

  advance({ after }: Substep): void {
    this.context.world = this.world = after;
    this.around = undefined;
    this.count++;
  }

  shift({ x, y }: XY): void {
    if (x !== 0 || y !== 0) this.shape = this.shape.translate({ x, y });
    this.around = undefined;
  }
}
