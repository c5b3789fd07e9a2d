// Conveyors. A body gets the speed of the conveyor that lies under the middle of its foot.
import { surfaceAt } from '../../cspace/contact/edge.js';
import type { ContactManifold } from '../../cspace/contact/manifold.js';
import { shapeSideFacing, sideFacing } from '../../cspace/contact/segment.js';
import { ANGLE_NOISE, CONTACT_RADIUS, QUANTUM, TOEHOLD } from '../../math/tolerance.js';
import type { MoveContext } from '../body/context.js';
import type { Location } from '../body/location.js';
import type { ObstacleCache } from '../body/obstacle-cache.js';
import type { Slopes } from '../body/slopes.js';
import type { BoundaryPath } from '../body/walker.js';
import type { GroundRules } from './move-state.js';
import type { GroundContact } from './support.js';

/**
 * A side of the ground that is in line with a straight path. The middle of the foot is over it between the distances `from`
 * and `to`.
 */
interface Side {
  readonly id: number;
  readonly from: number;
  readonly to: number;
}

/** A riser that leans no further than this many times its height has the conveyor of its top. */
const MAX_LEAN = 4;

/** Whether a conveyor may act on a body. Most steps are nowhere near one, and skip the rest of this file. */
export function isNearConveyor(
  location: Location,
  { slopes, stepHeight, stepDown, ridesConveyors }: GroundRules,
): boolean {
  const { world } = location.context;
  if (!ridesConveyors || location.cache.hasConveyors) return ridesConveyors;
  const riser = Math.max(stepHeight, stepDown);
  return (
    riser > 0 &&
    location.manifolds.some(({ tightest }) => !slopes.isFloor(tightest)) &&
    world.idsAround(location.placed, MAX_LEAN * riser).some((id) => world.conveyorSpeedOf(id) !== 0)
  );
}

/** The speed of the conveyor that a corner or an arc belongs to, or 0. Where items meet, it is that of the most level edge there. */
export function conveyorAt(
  { point, obstacle }: ContactManifold,
  { walls, world }: MoveContext,
  slopes: Slopes,
): number {
  const edges = obstacle.collider.figure.radius > 0 ? [] : surfaceAt(point, walls, CONTACT_RADIUS);
  const most = Math.max(...edges.map(({ normal }) => normal.dot(slopes.up)));
  const owner = edges.find(({ normal }) => normal.dot(slopes.up) >= most - ANGLE_NOISE);
  return world.conveyorSpeedOf(owner?.id ?? obstacle.id);
}

/** The speed of the conveyor along a floor, and the length after which another may take over. */
export function conveyorAlong(
  { location, manifold, face: { nx, ny, radius }, tangent }: BoundaryPath,
  cache: ObstacleCache,
  slopes: Slopes,
): { speed: number; length: number } {
  const { placed, context } = location;
  const foot = shapeSideFacing(placed, -nx, -ny);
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
  // Look slightly ahead, so that a body on a joint gets the conveyor that it is about to go onto.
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
    speed: under ? context.world.conveyorSpeedOf(under.id) : conveyorAt(manifold, context, slopes),
    length: Math.min(...changes.filter((length) => length > QUANTUM)),
  };
}

/** The speed of the conveyor that a body stands on. */
export function conveyorUnder(location: Location, { tread }: GroundContact, rules: GroundRules): number {
  if (!isNearConveyor(location, rules)) return 0;
  const { slopes } = rules;
  const speeds = (slopes.isFloor(tread.face) ? [1, -1] : []).flatMap((side) => {
    const walker = slopes.toward(side);
    const path = walker.next(location, (one) =>
      slopes.isFloor(one.face) ? walker.along(one, TOEHOLD) : null,
    )?.path;
    return path ? conveyorAlong(path, location.cache, slopes).speed : [];
  });
  // Right on a joint, it is on neither.
  return speeds.length === 0
    ? conveyorAt(tread.manifold, location.context, slopes)
    : speeds[0] === speeds.at(-1)
      ? speeds[0]
      : 0;
}
