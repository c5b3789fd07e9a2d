// One step of a platformer: it reads its ground contact, picks a mode, travels, and reads its ground contact again.
import { extentOf } from '../../geometry/measures.js';
import { dot, Vec2 } from '../../math/vec2.js';
import { startMove } from '../start/start-move.js';
import type { MoveContext } from '../body/context.js';
import { placedShapeOf } from '../start/out-of-walls.js';
import { runModes } from './modes.js';
import { type StepEnd, endStep, trappedEnd } from './step-end.js';
import {
  afterGravity,
  groundNormalAt,
  inheritedOf,
  type StepRequest,
  startStep,
  riseOf,
  initialMoveState,
  turnOf,
} from './step-start.js';
import { ride } from './ride.js';

export function step(request: StepRequest, context: MoveContext, maxPushOut: number): StepEnd {
  const { state, input, settings, dt } = request;
  const { slopes, snap, stepHeight, cornerCorrection, ledgeCorrection } = settings;
  const run = (input.run + dot(inheritedOf(state), slopes.right)) * dt;
  const reach = Math.abs(run) + (snap ?? Math.abs(run) * slopes.gradient);
  // A platform that the body drops through does not block its turn.
  context.passesFloors = input.drop;
  context.isDropping = input.drop || state.isDropping;
  const { shape, body, timeline } = startMove(state.shape, context, {
    dt,
    turn: input.turn,
    pivot: undefined,
    maxPushOut,
    heading: slopes.vector(run, afterGravity(riseOf(request), request) * dt),
    reach,
    margin: Math.min(reach, extentOf(state.shape.figure) / 2),
    extraReach: (input.jump + Math.abs(input.climb)) * dt + stepHeight + cornerCorrection + ledgeCorrection,
    groundNormalAt: (location) => groundNormalAt(location, request),
  });
  if (!body) return trappedEnd(shape, slopes.up);
  body.setPassesFloors(false);
  const start = startStep(body, request);
  body.reportSensors();
  if (!timeline) {
    const moveState = initialMoveState(start, start.base, settings);
    runModes(body, moveState);
    const carried = moveState.hasWalked ? Vec2.ZERO : null;
    return endStep(placedShapeOf(shape, body), request, start, moveState, {
      body,
      frame: Vec2.ZERO,
      carried,
    });
  }
  const moveState = initialMoveState(start, Vec2.ZERO, settings);
  const rideEnd = ride(timeline, body, moveState, start.base.scale(dt), turnOf(request));
  return rideEnd
    ? endStep(timeline.shape, request, start, moveState, rideEnd)
    : trappedEnd(timeline.shape, slopes.up);
}
