import { readFileSync } from 'node:fs';
import { Polygon } from 'polygon-algebra';
import { loadLDtk } from 'polygon-algebra/ldtk';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { xy } from '../support/helpers.js';
import { describeOutside, outsidePath, readOutside } from './data.js';

const load = (name) => loadLDtk(outsidePath(`data/ldtk/${name}.ldtk`), (path) => readFileSync(path, 'utf8'));
const parsed = (file) => JSON.parse(readOutside(`data/ldtk/${file}`));

describeOutside('the sample projects of LDtk', () => {
  it.each([
    ['Typical_2D_platformer_example', 4],
    ['Test_file_for_API_showing_all_features', 4],
    ['SeparateLevelFiles', 3],
    ['multiWorldsTest', 13],
  ])('%s has every cell and entity where the file says', async (name, count) => {
    const { levels, warnings } = await load(name);
    expect([levels.length, warnings]).toEqual([count, []]);
    const project = parsed(`${name}.ldtk`);
    const stored = [project, ...project.worlds].flatMap((world) =>
      world.levels.map((level) => [
        level.externalRelPath ? parsed(level.externalRelPath) : level,
        /Linear/.test(world.worldLayout),
      ]),
    );
    stored.forEach(([level, isLinear], i) => {
      const { items, objects } = levels[i];
      const [left, top] = isLinear ? [0, 0] : [level.worldX, level.worldY];
      const scene = Scene.of(items);
      for (const { __identifier, __cWid, __gridSize, intGridCsv } of level.layerInstances) {
        const middleOf = (cell) => [
          left + __gridSize * ((cell % __cWid) + 0.5),
          top + __gridSize * (Math.floor(cell / __cWid) + 0.5),
        ];
        const valueAt = (point) => scene.at(point).find(({ layer }) => layer === __identifier)?.value ?? 0;
        expect(intGridCsv.map((_, cell) => valueAt(middleOf(cell)))).toEqual(intGridCsv);
        expect(
          items.filter(({ layer }) => layer === __identifier).reduce((sum, { shape }) => sum + shape.area, 0),
        ).toBe(intGridCsv.filter(Boolean).length * __gridSize ** 2);
      }
      const entities = level.layerInstances.flatMap(({ entityInstances }) => entityInstances);
      expect(objects.map(({ id, position }) => [id, ...xy(position)])).toEqual(
        entities.map(({ iid, px, __worldX, __worldY }) => [
          iid,
          ...(isLinear ? px : [__worldX ?? left + px[0], __worldY ?? top + px[1]]),
        ]),
      );
    });
  });

  it('a platformer walks the first level from its start, and climbs each of its ladders', async () => {
    const { levels } = await load('Typical_2D_platformer_example');
    const scene = Scene.of(
      levels.flatMap(({ items }) => items.map((item) => ({ ...item, ladder: item.type === 'ladder' }))),
    );
    const mover = new Platformer({ up: '-y', gravity: 0.4 });
    const bodyOn = ({ x, y }) => Polygon.rectangle(x - 6, y - 14, 12, 14);
    const play = (start, steps, inputAt) => {
      let state = mover.spawn(start);
      const path = [];
      for (let step = 0; step < steps; step++) {
        ({ state } = mover.step(state, inputAt(state), scene));
        expect(scene.overlaps(state.shape, { where: ({ ladder }) => !ladder })).toBe(false);
        path.push(state);
      }
      return path;
    };
    const start = levels[0].objects.find(({ type }) => type === 'Player').position;
    const walk = play(bodyOn(start), 600, ({ onFloor, onWall }) => ({
      run: 2,
      jump: onFloor && onWall ? 7 : 0,
    }));
    expect(walk.at(-1).shape.bounds.minX).toBeGreaterThan(start.x + 150);

    const rungs = levels[0].items.filter(({ type }) => type === 'ladder').map(({ shape }) => shape.bounds);
    const feet = rungs.filter(
      (rung) => !rungs.some(({ minX, minY }) => minX === rung.minX && minY === rung.maxY),
    );
    expect(feet.length).toBeGreaterThan(1);
    for (const foot of feet) {
      let top = foot.minY;
      while (rungs.some(({ minX, maxY }) => minX === foot.minX && maxY === top)) top -= 16;
      const climb = play(bodyOn({ x: foot.center.x, y: foot.maxY }), 200, () => ({ climb: 2 }));
      expect(Math.min(...climb.map(({ shape }) => shape.bounds.minY))).toBeLessThanOrEqual(top);
    }
  });
});
