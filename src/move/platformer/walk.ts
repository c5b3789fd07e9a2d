// A platformer's move along the ground.
import { MIN_LEG, QUANTUM, TOEHOLD, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { dot, type XY } from '../../math/vec2.js';
import type { Body } from '../body.js';
import { alongFace } from '../glide.js';
import type { Slopes } from '../slopes.js';
import type { Leg, Spot } from '../spot.js';
import { legOf, type Way } from '../walker.js';
import { beltAlong, beltAt, beltUnder, isAmongBelts } from './belts.js';
import { isInLadder } from './ladder.js';
import { descentOf, type Footing, footingAt, type Step, stepAt } from './stairs.js';
import { type Ending, endRise, type Gait, snapOf, type Travel } from './travel.js';

/** A leg of a walk, and the step that it goes up or down, if any. Over an edge, it has no way. */
interface Stride {
  readonly leg: Leg;
  readonly way: Way | null;
  readonly step: Step | null;
}

/** The step that a steep way belongs to, if the body may take it. */
function stepOf(way: Way, side: number, run: number, { slopes, stepHeight, stepDown }: Gait): Step | null {
  const walker = slopes.toward(side);
  // With less of its run left, a body would end on the very corner, where rounding decides whether it stands.
  if (walker.rises(way))
    return run > TOEHOLD || !walker.isUpright(way) ? stepAt(way.spot, side, stepHeight, slopes) : null;
  const step = stepAt(way.spot, -side, stepDown, slopes);
  return step?.isCrack ? null : step;
}

/** The next leg of a walk by `run` toward a side: along a floor, up or down a step, or else level over the edge. */
export function strideFrom(spot: Spot, side: number, run: number, gait: Gait): Stride | null {
  const { slopes, stepHeight, stepDown, snap = Infinity } = gait;
  const walker = slopes.toward(side);
  let step: Step | null = null;
  const stretch = walker.next(spot, (way) => {
    const isFloor = slopes.isFloor(way.face);
    step = isFloor ? null : stepOf(way, side, run, gait);
    if (!isFloor) return step && walker.along(way, run, descentOf(spot, Math.max(stepHeight, stepDown)));
    const fall = (-run * dot(way.tangent, slopes.up)) / dot(way.tangent, walker.forward);
    return fall > snap + QUANTUM ? null : walker.along(way, run);
  });
  if (stretch) return { leg: stretch.leg, way: stretch.way, step };
  const leg = spot.straight(run * walker.forward.x, run * walker.forward.y);
  return leg && { leg, way: null, step: null };
}

/** Whether a body in the air that runs toward a side has met a step that it can go up, and whose belt would not throw it off. */
export function canStepUp(spot: Spot, side: number, run: number, gait: Gait): boolean {
  const { way, step } = (gait.stepHeight > 0 && strideFrom(spot, side, run, gait)) || {};
  return !!way && !!step && gait.slopes.toward(side).rises(way) && !isCarriedBack(spot, gait);
}

/** Puts a body on the ground that lies within `reach` below it. It gives what the body then stands on, if anything. */
export function settle(body: Body, reach: number, gait: Gait, side: number): Footing | null {
  const footing = footingAt(body.spot, gait, side);
  if (footing) return footing;
  // A slope at the very end of the reach stops only a move that would go a quantum deep into it.
  const distance = reach + QUANTUM * (1 + gait.slopes.gradient);
  const fall = gait.slopes.vector(0, -distance);
  const leg = body.spot.straight(fall.x, fall.y);
  const below = leg && leg.share * distance < reach + TOUCH_DISTANCE ? footingAt(leg.end, gait, side) : null;
  if (leg && below) body.go(leg, 0);
  return below;
}

/** What belts add to the speed of a body that stands at a spot, or `null` if it does not stand there. */
function driftAt(spot: Spot, gait: Gait): number | null {
  const footing = footingAt(spot, gait, 0);
  return footing && beltUnder(spot, footing, gait) * gait.dt;
}

/** What belts add to the speed of a body that goes toward a side, or `null` if they do not let it go that way. */
function driftToward(spot: Spot, side: number, present: number, gait: Gait): number | null {
  const { slopes, run, dt } = gait;
  const { leg, way, step } =
    strideFrom(spot, side, Math.max(2 * TOEHOLD, side * (run + present)), gait) ?? {};
  // A riser has the belt of its top, and over an edge the body keeps its speed.
  const belt = step
    ? beltAt(step.top.manifold, spot.context, slopes)
    : way && beltAlong(way, spot.cache, slopes).speed;
  const drift = typeof belt === 'number' ? belt * dt : present;
  // But a belt does not hand it to ground or a ladder that would send it straight back.
  const beyond =
    leg && !way && drift !== 0
      ? (driftAt(leg.end, gait) ?? (gait.grabs && (isInLadder(spot) || isInLadder(leg.end)) ? 0 : drift))
      : drift;
  return side * (run + drift) > 0 && side * (run + beyond) >= 0 ? drift : null;
}

/** Whether a belt keeps a body that stands at a spot from going the way that it runs. */
export function isCarriedBack(spot: Spot, gait: Gait): boolean {
  return (
    gait.run !== 0 &&
    isAmongBelts(spot, gait) &&
    driftToward(spot, Math.sign(gait.run), driftAt(spot, gait) ?? 0, gait) === null
  );
}

/** The speed of a body among belts. Where the speeds on both sides lead toward it, it rests. */
function speedAmongBelts(spot: Spot, travel: Travel): number {
  const { gait } = travel;
  travel.drift = driftAt(spot, gait) ?? travel.drift;
  for (const side of gait.run < 0 ? [-1, 1] : [1, -1]) {
    const drift = driftToward(spot, side, travel.drift, gait);
    if (drift !== null) return gait.run + (travel.drift = drift);
  }
  return 0;
}

/** The part of a stride that lies on one belt, or on none. */
function onOneBelt({ leg, way, step }: Stride, slopes: Slopes): Leg {
  if (!way || step || !leg.cache.hasBelts) return leg;
  const { length } = beltAlong(way, leg.cache, slopes);
  return (length < leg.end.beyond(leg.start, way.tangent) && legOf(way, length)) || leg;
}

/** Walks over slopes, steps and belts for the time that is left. Gravity then only presses the body to the ground. */
export function walk(body: Body, travel: Travel): Ending {
  const { gait } = travel;
  const { slopes } = gait;
  travel.hasWalked = true;
  let side = 0;
  /** Whether it has gone straight up since it last got ahead. Going down again would only undo that. */
  let isLifted = false;
  /** Whether it has dropped to the ground since it last went along a way. Dropping again would zigzag into a wedge without end. */
  let hasDropped = false;
  while (body.left > 0) {
    const { spot } = body;
    const hasBelts = isAmongBelts(spot, gait);
    if (!hasBelts && travel.drift !== 0 && slopes.floorOf(spot)) travel.drift = 0;
    const speed = hasBelts ? speedAmongBelts(spot, travel) : gait.run + travel.drift;
    const run = Math.abs(speed) * body.left;
    if (run <= spot.noise || speed * side < 0) {
      // A belt that has brought it to rest at its very end leaves it a toehold.
      const back =
        hasBelts &&
        side !== 0 &&
        speed * side <= 0 &&
        !slopes.floorOf(spot) &&
        strideFrom(spot, -side, TOEHOLD, gait);
      if (back && back.way && !back.step) body.go(back.leg, 0);
      break;
    }
    side = Math.sign(speed);
    const walker = slopes.toward(side);
    const move = slopes.vector(side * run, 0);
    const stride = strideFrom(spot, side, run, gait);
    const lift = stride?.way && walker.isUpright(stride.way) ? dot(stride.way.heading, slopes.up) : 0;
    if (stride && !(isLifted && lift < 0)) {
      if (stride.way && !stride.step && dot(stride.way.tangent, slopes.up) > 0) body.press(move.x, move.y);
      const leg = gait.ridesBelts ? onOneBelt(stride, slopes) : stride.leg;
      body.go(leg, Math.max(0, Math.min(1, leg.end.beyond(spot, walker.forward) / run)));
      hasDropped &&= !stride.way;
      isLifted = lift > 0 || (isLifted && leg.end.beyond(spot, walker.forward) <= MIN_LEG);
    } else {
      // A level leg may have run out over a dip, with the way on below it.
      if (!isLifted && !hasDropped) settle(body, snapOf(travel), gait, side);
      hasDropped = true;
      if (body.spot === spot) block(body, travel, move);
    }
  }
  body.left = 0;
  travel.footing = settle(body, snapOf(travel), gait, side);
  if (!travel.footing) return 'edge';
  endRise(travel);
  return 'spent';
}

/** Ends a walk at what is in its way. Up a slope, that is met only by the move along the slope. */
function block(body: Body, travel: Travel, move: XY): void {
  const { slopes } = travel.gait;
  const faces = body.press(move.x, move.y);
  for (const { face } of faces.filter((contact) => slopes.isFloor(contact.face))) {
    const { x, y } = alongFace(face, move);
    faces.push(...body.press(x, y));
  }
  travel.barrier = faces.find(({ face }) => !slopes.isFloor(face)) ?? faces.at(0) ?? null;
  travel.keepsRun = false;
  body.left = 0;
}
