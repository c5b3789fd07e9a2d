import { describe } from '../../math/input.js';
import type { Element } from '../element.js';
import type { Budget } from '../limits.js';
import { readRoot } from '../read-file.js';
import { badFormat, parseJSON } from '../reading.js';
import { Recaster } from './recast.js';

/** Keys by which each kind of file is known, if it does not say its type. An older project has no classes. */
const TELLTALES = {
  map: ['layers'],
  tileset: ['tilewidth'],
  template: ['object'],
  project: ['propertyTypes', 'folders', 'extensionsPath'],
};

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
    if (!parsing)
      this.opened.set(
        path,
        (parsing = readRoot(this.read, { path, kind, namedBy }, (text) => this.parse(text, path))),
      );
    const root = await parsing;
    const type = root.text('type');
    if (type ? type !== kind : !TELLTALES[kind].some((key) => root.has(key)))
      throw badFormat(path, `It is not a Tiled ${kind}${type ? `, but a ${describe(type)}` : ''}.`);
    return root;
  }

  private parse(text: string, path: string): unknown {
    const isXML = /^\s*</.test(text);
    this.budget.spendOnText(text, isXML, path);
    return isXML ? new Recaster(text, path, this.budget).root : parseJSON(text, path);
  }
}
