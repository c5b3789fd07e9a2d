import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { Polygon } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { loadTiled } from 'polygon-algebra/tiled';
import { expect, it } from 'vitest';
import { expectPoint } from '../support/helpers.js';
import { list } from '../support/shapes.js';

const pathOf = (name) => fileURLToPath(new URL(`../fixtures/tiled/${name}`, import.meta.url));
const read = (path) => readFileSync(path, 'utf8');
const MAPS = [
  'orthogonal',
  'isometric',
  'staggered-y-odd',
  'staggered-x-even',
  'hexagonal-y-even',
  'hexagonal-x-odd',
];

// Each picture is Tiled 1.8's own: tmxrasterizer NAME.tmx NAME.png. The tile's image is its collision shape, filled.
// The isometric map has no ellipse, as that version draws a turned one outside its own frame.
it.each(MAPS)('the shapes of the %s map lie where Tiled draws them', async (name) => {
  const { items, bounds, warnings } = await loadTiled(pathOf(`${name}.tmx`), read);
  const { width, height, data } = PNG.sync.read(readFileSync(pathOf(`${name}.png`)));
  expect(warnings).toEqual([]);
  expect(bounds).toMatchObject({ minX: 0, minY: 0, width, height });
  const scene = Scene.of(items);
  const wrong = list(width * height, (i) => [(i % width) + 0.5, Math.floor(i / width) + 0.5]).filter(
    (point, i) => {
      const isDrawn = data[4 * i + 3] > 25;
      // Tiled outlines objects, with a shadow and a dot on a polygon's first point.
      const isNearEdge = () =>
        items.some(({ shape, id }) => shape.closestPoint(point).distanceTo(point) < (id <= 3 ? 6 : 1.5));
      return isDrawn !== scene.at(point).length > 0 && !isNearEdge();
    },
  );
  expect(wrong).toEqual([]);
});

const filled = (attributes, objects = '') =>
  loadTiled(
    'a.tmx',
    () => `<map width="4" height="3" ${attributes}><tileset firstgid="1" tilewidth="32" tileheight="64"/>
      <layer name="All" width="4" height="3"><data encoding="csv">${list(12, () => 1)}</data></layer>
      <objectgroup>${objects}</objectgroup></map>`,
    { fullTiles: ['All'] },
  );

it.each([
  ...MAPS.slice(1).map((name) => /orientation=.*(?= width)/.exec(read(pathOf(`${name}.tmx`)))[0]),
  'orientation="oblique" tilewidth="32" tileheight="16" skewx="-8" skewy="3"',
])('full tiles meet side to side and reach the bounds, with %s', async (attributes) => {
  const { items, bounds } = await filled(attributes);
  const scene = Scene.of(items);
  expect(scene.pairs()).toEqual([]);
  for (const { shape } of items) expect(scene.contacts(shape).length).toBeGreaterThanOrEqual(2);
  expect(Polygon.hull(items.flatMap(({ shape }) => shape.vertices)).bounds).toEqual(bounds);
});

it('an oblique map shears its cells and objects, and keeps its tiles upright', async () => {
  const objects =
    '<object x="32" y="16" width="32" height="16"/><object gid="1" x="32" y="16" width="10" height="20"/>';
  const map = await filled(
    'orientation="oblique" tilewidth="32" tileheight="16" skewx="8" skewy="4"',
    objects,
  );
  const cell = Polygon.solid([40, 20, 72, 24, 80, 40, 48, 36]);
  expect(map.items[5].shape.equals(cell)).toBe(true);
  expect(map.items[12].shape.equals(cell)).toBe(true);
  expectPoint(map.objects[1].position, 40, 20);
  expect(String(map.objects[1].bounds)).toBe('Bounds([40, 50] × [0, 20])');
});

it("a tileset's isometric grid lies at the bottom of its images", async () => {
  const tile = '<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>';
  const { items } = await loadTiled(
    'a.tmx',
    () => `<map orientation="isometric" width="1" height="1" tilewidth="32" tileheight="16">
      <tileset firstgid="1" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/>${tile}</tileset>
      <layer width="1" height="1"><data encoding="csv">1</data></layer></map>`,
  );
  expect(items[0].shape.equals(Polygon.solid([16, 0, 32, 8, 16, 16, 0, 8]))).toBe(true);
});
