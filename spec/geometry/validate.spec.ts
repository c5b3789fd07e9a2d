import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import { findFlaw } from '../../src/geometry/validate/crossings.js';
import { encloses, isClockwise, reversed } from '../../src/geometry/ring.js';
import { SortedList } from '../../src/spatial/sorted-list.js';
import {
  cross,
  distanceToEdge,
  distanceToRings,
  edgesCross,
  edgesOf,
  holds,
  minus,
  plainSolid,
  pointsOf,
  signedArea,
} from '../oracles/geometry.js';
import { pick, seeded, whole } from '../support/random.js';
import { drawn, gridConvex, gridSkyline, law, list } from '../support/shapes.js';

const gridPoints = (random) => list(whole(random, 3, 8), () => [whole(random, 0, 4), whole(random, 0, 4)]);

function isSimple(ring) {
  const edges = edgesOf(ring);
  const touches = (edge, point) =>
    cross(minus(edge[1], edge[0]), minus(point, edge[0])) === 0 && distanceToEdge(edge, point) < 1e-9;
  return edges.every(
    (edge, i) =>
      edges.every((other) => !edgesCross(edge, other)) &&
      ring.every((point, j) => j === i || j === (i + 1) % ring.length || !touches(edge, point)),
  );
}

it('accepts exactly the loops that a check of all pairs finds simple', () => {
  law(8000, [drawn(gridPoints)], (points) => {
    const ring = points.filter((point, i) => point.join() !== points.at(i - 1).join());
    if (ring.length < 3 || !isSimple(ring))
      return expect(() => new Polygon(points)).toThrow(/itself|line|distinct/);
    const polygon = new Polygon(points);
    expect(polygon.isInsideOut).toBe(signedArea(ring) < 0);
    const turns = edgesOf(edgesOf(ring)).map(
      ([[a, b], [, c]]) => cross(minus(b, a), minus(c, b)) * signedArea(ring),
    );
    expect(polygon.isConvex).toBe(turns.every((turn) => turn >= 0));
  });
});

it('finds one bent tooth among thousands', () => {
  const teeth = list(3000, (i) => [
    [50, 2 * i],
    [50, 2 * i + 1],
    [1, 2 * i + 1],
    [1, 2 * i + 2],
  ]).flat();
  expect(new Polygon([[0, 0], ...teeth, [0, 6000]]).vertices).toHaveLength(12002);
  teeth[8001] = [49, 4002.5];
  expect(() => new Polygon([[0, 0], ...teeth, [0, 6000]])).toThrow(/crosses itself at \(\d+\.?\d*, 4002\)/);
});

it('finds a ring that touches itself where another ring touches it too', () => {
  const pinched = [-4, 0, 4, 0, 4, 4, 0, 0, -4, 4];
  const wedge = [0, 0, -1, -4, 1, -4];
  for (const rings of [
    [pinched, wedge],
    [wedge, pinched],
  ]) {
    const ring = rings.indexOf(pinched);
    expect(findFlaw(rings)).toMatchObject({ kind: 'touches', x: 0, y: 0, a: { ring }, b: { ring } });
  }
});

it('a ring encloses the points that winding says, either way round, and knows those that are on it', () => {
  law(200, [drawn((random) => pick(random, [gridConvex, gridSkyline])(random))], (shape) => {
    const ring = pointsOf(shape).flat();
    const points = list(15 * 15, (i) => [(i % 15) - 7, Math.floor(i / 15) - 7]);
    const expected = points.map((point) =>
      distanceToRings([pointsOf(shape)], point) < 1e-9 ? null : holds(plainSolid(shape), point),
    );
    for (const way of [ring, reversed(ring)])
      expect(points.map(([x, y]) => encloses(way, x, y))).toEqual(expected);
    expect([ring, reversed(ring)].map(isClockwise)).toEqual([false, true]);
  });
});

it('a hull has just the points that lie beyond all the others in some direction', () => {
  const directions = list(17 * 17, (i) => [(i % 17) - 8, Math.floor(i / 17) - 8]);
  law(600, [drawn((random) => [[1, 1], [3, 2], ...gridPoints(random), [2, 3]])], (points) => {
    const distinct = [...new Map(points.map((point) => [point.join(), point])).values()];
    const corners = distinct.filter((point) =>
      directions.some((way) =>
        distinct.every((other) => other === point || cross(way, minus(point, other)) > 0),
      ),
    );
    expect(pointsOf(Polygon.hull(points)).sort()).toEqual(corners.sort());
  });
});

it('a sorted list has the neighbours that a plain array has, while it grows and empties', () => {
  const [random, sorted] = [seeded(3), new SortedList()];
  let plain = [];
  for (let step = 0; step < 5000; step++) {
    const key = step % 9 ? whole(random, 0, 300) : 150;
    sorted.seek((entry) => entry < key);
    expect(sorted.previous).toBe(plain.findLast((entry) => entry < key));
    expect(sorted.next).toBe(plain.find((entry) => entry >= key));
    if (step < 2500) {
      sorted.insert(key);
      plain = [...plain, key].sort((a, b) => a - b);
      expect(sorted.previous).toBe(key);
    } else {
      while (sorted.next === key) sorted.removeNext();
      plain = plain.filter((entry) => entry !== key);
      expect(sorted.next).toBe(plain.find((entry) => entry > key));
    }
  }
});
