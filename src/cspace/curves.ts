// The two kinds of curve in configuration space: they bound obstacles, and bodies move along them.
import { angleOf, cosSin, lengthOf } from '../math/portable.js';
import { winsTie } from '../math/ties.js';
import { MAX_NOISE } from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';
import { sortFew } from '../spatial/sort.js';

/** A line or an arc, with a parameter that rises along it. */
export interface Curve {
  pointAt(parameter: number): XY;
  /** The unit direction in which the parameter rises. */
  tangentAt(parameter: number): XY;
  /**
   * Adds the parameters at which it crosses the line through (x, y) with the unit normal (nx, ny). A tangent
   * counts, and so does a miss by mere rounding: that is where a side and an arc join.
   */
  crossLine(x: number, y: number, nx: number, ny: number, found: number[]): void;
  /** Likewise for a circle. */
  crossCircle(x: number, y: number, radius: number, found: number[]): void;
  /** The parameter, within a range, of the point nearest to a target. Ties go toward `up`, the sign of y. */
  nearestTo(target: XY, from: number, to: number, noise: number, up: number): number;
  /** The length between two parameters. */
  lengthBetween(from: number, to: number): number;
  /** The parameter that lies a length on from 0. */
  parameterAt(length: number): number;
}

/** Its parameter is the distance from (x, y) along the unit direction (dx, dy). */
export class Line implements Curve {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;

  constructor(x: number, y: number, dx: number, dy: number) {
    this.x = x;
    this.y = y;
    this.dx = dx;
    this.dy = dy;
  }

  pointAt(along: number): XY {
    return { x: this.x + along * this.dx, y: this.y + along * this.dy };
  }

  tangentAt(): XY {
    return { x: this.dx, y: this.dy };
  }

  crossLine(x: number, y: number, nx: number, ny: number, found: number[]): void {
    const rate = this.dx * nx + this.dy * ny;
    if (rate !== 0) found.push(((x - this.x) * nx + (y - this.y) * ny) / rate);
  }

  crossCircle(x: number, y: number, radius: number, found: number[]): void {
    const across = (x - this.x) * this.dy - (y - this.y) * this.dx;
    if (Math.abs(across) > radius + MAX_NOISE) return;
    const along = (x - this.x) * this.dx + (y - this.y) * this.dy;
    const halfChord = Math.sqrt(Math.max(0, (radius - across) * (radius + across)));
    found.push(along - halfChord, along + halfChord);
  }

  nearestTo({ x, y }: XY, from: number, to: number): number {
    const along = (x - this.x) * this.dx + (y - this.y) * this.dy;
    return Math.max(from, Math.min(to, along));
  }

  lengthBetween(from: number, to: number): number {
    return to - from;
  }

  parameterAt(length: number): number {
    return length;
  }
}

/**
 * Part of the circle about (x, y), from the unit direction (ux, uy). `sense` is 1 from +x toward +y,
 * and -1 the other way. The parameter is the tangent of half the angle turned, so 1 is a quarter
 * turn. Points and crossings then need no trigonometry, and the axes come out exact.
 */
export class Arc implements Curve {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  private readonly ux: number;
  private readonly uy: number;
  private readonly sense: number;

  constructor(x: number, y: number, radius: number, ux: number, uy: number, sense: number) {
    this.x = x;
    this.y = y;
    this.radius = radius;
    this.ux = ux;
    this.uy = uy;
    this.sense = sense;
  }

  /** The unit direction from the centre. */
  directionAt(parameter: number): XY {
    const square = parameter * parameter;
    const cos = (1 - square) / (1 + square);
    const sin = (this.sense * 2 * parameter) / (1 + square);
    return { x: cos * this.ux - sin * this.uy, y: cos * this.uy + sin * this.ux };
  }

  /** The parameter of a unit direction from the centre. It is negative for the half turn before the start. */
  parameterOf(x: number, y: number): number {
    const cos = x * this.ux + y * this.uy;
    const sin = this.sense * (y * this.ux - x * this.uy);
    return cos >= 0 ? sin / (1 + cos) : (1 - cos) / sin;
  }

  pointAt(parameter: number): XY {
    const { x, y } = this.directionAt(parameter);
    return { x: this.x + this.radius * x, y: this.y + this.radius * y };
  }

  tangentAt(parameter: number): XY {
    const { x, y } = this.directionAt(parameter);
    return { x: -this.sense * y, y: this.sense * x };
  }

  crossLine(x: number, y: number, nx: number, ny: number, found: number[]): void {
    this.crossChord(nx, ny, (x - this.x) * nx + (y - this.y) * ny, found);
  }

  crossCircle(x: number, y: number, radius: number, found: number[]): void {
    const distance = lengthOf(x - this.x, y - this.y);
    if (distance === 0) return;
    // Two circles cross on a line at right angles to the one between their centres.
    const height = (distance + ((this.radius - radius) * (this.radius + radius)) / distance) / 2;
    this.crossChord((x - this.x) / distance, (y - this.y) / distance, height, found);
  }

  nearestTo(target: XY, from: number, to: number, noise: number, up: number): number {
    const distance = lengthOf(target.x - this.x, target.y - this.y);
    const isCentred = distance <= noise / 2;
    const foot = isCentred
      ? NaN
      : this.parameterOf((target.x - this.x) / distance, (target.y - this.y) / distance);
    if (foot >= from && foot <= to) return foot;

    // Otherwise it is an end. From the centre all points tie, and the rule prefers the axes.
    const axes = isCentred
      ? AXES.map(([x, y]) => this.parameterOf(x, y)).filter((axis) => axis > from && axis < to)
      : [];
    let best = from;
    for (const other of [to, ...axes])
      if (isNearer(this.pointAt(other), this.pointAt(best), target, noise, up)) best = other;
    return best;
  }

  lengthBetween(from: number, to: number): number {
    return 2 * this.radius * (angleOf(1, to) - angleOf(1, from));
  }

  /** A length of more than a quarter turn counts as one. */
  parameterAt(length: number): number {
    if (length >= (Math.PI / 2) * this.radius) return 1;
    const { cos, sin } = cosSin(length / (2 * this.radius));
    return sin / cos;
  }

  /** Adds the ends of the chord that lies `height` from the centre along the unit direction (nx, ny). */
  private crossChord(nx: number, ny: number, height: number, found: number[]): void {
    if (!(this.radius > 0 && Math.abs(height) <= this.radius + MAX_NOISE)) return;
    const cos = Math.max(-1, Math.min(1, height / this.radius));
    const sin = Math.sqrt((1 - cos) * (1 + cos));
    found.push(
      this.parameterOf(cos * nx - sin * ny, cos * ny + sin * nx),
      this.parameterOf(cos * nx + sin * ny, cos * ny - sin * nx),
    );
  }
}

/** The length of the chord that cuts a shallow cap of some depth off a circle. */
export function chordOf(radius: number, depth: number): number {
  return Math.sqrt(8 * radius * depth);
}

export const AXES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

function isNearer(a: XY, b: XY, { x, y }: XY, noise: number, up: number): boolean {
  const toA = lengthOf(a.x - x, a.y - y);
  const toB = lengthOf(b.x - x, b.y - y);
  if (Math.abs(toA - toB) > noise) return toA < toB;
  return winsTie((a.x - x) / toA, (a.y - y) / toA, (b.x - x) / toB, (b.y - y) / toB, up);
}

/** A part of a curve, between two parameters. */
export interface Span {
  readonly curve: Curve;
  readonly from: number;
  readonly to: number;
}

/**
 * The parts of a span that pass a test, in order, as a flat list: from, to, from, to… The outcome can
 * change only at the given crossings, so one point tells for all between two. That is safe at a tangent too.
 */
export function partsWhere(
  { curve, from, to }: Span,
  crossings: number[],
  test: (x: number, y: number) => boolean,
): number[] {
  const ends = sortFew(
    crossings.filter((end) => end > from && end < to),
    (a, b) => a - b,
  );
  const parts: number[] = [];
  for (let i = 0, start = from; i <= ends.length; start = ends[i++]) {
    const end = i < ends.length ? ends[i] : to;
    const { x, y } = curve.pointAt(between(start, end));
    if (!test(x, y)) continue;
    if (parts.at(-1) === start) parts[parts.length - 1] = end;
    else parts.push(start, end);
  }
  return parts;
}

/** A parameter between two others, either of which may be infinite. */
function between(from: number, to: number): number {
  if (to === Infinity) return from === -Infinity ? 0 : from + Math.abs(from) + 1;
  return from === -Infinity ? to - Math.abs(to) - 1 : (from + to) / 2;
}
