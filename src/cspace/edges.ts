// Queries work on pieces. These find the collider's own edge that belongs to an answer.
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
import { ofKind, type Colliders, where } from './colliders.js';

/** Whether another of the colliders lies right before an edge, at its point. */
export function isSeam({ collider, id, index, point }: EdgePoint, colliders: Colliders): boolean {
  const { figure, offsetX, offsetY } = collider;
  const { x, y } = figure.vertexAt(index);
  const { x: nx, y: ny } = figure.normalAt(index);
  const length = figure.lengthOfEdge(index);
  const margin = Math.min(CORNER_RADIUS, length / 2);
  const foot = (point.y - offsetY - y) * nx - (point.x - offsetX - x) * ny;
  const along = Math.max(margin, Math.min(length - margin, foot));
  const before = normalOf(collider, index)
    .scale(TOUCH_DISTANCE)
    .add([x - ny * along + offsetX, y + nx * along + offsetY]);
  const others = where(colliders, (other) => other !== id);
  return contains(others, before.x, before.y, noiseOf(collider));
}

/**
 * The edges of flat colliders that lie more than `minDepth` deep in the subject, in no particular order. Each comes
 * with its point nearest the middle of the subject's box.
 */
export function edgesIn(subject: Placed, colliders: Colliders, minDepth: number): EdgePoint[] {
  const { x, y } = middleOf(subject);
  const found = new Map<string, EdgePoint>();
  const visitor = visitorAt(0, 0, -minDepth, (subjectPiece, colliderPiece, collider, id) => {
    if (obstacleOf(subject, subjectPiece, colliderPiece, collider, id).depthAt(0, 0) <= minDepth) return;
    const index = colliderPiece.figureEdgeOf(0);
    const [dx, dy] = wayToEdge(colliderPiece, x - collider.offsetX, y - collider.offsetY);
    found.set(`${id} ${index}`, { collider, id, index, point: new Vec2(x + dx, y + dy) });
  });
  traverseEdges(subject, subject.figure.pieces(false), ofKind(colliders, 'flat'), visitor);
  return [...found.values()];
}

/**
 * Of the edges of `among` that lie in the subject, the one that scores best and is no seam of
 * `colliders`. Of equal ones, the first. If none lies in it, the nearest edge.
 */
export function bestEdge(
  subject: Placed,
  among: Colliders,
  colliders: Colliders,
  minDepth: number,
  scoreOf: (edge: EdgePoint) => number,
): EdgePoint | null {
  // The edges are new objects, and spreading them would slow a ray by half.
  const ranked = edgesIn(subject, among, minDepth)
    .map((edge) => Object.assign(edge, { score: scoreOf(edge) }))
    .sort((a, b) => b.score - a.score || a.id - b.id || a.index - b.index);
  // A lone edge is the answer even if it is a seam, so no query is spent on finding that out.
  return (
    ranked.find((edge) => ranked.length === 1 || !isSeam(edge, colliders)) ??
    ranked[0] ??
    closestBoundary(subject, among)
  );
}

/** The edge through a point whose normal scores best. `among` is part of `colliders`, or all. */
function edgeThrough(
  point: Vec2,
  among: Colliders,
  colliders: Colliders,
  scoreOf: (normal: Vec2) => number,
): EdgePoint | null {
  const edge = bestEdge(pointAt(point.x, point.y), among, colliders, -CONTACT_RADIUS, ({ collider, index }) =>
    scoreOf(normalOf(collider, index)),
  );
  return edge && { ...edge, point };
}

/** The edge at a contact: of those through its point, the one that faces its way most. */
export function edgeOfContact(
  { collider, id, point, normal }: MemberContact,
  among: Colliders,
  colliders: Colliders,
): EdgePoint | null {
  if (collider.figure.radius > 0) return { collider, id, index: NO_EDGE, point };
  return edgeThrough(point, among, colliders, (edgeNormal) => edgeNormal.dot(normal));
}

/** Likewise where just one piece is touched, so that the edge is one of its sides. It is `null` if it has to be looked for. */
export function edgeOfLoneContact(
  { collider, id, colliderPiece }: PiecePair,
  point: Vec2,
  normal: Vec2,
): EdgePoint | null {
  if (collider.figure.radius > 0) return { collider, id, index: NO_EDGE, point };
  if (colliderPiece.kind !== 'polygon') return null;
  const { edges } = colliderPiece;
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
  const index = isTied ? SEAM : colliderPiece.figureEdgeOf(best / STRIDE);
  return index === SEAM ? null : { collider, id, index, point };
}

/** An edge that the subject touches after its way out, and that faces that way most. */
export function edgeOfExit(
  subject: Placed,
  colliders: Colliders,
  { normal, vector }: Omit<MinTranslation, 'depth'>,
): EdgePoint | null {
  const contacts = contactsAt(subject, colliders, vector.x, vector.y);
  const contact = contacts.sort((a, b) => b.normal.dot(normal) - a.normal.dot(normal)).at(0);
  return contact
    ? edgeOfContact(contact, colliders, colliders)
    : closestBoundary(movedBy(subject, vector.x, vector.y), colliders);
}
