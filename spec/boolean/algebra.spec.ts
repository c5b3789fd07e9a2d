import { Polygon, Region } from 'polygon-algebra';
import {
  difference,
  intersection,
  minkowskiSum,
  offset,
  repair,
  simplify,
  stroke,
  union,
  xor,
} from 'polygon-algebra/boolean';
import { Scene } from 'polygon-algebra/scene';
import { describe, expect, it } from 'vitest';
import {
  distanceToEdge,
  distanceToRings,
  edgesOf,
  holds,
  isInside,
  plainSolid,
  pointsOf,
  windingAround,
} from '../oracles/geometry.js';
import { shortestWay } from '../oracles/shortest-way.js';
import { box, expectPoint, expectRefusal, square, viaJSON } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import {
  anyShape,
  collinearShape,
  drawn,
  freeStar,
  gridConvex,
  gridRegion,
  gridSkyline,
  law,
  list,
} from '../support/shapes.js';
import { expectValid } from '../support/validity.js';

/** Two solids: on a grid, all but coincident, or unrelated; at times inside-out or with many loops. */
function operands(random) {
  const grid = () => pick(random, [gridConvex, gridSkyline])(random, 4);
  const hair = () => random(-1, 1) * pick(random, [1e-7, 1e-6, 3e-6, 1e-5]);
  const first = anyShape(random, 5);
  const turn = random(0, 7);
  const pair = pick(random, [
    () => [grid(), grid()],
    () => [grid().rotate(turn, [0, 0]), grid().rotate(turn, [0, 0])],
    () => [first, first.rotate(hair()).translate([hair(), hair()])],
    () => [first, anyShape(random, 5)],
    () => [xor(grid(), grid()), xor(first, grid())],
  ])();
  return pair.map((solid) => (random() < 0.3 ? solid.negate() : solid));
}

const samples = drawn((random) => list(25, () => [random(-8, 8), random(-8, 8)]));
const boundedArea = (region) => (region.isBounded ? region.area : -region.negate().area);
const signedDistance = (solid, point) => (holds(solid, point) ? -1 : 1) * distanceToRings(solid.rings, point);

describe('laws', () => {
  it('a point is in the result as logic says, and the result is valid', () => {
    law(1200, [drawn(operands), samples], ([a, b], points) => {
      const [plainA, plainB] = [a, b].map(plainSolid);
      const far = points.filter((point) => distanceToRings([...plainA.rings, ...plainB.rings], point) > 1e-4);
      for (const [operation, logic] of [
        [union, (p, q) => p || q],
        [intersection, (p, q) => p && q],
        [difference, (p, q) => p && !q],
        [xor, (p, q) => p !== q],
      ]) {
        const result = operation(a, b);
        const plain = expectValid(result);
        expect(far.map((point) => holds(plain, point))).toEqual(
          far.map((point) => logic(holds(plainA, point), holds(plainB, point))),
        );
      }
    });
  });

  it('De Morgan, complements, and area by inclusion and exclusion', () => {
    law(600, [drawn(operands)], ([a, b]) => {
      expect(union(a, b).negate().equals(intersection(a.negate(), b.negate()))).toBe(true);
      expect(
        [
          union(a, a.negate()),
          intersection(a, a.negate()),
          xor(a, a),
          difference(a, Region.ALL),
          union(a, Region.ALL),
        ].map(String),
      ).toEqual(['ALL', 'EMPTY', 'EMPTY', 'EMPTY', 'ALL'].map((name) => `Region.${name}`));
      expect(boundedArea(union(a, b)) + boundedArea(intersection(a, b))).toBeCloseTo(
        boundedArea(union(a)) + boundedArea(union(b)),
        3,
      );
    });
  });

  it('many operands give what two at a time give', () => {
    law(
      60,
      [
        drawn((random) =>
          list(12, () => operands(random))
            .flat()
            .map((solid) =>
              (solid.negate().contains([99, 99]) || random() < 0.2 ? solid : solid.negate()).translate([
                whole(random, -9, 9),
                0,
              ]),
            ),
        ),
      ],
      (solids) => {
        expectValid(union(solids));
        expect(boundedArea(union(solids))).toBeCloseTo(
          boundedArea(solids.reduce((sum, solid) => union(sum, solid))),
          2,
        );
      },
    );
  });

  it('an offset agrees with distance', () => {
    law(
      500,
      [drawn(operands), samples, drawn((random) => pick(random, [random(-3, 3), whole(random, -2, 2) / 2]))],
      ([a], points, distance) => {
        const [solid, result] = [plainSolid(a), expectValid(offset(a, distance, { tolerance: 0.002 }))];
        const clear = points.filter((point) => Math.abs(signedDistance(solid, point) - distance) > 0.0021);
        expect(clear.map((point) => holds(result, point))).toEqual(
          clear.map((point) => signedDistance(solid, point) < distance),
        );
        for (const join of ['miter', 'bevel']) expectValid(offset(a, distance, { join }));
      },
    );
  });

  it('a subject overlaps a solid when the origin is in their Minkowski difference, and the way out is as long', () => {
    law(
      300,
      [
        drawn(operands),
        drawn((random) => pick(random, [anyShape, collinearShape, gridRegion])(random, 2)),
        samples,
      ],
      ([solid], subject, moves) => {
        const blocked = expectValid(minkowskiSum(solid, subject.scale(-1, [0, 0])));
        for (const move of moves) {
          const depth = -signedDistance(blocked, move);
          const found = subject.translate(move).separation(solid);
          if (Math.abs(depth) > 1e-3) expect(found !== null).toBe(depth > 0);
          // An exact fit is shorter, and has no area for the sum to keep.
          if (found && !found.trapped) expect(found.depth).toBeLessThan(depth + 1e-3);
        }
      },
    );
  });

  it('a region answers queries as the oracle does, and the same after JSON', () => {
    law(400, [drawn(operands), drawn((random) => anyShape(random, 2))], ([a, b], subject) => {
      const region = difference(a, b).rotate(0.5).scale([-1, 1]);
      const found = subject.separation(region);
      const depth = shortestWay(subject, region);
      if (depth === Infinity) expect(found.trapped).toBe(true);
      else if (found) {
        expect(isInside(subject.keepOut(region), region)).toBe(false);
        expect(found.depth).toBeLessThan(depth + 1e-6);
      } else expect(isInside(subject, region, 1e-3)).toBe(false);
      expect(viaJSON([subject.collide(Region.fromJSON(viaJSON(region)))])).toEqual(viaJSON([found]));
    });
  });

  it('repair fills by the winding number', () => {
    law(
      500,
      [
        drawn((random) =>
          list(2, () =>
            list(whole(random, 3, 9), () =>
              random() < 0.85
                ? [whole(random, -3, 3), whole(random, -3, 3)].map((n) => 2 * n)
                : [random(-7, 7), random(-7, 7)],
            ),
          ),
        ),
        samples,
      ],
      (rings, points) => {
        const far = points.filter((point) => !(distanceToRings(rings, point) < 1e-4));
        for (const [fillRule, fills] of [
          ['nonzero', (n) => n !== 0],
          ['evenodd', (n) => n % 2 !== 0],
        ]) {
          const result = expectValid(repair(rings, { fillRule }));
          expect(far.map((point) => holds(result, point))).toEqual(
            far.map((point) => fills(windingAround(rings, point))),
          );
        }
      },
    );
  });

  it('simplify moves the boundary by no more than its tolerance', () => {
    law(
      200,
      [drawn((random) => [freeStar(random, 7, 60), random(0, 1)]), samples],
      ([shape, tolerance], points) => {
        const result = expectValid(simplify(shape, tolerance));
        const far = points.filter((point) => distanceToRings([pointsOf(shape)], point) > tolerance + 1e-5);
        expect(far.map((point) => holds(result, point))).toEqual(far.map((point) => shape.contains(point)));
      },
    );
    expect(simplify(Polygon.regular(1000, 10).negate(), 0.1).loops[0].vertices.length).toBeLessThan(40);
  });

  it('a stroke holds what is within half its width, short of its ends', () => {
    law(
      300,
      [drawn((random) => list(whole(random, 2, 6), () => [random(-7, 7), random(-7, 7)])), samples],
      (line, points) => {
        const result = expectValid(stroke(line, 1));
        for (const point of points) {
          const distance = Math.min(
            ...edgesOf(line)
              .slice(0, -1)
              .map((edge) => distanceToEdge(edge, point)),
          );
          const isByEnd = [line[0], line.at(-1)].some(([x, y]) => Math.hypot(x - point[0], y - point[1]) < 1);
          if (Math.abs(distance - 0.5) > 0.003 && !isByEnd) expect(holds(result, point)).toBe(distance < 0.5);
        }
      },
    );
    expect(stroke([0, 0, 9, 0, 9, 9, 0, 9, 0, 0], 2).contains([-0.5, -0.5])).toBe(true);
  });

  it('merged tiles give the way out that the scene of those tiles gives', () => {
    law(300, [drawn((random) => ({ random, turn: pick(random, [0, random(0, 7)]) }))], ({ random, turn }) => {
      const tiles = list(49, (i) =>
        square((i % 7) - 3, Math.floor(i / 7) - 3, 1).rotate(turn, [0, 0]),
      ).filter(() => random() < 0.7);
      const subject = pick(random, [
        square(random(-3, 3), random(-3, 3), 1).rotate(turn, [0, 0]),
        anyShape(random, 1),
      ]);
      const merged = union(tiles);
      expectValid(merged);
      const scene = Scene.of(tiles);
      expect(scene.overlaps(subject.keepOut(merged))).toBe(false);
      expect(scene.keepOut(subject).overlaps(merged)).toBe(false);
      expect(subject.separation(merged)?.depth ?? 0).toBeCloseTo(scene.separation(subject)?.depth ?? 0, 9);
    });
  });
});

describe('set operations', () => {
  it('make 32 squares of a chessboard, and a body can sit in any of the others', () => {
    const board = union(
      list(64, (i) => i)
        .filter((i) => (i + (i >> 3)) % 2)
        .map((i) => Polygon.rectangle(i % 8, i >> 3, 1, 1)),
    );
    expectValid(board);
    expect(board.area).toBe(32);
    expect(board.loops.map((loop) => loop.area)).toEqual(list(32, () => 1));
    expectPoint(Polygon.rectangle(3.2, 3.1, 1, 1).separation(board).vector, -0.2, -0.1);
    expectPoint(Polygon.rectangle(4.2, 3.1, 1, 1).separation(board.negate()).vector, -0.2, -0.1);
  });

  it('leave four corners of a turned block of tiles, and keep decimals as they were', () => {
    expect(
      union(list(60, (i) => square(i % 10, Math.floor(i / 10), 1).rotate(0.4, [0, 0]))).loops.map(
        (loop) => loop.vertices.length,
      ),
    ).toEqual([4]);
    expect(pointsOf(union(Polygon.solid([0.1, 0.2, 0.7, 0.3, 0.3, 0.9])).loops[0]).sort()).toEqual([
      [0.1, 0.2],
      [0.3, 0.9],
      [0.7, 0.3],
    ]);
  });

  it('keep a hole that touches its outline, and survive a level spike', () => {
    const [a, b] = [
      Polygon.solid([-2, 0, 2, 2, -2, 3, -7, 0]),
      Polygon.solid([-1, -4, 2, -4, 2, -3, 1, 0, 1, 1, 0, 1, 0, -3, -1, 1]),
    ];
    expect(union(a, b).area).toBeCloseTo(a.area + b.area - 1 / 36, 5);
    expect(repair([[-1, 4, -1, 0, 3, 3, 2, 4, -2, 4]]).area).toBe(9.5);
  });

  it('work at the limit of the coordinates, and refuse to pass it', () => {
    const far = box(1e9 - 10, 1e9, -1e9, -1e9 + 10);
    expect(difference(far, far.translate([-4, 5])).area).toBe(70);
    expectRefusal(() => offset(far, 1), 'out-of-range');
    expectRefusal(() => minkowskiSum(far, far), 'out-of-range');
  });

  it('have identities, joins and clear errors', () => {
    const block = box(0, 10, 0, 10);
    expect(
      [
        union(),
        union([]),
        intersection(),
        offset(block, -6),
        offset(block.negate(), 6),
        minkowskiSum(Region.EMPTY, block),
        minkowskiSum(Region.ALL, block),
      ].map(String),
    ).toEqual(['EMPTY', 'EMPTY', 'ALL', 'EMPTY', 'ALL', 'EMPTY', 'ALL'].map((name) => `Region.${name}`));
    expect(
      ['miter', 'bevel', 'round'].map((join) => offset(block, 1, { join, tolerance: 1e-4 }).area),
    ).toEqual([144, 142, expect.closeTo(140 + Math.PI, 2)]);
    expect(() => union([block, 'rock'])).toThrow(/solids\[1\] must be a Polygon or a Region/);
    for (const operation of [difference, xor])
      expect(() => operation(block, block, block)).toThrow(/takes two solids/);
    expect([block, block, block].reduce((a, b) => xor(a, b)).area).toBe(100);
    expect(() => offset(block, 1, { join: 'square' })).toThrow(/join must be/);
    expect(() => repair([[0, 0, 1, 0, 0, 1]], { fillRule: 'odd' })).toThrow(/fillRule must be/);
    expectRefusal(() => offset(block, NaN), 'not-finite', /distance/);
    expectRefusal(() => offset(block, 1e6, { tolerance: 1e-9 }), 'too-large');
    expectRefusal(() => repair([[0, 0, 1, NaN, 0, 1]]), 'not-finite', /rings\[0\]\[3\]/);
    expectRefusal(() => repair([[0, 0, 1e13, 0, 0, 1]]), 'out-of-range');
    expectRefusal(() => stroke([1, 1, 1, 1], 1), 'degenerate');
    expectRefusal(() => stroke([0, 0, 1, 1], 0), 'out-of-range', /width/);
    expectRefusal(() => minkowskiSum(Polygon.regular(4000, 9), Polygon.regular(4000, 9)), 'too-large');
  });
});
