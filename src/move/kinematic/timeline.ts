// A step among moving solids. The scene has each solid where it ends the step, so the step begins with each one moved back.
//
// Solids that move alike form a group, and to a body that moves with a group, that group stands still. So the body makes its
// own move in the frame of the group that it touches, and meets that group exactly. Other groups cut the step into substeps.
// A substep lasts until the body meets another group. It is shorter near a group that turns, and where no contact can be
// predicted. After each substep, the body is pushed out of all solids by the shortest move.
import { thicknessOf } from '../../geometry/measures.js';
import { movedBy } from '../../geometry/placed.js';
import { QUANTUM } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { Body } from '../body/body.js';
import type { MoveContext } from '../body/context.js';
import type { BodySpec } from '../body/obstacle-cache.js';
import { SensorSweep } from '../body/sensor-sweep.js';
import type { PosedWorld } from '../world/posed-world.js';
import { type RigidGroup, STILL } from '../world/rigid-group.js';
import { type Course, NearbyGroup } from './nearby-group.js';
import { type SolidPush, Substep } from './substep.js';

/** In a short substep, a solid closes in by at most this share of the body's thickness. */
const ADVANCE_SHARE = 1 / 16;
/** After this many substeps, the rest of the step is divided into at most as many again. That limits the cost of a step. */
const MAX_SUBSTEPS = 10_000;

/** A substep that a mover has chosen, and what the mover does in it. */
export interface PlannedSubstep {
  readonly substep: Substep;
  /** Moves the body, once the solids stand where the substep ends. It gives false if the body is crushed. */
  readonly move: () => boolean;
}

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
    context.sensorSweep = this.sensorSweep = new SensorSweep(shape, context);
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
    const { shape, world, context, margin } = this;
    return (this.around ??= this.groups.map(
      (group) => new NearbyGroup(group, shape, world, context, margin),
    ));
  }

  /** The body where it stands now, ready to make its own move. */
  body(ignores?: (id: number) => boolean): Body {
    const { shape: subject, context, margin } = this;
    return new Body({ subject, context, margin, ignores }, 0, 0);
  }

  /** The longest substep, up to `limit`, in which a body on some course misses nothing. */
  durationOf(course: Course, limit = this.timeLeft): number {
    const { timeLeft, count, maxAdvance } = this;
    const least = this.isHurried ? timeLeft / (2 * MAX_SUBSTEPS - count) : 0;
    // Each group gets the same limit, so that their order does not matter.
    const most = Math.min(limit, timeLeft);
    const safe = this.nearbyGroups.map((nearby) => nearby.safeDuration(course, maxAdvance, most));
    return Math.max(
      least,
      safe.reduce((a, b) => Math.min(a, b)),
    );
  }

  /** A substep that starts now. Nothing moves until `run` plays it. */
  substep(duration: number): Substep {
    const { shape, world, timeLeft } = this;
    const after = world.at(duration >= timeLeft ? 1 : world.time + duration);
    return new Substep(shape, world, after, this.context, this.maxAdvance);
  }

  /** A substep that is never played. It may go past the end of the step, as if the solids kept their velocities. */
  lookAhead(duration: number): Substep {
    const { shape, world } = this;
    return new Substep(shape, world, world.at(world.time + duration), this.context, this.maxAdvance);
  }

  /**
   * Runs substeps to the end of the step, and says whether the body found room. A body that is crushed stays
   * where it was when that substep began, pinned against any still wall that it was pushed toward.
   *
   * @param plan - The mover's own part. It is called before each substep.
   */
  run(plan: () => PlannedSubstep): boolean {
    while (this.timeLeft > 0) {
      const start = this.shape;
      const { substep, move } = plan();
      this.context.world = this.world = substep.after;
      this.around = undefined;
      this.count++;
      if (!move()) {
        const pin = substep.pinAt(this.shape);
        this.shape = start;
        this.shift(pin);
        return false;
      }
      this.sensorSweep.to(this.shape, substep.after.time);
    }
    return true;
  }

  /** Makes a move, and gives way to the push that the body gets there. It gives the push's own move, or `null` if there is no room. */
  yieldTo(push: SolidPush | null, substep: Substep, move = Vec2.ZERO): Vec2 | null {
    if (push) substep.report(movedBy(this.shape, move.x, move.y), push);
    const pushOut = push ? push.pushOut : Vec2.ZERO;
    if (pushOut) this.shift(move.add(pushOut));
    return pushOut;
  }

  shift({ x, y }: XY): void {
    if (x !== 0 || y !== 0) this.shape = this.shape.translate({ x, y });
    this.around = undefined;
  }
}
