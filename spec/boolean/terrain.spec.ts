import { Polygon } from 'polygon-algebra';
import { difference } from 'polygon-algebra/boolean';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { isInside } from '../oracles/geometry.js';
import { box, square } from '../support/helpers.js';
import { seeded } from '../support/random.js';
import { expectValid } from '../support/validity.js';

it('terrain is valid and walkable after 1,000 blasts', () => {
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
