// The real surface. Obstacles are never united, so some of the faces that a subject touches come from
// seams: sides of pieces or of tiles that a neighbour lies against. Only this file tells them apart.
import { noiseOf } from '../../geometry/placed.js';
import { lengthOf } from '../../math/portable.js';
import {
  CONTACT_RADIUS,
  COPLANAR_ANGLE,
  CORNER_RADIUS,
  MAX_NOISE,
  QUANTUM,
  TOUCH_DISTANCE,
} from '../../math/tolerance.js';
import { compareMembers } from '../colliders.js';
import type { Face } from '../obstacle/grown-polygon.js';
import { type ContactManifold, locatorOf } from './manifold.js';

/** One face of a manifold. */
export interface ContactFace {
  readonly manifold: ContactManifold;
  readonly face: Face;
}

/**
 * The faces of some manifolds that are real surface, in order. The subject could slide a little way along
 * such a face. Along a seam it could not, as the neighbour would be in the way.
 *
 * @param reach - The gap within which the manifolds were gathered.
 */
export function exposedFaces(manifolds: readonly ContactManifold[], reach = TOUCH_DISTANCE): ContactFace[] {
  const exposed: ContactFace[] = [];
  const around = locatorOf(manifolds);
  for (const manifold of manifolds) {
    const others = around(manifold);
    for (const face of manifold.faces)
      if (isExposed(manifold, face, others, reach)) exposed.push({ manifold, face });
  }
  return exposed;
}

function isExposed(
  manifold: ContactManifold,
  face: Face,
  others: readonly ContactManifold[],
  reach: number,
): boolean {
  const { from, to } = manifold.obstacle.extentOf(face, manifold.x, manifold.y);
  // Sides that are all but in line are all but as deep, but only those that come by here are touched.
  if (from > 2 * reach || to < -2 * reach) return false;
  // A neighbour that only meets the end of a face does not cover it, so the looks stay clear of its ends.
  const margin = Math.min(CORNER_RADIUS, (to - from) / 2);
  const ahead = Math.max(from + margin, Math.min(to - margin, CORNER_RADIUS));
  const behind = Math.max(from + margin, Math.min(to - margin, -CORNER_RADIUS));
  let isOpenAhead = true;
  let isOpenBehind = true;
  for (const other of others) {
    if (other === manifold) continue;
    if (eclipses(other, manifold)) return false;
    // The next tile of a floor is the usual neighbour, and covers nothing.
    if (other.faces.length === 1 && other.tightest.nx === face.nx && other.tightest.ny === face.ny) continue;
    isOpenAhead &&= !covers(other, manifold, face, ahead, reach);
    isOpenBehind &&= !covers(other, manifold, face, behind, reach);
  }
  // Where the subject lies flat against the face, there is no room for a neighbour between them.
  return (
    isOpenAhead ||
    isOpenBehind ||
    (!manifold.isCorner && !manifold.segment.start.equals(manifold.segment.end))
  );
}

/** Whether a neighbour at the same point is in the way of a slide by `along` (-ny, nx). */
function covers(
  other: ContactManifold,
  manifold: ContactManifold,
  face: Face,
  along: number,
  reach: number,
): boolean {
  const side = Math.sign(along);
  const isInTheWay =
    other.blocks(-side * face.ny, side * face.nx, COPLANAR_ANGLE) ||
    leavesCrack(other, manifold, face, along);
  return isInTheWay && other.reaches(manifold.segment.start, 2 * reach);
}

/** Whether a neighbour leaves less than half a quantum in front of a face, `along` from here. Only a point could go down such a crack. */
function leavesCrack(
  { obstacle, faces }: ContactManifold,
  manifold: ContactManifold,
  { nx, ny, depth, radius }: Face,
  along: number,
): boolean {
  // A polygon's own edges are real however narrow a slit they leave, and its seams are marked.
  if (compareMembers(obstacle, manifold.obstacle) === 0 && obstacle.collider.figure.radius <= 0) return false;
  let look = along;
  for (const facing of faces) {
    // The gap under a ball is as narrow as a crack for a long way, but it opens.
    if (facing.nx * nx + facing.ny * ny < 0 && Math.max(radius, facing.radius) > 0) return false;
    // A side that lies flush against the face covers it right here, even if that side ends before the look ahead does.
    if (facing.radius === 0 && Math.abs(facing.nx + nx) + Math.abs(facing.ny + ny) <= COPLANAR_ANGLE)
      look = Math.sign(along) * Math.min(Math.abs(along), QUANTUM);
  }
  const lift = depth + TOUCH_DISTANCE;
  const x = manifold.x + lift * nx - look * ny;
  const y = manifold.y + lift * ny + look * nx;
  return obstacle.depthAt(x, y, -MAX_NOISE) > -MAX_NOISE;
}

/**
 * A ball on a floor tile comes within the quantum of the next tile's corner well before it gets there.
 * That arc is no contact of its own, as a nearer surface right beside it faces the same way.
 */
function eclipses(other: ContactManifold, manifold: ContactManifold): boolean {
  const { nx, ny, depth, radius } = manifold.tightest;
  if (radius <= 0) return false;
  const rival = other.tightest;
  const lead = rival.depth - depth;
  const isNearer = Math.abs(lead) > noiseOf(manifold.obstacle.subject) ? lead > 0 : rival.radius === 0;
  const angle = lengthOf(rival.nx - nx, rival.ny - ny);
  return (
    isNearer &&
    (radius * angle * angle) / 2 <= CONTACT_RADIUS &&
    other.reaches(manifold.point, radius * angle + QUANTUM)
  );
}
