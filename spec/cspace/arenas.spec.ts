// The kernels for arenas and for convex pairs, beside the general path: the whole result is the same.
import { Capsule, Circle, Polygon, Vec2 } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { only } from '../../src/cspace/colliders.js';
import { pickFace } from '../../src/cspace/face-rule.js';
import { arenaPush } from '../../src/cspace/fast-path/convex-arena.js';
import { nearestFree } from '../../src/cspace/nearest-free/cell-search.js';
import { obstacleOf } from '../../src/cspace/obstacle/obstacle-of.js';
import { fieldOf, overlapsAny } from '../../src/cspace/overlap.js';
import { traversePieces, visitorAt } from '../../src/cspace/pairs.js';
import { noiseOf } from '../../src/geometry/placed.js';
import { pick, whole } from '../support/random.js';
import {
  anyDirection,
  anyPair,
  anyShape,
  AS_DRAWN,
  convexPair,
  drawn,
  freeConvex,
  gridConvex,
  law,
  roundShape,
  SKIPPED,
  userFrame,
} from '../support/shapes.js';

/** A subject in a corner of an arena, at a wall, or in an exact fit. The arena may have collinear edges, and be far out. */
function inArena(random) {
  const frame = random() < 0.5 ? userFrame(random) : AS_DRAWN;
  const size = whole(random, 2, 5);
  const flat = () =>
    frame.shape(
      pick(random, [
        Polygon.rectangle(-size, -size, 2 * size, 2 * size),
        Polygon.solid([-4, -3, 0, -3, 4, -3, 4, 0, 4, 3, -4, 3]),
        Polygon.regular(whole(random, 3, 64), 6),
        gridConvex(random).scale(3, [0, 0]),
        freeConvex(random, 7),
      ]),
    );
  const arena = pick(random, [
    () => flat().negate(),
    () => flat().negate(),
    () => flat().negate().inflate(0.01),
    () => new Circle(frame.point([0, 0]), size).negate(),
    () => new Capsule(frame.point([-2, 0]), frame.point([2, 0]), size).negate(),
  ])();
  const body = pick(random, [
    () => frame.shape(Polygon.rectangle(-1, -size, 2, 2 * size)),
    () => frame.shape(gridConvex(random, 2)),
    () => anyShape(random, 2).translate(frame.point([0, 0])),
    () => roundShape(random, 2).translate(frame.point([0, 0])),
  ])();
  const shift = () => pick(random, [0, whole(random, -5, 5), random(-5, 5)]);
  const hair = () => pick(random, [0, 0, 3e-5, -7e-5]);
  return [body.translate(frame.direction([shift(), shift()])).translate([hair(), hair()]), arena];
}

const slopAt = (subject) => 1e-9 + 100 * noiseOf(subject);

it('the way into a convex arena is the one that the search finds', () => {
  const kinds = { clear: 0, face: 0, corner: 0, search: 0 };
  law(6000, [drawn(inArena)], ([subject, arena]) => {
    const [fast, general] = [subject.separation(arena), Scene.of([arena]).separation(subject)];
    expect(subject.overlaps(arena)).toBe(overlapsAny(subject, only(arena)));
    expect(fast?.trapped).toBe(general?.trapped);
    const push = arena.figure.isConvex ? arenaPush(subject, arena) : undefined;
    kinds[push === undefined ? 'search' : push === null ? 'clear' : push.vector ? 'corner' : 'face']++;
    if (!fast) return;
    expect(fast.vector.distanceTo(general.vector)).toBeLessThan(slopAt(subject));
    expect(fast.edge).toEqual(general.edge);
  });
  expect(Math.min(...Object.values(kinds))).toBeGreaterThan(0.03 * kinds.face);
});

it('collide and escape name the face that the rule picks', () => {
  const check = ([subject, arena]) => {
    if (!arena.isConvex) return SKIPPED;
    const found = subject.collide(arena);
    const face = overlapsAny(subject, only(arena)) ? pickFace(subject, arena) : null;
    expect(found && [found.depth, found.normal, found.edge, found.trapped]).toEqual(
      face && [face.depth, face.normal, arena.edgeAt(face.index), false],
    );
    const escape = subject.escape(arena.negate());
    expect(escape && [escape.vector, escape.edge.reverse()]).toEqual(found && [found.vector, found.edge]);
  };
  law(6000, [drawn(inArena)], check, { keeps: 0.3 });
});

it('the broad phase keeps every wall that is within reach', () => {
  law(3000, [drawn(inArena), drawn(anyDirection)], ([subject, arena], [x, y]) => {
    const depthsWithin = (limit) => {
      const depths = [];
      const visit = (pair) => depths.push(obstacleOf(pair).depthAt(x, y));
      traversePieces(subject, only(arena), visitorAt(x, y, limit, visit));
      return depths.filter((depth) => depth > -0.5);
    };
    expect(depthsWithin(0.5)).toEqual(depthsWithin(Infinity));
  });
});

it('a way out that needs no search is the one that the search finds', () => {
  const check = ([subject, collider]) => {
    const field = fieldOf(subject, only(collider));
    const first = field(0, 0, 1e-4, 2e-4);
    const found = Scene.of([collider]).separation(subject);
    if (!first?.obstacle.nearestExit() || found.trapped) return SKIPPED;
    const limits = { noise: noiseOf(subject), allowance: 0, maxDistance: 1e3, up: 1, maxTries: Infinity };
    const { depth, nx, ny } = first.obstacle.nearestExit();
    if (
      found.vector.distanceTo([depth * nx, depth * ny]) > 0 ||
      field(depth * nx, depth * ny, limits.noise, 1)
    )
      return SKIPPED;
    expect(found.vector.distanceTo(nearestFree(field, first.obstacle, limits))).toBeLessThan(slopAt(subject));
  };
  law(4000, [drawn(anyPair)], check, { keeps: 0.08 });
});

it('two convex shapes part along a direction as any two do', () => {
  law(
    3000,
    [drawn(convexPair), drawn(anyDirection), drawn((random) => pick(random, [0, 0.5]))],
    ([core, b], way, radius) => {
      const a = core.inflate(radius);
      const distance = a.separationAlong(b, way);
      expect(distance).toBeCloseTo(Scene.of([b]).separationAlong(a, way), 9);
      expect(a.translate(Vec2.from(way).normalize().scale(distance)).overlaps(b)).toBe(false);
    },
  );
});
