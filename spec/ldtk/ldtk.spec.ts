import { readFileSync } from 'node:fs';
import { loadLDtk } from 'polygon-algebra/ldtk';
import { expect, it } from 'vitest';
import { viaJSON, xy } from '../support/helpers.js';

const TEXT = readFileSync('docs/examples/caves.ldtk', 'utf8');

/** The fixture, after an edit to its project, its level, and the level's two layers. */
function edited(edit) {
  const project = JSON.parse(TEXT);
  const [level] = project.levels;
  edit({ project, level, things: level.layerInstances[0], ground: level.layerInstances[1] });
  return JSON.stringify(project, null, 1);
}
const load = (text) => loadLDtk('game/caves.ldtk', () => text);
const cornersOf = ({ items, objects, bounds }) => [
  [bounds.minX, bounds.minY],
  xy(items[0].shape.vertices[0]),
  xy(objects[0].position),
];

it('gives cells, entities and fields at their place in the world', async () => {
  const { levels, warnings } = await load(TEXT);
  expect([levels.length, warnings]).toEqual([1, []]);
  const [{ items, objects, bounds, ...labels }] = levels;
  expect(labels).toEqual({ id: '', depth: 0, name: 'Entrance', world: '', properties: { dark: true } });
  expect(String(bounds)).toBe('Bounds([256, 384] × [-64, 0])');
  expect(items).toHaveLength(16);
  expect(
    items
      .filter(({ value }) => value > 1)
      .map(({ shape, layer, type, value }) => `${layer} ${value} ${type} ${shape.bounds}`),
  ).toEqual([
    'Ground 2 ladder Bounds([336, 352] × [-48, -32])',
    'Ground 2 ladder Bounds([336, 352] × [-32, -16])',
    'Ground 3  Bounds([368, 384] × [-32, -16])',
  ]);
  expect(objects).toMatchObject([
    {
      id: expect.stringMatching(/^5b0c/),
      layer: 'Things',
      type: 'Player',
      properties: { goal: { cx: 7, cy: 0 } },
    },
  ]);
  expect(`${objects[0].position} ${objects[0].bounds}`).toBe(
    'Vec2(280, -16) Bounds([274, 286] × [-40, -16])',
  );
});

it.each([
  [
    'GridVania',
    [
      [256, -64],
      [259, -69],
      [287, -16],
    ],
  ],
  [
    'LinearHorizontal',
    [
      [0, 0],
      [3, -5],
      [31, 48],
    ],
  ],
  [
    'LinearVertical',
    [
      [0, 0],
      [3, -5],
      [31, 48],
    ],
  ],
])('adds the offsets of layers, in the layout %s, in one world or several', async (worldLayout, corners) => {
  const shift = ({ project, things, ground }) => {
    project.worldLayout = worldLayout;
    Object.assign(ground, { __pxTotalOffsetX: 3, __pxTotalOffsetY: -5 });
    things.__pxTotalOffsetX = 7;
  };
  const inWorlds = (parts) => {
    shift(parts);
    const worlds = ['Up', 'Down'].map((identifier) => ({ identifier, worldLayout, levels: [parts.level] }));
    Object.assign(parts.project, { worlds, levels: [], worldLayout: null });
  };
  expect((await load(edited(shift))).levels.map(cornersOf)).toEqual([corners]);
  const { levels } = await load(edited(inWorlds));
  expect(levels.map((level) => [level.world, cornersOf(level)])).toEqual([
    ['Up', corners],
    ['Down', corners],
  ]);
});

it('is the same as Windows saves it, parsed, and in separate files', async () => {
  const plain = viaJSON(await load(TEXT));
  expect(viaJSON(await load(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`))).toEqual(plain);
  expect(viaJSON(await load(JSON.parse(TEXT)))).toEqual(plain);
  const files = {
    'game/caves.ldtk': edited(({ level }) =>
      Object.assign(level, { layerInstances: null, externalRelPath: 'caves\\Entrance.ldtkl' }),
    ),
    'game/caves/Entrance.ldtkl': JSON.stringify(JSON.parse(TEXT).levels[0]),
  };
  expect(viaJSON(await loadLDtk('game/caves.ldtk', async (path) => files[path]))).toEqual(plain);
  await expect(
    loadLDtk('game/caves.ldtk', (path) => (path.endsWith('k') ? files[path] : undefined)),
  ).rejects.toThrow(/levels\[0\] \("Entrance"\): The level game\/caves\/Entrance.ldtkl could not be read/);
});

it('reads version 0.9, whose values go by their order and whose entities have no id', async () => {
  const { levels, warnings } = await load(
    edited(({ project, things }) => {
      Object.assign(project, { jsonVersion: '0.9.3', worlds: undefined });
      project.defs.layers[1].intGridValues = [{ identifier: 'rock' }, { identifier: 'ladder' }];
      delete things.entityInstances[0].iid;
    }),
  );
  expect([...new Set(levels[0].items.map(({ type }) => type)), levels[0].objects[0].id]).toEqual([
    'rock',
    'ladder',
    '',
    '',
  ]);
  expect(warnings).toEqual([expect.stringMatching(/\("Ground"\): It uses the value 3/)]);
});

it('keeps the id and depth of a level, what is hidden, and tags', async () => {
  const text = edited(({ project, level, things, ground }) => {
    Object.assign(level, { iid: 'first', worldDepth: -2 });
    things.entityInstances[0].__tags = ['actor'];
    const enumTags = [
      { enumValueId: 'Solid', tileIds: [3, 4] },
      { enumValueId: 'Ice', tileIds: [4] },
    ];
    project.defs.tilesets = [{ uid: 9, enumTags }];
    const autoLayerTiles = [0, 4].map((t, i) => ({ px: [16 * i, 16], t }));
    Object.assign(ground, { visible: false, __tilesetDefUid: 9, autoLayerTiles });
  });
  const [{ id, depth, items, objects }] = (await load(text)).levels;
  expect([id, depth, objects[0].tags, items.some(({ visible }) => visible)]).toEqual([
    'first',
    -2,
    ['actor'],
    false,
  ]);
  expect(
    items
      .filter(({ tags }) => tags.length > 0)
      .map(({ shape, type, tags }) => `${type} ${tags} ${shape.bounds}`),
  ).toEqual(['Solid Solid,Ice Bounds([272, 288] × [-48, -32])']);
});

it('does not count the tiles that are only drawn as elements', async () => {
  const tile = { px: [0, 0], src: [0, 0], d: [1] };
  const text = edited(({ ground }) => (ground.autoLayerTiles = Array(130_000).fill(tile)));
  expect((await load(text)).levels[0].items).toHaveLength(16);
});

it.each([
  ['', 'bad-format', /It is empty/],
  [TEXT.slice(0, 400), 'bad-format', /not valid JSON.*cut short.*position \d+/],
  ['{"layers":[]}', 'bad-format', /not an LDtk project/],
  [JSON.stringify(JSON.parse(TEXT).levels[0]), 'bad-format', /one level.*Give the .ldtk file/],
  [edited(({ project }) => (project.jsonVersion = '0.8.1')), 'bad-format', /version 0.9 or later/],
  [edited(({ project }) => (project.worldLayout = 'Spiral')), 'bad-format', /worldLayout is "Spiral"/],
  [edited(({ level }) => (level.layerInstances = null)), 'bad-format', /"Entrance".*no layerInstances/],
  [edited(({ ground }) => ground.intGridCsv.pop()), 'bad-format', /"Ground".*31 cells, but 8 × 4/],
  [edited(({ ground }) => (ground.intGridCsv[9] = -1)), 'bad-format', /column 1, row 1 is -1/],
  [edited(({ ground }) => (ground.__gridSize = 0)), 'degenerate', /"Ground"/],
  [
    edited(({ things }) => (things.entityInstances[0].px = [1])),
    'bad-format',
    /"Player".*px must be two numbers/,
  ],
  [edited(({ ground }) => (ground.__cWid = 1e9)), 'too-large', /cells/],
])('refuses fault %# by name', async (text, code, message) => {
  await expect(load(text)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  await expect(load(text)).rejects.toThrow(/^game\/caves.ldtk/);
});
