import { describe, wrongType } from '../math/input.js';
import { Element } from './element.js';
import { badFormat, isPlainObject, messageOf, plainText } from './reading.js';

/** Gives the text of a file, or a promise of it. */
export type ReadFile = (path: string) => string | PromiseLike<string>;

export function requireReader(path: unknown, read: unknown): void {
  if (typeof path !== 'string') throw wrongType('path', 'text', path);
  if (typeof read !== 'function') throw wrongType('read', "a function that gives a file's text", read);
}

/** A file that is wanted. `namedBy` is the part of another file that asks for it. */
export interface FileRequest {
  readonly path: string;
  readonly kind: string;
  readonly namedBy?: Element;
}

/** The root of a file, from the caller's `read`. That may give text for `parse`, or JSON that is parsed already. */
export async function readRoot(
  read: (path: string) => unknown,
  { path, kind, namedBy }: FileRequest,
  parse: (text: string) => unknown,
): Promise<Element> {
  const unreadable = (reason: string, cause?: unknown): Error =>
    badFormat(namedBy?.place ?? path, `The ${kind} ${path} could not be read (${reason}).`, cause);
  let given: unknown;
  try {
    given = await read(path);
  } catch (error) {
    throw unreadable(messageOf(error), error);
  }
  if (given === undefined || given === null) throw unreadable(`read gave ${given}`);
  if (isPlainObject(given)) return new Element(given, path, '');
  if (typeof given !== 'string')
    throw wrongType(
      `The result of read(${describe(path)})`,
      "text, as from readFile(path, 'utf8'), or parsed JSON",
      given,
    );
  return new Element(parse(plainText(given, path)), path, '');
}
