import { Polygon, Region } from 'polygon-algebra';
import { fromSVG, fromSVGPath } from 'polygon-algebra/svg';
import { describe, expect, it } from 'vitest';
import { box, expectRefusal, fixture } from '../support/helpers.js';
import { itInFull } from '../support/law.js';
import { list } from '../support/shapes.js';

const svg = (body, attributes = 'viewBox="0 0 200 100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>\n${body}\n</svg>`;
const RECT = '<rect width="4" height="2"/>';
const FRAME = 'd="M0 0h10v10H0zM2 2h6v6H2z"';

function expectShapes(text, ...shapes) {
  const { items, warnings } = fromSVG(text);
  expect(warnings).toEqual([]);
  expect(items.map(({ shape }, i) => shape.equals(shapes[i]) || String(shape))).toEqual(
    shapes.map(() => true),
  );
}

it.each([
  ['M00 00L10 00 10 10 00 10Z', 100],
  ['M0 0H1.e1V10H0z', 100],
  ['m0,0\f1E1,0-.0+1e+1-10.0.0', 100],
  ['M0 0a-5-5 0 1110 0 5 5 0 11-10 0', 25 * Math.PI],
])('the path %j is in the grammar', (d, area) => {
  expect(fromSVGPath(d, { tolerance: 1e-5 }).area).toBeCloseTo(area, 2);
});

describe('fromSVG', () => {
  it.each([
    ['<rect x="1" y="2" width="30" height="10"/>', 300],
    ['<rect width="30" height="10" rx="2"/>', 300 - 16 + 4 * Math.PI],
    ['<rect width="30" height="10" ry="99"/>', 75 * Math.PI],
    ['<rect width="50%" height="0.5in"/>', 4800],
    ['<circle cx="9" r="3"/>', 9 * Math.PI],
    ['<ellipse rx="3" ry="2"/>', 6 * Math.PI],
    ['<polygon points="0,0 4,0 0-3"/>', 6],
    ['<polyline points="0 0 4 0 0 3"/>', 6],
    [`<path ${FRAME}/>`, 100],
    [`<g fill-rule="evenodd"><path ${FRAME}/></g>`, 64],
    [
      `<g fill="none"><path fill-rule="nonzero" style="fill : red; fill-rule:evenodd !important" ${FRAME}/></g>`,
      64,
    ],
    ['<circle r="1" transform="scale(100)"/>', 1e4 * Math.PI],
  ])('%s has an area of %d', (body, area) => {
    const { items } = fromSVG(svg(body), { tolerance: 1e-6 });
    expect(items.map(({ shape }) => shape.area)).toEqual([expect.closeTo(area, 2)]);
  });

  it.each([
    ['translate(5)', box(5, 9, 0, 2)],
    ['translate(5,1)scale(2 -1)', box(5, 13, -1, 1)],
    ['rotate(90, 1 1)', box(0, 2, 0, 4)],
    ['matrix(0 1 1 0 1e1-1)', box(10, 12, -1, 3)],
    ['skewX(45)', Polygon.solid([0, 0, 4, 0, 6, 2, 2, 2])],
    [' skewY (45) , scale(.5)', Polygon.solid([0, 0, 2, 2, 2, 3, 0, 1])],
  ])('applies transform="%s"', (transform, shape) =>
    expectShapes(svg(`<g transform="${transform}"><a>${RECT}</a></g>`), shape),
  );

  it('draws a use with its own place, fill and labels', () => {
    const text =
      svg(`<use id="a" href="#door" x="10" transform="scale(2)"/><use href="#door" fill="none"/><use xlink:href="#door"/>
      <defs><rect id="door" class="wood" width="4" height="2"/></defs>`);
    expectShapes(text, box(20, 28, 0, 4), box(0, 4, 0, 2));
    expect(fromSVG(text).items).toMatchObject([{ id: 'a', className: 'wood' }, { id: 'door' }]);
  });

  it.each([
    ['', box(10, 50, 10, 30)],
    ['xMinYMax', box(10, 50, 20, 40)],
    ['none', box(10, 50, 0, 40)],
    ['xMaxYMin slice', box(10, 50, 0, 40)],
    ['xMaxYMin slice" overflow="visible', box(-30, 50, 0, 40)],
  ])('fits a symbol and an inner svg by preserveAspectRatio="%s"', (fit, shape) => {
    const [view, size] = [`viewBox="0 0 4 2" preserveAspectRatio="${fit}"`, 'x="10" width="40" height="40"'];
    expectShapes(
      svg(
        `<symbol id="s" ${view}>${RECT}</symbol><use href="#s" ${size}/><svg ${view} ${size}>${RECT}</svg>`,
      ),
      shape,
      shape,
    );
  });

  it("keeps the root's user units, whatever its size", () =>
    expectShapes(svg(RECT, 'width="1em" height="9mm" viewBox="-5 -5 9 9"'), box(0, 4, 0, 2)));

  it.each(['inkscape', 'figma', 'illustrator'])(
    'reads a file in the style of %s, also as Windows saves it',
    (name) => {
      const text = fixture(`svg/${name}.svg`);
      for (const saved of [text, `\uFEFF\r\n${text.replaceAll('\n', '\r\n')}`]) {
        const [floor, frame] = fromSVG(saved).items;
        expect(floor.id).toBe('floor');
        expect(floor.shape.equals(box(10, 80, 50, 60))).toBe(true);
        expect(frame.shape).toBeInstanceOf(Region);
        expect(frame.shape.area).toBeCloseTo(64, 9);
      }
    },
  );

  it.each([
    ['<line x2="5" stroke="red"/>', /stroke/],
    ['<g style="stroke:red"><path fill="none" d="M0 0h5"/></g>', /stroke/],
    ['<text>Hi</text>', /no outline/],
    ['<image href="a.png"/>', /no outline/],
    ['<g clip-path="url(#c)"/>', /clip-path is not applied/],
    ['<g style="transform:scale(2)"/>', /transform in a style/],
    [`<g style="display:none">${RECT}</g>`, /hidden/],
    [`<g visibility="hidden">${RECT}</g>`, /hidden/],
    ['<rect width="4"/>', /no area/],
    ['<use href="other.svg#a"/>', /nothing in this file/],
  ])('warns of %s', (body, pattern) => {
    const { items, warnings } = fromSVG(svg(body));
    expect(items).toEqual([]);
    expect(warnings).toEqual([expect.stringMatching(pattern)]);
    expect(warnings[0]).toMatch(/^SVG, line 2 /);
  });

  it.each([
    [
      '<path id="p" d="M0 0h2v2h-2L1"/>',
      /\(path "p"\): It needs a number at pos 13.*Its d was read up to there/,
      [4],
    ],
    ['<polygon points="0,0 2,0 2,2 4"/>', /\(polygon\): .*Its points were read up to there/, [2]],
    ['<rect width="3" height="1" style="width:2em"/>', /attributes were read instead/, [3]],
    ['<rect width="2em"/>', /\(rect\): Its width is "2em"/, []],
    ['<rect x="2e9" width="1" height="1"/>', /Its x is "2e9"/, []],
    [`<g transform="scale(1e9)">${RECT}</g>`, /\(rect\): Its outline.*beyond/, []],
    [`<g transform="rotate(1,2)">${RECT}</g>`, /\(g\): Its transform is/, []],
    ['<g id="a"><use href="#a"/></g>', /part of what it names/, []],
    [`<symbol id="s">${RECT}</symbol><use href="#s" width="1x"/>`, /\(use\): Its width is "1x"/, []],
    [`<svg viewBox="0 0 1">${RECT}</svg>`, /\(svg\): Its viewBox is/, []],
  ])('reads on after %s', (body, pattern, areas) => {
    const { items, warnings } = fromSVG(svg(body + RECT));
    expect(items.map(({ shape }) => shape.area)).toEqual([...areas, 8]);
    expect(warnings).toEqual([expect.stringMatching(pattern)]);
    expect(warnings[0]).toMatch(/^SVG, line 2 /);
  });

  it.each([
    ['<rect style="width:4px;height:2px" width="9" height="9"/>'],
    ['<path style="d:path(\'M0 0h4v2H0z\')"/>'],
    ['<g xmlns:s="http://www.w3.org/2000/svg"><s:rect width="4" height="2"/></g>'],
    ['<g xmlns="urn:other"><rect width="9" height="9"/></g>' + RECT],
    ['<switch><rect systemLanguage="en" width="4" height="2"/></switch>'],
    ['<rect width="4" height="2" rx="-1"/>'],
    ['<svg width="4" height="2"><rect width="9" height="9"/></svg>'],
  ])('honours %s', (body) => expectShapes(svg(body, 'width="1em"'), box(0, 4, 0, 2)));

  it.each([
    ['opacity="0"', 0],
    ['fill-opacity="0%"', 0],
    ['fill="Transparent"', 0],
    ['fill="rgba(0, 0, 0, 0)"', 0],
    ['style="fill:hsl(0 0% 0% / 0)"', 0],
    ['fill="#ff000000"', 0],
    ['fill="#f00f" opacity="0.5" fill-opacity="0.5"', 0.125],
    ['fill="rgb(0,0,0)"', 0.5],
  ])('keeps a shape with %s, and warns if it paints nothing', (attributes, opacity) => {
    const { items, warnings } = fromSVG(
      svg(`<g opacity=".5"><rect width="4" height="2" ${attributes}/></g>`),
    );
    expect(items).toMatchObject([{ opacity }]);
    expect(warnings).toEqual(opacity === 0 ? [expect.stringMatching(/transparent/)] : []);
  });

  it('labels an item with its groups and its paints', () => {
    const text = svg(`<g id="layer1" inkscape:label="Cut"><g><g id="lid" fill="#F00">${RECT}</g></g></g>`);
    expect(fromSVG(text).items).toMatchObject([
      { groups: ['Cut', 'lid'], fill: '#ff0000', stroke: 'none', opacity: 1 },
    ]);
  });

  it.each([
    ['width="210mm" height="297mm" viewBox="0 0 210 297"', 1],
    ['width="2in" viewBox="5 5 144 72"', 25.4 / 72],
    ['width="10cm" height="10cm" viewBox="0 0 50 200"', 0.5],
    ['width="96mm" height="96mm"', 25.4 / 96],
    ['width="100%" viewBox="0 0 1 1"', undefined],
    ['width="1mm" height="2mm" viewBox="0 0 1 1" preserveAspectRatio="none"', undefined],
    ['', undefined],
  ])('a root with %s has %d millimetres in a unit', (attributes, millimetres) => {
    const { millimetresPerUnit, viewBox } = fromSVG(svg('', attributes));
    expect(millimetresPerUnit).toBe(millimetres);
    expect(viewBox?.width).toBe(/viewBox="\d+ \d+ (\d+)/.exec(attributes)?.map(Number)[1]);
  });

  const doubling = list(40, (i) => `<g id="g${i + 1}">${`<use href="#g${i}"/>`.repeat(2)}</g>`).join('');
  it.each([
    [svg(RECT).slice(0, -9), 'bad-format', /line 2.*cut short/],
    ['<html/>', 'bad-format', /root is "html"/],
    ['\uFEFF \n', 'bad-format', /It is empty/],
    [`<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>${svg('<g id="&a;"/>')}`, 'bad-format', /not valid XML/],
  ])('refuses fault %# by name', (text, code, message) => expectRefusal(() => fromSVG(text), code, message));

  itInFull.each([
    [svg('<circle r="1"/>'.repeat(80_000)), 'too-large', /^SVG, line 2 \(circle\): .* 5,000,000 vertices/],
    [
      svg('<circle r="1"/>'.repeat(200_001)),
      'too-large',
      /^SVG, line 2 \(circle\): There are more than 200,000 filled/,
    ],
    [svg('<g>'.repeat(101) + '</g>'.repeat(101)), 'too-large', /nesting/],
    [
      svg(`<defs><rect id="g0" width="1" height="1"/>${doubling}</defs><use href="#g40"/>`),
      'too-large',
      /elements/,
    ],
  ])('refuses excess %# by name', (text, code, message) => expectRefusal(() => fromSVG(text), code, message));

  it('takes text, or bytes in UTF-8', () => {
    const text = svg('<rect id="é" width="4" height="2"/>');
    for (const bytes of [Buffer.from(`\uFEFF${text}`), new TextEncoder().encode(text).buffer])
      expect(fromSVG(bytes).items).toMatchObject([{ id: 'é' }]);
    for (const bytes of [Buffer.from(`\uFEFF${text}`, 'utf16le'), Buffer.from(text, 'latin1')])
      expectRefusal(() => fromSVG(bytes), 'bad-format', /UTF-8/);
    expect(() => fromSVG({})).toThrow(TypeError);
  });
});

itInFull('reads a drawing that is just within the limits on characters and elements', () => {
  expect(fromSVG(svg(`<image href="${'A'.repeat(2 ** 26 - 200)}"/>${RECT}`)).items).toHaveLength(1);
  expect(fromSVG(svg('<g/>'.repeat(499_990) + RECT)).items).toHaveLength(1);
  expectRefusal(() => fromSVG(svg('<g/>'.repeat(500_001))), 'too-large', /500,000 elements/);
});
