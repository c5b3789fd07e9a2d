/**
 * Reads the levels of projects made with the LDtk editor.
 *
 * @packageDocumentation
 * @module polygon-algebra/ldtk
 */
export type { LDtkItem, LDtkLevel, LDtkObject, LDtkProject } from './contents.js';
export { loadLDtk } from './load.js';
export type { FollowOptions, ReadFile } from '../read-file.js';
export type { FileContents } from '../reading.js';
