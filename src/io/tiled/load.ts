import { describe, isIterable, optionsOf, positive, wrongType } from '../../math/input.js';
import { Budget } from '../limits.js';
import { FileSource, type ReadFile } from '../read-file.js';
import type { TiledMap, TiledOptions } from './contents.js';
import { Files } from './files.js';
import { boundsOfBlocks, gridOf } from './grid.js';
import { joinLines } from './join-lines.js';
import { layersOf } from './layers.js';
import { Library } from './library.js';
import { MapReader } from './map-reader.js';
import { planObjectLayer } from './object-layer.js';
import { PropertyReader } from './properties.js';
import { chunksOf, planTileLayer } from './tile-layer.js';

/**
 * Reads the shapes of a Tiled map of any orientation, in XML or JSON: those of its objects, and the
 * collision shapes of its tiles wherever they are placed. Equal tiles share their geometry.
 *
 * @param read - Gives a file. It is also called for the tilesets and templates that the option `follow` allows, with
 * paths resolved from the file that names them.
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
  const {
    fullTiles = [],
    lineWidth = 1,
    project,
    follow,
  } = optionsOf(options, ['fullTiles', 'lineWidth', 'project', 'follow']);
  if (!isIterable(fullTiles)) throw wrongType('fullTiles', 'a list of layer names', fullTiles);
  if (project !== undefined && typeof project !== 'string') throw wrongType('project', 'a path', project);
  const wishes = {
    fullTiles: new Set(fullTiles),
    lineWidth: positive(lineWidth, 'lineWidth'),
  };

  const budget = new Budget();
  const files = new Files(
    new FileSource(path, read, follow, ['.tsx', '.tsj', '.tx', '.tj', '.json', '.xml']),
    budget,
  );
  const map = await files.open(path, 'map');
  const grid = gridOf(map);
  const properties = new PropertyReader(
    path,
    project === undefined ? null : await files.open(project, 'project'),
  );
  const library = new Library(files, properties);
  const uses = await library.usesOf(map.children('tilesets'));
  const reader = new MapReader({ grid, library, uses, properties, budget, ...wishes });

  // All cells are counted before any layer is unpacked, and all shapes before any is made.
  const layers = layersOf(map, properties, budget);
  const chunks = layers.filter(({ element }) => element.text('type') === 'tilelayer').flatMap(chunksOf);
  for (const { element, width, height } of chunks) budget.spend(width * height, 'cells', element);
  const plans: (() => void)[] = [];
  for (const layer of layers) {
    const kind = layer.element.text('type');
    if (kind === 'tilelayer') plans.push(await planTileLayer(layer, reader));
    if (kind === 'objectgroup') plans.push(await planObjectLayer(layer, reader));
  }
  for (const makeShapes of plans) makeShapes();
  if (reader.items.length === 0 && reader.hasPlainTiles)
    reader.warn(
      map,
      'None of its tiles has a collision shape, so it has no items. To make the tiles of a layer solid, name it in fullTiles.',
    );

  const names = new Set(layers.map(({ labels }) => labels.layer));
  for (const name of wishes.fullTiles) {
    if (!names.has(name))
      reader.warnings.add(
        `${path}: fullTiles names ${describe(name)}, but the layers are ${[...names].map(describe).join(', ')}.`,
      );
  }
  const blocks = map.flag('infinite', false)
    ? chunks
    : [{ x: 0, y: 0, width: map.count('width'), height: map.count('height') }];
  return {
    items: joinLines(reader.items, reader.lines, wishes.lineWidth),
    markers: reader.markers,
    objects: reader.objects,
    properties: { ...properties.defaultsOf(map.text('class')), ...properties.ownOf(map) },
    bounds: boundsOfBlocks(grid, blocks),
    warnings: [...reader.warnings],
  };
}
