// The outlines of SVG's shapes, by the paths that its specification gives for them.
import { lengthOf } from '../../math/portable.js';
import type { XY } from '../../math/vec2.js';
import { type Attributes, lengthIn } from './attributes.js';

function roundedBox(x: number, y: number, width: number, height: number, rx: number, ry: number): string {
  if (width <= 0 || height <= 0) return '';
  const [right, bottom] = [x + width, y + height];
  const corner = `A${rx} ${ry} 0 0 1`;
  const top = `M${x + rx} ${y}H${right - rx}${corner} ${right} ${y + ry}`;
  return `${top}V${bottom - ry}${corner} ${right - rx} ${bottom}H${x + rx}${corner} ${x} ${bottom - ry}V${y + ry}${corner} ${x + rx} ${y}Z`;
}

function ellipse(x: number, y: number, rx: number, ry: number): string {
  if (rx <= 0 || ry <= 0) return '';
  const quarter = `A${rx} ${ry} 0 0 1`;
  return `M${x + rx} ${y}${quarter} ${x} ${y + ry}${quarter} ${x - rx} ${y}${quarter} ${x} ${y - ry}${quarter} ${x + rx} ${y}Z`;
}

/** What a percentage is of, for a length that has no direction. */
export function diagonalOf({ x, y }: XY): number {
  return lengthOf(x, y) / Math.SQRT2;
}

export const SHAPES = ['path', 'line', 'polygon', 'polyline', 'circle', 'ellipse', 'rect'];

/** The path data of an element whose name is in `SHAPES`. Percentages are of `viewport`. */
export function pathDataOf(attributes: Attributes, name: string, viewport: XY): string {
  const { d = '', points = '' } = attributes;
  const across = (key: string): number => lengthIn(attributes, key, viewport.x) ?? 0;
  const down = (key: string): number => lengthIn(attributes, key, viewport.y) ?? 0;
  /** Each radius stands in for the other, if that is missing or negative. */
  const radii = (): number[] => {
    const given = [lengthIn(attributes, 'rx', viewport.x), lengthIn(attributes, 'ry', viewport.y)];
    const [rx, ry] = given.map((radius = -1) => (radius < 0 ? undefined : radius));
    return [rx ?? ry ?? 0, ry ?? rx ?? 0];
  };
  switch (name) {
    case 'line':
      return `M${across('x1')} ${down('y1')}L${across('x2')} ${down('y2')}`;
    case 'polygon':
    case 'polyline':
      return points.trim() && `M${points}`;
    case 'circle': {
      const radius = lengthIn(attributes, 'r', diagonalOf(viewport)) ?? 0;
      return ellipse(across('cx'), down('cy'), radius, radius);
    }
    case 'ellipse': {
      const [rx, ry] = radii();
      return ellipse(across('cx'), down('cy'), rx, ry);
    }
    case 'rect': {
      const [width, height, [rx, ry]] = [across('width'), down('height'), radii()];
      const scale = rx > 0 && ry > 0 ? 1 : 0;
      return roundedBox(
        across('x'),
        down('y'),
        width,
        height,
        scale * Math.min(rx, width / 2),
        scale * Math.min(ry, height / 2),
      );
    }
    default:
      // In a style, path data is wrapped in a function.
      return /^path\(\s*(['"])([^]*)\1\s*\)$/.exec(d)?.[2] ?? d;
  }
}
