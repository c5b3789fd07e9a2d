import { Polygon, Region } from 'polygon-algebra';
import { describe, expect, it } from 'vitest';
import { box, expectPoint, expectRefusal, square, xy } from '../support/helpers.js';
import { list } from '../support/shapes.js';

const block = box(0, 10, 0, 10);
const arena = box(0, 100, 0, 100).negate();
/** A block with a slot 10 wide and 20 deep in its top. */
const slotted = Polygon.solid([-20, -20, 30, -20, 30, 20, 10, 20, 10, 0, 0, 0, 0, 20, -20, 20]);
const contactsOf = (a, b) => a.contacts(b).map(({ point, normal }) => [...xy(point), ...xy(normal)]);

describe('existence', () => {
  it('rounds at the quantum', () => {
    for (const [depth, exists] of [
      [0, false],
      [4.9e-5, false],
      [5.1e-5, true],
    ]) {
      expect(box(10 - depth, 20, 0, 10).collide(block) !== null).toBe(exists);
      expect(box(90, 100 + depth, 90, 100 + depth).separation(arena) !== null).toBe(exists);
      expect(box(-depth, 5, -depth, 5).overlaps(slotted)).toBe(exists);
    }
  });

  it('counts the faces of the subject', () => {
    expect(Polygon.solid([8, 12, 12, 8, 12, 12]).collide(block)).toBeNull();
    const corner = Polygon.solid([6, 12, 12, 6, 12, 12]);
    expect(corner.collide(block).depth).toBe(4);
    expect(corner.separation(block).depth).toEqual(expect.closeTo(Math.SQRT2, 12));
  });

  it('holds for a subject wholly outside an arena, or wholly inside a solid', () => {
    expect(xy(square(500, -300).separation(arena).vector)).toEqual([-405, 305]);
    expect(xy(square(500, -300).separation(slotted.negate()).vector)).toEqual([-475, 285]);
    expect(xy(square(-10, -15, 2).separation(slotted).vector)).toEqual([0, -6]);
  });
});

describe('ties', () => {
  it('go along y, then along x, then any other way; greater y first, then greater x', () => {
    const diamond = Polygon.regular(4, 5);
    const pairs = [
      [block, block],
      [block.translate([5, -5]), block],
      [box(0, 10, -9, 19), block],
      [diamond, diamond],
      [diamond.translate([0, -1]), diamond],
    ];
    const h = expect.closeTo(Math.SQRT1_2, 12);
    for (const query of ['separation', 'collide']) {
      expect(pairs.map(([a, b]) => xy(a[query](b).normal))).toEqual([
        [0, 1],
        [0, -1],
        [1, 0],
        [h, h],
        [h, expect.closeTo(-Math.SQRT1_2, 12)],
      ]);
    }
    expect(xy(box(-5, 5, -5, 5).collide(arena).normal)).toEqual([0, 1]);
    expect(xy(box(-1, 101, 5, 6).collide(arena).normal)).toEqual([1, 0]);
  });

  it('go the same way in a search, and through rounding noise', () => {
    expect(xy(square(-16, -16, 2).separation(slotted).vector)).toEqual([0, -5]);
    expect(xy(square(-10, 10, 2).separation(slotted).vector)).toEqual([0, 11]);
    expect(xy(square(-10, 5, 2).separation(slotted).vector)).toEqual([11, 0]);
    const turned = box(0.1, 0.4, 0.7, 1).rotate(0.3).rotate(-0.3);
    expectPoint(turned.separation(turned).normal, 0, 1);
  });
});

describe('ways out', () => {
  it('leave the corner of an arena in one move', () => {
    const body = box(95, 105, 93, 103);
    expect(body.collide(arena).toJSON()).toMatchObject({ depth: 5, normal: { x: -1, y: 0 }, trapped: false });
    expect(xy(body.separation(arena).vector)).toEqual([-5, -3]);
    for (const boundary of [arena, arena.negate()])
      expect(body.keepInside(boundary).equals(box(90, 100, 90, 100))).toBe(true);
    expect(block.keepOut(arena)).toBe(block);
  });

  it('find a slot that fits exactly, or is too narrow by less than the quantum', () => {
    expect(xy(box(2, 12, -1, 9).separation(slotted).vector)).toEqual([-2, 1]);
    const wide = box(2, 12.00004, -1, 9);
    expect(wide.separation(slotted).depth).toBeCloseTo(Math.sqrt(5), 3);
    expect(wide.keepOut(slotted).overlaps(slotted)).toBe(false);
    expect(box(2, 12.0002, -1, 9).separation(slotted).depth).toBeCloseTo(21, 9);
  });

  it('are exact on a finely divided curve', () => {
    const disc = Polygon.regular(20_000, 10);
    expect(square(0, 10.5, 2).separation(disc).depth).toBeCloseTo(0.5, 10);
    expect(square(9.5, 0, 0.002).escape(disc)).toBeNull();
  });

  it('say so when there is none, and give the deepest face', () => {
    const long = box(-3, 101, 40, 50);
    expect(long.separation(arena)).toMatchObject({
      trapped: true,
      depth: 3,
      normal: { x: 1, y: 0 },
      edge: { start: { x: 0 }, end: { x: 0 } },
    });
    expect(long.collide(arena).trapped).toBe(false);
    expectRefusal(() => long.keepInside(arena), 'no-room', /104 × 10/);
    expect(box(-22, 5, -19, 3).separation(slotted.negate())).toMatchObject({
      trapped: true,
      depth: 5,
      normal: { x: -1, y: 0 },
    });
    expect(long.contacts(arena)).toEqual([]);
    expect(box(-50, 100, 0, 150).rotate(1e-13).separation(Polygon.regular(40, 100).negate()).trapped).toBe(
      true,
    );
  });

  it.each([0, 1, 2, 3])('give the deepest face at %d quarter turns, level or upright', (quarters) => {
    const turned = (shape) => shape.rotate((quarters * Math.PI) / 2, [0, 0]);
    const room = Polygon.insideOut([0, 0, 50, 0, 50, 50, 0, 50, 2, 25]);
    const found = turned(Polygon.regular(4, 30, [50, -25])).separation(turned(room));
    expect(found).toMatchObject({ trapped: true, depth: 55, edge: { length: 50 } });
    expect(xy(found.normal.rotate((-quarters * Math.PI) / 2))).toEqual([0, 1]);
  });

  it('can be held to a direction', () => {
    const body = square(-10, 10, 4);
    expect(
      [
        [5, 0],
        [0, -2],
        [0, 0],
      ].map((direction) => body.separationAlong(slotted, direction)),
    ).toEqual([12, 32, Infinity]);
    expect(square(-10, 10, 12).separationAlong(slotted, [1, 0])).toBe(46);
    expect(
      [
        [1, 0],
        [0, 1],
        [-1, 0],
      ].map((direction) => square(-10, 50).separationAlong(arena, direction)),
    ).toEqual([15, Infinity, Infinity]);
    expect(block.separationAlong(arena, [0, 0])).toBe(0);
    // A way that ends beyond the limits is none.
    expect(square(5, 5).separationAlong(Polygon.insideOut([-1e9, 1, 1e9, 1, 0, 9e8]), [1, 1e-11])).toBe(
      Infinity,
    );
  });

  it('name the stretch of a straight wall that the subject is at', () => {
    const floor = Polygon.solid([0, 0, 30, 0, 30, 10, 20, 10, 10, 10, 0, 10]);
    for (const x of [5, 15, 25]) {
      for (const found of [
        square(x, 10, 2).collide(floor),
        square(x, 10, 2).separation(floor),
        square(x, 10, 2).escape(floor),
      ])
        expect(found.edge.end.x).toBe(x - 5);
    }
  });

  it('compare by value', () => {
    const found = square(5, 12).separation(block);
    const others = [
      square(6, 12).separation(block),
      square(5, 11).separation(block),
      square(5, 12).separation(box(0, 11, 0, 10)),
      null,
    ];
    expect(others.map((other) => found.equals(other))).toEqual([true, false, false, false]);
  });
});

describe('contacts', () => {
  it('give a shared stretch as its two ends', () => {
    expect(contactsOf(box(5, 15, 9, 19).keepOut(block), block)).toEqual([
      [5, 10, 0, 1],
      [10, 10, 0, 1],
    ]);
    expect(contactsOf(box(5, 15, 9, 19), block)).toEqual([
      [5, 10, 0, 1],
      [10, 10, 0, 1],
    ]);
    expect(contactsOf(box(-30, 40, -25, -20), slotted)).toEqual([
      [-20, -20, 0, -1],
      [30, -20, 0, -1],
    ]);
    expect(contactsOf(box(-30, 40, 20, 25), slotted).map(([x]) => x)).toEqual([-20, 0, 10, 30]);
  });

  it('give a corner once, and each wall of an inner corner', () => {
    expect(contactsOf(box(10, 20, 10, 20), block)).toEqual([[10, 10, 0, 1]]);
    expect(contactsOf(block, arena).sort()).toEqual([
      [0, 0, 0, 1],
      [0, 0, 1, 0],
      [0, 10, 1, 0],
      [10, 0, 0, 1],
    ]);
    expect(contactsOf(box(10.0001, 20, 0, 10), block)).toEqual([]);
  });

  it.each([0, 1, 2, 3, 0.7])('span many tiles and pieces as one stretch, at %d quarter turns', (quarters) => {
    const radians = (quarters * Math.PI) / 2;
    const saw = Polygon.solid([[100, 0], ...list(101, (i) => [100 - i, i % 2 ? 0.3 : 5]), [0, 0]]);
    const [a, b] = [saw, saw.scale([1, -1], [0, 0]).translate([10.5, 0])].map((shape) =>
      shape.rotate(radians, [0, 0]),
    );
    const found = a
      .contacts(b)
      .map(({ point, normal }) => [point, normal].flatMap((v) => xy(v.rotate(-radians))));
    expect(found.sort(([x], [otherX]) => x - otherX)).toEqual(
      [
        [10.5, 0, 0, 1],
        [100, 0, 0, 1],
      ].map((row) => row.map((value) => expect.closeTo(value, 9))),
    );
  });

  it('are found for every tooth of a long comb', () => {
    const comb = Polygon.solid([
      [0, 5],
      ...list(100, (i) => [
        [2 * i, 1],
        [2 * i + 1, 0],
      ]).flat(),
      [200, 5],
    ]);
    expect(comb.contacts(box(-5, 300, -5, 0)).map(({ point }) => point.x)).toEqual(
      list(100, (i) => 2 * i + 1),
    );
  });
});

describe('sweeps and rays', () => {
  it('stop at a thin wall', () => {
    const hit = box(-1, 1, -1, 1).sweep(box(50, 51, -10, 10), [100, 0]);
    expect(hit).toMatchObject({
      time: 0.49,
      distance: 49,
      normal: { x: -1, y: 0 },
      point: { x: 50, y: 0 },
      startsInside: false,
    });
  });

  it('do not hit by sliding, grazing, leaving or arriving flush', () => {
    expect(box(0, 16, 32, 48).sweep(box(16, 48, 0, 32), [-4, -4])).toBeNull();
    for (const [body, delta] of [
      [square(-20, 15), [50, 0]],
      [square(5, 25), [20, -20]],
      [square(5, 15), [0, 1]],
      [square(5, 25), [0, -10]],
      [square(5, 15), [0, 0]],
    ]) {
      expect(body.sweep(block, delta)).toBeNull();
    }
    expect(square(5, 40).sweep(slotted, [0, -100]).distance).toBe(35);
  });

  it('corner on corner, give the normal that opposes the motion least', () => {
    expect(xy(square(17, 16).sweep(block, [-4, -2]).normal)).toEqual([0, 1]);
    expect(xy(square(16, 17).sweep(block, [-2, -4]).normal)).toEqual([1, 0]);
    expect(xy(block.raycast([11, 12], [-1, -2]).normal)).toEqual([1, 0]);
  });

  it('hit at once from inside, with or without a direction', () => {
    for (const direction of [
      [0, 9],
      [0, 0],
    ]) {
      expect(square(5, 12).sweep(block, direction)).toMatchObject({
        time: 0,
        distance: 0,
        startsInside: true,
        normal: { x: 0, y: 1 },
      });
      expect(block.raycast([9, 5], direction)).toMatchObject({
        distance: 0,
        startsInside: true,
        point: { x: 9, y: 5 },
        normal: { x: 1, y: 0 },
      });
    }
    expect(block.raycast([11, 5], [0, 0])).toBeNull();
    expect(xy(box(3, 5, 7, 9).sweep(Region.ALL, [1, 0]).point)).toEqual([3, 7]);
  });

  it('find a slanted edge, within reach', () => {
    const ramp = Polygon.solid([10, -5, 20, -5, 20, 5]);
    const hit = ramp.raycast([0, 0], [7, 0]);
    expectPoint(hit.point, 15, 0);
    expectPoint(hit.normal, -Math.SQRT1_2, Math.SQRT1_2);
    expect([5, 4.99].map((maxDistance) => block.raycast([-5, 5], [1, 0], { maxDistance })?.distance)).toEqual(
      [5, undefined],
    );
  });

  it.each([1e-12, 1e-9, 1e-6, -3e-5])('do not slip in %d beside a cut', (off) => {
    const disc = Polygon.regular(200, 100);
    for (const tilt of [0, 1e-9, -1e-9]) {
      expect(disc.raycast([off, 200], [tilt, -1]).distance).toBeCloseTo(100, 5);
      expect(disc.negate().raycast([off, 0], [tilt, -1]).distance).toBeCloseTo(100, 5);
      expect([-30, -20].map((y) => slotted.raycast([10 + off, y], [tilt, 1]).distance)).toEqual([10, 0]);
    }
    expect(block.raycast([5, 10 - Math.abs(off)], [1, 1e-3])).toBeNull();
  });

  it('from just inside, face the nearest edge; from within the quantum, hit only going deeper', () => {
    const origins = [
      [5, 9.9999],
      [5, 0.0001],
      [9.9999, 5],
      [0.0001, 5],
    ];
    expect(origins.map((origin) => xy(block.raycast(origin, [1, 2]).normal))).toEqual([
      [0, 1],
      [0, -1],
      [1, 0],
      [-1, 0],
    ]);
    const bar = box(0, 10, 0, 0.001);
    expect([0.0004, 0.0006].map((y) => bar.raycast([5, y], [1, 0]).normal.y)).toEqual([-1, 1]);
    expect([1, -1].map((dy) => block.raycast([5, 9.99997], [0, dy])?.distance)).toEqual([undefined, 0]);
  });

  it('never report a cut that ends in an inner corner', () => {
    const hook = Polygon.solid([3, -2, 3, 1, -2, 1, 0, 0, -2, 0, -2, -1, 2, -1, 2, -2]);
    expect(xy(box(-2, 2, -3, -1).sweep(hook, [9, 0]).normal)).toEqual([-1, 0]);
    expect(
      new Set(
        box(-2, 2, -3, -1)
          .contacts(hook)
          .map(({ normal }) => String(normal)),
      ),
    ).toEqual(new Set(['Vec2(0, -1)', 'Vec2(-1, 0)']));
  });

  it('from the boundary, hit only going in', () => {
    expect(Polygon.solid([0, 0, 9, 0, 9, 4, 2, 5, 9, 6, 9, 9, 0, 9]).raycast([2, 5], [-1, 0])).toMatchObject({
      distance: 0,
      startsInside: false,
    });
    expect(
      [
        [0, 1],
        [1, 0],
        [0, -1],
      ].map((direction) => block.raycast([5, 10], direction)?.startsInside),
    ).toEqual([undefined, undefined, false]);
    expect(arena.raycast([5, 0], [1, 0])).toMatchObject({ distance: 95, normal: { x: -1, y: 0 } });
    expect(slotted.raycast([0, 50], [0, -1])).toMatchObject({ distance: 50, normal: { x: 0, y: 1 } });
  });
});

it('every query refuses what is not a solid, and bad options', () => {
  for (const query of [
    'collide',
    'escape',
    'separation',
    'overlaps',
    'separationAlong',
    'keepOut',
    'keepInside',
    'gap',
    'restOn',
    'contacts',
    'sweep',
  ]) {
    for (const bad of [null, [0, 0, 1, 0, 0, 1], { shape: block }])
      expect(() => block[query](bad, [1, 0])).toThrow(/must be a Polygon or a Region/);
  }
  expect(() => block.raycast([0, 0], [1, 0], 5)).toThrow(/options must be an object/);
  expectRefusal(() => block.raycast([0, 0], [1, 0], { maxDistance: -1 }), 'out-of-range');
});

it.each([
  [1e-6, [1, 0]],
  [0, [0, 1]],
  [-1e-6, [0, 1]],
])('a way out that is shorter by %d, far less than the quantum, is along %j', (by, normal) => {
  const [subject, block] = [Polygon.rectangle(8 + by, 8, 5, 5), Polygon.rectangle(0, 0, 10, 10)];
  expect([subject.separation(block).normal, subject.collide(block).normal].map(xy)).toEqual([normal, normal]);
});
