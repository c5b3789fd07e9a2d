// Recasts Tiled's XML as its JSON, so that one reader serves both.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { partitionPoint } from '../../spatial/sorted-list.js';
import { badFormat } from '../reading.js';
import { type Fields, LINE } from './element.js';
import { MAX_NESTING, requireWithin } from './limits.js';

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

function elementsIn(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}

function cellsIn(element: XmlElement, isEncoded: boolean): unknown {
  return isEncoded ? element.text : elementsIn(element).map(({ attributes }) => Number(attributes.gid ?? 0));
}

class Recaster {
  private readonly text: string;
  private readonly file: string;
  private lineStarts: number[] | undefined;

  constructor(text: string, file: string) {
    this.text = text;
    this.file = file;
  }

  recast(element: XmlElement, depth: number): Fields {
    requireWithin(depth, 3 * MAX_NESTING, 'levels of nesting', this.file);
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
        (element.name === 'tile' && name === 'objectgroup')
      )
        fields[name] = recast();
      else if (LAYER_TYPES.has(name)) append('layers', { ...recast(), type: LAYER_TYPES.get(name) });
      else if (LISTS.has(name)) append(LISTS.get(name) as string, recast());
      else if (name === 'properties')
        fields.properties = elementsIn(child).map((property) => this.property(property, depth + 1));
      else if (name === 'image')
        Object.assign(fields, { imagewidth: attributes.width, imageheight: attributes.height });
      else if (name === 'data') Object.assign(fields, this.data(child));
      else if (name === 'polygon' || name === 'polyline') fields[name] = this.points(child);
      else if (FLAGS.includes(name)) fields[name] = true;
    }
    return fields;
  }

  private attributesOf({ attributes, start }: XmlElement): Fields {
    return { ...attributes, [LINE]: () => this.lineAt(start) };
  }

  private lineAt(offset: number): number {
    const starts = (this.lineStarts ??= Array.from(this.text.matchAll(/\n/g), ({ index }) => index));
    return 1 + partitionPoint(starts.length, (i) => starts[i] < offset);
  }

  private property(element: XmlElement, depth: number): Fields {
    const { type, value } = element.attributes;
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
    return (element.attributes.points ?? '')
      .split(/\s+/)
      .filter(Boolean)
      .map((pair) => {
        const comma = pair.indexOf(',');
        return {
          x: pair.slice(0, Math.max(0, comma)),
          y: pair.slice(comma + 1),
          [LINE]: () => this.lineAt(element.start),
        };
      });
  }
}

export function parseTiledXML(text: string, file: string): Fields {
  let root: XmlElement;
  try {
    root = parseXml(text, { includeOffsets: true }).root as XmlElement;
  } catch (error) {
    if (error instanceof XmlError)
      throw badFormat(
        `${file}, line ${error.line}`,
        `It is not valid XML, or is cut short (${error.message.split(' (line')[0]}).`,
        error,
      );
    // The parser recurses, and has run out of stack.
    if (error instanceof RangeError) requireWithin(Infinity, MAX_NESTING, 'levels of nesting', file);
    throw error;
  }
  return { ...new Recaster(text, file).recast(root, 0), type: root.name };
}
