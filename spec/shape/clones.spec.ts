import { Capsule, Circle, Region, shapeFromJSON } from 'polygon-algebra';
import * as algebra from 'polygon-algebra/boolean';
import { toGeoJSON } from 'polygon-algebra/geojson';
import { moveAndSlide, moveCrowd, patrol, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { drawSVG, toSVGPath } from 'polygon-algebra/svg';
import { expect, it } from 'vitest';
import { square } from '../support/helpers.js';

const box = square(0, 0);
const SHAPES = [
  box,
  new Region([box]),
  new Circle([0, 0], 5),
  new Capsule([0, 0], [1, 0], 5),
  box.inflate(1),
];
const scene = Scene.of([box]);
const mover = new Platformer({ up: '+y', gravity: 1 });
const words = (text) => text.split(' ');

const USES = [
  ...words('collide escape separation overlaps keepOut keepInside gap restOn contacts').map((name) => [
    name,
    (clone) => box[name](clone),
  ]),
  ...words('separationAlong sweep sweepTurn').map((name) => [name, (clone) => box[name](clone, [1, 0])]),
  ...words('penetrations separation keepOut overlaps contacts nearest within intersecting').map((name) => [
    `scene.${name}`,
    (clone) => scene[name](clone),
  ]),
  ...words('separationAlong sweep sweepTurn').map((name) => [
    `scene.${name}`,
    (clone) => scene[name](clone, [1, 0]),
  ]),
  ...words('union intersection difference xor minkowskiSum').map((name) => [
    name,
    (clone) => algebra[name](box, clone),
  ]),
  ...words('offset simplify').map((name) => [name, (clone) => algebra[name](clone, 1)]),
  ...Object.entries({ toRegion: algebra.toRegion, toGeoJSON, toSVGPath, drawSVG, shapeFromJSON }),
  ...SHAPES.map((shape) => [`${shape.constructor.name}.equals`, (clone) => shape.equals(clone)]),
  ...SHAPES.map(({ constructor }) => [
    `${constructor.name}.fromJSON`,
    (clone) => constructor.fromJSON(clone),
  ]),
  ['new Region', (clone) => new Region([clone])],
  ['Scene.of', (clone) => Scene.of([clone])],
  ['scene.with', (shape) => scene.with([{ shape }])],
  ['scene.without', (clone) => scene.without([clone])],
  ['moveAndSlide', (clone) => moveAndSlide(clone, [1, 0], scene)],
  ['moveCrowd', (shape) => moveCrowd([{ shape }], scene)],
  ['patrol', (shape) => patrol({ shape, velocity: [1, 0] }, box.bounds)],
  ['spawn', (clone) => mover.spawn(clone)],
  ['step', (shape) => mover.step({ ...mover.spawn(box), shape }, {}, scene)],
  ['restore', (shape) => mover.restore({ ...mover.spawn(box), shape })],
];

it.each(USES)('%s refuses a structured clone, and says to use toJSON', (_, use) => {
  for (const shape of SHAPES) {
    expect(() => use(structuredClone(shape))).toThrow(TypeError);
    expect(() => use(structuredClone(shape))).toThrow(/clone of a shape.*toJSON/);
  }
});

it('stored JSON in the place of a shape says how to read it', () => {
  for (const shape of SHAPES)
    expect(() => Scene.of([shape.toJSON()])).toThrow(/JSON of a shape.*shapeFromJSON/);
});
