// The fast path of the two usual steps of a platformer: along one straight floor, and through open air. It needs only
// one or two casts. Each function gives `null` if something else is near, and the general path in `step.ts` then answers.
import { chordOf } from '../../cspace/curves.js';
import { FastCast, type SkimmedPair } from '../../cspace/fast-path/cast.js';
import { Facing } from '../../cspace/fast-path/facing.js';
import { noiseOf, type Placed } from '../../geometry/placed.js';
import { FAST_PATH_MARGIN, MIN_NOISE, PARALLEL_ANGLE } from '../../math/tolerance.js';
import { dot, Vec2 } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import type { MoveContext } from '../body/context.js';
import type { Slopes } from '../body/slopes.js';
import { isStillAround } from '../world/rigid-group.js';
import type { SolidHit, World } from '../world/world.js';
import { nextState } from './next-state.js';
import type { StepEnd } from './step-end.js';
import { afterGravity, inheritedOf, riseOf, type StepRequest } from './step-start.js';

export function fastStep(request: StepRequest, context: MoveContext): StepEnd | null {
  const { state, input, settings } = request;
  const asksMore =
    (input.jump > 0 && (state.onFloor || state.jumpsLeft > 0)) || input.turn !== 0 || input.drop;
  const carriesMore = inheritedOf(state) !== Vec2.ZERO || settings.slopes.up !== settings.ownUp;
  if (asksMore || carriesMore || state.onLadder) return null;
  return state.onFloor ? fastWalk(request, context) : fastFlight(request, context.world);
}

function fastFlight(request: StepRequest, world: World): StepEnd | null {
  const { state, input, settings, dt } = request;
  const rise = afterGravity(riseOf(request), request);
  const moved = settings.slopes.vector(input.run * dt, rise * dt);
  if (!isStillAround(state.shape, moved, world, dt)) return null;
  const { isSure, hit, skimmed } = FastCast.run('sweep', state.shape, world, moved, 1);
  if (!isSure || hit || skimmed) return null;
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
  return { state: next, moved, floor: null, wall: null, ceiling: null, impact: Vec2.ZERO };
}

function fastWalk(request: StepRequest, { world, log }: MoveContext): StepEnd | null {
  const { state, input, settings, dt } = request;
  const { slopes, snap = Infinity } = settings;
  const run = input.run * dt;
  const rise = afterGravity(0, request);
  if (riseOf(request) > 0 || rise * dt > -FAST_PATH_MARGIN) return null;
  const ground = straightGroundAhead(state.shape, run, slopes, world);
  if (!ground) return null;
  const climb = run * ground.gradient;
  const moved = slopes.vector(run, climb);
  if (-climb > snap - FAST_PATH_MARGIN && climb !== 0) return null;
  const end = isStillAround(state.shape, moved, world, dt) && floorsAfter(state.shape, moved, ground, world);
  if (!end) return null;
  // Uphill, the run itself meets the floor, where the step begins. Otherwise the body's weight meets it at the end.
  const met = climb > 0 ? floorsAfter(state.shape, Vec2.ZERO, ground, world)?.bearing : end.bearing;
  if (!met || (climb > 0 && (met.length + end.bearing.length > 2 || met[0].id !== end.bearing[0].id)))
    return null;
  for (const floor of met) log.push(floor);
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
  return { state: next, moved, floor: end.first, wall: null, ceiling: null, impact };
}

/** A line that a body can walk along with nothing in its way, and all the pairs of pieces that it touches at the start. */
interface StraightGround {
  readonly normal: Vec2;
  /** The rise for each unit of run toward `right`. */
  readonly gradient: number;
  readonly pairs: readonly SkimmedPair[];
}

/** A level cast serves for level ground. On a slope, that cast finds the floor's normal, and a second one follows the floor. */
function straightGroundAhead(
  subject: Placed,
  run: number,
  slopes: Slopes,
  world: World,
): StraightGround | null {
  const { up, right } = slopes;
  // A cast needs some length, so a body that stands still looks a little ahead.
  const ahead = Math.abs(run) > FAST_PATH_MARGIN ? run : 2 * FAST_PATH_MARGIN * (run < 0 ? -1 : 1);
  const level = FastCast.run('sweep', subject, world, slopes.vector(ahead, 0), 1);
  const face = level.hit ?? level.skimmed?.[0];
  if (!face || !slopes.isFloor(face)) return null;
  const normal = new Vec2(face.nx, face.ny);
  const gradient = -dot(normal, right) / dot(normal, up);
  const { isSure, hit, skimmed } =
    gradient === 0 ? level : FastCast.run('sweep', subject, world, slopes.vector(ahead, ahead * gradient), 1);
  return isSure && !hit && skimmed ? { normal, gradient, pairs: skimmed } : null;
}

/** The floors that bear a body's weight, by id, and the first floor that it touches. A floor that a box meets corner to corner bears nothing. */
interface Floors {
  readonly bearing: SolidHit[];
  readonly first: SolidHit;
}

/** V8 allocates each number in a new object apart, so one `Facing` is used for every pair. */
const facing = /* @__PURE__ */ new Facing();

/** What a body stands on after a move along the ground. Every pair must be still ground in that line, and one must hold the body all the way. */
function floorsAfter(
  subject: Placed,
  moved: Vec2,
  { normal, pairs }: StraightGround,
  world: World,
): Floors | null {
  const mover = { dx: moved.x, dy: moved.y, noise: noiseOf(subject) };
  const bearing: SolidHit[] = [];
  /** How far the body goes along (-ny, nx). */
  const slide = normal.cross(moved);
  let isHeld = false;
  let first: SolidHit | null = null;
  for (const { pair } of pairs) {
    const { id, colliderPiece, radii: radius } = pair;
    const { gap, isDistinct, ahead, behind } = facing.measureAt(mover, pair, 1, normal);
    // A half-plane has no vertices that would show which way it faces.
    const isInLine =
      colliderPiece.kind === 'polygon' || normal.distanceTo(colliderPiece.normalAt(0)) <= PARALLEL_ANGLE;
    const isGround = isDistinct && isInLine && Math.abs(gap - radius) <= mover.noise;
    if (!isGround || !world.traitsOf(id).isWall || world.conveyorSpeedOf(id) !== 0) return null;
    const inset = Math.min(ahead, behind);
    if (inset < -FAST_PATH_MARGIN - chordOf(radius, FAST_PATH_MARGIN)) continue;
    // A round body on a joint has an arc there, which only the general path can judge.
    const isAtJoint = radius === 0 && Math.abs(inset) <= MIN_NOISE;
    if (!(isAtJoint || inset > FAST_PATH_MARGIN) || bearing.some((floor) => floor.id === id)) return null;
    isHeld ||= Math.min(inset, ahead + slide, behind - slide) > FAST_PATH_MARGIN;
    const floor = { id, normal, point: facing.point };
    if (!isAtJoint) bearing.push(floor);
    if (!first || id < first.id) first = floor;
  }
  return first && isHeld ? { bearing: sortFew(bearing, (a, b) => a.id - b.id), first } : null;
}
