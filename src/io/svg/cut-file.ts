// Reads the strokes of a drawing as a cutter does: an item is a piece that they free from the sheet.
import { clip } from '../../boolean/clip.js';
import { closeCuts, nearlyClosed, type SortedCuts } from '../../boolean/cuts/close.js';
import { type Cut, lengthAlong, sizeOf } from '../../boolean/cuts/cut-graph.js';
import { piecesOf } from '../../boolean/cuts/pieces.js';
import { boxOfRing, pairsOf } from '../../geometry/ring.js';
import type { Box } from '../../math/bounds.js';
import { describe } from '../../math/input.js';
import { WELD_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { Scene } from '../../scene/scene.js';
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
  readonly page: Box | undefined;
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
  const isSheet = (points: number[], source: number): boolean => {
    const isPage = !!page && isOutlineOf(page, points, usualGap);
    if (isPage) warn(strokes[source].drawn, 'It is the outline of the page, and was left out as the sheet.');
    return isPage;
  };
  const cuts = all.filter(({ points, source }) => !isSheet(points, source));

  // Each colour is closed by itself first, so that a line to score or fold does not divide a part.
  const colourOf = (source: number): string => strokes[source].drawn.labels.stroke;
  const close = (some: readonly Cut[]): SortedCuts =>
    closeCuts(some, limits, (a, b) => colourOf(a) === colourOf(b));
  const byColour = new Map<string, Cut[]>();
  for (const cut of cuts)
    if (!byColour.get(colourOf(cut.source))?.push(cut)) byColour.set(colourOf(cut.source), [cut]);
  const own = [...byColour.values()].map(close);
  let [closed, open] = [own.flatMap((sorted) => sorted.closed), own.flatMap((sorted) => sorted.open)];
  if (byColour.size > 1) {
    const colours = [...byColour.keys()].map(describe).join(', ');
    warn(
      strokes[cuts[0].source].drawn,
      `The cuts have several colours: ${colours}. If some are engravings, leave them out with the option where.`,
    );
    const parts = Scene.of(piecesOf(closed, limits).pieces.map(({ solid }) => boundedSolid(solid)));
    const isScore = new Set(open.filter(({ points }) => runsWithin(points, parts, limits.weld)));
    const mixed = close([...closed, ...open.filter((cut) => !isScore.has(cut))]);
    const scores = close([...isScore]);
    [closed, open] = [
      [...mixed.closed, ...scores.closed],
      [...mixed.open, ...scores.open],
    ];
  }

  let found = piecesOf(closed, limits);
  // The sheet may also be drawn as separate lines.
  const sheet = found.pieces.find(({ solid, outline }) =>
    isSheet([...solid.figure.rings()[0], ...solid.figure.ringBetween(0, 1)], [...outline.keys()][0]),
  );
  if (sheet)
    found = piecesOf(
      closed.filter(({ source }) => !sheet.outline.has(source)),
      limits,
    );

  for (const [a, b] of found.crossings)
    if (strokes[a].isClosed && strokes[b].isClosed)
      warn(
        strokes[b].drawn,
        'It crosses another closed outline. Each piece between the two is a part or a hole.',
      );
  for (const source of nearlyClosed(open, limits.weld, NEAR_GAPS * Math.max(limits.gap, usualGap)))
    warn(
      strokes[source].drawn,
      'Its loose ends nearly close an outline, which frees no part. To close it, give a larger gap.',
    );
  return {
    pieces: found.pieces.map(({ solid, outline }) => {
      const lengths = new Map<Drawn, number>();
      for (const [source, length] of outline)
        lengths.set(strokes[source].drawn, (lengths.get(strokes[source].drawn) ?? 0) + length);
      return { drawn: [...lengths].reduce((a, b) => (b[1] > a[1] ? b : a))[0], solid: boundedSolid(solid) };
    }),
    // What is shorter than a gap is an overshoot at a corner.
    open: open
      .filter(({ points }) => lengthAlong(points) > limits.gap)
      .sort((a, b) => a.source - b.source)
      .map(({ points, source }) => ({
        points: pairsOf(points).map((pair) => Vec2.from(pair)),
        isClosed: false,
        drawn: strokes[source].drawn,
      })),
  };
}

/** Whether a line runs once round a box, to within a margin. */
function isOutlineOf({ minX, minY, maxX, maxY }: Box, points: number[], margin: number): boolean {
  const inset = ([x, y]: number[]): number => Math.min(x - minX, maxX - x, y - minY, maxY - y);
  return (
    Math.abs(lengthAlong(points) - 2 * (maxX - minX + maxY - minY)) <= 8 * margin &&
    pairsOf(points).every((point) => Math.abs(inset(point)) <= margin)
  );
}

/** Whether a line runs within any of some parts for more than a length. */
function runsWithin(points: number[], parts: Scene<Solid>, length: number): boolean {
  const isLong = (run: Vec2[]): boolean => lengthAlong(run.flatMap(({ x, y }) => [x, y])) > length;
  return parts.intersecting(boxOfRing(points)).some((part) => clip(points, part).some(isLong));
}
