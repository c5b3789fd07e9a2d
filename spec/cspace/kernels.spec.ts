// The tuned inner loops of the queries, each beside its slow twin.
import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import { minkowskiPlanes } from '../../src/cspace/minkowski.js';
import { obstacleOf } from '../../src/cspace/obstacle.js';
import { only } from '../../src/cspace/solids.js';
import { clipCell, isCrowded, nearestOnPlane, pruned } from '../../src/cspace/cell.js';
import { traversePieces } from '../../src/cspace/pairs.js';
import { CellSplit } from '../../src/cspace/cell-split.js';
import { distanceOutside, distanceTo, timeToBox } from '../../src/spatial/box-distance.js';
import { dot, minus, plus } from '../oracles/geometry.js';
import { pick, whole } from '../support/random.js';
import { drawn, freeConvex, freeStar, gridConvex, law, list } from '../support/shapes.js';

const source = drawn((random) => random);
const groupsOf = (size, flat) => list(flat.length / size, (i) => flat.slice(size * i, size * (i + 1)));
const cornersOf = (loop, { offsetX, offsetY }) =>
  groupsOf(4, loop.edges).map((edge) => plus(edge, [offsetX, offsetY]));
const planeAt = (angle, c) => [Math.cos(angle), Math.sin(angle), c];
const NEEDLE = new Polygon([0, 0, 4, 0, 2, 1e-15]);

it('a blocked set is bounded by the normals of both pieces, each at the furthest difference of corners', () => {
  law(3000, [source], (random) => {
    const make = pick(random, [
      freeConvex,
      gridConvex,
      () => NEEDLE.rotate(pick(random, [0, 0.5, 1, 1.5, 0.3, 1.3]) * Math.PI),
    ]);
    const [a, b] = [make(random), make(random)];
    const [own, other] = [a, b].map(({ figure }) =>
      pick(random, [figure, pick(random, figure.sides.pieces)]),
    );
    const differences = cornersOf(other, b).flatMap((q) => cornersOf(own, a).map((p) => minus(q, p)));
    const reachAlong = (normal) => Math.max(...differences.map((difference) => dot(normal, difference)));
    const normals = [
      ...groupsOf(4, own.edges).map(([, , nx, ny]) => [-nx, -ny]),
      ...groupsOf(4, other.edges).map((edge) => edge.slice(2)),
    ];
    const obstacle = obstacleOf(a, own, other, b, 0);
    const { planes } = obstacle;
    for (const plane of groupsOf(3, planes)) expect(plane[2]).toBeCloseTo(reachAlong(plane), 9);

    const [x, y] = [random(-4, 4), random(-4, 4)];
    const depth = Math.min(...normals.map((normal) => reachAlong(normal) - dot(normal, [x, y])));
    expect(obstacle.depthAt(x, y)).toBeCloseTo(depth, 9);
    expect(
      [-1e-6, 1e-6].map((off) => minkowskiPlanes(a, own, other, b, { x, y, depth: depth + off })),
    ).toEqual([planes, null]);
  });
});

it('a ray enters a set where its depth turns positive, if it gets deep enough in time', () => {
  law(1500, [source], (random) => {
    const [a, b] = [freeConvex(random, 2), freeConvex(random, 2)];
    const obstacle = obstacleOf(a, a.figure, b.figure, b, 0);
    const [x, y, dx, dy] = list(4, () => random(-6, 6));
    const depthAt = (time) => obstacle.depthAt(x + time * dx, y + time * dy);
    const deepest = Math.max(...list(201, (i) => depthAt(i / 100)));
    const entry = obstacle.entryTime(x, y, dx, dy, 0.5, 2);
    if (Math.abs(deepest - 0.5) > 0.05) expect(entry < Infinity).toBe(deepest > 0.5);
    if (entry < Infinity) expect(depthAt(entry)).toBeCloseTo(Math.max(0, depthAt(0)), 9);
  });
});

const fencesOf = (cell) => (cell ? [cell, ...fencesOf(cell.rest)] : []);
const holds = (cell, point) =>
  fencesOf(cell).every(({ planes, side }) => side * (dot(planes, point) - planes[2]) >= -1e-9);

/** A cell around a point that is not the origin. */
function anyCell(random, count) {
  const middle = [random(-3, 3), random(-3, 3)];
  return list(count, () => [planeAt(random(0, 7), 0), pick(random, [1, -1])]).reduce(
    (cell, [plane, side]) =>
      clipCell(cell, plane.with(2, dot(plane, middle) - side * random(0.5, 4)), 0, side),
    null,
  );
}

it('the nearest point of a plane in a cell is its foot, or where it crosses a fence', () => {
  law(3000, [source], (random) => {
    const [cell, plane] = [anyCell(random, whole(random, 0, 5)), planeAt(random(0, 7), random(-4, 4))];
    const [nx, ny, c] = plane;
    const crossings = fencesOf(cell).map(
      ({ planes }) => (planes[2] - c * dot(planes, plane)) / dot(planes, [-ny, nx]),
    );
    const [nearest = NaN] = [0, ...crossings]
      .filter((along) => holds(cell, [nx * c - ny * along, ny * c + nx * along]))
      .sort((a, b) => Math.abs(a) - Math.abs(b));
    expect(nearestOnPlane(plane, 0, cell, 0)).toEqual(
      Number.isNaN(nearest) ? NaN : expect.closeTo(nearest, 6),
    );
  });
});

it('a line along a fence is in the cell, unless that fence is a seam which it faces', () => {
  const along = (plane, side, slack = 0) =>
    nearestOnPlane(plane, 0, clipCell(null, [0, 1, 2], 0, side), slack);
  expect([along([0, 1, 2], 1), along([0, -1, -2], 1), along([0, -1, -2], -1), along([0, 1, 2], -1)]).toEqual([
    0,
    0,
    0,
    NaN,
  ]);
  expect([along([0, 1, 1], -1), along([0, 1, 1], 1), along([0, 1, 1], 1, 1)]).toEqual([0, NaN, 0]);
});

it('pruning keeps a cell as it is, with only the fences that bound it', () => {
  law(200, [source], (random) => {
    const cell = anyCell(random, 40);
    const kept = pruned(cell, 0, 1e-9);
    const points = list(60, () => [random(-5, 5), random(-5, 5)]);
    expect(points.map((point) => holds(kept, point))).toEqual(points.map((point) => holds(cell, point)));
    for (const { planes } of fencesOf(kept)) {
      const others = fencesOf(kept).reduce(
        (rest, fence) => (fence.planes === planes ? rest : clipCell(rest, fence.planes, 0, fence.side)),
        null,
      );
      expect(nearestOnPlane(planes, 0, others, 1e-9)).not.toBeNaN();
    }
    expect([isCrowded(cell), isCrowded(anyCell(random, 6))]).toEqual([true, false]);
  });
});

it('a queue of pinwheels gives every vane once, nearest first, and stays shallow', () => {
  law(40, [source], (random) => {
    const sets = list(whole(random, 1, 200), () =>
      list(whole(random, 1, 4), () => planeAt(random(0, 7), random(0, 9))),
    );
    if (random() < 0.5) sets.sort((a, b) => a[0][2] - b[0][2]);
    const spineOf = (wheel) => (wheel ? 1 + spineOf(wheel.right) : 0);
    const distances = [];
    let queue = sets.reduce((rest, planes) => new CellSplit(null, planes.flat(), 0).joining(rest), null);
    for (; queue; queue = queue.requeued()) {
      if (spineOf(queue) > Math.log2(sets.length + 1)) throw new Error('The heap is lopsided.');
      distances.push(queue.bounds[queue.face]);
      queue.bounds[queue.face] = Infinity;
    }
    expect(distances).toEqual(
      sets
        .flat()
        .map(([, , c]) => c)
        .sort((a, b) => a - b),
    );
  });
});

it('boxes are ranked by their distance, or by when a ray comes near them', () => {
  law(4000, [source], (random) => {
    const [x, y, minX, minY] = list(4, () => whole(random, -4, 4));
    const [maxX, maxY, margin] = [
      minX + whole(random, 0, 3),
      minY + whole(random, 0, 3),
      whole(random, 0, 1),
    ];
    const [dx, dy] = list(2, () => whole(random, -2, 2));
    const outside = (px, py) => Math.max(minX - px, px - maxX, minY - py, py - maxY);
    const clamped = (low, high) => Math.min(high, Math.max(low, 0));
    expect(distanceOutside(x, y, minX, minY, maxX, maxY)).toBeCloseTo(outside(x, y), 12);
    expect(distanceTo(minX, minY, maxX, maxY)).toBeCloseTo(
      Math.hypot(clamped(minX, maxX), clamped(minY, maxY)),
      12,
    );
    const first = list(30, (i) => i / 2).find((time) => outside(x + time * dx, y + time * dy) <= margin);
    const grown = [minX - x - margin, minY - y - margin, maxX - x + margin, maxY - y + margin];
    expect(timeToBox(dx, dy, ...grown) + 0).toBe(first ?? Infinity);
  });
});

it('a probe is shown just the pairs of pieces that it ranks within its limit, and indexes spare it the rest', () => {
  law(200, [source], (random) => {
    const [a, b] = list(2, () =>
      pick(random, [freeConvex(random), freeStar(random, 5, 8), freeStar(random, 5, 100)]),
    );
    const [own, others] = [a, b].map(({ figure }) => figure.pieces(false).pieces);
    const [x, y, limit] = [random(-9, 9), random(-9, 9), random(-0.1, 0.3)];
    const [dx, dy] = [b.offsetX - a.offsetX, b.offsetY - a.offsetY];
    const ranks = own.flatMap((p) =>
      others.map((q) =>
        distanceOutside(x - dx, y - dy, q.minX - p.maxX, q.minY - p.maxY, q.maxX - p.minX, q.maxY - p.minY),
      ),
    );
    const shown = [];
    let asked = 0;
    traversePieces(a, only(b), {
      limit,
      lowerBound: (...box) => (asked++, distanceOutside(x, y, ...box)),
      visit: (piece, other) => shown.push(own.indexOf(piece) * others.length + others.indexOf(other)),
    });
    expect(shown.sort((i, j) => i - j)).toEqual(ranks.flatMap((rank, i) => (rank <= limit ? [i] : [])));
    if (ranks.length > 1000) expect(asked).toBeLessThan(ranks.length / 4 + 8 * shown.length);
  });
});
