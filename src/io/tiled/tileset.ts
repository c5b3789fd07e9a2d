import { isRecord } from '../../math/input.js';
import type { Element } from '../element.js';

export class Tileset {
  readonly element: Element;
  private readonly tiles = new Map<number, Element>();

  constructor(element: Element) {
    this.element = element;
    const { tiles, tileproperties } = element.fields;
    if (isRecord(tiles) || isRecord(tileproperties)) {
      // Before Tiled 1.2, JSON had tiles and their properties in two objects, by id.
      for (const id of Object.keys({ ...(tiles as object), ...(tileproperties as object) })) {
        const tile = element.child('tiles')?.child(id) ?? element.withFields({});
        this.tiles.set(
          Number(id),
          tile.withFields({ ...tile.fields, properties: element.child('tileproperties')?.fields[id] }),
        );
      }
    } else {
      for (const tile of element.children('tiles')) this.tiles.set(tile.count('id'), tile);
    }
  }

  /** The tile with a local id. Most have no entry of their own, and get an empty one. */
  tile(id: number): Element {
    return this.tiles.get(id) ?? this.element.withFields({});
  }

  has(id: number): boolean {
    return this.tiles.has(id) || id < this.element.count('tilecount', Number.MAX_SAFE_INTEGER);
  }
}

/** A tileset, and the global id of its first tile in one file. */
export interface TilesetUse {
  readonly firstGid: number;
  readonly tileset: Tileset;
}
