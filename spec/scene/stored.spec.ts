// A scene is its items and their order. How it was put together changes no bit of any answer.
import { Circle, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, moveCrowd, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { expectRefusal, fixture, viaJSON } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { anyDirection, drawn, law, list, turnedFrame, AS_DRAWN } from '../support/shapes.js';

const TILES = [
  Polygon.rectangle(0, 0, 16, 16),
  Polygon.solid([0, 0, 16, 0, 16, 16]),
  Polygon.solid([0, 0, 16, 0, 16, 8, 8, 8, 8, 16, 0, 16]),
  new Circle([8, 8], 8),
];

/** A level that has been edited many times, so that its index has several tiers and dropped items. */
function edited(random, frame) {
  let serial = 0;
  const tile = () => ({
    serial: serial++,
    shape: frame.shape(pick(random, TILES).translate(list(2, () => 16 * whole(random, -5, 5)))),
    ...pick(random, [{}, {}, {}, { oneWay: true }, { sensor: true }, { velocity: [0, 1] }]),
  });
  let scene = Scene.of(list(whole(random, 1, 70), tile));
  for (let edits = whole(random, 1, 6); edits > 0; edits--)
    scene = scene.with(list(whole(random, 1, 12), tile)).without([...scene].filter(() => random() < 0.1));
  return scene;
}

it('a restored scene answers as the edited one does, to the bit', () => {
  const mover = new Platformer({ up: '+y', stepHeight: 4 });
  law(400, [drawn((random) => random)], (random) => {
    const frame = pick(random, [AS_DRAWN, turnedFrame(random)]);
    const live = edited(random, frame);
    const restored = Scene.fromJSON(structuredClone(live.toJSON()));
    for (let count = 0; count < 4; count++) {
      const at = frame.point(list(2, () => 4 * whole(random, -20, 20)));
      const body = frame.shape(pick(random, TILES).scale(pick(random, [0.5, 1, 2]), [0, 0])).translate(at);
      const way = Vec2.from(frame.direction(anyDirection(random))).scale(pick(random, [4, 60]));
      const answersOf = (scene) => {
        const free = scene.keepOut(body);
        return viaJSON([
          [body, free].map((subject) => [
            scene.separation(subject),
            scene.separationAlong(subject, way),
            scene.contacts(subject),
            scene.sweep(subject, way),
            scene.sweepAll(subject, way, { limit: 2 }),
            scene.sweepTurn(subject, 1),
            scene.nearest(subject),
            moveAndSlide(subject, way, scene),
            moveAndSlide(subject, way, scene, { dt: 1, turn: 0.1, response: 'bounce' }),
            mover.step(mover.spawn(subject), { run: way.x }, scene),
            moveCrowd([{ shape: subject, delta: way }], scene),
          ]),
          scene.raycast(at, way),
          scene.raycastAll(at, way, { limit: 2 }),
        ]);
      };
      expect(answersOf(restored)).toEqual(answersOf(live));
    }
  });
});

it('a stored list of items opens whole', () => {
  const stored = JSON.parse(fixture('scene.json'));
  const scene = Scene.fromJSON(stored);
  expect(scene.at([40, 20]).map(({ name }) => name)).toEqual(['well']);
  expect(viaJSON(scene)).toEqual(stored);
});

it('an item keeps its own stored form, and gains a shape that is a getter', () => {
  class Door {
    key = 'brass';
    secret = 1;
    get shape() {
      return TILES[0];
    }
    toJSON() {
      return { key: this.key };
    }
  }
  expect(Scene.of([new Door()]).toJSON()).toEqual([{ key: 'brass', shape: TILES[0].toJSON() }]);
});

it('bad data is refused by its place', () => {
  expectRefusal(() => Scene.fromJSON('[]'), 'bad-format', /not a list of items/);
  expectRefusal(
    () => Scene.fromJSON([TILES[0].toJSON(), { shape: 3 }]),
    'bad-format',
    /^json\[1\]: Not a stored shape/,
  );
});

it('each mover skips the item whose shape it moves', () => {
  const [hero, other] = [TILES[0], TILES[3].translate([40, 0])];
  const scene = Scene.of([{ shape: hero }, other]);
  const mover = new Platformer({ up: '+y', gravity: 0 });
  expect(moveAndSlide(hero, [1, 0], scene).moved).toEqual(new Vec2(1, 0));
  expect(mover.step(mover.spawn(hero), { run: 1 }, scene).state.shape.bounds.minX).toBe(1);
  const crowd = [hero, other].map((shape) => ({ shape, delta: [1, 0] }));
  expect(moveCrowd(crowd, scene).map(({ moved }) => moved.x)).toEqual([1, 1]);
});
