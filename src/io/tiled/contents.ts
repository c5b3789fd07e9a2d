import type { Bounds } from '../../math/bounds.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Solid } from '../../shape/any-shape.js';
import type { TiledProperties } from './properties.js';

/** What a map says of a shape or a point. */
export interface TiledLabels {
  /** The id of its object, by which properties refer to it. A cell of a tile layer has none. */
  readonly id?: number;
  /** The name of its layer. */
  readonly layer: string;
  /** Its object's name, or else that of the tile's collision shape, or `''`. */
  readonly name: string;
  /** The class of its object, template, collision shape or tile, whichever has one first, or `''`. */
  readonly type: string;
  /** The properties of its groups, layer, tile, collision shape, template and object. Later ones win. */
  readonly properties: TiledProperties;
}

/** A shape of a map. It goes straight into `Scene.of`. */
export interface TiledItem extends TiledLabels {
  /** In the map's pixels, y down. Always bounded. */
  readonly shape: Solid;
  /** The boolean property `oneWay`, if it has one. */
  readonly oneWay?: boolean;
  /** The boolean property `ladder`, if it has one. */
  readonly ladder?: boolean;
  /** The boolean property `sensor`, if it has one. */
  readonly sensor?: boolean;
}

/** A point object of a map. */
export interface TiledMarker extends TiledLabels {
  /** In the map's pixels, y down. */
  readonly position: Vec2;
}

/** What {@link loadTiled} gives. */
export interface TiledMap {
  /** Every shape, in the order of the file. */
  readonly items: TiledItem[];
  /** Every point object. */
  readonly markers: TiledMarker[];
  /** The map's grid in pixels. For an infinite map, that of its chunks. */
  readonly bounds: Bounds;
  /** What was repaired or left out, and where. */
  readonly warnings: string[];
}

/** Options of {@link loadTiled}. */
export interface TiledOptions {
  /** The names of the layers, or groups, in which a tile with no collision shape counts as its whole cell. */
  readonly fullTiles?: Iterable<string>;
  /** The width of a polyline, in pixels. 1 by default. */
  readonly lineWidth?: number;
}
