// Nothing passes through a crowd or out of it: at any speed, and among solids that move.
import { Capsule, Circle, Compound, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, moveCrowd } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { isInside } from '../oracles/geometry.js';
import { box, expectPoint, expectRefusal, square, xy } from '../support/helpers.js';
import { anyVector } from '../support/motion.js';
import { pick, whole } from '../support/random.js';
import { drawn, law, list, note } from '../support/shapes.js';

const source = drawn((random) => random);
const open = Scene.of([]);
const anyWeight = (random) => pick(random, [1, 1, 0.01, 3, 1000, Infinity]);

/** A body about the origin that is `size` high. */
const bodyOf = (random, size) =>
  pick(random, [
    new Circle([0, 0], size / 2),
    Polygon.rectangle(-size / 2, -size / 2, size, size),
    Polygon.rectangle(-1, -size / 2, 2, size),
    new Capsule([-size / 4, 0], [size / 4, 0], size / 2),
    Polygon.regular(8, size / 2),
    new Compound([new Circle([0, 0], size / 2), Polygon.rectangle(0, -size / 2, size / 2, size)]),
  ]);

const stepped = (bodies, scene, options) =>
  moveCrowd(bodies, scene, options).map((result, i) => ({ ...bodies[i], ...result }));

function expectOrder(bodies, axis) {
  const places = bodies.toSorted((a, b) => a.place - b.place).map(({ shape }) => shape.centroid.dot(axis));
  expect(places).toEqual(places.toSorted((a, b) => a - b));
}

/** Bodies that fill the width of a corridor along x, and are listed in any order. */
const queueOf = (random, count) =>
  list(count, (place) => ({
    place,
    shape: bodyOf(random, random(14, 16)).translate([20 + 30 * place, 0]),
    weight: anyWeight(random),
    key: random(),
  })).sort((a, b) => a.key - b.key);

describe('bodies in a corridor keep their order', () => {
  it('at any speed', () => {
    law(60, [source], (random) => {
      const angle = pick(random, [0, random(0, 7)]);
      const axis = Vec2.fromAngle(angle);
      const corridor = Scene.of([box(0, 300, -8, 8).negate().rotate(angle, [0, 0])]);
      let bodies = queueOf(random, whole(random, 2, 7)).map((body) => ({
        ...body,
        shape: body.shape.rotate(angle, [0, 0]),
      }));
      for (let frame = 0; frame < 5; frame++) {
        const speedOf = () => pick(random, [0, 2, 15, 90, 700, 1e5]) * random(-1, 1);
        bodies = bodies.map((body) => ({ ...body, delta: axis.scale(speedOf()) }));
        note(frame, bodies);
        bodies = stepped(bodies, corridor);
        expectOrder(bodies, axis);
      }
    });
  });

  it('before a piston', () => {
    law(30, [source], (random) => {
      const velocity = [pick(random, [0.5, 3, 12, 60]), 0];
      let [bodies, piston] = [
        queueOf(random, whole(random, 2, 5)).map((body) => ({ ...body, weight: random(1, 3) })),
        box(-20, 0, -8, 8),
      ];
      for (let frame = 0; frame < 12; frame++) {
        piston = piston.translate(velocity);
        bodies = stepped(bodies, Scene.of([box(-20, 5000, -8, 8).negate(), { shape: piston, velocity }]), {
          dt: 1,
        });
        expectOrder(bodies, new Vec2(1, 0));
        for (const { shape, trapped } of bodies)
          expect([trapped, shape.bounds.minX > piston.bounds.maxX - 1e-4]).toEqual([false, true]);
      }
    });
  });
});

it.each([30, 200, 5000, 1e7])(
  'a dash of %d stops at a body that cannot be pushed, and meets nothing beyond it',
  (speed) => {
    const coin = { shape: square(45, 0, 2), sensor: true };
    const bodies = [
      { shape: new Circle([0, 0], 5), delta: [speed, 0] },
      { shape: new Circle([30, 0], 5), weight: Infinity },
    ];
    const [dasher, post] = moveCrowd(bodies, Scene.of([coin]));
    expectPoint(dasher.moved, 20, 0, 3);
    expect([dasher.hits, dasher.touched, post.touched]).toEqual([[], [bodies[1]], [bodies[0]]]);
  },
);

it('no body crosses a wall, still or moving, and a lone one moves as in moveAndSlide', () => {
  law(25, [source], (random) => {
    const pen = [
      box(-61, 61, -40.1, -40),
      box(-61, 61, 40, 40.1),
      box(60, 60.1, -41, 41),
      box(-60.1, -60, -41, 41),
    ];
    const motion = pick(random, [
      { velocity: [random(0.5, 9), 0] },
      { hinge: { pivot: [-50, 0], angularVelocity: random(-0.2, 0.2) } },
    ]);
    let blade = box(-50.5, -49.5, -41, 41);
    let bodies = list(12, (i) => ({
      shape: bodyOf(random, random(5, 12)).translate([-35 + 25 * (i % 4), -25 + 25 * Math.floor(i / 4)]),
      weight: anyWeight(random),
    }));
    for (let frame = 0; frame < 15; frame++) {
      blade = motion.velocity
        ? blade.translate(motion.velocity)
        : blade.rotate(motion.hinge.angularVelocity, motion.hinge.pivot);
      const scene = Scene.of([...pen, { shape: blade, ...motion }]);
      bodies = bodies.map((body) => ({ ...body, delta: anyVector(random, pick(random, [0, 1, 1, 20])) }));
      const [alone, single] = [
        moveCrowd([bodies[0]], scene, { dt: 1 })[0],
        moveAndSlide(bodies[0].shape, bodies[0].delta, scene, { dt: 1 }),
      ];
      expectPoint(alone.moved, ...xy(single.moved), 6);
      expect(alone.trapped).toBe(single.trapped);
      note(frame, bodies);
      // A blade that has crushed a body goes on over it, so from then on that body may be on either side.
      bodies = stepped(bodies, scene, { dt: 1 }).map((body) => ({
        ...body,
        wasCrushed: body.wasCrushed || body.trapped,
      }));
      for (const { shape, trapped, wasCrushed } of bodies) {
        const { minX, maxX, minY, maxY } = shape.bounds;
        expect(Math.max(-minX - 60, maxX - 60, -minY - 40, maxY - 40)).toBeLessThan(1e-4);
        if (!trapped) expect(isInside(shape, blade)).toBe(false);
        if (motion.velocity && !wasCrushed) expect(minX).toBeGreaterThan(blade.bounds.maxX - 1e-4);
      }
    }
  });
});

it('touched is mutual, has every body that ends in another, and none that was out of reach', () => {
  law(100, [source], (random) => {
    const bodies = list(20, () => ({
      shape: bodyOf(random, random(6, 14)).translate([random(0, 90), random(0, 90)]),
      weight: anyWeight(random),
      delta: anyVector(random, pick(random, [0, 1, 12])),
    }));
    const far = { shape: new Circle([900, 0], 4), delta: [30, 0] };
    const results = moveCrowd([...bodies, far], open, { iterations: pick(random, [0, 1, 8]) });
    expect(results.pop().touched).toEqual([]);
    results.forEach(({ shape, touched }, i) => {
      expect(touched).toEqual(bodies.filter((_, j) => results[j].touched.includes(bodies[i])));
      const overlapped = bodies.filter((_, j) => j !== i && isInside(shape, results[j].shape));
      expect(overlapped.filter((body) => !touched.includes(body))).toEqual([]);
    });
  });
});

it('two bodies on one spot part along any corridor', () => {
  law(40, [source], (random) => {
    const angle = pick(random, [0, Math.PI / 2, random(0, 7)]);
    const corridor = Scene.of([box(-200, 200, -8, 8).negate().rotate(angle, [0, 0])]);
    const shape = pick(random, [
      new Circle([0, 0], random(4.5, 8)),
      box(-9, 9, -6, 6),
      new Capsule([-4, 0], [4, 0], 6),
    ]).rotate(angle, [0, 0]);
    let pair = [{ shape }, { shape }];
    for (let frame = 0; frame < 5; frame++) pair = stepped(pair, corridor);
    expect(pair[0].shape.separation(pair[1].shape)?.depth ?? 0).toBeLessThan(0.01);
  });
});

it('one body that is knocked back makes only those near it take substeps', () => {
  const calm = list(3600, (i) => ({
    shape: new Circle([16 * (i % 60), 16 * Math.floor(i / 60)], 8),
    delta: [1, 0],
  }));
  const pairsAmong = (bodies) => {
    let pairs = 0;
    moveCrowd(bodies, open, { collides: () => ++pairs > 0 });
    return pairs;
  };
  expect(pairsAmong(calm.with(1830, { ...calm[1830], delta: [40, 0] }))).toBeLessThan(1.5 * pairsAmong(calm));
});

it('reads velocities only with dt', () => {
  const scene = Scene.of([{ shape: box(10, 12, -50, 50), velocity: [20, 0] }]);
  const bodies = [{ shape: new Circle([0, 0], 5) }];
  expect([undefined, 1].map((dt) => moveCrowd(bodies, scene, { dt })[0].moved.x)).toEqual([0, 17]);
  expectRefusal(() => moveCrowd(bodies, scene, { dt: -1 }), 'out-of-range', /^dt/);
});
