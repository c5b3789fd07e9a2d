/**
 * Reads SVG files, reads and writes path data, and draws pictures of shapes and answers.
 *
 * @packageDocumentation
 * @module polygon-algebra/svg
 */
export type { SVGContents, SVGItem, SVGLabels, SVGLine, SVGOptions } from './contents.js';
export { type DrawOptions, drawSVG } from './draw.js';
export type { Drawable, Labelled } from './marks.js';
export { fromSVGPath, type SVGPathOptions } from './path.js';
export { fromSVG } from './read.js';
export { toSVGPath, type ToSVGPathOptions } from './write-path.js';
export type { FileContents } from '../reading.js';
