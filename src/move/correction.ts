// Corner and ledge correction: a body that only just meets a corner goes round it, and loses no ground.
import { radiusOf } from '../geometry/placed.js';
import { MIN_LEG, TOUCH_DISTANCE } from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';
import type { Body } from './body.js';
import type { Spot } from './spot.js';
import { type Stretch, Walker } from './walker.js';

/** The way round a corner. The body gives way along the walker's `up`, by `shift`. */
export interface Detour {
  readonly walker: Walker;
  readonly stretches: readonly Stretch[];
  readonly shift: number;
}

/**
 * The least detour after which a body can go on along the unit direction `ahead`, if one shifts it sideways by no
 * more than `reach`. Of two that are as short, the earlier of `sides` wins.
 */
export function detourFrom(spot: Spot, ahead: XY, sides: readonly XY[], reach: number): Detour | null {
  let best: Detour | null = null;
  for (const side of reach > 0 && !spot.canStart(ahead.x, ahead.y) ? sides : []) {
    const stops = [ahead, side].flatMap(({ x, y }) => [
      { x, y },
      { x: -x, y: -y },
    ]);
    const detour = detourBy(new Walker(ahead, side, stops), spot, reach + TOUCH_DISTANCE);
    if (detour && detour.shift < (best?.shift ?? Infinity) - spot.noise) best = detour;
  }
  return best;
}

function detourBy(walker: Walker, start: Spot, reach: number): Detour | null {
  const { forward, up: side } = walker;
  // A wall that the body only grazes is no corner, however near its end lies to the body's line.
  const maxRun = reach + radiusOf(start.placed.figure);
  const stretches: Stretch[] = [];
  let spot = start;
  while (!spot.canStart(forward.x, forward.y)) {
    const [run, shift] = [maxRun - spot.beyond(start, forward), reach - spot.beyond(start, side)];
    const stretch =
      Math.min(run, shift) > MIN_LEG &&
      walker.next(spot, (way) => (walker.rises(way) ? walker.along(way, run, shift) : null));
    if (!stretch) return null;
    stretches.push(stretch);
    spot = stretch.leg.end;
  }
  return { walker, stretches, shift: spot.beyond(start, side) };
}

/** Takes as much of a detour as gets the body no more than `run` ahead. It gives the share of `run` that this spent. */
export function takeDetour(body: Body, { walker, stretches }: Detour, run: number): number {
  let rest = run;
  for (const { way, leg: whole } of stretches) {
    const isLast = whole.end.beyond(way.spot, walker.forward) >= rest;
    const leg = (isLast && walker.along(way, rest)) || whole;
    const gain = isLast ? rest : Math.max(0, leg.end.beyond(way.spot, walker.forward));
    body.go(leg, gain / rest);
    rest -= gain;
    if (isLast) break;
  }
  return 1 - rest / run;
}
