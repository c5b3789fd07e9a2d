// Queries work on pieces. These find the solid's own edge that belongs to an answer.
import { movedBy, type Placed, pointAt } from '../loop/figure.js';
import { STRIDE } from '../loop/loop.js';
import { QUANTUM, SLACK, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { blockedSet, depthIn, noiseOf } from './blocked-set.js';
import { contactsAt } from './contacts.js';
import { exploreEdges, type Member, probeAt, type Solids, where } from './explore.js';
import { type FacePush, facePush, normalOf, pickFace } from './face-pick.js';
import { closestBoundary } from './gap.js';
import { contains } from './overlap.js';
import type { WayOut } from './separation.js';

/** A point on an edge of a solid. `index` is the edge's place in the solid's figure. */
export interface EdgePoint extends Member {
  readonly index: number;
  readonly point: Vec2;
}

/** The point of an edge that is nearest to another point, kept `inset` from its ends. */
function pointOn(solid: Placed, index: number, near: Vec2, inset: number): Vec2 {
  const { edges } = solid.figure;
  const [x, y, nx, ny] = edges.slice(index * STRIDE, (index + 1) * STRIDE);
  const length = solid.figure.lengthOfEdge(index);
  const margin = Math.min(inset, length / 2);
  const foot = (near.y - solid.offsetY - y) * nx - (near.x - solid.offsetX - x) * ny;
  const along = Math.max(margin, Math.min(length - margin, foot));
  return new Vec2(x - ny * along + solid.offsetX, y + nx * along + solid.offsetY);
}

/** Whether there is open space before an edge, at its point, and not a neighbouring solid. */
function isOpen({ solid, id, index, point }: EdgePoint, solids: Solids): boolean {
  const before = pointOn(solid, index, point, 20 * QUANTUM).add(normalOf(solid, index).scale(TOUCH));
  return !contains(
    where(solids, (other) => other !== id),
    before.x,
    before.y,
    noiseOf(solid),
  );
}

/** The edges that lie more than `floor` deep in the subject, in the order of the solids. */
function edgesIn(subject: Placed, solids: Solids, floor: number, near: Vec2): EdgePoint[] {
  const found = new Map<string, EdgePoint>();
  exploreEdges(
    subject,
    subject.figure.pieces(false),
    solids,
    probeAt(0, 0, -floor, (own, other, solid, id) => {
      if (depthIn(blockedSet(subject, own, other, solid, id).planes, 0, 0) <= floor) return;
      const { index } = other;
      found.set(`${id} ${index}`, { solid, id, index, point: pointOn(solid, index, near, 0) });
    }),
  );
  return [...found.values()].sort((a, b) => a.id - b.id || a.index - b.index);
}

/** The best of some edges that no neighbour covers. Equal ones keep their order. */
function bestOpen(
  edges: EdgePoint[],
  solids: Solids,
  scoreOf: (edge: EdgePoint) => number,
): EdgePoint | undefined {
  if (edges.length <= 1) return edges.at(0);
  const ranked = edges.map((edge) => ({ edge, score: scoreOf(edge) })).sort((a, b) => b.score - a.score);
  return (ranked.find(({ edge }) => isOpen(edge, solids)) ?? ranked[0]).edge;
}

/** Whether a point lies on an edge that no neighbour covers. */
export function isOnSurface(point: Vec2, solids: Solids): boolean {
  return edgesIn(pointAt(point.x, point.y), solids, -TOUCH, point).some((edge) => isOpen(edge, solids));
}

/** The edge through a point whose normal scores best. `among` is part of `solids`, or all. */
export function edgeThrough(
  point: Vec2,
  among: Solids,
  solids: Solids,
  scoreOf: (normal: Vec2) => number,
): EdgePoint | null {
  const subject = pointAt(point.x, point.y);
  const edges = edgesIn(subject, among, -2 * QUANTUM, point);
  const edge =
    bestOpen(edges, solids, ({ solid, index }) => scoreOf(normalOf(solid, index))) ??
    closestBoundary(subject, among);
  return edge && { solid: edge.solid, id: edge.id, index: edge.index, point };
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
  const { figure, offsetX, offsetY } = subject;
  const middle = new Vec2(
    (figure.minX + figure.maxX) / 2 + offsetX,
    (figure.minY + figure.maxY) / 2 + offsetY,
  );
  const depthOf = ({ solid, index }: EdgePoint): number => facePush(subject, solid, index).depth;
  const edge =
    bestOpen(edgesIn(subject, solids, SLACK, middle), solids, depthOf) ?? closestBoundary(subject, solids);
  if (!edge) return null;
  const { solid } = edge;
  // Every face of a convex arena must hold, even one that the subject lies wholly beyond.
  const face =
    solid.isInverted && solid.figure.isConvex
      ? pickFace(subject, solid)
      : facePush(subject, solid, edge.index);
  return { ...edge, ...face, depth: Math.max(face.depth, TOUCH) };
}
