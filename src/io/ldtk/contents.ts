import type { Bounds } from '../../math/bounds.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Polygon } from '../../shape/polygon.js';

/** A cell of an IntGrid layer that is not 0, or the cell of a tile that its tileset tags. It goes straight into `Scene.of`. */
export interface LDtkItem {
  /** Its square. */
  readonly shape: Polygon;
  /** The name of its layer. */
  readonly layer: string;
  /** The name of its value, or `''`. For a tile, its first tag. */
  readonly type: string;
  /** Its value, from 1. For a tile, 0. */
  readonly value: number;
  /** The enum values that its tile is tagged with. A cell of an IntGrid has none. */
  readonly tags: readonly string[];
  /** Whether LDtk shows its layer. */
  readonly visible: boolean;
}

/** An entity. */
export interface LDtkObject {
  /** Its `iid`, by which fields refer to it. Before LDtk 1.0 there is none, and this is `''`. */
  readonly id: string;
  /** The name of its layer. */
  readonly layer: string;
  /** The name of its kind of entity. */
  readonly type: string;
  /** The tags of its kind of entity. */
  readonly tags: readonly string[];
  /** Its pivot. */
  readonly position: Vec2;
  /** The box that it takes up. */
  readonly bounds: Bounds;
  /** Its fields by name, as the file has them. So a point is `{ cx, cy }`, in cells of its layer. */
  readonly properties: Readonly<Record<string, unknown>>;
}

/** A level, in pixels with y down. It stands at its place in the world, or at the origin in a linear layout. */
export interface LDtkLevel {
  /** Its `iid`, by which fields and neighbours refer to it, or `''` before LDtk 1.0. */
  readonly id: string;
  /** Its depth in the world. Levels of different depths may overlap. */
  readonly depth: number;
  /** Its identifier. */
  readonly name: string;
  /** The identifier of its world, or `''` in a project without multi-worlds. */
  readonly world: string;
  /** The box that it takes up. */
  readonly bounds: Bounds;
  /** Its IntGrid cells and its tagged tiles, from the top layer down. */
  readonly items: LDtkItem[];
  /** Its entities. */
  readonly objects: LDtkObject[];
  /** Its own fields by name. */
  readonly properties: Readonly<Record<string, unknown>>;
}

/** What {@link loadLDtk} gives. */
export interface LDtkProject {
  /** The levels of every world, in the order of the file. */
  readonly levels: LDtkLevel[];
  /** What was odd, and where. */
  readonly warnings: string[];
}
