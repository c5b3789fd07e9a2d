// Queries work on pieces. These find the solid's own edge that belongs to an answer.
import { SEAM, STRIDE } from '../geometry/convex-piece.js';
import { middleOf, movedBy, noiseOf, normalOf, type Placed, pointAt } from '../geometry/placed.js';
import { CONTACT_RADIUS, COPLANAR_ANGLE, CORNER_RADIUS, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { closestBoundary, type EdgePoint, NO_EDGE, wayToEdge } from './closest-points.js';
import { contactsAt, type MemberContact } from './contact-points.js';
import type { MinTranslation } from './min-translation.js';
import type { PiecePair } from './obstacle.js';
import { obstacleOf } from './obstacles.js';
import { contains } from './overlap-finder.js';
import { traverseEdges, visitorAt } from './pairs.js';
import { ofKind, type Solids, where } from './solids.js';

/** Whether another of the solids lies right before an edge, at its point. */
export function isSeam({ solid, id, index, point }: EdgePoint, solids: Solids): boolean {
  const { figure, offsetX, offsetY } = solid;
  const { x, y } = figure.vertexAt(index);
  const { x: nx, y: ny } = figure.normalAt(index);
  const length = figure.lengthOfEdge(index);
  const margin = Math.min(CORNER_RADIUS, length / 2);
  const foot = (point.y - offsetY - y) * nx - (point.x - offsetX - x) * ny;
  const along = Math.max(margin, Math.min(length - margin, foot));
  const before = normalOf(solid, index)
    .scale(TOUCH_DISTANCE)
    .add([x - ny * along + offsetX, y + nx * along + offsetY]);
  const others = where(solids, (other) => other !== id);
  return contains(others, before.x, before.y, noiseOf(solid));
}

/**
 * The edges of flat solids that lie more than `minDepth` deep in the subject, in no particular order. Each comes
 * with its point nearest the middle of the subject's box.
 */
export function edgesIn(subject: Placed, solids: Solids, minDepth: number): EdgePoint[] {
  const { x, y } = middleOf(subject);
  const found = new Map<string, EdgePoint>();
  const visitor = visitorAt(0, 0, -minDepth, (subjectPiece, solidPiece, solid, id) => {
    if (obstacleOf(subject, subjectPiece, solidPiece, solid, id).depthAt(0, 0) <= minDepth) return;
    const index = solidPiece.figureEdgeOf(0);
    const [dx, dy] = wayToEdge(solidPiece, x - solid.offsetX, y - solid.offsetY);
    found.set(`${id} ${index}`, { solid, id, index, point: new Vec2(x + dx, y + dy) });
  });
  traverseEdges(subject, subject.figure.pieces(false), ofKind(solids, 'flat'), visitor);
  return [...found.values()];
}

/**
 * Of the edges of `among` that lie in the subject, the one that scores best and is no seam of
 * `solids`. Of equal ones, the first. If none lies in it, the nearest edge.
 */
export function bestEdge(
  subject: Placed,
  among: Solids,
  solids: Solids,
  minDepth: number,
  scoreOf: (edge: EdgePoint) => number,
): EdgePoint | null {
  // The edges are new objects, and spreading them would slow a ray by half.
  const ranked = edgesIn(subject, among, minDepth)
    .map((edge) => Object.assign(edge, { score: scoreOf(edge) }))
    .sort((a, b) => b.score - a.score || a.id - b.id || a.index - b.index);
  // A lone edge is the answer even if it is a seam, so no query is spent on finding that out.
  return (
    ranked.find((edge) => ranked.length === 1 || !isSeam(edge, solids)) ??
    ranked[0] ??
    closestBoundary(subject, among)
  );
}

/** The edge through a point whose normal scores best. `among` is part of `solids`, or all. */
function edgeThrough(
  point: Vec2,
  among: Solids,
  solids: Solids,
  scoreOf: (normal: Vec2) => number,
): EdgePoint | null {
  const edge = bestEdge(pointAt(point.x, point.y), among, solids, -CONTACT_RADIUS, ({ solid, index }) =>
    scoreOf(normalOf(solid, index)),
  );
  return edge && { ...edge, point };
}

/** The edge at a contact: of those through its point, the one that faces its way most. */
export function edgeOfContact(
  { solid, id, point, normal }: MemberContact,
  among: Solids,
  solids: Solids,
): EdgePoint | null {
  if (solid.figure.radius > 0) return { solid, id, index: NO_EDGE, point };
  return edgeThrough(point, among, solids, (edgeNormal) => edgeNormal.dot(normal));
}

/** Likewise where just one piece is touched, so that the edge is one of its sides. It is `null` if it has to be looked for. */
export function edgeOfLoneContact(
  { solid, id, solidPiece }: PiecePair,
  point: Vec2,
  normal: Vec2,
): EdgePoint | null {
  if (solid.figure.radius > 0) return { solid, id, index: NO_EDGE, point };
  if (solidPiece.kind !== 'polygon') return null;
  const { edges } = solidPiece;
  let best = 0;
  let facing = -Infinity;
  let isTied = false;
  for (let at = 0; at < edges.length; at += STRIDE) {
    const own = edges[at + 2] * normal.x + edges[at + 3] * normal.y;
    if (own < facing - COPLANAR_ANGLE) continue;
    isTied = own <= facing + COPLANAR_ANGLE;
    facing = own;
    best = at;
  }
  const index = isTied ? SEAM : solidPiece.figureEdgeOf(best / STRIDE);
  return index === SEAM ? null : { solid, id, index, point };
}

/** An edge that the subject touches after its way out, and that faces that way most. */
export function edgeOfExit(
  subject: Placed,
  solids: Solids,
  { normal, vector }: Omit<MinTranslation, 'depth'>,
): EdgePoint | null {
  const contacts = contactsAt(subject, solids, vector.x, vector.y);
  const contact = contacts.sort((a, b) => b.normal.dot(normal) - a.normal.dot(normal)).at(0);
  return contact
    ? edgeOfContact(contact, solids, solids)
    : closestBoundary(movedBy(subject, vector.x, vector.y), solids);
}
