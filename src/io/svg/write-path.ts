import { flattened } from '../../boolean/flatten.js';
import { type Placed, ringsOf, vertexOf } from '../../geometry/placed.js';
import { pairsOf, type Ring } from '../../geometry/ring.js';
import { GeometryError } from '../../math/error.js';
import { notNegative } from '../../math/input.js';
import { Segment } from '../../math/segment.js';
import { Vec2 } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { requireShape } from '../../shape/shape.js';
import { writerOptionsOf } from '../writing.js';

/** Options of {@link toSVGPath}. */
export interface ToSVGPathOptions {
  /** How many digits to keep after the point, from 0 to 100. By default, all that a number needs. */
  readonly decimals?: number;
}

/** How path data shows what it is given. A picture scales points and lengths, and may mirror them. */
export interface Pen {
  point(x: number, y: number): string;
  length(length: number): string;
  readonly mirrors: boolean;
  /** After a move, the `L` may be left out. */
  readonly lineCommand: 'L' | ' ';
}

/** The outline of any shape, with the solid on its left. Circles and capsules have true arcs. */
export function pathData(shape: Placed, pen: Pen): string {
  const { figure, isInverted } = shape;
  if (!figure.isThin) {
    const subpathOf = (ring: Ring): string => {
      const [first, ...rest] = pairsOf(ring).map(([x, y]) => pen.point(x, y));
      return `M${first}${pen.lineCommand}${rest.join(' ')}Z`;
    };
    return ringsOf(flattened(shape)).map(subpathOf).join('');
  }
  const [start, end] = [vertexOf(shape, 0), vertexOf(shape, 2)];
  const isDisc = start.x === end.x && start.y === end.y;
  // The side that has the solid on its left, going from start to end.
  const right = (isDisc ? new Vec2(1, 0) : new Segment(start, end).normal).scale(
    isInverted ? -figure.radius : figure.radius,
  );
  const at = ({ x, y }: Vec2): string => pen.point(x, y);
  const radius = pen.length(figure.radius);
  const arcTo = (point: Vec2): string =>
    `A${radius} ${radius} 0 0 ${+(isInverted === pen.mirrors)} ${at(point)}`;
  const lineTo = (point: Vec2): string => (isDisc ? '' : `L${at(point)}`);
  return `M${at(start.add(right))}${lineTo(end.add(right))}${arcTo(end.subtract(right))}${lineTo(start.subtract(right))}${arcTo(start.add(right))}Z`;
}

/**
 * The outline of a shape as path data, for a `<path>` or a `Path2D`. A fill covers the bounded side,
 * so for an unbounded solid it covers the open space. Circles and capsules have true arcs, and any
 * other inflated shape has chords.
 *
 * @example
 * ```ts
 * toSVGPath(Polygon.rectangle(0, 0, 4, 3)); // => M0 0L4 0 4 3 0 3Z
 * toSVGPath(new Circle([0, 0], 2 / 3), { decimals: 1 }); // => M0.7 0A0.7 0.7 0 0 1 -0.7 0A0.7 0.7 0 0 1 0.7 0Z
 * ```
 */
export function toSVGPath(solid: AnyShape, options?: ToSVGPathOptions): string;
/** With no options it can be passed to `map`. */
export function toSVGPath(solid: AnyShape): string;
export function toSVGPath(solid: AnyShape, options?: ToSVGPathOptions): string {
  requireShape(solid, 'solid');
  const { decimals } = writerOptionsOf(options);
  if (decimals !== undefined && !(Number.isInteger(notNegative(decimals, 'decimals')) && decimals <= 100))
    throw new GeometryError('out-of-range', `decimals is ${decimals}. Give a whole number from 0 to 100.`);
  const length = (value: number): string =>
    String(decimals === undefined ? value : Number(value.toFixed(decimals)));
  return pathData(solid, {
    point: (x, y) => `${length(x)} ${length(y)}`,
    length,
    mirrors: false,
    lineCommand: 'L',
  });
}
