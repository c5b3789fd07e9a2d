// Queries work on pieces. These find the solid's own edge that belongs to an answer.
import { movedBy, noiseOf, normalOf, type Placed, pointAt } from '../geometry/placed.js';
import { CONTACT_RADIUS, CORNER_RADIUS, LINEAR_SLOP, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { closestBoundary, type EdgePoint, wayToEdge } from './closest-points.js';
import { contactsAt } from './contact-points.js';
import { type FacePush, facePush, pickFace } from './faces.js';
import type { MinTranslation } from './min-translation.js';
import { obstacleOf } from './obstacle.js';
import { contains } from './overlap-finder.js';
import { traverseEdges, visitorAt } from './pairs.js';
import { type Solids, where } from './solids.js';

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
 * The edges that lie more than `minDepth` deep in the subject, in no particular order. Each comes
 * with its point nearest the middle of the subject's box.
 */
export function edgesIn(subject: Placed, solids: Solids, minDepth: number): EdgePoint[] {
  const { figure, offsetX, offsetY } = subject;
  const x = (figure.minX + figure.maxX) / 2 + offsetX;
  const y = (figure.minY + figure.maxY) / 2 + offsetY;
  const found = new Map<string, EdgePoint>();
  const visitor = visitorAt(0, 0, -minDepth, (subjectPiece, solidPiece, solid, id) => {
    if (obstacleOf(subject, subjectPiece, solidPiece, solid, id).depthAt(0, 0) <= minDepth) return;
    const index = solidPiece.figureEdgeOf(0);
    const [dx, dy] = wayToEdge(solidPiece, x - solid.offsetX, y - solid.offsetY);
    found.set(`${id} ${index}`, { solid, id, index, point: new Vec2(x + dx, y + dy) });
  });
  traverseEdges(subject, figure.pieces(false), solids, visitor);
  return [...found.values()];
}

/**
 * Of the edges of `among` that lie in the subject, the one that scores best and is no seam of
 * `solids`. Of equal ones, the first. If none lies in it, the nearest edge.
 */
function bestEdge(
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
export function edgeThrough(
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

/** An edge that the subject touches after its way out, and that faces that way most. */
export function edgeOfExit(
  subject: Placed,
  solids: Solids,
  { normal, vector }: Omit<MinTranslation, 'depth'>,
): EdgePoint | null {
  const contacts = contactsAt(subject, solids, vector.x, vector.y);
  const contact = contacts.sort((a, b) => b.normal.dot(normal) - a.normal.dot(normal)).at(0);
  if (!contact) return closestBoundary(movedBy(subject, vector.x, vector.y), solids);
  return edgeThrough(contact.point, solids, solids, (edgeNormal) => edgeNormal.dot(contact.normal));
}

/** For a subject with no way out: the deepest face that it is in. `null` if there are no edges. */
export function deepestLocalFace(subject: Placed, solids: Solids): (EdgePoint & FacePush) | null {
  const edge = bestEdge(
    subject,
    solids,
    solids,
    LINEAR_SLOP,
    ({ solid, index }) => facePush(subject, solid, index).depth,
  );
  if (!edge) return null;
  const { solid } = edge;
  // Every face of a convex arena must hold, even one that the subject lies wholly beyond.
  const face =
    solid.isInverted && solid.figure.isConvex
      ? pickFace(subject, solid)
      : facePush(subject, solid, edge.index);
  return { ...edge, ...face, depth: Math.max(face.depth, TOUCH_DISTANCE) };
}
