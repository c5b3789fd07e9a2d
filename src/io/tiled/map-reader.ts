// What the readers of tile layers and of object layers share.
import { describe } from '../../math/input.js';
import { Vec2 } from '../../math/vec2.js';
import type { Budget } from '../limits.js';
import type { TiledItem, TiledLabels, TiledMarker, TiledObject, TiledShape } from './contents.js';
import type { Element } from '../element.js';
import { finish, type Form, formOf, verticesDeclaredBy } from './forms.js';
import type { Grid } from './grid.js';
import type { Layer } from './layers.js';
import type { Library } from './library.js';
import type { PlacedTile } from './placed-tile.js';
import type { PropertyReader, TiledProperties } from './properties.js';
import type { TilesetUse } from './tileset.js';

/** What a tile, a collision shape or an object says of itself. Its `defaults` are those of its class. */
export interface Description {
  readonly id?: number;
  readonly name: string;
  readonly type: string;
  readonly visible?: boolean;
  readonly defaults: TiledProperties;
  /** Those of its tile's class. An object with a class of its own has none of them. */
  readonly tileDefaults?: TiledProperties;
  readonly properties: TiledProperties;
}

/** A form, and what is said of it. */
export interface Part extends Description {
  readonly form: Form;
}

/** An item or a marker that only lacks its position. Equal tiles share one. */
export interface Prefab {
  readonly form: TiledShape | Vec2;
  readonly labels: Omit<TiledItem, 'shape'>;
  /** The polyline that the form was made from, if any. */
  readonly line: Vec2[] | null;
}

/** What holds for all of a map. */
export interface MapSettings {
  readonly grid: Grid;
  readonly library: Library;
  readonly uses: readonly TilesetUse[];
  readonly properties: PropertyReader;
  readonly budget: Budget;
  readonly fullTiles: ReadonlySet<string>;
  readonly lineWidth: number;
}

const TRAITS = ['oneWay', 'ladder', 'sensor'] as const;

export class MapReader {
  readonly items: TiledItem<TiledShape>[] = [];
  readonly markers: TiledMarker[] = [];
  readonly objects: TiledObject[] = [];
  readonly warnings = new Set<string>();
  /** The points of the items that are polylines, by their index. */
  readonly lines = new Map<number, Vec2[]>();
  /** Whether a tile layer has a tile with no collision shape. */
  hasPlainTiles = false;
  readonly settings: MapSettings;
  private readonly partsByTile = new Map<Element, Part[]>();

  constructor(settings: MapSettings) {
    this.settings = settings;
  }

  readonly warn = (element: Element, text: string): void => {
    this.warnings.add(`${element.place}: ${text}`);
  };

  descriptionOf({ tile }: PlacedTile): Description {
    const { properties } = this.settings;
    // Tiled moves the properties of a tile's collision layer to the tile.
    const layer = tile.child('objectgroup');
    return {
      name: '',
      type: tile.type,
      defaults: {},
      tileDefaults: properties.defaultsOf(tile.type),
      properties: { ...(layer && properties.ownOf(layer)), ...properties.ownOf(tile) },
    };
  }

  /** `user` is the layer or the object that has the tile. */
  warnIfMissing({ tileset, id }: PlacedTile, user: Element): void {
    if (!tileset.has(id))
      this.warn(user, `It uses tile ${id} of ${tileset.element.place}, which has no such tile.`);
  }

  /** The collision shapes of a tile, in its own pixels. */
  async partsOf(placed: PlacedTile): Promise<Part[]> {
    const { tile } = placed;
    const { library, properties, budget } = this.settings;
    const known = this.partsByTile.get(tile);
    if (known) return known;
    const parts: Part[] = [];
    for (const given of tile.child('objectgroup')?.children('objects') ?? []) {
      const { object, properties: own } = await library.complete(given, []);
      budget.spend(verticesDeclaredBy(object), 'vertices', object);
      const form = formOf(object, placed.projection, this.warn);
      const said = {
        name: object.text('name'),
        type: object.type,
        defaults: properties.defaultsOf(object.type),
        properties: own,
      };
      if (form) parts.push({ ...overridden(this.descriptionOf(placed), said), form });
    }
    if (tile.has('objectgroup')) this.partsByTile.set(tile, parts);
    return parts;
  }

  /** Whether a tile with these collision shapes counts as a whole, by `fullTiles`. */
  isFull(parts: readonly Part[], { names }: Layer): boolean {
    return (
      names.some((name) => this.settings.fullTiles.has(name)) &&
      parts.every(({ form }) => form instanceof Vec2)
    );
  }

  /** The size of a tile's image, for a shape that depends on it. */
  sizeOf(placed: PlacedTile): Vec2 {
    const { size, tile } = placed;
    if (placed.isSizeUnknown)
      this.warn(
        tile,
        `Its image has no size, so it counts as ${size.x} × ${size.y}. Save the tileset again in Tiled.`,
      );
    return size;
  }

  labelsOf(
    { id, name, type, visible = true, tileDefaults, defaults, properties: own }: Description,
    { labels }: Layer,
    user: Element,
  ): TiledLabels {
    const properties = Object.freeze({ ...labels.properties, ...tileDefaults, ...defaults, ...own });
    this.settings.budget.spend(Object.keys(properties).length, 'inherited properties', user);
    const { layer, layerType } = labels;
    return {
      ...(id !== undefined && { id }),
      layer,
      name,
      type,
      properties,
      visible: visible && labels.visible,
      layerType,
    };
  }

  prefabOf(part: Part, layer: Layer, user: Element): Prefab {
    const labels = this.labelsOf(part, layer, user);
    const traits: Partial<Record<(typeof TRAITS)[number], boolean>> = {};
    for (const trait of TRAITS) {
      const value = labels.properties[trait];
      if (typeof value === 'boolean' && !(part.form instanceof Vec2)) traits[trait] = value;
      else if (value !== undefined && typeof value !== 'boolean')
        this.warn(user, `Its property ${trait} is ${describe(value)}, and has no effect. Make it a bool.`);
    }
    return {
      form: finish(part.form, this.settings.lineWidth),
      labels: { ...labels, ...traits },
      line: Array.isArray(part.form) ? part.form : null,
    };
  }

  put(prefabs: readonly Prefab[], at: Vec2): void {
    for (const { form, labels, line } of prefabs) {
      if (line)
        this.lines.set(
          this.items.length,
          line.map((point) => point.add(at)),
        );
      if (form instanceof Vec2) this.markers.push({ position: form.add(at), ...labels });
      else this.items.push({ shape: form.translate(at), ...labels });
    }
  }
}

/** What is said of a thing, with what a nearer source says over it. */
export function overridden(base: Description, over: Description): Description {
  return {
    ...over,
    name: over.name || base.name,
    type: over.type || base.type,
    tileDefaults: over.tileDefaults ?? base.tileDefaults,
    defaults: { ...base.defaults, ...over.defaults },
    properties: { ...base.properties, ...over.properties },
  };
}
