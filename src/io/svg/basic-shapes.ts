// The outlines of SVG's shapes, by the paths that its specification gives for them.
import type { XmlElement } from '@rgrove/parse-xml';
import { lengthOf } from '../../math/portable.js';
import type { XY } from '../../math/vec2.js';
import { lengthIn } from './attributes.js';

function roundedBox(x: number, y: number, width: number, height: number, rx: number, ry: number): string {
  if (width <= 0 || height <= 0) return '';
  const [right, bottom] = [x + width, y + height];
  const corner = `A${rx} ${ry} 0 0 1`;
  const top = `M${x + rx} ${y}H${right - rx}${corner} ${right} ${y + ry}`;
  return `${top}V${bottom - ry}${corner} ${right - rx} ${bottom}H${x + rx}${corner} ${x} ${bottom - ry}V${y + ry}${corner} ${x + rx} ${y}`;
}

function ellipse(x: number, y: number, rx: number, ry: number): string {
  if (rx <= 0 || ry <= 0) return '';
  const quarter = `A${rx} ${ry} 0 0 1`;
  return `M${x + rx} ${y}${quarter} ${x} ${y + ry}${quarter} ${x - rx} ${y}${quarter} ${x} ${y - ry}${quarter} ${x + rx} ${y}`;
}

/** The path data of an element, or `null` if it is no shape. Percentages are of `viewport`. */
export function pathDataOf(element: XmlElement, name: string, viewport: XY): string | null {
  const { d = '', points = '' } = element.attributes;
  const across = (key: string): number => lengthIn(element, key, viewport.x) ?? 0;
  const down = (key: string): number => lengthIn(element, key, viewport.y) ?? 0;
  /** Each radius stands in for the other. */
  const radii = (): number[] => {
    const [rx, ry] = [lengthIn(element, 'rx', viewport.x), lengthIn(element, 'ry', viewport.y)];
    return [Math.max(0, rx ?? ry ?? 0), Math.max(0, ry ?? rx ?? 0)];
  };
  switch (name) {
    case 'path':
      return d;
    case 'line':
      return '';
    case 'polygon':
    case 'polyline':
      return points.trim() && `M${points}`;
    case 'circle': {
      const radius = lengthIn(element, 'r', lengthOf(viewport.x, viewport.y) / Math.SQRT2) ?? 0;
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
      return null;
  }
}
