import { deflateSync, gzipSync } from 'node:zlib';
import { Capsule, Circle, GeometryError, Polygon } from 'polygon-algebra';
import { loadTiled } from 'polygon-algebra/tiled';
import { describe, expect, it } from 'vitest';
import { resolvePath } from '../../src/io/paths.js';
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
  expect(items.map(({ shape }, i) => shape.equals(shapes[i]) || String(shape))).toEqual(
    shapes.map(() => true),
  );
  expect(warnings).toEqual([]);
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
      expect(String(bounds)).toBe('Bounds([-64, 160] × [-32, 32])');
      expect(warnings).toEqual([expect.stringMatching(/"Typo", but the layers are "Level"/)]);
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
    expect(items.map(({ shape }) => Math.round(shape.area))).toEqual([12, 279]);
    expect(markers.map(({ name, position }) => [name, ...xy(position)])).toEqual([['start', 3, 4]]);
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
      '<object id="1"/>\n<object name="bow"><polygon points="0,0 4,4 4,0 0,4"/></object>\n<object width="9" height="9"><text>Hi</text><properties/></object><object width="1" height="1"><properties><property name="ladder" value="yes"/></properties></object><object gid="9"/>';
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

describe('nothing is lost', () => {
  it('every object is listed, with its labels, position and bounds', async () => {
    const body = `<object id="1" name="coin" gid="2" x="10" y="50" width="16" height="16"/>
      <object id="2" x="1" y="2" width="30" height="10" rotation="90" visible="0"><text>Hi</text></object>
      <object id="3" type="spawn" x="5" y="6"/><object id="4" x="7" y="8"><point/></object>`;
    const map = await load(tmx(`${tileset()}<group class="Level" offsetx="100">${objects(body)}</group>`));
    expect(map.objects).toMatchObject([
      {
        id: 1,
        name: 'coin',
        layer: 'Things',
        layerType: 'Level',
        visible: true,
        position: { x: 110, y: 50 },
        bounds: { minX: 110, minY: 34, maxX: 126 },
      },
      { id: 2, visible: false, bounds: { minX: 91, minY: 2, maxX: 101, maxY: 32 } },
      { id: 3, type: 'spawn', bounds: { minX: 105, width: 0 } },
      { id: 4, position: { x: 107, y: 8 } },
    ]);
    expect(map.markers.map(({ id }) => id)).toEqual([4]);
  });

  it('a hidden group hides its tiles, which still count', async () => {
    const { items } = await load(tmx(`${tileset()}<group visible="0">${layer('1,0,0,0')}</group>`));
    expect(items).toMatchObject([{ visible: false, layerType: '' }]);
  });

  it('a rectangle of no thickness is a line', async () => {
    const { items } = await load(tmx(objects('<object x="5" y="9" width="20"/>')), {}, { lineWidth: 2 });
    expect(items[0].shape.bounds).toMatchObject({ minY: 8, maxY: 10 });
    expect(items[0].shape.contains([24, 9])).toBe(true);
  });

  it('a full tile is the box that Tiled draws its image in', async () => {
    const map = tmx(
      tileset('', '<tileoffset x="3" y="-5"/>') + layer('0,1,0,0'),
      'tilewidth="16" tileheight="16"',
    );
    const { items } = await load(map, {}, { fullTiles: ['Tiles'] });
    expect(items[0].shape.equals(box(19, 51, -21, 11))).toBe(true);
  });

  it('an image of no stated size is a warning, if a shape depends on it', async () => {
    const set = tileset('', SLOPE.replace('<objectgroup>', '<image source="a.png"/><objectgroup>'));
    expect((await load(tmx(set + layer('1,1,0,0')))).warnings).toEqual([
      expect.stringMatching(/no size.*32 × 32/),
    ]);
  });

  it('circles and capsules are round, unless they are stretched', async () => {
    const set = tileset(
      '',
      '<tile id="0"><objectgroup><object width="32" height="32"><ellipse/></object></objectgroup></tile>',
    );
    const body = `<object width="8" height="8"><ellipse/></object><object width="8" height="20" rotation="90"><capsule/></object>
      <object gid="1" y="64" width="64" height="64"/><object gid="1" width="64" height="32"/><object width="8" height="9"><ellipse/></object>`;
    const { items } = await load(tmx(set + objects(body)));
    const wanted = [new Circle([4, 4], 4), new Capsule([-4, 4], [-16, 4], 4), new Circle([32, 32], 32)];
    wanted.forEach((shape, i) => expect(String(items[i].shape)).toBe(String(shape)));
    for (const { shape } of items.slice(3)) expect(shape).toBeInstanceOf(Polygon);
  });
});

describe('what a file leaves out is as Tiled has it', () => {
  const block = (body, attributes = '') =>
    `<object width="8" height="8" ${attributes}><properties>${body}</properties></object>`;

  it('a property with no value, and a layer with no data', async () => {
    const body = ['int', 'float', 'bool', 'object', 'string']
      .map((type) => `<property name="${type}" type="${type}"/>`)
      .join('');
    const { items } = await load(tmx(`<layer width="2" height="2"/>${layer('')}${objects(block(body))}`));
    expect(items.map(({ properties }) => properties)).toEqual([
      { int: 0, float: 0, bool: false, object: 0, string: '' },
    ]);
  });

  it('an instance with an empty name and size', async () => {
    const files = {
      'maps/crate.tx': '<template><object name="crate" x="99" width="8" height="4"/></template>',
    };
    const { items } = await load(
      tmx(objects('<object template="crate.tx" name="" y="4" width="0" height="0"/>')),
      files,
    );
    expect(items[0].name).toBe('crate');
    expect(items[0].shape.equals(box(0, 8, 4, 8))).toBe(true);
  });

  it("the properties of a tile's collision layer", async () => {
    const set = tileset(
      '',
      SLOPE.replace(
        '<objectgroup>',
        '<objectgroup><properties><property name="oneWay" type="bool" value="true"/></properties>',
      ),
    );
    expect((await load(tmx(set + layer('1,0,0,0')))).items[0].oneWay).toBe(true);
  });

  it("an object takes the members of its own class, or else of its tile's", async () => {
    const project = {
      propertyTypes: [
        { name: 'Ledge', type: 'class', members: [{ name: 'oneWay', type: 'bool', value: true }] },
      ],
    };
    const map = `<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1">
      <tile id="0" type="Ledge"><objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>
      <objectgroup><object type="Wall" gid="1"/><object gid="1"/></objectgroup></map>`;
    const oneWaysWith = async (given) =>
      (await loadTiled('a', (path) => (path === 'a' ? map : given), { project: 'p' })).items.map(
        ({ oneWay }) => oneWay,
      );
    expect(await oneWaysWith(project)).toEqual([undefined, true]);
    // An older project has no classes.
    expect(await oneWaysWith({ folders: ['.'] })).toEqual([undefined, undefined]);
  });

  it('the defaults of classes, alike from XML, JSON and parsed JSON', async () => {
    const member = (name, type, value, propertyType) => ({ name, type, value, propertyType });
    const project = {
      propertyTypes: [
        { name: 'Pace', type: 'class', members: [member('speed', 'int', 1), member('pause', 'int', 2)] },
        {
          name: 'Route',
          type: 'class',
          members: [member('pace', 'class', { pause: 7 }, 'Pace'), member('loop', 'bool', true)],
        },
        {
          name: 'Ledge',
          type: 'class',
          members: [member('oneWay', 'bool', true), member('grip', 'float', 1)],
        },
      ],
    };
    const xml = tmx(
      objects(
        block(
          `<property name="grip" type="float" value="0.5"/><property name="route" type="class" propertytype="Route"><properties>
          <property name="pace" type="class"><properties><property name="speed" type="int" value="9"/></properties></property>
          <property name="stops" type="list"><item type="int" value="3"/></property></properties></property>`,
          'type="Ledge"',
        ),
      ),
      'tilewidth="32" tileheight="32" class="Pace"',
    );
    const route = {
      name: 'route',
      type: 'class',
      propertytype: 'Route',
      value: { pace: { speed: 9 }, stops: [{ type: 'int', value: 3 }] },
    };
    const object = { width: 8, height: 8, type: 'Ledge', properties: [member('grip', 'float', 0.5), route] };
    const json = {
      class: 'Pace',
      width: 2,
      height: 2,
      tilewidth: 32,
      tileheight: 32,
      layers: [{ type: 'objectgroup', objects: [object] }],
    };
    for (const map of [xml, JSON.stringify(json), json]) {
      const { items, properties } = await loadTiled('a', (path) => (path === 'a' ? map : project), {
        project: 'game.tiled-project',
      });
      expect(properties).toEqual({ speed: 1, pause: 2 });
      expect(items[0].oneWay).toBe(true);
      expect(items[0].properties).toEqual({
        oneWay: true,
        grip: 0.5,
        route: { pace: { speed: 9, pause: 7 }, loop: true, stops: [3] },
      });
    }
  });
});

describe('limits', () => {
  const full = (side) =>
    `encoding="base64" compression="zlib">${packed(deflateSync(new Uint32Array(side * side).fill(1)))}`;

  it('count the cells of all layers and chunks before any is unpacked', async () => {
    const damaged = '<chunk width="8000" height="8000">@</chunk>';
    const map = tmx(
      layer(damaged, 'encoding="base64"').repeat(2),
      'tilewidth="8" tileheight="8" infinite="1"',
    );
    await expect(load(map)).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringMatching(/67,108,864 cells/),
    });
  });

  it('count the shapes of all layers before any is made', async () => {
    // The first layer's shapes would be out of range.
    const big = (offset) =>
      `<layer width="1000" height="1000" offsetx="${offset}"><data ${full(1000)}</data></layer>`;
    const map = tmx(tileset() + big(2e9) + big(0).repeat(5));
    await expect(load(map)).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringMatching(/5,000,000 shapes/),
    });
  });

  it('count what templates multiply', async () => {
    const files = {
      'maps/big.tx': `<template><object><polygon points="${list(10_000, (i) => `${i},${i * i}`).join(' ')}"/></object></template>`,
    };
    const map = tmx(objects('<object template="big.tx"/>'.repeat(1000)));
    await expect(load(map, files)).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringMatching(/vertices/),
    });
  });

  it('count elements before they are parsed', async () => {
    await expect(load(tmx('<a>'.repeat(500_001)))).rejects.toThrow(/500,000 elements/);
  });
});

describe('properties, as Tiled has them', () => {
  const property = (name, type, value) =>
    `<properties><property name="${name}" type="${type}" value="${value}"/></properties>`;

  it("a tile's own beats that of its collision layer", async () => {
    const [own, other] = [true, false].map((value) => property('oneWay', 'bool', value));
    const tile = `<tile id="0">${own}<objectgroup>${other}<object width="8" height="2"/></objectgroup></tile>`;
    expect((await load(tmx(tileset('', tile) + layer('1,0,0,0')))).items).toMatchObject([{ oneWay: true }]);
  });

  it('a file is relative to the map, whichever file holds it', async () => {
    const door = `<template><object width="8" height="8">${property('sound', 'file', 'creak.ogg')}</object></template>`;
    const map = await load(tmx(objects('<object template="../things/door.tx"/>')), {
      'things/door.tx': door,
    });
    expect(map.objects[0].properties).toEqual({ sound: '../things/creak.ogg' });
  });

  it('a number that LDtk exported as null is 0', async () => {
    const map = await load(
      tmx(objects(`<object width="8" height="8">${property('life', 'int', 'null')}</object>`)),
    );
    expect(map.items[0].properties).toEqual({ life: 0 });
  });
});

it('warns if no tile gives an item', async () => {
  expect((await load(tmx(tileset('', '') + layer('1,1,0,0')))).warnings).toEqual([
    expect.stringMatching(/fullTiles/),
  ]);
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
    ['', 'bad-format', /^maps\/a\.tmx: It is empty/],
    [tileset(), 'bad-format', /not a Tiled map, but a "tileset"/],
    [{ name: 'package' }, 'bad-format', /not a Tiled map/],
    [
      { tilewidth: 1, tileheight: 1, layers: [{ type: 'objectgroup', objects: [{ x: null }] }] },
      'bad-format',
      /layers\[0\]\.objects\[0\]: Its x must be a number, but is null/,
    ],
    [tmx('').replace('orthogonal', 'spherical'), 'bad-format', /"spherical"/],
    [tmx('', 'tilewidth="32"'), 'bad-format', /no tileheight/],
    [
      tmx('<tileset firstgid="1" source="gone.tsx"/>'),
      'bad-format',
      /a\.tmx, line 3: The tileset maps\/gone\.tsx could not be read \(no such file\)/,
    ],
    [tmx('<tileset firstgid="1" source="cut.tsj"/>'), 'bad-format', /^maps\/cut\.tsj: .*cut short/],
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
    [zipped([0x28, 0xb5, 0x2f, 0xfd, 0, 0x80, 1, 0, 0], 'zstd'), 'bad-format', /level of 19 or less/],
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
    [
      tmx('<layer width="99999" height="99999"><data encoding="csv">1</data></layer>'),
      'too-large',
      /cells in all/,
    ],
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
    await expect(loadTiled('a.tmx', () => new Response(''))).rejects.toThrow(/text.*bytes/);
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
  ['https://example.com/maps/a.tmx', '/sets/set #1.tsx', 'https://example.com/sets/set%20%231.tsx'],
  ['file:///game/a.tmx', '50%dark.tsx', 'file:///game/50%25dark.tsx'],
  ['/maps/a.tmx?v=2026/12', 't.tsx', '/maps/t.tsx'],
  ['/games/C#/a.tmx', 't.tsx', '/games/C#/t.tsx'],
])('%s names %s as %s', (from, named, path) => expect(resolvePath(from, named)).toBe(path));
