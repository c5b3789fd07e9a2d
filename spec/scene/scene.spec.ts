import { Polygon, Region, Vec2 } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { shortestWay } from '../oracles/shortest-way.js';
import { box, expectPoint, expectRefusal, square, xy } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { anyDirection, anyShape, drawn, gridConvex, gridSkyline, law, list } from '../support/shapes.js';

const floor = [box(0, 30, -50, 0), box(30, 60, -50, 0)];
const depthOf = (found) => (found?.trapped ? Infinity : (found?.depth ?? 0));
const scattered = (random) => anyShape(random, 3).translate([whole(random, -12, 12), whole(random, -12, 12)]);
const near = (value) => (Number.isFinite(value) ? expect.closeTo(value, 8) : value);

describe('a scene equals a plain loop', () => {
  /** A scene after many changes, and the list that it should hold. */
  function history(random) {
    let [scene, items, serial] = [Scene.of([]), [], 0];
    const older = [];
    for (let step = whole(random, 1, 10); step > 0; step--) {
      const added = list(pick(random, [0, 1, 3, 20]), () => {
        const shape = random() < 0.02 ? box(-14, 14, -13, 15).negate() : scattered(random);
        return { serial: serial++, shape: random() < 0.1 ? new Region([shape]) : shape };
      });
      const share = pick(random, [0, 0.1, 0.7]);
      const dropped = items.filter(() => random() < share);
      older.push([scene, items]);
      scene = scene.without(dropped).with(added);
      items = [...items.filter((item) => !dropped.includes(item)), ...added];
    }
    return { older, scene, items, random };
  }

  it('after any sequence of with and without', () => {
    law(400, [drawn(history)], ({ older, scene, items: all, random }) => {
      for (const [old, held] of [...older, [scene, all]]) {
        expect(old.size).toEqual(held.length);
        expect([...old].map((i) => i.serial)).toEqual(held.map((i) => i.serial));
      }
      const options = pick(random, [undefined, { where: (item) => item.serial % 3 > 0 }]);
      const items = all.filter(options?.where ?? (() => true));
      const [subject, point, delta] = [
        scattered(random),
        [whole(random, -12, 12), random(-12, 12)],
        anyDirection(random).map((n) => 15 * n),
      ];
      const serials = (found) => found.map((item) => item.serial);
      const least = (measure) => Math.min(...items.map(({ shape }) => measure(shape) ?? Infinity));

      const depths = items
        .map((item) => [item.serial, subject.separation(item.shape)?.depth])
        .filter(([, depth]) => depth);
      expect(
        scene.penetrations(subject, options).map(({ item, penetration }) => [item.serial, penetration.depth]),
      ).toEqual(depths.sort((a, b) => Math.round((b[1] - a[1]) * 1e9)));
      expect(scene.overlaps(subject, options)).toBe(depths.length > 0);
      expect(serials(scene.at(point, options))).toEqual(
        serials(items.filter(({ shape }) => shape.contains(point))),
      );
      const window = box(point[0], point[0] + 4, point[1], point[1] + 3);
      expect(serials(scene.intersecting(window.bounds, options))).toEqual(
        serials(items.filter(({ shape }) => !window.gap(shape))),
      );
      expect(scene.nearest(subject, options)?.distance ?? Infinity).toEqual(
        near(least((shape) => subject.gap(shape)?.length ?? 0)),
      );
      expect(scene.nearest(point, options)?.distance ?? Infinity).toEqual(
        near(least((shape) => (shape.contains(point) ? 0 : shape.closestPoint(point).distanceTo(point)))),
      );

      const swept = scene.sweep(subject, delta, options);
      expect(swept?.hit.time ?? Infinity).toEqual(near(least((shape) => subject.sweep(shape, delta)?.time)));
      if (swept?.hit.startsInside) expect(subject.overlaps(swept.item.shape)).toBe(true);
      const origin = [random(-12, 12), point[1]];
      const cast = scene.raycast(origin, delta, options);
      expect(cast?.hit.distance ?? Infinity).toEqual(
        near(least((shape) => shape.raycast(origin, delta)?.distance)),
      );
      if (cast) expect(cast.item.shape.contains(cast.hit.point)).toBe(true);

      const isClassic = ({ shape }) => shape.isBounded ?? !(shape.core ?? shape).isInsideOut;
      const pairs = items
        .flatMap((a, i) => items.slice(i + 1).map((b) => (isClassic(a) ? [a, b] : [b, a])))
        .filter(([a, b]) => isClassic(a) && a.shape.overlaps(b.shape));
      expect(
        scene.pairs(options).map(({ a, b, penetration }) => [a.serial, b.serial, penetration.depth]),
      ).toEqual(pairs.map(([a, b]) => [a.serial, b.serial, a.shape.separation(b.shape).depth]));
    });
  });

  it('in its way out of all items together', () => {
    law(
      400,
      [drawn((random) => [anyShape(random, 2), list(3, () => anyShape(random, 3))])],
      ([subject, solids]) => {
        expect(depthOf(Scene.of(solids).separation(subject))).toBeCloseTo(shortestWay(subject, ...solids), 6);
      },
    );
  });
});

it.each([0, 1, 2, 3])(
  'a ray along the wall of an arena stops at what stands on it, at %d quarter turns',
  (quarters) => {
    const radians = (quarters * Math.PI) / 2;
    const scene = Scene.of(
      [box(0, 100, 0, 100).negate(), box(40, 60, 0, 10)].map((shape) => shape.rotate(radians, [0, 0])),
    );
    const distanceFrom = (x, dx) =>
      scene.raycast(new Vec2(x, 0).rotate(radians), new Vec2(dx, 0).rotate(radians)).hit.distance;
    expect(distanceFrom(5, 1)).toBe(35);
    expect(distanceFrom(90, -1)).toBe(30);
    expect(distanceFrom(70, 1)).toBe(30);
  },
);

it('a shape cut into tiles answers as the whole shape does', () => {
  function tiled(random) {
    const heights = list(whole(random, 2, 6), () => whole(random, 1, 5));
    const cell = (x, y) =>
      random() < 0.3
        ? [Polygon.solid([x, y, x + 1, y, x, y + 1]), Polygon.solid([x + 1, y + 1, x + 1, y, x, y + 1])]
        : [box(x, x + 1, y, y + 1)];
    const tiles = heights.flatMap((height, x) => list(height, (y) => cell(x, y)).flat());
    const solid = Polygon.solid([
      0,
      0,
      ...heights.flatMap((height, x) => [x, height, x + 1, height]),
      heights.length,
      0,
    ]);
    const subject = pick(random, [gridConvex, gridSkyline, anyShape])(random, 2).translate([
      whole(random, 0, 5),
      whole(random, 0, 6),
    ]);
    const turn = pick(random, [0, 0, random(0, 7)]);
    const pose = (shape) => shape.rotate(turn, [0, 0]);
    const [origin, direction] = [[whole(random, -1, 7), whole(random, -1, 7)], anyDirection(random)].map(
      (point) => xy(Vec2.from(point).rotate(turn)),
    );
    return {
      scene: Scene.of(tiles.map(pose)),
      solid: pose(solid),
      subject: pose(subject),
      origin,
      direction,
    };
  }
  const summary = (hit) => hit && [hit.startsInside, near(hit.distance), ...xy(hit.normal).map(near)];
  const exact = (hit) => hit && [hit.startsInside, hit.distance, ...xy(hit.normal)];

  law(2000, [drawn(tiled)], ({ scene, solid, subject, origin, direction }) => {
    const [found, expected] = [scene.separation(subject), subject.separation(solid)];
    expectPoint(found?.vector ?? { x: 0, y: 0 }, ...xy(expected?.vector ?? { x: 0, y: 0 }), 7);
    if (found)
      expect(
        solid.contains(found.edge.start.lerp(found.edge.end, 0.5).add(found.edge.normal.scale(0.01))),
      ).toBe(false);
    expect(scene.separationAlong(subject, direction)).toBeCloseTo(
      subject.separationAlong(solid, direction),
      8,
    );

    const freed = scene.keepOut(subject);
    const delta = direction.map((n) => 6 * n);
    expect(exact(scene.sweep(freed, delta)?.hit ?? null)).toEqual(summary(freed.sweep(solid, delta)));
    const [cast, wholeCast] = [
      scene.raycast(origin, direction)?.hit ?? null,
      solid.raycast(origin, direction),
    ];
    expect(cast?.startsInside).toEqual(wholeCast?.startsInside);
    expect(cast?.distance).toEqual(near(wholeCast?.distance));
    if (cast)
      expect(solid.contains(cast.edge.start.lerp(cast.edge.end, 0.5).add(cast.normal.scale(0.01)))).toBe(
        false,
      );

    const contacts = scene.contacts(freed);
    expect(contacts.length > 0).toBe(freed.gap(solid) === null);
    for (const { point, normal } of contacts) {
      const beside = [1, -1].map((side) =>
        point.add(normal.scale(0.001)).add(normal.perpendicular().scale(0.01 * side)),
      );
      expect(
        beside.some((spot) => !solid.contains(spot) || freed.contains(spot)) ||
          freed.contacts(solid).some((own) => own.normal.equals(normal)),
      ).toBe(true);
    }
  });
});

describe('Scene', () => {
  it('lifts a body out of a seam, never sideways', () => {
    expect(xy(Scene.of(floor).separation(box(10.1, 30.1, -0.5, 19.5)).vector)).toEqual([0, 0.5]);
  });

  it('brings a body out from deep in a block of tiles, and into a pocket that fits exactly', () => {
    const tiles = list(60 * 60, (i) => Polygon.rectangle(i % 60, Math.floor(i / 60), 1, 1));
    const block = Scene.of(tiles);
    expectPoint(block.separation(Polygon.rectangle(27.3, 31.4, 1, 1)).vector, -28.3, 0);
    expectPoint(
      block.without([tiles[60 * 40 + 20]]).separation(Polygon.rectangle(27.3, 31.4, 1, 1)).vector,
      -7.3,
      8.6,
    );
  });

  it('finds an inside-out item from anywhere, and says when there is no room', () => {
    const arena = box(0, 20, 0, 20).negate();
    const scene = Scene.of([...floor, arena]);
    expect(scene.penetrations(square(9e8, 9e8)).map(({ item }) => item)).toEqual([arena]);
    const full = scene.with([square(10, 10, 4)]);
    expect(full.separation(square(10, 10)).trapped).toBe(true);
    expectRefusal(() => full.keepOut(square(10, 10)), 'no-room');
  });

  it('works when empty', () => {
    const [scene, body] = [Scene.of([]), square(0, 0)];
    expect(scene.separation(body)).toBe(null);
    expect(scene.sweep(body, [1, 0])).toBe(null);
    expect(scene.raycast([0, 0], [1, 0])).toBe(null);
    expect(scene.nearest(body)).toBe(null);
    expect(
      [scene.penetrations(body), scene.pairs(), scene.contacts(body), scene.at([0, 0]), [...scene]].flat(),
    ).toEqual([]);
    expect(scene.keepOut(body)).toEqual(body);
    expect(scene.separationAlong(body, [1, 0])).toBe(0);
    expect(String(scene)).toBe('Scene(0 items)');
  });

  it('skips the very subject, but not its twin', () => {
    const [hero, twin] = [{ shape: square(0, 0) }, { shape: square(0, 0) }];
    expect(Scene.of([hero]).overlaps(hero.shape)).toBe(false);
    expect(Scene.of([hero, twin]).penetrations(hero.shape)[0].item).toBe(twin);
    expect(Scene.of([hero, twin]).nearest(hero.shape).item).toBe(twin);
  });

  it('gives ties to the earlier item', () => {
    for (const items of [floor, floor.toReversed()]) {
      const scene = Scene.of(items);
      const firsts = [
        scene.sweep(square(30, 20), [0, -50]),
        scene.raycast([30, 9], [0, -1]),
        scene.nearest([30, 9]),
        scene.penetrations(square(30, 4))[0],
        scene.contacts(square(30, 5))[0],
      ];
      for (const { item } of firsts) expect(item).toBe(items[0]);
    }
  });

  it('keeps the shape that an item had, and drops every copy of an item', () => {
    const item = { shape: square(0, 0) };
    const scene = Scene.of([item, floor[1], item, item]);
    item.shape = square(99, 99);
    expect(scene.at([0, 4])).toHaveLength(3);
    expect(scene.without([item, square(5, 5)]).toJSON()).toEqual([floor[1].toJSON()]);
  });

  it('drops items from a batch of many pages', () => {
    const tiles = list(10_000, (i) => square(10 * i, 0));
    const first = Scene.of(tiles).without([tiles[9000], tiles[31]]);
    const second = first.without([tiles[9001], tiles[9000], tiles[4096]]);
    const holds = (scene) => [31, 32, 4096, 9000, 9001].map((i) => scene.at([10 * i, 0]).length);
    expect(holds(first)).toEqual([0, 1, 1, 0, 1]);
    expect(first.size).toBe(9998);
    expect(holds(second)).toEqual([0, 1, 0, 0, 0]);
    expect(second.size).toBe(9996);
  });

  it('asks only about the items along a long ray', () => {
    const scene = Scene.of(list(10_000, (i) => square(3 * (i % 100), 3 * Math.floor(i / 100), 1)));
    const asked = new Set();
    expect(scene.raycast([-5, -5], [1, 1], { where: (item) => !asked.add(item) })).toBeNull();
    expect(asked.size).toBe(100);
  });

  it('lets where query the scene, or throw', () => {
    const scene = Scene.of(floor);
    const body = square(30, 1);
    const where = (item) => scene.separation(square(2, -20)) !== null && item === floor[1];
    expect(xy(scene.separation(body, { where }).vector)).toEqual([0, 4]);
    expect(() => scene.separation(body, { where: () => JSON.parse('{') })).toThrow(SyntaxError);
    expect(scene.penetrations(body)).toHaveLength(2);
  });

  it('refuses what is not a solid, by its position', () => {
    expect(() => Scene.of([floor[0], { shape: [1, 2] }])).toThrow(
      /^items\[1\] must be .* its shape is an array/,
    );
    expect(() => Scene.of(floor).with([null])).toThrow(/^items\[0\] .* is null/);
    expect(() => Scene.of(floor).without(floor[0])).toThrow(/a list, even of one/);
    expect(() => Scene.of(floor).overlaps([0, 0])).toThrow(/subject must be a Polygon .* but is an array/);
    expect(() => Scene.of(floor).at([0, 0], () => true)).toThrow(/options must be an object/);
    expect(() => Scene.of(floor).pairs({ where: true })).toThrow(/where must be a function/);
  });
});

it('the way along a direction is exact where a vertex all but meets the corner of several tiles', () => {
  const tiles = [0, 1, 2].flatMap((y) => [
    Polygon.solid([0, y, 1, y, 0, y + 1]),
    Polygon.solid([1, y, 1, y + 1, 0, y + 1]),
  ]);
  const wedge = Polygon.solid([0, 2.000004, 0.3, 0.5, 3, 2, 0.15, 2.8]);
  expect(Scene.of(tiles).separationAlong(wedge, [1, 0])).toBeCloseTo(1, 12);
});

it('a box of any size finds what it reaches, and no more', () => {
  const scene = Scene.of([Polygon.rectangle(0, 0, 10, 10)]);
  const far = Number.MAX_VALUE;
  expect(scene.intersecting({ minX: -far, minY: -far, maxX: far, maxY: far })).toHaveLength(1);
  expect(scene.intersecting({ minX: -1e18, minY: 0, maxX: -5, maxY: 5 })).toEqual([]);
});

it('an endless way out points along its normal', () => {
  const [{ penetration }] = Scene.of([Region.ALL]).pairsWith(Scene.of([Polygon.rectangle(0, 0, 10, 10)]));
  expect(penetration.vector.y).toBe(penetration.normal.y * Infinity);
});
