import { readAll } from '../geometry/budget.js';
import { chordCount, DEFAULT_SAG } from '../geometry/outlines.js';
import { dropRepeats, type Points, readPoints, tooManyVertices } from '../geometry/ring.js';
import { GeometryError } from '../math/error.js';
import { coordinate, isIterable, notNegative, oneOf, optionsOf, positive, wrongType } from '../math/input.js';
import { GRID_SCALE, MAX_VERTICES } from '../math/tolerance.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { clip, type FillRule, type Join, rawOutlines, toGrid } from './clipper.js';
import { douglasPeucker } from './douglas-peucker.js';
import { flattened, offsetSolid } from './flatten.js';
import { regionOf } from './result.js';
import { operandOf } from './sets.js';

/** Options of {@link offset}. */
export interface OffsetOptions {
  /** How to go round a corner: `'round'` by default. A miter is cut off beyond four times the distance. */
  readonly join?: Join;
  /** How far a round join may lie from the true arc. By default 0.5% of the distance. */
  readonly tolerance?: number;
}

/** Options of {@link repair}. */
export interface RepairOptions {
  /** Which parts are solid: `'nonzero'` by default, as in SVG. */
  readonly fillRule?: FillRule;
}

export function readFillRule(fillRule: unknown = 'nonzero'): FillRule {
  return oneOf(fillRule, 'fillRule', ['nonzero', 'evenodd']);
}

/**
 * The solid grown by a distance, or shrunk by a negative one. So an arena's open space shrinks as
 * its wall grows. A solid that shrinks to nothing gives `Region.EMPTY`.
 *
 * @example
 * ```ts
 * offset(Polygon.rectangle(0, 0, 10, 10), 1, { join: 'miter' }).area; // => 144
 * offset(Polygon.rectangle(0, 0, 10, 10), -5); // => Region.EMPTY
 * ```
 */
export function offset(solid: AnyShape, distance: number, options?: OffsetOptions): Region {
  requireShape(solid, 'solid');
  const radius = Math.abs(coordinate(distance, 'distance'));
  const { join = 'round', tolerance = radius * DEFAULT_SAG || 1 } = optionsOf(options);
  oneOf(join, 'join', ['round', 'miter', 'bevel']);
  if (chordCount(radius, positive(tolerance, 'tolerance')) > MAX_VERTICES && join === 'round')
    throw tooManyVertices('A circle at this tolerance');
  return offsetSolid(flattened(solid), distance, join, tolerance);
}

/**
 * The solid with fewer vertices. No dropped vertex lies more than `tolerance` from the loop that
 * is left of it, and a loop that is thinner than that may vanish.
 *
 * @example
 * ```ts
 * simplify(Polygon.solid([0, 0, 5, 0.1, 10, 0, 10, 10, 0, 10]), 0.5).loops[0].vertices.length; // => 4
 * ```
 */
export function simplify(solid: AnyShape, tolerance: number): Region {
  const { rings, isInverted } = operandOf(solid, 'solid');
  const steps = notNegative(tolerance, 'tolerance') * GRID_SCALE;
  return regionOf(
    clip(
      'union',
      rings.map((ring) => douglasPeucker(ring, steps)),
      [],
    ),
    isInverted,
  );
}

/**
 * A polyline as a solid of some width, with round joins and ends cut square at its end points. One
 * that ends where it starts is a closed band.
 *
 * @example
 * ```ts
 * stroke([0, 0, 10, 0], 2).bounds; // => Bounds([0, 10] × [-1, 1])
 * ```
 */
export function stroke(points: Points, width: number): Region {
  const given = toGrid(readPoints(points, 'points'));
  const radius = coordinate(positive(width, 'width'), 'width') / 2;
  const isClosed = given[0] === given.at(-2) && given[1] === given.at(-1);
  const line = dropRepeats(given);
  if (line.length < 4)
    throw new GeometryError(
      'degenerate',
      'points has fewer than two distinct points. Give a line that goes somewhere.',
    );
  const outlines = rawOutlines(
    [line],
    isClosed && line.length > 4 ? 'closed' : 'open',
    radius,
    'round',
    radius * DEFAULT_SAG,
  );
  return regionOf(
    clip(
      'union',
      outlines.map(({ ring }) => ring),
      [],
    ),
    false,
  );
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
  const fillRule = readFillRule(optionsOf(options).fillRule);
  const onGrid = readAll(
    rings,
    'rings',
    (ring, i) => toGrid(readPoints(ring, `rings[${i}]`)),
    (ring) => ring.length / 2,
  );
  return regionOf(clip('union', onGrid, [], fillRule), false);
}
