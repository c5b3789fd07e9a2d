// One step of a platformer: it reads its footing, picks a mode, travels, and reads its footing again.
import { extentOf } from '../../geometry/measures.js';
import { dot, Vec2 } from '../../math/vec2.js';
import { begin } from '../begin.js';
import type { MoveContext } from '../context.js';
import { placing } from '../out-of-walls.js';
import { travelOn } from './modes.js';
import { type Outcome, outcomeOf, trappedOutcome } from './outcome.js';
import {
  afterGravity,
  groundNormalAt,
  inheritedOf,
  type Order,
  outsetOf,
  riseOf,
  travelOf,
  turnOf,
} from './outset.js';
import { ride } from './ride.js';

export function step(order: Order, context: MoveContext, maxPushOut: number): Outcome {
  const { state, input, settings, dt } = order;
  const { slopes, snap, stepHeight, cornerCorrection, ledgeCorrection } = settings;
  const run = (input.run + dot(inheritedOf(state), slopes.right)) * dt;
  const reach = Math.abs(run) + (snap ?? Math.abs(run) * slopes.gradient);
  // A platform that the body drops through does not block its turn.
  context.passesFloors = input.drop;
  context.isDropping = input.drop || state.isDropping;
  const { shape, body, timeline } = begin(state.shape, context, {
    dt,
    turn: input.turn,
    pivot: undefined,
    maxPushOut,
    heading: slopes.vector(run, afterGravity(riseOf(order), order) * dt),
    reach,
    margin: Math.min(reach, extentOf(state.shape.figure) / 2),
    extraReach: (input.jump + Math.abs(input.climb)) * dt + stepHeight + cornerCorrection + ledgeCorrection,
    groundNormalAt: (spot) => groundNormalAt(spot, order),
  });
  if (!body) return trappedOutcome(shape, slopes.up);
  body.setPassesFloors(false);
  const outset = outsetOf(body, order);
  body.sense();
  if (!timeline) {
    const travel = travelOf(outset, outset.base, settings);
    travelOn(body, travel);
    const carried = travel.hasWalked ? Vec2.ZERO : null;
    return outcomeOf(placing(shape, body), order, outset, travel, { body, frame: Vec2.ZERO, carried });
  }
  const travel = travelOf(outset, Vec2.ZERO, settings);
  const ridden = ride(timeline, body, travel, outset.base.scale(dt), turnOf(order));
  return ridden
    ? outcomeOf(timeline.shape, order, outset, travel, ridden)
    : trappedOutcome(timeline.shape, slopes.up);
}
