import { DEFAULT_SAG } from '../geometry/outlines.js';
import {
  dropRepeats,
  type Points,
  readPoints,
  type Ring,
  shiftedRing,
  tooFewPoints,
} from '../geometry/ring.js';
import { coordinate, flag, oneOf, optionsOf, positive } from '../math/input.js';
import { GRID_SCALE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import type { Region } from '../shape/region.js';
import { type Join, rawOutlines, readJoin } from './clipper.js';
import { discRing, readTolerance, requireFewChords } from './flatten.js';
import { uniteInOrder } from './fold.js';
import { toGrid } from './grid.js';
import { regionOf } from './result.js';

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

/** How many segments the clipper takes at once. On a fine curve, the concave joins of all of them may cross. */
const SEGMENTS_AT_ONCE = 16;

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
  const line = toGrid(readPoints(points, 'points'));
  const radius = coordinate(positive(width, 'width'), 'width') / 2;
  const {
    cap = 'flat',
    join,
    closed = endsAtStart(line),
    tolerance,
  } = optionsOf(options, ['cap', 'join', 'closed', 'tolerance']);
  const brush = {
    radius,
    cap: oneOf(cap, 'cap', ['flat', 'round', 'square']),
    join: readJoin(join),
    tolerance: readTolerance(tolerance) ?? radius * DEFAULT_SAG,
  };
  if (dropRepeats(line.slice()).length < (cap === 'flat' ? 4 : 2)) throw tooFewPoints('points');
  return regionOf(uniteInOrder(strokeParts(line, flag(closed, 'closed'), brush)), false);
}

/** Overlapping shapes that make up the stroke of a line, which is on the grid and has a point at least. */
export function strokeParts(given: Ring, isClosed: boolean, brush: Brush): Ring[][] {
  const { radius, cap, join, tolerance } = brush;
  if (join === 'round' || cap === 'round') requireFewChords(radius, tolerance);
  const line = dropRepeats(given.slice());
  if (line.length === 2)
    return cap === 'flat' ? [] : [1, -1].map((way) => [capOf(line, new Vec2(way, 0), radius, brush)]);

  const isLoop = isClosed && line.length > 4;
  // A loop goes over its first segment again, to join there.
  if (isLoop) line.push(...line.slice(0, 4));
  else if (!isClosed && endsAtStart(given)) line.push(line[0], line[1]);
  const parts: Ring[][] = [];
  for (let at = 0; at + 4 <= line.length; at += 2 * SEGMENTS_AT_ONCE) {
    const stretch = line.slice(at, at + 2 * SEGMENTS_AT_ONCE + 4);
    parts.push(
      rawOutlines([stretch], 'open', radius, join, tolerance, brush.bevelsBeyond).map(({ ring }) => ring),
    );
  }
  if (isLoop || cap === 'flat') return parts;
  const capAt = (end: number, neighbour: number): Ring[] => {
    const way = new Vec2(line[end] - line[neighbour], line[end + 1] - line[neighbour + 1]);
    return [capOf(line.slice(end), way.normalize(), way.length / GRID_SCALE / 2, brush)];
  };
  return [capAt(0, 2), ...parts, capAt(line.length - 2, line.length - 4)];
}

function endsAtStart(line: Ring): boolean {
  return line[0] === line.at(-2) && line[1] === line.at(-1);
}

/** The cap ahead of a point, along a unit vector. A tail reaches back into the stroke, so that rounding leaves no crack. */
function capOf([x, y]: Ring, ahead: Vec2, room: number, { radius, cap, tolerance }: Brush): Ring {
  const right = new Vec2(ahead.y, -ahead.x);
  const at = (forward: number, aside: number): Ring => [
    forward * ahead.x + aside * right.x,
    forward * ahead.y + aside * right.y,
  ];
  const disc = cap === 'round' ? discRing(radius, right, tolerance, 'chords') : null;
  const outline =
    disc?.slice(0, disc.length / 2 + 2) ??
    [at(0, radius), at(radius, radius), at(radius, -radius), at(0, -radius)].flat();
  return shiftedRing(toGrid(outline.concat(at(-Math.min(room, radius / 2), 0))), x, y);
}
