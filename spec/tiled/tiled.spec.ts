import { deflateSync, gzipSync } from 'node:zlib';
import { GeometryError, Polygon } from 'polygon-algebra';
import { loadTiled } from 'polygon-algebra/tiled';
import { describe, expect, it } from 'vitest';
import { resolvePath } from '../../src/io/tiled/files.js';
import { box, viaJSON, xy } from '../support/helpers.js';
import { list } from '../support/shapes.js';

const [H, V, D] = [2 ** 31, 2 ** 30, 2 ** 29];
const SLOPE =
  '<tile id="0" class="slope"><objectgroup><object x="0" y="32"><polygon points="0,0 32,0 32,-16"/></object></objectgroup></tile>';
const tileset = (attributes = '', body = SLOPE) =>
  `<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="4" ${attributes}>${body}</tileset>`;
const tmx = (body, attributes = 'tilewidth="32" tileheight="32"') =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="2" height="2" ${attributes}>\n${body}\n</map>`;
const layer = (data, attributes = 'encoding="csv"') =>
  `<layer name="Tiles" width="2" height="2"><data ${attributes}>${data}</data></layer>`;
const objects = (body) => `<objectgroup name="Things">${body}</objectgroup>`;
const packed = (bytes) => Buffer.from(bytes).toString('base64');
const cellBytes = (cells) => Buffer.from(Uint32Array.from(cells).buffer);

function load(map, files = {}, options = undefined) {
  const all = { 'maps/a.tmx': typeof map === 'string' ? map : JSON.stringify(map), ...files };
  return loadTiled(
    'maps/a.tmx',
    async (path) => all[path] ?? Promise.reject(new Error('no such file')),
    options,
  );
}

async function expectShapes(map, ...shapes) {
  const { items, warnings } = await load(map);
  expect([items.map(({ shape }, i) => shape.equals(shapes[i]) || String(shape)), warnings]).toEqual([
    shapes.map(() => true),
    [],
  ]);
}

describe('tiles', () => {
  it.each([
    [0, [0, 32, 32, 32, 32, 16]],
    [H, [32, 32, 0, 32, 0, 16]],
    [V, [0, 0, 32, 0, 32, 16]],
    [H + V, [32, 0, 0, 0, 0, 16]],
    [D, [32, 0, 32, 32, 16, 32]],
    [D + H, [0, 0, 0, 32, 16, 32]],
    [D + V, [32, 32, 32, 0, 16, 0]],
    [D + H + V, [0, 32, 0, 0, 16, 0]],
    [2 ** 28, [0, 32, 32, 32, 32, 16]],
  ])('flip by the bits %d', (bits, points) =>
    expectShapes(tmx(tileset() + layer(`${1 + bits},0,0,0`)), Polygon.solid(points)),
  );

  it('larger than the grid stand on the bottom left of their cell, plus their offset', async () => {
    const tall =
      '<tileoffset x="3" y="-5"/><tile id="9"><image width="20" height="50"/><objectgroup><object width="20" height="10"/></objectgroup></tile>';
    await expectShapes(
      tmx(tileset('', tall) + layer(`0,10,${10 + D},0`), 'tilewidth="16" tileheight="16"'),
      box(19, 39, -39, -29),
      box(3, 13, 7, 27),
    );
    await expectShapes(
      tmx(tileset('tilerendersize="grid"') + layer('1,0,0,0'), 'tilewidth="16" tileheight="8"'),
      Polygon.solid([0, 8, 16, 8, 16, 4]),
    );
    await expectShapes(
      tmx(
        tileset('tilerendersize="grid" fillmode="preserve-aspect-fit"') + layer('1,0,0,0'),
        'tilewidth="16" tileheight="8"',
      ),
      Polygon.solid([4, 8, 12, 8, 12, 4]),
    );
  });

  it('come out alike from every encoding, and share their loop', async () => {
    const cells = [1, 0, 1 + H, 1];
    const bytes = cellBytes(cells);
    // A zstd frame of one raw block.
    const zstd = [0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, (16 << 3) | 1, 0, 0, ...bytes];
    const forms = [
      layer('\r\n1,0,\r\n2147483649,1\r\n'),
      layer(cells.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join(''), ''),
      layer(`\n  ${packed(bytes)}\n`, 'encoding="base64"'),
      ...Object.entries({ zlib: deflateSync(bytes), gzip: gzipSync(bytes), zstd }).map(([name, data]) =>
        layer(packed(data), `encoding="base64" compression="${name}"`),
      ),
    ].map((body) => tmx(tileset() + body));
    const tile = {
      id: 0,
      type: 'slope',
      objectgroup: {
        objects: [
          {
            x: 0,
            y: 32,
            polygon: [
              { x: 0, y: 0 },
              { x: 32, y: 0 },
              { x: 32, y: -16 },
            ],
          },
        ],
      },
    };
    for (const tiles of [[tile], { 0: tile }]) {
      forms.push({
        width: 2,
        height: 2,
        tilewidth: 32,
        tileheight: 32,
        tilesets: [{ firstgid: 1, tilewidth: 32, tileheight: 32, tiles }],
        layers: [{ type: 'tilelayer', name: 'Tiles', width: 2, height: 2, data: cells }],
      });
    }
    const [first, ...others] = await Promise.all(
      [...forms, `\uFEFF\r\n${forms[0]}`].map((form) => load(form)),
    );
    expect(
      first.items.map(({ shape, type, layer }) => [shape.bounds.minX, shape.bounds.maxY, type, layer]),
    ).toEqual([
      [0, 32, 'slope', 'Tiles'],
      [0, 64, 'slope', 'Tiles'],
      [32, 64, 'slope', 'Tiles'],
    ]);
    expect(first.items[0].shape.figure).toBe(first.items[2].shape.figure);
    for (const other of others) expect(viaJSON(other)).toEqual(viaJSON(first));
  });

  it('count as whole cells in the layers named, in chunks and nested groups too', async () => {
    const chunks =
      '<chunk x="-2" y="0" width="2" height="1">2,1</chunk><chunk x="4" y="-1" width="1" height="1">3</chunk>';
    const map = tmx(
      `${tileset()}<group name="Level" offsetx="100"><group offsety="-7.5">${layer(chunks)}${layer('')}</group></group>`,
      'tilewidth="32" tileheight="32" infinite="1"',
    );
    expect((await load(map)).items).toHaveLength(1);
    for (const name of ['Tiles', 'Level']) {
      const { items, bounds, warnings } = await load(map, {}, { fullTiles: [name, 'Typo'] });
      expect(items.map(({ shape }) => [shape.bounds.minX, shape.bounds.maxY, shape.area])).toEqual([
        [36, 24.5, 1024],
        [68, 24.5, 256],
        [228, -7.5, 1024],
      ]);
      expect([String(bounds), warnings]).toEqual([
        'Bounds([-64, 160] × [-32, 32])',
        [expect.stringMatching(/"Typo", but the layers are "Level"/)],
      ]);
    }
  });
});

describe('objects', () => {
  it('turn clockwise about their position', async () => {
    await expectShapes(
      tmx(
        objects(`<object x="10" y="20" width="8" height="4" rotation="90"/><object x="1" y="1" width="8" height="4"><ellipse/></object>
        <object x="5" y="5" rotation="180"><polygon points="0,0 0,3 4,0"/></object><object><polyline points="0,0 4,0 0,3 0,0"/></object><object y="9"><polyline points="0,0 4,0"/></object>`),
      ),
      box(6, 10, 20, 28),
      Polygon.ellipse(4, 2, { center: [5, 3] }),
      Polygon.solid([5, 5, 5, 2, 1, 5]),
      Polygon.solid([0, 0, 4, 0, 0, 3]),
      box(0, 4, 8.5, 9.5),
    );
    const { items, markers } = await load(
      tmx(
        objects(
          '<object name="start" x="3" y="4"><point/></object><object><polyline points="0,0 4,0"/></object><object width="30" height="10"><capsule/></object>',
        ),
      ),
      {},
      { lineWidth: 3 },
    );
    expect([
      items.map(({ shape }) => Math.round(shape.area)),
      markers.map(({ name, position }) => [name, ...xy(position)]),
    ]).toEqual([[12, 278], [['start', 3, 4]]]);
  });

  it('stretch, flip, align and turn a tile', async () => {
    const object = (attributes) => objects(`<object x="100" y="100" width="64" height="16" ${attributes}/>`);
    await expectShapes(tmx(tileset() + object('gid="1"')), Polygon.solid([100, 100, 164, 100, 164, 92]));
    await expectShapes(
      tmx(tileset() + object(`gid="${1 + H}" rotation="90"`)),
      Polygon.solid([100, 164, 100, 100, 108, 100]),
    );
    await expectShapes(
      tmx(
        tileset('objectalignment="center"', `<tileoffset x="1" y="2"/>${SLOPE}`) + object(`gid="${1 + V}"`),
      ),
      Polygon.solid([70, 93, 134, 93, 134, 101]),
    );
    await expectShapes(
      tmx(tileset() + objects('<object gid="1" y="32"/><object gid="2"/>')),
      Polygon.solid([0, 32, 32, 32, 32, 16]),
    );
  });

  it('inherit typed properties from group, layer, tile and template', async () => {
    const props = (...entries) =>
      `<properties>${entries.map(([name, type, value]) => `<property name="${name}" type="${type}" value="${value}"/>`).join('')}</properties>`;
    const files = {
      'sets/t.tsx': tileset(
        '',
        `<tile id="1" type="plank">${props(['oneWay', 'bool', true], ['from', 'string', 'tile'], ['grip', 'float', 0.5])}<objectgroup><object width="32" height="4"/></objectgroup></tile>`,
      ),
      'things/plank.tj': JSON.stringify({
        type: 'template',
        tileset: { firstgid: 7, source: '..\\sets\\t.tsx' },
        object: {
          gid: 8,
          name: 'Plank',
          width: 64,
          height: 32,
          properties: [{ name: 'from', type: 'string', value: 'template' }],
        },
      }),
    };
    const own =
      '<properties><property name="note">two\nlines</property><property name="loot" type="class"><properties><property name="gold" type="int" value="3"/></properties></property><property name="__proto__" value="x"/></properties>';
    const map = tmx(
      `<group>${props(['sensor', 'bool', true], ['from', 'string', 'group'])}${objects(`${props(['sensor', 'bool', false])}<object template="../things/plank.tj" y="32">${own}</object><object template="../things/plank.tj" id="7" name="Mine" class="raft" width="8"/>`)}</group>`,
    );
    const { items } = await load(map, files);
    expect(items[0]).toMatchObject({
      name: 'Plank',
      type: 'plank',
      layer: 'Things',
      oneWay: true,
      sensor: false,
      shape: { area: 256 },
    });
    expect(Object.entries(items[0].properties)).toEqual(
      Object.entries({
        sensor: false,
        from: 'template',
        oneWay: true,
        grip: 0.5,
        note: 'two\nlines',
        loot: { gold: 3 },
        ['__proto__']: 'x',
      }),
    );
    expect(items[1]).toMatchObject({ id: 7, name: 'Mine', type: 'raft', shape: { area: 32 } });
  });

  it('are never dropped or repaired in silence', async () => {
    const body =
      '<object id="1" width="5"/>\n<object name="bow"><polygon points="0,0 4,4 4,0 0,4"/></object>\n<object width="9" height="9"><text>Hi</text><properties/></object><object width="1" height="1"><properties><property name="ladder" value="yes"/></properties></object><object gid="9"/>';
    const { items, warnings } = await load(tmx(tileset() + objects(body)));
    expect(items.map(({ shape }) => shape.area)).toEqual([8, 1]);
    expect(warnings).toEqual(
      [
        /^maps\/a\.tmx, line 3 \(id "1"\).*no area/,
        /line 4 \("bow"\).*crosses itself.*repaired/,
        /text/,
        /ladder is "yes"/,
        /no such tile/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

describe('faults', () => {
  const zipped = (bytes, name = 'zlib') =>
    tmx(tileset() + layer(packed(bytes), `encoding="base64" compression="${name}"`));
  const damaged = (bytes, at) => bytes.map((byte, i) => (i === bytes.length + at ? byte ^ 1 : byte));
  const good = cellBytes([1, 1, 1, 1]);
  const template = (next) => `<template><object template="${next}"/></template>`;
  const files = {
    'maps/x.tx': template('y.tx'),
    'maps/y.tx': template('x.tx'),
    'maps/cut.tsj': '{\n"tilewidth": 3,',
  };

  it.each([
    [tmx(tileset() + layer('1,1,1,1')).slice(0, -30), 'bad-format', /^maps\/a\.tmx, line 3: .*cut short/],
    ['', 'bad-format', /^maps\/a\.tmx.*cut short/],
    [tileset(), 'bad-format', /not a Tiled map, but a "tileset"/],
    [{ name: 'package' }, 'bad-format', /not a Tiled map/],
    [
      { tilewidth: 1, tileheight: 1, layers: [{ type: 'objectgroup', objects: [{ x: null }] }] },
      'bad-format',
      /layers\[0\]\.objects\[0\]: Its x must be a number, but is null/,
    ],
    [tmx('').replace('orthogonal', 'isometric'), 'bad-format', /"isometric"/],
    [tmx('', 'tilewidth="32"'), 'bad-format', /no tileheight/],
    [
      tmx('<tileset firstgid="1" source="gone.tsx"/>'),
      'bad-format',
      /a\.tmx, line 3: The tileset maps\/gone\.tsx could not be read \(no such file\)/,
    ],
    [tmx('<tileset firstgid="1" source="cut.tsj"/>'), 'bad-format', /^maps\/cut\.tsj, line 2/],
    [tmx(tileset() + layer('1,1,1')), 'bad-format', /"Tiles".* holds 3 tiles, but 2 × 2 is 4/],
    [tmx(tileset() + layer('1,1,x,1')), 'bad-format', /column 0, row 1 is "x"/],
    [tmx(layer('1,1,1,1')), 'bad-format', /tile 1, which no tileset has/],
    [tmx(layer('@@', 'encoding="base64"')), 'bad-format', /base64 data/],
    [tmx(layer('1', 'encoding="hex"')), 'bad-format', /"hex"/],
    [zipped(deflateSync(good.subarray(4))), 'bad-format', /holds 3 tiles/],
    [zipped(damaged(deflateSync(good), -1)), 'bad-format', /checksum/],
    [zipped(damaged(gzipSync(good), -6), 'gzip'), 'bad-format', /checksum/],
    [zipped(deflateSync(Buffer.alloc(5e7))), 'bad-format', /more tiles than fit/],
    [zipped([0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0, 1, 0, 0], 'zstd'), 'bad-format', /more memory/],
    [zipped(good, 'lzma'), 'bad-format', /lzma/],
    [
      tmx(objects('<object template="x.tx"/>')),
      'bad-format',
      /cycle: maps\/x\.tx → maps\/y\.tx → maps\/x\.tx/,
    ],
    [tmx(objects('<object x="1,5"/>')), 'bad-format', /x must be a number, but is "1,5"/],
    [
      tmx(objects('<object><polygon points="0,0 1 2,2"/></object>')),
      'bad-format',
      /line 3.*x must be a number/,
    ],
    [
      tmx(objects('<object x="5e9" width="1" height="1"/>')),
      'out-of-range',
      /^maps\/a\.tmx, line 3: The shape/,
    ],
    [tmx('<layer width="99999" height="99999"/>'), 'too-large', /cells in the layer/],
    ...[150, 1e5].map((depth) => [
      tmx('<group>'.repeat(depth) + '</group>'.repeat(depth)),
      'too-large',
      /a\.tmx/,
    ]),
    [
      {
        tilewidth: 1,
        tileheight: 1,
        layers: list(150, () => 0).reduce((layers) => [{ type: 'group', layers }], []),
      },
      'too-large',
      /groups/,
    ],
  ])('%# is refused by name', async (map, code, message) => {
    const error = await load(map, files).catch((caught) => caught);
    expect(error).toBeInstanceOf(GeometryError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  it('in the arguments are type errors', async () => {
    await expect(loadTiled('a.tmx', () => Buffer.from(''))).rejects.toThrow(/utf8/);
    await expect(loadTiled('a.tmx')).rejects.toThrow(/read must be/);
    await expect(load(tmx(''), {}, { fullTiles: 'Tiles' })).rejects.toThrow(/fullTiles must be a list/);
  });
});

it.each([
  ['a.tmx', '../../t.tsx', '../../t.tsx'],
  ['./maps/a.tmx', '.\\sets\\..\\t.tsx', 'maps/t.tsx'],
  ['C:\\game\\maps\\a.tmx', '../t.tsx', 'C:/game/t.tsx'],
  ['/game/a.tmx', '/sets/t.tsx', '/sets/t.tsx'],
  ['https://example.com/maps/a.tmx?v=1/2', '../../t.tsx', 'https://example.com/t.tsx'],
  ['file:///game/a.tmx', 't.tsx', 'file:///game/t.tsx'],
])('%s names %s as %s', (from, named, path) => expect(resolvePath(from, named)).toBe(path));
