// A platformer's move through the air, or on a ladder.
import { COPLANAR_ANGLE, TOEHOLD } from '../../math/tolerance.js';
import { dot, type XY } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import type { Body } from '../body/body.js';
import { type Detour, detourFrom, takeDetour } from '../body/correction.js';
import { coast, type Glide, glide, stopsOf } from '../body/glide.js';
import type { Location, Motion } from '../body/location.js';
import type { Slopes } from '../body/slopes.js';
import { type BoundaryPath, motionAlong, parameterAlong, pathsFrom } from '../body/walker.js';
import { endRise, type ModeEnd, type MoveState } from './move-state.js';
import { groundContactAt } from './support.js';
import { canStepUp } from './walk.js';

/**
 * A move through the air in one step. The body goes straight until a face blocks it. What follows depends on whether that
 * face is a floor, a ceiling or steep.
 */
class Flight {
  private readonly body: Body;
  private readonly moveState: MoveState;
  private readonly slopes: Slopes;
  private readonly side: number;
  /** The distances that are left to go: `run` toward `side`, which is never negative, and `rise` along `up`. */
  private run: number;
  private rise: number;
  /**
   * The run that would be left if no steep face had slid the body ahead. Slides use this, so that the joints between tiles
   * do not change them.
   */
  private pace: number;

  constructor(body: Body, moveState: MoveState) {
    const sum = moveState.rules.run + moveState.carriedRun;
    // In a turned level, a speed that is inherited along `up` leaves some rounding along `right`. That is no run.
    const speed = Math.abs(sum) > body.location.noise ? sum : 0;
    this.body = body;
    this.moveState = moveState;
    this.slopes = moveState.rules.slopes;
    this.side = Math.sign(speed);
    this.run = this.pace = Math.abs(speed) * body.timeLeft;
    this.rise = moveState.rise * moveState.riseTimeLeft;
  }

  fly(): ModeEnd {
    const { body, moveState, slopes, side } = this;
    while (this.run + Math.abs(this.rise) > body.location.noise) {
      const move = slopes.vector(side * this.run, this.rise);
      const motion = body.location.castStraight(move.x, move.y);
      if (motion) {
        this.take(motion, motion.share);
      } else if (!this.slipsPastCorner() && this.meet(move) === 'landed') {
        // The walk goes on with what is left of the run.
        body.timeLeft = this.run > 0 ? this.run / Math.abs(moveState.rules.run + moveState.carriedRun) : 0;
        moveState.carriedRun = 0;
        endRise(moveState);
        return 'landed';
      }
    }
    body.timeLeft = moveState.riseTimeLeft = 0;
    return 'spent';
  }

  /** A ceiling ends the rise, the ground ends the flight, and a steep face deflects it. */
  private meet(move: XY): 'landed' | undefined {
    const { body, moveState, slopes, side, run } = this;
    const { location } = body;
    const faces = body.reportBlockers(move.x, move.y);
    const ceiling = this.rise > 0 && slopes.ceilingOf(location);
    if (ceiling) {
      moveState.ceilingVelocity = body.context.velocityOf(ceiling);
      this.endRise();
      return undefined;
    }
    const walker = slopes.toward(side);
    const isInTheWay = ({ face, tangent }: BoundaryPath): boolean =>
      slopes.isFloor(face) && dot(tangent, slopes.up) * run > dot(tangent, walker.forward) * this.rise;
    const ramp =
      run > location.noise
        ? walker.next(location, (path) => (isInTheWay(path) ? walker.along(path, run) : null))
        : null;
    if (
      this.rise <= 0 &&
      (ramp ||
        groundContactAt(location, moveState.rules, null) ||
        (run > 0 && canStepUp(location, side, run, moveState.rules)))
    )
      return 'landed';
    if (ramp) {
      // A ramp that is steeper than the jump carries the body up. The body has landed once the ramp has lifted it by all of
      // its rise.
      const rise = this.rise - ramp.motion.end.beyond(location, slopes.up);
      this.take(ramp.motion, Math.min(1, ramp.motion.end.beyond(location, walker.forward) / run));
      this.rise = rise;
      return rise <= location.noise ? 'landed' : undefined;
    }
    if (!this.slipsOntoLedge() && !this.deflects()) {
      moveState.barrier = faces.at(0) ?? null;
      this.endRun();
      this.endRise();
    }
    return undefined;
  }

  /**
   * Slides along the steep face that changes the move least and does not lift the body above its rise. It says whether there
   * was one.
   */
  private deflects(): boolean {
    const { body, moveState, slopes, side, rise } = this;
    const { location } = body;
    const move = slopes.vector(side * this.pace, rise);
    const stops = [...slopes.stops, ...stopsOf(move)];
    const options = [...pathsFrom(location, 1, stops), ...pathsFrom(location, -1, stops)]
      .filter(({ face }) => !slopes.isFloor(face))
      .map((path) => ({ path, ...this.driveAlong(path, move) }))
      .filter(
        ({ path, speed }) =>
          speed > location.noise &&
          speed * dot(path.tangent, slopes.up) <= Math.max(0, rise) + location.noise,
      );
    const lossOf = ({ path, speed }: (typeof options)[0]): number =>
      speed * (speed - 2 * dot(move, path.tangent));
    for (const { path, drive, speed } of sortFew(options, (a, b) => lossOf(a) - lossOf(b))) {
      const glided = this.glideAlong(path, drive);
      if (!glided) continue;
      if (side * speed * dot(path.tangent, slopes.right) < this.run - location.noise)
        moveState.keepsRun = false;
      this.take(glided.motion, glided.share);
      // An overhang that turns the body back down has taken all of its rise.
      if (rise > 0 && dot(path.heading, slopes.up) < 0) moveState.keepsRise = false;
      return true;
    }
    return false;
  }

  /**
   * The move that drives the body along a steep path, and the speed that results. Running into a steep slope neither lifts
   * the body nor holds it up. So a falling body slides by its weight alone. A jumping body keeps its full rise, and `drive`
   * is then `null`.
   */
  private driveAlong({ face, tangent }: BoundaryPath, move: XY): { drive: XY | null; speed: number } {
    const { slopes, side, rise } = this;
    const runsUphill = slopes.upwardOf(face) >= -COPLANAR_ANGLE && slopes.uphillOf(face) === side;
    if (runsUphill && rise > 0) return { drive: null, speed: rise / dot(tangent, slopes.up) };
    const drive = runsUphill ? slopes.vector(0, rise) : move;
    return { drive, speed: dot(drive, tangent) };
  }

  private glideAlong(path: BoundaryPath, drive: XY | null): Glide | null {
    const { slopes, rise, moveState } = this;
    // Along an upright wall there is no need to stop at each tile, unless an opening may take the body in.
    const isPlainWall = path.face.radius === 0 && Math.abs(slopes.upwardOf(path.face)) <= COPLANAR_ANGLE;
    if (isPlainWall && moveState.ledgeCorrection <= 0) return coast(path, slopes.vector(0, rise));
    if (drive) return glide(path, drive);
    const motion = motionAlong(path, parameterAlong(path, slopes.up, rise));
    return motion && { path, motion, share: Math.min(1, motion.end.beyond(path.location, slopes.up) / rise) };
  }

  /** Takes a rising body round the corner of a ceiling, and says whether it did. */
  private slipsPastCorner(): boolean {
    const { body, moveState, slopes, rise } = this;
    const detour =
      rise > body.location.noise && detourUp(body.location, moveState, moveState.cornerCorrection);
    if (!detour) return false;
    moveState.cornerCorrection -= detour.shift;
    this.spend(takeDetour(body, detour, rise));
    if (this.side * dot(detour.walker.up, slopes.right) < 0) this.endRun();
    return true;
  }

  /** Takes a running body onto a ledge, or into an opening, and says whether it did. A jump is never pulled down. */
  private slipsOntoLedge(): boolean {
    const { body, moveState, slopes, side, run } = this;
    if (run <= TOEHOLD || moveState.ledgeCorrection <= 0) return false;
    const sides = this.rise > 0 ? [slopes.up] : [slopes.up, slopes.up.negate()];
    const detour = detourFrom(body.location, slopes.toward(side).forward, sides, moveState.ledgeCorrection);
    if (!detour) return false;
    const isUpward = detour.walker.up === slopes.up;
    // A conveyor on the ledge would only put it back where it is.
    const conveyor = isUpward
      ? body.context.world.conveyorSpeedOf(
          detour.segments[detour.segments.length - 1].path.manifold.obstacle.id,
        )
      : 0;
    if (conveyor !== 0 && side * (moveState.rules.run + conveyor * moveState.rules.dt) <= 0) return false;
    moveState.ledgeCorrection -= detour.shift;
    this.spend(takeDetour(body, detour, run));
    if (isUpward && this.rise <= 0) this.endRise();
    return true;
  }

  private take(motion: Motion, share: number): void {
    // A steep face may have slid it past its goal, and it does not turn back for that.
    const toGoal = this.run - this.side * motion.end.beyond(this.body.location, this.slopes.right);
    this.body.go(motion, share);
    this.spend(share);
    if (share < 1) this.run = Math.max(0, this.moveState.keepsRun ? toGoal : Math.min(toGoal, this.pace));
  }

  private spend(share: number): void {
    this.run *= 1 - share;
    this.pace *= 1 - share;
    this.rise *= 1 - share;
  }

  private endRun(): void {
    this.run = this.pace = 0;
    this.moveState.keepsRun = false;
  }

  private endRise(): void {
    this.rise = 0;
    endRise(this.moveState);
  }
}

/** The way round a corner that is over a body's head, if it shifts the body by no more than `reach`. */
export function detourUp(
  location: Location,
  { rules: { slopes, run }, carriedRun }: MoveState,
  reach: number,
): Detour | null {
  if (reach <= 0) return null;
  const side = run + carriedRun < 0 ? -1 : 1;
  return detourFrom(location, slopes.up, [slopes.toward(side).forward, slopes.toward(-side).forward], reach);
}

export function fly(body: Body, moveState: MoveState): ModeEnd {
  return new Flight(body, moveState).fly();
}
