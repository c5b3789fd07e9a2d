// The values of SVG's attributes. One that cannot be read is a `TypeError`, which the reader gives a place.
import { describe } from '../../math/input.js';
import { MAX_COORDINATE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Matrix } from '../../shape/placement.js';
import { composed, IDENTITY } from '../matrix.js';
import { NUMBER } from './path-data.js';

/** User units in each absolute unit of CSS. */
const UNITS = new Map(
  Object.entries({ '': 1, px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6, pt: 96 / 72, pc: 16 }),
);

/** Millimetres in each physical unit. */
const MILLIMETRES = new Map(
  Object.entries({ in: 25.4, cm: 10, mm: 1, q: 0.25, pt: 25.4 / 72, pc: 25.4 / 6 }),
);

export type Attributes = Readonly<Partial<Record<string, string>>>;

const LENGTH = new RegExp(`^(${NUMBER.source})([a-z%]*)$`, 'i');

export function unreadable(name: string, text: string, wanted: string): TypeError {
  return new TypeError(`Its ${name} is ${describe(text)}. Give ${wanted}.`);
}

/** A length in user units, or `undefined` if it is not given. A percentage is of `whole`. */
export function lengthIn(attributes: Attributes, name: string, whole: number): number | undefined {
  const text = (attributes[name] ?? '').trim();
  if (text === '' || text === 'auto') return undefined;
  const [, number = '', unit = '?'] = LENGTH.exec(text) ?? [];
  const scale = unit === '%' ? whole / 100 : UNITS.get(unit.toLowerCase());
  if (scale === undefined) throw unreadable(name, text, 'a number, with px, mm, cm, in, pt, pc or % at most');
  if (!(Math.abs(Number(number) * scale) <= MAX_COORDINATE))
    throw unreadable(name, text, 'a length within ±1e9');
  return Number(number) * scale;
}

/** A positive length in millimetres, or `undefined` if it is not given in an absolute unit. `pixel` is the size of a pixel. */
export function millimetresIn(text = '', pixel: number): number | undefined {
  const [, number = '', unit = '?'] = LENGTH.exec(text.trim()) ?? [];
  const name = unit.toLowerCase();
  const length = Number(number) * (MILLIMETRES.get(name) ?? (UNITS.has(name) ? pixel : 0));
  return length > 0 && length < Infinity ? length : undefined;
}

export function numbersIn(text: string, name: string): number[] {
  const numbers = new RegExp(NUMBER, 'gi');
  if (/[^\s,]/.test(text.replace(numbers, ''))) throw unreadable(name, text, 'a list of numbers');
  return Array.from(text.matchAll(numbers), ([number]) => Number(number));
}

export function shift(e: number, f: number): Matrix {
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

export function transformOf({ transform = '' }: Attributes): Matrix {
  let matrix = IDENTITY;
  const steps = transform.trim() === 'none' ? [] : transform.split(')').filter((step) => /[^\s,]/.test(step));
  for (const text of steps) {
    const [, name = '', values = ''] = /^[\s,]*(\w+)\s*\(([^]*)$/.exec(text) ?? [];
    const step = stepOf(name, numbersIn(values.replace(/(?<=[\d.])(px|deg)\b/g, ''), 'transform'));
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
