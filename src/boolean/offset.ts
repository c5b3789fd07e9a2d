import { DEFAULT_SAG, FINEST_SAG } from '../geometry/outlines.js';
import { isRoundArena, negated, placed } from '../geometry/placed.js';
import { coordinate, optionsOf } from '../math/input.js';
import type { AnyShape } from '../shape/any-shape.js';
import { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { flattened, readTolerance } from './flatten.js';
import { grownBy } from './grow.js';
import { cleaned } from './overlay.js';
import { type Join, readJoin } from './pens.js';
import { regionOf } from './result.js';

/** Options of {@link offset}. */
export interface OffsetOptions {
  /** How to go round a corner: `'round'` by default. A miter is cut off beyond four times the distance. */
  readonly join?: Join;
  /** How far an edge may lie from the arc that it stands for. By default 0.5% of the distance, or of the arc's radius if that is less. */
  readonly tolerance?: number;
}

/**
 * The solid grown by a distance, or shrunk by a negative one. So an arena's open space shrinks as
 * its wall grows. A solid that shrinks to nothing gives `Region.EMPTY`. A round shape changes its
 * radius, and is then flattened. An arc never falls short: its edges err away from the solid's old outline.
 *
 * @example
 * ```ts
 * offset(Polygon.rectangle(0, 0, 10, 10), 1, { join: 'miter' }).area; // => 144
 * offset(Polygon.rectangle(0, 0, 10, 10), -5); // => Region.EMPTY
 * offset(new Circle([0, 0], 100), 0.1).bounds.maxX; // => 100.1
 * ```
 */
export function offset(solid: AnyShape, distance: number, options?: OffsetOptions): Region {
  requireShape(solid, 'solid');
  coordinate(distance, 'distance');
  const given = optionsOf(options, ['join', 'tolerance']);
  const [join, tolerance] = [readJoin(given.join), readTolerance(given.tolerance)];
  const toleranceAt = (radius: number): number =>
    tolerance ??
    (Math.max(DEFAULT_SAG * Math.min(radius, Math.abs(distance) || radius), FINEST_SAG * radius) || 1);
  const { figure, offsetX, offsetY, isInverted } = solid;

  // A round shape has no outer corner to join. But the inner corners of a concave one turn into arcs as it shrinks.
  const onlyChangesRadius =
    figure.radius > 0 && (distance >= 0 || figure.isThin || (figure.isConvex && !isInverted));
  const radius = isRoundArena(solid) ? figure.radius - distance : figure.radius + distance;
  if (onlyChangesRadius && radius > 0) {
    const resized = placed(figure.withRadius(radius), offsetX, offsetY, isInverted);
    return regionOf(flattened(resized, toleranceAt(radius), radius > figure.radius ? 'tangents' : 'chords'));
  }
  if (figure.isThin) return isInverted ? Region.ALL : Region.EMPTY;

  // If the shape has to be flattened first, the two steps share the tolerance.
  const share = figure.maxRadius > 0 && !onlyChangesRadius ? 1 / 2 : 1;
  const start = onlyChangesRadius
    ? solid
    : flattened(solid, share * toleranceAt(figure.maxRadius), distance > 0 ? 'tangents' : 'chords');
  const rest = onlyChangesRadius ? radius : distance;
  if (rest === 0) return regionOf(cleaned(start));
  const style = {
    radius: Math.abs(rest),
    join: join === 'round' ? 'tangents' : join,
    tolerance: share * toleranceAt(Math.abs(rest)),
  } as const;
  return regionOf(rest > 0 ? grownBy(start, style) : negated(grownBy(negated(start), style)));
}
