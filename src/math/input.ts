// Checks on what callers pass in. `name` says which argument, in the words of the API.
import { GeometryError } from './error.js';
import { isFromOtherCopy } from './opaque.js';
import { MAX_COORDINATE } from './tolerance.js';

/** A position or a displacement: any `{ x, y }` object, or an `[x, y]` pair, which may be a typed array. A third number is ignored. */
export type Point = Readonly<Record<'x' | 'y', number>> | ArrayLike<number>;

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
  if (isFromOtherCopy(value)) return 'from a second copy of polygon-algebra. Install or bundle only one copy';
  if (isClone(value))
    return 'a clone of a shape, which has lost its methods. Send its toJSON(), and read that with shapeFromJSON';
  if ('type' in value && 'version' in value && ('loops' in value || 'radius' in value || 'parts' in value))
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

const NO_OPTIONS = /* @__PURE__ */ Object.freeze({});

/** Options that hold none but the known keys. A key that is misspelt, or is meant for another call, would be ignored otherwise. */
export function optionsOf<Options extends object, Key extends keyof Options>(
  options: Options | undefined,
  known: readonly Key[],
  name = 'options',
): Partial<Pick<Options, Key>> {
  if (options === undefined) return NO_OPTIONS;
  if (!isRecord(options)) throw wrongType(name, `an object such as { ${String(known[0])} }`, options);
  for (const key in options) if (!isAmong(key, known)) throw unknownKey(options, key, known, name);
  return options;
}

/** The built-in `includes` takes several times as long on so few keys, and this runs in every ray and step. */
function isAmong(key: string, known: readonly PropertyKey[]): boolean {
  for (let i = 0; i < known.length; i++) if (known[i] === key) return true;
  return false;
}

function unknownKey(options: object, key: string, known: readonly PropertyKey[], name: string): TypeError {
  if ('figure' in options) return wrongType(name, `an object such as { ${String(known[0])} }`, options);
  return new TypeError(
    `${name} has the unknown key ${describe(key)}. The known keys are: ${known.join(', ')}.`,
  );
}

export function optionalFunction<Given>(value: Given, name: string): Given {
  if (value === undefined || typeof value === 'function') return value;
  throw wrongType(name, 'a function', value);
}

/** Refuses the arguments that other libraries' constructors take after these, such as a position. */
export function requireArguments(count: number, most: number, usage: string): void {
  if (count > most) throw new TypeError(`${usage} takes no more arguments, but was given ${count} in all.`);
}

/** Either form of a point, or anything else, before it is checked. */
type MaybePoint = { x?: unknown; y?: unknown; 0?: unknown; 1?: unknown; length?: number } | null | undefined;

/** What a value has as its x, if it has the form of a point. A list of four or more numbers is several points. */
export function givenX(value: unknown): unknown {
  const point = value as MaybePoint;
  return point?.x ?? ((point?.length ?? 0) > 3 ? undefined : point?.[0]);
}

export function givenY(value: unknown): unknown {
  const point = value as MaybePoint;
  return point?.y ?? point?.[1];
}

export function isPoint(value: unknown): value is Point {
  return typeof givenX(value) === 'number' && typeof givenY(value) === 'number';
}

export function notAPoint(value: unknown, name: string): Error {
  const x = givenX(value);
  if (typeof value !== 'object' || x === undefined) return wrongType(name, '{ x, y } or [x, y]', value);
  return Number.isFinite(x) ? notFinite(givenY(value), `${name}.y`) : notFinite(x, `${name}.x`);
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
