import { Polygon, Vec2 } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import {
  distanceToEdge,
  edgesCross,
  edgesOf,
  minus,
  norm,
  plainShape,
  plus,
  signedDistance,
  times,
} from '../oracles/geometry.js';
import { endsOf, expectPoint, xy } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import {
  anyDirection,
  anyPair,
  anyPoint,
  drawn,
  law,
  list,
  note,
  userFrame,
  SKIPPED,
} from '../support/shapes.js';

/** From anywhere, from a vertex or from an edge, perhaps a hair off; any way, along an edge or at a vertex. */
function anyRay(random, plain, frame) {
  const [start, end] = pick(random, plain.rings.flatMap(edgesOf));
  const hair = () => pick(random, [0, 0, 0, 3e-7, -3e-7, 2e-5, -2e-5]);
  const origin = plus(pick(random, [frame.point(anyPoint(random)), start, times(plus(start, end), 0.5)]), [
    hair(),
    hair(),
  ]);
  const target = pick(random, plain.rings.flat());
  const ways = [
    frame.direction(anyDirection(random)),
    minus(end, start),
    minus(start, end),
    minus(target, origin),
  ];
  return [
    origin,
    pick(
      random,
      ways.filter((way) => norm(way) > 1e-3),
    ),
  ];
}

/** Checks a hit against the depth of points along the ray, and along two lines just beside it. */
function expectRight(hit, plain, origin, direction, { digits }) {
  note(origin, direction, hit, plain);
  const unit = xy(Vec2.from(direction).normalize());
  const noise = 10 ** -digits;
  const pointAt = (along, beside) =>
    plus(origin, plus(times(unit, along), times([-unit[1], unit[0]], beside)));
  const depthAt = (along, beside = 0) => -signedDistance(plain, pointAt(along, beside));
  // Where the grown sides of a slot meet, they leave a seam. A point in it is inside, though it is near both.
  const isInSeam =
    plain.radius > 0 &&
    depthAt(0) < 5e-5 &&
    list(32, (i) => Vec2.fromAngle((i * Math.PI) / 16).scale(1e-3)).every(
      ({ x, y }) => depthAt(x, y) > -5e-5,
    );
  if (!isInSeam && Math.abs(depthAt(0) - 5e-5) > 2.5e-5)
    expect(hit?.startsInside ?? false).toBe(depthAt(0) > 5e-5);
  if (hit?.startsInside) return expect(hit.distance).toBe(0);
  expect(Math.max(...list(60, (i) => depthAt(((hit?.distance ?? 30) * i) / 59)))).toBeLessThan(1e-4);
  if (!hit) return;
  expect(Math.abs(depthAt(hit.distance))).toBeLessThan(1e-4);
  // Going on, lines on both sides of it meet the solid before it is in the open again.
  const beyond = [hit.distance - 1e-3, ...list(140, (i) => hit.distance + 1e-6 * 1.15 ** i)];
  const open = beyond.findIndex((along, i) => i > 0 && depthAt(along) < -2e-4);
  const samples = open < 0 ? beyond : beyond.slice(0, open + 1);
  for (const beside of [-4e-5, 4e-5]) {
    const line = [pointAt(samples[0], beside), pointAt(samples.at(-1), beside)];
    const isMet =
      samples.some((along) => depthAt(along, beside) > -noise) ||
      plain.rings.flatMap(edgesOf).some((edge) => edgesCross(edge, line));
    expect(isMet).toBe(true);
  }
  // No face stands against a ray that comes along a tangent, or that starts in a crack and runs along it.
  expect(hit.normal.dot(unit)).toBeLessThan(plain.radius > 0 ? 1e-7 : hit.distance === 0 ? 1e-14 : 0);
  if (plain.radius > 0) return expect(hit.edge).toBeNull();
  expectPoint(hit.normal, ...xy(hit.edge.normal), Math.min(digits, 9) - (digits < 9 ? 2 : 0));
  expect(distanceToEdge(endsOf(hit.edge), xy(hit.point))).toBeLessThan(3e-4);
}

it('a ray is never deeper than the quantum before its hit, and has no way round the solid after it', () => {
  law(6000, [drawn(anyPair), drawn((random) => random)], ([, solid, frame], random) => {
    const plain = plainShape(solid);
    const [origin, direction] = anyRay(random, plain, frame);
    expectRight(solid.raycast(origin, direction), plain, origin, direction, frame);
  });
});

it('a ray that crosses an edge well away from its ends hits exactly there', () => {
  law(
    2000,
    [drawn(anyPair), drawn((random) => random)],
    ([, solid, frame], random) => {
      const plain = plainShape(solid);
      const origin = frame.point([random(-8, 8), random(-8, 8)]);
      const way = xy(Vec2.fromAngle(random(0, 7)));
      note(origin, way);
      // The oracle alone decides which cases count, so that a ray which passes through a solid fails.
      const depthAt = (along) => -signedDistance(plain, plus(origin, times(way, along)));
      let along = 0;
      for (let step = 0; step < 300 && along < 100 && depthAt(along) < -1e-6; step++) along -= depthAt(along);
      const isNearVertex = (vertex) => norm(minus(vertex, plus(origin, times(way, along)))) < 0.01;
      if (
        along === 0 ||
        depthAt(along) < -1e-6 ||
        depthAt(along + 4e-3) < 2e-4 ||
        plain.rings.flat().some(isNearVertex)
      )
        return SKIPPED;
      const hit = solid.raycast(origin, way);
      expect(hit.distance).toBeCloseTo(along, 4);
      expect(Math.abs(signedDistance(plain, xy(hit.point)))).toBeLessThan(10 ** -frame.digits);
    },
    { keeps: 0.18 },
  );
});

it('a ray among rounded tiles is stopped as it is by their outline', () => {
  law(2500, [drawn((random) => random)], (random) => {
    const frame = userFrame(random);
    const heights = list(whole(random, 2, 5), () => whole(random, 1, 4));
    const tiles = heights.flatMap((height, x) =>
      list(height, (y) => frame.shape(Polygon.rectangle(x, y, 1, 1))),
    );
    // Every corner of a tile on the outline is a vertex of it, so both are rounded alike.
    const wall = (x, from, to) => list(Math.abs(to - from) + 1, (i) => [x, from + i * Math.sign(to - from)]);
    const skyline = [0, ...heights].flatMap((height, x) => wall(x, height, heights[x] ?? 0));
    const bottom = list(heights.length - 1, (i) => [heights.length - 1 - i, 0]);
    const plain = plainShape(frame.shape(Polygon.solid([...skyline, ...bottom])));
    const [origin, direction] = anyRay(
      random,
      { rings: tiles.map((tile) => plainShape(tile).rings[0]) },
      frame,
    );
    expectRight(Scene.of(tiles).raycast(origin, direction)?.hit ?? null, plain, origin, direction, frame);
  });
});
