// Whether a ladder is there to hold a body.
import { manifoldsAmong } from '../../cspace/contact/manifold.js';
import { CONTACT_RADIUS, TOUCH_DISTANCE } from '../../math/tolerance.js';
import type { Slopes } from '../slopes.js';
import type { Spot } from '../spot.js';

export function isInLadder(spot: Spot): boolean {
  return spot.isIn(spot.cache.ladders);
}

/** Whether a body is in a ladder, or would get into one by going straight down. */
export function isInOrAtopLadder({ x, y, cache }: Spot, slopes: Slopes): boolean {
  const below = slopes.vector(0, -CONTACT_RADIUS);
  // A ball that touches a ladder's corner with its side sinks in too slowly for a short move to show it.
  return (
    cache.ladders.some((ladder) => ladder.depthAt(x + below.x, y + below.y, 0) >= TOUCH_DISTANCE) ||
    (cache.ladders.length > 0 &&
      manifoldsAmong(cache.spec.subject, cache.ladders, x, y).some((touch) => slopes.bars(touch, -1)))
  );
}
