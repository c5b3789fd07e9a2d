// The clipper's round joins are chords, which cut into the true offset. These are tangents, which cover it.
import { tangentCount } from '../geometry/outlines.js';
import { pairsOf, type Ring } from '../geometry/ring.js';
import { angleOf, cosSin } from '../math/portable.js';
import { Segment } from '../math/segment.js';
import { GRID_SCALE } from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';
import type { RawOutline } from './clipper.js';

/** The raw outline of a ring on the grid, to its right by a distance in the user's units. Its sides keep their true place. */
export function tangentOutline(given: Ring, distance: number, tolerance: number): RawOutline {
  const corners = pairsOf(given);
  const normals = corners.map((corner, i) => new Segment(corner, corners[(i + 1) % corners.length]).normal);
  const widestStep = (2 * Math.PI) / tangentCount(Math.abs(distance), tolerance);
  const { ring, returns }: RawOutline = { ring: [], returns: [] };
  corners.forEach(([x, y], i) => {
    const add = (way: XY, length: number): void => {
      ring.push(Math.round(x + way.x * length * GRID_SCALE), Math.round(y + way.y * length * GRID_SCALE));
    };
    const [before, after] = [normals[(i || normals.length) - 1], normals[i]];
    const turn = angleOf(before.dot(after), before.cross(after));
    if (turn * distance < 0) {
      add(before, distance);
      returns.push([ring.length, 2 * i]);
      ring.push(x, y);
      add(after, distance);
      return;
    }
    // Two tangents meet above the middle of the arc between them.
    const count = Math.max(1, Math.ceil(Math.abs(turn) / widestStep));
    const reach = distance / cosSin(turn / count / 2).cos;
    for (let step = 0.5; step < count; step++) add(before.rotate((step * turn) / count), reach);
  });
  return { ring, returns };
}
