// A ring is a closed loop of points as a flat list: x0, y0, x1, y1, ...
import type { Box } from '../math/bounds.js';
import { GeometryError } from '../math/error.js';
import { coordinate, givenX, givenY, isIterable, notAPoint, type Point, wrongType } from '../math/input.js';
import { orient2d } from '../math/orientation.js';
import { lengthOf } from '../math/portable.js';
import {
  ANGLE_SUM_ROUNDING,
  MAX_COORDINATE,
  MAX_NOISE,
  MAX_VERTICES,
  RELATIVE_ROUNDING,
} from '../math/tolerance.js';

export type Ring = number[];

/** An iterable of points, or a flat list `x0, y0, x1, y1, …` (typed arrays too). */
export type Points = Iterable<Point> | Iterable<number>;

export function tooManyVertices(name: string): GeometryError {
  return new GeometryError(
    'too-large',
    `${name} has more than 1,000,000 vertices. Simplify it, or split it into several shapes.`,
  );
}

export function tooFewPoints(name: string): GeometryError {
  return new GeometryError(
    'degenerate',
    `${name} has fewer than two distinct points. Give a line that goes somewhere.`,
  );
}

function isCoordinate(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
}

/** Copies and checks the points, as given. Names for errors are only built once one is due. */
export function readPoints(points: Points, name: string): number[] {
  if (!isIterable(points)) throw wrongType(name, 'a list of points or of numbers', points);
  const flat: number[] = [];
  let isFlat: boolean | undefined;
  for (const entry of points as Iterable<unknown>) {
    // One point over the limit may still be a closing repeat.
    if (flat.length >= 2 * (MAX_VERTICES + 1)) throw tooManyVertices(name);
    isFlat ??= typeof entry === 'number';
    if (isFlat) {
      flat.push(isCoordinate(entry) ? entry + 0 : coordinate(entry, `${name}[${flat.length}]`));
      continue;
    }
    const x = givenX(entry);
    const y = givenY(entry);
    if (isCoordinate(x) && isCoordinate(y)) {
      flat.push(x + 0, y + 0);
    } else {
      const place = `${name}[${flat.length / 2}]`;
      if (!Number.isFinite(x) || !Number.isFinite(y)) throw notAPoint(entry, place);
      flat.push(coordinate(x, `${place}.x`), coordinate(y, `${place}.y`));
    }
  }
  if (flat.length % 2 === 1) {
    throw new GeometryError(
      'degenerate',
      `${name} holds ${flat.length} numbers, so its last x has no y. Give them in pairs.`,
    );
  }
  return flat;
}

/** Drops consecutive repeats and a closing repeat, in place. */
export function dropRepeats(ring: Ring): Ring {
  let kept = Math.min(2, ring.length);
  for (let i = 2; i < ring.length; i += 2) {
    if (ring[i] === ring[kept - 2] && ring[i + 1] === ring[kept - 1]) continue;
    ring[kept++] = ring[i];
    ring[kept++] = ring[i + 1];
  }
  if (kept > 2 && ring[0] === ring[kept - 2] && ring[1] === ring[kept - 1]) kept -= 2;
  if (kept < ring.length) ring.length = kept;
  return ring;
}

/**
 * Drops repeats from a ring that a user gave, in place. Its last point also goes if it repeats the first but for rounding,
 * as it does after a loop over sines that ends on a whole turn.
 */
export function closeRing(points: number[]): Ring {
  const ring = dropRepeats(points);
  // Most rings end far from their start, and are spared the pass for their box.
  while (ring.length > 6 && endsNearStart(ring, MAX_NOISE) && endsNearStart(ring, noiseOfRing(ring)))
    ring.length -= 2;
  return ring;
}

function endsNearStart(ring: Ring, distance: number): boolean {
  return lengthOf(ring[ring.length - 2] - ring[0], ring[ring.length - 1] - ring[1]) <= distance;
}

/** How far rounding can put off a point that was computed from an angle and a centre. */
function noiseOfRing(ring: Ring): number {
  const { minX, minY, maxX, maxY } = boxOfRing(ring);
  return (
    ANGLE_SUM_ROUNDING * (maxX - minX + maxY - minY) +
    RELATIVE_ROUNDING * (Math.abs(ring[0]) + Math.abs(ring[1]))
  );
}

/** Copies and checks the points of an open line, and drops consecutive repeats. */
export function readLine(points: Points, name: string): number[] {
  const given = readPoints(points, name);
  const line = given.filter((_, i) => {
    const at = i - (i % 2);
    return given[at] !== given[at - 2] || given[at + 1] !== given[at - 1];
  });
  if (line.length < 4) throw tooFewPoints(name);
  return line;
}

/** The same loop the other way round, from the same first point. */
export function reversed(ring: Ring): Ring {
  return ring.map((_, i) => (i < 2 ? ring[i] : ring[ring.length - i + 2 * (i % 2)]));
}

export function shiftedRing(ring: Ring, dx: number, dy: number): Ring {
  return ring.map((value, i) => value + (i % 2 ? dy : dx));
}

export function vertexCountOf(rings: readonly Ring[]): number {
  return rings.reduce((sum, ring) => sum + ring.length, 0) / 2;
}

/** Positive where the ring turns left at the point that starts at `at`. The sign is exact. */
export function turnAt(ring: Ring, at: number): number {
  const before = (at === 0 ? ring.length : at) - 2;
  const after = at + 2 === ring.length ? 0 : at + 2;
  return orient2d(ring[before], ring[before + 1], ring[at], ring[at + 1], ring[after], ring[after + 1]);
}

/** Whether a ring that does not cross itself has negative signed area. Exact. */
export function isClockwise(ring: Ring): boolean {
  let least = 0;
  for (let i = 2; i < ring.length; i += 2) {
    if ((ring[i] - ring[least] || ring[i + 1] - ring[least + 1]) < 0) least = i;
  }
  return turnAt(ring, least) < 0;
}

/** Whether the points do not all lie on one line. The ring has no consecutive repeats. */
export function hasArea(ring: Ring): boolean {
  if (ring.length < 6) return false;
  for (let i = 0; i < ring.length; i += 2) if (turnAt(ring, i) !== 0) return true;
  return false;
}

/** Whether the ring goes round once, turning one way only. Such a ring cannot cross itself. */
export function isConvexRing(ring: Ring): boolean {
  const last = ring.length - 2;
  let winding = 0;
  let reversals = 0;
  let wasAscending = (ring[0] - ring[last] || ring[1] - ring[last + 1]) > 0;
  for (let i = 0; i <= last; i += 2) {
    const next = i === last ? 0 : i + 2;
    const isAscending = (ring[next] - ring[i] || ring[next + 1] - ring[i + 1]) > 0;
    const turn = Math.sign(turnAt(ring, i));
    if (turn * winding < 0) return false;
    if (turn !== 0) winding = turn;
    if (isAscending !== wasAscending && (turn === 0 || ++reversals > 2)) return false;
    wasAscending = isAscending;
  }
  return true;
}

/** Whether a ring encloses a point, or `null` if the point is on it. Exact. */
export function encloses(ring: Ring, x: number, y: number): boolean | null {
  let isInside = false;
  for (let i = 0, before = ring.length - 2; i < ring.length; before = i, i += 2) {
    const [y0, y1] = [ring[before + 1], ring[i + 1]];
    if (y < Math.min(y0, y1) || y > Math.max(y0, y1)) continue;
    const side = orient2d(ring[before], y0, ring[i], y1, x, y);
    if (side === 0 && (x - ring[before]) * (x - ring[i]) <= 0) return null;
    if (y0 > y !== y1 > y && side > 0 === y1 > y0) isInside = !isInside;
  }
  return isInside;
}

/** The points as `[x, y]` pairs. */
export function pairsOf(ring: Ring): [number, number][] {
  return Array.from({ length: ring.length / 2 }, (_, i) => [ring[2 * i], ring[2 * i + 1]]);
}

export function boxOfRing(ring: Ring): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (let i = 0; i < ring.length; i += 2) {
    box.minX = Math.min(box.minX, ring[i]);
    box.maxX = Math.max(box.maxX, ring[i]);
    box.minY = Math.min(box.minY, ring[i + 1]);
    box.maxY = Math.max(box.maxY, ring[i + 1]);
  }
  return box;
}

/** Whether a ring is on average thinner than a width. Twice the area of a strip is its width times its perimeter. */
export function isSliver(ring: Ring, width: number): boolean {
  let [twiceArea, perimeter] = [0, 0];
  for (let i = 0, before = ring.length - 2; i < ring.length; before = i, i += 2) {
    twiceArea += orient2d(ring[0], ring[1], ring[before], ring[before + 1], ring[i], ring[i + 1]);
    perimeter += lengthOf(ring[i] - ring[before], ring[i + 1] - ring[before + 1]);
  }
  return Math.abs(twiceArea) < width * perimeter;
}
