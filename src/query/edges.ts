// Queries work on pieces. These find the solid's own edge that belongs to an answer.
import { movedBy, type Placed, pointAt } from '../loop/figure.js';
import { QUANTUM, SLACK, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { blockedSet, depthIn } from './blocked-set.js';
import { contactsAt } from './contacts.js';
import { type EdgePoint, exploreEdges, probeAt, type Solids } from './explore.js';
import { type FacePush, facePush, normalOf, pickFace } from './face-pick.js';
import { closestBoundary, wayToEdge } from './gap.js';
import type { WayOut } from './separation.js';

/**
 * The edges that lie more than `floor` deep in the subject, in no particular order. Each comes
 * with its point nearest the middle of the subject's box.
 */
export function edgesIn(subject: Placed, solids: Solids, floor: number): EdgePoint[] {
  const { figure, offsetX, offsetY } = subject;
  const x = (figure.minX + figure.maxX) / 2 + offsetX;
  const y = (figure.minY + figure.maxY) / 2 + offsetY;
  const found = new Map<string, EdgePoint>();
  const probe = probeAt(0, 0, -floor, (own, other, solid, id) => {
    if (depthIn(blockedSet(subject, own, other, solid, id).planes, 0, 0) <= floor) return;
    const { index } = other;
    const [dx, dy] = wayToEdge(other, x - solid.offsetX, y - solid.offsetY);
    found.set(`${id} ${index}`, { solid, id, index, point: new Vec2(x + dx, y + dy) });
  });
  exploreEdges(subject, figure.pieces(false), solids, probe);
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
  floor: number,
  scoreOf: (edge: EdgePoint) => number,
): EdgePoint | null {
  // The edges are new objects, and spreading them would slow a ray by half.
  const ranked = edgesIn(subject, among, floor)
    .map((edge) => Object.assign(edge, { score: scoreOf(edge) }))
    .sort((a, b) => b.score - a.score || a.id - b.id || a.index - b.index);
  // A lone edge is the answer even if it is a seam, so no query is spent on finding that out.
  return (
    ranked.find((edge) => ranked.length === 1 || !solids.hides(edge)) ??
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
  const edge = bestEdge(pointAt(point.x, point.y), among, solids, -2 * QUANTUM, ({ solid, index }) =>
    scoreOf(normalOf(solid, index)),
  );
  return edge && { ...edge, point };
}

/** An edge that the subject touches after its way out, and that faces that way most. */
export function edgeOfExit(subject: Placed, solids: Solids, { normal, vector }: WayOut): EdgePoint | null {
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
    SLACK,
    ({ solid, index }) => facePush(subject, solid, index).depth,
  );
  if (!edge) return null;
  const { solid } = edge;
  // Every face of a convex arena must hold, even one that the subject lies wholly beyond.
  const face =
    solid.isInverted && solid.figure.isConvex
      ? pickFace(subject, solid)
      : facePush(subject, solid, edge.index);
  return { ...edge, ...face, depth: Math.max(face.depth, TOUCH) };
}
