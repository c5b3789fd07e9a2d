// What all movers do before the body's own move: it gets out of any wall, and it turns.
import { overlapsAny } from '../../cspace/overlap.js';
import { radiusOf, reachFrom } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { Vec2, type XY } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { Body } from '../body/body.js';
import type { MoveContext } from '../body/context.js';
import { PosedWorld } from '../world/posed-world.js';
import { isCrushed } from './crush.js';
import { movingSolidsAround } from '../world/rigid-group.js';
import { Timeline } from '../kinematic/timeline.js';
import { outOfWalls, shiftBetween } from './out-of-walls.js';
import type { Location } from '../body/location.js';
import { turned, turnsFreely } from './turn.js';
import type { World } from '../world/world.js';

export interface StartOptions {
  /** Without it, nothing else in the scene moves. */
  readonly dt: number | undefined;
  readonly turn: number;
  /** The point to turn about, at the start of the step. By default the centroid. */
  readonly pivot: Vec2 | undefined;
  readonly maxPushOut: number;
  /** The body's likely move, and how far it may stray from that. */
  readonly heading: XY;
  readonly reach: number;
  /** How far around the body obstacles are gathered in one go. */
  readonly margin: number;
  /** How much further the body could get by a jump, a stair or a correction. */
  readonly extraReach?: number;
  /** For a platformer: the move that sets it down again, if it stood before its turn. The turn has lifted it by at most `height`. */
  readonly keepFooting?: (before: Location, after: Location, height: number) => Vec2;
}

export interface MoveStart {
  readonly shape: Shape;
  /** The shape, ready to move. It is `null` if it is trapped. */
  readonly body: Body | null;
  /** How far it has been shifted, its turn aside. */
  readonly moved: Vec2;
  readonly turned: number;
  /** The rest of the step, if anything near the body moves. */
  readonly timeline: Timeline | null;
}

function bodyOf(subject: Shape, context: MoveContext, { heading, margin }: StartOptions): Body {
  return new Body({ subject, context, margin }, heading.x, heading.y);
}

export function startMove(given: Shape, context: MoveContext, options: StartOptions): MoveStart {
  const scene = context.world;
  const posed =
    options.dt !== undefined && scene.hasMoving ? rewound(given, scene, options.dt, options) : null;
  if (!posed) return inPlace(given, context, options);
  context.world = posed;
  const start = inPlace(given, context, options);
  if (start.body)
    return { ...start, timeline: new Timeline(start.shape, posed, start.body.location.cache.spec) };
  // The body is trapped at the start of the step, but the solid that traps it may have left by the end.
  context.world = scene;
  return overlapsAny(given, context.walls) ? start : inPlace(given, context, options);
}

/** The scene as it stood when the step began, or `null` if nothing has moved near the body. */
function rewound(
  subject: Shape,
  scene: World,
  dt: number,
  { heading, reach, extraReach = 0, turn, pivot }: StartOptions,
): PosedWorld | null {
  if (subject.figure.isEmpty) return null;
  const swing = turn === 0 ? 0 : 2 * reachFrom(subject, pivot ?? subject.centroid);
  const moving = movingSolidsAround(
    subject,
    lengthOf(heading.x, heading.y) + reach + extraReach + swing,
    scene,
    dt,
  );
  return moving && new PosedWorld(scene, moving, 0);
}

function inPlace(given: Shape, context: MoveContext, options: StartOptions): MoveStart {
  // A body that does not turn is usually clear where it is, and its obstacles tell that at no further cost.
  const unturned = options.turn === 0 ? bodyOf(given, context, options) : null;
  if (unturned && !unturned.location.isIn(unturned.location.cache.walls))
    return { shape: given, body: unturned, moved: Vec2.ZERO, turned: 0, timeline: null };
  const pose = startingPose(given, context, options);
  if (!pose) return { shape: given, body: null, moved: Vec2.ZERO, turned: 0, timeline: null };
  return startAt(pose, context, options);
}

/** A shape after it has left the walls and turned. */
export type Pose = Pick<MoveStart, 'shape' | 'moved' | 'turned'>;

export function startAt(
  { shape, moved, turned }: Pose,
  context: MoveContext,
  options: StartOptions,
): MoveStart {
  return { shape, body: bodyOf(shape, context, options), moved, turned, timeline: null };
}

/** It is `null` for a shape that is trapped. */
export function startingPose(given: Shape, context: MoveContext, options: StartOptions): Pose | null {
  const { turn } = options;
  const about = options.pivot ?? given.centroid;
  if (turn !== 0 && turnsFreely(given, turn, about, context.world))
    return { shape: given.rotate(turn, about), moved: Vec2.ZERO, turned: turn };

  const staysCrushed = options.dt !== undefined && isCrushed(given, context);
  const shape = staysCrushed ? null : outOfWalls(given, context, options.maxPushOut);
  if (!shape) return null;
  const moved = shape === given ? Vec2.ZERO : shiftBetween(given, shape);
  // The pivot belongs to the shape, and has been shifted with it.
  const spun = turn === 0 ? null : turned(shape, turn, options.pivot?.add(moved) ?? shape.centroid, context);
  if (!spun) return { shape, moved, turned: 0 };
  const height = 2 * Math.abs(turn) * radiusOf(shape.figure) + spun.push.length;
  const locationOf = (pose: Shape): Location => bodyOf(pose, context, options).location;
  const drop = options.keepFooting?.(locationOf(shape), locationOf(spun.shape), height) ?? Vec2.ZERO;
  return { shape: spun.shape.translate(drop), moved: moved.add(spun.push).add(drop), turned: turn };
}
