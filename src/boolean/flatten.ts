import { hullRing } from '../geometry/hull.js';
import { chordCount, DEFAULT_SAG, ellipseRing } from '../geometry/outlines.js';
import { type Placed, placed } from '../geometry/placed.js';
import { pairsOf, type Ring, shiftedRing, tooManyVertices } from '../geometry/ring.js';
import { checkedLoop } from '../geometry/validate/check.js';
import { GRID_SCALE, MAX_VERTICES } from '../math/tolerance.js';
import type { Region } from '../shape/region.js';
import { offsetRings } from './band.js';
import { clip, type Join } from './clipper.js';
import { regionOf } from './result.js';

/** A shape with no radius: itself if it has none, and otherwise with chords within `tolerance` of its arcs. */
export function flattened(shape: Placed, tolerance = shape.figure.radius * DEFAULT_SAG): Placed {
  const { figure, offsetX, offsetY, isInverted } = shape;
  const { radius } = figure;
  if (radius === 0) return shape;
  if (chordCount(radius, tolerance) > MAX_VERTICES) throw tooManyVertices('A circle at this tolerance');
  if (!figure.isThin) return offsetSolid(shape, radius, 'round', tolerance);

  // Each cap starts from the capsule's own direction, so that its sides keep their true place.
  const { x: nx, y: ny } = figure.normalAt(0);
  const cap = pairsOf(ellipseRing(chordCount(radius, tolerance), radius, radius)).flatMap(([x, y]) => [
    x * nx - y * ny + 0,
    x * ny + y * nx + 0,
  ]);
  const hull = hullRing(pairsOf(figure.toRing()).flatMap(([x, y]) => shiftedRing(cap, x, y)));
  return placed(checkedLoop(hull, 'The flattened shape').figure, offsetX, offsetY, isInverted);
}

/** The core of a shape, grown by a distance or shrunk by a negative one. */
export function offsetSolid(solid: Placed, distance: number, join: Join, tolerance: number): Region {
  // The offset takes the rings on trust, and rounding them may make them cross.
  const rings = ringsOnGrid(regionOf(clip('union', ringsOnGrid(solid), []), false));
  return regionOf(
    offsetRings(rings, solid.isInverted ? -distance : distance, join, tolerance),
    solid.isInverted,
  );
}

/** The rings of a shape's core where it stands, on the grid, with the bounded side on their left. */
export function ringsOnGrid({ figure, offsetX, offsetY }: Placed): Ring[] {
  return figure.rings().map((ring) => {
    for (let i = 0; i < ring.length; i++)
      ring[i] = Math.round((ring[i] + (i % 2 ? offsetY : offsetX)) * GRID_SCALE) + 0;
    return ring;
  });
}
