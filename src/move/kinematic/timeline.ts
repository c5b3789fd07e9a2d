// A step among things that move. The scene has each where it ends, so it came from one step back.
//
// To a body that moves along with a group of solids, that group stands still. So the body makes its own move in the frame of the
// group that it is on, and meets that exactly. Other groups cut the step into substeps: one that lasts until the body meets them,
// and short ones while it is between two, or on one that turns. After each, it takes the shortest way out of them all.
import { thicknessOf } from '../../geometry/measures.js';
import { QUANTUM } from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { Body } from '../body/body.js';
import type { MoveContext } from '../body/context.js';
import type { BodySpec } from '../body/obstacle-cache.js';
import { type Course, NearbyGroup } from './nearby-group.js';
import type { PosedWorld } from '../world/posed-world.js';
import { type RigidGroup, STILL } from '../world/rigid-group.js';
import { Substep } from './substep.js';
import { SensorSweep } from '../body/sensor-sweep.js';

/** In a short substep, a solid closes in by at most this share of the body's thickness. */
const ADVANCE_SHARE = 1 / 16;
/** What is left of a step after this many substeps is cut into as many again, however long they are. */
const MAX_SUBSTEPS = 10_000;

export class Timeline {
  /** The body and the world, as far as they have got. */
  shape: Shape;
  world: PosedWorld;
  readonly context: MoveContext;
  readonly maxAdvance: number;
  readonly sensorSweep: SensorSweep;
  private readonly margin: number;
  private readonly groups: readonly RigidGroup[];
  private around: NearbyGroup[] | undefined = undefined;
  private count = 0;

  /** The body must be clear of the world at time 0. */
  constructor(shape: Shape, world: PosedWorld, { context, margin }: BodySpec) {
    this.shape = shape;
    this.world = world;
    this.context = context;
    this.margin = margin;
    this.maxAdvance = Math.max(QUANTUM, ADVANCE_SHARE * thicknessOf(shape.figure));
    const solids = world.movingIds().filter((id) => context.canBlock(id));
    this.groups = [STILL, ...new Set(solids.map((id) => world.groupOf(id)))];
    context.sensorSweep = this.sensorSweep = new SensorSweep(shape, world, context);
  }

  /** The share of the step that is still to come. */
  get timeLeft(): number {
    return 1 - this.world.time;
  }

  /** Whether it has taken so many substeps that the rest have to be long. */
  get isHurried(): boolean {
    return this.count >= MAX_SUBSTEPS;
  }

  get nearbyGroups(): NearbyGroup[] {
    const { shape: subject, context, margin, world } = this;
    return (this.around ??= this.groups.map(
      (group) => new NearbyGroup(group, { subject, context, margin }, world),
    ));
  }

  /** The body where it stands, ready to go by motions. */
  body(ignores?: (id: number) => boolean): Body {
    const { shape: subject, context, margin } = this;
    return new Body({ subject, context, margin, ignores }, 0, 0);
  }

  /** The longest substep, up to `limit`, in which a body on some course misses nothing. */
  durationOf(course: Course, limit = this.timeLeft): number {
    const { timeLeft, count, maxAdvance } = this;
    const least = this.isHurried ? timeLeft / (2 * MAX_SUBSTEPS - count) : 0;
    const safe = this.nearbyGroups.reduce(
      (duration, nearby) => nearby.safeDuration(course, maxAdvance, duration),
      Math.min(limit, timeLeft),
    );
    return Math.max(least, safe);
  }

  /** A substep from now. Nothing has moved until it is given to `advance`. */
  substep(duration: number): Substep {
    const { shape, world, timeLeft } = this;
    const after = world.at(duration >= timeLeft ? 1 : world.time + duration);
    return new Substep(shape, world, after, this.context, this.maxAdvance);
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
