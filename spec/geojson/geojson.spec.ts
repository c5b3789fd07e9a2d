import { Polygon, Region } from 'polygon-algebra';
import { xor } from 'polygon-algebra/boolean';
import { fromGeoJSON, toGeoJSON } from 'polygon-algebra/geojson';
import { expect, it } from 'vitest';
import { holds, plainSolid, signedArea, windingAround } from '../oracles/geometry.js';
import { box, expectRefusal } from '../support/helpers.js';
import { anyShape, drawn, law, list } from '../support/shapes.js';

const ring = (least, most) => [
  [least, least],
  [most, least],
  [most, most],
  [least, most],
  [least, least],
];
const polygon = (...coordinates) => ({ type: 'Polygon', coordinates });
const feature = (geometry, more) => ({ type: 'Feature', geometry, properties: null, ...more });
const collection = (...features) => ({ type: 'FeatureCollection', features });

it('reads geometries, features and collections, in either winding, with holes and heights', () => {
  const framed = polygon(
    ring(0, 10)
      .toReversed()
      .map((point) => [...point, 99]),
    ring(2, 4),
  );
  for (const source of [
    framed,
    feature(framed),
    collection(feature(framed)),
    `\uFEFF${JSON.stringify(framed, null, 1).replaceAll('\n', '\r\n')}`,
  ]) {
    const { items, warnings } = fromGeoJSON(source);
    expect(items.map(({ shape }) => [shape instanceof Region, shape.area])).toEqual([[true, 96]]);
    expect(warnings).toEqual([]);
  }
  const { items } = fromGeoJSON(
    feature(polygon(ring(1, 2).slice(1)), { id: 0, properties: { name: 'plot' } }),
    { project: ([x, y]) => ({ x: 3 * x, y: -y }) },
  );
  expect(items[0]).toMatchObject({
    id: 0,
    properties: { name: 'plot' },
    shape: { isInsideOut: false, bounds: { minX: 3, maxY: -1 } },
  });
});

it('warns of all that it repairs or leaves out', () => {
  const { items, warnings } = fromGeoJSON(
    collection(
      feature({ type: 'Point', coordinates: [0, 0] }, { properties: { name: 'well' } }),
      feature(null),
      feature(
        polygon([
          [0, 0],
          [4, 4],
          [4, 0],
          [0, 4],
          [0, 0],
        ]),
      ),
      feature({
        type: 'MultiPolygon',
        coordinates: [
          [ring(0, 2)],
          [ring(1, 3)],
          [
            [
              [0, 0],
              [1, 1],
              [0, 0],
            ],
          ],
        ],
      }),
      feature({
        type: 'GeometryCollection',
        geometries: [polygon(ring(0, 1)), { type: 'LineString', coordinates: [] }],
      }),
      feature(polygon(ring(0, 1), ring(5, 6))),
    ),
  );
  expect(items.map(({ shape }) => shape.area)).toEqual([8, 7, 1, 1]);
  const expected = [
    /^features\[0\] \("well"\).*Point/,
    /^features\[1\].*no geometry/,
    /^features\[2\].*crosses itself at \(2, 2\).*repaired/,
    /coordinates\[2\]\[0\].*no area/,
    /^features\[3\].*repaired/,
    /geometries\[1\].*LineString/,
    /^features\[5\].*repaired/,
  ];
  expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

it.each([
  ['{\n"type": "Polygon",\n"coordinates": [[', 'bad-format', /cut short/],
  ['{\0"\0', 'bad-format', /UTF-8/],
  [{ type: 'Topology' }, 'bad-format', /"Topology"/],
  [[], 'bad-format', /geometry object/],
  [{ type: 'FeatureCollection' }, 'bad-format', /^features: .*array/],
  [collection(polygon()), 'bad-format', /^features\[0\]/],
  [feature(polygon(), { properties: 3 }), 'bad-format', /properties/],
  [polygon(...ring(0, 1)), 'bad-format', /coordinates\[0\]\[0\]: A position/],
  [
    polygon([
      [0, 0],
      ['1', 0],
      [0, 1],
    ]),
    'bad-format',
    /coordinates\[0\]\[1\]/,
  ],
  [polygon(ring(0, 1e10)), 'out-of-range', /coordinates\[0\]/],
  [
    list(99, () => 0).reduce((inner) => ({ type: 'GeometryCollection', geometries: [inner] }), polygon()),
    'too-large',
    /nest/,
  ],
])('refuses bad GeoJSON %#', (source, code, message) =>
  expectRefusal(() => fromGeoJSON(source), code, message),
);

it('refuses wrong types, and a solid that GeoJSON cannot hold', () => {
  for (const source of [null, 7, Promise.resolve('{}')])
    expect(() => fromGeoJSON(source)).toThrow(/source must be/);
  expect(() => fromGeoJSON(polygon(), { project: 'mercator' })).toThrow(/project must be/);
  expectRefusal(() => toGeoJSON(box(0, 1, 0, 1).negate()), 'out-of-range', /negate/);
});

it('leaves an empty geometry out with a warning, and takes bytes', () => {
  for (const source of [toGeoJSON(Region.EMPTY), feature(polygon())])
    expect(fromGeoJSON(Buffer.from(JSON.stringify(source)))).toMatchObject({
      items: [],
      warnings: [expect.stringMatching(/empty/)],
    });
});

it('writes each hole with its own outer ring, by the right-hand rule, and reads it back', () => {
  const nested = [9, 8, 6, 5].map((size) => box(-size, size, -size, size)).reduce((a, b) => xor(a, b));
  law(
    300,
    [
      drawn((random) => [
        xor(xor(nested, anyShape(random, 5)), anyShape(random, 5)),
        list(30, () => [random(-9, 9), random(-9, 9)]),
      ]),
    ],
    ([region, points]) => {
      const geometry = toGeoJSON(region);
      const parts = geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates;
      for (const part of parts)
        expect(part.map((loop) => [signedArea(loop) > 0, loop[0]])).toEqual(
          part.map((loop, i) => [i === 0, loop.at(-1)]),
        );
      for (const point of points) {
        expect(parts.map((part) => windingAround(part, point)).filter(Boolean)).toEqual(
          holds(plainSolid(region), point) ? [1] : [],
        );
      }
      const { items, warnings } = fromGeoJSON(JSON.stringify(geometry));
      const { shape } = items[0];
      expect((shape instanceof Polygon ? new Region([shape]) : shape).equals(region)).toBe(true);
      expect(warnings).toEqual([]);
    },
  );
});

it('a response or a promise is named as such', () => {
  expect(() => fromGeoJSON(new Response('{}'))).toThrow(/but is a Response/);
  expect(() => fromGeoJSON(Promise.resolve({}))).toThrow(/but is a Promise/);
});

it('a hole that lies in another part is not cut from that, and is a warning', () => {
  const ring = (x, size) => [
    [x, x],
    [x + size, x],
    [x + size, x + size],
    [x, x + size],
    [x, x],
  ];
  const { items, warnings } = fromGeoJSON({
    type: 'MultiPolygon',
    coordinates: [[ring(0, 10), ring(22, 2)], [ring(20, 10)]],
  });
  expect([items[0].shape.area, warnings]).toEqual([200, [expect.stringMatching(/hole lies outside/)]]);
});

it('features that are too small in degrees are refused if they are half the file, and are warnings otherwise', () => {
  const feature = (size, x = 10) => ({
    type: 'Feature',
    geometry: toGeoJSON(Polygon.rectangle(x, 50, size, size)),
  });
  const read = (features, options) => fromGeoJSON({ type: 'FeatureCollection', features }, options);
  const advice =
    /features\[1\].*project: \(\[lon, lat\]\) => \[\(lon - 10.00\) \* 71555, \(lat - 50.00\) \* 111320\]/;
  expect(() => read([feature(1), feature(0.009)])).toThrow(advice);
  expect(read([feature(1), feature(0.009), feature(0.011)]).warnings).toEqual([
    expect.stringMatching(advice),
  ]);
  expect(read([feature(0.009)], { project: ([x, y]) => [1e5 * x, 1e5 * y] }).warnings).toEqual([]);
  expect(read([feature(0.009, 500)]).warnings).toEqual([]);
});
