// Questions about the core of an obstacle: a convex polygon, as packed sides. It may have no area.
import { STRIDE } from '../geometry/convex-piece.js';
import { MAX_NOISE, PARALLEL_ANGLE } from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';
import { Arc, type Curve, Line, type Span } from './curves.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/** A part of an obstacle's boundary, seen from a translation. */
export interface Face {
  /** The unit normal, out of the obstacle. */
  readonly nx: number;
  readonly ny: number;
  /** How far behind the face the translation lies: negative in front of it. */
  readonly depth: number;
  /** 0 if it is flat. Otherwise the radius of its arc, which is negative where it is hollow. */
  readonly radius: number;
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

/** The position in `sides` of the side that holds a point, within rounding, or -1. */
function sideThrough(sides: number[], x: number, y: number): number {
  for (let at = 0; at < sides.length; at += STEP) {
    const isBetween =
      alongSide(sides, at, at, x, y) < 0 && alongSide(sides, at, sideAfter(sides, at), x, y) > 0;
    if (isBetween && depthBehind(sides, at, x, y) < MAX_NOISE) return at;
  }
  return -1;
}

/** The face of a core, grown by a radius, that is nearest to a point inside it or outside. */
export function nearestFace(sides: number[], radius: number, x: number, y: number): Face {
  let shallowest = 0;
  let leastDepth = Infinity;
  let corner = -1;
  let cornerDistance = Infinity;
  for (let at = 0; at < sides.length; at += STEP) {
    const depth = depthBehind(sides, at, x, y);
    if (depth < leastDepth) {
      leastDepth = depth;
      shallowest = at;
    }
    if (depth >= 0) continue;
    const end = sideAfter(sides, at);
    const toStart = alongSide(sides, at, at, x, y);
    const toEnd = alongSide(sides, at, end, x, y);
    // A circle's core brings sides of no length, which are part of a corner.
    const nearest = toStart > 0 || toStart === toEnd ? at : toEnd < 0 ? end : -1;
    // A point in front of a side, and between its ends, is nearest to that side.
    if (nearest < 0) return { nx: sides[at + 2], ny: sides[at + 3], depth: depth + radius, radius: 0 };
    const dx = x - sides[nearest];
    const dy = y - sides[nearest + 1];
    if (dx * dx + dy * dy < cornerDistance) {
      cornerDistance = dx * dx + dy * dy;
      corner = nearest;
    }
  }
  if (corner < 0 || cornerDistance === 0)
    return { nx: sides[shallowest + 2], ny: sides[shallowest + 3], depth: leastDepth + radius, radius: 0 };
  // Rounding can put a point on one side behind it, and yet in front of another that is in line with it.
  const side = leastDepth > -MAX_NOISE ? sideThrough(sides, x, y) : -1;
  if (side >= 0)
    return {
      nx: sides[side + 2],
      ny: sides[side + 3],
      depth: depthBehind(sides, side, x, y) + radius,
      radius: 0,
    };
  const distance = Math.sqrt(cornerDistance);
  return {
    nx: (x - sides[corner]) / distance,
    ny: (y - sides[corner + 1]) / distance,
    depth: radius - distance,
    radius,
  };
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
function addArcs(spans: Span[], x: number, y: number, radius: number, from: XY, to: XY): void {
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
