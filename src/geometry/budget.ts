import { GeometryError } from '../math/error.js';

/** An iterable that does not tell its length may be endless, so it gets no further than these. */
const MAX_STREAMED_ENTRIES = 1_000_000;
const MAX_STREAMED_VERTICES = 5_000_000;

/**
 * Maps the entries of an iterable, and refuses an endless one before it fills the heap. An array, a
 * set or a scene is in memory already, so it has no limit here.
 *
 * @param vertexCountOf - How many vertices a result adds to the memory in use.
 */
export function readAll<Entry, Result>(
  entries: Iterable<Entry>,
  name: string,
  read: (entry: Entry, index: number) => Result,
  vertexCountOf: (result: Result) => number,
): Result[] {
  const isInMemory = Array.isArray(entries) || 'size' in entries;
  const results: Result[] = [];
  let vertexCount = 0;
  for (const entry of entries) {
    const result = read(entry, results.length);
    results.push(result);
    if (isInMemory) continue;
    vertexCount += vertexCountOf(result);
    if (results.length > MAX_STREAMED_ENTRIES || vertexCount > MAX_STREAMED_VERTICES) {
      throw new GeometryError(
        'too-large',
        `${name} goes on past 1,000,000 entries or 5,000,000 vertices, and may be endless. If it is not, give it as an array.`,
      );
    }
  }
  return results;
}
