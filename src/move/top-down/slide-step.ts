// The general path of a top-down step, which crowds use too.
import { extentOf } from '../../geometry/measures.js';
import type { Placed } from '../../geometry/placed.js';
import { Vec2, type XY } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { placedShapeOf, shiftBetween } from '../start/out-of-walls.js';
import type { MoveStart, StartOptions } from '../start/start-move.js';
import { slideAmong } from './slide-among.js';
import type { Slider } from './slider.js';

/** The options for starting a step that makes a move. */
export function startOptionsOf(
  shape: Placed,
  move: Vec2,
  { dt, turn, pivot, maxPushOut }: Pick<StartOptions, 'dt' | 'turn' | 'pivot' | 'maxPushOut'>,
): StartOptions {
  const reach = Math.abs(move.x) + Math.abs(move.y);
  const margin = Math.min(move.length, 1.5 * extentOf(shape.figure));
  return { dt, turn, pivot, maxPushOut, heading: move, reach, margin };
}

/** Slides a body that has started its step to the end of that step. `moved` is from where it started. */
export function slideFrom(
  { shape, body, timeline }: MoveStart,
  slider: Slider,
): { shape: Shape; moved: XY; trapped: boolean } {
  if (!body) return { shape, moved: Vec2.ZERO, trapped: true };
  body.reportSensors();
  if (timeline) {
    const trapped = !slideAmong(timeline, slider);
    return { shape: timeline.shape, moved: shiftBetween(shape, timeline.shape), trapped };
  }
  slider.move(body);
  return { shape: placedShapeOf(shape, body), moved: body.location, trapped: false };
}
