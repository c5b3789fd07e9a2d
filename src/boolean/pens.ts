// A pen is the convex shape that is swept along an outline: a disc for an offset or a stroke, or a piece for a Minkowski sum.
import type { ConvexPiece } from '../geometry/convex-piece.js';
import { chordCount, tangentCount } from '../geometry/outlines.js';
import { oneOf } from '../math/input.js';
import { angleOf, cosSin } from '../math/portable.js';
import { ANGLE_NOISE, PARALLEL_ANGLE } from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import { partitionPoint } from '../spatial/sorted-list.js';
import { type Lines, tidied } from './graph/lines.js';

/** How an offset goes round a corner. */
export type Join = 'round' | 'miter' | 'bevel';

export function readJoin(join: unknown = 'round'): Join {
  return oneOf(join, 'join', ['round', 'miter', 'bevel']);
}

/** A vertex of an outline. The normals of its edges point out of the solid. */
export class Corner {
  index = 0;
  x = NaN;
  y = NaN;
  beforeX = NaN;
  beforeY = NaN;
  afterX = NaN;
  afterY = NaN;
  /** 1 if the normals turn counter-clockwise where the solid juts out, and -1 if they turn clockwise there. */
  sense = 1;
  /** The sine and the cosine of the turn. The sine is positive where the solid juts out. */
  sin = NaN;
  cos = NaN;
  /** The length of its shorter edge. */
  room = NaN;
}

export interface Pen {
  /** A point within it, from its origin. */
  readonly centre: XY;
  /** The size of its box. */
  readonly width: number;
  readonly height: number;
  /** Whether its joins cover all that the pen itself would at a corner. */
  readonly coversCorners: boolean;
  /** Adds its point that lies furthest along a unit normal, when it stands at a corner. */
  addSupport(lines: Lines, corner: Corner, nx: number, ny: number): void;
  /** Adds the way round a corner that juts out. */
  addOuterJoin(lines: Lines, corner: Corner): void;
  /** Adds the one point at which the sides at a hollow corner meet, and says whether it could. */
  addInnerJoin(lines: Lines, corner: Corner): boolean;
}

/**
 * How a disc goes round a corner. `'chords'` lie within the arc, and `'tangents'` outside it. A `'square'` is a miter that is
 * cut off where it touches the arc.
 */
export type DiscJoin = 'chords' | 'tangents' | 'miter' | 'square' | 'bevel';

/** A miter may reach this many times the radius, as in SVG. A longer one is cut off square. */
const MITER_LIMIT = 4;

export interface DiscStyle {
  readonly radius: number;
  readonly join: DiscJoin;
  /** How far an edge may lie from its arc. */
  readonly tolerance: number;
  /** SVG's miter limit, in place of the usual one: a miter that is longer than this many radii becomes a bevel. */
  readonly bevelsBeyond?: number | undefined;
  /** Another join for some vertices, by their indices: the caps at the ends of a line. */
  readonly caps?: ReadonlyMap<number, DiscJoin>;
}

export class DiscPen implements Pen {
  readonly centre = Vec2.ZERO;
  readonly width: number;
  readonly height: number;
  readonly coversCorners: boolean;
  /** The greatest angle that one edge of an arc may stand for. */
  readonly step: number;
  private readonly stepCos: number;
  private readonly style: DiscStyle;

  constructor(style: DiscStyle) {
    const { radius, join, tolerance, bevelsBeyond, caps } = style;
    this.style = style;
    this.width = this.height = 2 * radius;
    this.coversCorners = !caps && (join === 'tangents' || (join === 'miter' && !bevelsBeyond));
    this.step = (2 * Math.PI) / (join === 'tangents' ? tangentCount : chordCount)(radius, tolerance);
    this.stepCos = cosSin(this.step).cos;
  }

  addSupport(lines: Lines, { x, y }: Corner, nx: number, ny: number): void {
    const { radius } = this.style;
    lines.add(x + radius * nx, y + radius * ny);
  }

  addOuterJoin(lines: Lines, corner: Corner): void {
    const { bevelsBeyond, caps } = this.style;
    const cap = caps?.get(corner.index);
    const join = cap ?? this.style.join;
    const { sin, cos } = corner;
    const limit = bevelsBeyond ?? MITER_LIMIT;
    if (join === 'miter' ? (1 + cos) * limit * limit >= 2 : join === 'tangents' && cos >= this.stepCos) {
      this.addMiter(lines, corner);
    } else if (join === 'bevel' || (join === 'miter' ? bevelsBeyond : cos >= this.stepCos)) {
      this.addSupport(lines, corner, corner.beforeX, corner.beforeY);
      this.addSupport(lines, corner, corner.afterX, corner.afterY);
    } else {
      const angle = angleOf(cos, Math.abs(sin));
      // A quarter turn takes a whole number of steps, however it was rounded.
      const count = join === 'miter' || join === 'square' ? 2 : Math.ceil(angle / this.step - ANGLE_NOISE);
      this.addArc(lines, corner, angle, count, join === 'chords');
    }
  }

  /** The sides meet within the nearer halves of both edges. So the part that this leaves out is covered by both. */
  addInnerJoin(lines: Lines, corner: Corner): boolean {
    const meets = corner.cos > 0 && -2 * this.style.radius * corner.sin <= corner.room;
    if (meets) this.addMiter(lines, corner);
    return meets;
  }

  private addMiter(lines: Lines, { x, y, beforeX, beforeY, afterX, afterY, cos }: Corner): void {
    const reach = this.style.radius / (1 + cos);
    lines.add(tidied(x + reach * (beforeX + afterX)), tidied(y + reach * (beforeY + afterY)));
  }

  private addArc(lines: Lines, corner: Corner, angle: number, count: number, byChords: boolean): void {
    const { x, y, beforeX, beforeY, sense } = corner;
    const half = cosSin((sense * angle) / count / 2);
    const cos = half.cos * half.cos - half.sin * half.sin;
    const sin = 2 * half.cos * half.sin;
    // Two tangents meet above the middle of the arc between them.
    const lead = byChords ? 0 : half.sin / half.cos;
    let dx = this.style.radius * (beforeX - lead * beforeY);
    let dy = this.style.radius * (beforeY + lead * beforeX);
    for (let step = 0; step < count; step++) {
      lines.add(tidied(x + dx), tidied(y + dy));
      const turnedX = dx * cos - dy * sin;
      dy = dx * sin + dy * cos;
      dx = turnedX;
    }
    if (byChords) this.addSupport(lines, corner, corner.afterX, corner.afterY);
  }
}

export class PiecePen implements Pen {
  readonly centre: XY;
  readonly width: number;
  readonly height: number;
  readonly coversCorners = true;
  /** Where each side starts, in the order of their normals from +x, and the bearings of those normals. */
  private readonly vertices: XY[];
  private readonly bearings: number[];

  /** The piece may be a segment. */
  constructor(piece: ConvexPiece, offsetX: number, offsetY: number) {
    const sides: (XY & { bearing: number })[] = [];
    for (let i = 0, before = piece.normalAt(piece.edgeCount - 1); i < piece.edgeCount; i++) {
      const [{ x, y }, normal] = [piece.vertexAt(i), piece.normalAt(i)];
      // Sides that are in line count as one, as rounding could sort them out of order.
      if (
        before.x * normal.y - before.y * normal.x > PARALLEL_ANGLE ||
        before.x * normal.x + before.y * normal.y < 0
      )
        sides.push({ x: x + offsetX, y: y + offsetY, bearing: bearingOf(normal.x, normal.y) });
      before = normal;
    }
    sides.sort((a, b) => a.bearing - b.bearing);
    this.vertices = sides;
    this.bearings = sides.map(({ bearing }) => bearing);
    this.centre = sides.reduce((sum, vertex) => sum.add(vertex), Vec2.ZERO).scale(1 / sides.length);
    this.width = piece.maxX - piece.minX;
    this.height = piece.maxY - piece.minY;
  }

  addSupport(lines: Lines, corner: Corner, nx: number, ny: number): void {
    this.addVertex(lines, corner, this.supportOf(nx, ny));
  }

  addOuterJoin(lines: Lines, corner: Corner): void {
    const { length } = this.vertices;
    const last = this.supportOf(corner.afterX, corner.afterY);
    for (
      let at = this.supportOf(corner.beforeX, corner.beforeY);
      at !== last;
      at = (at + length + corner.sense) % length
    )
      this.addVertex(lines, corner, at);
    this.addVertex(lines, corner, last);
  }

  addInnerJoin(lines: Lines, corner: Corner): boolean {
    const at = this.supportOf(corner.beforeX, corner.beforeY);
    const meets = at === this.supportOf(corner.afterX, corner.afterY);
    if (meets) this.addVertex(lines, corner, at);
    return meets;
  }

  private supportOf(nx: number, ny: number): number {
    const { bearings } = this;
    const bearing = bearingOf(nx, ny);
    return partitionPoint(bearings.length, (side) => bearings[side] < bearing) % bearings.length;
  }

  private addVertex(lines: Lines, { x, y }: Corner, at: number): void {
    lines.add(x + this.vertices[at].x, y + this.vertices[at].y);
  }
}

/** A number from 0 to 4 that rises with a direction's angle from +x, and needs no trigonometry. */
function bearingOf(x: number, y: number): number {
  const share = x / (Math.abs(x) + Math.abs(y));
  return y >= 0 ? 1 - share : 3 + share;
}
