import { describe, wrongType } from '../../math/input.js';
import type { Budget } from '../limits.js';
import { badFormat, isPlainObject, messageOf, parseJSON, plainText } from '../reading.js';
import { Element } from './element.js';
import { Recaster } from './recast.js';

/** Gives the text of a file, or a promise of it. */
export type ReadFile = (path: string) => string | PromiseLike<string>;

/** A key that each kind of file has, by which it is known if it does not say its type. */
const TELLTALES = { map: 'layers', tileset: 'tilewidth', template: 'object', project: 'propertyTypes' };

type Kind = keyof typeof TELLTALES;

/** Reads each file of a map once. */
export class Files {
  private readonly read: (path: string) => unknown;
  private readonly budget: Budget;
  private readonly opened = new Map<string, Promise<Element>>();

  constructor(read: (path: string) => unknown, budget: Budget) {
    this.read = read;
    this.budget = budget;
  }

  /** `namedBy` is the part of another file that asks for it. */
  async open(path: string, kind: Kind, namedBy?: Element): Promise<Element> {
    let parsing = this.opened.get(path);
    if (!parsing) this.opened.set(path, (parsing = this.parse(path, kind, namedBy)));
    const root = await parsing;
    const type = root.text('type');
    if (type ? type !== kind : !root.has(TELLTALES[kind]))
      throw badFormat(path, `It is not a Tiled ${kind}${type ? `, but a ${describe(type)}` : ''}.`);
    return root;
  }

  private async parse(path: string, kind: Kind, namedBy: Element | undefined): Promise<Element> {
    const unreadable = (reason: string, cause?: unknown): Error =>
      badFormat(namedBy?.place ?? path, `The ${kind} ${path} could not be read (${reason}).`, cause);
    const { read } = this;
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
    const text = plainText(given, path);
    const isXML = /^\s*</.test(text);
    this.budget.spendOnText(text, isXML, path);
    return new Element(isXML ? new Recaster(text, path, this.budget).root : parseJSON(text, path), path, '');
  }
}
