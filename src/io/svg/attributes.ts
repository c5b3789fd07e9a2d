// The values of SVG's attributes. One that cannot be read is a `TypeError`, which the reader gives a place.
import type { XmlElement } from '@rgrove/parse-xml';
import { describe } from '../../math/input.js';
import { Vec2, type XY } from '../../math/vec2.js';
import type { Matrix } from '../../shape/placement.js';
import { composed, IDENTITY } from '../matrix.js';
import { NUMBER } from './path-data.js';

/** User units in each absolute unit of CSS. */
const UNITS = new Map(
  Object.entries({ '': 1, px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6, pt: 96 / 72, pc: 16 }),
);

const LENGTH = new RegExp(`^(${NUMBER.source})([a-z%]*)$`, 'i');

function unreadable(name: string, text: string, wanted: string): TypeError {
  return new TypeError(`Its ${name} is ${describe(text)}. Give ${wanted}.`);
}

/** A length in user units, or `undefined` if it is not given. A percentage is of `whole`. */
export function lengthIn({ attributes }: XmlElement, name: string, whole: number): number | undefined {
  const text = (attributes[name] ?? '').trim();
  if (text === '' || text === 'auto') return undefined;
  const [, number = '', unit = '?'] = LENGTH.exec(text) ?? [];
  const scale = unit === '%' ? whole / 100 : UNITS.get(unit.toLowerCase());
  if (scale === undefined) throw unreadable(name, text, 'a number, with px, mm, cm, in, pt, pc or % at most');
  return Number(number) * scale;
}

export function numbersIn(text: string, name: string): number[] {
  const numbers = new RegExp(NUMBER, 'gi');
  if (/[^\s,]/.test(text.replace(numbers, ''))) throw unreadable(name, text, 'a list of numbers');
  return Array.from(text.matchAll(numbers), ([number]) => Number(number));
}

/** The declarations of an element's inline style, by property. */
export function inlineStyleOf({ attributes }: XmlElement): Map<string, string> {
  const declarations = (attributes.style ?? '').replace(/\/\*[^]*?(?:\*\/|$)/g, '').split(';');
  return new Map(
    declarations.map((declaration) => {
      const [property, value = ''] = declaration.split(':', 2);
      return [property.trim().toLowerCase(), value.replace(/!important/i, '').trim()];
    }),
  );
}

function shift(e: number, f: number): Matrix {
  return { ...IDENTITY, e, f };
}

function turn(degrees: number): Vec2 {
  return Vec2.fromAngle((degrees / 180) * Math.PI);
}

function stepOf(name: string, values: number[]): Matrix | null {
  const [a, b, c, d, e, f] = values;
  const { x: cos, y: sin } = turn(values.at(0) ?? 0);
  const rotation = { ...IDENTITY, a: cos, b: sin, c: -sin, d: cos };
  switch (`${name} ${values.length}`) {
    case 'matrix 6':
      return { a, b, c, d, e, f };
    case 'translate 1':
    case 'translate 2':
      return shift(a, values.at(1) ?? 0);
    case 'scale 1':
    case 'scale 2':
      return { ...IDENTITY, a, d: values.at(1) ?? a };
    case 'rotate 1':
      return rotation;
    case 'rotate 3':
      return composed(composed(shift(b, c), rotation), shift(-b, -c));
    case 'skewX 1':
      return { ...IDENTITY, c: sin / cos };
    case 'skewY 1':
      return { ...IDENTITY, b: sin / cos };
    default:
      return null;
  }
}

export function transformOf({ attributes: { transform = '' } }: XmlElement): Matrix {
  let matrix = IDENTITY;
  const steps = transform.trim() === 'none' ? [] : transform.split(')').filter((step) => /[^\s,]/.test(step));
  for (const text of steps) {
    const [, name = '', values = ''] = /^[\s,]*(\w+)\s*\(([^]*)$/.exec(text) ?? [];
    const step = stepOf(name, numbersIn(values, 'transform'));
    if (!step)
      throw unreadable(
        'transform',
        transform,
        'matrix, translate, scale, rotate, skewX or skewY, with its numbers',
      );
    matrix = composed(matrix, step);
  }
  return matrix;
}

/** The size that percentages refer to, and how its coordinates go to those around it. */
export interface Viewport {
  readonly size: XY;
  readonly matrix: Matrix;
}

/** That of an `svg` or a `symbol`, which is drawn at some size. */
export function viewportOf({ attributes }: XmlElement, size: XY): Viewport {
  const { viewBox = '', preserveAspectRatio = '' } = attributes;
  const box = numbersIn(viewBox, 'viewBox');
  if (box.length === 0) return { size, matrix: IDENTITY };
  const [x, y, width, height] = box;
  if (box.length !== 4 || width <= 0 || height <= 0)
    throw unreadable('viewBox', viewBox, 'x, y, and a positive width and height');
  let [a, d] = [size.x / width, size.y / height];
  if (!preserveAspectRatio.includes('none'))
    a = d = (preserveAspectRatio.includes('slice') ? Math.max : Math.min)(a, d);
  const shareOn = (axis: string): number =>
    preserveAspectRatio.includes(`${axis}Min`) ? 0 : preserveAspectRatio.includes(`${axis}Max`) ? 1 : 0.5;
  const e = shareOn('x') * (size.x - a * width) - a * x;
  const f = shareOn('Y') * (size.y - d * height) - d * y;
  return { size: { x: width, y: height }, matrix: { a, b: 0, c: 0, d, e, f } };
}
