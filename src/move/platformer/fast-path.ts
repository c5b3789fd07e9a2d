// The filter of casts, for the two usual steps of a platformer: along level ground, and through open air.
import { chordOf } from '../../cspace/curves.js';
import { FastCast } from '../../cspace/fast-path/cast.js';
import { Facing } from '../../cspace/fast-path/facing.js';
import type { PiecePair } from '../../cspace/obstacle/obstacle.js';
import { noiseOf, type Placed } from '../../geometry/placed.js';
import { FAST_PATH_MARGIN, PARALLEL_ANGLE } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import type { MoveContext } from '../body/context.js';
import type { SolidHit, World } from '../world/world.js';
import type { StepEnd } from './step-end.js';
import { afterGravity, inheritedOf, type StepRequest, riseOf } from './step-start.js';
import { airborneState } from './state.js';
import { jumpsInAir } from './support.js';

/** What `step` makes of an order, or `null` if that is in doubt. */
export function fastStep(request: StepRequest, context: MoveContext): StepEnd | null {
  const { state, input, settings } = request;
  const asksMore = input.jump > 0 || input.turn !== 0 || input.drop;
  const carriesMore = inheritedOf(state) !== Vec2.ZERO || settings.slopes.up !== settings.ownUp;
  if (asksMore || carriesMore || state.onLadder || context.world.hasMoving) return null;
  return state.onFloor ? fastWalk(request, context) : fastFlight(request, context.world);
}

function fastFlight(request: StepRequest, world: World): StepEnd | null {
  const { state, input, settings, dt } = request;
  const rise = afterGravity(riseOf(request), request);
  const move = settings.slopes.vector(input.run * dt, rise * dt);
  if (skimmedPairs(state.shape, world, move)?.length !== 0) return null;
  const airTime = state.airTime + dt;
  const jumpsLeft = jumpsInAir(state.jumpsLeft, rise > 0 ? Infinity : airTime, settings);
  const next = airborneState(state.shape.translate(move), jumpsLeft, settings.slopes.up);
  next.velocity = Vec2.from(settings.slopes.vector(input.run, rise));
  next.airTime = airTime;
  next.isJumping = state.isJumping && rise > 0;
  next.isLeavingLadder = state.isLeavingLadder && next.isJumping;
  return { state: next, floor: null, wall: null, ceiling: null, impact: Vec2.ZERO };
}

function fastWalk(request: StepRequest, { world, log }: MoveContext): StepEnd | null {
  const { state, input, settings, dt } = request;
  const { slopes, jumps } = settings;
  const [run, rise] = [input.run * dt, afterGravity(0, request)];
  if (riseOf(request) > 0 || rise * dt > -FAST_PATH_MARGIN) return null;
  // The filter needs some length of way, so a body that stands still looks a little ahead.
  const ahead = slopes.vector(
    Math.abs(run) > FAST_PATH_MARGIN ? run : 2 * FAST_PATH_MARGIN * (run < 0 ? -1 : 1),
    0,
  );
  const pairs = skimmedPairs(state.shape, world, ahead);
  const floors = pairs && floorsAfter(request, pairs, world);
  if (!floors) return null;
  for (const floor of floors) log.push(floor);
  const shape = run === 0 ? state.shape : state.shape.translate(slopes.vector(run, 0));
  const next = airborneState(shape, jumps, slopes.up);
  next.velocity = Vec2.from(slopes.vector(input.run, 0));
  next.onFloor = true;
  return {
    state: next,
    floor: floors[0],
    wall: null,
    ceiling: null,
    impact: Vec2.from(slopes.vector(0, rise)),
  };
}

/** What a body stands on after its run. Every pair must be still, level ground, and one must hold it all the way. */
function floorsAfter(
  { state, input, settings, dt }: StepRequest,
  pairs: PiecePair[],
  world: World,
): SolidHit[] | null {
  const { up, right } = settings.slopes;
  const { shape: subject } = state;
  const mover = { subject, dx: right.x, dy: right.y, noise: noiseOf(subject) };
  const run = input.run * dt;
  /** How far it goes along (-ny, nx). */
  const slide = run * up.cross(right);
  const floors: SolidHit[] = [];
  let isHeld = false;
  for (const pair of pairs) {
    const { id, collider, colliderPiece } = pair;
    const radius = subject.figure.radius + collider.figure.radius;
    const { gap, isDistinct, isMidFace, ahead, behind, normal, point } = Facing.of(mover, pair, run, up);
    // A half-plane has no vertices that would show which way it faces.
    const isLevel =
      colliderPiece.kind === 'polygon'
        ? isDistinct
        : isDistinct && up.distanceTo(colliderPiece.normalAt(0)) <= PARALLEL_ANGLE;
    const isGround = isLevel && Math.abs(gap - radius) <= mover.noise;
    if (!isGround || !world.traitsOf(id).isWall || world.conveyorSpeedOf(id) !== 0) return null;
    if (Math.min(ahead, behind) < -FAST_PATH_MARGIN - chordOf(radius, FAST_PATH_MARGIN)) continue;
    if (!isMidFace || floors.some((floor) => floor.id === id)) return null;
    isHeld ||= ahead + slide > FAST_PATH_MARGIN && behind - slide > FAST_PATH_MARGIN;
    floors.push({ id, normal, point });
  }
  return isHeld ? sortFew(floors, (a, b) => a.id - b.id) : null;
}

function skimmedPairs(subject: Placed, world: World, move: XY): PiecePair[] | null {
  const { isSure, hit, skimmed } = FastCast.run('sweep', subject, world, move, 1);
  return isSure && !hit ? (skimmed ?? []) : null;
}
