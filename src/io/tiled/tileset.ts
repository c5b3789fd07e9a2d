import { describe, isRecord } from '../../math/input.js';
import { Vec2 } from '../../math/vec2.js';
import type { Matrix } from '../../shape/placement.js';
import type { Element } from './element.js';

const FLIP_HORIZONTAL = 1 << 31;
const FLIP_VERTICAL = 1 << 30;
const FLIP_DIAGONAL = 1 << 29;
/** The fourth bit turns hexagonal tiles, and may be left set in any map. */
const ID_MASK = (1 << 28) - 1;

/** Where in its box a tile object has its position, as fractions of the box from the top left. */
const ALIGNMENTS = new Map([
  ['', [0, 1]],
  ['unspecified', [0, 1]],
  ['topleft', [0, 0]],
  ['top', [0.5, 0]],
  ['topright', [1, 0]],
  ['left', [0, 0.5]],
  ['center', [0.5, 0.5]],
  ['right', [1, 0.5]],
  ['bottomleft', [0, 1]],
  ['bottom', [0.5, 1]],
  ['bottomright', [1, 1]],
]);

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
    return this.tiles.has(id) || id < this.element.count('tilecount', ID_MASK);
  }
}

/** A tileset, and the global id of its first tile in one file. */
export interface TilesetUse {
  readonly firstGid: number;
  readonly tileset: Tileset;
}

/** A tile as a global id calls for it: from its tileset, and flipped. */
export class PlacedTile {
  readonly tileset: Tileset;
  readonly id: number;
  readonly tile: Element;
  private readonly gid: number;

  /** `user` is the layer or the object, for any error. */
  constructor(gid: number, uses: readonly TilesetUse[], user: Element) {
    const globalId = gid & ID_MASK;
    const use = uses.findLast(({ firstGid }) => firstGid <= globalId);
    if (!use) throw user.fault(`It uses tile ${globalId}, which no tileset has.`);
    this.gid = gid;
    this.tileset = use.tileset;
    this.id = globalId - use.firstGid;
    this.tile = use.tileset.tile(this.id);
  }

  /** The size of its image. In a collection of images, each tile has its own. */
  get size(): Vec2 {
    const [width, height] = ['width', 'height'].map(
      (side) =>
        this.tile.number(side, 0) ||
        this.tile.number(`image${side}`, 0) ||
        this.tileset.element.number(`tile${side}`),
    );
    if (width <= 0 || height <= 0)
      throw this.tileset.element.fault(`Its tile ${this.id} is ${width} × ${height}, which has no area.`);
    return new Vec2(width, height);
  }

  /** The top left corner of an object's box of some size, from the object's position. */
  cornerOfObject(box: Vec2): Vec2 {
    const { element } = this.tileset;
    const alignment = ALIGNMENTS.get(element.text('objectalignment'));
    if (!alignment)
      throw element.fault(
        `Its objectalignment is ${describe(element.text('objectalignment'))}, which Tiled does not have.`,
      );
    return new Vec2(-alignment[0] * box.x, -alignment[1] * box.y);
  }

  /** Takes the tile's own pixels to those of a cell, from the cell's top left corner. */
  inCell(cell: Vec2): Matrix {
    const box = this.tileset.element.text('tilerendersize') === 'grid' ? cell : this.size;
    return this.inBox(new Vec2(0, cell.y - box.y), box);
  }

  /** Takes the tile's own pixels to a box, as Tiled draws it there. */
  inBox(corner: Vec2, box: Vec2): Matrix {
    const { size, gid } = this;
    const { element } = this.tileset;
    let [scaleX, scaleY] = [box.x / size.x, box.y / size.y];
    if (element.text('fillmode') === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
    const offset = element.child('tileoffset');
    // The diagonal flip comes first and swaps the sides. The bottom left corner stays where it is.
    const isSwapped = (gid & FLIP_DIAGONAL) !== 0;
    const swapShift = isSwapped ? (box.y - box.x) / 2 : 0;
    const middleX = corner.x + box.x / 2 + (offset?.number('x', 0) ?? 0) * scaleX + swapShift;
    const middleY = corner.y + box.y / 2 + (offset?.number('y', 0) ?? 0) * scaleY + swapShift;
    const [signX, signY] = [gid & FLIP_HORIZONTAL ? -1 : 1, gid & FLIP_VERTICAL ? -1 : 1];
    const [a, b, c, d] = isSwapped
      ? [0, signY * scaleX, signX * scaleY, 0]
      : [signX * scaleX, 0, 0, signY * scaleY];
    return {
      a,
      b,
      c,
      d,
      e: middleX - (a * size.x + c * size.y) / 2,
      f: middleY - (b * size.x + d * size.y) / 2,
    };
  }
}

export function isEmptyCell(gid: number): boolean {
  return (gid & ID_MASK) === 0;
}
