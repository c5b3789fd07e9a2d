// When a turning piece first meets another. Each vertex of one runs on a circle about the pivot, and so
// does each of the other's, backward, as the first one sees it. Pieces come into contact or out of it
// only where such a circle crosses the other's boundary, and those angles have a closed form. Between
// two of them nothing changes, so one look at the pair tells for all the angles there.
import { ConvexPiece, type PieceKind, STRIDE } from '../geometry/convex-piece.js';
import { mapEdges } from '../geometry/linear-map.js';
import { noiseOf, placed } from '../geometry/placed.js';
import { angleOf, cosSin, lengthOf } from '../math/portable.js';
import { CORNER_RADIUS, LINEAR_SLOP, TOUCH_DISTANCE, UNBOUNDED } from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';
import { Arc } from './curves.js';
import { crossingsOf, depthBehind, depthInGrown } from './obstacle/grown-polygon.js';
import { obstacleOf } from './obstacle/obstacle-of.js';
import type { CSpaceObstacle } from './obstacle/obstacle.js';
import { PiecePair } from './piece-pair.js';

/** A turn about a pivot. `sense` is 1 from +x toward +y, and -1 the other way. */
export interface Turn {
  readonly pivot: XY;
  readonly sense: number;
}

/** The sides of a piece at (x, y), as the pivot sees them. */
export function sidesAbout({ edges }: ConvexPiece, x: number, y: number, pivot: XY): number[] {
  const sides = edges.slice();
  for (let at = 0; at < sides.length; at += STRIDE) {
    sides[at] += x - pivot.x;
    sides[at + 1] += y - pivot.y;
  }
  return sides;
}

/** The least and the greatest distance from the pivot of any point of a piece. */
export function annulusOf(sides: number[], kind: PieceKind): [number, number] {
  if (kind !== 'polygon')
    return [kind === 'half-plane' ? Math.max(0, -depthBehind(sides, 0, 0, 0)) : 0, Infinity];
  let outer = 0;
  for (let at = 0; at < sides.length; at += STRIDE)
    outer = Math.max(outer, lengthOf(sides[at], sides[at + 1]));
  return [Math.max(0, -depthInGrown(sides, 0, 0, 0)), outer];
}

/** Adds the angles, from 0 to `limit`, at which a vertex of `moving` lies `distance` outside `fixed`. */
function addEvents(
  angles: number[],
  moving: number[],
  fixed: number[],
  distance: number,
  sense: number,
  limit: number,
): void {
  const isHalfPlane = fixed.length === STRIDE;
  const distanceFrom = (x: number, y: number): number =>
    Math.abs(isHalfPlane ? depthBehind(fixed, 0, x, y) + distance : depthInGrown(fixed, distance, x, y));
  for (let at = 0; at < moving.length; at += STRIDE) {
    const radius = lengthOf(moving[at], moving[at + 1]);
    // A vertex goes no further than its arc is long.
    if (radius === 0 || distanceFrom(moving[at], moving[at + 1]) > radius * limit + CORNER_RADIUS) continue;
    const circle = new Arc(0, 0, radius, moving[at] / radius, moving[at + 1] / radius, sense);
    const crossings = isHalfPlane ? [] : crossingsOf(fixed, distance, circle);
    if (isHalfPlane)
      circle.crossLine(
        fixed[0] + distance * fixed[2],
        fixed[1] + distance * fixed[3],
        fixed[2],
        fixed[3],
        crossings,
      );
    for (const parameter of crossings) {
      // Most crossings are with the line of a side, beyond its ends.
      const { x, y } = circle.pointAt(Math.max(-UNBOUNDED, Math.min(UNBOUNDED, parameter)));
      if ((parameter < 0 && limit < Math.PI) || distanceFrom(x, y) > CORNER_RADIUS) continue;
      const angle = Math.abs(parameter) < UNBOUNDED ? 2 * angleOf(1, parameter) : Math.PI;
      angles.push(angle < 0 ? angle + 2 * Math.PI : angle);
    }
  }
}

/** The obstacle of a pair after the subject has turned. */
function obstacleAfter(
  { subject, subjectPiece, colliderPiece, collider, id }: PiecePair,
  { pivot, sense }: Turn,
  angle: number,
): CSpaceObstacle {
  const { cos, sin } = cosSin(sense * angle);
  const map = {
    a: cos,
    b: sin,
    c: -sin,
    d: cos,
    originX: pivot.x - subject.offsetX,
    originY: pivot.y - subject.offsetY,
  };
  const piece = new ConvexPiece('polygon', mapEdges(subjectPiece.edges, map));
  return obstacleOf(
    new PiecePair(placed(subject.figure, pivot.x, pivot.y), piece, collider, colliderPiece, id),
  );
}

/**
 * The angle at which a pair that starts clear comes into contact, if it then penetrates by `limit`.
 * Otherwise `Infinity`. The tolerance decides whether; the angle is that of the exact contact.
 */
export function angleOfImpact(pair: PiecePair, turn: Turn, limit: number): number {
  const { subject, subjectPiece, colliderPiece, collider, radii } = pair;
  const moving = sidesAbout(subjectPiece, subject.offsetX, subject.offsetY, turn.pivot);
  const fixed = sidesAbout(colliderPiece, collider.offsetX, collider.offsetY, turn.pivot);
  const [[inner, outer], [colliderInner, colliderOuter]] = [
    annulusOf(moving, 'polygon'),
    annulusOf(fixed, colliderPiece.kind),
  ];
  if (Math.max(colliderInner - outer, inner - colliderOuter) > radii - LINEAR_SLOP) return Infinity;

  const depthAfter = (angle: number): number => obstacleAfter(pair, turn, angle).depthAt(0, 0);
  // A pair that starts a hair deep, as a door on its hinge may, is in contact at that depth.
  const obstacle = obstacleAfter(pair, turn, 0);
  const contactDepth = Math.max(0, obstacle.depthAt(0, 0));
  const angles = [limit];
  for (const depth of [contactDepth, TOUCH_DISTANCE]) {
    // A half-plane's obstacle has taken up the radii, and is not grown any further.
    const growth = colliderPiece.kind === 'half-plane' ? radii - depth : obstacle.growthAt(depth);
    addEvents(angles, moving, fixed, growth, turn.sense, limit);
    if (colliderPiece.kind === 'polygon') addEvents(angles, fixed, moving, growth, -turn.sense, limit);
  }

  const noise = noiseOf(subject);
  let [start, contact] = [0, 0];
  for (const end of angles.filter((angle) => angle <= limit).sort((a, b) => a - b)) {
    const depth = depthAfter((start + end) / 2);
    if (depth >= TOUCH_DISTANCE) return contact;
    if (depth <= contactDepth + noise) contact = end;
    start = end;
  }
  return depthAfter(limit) >= TOUCH_DISTANCE ? contact : Infinity;
}
