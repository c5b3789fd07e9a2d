// Picks the one face to report among those that a subject touches.
import { winsTie } from '../math/ties.js';
import { ANGLE_NOISE, COPLANAR_ANGLE } from '../math/tolerance.js';
import type { Face } from './core.js';
import type { ContactManifold } from './manifold.js';

/** One face of a manifold. */
export interface ContactFace {
  readonly manifold: ContactManifold;
  readonly face: Face;
}

function isGentler(
  manifold: ContactManifold,
  face: Face,
  other: ContactFace,
  dx: number,
  dy: number,
): boolean {
  // A tilted box that lands on its corner all but touches the next seam with its side.
  if (manifold.isClosed !== other.manifold.isClosed) return manifold.isClosed;
  if (manifold.isTight(face) !== other.manifold.isTight(other.face)) return manifold.isTight(face);
  const gentler = (face.nx - other.face.nx) * dx + (face.ny - other.face.ny) * dy;
  return Math.abs(gentler) > ANGLE_NOISE
    ? gentler > 0
    : winsTie(face.nx, face.ny, other.face.nx, other.face.ny);
}

/**
 * Among the exposed faces of some manifolds that stand against a unit direction, the one that opposes
 * it least. With no direction, all compete, and the tie rule decides.
 */
export function gentlestFace(
  candidates: readonly ContactManifold[],
  manifolds: readonly ContactManifold[],
  dx: number,
  dy: number,
): ContactFace | null {
  let best: ContactFace | null = null;

  for (const manifold of candidates) {
    for (const face of manifold.faces) {
      if ((dx !== 0 || dy !== 0) && face.nx * dx + face.ny * dy >= 0) continue;
      if ((!best || isGentler(manifold, face, best, dx, dy)) && manifold.exposes(face, manifolds))
        best = { manifold, face };
    }
  }
  return best;
}

/** The real face that stops a move along a unit direction, given the manifolds that block it. */
export function stoppingFace(
  blockers: readonly ContactManifold[],
  manifolds: readonly ContactManifold[],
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
  const candidates = manifolds.filter((manifold) => blockers.includes(manifold) || endsInCorner(manifold));
  return (
    gentlestFace(candidates, manifolds, dx, dy) ??
    // A piece may reach the boundary at a point only, between two others that hold the faces.
    gentlestFace(
      manifolds.filter((manifold) => manifold.reaches(first.segment.start)),
      manifolds,
      dx,
      dy,
    ) ?? { manifold: first, face: first.tightest }
  );
}
