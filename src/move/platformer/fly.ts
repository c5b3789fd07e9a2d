// A platformer's move through the air, or on a ladder.
import { COPLANAR_ANGLE, TOEHOLD } from '../../math/tolerance.js';
import { dot, type XY } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import type { Body } from '../body.js';
import { type Detour, detourFrom, takeDetour } from '../correction.js';
import { coast, type Glide, glide, stopsOf } from '../glide.js';
import type { Slopes } from '../slopes.js';
import type { Leg, Spot } from '../spot.js';
import { legOf, parameterAlong, type Way, waysFrom } from '../walker.js';
import { footingAt } from './stairs.js';
import { type Ending, endRise, type Travel } from './travel.js';
import { canStepUp } from './walk.js';

/** One flight. It goes straight on until something blocks it, and the kind of that face says how it goes on. */
class Flight {
  private readonly body: Body;
  private readonly travel: Travel;
  private readonly slopes: Slopes;
  private readonly side: number;
  /** What is left of its move: toward its side, and along `up`. */
  private run: number;
  private rise: number;
  /** What would be left of its run if no face had slid it ahead. A slide takes this, so that joints in the face change nothing. */
  private pace: number;

  constructor(body: Body, travel: Travel) {
    const speed = travel.gait.run + travel.drift;
    this.body = body;
    this.travel = travel;
    this.slopes = travel.gait.slopes;
    this.side = Math.sign(speed);
    this.run = this.pace = Math.abs(speed) * body.left;
    this.rise = travel.rise * travel.riseLeft;
  }

  fly(): Ending {
    const { body, travel, slopes, side } = this;
    while (this.run + Math.abs(this.rise) > body.spot.noise) {
      const move = slopes.vector(side * this.run, this.rise);
      const leg = body.spot.straight(move.x, move.y);
      if (leg) {
        this.take(leg, leg.share);
      } else if (!this.slipsPastCorner() && this.meet(move) === 'landed') {
        // The walk goes on with what is left of the run.
        body.left = this.run > 0 ? this.run / Math.abs(travel.gait.run + travel.drift) : 0;
        travel.drift = 0;
        endRise(travel);
        return 'landed';
      }
    }
    body.left = travel.riseLeft = 0;
    return 'spent';
  }

  /** A ceiling ends the rise, the ground ends the flight, and a steep face deflects it. */
  private meet(move: XY): 'landed' | undefined {
    const { body, travel, slopes, side, run } = this;
    const { spot } = body;
    const faces = body.press(move.x, move.y);
    const ceiling = this.rise > 0 && slopes.ceilingOf(spot);
    if (ceiling) {
      travel.ceilingSpeed = body.context.velocityOf(ceiling).dot(slopes.up);
      this.endRise();
      return undefined;
    }
    const walker = slopes.toward(side);
    const isInTheWay = ({ face, tangent }: Way): boolean =>
      slopes.isFloor(face) && dot(tangent, slopes.up) * run > dot(tangent, walker.forward) * this.rise;
    const ramp =
      run > spot.noise ? walker.next(spot, (way) => (isInTheWay(way) ? walker.along(way, run) : null)) : null;
    if (
      this.rise <= 0 &&
      (ramp || footingAt(spot, travel.gait, null) || (run > 0 && canStepUp(spot, side, run, travel.gait)))
    )
      return 'landed';
    if (ramp) {
      // A ramp that rises faster than the body carries it up. It has landed once that has used up its rise.
      const rise = this.rise - ramp.leg.end.beyond(spot, slopes.up);
      this.take(ramp.leg, Math.min(1, ramp.leg.end.beyond(spot, walker.forward) / run));
      this.rise = rise;
      return rise <= spot.noise ? 'landed' : undefined;
    }
    if (!this.slipsOntoLedge() && !this.deflects()) {
      travel.barrier = faces.at(0) ?? null;
      this.endRun();
      this.endRise();
    }
    return undefined;
  }

  /** Goes along the steep face that keeps it nearest to its move and lifts it no higher, and says whether one is open. */
  private deflects(): boolean {
    const { body, travel, slopes, side, rise } = this;
    const { spot } = body;
    const move = slopes.vector(side * this.pace, rise);
    const stops = [...slopes.stops, ...stopsOf(move)];
    const options = [...waysFrom(spot, 1, stops), ...waysFrom(spot, -1, stops)]
      .filter(({ face }) => !slopes.isFloor(face))
      .map((way) => ({ way, ...this.driveAlong(way, move) }))
      .filter(
        ({ way, speed }) =>
          speed > spot.noise && speed * dot(way.tangent, slopes.up) <= Math.max(0, rise) + spot.noise,
      );
    const lossOf = ({ way, speed }: (typeof options)[0]): number =>
      speed * (speed - 2 * dot(move, way.tangent));
    for (const { way, drive, speed } of sortFew(options, (a, b) => lossOf(a) - lossOf(b))) {
      const glided = this.glideAlong(way, drive);
      if (!glided) continue;
      if (side * speed * dot(way.tangent, slopes.right) < this.run - spot.noise) travel.keepsRun = false;
      this.take(glided.leg, glided.share);
      // An overhang that turns the body back down has taken all of its rise.
      if (rise > 0 && dot(way.heading, slopes.up) < 0) travel.keepsRise = false;
      return true;
    }
    return false;
  }

  /**
   * The move that drives it along a steep way, and its speed there. A run into a face that looks up neither lifts the
   * body nor holds it up: a fall slides by its own weight, and a jump keeps its rise, for which `drive` is `null`.
   */
  private driveAlong({ face, tangent }: Way, move: XY): { drive: XY | null; speed: number } {
    const { slopes, side, rise } = this;
    const runsUphill = slopes.upwardOf(face) >= -COPLANAR_ANGLE && slopes.uphillOf(face) === side;
    if (runsUphill && rise > 0) return { drive: null, speed: rise / dot(tangent, slopes.up) };
    const drive = runsUphill ? slopes.vector(0, rise) : move;
    return { drive, speed: dot(drive, tangent) };
  }

  private glideAlong(way: Way, drive: XY | null): Glide | null {
    const { slopes, rise, travel } = this;
    // Along an upright wall there is no need to stop at each tile, unless an opening may take the body in.
    const isPlainWall = way.face.radius === 0 && Math.abs(slopes.upwardOf(way.face)) <= COPLANAR_ANGLE;
    if (isPlainWall && travel.ledgeCorrection <= 0) return coast(way, slopes.vector(0, rise));
    if (drive) return glide(way, drive);
    const leg = legOf(way, parameterAlong(way, slopes.up, rise));
    return leg && { way, leg, share: Math.min(1, leg.end.beyond(way.spot, slopes.up) / rise) };
  }

  /** Takes a rising body round the corner of a ceiling, and says whether it did. */
  private slipsPastCorner(): boolean {
    const { body, travel, slopes, rise } = this;
    const detour = rise > body.spot.noise && detourUp(body.spot, travel, travel.cornerCorrection);
    if (!detour) return false;
    travel.cornerCorrection -= detour.shift;
    this.spend(takeDetour(body, detour, rise));
    if (this.side * dot(detour.walker.up, slopes.right) < 0) this.endRun();
    return true;
  }

  /** Takes a running body onto a ledge, or into an opening, and says whether it did. A jump is never pulled down. */
  private slipsOntoLedge(): boolean {
    const { body, travel, slopes, side, run } = this;
    if (run <= TOEHOLD || travel.ledgeCorrection <= 0) return false;
    const sides = this.rise > 0 ? [slopes.up] : [slopes.up, slopes.up.negate()];
    const detour = detourFrom(body.spot, slopes.toward(side).forward, sides, travel.ledgeCorrection);
    if (!detour) return false;
    const isUpward = detour.walker.up === slopes.up;
    // A belt on the ledge would only put it back where it is.
    const belt = isUpward
      ? body.context.world.conveyorSpeedOf(
          detour.stretches[detour.stretches.length - 1].way.manifold.obstacle.id,
        )
      : 0;
    if (belt !== 0 && side * (travel.gait.run + belt * travel.gait.dt) <= 0) return false;
    travel.ledgeCorrection -= detour.shift;
    this.spend(takeDetour(body, detour, run));
    if (isUpward && this.rise <= 0) this.endRise();
    return true;
  }

  private take(leg: Leg, share: number): void {
    // A steep face may have slid it past its goal, and it does not turn back for that.
    const toGoal = this.run - this.side * leg.end.beyond(this.body.spot, this.slopes.right);
    this.body.go(leg, share);
    this.spend(share);
    if (share < 1) this.run = Math.max(0, this.travel.keepsRun ? toGoal : Math.min(toGoal, this.pace));
  }

  private spend(share: number): void {
    this.run *= 1 - share;
    this.pace *= 1 - share;
    this.rise *= 1 - share;
  }

  private endRun(): void {
    this.run = this.pace = 0;
    this.travel.keepsRun = false;
  }

  private endRise(): void {
    this.rise = 0;
    endRise(this.travel);
  }
}

/** The way round a corner that is over a body's head, if it shifts the body by no more than `reach`. */
export function detourUp(spot: Spot, { gait: { slopes, run }, drift }: Travel, reach: number): Detour | null {
  if (reach <= 0) return null;
  const side = run + drift < 0 ? -1 : 1;
  return detourFrom(spot, slopes.up, [slopes.toward(side).forward, slopes.toward(-side).forward], reach);
}

export function fly(body: Body, travel: Travel): Ending {
  return new Flight(body, travel).fly();
}
