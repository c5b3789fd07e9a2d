// Each loop is simplified by itself. Where the results cross, or turn inside out, they get vertices back.
import { Figure } from '../geometry/figure.js';
import { DEFAULT_SAG, FINEST_SAG } from '../geometry/outlines.js';
import { movedBy, placed, ringsOf } from '../geometry/placed.js';
import { hasArea, isClockwise, pairsOf, type Ring } from '../geometry/ring.js';
import { findFlaw } from '../geometry/validate/crossings.js';
import { notNegative } from '../math/input.js';
import { lengthOf } from '../math/portable.js';
import { Segment } from '../math/segment.js';
import { WELD_DISTANCE } from '../math/tolerance.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { neededVertices, refinementOf, verticesAt } from './douglas-peucker.js';
import { flattened } from './flatten.js';
import type { Lines } from './graph/lines.js';
import { Workspace } from './graph/workspace.js';
import { cleaned } from './overlay.js';
import { regionOf } from './result.js';

/** How much of the tolerance goes to flattening a round shape. */
const FLATTENING_SHARE = 1 / 8;

/** A ring, and the positions in it of the vertices that stay. */
interface Loop {
  readonly given: Ring;
  readonly kept: number[];
}

/**
 * The solid with fewer vertices. No dropped vertex lies more than `tolerance` from the outline that
 * is left, but a loop that is thinner than that may vanish.
 *
 * @example
 * ```ts
 * simplify(Polygon.solid([0, 0, 5, 0.1, 10, 0, 10, 10, 0, 10]), 0.5).loops[0].vertices.length; // => 4
 * ```
 */
export function simplify(solid: AnyShape, tolerance: number): Region {
  requireShape(solid, 'solid');
  const radius = solid.figure.maxRadius;
  const share = notNegative(tolerance, 'tolerance') * FLATTENING_SHARE || Infinity;
  const sag = Math.max(FINEST_SAG * radius, Math.min(DEFAULT_SAG * radius, share));
  const flat = flattened(solid, sag);
  const rings = simplified(ringsOf(movedBy(flat, 0, 0)), Math.max(0, tolerance - sag));
  return regionOf(cleaned(placed(Figure.ofRings(rings), 0, 0, solid.isInverted)));
}

function simplified(given: Ring[], tolerance: number): Ring[] {
  let loops = given.flatMap((ring) => loopOf(ring, tolerance) ?? []);
  for (;;) {
    const rings = loops.map((loop) => verticesAt(loop.given, loop.kept));
    const faulty = faultyEdges(loops, rings);
    const refined = loops.map((loop, i) => refine(loop, faulty[i], tolerance));
    // What is still at fault is so in the given rings too, where they touch.
    if (refined.every(({ kept }, i) => kept.length === loops[i].kept.length)) return rings;
    loops = refined;
  }
}

/** It is `null` if the ring is thinner than the tolerance. */
function loopOf(given: Ring, tolerance: number): Loop | null {
  const kept = neededVertices(given, tolerance);
  if (kept.length !== 2) return kept.length > 2 ? { given, kept } : null;
  const [start, end] = pairsOf(verticesAt(given, kept));
  const { normal } = new Segment(start, end);
  const heights = pairsOf(given).map(([x, y]) => normal.dot([x - start[0], y - start[1]]));
  const width = heights.reduce((a, b) => Math.max(a, b)) - heights.reduce((a, b) => Math.min(a, b));
  return width > tolerance ? refine({ given, kept }, [0, 1], tolerance) : null;
}

/** Splits some edges of a loop, given by their indices. */
function refine({ given, kept }: Loop, edges: Iterable<number>, tolerance: number): Loop {
  const added = [...edges].flatMap((i) =>
    refinementOf(given, kept[i], kept[(i + 1) % kept.length], tolerance),
  );
  return { given, kept: kept.concat(added).sort((a, b) => a - b) };
}

/** For each loop, the indices of the edges that meet another. If there are none and it is inside out, all of them. */
function faultyEdges(loops: Loop[], rings: Ring[]): Set<number>[] {
  const faulty = rings.map(() => new Set<number>());
  const isAsGiven = (ring: Ring, i: number): boolean =>
    hasArea(ring) && isClockwise(ring) === isClockwise(loops[i].given);
  if (rings.length === 0) return faulty;
  // Loops may touch at points. Only if they are not valid does every touch count as a fault.
  const isValid = rings.every(isAsGiven) && !findFlaw(rings);
  Workspace.use(({ lines, tree }) => {
    // The weight of each edge is the index of its loop.
    const starts = rings.map((ring, loop) => {
      const start = lines.count;
      lines.addLine(ring, loop, true);
      return start;
    });
    const { weight } = lines;
    const meet = (a: number, b: number): void => {
      const areNeighbours = weight[a] === weight[b] && [1, rings[weight[a]].length / 2 - 1].includes(b - a);
      const touch = !isValid && !areNeighbours && lines.sidesOf(a, b) <= 0 && lines.sidesOf(b, a) <= 0;
      if (!touch && !runTogether(lines, a, b)) return;
      for (const edge of [a, b]) faulty[weight[edge]].add(edge - starts[weight[edge]]);
    };
    tree.buildSorted(lines);
    tree.join({ margin: WELD_DISTANCE, effortLeft: Infinity, meet });
  });
  return faulty.map((found, i) =>
    found.size > 0 || isAsGiven(rings[i], i) ? found : new Set(loops[i].kept.keys()),
  );
}

/** Whether two edges lie so near each other along a stretch that the gap between them would be welded shut. */
function runTogether({ x, y }: Lines, a: number, b: number): boolean {
  const [dx, dy] = [x[a + 1] - x[a], y[a + 1] - y[a]];
  const length = lengthOf(dx, dy);
  const alongAt = (i: number): number => ((x[i] - x[a]) * dx + (y[i] - y[a]) * dy) / length;
  const acrossAt = (i: number): number => ((y[i] - y[a]) * dx - (x[i] - x[a]) * dy) / length;
  const [start, end] = [alongAt(b), alongAt(b + 1)];
  const [from, to] = [Math.max(0, Math.min(start, end)), Math.min(length, Math.max(start, end))];
  const isNearAt = (along: number): boolean =>
    Math.abs(acrossAt(b) + ((acrossAt(b + 1) - acrossAt(b)) * (along - start)) / (end - start)) <=
    WELD_DISTANCE;
  return to - from > WELD_DISTANCE && isNearAt(from) && isNearAt(to);
}
