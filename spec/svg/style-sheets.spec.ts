import { fromSVG } from 'polygon-algebra/svg';
import { expect, it } from 'vitest';
import { expectRefusal } from '../support/helpers.js';
import { itInFull } from '../support/law.js';

const read = (css, attributes = '', sheet = '') =>
  fromSVG(`<svg xmlns="http://www.w3.org/2000/svg">
    <g class="outer"><g id="inner"><rect id="r" class=" a  b 1x" width="4" height="2" ${attributes}/></g></g>
    <defs><style ${sheet}><![CDATA[${css}]]></style></defs></svg>`);

// In each, blue wins.
it.each([
  ['.a{fill:blue}', 'fill="red"'],
  ['#r{fill:red}', 'style="fill:blue"'],
  ['*{fill:blue!important}', 'style="fill:red"'],
  ['#r{fill:red!important}', 'style="fill:blue ! important"'],
  ['.b{fill:red} .a{fill:blue}', ''],
  ['.a{fill:red;FILL:/* no */ blue}', ''],
  ['#r{fill:blue} .a.b{fill:red}', ''],
  ['.a{fill:blue} g g rect{fill:red}', ''],
  ['rect.a{fill:blue} .b{fill:red}', ''],
  ['.c,.b{fill:blue} .A,circle,.a.c{fill:red}', ''],
  ['.outer rect{fill:blue} .outer>rect{fill:red}', ''],
  [':root>.outer>*>.a{fill:blue}', ''],
  ['#inner{fill:red}', 'fill="blue"'],
  ['svg{fill:blue} .a{fill:inherit}', 'fill="red"'],
  ['.\\31 x{fill:blue}', ''],
  ['<!-- @media screen{.a{fill:blue}} @media print{.a{fill:red}} -->', ''],
  ['.a{;nonsense;fill:blue', ''],
  [
    '.a{fill:blue} .a:hover{fill:red} [lang]{font-size:2px} @font-face{src:url(data:font/woff;base64,AA==)}',
    '',
  ],
  ['@keyframes k{to{fill:red}} @media (min-width:1px){.a{cursor:move}} .a{fill:blue}', ''],
])('%s, with the attributes %j', (css, attributes) => {
  expect(read(css, attributes)).toMatchObject({ items: [{ fill: '#0000ff' }], warnings: [] });
});

it.each([
  ['rect:nth-child(2){fill:none}', /"rect:nth-child\(2\)"/],
  ['[id=r]{display:none}', /"\[id=r\]"/],
  ['g+g{fill:none}', /"g\+g"/],
  ['.a{ &.b{fill:none} }', /"\.a"/],
  ['@media (min-width:1px){.a{fill:none}}', /@media/],
  ['@import "other.css";', /@import/],
  ['.a{fill:var(--paint)}', /variables/],
])('warns of %s', (css, pattern) => {
  expect(read(css)).toMatchObject({ items: [{ id: 'r' }], warnings: [expect.stringMatching(pattern)] });
});

it('passes over a sheet in another language, or for print, and warns of one in another file', () => {
  for (const sheet of ['type="text/xsl"', 'media="print"'])
    expect(read('.a{fill:none}', '', sheet).items).toHaveLength(1);
  expect(fromSVG('<?xml-stylesheet href="a.css"?><svg/>').warnings).toEqual([
    expect.stringMatching(/another file/),
  ]);
});

itInFull('refuses selectors that would take too long', () => {
  const deep = `${'<g>'.repeat(60)}<rect/>${'</g>'.repeat(60)}`;
  expectRefusal(
    () => fromSVG(`<svg><style>.x ${'g '.repeat(30)}{fill:red}</style>${deep}</svg>`),
    'too-large',
    /selectors/,
  );
});
