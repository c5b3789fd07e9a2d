// A platformer's move along the ground.
import { MIN_MOTION, QUANTUM, TOEHOLD } from '../../math/tolerance.js';
import { dot, type XY } from '../../math/vec2.js';
import type { Body } from '../body/body.js';
import { alongFace } from '../body/glide.js';
import type { Location, Motion } from '../body/location.js';
import type { Slopes } from '../body/slopes.js';
import { type BoundaryPath, motionAlong } from '../body/walker.js';
import { conveyorAlong, conveyorAt, conveyorUnder, isNearConveyor } from './conveyors.js';
import { isInLadder } from './ladder.js';
import { endRise, type GroundRules, type ModeEnd, type MoveState, snapDistanceOf } from './move-state.js';
import { descentOf, type StairStep, stepAt } from './stairs.js';
import { groundContactAt, snapToGround } from './support.js';

/**
 * One motion of a walk, and the stair step that it goes up or down, if any. `path` is `null` where the body walks out over
 * an edge.
 */
interface WalkSegment {
  readonly motion: Motion;
  readonly path: BoundaryPath | null;
  readonly step: StairStep | null;
}

/** The stair step that a steep path belongs to, if the body may go up or down that step. */
function stepOf(
  path: BoundaryPath,
  side: number,
  run: number,
  { slopes, stepHeight, stepDown }: GroundRules,
): StairStep | null {
  const walker = slopes.toward(side);
  // With less of its run left, a body would end on the very corner, where rounding decides whether it stands.
  if (walker.rises(path))
    return run > TOEHOLD || !walker.isUpright(path) ? stepAt(path.location, side, stepHeight, slopes) : null;
  const step = stepAt(path.location, -side, stepDown, slopes);
  return step?.isCrack ? null : step;
}

/** The next motion of a walk by `run` toward a side: along a floor, up or down a step, or else level over the edge. */
export function nextWalkSegment(
  location: Location,
  side: number,
  run: number,
  rules: GroundRules,
): WalkSegment | null {
  const { slopes, stepHeight, stepDown, snap = Infinity } = rules;
  const walker = slopes.toward(side);
  let step: StairStep | null = null;
  const segment = walker.next(location, (path) => {
    const isFloor = slopes.isFloor(path.face);
    step = isFloor ? null : stepOf(path, side, run, rules);
    if (!isFloor) return step && walker.along(path, run, descentOf(location, Math.max(stepHeight, stepDown)));
    const fall = (-run * dot(path.tangent, slopes.up)) / dot(path.tangent, walker.forward);
    return fall > snap + QUANTUM ? null : walker.along(path, run);
  });
  if (segment) return { motion: segment.motion, path: segment.path, step };
  const motion = location.castStraight(run * walker.forward.x, run * walker.forward.y);
  return motion && { motion, path: null, step: null };
}

/** Whether a body in the air that runs toward a side has met a step that it can go up, and whose conveyor would not throw it off. */
export function canStepUp(location: Location, side: number, run: number, rules: GroundRules): boolean {
  const { path, step } = (rules.stepHeight > 0 && nextWalkSegment(location, side, run, rules)) || {};
  return !!path && !!step && rules.slopes.toward(side).rises(path) && !isCarriedBack(location, rules);
}

/** What conveyors add to the speed of a body that stands at a location, or `null` if it does not stand there. */
function carriedRunAt(location: Location, rules: GroundRules): number | null {
  const ground = groundContactAt(location, rules, 0);
  return ground && conveyorUnder(location, ground, rules) * rules.dt;
}

/** What conveyors add to the speed of a body that goes toward a side, or `null` if they keep it from going that way. */
function carriedRunToward(
  location: Location,
  side: number,
  present: number,
  rules: GroundRules,
): number | null {
  const { slopes, run, dt } = rules;
  const { motion, path, step } =
    nextWalkSegment(location, side, Math.max(2 * TOEHOLD, side * (run + present)), rules) ?? {};
  // A riser has the conveyor of its top, and over an edge the body keeps its speed.
  const conveyor = step
    ? conveyorAt(step.top.manifold, location.context, slopes)
    : path && conveyorAlong(path, location.cache, slopes).speed;
  const carriedRun = typeof conveyor === 'number' ? conveyor * dt : present;
  // Stop at the conveyor's end if the ground or ladder beyond it would reverse the body's speed. Otherwise the body
  // oscillates.
  const beyond =
    motion && !path && carriedRun !== 0
      ? (carriedRunAt(motion.end, rules) ??
        (rules.grabsLadder && (isInLadder(location) || isInLadder(motion.end)) ? 0 : carriedRun))
      : carriedRun;
  return side * (run + carriedRun) > 0 && side * (run + beyond) >= 0 ? carriedRun : null;
}

/** Whether a conveyor keeps a body that stands at a location from going the way that it runs. */
export function isCarriedBack(location: Location, rules: GroundRules): boolean {
  return (
    rules.run !== 0 &&
    isNearConveyor(location, rules) &&
    carriedRunToward(location, Math.sign(rules.run), carriedRunAt(location, rules) ?? 0, rules) === null
  );
}

/** The speed of a body near conveyors. If two conveyors push the body toward the point where they meet, the body stops there. */
function speedOnConveyors(location: Location, moveState: MoveState): number {
  const { rules } = moveState;
  moveState.carriedRun = carriedRunAt(location, rules) ?? moveState.carriedRun;
  for (const side of rules.run < 0 ? [-1, 1] : [1, -1]) {
    const carriedRun = carriedRunToward(location, side, moveState.carriedRun, rules);
    if (carriedRun !== null) return rules.run + (moveState.carriedRun = carriedRun);
  }
  return 0;
}

/** The part of a segment that lies on one conveyor, or on none. */
function onOneConveyor({ motion, path, step }: WalkSegment, slopes: Slopes): Motion {
  if (!path || step || !motion.cache.hasConveyors) return motion;
  const { length } = conveyorAlong(path, motion.cache, slopes);
  return (length < motion.end.beyond(motion.start, path.tangent) && motionAlong(path, length)) || motion;
}

/** Walks over slopes, steps and conveyors for the time that is left. Gravity then only presses the body to the ground. */
export function walk(body: Body, moveState: MoveState): ModeEnd {
  const { rules } = moveState;
  const { slopes } = rules;
  moveState.hasWalked = true;
  let side = 0;
  /** Whether the body has gone straight up a riser without getting ahead since. It must not go straight down again. */
  let isLifted = false;
  /**
   * Whether the body has snapped down since it last followed a path. If it could snap again, it would zigzag into a wedge
   * for ever.
   */
  let hasDropped = false;
  while (body.timeLeft > 0) {
    const { location } = body;
    const hasConveyors = isNearConveyor(location, rules);
    if (!hasConveyors && moveState.carriedRun !== 0 && slopes.floorOf(location)) moveState.carriedRun = 0;
    const speed = hasConveyors ? speedOnConveyors(location, moveState) : rules.run + moveState.carriedRun;
    const run = Math.abs(speed) * body.timeLeft;
    if (run <= location.noise || speed * side < 0) {
      // A body that stops at the very end of a conveyor moves back by a toehold, so that it still stands on it.
      const back =
        hasConveyors &&
        side !== 0 &&
        speed * side <= 0 &&
        !slopes.floorOf(location) &&
        nextWalkSegment(location, -side, TOEHOLD, rules);
      if (back && back.path && !back.step) body.go(back.motion, 0);
      break;
    }
    side = Math.sign(speed);
    const walker = slopes.toward(side);
    const move = slopes.vector(side * run, 0);
    const next = nextWalkSegment(location, side, run, rules);
    const lift = next?.path && walker.isUpright(next.path) ? dot(next.path.heading, slopes.up) : 0;
    if (next && !(isLifted && lift < 0)) {
      if (next.path && !next.step && dot(next.path.tangent, slopes.up) > 0)
        body.reportBlockers(move.x, move.y);
      const motion = rules.ridesConveyors ? onOneConveyor(next, slopes) : next.motion;
      body.go(motion, Math.max(0, Math.min(1, motion.end.beyond(location, walker.forward) / run)));
      hasDropped &&= !next.path;
      isLifted = lift > 0 || (isLifted && motion.end.beyond(location, walker.forward) <= MIN_MOTION);
    } else {
      // The last motion may have gone out over a dip, so look for ground below before giving up.
      if (!isLifted && !hasDropped) snapToGround(body, snapDistanceOf(moveState), rules, side);
      hasDropped = true;
      if (body.location === location) block(body, moveState, move);
    }
  }
  body.timeLeft = 0;
  moveState.ground = snapToGround(body, snapDistanceOf(moveState), rules, side);
  if (!moveState.ground) return 'edge';
  endRise(moveState);
  return 'spent';
}

/** Ends a walk at the face that blocks it. On a slope, only the move along the slope meets that face. */
function block(body: Body, moveState: MoveState, move: XY): void {
  const { slopes } = moveState.rules;
  const faces = body.reportBlockers(move.x, move.y);
  for (const { face } of faces.filter((contact) => slopes.isFloor(contact.face))) {
    const { x, y } = alongFace(face, move);
    faces.push(...body.reportBlockers(x, y));
  }
  moveState.barrier = faces.find(({ face }) => !slopes.isFloor(face)) ?? faces.at(0) ?? null;
  moveState.keepsRun = false;
  body.timeLeft = 0;
}
