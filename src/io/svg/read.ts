import type { XmlElement } from '@rgrove/parse-xml';
import { readTolerance } from '../../boolean/flatten.js';
import { Bounds } from '../../math/bounds.js';
import { notNegative, oneOf, optionalFunction, optionsOf, wrongType } from '../../math/input.js';
import type { XY } from '../../math/vec2.js';
import { type FileContents, isFileContents } from '../reading.js';
import { lengthIn } from './attributes.js';
import type { SVGContents, SVGOptions } from './contents.js';
import { SVGDocument } from './document.js';
import { ShapeMaker } from './shapes.js';
import { millimetresPerUnitOf, viewBoxOf } from './viewport.js';
import { drawnIn } from './walk.js';

/** The size of a root that gives none. */
const DEFAULT_SIZE = { x: 300, y: 150 };

/**
 * Reads the shapes of an SVG file, through groups, `use`, transforms and style sheets. It reads no other file.
 * An element that cannot be read is a warning.
 *
 * @throws A `GeometryError` with the code `bad-format` or `too-large`, which names the line.
 * @example
 * ```ts
 * const { items } = fromSVG('<svg><g transform="scale(2)"><rect id="door" width="3" height="5"/></g></svg>');
 * items[0].id; // => door
 * items[0].shape.area; // => 60
 * ```
 */
export function fromSVG(contents: FileContents, options?: SVGOptions): SVGContents {
  if (!isFileContents(contents))
    throw wrongType('contents', 'the text or the bytes of an SVG file', contents);
  const { strokes, gap, where, ...given } = optionsOf(options, ['strokes', 'tolerance', 'gap', 'where']);
  const tolerance = readTolerance(given.tolerance);
  if (strokes !== undefined) oneOf(strokes, 'strokes', ['outline', 'paint']);
  if (gap !== undefined) notNegative(gap, 'gap');
  optionalFunction(where, 'where');
  const document = new SVGDocument(contents);
  const { root } = document;
  const viewBox = document.tolerating(
    root,
    () => viewBoxOf(root.attributes),
    'The rest was read without it.',
  );
  const millimetresPerUnit = millimetresPerUnitOf(document, viewBox);
  const size = sizeOf(root, viewBox);
  const page =
    viewBox ??
    ('width' in root.attributes ? new Bounds(0, 0, Math.abs(size.x), Math.abs(size.y)) : undefined);
  const drawn = drawnIn(document, size).filter(({ labels }) => !where || where(labels));
  const { items, paths } = new ShapeMaker(document, {
    tolerance,
    strokes,
    gap,
    page,
    millimetresPerUnit,
  }).make(drawn);
  return {
    items,
    paths,
    ...(viewBox && { viewBox }),
    ...(millimetresPerUnit && { millimetresPerUnit }),
    warnings: [...document.warnings],
  };
}

/** What the percentages within the root are of. An icon's root often has a size in em, which says nothing here. */
function sizeOf({ attributes }: XmlElement, viewBox: Bounds | undefined): XY {
  if (viewBox) return { x: viewBox.width, y: viewBox.height };
  const sideOf = (name: string, usual: number): number => {
    try {
      return lengthIn(attributes, name, usual) ?? usual;
    } catch {
      return usual;
    }
  };
  return { x: sideOf('width', DEFAULT_SIZE.x), y: sideOf('height', DEFAULT_SIZE.y) };
}
