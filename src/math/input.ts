// Checks on what callers pass in. `name` says which argument, in the words of the API.
import { GeometryError } from './error.js';
import { MAX_COORDINATE } from './tolerance.js';

/** A position or a displacement: any `{ x, y }` object or `[x, y]` pair. */
export type Point = Readonly<Record<'x' | 'y', number>> | readonly number[];

/** Whether a value is what `structuredClone`, `postMessage` or a spread makes of a shape: its fields alone. */
function isClone(value: unknown): boolean {
  return isRecord(value) && 'figure' in value && 'isInverted' in value && !('placedAs' in value);
}

export function refuseClone(value: unknown, name: string): void {
  if (isClone(value)) throw new TypeError(`${name} is ${describe(value)}.`);
}

/** A short account of any value, for an error message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (isClone(value))
    return 'a clone of a shape, which has lost its methods. Send its toJSON(), and read that with shapeFromJSON';
  if ('type' in value && 'version' in value && ('loops' in value || 'radius' in value))
    return 'the JSON of a shape. Read it with shapeFromJSON';
  const kind = (value.constructor as { name?: unknown } | undefined)?.name;
  return typeof kind === 'string' && kind !== 'Object' ? `a ${kind}` : 'a plain object';
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, but is ${describe(value)}.`);
}

function notFinite(value: unknown, name: string): Error {
  return typeof value === 'number'
    ? new GeometryError('not-finite', `${name} is ${value}. Give a finite number.`)
    : wrongType(name, 'a number', value);
}

/** The value as a finite number, and never -0. */
export function finite(value: unknown, name: string): number {
  if (!Number.isFinite(value)) throw notFinite(value, name);
  return (value as number) + 0;
}

export function positive(value: unknown, name: string): number {
  const number = finite(value, name);
  if (number > 0) return number;
  throw new GeometryError('out-of-range', `${name} is ${number}. Give more than 0.`);
}

export function notNegative(value: unknown, name: string): number {
  const number = finite(value, name);
  if (number >= 0) return number;
  throw new GeometryError('out-of-range', `${name} is ${number}. Give 0 or more.`);
}

/** A number from 0 to `Infinity`, both included. */
export function upperLimit(value: unknown, name: string): number {
  return value === Infinity ? value : notNegative(value, name);
}

export function wholeNumber(value: unknown, name: string, least: number, most = Infinity): number {
  const number = finite(value, name);
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  const range = most < Infinity ? ` from ${least} to ${most.toLocaleString('en')}` : `, ${least} or more`;
  throw new GeometryError('out-of-range', `${name} is ${number}. Give a whole number${range}.`);
}

export function coordinate(value: unknown, name: string): number {
  const number = finite(value, name);
  if (Math.abs(number) <= MAX_COORDINATE) return number;
  throw new GeometryError(
    'out-of-range',
    `${name} is ${number}, beyond ±1e9. Use larger units or a nearer origin.`,
  );
}

export function flag(value: unknown, name: string): boolean {
  if (typeof value === 'boolean') return value;
  throw wrongType(name, 'true or false', value);
}

export function oneOf<Choice extends string>(
  value: unknown,
  name: string,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw wrongType(name, choices.map((choice) => `'${choice}'`).join(' or '), value);
}

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Refuses a bare value in the place of an options object, which would be ignored otherwise. */
export function optionsOf<Options extends object>(options: Options | undefined): Partial<Options> {
  if (options === undefined) return {};
  if (!isRecord(options)) throw wrongType('options', 'an object', options);
  return options;
}

/** Either form of a point, or anything else, before it is checked. */
export type MaybePoint = { x?: unknown; y?: unknown; 0?: unknown; 1?: unknown } | null | undefined;

export function isPoint(value: unknown): value is Point {
  const point = value as MaybePoint;
  return typeof (point?.x ?? point?.[0]) === 'number' && typeof (point?.y ?? point?.[1]) === 'number';
}

export function notAPoint(value: unknown, name: string): Error {
  const point = value as MaybePoint;
  const x = point?.x ?? point?.[0];
  if (typeof value !== 'object' || x === undefined) return wrongType(name, '{ x, y } or [x, y]', value);
  return Number.isFinite(x) ? notFinite(point?.y ?? point?.[1], `${name}.y`) : notFinite(x, `${name}.x`);
}

export function xOf(point: Point, name: string): number {
  const x = (point as MaybePoint)?.x ?? (point as MaybePoint)?.[0];
  if (!Number.isFinite(x)) throw notAPoint(point, name);
  return (x as number) + 0;
}

export function yOf(point: Point, name: string): number {
  const y = (point as MaybePoint)?.y ?? (point as MaybePoint)?.[1];
  if (!Number.isFinite(y)) throw notAPoint(point, name);
  return (y as number) + 0;
}

/** Reads a value whose name is costly to work out. Only one that is refused is read again, by that name. */
export function readNamed<Value, Result>(
  value: Value,
  read: (value: Value, name: string) => Result,
  nameOf: () => string,
): Result {
  try {
    return read(value, '');
  } catch {
    return read(value, nameOf());
  }
}
