import { describe, wrongType } from '../../math/input.js';
import { badFormat, messageOf, parseJSON, plainText } from '../reading.js';
import { Element } from './element.js';
import { MAX_CHARACTERS, requireWithin } from './limits.js';
import { parseTiledXML } from './xml.js';

/** Gives the text of a file, or a promise of it. */
export type ReadFile = (path: string) => string | PromiseLike<string>;

type Kind = 'map' | 'tileset' | 'template';

/** The start of a path that `..` cannot leave: a URL's origin, a drive, a share or the root. */
const ROOT = /^(?:[a-z][a-z\d+.-]+:\/\/[^/]*\/|[a-z]:\/|\/{1,2})/i;

/** The path of a file that another one names. */
export function resolvePath(from: string, named: string): string {
  const [base, path] = [from, named].map((text) => text.replaceAll('\\', '/'));
  const isURL = /^https?:/i.test(base);
  const folder = (isURL ? base.replace(/[?#].*/, '') : base).replace(/[^/]*$/, '');
  const whole = ROOT.test(path) ? path : folder + path;
  const root = ROOT.exec(whole)?.[0] ?? '';
  const steps: string[] = [];
  for (const step of whole.slice(root.length).split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '' && !(step === '..' && root)) steps.push(step);
  }
  return root + steps.join('/');
}

/** Reads each file of a map once. */
export class Files {
  private readonly read: ReadFile;
  private readonly opened = new Map<string, Promise<Element>>();

  constructor(read: ReadFile) {
    this.read = read;
  }

  /** `namedBy` is the part of another file that asks for it. */
  async open(path: string, kind: Kind, namedBy?: Element): Promise<Element> {
    let parsing = this.opened.get(path);
    if (!parsing) this.opened.set(path, (parsing = this.parse(path, kind, namedBy)));
    const root = await parsing;
    const type = root.text('type');
    const telltale = { map: 'layers', tileset: 'tilewidth', template: 'object' }[kind];
    if (type ? type !== kind : !root.has(telltale))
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
    if (typeof given !== 'string')
      throw wrongType(`The result of read(${describe(path)})`, "text, as from readFile(path, 'utf8')", given);
    requireWithin(given.length, MAX_CHARACTERS, 'characters', path);
    const text = plainText(given, path);
    if (!/^\s*</.test(text)) return new Element(parseJSON(text, path), path, '');
    // XML allows nothing before its declaration, but editors add blank lines. They move behind it.
    return new Element(parseTiledXML(text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1'), path), path, '');
  }
}
