// The properties that bear on what an element paints.
import { NUMBER } from './path-data.js';

/** Those that an element hands on to its children, as they start. */
export const INHERITED = {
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

/** The attributes of shapes that a style may set too. */
export const GEOMETRY = ['x', 'y', 'width', 'height', 'cx', 'cy', 'r', 'rx', 'ry', 'd'];

export const PROPERTIES = new Set([
  ...Object.keys(INHERITED),
  ...UNAPPLIED,
  ...GEOMETRY,
  ...['display', 'opacity', 'overflow', 'transform', 'vector-effect'],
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

/** The opacity of a fill or a stroke, with that of its colour. */
export function opacityOfPaint(style: Style, paint: 'fill' | 'stroke'): number {
  return opacityIn(style[`${paint}-opacity`]) * alphaOf(style[paint]);
}

function alphaOf(colour: string): number {
  if (isKeyword(colour, 'transparent')) return 0;
  if (/^#([\da-f]{4}){1,2}$/i.test(colour))
    return colour.length === 5 ? parseInt(colour[4], 16) / 15 : parseInt(colour.slice(7), 16) / 255;
  const channels = /^(?:rgb|hsl|hwb|(?:ok)?l(?:ab|ch))a?\((.*)\)$/i
    .exec(colour)?.[1]
    .trim()
    .split(/[\s,/]+/);
  return opacityIn(channels?.at(3) ?? '');
}
