// Rays in the scenes that games have: tiled, turned, round and inside-out, with origins on surfaces.
import { Capsule, Circle, Polygon, Vec2 } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { plainShape, signedDistance } from '../oracles/geometry.js';
import { box, expectPoint, xy } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { drawn, gridConvex, gridSkyline, law, list, note, SKIPPED } from '../support/shapes.js';

const ARENAS = [
  () => [box(-6, 6, -6, 6).negate()],
  () => [Polygon.insideOut([-6, -6, 6, -6, 6, 2, 2, 2, 2, 6, -6, 6])],
  () => [new Circle([0, 0], 6).negate()],
  () => [new Capsule([-2, 0], [2, 0], 4).negate()],
  // Walls of tiles, with no tile in the corners.
  () =>
    list(12, (i) => [
      [i - 6, -7],
      [i - 6, 6],
      [-7, i - 6],
      [6, i - 6],
    ])
      .flat()
      .map(tileAt),
  // A diamond of tiles that meet only at their corners.
  () =>
    list(7, (i) => [
      [i, 6 - i],
      [-1 - i, 6 - i],
      [i, i - 7],
      [-1 - i, i - 7],
    ])
      .flat()
      .map(tileAt),
];

function tileAt([x, y]) {
  return Polygon.rectangle(x, y, 1, 1);
}

/** A closed arena with things on a grid in it, so that many of them touch. */
function setting(random) {
  const spot = () => [whole(random, -4, 4), whole(random, -4, 4)];
  const thing = () =>
    pick(random, [
      () => tileAt([0, 0]),
      () => tileAt([0, 0]),
      () => gridConvex(random, 2),
      () => gridSkyline(random, 2),
      () => new Circle([0, 0], whole(random, 1, 2)),
      () => new Capsule([0, 0], [whole(random, 0, 2), whole(random, 0, 1)], pick(random, [0.5, 1])),
    ])().translate(spot());
  const turn = pick(random, [0, Math.PI / 4, Math.PI / 2, (whole(random, 1, 359) * Math.PI) / 180]);
  const size = pick(random, [1, 16]);
  const placed = (point) => Vec2.from(point).scale(size).rotate(turn);
  const shapes = [...pick(random, ARENAS)(), ...list(whole(random, 0, 7), thing)].map((shape) =>
    shape.scale(size, [0, 0]).rotate(turn, [0, 0]),
  );
  const direction = () =>
    placed(
      pick(random, [[1, 0], [0, -1], [-1, 0], [1, 1], [-1, 1], [2, -1], xy(Vec2.fromAngle(random(0, 7)))]),
    );
  const plains = shapes.map(plainShape);
  return {
    shapes,
    scene: Scene.of(shapes),
    size,
    direction,
    /** It lies within each of the arenas. */
    origin: placed([whole(random, -4, 3) / 2, whole(random, -4, 3) / 2]),
    depthAt: (point) => Math.max(...plains.map((plain) => -signedDistance(plain, xy(point)))),
    random,
  };
}

/** The rays of a laser that bounces, so that all but the first start on a surface. */
function* bounces({ scene, origin, direction, random }) {
  let [from, way] = [origin, direction().normalize()];
  for (let bounce = 0; bounce < 8; bounce++) {
    const found = scene.raycast(from, way);
    note(from, way, found?.hit);
    yield { from, way, found };
    if (!found || found.hit.startsInside) return;
    const { point, normal } = found.hit;
    // The point at which two solids meet is on both sides of their wall, so a ray from there may go to either.
    const around = list(
      16,
      (i) => scene.at(point.add(Vec2.fromAngle(0.1 + (i * Math.PI) / 8).scale(0.01))).length > 0,
    );
    if (around.filter((isSolid, i) => isSolid && !around.at(i - 1)).length > 1) return;
    [from, way] = [point, random() < 0.7 ? way.subtract(normal.scale(2 * way.dot(normal))) : normal];
  }
}

it('no ray leaves a closed arena, passes through a solid, or starts inside after a bounce', () => {
  law(1500, [drawn(setting)], (given) => {
    for (const { from, way, found } of bounces(given)) {
      const { distance, point, normal, startsInside } = found.hit;
      if (from !== given.origin) expect(startsInside).toBe(false);
      if (startsInside) return;
      expect(Math.abs(given.depthAt(point))).toBeLessThan(1e-4);
      expect(normal.dot(way)).toBeLessThan(1e-7);
      expect(Math.max(...list(12, (i) => given.depthAt(from.lerp(point, i / 12))))).toBeLessThan(1e-4);
      expect(distance).toBeCloseTo(from.distanceTo(point), 9);
    }
  });
});

it('maxDistance only cuts a ray short, and raycastAll starts with the same hit', () => {
  law(1000, [drawn(setting)], (given) => {
    const { scene, random, size } = given;
    for (const { from, way, found } of bounces(given)) {
      const { distance } = found.hit;
      const maxDistance = pick(random, [
        random(0, 3 * size),
        distance + 1e-6,
        Math.max(0, distance - 1e-6),
        0,
      ]);
      const short = scene.raycast(from, way, { maxDistance });
      if (maxDistance < distance - 1e-9) expect(short).toBeNull();
      else if (maxDistance > distance + 1e-9 || distance === 0) {
        expect([short.item, short.hit.edge, short.hit.startsInside]).toEqual([
          found.item,
          found.hit.edge,
          found.hit.startsInside,
        ]);
        expect(short.hit.distance).toBeCloseTo(distance, 9);
      }
      expect(scene.raycastAll(from, way, { maxDistance }).at(0) ?? null).toEqual(short);
    }
  });
});

it('a ray starts inside if there is solid all around its origin, and only if an item contains that', () => {
  law(2000, [drawn(setting)], ({ scene, origin, direction, depthAt }) => {
    const { startsInside } = scene.raycast(origin, direction()).hit;
    const around = list(32, (i) => origin.add(Vec2.fromAngle(0.05 + (i * Math.PI) / 16).scale(0.05)));
    if (startsInside) expect(scene.at(origin)).not.toEqual([]);
    if (depthAt(origin) > 1e-4) expect(startsInside).toBe(true);
    if (depthAt(origin) < 1e-9 && around.some((point) => depthAt(point) < -2e-3))
      expect(startsInside).toBe(false);
  });
});

it('a ray at the middle of any exposed edge hits it', () => {
  law(
    600,
    [drawn(setting)],
    ({ scene, shapes, depthAt, random }) => {
      let count = 0;
      for (const { start, end, normal } of shapes.slice(-8).flatMap((shape) => shape.edges ?? [])) {
        const middle = start.lerp(end, 0.5);
        const back = normal.rotate(pick(random, [0, random(-1.3, 1.3)]));
        if (list(4, (i) => middle.add(back.scale(0.02 / 2 ** i))).some((point) => depthAt(point) > -5e-4))
          continue;
        note(middle.add(back.scale(0.02)), back.negate());
        const { hit } = scene.raycast(middle.add(back.scale(0.02)), back.negate());
        expect(hit.distance).toBeCloseTo(0.02, 7);
        expect(hit.normal.dot(back)).toBeGreaterThan(0);
        count++;
      }
      if (count === 0) return SKIPPED;
    },
    { keeps: 0.8 },
  );
});

it('a ray is stopped between two solids that touch at one point', () => {
  const diagonal = Scene.of([box(0, 16, 0, 16), box(16, 32, 16, 32)]);
  for (const origin of [
    [8, 24],
    [-9, 16],
    [16, 40],
    [20, 15],
  ])
    expectPoint(diagonal.raycast(origin, Vec2.from([16, 16]).subtract(origin)).hit.point, 16, 16);
  const needles = Scene.of([Polygon.solid([0, 0, -9, 1, -9, 2]), Polygon.solid([0, 0, 9, -1, 9, -2])]);
  expectPoint(needles.raycast([-20, 0], [1, 0]).hit.point, 0, 0, 3);
  const ballOnFloor = Scene.of([box(-150, 150, -10, 0), new Circle([0, 16], 16)]);
  expectPoint(ballOnFloor.raycast([200, 0], [-1, 0]).hit.point, 0.04, 0, 3);
});

it('a ray hits an edge that is in line with another, at every turn', () => {
  const shape = Polygon.solid([0, 30, 10, 30, 20, 20, 30, 20, 30, 30, 40, 40, 0, 40]);
  for (let eighths = 0; eighths < 8; eighths++) {
    const turned = shape.rotate((eighths * Math.PI) / 4, [0, 0]);
    for (const edge of turned.edges) {
      const hit = turned.raycast(
        edge.start.lerp(edge.end, 0.5).add(edge.normal.scale(0.5)),
        edge.normal.negate(),
      );
      expect([hit.distance, hit.edge]).toEqual([expect.closeTo(0.5, 9), edge]);
    }
  }
});

it('a shallow ray hits within maxDistance, though its rails go in later', () => {
  const hit = box(-10, 1000, -10, 0).raycast([0, 1e-3], [1, -1e-4], { maxDistance: 10.1 });
  expect(hit.distance).toBeCloseTo(10, 6);
});

it('contacts name no edge that a neighbour covers', () => {
  const halves = (x) => [
    Polygon.solid([x, 0, x + 16, 0, x + 16, 16]),
    Polygon.solid([x, 0, x + 16, 16, x, 16]),
  ];
  const contacts = Scene.of([0, 16].flatMap(halves)).contacts(box(10, 22, 16, 28));
  expect(contacts.map(({ point, edge }) => [point.x, edge.start.y, edge.end.y])).toEqual(
    [10, 16, 16, 22].map((x) => [x, 16, 16]),
  );
});
