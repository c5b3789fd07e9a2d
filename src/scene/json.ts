// The stored form of a scene: a list of its items, each with its shape's own stored form.
import { describe, isRecord } from '../math/input.js';
import type { AnyShape } from '../shape/any-shape.js';
import { shapeFromJSON } from '../shape/from-json.js';
import type { Shape } from '../shape/shape.js';
import { notStored } from '../shape/stored.js';
import type { AnyItem } from './items.js';

/** An item as plain data. `shape` is the one that the scene has for it. */
export function writeItem(item: AnyItem, shape: Shape): object {
  const stored = (shape as AnyShape).toJSON();
  if (item === shape) return stored;
  const { toJSON } = item as { toJSON?: () => object };
  return { ...(typeof toJSON === 'function' ? toJSON.call(item) : item), shape: stored };
}

export function readItems(json: unknown): AnyItem[] {
  if (!Array.isArray(json)) throw notStored('scene', `it is ${describe(json)}, and not a list of items`);
  return json.map((entry: unknown, i) => {
    try {
      return isRecord(entry) && 'shape' in entry
        ? { ...entry, shape: shapeFromJSON(entry.shape) }
        : shapeFromJSON(entry);
    } catch (error) {
      if (error instanceof Error) error.message = `json[${i}]: ${error.message}`;
      throw error;
    }
  });
}
