// Sweeps a pen along an outline. Offsets, strokes and Minkowski sums are all this.
//
// Each edge moves out to the pen's furthest point, and joins fill the corners that jut out. The winding number of that raw
// outline counts how many things cover a point: the solid, the strips that its edges sweep, and the joins. So the result is
// where it is positive. At a hollow corner, the raw outline goes back to the corner and out again, along two spokes.
//
// If the joins cover all that the pen does, the raw outline may cut across between the spokes' ends, and then crosses itself
// far less. Its winding number is still no less than the number of parts of the solid that the pen meets at that point, less the
// number of holes that the pen covers. So a hole that the pen could cover is left out; it would vanish anyway.
import { type Placed, placed } from '../geometry/placed.js';
import { boxOfRing, isClockwise } from '../geometry/ring.js';
import { ANGLE_NOISE } from '../math/tolerance.js';
import type { Lines } from './graph/lines.js';
import { isPositive, overlay, tryOverlay } from './overlay.js';
import { Corner, type Pen } from './pens.js';
import { unite } from './unite.js';

/** A raw outline that meets itself more often than this, for each of its vertices, is resolved in parts. */
const MAX_MEETINGS_PER_VERTEX = 2;

/** How many edges such a part has. */
const BAND_LENGTH = 16;

/** All that a pen covers as its origin roams a solid. The solid's radius is ignored. */
export function convolveSolid(solid: Placed, pen: Pen): Placed {
  return (
    convolveAtOnce(solid, pen) ??
    unite([
      placed(solid.figure, solid.offsetX + pen.centre.x, solid.offsetY + pen.centre.y, solid.isInverted),
      ...bandsOf(solid, pen),
    ])
  );
}

/** Likewise for lines, which are given as rings that go there and back. Those enclose nothing, and may cross. */
export function convolveLines(lines: Placed, pen: Pen): Placed {
  return convolveAtOnce(lines, pen) ?? unite(bandsOf(lines, pen));
}

function convolveAtOnce(solid: Placed, pen: Pen): Placed | null {
  const { figure, isInverted } = solid;
  const draw = (lines: Lines): void => {
    lines.outerWinding = +isInverted;
    for (let ring = 0, from = 0; from < figure.edgeCount; from = figure.endOfRing(ring++)) {
      const outline = new RingOutline(solid, from, figure.endOfRing(ring));
      if (pen.coversCorners && outline.isHoleWithin(pen.width, pen.height)) continue;
      lines.begin(isInverted ? -1 : 1);
      outline.addJoins(lines, pen, 0, outline.count, pen.coversCorners);
      lines.close();
    }
  };
  return tryOverlay(draw, isPositive, MAX_MEETINGS_PER_VERTEX);
}

/** The ground between each short stretch of the outline and its raw outline. Most crossings are gone once neighbouring bands are united. */
function bandsOf(solid: Placed, pen: Pen): Placed[] {
  const { figure, isInverted } = solid;
  const bands: Placed[] = [];
  for (let ring = 0, from = 0; from < figure.edgeCount; from = figure.endOfRing(ring++)) {
    const outline = new RingOutline(solid, from, figure.endOfRing(ring));
    for (let first = 0; first < outline.count; first += BAND_LENGTH) {
      const last = Math.min(first + BAND_LENGTH, outline.count);
      const draw = (lines: Lines): void => {
        lines.begin(isInverted ? -1 : 1);
        outline.addBand(lines, pen, first, last);
        lines.close();
      };
      bands.push(overlay(draw, isPositive));
    }
  }
  return bands;
}

/** One ring of a shape, read corner by corner. */
class RingOutline {
  readonly count: number;
  private readonly solid: Placed;
  private readonly from: number;
  private readonly corner = new Corner();

  constructor(solid: Placed, from: number, to: number) {
    this.solid = solid;
    this.from = from;
    this.count = to - from;
    this.corner.sense = solid.isInverted ? -1 : 1;
  }

  /** Whether it bounds open space that is no wider, or no higher, than a box. */
  isHoleWithin(width: number, height: number): boolean {
    const { figure, isInverted } = this.solid;
    if (!figure.ringEnds && !isInverted) return false;
    const ring = figure.ringBetween(this.from, this.from + this.count);
    const { minX, minY, maxX, maxY } = boxOfRing(ring);
    return (maxX - minX <= width || maxY - minY <= height) && isClockwise(ring) !== isInverted;
  }

  /** Adds the raw outline at the corners from `first` up to `last`. */
  addJoins(lines: Lines, pen: Pen, first: number, last: number, cutsAcross: boolean): void {
    for (let at = first; at < last; at++) this.addJoin(lines, pen, at, cutsAcross, true);
  }

  /** Adds a ring round the strips of the edges from `first` up to `last`, and round the joins at their ends. */
  addBand(lines: Lines, pen: Pen, first: number, last: number): void {
    const start = this.cornerAt(first);
    pen.addSupport(lines, start, start.afterX, start.afterY);
    this.addJoins(lines, pen, first + 1, last, false);
    const end = this.addJoin(lines, pen, last, false, false);
    pen.addSupport(lines, end, end.afterX, end.afterY);
    for (let at = last; at >= first; at--) {
      const { x, y } = this.cornerAt(at);
      lines.add(x + pen.centre.x, y + pen.centre.y);
    }
  }

  private addJoin(lines: Lines, pen: Pen, at: number, cutsAcross: boolean, hasNextEdge: boolean): Corner {
    const corner = this.cornerAt(at);
    // Where a line doubles back, rounding decides the sign of the turn. Such a tip juts out.
    if (corner.sin >= 0 || (corner.cos < 0 && corner.sin > -ANGLE_NOISE)) {
      pen.addOuterJoin(lines, corner);
    } else if (!hasNextEdge || !pen.addInnerJoin(lines, corner)) {
      pen.addSupport(lines, corner, corner.beforeX, corner.beforeY);
      if (!cutsAcross) lines.add(corner.x + pen.centre.x, corner.y + pen.centre.y);
      pen.addSupport(lines, corner, corner.afterX, corner.afterY);
    }
    return corner;
  }

  /** It is the same object each time. */
  private cornerAt(at: number): Corner {
    const { corner, from, count } = this;
    const { figure, offsetX, offsetY } = this.solid;
    const { sense } = corner;
    const index = at < count ? from + at : from;
    const previous = index > from ? index - 1 : from + count - 1;
    const vertex = figure.vertexAt(index);
    const start = figure.vertexAt(previous);
    const end = figure.vertexAt(index + 1 < from + count ? index + 1 : from);
    const before = figure.normalAt(previous);
    const after = figure.normalAt(index);
    corner.index = index;
    corner.x = vertex.x + offsetX;
    corner.y = vertex.y + offsetY;
    corner.beforeX = sense * before.x;
    corner.beforeY = sense * before.y;
    corner.afterX = sense * after.x;
    corner.afterY = sense * after.y;
    corner.sin = sense * (before.x * after.y - before.y * after.x);
    corner.cos = before.x * after.x + before.y * after.y;
    corner.room = Math.min(
      (vertex.y - start.y) * before.x - (vertex.x - start.x) * before.y,
      (end.y - vertex.y) * after.x - (end.x - vertex.x) * after.y,
    );
    return corner;
  }
}
