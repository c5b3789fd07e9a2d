import type { Placed } from '../geometry/placed.js';
import { tooManyVertices } from '../geometry/ring.js';
import { MAX_VERTICES } from '../math/tolerance.js';
import { requireInRange } from '../shape/placement.js';
import { Region } from '../shape/region.js';

/** A valid solid as a region, if it is within the limits. */
export function regionOf({ figure, offsetX, offsetY, isInverted }: Placed): Region {
  if (figure.edgeCount > MAX_VERTICES) throw tooManyVertices('The result');
  if (figure.isEmpty) return isInverted ? Region.ALL : Region.EMPTY;
  requireInRange(figure, offsetX, offsetY);
  return new Region(figure, offsetX, offsetY, isInverted);
}
