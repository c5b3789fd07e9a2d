import { Capsule, Circle, Polygon, Region, Vec2 } from 'polygon-algebra';
import { moveAndSlide, patrol, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { isInside } from '../oracles/geometry.js';
import { box, expectPoint, expectRefusal, square, viaJSON, xy } from '../support/helpers.js';
import { itInFull } from '../support/law.js';
import { advanced } from '../support/motion.js';
import { pick } from '../support/random.js';
import { drawn, freeConvex, freeStar, law, list, note, SKIPPED } from '../support/shapes.js';

const anyBody = (random) =>
  pick(random, [
    square(0, 0, 4),
    new Circle([0, 0], 2),
    new Capsule([0, -1], [0, 1], 1.5),
    Polygon.regular(12, 2),
    Polygon.solid([-2, -2, 2, -2, 2, 0, 0, 0, 0, 2, -2, 2]),
  ]);

/** Either mover, as a function from one state to the next. */
function anyMover(random, body) {
  const speed = () => pick(random, [0, 0, random(-1, 1), random(-9, 9)]);
  if (random() < 0.5) {
    const step = (state, input, scene) =>
      moveAndSlide(state.shape, [input.run, input.climb], scene, { dt: 1 });
    return { start: { shape: body }, step, anyInput: () => ({ run: speed(), climb: speed() }) };
  }
  const mover = new Platformer({ up: '+y', gravity: 0.2, stepHeight: pick(random, [0, 1]), maxFallSpeed: 9 });
  const step = (state, input, scene) => {
    const next = mover.step(state, input, scene).state;
    expect(viaJSON(mover.step(mover.restore(viaJSON(state)), input, scene).state)).toEqual(viaJSON(next));
    return next;
  };
  return { start: mover.spawn(body), step, anyInput: () => ({ run: speed(), jump: random() < 0.1 ? 2 : 0 }) };
}

it('a body stays within a paper-thin cage, however that flies and spins', () => {
  const cages = [
    new Region([square(0, 0, 30.002), square(0, 0, 30).negate()]),
    new Region([Polygon.regular(5, 15.002), Polygon.regular(5, 15).negate()]),
    new Circle([0, 0], 15).negate(),
    new Capsule([-5, 0], [5, 0], 9).negate(),
  ];
  law(50, [drawn((random) => random)], (random) => {
    const { start, step, anyInput } = anyMover(random, anyBody(random));
    let [cage, state] = [{ shape: pick(random, cages), hinge: { pivot: [0, 0] } }, start];
    const pace = pick(random, [0.5, 5, 200]);
    for (let count = 0; count < 60; count++) {
      const angularVelocity = pick(random, [0, 0, random(-0.05, 0.05), random(-1, 1)]);
      cage = advanced({
        ...cage,
        velocity: [random(-pace, pace), random(-pace, pace)],
        hinge: { ...cage.hinge, angularVelocity },
      });
      const input = anyInput();
      note(count, cage, state, input);
      state = step(state, input, Scene.of([cage]));
      if (state.trapped) return expect(cage.shape.loops, 'Only a corner can pinch it.').toBeDefined();
      const outside = cage.shape.loops?.find((loop) => loop.isInsideOut) ?? cage.shape;
      expect(isInside(state.shape, outside)).toBe(false);
    }
  });
});

it('among translating and turning solids, a body never leaves its pen, and is inside only if it is trapped', () => {
  const pen = [
    box(-31, 31, -20.001, -20),
    box(-31, 31, 20, 20.001),
    box(-30.001, -30, -21, 21),
    box(30, 30.001, -21, 21),
  ];
  law(60, [drawn((random) => random)], (random) => {
    const { start, step, anyInput } = anyMover(random, anyBody(random).translate([0, 15]));
    let movers = list(3, () => {
      const at = [random(-20, 20), random(-20, -2)];
      const shape = pick(random, [
        freeConvex(random),
        freeStar(random),
        box(-9, 9, 0, 0.01),
        new Circle([0, 0], 4),
      ]).translate(at);
      const hinge =
        random() < 0.5 ? { pivot: at, angularVelocity: pick(random, [0.02, -0.1, 0.8]) } : undefined;
      return {
        shape,
        hinge,
        velocity: list(2, () => random(-1, 1) * pick(random, [0, 1, 6])),
        oneWay: random() < 0.25,
      };
    });
    let state = start;
    for (let count = 0; count < 150; count++) {
      movers = movers.map((item) => {
        const { x, y } = item.shape.centroid;
        const [dx, dy] = item.velocity;
        return advanced({
          ...item,
          velocity: [Math.abs(x) > 30 && x * dx > 0 ? -dx : dx, Math.abs(y) > 20 && y * dy > 0 ? -dy : dy],
        });
      });
      const input = anyInput();
      note(count, [...pen, ...movers], state, input);
      state = step(state, input, Scene.of([...pen, ...movers]));
      expect(isInside(state.shape, box(-30, 30, -20, 20).negate())).toBe(false);
      if (!state.trapped)
        expect(movers.filter(({ shape, oneWay }) => !oneWay && isInside(state.shape, shape))).toEqual([]);
    }
  });
});

it('a rider stays on its spot and upright, on a seesaw that also travels, solid or one-way', () => {
  law(60, [drawn((random) => random)], (random) => {
    const mover = new Platformer({ up: '+y' });
    const body = pick(random, [
      box(-2, 2, 0, 6),
      new Circle([0, 2], 2),
      new Capsule([0, 2], [0, 5], 2),
    ]).translate([random(-20, 20), 0]);
    const plank = pick(random, [
      box(-30, 30, -1, 0),
      Polygon.solid([-30, 0, -30, -5, -25, -1, 25, -1, 30, -5, 30, 0]),
    ]);
    const [swing, period, velocity] = [
      random(0.1, 0.6),
      pick(random, [12, 40, 100]),
      [random(-3, 3), random(-3, 3)],
    ];
    let item = { shape: plank, velocity, hinge: { pivot: [0, random(-3, 0)] }, oneWay: random() < 0.5 };
    let [state, angle] = [mover.spawn(body), 0];
    for (let count = 1; count <= 200; count++) {
      const angularVelocity = swing * Math.sin((2 * Math.PI * count) / period) - angle;
      item = advanced({ ...item, hinge: { ...item.hinge, angularVelocity } });
      angle += angularVelocity;
      note(count, item, state);
      ({ state } = mover.step(state, {}, Scene.of([item])));
      const { center, minY, width } = state.shape.bounds;
      expect(state.onFloor).toBe(true);
      expect(width).toBeCloseTo(4, 9);
      expect(new Vec2(center.x, minY).subtract(item.hinge.pivot).rotate(-angle).x).toBeCloseTo(
        body.centroid.x,
        6,
      );
    }
  });
});

describe('moveAndSlide with dt', () => {
  const wall = box(50, 58, -200, 200);

  it.each([0.5, 30, 1e6])('is pushed by a thin wall at a speed of %d, and without dt is not', (speed) => {
    const scene = Scene.of([
      { shape: box(-5.001, -5, -99, 99).translate([speed, 0]), velocity: [2 * speed, 0] },
    ]);
    const { moved, trapped, hits } = moveAndSlide(square(0, 0), [0, 1], scene, { dt: 0.5 });
    expectPoint(moved, speed, 1, 6);
    expect(trapped).toBe(false);
    expect(hits.map(({ normal }) => xy(normal))).toEqual([[1, 0]]);
    if (speed > 10) expect(xy(moveAndSlide(square(0, 0), [0, 1], scene).moved)).toEqual([0, 1]);
  });

  it('stays against the wall for as long as a piston presses, pauses and draws back, and is then free', () => {
    let [piston, result] = [{ shape: box(-60, 20, -40, 40) }, { shape: square(30, 0, 16) }];
    for (const speed of [...list(28, () => 1), 0, 0, ...list(20, () => -1)]) {
      piston = advanced({ ...piston, velocity: [speed, 0] });
      result = moveAndSlide(result.shape, [0, 0], Scene.of([wall, piston]), { dt: 1 });
      expect(result.trapped).toBe(piston.shape.bounds.maxX > 34);
      expect(result.shape.bounds.minY).toBe(-8);
      expect(result.shape.bounds.maxX).toBeLessThanOrEqual(50);
    }
    expect(result.shape.bounds.maxX).toBe(50);
  });

  it.each([
    [0.3, true],
    [0.6, false],
  ])('is crushed or not by a wedge of %d radians, whatever moves far from it', (angle, isCrushed) => {
    const floor = box(-99, 99, -9, 0);
    const lid = advanced({ shape: box(-99, 99, 10, 20).rotate(angle, [0, 5]), velocity: [0, -0.1] });
    // The bar is slanted, so the ball lies within its bounds.
    const bar = { shape: new Capsule([-100, 160], [160, -100], 1), velocity: [0.3, 0.3] };
    for (const others of [[], [bar]]) {
      const scene = Scene.of([floor, lid, ...others]);
      const { moved, trapped } = moveAndSlide(new Circle([0, 5], 5), [0, 0], scene, { dt: 1 });
      expect(trapped).toBe(isCrushed);
      expectPoint(moved, isCrushed ? 0 : 0.1 / Math.tan(angle), 0, 6);
    }
  });

  it('is not crushed for steering along with the lid of a wedge that lets it out', () => {
    // The ball slips out at 1.4 times the lid's speed. As the lid sees it, that is over twice the lid's speed.
    const [angle, velocity] = [Math.atan(Math.sqrt(0.75) / 1.9), new Vec2(-0.05, -0.1 * Math.sqrt(0.75))];
    const floor = box(-99, 99, -9, 0);
    const lid = advanced({ shape: box(-99, 99, 10, 20).rotate(angle, [0, 5]), velocity });
    for (const delta of [Vec2.ZERO, velocity]) {
      const { moved, trapped, hits } = moveAndSlide(new Circle([0, 5], 5), delta, Scene.of([floor, lid]), {
        dt: 1,
      });
      expect(trapped).toBe(false);
      expectPoint(moved, 0.14, 0, 6);
      expect(new Set(hits.map(({ item }) => item))).toEqual(new Set([floor, lid]));
    }
  });

  it('gets out of a flat wedge just when its lid has risen far enough', () => {
    // The lid's face passes the box's corner at 45°, and its tip is 1 lower. So it holds the box back for half of the step.
    const lid = advanced({ shape: Polygon.solid([9, 7, 30, 17, -1, 17]), velocity: [0, 2] });
    const floor = box(-99, 99, -9, 0);
    const { moved, hits } = moveAndSlide(box(0, 8, 0, 8), [30, -40], Scene.of([floor, lid]), { dt: 1 });
    expectPoint(moved, 1 + 15, 0, 2);
    expect(hits.map(({ item }) => item)).toEqual([floor, lid]);
  });

  it('stays where a one-way door pressed it to a wall, and lets that door pass', () => {
    const floor = box(-99, 99, -9, 0);
    const shape = box(-99, 99, 8, 9).rotate(0.2, [0, 4]);
    const door = advanced({ shape, velocity: [0, -3], oneWay: true, facing: [0, -1] });
    const { moved, trapped } = moveAndSlide(new Circle([0, 4], 4), [0, 0], Scene.of([floor, door]), {
      dt: 1,
    });
    expect(trapped).toBe(false);
    expectPoint(moved, 0, 0, 6);
  });

  it.each([0, 1, 15, 150])('is crushed by a narrow wedge that it runs into at %d', (speed) => {
    const lid = advanced({ shape: box(-900, 900, 8, 9).rotate(0.05, [0, 4]), velocity: [0, -1] });
    const scene = Scene.of([box(-900, 900, -9, 0), lid]);
    expect(moveAndSlide(new Circle([0, 4], 4), [-speed, 0], scene, { dt: 1 }).trapped).toBe(true);
  });

  /** A ball of radius 4 steers along a floor, under another ball that comes down from a height of `foot`. */
  function underBall(radius, x, foot, parts) {
    let result = { shape: new Circle([0, 4], 4), trapped: false };
    let ball = { shape: new Circle([x, foot + radius], radius), velocity: [0, -1] };
    for (let part = 0; part < parts && !result.trapped; part++) {
      ball = advanced(ball, 1 / parts);
      const scene = Scene.of([box(-99, 99, -9, 0), ball]);
      result = moveAndSlide(result.shape, [4 / parts, 0], scene, { dt: 1 / parts });
    }
    return result;
  }

  it.each([1, 2, 16])('is crushed by a narrow round wedge, in %d parts', (parts) => {
    expect(underBall(4, 4.5, 8, parts).trapped).toBe(true);
  });

  it.each([1, 2, 16, 256])('slips out of a round wedge that only grazes it, in %d parts', (parts) => {
    // The ball starts to slip out at just over twice the other ball's speed, but soon slows to 1.5 times.
    const { shape, trapped } = underBall(2, 5, 8, parts);
    expect(trapped).toBe(false);
    expectPoint(shape.center, 5 - Math.sqrt(11), 4, 3);
  });

  it.each([1, 1.2, 1.4])('leaves a curved wedge when a door that moves at %d opens it', (speed) => {
    const arena = new Circle([0, 0], 85).negate();
    const door = {
      shape: box(0, 120, 0, 1.95).rotate(-0.3054, [0, 0]).translate([-67.75, -18.02]),
      velocity: [1.5, speed],
      oneWay: true,
      facing: new Vec2(0, 1).rotate(-0.3054),
    };
    const body = new Polygon([
      [-76.587, -7.626],
      [-82.011, -14.003],
      [-73.72, -21.054],
      [-68.296, -14.677],
    ]).inflate(1.794);
    const [whole, divided] = [1, 256].map((parts) => {
      let shape = body;
      for (let part = 1; part <= parts; part++) {
        const scene = Scene.of([arena, advanced(door, part / parts)]);
        ({ shape } = moveAndSlide(shape, [-24 / parts, -34.3 / parts], scene, { dt: 1 / parts }));
      }
      return shape.centroid;
    });
    expect(divided.distanceTo(body.centroid)).toBeGreaterThan(10);
    // The body then goes far faster than the door, so a small error in the time of release grows.
    expect(whole.distanceTo(divided)).toBeLessThan(1.5);
  });

  it('is held by a wedge only as long as it touches both sides, beside a third solid', () => {
    const floors = [1, 2].map((speed) => advanced({ shape: box(-99, 99, -9, 0), velocity: [speed, 0] }));
    const post = advanced({ shape: new Circle([7, 8], 1), velocity: [0, 3] });
    const [one, both] = [floors.slice(1), floors].map(
      (items) => moveAndSlide(new Circle([0, 4], 4), [12, -9], Scene.of([...items, post]), { dt: 1 }).moved,
    );
    expect(both.distanceTo(one)).toBeLessThan(0.1);
  });

  it('slides over the seams of tiles that turn together, as over one slab', () => {
    const hinge = { pivot: [32, 0], angularVelocity: -0.02 };
    const tiles = list(16, (i) => box(16 * i - 128, 16 * i - 112, -16, 0));
    const [tiled, whole] = [tiles, [box(-128, 128, -16, 0)]].map((shapes) => {
      const scene = Scene.of(shapes.map((shape) => advanced({ shape, hinge })));
      return moveAndSlide(box(-8, 8, 8, 24), [-41.85, -42.73], scene, { dt: 1 }).moved;
    });
    expect(tiled.distanceTo(whole)).toBeLessThan(0.1);
  });

  itInFull('runs into a wedge that slides or turns, as it would in 2,000 tiny moves and pushes', () => {
    const floor = box(-99, 99, -9, 0);
    let [wedged, freed] = [0, 0];
    law(
      40,
      [drawn((random) => random)],
      (random) => {
        const body = pick(random, [new Circle([0, 4], 4), box(-4, 4, 0, 8), new Capsule([-2, 4], [2, 4], 4)]);
        const [x, y] = [random(10, 14), random(8, 11)];
        const shape = pick(random, [
          new Circle([x, y], 6),
          Polygon.regular(4, 6).rotate(random(0, 2)).translate([x, y]),
        ]);
        const [velocity, angularVelocity] = [
          new Vec2(random(-2, 4), random(0, 6)),
          pick(random, [0, 0.2, -0.2]),
        ];
        const poseAt = (time) => shape.rotate(angularVelocity * time, [x, y]).translate(velocity.scale(time));
        const delta = new Vec2(random(10, 30), random(-9, -3));
        const lid = { shape: poseAt(1), velocity, hinge: { pivot: velocity.add([x, y]), angularVelocity } };
        const result = moveAndSlide(body, delta, Scene.of([floor, lid]), { dt: 1 });
        if (result.trapped || body.overlaps(shape)) return SKIPPED;
        let [slow, wasWedged, pushers] = [body, false, 0];
        for (let count = 1; count <= 2000; count++) {
          const scene = Scene.of([floor, poseAt(count / 2000)]);
          slow = slow.translate(delta.scale(1 / 2000));
          pushers = scene.overlapping(slow).length;
          wasWedged ||= pushers === 2;
          slow = slow.translate(scene.separation(slow)?.vector ?? Vec2.ZERO);
        }
        if (pushers === 2) wedged++;
        else if (wasWedged) freed++;
        // This is half of what the guide allows, which is a sixteenth of the body's thickness.
        expect(result.shape.centroid.distanceTo(slow.centroid)).toBeLessThan(8 / 16 / 2);
      },
      { keeps: 0.5 },
    );
    expect(Math.min(wedged, freed)).toBeGreaterThan(3);
  });

  it('stops with the solid that it meets fastest, when it meets two at once', () => {
    const side = advanced({ shape: box(-9, 0, -99, 99), velocity: [0, 2] });
    const floor = advanced({ shape: box(-99, 99, -9, 0), velocity: [1, 0] });
    for (const items of [
      [side, floor],
      [floor, side],
    ]) {
      const options = { dt: 1, response: 'stop' };
      expectPoint(moveAndSlide(new Circle([5, 5], 5), [-2, -1], Scene.of(items), options).moved, 0, 2);
    }
  });

  it('is swept aside by a door that turns a quarter in one step', () => {
    const door = advanced({
      shape: box(0, 60, -1, 0),
      hinge: { pivot: [0, 0], angularVelocity: Math.PI / 2 },
    });
    const { shape, trapped } = moveAndSlide(new Circle([10, 10], 3), [0, 0], Scene.of([door]), { dt: 1 });
    expect(shape.center.x).toBeCloseTo(-3, 9);
    expect(trapped).toBe(false);
  });

  it('names the item whose motion is bad', () => {
    const stepWith = (traits) => () =>
      moveAndSlide(square(0, 0), [0, 0], Scene.of([wall, { name: 'gate', shape: wall, ...traits }]), {
        dt: 1,
      });
    expectRefusal(
      stepWith({ velocity: [NaN, 0] }),
      'not-finite',
      /items\[1\] \("gate"\)\.velocity\.x is NaN/,
    );
    expectRefusal(
      stepWith({ hinge: { pivot: [0, 0], angularVelocity: NaN } }),
      'not-finite',
      /"gate"\)\.hinge\.angularVelocity/,
    );
    expect(stepWith({ hinge: { angularVelocity: 1 } })).toThrow(
      /items\[1\] \("gate"\)\.hinge\.pivot must be/,
    );
    expectRefusal(() => moveAndSlide(square(0, 0), [0, 0], Scene.of([]), { dt: -1 }), 'out-of-range', /dt/);
  });
});

it('a V-shaped one-way lift catches a body as it rises', () => {
  const mover = new Platformer({ up: '+y' });
  let lift = {
    shape: Polygon.solid([-32, -16, 32, -16, 32, 12, 0, 0, -32, 12]),
    velocity: [0, 2],
    oneWay: true,
  };
  let state = mover.spawn(box(-6, 6, 16, 32));
  for (let count = 0; count < 40; count++)
    ({ state } = mover.step(state, {}, Scene.of([(lift = patrol(lift, {}))])));
  expect(state.shape.bounds.minY).toBeCloseTo(82.25, 9);
});

it.each([
  ['stopped', [0, 0], [0, 0]],
  ['rising together', [0, 1], [0, 1]],
  ['a lift beside a still tile', [0, 1], undefined],
])('a body that is put a little way into two floors is lifted out: %s', (_, left, right) => {
  const lift = (shape, velocity) => ({ shape: shape.translate(velocity ?? [0, 0]), velocity });
  const level = Scene.of([lift(box(-30, 0, -10, 0), left), lift(box(0, 30, -10, 0), right)]);
  const body = box(-5, 5, -0.5, 9.5);
  const slid = moveAndSlide(body, [0, 0], level, { dt: 1 });
  const mover = new Platformer({ up: '+y' });
  for (const { shape, trapped } of [slid, mover.step(mover.spawn(body), {}, level).state]) {
    expect(trapped).toBe(false);
    expect(shape.bounds.minY).toBeCloseTo(left[1], 9);
  }
});
