// Reads the strokes of a drawing as a cutter does: an item is a piece that they free from the sheet.
import { closeCuts, nearlyClosed, type SortedCuts } from '../../boolean/cuts/close.js';
import { type Cut, lengthAlong, sizeOf } from '../../boolean/cuts/cut-graph.js';
import { piecesOf } from '../../boolean/cuts/pieces.js';
import { type Pen, scoresAndCuts } from '../../boolean/cuts/scores.js';
import { pairsOf } from '../../geometry/ring.js';
import type { Bounds } from '../../math/bounds.js';
import { describe } from '../../math/input.js';
import { WELD_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Solid } from '../../shape/any-shape.js';
import { boundedSolid } from '../reading.js';
import type { Subpath } from './path.js';
import type { Drawn } from './walk.js';

/** The default gap, in millimetres. */
const GAP = 0.3;

/** Loose ends that are up to this many times the gap apart nearly close an outline. */
const NEAR_GAPS = 10;

/** A stroked subpath, in the root's units. */
export interface Stroke extends Subpath {
  readonly drawn: Drawn;
}

export interface CutSettings {
  readonly tolerance: number;
  readonly gap: number | undefined;
  readonly millimetresPerUnit: number;
  readonly page: Bounds | undefined;
}

export function cutPieces(
  strokes: readonly Stroke[],
  { tolerance, millimetresPerUnit, page, ...given }: CutSettings,
  warn: (drawn: Drawn, text: string) => void,
): { pieces: { drawn: Drawn; solid: Solid }[]; open: Stroke[] } {
  const all = strokes.map(({ points, isClosed }, source) => ({
    points: (isClosed ? [...points, points[0]] : points).flatMap(({ x, y }) => [x, y]),
    source,
  }));
  const size = all.length > 0 ? sizeOf(all.flatMap(({ points }) => points)) : 0;
  const usualGap = Math.min(GAP / millimetresPerUnit, size / 100);
  // Two flattenings of one curve lie up to the tolerance apart, and a vertex joins an edge at half the weld distance.
  // A coarse tolerance must not weld what a cutter would keep apart.
  const limits = {
    gap: given.gap ?? usualGap,
    weld: Math.max(WELD_DISTANCE, Math.min(2 * tolerance, GAP / millimetresPerUnit / 4, size / 40)),
  };
  const sheet = new Set(page ? sheetAmong(all, strokes, page, usualGap) : []);
  for (const { source } of [...sheet].slice(0, 1))
    warn(strokes[source].drawn, 'It is the outline of the page, and was left out as the sheet.');
  const drawn = all.filter((cut) => !sheet.has(cut));

  const colourOf = (source: number): string => strokes[source].drawn.labels.stroke;
  const pens = new Map<string, Pen>();
  for (const cut of drawn) {
    const pen = pens.get(colourOf(cut.source)) ?? { outlines: [], lines: [] };
    pens.set(colourOf(cut.source), pen);
    (strokes[cut.source].isClosed ? pen.outlines : pen.lines).push(cut);
  }
  if (pens.size > 1)
    warn(
      strokes[drawn[0].source].drawn,
      `The cuts have several colours: ${[...pens.keys()].map(describe).join(', ')}. If some are engravings, leave them out with the option where.`,
    );
  const { cuts, scores } =
    pens.size > 1 ? scoresAndCuts([...pens.values()], limits) : { cuts: drawn, scores: [] };
  const close = (some: Cut[]): SortedCuts => closeCuts(some, limits, (a, b) => colourOf(a) === colourOf(b));
  const [sorted, scored] = [close(cuts), close(scores)];
  const found = piecesOf(sorted.closed, limits);

  for (const [a, b] of found.crossings)
    if (strokes[a].isClosed && strokes[b].isClosed)
      warn(
        strokes[b].drawn,
        'It crosses another closed outline. Each piece between the two is a part or a hole.',
      );
  for (const source of nearlyClosed(sorted, limits, NEAR_GAPS * Math.max(limits.gap, usualGap)))
    warn(
      strokes[source].drawn,
      'Its loose ends nearly close an outline, which frees no part. Join them, or give a larger gap.',
    );
  return {
    pieces: found.pieces.map(({ solid, outline }) => {
      const lengths = new Map<Drawn, number>();
      for (const [source, length] of outline)
        lengths.set(strokes[source].drawn, (lengths.get(strokes[source].drawn) ?? 0) + length);
      return { drawn: [...lengths].reduce((a, b) => (b[1] > a[1] ? b : a))[0], solid: boundedSolid(solid) };
    }),
    // What is shorter than a gap is an overshoot at a corner.
    open: [...sorted.open, ...scored.open, ...scored.closed]
      .filter(({ points }) => lengthAlong(points) > limits.gap)
      .sort((a, b) => a.source - b.source)
      .map(({ points, source }) => ({
        points: pairsOf(points).map((pair) => Vec2.from(pair)),
        isClosed: false,
        drawn: strokes[source].drawn,
      })),
  };
}

/** The cuts that outline the page, unless the page has been fitted to the parts. */
function sheetAmong(all: Cut[], strokes: readonly Stroke[], page: Bounds, margin: number): Cut[] {
  const isOnBorder = ({ x, y }: Vec2): boolean =>
    Math.abs(Math.min(x - page.minX, page.maxX - x, y - page.minY, page.maxY - y)) <= margin;
  const border = all.filter(({ points }) =>
    pairsOf(points).every((point, i, line) =>
      [Vec2.from(point), Vec2.from(point).lerp(line[i + 1] ?? point, 0.5)].every(isOnBorder),
    ),
  );
  const length = border.reduce((sum, { points }) => sum + lengthAlong(points), 0);
  if (length < 2 * (page.width + page.height) - 8 * margin || border.length === all.length) return [];
  const own = new Set(border.map(({ source }) => strokes[source]));
  const elements = new Set([...own].map(({ drawn }) => drawn));
  // The outline belongs to a part if its element also draws a hole, or if a line ends on it.
  const needsBorder = (stroke: Stroke): boolean =>
    stroke.isClosed
      ? elements.has(stroke.drawn)
      : [stroke.points[0], stroke.points[stroke.points.length - 1]].some(isOnBorder);
  return strokes.some((stroke) => !own.has(stroke) && needsBorder(stroke)) ? [] : border;
}
