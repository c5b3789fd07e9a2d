/**
 * Reads the shapes of maps made with the Tiled editor.
 *
 * @packageDocumentation
 * @module polygon-algebra/tiled
 */
export type {
  TiledItem,
  TiledLabels,
  TiledMap,
  TiledMarker,
  TiledObject,
  TiledOptions,
  TiledShape,
} from './contents.js';
export type { ReadFile } from '../read-file.js';
export { loadTiled } from './load.js';
export type { TiledProperties } from './properties.js';
export type { FollowOptions } from '../read-file.js';
export type { FileContents } from '../reading.js';
