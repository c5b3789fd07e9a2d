import { describe, isRecord, refuseClone } from '../math/input.js';
import type { AnyShape } from './any-shape.js';
import { Capsule } from './capsule.js';
import { Circle } from './circle.js';
import { Compound } from './compound.js';
import { Polygon } from './polygon.js';
import { Region } from './region.js';
import { Rounded } from './rounded.js';
import { notStored } from './stored.js';

/**
 * Reads any stored shape, by its `type`. Every answer is the original's, bit for bit.
 *
 * @throws {@link GeometryError} `bad-format` if it is not the parsed result of a shape's `toJSON`.
 * @example
 * ```ts
 * shapeFromJSON(JSON.parse(JSON.stringify(new Circle([1, 2], 3)))); // => Circle((1, 2), radius 3)
 * ```
 */
export function shapeFromJSON(json: unknown): AnyShape {
  refuseClone(json, 'json');
  const type = isRecord(json) ? json.type : undefined;
  if (type === 'Polygon') return Polygon.fromJSON(json);
  if (type === 'Region') return Region.fromJSON(json);
  if (type === 'Circle') return Circle.fromJSON(json);
  if (type === 'Capsule') return Capsule.fromJSON(json);
  if (type === 'Rounded') return Rounded.fromJSON(json);
  if (type === 'Compound') return Compound.fromJSON(json);
  throw notStored('shape', isRecord(json) ? `its type is ${describe(type)}` : `it is ${describe(json)}`);
}
