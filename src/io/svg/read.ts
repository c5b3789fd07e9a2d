import type { XmlElement } from '@rgrove/parse-xml';
import { readTolerance } from '../../boolean/flatten.js';
import type { Bounds } from '../../math/bounds.js';
import { oneOf, optionsOf, wrongType } from '../../math/input.js';
import type { XY } from '../../math/vec2.js';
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
export function fromSVG(text: string, options?: SVGOptions): SVGContents {
  if (typeof text !== 'string') throw wrongType('text', "the text of an SVG file (read as 'utf8')", text);
  const { strokes, ...given } = optionsOf(options, ['strokes', 'tolerance']);
  const tolerance = readTolerance(given.tolerance);
  if (strokes !== undefined) oneOf(strokes, 'strokes', ['outline', 'paint']);
  const document = new SVGDocument(text);
  const { root } = document;
  const viewBox = document.tolerating(
    root,
    () => viewBoxOf(root.attributes),
    'The rest was read without it.',
  );
  const millimetresPerUnit = millimetresPerUnitOf(root.attributes, viewBox);
  const { items, paths } = new ShapeMaker(document, { tolerance, strokes }).make(
    drawnIn(document, sizeOf(root, viewBox)),
  );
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
