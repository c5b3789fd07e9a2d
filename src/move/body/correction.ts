// Corner and ledge correction: a body that only just meets a corner goes round it, and loses no ground.
import { radiusOf } from '../../geometry/placed.js';
import { MIN_MOTION, TOUCH_DISTANCE } from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import type { Body } from './body.js';
import type { Location } from './location.js';
import { type PathSegment, Walker } from './walker.js';

/** The path round a corner. It shifts the body along the walker's `up`, by `shift`. */
export interface Detour {
  readonly walker: Walker;
  readonly segments: readonly PathSegment[];
  readonly shift: number;
}

/**
 * The least detour after which a body can go on along the unit direction `ahead`, if one shifts it sideways by no
 * more than `reach`. Of two that are as short, the earlier of `sides` wins.
 */
export function detourFrom(
  location: Location,
  ahead: XY,
  sides: readonly XY[],
  reach: number,
): Detour | null {
  let best: Detour | null = null;
  for (const side of reach > 0 && !location.canStart(ahead.x, ahead.y) ? sides : []) {
    const stops = [ahead, side].flatMap(({ x, y }) => [
      { x, y },
      { x: -x, y: -y },
    ]);
    const detour = detourBy(new Walker(ahead, side, stops), location, reach + TOUCH_DISTANCE);
    if (detour && detour.shift < (best?.shift ?? Infinity) - location.noise) best = detour;
  }
  return best;
}

function detourBy(walker: Walker, start: Location, reach: number): Detour | null {
  const { forward, up: side } = walker;
  // A wall that the body only grazes is no corner, however near its end lies to the body's line.
  const maxRun = reach + radiusOf(start.placed.figure);
  const segments: PathSegment[] = [];
  let location = start;
  while (!location.canStart(forward.x, forward.y)) {
    const [run, shift] = [maxRun - location.beyond(start, forward), reach - location.beyond(start, side)];
    const segment =
      Math.min(run, shift) > MIN_MOTION &&
      walker.next(location, (path) => (walker.rises(path) ? walker.along(path, run, shift) : null));
    if (!segment) return null;
    segments.push(segment);
    location = segment.motion.end;
  }
  return { walker, segments, shift: location.beyond(start, side) };
}

/** Takes as much of a detour as gets the body no more than `run` ahead. It gives the share of `run` that this spent. */
export function takeDetour(body: Body, { walker, segments }: Detour, run: number): number {
  let rest = run;
  for (const { path, motion: whole } of segments) {
    const isLast = whole.end.beyond(path.location, walker.forward) >= rest;
    const motion = (isLast && walker.along(path, rest)) || whole;
    const gain = isLast ? rest : Math.max(0, motion.end.beyond(path.location, walker.forward));
    body.go(motion, gain / rest);
    rest -= gain;
    if (isLast) break;
  }
  return 1 - rest / run;
}
