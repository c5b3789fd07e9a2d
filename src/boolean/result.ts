// Makes a valid region of what the clipper gives.
import { Figure } from '../geometry/figure.js';
import { type Ring, tooManyVertices, turnAt, vertexCountOf } from '../geometry/ring.js';
import { findFlaw } from '../geometry/validate/crossings.js';
import { GeometryError } from '../math/error.js';
import { GRID_JITTER, GRID_SCALE, MAX_VERTICES } from '../math/tolerance.js';
import { requireInRange } from '../shape/placement.js';
import { Region } from '../shape/region.js';
import { overlay } from './clipper.js';
import { fromGrid } from './grid.js';
import { douglasPeucker } from './douglas-peucker.js';
import { unite } from './fold.js';
import { Mesh } from './mesh.js';
import { isPlainlyValid } from './plain.js';
import { MAX_ROUNDS, snapped, takeEdges } from './snap.js';

/** A vertex on a slanted edge is straight on the grid, but may not be in the user's units. */
export function bendsOffGrid(ring: Ring, at: number): boolean {
  const before = (at || ring.length) - 2;
  const after = (at + 2) % ring.length;
  return (
    turnAt(
      fromGrid([ring[before], ring[before + 1], ring[at], ring[at + 1], ring[after], ring[after + 1]]),
      2,
    ) !== 0
  );
}

function straightened(rings: Ring[]): Ring[] {
  return rings.map((ring) => douglasPeucker(ring, GRID_JITTER)).filter((ring) => ring.length >= 6);
}

/** Valid rings in the user's units. */
function mended(rough: Ring[], parts?: Ring[][]): Ring[] {
  let rings = rough;
  let result = rings.map(fromGrid);
  if (isPlainlyValid(result)) return result;
  // Where the clipper's loops touch, they are traced anew, so that equal solids get equal loops.
  let flaw = findFlaw(result, { mayTouch: parts !== undefined, isBounded: true });
  if (flaw && parts) return mended(straightened(unite(parts)));
  for (let round = 0; flaw && round < MAX_ROUNDS; round++) {
    // A hair that crossed over leaves a sliver that winds the wrong way, and the clipper drops it.
    const mesh = new Mesh(round === 0 ? rings : overlay('union', rings, []));
    for (const { from, to } of snapped(takeEdges(mesh), mesh)) mesh.link(from, to);
    rings = mesh.takeLoops((ring, at, isShared) => isShared && bendsOffGrid(ring, at));
    result = rings.map(fromGrid);
    flaw = findFlaw(result, { mayTouch: true, isBounded: true });
  }
  if (!flaw) return result;
  throw new GeometryError(
    'self-intersection',
    `The result has detail at (${flaw.x}, ${flaw.y}) that a grid of 1/${GRID_SCALE} cannot hold. Scale the shapes up, or simplify them.`,
  );
}

/** The region within some rings on the grid or, if `isInverted`, outside them. Rings that may still overlap come with their `parts`. */
export function regionOf(rough: Ring[], isInverted: boolean, parts?: Ring[][]): Region {
  return regionThrough(straightened(rough), isInverted, parts);
}

/** Likewise, but through every vertex, however little it bends. */
export function regionThrough(rough: Ring[], isInverted: boolean, parts?: Ring[][]): Region {
  const rings = mended(rough, parts);
  if (vertexCountOf(rings) > MAX_VERTICES) throw tooManyVertices('The result');
  if (rings.length === 0) return isInverted ? Region.ALL : Region.EMPTY;
  const figure = Figure.ofRings(rings);
  requireInRange(figure, 0, 0);
  return new Region(figure, 0, 0, isInverted);
}
