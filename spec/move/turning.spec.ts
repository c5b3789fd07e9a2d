// Bodies that turn, and solids that turn or press.
import { Capsule, Circle, Compound, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, moveCrowd, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { anyPlatformLevel } from '../support/levels.js';
import { pick } from '../support/random.js';
import { drawn, law, list } from '../support/shapes.js';

const mover = new Platformer({ up: '+y' });
const angleBetween = (a, b) => Math.atan2(a.cross(b), a.dot(b));

/** A body whose lowest point is at (0, foot). */
function anyBody(random, foot) {
  const half = random(4, 9);
  return pick(random, [
    Polygon.rectangle(-half, foot, 2 * half, random(10, 24)),
    new Circle([0, foot + half], half),
    new Capsule([0, foot + half], [0, foot + 2 * half], half),
  ]);
}

/** Plays a walker that keeps its feet toward the origin. `look` sees each step's state, input and options before it is made. */
function orbit(body, scene, run, steps, look = () => {}) {
  let [state, last] = [mover.spawn(body), new Vec2(0, 1)];
  for (let count = 0; count < steps; count++) {
    const up = state.shape.centroid.normalize();
    const input = { run, turn: angleBetween(last, up) };
    look(state, input, { up }, count);
    [state, last] = [mover.step(state, input, scene, { up }).state, up];
  }
  return state;
}

describe('on a planet', () => {
  it('a jump takes off at every step of a walk', () => {
    law(25, [drawn((random) => random)], (random) => {
      const radius = random(60, 200);
      const scene = Scene.of([new Circle([0, 0], radius)]);
      orbit(anyBody(random, radius), scene, random(-4, 4), 40, (state, input, options, count) => {
        if (count === 0) return;
        expect(state.canJump).toBe(true);
        expect(mover.step(state, { ...input, jump: 7 }, scene, options).state.isJumping).toBe(true);
      });
    });
  });

  it('a rider that stands still goes round with the ground', () => {
    law(15, [drawn((random) => random)], (random) => {
      const angularVelocity = pick(random, [-1, 1]) * random(0.002, 0.01);
      const scene = Scene.of([{ shape: new Circle([0, 0], 120), hinge: { pivot: [0, 0], angularVelocity } }]);
      const { shape } = orbit(anyBody(random, 120), scene, 0, 80);
      expect(angleBetween(new Vec2(0, 1), shape.centroid) / (80 * angularVelocity)).toBeCloseTo(1, 1.5);
    });
  });
});

it('a turning body stays on a slope that it runs down', () => {
  law(25, [drawn((random) => random)], (random) => {
    const [gradient, turn] = [random(0.05, 0.7), random(-0.004, 0.004)];
    const scene = Scene.of([Polygon.solid([-50, 50 * gradient, 500, -500 * gradient, -50, -900])]);
    let state = mover.spawn(anyBody(random, 8));
    for (let count = 0; count < 10; count++) ({ state } = mover.step(state, {}, scene));
    for (let count = 0; count < 40; count++) {
      ({ state } = mover.step(state, { run: 3, turn }, scene));
      expect(state.onFloor).toBe(true);
    }
  });
});

it('in any level, a turning body jumps when it can, ends in no wall, and reports how far it moved', () => {
  law(40, [drawn(anyPlatformLevel)], (level) => {
    const [scene, walker] = [Scene.of(level.tiled), new Platformer({ ...level.options, up: '+y' })];
    const walls = level.tiled.filter((item) => !item.oneWay && !item.ladder && !item.sensor);
    let [state, input] = [walker.spawn(level.body), {}];
    for (let frame = 0; frame < 80; frame++) {
      input =
        frame % 10 === 0 ? { ...level.anyInput(), turn: level.random(-0.1, 0.1) } : { ...input, jump: 0 };
      const { state: next, moved, contacts } = walker.step(state, input, scene, { dt: level.dt });
      expect(next.shape.centroid.distanceTo(state.shape.centroid.add(moved))).toBeLessThan(1e-4);
      expect(walls.some((item) => next.shape.overlaps(item.shape ?? item))).toBe(false);
      if (input.jump > 0 && state.canJump && state.onFloor && !input.drop && contacts.length === 0)
        expect(next.isJumping).toBe(true);
      state = next;
    }
  });
});

describe('a one-way item blocks', () => {
  it('a box that spins as it falls', () => {
    const scene = Scene.of([{ shape: Polygon.rectangle(-400, -1, 800, 1), oneWay: true }]);
    law(80, [drawn((random) => [random(1, 120), random(-0.3, 0.3)])], ([height, turn]) => {
      let state = mover.spawn(Polygon.rectangle(0, height, 14, 18));
      for (let count = 0; count < 40; count++) ({ state } = mover.step(state, { turn }, scene));
      expect(state.shape.bounds.minY).toBeGreaterThan(-1e-4);
    });
  });

  it('a turning top-down body, at any slant', () => {
    law(25, [drawn((random) => [random(0, 7), random(-0.2, 0.2)])], ([slant, turn]) => {
      const facing = Vec2.fromAngle(slant);
      const shape = Polygon.rectangle(-1, -200, 1, 400).rotate(slant, [0, 0]);
      const scene = Scene.of([{ shape, oneWay: true, facing }]);
      let body = Polygon.rectangle(-7, -3, 14, 6).translate(facing.scale(12));
      for (let count = 0; count < 40; count++)
        body = moveAndSlide(body, facing.scale(-2), scene, { turn }).shape;
      expect(body.centroid.dot(facing)).toBeGreaterThan(2.9);
    });
  });

  it('a body that touches it, and that a turn against a wall shoves toward it', () => {
    law(40, [drawn((random) => random(0, 7))], (slant) => {
      const place = (shape) => shape.rotate(slant, [3.3, 7.1]);
      // The box stands on its corner. Its turn lifts that corner off the door, and swings its top into the wall.
      const body = Polygon.rectangle(0, 0, 10, 20).rotate(0.3, [0, 0]);
      const { minX, maxY } = body.bounds;
      const wall = Polygon.rectangle(-5, 0, 10, 5).rotate(-0.9, [0, 0]).translate(body.vertices[2]);
      const door = place(Polygon.rectangle(minX - 50, -2, 100, 2));
      const facing = new Vec2(0, 1).rotate(slant);
      const scene = Scene.of([{ shape: door, oneWay: true, facing }, place(wall)]);
      expect(body.vertices[2].y).toBe(maxY);
      const { shape } = moveAndSlide(place(body), [0, 0], scene, { turn: -0.05 });
      expect(shape.overlaps(door)).toBe(false);
    });
  });

  it('a box that runs over it while it swings', () => {
    law(12, [drawn((random) => random)], (random) => {
      let height = 0;
      const top = Array.from({ length: 10 }, (_, i) => [
        30 * i - 40,
        i < 3 ? 0 : (height += pick(random, [-10, 0, 15])),
      ]);
      const band = Polygon.solid([...top, ...top.map(([x, y]) => [x, y - 6]).reverse()]);
      const hinge = { pivot: top[0], angularVelocity: random(-0.002, 0.002) };
      let state = mover.spawn(Polygon.rectangle(-10, 0, 14, 30));
      for (let count = 1; count <= 45; count++) {
        const shape = band.rotate(count * hinge.angularVelocity, hinge.pivot);
        ({ state } = mover.step(state, { run: 4 }, Scene.of([{ shape, hinge, oneWay: true }])));
        expect(state.shape.overlaps(shape)).toBe(false);
      }
    });
  });
});

describe('from its front, a one-way door is a wall', () => {
  /** A floor of tiles whose top was at y = 0 before this step, as walls and as doors. */
  function floorsOf(angularVelocity, pivot, width = 10) {
    const walls = list(200 / width, (i) => ({
      shape: Polygon.rectangle(width * i - 100, -3, width, 3).rotate(angularVelocity, pivot),
      hinge: { pivot, angularVelocity },
    }));
    const facing = new Vec2(0, 1).rotate(angularVelocity);
    return [walls, walls.map((wall) => ({ ...wall, oneWay: true, facing }))];
  }

  it('to a body that slides along it while it turns', () => {
    law(100, [drawn((random) => random)], (random) => {
      const [body, delta] = [anyBody(random, random(0, 1)), [random(-30, 30), random(-10, 0)]];
      const floors = floorsOf(random(-0.1, 0.1), [random(-30, 30), random(-30, 30)], pick(random, [10, 200]));
      const [wall, door] = floors.map((items) => moveAndSlide(body, delta, Scene.of(items), { dt: 1 }).moved);
      expect(door.distanceTo(wall)).toBeLessThan(0.1);
    });
  });

  it('to a body with two feet that slides over its seams while it turns', () => {
    const arch = Polygon.solid([-4, 0, -1, 0, -1, 3, 1, 3, 1, 0, 4, 0, 4, 8, -4, 8]);
    for (const angle of list(40, (i) => (i - 20) / 1000)) {
      const scene = Scene.of(floorsOf(angle, [-16.5, 27.4])[1]);
      expect(scene.overlaps(moveAndSlide(arch, [9.2, -3.9], scene, { dt: 1 }).shape)).toBe(false);
    }
  });

  it('to a body on two wheels that slides over its round front', () => {
    const car = new Compound([
      new Circle([0.5, 2.5], 2),
      new Circle([8.5, 2.5], 2),
      Polygon.rectangle(0.5, 2.5, 8, 4),
    ]);
    const shape = new Circle([0, -900], 900);
    const [wall, door] = [shape, { shape, oneWay: true, facing: [0, 1] }].map(
      (item) => moveAndSlide(car, [-9.8, -2.6], Scene.of([item])).moved,
    );
    expect(door.distanceTo(wall)).toBeLessThan(1e-6);
  });

  it('to a tilted box that rounding has sunk into it, and that runs over a seam', () => {
    const tilted = Polygon.rectangle(-9, 0, 8, 8).rotate(-0.035);
    const body = tilted.translate([0, -tilted.bounds.minY - 4.7e-5]);
    const tiles = [-10, 0, 10].map((x) => ({ shape: Polygon.rectangle(x, -3, 10, 3), oneWay: true }));
    const { state } = mover.step(mover.spawn(body), { run: 12 }, Scene.of(tiles));
    expect(state.onFloor).toBe(true);
    expect(state.shape.bounds.minY).toBeCloseTo(0, 4);
  });

  it('to a tip that a wall pushes over a seam while the door turns', () => {
    const [velocity, angle, pivot] = [new Vec2(1.729, 0), 0.008374, new Vec2(18.8606, -28.479)];
    const doors = [-1.3548, 8.6452, 18.6452, 28.6452].map((x) => ({
      shape: Polygon.rectangle(x, -3, 10, 3).rotate(5 * angle, pivot),
      velocity,
      hinge: { pivot, angularVelocity: angle },
      oneWay: true,
      facing: new Vec2(0, 1).rotate(5 * angle),
    }));
    const body = Polygon.solid([17.9027, 0.042, 26.1301, 3.5503, 20.0324, 8.7288]);
    for (const x of list(20, (i) => 26 + i / 100)) {
      const scene = Scene.of([...doors, Polygon.solid([x - 3.255, -300, 80, -300, 80, 300, x + 3.255, 300])]);
      const { shape } = moveAndSlide(body, [2.6, -7.85], scene, { dt: 1, turn: -0.176 });
      expect(scene.overlaps(shape)).toBe(false);
    }
  });

  it('to a crowd that presses against it', () => {
    const bodies = list(6, (i) => ({ shape: new Circle([i, 4 + 8 * i], 4), delta: [0, -3] }));
    const [wall, door] = floorsOf(0, [0, 0]).map((items) => moveCrowd(bodies, Scene.of(items)));
    wall.forEach(({ moved }, i) => expect(door[i].moved.distanceTo(moved)).toBeLessThan(1e-6));
  });
});

describe('the end of a one-way door is open', () => {
  it('to a box that slides off its front', () => {
    const door = {
      shape: Polygon.rectangle(0, -6, 30, 6).rotate(Math.PI / 4, [0, 0]),
      oneWay: true,
      facing: [-1, 1],
    };
    // The door's corner holds the side of the box from 1/12 of the step until 1/4.
    const { moved } = moveAndSlide(Polygon.rectangle(-9, -7.5, 8, 8), [12, -2], Scene.of([door]));
    expect(moved.distanceTo([10, -2])).toBeLessThan(0.01);
  });

  it.each([0.2, -0.2])('while the door turns by %d', (angle) => {
    const door = {
      shape: Polygon.rectangle(0, -20, 30, 40).rotate(angle, [0, 0]),
      hinge: { pivot: [0, 0], angularVelocity: angle },
      oneWay: true,
      facing: new Vec2(0, 1).rotate(angle),
    };
    const { moved } = moveAndSlide(new Circle([-5, 0], 4), [12, 0], Scene.of([door]), { dt: 1 });
    expect(moved.distanceTo([12, 0])).toBeLessThan(1e-9);
  });
});

it('a platformer keeps its footing while its floor carries it into a wall that leans, and while it turns there', () => {
  const wall = Polygon.solid([4, -99, 99, -99, 99, 99, 24, 99]);
  law(40, [drawn((random) => random)], (random) => {
    const [velocity, turn] = [new Vec2(random(0, 4), random(-2, 2)), pick(random, [0, random(-0.3, 0.3)])];
    let state = mover.spawn(anyBody(random, 0));
    for (let time = 1; time <= 12; time++) {
      const floor = { shape: Polygon.rectangle(-200, -3, 400, 3).translate(velocity.scale(time)), velocity };
      ({ state } = mover.step(state, { run: 2, turn }, Scene.of([floor, wall])));
      expect(state.onFloor).toBe(true);
    }
  });
});

describe('a piston pushes a standing box without lifting it', () => {
  /** The box's state after 40 steps. It must be on its feet after each one. */
  function pushed(ground, lean, options) {
    const walker = new Platformer({ up: '+y', ...options });
    const piston = Polygon.rectangle(-30, -300, 20, 600).rotate(lean, [-10, 0]);
    let state = walker.spawn(Polygon.rectangle(-6, 6, 12, 20));
    for (let count = 0; count < 10; count++) ({ state } = walker.step(state, {}, Scene.of(ground)));
    for (let time = 1; time <= 40; time++) {
      const scene = Scene.of([...ground, { shape: piston.translate([time, 0]), velocity: [1, 0] }]);
      ({ state } = walker.step(state, {}, scene));
      expect(state.onFloor).toBe(true);
    }
    return state;
  }

  it.each([0, 0.3])('down a slope of 45 degrees, when it leans by %d', (lean) => {
    const { shape } = pushed([Polygon.solid([-99, 99, -99, -99, 99, -99])], lean);
    expect(shape.bounds.minX).toBeGreaterThanOrEqual(30);
  });

  it.each([0, 0.2])('up stairs, when it leans by %d', (lean) => {
    const stairs = list(9, (i) => Polygon.rectangle(16 + 8 * i, -50, 8, 54 + 4 * i));
    const { shape } = pushed([Polygon.rectangle(-99, -50, 115, 50), ...stairs], lean, { stepHeight: 6 });
    expect(shape.bounds.minY).toBeGreaterThan(11);
  });
});

it('a hexagon falls on through a door of tiles when its corner meets the corner of a tile', () => {
  const hexagon = Polygon.solid([6, -6, 12, -6, 16, 0, 16, 12, 2, 12, 2, 0]);
  const tiles = [0, 8, 16, 24].map((x) => ({
    shape: Polygon.rectangle(x, -4, 8, 4),
    oneWay: true,
    facing: [0, 1],
  }));
  expect(mover.step(mover.spawn(hexagon), { run: 1 }, Scene.of(tiles)).contacts).toEqual([]);
});

it.each([6e-5, 8e-5])('a one-way plank holds a box that is %d deep in a plank on top of it', (offset) => {
  const planks = [Polygon.rectangle(-99, -4, 200, 4), Polygon.rectangle(10, offset - 4, 20, 4)];
  const scene = Scene.of(planks.map((shape) => ({ shape, oneWay: true })));
  let state = mover.spawn(Polygon.rectangle(-6, 0, 12, 20));
  for (let count = 0; count < 20; count++) ({ state } = mover.step(state, { run: 2 }, scene));
  expect(state.shape.bounds.minY).toBeCloseTo(0, 3);
});

it('a slab that is all but level crushes the edge of a box, and does not shoot the box out', () => {
  const slab = {
    shape: Polygon.rectangle(-33.6, 19.87, 30, 10).rotate(0.004, [-33.6, 19.87]),
    velocity: [0, -0.05],
    hinge: { pivot: [-48.6, 24.8], angularVelocity: 0.0005 },
  };
  const scene = Scene.of([Polygon.rectangle(-99, -9, 200, 9), slab]);
  expect(moveAndSlide(Polygon.rectangle(-5.65, 0, 12, 20), [0, 0], scene, { dt: 1 }).trapped).toBe(true);
});

it('a lift that catches up with a jump beside a wall lands the body, in either order of the items', () => {
  const items = [
    { shape: Polygon.rectangle(-99, 2, 200, 3), velocity: [0, 5] },
    Polygon.rectangle(14, -99, 9, 200),
  ];
  const rising = { ...mover.spawn(new Circle([10, 4.5], 4)), velocity: new Vec2(0, 2) };
  for (const order of [items, items.toReversed()])
    expect(mover.step(rising, { run: 1 }, Scene.of(order)).state.onFloor).toBe(true);
});

it('a body that turns at a one-way door moves alike when the door is made of tiles', () => {
  law(60, [drawn((random) => random)], (random) => {
    const slant = random(0, 7);
    const facing = Vec2.fromAngle(slant);
    const door = (from, length) => ({
      shape: Polygon.rectangle(-2, from, 2, length).rotate(slant, [0, 0]),
      oneWay: true,
      facing,
    });
    const whole = Scene.of([door(-240, 480)]);
    const tiled = Scene.of(Array.from({ length: 30 }, (_, i) => door(16 * i - 240, 16)));
    let body = anyBody(random, 0).translate(facing.scale(-20));
    for (let count = 0; count < 30; count++) {
      const [delta, turn] = [facing.rotate(random(-2, 2)).scale(3), random(-0.3, 0.3)];
      const [expected, actual] = [whole, tiled].map((scene) => moveAndSlide(body, delta, scene, { turn }));
      expect(actual.turned).toBe(expected.turned);
      expect(actual.moved.distanceTo(expected.moved)).toBeLessThan(1e-3);
      body = expected.shape;
    }
  });
});

it('a platformer that turns on a one-way floor moves alike when the floor is made of tiles', () => {
  law(60, [drawn((random) => random)], (random) => {
    const gradient = pick(random, [0, 0, random(-0.5, 0.5)]);
    const floor = (from, to) => ({
      shape: Polygon.solid([from, -4, to, -4, to, 0, from, 0]).transform({
        a: 1,
        b: gradient,
        c: 0,
        d: 1,
        e: 0,
        f: 0,
      }),
      oneWay: true,
    });
    const whole = Scene.of([floor(-240, 240)]);
    const tiled = Scene.of(Array.from({ length: 30 }, (_, i) => floor(16 * i - 240, 16 * i - 224)));
    let state = { ...mover.spawn(anyBody(random, -30)), velocity: new Vec2(0, random(6, 9)) };
    for (let count = 0; count < 50; count++) {
      const input = { run: random(-3, 3), turn: random(-0.3, 0.3) };
      const [expected, actual] = [whole, tiled].map((scene) => mover.step(state, input, scene));
      expect(actual.state.onFloor).toBe(expected.state.onFloor);
      expect(actual.moved.distanceTo(expected.moved)).toBeLessThan(1e-3);
      ({ state } = expected);
    }
  });
});

it('a body that turns inside a one-way crate stays on the one-way bridge under the crate', () => {
  const shapes = [Polygon.rectangle(-50, -4, 100, 4), Polygon.rectangle(-30, 0, 60, 40)];
  const scene = Scene.of(shapes.map((shape) => ({ shape, oneWay: true })));
  let state = mover.spawn(Polygon.rectangle(-5, 3, 10, 14));
  for (let count = 0; count < 40; count++) ({ state } = mover.step(state, { turn: 0.2 }, scene));
  expect(state.shape.bounds.minY).toBeCloseTo(0, 4);
});

it('a body on two wheels drops through a one-way slope, whether or not that is made of tiles', () => {
  const car = new Compound([new Circle([-4, 6], 2), new Circle([4, 6], 2), Polygon.rectangle(-4, 6, 8, 4)]);
  const [whole, tiled] = [200, 10].map((width) => {
    const shapes = list(200 / width, (i) =>
      Polygon.rectangle(width * i - 100, -3, width, 3).rotate(0.3, [0, 0]),
    );
    const scene = Scene.of(shapes.map((shape) => ({ shape, oneWay: true })));
    let state = mover.spawn(car);
    for (let count = 0; count < 20; count++) ({ state } = mover.step(state, { drop: count === 8 }, scene));
    return state.shape.centroid;
  });
  expect(whole.y).toBeLessThan(-20);
  expect(tiled.distanceTo(whole)).toBeLessThan(1e-9);
});

it.each([0.5, 2, 6])('one step with drop goes through a platform that sinks at %d', (speed) => {
  let [state, shape] = [mover.spawn(new Circle([0, 7], 7)), Polygon.rectangle(-30, -5, 60, 5)];
  for (let count = 0; count < 40; count++) {
    shape = shape.translate([0, -speed]);
    const scene = Scene.of([{ shape, velocity: [0, -speed], oneWay: true }]);
    ({ state } = mover.step(state, { drop: count === 3 }, scene));
  }
  expect(state.shape.bounds.maxY).toBeLessThan(shape.bounds.minY);
});

describe('a body is not trapped', () => {
  it('after a press has left the rising floor that it stands on', () => {
    let [floor, press] = [Polygon.rectangle(-60, -8, 120, 8), Polygon.rectangle(-30, 15, 60, 30)];
    let state = mover.spawn(Polygon.rectangle(0, 0, 12, 12));
    const flags = Array.from({ length: 20 }, (_, count) => {
      const items = [
        { shape: (floor = floor.translate([0, 0.2])), velocity: [0, 0.2] },
        { shape: (press = press.translate([0, count < 5 ? -1 : 1.5])), velocity: [0, count < 5 ? -1 : 1.5] },
      ];
      return (state = mover.step(state, {}, Scene.of(items)).state).trapped;
    });
    expect([flags[4], flags[19]]).toEqual([true, false]);
  });

  it('by a moving floor that it was put slightly into', () => {
    const floor = { shape: Polygon.rectangle(-50, -6, 100, 6), velocity: [2, 0] };
    const scene = Scene.of([floor, Polygon.rectangle(-8, 0, 8, 40)]);
    const { moved, trapped } = moveAndSlide(Polygon.rectangle(0, -0.5, 12, 12), [0, 0], scene, { dt: 1 });
    expect([moved, trapped]).toEqual([new Vec2(0, 0.5), false]);
  });

  it('by a corner correction that leads toward a sliding door', () => {
    const door = { shape: Polygon.rectangle(-32, -12.5, 32, 16), velocity: [0, -0.5] };
    const scene = Scene.of([door, Polygon.rectangle(0, 0, 16, 16)]);
    expect(moveAndSlide(new Circle([3, -3], 3), [0, 2], scene, { dt: 1, cornerCorrection: 6 }).trapped).toBe(
      false,
    );
  });
});

describe('the order of the items does not change', () => {
  const inBothOrders = (items, play) => [items, items.toReversed()].map((each) => play(Scene.of(each)));

  it('a bounce off two bricks at once', () => {
    const bricks = [-13, 3].map((x) => Polygon.rectangle(x, -5, 10, 5));
    const play = (scene) =>
      moveAndSlide(new Circle([0, 5], 5), [0, -2], scene, { response: 'bounce' }).velocity;
    expect(inBothOrders(bricks, play).map((velocity) => velocity.equals([0, 2]))).toEqual([true, true]);
  });

  it('a slide out of a corridor that fits exactly', () => {
    const walls = [Polygon.rectangle(-20, -90, 10, 180), Polygon.rectangle(10, 0, 10, 20)];
    const play = (scene) => moveAndSlide(new Circle([0, 0], 10), [-2, -4], scene).moved;
    expect(inBothOrders(walls, play).map((moved) => moved.equals([0, -4]))).toEqual([true, true]);
  });
});

it('a box walks up a ramp of 45 degrees, wherever the level is rounded to float32', () => {
  law(300, [drawn((random) => [random(500, 2000), random(500, 2000)])], ([x, y]) => {
    const rounded = (points) => Polygon.solid(points.map(([dx, dy]) => [x + dx, y + dy].map(Math.fround)));
    const top = [
      [-30, 0],
      [0, 0],
      [10.1, 10.1],
      [80, 10.1],
    ];
    const scene = Scene.of(
      top.slice(1).map((end, i) => rounded([top[i], end, [end[0], -50], [top[i][0], -50]])),
    );
    let state = mover.spawn(
      rounded([
        [-10.1, 0],
        [0, 0],
        [0, 20.2],
        [-10.1, 20.2],
      ]),
    );
    for (let count = 0; count < 10; count++) ({ state } = mover.step(state, { run: 2.5 }, scene));
    expect(state.shape.bounds.maxX - x).toBeCloseTo(25, 2);
  });
});

it('a lift far away changes no step', () => {
  const floor = Polygon.solid([-50, 0, 40, 0, 140, 30, 140, -20, -50, -20]);
  const lift = Polygon.rectangle(5000, 0, 40, 8);
  const [still, moving] = [lift, { shape: lift, velocity: [0, 2] }].map((item) => {
    let state = mover.spawn(new Circle([0, 20], 6));
    return Array.from(
      { length: 40 },
      () => (state = mover.step(state, { run: 2.5 }, Scene.of([floor, item])).state),
    );
  });
  expect(JSON.stringify(moving)).toBe(JSON.stringify(still));
});

it('a body that climbs off the side of a ladder into a steep nook comes to rest there', () => {
  const ladder = { shape: Polygon.rectangle(-24, -60, 8, 64), ladder: true };
  const scene = Scene.of([
    ladder,
    Polygon.solid([-11, -60, 0, -60, 0, 0, -11, -8]),
    Polygon.rectangle(0, -60, 16, 68),
  ]);
  const climber = new Platformer({ up: '+y', gravity: 0.4, maxSlope: 0.6 });
  let state = climber.spawn(Polygon.rectangle(-25, -6, 16, 24));
  const places = Array.from(
    { length: 12 },
    () => (state = climber.step(state, { run: 2, climb: 2 }, scene).state).shape.centroid,
  );
  expect(places[10].distanceTo(places[11])).toBeLessThan(1e-3);
});

it('a body that lands on a conveyor with what it inherited plays alike at any angle', () => {
  const pathAt = (angle) => {
    const up = new Vec2(0, 1).rotate(angle);
    const scene = Scene.of([
      { shape: Polygon.rectangle(-50, -10, 100, 10).rotate(angle, [0, 0]), conveyorSpeed: 2 },
    ]);
    const faller = new Platformer({ up: '+y', inheritVelocity: true });
    const { x: inheritedX, y: inheritedY } = up.scale(-1.3);
    const body = Polygon.rectangle(0, 1, 8, 8).rotate(angle, [0, 0]);
    const state = { ...faller.spawn(body), velocity: up.scale(-3), inheritedX, inheritedY, up };
    return faller.step(state, {}, scene, { up }).moved.rotate(-angle);
  };
  for (let angle = 0.1; angle < 6; angle += 0.2)
    expect(pathAt(angle).distanceTo(pathAt(0))).toBeLessThan(1e-6);
});
