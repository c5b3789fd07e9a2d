// Each loop is simplified by itself. Where the results cross, or turn inside out, they get vertices back.
import { DEFAULT_SAG, FINEST_SAG } from '../geometry/outlines.js';
import { hasArea, isClockwise, pairsOf, type Ring } from '../geometry/ring.js';
import { findFlaw } from '../geometry/validate/crossings.js';
import { notNegative } from '../math/input.js';
import { Segment } from '../math/segment.js';
import { GRID_SCALE } from '../math/tolerance.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Region } from '../shape/region.js';
import { requireShape } from '../shape/shape.js';
import { overlay } from './clipper.js';
import { neededVertices, refinementOf, verticesAt } from './douglas-peucker.js';
import { flattened } from './flatten.js';
import { ringsOnGrid } from './grid.js';
import { edgesMeet } from './plain.js';
import { regionOf } from './result.js';
import { pairEdges } from './snap.js';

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
  const { radius } = solid.figure;
  const share = notNegative(tolerance, 'tolerance') * FLATTENING_SHARE || Infinity;
  const sag = Math.max(FINEST_SAG * radius, Math.min(DEFAULT_SAG * radius, share));
  const rings = simplified(ringsOnGrid(flattened(solid, sag)), Math.max(0, tolerance - sag) * GRID_SCALE);
  return regionOf(overlay('union', rings, []), solid.isInverted);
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
  // The sweep never takes more than n log n, which the pairing of boxes may.
  if (rings.every(isAsGiven) && !findFlaw(rings)) return faulty;
  const edges = rings.flatMap((ring, loop) =>
    pairsOf(ring).map(([x, y], index) => {
      const next = (2 * index + 2) % ring.length;
      return { ring, loop, index, from: { x, y }, to: { x: ring[next], y: ring[next + 1] } };
    }),
  );
  pairEdges(edges, 1, (a, b) => {
    const areNeighbours =
      a.loop === b.loop && [1, a.ring.length / 2 - 1].includes(Math.abs(a.index - b.index));
    if (areNeighbours || !edgesMeet(a.ring, 2 * a.index, b.ring, 2 * b.index)) return;
    faulty[a.loop].add(a.index);
    faulty[b.loop].add(b.index);
  });
  return faulty.map((found, i) =>
    found.size > 0 || isAsGiven(rings[i], i) ? found : new Set(loops[i].kept.keys()),
  );
}
