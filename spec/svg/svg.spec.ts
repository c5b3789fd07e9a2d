import { parseXml } from '@rgrove/parse-xml';
import { Polygon, Region, Segment, Vec2 } from 'polygon-algebra';
import { xor } from 'polygon-algebra/boolean';
import { Scene } from 'polygon-algebra/scene';
import { drawSVG, fromSVGPath, toSVGPath } from 'polygon-algebra/svg';
import { describe, expect, it } from 'vitest';
import { distanceToRings, plainSolid, pointsOf } from '../oracles/geometry.js';
import { box, expectRefusal, square } from '../support/helpers.js';
import { anyShape, drawn, law, list } from '../support/shapes.js';

describe('paths', () => {
  it('survive a round trip to the bit', () => {
    law(
      500,
      [
        drawn((random) => [
          anyShape(random, 5).scale(10 ** random(-9, 6)),
          xor(anyShape(random, 5), anyShape(random, 5)),
        ]),
      ],
      ([polygon, region]) => {
        expect(pointsOf(fromSVGPath(toSVGPath(polygon)).loops[0])).toEqual(pointsOf(polygon));
        // A hole that came before its outline is written after it.
        const ringsOf = (solid) => plainSolid(solid).rings.map(String).sort();
        for (const fillRule of ['nonzero', 'evenodd'])
          expect(ringsOf(fromSVGPath(toSVGPath(region), { fillRule }))).toEqual(ringsOf(region));
      },
    );
  });

  it.each([
    ['M0,0 10,0 10,10 0,10', 100],
    ['\uFEFF m0 0\r\nl10 0\tv1e1h-10z', 100],
    ['M.5.5L1.5.5 1.5-.5z', 0.5],
    ['M0 0H4V4zH-4V-4z m9 9h1v1z', 16.5],
    ['M0 0Q5 10 10 0T20 0', 200 / 3],
    ['M0 0q5 10 10 0t10 0', 200 / 3],
    ['M0 0C0 10 10 10 10 0S20-10 20 0', 120],
    ['M0 0c0 10 10 10 10 0s10-10 10 0', 120],
    ['M5 0A5 5 0 1 1 0-5L0 0', 18.75 * Math.PI],
    ['M5 0A5 5 0 0 0 0-5L0 0', 6.25 * Math.PI],
    ['M5 0a5 5 0 11-10 0 5 5 0 1110 0', 25 * Math.PI],
    ['M5 0A1 -2 0 0 1-5 0', 25 * Math.PI],
    ['M0 0A0 5 0 0 1 4 0A3 3 0 0 1 4 0V3', 6],
    ['', 0],
    ['M0 0L9 9', 0],
  ])('read %j as an area of %f', (d, area) =>
    expect(fromSVGPath(d, { tolerance: 1e-4 }).area).toBeCloseTo(area, 2),
  );

  it('keep within the tolerance of a turned arc and of a curve', () => {
    law(
      200,
      [
        drawn((random) => [
          random(1, 20),
          random(1, 20),
          random(-180, 180),
          random(0, 7),
          random(0.2, 6) * (random() < 0.5 ? 1 : -1),
          10 ** random(-3, -1),
        ]),
      ],
      ([rx, ry, degrees, start, span, tolerance]) => {
        const at = (angle) =>
          new Vec2(rx * Math.cos(angle), ry * Math.sin(angle)).rotate((degrees * Math.PI) / 180);
        const [from, to] = [at(start), at(start + span)];
        const arc = fromSVGPath(
          `M0 0L${from.x} ${from.y}A${rx} ${ry} ${degrees} ${+(Math.abs(span) > Math.PI)} ${+(span > 0)} ${to.x} ${to.y}`,
          { tolerance },
        );
        const curve = fromSVGPath(`M0 0C${rx} 0 ${rx} ${ry} 0 ${3 * ry}`, { tolerance });
        for (const t of list(20, (i) => (i + 0.5) / 20)) {
          const { x, y } = at(start + t * span);
          expect(distanceToRings(plainSolid(arc).rings, [x, y])).toBeLessThan(tolerance);
          expect(
            distanceToRings(plainSolid(curve).rings, [3 * rx * t * (1 - t), 3 * ry * t * t]),
          ).toBeLessThan(tolerance);
        }
      },
    );
    expect(fromSVGPath('M5 0a5 5 0 11-10 0 5 5 0 1110 0').area / (25 * Math.PI)).toBeGreaterThan(0.997);
  });

  it('follow the fill rule', () => {
    const areas = (d) => ['nonzero', 'evenodd'].map((fillRule) => fromSVGPath(d, { fillRule }).area);
    expect(areas('M0 0h10v10H0zM2 2h6v6H2z')).toEqual([100, 64]);
    expect(areas('M0 0v10h10V0zM2 2h6v6H2z')).toEqual([64, 64]);
    expect(areas('M0 0h2v2H0zM1 1h2v2H1z')).toEqual([7, 6]);
  });

  it('are refused with the place of the fault', () => {
    for (const d of ['M0 0L1', 'M0 0X1 1', 'L1 1', '<path d="M0 0"/>', 'M0 0R1 1 2 2', 'M0 0A1 1 0 2 0 1 1'])
      expectRefusal(() => fromSVGPath(d), 'bad-format', /^SVG path/);
    expectRefusal(() => fromSVGPath('M0 0L1 1 2'), 'bad-format', /pos 10/);
    expectRefusal(() => fromSVGPath('M0 0L1e10 1 2 2'), 'out-of-range', /subpath 1/);
    for (const d of ['M0 0Q1 1 2 0', 'M0 0A1 1 0 1 1 1 0'])
      expectRefusal(() => fromSVGPath(d, { tolerance: 1e-20 }), 'too-large', /command 2/);
    expect(() => fromSVGPath(null)).toThrow(/d must be/);
  });
});

describe('drawSVG', () => {
  const elementsOf = (node) =>
    node.children?.flatMap((child) => (child.name ? [child, ...elementsOf(child)] : [])) ?? [];
  const drawnAs = (things, options) => elementsOf(parseXml(drawSVG(things, options)));
  const paths = (things, options) =>
    drawnAs(things, options)
      .filter(({ name }) => name === 'path')
      .map(({ attributes }) => attributes);

  it('shades the solid side, either way up', () => {
    const triangle = Polygon.solid([0, 0, 8, 0, 0, 8]);
    const shaded = (solid, options) => fromSVGPath(paths(solid, options)[0].d, { fillRule: 'evenodd' });
    const spots = [
      [100, 400],
      [540, 240],
      [5, 5],
    ];
    expect(
      [shaded(triangle), shaded(triangle.negate()), shaded(triangle, { up: '-y' }), shaded(Region.ALL)].map(
        (region) => spots.map((spot) => region.contains(spot)),
      ),
    ).toEqual([
      [true, false, false],
      [false, true, true],
      [true, false, false],
      [false, false, true],
    ]);
    expect(shaded(triangle).contains([500, 590])).toBe(true);
    expect(shaded(triangle, { up: '-y' }).contains([500, 590])).toBe(false);
  });

  it('draws a push from the subject to where it goes, and a hit with its normal', () => {
    const [hero, floor] = [square(0, 0, 8), box(-4, 4, -4, 0)];
    const [ghost, edge, arrow] = paths(hero.separation(floor));
    expect(ghost.d).toBe('M44 596 596 596 596 44 44 44Z');
    expect(edge.d).toBe('M596 596 44 596');
    expect(arrow.d.split('M')[1]).toBe('320 596 320 320');
    expect(paths([floor, floor.raycast([0, 9], [0, -1])]).at(-1).d).toMatch(/^M320 44 320 12M/);
    const results = [
      Scene.of([floor]).penetrations(hero)[0],
      [null, undefined, [new Segment([0, 0], [1, 1])]],
      new Vec2(1, 1),
      hero.collide(Region.ALL),
      { position: [0, 0], name: 'spawn' },
    ];
    expect(paths(results)).toHaveLength(8);
    expect(drawSVG([Region.EMPTY, ...results]) + drawSVG([])).not.toMatch(/NaN|Infinity|undefined/);
  });

  it('keeps labels as text', () => {
    const label = '</text><script>alert("&amp;")</script>\u0001\ud800 é 🙂';
    const elements = drawnAs([{ shape: square(0, 0), label }]);
    expect(new Set(elements.map(({ name }) => name))).toEqual(new Set(['svg', 'rect', 'g', 'path', 'text']));
    expect(elements.find(({ name }) => name === 'text').text).toBe(
      '</text><script>alert("&amp;")</script>\uFFFD\uFFFD é 🙂',
    );
  });

  it('refuses what it cannot draw', () => {
    expect(() => drawSVG([square(0, 0), 'rock'])).toThrow(/^things\[1\] must be/);
    expect(() => drawSVG([], { up: 'y' })).toThrow(/up must be/);
  });
});
