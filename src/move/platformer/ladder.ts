// Whether a ladder is there to hold a body.
import { manifoldsAmong } from '../../cspace/contact/manifold.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { CONTACT_RADIUS, TOUCH_DISTANCE } from '../../math/tolerance.js';
import type { Location } from '../body/location.js';
import type { Slopes } from '../body/slopes.js';
import type { Settings } from './settings.js';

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
    manifoldsAmong(cache.ladders, x, y).find((touch) => slopes.bars(touch, -1))?.obstacle
  );
}

/** What decides whether a ladder holds a body. */
export interface Grip {
  readonly climb: number;
  readonly isJumping: boolean;
  readonly isLeavingLadder: boolean;
  readonly wasOnLadder: boolean;
  readonly isOnGround: boolean;
}

/** A body stays on a ladder that it has climbed to the top of, and can get onto one from there by climbing down. */
export function isOnLadder(
  location: Location,
  { slopes, grabLadder }: Settings,
  { climb, isJumping, isLeavingLadder, wasOnLadder, isOnGround }: Grip,
): boolean {
  const grabsLadder =
    (climb !== 0 && !isLeavingLadder) || (!isJumping && (wasOnLadder || grabLadder === 'touch'));
  const holdsTop = climb < 0 || (wasOnLadder && !isOnGround);
  return grabsLadder && (isInLadder(location) || (holdsTop && ladderAt(location, slopes) !== undefined));
}
