import { describe } from '../../math/input.js';
import type { Element, Source } from '../element.js';
import type { Budget } from '../limits.js';
import type { FileSource } from '../read-file.js';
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
  private readonly source: FileSource;
  private readonly budget: Budget;
  private readonly opened = new Map<string, Promise<Element>>();

  constructor(source: FileSource, budget: Budget) {
    this.source = source;
    this.budget = budget;
  }

  /** Opens the file that a field of a part names. */
  openNamed(namedBy: Element, key: string, kind: Kind): Promise<Element> {
    return this.open(this.source.pathOf(namedBy.text(key), namedBy), kind, namedBy);
  }

  async open(path: string, kind: Kind, namedBy?: Element): Promise<Element> {
    const parsing =
      this.opened.get(path) ??
      this.source.rootOf(path, kind, namedBy, (text, source) => this.parse(text, source));
    this.opened.set(path, parsing);
    const root = await parsing;
    const type = root.text('type');
    if (type ? type !== kind : !TELLTALES[kind].some((key) => root.has(key)))
      throw badFormat(
        path,
        `It is not a Tiled ${kind}${type && (!namedBy || Object.hasOwn(TELLTALES, type)) ? `, but a ${describe(type)}` : ''}.`,
      );
    return root;
  }

  private parse(text: string, source: Source): unknown {
    const isXML = /^\s*</.test(text);
    this.budget.spendOnText(text, isXML, source.path);
    return isXML
      ? new Recaster(text, source, this.budget).root
      : parseJSON(text, source.path, source.mayQuote);
  }
}
