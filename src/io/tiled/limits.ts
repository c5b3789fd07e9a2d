// Well above real maps, and low enough that a damaged or hostile file is refused quickly.
import { GeometryError } from '../../math/error.js';

export const MAX_CHARACTERS = 2 ** 28;
/** A layer of 8,192 × 8,192. It inflates to 256 MiB. */
export const MAX_CELLS_IN_LAYER = 2 ** 26;
export const MAX_CELLS_IN_MAP = 2 ** 28;
export const MAX_ITEMS = 10_000_000;
export const MAX_NESTING = 100;

export function requireWithin(count: number, limit: number, what: string, place: string): void {
  if (count <= limit) return;
  throw new GeometryError(
    'too-large',
    `${place}: There are more than ${limit.toLocaleString('en')} ${what}. Split the map, or check the file for damage.`,
  );
}
