import { isRecord } from '../../math/input.js';
import type { Element } from '../element.js';
import { requireNesting } from '../limits.js';
import { relativePath, resolvePath } from '../paths.js';

/** Custom properties by name. A class is a nested object, and a reference to an object is its id. */
export type TiledProperties = Readonly<Record<string, unknown>>;

/** Reads custom properties. What a map leaves out of a class comes from the project, if there is one. */
export class PropertyReader {
  private readonly classes = new Map<string, Element>();
  private readonly defaults = new Map<string, TiledProperties>();

  private readonly mapPath: string;

  constructor(mapPath: string, project: Element | null) {
    this.mapPath = mapPath;
    for (const type of project?.children('propertyTypes') ?? [])
      if (type.text('type') === 'class') this.classes.set(type.text('name'), type);
  }

  /** Those that a part of a map sets itself. */
  ownOf(owner: Element, depth = 0): TiledProperties {
    // Before Tiled 1.2, JSON had them as a plain object.
    if (isRecord(owner.fields.properties)) return owner.fields.properties;
    return this.listed(owner.children('properties'), depth);
  }

  /** Those that a class gives to all that has it. */
  defaultsOf(name: string, depth = 0): TiledProperties {
    let defaults = this.defaults.get(name);
    if (!defaults) {
      defaults = this.listed(this.classes.get(name)?.children('members') ?? [], depth);
      this.defaults.set(name, defaults);
    }
    return defaults;
  }

  private listed(properties: Element[], depth: number): TiledProperties {
    return Object.fromEntries(
      properties.map((property) => [property.text('name'), this.valueOf(property, depth)]),
    );
  }

  private valueOf(property: Element, depth: number): unknown {
    requireNesting(depth, 'levels of nesting', property.file);
    const value = property.fields.value ?? '';
    const type = property.text('type');
    switch (type) {
      case 'int':
      case 'float':
      case 'object':
        // LDtk exports a value that is not set as "null".
        return value === '' || value === 'null' ? 0 : property.number('value');
      case 'bool':
        if (value === true || value === 'true' || value === '1') return true;
        if (value === false || value === 'false' || value === '0' || value === '' || value === 'null')
          return false;
        throw property.fault(`Its value must be true or false, but is ${property.describe(value)}.`);
      case 'members':
      case 'class': {
        // A map spells it one way, and a project the other.
        const defaults = this.defaultsOf(
          property.text('propertytype') || property.text('propertyType'),
          depth + 1,
        );
        const own =
          type === 'members'
            ? this.ownOf(property, depth + 1)
            : this.membersOf(property.child('value'), depth + 1);
        return withDefaults(own, defaults);
      }
      case 'file':
        return typeof value === 'string' && value !== '' && property.file !== this.mapPath
          ? relativePath(this.mapPath, resolvePath(property.file, value))
          : value;
      case 'list':
        return property.children('value').map((item) => this.valueOf(item, depth + 1));
      default:
        return value;
    }
  }

  /** In JSON the members of a class are bare values, but the entries of a list among them have types. */
  private membersOf(value: Element | undefined, depth: number): TiledProperties {
    if (!value) return {};
    requireNesting(depth, 'levels of nesting', value.file);
    const memberOf = (name: string, member: unknown): unknown => {
      if (isRecord(member)) return this.membersOf(value.child(name), depth + 1);
      const isList = Array.isArray(member) && member.every(isRecord);
      return isList ? value.children(name).map((item) => this.valueOf(item, depth + 1)) : member;
    };
    return Object.fromEntries(
      Object.entries(value.fields).map(([name, member]) => [name, memberOf(name, member)]),
    );
  }
}

/** A class within a class may also be set only in part. */
function withDefaults(own: TiledProperties, defaults: TiledProperties): TiledProperties {
  const merged = Object.entries(own).map(([name, value]): [string, unknown] => {
    const fallback = defaults[name];
    return [name, isRecord(value) && isRecord(fallback) ? withDefaults(value, fallback) : value];
  });
  return { ...defaults, ...Object.fromEntries(merged) };
}
