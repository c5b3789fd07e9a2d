import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import { BoxTree } from '../../src/loop/box-tree.js';
import { SortedList } from '../../src/loop/sorted-list.js';
import { cross, distanceToEdge, edgesCross, edgesOf, minus, signedArea } from '../oracles/geometry.js';
import { pick, seeded, whole } from '../support/random.js';
import { anyShape, drawn, freeStar, law, list } from '../support/shapes.js';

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
  law(
    8000,
    [drawn((random) => list(whole(random, 3, 8), () => [whole(random, 0, 4), whole(random, 0, 4)]))],
    (points) => {
      const ring = points.filter((point, i) => point.join() !== points.at(i - 1).join());
      if (ring.length < 3 || !isSimple(ring))
        return expect(() => new Polygon(points)).toThrow(/itself|line|distinct/);
      const polygon = new Polygon(points);
      expect(polygon.isInsideOut).toBe(signedArea(ring) < 0);
      const turns = edgesOf(edgesOf(ring)).map(
        ([[a, b], [, c]]) => cross(minus(b, a), minus(c, b)) * signedArea(ring),
      );
      expect(polygon.isConvex).toBe(turns.every((turn) => turn >= 0));
    },
  );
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

it('cuts a solid into convex pieces that add up to it', () => {
  const shapes = (random) =>
    pick(random, [
      anyShape(random, 8),
      freeStar(random, 5, 150),
      Polygon.regular(whole(random, 129, 400), 5),
    ]);
  law(300, [drawn(shapes)], (polygon) => {
    const rings = polygon.figure
      .pieces(false)
      .loops.map(({ edges }) => list(edges.length / 4, (i) => edges.slice(4 * i, 4 * i + 2)));
    expect(rings.reduce((sum, ring) => sum + signedArea(ring), 0)).toBeCloseTo(polygon.area, 9);
    const turns = rings.flatMap((ring) =>
      edgesOf(edgesOf(ring)).map(([[a, b], [, c]]) => cross(minus(b, a), minus(c, b))),
    );
    expect(Math.min(...turns)).toBeGreaterThan(-1e-9);
  });
});

it('a box tree finds what a plain loop finds, among outliers, giants and twins', () => {
  law(60, [drawn((random) => random)], (random) => {
    const anyBox = () => {
      const [minX, minY] = pick(random, [
        [random(0, 50), random(0, 50)],
        [random(0, 50), random(0, 50)],
        [7, 7],
        [random(0, 1e9), 0],
      ]);
      const size = pick(random, [0, 1, 1, 1, 40]);
      return { minX, minY, maxX: minX + size, maxY: minY + size };
    };
    const boxes = list(whole(random, 1, 400), anyBox);
    const tree = BoxTree.of(boxes);
    for (const { minX, minY, maxX, maxY } of list(10, anyBox)) {
      const expected = boxes.flatMap((b, i) =>
        b.minX <= maxX && b.maxX >= minX && b.minY <= maxY && b.maxY >= minY ? [i] : [],
      );
      expect(tree.search(minX, minY, maxX, maxY).sort((a, b) => a - b)).toEqual(expected);
    }
  });
});

it('a sorted list behaves as an array while it grows past a block and empties', () => {
  const [random, sorted, plain] = [seeded(3), new SortedList(), []];
  for (let step = 0; step < 9000; step++) {
    const key = random();
    sorted.seek((entry) => entry < key);
    let at = plain.filter((entry) => entry < key).length;
    if (step < 3000) {
      sorted.insert(key);
      plain.splice(at++, 0, key);
    } else if (at < plain.length) {
      sorted.removeNext();
      plain.splice(at, 1);
    }
    expect([sorted.previous, sorted.next]).toEqual([plain[at - 1], plain[at]]);
  }
});
