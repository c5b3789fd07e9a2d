// Cases that the laws draw too seldom to guard, each with its right answer.
import { Capsule, Circle, Polygon, Region, Vec2 } from 'polygon-algebra';
import { stroke } from 'polygon-algebra/boolean';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { box, expectPoint, expectRefusal } from '../support/helpers.js';
import { list } from '../support/shapes.js';

it('a circle centred on an edge is a radius deep, also where other edges are in line with that one', () => {
  const holed = new Region([box(-4, 4, -4, 4), Polygon.solid([-4, 4, 1, 1, -1, -1]).negate()]);
  for (const turn of [4.995047447038814, ...list(300, (i) => i / 43)]) {
    const [ball, solid] = [new Circle([0, 0], 1), holed].map((shape) =>
      shape.rotate(turn, [0, 0]).translate([251329.51652631164, 68188.1820783019]),
    );
    expect(ball.separation(solid)?.depth).toBeCloseTo(1, 8);
  }
});

it('a body as wide as a capsule arena goes exactly to where the round end begins', () => {
  const body = new Polygon([3, -1, 3, 1, 1, 1, 1, 0, 2, 0, 2, -1]);
  expectPoint(body.escape(new Capsule([-3, -4], [0, -4], 1)).vector, -3, -4);
});

it('a turn that brings a side onto a corner along a tangent stops clear', () => {
  const capsule = new Capsule([0.5, -1.5], [-1, 0], 1).translate([0.25836529255193597, 2.470367285184578]);
  const wedge = Polygon.solid([3, 0, 1, 0, 2, -1]);
  const pivot = capsule.start;
  const { angle } = capsule.sweepTurn(wedge, -Math.PI, { pivot });
  const turned = capsule.rotate(angle, pivot);
  expect(turned.overlaps(wedge)).toBe(false);
  expect(
    turned.end
      .subtract(pivot)
      .normalize()
      .dot(pivot.subtract([1, 0])),
  ).toBeCloseTo(0, 7);
});

it('a sweep into a corner meets a wall, where a seam of the body all but lines up with one of the arena', () => {
  const [x0, x1, x2, x3, x4, x6] = [56.438477, 56.53848, 56.638477, 56.738476, 56.838478, 57.03848].map(
    Math.fround,
  );
  const [y0, y1, y2, y3, low, lowest] = [
    -68.04153, -67.94153, -67.84153, -67.74152, -68.34153, -68.74152,
  ].map(Math.fround);
  const body = new Polygon([x0, y2, x0, y0, x1, y0, x1, y1, x3, y1, x2, y2]);
  const arena = Polygon.solid([x6, y3, x6, low, x4, low, x2, lowest, x2, y1, x0, low, x0, y3]).negate();
  expectPoint(body.sweep(arena, [0, 0.9]).normal, 0, -1);
});

it('a direction that only touches the inside of a round arena is a way out', () => {
  const arena = new Circle([-3, 4], 5).negate();
  expect(new Circle([1, 0], 1).separationAlong(arena, [0, 1])).toBeCloseTo(4, 9);
});

it('a sweep along the tangent of a round arena meets that arc, and not one that it leaves', () => {
  const arena = new Capsule([-2, -1], [0, -4], 2).negate();
  const hit = Polygon.solid([-2, -1, -2, 1, -4, -1]).sweep(arena, [9, 0]);
  expect(hit.time).toBe(0);
  expectPoint(hit.normal, 0, -1);
});

it('a ray from deep in tiles looks at few of them, and faces back along itself', () => {
  const tile = box(0, 1, 0, 1);
  const rock = Scene.of(list(10_000, (i) => tile.translate([i % 100, Math.floor(i / 100)])));
  const asked = new Set();
  const { hit } = rock.raycast([50.5, 50.5], [1, 0], { maxDistance: 1, where: (item) => asked.add(item) });
  expect(hit).toMatchObject({ distance: 0, startsInside: true });
  expectPoint(hit.normal, -1, 0);
  expect(asked.size).toBeLessThan(500);
});

it('a ray from a hair within the hollow corner of an inflated shape starts on its surface', () => {
  const step = Polygon.solid([-2, -2, 2, -2, 2, 0, 0, 0, 0, -1, -2, -1]).inflate(1);
  expect(step.raycast([-0.99998, 0], [1, -1])).toMatchObject({ distance: 0, startsInside: false });
  expect(step.raycast([-0.99998, 0], [-1, 1])).toBeNull();
});

it('a matrix that flattens is refused after a turn too', () => {
  const turned = box(0, 1, 0, 1).rotate(1);
  expectRefusal(() => turned.transform({ a: 1, b: 3, c: 1, d: 3, e: 0, f: 0 }), 'degenerate');
});

it('a stroke that is thinner than the grid has no area', () => {
  expect(stroke([0, 0, 10, 0, 10, 10], 1e-7).area).toBe(0);
});

const tileAt = (x, y) => box(x, x + 1, y, y + 1);

it('a tilted box that lands beside a seam gets the normal of the floor', () => {
  const body = box(0, 0.5, 0, 0.5).rotate(0.007, [0, 0]).translate([0.996, 2]);
  expectPoint(Scene.of([tileAt(0, 0), tileAt(1, 0)]).sweep(body, [0, -6]).hit.normal, 0, 1);
});

it('a tip that is swept into a hollow corner of tiles gets the face that opposes it least', () => {
  const corner = Scene.of([tileAt(0, 0), tileAt(1, 0), tileAt(0, 1)]);
  expectPoint(corner.sweep(new Polygon([1, 1, 5, 4, 2, 5]), [-5, -3]).hit.normal, 0, 1);
  expectPoint(corner.sweep(new Polygon([1, 1, 5, 4, 2, 5]), [-3, -5]).hit.normal, 1, 0);
});

it('a ray from a hollow corner of turned tiles hits a real edge, and no seam in line with it', () => {
  for (const turn of list(300, (i) => i / 43)) {
    const tiles = [tileAt(2, 3), tileAt(3, 3), tileAt(2, 4)].map((tile) => tile.rotate(turn, [0, 0]));
    const [origin, direction] = [new Vec2(3, 4), new Vec2(-1, 0)].map((point) => point.rotate(turn));
    expect(Scene.of(tiles).raycast(origin, direction).item).toBe(tiles[2]);
  }
});

it('separationAlong goes past a last overlap that is too slight to count', () => {
  const steps = Scene.of([tileAt(0, 0), box(1, 2, 0, 1 + 1e-6)]);
  expect(steps.separationAlong(box(0.2, 1.001, 0.5, 1.5), [0, 1])).toBeCloseTo(0.5 + 1e-6, 12);
});

it('a sweep names the edge that faces it most, though a neighbour hides that edge from just beyond the contact', () => {
  const [block, neighbour] = [box(0, 4, 0, 4), box(0.001, 4, -4, 0)];
  // The side of the wedge that meets the block's corner ends on that corner, or a hair past it.
  for (const past of [0, 0.0003]) {
    const wedge = Polygon.solid([-3, 1, -3, -2, 0, 0]).translate([past - 1, -past / 3 - 0.5]);
    const { item, hit } = Scene.of([block, neighbour]).sweep(wedge, [2, 1]);
    expect(item).toBe(block);
    expectPoint(hit.edge.normal, 0, -1);
  }
});

it('a way out along the side of a turned capsule arena ends where the round end meets that side', () => {
  for (const turn of list(200, (i) => i / 29)) {
    const [arena, body] = [new Capsule([-3, 0], [2, 0], 2).negate(), box(-4, -3, -2, -1)].map((shape) =>
      shape.rotate(turn, [0, 0]),
    );
    expect(body.separationAlong(arena, Vec2.fromAngle(turn))).toBeCloseTo(1, 6);
  }
});

it('a corner that meets the tip of a tile between two others names a real edge of theirs', () => {
  const fan = Scene.of([
    Polygon.solid([0, 0, -1, -2, 1, -2]),
    Polygon.solid([0, 0, -2, -1, -1, -2]),
    Polygon.solid([0, 0, 1, -2, 2, -1]),
  ]);
  for (const { edge } of [fan.separation(box(-5, 5, -0.1, 9)), fan.sweep(box(-5, 5, 1, 9), [0, -3]).hit])
    expect(edge.normal.y).toBeCloseTo(2 / Math.sqrt(5), 9);
});
