// Cuts a solid into convex pieces by binary space partition. Crowded cells are halved, which keeps
// pieces fat and their boxes tight; the rest are split along the solid's own edges.
//
// Ear clipping takes quadratic time on smooth or toothed outlines, and its long slivers defeat an
// index: see "Pieces" in docs/performance.md.
import { orient2d } from '../../math/orientation.js';
import { QUANTUM, RELATIVE_ROUNDING } from '../../math/tolerance.js';
import { appendEdges, ConvexPiece, halfPlaneBeyond, STRIDE } from '../convex-piece.js';
import type { Figure } from '../figure.js';
import { originFor } from '../linear-map.js';
import { chooseSplitLine, type Fragment, heightOver, type SplitLine } from './split-line.js';

/** A convex part of the plane, and the stretches of boundary that run through it. */
interface Cell {
  readonly outline: number[];
  readonly fragments: Fragment[];
  /** A point well inside the cell, and whether the rings enclose it. */
  readonly x: number;
  readonly y: number;
  readonly isEnclosed: boolean;
}

/** Where the line meets a segment, at a fraction of its length. Exact where that is possible. */
function meet(
  line: SplitLine,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  along: number,
  noise: number,
): { x: number; y: number } {
  const x = line.ny === 0 ? line.x0 : x0 + along * (x1 - x0);
  const y = line.nx === 0 ? line.y0 : y0 + along * (y1 - y0);
  if (Math.abs(x - line.x0) + Math.abs(y - line.y0) <= noise) return { x: line.x0, y: line.y0 };
  if (Math.abs(x - line.x1) + Math.abs(y - line.y1) <= noise) return { x: line.x1, y: line.y1 };
  return { x, y };
}

/** The part of an outline on one side (±1) of the line. It may have no edges. */
function clipOutline(outline: number[], line: SplitLine, side: number, noise: number): number[] {
  const clipped: number[] = [];
  for (let i = 0; i < outline.length; i += STRIDE) {
    const next = i + STRIDE === outline.length ? 0 : i + STRIDE;
    const from = side * heightOver(line, outline[i], outline[i + 1], noise);
    const to = side * heightOver(line, outline[next], outline[next + 1], noise);
    if (from <= 0 && to <= 0) continue;
    const cut =
      from < 0 || to < 0
        ? meet(line, outline[i], outline[i + 1], outline[next], outline[next + 1], from / (from - to), noise)
        : null;
    const entry = from < 0 ? cut : null;
    clipped.push(entry?.x ?? outline[i], entry?.y ?? outline[i + 1], outline[i + 2], outline[i + 3]);
    if (to <= 0)
      clipped.push(cut?.x ?? outline[next], cut?.y ?? outline[next + 1], -side * line.nx, -side * line.ny);
  }
  return clipped;
}

function clipFragments(fragments: Fragment[], line: SplitLine, side: number, noise: number): Fragment[] {
  const clipped: Fragment[] = [];
  for (const fragment of fragments) {
    const { edge, x0, y0, x1, y1 } = fragment;
    const from = side * heightOver(line, x0, y0, noise);
    const to = side * heightOver(line, x1, y1, noise);
    if (edge === line || (from <= 0 && to <= 0)) continue;
    if (from >= 0 && to >= 0) {
      clipped.push(fragment);
    } else {
      const { x, y } = meet(line, x0, y0, x1, y1, from / (from - to), noise);
      clipped.push(from > 0 ? { edge, x0, y0, x1: x, y1: y } : { edge, x0: x, y0: y, x1, y1 });
    }
  }
  return clipped;
}

/** Whether c, nudged by `nudge` (±1) times (ε, ε²), is left of the line from a to b. Never a draw. */
function isLeft(
  ax: number,
  ay: number,
  bx: number,
  by: number,
  cx: number,
  cy: number,
  nudge: number,
): boolean {
  return (orient2d(ax, ay, bx, by, cx, cy) || nudge * (ay - by || bx - ax)) > 0;
}

/** Whether the rings enclose a point of the cell. Exact: it counts the edges on the way there. */
function encloses(cell: Cell, x: number, y: number): boolean {
  let { isEnclosed } = cell;
  for (const { edge } of cell.fragments) {
    const { x0, y0, x1, y1 } = edge;
    if (
      isLeft(cell.x, cell.y, x, y, x0, y0, -1) !== isLeft(cell.x, cell.y, x, y, x1, y1, -1) &&
      isLeft(x0, y0, x1, y1, cell.x, cell.y, 1) !== isLeft(x0, y0, x1, y1, x, y, 1)
    )
      isEnclosed = !isEnclosed;
  }
  return isEnclosed;
}

function cellBeside(cell: Cell, line: SplitLine, side: number, noise: number): Cell | null {
  const outline = clipOutline(cell.outline, line, side, noise);
  if (outline.length === 0) return null;
  let x = 0;
  let y = 0;
  for (let i = 0; i < outline.length; i += STRIDE) {
    x += (outline[i] * STRIDE) / outline.length;
    y += (outline[i + 1] * STRIDE) / outline.length;
  }
  const fragments = clipFragments(cell.fragments, line, side, noise);
  return { outline, fragments, x, y, isEnclosed: encloses(cell, x, y) };
}

/** One fragment for each edge of a figure. `edges` is a shifted copy of the figure's own. */
function fragmentsOf(figure: Figure, edges: number[]): Fragment[] {
  return Array.from({ length: figure.edgeCount }, (_, index) => {
    const at = index * STRIDE;
    const next = figure.after(at);
    const [x0, y0, x1, y1] = [edges[at], edges[at + 1], edges[next], edges[next + 1]];
    return { edge: { x0, y0, x1, y1, nx: edges[at + 2], ny: edges[at + 3] }, x0, y0, x1, y1 };
  });
}

function shifted(edges: number[], dx: number, dy: number): number[] {
  // Not by `map`, whose arrays V8 keeps in another form than a figure's: queries would meet both.
  const moved = edges.slice();
  for (let i = 0; i < moved.length; i += STRIDE) {
    moved[i] += dx;
    moved[i + 1] += dy;
  }
  return moved;
}

/**
 * The convex pieces of what a figure's rings enclose or, if `isOutside`, of everything else. A spike
 * or crack thinner than the rounding of its coordinates is lost.
 */
export function decompose(figure: Figure, isOutside: boolean): ConvexPiece[] {
  const { minX, minY, maxX, maxY } = figure;
  const originX = originFor(minX, maxX);
  const originY = originFor(minY, maxY);
  // The frame stands off from the rings, so that nothing that is clear of the solid touches it.
  const margin = Math.max((maxX - minX) / 4, (maxY - minY) / 4, QUANTUM);
  const [left, right] = [minX - originX - margin, maxX - originX + margin];
  const [bottom, top] = [minY - originY - margin, maxY - originY + margin];
  const frame = appendEdges([], [left, bottom, right, bottom, right, top, left, top]);
  const noise = RELATIVE_ROUNDING * Math.max(-left, right, -bottom, top);
  const fragments = fragmentsOf(figure, shifted(figure.edges, -originX, -originY));

  const pieces: ConvexPiece[] = [];
  const cells: Cell[] = [{ outline: frame, fragments, x: left, y: bottom, isEnclosed: false }];
  for (let cell = cells.pop(); cell; cell = cells.pop()) {
    if (cell.fragments.length > 0) {
      const line = chooseSplitLine(new ConvexPiece('polygon', cell.outline), cell.fragments, noise);
      for (const side of [1, -1]) {
        const child = cellBeside(cell, line, side, noise);
        if (child) cells.push(child);
      }
    } else if (cell.isEnclosed !== isOutside) {
      pieces.push(new ConvexPiece('polygon', shifted(cell.outline, originX, originY)));
    }
  }
  if (isOutside) {
    const placed = shifted(frame, originX, originY);
    for (let at = 0; at < placed.length; at += STRIDE) pieces.push(halfPlaneBeyond(placed, at));
  }
  return pieces;
}
