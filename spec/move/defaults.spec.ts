// What the movers do when they are given no option about it.
import { Circle, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { STANDING_BODIES } from '../support/game.js';
import { box, expectPoint, fixture, viaJSON } from '../support/helpers.js';
import { anyForm, anyVector } from '../support/motion.js';
import { pick, whole } from '../support/random.js';
import { drawn, law, list } from '../support/shapes.js';

const source = drawn((random) => random);

it('a slide ends alike with and without dt, and in many small steps', () => {
  law(500, [source], (random) => {
    const scene = Scene.of(list(6, () => anyForm(random).translate(anyVector(random, 20))));
    const [body, delta] = [scene.keepOut(anyForm(random)), anyVector(random, 40)];
    const once = moveAndSlide(body, delta, scene);
    expect(moveAndSlide(body, delta, scene, { dt: 1 })).toEqual(once);
    const count = whole(random, 2, 20);
    let shape = body;
    for (let step = 0; step < count; step++) ({ shape } = moveAndSlide(shape, delta.scale(1 / count), scene));
    expect(shape.centroid.distanceTo(once.shape.centroid)).toBeLessThan(0.01);
  });
});

it('below its threshold a Bounce loses the speed into the surface for good, with no friction', () => {
  const response = { restitution: 1, friction: 0.5, threshold: 5 };
  const { shape, velocity } = moveAndSlide(box(0, 2, 0, 2), [40, -4], Scene.of([box(-9, 9, -9, 0)]), {
    response,
  });
  expectPoint(velocity, 40, 0);
  expectPoint(shape.centroid, 41, 1);
  const valley = Scene.of([Polygon.solid([-90, 30, -90, -9, 90, -9, 90, 30, 0, 0])]);
  const resting = valley.keepOut(new Circle([0, 4], 5));
  expect(moveAndSlide(resting, [0, -1], valley, { response }).velocity).toEqual(Vec2.ZERO);
});

it('a body stays on the ground down the stairs that it can walk up', () => {
  law(150, [source], (random) => {
    const [riser, tread] = [whole(random, 1, 8), whole(random, 4, 20)];
    const stairs = Scene.of(
      list(7, (i) => box(i === 0 ? -99 : tread * i, i === 6 ? 999 : tread * (i + 1), -200, -riser * i)),
    );
    const mover = new Platformer({ up: '+y', stepHeight: pick(random, [riser, 8]) });
    const [, body] = pick(random, STANDING_BODIES);
    let state = mover.spawn(body.translate([-20 - body.bounds.maxX, -body.bounds.minY]));
    const run = pick(random, [1, 2, random(0.5, 9)]);
    while (state.shape.bounds.minX < 7 * tread) {
      ({ state } = mover.step(state, { run }, stairs));
      expect(state.onFloor).toBe(true);
    }
    expect(state.shape.bounds.minY).toBeCloseTo(-6 * riser, 6);
  });
});

it('climb does not cut a jump off a ladder short, but catches a ladder in any other jump', () => {
  const mover = new Platformer({ up: '+y' });
  const level = Scene.of([{ shape: box(0, 10, 30, 500), ladder: true }, box(-99, 99, -9, 0)]);
  const heights = (y, climb) => {
    let { state } = mover.step(mover.spawn(box(0, 10, y, y + 10)), {}, level);
    return list(22, (i) => {
      ({ state } = mover.step(mover.restore(viaJSON(state)), { jump: i ? 0 : 10, climb }, level));
      return state.shape.bounds.minY;
    });
  };
  const [free, held] = [heights(50, 0), heights(50, 2)];
  expect(held.slice(0, 19)).toEqual(free.slice(0, 19));
  expect(held[21] - held[20]).toBe(2);
  const caught = heights(0, 2);
  expect(caught[6] - caught[5]).toBe(2);
});

it('a state with every field opens whole', () => {
  const stored = JSON.parse(fixture('platformer-state-v2-full.json'));
  expect(viaJSON(new Platformer({ up: '-y' }).restore(stored))).toEqual(stored);
});
