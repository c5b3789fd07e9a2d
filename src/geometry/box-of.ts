import type { Box } from '../math/bounds.js';
import type { Placed } from './placed.js';

/** The box that a figure takes up where it stands, grown by a margin. */
export function boxOf({ figure, offsetX, offsetY }: Placed, margin = 0): Box {
  const reach = figure.radius + margin;
  return {
    minX: figure.minX + offsetX - reach,
    minY: figure.minY + offsetY - reach,
    maxX: figure.maxX + offsetX + reach,
    maxY: figure.maxY + offsetY + reach,
  };
}
