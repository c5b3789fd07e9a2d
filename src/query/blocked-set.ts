// The translations at which two convex pieces overlap form an open convex set. It is kept as
// planes: triples (nx, ny, c), each of which says that the set lies where n·t < c.
import type { Placed } from '../loop/figure.js';
import { type Loop, reachAlong, STRIDE } from '../loop/loop.js';
import { noiseAt, PARALLEL } from '../math/tolerance.js';

export type Planes = number[];

/** How many numbers describe one plane. */
export const PLANE = 3;

/** The translations of the subject that put its piece `own` into the piece `other` of a solid. */
export interface BlockedSet {
  readonly planes: Planes;
  readonly own: Loop;
  readonly other: Loop;
  readonly solid: Placed;
  readonly id: number;
}

/** The rounding noise in lengths measured at a shape. */
export function noiseOf({ figure, offsetX, offsetY }: Placed): number {
  const x = Math.abs(offsetX) + Math.max(-figure.minX, figure.maxX);
  const y = Math.abs(offsetY) + Math.max(-figure.minY, figure.maxY);
  return noiseAt(figure.edges.length > 0 ? x + y : 0);
}

/**
 * Which of two parallel normals comes first counter-clockwise from the last one taken: 0 for both,
 * or, if they are opposite as at the tip of a needle, positive for b and negative for a.
 */
export function orderOfParallel(
  ax: number,
  ay: number,
  bx: number,
  by: number,
  lastX: number,
  lastY: number,
): number {
  if (ax * bx + ay * by > 0) return 0;
  return bx * lastX + by * lastY > 0 ? 1 : -1;
}

/** A translation, and a depth to beat there. */
export interface Sounding {
  readonly x: number;
  readonly y: number;
  readonly depth: number;
}

/** Planes are written here and copied out in one go, so no callback can come between. */
const scratch: Planes = [0.5];

/**
 * The planes of a pair of pieces, counter-clockwise, or `null` if the set does not beat the sounding.
 * Numbers come in objects, as V8 boxes each one that it passes to a call this large.
 */
export function planesOf(
  subject: Placed,
  own: Loop,
  other: Loop,
  solid: Placed,
  sounding: Sounding | null,
): Planes | null {
  const a = own.edges;
  const b = other.edges;
  const x = solid.offsetX - subject.offsetX;
  const y = solid.offsetY - subject.offsetY;
  const atX = sounding ? sounding.x : 0;
  const atY = sounding ? sounding.y : 0;
  const floor = sounding ? sounding.depth : -Infinity;
  if (b.length === 0) return [];
  if (b.length === STRIDE) {
    const c = (b[0] + x) * b[2] + (b[1] + y) * b[3] + reachAlong(own, -b[2], -b[3]);
    return c - (b[2] * atX + b[3] * atY) > floor ? [b[2], b[3], c] : null;
  }
  let size = 0;
  let nx = 1;
  let ny = 0;
  for (let i = own.west, j = other.east, left = a.length + b.length; left > 0;) {
    let turn = b[j + 3] * a[i + 2] - b[j + 2] * a[i + 3];
    if (Math.abs(turn) <= PARALLEL) turn = orderOfParallel(-a[i + 2], -a[i + 3], b[j + 2], b[j + 3], nx, ny);
    nx = turn < 0 ? -a[i + 2] : b[j + 2];
    ny = turn < 0 ? -a[i + 3] : b[j + 3];
    const c = (b[j] - a[i] + x) * nx + (b[j + 1] - a[i + 1] + y) * ny;
    if (c - (nx * atX + ny * atY) <= floor) return null;
    scratch[size++] = nx;
    scratch[size++] = ny;
    scratch[size++] = c;
    if (turn >= 0) j = j + STRIDE === b.length ? 0 : j + STRIDE;
    if (turn <= 0) i = i + STRIDE === a.length ? 0 : i + STRIDE;
    left -= turn === 0 ? 2 * STRIDE : STRIDE;
  }
  return scratch.slice(0, size);
}

export function blockedSet(subject: Placed, own: Loop, other: Loop, solid: Placed, id: number): BlockedSet {
  return { planes: planesOf(subject, own, other, solid, null) as Planes, own, other, solid, id };
}

/** How far a translation lies behind the plane that starts at `at`. */
export function depthBehind(planes: Planes, at: number, x: number, y: number): number {
  return planes[at + 2] - (planes[at] * x + planes[at + 1] * y);
}

/** How deep a translation lies in a set: negative outside it. It stops early on reaching `floor`. */
export function depthIn(planes: Planes, x: number, y: number, floor = -Infinity): number {
  let least = Infinity;
  for (let at = 0; at < planes.length && least > floor; at += PLANE) {
    const depth = depthBehind(planes, at, x, y);
    if (depth < least) least = depth;
  }
  return least;
}

/**
 * When the ray from (x, y) along (dx, dy) enters a set, as a multiple of (dx, dy) and 0 at least.
 * It is `Infinity` unless the ray gets `depth` deep by the time `horizon`. The tolerance decides
 * whether; the time is that of the exact boundary.
 */
export function entryTime(
  planes: Planes,
  x: number,
  y: number,
  dx: number,
  dy: number,
  depth: number,
  horizon: number,
): number {
  let entry = 0;
  let deepFrom = 0;
  let deepUntil = horizon;
  for (let at = 0; at < planes.length; at += PLANE) {
    const start = depthBehind(planes, at, x, y);
    const sinking = -(planes[at] * dx + planes[at + 1] * dy);
    if (sinking > 0) {
      entry = Math.max(entry, -start / sinking);
      deepFrom = Math.max(deepFrom, (depth - start) / sinking);
    } else if (start < depth) {
      return Infinity;
    } else if (sinking < 0) {
      deepUntil = Math.min(deepUntil, (depth - start) / sinking);
    }
  }
  return deepFrom <= deepUntil ? entry : Infinity;
}

/** When the ray from the origin along a unit direction leaves a set that it runs through. */
export function exitTime(planes: Planes, dx: number, dy: number): number {
  let exit = Infinity;
  for (let at = 0; at < planes.length; at += PLANE) {
    const rising = planes[at] * dx + planes[at + 1] * dy;
    if (rising > PARALLEL) exit = Math.min(exit, planes[at + 2] / rising);
  }
  return exit;
}
