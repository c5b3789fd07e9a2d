import { Circle, Vec2 } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { expectRefusal } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { anyDirection, anyShape, drawn, gridConvex, law, list, roundShape } from '../support/shapes.js';

/** Items on a grid, so that many hits tie, in several tiers. */
function setting(random) {
  const shapeOf = () =>
    pick(random, [gridConvex, roundShape, anyShape])(random, 2).translate([
      whole(random, -6, 6),
      whole(random, -6, 6),
    ]);
  const items = list(whole(random, 0, 24), (id) => ({ id, shape: shapeOf() }));
  const where = pick(random, [undefined, ({ id }) => id % 3 > 0]);
  return {
    scene: Scene.of(items.slice(0, 20)).with(items.slice(20)).without(items.slice(0, 1)),
    items: items.slice(1).filter(where ?? (() => true)),
    subject: shapeOf(),
    way: Vec2.from(anyDirection(random)).scale(pick(random, [0, 1, 4, 12])),
    options: { where, limit: pick(random, [undefined, 0, 1, 2, 5]) },
  };
}

function eachAlone(items, hitOf, limit) {
  return items
    .flatMap((item) => (hitOf(item.shape) ? { item, hit: hitOf(item.shape) } : []))
    .sort((a, b) => (Math.abs(a.hit.distance - b.hit.distance) > 1e-10 ? a.hit.distance - b.hit.distance : 0))
    .slice(0, limit);
}

it("sweepAll gives each item's own answer, sorted", () => {
  law(600, [drawn(setting)], ({ scene, items, subject, way, options }) => {
    expect(scene.sweepAll(subject, way, options)).toEqual(
      eachAlone(items, (shape) => subject.sweep(shape, way), options.limit),
    );
  });
});

it("raycastAll starts with raycast's hit, and goes on with each other item's own answer", () => {
  law(600, [drawn(setting)], ({ scene, items, subject, way, options: { where, limit } }) => {
    const [origin, maxDistance] = [subject.bounds.center, way.x > 0 ? Infinity : way.length];
    const first = scene.raycast(origin, way, { where, maxDistance });
    const others = eachAlone(
      items.filter((item) => item !== first?.item),
      (shape) => shape.raycast(origin, way, { maxDistance }),
    );
    expect(scene.raycastAll(origin, way, { where, limit, maxDistance })).toEqual(
      [...(first ? [first] : []), ...others].slice(0, limit),
    );
  });
});

it('overlapping gives the items that have a penetration, in order', () => {
  law(600, [drawn(setting)], ({ scene, items, subject, options }) => {
    expect(scene.overlapping(subject, { where: options.where })).toEqual(
      items.filter(({ shape }) => subject.separation(shape)),
    );
  });
});

it.each([-1, 1.5])('refuses a limit of %d', (limit) => {
  const scene = Scene.of([]);
  const message = /limit is .*whole number, 0 or more/;
  expectRefusal(() => scene.sweepAll(new Circle([0, 0], 1), [1, 0], { limit }), 'out-of-range', message);
  expectRefusal(() => scene.raycastAll([0, 0], [1, 0], { limit }), 'out-of-range', message);
});

it('a limit ends the search', () => {
  const scene = Scene.of(list(10_000, (i) => new Circle([10 * i, 0], 1)));
  const asked = new Set();
  const where = (item) => asked.add(item);
  expect(scene.raycastAll([-5, 0], [1, 0], { limit: 3, where })).toHaveLength(3);
  expect(asked.size).toBeLessThan(10);
});
