// What all movers do before the body's own move: it gets out of any wall, and it turns.
import { overlapsAny } from '../cspace/overlap.js';
import { radiusOf, reachFrom } from '../geometry/placed.js';
import { lengthOf } from '../math/portable.js';
import { QUANTUM } from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import type { Shape } from '../shape/shape.js';
import { Body } from './body.js';
import type { MoveContext } from './context.js';
import { PosedWorld } from './kinematic/posed-world.js';
import { isPressed } from './kinematic/press.js';
import { movingSolidsAround } from './kinematic/rigid-group.js';
import { Timeline } from './kinematic/timeline.js';
import { outOfWalls, shiftBetween } from './out-of-walls.js';
import type { Spot } from './spot.js';
import { turned, turnsFreely } from './turn.js';
import type { World } from './world.js';

export interface Plan {
  /** Without it, nothing else in the scene moves. */
  readonly dt: number | undefined;
  readonly turn: number;
  /** Where it stands at the start of the step. By default the centroid. */
  readonly pivot: Vec2 | undefined;
  readonly maxPushOut: number;
  /** The way that the body is likely to go, and how far it may stray from that. */
  readonly heading: XY;
  readonly reach: number;
  /** How far around the body obstacles are gathered in one go. */
  readonly margin: number;
  /** How much further it could get, at most. */
  readonly extraReach?: number;
  /** For a platformer: the normal of the ground that it stands on, if any. A turn does not lift it off that. */
  readonly groundNormalAt?: (spot: Spot) => XY | null;
}

export interface Beginning {
  readonly shape: Shape;
  /** The shape, ready to move. It is `null` if it is trapped. */
  readonly body: Body | null;
  /** How far it has been shifted, its turn aside. */
  readonly moved: Vec2;
  readonly turned: number;
  /** The rest of the step, if anything near the body moves. */
  readonly timeline: Timeline | null;
}

function bodyOf(subject: Shape, context: MoveContext, { heading, margin }: Plan): Body {
  return new Body({ subject, context, margin }, heading.x, heading.y);
}

export function begin(given: Shape, context: MoveContext, plan: Plan): Beginning {
  const scene = context.world;
  const posed = plan.dt !== undefined && scene.hasMoving ? rewound(given, scene, plan.dt, plan) : null;
  if (!posed) return inPlace(given, context, plan);
  context.world = posed;
  const start = inPlace(given, context, plan);
  if (start.body) return { ...start, timeline: new Timeline(start.shape, posed, start.body.spot.cache.spec) };
  // What holds it may be gone by the end of the step.
  context.world = scene;
  return overlapsAny(given, context.walls) ? start : inPlace(given, context, plan);
}

/** The scene as it stood when the step began, or `null` if nothing has moved near the body. */
function rewound(
  subject: Shape,
  scene: World,
  dt: number,
  { heading, reach, extraReach = 0, turn, pivot }: Plan,
): PosedWorld | null {
  if (subject.figure.edgeCount === 0) return null;
  const swing = turn === 0 ? 0 : 2 * reachFrom(subject, pivot ?? subject.centroid);
  const moving = movingSolidsAround(
    subject,
    lengthOf(heading.x, heading.y) + reach + extraReach + swing,
    scene,
    dt,
  );
  return moving && new PosedWorld(scene, moving, 0);
}

function inPlace(given: Shape, context: MoveContext, plan: Plan): Beginning {
  // A body that does not turn is usually clear where it is, and its obstacles tell that at no further cost.
  const unturned = plan.turn === 0 ? bodyOf(given, context, plan) : null;
  if (unturned && !unturned.spot.isIn(unturned.spot.cache.walls))
    return { shape: given, body: unturned, moved: Vec2.ZERO, turned: 0, timeline: null };
  const pose = startingPose(given, context, plan);
  if (!pose) return { shape: given, body: null, moved: Vec2.ZERO, turned: 0, timeline: null };
  return beginAt(pose, context, plan);
}

/** A shape after it has left the walls and turned. */
export type Pose = Pick<Beginning, 'shape' | 'moved' | 'turned'>;

export function beginAt({ shape, moved, turned }: Pose, context: MoveContext, plan: Plan): Beginning {
  return { shape, body: bodyOf(shape, context, plan), moved, turned, timeline: null };
}

/** It is `null` for a shape that is trapped. */
export function startingPose(given: Shape, context: MoveContext, plan: Plan): Pose | null {
  const { turn } = plan;
  const about = plan.pivot ?? given.centroid;
  if (turn !== 0 && turnsFreely(given, turn, about, context.world))
    return { shape: given.rotate(turn, about), moved: Vec2.ZERO, turned: turn };

  const isCrushed = plan.dt !== undefined && isPressed(given, context);
  const shape = isCrushed ? null : outOfWalls(given, context, plan.maxPushOut);
  if (!shape) return null;
  const moved = shape === given ? Vec2.ZERO : shiftBetween(given, shape);
  // The pivot belongs to the shape, and has been shifted with it.
  const spun = turn === 0 ? null : turned(shape, turn, plan.pivot?.add(moved) ?? shape.centroid, context);
  if (!spun) return { shape, moved, turned: 0 };
  const normal = plan.groundNormalAt?.(bodyOf(shape, context, plan).spot);
  const reach = 2 * Math.abs(turn) * radiusOf(shape.figure) + spun.push.length;
  const drop = normal ? wayToGround(bodyOf(spun.shape, context, plan).spot, normal, reach) : Vec2.ZERO;
  return { shape: spun.shape.translate(drop), moved: moved.add(spun.push).add(drop), turned: turn };
}

/** The move that sets a body down on ground with a normal, if that lies within `reach`. */
export function wayToGround(spot: Spot, normal: XY, reach: number): Vec2 {
  const leg = spot.straight(-(reach + QUANTUM) * normal.x, -(reach + QUANTUM) * normal.y);
  return leg && leg.share < 1 ? Vec2.from(leg.end) : Vec2.ZERO;
}
