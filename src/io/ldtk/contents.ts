import type { Bounds } from '../../math/bounds.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Polygon } from '../../shape/polygon.js';

/** A cell of an IntGrid layer that is not 0. It goes straight into `Scene.of`. */
export interface LDtkItem {
  /** Its square. */
  readonly shape: Polygon;
  /** The name of its layer. */
  readonly layer: string;
  /** The name of its value, or `''`. */
  readonly type: string;
  /** Its value, from 1. */
  readonly value: number;
}

/** An entity. */
export interface LDtkObject {
  /** Its `iid`, by which fields refer to it. Before LDtk 1.0 there is none, and this is `''`. */
  readonly id: string;
  /** The name of its layer. */
  readonly layer: string;
  /** The name of its kind of entity. */
  readonly type: string;
  /** Its pivot. */
  readonly position: Vec2;
  /** The box that it takes up. */
  readonly bounds: Bounds;
  /** Its fields by name, as the file has them. So a point is `{ cx, cy }`, in cells of its layer. */
  readonly properties: Readonly<Record<string, unknown>>;
}

/** A level, in pixels with y down. It stands at its place in the world, or at the origin in a linear layout. */
export interface LDtkLevel {
  /** Its identifier. */
  readonly name: string;
  /** The identifier of its world, or `''` in a project without multi-worlds. */
  readonly world: string;
  /** The box that it takes up. */
  readonly bounds: Bounds;
  /** The cells of its IntGrid layers, from the top layer down, and row by row. */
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
