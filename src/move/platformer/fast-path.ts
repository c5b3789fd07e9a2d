// The fast path of the two usual steps of a platformer: along one straight floor, and through open air. It builds no
// obstacles. Each function gives `null` if something else is near, and the general path in `step.ts` then answers.
import { FastCast } from '../../cspace/fast-path/cast.js';
import { FAST_PATH_MARGIN } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { isStillAround } from '../world/rigid-group.js';
import type { World } from '../world/world.js';
import { nextState } from './next-state.js';
import type { StepEnd } from './step-end.js';
import { afterGravity, inheritedOf, riseOf, type StepRequest } from './step-start.js';
import { StraightGround } from './straight-ground.js';

export function fastStep(request: StepRequest, world: World): StepEnd | null {
  const { state, input, settings } = request;
  const asksMore =
    (input.jump > 0 && (state.onFloor || state.jumpsLeft > 0)) || input.turn !== 0 || input.drop;
  const carriesMore = inheritedOf(state) !== Vec2.ZERO || settings.slopes.up !== settings.ownUp;
  if (asksMore || carriesMore || state.onLadder) return null;
  return state.onFloor ? fastWalk(request, world) : fastFlight(request, world);
}

function fastFlight(request: StepRequest, world: World): StepEnd | null {
  const { state, input, settings, dt } = request;
  const rise = afterGravity(riseOf(request), request);
  const moved = settings.slopes.vector(input.run * dt, rise * dt);
  if (!isStillAround(state.shape, moved, world, dt)) return null;
  const { isSure, hit, skimmed } = FastCast.run('sweep', state.shape, world, moved, 1);
  if (!isSure || hit || skimmed > 0) return null;
  const next = nextState(request, {
    shape: state.shape.translate(moved),
    velocity: settings.slopes.vector(input.run, rise),
    wasHeld: false,
    isHeld: false,
    isRising: rise > 0,
    jumps: state.jumpsLeft,
  });
  next.isJumping = state.isJumping && rise > 0;
  next.isLeavingLadder = state.isLeavingLadder && next.isJumping;
  return { state: next, moved, floor: null, wall: null, ceiling: null, impact: Vec2.ZERO, log: [] };
}

function fastWalk(request: StepRequest, world: World): StepEnd | null {
  const { state, input, settings, dt } = request;
  const { slopes, snap = Infinity } = settings;
  const run = input.run * dt;
  const rise = afterGravity(0, request);
  if (riseOf(request) > 0 || rise * dt > -FAST_PATH_MARGIN) return null;
  const ground = StraightGround.under(state.shape, run, slopes, world);
  if (!ground || (ground.climb !== 0 && -ground.climb > snap - FAST_PATH_MARGIN)) return null;
  const moved = new Vec2(ground.dx, ground.dy);
  const met = isStillAround(state.shape, moved, world, dt) && ground.report();
  if (!met) return null;
  const next = nextState(request, {
    shape: run === 0 ? state.shape : state.shape.translate(moved),
    velocity: slopes.vector(input.run, 0),
    wasHeld: true,
    isHeld: true,
    isRising: false,
    jumps: state.jumpsLeft,
  });
  next.onFloor = true;
  const impact = slopes.vector(0, rise);
  return { state: next, moved, floor: met.floor, wall: null, ceiling: null, impact, log: met.log };
}
