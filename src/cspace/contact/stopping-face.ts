// Picks the one face to report among those that a subject touches.
import { winsTie } from '../../math/ties.js';
import { ANGLE_NOISE, COPLANAR_ANGLE } from '../../math/tolerance.js';
import type { ContactFace } from './exposed.js';
import type { ContactManifold } from './manifold.js';

function isGentler({ manifold, face }: ContactFace, other: ContactFace, dx: number, dy: number): boolean {
  // A tilted box that lands on its corner all but touches the next seam with its side.
  if (manifold.isClosed !== other.manifold.isClosed) return manifold.isClosed;
  if (manifold.isTight(face) !== other.manifold.isTight(other.face)) return manifold.isTight(face);
  const gentler = (face.nx - other.face.nx) * dx + (face.ny - other.face.ny) * dy;
  return Math.abs(gentler) > ANGLE_NOISE
    ? gentler > 0
    : winsTie(face.nx, face.ny, other.face.nx, other.face.ny);
}

/** Of the faces that stand against a unit direction, the one that opposes it least. With no direction, the tie rule decides. */
export function gentlestFace(faces: readonly ContactFace[], dx: number, dy: number): ContactFace | null {
  let best: ContactFace | null = null;
  for (const contact of faces) {
    if ((dx !== 0 || dy !== 0) && contact.face.nx * dx + contact.face.ny * dy >= 0) continue;
    if (!best || isGentler(contact, best, dx, dy)) best = contact;
  }
  return best;
}

/** The exposed face that stops a move along a unit direction, given the manifolds that block it. */
export function stoppingFace(
  blockers: readonly ContactManifold[],
  exposed: readonly ContactFace[],
  dx: number,
  dy: number,
): ContactFace {
  const [first] = blockers;
  // In a hollow corner of the colliders, a piece that ends right there blocks nothing by itself, but its face counts.
  const endsInCorner = (manifold: ContactManifold): boolean =>
    manifold.isCorner &&
    manifold.faces.every(({ nx, ny }) => Math.abs(nx * dx + ny * dy) > COPLANAR_ANGLE) &&
    blockers.some(
      (blocker) =>
        blocker.obstacle.subjectPiece === manifold.obstacle.subjectPiece && blocker.reaches(manifold.point),
    );
  const gentlestOf = (isWanted: (manifold: ContactManifold) => boolean): ContactFace | null =>
    gentlestFace(
      exposed.filter(({ manifold }) => isWanted(manifold)),
      dx,
      dy,
    );
  return (
    gentlestOf((manifold) => blockers.includes(manifold) || endsInCorner(manifold)) ??
    // A piece may reach the boundary at a point only, between two others that hold the faces.
    gentlestOf((manifold) => manifold.reaches(first.segment.start)) ?? {
      manifold: first,
      face: first.tightest,
    }
  );
}
