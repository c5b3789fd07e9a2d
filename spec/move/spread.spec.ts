import { Circle, Polygon } from 'polygon-algebra';
import { spread } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { isInside } from '../oracles/geometry.js';
import { box, expectRefusal, square, xy } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { anyCompound, anyShape, drawn, law, list, roundShape } from '../support/shapes.js';

const layouts = drawn((random) => ({
  bodies: list(whole(random, 2, 14), () => ({
    shape: pick(random, [
      () => square(0, 0, whole(random, 2, 5)),
      () => anyShape(random, 2),
      () => roundShape(random, 2),
      () => anyCompound(random, 2),
    ])().translate([whole(random, -9, 9), whole(random, -9, 9)]),
    weight: pick(random, [undefined, undefined, 0.5, 3]),
  })),
  walls: pick(random, [
    [],
    [box(-16, 16, -14, 14).negate()],
    [new Circle([0, 0], 20).negate(), box(-1, 1, -20, 5)],
  ]),
  gap: pick(random, [0, 0, 0.5]),
  maxDistance: pick(random, [Infinity, Infinity, 3]),
}));

it('leaves no overlap, keeps the gap and the walls, and moves only what it must', () => {
  law(80, [layouts], ({ bodies, walls, gap, maxDistance }) => {
    const results = spread(bodies, Scene.of(walls), { gap, maxDistance });
    const placed = results.filter(({ trapped }) => !trapped).map(({ shape }) => shape);
    placed.forEach((shape, i) => {
      expect(walls.some((wall) => isInside(shape, wall))).toBe(false);
      expect(placed.slice(0, i).some((other) => isInside(shape, other.inflate(gap)))).toBe(false);
    });
    results.forEach(({ shape, moved, trapped }, i) => {
      const given = bodies[i].shape;
      const others = bodies.filter((_, j) => j !== i).map((body) => body.shape.inflate(gap));
      if (trapped || ![...walls, ...others].some((other) => given.overlaps(other))) expect(shape).toBe(given);
      expect(shape.equals(given.translate(moved))).toBe(true);
      expect(moved.length).toBeLessThan(maxDistance + 1e-4);
    });
  });
});

it('heavier bodies keep their places, and Infinity never moves', () => {
  const movesOf = (weights) =>
    spread(weights.map((weight, i) => ({ shape: box(6 * i, 6 * i + 10, 0, 30), weight }))).map(
      ({ moved, trapped }) => (trapped ? 'trapped' : moved.x),
    );
  expect(movesOf([1, 1])).toEqual([0, 4]);
  expect(movesOf([1, 2])).toEqual([-4, 0]);
  expect(movesOf([Infinity, Infinity, 1])).toEqual([0, 'trapped', 4]);
});

it('a body with no room stays, and blocks nothing', () => {
  const bodies = [{ shape: box(0, 50, 0, 50), weight: 9 }, { shape: square(10, 10) }];
  expect(
    spread(bodies, Scene.of([box(0, 20, 0, 20).negate()])).map(({ moved, trapped }) => [xy(moved), trapped]),
  ).toEqual([
    [[0, 0], true],
    [[0, 0], false],
  ]);
});

it('sees the walls that a mover does, but not its own bodies', () => {
  const bodies = [{ shape: square(0, 0) }];
  const scene = Scene.of([
    ...bodies,
    { shape: square(0, 0), sensor: true },
    { shape: square(8, 0), isOpen: true },
  ]);
  expect(xy(spread(bodies, scene)[0].moved)).toEqual([-2, 0]);
  expect(xy(spread(bodies, scene, { where: (item) => !item.isOpen })[0].moved)).toEqual([0, 0]);
});

it('parts many copies of one shape, and takes an inside-out body as the area within it', () => {
  const shape = Polygon.rectangle(0, 0, 8, 5);
  expect(Scene.of(spread(list(60, () => ({ shape })))).pairs()).toEqual([]);
  expect(
    spread([{ shape: shape.negate() }, { shape: shape.translate([0, 1]) }]).map(({ moved }) => moved.y),
  ).toEqual([0, 4]);
  expect(spread([])).toEqual([]);
});

it('names what is bad', () => {
  const shape = square(0, 0);
  expectRefusal(() => spread([{ shape }], undefined, { gap: -1 }), 'out-of-range', /^gap is -1/);
  expectRefusal(() => spread([{ shape }, { shape, weight: 0 }]), 'out-of-range', /^bodies\[1]\.weight is 0/);
  expect(() => spread([shape])).toThrow(/^bodies\[0]\.shape must be/);
  expect(() => spread([{ shape }], { gap: 1 })).toThrow(/^scene must be a Scene/);
});
