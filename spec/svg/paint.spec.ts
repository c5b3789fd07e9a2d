// What a drawing paints, and at which scale. The areas are those that Chromium draws.
import { Polygon } from 'polygon-algebra';
import { difference, union } from 'polygon-algebra/boolean';
import { drawSVG, fromSVG, toSVGPath } from 'polygon-algebra/svg';
import { expect, it } from 'vitest';
import { box } from '../support/helpers.js';

const read = (body, options) => fromSVG(`<svg viewBox="0 0 100 100">${body}</svg>`, options);
const rect = (attributes = '') => `<rect x="20" y="20" width="60" height="60" ${attributes}/>`;

it.each([
  [rect('stroke="null" stroke-width="20"'), [3600]],
  [`<g fill="none">${rect('fill="null"')}</g>`, []],
  ['<g fill-rule="evenodd"><path d="M10 10h80v80h-80zM30 30h40v40h-40z" fill-rule="null"/></g>', [4800]],
  [rect('fill="url(#gone) none"'), []],
  [rect('fill-opacity="0" stroke="black" stroke-width="6"'), [1440]],
  [rect('fill="transparent" stroke="black" stroke-width="6"'), [1440]],
  [rect('stroke="red" stroke-opacity="0" stroke-width="30"'), [3600]],
  [`<g transform="translate(2px,2px) rotate(20deg)">${rect()}</g>`, [3600]],
  [`<defs><g id="Tür">${rect()}</g></defs><use href="#T%C3%BCr"/>`, [3600]],
  [`<g requiredExtensions="urn:mine">${rect()}</g>`, []],
  [`<style>.\\000031a{fill:none}</style>${rect('class="1a"')}`, []],
])('%s paints %j', (body, areas) => {
  expect(read(body, { strokes: 'paint' }).items.map(({ shape }) => Math.round(shape.area))).toEqual(areas);
});

it.each([
  ['style="translate:20px 0"', /translate in a style/],
  ['style="scale:.5"', /scale in a style/],
  ['transform="scale(.5)" style="transform-box:fill-box"', /transform-box/],
  ['fill="var(--f, none)"', /variables/],
  ['color="transparent" fill="currentColor"', /transparent/],
])('warns of %s', (attributes, pattern) => {
  expect(read(rect(attributes)).warnings).toEqual([expect.stringMatching(pattern)]);
});

it('a style can take a transform away', () => {
  expect(read(rect('transform="translate(20)" style="transform:none"')).items[0].shape.bounds.minX).toBe(20);
});

it('equal colours are equal strings, by which where can choose', () => {
  const body = ['red', '#F00', 'rgb(100% 0% 0%)', 'hsl(0, 100%, 50%)', 'currentColor', 'blue'].map((fill) =>
    rect(`color="red" fill="${fill}"`),
  );
  expect(read(body.join(''), { where: ({ fill }) => fill === '#ff0000' }).items).toHaveLength(5);
});

it('a use of a symbol is among the groups of what it draws', () => {
  const { items } = read(`<symbol id="desk">${rect()}</symbol><use id="first" href="#desk"/>`);
  expect(items[0].groups).toContain('first');
});

const ILLUSTRATOR = '<!-- Generator: Adobe Illustrator 16.0.0 -->';
it.each([
  [`${ILLUSTRATOR}<svg width="144px" viewBox="0 0 144 144"/>`, 72],
  [`<svg viewBox="0 0 144 144">${ILLUSTRATOR}</svg>`, 72],
  ['<svg inkscape:version="0.48.4 r9939" width="744" height="1052"/>', 90],
  [`${ILLUSTRATOR}<svg inkscape:version="1.3" width="144"/>`, 96],
  [`${ILLUSTRATOR}<svg width="1in" viewBox="0 0 50 50"/>`, 50],
])('%s has %d units in an inch', (text, units) => {
  expect(25.4 / fromSVG(text).millimetresPerUnit).toBeCloseTo(units, 9);
});

it('a curve that is tiny beside its page gets fewer edges, and keeps its shape', () => {
  const discOn = (page) => fromSVG(`<svg viewBox="0 0 ${page} ${page}"><circle r="1"/></svg>`).items[0].shape;
  expect(discOn(1e6).vertices.length).toBeLessThan(discOn(10).vertices.length / 2);
  expect(discOn(1e6).area).toBeGreaterThan(0.97 * Math.PI);
});

it('each outline is written just before its own holes, as PixiJS needs', () => {
  const frameAt = (x) => difference(box(x, x + 10, 0, 10), box(x + 3, x + 7, 3, 7));
  const subpaths = toSVGPath(union(frameAt(0), frameAt(20))).split('Z', 4);
  const [a, b, c, d] = subpaths.map((text) => Polygon.solid(text.match(/\d+/g).map(Number)));
  expect([b.isInside(a), d.isInside(c)]).toEqual([true, true]);
});

it('a name of null is no label', () => {
  expect(drawSVG({ shape: box(0, 9, 0, 9), name: null })).not.toContain('null');
});
