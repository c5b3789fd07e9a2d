import { readFileSync } from 'node:fs';
import { Polygon, Region } from 'polygon-algebra';
import { convexParts, simplify, union } from 'polygon-algebra/boolean';
import { fromGeoJSON, toGeoJSON } from 'polygon-algebra/geojson';
import { Scene } from 'polygon-algebra/scene';
import { fromSVGPath, toSVGPath } from 'polygon-algebra/svg';
import { loadTiled } from 'polygon-algebra/tiled';
import { expect, it } from 'vitest';
import { expectPoint, viaJSON } from '../support/helpers.js';
import { expectValid } from '../support/validity.js';
import { describeOutside, outsidePath, readOutside } from './data.js';

const load = (path, options, edit = (text) => text) =>
  loadTiled(outsidePath(`data/tiled/${path}`), (file) => edit(readFileSync(file, 'utf8')), options);

describeOutside('maps made by others', () => {
  // Shapes in object layers plus placed collision shapes; points; warnings.
  it.each([
    ['arcade/tiled_maps/map_with_ladders.json', 1 + 15, 3, 0],
    ['arcade/tiled_maps/map2_level_1.json', 13, 0, 0],
    ['excalibur-tiled/formats/example-city.tmx', 407, 2, 0],
    // Four objects have no size, and the polygon crosses itself.
    ['excalibur-tiled/formats/test-gzip.json', 4, 0, 5],
    ['excalibur-tiled/orthogonal/orthogonal.tmx', 5, 2, 0],
    // The third is a tile object that takes its tile from a template.
    ['excalibur-tiled/orthogonal-infinite/orthogonal-infinite.tmx', 2 + 1, 2, 0],
    ['Simple-Tiled-Implementation/tmx/objects.tmx', 9, 4, 1],
    ['bevy_ecs_tiled/maps/orthogonal/group_layers.tmx', 4 + 59, 0, 0],
    ['tmxlite/maps/platform.tmx', 30, 0, 0],
    // Three placed tiles have a rectangle of no height.
    ['tileson/test-maps/ultimate_test_v1.5.tmj', 3 + 211 + 3, 0, 1],
    ['sticker-knight/sandbox.tmx', 2, 0, 0],
    ['FXGLGames/level1.tmx', 5, 0, 0],
    ['bevy_ecs_tiled/maps/isometric/finite_diamond.tmx', 9, 3, 0],
  ])('%s has %d shapes, however it is saved', async (path, ...counts) => {
    const map = await load(path);
    expect([map.items.length, map.markers.length, map.warnings.length]).toEqual(counts);
    expect(Scene.of(map.items).size).toBe(counts[0]);
    const asOnWindows = (text) =>
      `\uFEFF${text.replace(/\r?\n/g, '\r\n').replace(/source="[^"]*"/g, (source) => source.replaceAll('/', '\\'))}`;
    expect(viaJSON(await load(path, {}, asOnWindows))).toEqual(viaJSON(map));
    await expect(load(path, {}, (text) => text.slice(0, text.length >> 1))).rejects.toMatchObject({
      code: 'bad-format',
    });
  });

  it('keep the tile objects that have no collision shape', async () => {
    expect((await load('sticker-knight/sandbox.tmx')).objects).toHaveLength(114);
  });

  it('are the same in XML and in JSON', async () => {
    const [xml, json] = await Promise.all(
      ['tmx', 'tmj'].map((type) =>
        load(`excalibur-tiled/orthogonal-infinite/orthogonal-infinite.${type}`, { fullTiles: ['Solid'] }),
      ),
    );
    const summary = ({ items, markers, bounds }) =>
      viaJSON([
        bounds,
        [...items, ...markers].map(({ shape, position, ...labels }) => [
          labels,
          (shape?.vertices ?? [position]).map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(2)}`),
        ]),
      ]);
    expect(xml.items.filter(({ layer }) => layer === 'Solid')).toHaveLength(23);
    // The two files were saved with different list properties.
    const withoutLists = (map) =>
      JSON.parse(JSON.stringify(summary(map)), (key, value) =>
        key.startsWith('listprop') ? undefined : value,
      );
    expect(withoutLists(json)).toEqual(withoutLists(xml));
    expect(xml.items.find(({ name }) => name === 'Coin').properties).toMatchObject({
      listprop2: [1.4],
      listpropempty: [],
    });
    expect(json.markers.find(({ name }) => name === 'camera').properties.listprop1).toEqual([0.1, 0.5]);
  });

  it('move with the offsets of their groups', async () => {
    const [plain, moved] = await Promise.all(
      ['', '.DERIVED-offsets'].map((name) => load(`bevy_ecs_tiled/maps/orthogonal/group_layers${name}.tmx`)),
    );
    plain.items.forEach(({ shape, layer }, i) =>
      expectPoint(
        moved.items[i].shape.centroid.subtract(shape.centroid),
        ...(layer === 'Collisions' ? [107.5, -37] : [100, -40]),
      ),
    );
  });
});

describeOutside('the countries of Natural Earth', () => {
  const countries = () => fromGeoJSON(readOutside('data/natural-earth/ne_110m_countries.geojson'));
  const asRegion = (solid) => (solid instanceof Polygon ? new Region([solid]) : solid);

  it('all load, with a warning for Sudan, and survive round trips', () => {
    const { items, warnings } = countries();
    expect(items.length).toBe(177);
    expect(warnings).toEqual([expect.stringMatching(/"Sudan".*crosses itself/)]);
    for (const { shape } of items) {
      const back = fromGeoJSON(JSON.stringify(toGeoJSON(shape)));
      expect(back.items[0].shape.equals(shape)).toBe(true);
      expect(back.warnings).toEqual([]);
      expect(fromSVGPath(toSVGPath(shape)).equals(asRegion(shape))).toBe(true);
    }
  });

  it('keep within the tolerance when simplified, and are tiled by their convex parts', () => {
    for (const { shape } of countries().items) {
      const parts = convexParts(shape, { maxVertices: 8 });
      expect(parts.reduce((sum, { area }) => sum + area, 0)).toBeCloseTo(shape.area, 4);
      const mainland = asRegion(shape).loops.toSorted((a, b) => b.area - a.area)[0];
      for (const tolerance of [0.02, 0.1]) {
        const simple = simplify(mainland, tolerance);
        expect(
          Math.max(...mainland.vertices.map((vertex) => simple.closestPoint(vertex).distanceTo(vertex))),
        ).toBeLessThan(tolerance + 5e-6);
      }
    }
  });

  it('unite into a valid world of the same area', () => {
    const shapes = countries().items.map(({ shape }) => shape);
    const world = union(shapes);
    expectValid(world);
    expect(world.area).toBeCloseTo(
      shapes.reduce((sum, shape) => sum + shape.area, 0),
      2,
    );
  });
});
