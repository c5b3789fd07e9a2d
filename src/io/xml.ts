// Parses the XML of maps and drawings, and names the line of a fault or an element.
import { Parser } from '@rgrove/parse-xml/dist/lib/Parser.js';
import type { StringScanner } from '@rgrove/parse-xml/dist/lib/StringScanner.js';
import { XmlElement } from '@rgrove/parse-xml/dist/lib/XmlElement.js';
import { XmlError } from '@rgrove/parse-xml/dist/lib/XmlError.js';
import { partitionPoint } from '../spatial/sorted-list.js';
import { requireNesting } from './limits.js';
import { unparsable } from './reading.js';

/**
 * The parser's own error copies the faulty line a character at a time, which fills the heap if a large file is one
 * line. This reaches into the package, which is why its version is pinned.
 */
class FrugalParser extends Parser {
  override error(message: string): XmlError {
    const { scanner } = this as unknown as { scanner: StringScanner };
    return Object.assign(new XmlError(message, 0, ''), { message, pos: scanner.charIndexToByteIndex() });
  }
}

export function elementsIn(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}

export class XMLFile {
  readonly root: XmlElement;
  private readonly text: string;
  private lineEnds: number[] | undefined;

  /** `resolveEntity` gives the text for a reference such as `&name;`, or `undefined` if there is none. */
  constructor(
    given: string,
    file: string,
    mayQuote: boolean,
    resolveEntity?: (reference: string) => string | undefined,
  ) {
    // XML allows nothing before its declaration, but editors add blank lines. They move behind it.
    // The parser would copy the whole text for each CR that it takes out.
    this.text = given.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1').replace(/\r\n?/g, '\n');
    try {
      const options = { includeOffsets: true, resolveUndefinedEntity: resolveEntity };
      this.root = new FrugalParser(this.text, options).document.root as XmlElement;
    } catch (error) {
      // The parser recurses, and has run out of stack.
      if (error instanceof RangeError) requireNesting(Infinity, 'levels of nesting', file);
      if (!(error instanceof XmlError)) throw error;
      throw unparsable(`${file}, line ${this.lineAt(error.pos)}`, 'XML', error, mayQuote);
    }
  }

  /** The line of a position in the text, such as an element's `start`. */
  lineAt(start: number): number {
    const ends = (this.lineEnds ??= Array.from(this.text.matchAll(/\n/g), ({ index }) => index));
    return 1 + partitionPoint(ends.length, (i) => ends[i] < start);
  }
}
