// Conveyors. A belt's speed belongs to the stretch of ground where it lies under the middle of the body's foot.
import { surfaceAt } from '../../cspace/contact/edge.js';
import type { ContactManifold } from '../../cspace/contact/manifold.js';
import { sideFacing } from '../../cspace/contact/segment.js';
import { ANGLE_NOISE, CONTACT_RADIUS, QUANTUM, TOEHOLD } from '../../math/tolerance.js';
import type { MoveContext } from '../context.js';
import type { ObstacleCache } from '../obstacle-cache.js';
import type { Slopes } from '../slopes.js';
import type { Spot } from '../spot.js';
import type { Way } from '../walker.js';
import type { Footing } from './stairs.js';
import type { Gait } from './travel.js';

/** A side of the ground that lies in a straight way's line: where along the way the middle of the foot is over its ends. */
interface Side {
  readonly id: number;
  readonly from: number;
  readonly to: number;
}

/** A riser that leans no further than this many times its height has the belt of its top. */
const MAX_LEAN = 4;

/** Whether a belt may act on a body. Most steps are nowhere near one, and skip the rest of this file. */
export function isAmongBelts(spot: Spot, { slopes, stepHeight, stepDown, ridesBelts }: Gait): boolean {
  const { world } = spot.context;
  if (!ridesBelts || spot.cache.hasBelts) return ridesBelts;
  const riser = Math.max(stepHeight, stepDown);
  return (
    riser > 0 &&
    spot.manifolds.some(({ tightest }) => !slopes.isFloor(tightest)) &&
    world.idsAround(spot.placed, MAX_LEAN * riser).some((id) => world.conveyorSpeedOf(id) !== 0)
  );
}

/** The speed of the belt that a corner or an arc belongs to, or 0. Where items meet, it is that of the most level edge there. */
export function beltAt(
  { point, obstacle }: ContactManifold,
  { walls, world }: MoveContext,
  slopes: Slopes,
): number {
  const edges = obstacle.collider.figure.radius > 0 ? [] : surfaceAt(point, walls, CONTACT_RADIUS);
  const most = Math.max(...edges.map(({ normal }) => normal.dot(slopes.up)));
  const owner = edges.find(({ normal }) => normal.dot(slopes.up) >= most - ANGLE_NOISE);
  return world.conveyorSpeedOf(owner?.id ?? obstacle.id);
}

/** The speed of the belt along a floor, and the length after which another may take over. */
export function beltAlong(
  { spot, manifold, face: { nx, ny, radius }, tangent }: Way,
  cache: ObstacleCache,
  slopes: Slopes,
): { speed: number; length: number } {
  const { placed, context } = spot;
  const foot = sideFacing(placed, placed.figure, -nx, -ny);
  const [middle, half] = [foot.start.lerp(foot.end, 0.5), foot.start.distanceTo(foot.end) / 2];
  const sides = (radius === 0 ? [...cache.walls, ...cache.oneWays] : []).flatMap(
    ({ collider, colliderPiece, id }): Side[] => {
      if (colliderPiece.kind !== 'polygon') return [];
      const { start, end } = sideFacing(collider, colliderPiece, nx, ny);
      const [a, b] = [start, end].map((corner) => corner.subtract(middle).dot(tangent));
      const isInLine = Math.abs(start.subtract(middle).dot([nx, ny])) <= QUANTUM && Math.abs(a - b) > QUANTUM;
      return isInLine ? [{ id, from: Math.min(a, b), to: Math.max(a, b) }] : [];
    },
  );
  // It is judged a hair ahead, so that a body that stands on a joint gets the belt that it is about to go onto.
  const gapOf = ({ from, to }: Side): number => Math.max(from - QUANTUM, QUANTUM - to, 0);
  const under = sides
    .filter((side) => gapOf(side) <= half)
    .sort((a, b) => gapOf(a) - gapOf(b) || a.id - b.id)
    .at(0);
  const changes = sides.flatMap(({ from, to }) => [
    from - half,
    to + half,
    from,
    to,
    under ? (under.to + from) / 2 : Infinity,
  ]);
  return {
    speed: under ? context.world.conveyorSpeedOf(under.id) : beltAt(manifold, context, slopes),
    length: Math.min(...changes.filter((length) => length > QUANTUM)),
  };
}

/** The speed of the belt that a body stands on. */
export function beltUnder(spot: Spot, { tread }: Footing, gait: Gait): number {
  if (!isAmongBelts(spot, gait)) return 0;
  const { slopes } = gait;
  const speeds = (slopes.isFloor(tread.face) ? [1, -1] : []).flatMap((side) => {
    const walker = slopes.toward(side);
    const way = walker.next(spot, (one) =>
      slopes.isFloor(one.face) ? walker.along(one, TOEHOLD) : null,
    )?.way;
    return way ? beltAlong(way, spot.cache, slopes).speed : [];
  });
  // Right on a joint, it is on neither.
  return speeds.length === 0
    ? beltAt(tread.manifold, spot.context, slopes)
    : speeds[0] === speeds.at(-1)
      ? speeds[0]
      : 0;
}
