// Where Tiled draws the cells and the objects of a map, for each orientation. All is in pixels, y down.
import { Bounds, type Box } from '../../math/bounds.js';
import { Vec2, type XY } from '../../math/vec2.js';
import type { Matrix } from '../../shape/placement.js';
import { Polygon } from '../../shape/polygon.js';
import { IDENTITY } from '../matrix.js';
import { atPlace } from '../reading.js';
import type { Element } from '../element.js';

export interface Grid {
  /** The size of the box around a cell. A tile stands in its bottom left corner. */
  readonly cell: Vec2;
  /** A cell within that box, or `null` if it is the box. */
  readonly outline: Polygon | null;
  /** Takes an object's coordinates to pixels. */
  readonly projection: Matrix;
  readonly orientation: (typeof ORIENTATIONS)[number];
  /** The top left corner of a cell's box. */
  cornerOf(column: number, row: number): XY;
}

const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique'] as const;

export function gridOf(map: Element): Grid {
  const orientation = map.choice('orientation', ORIENTATIONS);
  const cell = new Vec2(map.number('tilewidth'), map.number('tileheight'));
  if (cell.x <= 0 || cell.y <= 0) throw map.fault(`Its tiles are ${cell.x} × ${cell.y}, which has no area.`);
  return atPlace(map, () => {
    if (orientation === 'isometric') return isometricGrid(cell, map.count('height', 0));
    if (orientation === 'oblique') return obliqueGrid(cell, map.number('skewx', 0), map.number('skewy', 0));
    if (orientation !== 'orthogonal') return staggeredGrid(map, cell, orientation);
    const cornerOf = (column: number, row: number): XY => ({ x: column * cell.x, y: row * cell.y });
    return { cell, outline: null, projection: IDENTITY, orientation, cornerOf };
  });
}

/** Columns run down to the right, and rows down to the left. Objects measure both in cell heights. */
export function isometricGrid(cell: Vec2, rowCount: number): Grid {
  const [halfX, halfY] = [cell.x / 2, cell.y / 2];
  const top = rowCount * halfX;
  return {
    cell,
    outline: Polygon.solid([halfX, 0, cell.x, halfY, halfX, cell.y, 0, halfY]),
    projection: { a: halfX / cell.y, b: 0.5, c: -halfX / cell.y, d: 0.5, e: top, f: 0 },
    orientation: 'isometric',
    cornerOf: (column, row) => ({ x: top + (column - row - 1) * halfX, y: (column + row) * halfY }),
  };
}

/** Each row lies `skewX` further right, and each column `skewY` further down. The tiles' images are not sheared. */
function obliqueGrid(cell: Vec2, skewX: number, skewY: number): Grid {
  return {
    cell,
    outline: Polygon.solid([-skewX, 0, cell.x - skewX, skewY, cell.x, cell.y + skewY, 0, cell.y]),
    projection: { a: 1, b: skewY / cell.x, c: skewX / cell.y, d: 1, e: 0, f: 0 },
    orientation: 'oblique',
    cornerOf: (column, row) => ({ x: column * cell.x + (row + 1) * skewX, y: row * cell.y + column * skewY }),
  };
}

/** Every other row or column is shifted by half a cell. A staggered map's diamond is a hexagon with two sides of no length. */
function staggeredGrid(map: Element, given: Vec2, orientation: 'staggered' | 'hexagonal'): Grid {
  const shiftsColumns = map.choice('staggeraxis', ['y', 'x']) === 'x';
  const shifted = map.choice('staggerindex', ['odd', 'even']) === 'odd' ? 1 : 0;
  const side = orientation === 'hexagonal' ? map.count('hexsidelength', 0) : 0;
  const [sideX, sideY] = shiftsColumns ? [side, 0] : [0, side];
  // The slanted sides span whole pixels, so a cell may be a pixel smaller than the map says.
  const [slantX, slantY] = [Math.trunc((given.x - sideX) / 2), Math.trunc((given.y - sideY) / 2)];
  const [stepX, stepY] = [slantX + sideX, slantY + sideY];
  const { x, y } = new Vec2(stepX + slantX, stepY + slantY);
  return {
    cell: new Vec2(x, y),
    outline: Polygon.solid([
      slantX,
      0,
      stepX,
      0,
      x,
      slantY,
      x,
      stepY,
      stepX,
      y,
      slantX,
      y,
      0,
      stepY,
      0,
      slantY,
    ]),
    projection: IDENTITY,
    orientation,
    cornerOf: (column, row) =>
      shiftsColumns
        ? { x: column * stepX, y: row * y + ((column & 1) === shifted ? stepY : 0) }
        : { x: column * x + ((row & 1) === shifted ? stepX : 0), y: row * stepY },
  };
}

/** The pixels that some blocks of cells cover. */
export function boundsOfBlocks(grid: Grid, blocks: readonly Block[]): Bounds {
  return boundsAround(blocks.map((block) => boundsAround(outerCells(grid, block))));
}

/** The boxes of the cells that lie furthest out. Where cells are staggered, those may be the second from an end. */
function outerCells(grid: Grid, { x, y, width, height }: Block): Box[] {
  const { cell, outline } = grid;
  const { minX, minY, maxX, maxY } = outline?.bounds ?? new Bounds(0, 0, cell.x, cell.y);
  const ends = (count: number): number[] => [0, 1, count - 2, count - 1].filter((i) => i >= 0 && i < count);
  return ends(width).flatMap((column) =>
    ends(height).map((row) => {
      const at = grid.cornerOf(x + column, y + row);
      return { minX: at.x + minX, minY: at.y + minY, maxX: at.x + maxX, maxY: at.y + maxY };
    }),
  );
}

/** A rectangle of cells, by its first column and row. */
export type Block = Readonly<Record<'x' | 'y' | 'width' | 'height', number>>;

export function boundsAround(boxes: readonly Box[]): Bounds {
  const [first = new Bounds(0, 0, 0, 0)] = boxes;
  const extreme = (side: keyof Box, pick: (a: number, b: number) => number): number =>
    boxes.reduce((found, box) => pick(found, box[side]), first[side]);
  return new Bounds(
    extreme('minX', Math.min),
    extreme('minY', Math.min),
    extreme('maxX', Math.max),
    extreme('maxY', Math.max),
  );
}
