// What holds a platformer up: the ground that it stands on, a ladder or a wedge. It also finds which solid carries the body.
import type { ContactManifold } from '../../cspace/contact/manifold.js';
import { middleOf } from '../../geometry/placed.js';
import { isSame, MIN_MOTION, QUANTUM, SLOPE_SLOP, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import type { Body } from '../body/body.js';
import type { Location, Motion } from '../body/location.js';
import type { Slopes } from '../body/slopes.js';
import { motionAlong, parameterAlong, pathsFrom } from '../body/walker.js';
import { conveyorAt } from './conveyors.js';
import { ladderAt } from './ladder.js';
import type { GroundRules } from './move-state.js';
import { footOf, stepAt, type Tread, treadOf } from './stairs.js';

export interface Support {
  readonly ground: GroundContact | null;
  readonly onLadder: boolean;
  /** Whether the body may jump as it does from the ground. That includes a body which is wedged between steep faces. */
  readonly isHeld: boolean;
}

export function supportOf(
  location: Location,
  slopes: Slopes,
  ground: GroundContact | null,
  isRising: boolean,
  onLadder: boolean,
): Support {
  // Between steep faces that it cannot slide down, it would be stuck for good without a jump.
  const isWedged = (): boolean =>
    !isRising && location.manifolds.length > 0 && !fallFrom(location, QUANTUM, slopes);
  return { ground, onLadder, isHeld: ground !== null || onLadder || isWedged() };
}

/** The ground contact of a body. A body on a ladder stands only on a floor, and not on the corner or riser of a stair. */
export function groundAt(
  location: Location,
  rules: GroundRules,
  walking: number | null,
  isOnLadder: boolean,
): GroundContact | null {
  return groundContactAt(location, isOnLadder ? { ...rules, stepHeight: 0, stepDown: 0 } : rules, walking);
}

/** What a body stands on: a tread, or a riser that slants. `tread` is then the one above. */
export interface GroundContact extends Tread {
  readonly tread: Tread;
}

/**
 * What a body stands on: a floor, or a step. The corner of a tread holds it if it could go up or down that step. A
 * riser that slants holds only a body that has walked onto it, and could go up it or is on its way down.
 *
 * @param walking - The side toward which it walks, or 0 if it stands still. It is `null` if it comes from the air.
 */
export function groundContactAt(
  location: Location,
  rules: GroundRules,
  walking: number | null,
): GroundContact | null {
  const { slopes, stepHeight, stepDown } = rules;
  const floor = slopes.floorOf(location);
  const tread = floor && treadOf(floor, location, slopes);
  if (tread || stepHeight + stepDown === 0)
    return tread && { manifold: tread.manifold, face: tread.face, normal: tread.normal, tread };
  for (const contact of location.exposed) {
    const { manifold, face } = contact;
    if (face !== manifold.tightest || !slopes.bars(manifold, -1)) continue;
    const corner = treadOf(contact, location, slopes);
    const uphill = slopes.uphillOf(face);
    if (walking === null && (!corner || throwsOff(corner, uphill, location, rules))) continue;
    const step = stepAt(
      location,
      uphill,
      corner ? Math.max(stepHeight, stepDown) : stepHeight,
      slopes,
      corner,
    );
    const down = !step && !corner && walking === -uphill ? stepAt(location, uphill, stepDown, slopes) : null;
    const tread = step?.top ?? (down?.isCrack ? null : down?.top);
    if (tread) return { manifold, face, normal: corner?.normal ?? { x: face.nx, y: face.ny }, tread };
  }
  return null;
}

/** A corner does not catch a body that runs at it if its conveyor would only throw the body off again. */
function throwsOff(
  { manifold }: Tread,
  uphill: number,
  { cache, context }: Location,
  { slopes, run, dt }: GroundRules,
): boolean {
  return (
    run * uphill > 0 && cache.hasConveyors && (run + conveyorAt(manifold, context, slopes) * dt) * uphill < 0
  );
}

/** Moves a body down onto the ground, if there is any within `reach`. It returns what the body then stands on. */
export function snapToGround(
  body: Body,
  reach: number,
  rules: GroundRules,
  side: number,
): GroundContact | null {
  const ground = groundContactAt(body.location, rules, side);
  if (ground) return ground;
  // A cast stops only at what it would go a quantum deep into, so it has to go a little further than `reach`.
  const distance = reach + QUANTUM * (1 + rules.slopes.gradient);
  const fall = rules.slopes.vector(0, -distance);
  const motion = body.location.castStraight(fall.x, fall.y);
  const below =
    motion && motion.share * distance < reach + TOUCH_DISTANCE
      ? groundContactAt(motion.end, rules, side)
      : null;
  if (motion && below) body.go(motion, 0);
  return below;
}

/** The next motion of a fall by at most `depth`: straight down, or down a steep face. A run toward `side` keeps the body to a face that it meets. */
export function fallFrom(location: Location, depth: number, slopes: Slopes, side = 0): Motion | null {
  const [down, ahead] = [slopes.vector(0, -depth), slopes.vector(side, 0)];
  const free = location.castStraight(down.x, down.y);
  if (free && (side === 0 || location.canStart(ahead.x, ahead.y))) return free;
  for (const path of [...pathsFrom(location, 1, slopes.stops), ...pathsFrom(location, -1, slopes.stops)]) {
    const isDownhill = !slopes.isFloor(path.face) && dot(path.heading, slopes.up) < -SLOPE_SLOP;
    const motion = isDownhill && motionAlong(path, parameterAlong(path, slopes.up, depth));
    if (motion) return motion;
  }
  return free;
}

/**
 * The move that sets a body down again after a turn or a push has lifted it off ground with some normal, by at most `height`. It goes
 * against that normal, so the body does not slip along a slope, and it slides down a wall that leans. With no ground so near, it is zero.
 */
export function setDown(start: Location, normal: XY, height: number, rules: GroundRules): Vec2 {
  // In these axes, every face is steep unless it is parallel to the ground.
  const axes = rules.slopes.turnedTo(Vec2.from(normal), { cos: 1, sin: 0 });
  // A cast stops only at what it would go a quantum deep into, so it has to go a little further than `height`.
  for (let location = start, left = height + 2 * QUANTUM; left > MIN_MOTION;) {
    if (groundContactAt(location, rules, 0)) return Vec2.from(location);
    const motion = fallFrom(location, left, axes);
    if (!motion) break;
    left -= Math.max(MIN_MOTION, location.beyond(motion.end, normal));
    location = motion.end;
  }
  return Vec2.ZERO;
}

/**
 * Of the floors that a body stands on, the one that is nearest to its middle. Of two that are as near, the one that rises
 * faster.
 */
function floorUnderMiddle(location: Location, slopes: Slopes): ContactManifold | undefined {
  const middle = dot(middleOf(location.placed), slopes.right);
  const gapOf = ({ segment: { start, end } }: ContactManifold): number => {
    const [a, b] = [start.dot(slopes.right) - middle, end.dot(slopes.right) - middle];
    return a * b > 0 ? Math.min(Math.abs(a), Math.abs(b)) : 0;
  };
  const riseOf = ({ obstacle, point }: ContactManifold): number =>
    location.context.world.velocityAt(obstacle.id, point).dot(slopes.up);
  return location.exposed
    .filter(({ manifold, face }) => slopes.isFloor(face) && slopes.bars(manifold, -1))
    .map(({ manifold }) => manifold)
    .sort((a, b) => (isSame(gapOf(a), gapOf(b)) ? riseOf(b) - riseOf(a) : gapOf(a) - gapOf(b)))
    .at(0);
}

/** What a body that is not on a ladder rests on: a floor, or else a step or a wedge. */
export function restOf(location: Location, slopes: Slopes): ContactManifold | undefined {
  return (
    floorUnderMiddle(location, slopes) ??
    slopes.floorOf(location)?.manifold ??
    location.manifolds.find((manifold) => slopes.bars(manifold, -1))
  );
}

/** The id of what carries a body that is held up, if anything does. */
export function carrierOf(location: Location, slopes: Slopes, isOnLadder: boolean): number | undefined {
  return (isOnLadder ? ladderAt(location, slopes)?.id : undefined) ?? restOf(location, slopes)?.obstacle.id;
}

/**
 * The point of a rider that follows a floor which turns by `angle`. For a rider that stays upright, it is the lowest point.
 * For a rider that turns with the floor, as on a planet, it is the centroid, about which the rider turns.
 */
export function carriedPointOf(shape: Shape, up: Vec2, turn: number, angle: number): Vec2 {
  const foot = footOf(shape, up);
  return turn * angle > 0 ? foot.lerp(shape.centroid, Math.min(1, turn / angle)) : foot;
}
