// Steps. A *tread* is a floor, or the steep part of the way round a floor's corner. A *riser* is all that lies
// between two treads. It is judged by following the boundary up to one tread and down to the other. Heights are those
// of the points touched, so a stair is the same stair for every body, at every speed.
import { surfaceAt } from '../../cspace/contact/edge.js';
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { supportDistance } from '../../geometry/convex-piece.js';
import { middleOf, type Placed, placed, POINT, radiusOf } from '../../geometry/placed.js';
import {
  CONTACT_RADIUS,
  CORNER_RADIUS,
  MIN_LEG,
  QUANTUM,
  SLOPE_SLOP,
  TOEHOLD,
  TOUCH_DISTANCE,
} from '../../math/tolerance.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import type { MoveContext } from '../context.js';
import { ObstacleCache } from '../obstacle-cache.js';
import type { Slopes } from '../slopes.js';
import { Spot } from '../spot.js';
import type { Stretch, Walker } from '../walker.js';
import { beltAt } from './belts.js';
import type { Gait } from './travel.js';

/** Where a body touches a tread. `normal` is the floor's, also at its corner. */
export interface Tread extends ContactFace {
  readonly normal: XY;
}

/** What a body stands on: a tread, or a riser that slants. `tread` is then the one above. */
export interface Footing extends Tread {
  readonly tread: Tread;
}

/** A riser between the tread `top` and a lower one. */
export interface Step {
  readonly top: Tread;
  /** Whether the way down ends in a crack, with no floor and no further step down. */
  readonly isCrack: boolean;
}

/** The tread that a face belongs to, or `null` if it is part of a riser. */
function treadOf({ manifold, face }: ContactFace, { context }: Spot, slopes: Slopes): Tread | null {
  if (slopes.isFloor(face)) return { manifold, face, normal: { x: face.nx, y: face.ny } };
  const { obstacle } = manifold;
  const isOnCorner =
    slopes.upwardOf(face) > SLOPE_SLOP &&
    obstacle.collider.figure.radius === 0 &&
    !obstacle.featureOf(face).isSide;
  const floor =
    isOnCorner &&
    surfaceAt(manifold.point, context.walls, CONTACT_RADIUS).find((edge) => slopes.isFloor(edge.face));
  return floor ? { manifold, face, normal: floor.normal } : null;
}

/** A way that is a floor is only looked at. A steep one is followed, by at most `rise`. */
function lookToward(spot: Spot, walker: Walker, rise: number, slopes: Slopes): Stretch | null {
  return walker.next(spot, (way) =>
    slopes.isFloor(way.face) ? walker.along(way, TOEHOLD) : walker.along(way, Infinity, rise),
  );
}

/** The first tread toward a side, if the body gets to it by going up no more than `reach`. */
function treadAbove(start: Spot, side: number, reach: number, slopes: Slopes): Tread | null {
  const walker = slopes.toward(side);
  for (let spot = start, left = reach; left > MIN_LEG; left = reach - spot.beyond(start, slopes.up)) {
    const stretch = lookToward(spot, walker, left, slopes);
    const tread = stretch && treadOf(stretch.way, spot, slopes);
    if (tread || !stretch || !walker.rises(stretch.way)) return tread;
    spot = stretch.leg.end;
  }
  return null;
}

/** Where a way down ends: the spot, the point that it stands on there, and whether it is wedged in a crack. */
interface Base {
  readonly spot: Spot;
  readonly point: XY;
  readonly isCrack: boolean;
}

/** The first tread toward a side, other than the corner `top`, if the body gets to it by going down no more than `reach`. */
function baseBelow(start: Spot, side: number, reach: number, top: Vec2, slopes: Slopes): Base | null {
  const walker = slopes.toward(side);
  for (let spot = start, left = reach; left > MIN_LEG; left = reach + spot.beyond(start, slopes.up)) {
    const stretch = lookToward(spot, walker, left, slopes);
    const isFloor = stretch !== null && slopes.isFloor(stretch.way.face);
    const descends = stretch !== null && !isFloor && !walker.rises(stretch.way);
    const fall = slopes.vector(0, -left);
    const leg = descends ? stretch.leg : isFloor ? null : spot.straight(fall.x, fall.y);
    // A corner that rises again counts only if the body can sink no further.
    const isBase = descends ? !top.equals(stretch.way.manifold.point) : !leg;
    const tread = stretch && isBase && treadOf(stretch.way, spot, slopes);
    if (tread) return { spot, point: tread.manifold.point, isCrack: !isFloor && !descends };
    if (!leg) {
      // A body that is wedged with no tread beneath it stands as low as its own feet.
      const floor = slopes.floorOf(spot);
      return { spot, point: floor?.manifold.point ?? footOf(spot.placed, slopes.up), isCrack: !floor };
    }
    spot = leg.end;
  }
  return null;
}

/** A point that is as low as the lowest of a shape. */
export function footOf(shape: Placed, up: Vec2): Vec2 {
  const middle = Vec2.from(middleOf(shape));
  const lowest =
    dot({ x: shape.offsetX, y: shape.offsetY }, up) -
    supportDistance(shape.figure, -up.x, -up.y) -
    shape.figure.radius;
  return middle.add(up.scale(lowest - middle.dot(up)));
}

/** A ball that is small enough to touch every tread, and too large to slip down a seam. */
const BEAD = /* @__PURE__ */ POINT.withRadius(CORNER_RADIUS);

/** A bead touches a sloping floor a hair away from the riser behind it. This is where that floor meets the riser. */
function footOfRiser({ spot, point }: Base, { forward }: Walker, slopes: Slopes): XY {
  const face = slopes.floorOf(spot)?.face;
  if (!face) return point;
  const behind = dot(middleOf(spot.placed), forward) - BEAD.radius - dot(point, forward);
  const rise = (-behind * dot({ x: face.nx, y: face.ny }, forward)) / slopes.upwardOf(face);
  return slopes.up.scale(rise).add(point);
}

/**
 * Whether the ground leads from a tread down to the point `base` by risers of at most `limit`. A round body does not
 * touch every tread of a steep stair, nor the very foot of a riser. So where it alone cannot tell, a bead follows the ground.
 */
function isStair(
  { manifold, face }: Tread,
  base: XY,
  side: number,
  limit: number,
  context: MoveContext,
  slopes: Slopes,
): boolean {
  const isStep = (from: XY, to: XY): boolean =>
    dot(from, slopes.up) - dot(to, slopes.up) <= limit + TOUCH_DISTANCE;
  let edge: Vec2 | undefined = manifold.point;
  if (isStep(edge, base)) return true;
  const walker = slopes.toward(side);
  const subject = placed(BEAD, edge.x + BEAD.radius * face.nx, edge.y + BEAD.radius * face.ny);
  let spot = new Spot(new ObstacleCache({ subject, context, margin: limit }, 0, 0, 0, 0), 0, 0);
  while (edge) {
    const foot = baseBelow(spot, side, descentOf(spot, limit), edge, slopes);
    if (!foot || !isStep(edge, footOfRiser(foot, walker, slopes))) return false;
    if (isStep(foot.point, base)) return true;
    const run = dot(base, walker.forward) - dot(foot.point, walker.forward);
    const stretch =
      run > MIN_LEG &&
      walker.next(foot.spot, (way) => (slopes.isFloor(way.face) ? walker.along(way, run) : null));
    if (!stretch) return false;
    spot = stretch.leg.end;
    edge = slopes.floorOf(spot)?.manifold.point;
  }
  return false;
}

/** The step that a body is at or on, if no riser of it is higher than `limit`. It rises toward the side `uphill`. */
export function stepAt(
  spot: Spot,
  uphill: number,
  limit: number,
  slopes: Slopes,
  known?: Tread | null,
): Step | null {
  const top = limit > 0 ? (known ?? treadAbove(spot, uphill, limit + QUANTUM, slopes)) : null;
  const base = top && baseBelow(spot, -uphill, descentOf(spot, limit), top.manifold.point, slopes);
  return base && isStair(top, base.point, -uphill, limit, spot.context, slopes)
    ? { top, isCrack: base.isCrack }
    : null;
}

/** How far a body may sink on its way down a step. It may pass over treads that it does not touch. */
export function descentOf(spot: Spot, limit: number): number {
  return limit + radiusOf(spot.cache.spec.subject.figure);
}

/**
 * What a body stands on: a floor, or a step. The corner of a tread holds it if it could go up or down that step. A
 * riser that slants holds only a body that has walked onto it, and could go up it or is on its way down.
 *
 * @param walking - The side toward which it walks, or 0 if it stands still. It is `null` if it comes from the air.
 */
export function footingAt(spot: Spot, gait: Gait, walking: number | null): Footing | null {
  const { slopes, stepHeight, stepDown } = gait;
  const floor = slopes.floorOf(spot);
  const tread = floor && treadOf(floor, spot, slopes);
  if (tread || stepHeight + stepDown === 0)
    return tread && { manifold: tread.manifold, face: tread.face, normal: tread.normal, tread };
  for (const contact of spot.exposed) {
    const { manifold, face } = contact;
    if (face !== manifold.tightest || !slopes.bars(manifold, -1)) continue;
    const corner = treadOf(contact, spot, slopes);
    const uphill = slopes.uphillOf(face);
    if (walking === null && (!corner || throwsOff(corner, uphill, spot, gait))) continue;
    const step = stepAt(spot, uphill, corner ? Math.max(stepHeight, stepDown) : stepHeight, slopes, corner);
    const down = !step && !corner && walking === -uphill ? stepAt(spot, uphill, stepDown, slopes) : null;
    const tread = step?.top ?? (down?.isCrack ? null : down?.top);
    if (tread) return { manifold, face, normal: corner?.normal ?? { x: face.nx, y: face.ny }, tread };
  }
  return null;
}

/** A corner does not catch a body that runs at it if its belt would only throw the body off again. */
function throwsOff(
  { manifold }: Tread,
  uphill: number,
  { cache, context }: Spot,
  { slopes, run, dt }: Gait,
): boolean {
  return run * uphill > 0 && cache.hasBelts && (run + beltAt(manifold, context, slopes) * dt) * uphill < 0;
}
