import { readAll } from '../geometry/budget.js';
import { type Points, readPoints, type Ring } from '../geometry/ring.js';
import { isIterable, oneOf, optionsOf, wrongType } from '../math/input.js';
import type { Region } from '../shape/region.js';
import type { Lines } from './graph/lines.js';
import { overlay, tryOverlay, type WindingRule } from './overlay.js';
import { regionOf } from './result.js';
import { unite } from './unite.js';

/** Which parts of some rings are filled, by how often they wind round them. */
export type FillRule = 'nonzero' | 'evenodd';

const FILL_RULES: Record<FillRule, WindingRule> = {
  nonzero: (winding) => winding !== 0,
  evenodd: (winding) => winding % 2 !== 0,
};

/** Rings that meet more often than this, for each of their vertices, lie in a pile. */
const MAX_MEETINGS_PER_VERTEX = 2;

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
  const draw = (some: Ring[]) => (lines: Lines) => {
    for (const ring of some) lines.addLine(ring, 1, true);
  };
  const filled = tryOverlay(draw(given), FILL_RULES[fillRule], MAX_MEETINGS_PER_VERTEX);
  if (filled) return regionOf(filled);
  // Where no two rings can wind opposite ways, the nonzero rule gives their union, which need not find the crossings that are hidden.
  const windsNowhere = (sign: number): boolean =>
    given.every((ring) => overlay(draw([ring]), (winding) => sign * winding > 0).figure.isEmpty);
  const isUnion = fillRule === 'nonzero' && given.length > 1 && (windsNowhere(-1) || windsNowhere(1));
  return regionOf(
    isUnion
      ? unite(given.map((ring) => overlay(draw([ring]), FILL_RULES.nonzero)))
      : overlay(draw(given), FILL_RULES[fillRule]),
  );
}
