// A mover's turn: the body turns, and takes the shortest move out of what it has turned into.
import { type Colliders, only, where } from '../../cspace/colliders.js';
import { closestContact, contactsAt } from '../../cspace/contact/points.js';
import { minTranslation } from '../../cspace/min-translation.js';
import { contains, fieldOf, meets, overlapsAny } from '../../cspace/overlap.js';
import { ringOfEdges } from '../../geometry/convex-piece.js';
import { extentOf, thicknessOf } from '../../geometry/measures.js';
import {
  convexPiecesOf,
  movedBy,
  type Placed,
  pointAt,
  reachFrom,
  turnedAbout,
} from '../../geometry/placed.js';
import { pairsOf } from '../../geometry/ring.js';
import { CORE_SHARE, QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { overlaps } from '../../query/overlaps.js';
import { raycast } from '../../query/raycast.js';
import { firstPairOfTurn, sweepTurn } from '../../query/sweep-turn.js';
import type { Shape } from '../../shape/shape.js';
import type { MoveContext } from '../body/context.js';
import { oneWaysBlockingTurn } from '../body/one-way.js';
import { reportSensorsOfTurn } from '../body/sensor-sweep.js';
import type { World } from '../world/world.js';
import { shiftBetween } from './out-of-walls.js';

/** While a turning body brushes something, it is looked at each time its rim has gone this share of its thickness. */
const LOOK_SHARE = 1 / 32;
/** A hair-thin body gets no more looks than this in a whole turn. */
const MAX_LOOKS = 4096;

/** The longest move out that a turn may cause. */
function allowanceFor(shape: Shape, radians: number, pivot: Vec2): number {
  return Math.min(2 * reachFrom(shape, pivot) * Math.abs(radians), extentOf(shape.figure));
}

/** Whether the middle of a shape would pass through a wall on its way to another pose. */
function crossesWall(from: Shape, to: Shape, walls: Colliders): boolean {
  const { centroid } = from;
  const pushOut = to.centroid.subtract(centroid);
  const isMiddleInShape = (): boolean =>
    from.figure.isConvex || contains(only(movedBy(from, 0, 0)), centroid.x, centroid.y);
  return (
    !pushOut.equals(Vec2.ZERO) &&
    isMiddleInShape() &&
    raycast(walls, pointAt(centroid.x, centroid.y), pushOut.normalize(), pushOut.length) !== null
  );
}

/** Whether a corner of a shape has come out beyond a solid: it is in the open, with solid between it and the middle of its piece. */
function reachesBeyond(shape: Placed, colliders: Colliders): boolean {
  return convexPiecesOf(shape).some(({ part: { figure, offsetX, offsetY }, piece }) => {
    const corners = pairsOf(ringOfEdges(piece.edges)).map(([x, y]) => new Vec2(x + offsetX, y + offsetY));
    const middle = corners.reduce((sum, corner) => sum.add(corner)).scale(1 / corners.length);
    return corners.some((corner) => {
      const outward = corner.subtract(middle).normalize();
      const tip = corner.add(outward.scale(figure.radius));
      return (
        !contains(colliders, tip.x, tip.y) &&
        raycast(colliders, pointAt(tip.x, tip.y), outward.negate(), tip.distanceTo(middle)) !== null
      );
    });
  });
}

/**
 * Whether a part of the body would pass through a solid in mid-turn, rather than brush it.
 *
 * Let it give way all through the turn, by the shortest move out. Where a corner dips into a floor,
 * that move grows and shrinks smoothly, and stays short. Where a post passes through a blade, it jumps
 * from one side of the post to the other, and halfway between the two the body is deep in the post.
 */
function passesThrough(
  shape: Shape,
  radians: number,
  pivot: Vec2,
  endPush: number,
  colliders: Colliders,
  tieSign: number,
): boolean {
  const turn = { pivot, sense: Math.sign(radians) };
  const total = Math.min(Math.abs(radians), 2 * Math.PI);
  const [thickness, reach] = [thicknessOf(shape.figure), reachFrom(shape, pivot)];
  const step = Math.max((LOOK_SHARE * thickness) / reach, total / MAX_LOOKS);
  const poseAt = (angle: number, of: Placed = shape): Placed => turnedAbout(of, turn.sense * angle, pivot);

  let last = Vec2.ZERO;
  let isClear = true;
  for (let angle = 0; angle < total;) {
    // While it is clear, go straight to its next contact, unless the next look is the last one anyway.
    const free =
      isClear && angle + step < total
        ? firstPairOfTurn(poseAt(angle), colliders, turn, total - angle)?.angle
        : 0;
    if (free === undefined) return false;
    angle = Math.min(total, angle + free + step);
    const pose = poseAt(angle);
    const pushOut = minTranslation(pose, colliders, tieSign, thickness + endPush);
    isClear = pushOut === null;
    if (pushOut === 'trapped') {
      const core = poseAt(angle, shape.scale(CORE_SHARE, shape.centroid));
      if (overlapsAny(core, colliders) || reachesBeyond(pose, colliders)) return true;
      continue;
    }
    const push = pushOut?.vector ?? Vec2.ZERO;
    const { x, y } = push.lerp(last, 0.5);
    const depth = step * reach + TOUCH_DISTANCE;
    if (push.distanceTo(last) > 2 * depth && fieldOf(pose, colliders)(x, y, depth, 2 * depth)) return true;
    last = push;
  }
  return false;
}

/** Reports the blockers that the turned shape is in, as they lie from where the body comes to rest. */
function reportOverlaps(
  spun: Shape,
  resting: Shape,
  blockers: Colliders,
  isBlocker: (id: number) => boolean,
  context: MoveContext,
): void {
  const { world } = context;
  const contacts = contactsAt(resting, blockers, 0, 0);
  for (const id of world.idsAround(spun, 0)) {
    const collider = world.shapeOf(id);
    if (!isBlocker(id) || !overlaps(spun, collider)) continue;
    const contact = contacts.find((other) => other.id === id) ?? closestContact(resting, only(collider));
    if (contact) context.report(id, contact.normal, contact.point);
  }
}

/** Whether a turn stays clear of every item, so that it needs no other check and has nothing to report. */
export function turnsFreely(shape: Shape, radians: number, pivot: XY, world: World): boolean {
  // No point goes further than its arc is long, or than across its circle.
  const swing = reachFrom(shape, pivot) * Math.min(Math.abs(radians), 2);
  return !meets(shape, world, swing + QUANTUM);
}

/** The shape turned about a pivot and moved out of the walls by `push`, or `null` if the turn is refused. It must start clear. */
export function turned<Own extends Shape>(
  shape: Own,
  radians: number,
  pivot: Vec2,
  context: MoveContext,
): { shape: Own; push: Vec2 } | null {
  const { world, tieSign } = context;
  const near = world
    .idsAround(pointAt(pivot.x, pivot.y), reachFrom(shape, pivot) + allowanceFor(shape, radians, pivot))
    .filter((id) => world.traitsOf(id).isOneWay && context.canBlock(id));
  const oneWays = oneWaysBlockingTurn(shape, radians, pivot, near, context);
  const isBlocker = (id: number): boolean => world.traitsOf(id).isWall || oneWays.includes(id);
  const blockers = where(world, isBlocker);

  const spun = shape.rotate(radians, pivot);
  const pushOut = minTranslation(spun, blockers, tieSign, allowanceFor(shape, radians, pivot));
  const freed = pushOut === 'trapped' ? null : pushOut ? spun.translate(pushOut.vector) : spun;
  const isRefused =
    !freed ||
    crossesWall(shape, freed, context.walls) ||
    passesThrough(shape, radians, pivot, shiftBetween(spun, freed).length, blockers, tieSign);

  if (!isRefused) reportSensorsOfTurn(shape, radians, pivot, context);
  if (pushOut) reportOverlaps(spun, isRefused ? shape : freed, blockers, isBlocker, context);
  const impact = isRefused ? sweepTurn(shape, blockers, radians, pivot) : null;
  if (impact?.edge && !context.hasMet(impact.edge.id))
    context.report(impact.edge.id, impact.normal, impact.point);
  return isRefused ? null : { shape: freed, push: shiftBetween(spun, freed) };
}
