import { describe, isRecord } from '../../math/input.js';
import type { Element } from './element.js';
import { MAX_NESTING, requireWithin } from './limits.js';

/** Custom properties by name. A class is a nested object, and a reference to an object is its id. */
export type TiledProperties = Readonly<Record<string, unknown>>;

function valueOf(property: Element, depth: number): unknown {
  requireWithin(depth, MAX_NESTING, 'levels of nesting', property.file);
  const { value } = property.fields;
  switch (property.text('type')) {
    case 'int':
    case 'float':
    case 'object':
      return property.number('value');
    case 'bool':
      if (value === true || value === 'true' || value === '1') return true;
      if (value === false || value === 'false' || value === '0') return false;
      throw property.fault(`Its value must be true or false, but is ${describe(value)}.`);
    case 'members':
      return propertiesOf(property, depth + 1);
    case 'list':
      return property.children('value').map((item) => valueOf(item, depth + 1));
    default:
      return value ?? '';
  }
}

export function propertiesOf(owner: Element, depth = 0): TiledProperties {
  // Before Tiled 1.2, JSON had them as a plain object.
  if (isRecord(owner.fields.properties)) return owner.fields.properties;
  return Object.fromEntries(
    owner.children('properties').map((property) => [property.text('name'), valueOf(property, depth)]),
  );
}
