// A compound beside the scene of its parts, beside those parts one by one, and beside the oracles.
import { Capsule, Circle, Compound, Polygon, shapeFromJSON, Vec2 } from 'polygon-algebra';
import { clip, freeSpace, offset, toRegion, union } from 'polygon-algebra/boolean';
import { moveAndSlide, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import { isInside, partsOf, plainShape, signedDistance } from '../oracles/geometry.js';
import { shortestWay } from '../oracles/shortest-way.js';
import { depthOf, expectPoint, viaJSON, xy } from '../support/helpers.js';
import { anyPlatformLevel } from '../support/levels.js';
import { pick, whole } from '../support/random.js';
import {
  anyCompound,
  anyDirection,
  anyPoint,
  anyShape,
  drawn,
  law,
  list,
  roundShape,
  SKIPPED,
} from '../support/shapes.js';

const anyOther = (random) =>
  pick(random, [anyShape, roundShape])(random, 2).translate(anyPoint(random).map((value) => value / 2));
const anyArena = (random) =>
  pick(random, [
    Polygon.regular(whole(random, 3, 7), 12),
    new Circle([0, 0], 8),
    new Capsule([-3, 0], [3, 1], 7),
    Polygon.solid([-9, -9, 9, -9, 9, 9, 0, 3, -9, 9]),
  ]).negate();

/** A compound, another shape, and a move. Some compounds have enough parts to be indexed. */
const cases = drawn((random) => ({
  compound: anyCompound(random, pick(random, [2, 3, 4, 12])),
  other: anyOther(random),
  delta: Vec2.from(anyDirection(random)).scale(whole(random, 1, 12)),
  turn: random(-4, 4),
  pivot: anyPoint(random),
  random,
}));

/** Whether all around a point, a little way off, is solid. */
function isBuried(shape, [x, y], reach = 0.002) {
  const parts = partsOf(shape).map(plainShape);
  const isSolid = (point) => parts.some((part) => signedDistance(part, point) <= 1e-9);
  return (
    isSolid([x, y]) &&
    list(720, (i) => [x + reach * Math.cos(i / 114.6), y + reach * Math.sin(i / 114.6)]).every(isSolid)
  );
}

function expectSameHit(hit, other) {
  expect(hit === null).toBe(other === null);
  if (!hit) return;
  expect(hit.startsInside).toBe(other.startsInside);
  expect(hit.time ?? hit.distance).toBeCloseTo(other.time ?? other.distance, 7);
  if (hit.startsInside) return;
  expectPoint(hit.normal, ...xy(other.normal), 6);
}

describe('as a collider, it answers as the scene of its parts', () => {
  it('for overlaps and ways out', () => {
    law(500, [cases], ({ compound, other, delta }) => {
      const scene = Scene.of(partsOf(compound));
      const [own, expected] = [other.separation(compound), scene.separation(other)];
      expect(other.overlaps(compound)).toBe(expected !== null);
      expectPoint(own?.vector ?? Vec2.ZERO, ...xy(expected?.vector ?? Vec2.ZERO), 7);
      expect(other.collide(compound)?.depth).toBe(own?.depth);
      expect(other.separationAlong(compound, delta)).toBeCloseTo(scene.separationAlong(other, delta), 7);
    });
  });

  it('for rays, sweeps, turns and gaps', () => {
    law(500, [cases], ({ compound, other, delta, turn, pivot }) => {
      const scene = Scene.of(partsOf(compound));
      const start = other.translate(delta.scale(-0.7));
      expectSameHit(compound.raycast(pivot, delta), scene.raycast(pivot, delta)?.hit ?? null);
      expectSameHit(start.sweep(compound, delta), scene.sweep(start, delta)?.hit ?? null);
      expectSameHit(
        start.sweepTurn(compound, turn, { pivot }),
        scene.sweepTurn(start, turn, { pivot })?.hit ?? null,
      );
      expect(start.gap(compound)?.length ?? 0).toBeCloseTo(scene.nearest(start).distance, 4);
      expect(compound.contains(pivot)).toBe(scene.at(pivot).length > 0);
    });
  });
});

describe('as a subject', () => {
  it('its way out is the opposite of the way out of it', () => {
    law(400, [cases], ({ compound, other }) => {
      const way = compound.separation(other);
      expect(depthOf(way)).toBeCloseTo(depthOf(other.separation(compound)), 6);
      expect(isInside(compound.keepOut(other), other)).toBe(false);
    });
  });

  it("its way out of a shape, a compound or an arena is the oracle's", () => {
    const pairs = drawn((random) => [
      anyCompound(random, 2).translate(anyPoint(random).map((value) => value / 2)),
      pick(random, [() => anyOther(random), () => anyArena(random), () => anyCompound(random, 2)])(),
    ]);
    law(60, [pairs], ([compound, other]) => {
      const [found, expected] = [depthOf(compound.separation(other)), shortestWay(compound, other)];
      expect(found).toEqual(expected === Infinity ? expected : expect.closeTo(expected, 3));
    });
  });

  it("its sweeps, turns and gaps are the least of its parts'", () => {
    law(400, [cases], ({ compound, other, delta, turn, pivot, random }) => {
      const collider = pick(random, [other, other, anyArena(random), anyCompound(random, 10)]);
      const subject = compound.translate(delta.scale(-0.7));
      const queries = [
        (shape) => shape.sweep(collider, delta)?.time ?? 2,
        (shape) => shape.sweepTurn(collider, turn, { pivot })?.time ?? 2,
        (shape) => shape.gap(collider)?.length ?? 0,
        (shape) => -shape.overlaps(collider),
      ];
      for (const query of queries)
        expect(query(subject)).toBeCloseTo(Math.min(...partsOf(subject).map(query)), 6);
    });
  });

  it('it is as deep in a convex arena as its deepest part', () => {
    law(200, [cases], ({ compound, random }) => {
      const arena = Polygon.regular(whole(random, 3, 7), 5).negate();
      const depths = partsOf(compound).map((part) => depthOf(part.collide(arena)));
      expect(depthOf(compound.collide(arena))).toBeCloseTo(Math.max(...depths), 9);
    });
  });
});

describe('nothing lies on a buried side', () => {
  it('of contacts and hits', () => {
    law(300, [cases], ({ compound, other, delta, pivot }) => {
      const resting = other.keepOut(compound);
      const hits = [other.translate(delta.scale(-1)).sweep(compound, delta), compound.raycast(pivot, delta)];
      for (const { point, edge } of [
        ...resting.contacts(compound),
        ...hits.filter((hit) => hit && !hit.startsInside),
      ]) {
        expect(isBuried(compound, xy(point))).toBe(false);
        if (!edge) continue;
        // Some of the edge, right beside the point, is in the open.
        const beside = [-0.004, 0, 0.004].map((along) =>
          point.add(edge.normal.perpendicular().scale(along)).add(edge.normal.scale(1e-6)),
        );
        expect(
          beside.some((at) =>
            partsOf(compound).every((part) => signedDistance(plainShape(part), xy(at)) > 0),
          ),
        ).toBe(true);
      }
    });
  });

  it('of closest points, which are as near as those of its union', () => {
    law(400, [cases], ({ compound, pivot }) => {
      const target = Vec2.from(pivot).scale(0.5);
      const point = compound.closestPoint(target);
      expect(isBuried(compound, xy(point))).toBe(false);
      const flat = toRegion(compound, { tolerance: 1e-4 });
      // Beside a tangent, chords open a gap that is much longer than their tolerance.
      expect(Math.abs(point.distanceTo(target) - flat.closestPoint(target).distanceTo(target))).toBeLessThan(
        0.03,
      );
    });
  });
});

it('it survives turning, mirroring and JSON to the bit', () => {
  law(200, [cases], ({ compound, other, delta, turn, pivot }) => {
    const posed = compound.rotate(turn, pivot).scale([-1, 1]).translate(delta.scale(0.1));
    const restored = shapeFromJSON(viaJSON(posed));
    const answersOf = (shape) =>
      viaJSON([
        shape,
        shape.centroid,
        shape.bounds,
        other.separation(shape),
        shape.sweep(other, delta),
        shape.rotate(1),
      ]);
    expect(answersOf(restored)).toEqual(answersOf(posed));
    expect(posed.translate(delta.scale(-0.1)).scale([-1, 1]).rotate(-turn, pivot).equals(compound)).toBe(
      true,
    );
  });
});

it('the algebra takes it as the union of its parts', () => {
  law(60, [cases], ({ compound, other, pivot, delta }) => {
    const parts = partsOf(compound);
    expect(toRegion(compound).area).toBeCloseTo(union(parts).area, 6);
    const grown = offset(compound, 0.5, { tolerance: 0.001 }).area;
    expect(grown / union(parts.map((part) => offset(part, 0.5, { tolerance: 0.001 }))).area).toBeCloseTo(
      1,
      2,
    );
    for (const [subject, collider] of [
      [compound, other],
      [other, compound],
    ]) {
      const moved = subject.translate(pivot);
      if (freeSpace(subject, collider).contains(pivot)) expect(isInside(moved, collider, 1e-3)).toBe(false);
      else expect(moved.gap(collider)?.length ?? 0).toBeLessThan(0.05);
    }
    const [start, end] = [delta.scale(-2).add([0.013, 0.029]), delta.scale(2).add([0.031, 0.007])];
    const middles = clip([start, end], compound).map(([from, to]) => from.lerp(to, 0.5));
    expect(middles.every((middle) => compound.contains(middle))).toBe(true);
    expect(middles.length > 0).toBe(
      compound.raycast(start, end.subtract(start), { maxDistance: start.distanceTo(end) }) !== null,
    );
  });
});

describe('movers', () => {
  it('a top-down body plays alike among a compound and among its parts, and ends in no wall', () => {
    law(
      150,
      [cases],
      ({ compound, other, delta, turn, random }) => {
        const body = pick(random, [other, anyCompound(random, 2)]).translate(delta.scale(-1));
        const velocity = pick(random, [undefined, anyDirection(random)]);
        const options = { turn: pick(random, [0, turn / 8]), dt: 1 };
        const [one, many] = [[compound], partsOf(compound)].map((shapes) =>
          moveAndSlide(body, delta, Scene.of(shapes.map((shape) => ({ shape, velocity }))), options),
        );
        if (many.trapped) return SKIPPED;
        expectPoint(one.moved, ...xy(many.moved), 3);
        expect(isInside(one.shape, compound)).toBe(false);
      },
      { keeps: 0.7 },
    );
  });

  it('a platformer plays alike on tiles and on one compound of them', () => {
    law(25, [drawn(anyPlatformLevel)], (level) => {
      const isTile = (item) => item instanceof Polygon && !item.isInsideOut;
      const scenes = [
        level.tiled,
        [...level.tiled.filter((item) => !isTile(item)), new Compound(level.tiled.filter(isTile))],
      ].map((items) => Scene.of(items));
      const mover = new Platformer({ ...level.options, up: '+y' });
      let [state, input] = [mover.spawn(level.body), {}];
      for (let frame = 0; frame < 150; frame++) {
        input = frame % 15 === 0 ? level.anyInput() : { ...input, jump: 0, drop: false };
        const [tiled, joined] = scenes.map((scene) => mover.step(state, input, scene, { dt: level.dt }));
        expectPoint(joined.moved, ...xy(tiled.moved), 3);
        expect(joined.state.onFloor).toBe(tiled.state.onFloor);
        ({ state } = tiled);
      }
    });
  });

  it('a ball rolls along a chain of capsules as it does along one', () => {
    law(
      30,
      [drawn((random) => [Vec2.fromAngle(random(-0.6, 0.6)), random(0.3, 7), random(0.5, 4)])],
      ([way, link, run]) => {
        const chain = new Compound(
          list(
            Math.ceil(220 / link),
            (i) => new Capsule(way.scale(i * link - 20), way.scale((i + 1) * link - 20), 0.5),
          ),
        );
        const mover = new Platformer({ up: '+y' });
        const [one, many] = [new Capsule(way.scale(-20), way.scale(200), 0.5), chain].map((ground) => {
          let state = mover.spawn(new Circle([0, 6], 3));
          let ball = new Circle([0, 6], 3);
          for (let count = 0; count < 30; count++) {
            ({ state } = mover.step(state, { run }, Scene.of([ground])));
            ball = moveAndSlide(ball, [run, -4], Scene.of([ground])).shape;
          }
          return [state.shape.center, ball.center];
        });
        one.forEach((center, i) => expectPoint(many[i], ...xy(center), 3));
      },
    );
  });
});
