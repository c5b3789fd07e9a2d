// What each release stored, with what that release made of it.
import { Polygon, Region, shapeFromJSON } from 'polygon-algebra';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { plainSolid } from '../oracles/geometry.js';
import { expectPoint, fixture, viaJSON, xy } from '../support/helpers.js';

const releases = ['6c10975', '2fabc70'].map((commit) =>
  JSON.parse(fixture(`released/stored-${commit}.json`)),
);
const [{ shapes }, { shapes: roundShapes, probes }] = releases;
const states = releases.flatMap(({ states, options, level }) =>
  states.map((state) => ({ ...state, options, level })),
);

it.each(shapes)('stored shape %# opens whole, and is stored as before', ({ stored, loops, isUnbounded }) => {
  const shape = (stored.type === 'Polygon' ? Polygon : Region).fromJSON(stored);
  expect(plainSolid(shape)).toEqual({ rings: loops, isUnbounded });
  expect(viaJSON(shape)).toEqual(stored);
});

it.each(roundShapes)(
  'stored shape %# of the second release answers and is stored as before',
  ({ stored, nearest, contains }) => {
    const shape = shapeFromJSON(stored);
    probes.forEach((probe, i) => expectPoint(shape.closestPoint(probe), ...xy(nearest[i])));
    expect(probes.map((probe) => shape.contains(probe))).toEqual(contains);
    expect(viaJSON(shape)).toEqual(stored);
  },
);

it.each(states)(
  'a state that was stored $name goes on as it did',
  ({ stored, input, after20Steps, options, level }) => {
    const mover = new Platformer(options);
    const scene = Scene.of(level.map((item) => ({ ...item, shape: Polygon.fromJSON(item.shape) })));
    let state = mover.restore(stored);
    expect(viaJSON(state)).toMatchObject(stored);
    for (let step = 0; step < 20; step++) ({ state } = mover.step(state, input, scene));
    const { centroid, ...flags } = after20Steps;
    expectPoint(state.shape.centroid, ...xy(centroid));
    expect(state).toMatchObject(flags);
  },
);

it('a shape from a later version says which version this release reads', () => {
  expect(() => Polygon.fromJSON({ ...shapes[0].stored, version: 7 })).toThrow(
    /its version is 7, and this release reads version 1/,
  );
});

it('an error that is not about the data passes through fromJSON as it is', () => {
  const bug = new TypeError('not about the data');
  const point = {
    get x() {
      throw bug;
    },
  };
  expect(() => Polygon.fromJSON({ ...shapes[0].stored, loops: [[point]] })).toThrow(bug);
});
