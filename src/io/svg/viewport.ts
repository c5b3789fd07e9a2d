// How an `svg` or a `symbol` sets the coordinates within it.
import { Bounds } from '../../math/bounds.js';
import { SIMILARITY_SLOP } from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import type { Matrix } from '../../shape/placement.js';
import { type Attributes, millimetresIn, numbersIn, unreadable } from './attributes.js';
import type { SVGDocument } from './document.js';

/** In millimetres. */
export const CSS_PIXEL = 25.4 / 96;

export function viewBoxOf({ viewBox = '' }: Attributes): Bounds | undefined {
  const box = numbersIn(viewBox, 'viewBox');
  if (box.length === 0) return undefined;
  const [x, y, width, height] = box;
  if (box.length !== 4 || width <= 0 || height <= 0 || !box.every(Number.isFinite))
    throw unreadable('viewBox', viewBox, 'x, y, and a positive width and height');
  return new Bounds(x, y, x + width, y + height);
}

/** Takes a view box to a viewport of some size, at the origin. */
export function fitOf(box: Bounds, size: XY, { preserveAspectRatio = '' }: Attributes): Matrix {
  let [a, d] = [size.x / box.width, size.y / box.height];
  if (!preserveAspectRatio.includes('none'))
    a = d = (preserveAspectRatio.includes('slice') ? Math.max : Math.min)(a, d);
  const shareOn = (axis: string): number =>
    preserveAspectRatio.includes(`${axis}Min`) ? 0 : preserveAspectRatio.includes(`${axis}Max`) ? 1 : 0.5;
  const e = shareOn('x') * (size.x - a * box.width) - a * box.minX;
  const f = shareOn('Y') * (size.y - d * box.height) - d * box.minY;
  return { a, b: 0, c: 0, d, e, f };
}

/** The size of a pixel in millimetres, if the program that saved a file has another than the 1/96 inch of CSS. */
function ownPixelOf({ root, isFromIllustrator }: SVGDocument): number | undefined {
  // Illustrator's mark survives when Inkscape saves the file again.
  const inkscape = root.attributes['inkscape:version'];
  if (inkscape) return parseFloat(inkscape) < 0.92 ? 25.4 / 90 : undefined;
  return isFromIllustrator ? 25.4 / 72 : undefined;
}

/** The size of the root's user unit. It is `undefined` if the file does not tell it, or stretches its view box. */
export function millimetresPerUnitOf(document: SVGDocument, box: Bounds | undefined): number | undefined {
  const [root, ownPixel] = [document.root.attributes, ownPixelOf(document)];
  const pixel = ownPixel ?? CSS_PIXEL;
  const [width, height] = [millimetresIn(root.width, pixel), millimetresIn(root.height, pixel)];
  if (!width && !height) return ownPixel;
  if (!box) return pixel;
  if (!width || !height) return width ? width / box.width : height && height / box.height;
  const { a, d } = fitOf(box, { x: width, y: height }, root);
  return Math.abs(a - d) <= SIMILARITY_SLOP * a ? a : undefined;
}
