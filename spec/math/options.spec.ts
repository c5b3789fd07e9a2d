// Every call that takes options refuses a key that it does not know, and other slips are refused too.
import { readdirSync, readFileSync } from 'node:fs';
import { Bounds, Capsule, Circle, Polygon, Region, Segment, Vec2 } from 'polygon-algebra';
import * as algebra from 'polygon-algebra/boolean';
import { fromGeoJSON, toGeoJSON } from 'polygon-algebra/geojson';
import { moveAndSlide, moveCrowd, patrol, Platformer, spread } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { drawSVG, fromSVG, fromSVGPath, toSVGPath } from 'polygon-algebra/svg';
import { loadLDtk } from 'polygon-algebra/ldtk';
import { loadTiled } from 'polygon-algebra/tiled';
import { expect, it } from 'vitest';

const box = Polygon.rectangle(0, 0, 10, 10);
const scene = Scene.of([box.translate([20, 0])]);
const mover = new Platformer({ up: '+y' });
const [origin, way, line] = [
  [0, 0],
  [1, 0],
  [0, 0, 9, 9],
];
const MAP = '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>';

const onScene = (names, ...given) =>
  names.split(' ').map((name) => [name, (options) => scene[name](...given, options)]);
const inAlgebra = (names, ...given) =>
  names.split(' ').map((name) => [name, (options) => algebra[name](...given, options)]);

const CALLS = [
  ['ellipse', (options) => Polygon.ellipse(1, 2, options)],
  ['raycast', (options) => box.raycast(origin, way, options)],
  ['sweepTurn', (options) => box.sweepTurn(box, 1, options)],
  ...onScene('penetrations separation keepOut overlaps overlapping contacts nearest', box),
  ...onScene('separationAlong sweep sweepAll', box, way),
  ...onScene('sweepTurn sweepTurnAll within', box, 1),
  ...onScene('raycast raycastAll', origin, way),
  ...onScene('at', origin),
  ...onScene('intersecting', box.bounds),
  ...onScene('pairs'),
  ...onScene('pairsWith', scene),
  ['moveAndSlide', (options) => moveAndSlide(box, way, scene, options)],
  ['spread', (options) => spread([{ shape: box }], scene, options)],
  ['moveCrowd', (options) => moveCrowd([{ shape: box }], scene, options)],
  [
    'constructor',
    (options) => new Platformer(typeof options === 'object' ? { up: '+y', ...options } : options),
  ],
  ['step', (options) => mover.step(mover.spawn(box), {}, scene, options)],
  ['patrol', (limits) => patrol({ shape: box, velocity: way }, limits)],
  ...inAlgebra('union intersection', [box]),
  ...inAlgebra('difference xor minkowskiSum freeSpace', box, box),
  ...inAlgebra('toRegion convexParts', box),
  ...inAlgebra('offset', box, 1),
  ...inAlgebra('repair', [box.vertices]),
  ...inAlgebra('split', box, line),
  ...inAlgebra('stroke', line, 1),
  ['fromGeoJSON', (options) => fromGeoJSON(toGeoJSON(box), options)],
  ['toGeoJSON', (options) => toGeoJSON(box, options)],
  ['drawSVG', (options) => drawSVG(box, options)],
  ['fromSVG', (options) => fromSVG('<svg/>', options)],
  ['fromSVGPath', (options) => fromSVGPath('M0 0h1v1z', options)],
  ['toSVGPath', (options) => toSVGPath(box, options)],
  [
    'loadLDtk',
    (options) => loadLDtk('a.ldtk', () => ({ jsonVersion: '1.5.3', defs: {}, levels: [] }), options),
  ],
  ['loadTiled', (options) => loadTiled('a.tmx', () => MAP, options)],
];

it.each(CALLS)('%s refuses an unknown key, and a number, as its options', async (_, call) => {
  const attempt = async (options) => call(options);
  await attempt({});
  await expect(attempt({ misspelt: 1 })).rejects.toThrow(TypeError);
  await expect(attempt({ misspelt: 1 })).rejects.toThrow(/unknown key "misspelt"\. The known keys are: \w+/);
  await expect(attempt(1)).rejects.toThrow(TypeError);
});

it('those are all the calls that take options', () => {
  const reports = readdirSync('docs/api-report').map((name) =>
    readFileSync(`docs/api-report/${name}`, 'utf8'),
  );
  const taking = [...reports.join('').matchAll(/^[a-z ]*?(\w+)[<(].*\b(options\??|limits): /gm)].map(
    ([, name]) => name,
  );
  expect(new Set(taking)).toEqual(new Set(CALLS.map(([name]) => name)));
});

it("the user's own data may have other fields", () => {
  const level = Scene.of([{ shape: box.translate([11, 0]), colour: 'red' }]);
  expect(moveAndSlide(box, [2, 0], level, { response: { restitution: 1, name: 'rubber' } }).velocity.x).toBe(
    -2,
  );
  expect(mover.step(mover.spawn(box), { run: -1, fire: true }, level).state.velocity.x).toBe(-1);
  expect(moveCrowd([{ shape: box, delta: [-1, 0], health: 3 }], level)[0].moved.x).toBe(-1);
  expect(
    patrol({ shape: box, velocity: way }, { ...box.bounds, maxX: 99, name: 'track' }).shape.bounds.minX,
  ).toBe(1);
});

it.each([
  [Polygon, [box.vertices]],
  [Region, [[box]]],
  [Circle, [origin, 1]],
  [Capsule, [origin, way, 1]],
  [Vec2, origin],
  [Segment, [origin, way]],
  [Bounds, line],
  [Platformer, [{ up: '+y' }]],
])('constructor %# refuses one more argument', (Class, given) => {
  expect(new Class(...given)).toBeInstanceOf(Class);
  expect(() => new Class(...given, 5)).toThrow(new RegExp(`new ${Class.name}.* takes no more arguments`));
});

it('a point has two numbers, or three, in any kind of list', () => {
  for (const point of [[1, 2], [1, 2, 3], Float32Array.of(1, 2)])
    expect(Vec2.from(point)).toEqual(new Vec2(1, 2));
  expect(() => box.translate(line)).toThrow(/by must be .* but is an array of length 4/);
  expect(() => algebra.split(box, [line, line])).toThrow(/points\[0\] must be/);
  expect(() => algebra.repair([origin, way, [0, 1]])).toThrow(/repair\(\[points\]\)/);
});
