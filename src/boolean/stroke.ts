import { Figure } from '../geometry/figure.js';
import { DEFAULT_SAG } from '../geometry/outlines.js';
import { type Placed, placed, POINT } from '../geometry/placed.js';
import { type Points, readPoints, reversed, type Ring, tooFewPoints } from '../geometry/ring.js';
import { coordinate, flag, oneOf, optionsOf, positive } from '../math/input.js';
import { lengthOf } from '../math/portable.js';
import { STRAIGHT_DISTANCE } from '../math/tolerance.js';
import type { Region } from '../shape/region.js';
import { flattened, readTolerance } from './flatten.js';
import { strokedBy } from './grow.js';
import { type DiscJoin, type Join, readJoin } from './pens.js';
import { regionOf } from './result.js';
import { unite } from './unite.js';

/** Options of {@link stroke}. */
export interface StrokeOptions {
  /** `'flat'`, the default, stops at the end point. `'round'` and `'square'` go on by half the width. */
  readonly cap?: 'flat' | 'round' | 'square';
  /** How to go round a corner: `'round'` by default. A miter is cut off beyond twice the width. */
  readonly join?: Join;
  /** Whether the last point leads back to the first. By default, a line that ends where it starts is closed. */
  readonly closed?: boolean;
  /** How far an edge may lie from the arc that it stands for. By default 0.25% of the width. */
  readonly tolerance?: number;
}

/** How a line is drawn. Lengths are in the user's units. */
export interface Brush extends Required<Omit<StrokeOptions, 'closed'>> {
  readonly radius: number;
  /** SVG's miter limit, in place of the usual one: a miter that is longer than this many widths becomes a bevel. */
  readonly bevelsBeyond?: number;
}

/** A line to draw: its points as x, y, x, y…, of which there is one at least. */
export interface StrokedLine {
  readonly points: readonly number[];
  readonly isClosed: boolean;
}

const CAPS = { flat: 'bevel', round: 'chords', square: 'square' } as const;

/**
 * A polyline as a solid of some width. One point with a round cap is a disc.
 *
 * @example
 * ```ts
 * stroke([0, 0, 10, 0], 2).bounds; // => Bounds([0, 10] × [-1, 1])
 * stroke([0, 0, 10, 0], 2, { cap: 'round' }).bounds; // => Bounds([-1, 11] × [-1, 1])
 * stroke([0, 0, 10, 0, 10, 10, 0, 10], 2, { closed: true, join: 'miter' }).area; // => 80
 * ```
 */
export function stroke(points: Points, width: number, options?: StrokeOptions): Region {
  const line = withoutRepeats(readPoints(points, 'points'));
  const radius = coordinate(positive(width, 'width'), 'width') / 2;
  const given = optionsOf(options, ['cap', 'join', 'closed', 'tolerance']);
  const { cap = 'flat', closed = endsAtStart(line) } = given;
  const brush = {
    radius,
    cap: oneOf(cap, 'cap', ['flat', 'round', 'square']),
    join: readJoin(given.join),
    tolerance: readTolerance(given.tolerance) ?? radius * DEFAULT_SAG,
  };
  if (line.length < (cap === 'flat' ? 4 : 2)) throw tooFewPoints('points');
  return regionOf(strokeLines([{ points: line, isClosed: flag(closed, 'closed') }], brush));
}

/** All that a brush paints along some lines. */
export function strokeLines(
  lines: readonly StrokedLine[],
  { radius, cap, join, tolerance, bevelsBeyond }: Brush,
): Placed {
  const rings: Ring[] = [];
  const dots: Placed[] = [];
  const caps = new Map<number, DiscJoin>();
  let count = 0;
  for (const { points, isClosed } of lines) {
    const line = withoutRepeats(points);
    if (isClosed && line.length > 2 && endsAtStart(line)) line.length -= 2;
    if (line.length === 2) {
      if (cap !== 'flat') dots.push(dotAt(line[0], line[1], radius, cap, tolerance));
      continue;
    }
    // A closed line is two rings, one for each side. An open one is one ring, which turns round at its ends.
    const back = reversed(line);
    if (!isClosed) caps.set(count, CAPS[cap]).set(count + line.length / 2 - 1, CAPS[cap]);
    for (const ring of isClosed ? [line, back] : [line.concat(back.slice(4))]) {
      rings.push(ring);
      count += ring.length / 2;
    }
  }
  const style = { radius, join: join === 'round' ? 'chords' : join, tolerance, bevelsBeyond, caps } as const;
  const painted = strokedBy(placed(Figure.ofRings(rings), 0, 0), style);
  return dots.length > 0 ? unite([painted, ...dots]) : painted;
}

/** Points that the algebra would weld are one, as the direction between them is mere rounding. */
function withoutRepeats(points: readonly number[]): number[] {
  const line = points.slice(0, 2);
  for (let i = 2; i < points.length; i += 2)
    if (
      lengthOf(points[i] - line[line.length - 2], points[i + 1] - line[line.length - 1]) > STRAIGHT_DISTANCE
    )
      line.push(points[i], points[i + 1]);
  return line;
}

function endsAtStart(line: readonly number[]): boolean {
  return lengthOf(line[0] - line[line.length - 2], line[1] - line[line.length - 1]) <= STRAIGHT_DISTANCE;
}

/** The two caps of a line that has no length. */
function dotAt(x: number, y: number, radius: number, cap: 'round' | 'square', tolerance: number): Placed {
  if (cap === 'square') return placed(Figure.box(2 * radius, 2 * radius), x - radius, y - radius);
  return flattened(placed(POINT.withRadius(radius), x, y), tolerance);
}
