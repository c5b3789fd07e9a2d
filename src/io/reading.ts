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

/** A file's text without any byte-order mark. */
export function plainText(text: string, file: string): string {
  if (text.slice(0, 8).includes('\0'))
    throw badFormat(file, 'It is UTF-16 or binary, but was read as UTF-8. Save it as UTF-8 text.');
  const plain = text.replace(/^(\uFEFF|\xEF\xBB\xBF)/, '');
  if (!/\S/.test(plain))
    throw badFormat(file, 'It is empty. It may have been cut short as it was saved or downloaded.');
  return plain;
}

export function parseJSON(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = messageOf(error).replace(/\s+/g, ' ');
    const position =
      /position (\d+)/.exec(message)?.[1] ??
      (/end of|unterminated|EOF/i.test(message) ? text.length : undefined);
    const place =
      position === undefined ? file : `${file}, line ${text.slice(0, Number(position)).split('\n').length}`;
    throw badFormat(place, `It is not valid JSON, or is cut short (${message}).`, error);
  }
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
