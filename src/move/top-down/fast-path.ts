// The fast path of a top-down step. It takes a step that meets nothing, one that stays on one flat surface, and one that
// goes round a single convex wall with nothing else near. Each function gives `null` if the `Slider` has to tell.
import { ContactManifold } from '../../cspace/contact/manifold.js';
import { Arc } from '../../cspace/curves.js';
import { FastCast } from '../../cspace/fast-path/cast.js';
import type { Facing } from '../../cspace/fast-path/facing.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { extentOf } from '../../geometry/measures.js';
import { movedBy, type Placed } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import { ANGLE_NOISE, FAST_PATH_MARGIN, LINEAR_SLOP, MIN_INCIDENCE } from '../../math/tolerance.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import { MoveContext } from '../body/context.js';
import { glideOn, stopsOf } from '../body/glide.js';
import { ObstacleCache } from '../body/obstacle-cache.js';
import { endOfPart } from '../body/walker.js';
import type { SolidHit, World } from '../world/world.js';

export interface FastSlide {
  readonly moved: Vec2;
  readonly velocity: Vec2;
  readonly log: readonly SolidHit[];
}

/** Unless the body `maySlide`, with no other response or correction to think of, any hit is left to the `Slider`. */
export function fastSlide(subject: Placed, move: Vec2, world: World, maySlide: boolean): FastSlide | null {
  const { isSure, hit, flush } = FastCast.run('sweep', subject, world, move, 1);
  if (!isSure) return null;
  if (!hit) return { moved: move, velocity: move, log: [] };
  const hits = flush ? [hit, ...flush] : [hit];
  if (
    !maySlide ||
    hits.some(
      ({ pair: { id, colliderPiece } }) => colliderPiece.kind === 'hollow' || !world.traitsOf(id).isWall,
    )
  )
    return null;
  const slide = (1 - hit.time) * (hit.nx * move.y - hit.ny * move.x);
  const staysOn = ({ isMidFace, ahead, behind }: Facing): boolean =>
    isMidFace && Math.min(ahead - slide, behind + slide) > FAST_PATH_MARGIN;
  if (hits.some(staysOn)) return slideAlongFace(subject, move, hits, world);
  return flush ? null : slideRoundWall(subject, move, hit, world);
}

function slideAlongFace(subject: Placed, move: Vec2, hits: Facing[], world: World): FastSlide | null {
  const [{ time, nx, ny }] = hits;
  const along = nx * move.y - ny * move.x;
  const velocity = new Vec2(-ny * along, nx * along);
  const [start, rest] = [move.scale(time), velocity.scale(1 - time)];
  const log = hits.map(({ pair: { id }, normal, point }) => ({ id, normal, point }));
  if (along !== 0) {
    const { isSure, hit, skimmed } = FastCast.run(
      'sweep',
      movedBy(subject, start.x, start.y),
      world,
      rest,
      1,
    );
    if (!isSure || hit || skimmed !== log.length) return null;
  }
  return { moved: start.add(rest), velocity, log };
}

/** Follows the boundary of one obstacle from face to face, until the move leads away from it. */
function slideRoundWall(subject: Placed, move: Vec2, hit: Facing, world: World): FastSlide | null {
  const { length } = move;
  const sense = Math.sign(hit.nx * move.y - hit.ny * move.x);
  let left = 1 - hit.time;
  let at: XY = move.scale(hit.time);
  if (left * length > 2 * extentOf(subject.figure)) return null;
  const context = new MoveContext(world, null);
  const cache = new ObstacleCache(
    { subject, context, margin: left * length + FAST_PATH_MARGIN },
    at.x,
    at.y,
    0,
    0,
  );
  const { walls, noise } = cache;
  const wall = walls.find((other) => hit.pair.isSamePair(other));
  if (!wall || cache.oneWays.length + cache.sensors.length > 0) return null;

  const stops = wall.radius > 0 ? stopsOf(move) : [];
  let velocity = move;
  while (left * length > noise) {
    const rest = move.scale(left);
    const faces = wall.facesAt(at.x, at.y, LINEAR_SLOP);
    // At a corner, the face that lies ahead is the one that opposes the move least.
    const face = faces.reduce((a, b) => ((b.nx - a.nx) * move.x + (b.ny - a.ny) * move.y > 0 ? b : a));
    const sinking = -(face.nx * move.x + face.ny * move.y) / length;
    if (sinking <= ANGLE_NOISE)
      return isClear(at, rest.add(at), 0, wall, walls)
        ? { moved: rest.add(at), velocity: move, log: context.log }
        : null;
    const span = sinking >= MIN_INCIDENCE && wall.spanFrom(at.x, at.y, face, sense, noise);
    if (!span) return null;
    const { curve } = span;
    const { to, share } = glideOn(curve, endOfPart(span, stops, noise), rest);
    const end = curve.pointAt(to);
    const chord = lengthOf(end.x - at.x, end.y - at.y);
    // An arc strays from its chord by less than this.
    const bulge = curve instanceof Arc ? (chord * to) / 2 : 0;
    if (chord <= FAST_PATH_MARGIN || !isClear(at, end, bulge, wall, walls)) return null;
    context.report(wall.id, new Vec2(face.nx, face.ny), new ContactManifold(wall, at.x, at.y, faces).point);
    const tangent = curve.tangentAt(to);
    velocity = Vec2.from(tangent).scale(dot(move, tangent));
    at = end;
    left *= 1 - share;
  }
  return { moved: Vec2.from(at), velocity, log: context.log };
}

/** Whether all that lies within `reach` of a straight move stays the margin away from every wall but one. */
function isClear(from: XY, to: XY, reach: number, except: CSpaceObstacle, walls: CSpaceObstacle[]): boolean {
  const depth = -reach - FAST_PATH_MARGIN;
  return walls.every(
    (wall) =>
      wall === except || wall.entryTime(from.x, from.y, to.x - from.x, to.y - from.y, depth, 1) === Infinity,
  );
}
