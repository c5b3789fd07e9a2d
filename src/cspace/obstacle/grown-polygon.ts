// The geometry of a convex polygon that is grown by a radius, which is the form of every obstacle. The polygon,
// its core, is given as packed sides. It may have no area, and sides that have no length or are in line.
import { STRIDE } from '../../geometry/convex-piece.js';
import { MAX_NOISE, MIN_NOISE, PARALLEL_ANGLE } from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import { Arc, type Curve, Line, type Span } from '../curves.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const NOISE = MAX_NOISE;
const SLACK = MIN_NOISE;

/**
 * A part of an obstacle's boundary, seen from a translation. It is a class for speed: after the first face with a radius,
 * V8 would convert every object literal that its older compiled code still makes.
 */
export class Face {
  /** The unit normal, out of the obstacle. */
  readonly nx: number;
  readonly ny: number;
  /** How far behind the face the translation lies: negative in front of it. */
  readonly depth: number;
  /** 0 if it is flat. Otherwise the radius of its arc, which is negative where it is hollow. */
  readonly radius: number;
  /** What made it: the place in the core's sides of its side, or of the side that starts at its arc's corner. */
  readonly at: number;

  constructor(nx: number, ny: number, depth: number, radius: number, at: number) {
    this.nx = nx;
    this.ny = ny;
    this.depth = depth;
    this.radius = radius;
    this.at = at;
  }
}

/** How far a point lies behind the line of the side that starts at `at`. */
export function depthBehind(sides: number[], at: number, x: number, y: number): number {
  return (sides[at] - x) * sides[at + 2] + (sides[at + 1] - y) * sides[at + 3];
}

/** How far along the side at `at` the corner at `corner` lies, counter-clockwise from a point. */
export function alongSide(sides: number[], at: number, corner: number, x: number, y: number): number {
  return (sides[corner + 1] - y) * sides[at + 2] - (sides[corner] - x) * sides[at + 3];
}

export function sideAfter(sides: number[], at: number): number {
  return at + STEP === sides.length ? 0 : at + STEP;
}

/** The side at `at`, pushed out by a radius, as seen from a point. */
export function flatFace(sides: number[], at: number, radius: number, x: number, y: number): Face {
  return new Face(sides[at + 2], sides[at + 3], depthBehind(sides, at, x, y) + radius, 0, at);
}

/** The face of a core, grown by a radius, that is nearest to a point inside it or outside. */
export function nearestFace(sides: number[], radius: number, x: number, y: number): Face {
  const feature = nearestFeature(sides, x, y);
  if (feature >= 0) return flatFace(sides, feature, radius, x, y);
  const corner = ~feature;
  const distance = Math.sqrt(squareFrom(sides, corner, x, y));
  const nx = (x - sides[corner]) / distance;
  const ny = (y - sides[corner + 1]) / distance;
  return new Face(nx, ny, radius - distance, radius, corner);
}

/** The `depth` of the nearest face, without the cost of building that face. */
export function depthInGrown(sides: number[], radius: number, x: number, y: number): number {
  const feature = nearestFeature(sides, x, y);
  return (
    radius +
    (feature >= 0 ? depthBehind(sides, feature, x, y) : -Math.sqrt(squareFrom(sides, ~feature, x, y)))
  );
}

/**
 * The place in `sides` of the side that is nearest to a point. If a corner is nearest, it is `~place`, which is negative.
 *
 * Rounding can put a point of the outline behind its own side, and yet in front of another that is in
 * line with that one. So every side that the point is not plainly behind competes, by its true distance.
 */
function nearestFeature(sides: number[], x: number, y: number): number {
  let shallowest = 0;
  let leastDepth = Infinity;
  let nearest = 0;
  let corner = -1;
  let leastSquare = Infinity;
  for (let at = 0; at < sides.length; at += STEP) {
    const depth = depthBehind(sides, at, x, y);
    if (depth < leastDepth) {
      leastDepth = depth;
      shallowest = at;
    }
    if (depth >= NOISE) continue;
    const end = sideAfter(sides, at);
    const toStart = alongSide(sides, at, at, x, y);
    const toEnd = alongSide(sides, at, end, x, y);
    // A circle's core brings sides of no length, which are part of a corner. Any other side includes its very ends, so that
    // a ball on the joint of two tiles lies flat on both, however its place was rounded.
    const own = toStart > SLACK || toStart === toEnd ? at : toEnd < -SLACK ? end : -1;
    // A point in front of a side, and between its ends, is nearest to that side.
    if (own < 0 && depth < 0) return at;
    const square = own < 0 ? depth * depth : squareFrom(sides, own, x, y);
    if (square < leastSquare) {
      leastSquare = square;
      nearest = at;
      corner = own;
    }
  }
  if (leastDepth >= 0) return shallowest;
  // From the very corner, the direction to the point is mere rounding.
  return corner < 0 || Math.sqrt(leastSquare) <= SLACK ? nearest : ~corner;
}

/** The square of a point's distance from a corner. */
function squareFrom(sides: number[], corner: number, x: number, y: number): number {
  return (x - sides[corner]) * (x - sides[corner]) + (y - sides[corner + 1]) * (y - sides[corner + 1]);
}

/** The boundary of a core, grown by a radius: its sides pushed out, and an arc round each corner. */
export function boundaryOf(sides: number[], radius: number): Span[] {
  const spans: Span[] = [];
  for (let at = 0; at < sides.length; at += STEP) {
    const end = sideAfter(sides, at);
    const nx = sides[at + 2];
    const ny = sides[at + 3];
    const height = sides[at] * nx + sides[at + 1] * ny + radius;
    const from = alongSide(sides, at, at, 0, 0);
    const to = Math.max(from, alongSide(sides, at, end, 0, 0));
    if (to > from || radius === 0)
      spans.push({ curve: new Line(height * nx, height * ny, -ny, nx), from, to });
    if (radius > 0)
      addArcs(
        spans,
        sides[end],
        sides[end + 1],
        radius,
        { x: nx, y: ny },
        { x: sides[end + 2], y: sides[end + 3] },
      );
  }
  return spans;
}

/** Adds the arc from one normal to the next, in parts of a quarter turn at most. */
export function addArcs(spans: Span[], x: number, y: number, radius: number, from: XY, to: XY): void {
  const curve = new Arc(x, y, radius, from.x, from.y, 1);
  const isObtuse = from.x * to.x + from.y * to.y < -PARALLEL_ANGLE;
  const end = isObtuse ? 1 : curve.parameterOf(to.x, to.y);
  if (end > 0) spans.push({ curve, from: 0, to: end });
  if (isObtuse) addArcs(spans, x, y, radius, { x: -from.y, y: from.x }, to);
}

/** The parameters at which a curve may cross the boundary of a core that is grown by `radius`, or shrunk if that is negative. */
export function crossingsOf(sides: number[], radius: number, curve: Curve): number[] {
  const found: number[] = [];
  let hasCorner = false;
  for (let at = 0; at < sides.length; at += STEP) {
    const end = sideAfter(sides, at);
    const x = sides[at];
    const y = sides[at + 1];
    const nx = sides[at + 2];
    const ny = sides[at + 3];
    const hasLength = x !== sides[end] || y !== sides[end + 1];
    if (hasLength || radius <= 0) curve.crossLine(x + radius * nx, y + radius * ny, nx, ny, found);
    if (radius > 0 && (hasLength || (end === 0 && !hasCorner))) curve.crossCircle(x, y, radius, found);
    hasCorner ||= hasLength;
  }
  return found;
}

/**
 * How far along a line it enters a core that is grown by a positive radius: negative if that is behind its
 * start, and `Infinity` if it misses. The boundary that faces the line is sides pushed out, and arcs between them.
 */
export function entryIntoGrown(sides: number[], radius: number, { x, y, dx, dy }: Line): number {
  let entry = Infinity;
  for (let at = 0; at < sides.length; at += STEP) {
    const ahead = (sides[at] - x) * dx + (sides[at + 1] - y) * dy;
    const left = (sides[at + 1] - y) * dx - (sides[at] - x) * dy;
    if (Math.abs(left) < radius)
      entry = Math.min(entry, ahead - Math.sqrt((radius - left) * (radius + left)));

    // A side that faces the line starts on its left and ends on its right.
    const sinking = -(sides[at + 2] * dx + sides[at + 3] * dy);
    const bulge = radius * (sides[at + 3] * dx - sides[at + 2] * dy);
    if (sinking <= 0 || left + bulge <= 0) continue;
    const end = sideAfter(sides, at);
    if ((sides[end + 1] - y) * dx - (sides[end] - x) * dy + bulge <= 0)
      entry = Math.min(entry, -(depthBehind(sides, at, x, y) + radius) / sinking);
  }
  return entry;
}

/** A part of an obstacle's boundary that keeps its curve, and the face that it starts with. */
export interface BoundarySpan extends Span {
  readonly face: Face;
}

/**
 * The rest of a flat face from a point, or `null` if no more than `noise` is left of it.
 * `sense` is 1 for the way along (-ny, nx), and -1 for the other.
 */
export function spanOfSide(
  sides: number[],
  face: Face,
  x: number,
  y: number,
  sense: number,
  noise: number,
): BoundarySpan | null {
  const { nx, ny, at } = face;
  const to = sense * alongSide(sides, at, sense > 0 ? sideAfter(sides, at) : at, x, y);
  return to > noise ? { curve: new Line(x, y, -sense * ny, sense * nx), from: 0, to, face } : null;
}

/** Likewise for a point that lies `radius` from a core. Where a face is over, the arc or the side that follows it takes its place. */
export function spanOfGrown(
  sides: number[],
  radius: number,
  face: Face,
  x: number,
  y: number,
  sense: number,
  noise: number,
): BoundarySpan | null {
  const rest = face.radius === 0 ? spanOfSide(sides, face, x, y, sense, noise) : null;
  if (rest) return rest;
  const corner = face.radius === 0 && sense > 0 ? sideAfter(sides, face.at) : face.at;
  const next = sideFrom(sides, corner, sense, noise);
  const curve = new Arc(sides[corner], sides[corner + 1], radius, face.nx, face.ny, sense);
  const turn = next < 0 ? Infinity : curve.parameterOf(sides[next + 2], sides[next + 3]);
  // An arc is half a turn at most, and rounding can make that a hair more, which reads as a turn backward.
  const to = Math.abs(turn) > 1 ? 1 : turn;
  if (to > 0 && to * radius > noise)
    return { curve, from: 0, to, face: new Face(face.nx, face.ny, face.depth, radius, corner) };
  return next < 0 ? null : spanOfSide(sides, flatFace(sides, next, radius, x, y), x, y, sense, noise);
}

/** The first side from a corner, one way round, that is longer than `noise`, or -1. */
function sideFrom(sides: number[], corner: number, sense: number, noise: number): number {
  for (let passed = 0; passed < sides.length; passed += STEP) {
    const at = (sense > 0 ? corner + passed : corner + sides.length - STEP - passed) % sides.length;
    if (alongSide(sides, at, sideAfter(sides, at), sides[at], sides[at + 1]) > noise) return at;
  }
  return -1;
}
