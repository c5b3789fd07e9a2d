// The properties that bear on what an element paints.
import { formatHex, parse } from 'culori';
import { NUMBER } from './path-data.js';

/** Those that an element hands on to its children, as they start. */
export const INHERITED = {
  color: 'black',
  fill: 'black',
  'fill-opacity': '1',
  'fill-rule': 'nonzero',
  stroke: 'none',
  'stroke-opacity': '1',
  'stroke-width': '1',
  'stroke-linecap': 'butt',
  'stroke-linejoin': 'miter',
  'stroke-miterlimit': '4',
  'stroke-dasharray': 'none',
  visibility: 'visible',
};

export type Style = Readonly<typeof INHERITED>;

/** Those that change what is drawn, and that are not applied. */
export const UNAPPLIED = [
  'clip-path',
  'mask',
  'filter',
  'marker',
  'marker-start',
  'marker-mid',
  'marker-end',
  'transform-origin',
];

/** Likewise, where a style sets them. */
export const UNAPPLIED_IN_STYLES = ['transform', 'translate', 'rotate', 'scale', 'transform-box'];

/** The attributes of shapes that a style may set too. */
export const GEOMETRY = ['x', 'y', 'width', 'height', 'cx', 'cy', 'r', 'rx', 'ry', 'd'];

export const PROPERTIES = new Set([
  ...Object.keys(INHERITED),
  ...UNAPPLIED,
  ...UNAPPLIED_IN_STYLES,
  ...GEOMETRY,
  ...['display', 'opacity', 'overflow', 'vector-effect'],
]);

/** Keywords are read in any case. */
export function isKeyword(value: string, ...keywords: string[]): boolean {
  return keywords.includes(value.toLowerCase());
}

const SHARE = new RegExp(`^(${NUMBER.source})(%?)$`, 'i');

/** A number or a percentage, from 0 to 1. As in a renderer, anything else counts as 1. */
export function opacityIn(text: string): number {
  const [, number = '1', percent = ''] = SHARE.exec(text.trim()) ?? [];
  return Math.max(0, Math.min(1, Number(number) / (percent ? 100 : 1)));
}

const KEYWORDS: Partial<Record<string, string[]>> = {
  'fill-rule': ['nonzero', 'evenodd'],
  'stroke-linecap': ['butt', 'round', 'square'],
  'stroke-linejoin': ['miter', 'miter-clip', 'arcs', 'round', 'bevel'],
  visibility: ['visible', 'hidden', 'collapse'],
};

/** A reference to a gradient or a pattern, and what stands in if that is missing. A colour may be followed by one for print. */
const PAINT = /^(?:url\(\s*['"]?([^'")]*)['"]?\s*\)\s*)?(.*?)(?:\s+icc-color\(.*)?$/is;

/** As in a renderer, a value that is not valid is ignored, so an earlier or an inherited one holds. */
export function isValid(property: string, value: string): boolean {
  if (isKeyword(value, 'inherit', 'initial', 'unset') || value.includes('var(')) return true;
  if (property.endsWith('opacity')) return SHARE.test(value);
  if (!['fill', 'stroke', 'color'].includes(property))
    return value !== '' && isKeyword(value, ...(KEYWORDS[property] ?? [value.toLowerCase()]));
  const [link, colour] = partsOfPaint(value);
  return colour === ''
    ? link !== undefined
    : isKeyword(colour, 'none', 'currentcolor', 'context-fill', 'context-stroke') || !!colourOf(colour);
}

function partsOfPaint(value: string): [link: string | undefined, colour: string] {
  const match = PAINT.exec(value);
  return [match?.at(1), match?.at(2) ?? ''];
}

function colourOf(text: string): ReturnType<typeof parse> {
  // culori also takes hexadecimal digits with no #, and CSS does not.
  return /^[\da-f]+$/i.test(text) ? undefined : parse(text.toLowerCase());
}

/** What a fill or a stroke comes to. */
export interface Paint {
  /** `#rrggbb` for a plain colour. Otherwise `'none'`, or as the file spells it. */
  readonly text: string;
  /** From 0 to 1, with that of the colour. */
  readonly opacity: number;
}

/** `exists` tells whether the drawing has an element that a link names. */
export function paintOf(style: Style, property: 'fill' | 'stroke', exists: (link: string) => boolean): Paint {
  const opacity = opacityIn(style[`${property}-opacity`]);
  const [link, rest] = partsOfPaint(style[property]);
  if (link !== undefined && exists(link)) return { text: style[property], opacity };
  if (isKeyword(rest, '', 'none')) return { text: 'none', opacity: 0 };
  const colour = colourOf(isKeyword(rest, 'currentcolor') ? style.color : rest);
  return colour
    ? { text: formatHex(colour), opacity: opacity * (colour.alpha ?? 1) }
    : { text: rest, opacity };
}
