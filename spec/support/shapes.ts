// Random shapes for the laws. Grid shapes touch, fit exactly and tie; free ones never do. Users'
// shapes are neither: they are grid shapes that have been turned and rounded, so they nearly do.
import { Capsule, Circle, Compound, Polygon, Region, Vec2 } from 'polygon-algebra';
import { difference, union, xor } from 'polygon-algebra/boolean';
import { pick, whole } from './random.js';

export { drawn, law, note, SKIPPED } from './law.js';

export const list = (length, make) => Array.from({ length }, (_, i) => make(i));

/** Turned, perhaps mirrored, scaled and moved. */
export const posed = (random, shape) =>
  shape
    .rotate(random(0, 7))
    .scale([pick(random, [1, -1]) * random(0.6, 1.5), random(0.6, 1.5)])
    .translate([random(-3, 3), random(-3, 3)]);

export const freeConvex = (random, size = 4) =>
  posed(random, Polygon.hull(list(whole(random, 4, 12), () => [random(-size, size), random(-size, size)])));

export function freeStar(random, size = 5, count = whole(random, 5, 10)) {
  const points = list(count, (i) => {
    const [angle, radius] = [((i + random(-0.3, 0.3)) * 2 * Math.PI) / count, size * random(0.3, 1)];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  return posed(random, new Polygon(points));
}

const onGrid = (random, shape) =>
  shape
    .rotate((whole(random, 0, 3) * Math.PI) / 2, [0, 0])
    .translate([whole(random, -2, 2), whole(random, -2, 2)]);

export function gridConvex(random, size = 3) {
  const points = list(whole(random, 0, 4), () => [whole(random, -size, size), whole(random, -size, size)]);
  const [w, h] = [whole(random, 1, size), whole(random, 1, size)];
  return onGrid(
    random,
    points.length === 0 ? Polygon.rectangle(0, 0, w, h) : Polygon.hull([[0, 0], [w, 0], [0, h], ...points]),
  );
}

/** Columns of whole heights, some with sloped tops: slots, steps and collinear vertices. */
export function gridSkyline(random, size = 4) {
  const count = whole(random, 2, size);
  const width = whole(random, 1, 2);
  const tops = list(count, (i) => {
    const height = whole(random, 1, size);
    return [
      [i * width, height],
      [(i + 1) * width, random() < 0.25 ? whole(random, 1, size) : height],
    ];
  });
  const points = [[0, 0], ...tops.flat(), [count * width, 0]];
  return onGrid(random, Polygon.solid(points).translate([-count, -2]));
}

const gridShape = (random, size) => pick(random, [gridConvex, gridSkyline])(random, size);

/** Loops that share vertices and touch each other's edges. */
export function gridRegion(random, size = 4) {
  const outline = Polygon.rectangle(-size, -size, 2 * size, 2 * size);
  const touchingHole = Polygon.solid([-size, pick(random, [size, 0]), -1, -1, 1, 1 - (size > 1 ? 0 : 0.5)]);
  const region = pick(random, [
    () => xor(gridShape(random, size), gridShape(random, size)),
    () => difference(outline, gridConvex(random, 2)),
    () => difference(outline, touchingHole),
  ])();
  return region.loops.length > 0 ? region : new Region([outline]);
}

/** Where shapes stand as they were drawn. `slop` and `digits` say how exact the answers can be there. */
export const AS_DRAWN = {
  toString: () => 'as drawn',
  shape: (shape) => shape,
  point: (point) => point,
  direction: (way) => way,
  slop: 0,
  digits: 9,
};

/** The frame of a pair as it was drawn. Where a set operation has rounded a crossing, fits are no longer exact. */
function withFrame(pair) {
  const vertices = pair
    .flatMap((shape) => (shape.core ?? shape).loops ?? [])
    .flatMap((loop) => loop.vertices);
  const isExact = vertices.every(({ x, y }) => Number.isInteger(1024 * x) && Number.isInteger(1024 * y));
  return [
    ...pair,
    isExact ? AS_DRAWN : { ...AS_DRAWN, toString: () => 'rounded by a set operation', slop: 5e-5 },
  ];
}

const ROUNDINGS = {
  // A grid square stands for ten pixels.
  'to one decimal': (value) => Math.round(value * 100) / 100,
  'to float32': Math.fround,
  'by a set operation': (value) => Math.round(value * 1e6) / 1e6,
  'not at all': (value) => value,
};

/** Coordinates as users have them: turned, of fractional size, perhaps far out, and then rounded. */
export function userFrame(random, { mayBeFar = true } = {}) {
  const rounding = pick(random, Object.keys(ROUNDINGS));
  const turn = pick(random, [0, (whole(random, 1, 89) * Math.PI) / 180, random(0, 7)]);
  const size = rounding === 'to one decimal' ? 1 : pick(random, [1, 1, 0.1, 1 / 3]);
  const reach = mayBeFar ? pick(random, rounding === 'to float32' ? [0, 100] : [0, 100, 1e6, 9.9e8]) : 0;
  const at = [reach * random(0.5, 1), -reach * random(0.5, 1)];
  const direction = (way) => Object.values(Vec2.from(way).rotate(turn).scale(size).toJSON());
  const point = (given) => direction(given).map((value, i) => ROUNDINGS[rounding](value + at[i]));
  const pointsOf = (loop) => loop.vertices.map(point);
  const shape = (solid) => {
    if (solid instanceof Polygon) return new Polygon(pointsOf(solid));
    // Rounding may make loops that touched cross, and a set operation mends that.
    const mended = union(solid.rotate(turn, [0, 0]).scale(size, [0, 0]).translate(at));
    try {
      return new Region(solid.loops.map((loop) => new Polygon(pointsOf(loop))));
    } catch {
      return mended;
    }
  };
  const name = `turned by ${turn}, scaled by ${size}, at ${at}, rounded ${rounding}`;
  return {
    toString: () => name,
    shape,
    point,
    direction,
    size,
    slop: 5e-5,
    digits: reach > 1e6 ? 5 : reach > 100 ? 7 : 9,
  };
}

export const userShape = (random, size) =>
  userFrame(random, { mayBeFar: false }).shape(gridShape(random, size));

export const anyShape = (random, size) =>
  pick(random, [freeConvex, freeStar, gridConvex, gridSkyline, userShape])(random, size);

/** A circle, a capsule or an inflated shape: on the grid or free. */
export function roundShape(random, size = 3, isOnGrid = random() < 0.5) {
  const number = (low, high) => (isOnGrid ? whole(random, 2 * low, 2 * high) / 2 : random(low, high));
  const spot = () => [number(-2, 2), number(-2, 2)];
  const core = () =>
    (isOnGrid ? pick(random, [gridShape, gridRegion]) : pick(random, [freeConvex, freeStar]))(
      random,
      Math.min(size, 3),
    );
  return pick(random, [
    () => new Circle(spot(), number(0.5, size)),
    () => new Capsule(spot(), spot(), number(0.5, size / 2)),
    () => core().inflate(number(0.5, 1)),
  ])();
}

/** Parts of every class that overlap, lie flush or lie apart. At times it is turned, or inflated. */
export function anyCompound(random, count = whole(random, 1, 4)) {
  const isOnGrid = random() < 0.6;
  const tile = () => Polygon.rectangle(2 * whole(random, -2, 1), 2 * whole(random, -1, 1), 2, 2);
  const part = () =>
    pick(random, [
      tile,
      tile,
      () => roundShape(random, 2, isOnGrid),
      () => pick(random, isOnGrid ? [gridShape, gridShape, gridRegion] : [freeConvex, freeStar])(random, 2),
    ])();
  const compound = new Compound(list(count, part));
  const placed = pick(random, [
    compound,
    compound.translate(anyPoint(random).map((value) => value / 4)),
    compound.rotate(random(0, 7)),
  ]);
  return random() < 0.15 ? placed.inflate(0.5) : placed;
}

/** The wall around a shape, at twice its size. */
function arenaOf(shape) {
  const large = shape.scale(2, [0, 0]);
  return large.core ? large.core.negate().inflate(Math.min(large.radius / 4, 0.5)) : large.negate();
}

/** Two polygons of one family, the collider at times an arena, and the frame that they stand in. */
export function polygonPair(random) {
  const kind = pick(random, ['grid', 'free', 'user']);
  const family = kind === 'free' ? [freeConvex, freeStar] : [gridConvex, gridSkyline];
  const subject = pick(random, family)(random, pick(random, [2, 3]));
  const collider = pick(random, family)(random, 5);
  const frame = kind === 'user' ? userFrame(random) : AS_DRAWN;
  return [frame.shape(subject), frame.shape(random() < 0.35 ? arenaOf(collider) : collider), frame];
}

function regionPair(random) {
  const frame = random() < 0.5 ? userFrame(random) : AS_DRAWN;
  const [subject, collider] = pick(random, [
    [gridRegion, gridShape],
    [gridShape, gridRegion],
    [gridRegion, gridRegion],
  ]);
  const solid = collider(random, 4);
  const pair = [frame.shape(subject(random, 2)), frame.shape(random() < 0.3 ? arenaOf(solid) : solid)];
  return frame === AS_DRAWN ? withFrame(pair) : [...pair, frame];
}

export function roundPair(random) {
  const isOnGrid = random() < 0.5;
  const round = (size) => roundShape(random, size, isOnGrid);
  const flat = (size) =>
    pick(random, isOnGrid ? [gridShape, gridRegion] : [freeConvex, freeStar])(random, size);
  const [subject, collider] = pick(random, [
    [round, flat],
    [flat, round],
    [round, round],
  ]);
  const solid = collider(4);
  const isRoomy = !solid.core || Math.min(solid.core.bounds.width, solid.core.bounds.height) > 0.6;
  return withFrame([subject(2), isRoomy && random() < 0.35 ? arenaOf(solid) : solid]);
}

/** Shapes whose convex pieces have sides that are in line. Once they are turned, those are so but for rounding. */
export const collinearShape = (random) =>
  Polygon.solid(
    pick(random, [
      [1, 0, 2, 0, 2, 1, 3, 1, 3, 2, 0, 2, 0, 1, 1, 1], // a T
      [1, 0, 2, 0, 2, 1, 3, 1, 3, 2, 2, 2, 2, 3, 1, 3, 1, 2, 0, 2, 0, 1, 1, 1], // a plus
      [0, 0, 3, 0, 3, 1, 1, 1, 1, 2, 3, 2, 3, 3, 1, 3, 1, 4, 3, 4, 3, 5, 0, 5], // an E
      [0, 0, 1, 0, 3, 0, 3, 2, 2, 2, 0, 2, 0, 1], // a box with vertices in mid-side
    ]),
  )
    .translate([-1, -1])
    .scale(whole(random, 1, 2), [0, 0]);

/** A turn with no other rounding, as `rotate` makes it. A shape keeps the pieces that it had upright. */
export function turnedFrame(random) {
  const turn = pick(random, [(whole(random, 1, 359) * Math.PI) / 180, random(0, 7)]);
  const point = (given) => Object.values(Vec2.from(given).rotate(turn).toJSON());
  const shape = (upright) => upright.rotate(turn, [0, 0]);
  return { toString: () => `turned by ${turn}`, shape, point, direction: point, slop: 5e-5, digits: 9 };
}

/** A turned pair from the grid. The collider has sides in line, or is a round arena, and the subject may be centred on one of its vertices. */
export function turnedPair(random) {
  const frame = turnedFrame(random);
  const core = collinearShape(random);
  const collider = frame.shape(
    pick(random, [
      core,
      core.inflate(whole(random, 1, 3) / 2),
      core.scale(2, [0, 0]).negate(),
      core.scale(2, [0, 0]).negate().inflate(0.5),
      new Capsule([-whole(random, 0, 3), 0], [2, 0], whole(random, 2, 5)).negate(),
    ]),
  );
  const vertex = pick(random, (collider.core ?? collider).vertices ?? [collider.start, collider.end]);
  const subject = pick(random, [
    () => new Circle(vertex, whole(random, 1, 3) / 2),
    () => new Capsule(vertex, frame.point(anyPoint(random)), 0.5),
    () => frame.shape(roundShape(random, 2, true)),
    () => frame.shape(gridConvex(random, 2)),
    () =>
      frame.shape(
        collinearShape(random)
          .scale(0.5, [0, 0])
          .inflate(pick(random, [0, 0.5])),
      ),
  ])();
  return [subject, collider, frame];
}

/** A subject and a collider of any classes, and the frame that they stand in. */
export const anyPair = (random) =>
  pick(random, [polygonPair, polygonPair, regionPair, roundPair, roundPair, turnedPair])(random);

export function convexPair(random) {
  const make = pick(random, [freeConvex, gridConvex]);
  const pair = [make(random), make(random)];
  const frame = make === gridConvex && random() < 0.5 ? userFrame(random, { mayBeFar: false }) : AS_DRAWN;
  return frame === AS_DRAWN ? pair : pair.map((shape) => Polygon.hull(frame.shape(shape).vertices));
}

export const anyDirection = (random) =>
  pick(random, [
    [1, 0],
    [0, -1],
    [-1, 0],
    [0, 1],
    [1, 1],
    [-1, 2],
    [random(-1, 1), random(-1, 1)],
    [random(-1, 1), random(-1, 1)],
  ]);

export const anyPoint = (random) =>
  pick(random, [
    [whole(random, -6, 6), whole(random, -6, 6)],
    [random(-8, 8), random(-8, 8)],
  ]);

/** A pair that is clear, if it can be: touching, or backed off from that. */
export function clearPair(random) {
  const [a, b, frame] = anyPair(random);
  const start = a.translate(frame.direction(anyPoint(random)));
  return [start.separation(b)?.trapped ? start : start.keepOut(b), b, frame];
}
