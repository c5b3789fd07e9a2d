// The general path of a platformer's step:
// 1. `startMove` pushes the body out of any wall, and turns it.
// 2. `startStep` reads what holds the body up, applies a jump and gravity, and picks a mode.
// 3. `runModes` moves the body. Near moving solids, `ride` calls it once for each substep.
// 4. `endStep` reads what the body touches now, and builds the next state.
import { extentOf } from '../../geometry/measures.js';
import { dot, Vec2 } from '../../math/vec2.js';
import { MoveContext } from '../body/context.js';
import { placedShapeOf, shiftBetween } from '../start/out-of-walls.js';
import { startMove } from '../start/start-move.js';
import type { World } from '../world/world.js';
import { runModes } from './modes.js';
import { ride } from './ride.js';
import { endStep, type StepEnd, trappedEnd } from './step-end.js';
import {
  afterGravity,
  inheritedOf,
  initialMoveState,
  keepFooting,
  riseOf,
  startStep,
  type StepRequest,
  turnOf,
} from './step-start.js';

export function step(request: StepRequest, world: World, maxPushOut: number): StepEnd {
  const { state, input, settings, dt } = request;
  const { slopes, snap, stepHeight, cornerCorrection, ledgeCorrection } = settings;
  const run = (input.run + dot(inheritedOf(state), slopes.right)) * dt;
  const reach = Math.abs(run) + (snap ?? Math.abs(run) * slopes.gradient);
  const context = new MoveContext(world, slopes);
  // A platform that the body drops through does not block its turn.
  context.passesFloors = input.drop;
  context.isDropping = input.drop || state.isDropping;
  const { shape, moved, body, timeline } = startMove(state.shape, context, {
    dt,
    turn: input.turn,
    pivot: undefined,
    maxPushOut,
    // This only tells where to gather obstacles, so it may leave a jump out.
    heading: slopes.vector(run, afterGravity(riseOf(request), request) * dt),
    reach,
    margin: Math.min(reach, extentOf(state.shape.figure) / 2),
    extraReach: (input.jump + Math.abs(input.climb)) * dt + stepHeight + cornerCorrection + ledgeCorrection,
    keepFooting: (before, after, height) => keepFooting(before, after, height, request),
  });
  if (!body) return trappedEnd(shape, moved, slopes.up, context.log);
  body.setPassesFloors(false);
  const start = startStep(body, request);
  body.reportSensors();
  // There is a timeline only if solids move near the body.
  if (!timeline) {
    const moveState = initialMoveState(start, start.base, settings);
    runModes(body, moveState);
    const carrierVelocity = moveState.hasWalked ? Vec2.ZERO : null;
    const { x, y } = body.location;
    const move = { request, start, moveState, body, frame: Vec2.ZERO, carrierVelocity };
    return endStep(placedShapeOf(shape, body), moved.add({ x, y }), move);
  }
  // Among moving solids, the move is relative to what carries the body, so `start.base` goes to the frame, and not to the body.
  const moveState = initialMoveState(start, Vec2.ZERO, settings);
  const rideEnd = ride(timeline, body, moveState, start.base.scale(dt), turnOf(request));
  const movedInAll = moved.add(shiftBetween(shape, timeline.shape));
  return rideEnd
    ? endStep(timeline.shape, movedInAll, { request, start, moveState, ...rideEnd })
    : trappedEnd(timeline.shape, movedInAll, slopes.up, context.log);
}
