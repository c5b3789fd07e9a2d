import { groupIslands } from '../../geometry/islands.js';
import { pairsOf, type Points, readLine, type Ring } from '../../geometry/ring.js';
import { GRID_JITTER } from '../../math/tolerance.js';
import type { AnyShape } from '../../shape/any-shape.js';
import type { Region } from '../../shape/region.js';
import { requireBounded } from '../../shape/shape.js';
import { isStraightAt } from '../douglas-peucker.js';
import { flattened, toleranceOf, type ToRegionOptions } from '../flatten.js';
import { ringsOnGrid, toGrid } from '../grid.js';
import { Mesh, type Node } from '../mesh.js';
import { bendsOffGrid, regionOf, regionThrough } from '../result.js';
import { faceWalks } from './faces.js';
import { nodeCut } from './node-cut.js';

/**
 * The connected parts that a line through some points cuts a bounded shape into. No area is lost, and their union is
 * the shape. A cut that ends within a part leaves it whole, and one that closes a loop cuts that out.
 *
 * @example
 * ```ts
 * const plank = Polygon.rectangle(0, 0, 30, 10);
 * split(plank, [10, -5, 10, 15]).map(({ area }) => area); // => 100,200
 * split(plank, [10, -5, 10, 5]).length; // => 1
 * ```
 */
export function split(shape: AnyShape, points: Points, options?: ToRegionOptions): Region[] {
  requireBounded(shape, 'shape');
  const line = toGrid(readLine(points, 'points'));
  // Rounding may make loops that touch cross, which `regionOf` mends.
  const rings = ringsOnGrid(regionOf(ringsOnGrid(flattened(shape, toleranceOf(options))), false));
  const loops = faceWalks(nodeCut(rings, line), rings).flatMap(simpleLoopsOf);
  return groupIslands(withoutNicks(loops), false).bounded.map((part) => regionThrough(part, false));
}

/** Drops the straight vertices that an idle cut leaves in the outline. One that loops share stays, or a crack would open there. */
function withoutNicks(loops: Ring[]): Ring[] {
  const mesh = new Mesh([]);
  const uses = new Map<Node, number>();
  const nodes = loops.map((ring) => pairsOf(ring).map(([x, y]) => mesh.nodeAt(x, y)));
  for (const node of nodes.flat()) uses.set(node, (uses.get(node) ?? 0) + 1);
  const isNick = (loop: number, i: number): boolean =>
    uses.get(nodes[loop][i]) === 1 && isStraightAt(loops[loop], 2 * i, GRID_JITTER);
  return nodes
    .map((ring, loop) => ring.flatMap(({ x, y }, i) => (isNick(loop, i) ? [] : [x, y])))
    .flatMap(simpleLoopsOf);
}

/** In a mesh, the way there and back along a cut that parts nothing cancels. */
function simpleLoopsOf(walk: Ring): Ring[] {
  return walk.length > 0 ? new Mesh([walk]).takeLoops(bendsOffGrid) : [];
}
