// What the readers of file formats share.
import type { Placed } from '../geometry/placed.js';
import { closeRing, hasArea, type Ring } from '../geometry/ring.js';
import { describeFlaw, loopsOrFlaw } from '../geometry/validate/check.js';
import { GeometryError } from '../math/error.js';
import type { Solid } from '../shape/any-shape.js';
import { Polygon } from '../shape/polygon.js';
import { Region } from '../shape/region.js';
import { LimitError } from './limits.js';

export function badFormat(place: string, fault: string, cause?: unknown): GeometryError {
  return new GeometryError('bad-format', `${place}: ${fault}`, cause === undefined ? undefined : { cause });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Runs an action, and adds a place in a file to any refusal that has none. There, a wrong type is
 * a bad format. A place that is costly to name can be given as an object that names it.
 */
export function atPlace<Result>(where: string | { readonly place: string }, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw located(error, typeof where === 'string' ? where : where.place);
  }
}

/** Likewise, for an error that has been caught. */
export function located(error: unknown, place: string): unknown {
  if (error instanceof TypeError) return badFormat(place, error.message, error);
  const lacksPlace =
    error instanceof GeometryError &&
    error.code !== 'bad-format' &&
    !error.cause &&
    !(error instanceof LimitError);
  return lacksPlace ? new GeometryError(error.code, `${place}: ${error.message}`, { cause: error }) : error;
}

/** The ring without repeats, or `null` if it encloses nothing. */
export function usableRing(points: Ring): Ring | null {
  return hasArea(closeRing(points)) ? points : null;
}

/** The rings as they are, if they are valid loops; or else what is wrong with them. */
export function exactly(rings: Ring[]): Placed | string {
  const loops = loopsOrFlaw(rings, 'ring');
  return 'kind' in loops
    ? describeFlaw(loops, (ring) => (rings.length === 1 ? 'its outline' : `ring[${ring}]`))
    : loops;
}

/** The bounded side of valid loops: a polygon if there is one loop, and a region otherwise. */
export function boundedSolid({ figure, offsetX, offsetY }: Placed): Solid {
  return new (figure.ringEnds ? Region : Polygon)(figure, offsetX, offsetY, false);
}

/** Whether a value could be a parsed JSON object. A `Buffer`, a `Response` or a promise is not. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/** A file as text, or as its bytes in UTF-8. */
export type FileContents = string | Uint8Array | ArrayBuffer;

export function isFileContents(value: unknown): value is FileContents {
  return typeof value === 'string' || ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

/** A file's text, without a byte-order mark. */
export function textOf(contents: FileContents, file: string): string {
  let text: string;
  try {
    text =
      typeof contents === 'string' ? contents : new TextDecoder('utf-8', { fatal: true }).decode(contents);
  } catch (error) {
    throw badFormat(file, 'It is not text in UTF-8. Save it as that.', error);
  }
  if (text.trim() === '') throw badFormat(file, 'It is empty.');
  return text.replace(/^\uFEFF/, '');
}

/** A parser's refusal. Its own message may quote the file, so that is left out unless `mayQuote`. */
export function unparsable(place: string, format: string, error: unknown, mayQuote: boolean): GeometryError {
  const fault = `It is not valid ${format} in UTF-8, or is cut short`;
  return mayQuote
    ? badFormat(place, `${fault} (${messageOf(error).replace(/\s+/g, ' ')}).`, error)
    : badFormat(place, `${fault}.`);
}

export function parseJSON(text: string, file: string, mayQuote = true): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw unparsable(file, 'JSON', error, mayQuote);
  }
}
