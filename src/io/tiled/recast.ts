// Recasts Tiled's XML as its JSON, so that one reader serves both.
import type { XmlElement } from '@rgrove/parse-xml';
import { type Fields, LINE, type Source } from '../element.js';
import { type Budget, requireNesting } from '../limits.js';
import { elementsIn, XMLFile } from '../xml.js';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);
const LISTS = new Map([
  ['tileset', 'tilesets'],
  ['tile', 'tiles'],
  ['object', 'objects'],
]);
const FLAGS = ['ellipse', 'capsule', 'point', 'text'];

function cellsIn(element: XmlElement, isEncoded: boolean): unknown {
  return isEncoded ? element.text : elementsIn(element).map(({ attributes }) => Number(attributes.gid ?? 0));
}

export class Recaster {
  private readonly xml: XMLFile;
  private readonly file: string;
  private readonly budget: Budget;

  constructor(text: string, { path, mayQuote }: Source, budget: Budget) {
    this.xml = new XMLFile(text, path, mayQuote);
    this.file = path;
    this.budget = budget;
  }

  get root(): Fields {
    return { ...this.recast(this.xml.root, 0), type: this.xml.root.name };
  }

  private recast(element: XmlElement, depth: number): Fields {
    // A class within a class is three levels deeper here.
    requireNesting(depth / 3, 'levels of nesting', this.file);
    const fields = this.attributesOf(element);
    const append = (key: string, value: Fields): void => {
      if (!Array.isArray(fields[key])) fields[key] = [];
      (fields[key] as Fields[]).push(value);
    };
    for (const child of elementsIn(element)) {
      const { name, attributes } = child;
      const recast = (): Fields => this.recast(child, depth + 1);
      if (
        element.name === 'template' ||
        name === 'tileoffset' ||
        name === 'grid' ||
        (element.name === 'tile' && name === 'objectgroup')
      )
        fields[name] = recast();
      else if (LAYER_TYPES.has(name)) append('layers', { ...recast(), type: LAYER_TYPES.get(name) });
      else if (LISTS.has(name)) append(LISTS.get(name) as string, recast());
      else if (name === 'properties')
        fields.properties = elementsIn(child).map((property) => this.property(property, depth + 1));
      else if (name === 'image')
        Object.assign(fields, {
          image: attributes.source ?? '',
          imagewidth: attributes.width,
          imageheight: attributes.height,
        });
      else if (name === 'data') Object.assign(fields, this.data(child));
      else if (name === 'polygon' || name === 'polyline') fields[name] = this.points(child);
      else if (FLAGS.includes(name)) fields[name] = true;
    }
    return fields;
  }

  private attributesOf({ attributes, start }: XmlElement): Fields {
    return { ...attributes, [LINE]: () => this.xml.lineAt(start) };
  }

  private property(element: XmlElement, depth: number): Fields {
    const { type, value } = element.attributes;
    requireNesting(depth / 3, 'levels of nesting', this.file);
    if (type === 'class') return { ...this.recast(element, depth), type: 'members' };
    const items =
      type === 'list' ? elementsIn(element).map((item) => this.property(item, depth + 1)) : undefined;
    return { ...this.attributesOf(element), value: items ?? value ?? element.text };
  }

  private data(element: XmlElement): Fields {
    const { encoding, compression } = element.attributes;
    const chunks = elementsIn(element).filter(({ name }) => name === 'chunk');
    if (chunks.length === 0) return { encoding, compression, data: cellsIn(element, !!encoding) };
    return {
      encoding,
      compression,
      chunks: chunks.map((chunk) => ({ ...this.attributesOf(chunk), data: cellsIn(chunk, !!encoding) })),
    };
  }

  private points(element: XmlElement): Fields[] {
    const lineOf = (): number => this.xml.lineAt(element.start);
    const where = { place: this.file };
    return Array.from((element.attributes.points ?? '').matchAll(/\S+/g), ([pair]) => {
      this.budget.spend(1, 'elements', where);
      const comma = pair.indexOf(',');
      return { x: pair.slice(0, Math.max(0, comma)), y: pair.slice(comma + 1), [LINE]: lineOf };
    });
  }
}
