// Whether a ladder is there to hold a body.
import { manifoldsAmong } from '../../cspace/contact/manifold.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { CONTACT_RADIUS, TOUCH_DISTANCE } from '../../math/tolerance.js';
import type { Slopes } from '../body/slopes.js';
import type { Location } from '../body/location.js';

export function isInLadder(location: Location): boolean {
  return location.isIn(location.cache.ladders);
}

/** A ladder that a body is in, or would get into by going straight down. */
export function ladderAt({ x, y, cache }: Location, slopes: Slopes): CSpaceObstacle | undefined {
  if (cache.ladders.length === 0) return undefined;
  const below = slopes.vector(0, -CONTACT_RADIUS);
  const isIn = (ladder: CSpaceObstacle): boolean =>
    Math.max(ladder.depthAt(x, y, 0), ladder.depthAt(x + below.x, y + below.y, 0)) >= TOUCH_DISTANCE;
  // A ball that touches a ladder's corner with its side sinks in too slowly for a short move to show it.
  return (
    cache.ladders.find(isIn) ??
    manifoldsAmong(cache.spec.subject, cache.ladders, x, y).find((touch) => slopes.bars(touch, -1))?.obstacle
  );
}
