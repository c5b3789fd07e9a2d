// The filter of casts, for a top-down step: one that meets nothing, or one flat surface that it slides along to the end.
import { FastCast } from '../cspace/fast-path/cast.js';
import { movedBy, type Placed } from '../geometry/placed.js';
import { FAST_PATH_MARGIN } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import type { Met, World } from './world.js';

export interface PlainSlide {
  readonly moved: Vec2;
  readonly velocity: Vec2;
  readonly log: Met[];
}

/** What a `Slider` makes of a move, or `null` if that is in doubt. Unless it `maySlide` with no more ado, any hit is. */
export function plainSlide(subject: Placed, move: Vec2, world: World, maySlide: boolean): PlainSlide | null {
  const { isSure, hit, flush } = FastCast.run('sweep', subject, world, move, 1);
  if (!isSure) return null;
  if (!hit) return { moved: move, velocity: move, log: [] };
  const hits = [hit, ...(flush ?? [])];
  if (
    !maySlide ||
    !hits.every(
      (pair) => pair.isMidFace && pair.colliderPiece.kind !== 'hollow' && world.traitsOf(pair.id).isWall,
    )
  )
    return null;

  const [{ time, normal }] = hits;
  const along = normal.x * move.y - normal.y * move.x;
  const velocity = new Vec2(-normal.y * along, normal.x * along);
  const [x, y] = [time * move.x, time * move.y];
  const [restX, restY] = [(1 - time) * velocity.x, (1 - time) * velocity.y];
  // Past the end of a face, the body would take its own direction again.
  const slide = (1 - time) * along;
  if (!hits.some(({ ahead, behind }) => Math.min(ahead - slide, behind + slide) > FAST_PATH_MARGIN))
    return null;
  const log = hits.map(({ id, normal, point }) => ({ id, normal, point }));
  if (along !== 0) {
    const rest = FastCast.run('sweep', movedBy(subject, x, y), world, { x: restX, y: restY }, 1);
    if (!rest.isSure || rest.hit || rest.skimmed?.length !== hits.length) return null;
  }
  return { moved: new Vec2(x + restX, y + restY), velocity, log };
}
