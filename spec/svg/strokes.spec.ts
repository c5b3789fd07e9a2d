import { Polygon } from 'polygon-algebra';
import { offset } from 'polygon-algebra/boolean';
import { Scene } from 'polygon-algebra/scene';
import { fromSVG, fromSVGPath, toSVGPath } from 'polygon-algebra/svg';
import { describe, expect, it } from 'vitest';
import { edgesOf, pointsOf } from '../oracles/geometry.js';
import { box, fixture, xy } from '../support/helpers.js';
import { itInFull } from '../support/law.js';
import { pick } from '../support/random.js';
import { drawn, freeStar, law, list } from '../support/shapes.js';

const read = (body, strokes, tolerance) =>
  fromSVG(`<svg><g fill="none" stroke="red">${body}</g></svg>`, { strokes, tolerance });
const areasOf = ({ items }) => items.map(({ shape }) => Number(shape.area.toFixed(2)));
const square = (at, size, more = '') =>
  `<rect x="${at}" y="${at}" width="${size}" height="${size}" ${more}/>`;
const lines = (...ends) => ends.map((four) => `<path d="M${four}"/>`).join('');
const SIDES = ['0 0 10 0', '10 0 10 10', '10 10 0 10', '0 10 0 0'];

describe("strokes: 'outline'", () => {
  it.each([
    ['a closed outline', square(0, 10), [100], 0],
    ['a hole, and a part in it', square(3, 2) + square(2, 6) + square(0, 10), [4, 64], 0],
    ['a path that comes back without a Z', '<polyline points="0 0 4 0 0 3 0 0"/>', [6], 0],
    ['lines with the usual black fill', `<g fill="black">${lines(...SIDES)}</g>`, [100], 0],
    ['a transparent fill', square(0, 10) + square(2, 2, 'fill="white" fill-opacity="0"'), [96], 0],
    ['a stroked hole with a fill', square(0, 10) + square(2, 2, 'fill="black"'), [96], 0],
    ['a fill with no stroke', square(0, 10) + square(2, 2, 'fill="black" stroke="none"'), [100, 4], 0],
    ['an outline that is drawn twice', square(0, 10).repeat(2), [100], 0],
    ['a hairline gap', lines('0.05 0 10 0', ...SIDES.slice(1)), [100], 0],
    ['a loop for the beam at a corner', '<path d="M0 0H10.05V-.05H10V10H0Z"/>', [100], 0],
    [
      'one colour in three spellings',
      lines(...SIDES, '5 0 5 10" stroke="#F00', '0 5 10 5" stroke="rgb(255 0 0)'),
      [25, 25, 25, 25],
      0,
    ],
    ['a stray line at a corner', lines(SIDES[0], '10 0 15 -5', '15 -5 20 0', ...SIDES.slice(1)), [100], 1],
  ])('%s', (_, body, areas, pathCount) => {
    const contents = read(body, 'outline');
    expect([areasOf(contents), contents.paths.length, contents.warnings]).toEqual([areas, pathCount, []]);
  });

  it.each([
    ['outlines that cross', square(0, 10) + square(5, 10), [75, 25, 75], /crosses another/],
    ['holes that cross', square(0, 10) + square(1, 2) + square(2, 2), [93], /crosses another/],
    ['a tab that holds a part', lines('0.5 0 10 0', ...SIDES.slice(1)), [], /nearly close.*gap/],
    ['a line that stops just short', square(0, 10) + lines('5 .05 5 9.95'), [100], /nearly close/],
    ['dashes', square(0, 10, 'stroke-dasharray="1"'), [100], /dasharray/],
    ['an engraving', square(0, 10) + square(2, 2, 'stroke="blue"'), [96], /"#ff0000", "#0000ff".*where/],
  ])('warns of %s', (_, body, areas, pattern) => {
    const contents = read(body, 'outline');
    expect([areasOf(contents), contents.warnings]).toEqual([areas, [expect.stringMatching(pattern)]]);
  });

  it('gap closes a tab, and where leaves an engraving out', () => {
    const body = lines('0.5 0 10 0', ...SIDES.slice(1)) + square(2, 2, 'stroke="blue"');
    const contents = fromSVG(`<svg fill="none" stroke="red">${body}</svg>`, {
      strokes: 'outline',
      gap: 0.6,
      where: ({ stroke }) => stroke === '#ff0000',
    });
    expect([areasOf(contents), contents.warnings]).toEqual([[100], []]);
  });

  const CROSS = '20 0H40V20H60V40H40V60H20V40H0V20H20';
  it.each([
    ['the base of a box', `${CROSS}Z`, ['20 20H40', '40 20V40', '40 40H20', '20 40V20'], 2000],
    ['the base of a box whose outline has no Z', `${CROSS}V0`, ['20 20H40V40H20V20'], 2000],
    ['folds that cross', '0 0H60V60H0Z', ['20 0V60', '40 0V60', '0 20H60', '0 40H60'], 3600],
    [
      'folds in short pieces',
      '0 0H60V60H0Z',
      ['20 0V20', '20 20H40', '40 20V40', '40 40H20', '20 40V20'],
      3600,
    ],
    ['a fold that runs far past the part', '0 0H60V60H0Z', ['20 -99V160'], 3600],
    [
      'a hole, as they stay clear of the outline',
      '0 0H60V60H0Z',
      ['20 20H40', '40 20V40', '40 40H20', '20 40V20'],
      3200,
    ],
  ])('lines of another colour are %s', (_, outline, others, area) => {
    expect(areasOf(read(`${lines(outline)}<g stroke="blue">${lines(...others)}</g>`, 'outline'))).toEqual([
      area,
    ]);
  });

  it('overshoots are not joined round a corner', () => {
    const { paths } = read(lines('-1 0H11', '10 -1V11', '11 10H-1', '0 11V-1'), 'outline');
    expect(paths.map(({ points }) => points.length)).toEqual(Array(8).fill(2));
  });

  it.each([
    ['a lone outline', square(0, 10), [100]],
    ['an outline and its hole in one path', lines('0 0H10V10H0ZM2 2h2v2h-2z'), [96]],
    ['parts that share a line', lines(...SIDES, '5 0V10'), [50, 50]],
    ['a sheet with a part in its corner', lines(...SIDES) + square(0, 2) + square(5, 1), [4, 1]],
  ])('the page may be fitted to %s', (_, body, areas) => {
    const text = `<svg viewBox="0 0 10 10" fill="none" stroke="red">${body}</svg>`;
    expect(areasOf(fromSVG(text, { strokes: 'outline' }))).toEqual(areas);
  });

  it.each([square(0, 10), lines(...SIDES)])('the outline of the page is the sheet: %s', (frame) => {
    const text = `<svg viewBox="0 0 10 10" fill="none" stroke="red">${frame}${square(2, 6)}${square(3, 2)}</svg>`;
    const contents = fromSVG(text, { strokes: 'outline' });
    expect([areasOf(contents), contents.warnings]).toEqual([[32], [expect.stringMatching(/the sheet/)]]);
  });

  it.each([0.5, 150])(
    'a disc with a radius of %d mm is true to 0.01 mm, and one part if it is drawn in two ways',
    (r) => {
      const again = `<circle r="${r}" transform="rotate(20)"/>`;
      const text = `<svg width="400mm" viewBox="0 0 400 400" fill="none" stroke="red"><circle r="${r}"/>${again}</svg>`;
      const { items } = fromSVG(text, { strokes: 'outline' });
      expect(
        items.map(({ shape }) =>
          shape.edges.every(({ start, end }) => r - start.lerp(end, 0.5).length <= 0.01),
        ),
      ).toEqual([true]);
    },
  );

  const NEXT_DOOR = ['10 0 20 0', '20 0 20 10', '20 10 10 10'];
  it.each([
    ['a line across in another colour', ['10 0 0 10" stroke="blue'], [100], 1, 1],
    ['a cut across', ['10 0 0 10'], [50, 50], 0, 0],
    ['two lines across each other', ['10 0 0 10', '0 0 10 10'], [25, 25, 25, 25], 0, 0],
    ['a side drawn twice', [SIDES[0]], [100], 0, 0],
    ['a neighbour on one of its sides', NEXT_DOOR, [100, 100], 0, 0],
    ['a neighbour with a side of its own', [...NEXT_DOOR, '10 10 10 0'], [100, 100], 0, 0],
    ['a neighbour at a corner', ['10 10 20 10 20 20', '20 20 10 20 10 10'], [100, 100], 0, 0],
    [
      'a lead-in, and a bridge to a part in two colours',
      ['0 0 -5 -5', '10 0 30 0', '30 0 40 0 40 10', '30 0 40 10" stroke="blue'],
      [50, 100],
      2,
      1,
    ],
  ])('a square of lines with %s is read alike in any order', (_, more, areas, pathCount, warningCount) => {
    const shuffled = (random) =>
      [...SIDES, ...more]
        .map((line) => [random(), line])
        .sort(([a], [b]) => a - b)
        .map(([, line]) => line);
    law(60, [drawn(shuffled)], (order) => {
      const contents = read(lines(...order), 'outline');
      expect([
        areasOf(contents).sort((a, b) => a - b),
        contents.paths.length,
        contents.warnings.length,
      ]).toEqual([areas, pathCount, warningCount]);
    });
  });

  it('a curve of lines that are shorter than a gap stays whole, and an open one keeps its direction', () => {
    const rim = pointsOf(Polygon.regular(2000, 1));
    const contents = read(
      lines(
        ...edgesOf(rim).map((ends) => ends.flat().join(' ')),
        '500 0 600 0',
        '400 0 500 0',
        '700 9 600 0',
      ),
      'outline',
    );
    expect([areasOf(contents), contents.paths.map(({ points }) => points.map(({ x }) => x))]).toEqual([
      [3.14],
      [[400, 500, 600, 700]],
    ]);
  });

  it('edges in any order and direction, with rounded ends, make the parts that they came from', () => {
    const sheets = (random) => list(4, (i) => freeStar(random, 50, 12).translate([300 * i, 0]));
    law(100, [drawn((random) => [sheets(random), random])], ([stars, random]) => {
      const holes = stars.map(
        (star) => Polygon.regular(5, 1, star.bounds.center).inflate(0.5).keepInside(star).core,
      );
      const jittered = (point) => point.map((value) => (value + random(-1e-3, 1e-3)).toFixed(3));
      const body = [...stars, ...holes]
        .flatMap((loop) => edgesOf(pointsOf(loop)))
        .map((ends) => [random(), pick(random, [ends, ends.toReversed()]).map(jittered)])
        .sort(([a], [b]) => a - b)
        .map(([, [[x1, y1], [x2, y2]]]) => `<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}"/>`);
      const { items, paths } = read(body.join(''), 'outline');
      const parts = items.map(({ shape }) => shape).sort((a, b) => a.bounds.minX - b.bounds.minX);
      expect([parts.map((part) => part.loops.length), paths]).toEqual([[2, 2, 2, 2], []]);
      parts.forEach((part, i) =>
        expect(Math.abs(part.area - stars[i].area + holes[i].area)).toBeLessThan(2e-3 * part.perimeter),
      );
    });
  });

  it('a sheet reads alike however its lines are cut up, ordered, reversed, doubled or overshot', () => {
    law(60, [drawn((random) => random)], (random) => {
      // Three boxes share sides, and each star has a hole with a part in it.
      const stars = list(2, (i) => freeStar(random, 50, 12).translate([300 * i, 300]));
      const holes = stars.map((star) => Polygon.regular(5, 3).inflate(2).keepInside(star).core);
      const islands = holes.map((hole) => hole.scale(0.5));
      const loops = [
        box(0, 90, 0, 60),
        box(90, 150, 20, 50),
        box(0, 30, 60, 80),
        ...stars,
        ...holes,
        ...islands,
      ];
      const turn = random(0, 7);
      const pieces = loops
        .flatMap((loop) => edgesOf(loop.rotate(turn, [0, 0]).vertices))
        .flatMap(([a, b]) => {
          const [before, after] = list(2, () => pick(random, [0, random(0, 0.5)]) / a.distanceTo(b));
          const shares = [-before, ...list(pick(random, [0, 1, 3]), () => random()).sort(), 1 + after];
          const parts = shares.slice(1).map((share, i) => [a.lerp(b, shares[i]), a.lerp(b, share)]);
          return [...parts, ...parts.filter(() => random() < 0.2), ...(random() < 0.2 ? [[a, b]] : [])];
        })
        .map((ends) => [random(), pick(random, [ends, ends.toReversed()])])
        .sort(([a], [b]) => a - b)
        .map(([, ends]) =>
          ends
            .flatMap(xy)
            .map((value) => value.toFixed(4))
            .join(' '),
        );
      const found = read(lines(...pieces), 'outline').items.map(({ shape }) => shape.area);
      const areas = [
        5400,
        1800,
        600,
        ...stars.map((star, i) => star.area - holes[i].area),
        ...islands.map(({ area }) => area),
      ];
      const rising = (a, b) => a - b;
      expect(found.sort(rising)).toEqual(areas.sort(rising).map((area) => expect.closeTo(area, -0.5)));
    });
  });

  it('parts keep their size in millimetres through an offset, nesting and writing', () => {
    const { items, paths, millimetresPerUnit, warnings } = fromSVG(fixture('svg/laser.svg'), {
      strokes: 'outline',
      tolerance: 1e-3,
    });
    expect(warnings).toEqual([expect.stringMatching(/several colours/)]);
    expect(paths).toMatchObject([{ id: 'score', stroke: '#0000ff', groups: ['Sheet'] }]);
    let sheet = Scene.of([box(0, 200, 0, 60).negate()]);
    const written = items.map(({ shape }) => {
      const part = offset(shape.scale(millimetresPerUnit, [0, 0]), 0.1, { tolerance: 1e-3 });
      const start = part.translate([-1000, -part.bounds.minY]);
      const placed = start.translate(sheet.separation(start).vector);
      expect(sheet.overlaps(placed)).toBe(false);
      sheet = sheet.with([placed]);
      return fromSVGPath(toSVGPath(placed, { decimals: 4 }));
    });
    const sizes = written.flatMap(({ loops }) =>
      loops.map(({ bounds }) => [bounds.width, bounds.height].map((side) => side.toFixed(2)).join(' × ')),
    );
    expect(sizes.sort()).toEqual(['12.50 × 12.50', '25.60 × 25.60', '51.00 × 25.60']);
  });
});

describe("strokes: 'paint'", () => {
  const corner = (more) => `<path d="M0 0h10v10" stroke-width="2" ${more}/>`;
  it.each([
    ['<line x2="10"/>', 10],
    ['<line x2="10" stroke-width="2" stroke-linecap="square"/>', 24],
    ['<path d="M0 0h0" stroke-width="2" stroke-linecap="round"/>', 3.14],
    ['<path d="M0 0h10z" stroke-width="2" stroke-linecap="square"/>', 20],
    ['<path d="M0 0h10z" stroke-width="2" stroke-linejoin="round"/>', 23.14],
    [corner(''), 40],
    [corner('stroke-miterlimit="1.4"'), 39.5],
    [corner('stroke-linejoin="bevel"'), 39.5],
    [corner('style="stroke-linejoin:round"'), 39.79],
    [corner('transform="scale(-3 0.5) skewX(30)"'), 60],
    [square(0, 10, 'stroke-width="2"'), 80],
    [square(0, 10, 'stroke-width="2" fill="blue"'), 144],
    [square(0, 10, 'stroke-width="0" fill="blue"'), 100],
    ['<polygon points="0 0 10 0 10 10 0 10" stroke-width="2"/>', 80],
    ['<circle r="0.001" stroke-width="0.0002" transform="scale(1000)"/>', 1.26],
  ])('%s has an area of %d', (body, area) => {
    const contents = read(body, 'paint', 1e-4);
    expect([areasOf(contents), contents.warnings]).toEqual([[area], []]);
  });

  it.each([
    ['stroke-dasharray="1 1"', /dasharray/],
    ['vector-effect="non-scaling-stroke"', /vector-effect/],
    ['stroke-opacity="0"', /transparent/],
  ])('warns of %s', (more, pattern) => {
    expect(read(corner(more), 'paint').warnings).toEqual([expect.stringMatching(pattern)]);
  });
});

itInFull('a stroke that cannot be read leaves the fill, and too many strokes are refused', () => {
  const contents = read(square(0, 10, 'fill="blue" stroke-width="1em"'), 'paint');
  expect([areasOf(contents), contents.warnings]).toEqual([
    [100],
    [expect.stringMatching(/stroke-width.*stroke was left out/)],
  ]);
  expect(() => read('<line x2="1"/>'.repeat(200_001), 'paint')).toThrow(/more than 200,000/);
});

it('open lines are in paths whatever is done with strokes, and are cut off by their viewport', () => {
  for (const strokes of [undefined, 'outline', 'paint']) {
    const { paths } = read(
      `<svg x="1" width="5" height="5"><path d="M1 1v2h9"/></svg>${square(20, 5)}`,
      strokes,
    );
    expect(paths.map(({ points }) => points.flatMap(xy))).toEqual([[2, 1, 2, 3, 6, 3]]);
  }
  expect(() => read('', 'fill')).toThrow(/strokes must be 'outline' or 'paint'/);
});
