import { describe, optionalFunction, wrongType } from '../math/input.js';
import { Element, type Source } from './element.js';
import { isPlainlyRelative, resolvePath } from './paths.js';
import {
  badFormat,
  type FileContents,
  isFileContents,
  isPlainObject,
  messageOf,
  textOf,
  unparsable,
} from './reading.js';

/** Gives a file as text, as bytes or as parsed JSON, or a promise of that. */
export type ReadFile = (path: string) => FileContents | object | PromiseLike<FileContents | object>;

/** The option of the loaders for files that name other files. */
export interface FollowOptions {
  /**
   * Whether a file that another one names may be read. It is given the path that `read` would get, with
   * forward slashes and no leading `./`. By default the
   * name must be a relative path, with an extension of the format.
   */
  readonly follow?: (path: string) => boolean;
}

/** Reads the files of one map or project. */
export class FileSource {
  private readonly read: ReadFile;
  private readonly follow: FollowOptions['follow'];
  private readonly extensions: readonly string[];

  constructor(path: string, read: ReadFile, follow: FollowOptions['follow'], extensions: readonly string[]) {
    if (typeof path !== 'string') throw wrongType('path', 'text', path);
    if (typeof read !== 'function') throw wrongType('read', "a function that gives a file's text", read);
    this.read = read;
    this.follow = optionalFunction(follow, 'follow');
    this.extensions = extensions;
  }

  /** The path of a file that another one names, if it may be read. */
  pathOf(name: string, namedBy: Element): string {
    const { follow, extensions } = this;
    const path = resolvePath(namedBy.file, name);
    const isAllowed: unknown = follow
      ? follow(path)
      : isPlainlyRelative(name) && extensions.some((end) => name.toLowerCase().endsWith(end));
    // The promise of an async function must not count as a yes.
    if (typeof isAllowed !== 'boolean') throw wrongType('The result of follow', 'true or false', isAllowed);
    if (isAllowed) return path;
    const rule = follow
      ? 'follow refuses that path'
      : `only a relative path to a ${extensions.join(', ')} file is read. To allow others, give the option follow`;
    throw namedBy.fault(`It names the file ${path}, but ${rule}.`);
  }

  /** The root of a file. `parse` is for one that is not parsed already. */
  async rootOf(
    path: string,
    kind: string,
    namedBy: Element | undefined,
    parse: (text: string, source: Source) => unknown,
  ): Promise<Element> {
    const unreadable = (reason: string, cause?: unknown): Error =>
      badFormat(namedBy?.place ?? path, `The ${kind} ${path} could not be read (${reason}).`, cause);
    const [source, read] = [{ path, mayQuote: !namedBy }, this.read];
    let given: unknown;
    try {
      given = await read(path);
    } catch (error) {
      // A reader that parses JSON by itself throws an error that quotes the file.
      throw error instanceof SyntaxError
        ? unparsable(path, 'JSON', error, source.mayQuote)
        : unreadable(messageOf(error), error);
    }
    if (given === undefined || given === null) throw unreadable(`read gave ${given}`);
    if (isPlainObject(given)) return new Element(given, source, '');
    if (!isFileContents(given))
      throw wrongType(`The result of read(${describe(path)})`, 'text, bytes or parsed JSON', given);
    return new Element(parse(textOf(given, path), source), source, '');
  }
}
