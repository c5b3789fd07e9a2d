// The algebra works in whole numbers, on a grid well below the quantum.
import type { Placed } from '../geometry/placed.js';
import type { Ring } from '../geometry/ring.js';
import { GRID_SCALE } from '../math/tolerance.js';

export function toGrid(ring: Ring): Ring {
  return ring.map((value) => Math.round(value * GRID_SCALE) + 0);
}

export function fromGrid(ring: Ring): Ring {
  const scaled = ring.slice();
  for (let i = 0; i < ring.length; i++) scaled[i] /= GRID_SCALE;
  return scaled;
}

/** The rings of a shape's core where it stands, on the grid, with the bounded side on their left. */
export function ringsOnGrid({ figure, offsetX, offsetY }: Placed): Ring[] {
  return figure.rings().map((ring) => {
    for (let i = 0; i < ring.length; i++)
      ring[i] = Math.round((ring[i] + (i % 2 ? offsetY : offsetX)) * GRID_SCALE) + 0;
    return ring;
  });
}
