// The tuned inner loops of the queries, each beside its slow twin.
import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import { Arc, Line } from '../../src/cspace/curves.js';
import { minkowskiSides } from '../../src/cspace/obstacle/minkowski.js';
import { CellSplit } from '../../src/cspace/nearest-free/cell-split.js';
import { clipCell, INSIDE, nearestOnLine, OUTSIDE, pruned } from '../../src/cspace/nearest-free/cell.js';
import { obstacleOf } from '../../src/cspace/obstacle/obstacle-of.js';
import { PiecePair } from '../../src/cspace/piece-pair.js';
import { traversePieces } from '../../src/cspace/pairs.js';
import { only } from '../../src/cspace/colliders.js';
import { distanceOutside, distanceTo, timeToBox } from '../../src/spatial/box-distance.js';
import { dot, minus, plainShape, plus, pointsOf, signedDistance } from '../oracles/geometry.js';
import { xy } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import { drawn, freeConvex, freeStar, gridConvex, law, list } from '../support/shapes.js';

const source = drawn((random) => random);
const groupsOf = (size, flat) => list(flat.length / size, (i) => flat.slice(size * i, size * (i + 1)));
const cornersOf = (piece, { offsetX, offsetY }) =>
  groupsOf(4, piece.edges).map((edge) => plus(edge, [offsetX, offsetY]));
const lineAt = (angle, c) => [Math.cos(angle), Math.sin(angle), c];
const NEEDLE = new Polygon([0, 0, 4, 0, 2, 1e-15]);

it('a Minkowski difference is bounded by the normals of both pieces, each at the furthest difference of corners', () => {
  law(3000, [source], (random) => {
    const make = pick(random, [
      freeConvex,
      gridConvex,
      () => NEEDLE.rotate(pick(random, [0, 0.5, 1, 1.5, 0.3, 1.3]) * Math.PI),
    ]);
    const [a, b] = [make(random), make(random)];
    const [own, other] = [a, b].map(({ figure }) =>
      pick(random, [figure, pick(random, figure.edgePieces.pieces)]),
    );
    const differences = cornersOf(other, b).flatMap((q) => cornersOf(own, a).map((p) => minus(q, p)));
    const support = (normal) => Math.max(...differences.map((difference) => dot(normal, difference)));
    const normals = [
      ...groupsOf(4, own.edges).map(([, , nx, ny]) => [-nx, -ny]),
      ...groupsOf(4, other.edges).map((edge) => edge.slice(2)),
    ];
    const pair = new PiecePair(a, own, b, other, 0);
    const sides = minkowskiSides(pair, null);
    for (const side of groupsOf(4, sides))
      expect(dot(side, side.slice(2))).toBeCloseTo(support(side.slice(2)), 9);

    const [x, y] = [random(-4, 4), random(-4, 4)];
    const depth = Math.min(...normals.map((normal) => support(normal) - dot(normal, [x, y])));
    if (depth > 0) expect(obstacleOf(pair).depthAt(x, y)).toBeCloseTo(depth, 9);
    expect(minkowskiSides(pair, { x, y, depth: depth - 1e-6 })).toEqual(sides);
    expect(minkowskiSides(pair, { x, y, depth: depth + 1e-6 })).toBeNull();
  });
});

/** An obstacle, flat or round, and the same set as a hull of differences. */
function anyObstacle(random) {
  const [a, b] = [freeConvex(random, 2), freeConvex(random, 2)];
  const radius = pick(random, [0, random(0.1, 2)]);
  const hull = Polygon.hull(pointsOf(b).flatMap((q) => pointsOf(a).map((p) => minus(q, p))));
  const [round, plain] = [a.inflate(radius), plainShape(hull.inflate(radius))];
  return {
    obstacle: obstacleOf(PiecePair.ofWhole(round, b)),
    depthAt: (point) => -signedDistance(plain, point),
  };
}

it('the depth in an obstacle is the signed distance from its boundary, on which all its spans lie', () => {
  law(1500, [source], (random) => {
    const { obstacle, depthAt } = anyObstacle(random);
    const point = [random(-8, 8), random(-8, 8)];
    expect(obstacle.depthAt(...point)).toBeCloseTo(depthAt(point), 9);
    const spans = obstacle.boundary();
    spans.forEach(({ curve, from, to }, i) => {
      expect(depthAt(xy(curve.pointAt(random(from, to))))).toBeCloseTo(0, 9);
      const next = spans[(i + 1) % spans.length];
      expect(Math.hypot(...minus(xy(curve.pointAt(to)), xy(next.curve.pointAt(next.from))))).toBeLessThan(
        1e-9,
      );
    });
  });
});

it('an obstacle covers just the points of a line or an arc that are deep enough in it', () => {
  law(1500, [source], (random) => {
    const { obstacle, depthAt } = anyObstacle(random);
    const [x, y, [dx, dy], depth] = [
      random(-5, 5),
      random(-5, 5),
      lineAt(random(0, 7)),
      pick(random, [0, 0.05, 0.5]),
    ];
    const span = pick(random, [
      { curve: new Line(x, y, dx, dy), from: -9, to: 9 },
      { curve: new Arc(x, y, random(0.5, 6), dx, dy, pick(random, [1, -1])), from: 0, to: 1 },
    ]);
    const parts = groupsOf(2, obstacle.cover(span, depth));
    for (const parameter of list(30, () => random(span.from, span.to))) {
      const excess = depthAt(xy(span.curve.pointAt(parameter))) - depth;
      if (Math.abs(excess) > 1e-9)
        expect(parts.some(([from, to]) => from <= parameter && parameter <= to)).toBe(excess > 0);
    }
  });
});

it('a ray enters an obstacle where its depth turns positive, if it gets deep enough in time', () => {
  law(1500, [source], (random) => {
    const { obstacle, depthAt } = anyObstacle(random);
    const [x, y, dx, dy] = list(4, () => random(-6, 6));
    const depthAfter = (time) => depthAt([x + time * dx, y + time * dy]);
    const deepest = Math.max(...list(201, (i) => depthAfter(i / 100)));
    const entry = obstacle.entryTime(x, y, dx, dy, 0.5, 2);
    if (Math.abs(deepest - 0.5) > 0.05) expect(entry < Infinity).toBe(deepest > 0.5);
    if (entry < Infinity) expect(depthAfter(entry)).toBeCloseTo(Math.max(0, depthAfter(0)), 9);
  });
});

const boundsOf = (cell) => (cell ? [cell, ...boundsOf(cell.rest)] : []);
const holds = (cell, point) =>
  boundsOf(cell).every(({ nx, ny, c, side }) => side * (dot([nx, ny], point) - c) >= -1e-9);

/** A cell around a point that is not the origin. */
function anyCell(random, count) {
  const middle = [random(-3, 3), random(-3, 3)];
  return list(count, () => [lineAt(random(0, 7)), pick(random, [OUTSIDE, INSIDE])]).reduce(
    (cell, [[nx, ny], side]) => clipCell(cell, nx, ny, dot([nx, ny], middle) - side * random(0.5, 4), side),
    null,
  );
}

it('the nearest point of a line in a cell is its foot, or where it leaves the cell', () => {
  law(3000, [source], (random) => {
    const [cell, [nx, ny, c]] = [anyCell(random, whole(random, 0, 5)), lineAt(random(0, 7), random(-4, 4))];
    const crossings = boundsOf(cell).map(
      (bound) => (bound.c - c * (bound.nx * nx + bound.ny * ny)) / (bound.ny * nx - bound.nx * ny),
    );
    const [nearest = NaN] = [0, ...crossings]
      .filter((along) => holds(cell, [nx * c - ny * along, ny * c + nx * along]))
      .sort((a, b) => Math.abs(a) - Math.abs(b));
    expect(nearestOnLine(nx, ny, c, cell, 0)).toEqual(
      Number.isNaN(nearest) ? NaN : expect.closeTo(nearest, 6),
    );
  });
});

it.each([
  [[0, 1, 2], OUTSIDE, 0, 0],
  [[0, -1, -2], OUTSIDE, 0, 0],
  [[0, -1, -2], INSIDE, 0, 0],
  [[0, 1, 2], INSIDE, 0, NaN],
  [[0, 1, 1], INSIDE, 0, 0],
  [[0, 1, 1], OUTSIDE, 0, NaN],
  [[0, 1, 1], OUTSIDE, 1, 0],
])(
  'the line %j, beside side %d of y = 2 and with a slop of %d, is nearest at %d',
  (line, side, slop, along) => {
    expect(nearestOnLine(...line, clipCell(null, 0, 1, 2, side), slop)).toBe(along);
  },
);

it('pruning keeps a cell as it is, with only the half-planes that bound it', () => {
  law(200, [source], (random) => {
    const cell = anyCell(random, 40);
    const kept = pruned(cell, 0, 1e-9);
    const points = list(60, () => [random(-5, 5), random(-5, 5)]);
    expect(points.map((point) => holds(kept, point))).toEqual(points.map((point) => holds(cell, point)));
    for (const bound of boundsOf(kept)) {
      const others = boundsOf(kept).reduce(
        (rest, other) => (other === bound ? rest : clipCell(rest, other.nx, other.ny, other.c, other.side)),
        null,
      );
      expect(nearestOnLine(bound.nx, bound.ny, bound.c, others, 1e-9)).not.toBeNaN();
    }
  });
});

it('a split gives the subcell of every face once, nearest first', () => {
  law(200, [source], (random) => {
    const lines = list(whole(random, 1, 9), () => lineAt(random(0, 7), random(0, 9)));
    const split = new CellSplit(
      null,
      lines.flatMap(([nx, ny, c]) => [c * nx, c * ny, nx, ny]),
      0,
    );
    const distances = [];
    for (; split.bound < Infinity; split.postpone(Infinity)) distances.push(split.bound);
    expect(distances).toEqual(
      lines
        .map(([, , c]) => c)
        .sort((a, b) => a - b)
        .map((c) => expect.closeTo(c, 12)),
    );
  });
});

it('boxes are bounded by their distance, or by when a ray comes near them', () => {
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

it('a visitor is shown just the pairs of pieces that it bounds within its limit, and indexes spare it the rest', () => {
  law(200, [source], (random) => {
    const [a, b] = list(2, () =>
      pick(random, [freeConvex(random), freeStar(random, 5, 8), freeStar(random, 5, 100)]),
    );
    const [own, others] = [a, b].map(({ figure }) => figure.pieces(false).pieces);
    const [x, y, limit] = [random(-9, 9), random(-9, 9), random(-0.1, 0.3)];
    const [dx, dy] = [b.offsetX - a.offsetX, b.offsetY - a.offsetY];
    const bounds = own.flatMap((p) =>
      others.map((q) =>
        distanceOutside(x - dx, y - dy, q.minX - p.maxX, q.minY - p.maxY, q.maxX - p.minX, q.maxY - p.minY),
      ),
    );
    const shown = [];
    let asked = 0;
    traversePieces(a, only(b), {
      limit,
      lowerBound: (...box) => (asked++, distanceOutside(x, y, ...box)),
      visit: ({ subjectPiece: piece, colliderPiece: other }) =>
        shown.push(own.indexOf(piece) * others.length + others.indexOf(other)),
    });
    expect(shown.sort((i, j) => i - j)).toEqual(bounds.flatMap((bound, i) => (bound <= limit ? [i] : [])));
    if (bounds.length > 1000) expect(asked).toBeLessThan(bounds.length / 4 + 8 * shown.length);
  });
});
