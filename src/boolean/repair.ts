import { readAll } from '../geometry/budget.js';
import { type Points, readPoints } from '../geometry/ring.js';
import { isIterable, oneOf, optionsOf, wrongType } from '../math/input.js';
import type { Region } from '../shape/region.js';
import { type FillRule, overlay } from './clipper.js';
import { toGrid } from './grid.js';
import { regionOf } from './result.js';

/** Options of {@link repair}. */
export interface RepairOptions {
  /** Which parts are solid: `'nonzero'` by default, as in SVG. */
  readonly fillRule?: FillRule;
}

export function readFillRule(fillRule: unknown = 'nonzero'): FillRule {
  return oneOf(fillRule, 'fillRule', ['nonzero', 'evenodd']);
}

/**
 * A valid region from any rings, even ones that cross themselves or each other.
 *
 * @example
 * ```ts
 * repair([[0, 0, 10, 10, 10, 0, 0, 10]]).loops.length; // => 2
 * ```
 */
export function repair(rings: Iterable<Points>, options?: RepairOptions): Region {
  if (!isIterable(rings)) throw wrongType('rings', 'a list of lists of points', rings);
  const fillRule = readFillRule(optionsOf(options, ['fillRule']).fillRule);
  const given = readAll(
    rings,
    'rings',
    (ring, i) => readPoints(ring, `rings[${i}]`),
    (ring) => ring.length / 2,
  );
  if (given.length > 1 && given.every((ring) => ring.length === 2))
    throw new TypeError(
      'rings must be a list of rings, but is a list of points. For one ring, write repair([points]).',
    );
  const onGrid = given.map(toGrid);
  return regionOf(overlay('union', onGrid, [], fillRule), false);
}
