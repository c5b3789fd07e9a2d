/**
 * Reads and writes SVG path data, and draws pictures of shapes and answers.
 *
 * @packageDocumentation
 * @module polygon-algebra/svg
 */
export { type DrawOptions, drawSVG } from './draw.js';
export type { Drawable, Labelled } from './marks.js';
export { fromSVGPath, type SVGPathOptions } from './path.js';
export { toSVGPath, type ToSVGPathOptions } from './write-path.js';
