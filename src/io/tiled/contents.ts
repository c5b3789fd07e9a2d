import type { Bounds } from '../../math/bounds.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Solid } from '../../shape/any-shape.js';
import type { Capsule } from '../../shape/capsule.js';
import type { Circle } from '../../shape/circle.js';
import type { FollowOptions } from '../read-file.js';
import type { TiledProperties } from './properties.js';

/** What a map's shapes may be. A circle or a capsule that the map stretches is a polygon. */
export type TiledShape = Solid | Circle | Capsule;

/** What a map says of a shape, a point or an object. */
export interface TiledLabels {
  /** The id of its object, by which properties refer to it. A cell of a tile layer has none. */
  readonly id?: number;
  /** The name of its layer. */
  readonly layer: string;
  /** Its object's name, or else that of the tile's collision shape, or `''`. */
  readonly name: string;
  /** The class of its object, template, collision shape or tile, whichever has one first, or `''`. */
  readonly type: string;
  /** The properties of its groups, layer, classes, tile, collision shape, template and object. Later ones win. */
  readonly properties: TiledProperties;
  /** Whether Tiled shows it: neither its object, its layer nor any group is hidden. */
  readonly visible: boolean;
  /** The class of its layer, or else of the nearest group that has one, or `''`. */
  readonly layerType: string;
}

/** A shape of a map. It goes straight into `Scene.of`. */
export interface TiledItem<Own extends TiledShape = TiledShape> extends TiledLabels {
  /** In the map's pixels, y down. Always bounded. */
  readonly shape: Own;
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

/** An object of an object layer, whether or not it has a shape. Its `id` is that of its items or its marker. */
export interface TiledObject extends TiledLabels {
  /** The point that Tiled holds it by, and turns it about, in the map's pixels. */
  readonly position: Vec2;
  /** The box around it as it is drawn. For a tile, that is around the image. */
  readonly bounds: Bounds;
  /** For a polyline or a polygon, its points in the map's pixels: a patrol route, or the way of a lift. */
  readonly points?: Vec2[];
}

/** What {@link loadTiled} gives. */
export interface TiledMap<Own extends TiledShape = TiledShape> {
  /** Every shape, in the order of the file. */
  readonly items: TiledItem<Own>[];
  /** Every point object. */
  readonly markers: TiledMarker[];
  /** Every object of every object layer: tiles, text and those of no size too. */
  readonly objects: TiledObject[];
  /** The map's own properties. */
  readonly properties: TiledProperties;
  /** The map's grid in pixels. For an infinite map, that of its chunks. */
  readonly bounds: Bounds;
  /** What was repaired or left out, and where. */
  readonly warnings: string[];
}

/** Options of {@link loadTiled}. */
export interface TiledOptions extends FollowOptions {
  /** The names of the layers, or groups, in which a tile with no collision shape is solid all over. */
  readonly fullTiles?: Iterable<string>;
  /** The width of a polyline or of a rectangle with no thickness, in pixels. 1 by default. */
  readonly lineWidth?: number;
  /** The path of a `.tiled-project` file, whose classes give the properties that a map leaves at their defaults. */
  readonly project?: string;
}
