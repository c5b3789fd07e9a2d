import type { XmlElement } from '@rgrove/parse-xml';
import { GeometryError } from '../../math/error.js';
import { describe } from '../../math/input.js';
import { Budget, requireNesting } from '../limits.js';
import { badFormat, type FileContents, located, textOf } from '../reading.js';
import { elementsIn, XMLFile } from '../xml.js';

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/** A parsed SVG file, and what its readers have to say of it. */
export class SVGDocument {
  readonly root: XmlElement;
  readonly budget = new Budget();
  readonly warnings = new Set<string>();
  readonly linksStyleSheet: boolean;
  readonly isFromIllustrator: boolean;
  private readonly xml: XMLFile;
  private readonly byId = new Map<string, XmlElement>();
  /** Every element, in the order of the file. */
  readonly elements: XmlElement[] = [];

  constructor(contents: FileContents) {
    const { budget } = this;
    const text = textOf(contents, 'SVG');
    budget.spendOnText(text, true, 'SVG');
    // Illustrator declares its namespaces and styles as entities. Only plain text counts: no file, and no other entity.
    const declared = text.matchAll(/<!ENTITY\s+([\w.:-]+)\s+(?:"([^"<&]*)"|'([^'<&]*)')/g);
    const entities = new Map(Array.from(declared, (match) => [`&${match[1]};`, match.at(2) ?? match[3]]));
    this.xml = new XMLFile(text, 'SVG', true, (reference) => {
      budget.spend(entities.get(reference)?.length ?? 0, 'characters', { place: 'SVG' });
      return entities.get(reference);
    });
    this.root = this.xml.root;
    this.linksStyleSheet = text.slice(0, this.root.start).includes('<?xml-stylesheet');
    this.isFromIllustrator = /<!--\s*Generator: Adobe Illustrator/.test(text);
    if (this.nameOf(this.root) !== 'svg')
      throw badFormat('SVG', `Its root is ${describe(this.root.name)}, and not svg.`);
    this.index(this.root, 0);
  }

  /** An element's name in SVG, or `''` if it belongs to an editor or to another language. */
  nameOf(element: XmlElement): string {
    const { name } = element;
    const colon = name.indexOf(':');
    const key = colon < 0 ? 'xmlns' : `xmlns:${name.slice(0, colon)}`;
    let owner = element;
    while (!(key in owner.attributes) && owner !== this.root) owner = owner.parent as XmlElement;
    const namespace = owner.attributes[key] ?? (colon < 0 ? SVG_NAMESPACE : '');
    return namespace === SVG_NAMESPACE ? name.slice(colon + 1) : '';
  }

  warn(element: XmlElement, text: string): void {
    this.warnings.add(detached(`${this.placeOf(element)}: ${text}`));
  }

  /** Runs an action on an element. If that refuses it, this warns instead, and gives `undefined`. A limit still ends the reading. */
  tolerating<Result>(
    element: XmlElement,
    action: () => Result,
    outcome = 'It was left out.',
  ): Result | undefined {
    try {
      return action();
    } catch (error) {
      if (error instanceof GeometryError && error.code === 'too-large')
        throw located(error, this.placeOf(element));
      if (!(error instanceof GeometryError || error instanceof TypeError)) throw error;
      this.warn(element, `${error.message} ${outcome}`);
      return undefined;
    }
  }

  /** Its place, which is only worked out if it is asked for. */
  whereIs(element: XmlElement): { readonly place: string } {
    const placeOf = (): string => this.placeOf(element);
    return {
      get place(): string {
        return placeOf();
      },
    };
  }

  placeOf(element: XmlElement): string {
    const { id } = element.attributes;
    return `SVG, line ${this.xml.lineAt(element.start)} (${element.name}${id ? ` ${describe(id)}` : ''})`;
  }

  /** The element of this file that a `use` names. */
  targetOf({ attributes }: XmlElement): XmlElement | undefined {
    const href =
      attributes.href ?? Object.entries(attributes).find(([name]) => name.endsWith(':href'))?.[1] ?? '';
    return this.elementAt(href.trim());
  }

  /** The element of this file that a link names. Its id may be percent-encoded. */
  elementAt(link: string): XmlElement | undefined {
    const decoded =
      new URLSearchParams(`id=${link.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get('id') ?? '';
    return link.startsWith('#') ? (this.byId.get(link.slice(1)) ?? this.byId.get(decoded)) : undefined;
  }

  private index(element: XmlElement, depth: number): void {
    requireNesting(depth, 'levels of nesting', 'SVG');
    const { id } = element.attributes;
    if (id && !this.byId.has(id)) this.byId.set(id, element);
    this.elements.push(element);
    for (const child of elementsIn(element)) this.index(child, depth + 1);
  }
}

/** A copy of some text from a file. An engine keeps a part of a string as a view of the whole, which would keep the file in memory. */
export function detached(text: string): string {
  return JSON.parse(JSON.stringify(text)) as string;
}
