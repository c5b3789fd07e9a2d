import { repair } from '../../boolean/repair.js';
import { difference, union } from '../../boolean/sets.js';
import { isClockwise, pairsOf, readPoints, reversed, type Ring } from '../../geometry/ring.js';
import { GeometryError } from '../../math/error.js';
import { describe, isRecord, optionalFunction, optionsOf, type Point, wrongType } from '../../math/input.js';
import type { Solid } from '../../shape/any-shape.js';
import type { Region } from '../../shape/region.js';
import {
  atPlace,
  badFormat,
  boundedSolid,
  exactly,
  isFileContents,
  isPlainObject,
  parseJSON,
  textOf,
  usableRing,
} from '../reading.js';
import { checkDegrees } from './degrees.js';

/** Options of {@link fromGeoJSON}. */
export interface GeoJSONOptions {
  /** Takes each `[longitude, latitude]` to the plane. Without it, coordinates stay as they are. */
  readonly project?: (position: [number, number]) => Point;
}

/** A polygonal feature. */
export interface GeoJSONItem {
  /** Its area: a polygon if it has one loop, and a region otherwise. Always bounded. */
  readonly shape: Solid;
  /** Its `id`, if it has one. */
  readonly id: string | number | undefined;
  /** A shallow copy of its `properties`. */
  readonly properties: Readonly<Record<string, unknown>>;
}

/** What {@link fromGeoJSON} gives. */
export interface GeoJSONContents {
  /** One for each polygonal feature, in the order of the file. */
  readonly items: GeoJSONItem[];
  /** What was repaired or left out, and where. */
  readonly warnings: string[];
}

/** An outer ring, and then its holes. */
type Part = Ring[];

const MAX_NESTING = 64;
const NOT_POLYGONAL = ['Point', 'MultiPoint', 'LineString', 'MultiLineString'];

function listAt(value: unknown, place: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw badFormat(place, `It must be an array, but is ${describe(value)}.`);
}

class Reader {
  readonly items: GeoJSONItem[] = [];
  /** Where each item stands in the file. */
  readonly places: string[] = [];
  readonly warnings: string[] = [];
  private readonly project: GeoJSONOptions['project'];

  constructor(project: GeoJSONOptions['project']) {
    this.project = project;
  }

  readFeature(feature: unknown, path: string): void {
    if (!isRecord(feature)) throw badFormat(path, `It must be a feature, but is ${describe(feature)}.`);
    if (feature.type !== 'Feature')
      throw badFormat(path, `Its type must be "Feature", but is ${describe(feature.type)}.`);
    const { id, geometry } = feature;
    const properties = feature.properties ?? {};
    if (!isRecord(properties))
      throw badFormat(`${path}.properties`, `It must be an object or null, but is ${describe(properties)}.`);
    const name = properties.name ?? properties.NAME ?? id;
    const place = name === undefined ? path : `${path} (${describe(name)})`;
    if (geometry === null || geometry === undefined)
      this.warnings.push(`${place}: It has no geometry, and was left out.`);
    else
      this.readItem(
        geometry,
        `${place}.geometry`,
        typeof id === 'string' || typeof id === 'number' ? id : undefined,
        { ...properties },
      );
  }

  readItem(
    geometry: unknown,
    place: string,
    id: GeoJSONItem['id'],
    properties: GeoJSONItem['properties'],
  ): void {
    const warningCount = this.warnings.length;
    const parts = this.partsOf(geometry, place, 0);
    if (parts.length > 0)
      this.items.push({ shape: atPlace(place, () => this.solidOf(parts, place)), id, properties });
    else if (this.warnings.length === warningCount)
      this.warnings.push(`${place}: It is empty, and was left out.`);
    if (this.places.length < this.items.length) this.places.push(place);
  }

  private partsOf(geometry: unknown, place: string, depth: number): Part[] {
    if (!isRecord(geometry))
      throw badFormat(place, `It must be a geometry object, but is ${describe(geometry)}.`);
    const { type, coordinates, geometries } = geometry;
    if (type === 'Polygon') return this.readPart(coordinates, `${place}.coordinates`);
    if (type === 'MultiPolygon') {
      return listAt(coordinates, `${place}.coordinates`).flatMap((part, i) =>
        this.readPart(part, `${place}.coordinates[${i}]`),
      );
    }
    if (type === 'GeometryCollection') {
      if (depth >= MAX_NESTING)
        throw new GeometryError(
          'too-large',
          `GeoJSON: Collections nest more than ${MAX_NESTING} deep. Flatten them.`,
        );
      const members = listAt(geometries, `${place}.geometries`);
      if (members.length === 0) this.warnings.push(`${place}: It is an empty collection, and was left out.`);
      return members.flatMap((member, i) => this.partsOf(member, `${place}.geometries[${i}]`, depth + 1));
    }
    if (!NOT_POLYGONAL.includes(type as string))
      throw badFormat(place, `Its type is ${describe(type)}, which is not a GeoJSON type.`);
    this.warnings.push(`${place}: A ${type as string} has no area, and was left out.`);
    return [];
  }

  private readPart(coordinates: unknown, place: string): Part[] {
    const rings = listAt(coordinates, place).map((ring, i) => this.readRing(ring, `${place}[${i}]`));
    return rings[0] ? [rings.filter((ring) => ring !== null)] : [];
  }

  private readRing(positions: unknown, place: string): Ring | null {
    const points = listAt(positions, place).map((position, i): Point => {
      const [x, y] = Array.isArray(position) ? (position as unknown[]) : [];
      if (typeof x !== 'number' || typeof y !== 'number')
        throw badFormat(
          `${place}[${i}]`,
          `A position must be two or more numbers, but ${Array.isArray(position) ? `holds ${describe(x)} and ${describe(y)}` : `is ${describe(position)}`}.`,
        );
      return this.project ? this.project([x, y]) : [x, y];
    });
    const ring = usableRing(atPlace(place, () => readPoints(points, this.project ? 'projected' : 'ring')));
    if (!ring) this.warnings.push(`${place}: The ring encloses no area, and was left out.`);
    return ring;
  }

  private solidOf(parts: Part[], place: string): Solid {
    const wound = parts.map((part) =>
      part.map((ring, i) => (isClockwise(ring) === i > 0 ? ring : reversed(ring))),
    );
    const loops = exactly(wound.flat());
    // Valid loops may still have a hole in another part than its own.
    const isSound = (part: Part): boolean => part.length === 1 || typeof exactly(part) !== 'string';
    if (typeof loops !== 'string' && !loops.isInverted && (wound.length === 1 || wound.every(isSound)))
      return boundedSolid(loops);
    this.warnings.push(
      `${place}: ${typeof loops === 'string' ? loops : loops.isInverted ? 'A hole is larger than its outer ring' : 'A hole lies outside its outer ring'}. It was repaired.`,
    );
    const filled = (ring: Ring): Region => repair([pairsOf(ring)]);
    return boundedSolid(
      union(parts.map(([outer, ...holes]) => difference(filled(outer), union(holes.map(filled))))),
    );
  }
}

/**
 * Reads the areas of a GeoJSON geometry, feature or feature collection, given as text, as bytes or parsed.
 * Rings may wind either way, and ordinates after the second are ignored.
 *
 * @throws A `GeometryError` with the code `bad-format`, which names the place, if it is not GeoJSON. With no
 * `project`, its code is `out-of-range` if at least half the features are so small, in degrees, that answers about them would be wrong.
 * @example
 * ```ts
 * const { items } = fromGeoJSON('{"type": "Polygon", "coordinates": [[[0, 0], [0, 3], [4, 0], [0, 0]]]}');
 * items[0].shape.area; // => 6
 * ```
 */
export function fromGeoJSON(source: string | object, options?: GeoJSONOptions): GeoJSONContents {
  const project = optionalFunction(optionsOf(options, ['project']).project, 'project');
  if (!isFileContents(source) && !isPlainObject(source) && !Array.isArray(source))
    throw wrongType('source', 'GeoJSON as text, bytes or a parsed object', source);
  const root = isFileContents(source) ? parseJSON(textOf(source, 'GeoJSON'), 'GeoJSON') : source;
  const reader = new Reader(project);
  if (isRecord(root) && root.type === 'FeatureCollection') {
    listAt(root.features, 'features').forEach((feature, i) => {
      reader.readFeature(feature, `features[${i}]`);
    });
  } else if (isRecord(root) && root.type === 'Feature') {
    reader.readFeature(root, 'feature');
  } else {
    reader.readItem(root, 'GeoJSON', undefined, {});
  }
  const { items, places, warnings } = reader;
  return { items, warnings: project ? warnings : warnings.concat(checkDegrees(items, places)) };
}
