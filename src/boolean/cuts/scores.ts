// Tells the lines that score or fold a part from the lines that cut it.
import { boxOfRing, pairsOf } from '../../geometry/ring.js';
import { Scene } from '../../scene/scene.js';
import { Region } from '../../shape/region.js';
import { clip } from '../clip.js';
import { closeCuts, type CutLimits } from './close.js';
import { connectedSets, type Cut, lengthAlong } from './cut-graph.js';
import { piecesOf } from './pieces.js';

/** The lines of one colour. */
export interface Pen {
  /** Those that were drawn as closed outlines. They always cut. */
  readonly outlines: Cut[];
  readonly lines: Cut[];
}

/**
 * Sorts the lines of some pens. Lines that are connected are scores if they run within a part that another pen has
 * drawn, and reach its outline. Lines that stay clear of that outline may be the sides of a hole.
 */
export function scoresAndCuts(pens: readonly Pen[], limits: CutLimits): { scores: Cut[]; cuts: Cut[] } {
  const closedOf = (cuts: Cut[]): Cut[] => closeCuts(cuts, limits, () => false).closed;
  const parts = Scene.of(
    pens.flatMap((pen) =>
      piecesOf(closedOf([...pen.outlines, ...pen.lines]), limits).pieces.map(
        ({ solid: { figure, offsetX, offsetY } }) => ({
          pen,
          shape: new Region(figure, offsetX, offsetY, false),
        }),
      ),
    ),
  );
  const isScore = (set: Cut[], pen: Pen): boolean => {
    const points = set.flatMap((cut) => cut.points);
    const near = parts
      .intersecting(boxOfRing(points), { where: (part) => part.pen !== pen })
      .map(({ shape }) => shape);
    const reaches = (part: Region): boolean => {
      const outside = part.negate().inflate(Math.max(limits.gap, limits.weld));
      return pairsOf(points).some((point) => outside.contains(point));
    };
    const within = near.filter(reaches).flatMap((part) => set.flatMap((cut) => clip(cut.points, part)));
    const length = sumOf(within.map((run) => run.flatMap(({ x, y }) => [x, y])));
    // The sides of a part may pass through a face that folds enclose, but most of their length lies elsewhere.
    return (
      length > limits.weld && (2 * length > sumOf(set.map((cut) => cut.points)) || closedOf(set).length === 0)
    );
  };
  const sets = pens.flatMap((pen) =>
    connectedSets(pen.lines, limits.weld).map((set) => ({ set, isScore: isScore(set, pen) })),
  );
  return {
    scores: sets.flatMap(({ set, isScore }) => (isScore ? set : [])),
    cuts: [
      ...pens.flatMap(({ outlines }) => outlines),
      ...sets.flatMap(({ set, isScore }) => (isScore ? [] : set)),
    ],
  };
}

function sumOf(lines: number[][]): number {
  return lines.reduce((sum, points) => sum + lengthAlong(points), 0);
}
