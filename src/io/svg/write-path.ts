import { flattened, readTolerance } from '../../boolean/flatten.js';
import { groupIslands } from '../../geometry/islands.js';
import { movedBy, normalOf, type Placed, ringsOf, vertexOf } from '../../geometry/placed.js';
import { pairsOf, reversed, type Ring } from '../../geometry/ring.js';
import { optionsOf, wholeNumber } from '../../math/input.js';
import { Segment } from '../../math/segment.js';
import { Vec2 } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { requireShape } from '../../shape/shape.js';

/** Options of {@link toSVGPath}. */
export interface ToSVGPathOptions {
  /** How far a chord may lie from the arc of an inflated concave shape. By default 0.5% of the radius. */
  readonly tolerance?: number;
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

/** The outline of any shape, with the solid on its left. Convex round shapes have true arcs. */
export function pathData(shape: Placed, pen: Pen, tolerance?: number): string {
  const { figure, isInverted } = shape;
  if (figure.isThin) return capsuleData(shape, pen);
  if (figure.radius > 0 && figure.isConvex && !isInverted) return roundedData(shape, pen);
  const subpathOf = (ring: Ring): string => {
    const [first, ...rest] = pairsOf(ring).map(([x, y]) => pen.point(x, y));
    return `M${first}${pen.lineCommand}${rest.join(' ')}Z`;
  };
  // Each outline is followed at once by its holes, as PixiJS gives a hole to the outline just before it.
  const rings = groupIslands(ringsOf(movedBy(flattened(shape, tolerance), 0, 0)), false).bounded.flat();
  return rings.map((ring) => subpathOf(isInverted ? reversed(ring) : ring)).join('');
}

/** An arc command up to its end point. It turns left, or right if the shape is inside-out. */
function arcCommand({ figure, isInverted }: Placed, pen: Pen): string {
  const radius = pen.length(figure.radius);
  return `A${radius} ${radius} 0 0 ${+(isInverted === pen.mirrors)} `;
}

function roundedData(shape: Placed, pen: Pen): string {
  const { figure } = shape;
  const beside = (vertex: number, edge: number): string => {
    const { x, y } = vertexOf(shape, vertex).add(normalOf(shape, edge).scale(figure.radius));
    return pen.point(x, y);
  };
  let data = `M${beside(0, 0)}`;
  for (let edge = 0; edge < figure.edgeCount; edge++) {
    const next = figure.nextEdge(edge);
    const [from, to] = [beside(next, edge), beside(next, next)];
    data += from === to ? `L${from}` : `L${from}${arcCommand(shape, pen)}${to}`;
  }
  return `${data}Z`;
}

function capsuleData(shape: Placed, pen: Pen): string {
  const { figure, isInverted } = shape;
  const [start, end] = [vertexOf(shape, 0), vertexOf(shape, 2)];
  const isDisc = start.x === end.x && start.y === end.y;
  // The side that has the solid on its left, going from start to end.
  const right = (isDisc ? new Vec2(1, 0) : new Segment(start, end).normal).scale(
    isInverted ? -figure.radius : figure.radius,
  );
  const at = ({ x, y }: Vec2): string => pen.point(x, y);
  const arcTo = (point: Vec2): string => arcCommand(shape, pen) + at(point);
  const lineTo = (point: Vec2): string => (isDisc ? '' : `L${at(point)}`);
  return `M${at(start.add(right))}${lineTo(end.add(right))}${arcTo(end.subtract(right))}${lineTo(start.subtract(right))}${arcTo(start.add(right))}Z`;
}

/**
 * The outline of a shape as path data, for a `<path>` or a `Path2D`. A fill covers the bounded side,
 * so for an unbounded solid it covers the open space. Circles, capsules and inflated convex shapes have
 * true arcs. Any other inflated shape has chords.
 *
 * @example
 * ```ts
 * toSVGPath(Polygon.rectangle(0, 0, 4, 3)); // => M0 0L4 0 4 3 0 3Z
 * toSVGPath(new Circle([0, 0], 2 / 3), { decimals: 1 }); // => M0.7 0A0.7 0.7 0 0 1 -0.7 0A0.7 0.7 0 0 1 0.7 0Z
 * ```
 */
export function toSVGPath(solid: AnyShape, options?: ToSVGPathOptions): string {
  requireShape(solid, 'solid');
  const { decimals, tolerance } = optionsOf(options, ['decimals', 'tolerance']);
  if (decimals !== undefined) wholeNumber(decimals, 'decimals', 0, 100);
  const length = (value: number): string =>
    String(decimals === undefined ? value : Number(value.toFixed(decimals)));
  const point = (x: number, y: number): string => `${length(x)} ${length(y)}`;
  return pathData(solid, { point, length, mirrors: false, lineCommand: 'L' }, readTolerance(tolerance));
}
