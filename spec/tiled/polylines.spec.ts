import { Polygon } from 'polygon-algebra';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { loadTiled } from 'polygon-algebra/tiled';
import { expect, it } from 'vitest';
import { xy } from '../support/helpers.js';
import { pick, seeded } from '../support/random.js';

const load = (objects) =>
  loadTiled('a.tmj', () => ({
    width: 20,
    height: 20,
    tilewidth: 16,
    tileheight: 16,
    layers: [{ type: 'objectgroup', objects }],
  }));

async function walkOn(lines, oneWay) {
  const properties = [{ name: 'oneWay', type: 'bool', value: oneWay }];
  const { items } = await load(
    lines.map((line) => ({ polyline: line.map(([x, y]) => ({ x, y })), properties })),
  );
  const [level, mover] = [Scene.of(items), new Platformer({ up: '-y' })];
  let state = mover.spawn(Polygon.rectangle(20, 100, 14, 28));
  for (let i = 0; i < 100; i++) ({ state } = mover.step(state, { run: 2 }, level));
  return state.shape.centroid;
}

it.each([false, true])('polylines that meet are walked as one, with oneWay %s', async (oneWay) => {
  const random = seeded(7);
  for (let i = 0; i < 40; i++) {
    const a = [0, 200];
    const b = [100, 200 + Math.round(random(-70, 70))];
    const c = [300, b[1] + Math.round(random(-140, 140))];
    const apart = [
      [a, b],
      [b, c],
    ].map((line) => pick(random, [line, line.toReversed()]));
    expect((await walkOn(apart, oneWay)).distanceTo(await walkOn([[a, b, c]], oneWay))).toBeLessThan(1e-3);
  }
});

it.each(['polyline', 'polygon'])('a %s has its points, in the pixels of the map', async (kind) => {
  const points = [
    { x: 0, y: 0 },
    { x: 30, y: 0 },
    { x: 30, y: 40 },
  ];
  const { objects } = await load([{ x: 10, y: 20, rotation: 90, [kind]: points }]);
  expect(objects[0].points.flatMap(xy)).toEqual(
    [10, 20, 10, 50, -30, 50].map((value) => expect.closeTo(value, 9)),
  );
});
