import { Bounds, type Box } from '../../math/bounds.js';
import { describe, isIterable, optionsOf, positive, wrongType } from '../../math/input.js';
import { Vec2 } from '../../math/vec2.js';
import type { TiledMap, TiledOptions } from './contents.js';
import { Files, type ReadFile } from './files.js';
import { LayerReader } from './layer-reader.js';
import { Library } from './library.js';

function boundsAround(boxes: Box[]): Bounds {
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

/**
 * Reads the shapes of an orthogonal Tiled map, in XML or JSON: those of its objects, and the
 * collision shapes of its tiles wherever they are placed. Equal tiles share their geometry.
 *
 * @param read - Gives a file's text. It is also called for tilesets and templates, with paths
 * resolved from the file that names them. A map can name any path, so confine it if maps come from strangers.
 * @throws A `GeometryError` with the code `bad-format` or `too-large`, which names the file and the place.
 * @example
 * ```ts
 * const tmx = `<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
 *   <objectgroup name="Walls"><object x="8" y="0" width="16" height="4"/></objectgroup>
 * </map>`;
 * const { items } = await loadTiled('level.tmx', () => tmx);
 * items[0].shape.bounds; // => Bounds([8, 24] × [0, 4])
 * ```
 */
export async function loadTiled(path: string, read: ReadFile, options?: TiledOptions): Promise<TiledMap> {
  if (typeof path !== 'string') throw wrongType('path', 'text', path);
  if (typeof read !== 'function') throw wrongType('read', "a function that gives a file's text", read);
  const { fullTiles = [], lineWidth = 1 } = optionsOf(options);
  if (!isIterable(fullTiles)) throw wrongType('fullTiles', 'a list of layer names', fullTiles);
  positive(lineWidth, 'lineWidth');

  const files = new Files(read);
  const map = await files.open(path, 'map');
  const orientation = map.text('orientation') || 'orthogonal';
  if (orientation !== 'orthogonal')
    throw map.fault(`Its orientation is ${describe(orientation)}. Only orthogonal maps are supported.`);
  const cell = new Vec2(map.number('tilewidth'), map.number('tileheight'));
  if (cell.x <= 0 || cell.y <= 0) throw map.fault(`Its tiles are ${cell.x} × ${cell.y}, which has no area.`);
  const isInfinite = Number(map.fields.infinite) === 1;

  const library = new Library(files);
  const uses = await library.usesOf(map.children('tilesets'));
  const terms = { library, uses, cell, isInfinite, fullTiles: new Set(fullTiles), lineWidth };
  const reader = new LayerReader(terms);
  await reader.readLayers(map);
  const { items, markers, warnings, chunks, layerNames } = reader;
  for (const name of terms.fullTiles) {
    if (!layerNames.has(name))
      warnings.add(
        `${path}: fullTiles names ${describe(name)}, but the layers are ${[...layerNames].map(describe).join(', ')}.`,
      );
  }
  const bounds = isInfinite
    ? boundsAround(chunks)
    : new Bounds(0, 0, map.count('width') * cell.x, map.count('height') * cell.y);
  return { items, markers, bounds, warnings: [...warnings] };
}
