// The limits are well above real files, and low enough that what is within them fits Node's default heap.
import { GeometryError } from '../math/error.js';

const MAX_NESTING = 100;

/** What a map with all its files, or a drawing, may hold. */
const LIMITS = {
  characters: 2 ** 26,
  /** Those of XML, and the objects and arrays of JSON. Each point of a map's polygon is one. */
  elements: 500_000,
  /** As many as 8,192 × 8,192. They inflate to 256 MiB. */
  cells: 2 ** 26,
  /** Those that an LDtk project stores for drawing. They are parsed, but never read. */
  'drawn tiles': 1_000_000,
  shapes: 5_000_000,
  /** Those of a drawing. They share no geometry, as tiles do. */
  'filled elements': 200_000,
  /** Equal tiles of one layer share theirs. */
  vertices: 5_000_000,
  'inherited properties': 5_000_000,
  /** Each time that a part of a selector is tried on an element. */
  'tests of selectors': 20_000_000,
};

/** The error for a limit that was passed. Its message already names the place, so `located` adds none. */
export class LimitError extends GeometryError {}

function tooLarge(place: string, limit: number, what: string): GeometryError {
  return new LimitError(
    'too-large',
    `${place}: There are more than ${limit.toLocaleString('en')} ${what}. Split the file, or check it for damage.`,
  );
}

export function requireNesting(depth: number, what: string, place: string): void {
  if (depth > MAX_NESTING) throw tooLarge(place, MAX_NESTING, what);
}

/** Counts what a file asks for, before the memory for it is taken. */
export class Budget {
  private readonly left = { ...LIMITS };

  /** `where` is asked for its place only if the limit is passed. */
  spend(count: number, what: keyof typeof LIMITS, where: { readonly place: string }): void {
    this.left[what] -= count;
    if (this.left[what] < 0) throw tooLarge(where.place, LIMITS[what], `${what} in all`);
  }

  /** For a text that is about to be parsed. `exempt` of its elements count toward another limit. */
  spendOnText(text: string, isXML: boolean, place: string, exempt = 0): void {
    this.spend(text.length, 'characters', { place });
    const count = isXML ? countOf('<', text) - countOf('</', text) : countOf('{', text) + countOf('[', text);
    this.spend(Math.max(0, count - exempt), 'elements', { place });
  }
}

export function countOf(mark: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count;
}
