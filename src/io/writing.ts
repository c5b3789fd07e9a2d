import { optionsOf } from '../math/input.js';

/** The options of a writer. `shapes.map(writer)` passes an index in their place, which means none. */
export function writerOptionsOf<Options extends object>(options: Options | undefined): Partial<Options> {
  return typeof options === 'number' ? {} : optionsOf(options);
}
