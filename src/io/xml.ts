// Parses the XML of maps and drawings, and names the line of a fault or an element.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { partitionPoint } from '../spatial/sorted-list.js';
import { requireNesting } from './limits.js';
import { badFormat } from './reading.js';

export function elementsIn(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}

export class XMLFile {
  readonly root: XmlElement;
  private readonly text: string;
  private lineEnds: number[] | undefined;

  /** `resolveEntity` gives the text for a reference such as `&name;`, or `undefined` if there is none. */
  constructor(given: string, file: string, resolveEntity?: (reference: string) => string | undefined) {
    // XML allows nothing before its declaration, but editors add blank lines. They move behind it.
    this.text = given.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1');
    try {
      this.root = parseXml(this.text, { includeOffsets: true, resolveUndefinedEntity: resolveEntity })
        .root as XmlElement;
    } catch (error) {
      // The parser recurses, and has run out of stack.
      if (error instanceof RangeError) requireNesting(Infinity, 'levels of nesting', file);
      if (!(error instanceof XmlError)) throw error;
      const reason = error.message.split(' (line')[0];
      throw badFormat(
        `${file}, line ${error.line}`,
        `It is not valid XML, or is cut short (${reason}).`,
        error,
      );
    }
  }

  /** The line of a position in the text, such as an element's `start`. */
  lineAt(start: number): number {
    const ends = (this.lineEnds ??= Array.from(this.text.matchAll(/\n/g), ({ index }) => index));
    return 1 + partitionPoint(ends.length, (i) => ends[i] < start);
  }
}
