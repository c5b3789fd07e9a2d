// Stairs. A *tread* is a floor, or the steep part of the path round a floor's corner. A *riser* is all that lies between two
// treads. To measure a riser, we follow the boundary up to one tread and down to the other. Heights are those of the touched
// points, so a stair has the same height for every body, at every speed.
import { surfaceAt } from '../../cspace/contact/edge.js';
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { middleOf, type Placed, placed, POINT, radiusOf } from '../../geometry/placed.js';
import {
  CONTACT_RADIUS,
  CORNER_RADIUS,
  MIN_MOTION,
  QUANTUM,
  SLOPE_SLOP,
  TOEHOLD,
  TOUCH_DISTANCE,
} from '../../math/tolerance.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import type { MoveContext } from '../body/context.js';
import { Location } from '../body/location.js';
import { ObstacleCache } from '../body/obstacle-cache.js';
import type { Slopes } from '../body/slopes.js';
import type { PathSegment, Walker } from '../body/walker.js';

/** Where a body touches a tread. `normal` is the floor's, also at its corner. */
export interface Tread extends ContactFace {
  readonly normal: XY;
}

/** A riser between the tread `top` and a lower one. */
export interface StairStep {
  readonly top: Tread;
  /** Whether the way down ends in a crack, with no floor and no further step down. */
  readonly isCrack: boolean;
}

/** The tread that a face belongs to, or `null` if it is part of a riser. */
export function treadOf(
  { manifold, face }: ContactFace,
  { context }: Location,
  slopes: Slopes,
): Tread | null {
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

/**
 * The next segment toward a side. Along a floor it is only a toehold long. Along a steep path it goes up or down by at most
 * `rise`.
 */
function lookToward(location: Location, walker: Walker, rise: number, slopes: Slopes): PathSegment | null {
  return walker.next(location, (path) =>
    slopes.isFloor(path.face) ? walker.along(path, TOEHOLD) : walker.along(path, Infinity, rise),
  );
}

/** The first tread toward a side, if the body gets to it by going up no more than `reach`. */
function treadAbove(start: Location, side: number, reach: number, slopes: Slopes): Tread | null {
  const walker = slopes.toward(side);
  for (
    let location = start, left = reach;
    left > MIN_MOTION;
    left = reach - location.beyond(start, slopes.up)
  ) {
    const segment = lookToward(location, walker, left, slopes);
    const tread = segment && treadOf(segment.path, location, slopes);
    if (tread || !segment || !walker.rises(segment.path)) return tread;
    location = segment.motion.end;
  }
  return null;
}

/** Where a way down ends: the location, the point that it stands on there, and whether it is wedged in a crack. */
interface Base {
  readonly location: Location;
  readonly point: XY;
  readonly isCrack: boolean;
}

/** The first tread toward a side, other than the corner `top`, if the body gets to it by going down no more than `reach`. */
function baseBelow(start: Location, side: number, reach: number, top: Vec2, slopes: Slopes): Base | null {
  const walker = slopes.toward(side);
  for (
    let location = start, left = reach;
    left > MIN_MOTION;
    left = reach + location.beyond(start, slopes.up)
  ) {
    const segment = lookToward(location, walker, left, slopes);
    const isFloor = segment !== null && slopes.isFloor(segment.path.face);
    const descends = segment !== null && !isFloor && !walker.rises(segment.path);
    const fall = slopes.vector(0, -left);
    const motion = descends ? segment.motion : isFloor ? null : location.castStraight(fall.x, fall.y);
    // A corner that rises again counts only if the body can sink no further.
    const isBase = descends ? !top.equals(segment.path.manifold.point) : !motion;
    const tread = segment && isBase && treadOf(segment.path, location, slopes);
    if (tread) return { location, point: tread.manifold.point, isCrack: !isFloor && !descends };
    if (!motion) {
      // A body that is wedged with no tread beneath it stands as low as its own feet.
      const floor = slopes.floorOf(location);
      return {
        location,
        point: floor?.manifold.point ?? footOf(location.placed, slopes.up),
        isCrack: !floor,
      };
    }
    location = motion.end;
  }
  return null;
}

/** A point that is as low as the lowest of a shape. */
export function footOf(shape: Placed, up: Vec2): Vec2 {
  const middle = Vec2.from(middleOf(shape));
  const lowest =
    dot({ x: shape.offsetX, y: shape.offsetY }, up) -
    shape.figure.reachAlong(-up.x, -up.y) -
    shape.figure.radius;
  return middle.add(up.scale(lowest - middle.dot(up)));
}

/** A ball that is small enough to touch every tread, and too large to slip down a seam. */
const PROBE = /* @__PURE__ */ POINT.withRadius(CORNER_RADIUS);

/** A probe touches a sloping floor a hair away from the riser behind it. This is where that floor meets the riser. */
function footOfRiser({ location, point }: Base, { forward }: Walker, slopes: Slopes): XY {
  const face = slopes.floorOf(location)?.face;
  if (!face) return point;
  const behind = dot(middleOf(location.placed), forward) - PROBE.radius - dot(point, forward);
  const rise = (-behind * dot({ x: face.nx, y: face.ny }, forward)) / slopes.upwardOf(face);
  return slopes.up.scale(rise).add(point);
}

/**
 * Whether the ground leads from a tread down to the point `base` by risers of at most `limit`. A round body does not
 * touch every tread of a steep stair, nor the very foot of a riser. So where it alone cannot tell, a probe follows the ground.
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
  const subject = placed(PROBE, edge.x + PROBE.radius * face.nx, edge.y + PROBE.radius * face.ny);
  let location = new Location(new ObstacleCache({ subject, context, margin: limit }, 0, 0, 0, 0), 0, 0);
  while (edge) {
    const foot = baseBelow(location, side, descentOf(location, limit), edge, slopes);
    if (!foot || !isStep(edge, footOfRiser(foot, walker, slopes))) return false;
    if (isStep(foot.point, base)) return true;
    const run = dot(base, walker.forward) - dot(foot.point, walker.forward);
    const segment =
      run > MIN_MOTION &&
      walker.next(foot.location, (path) => (slopes.isFloor(path.face) ? walker.along(path, run) : null));
    if (!segment) return false;
    location = segment.motion.end;
    edge = slopes.floorOf(location)?.manifold.point;
  }
  return false;
}

/** The step that a body is at or on, if no riser of it is higher than `limit`. It rises toward the side `uphill`. */
export function stepAt(
  location: Location,
  uphill: number,
  limit: number,
  slopes: Slopes,
  known?: Tread | null,
): StairStep | null {
  const top = limit > 0 ? (known ?? treadAbove(location, uphill, limit + QUANTUM, slopes)) : null;
  const base = top && baseBelow(location, -uphill, descentOf(location, limit), top.manifold.point, slopes);
  return base && isStair(top, base.point, -uphill, limit, location.context, slopes)
    ? { top, isCrack: base.isCrack }
    : null;
}

/** How far a body may sink on its way down a step. It may pass over treads that it does not touch. */
export function descentOf(location: Location, limit: number): number {
  return limit + radiusOf(location.cache.spec.subject.figure);
}
