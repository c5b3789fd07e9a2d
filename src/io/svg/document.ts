import type { XmlElement } from '@rgrove/parse-xml';
import { describe } from '../../math/input.js';
import { type Budget, requireNesting } from '../limits.js';
import { badFormat, plainText } from '../reading.js';
import { elementsIn, XMLFile } from '../xml.js';

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/** A parsed SVG file. */
export class SVGDocument {
  readonly root: XmlElement;
  private readonly xml: XMLFile;
  private readonly byId = new Map<string, XmlElement>();
  /** Every element, in the order of the file. */
  readonly elements: XmlElement[] = [];

  constructor(given: string, budget: Budget) {
    const text = plainText(given, 'SVG');
    budget.spendOnText(text, true, 'SVG');
    // Illustrator declares its namespaces and styles as entities. Only plain text counts: no file, and no other entity.
    const declared = text.matchAll(/<!ENTITY\s+([\w.:-]+)\s+(?:"([^"<&]*)"|'([^'<&]*)')/g);
    const entities = new Map(Array.from(declared, (match) => [`&${match[1]};`, match.at(2) ?? match[3]]));
    this.xml = new XMLFile(text, 'SVG', (reference) => {
      budget.spend(entities.get(reference)?.length ?? 0, 'characters', { place: 'SVG' });
      return entities.get(reference);
    });
    this.root = this.xml.root;
    if (this.nameOf(this.root) !== 'svg')
      throw badFormat('SVG', `Its root is ${describe(this.root.name)}, and not svg.`);
    this.index(this.root, 0);
  }

  /** An element's name in SVG, or `''` if it belongs to an editor or to another language. */
  nameOf({ name, attributes }: XmlElement): string {
    const colon = name.indexOf(':');
    const key = colon < 0 ? 'xmlns' : `xmlns:${name.slice(0, colon)}`;
    const namespace = attributes[key] ?? this.root.attributes[key] ?? (colon < 0 ? SVG_NAMESPACE : '');
    return namespace === SVG_NAMESPACE ? name.slice(colon + 1) : '';
  }

  placeOf(element: XmlElement): string {
    const { id } = element.attributes;
    return `SVG, line ${this.xml.lineAt(element.start)} (${element.name}${id ? ` ${describe(id)}` : ''})`;
  }

  /** The element of this file that a `use` names. */
  targetOf({ attributes }: XmlElement): XmlElement | undefined {
    const href =
      attributes.href ?? Object.entries(attributes).find(([name]) => name.endsWith(':href'))?.[1] ?? '';
    return href.trim().startsWith('#') ? this.byId.get(href.trim().slice(1)) : undefined;
  }

  private index(element: XmlElement, depth: number): void {
    requireNesting(depth, 'levels of nesting', 'SVG');
    const { id } = element.attributes;
    if (id && !this.byId.has(id)) this.byId.set(id, element);
    this.elements.push(element);
    for (const child of elementsIn(element)) this.index(child, depth + 1);
  }
}
