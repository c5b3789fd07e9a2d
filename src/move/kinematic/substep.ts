// One short part of a step among moving solids: how long it may be, and where it leaves the body.
import { closestBoundary } from '../../cspace/closest-points.js';
import { type Colliders, only } from '../../cspace/colliders.js';
import type { ObstacleField } from '../../cspace/nearest-free/field.js';
import { obstacleOf } from '../../cspace/obstacle/obstacle-of.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { fieldOf, meets } from '../../cspace/overlap.js';
import { traversePieces, visitorAt } from '../../cspace/pairs.js';
import type { Placed } from '../../geometry/placed.js';
import { TOUCH_DISTANCE } from '../../math/tolerance.js';
import type { Vec2, XY } from '../../math/vec2.js';
import { sweep } from '../../query/sweep.js';
import type { MoveContext } from '../context.js';
import { manifoldFromAbove } from '../one-way.js';
import type { MovingSolid } from './moving-solid.js';

/** A moving solid, where it stands at some time. */
export interface Pose {
  readonly moving: MovingSolid;
  readonly collider: Placed;
}

/** A solid turns by no more than this, in radians, in a substep in which it is near the body. */
const MAX_TURN = 0.2;

/** The body at the start of a substep. */
export interface Rider {
  readonly subject: Placed;
  readonly middle: Vec2;
  /** How far its outline reaches from that middle. */
  readonly reach: number;
  /** How far a solid may move against it, and still be nearest to the side that it came in by. */
  readonly stride: number;
  /** The velocity, per step, that it is expected to keep. */
  readonly velocity: Vec2;
}

/** How long a moving solid can go on, at most `left`, before the body has to be looked at. */
export function safeDuration({ moving, collider }: Pose, rider: Rider, time: number, left: number): number {
  const { subject, middle, reach, stride, velocity } = rider;
  const approach = velocity.subtract(moving.velocityAt(middle, time));
  const turn = Math.abs(moving.angle);
  // A straight path leaves the arc that a turning solid would carry the body on.
  const beforeBend =
    turn === 0
      ? Infinity
      : Math.min(MAX_TURN / turn, Math.sqrt(stride / (turn * (velocity.length + moving.swing))));
  const short = Math.min(stride / (approach.length + turn * reach), beforeBend);
  if (short >= left || meets(subject, only(collider))) return Math.min(short, left);
  if (turn === 0) return left * (sweep(subject, only(collider), approach.scale(left))?.time ?? 1);
  const distance = closestBoundary(subject, only(collider))?.distance ?? Infinity;
  return Math.min(left, Math.max(short, distance / (velocity.distanceTo(moving.shift) + moving.swing)));
}

/** Walls, and the obstacles of the one-way floors that hold the subject. */
export function supportField(
  subject: Placed,
  walls: Colliders,
  floors: readonly CSpaceObstacle[],
): ObstacleField {
  const field = fieldOf(subject, walls);
  return (x, y, negligible, enough) => {
    let deepest = field(x, y, negligible, enough);
    for (const obstacle of floors) {
      const depth = obstacle.depthAt(x, y);
      if (depth > (deepest?.depth ?? negligible)) deepest = { obstacle, depth };
    }
    return deepest;
  };
}

/**
 * The one-way obstacles within `margin` of a subject that it has come onto from above.
 *
 * @param cameFrom - Where it was a substep ago, as a solid of this id sees it, and how far off that may be.
 */
export function holdingFloors(
  subject: Placed,
  oneWays: Colliders,
  margin: number,
  cameFrom: (id: number) => XY & { readonly error: number },
  context: MoveContext,
): CSpaceObstacle[] {
  const floors: CSpaceObstacle[] = [];
  const visitor = visitorAt(0, 0, margin, (subjectPiece, colliderPiece, collider, id) => {
    floors.push(obstacleOf(subject, subjectPiece, colliderPiece, collider, id));
  });
  if (!context.passesFloors) traversePieces(subject, oneWays, visitor);
  const wasWithin = floors.filter((floor) => {
    const { x, y, error } = cameFrom(floor.id);
    return floor.depthAt(x, y) >= TOUCH_DISTANCE + error;
  });
  return floors.filter((floor) => {
    if (wasWithin.includes(floor)) return false;
    const from = cameFrom(floor.id);
    // Where it came in, or else where it is nearest.
    const time = Math.min(1, floor.entryTime(from.x, from.y, -from.x, -from.y, 0, 1));
    return (
      manifoldFromAbove(subject, floor, from.x * (1 - time), from.y * (1 - time), wasWithin, context) !== null
    );
  });
}
