// What all movers do before the body's own move: moving solids push it, it gets out of any wall, and it turns.
import { Vec2, type XY } from '../math/vec2.js';
import type { Shape } from '../shape/shape.js';
import { Body } from './body.js';
import type { MoveContext } from './context.js';
import { isPressed } from './kinematic/press.js';
import { ride } from './kinematic/ride.js';
import { marginFor } from './obstacle-cache.js';
import { outOfWalls, shiftBetween } from './settle.js';
import { turned } from './turn.js';

export interface Plan {
  /** Without it, nothing else in the scene moves. */
  readonly dt: number | undefined;
  readonly turn: number;
  /** Where it stands at the start of the step. By default the centroid. */
  readonly pivot: Vec2 | undefined;
  /** The way that the body is likely to go, and how far it may stray from that. */
  readonly heading: XY;
  readonly reach: number;
  /** How a platformer ended its last step. */
  readonly last?: { readonly isCrushed: boolean; readonly isPerched: boolean };
}

export interface Beginning {
  readonly shape: Shape;
  /** The shape, ready to move. It is `null` if it is trapped. */
  readonly body: Body | null;
  /** How far it has been shifted, its turn aside. */
  readonly moved: Vec2;
  readonly turned: number;
  /** The velocity, per step, of what carried it. */
  readonly carried: Vec2 | null;
}

function bodyOf(subject: Shape, context: MoveContext, { heading, reach }: Plan): Body {
  return new Body({ subject, context, margin: marginFor(subject, reach) }, heading.x, heading.y);
}

export function begin(given: Shape, context: MoveContext, plan: Plan): Beginning {
  const ridden = plan.dt === undefined ? null : ride(given, context, plan.dt, plan.last);
  const carried = ridden?.carried ?? null;
  let shape = ridden && ridden.moved.length > 0 ? given.translate(ridden.moved) : given;
  let body = ridden?.isCrushed ? null : bodyOf(shape, context, plan);
  if (body?.spot.isIn(body.spot.cache.walls)) {
    // A piston that has stopped still presses.
    const clear =
      plan.dt !== undefined && isPressed(shape, context.walls, context) ? null : outOfWalls(shape, context);
    shape = clear ?? shape;
    body = clear && bodyOf(clear, context, plan);
  }
  const moved = shape === given ? Vec2.ZERO : shiftBetween(given, shape);
  if (!body || plan.turn === 0) return { shape, body, moved, turned: 0, carried };

  // The pivot belongs to the shape, and has been shifted with it.
  const pivot = plan.pivot?.add(moved) ?? shape.centroid;
  const spun = turned(shape, plan.turn, pivot, context);
  if (!spun) return { shape, body, moved, turned: 0, carried };
  const push = shiftBetween(shape.rotate(plan.turn, pivot), spun);
  return {
    shape: spun,
    body: bodyOf(spun, context, plan),
    moved: moved.add(push),
    turned: plan.turn,
    carried,
  };
}
