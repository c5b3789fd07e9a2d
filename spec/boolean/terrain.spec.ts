import { Polygon } from 'polygon-algebra';
import { difference, intersection, simplify, union, xor } from 'polygon-algebra/boolean';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { distanceToRings, holds, isInside, plainSolid } from '../oracles/geometry.js';
import { box, square } from '../support/helpers.js';
import { itInFull } from '../support/law.js';
import { pick, seeded } from '../support/random.js';
import { anyShape, drawn, gridConvex, gridRegion, law, list } from '../support/shapes.js';
import { expectValid } from '../support/validity.js';

itInFull('terrain is valid and walkable after 1,000 blasts', () => {
  const random = seeded(7);
  let terrain = box(0, 1000, -400, 0);
  for (let i = 0; i < 1000; i++) {
    const { point } = terrain.raycast([random(20, 980), 50], [0, -1]);
    // Craters are open to the sky, so that no overhang bars the way.
    const crater = Polygon.ellipse(random(10, 25), random(0.5, 1.5), { center: point });
    terrain = difference(
      terrain,
      Polygon.hull([...crater.vertices, point.add([-99, 99]), point.add([99, 99])]),
    );
  }
  expectValid(terrain);
  const [mover, scene] = [new Platformer({ up: '+y', stepHeight: 8, maxSlope: 1.2 }), Scene.of([terrain])];
  let state = mover.spawn(square(40, 20));
  for (let step = 0; step < 1500 && state.shape.centroid.x < 950; step++) {
    ({ state } = mover.step(state, { run: 2, jump: state.onWall ? 7 : 0 }, scene));
    if (step % 5 === 0) expect(isInside(state.shape, terrain)).toBe(false);
  }
  expect(state.shape.centroid.x).toBeGreaterThanOrEqual(950);
});

/** Ground with many caves, and islands in those. Loops touch, and a turn rounds their vertices. */
function cavesAndCrater(random) {
  const caves = list(25, (i) => gridRegion(random).translate([8 * (i % 5), 10 * Math.floor(i / 5)]));
  const ground = xor(box(-6, 38, -6, 46), union(caves));
  const crater = pick(random, [gridConvex, anyShape])(random, 4).translate([
    pick(random, [0, 4, 32]),
    pick(random, [0, 5, 40]),
  ]);
  const turn = pick(random, [0, random(0, 7)]);
  const [a, b] = [ground, crater].map((shape) => shape.rotate(turn, [0, 0]));
  const points = list(60, (i) => (i % 2 ? b : a).bounds).map(({ minX, minY, maxX, maxY }) => [
    random(minX, maxX),
    random(minY, maxY),
  ]);
  return [a, b, points];
}

it('a crater in a region of many loops takes away just what it covers', () => {
  law(60, [drawn(cavesAndCrater)], ([ground, crater, points]) => {
    const carved = difference(ground, crater);
    const [a, b, result] = [plainSolid(ground), plainSolid(crater), expectValid(carved)];
    const clear = points.filter((point) => distanceToRings([...a.rings, ...b.rings], point) > 1e-4);
    expect(clear.map((point) => holds(result, point))).toEqual(
      clear.map((point) => holds(a, point) && !holds(b, point)),
    );
    expect(carved.area + intersection(ground, crater).area).toBeCloseTo(ground.area, 4);
  });
});

it('a long level strip gives what it does upright, and keeps its promise when simplified', () => {
  const teeth = Array.from({ length: 400 }, (_, i) => 8000 - 20 * i);
  const comb = Polygon.solid([
    0,
    -10,
    8000,
    -10,
    ...teeth.flatMap((x) => [x, 50, x - 8, 50, x - 8, 0, x - 20, 0]),
  ]);
  const blade = Polygon.solid([-5, 10, 8005, 20, 8005, 30]);
  const upright = (shape) => shape.rotate(Math.PI / 2, [0, 0]);
  expect(upright(difference(comb, blade)).equals(difference(upright(comb), upright(blade)))).toBe(true);
  const simple = simplify(comb, 9);
  expect(simple.loops[0].vertices.length).toBeLessThan(1300);
  expect(
    Math.max(...comb.vertices.map((vertex) => simple.closestPoint(vertex).distanceTo(vertex))),
  ).toBeLessThan(9);
});
