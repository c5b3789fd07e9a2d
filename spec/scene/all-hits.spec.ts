import { Circle, Vec2 } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { box, expectRefusal, viaJSON } from '../support/helpers.js';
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

it("sweepTurnAll gives each item's own answer, sorted", () => {
  law(300, [drawn(setting)], ({ scene, items, subject, way, options }) => {
    const [radians, pivot] = [way.x - way.y, way.y > 0 ? undefined : subject.bounds.center.add([2, 0])];
    const alone = items
      .flatMap((item) => {
        const hit = subject.sweepTurn(item.shape, radians, { pivot });
        return hit ? { item, hit } : [];
      })
      .sort((a, b) =>
        Math.abs(a.hit.angle - b.hit.angle) > 1e-9 ? Math.abs(a.hit.angle) - Math.abs(b.hit.angle) : 0,
      );
    expect(scene.sweepTurnAll(subject, radians, { ...options, pivot })).toEqual(
      alone.slice(0, options.limit),
    );
  });
});

it('a limit cuts the list of within short, and maxDistance the search of nearest', () => {
  law(600, [drawn(setting)], ({ scene, subject, way, options: { where, limit } }) => {
    const [target, reach] = [way.x > 0 ? subject : subject.bounds.center, way.y > 0 ? Infinity : way.length];
    const all = scene.within(target, reach, { where });
    expect(scene.within(target, reach, { where, limit })).toEqual(all.slice(0, limit));
    const nearest = scene.nearest(target, { where, maxDistance: reach });
    expect(nearest).toEqual(all.length > 0 ? scene.nearest(target, { where }) : null);
  });
});

it('pairs asks collides, and pairsWith gives the pairs of two scenes in order', () => {
  const collides = (a, b) => (a.id + 2 * b.id) % 5 > 0;
  law(200, [drawn(setting), drawn(setting)], ({ scene, items, options: { where } }, { scene: other }) => {
    expect(scene.pairs({ where, collides })).toEqual(
      scene.pairs({ where }).filter(({ a, b }) => collides(a, b)),
    );
    const alone = items.flatMap((a) =>
      [...other].flatMap((b) => {
        const penetration = (!where || where(b)) && collides(a, b) && a.shape.separation(b.shape);
        return penetration ? { a, b, penetration } : [];
      }),
    );
    expect(viaJSON(scene.pairsWith(other, { where, collides }))).toEqual(viaJSON(alone));
  });
});

it('pairsWith moves an arena out of a body, and pairs no item with itself', () => {
  const [arena, crate] = [box(0, 10, 0, 10).negate(), box(8, 11, 2, 4)];
  const [{ a, penetration }, ...others] = Scene.of([arena]).pairsWith(
    Scene.of([crate, box(1, 9, 1, 9).negate()]),
  );
  expect([a, others, penetration.vector, penetration.edge]).toEqual([
    arena,
    [],
    new Vec2(1, 0),
    crate.edges[1],
  ]);
  expect(Scene.of([crate]).pairsWith(Scene.of([crate]))).toEqual([]);
  expect(() => Scene.of([crate]).pairsWith([crate])).toThrow(/other must be a Scene/);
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
  expect(scene.within([-5, 0], Infinity, { limit: 3, where })).toHaveLength(3);
  expect(scene.sweepTurnAll(box(-6, -5, -1e6, 0), 1.6, { pivot: [-5, 0], limit: 0, where })).toEqual([]);
  expect(asked.size).toBeLessThan(10);
});
