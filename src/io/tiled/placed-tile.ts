import { Vec2 } from '../../math/vec2.js';
import type { Matrix } from '../../shape/placement.js';
import { IDENTITY } from '../matrix.js';
import { atPlace } from '../reading.js';
import type { Element } from '../element.js';
import { type Grid, isometricGrid } from './grid.js';
import type { Tileset, TilesetUse } from './tileset.js';

const FLIP_HORIZONTAL = 1 << 31;
const FLIP_VERTICAL = 1 << 30;
/** In a hexagonal map, this bit turns a tile by 60° instead. */
const FLIP_DIAGONAL = 1 << 29;
/** It counts only in a hexagonal map, and may be left set in any other. */
const TURN_120 = 1 << 28;
const ID_MASK = TURN_120 - 1;

/** Where in its box a tile object has its position, as fractions of the box from the top left. */
const ALIGNMENTS = {
  topleft: [0, 0],
  top: [0.5, 0],
  topright: [1, 0],
  left: [0, 0.5],
  center: [0.5, 0.5],
  right: [1, 0.5],
  bottomleft: [0, 1],
  bottom: [0.5, 1],
  bottomright: [1, 1],
};

export function isEmptyCell(gid: number): boolean {
  return (gid & ID_MASK) === 0;
}

/** A tile as a global id calls for it: from its tileset, and flipped. */
export class PlacedTile {
  readonly tileset: Tileset;
  readonly id: number;
  readonly tile: Element;
  private readonly gid: number;
  private readonly grid: Grid;

  /** `user` is the layer or the object, for any error. */
  constructor(gid: number, uses: readonly TilesetUse[], grid: Grid, user: Element) {
    const globalId = gid & ID_MASK;
    const use = uses.findLast(({ firstGid }) => firstGid <= globalId);
    if (!use) throw user.fault(`It uses tile ${globalId}, which no tileset has.`);
    this.gid = gid;
    this.grid = grid;
    this.tileset = use.tileset;
    this.id = globalId - use.firstGid;
    this.tile = use.tileset.tile(this.id);
  }

  /** The size of its image. In a collection of images, each tile has its own. */
  get size(): Vec2 {
    const [width, height] = ['width', 'height'].map(
      (side) => this.ownSize(side) || this.tileset.element.number(`tile${side}`),
    );
    if (width <= 0 || height <= 0)
      throw this.tileset.element.fault(`Its tile ${this.id} is ${width} × ${height}, which has no area.`);
    return new Vec2(width, height);
  }

  /** Whether it has an image of its own that does not say its size. Tiled would open that image. */
  get isSizeUnknown(): boolean {
    return this.tile.has('image') && !(this.ownSize('width') && this.ownSize('height'));
  }

  /** Takes the coordinates of its collision shapes to its pixels. */
  get projection(): Matrix {
    const grid = this.tileset.element.child('grid');
    if (grid?.text('orientation') !== 'isometric') return IDENTITY;
    // The shapes are drawn on one isometric cell at the bottom of the image.
    const cell = new Vec2(grid.number('width'), grid.number('height'));
    return { ...atPlace(grid, () => isometricGrid(cell, 1)).projection, f: this.size.y - cell.y };
  }

  /** The top left corner of an object's box of some size, from the object's position. */
  cornerOfObject(box: Vec2): Vec2 {
    const names = Object.keys(ALIGNMENTS) as (keyof typeof ALIGNMENTS)[];
    const name = this.tileset.element.choice('objectalignment', ['unspecified', ...names]);
    const usual = this.grid.orientation === 'isometric' ? 'bottom' : 'bottomleft';
    const [x, y] = ALIGNMENTS[name === 'unspecified' ? usual : name];
    return new Vec2(-x * box.x, -y * box.y);
  }

  /** Takes its pixels to those of a cell, from the top left corner of the cell's box. */
  inCell(): Matrix {
    const { cell } = this.grid;
    const box = this.tileset.element.text('tilerendersize') === 'grid' ? cell : this.size;
    return this.inBox(new Vec2(0, cell.y - box.y), box);
  }

  /** Takes its pixels to a box, as Tiled draws it there: scaled and flipped about its middle, and then turned. */
  inBox(corner: Vec2, box: Vec2): Matrix {
    const { size, gid } = this;
    const { element } = this.tileset;
    let [scaleX, scaleY] = [box.x / size.x, box.y / size.y];
    if (element.text('fillmode') === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
    const offset = element.child('tileoffset');
    const isHexagonal = this.grid.orientation === 'hexagonal';
    // The diagonal flip comes first and swaps the sides. The bottom left corner stays where it is.
    const isSwapped = !isHexagonal && (gid & FLIP_DIAGONAL) !== 0;
    const swapShift = isSwapped ? (box.y - box.x) / 2 : 0;
    const middleX = corner.x + box.x / 2 + (offset?.number('x', 0) ?? 0) * scaleX + swapShift;
    const middleY = corner.y + box.y / 2 + (offset?.number('y', 0) ?? 0) * scaleY + swapShift;
    const [signX, signY] = [gid & FLIP_HORIZONTAL ? -1 : 1, gid & FLIP_VERTICAL ? -1 : 1];
    const sixths = isHexagonal ? (gid & FLIP_DIAGONAL ? 1 : 0) + (gid & TURN_120 ? 2 : 0) : 0;
    const axes = isSwapped
      ? [new Vec2(0, signY * scaleX), new Vec2(signX * scaleY, 0)]
      : [new Vec2(signX * scaleX, 0), new Vec2(0, signY * scaleY)];
    const [{ x: a, y: b }, { x: c, y: d }] = axes.map((axis) => axis.rotate((sixths * Math.PI) / 3));
    return {
      a,
      b,
      c,
      d,
      e: middleX - (a * size.x + c * size.y) / 2,
      f: middleY - (b * size.x + d * size.y) / 2,
    };
  }

  private ownSize(side: string): number {
    return this.tile.number(side, 0) || this.tile.number(`image${side}`, 0);
  }
}
