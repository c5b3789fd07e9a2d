// The second half of a platformer's step: it reads its footing again, and works out what it keeps of its velocity.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import type { Shape } from '../../shape/shape.js';
import type { Met } from '../world.js';
import { detourUp } from './fly.js';
import type { Order, Outset } from './outset.js';
import type { Ridden } from './ride.js';
import type { Footing } from './stairs.js';
import { airborneState, type Draft, type PlatformerState, STATE_VERSION } from './state.js';
import { groundAt, isOnLadder, jumpsInAir, supportOf } from './support.js';
import type { Travel } from './travel.js';

type State = PlatformerState;

/** What a step gives, with solids still by their ids. */
export interface Outcome {
  readonly state: State;
  readonly floor: Met | null;
  readonly wall: Met | null;
  readonly ceiling: Met | null;
  readonly impact: Vec2;
}

/** What a body touches at the end of its travel. */
interface Touches {
  readonly floor: Footing | null;
  readonly wall: ContactFace | null;
  readonly ceiling: ContactFace | null;
}

export function trappedOutcome(shape: Shape, up: Vec2): Outcome {
  return {
    state: { ...airborneState(shape as AnyShape, 0, up), trapped: true },
    floor: null,
    wall: null,
    ceiling: null,
    impact: Vec2.ZERO,
  };
}

export function outcomeOf(
  shape: Shape,
  order: Order,
  outset: Outset,
  travel: Travel,
  ridden: Ridden,
): Outcome {
  const { state, input, settings, dt } = order;
  const { gait, takesOff, climbs, rise, base } = outset;
  const { slopes } = settings;
  const { spot, context } = ridden.body;
  const perDt = dt > 0 ? 1 / dt : 0;
  /** How fast the body would close in on a surface, were nothing to stop it. */
  const riseAgainst = (contact: ContactFace): number =>
    rise + dot(base, slopes.up) - dot(context.velocityOf(contact), slopes.up) * perDt;

  // A body that has stood all along meets its floor by its weight.
  const weight = slopes.vector(0, rise * dt);
  if (outset.support.ground && rise < 0 && travel.mode === 'ground') ridden.body.press(weight.x, weight.y);

  // A step may end on a corner that the next one goes round.
  const overhead = slopes.ceilingOf(spot);
  const isSlipping =
    overhead && rise > 0 && !climbs && travel.keepsRise && detourUp(spot, travel, settings.cornerCorrection);
  const ceiling = isSlipping ? null : overhead;
  const bumps = ceiling !== null && riseAgainst(ceiling) > 0;
  const staysRising = rise > 0 && travel.keepsRise && !bumps;
  const isJumping = (takesOff || state.isJumping) && !climbs && staysRising;
  const isLeavingLadder = isJumping && (state.isLeavingLadder || (takesOff && outset.support.onLadder));
  const floor = travel.footing ?? (staysRising && !climbs ? null : groundAt(spot, gait, null, climbs));
  const grip = {
    climb: input.climb,
    isJumping,
    isLeavingLadder,
    wasOnLadder: climbs,
    isOnGround: floor !== null,
  };
  const { isHeld, onLadder } = supportOf(
    spot,
    slopes,
    floor,
    staysRising && !climbs,
    !takesOff && isOnLadder(spot, settings, grip),
  );
  const perch = floor?.manifold.faces.length === 1 ? floor.manifold : undefined;
  const side = Math.sign(
    input.run + outset.belt + dot(base, slopes.right) - dot(ridden.frame, slopes.right) * perDt,
  );
  const wall = slopes.wallOf(spot, side, perch) ?? (ceiling ? null : travel.barrier);

  const ceilingSpeed = bumps ? dot(context.velocityOf(ceiling), slopes.up) : travel.ceilingSpeed;
  const stopper = bumps ? ceiling : floor;
  const isStopped = !travel.keepsRise || bumps || (floor !== null && rise < 0);
  const isOffTheTop = climbs && rise > 0 && (travel.rise === 0 || !onLadder);
  const kept = isHeld ? Vec2.ZERO : inheritedAfter(order, outset, travel, ridden, wall);
  // A body that drops through a sinking platform keeps that speed. Otherwise the platform would get away from under it.
  const sinking =
    outset.drops && outset.isCarried && !isHeld && !settings.inheritVelocity
      ? Math.min(0, dot(base, slopes.up))
      : 0;
  const velocity = slopes.vector(
    travel.keepsRun ? input.run : 0,
    !isHeld && ceilingSpeed !== null && travel.mode !== 'ground'
      ? ceilingSpeed * perDt
      : (isStopped || isOffTheTop ? 0 : rise) + dot(kept, slopes.up) + sinking,
  );
  const wallSpeed = dot(wall ? context.velocityOf(wall) : ridden.frame, slopes.right) * perDt;
  const impact = slopes.vector(
    travel.keepsRun ? 0 : input.run + dot(base, slopes.right) - wallSpeed,
    !isStopped
      ? 0
      : stopper
        ? riseAgainst(stopper)
        : rise + dot(base, slopes.up) - (ceilingSpeed ?? dot(ridden.frame, slopes.up)) * perDt,
  );

  const airTime = isHeld ? 0 : (outset.support.isHeld ? 0 : state.airTime) + dt;
  const jumpsLeft = isHeld
    ? settings.jumps
    : jumpsInAir(outset.jumps - +takesOff, staysRising ? Infinity : airTime, settings);
  const next: Draft = {
    version: STATE_VERSION,
    shape: shape as AnyShape,
    velocity: new Vec2(velocity.x, velocity.y),
    onFloor: floor !== null,
    onWall: wall !== null,
    onCeiling: ceiling !== null,
    onLadder,
    canJump: jumpsLeft > 0,
    trapped: false,
    jumpsLeft,
    airTime,
    isJumping,
    isLeavingLadder,
    isDropping: outset.drops && !isHeld && spot.isIn(spot.cache.oneWays),
    inheritedX: kept.x + 0,
    inheritedY: kept.y + 0,
    up: slopes.up,
  };
  return reportOf(next, { floor, wall, ceiling }, new Vec2(impact.x, impact.y));
}

/** The velocity that a body in the air keeps from what carried it. A wall that stops it leaves it the wall's speed. */
function inheritedAfter(
  { settings: { slopes, inheritVelocity }, dt }: Order,
  { base, isCarried }: Outset,
  { keepsRun, drift }: Travel,
  { body, frame, carried }: Ridden,
  wall: ContactFace | null,
): XY {
  if (!inheritVelocity && (isCarried || base === Vec2.ZERO)) return Vec2.ZERO;
  if (dt === 0) return base;
  const run = keepsRun
    ? dot(frame, slopes.right) + drift
    : dot(wall ? body.context.velocityOf(wall) : frame, slopes.right);
  return slopes.vector(run / dt, carried ? dot(carried, slopes.up) / dt : dot(base, slopes.up));
}

function reportOf(state: State, { floor, wall, ceiling }: Touches, impact: Vec2): Outcome {
  const metAt = ({ manifold }: ContactFace, x: number, y: number): Met => ({
    id: manifold.obstacle.id,
    normal: new Vec2(x, y),
    point: manifold.point,
  });
  return {
    state,
    floor: floor && metAt(floor, floor.normal.x, floor.normal.y),
    wall: wall && metAt(wall, wall.face.nx, wall.face.ny),
    ceiling: ceiling && metAt(ceiling, ceiling.face.nx, ceiling.face.ny),
    impact,
  };
}
