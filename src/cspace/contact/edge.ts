// From a face of an obstacle to the edge of the user's shape that made it.
import { SEAM } from '../../geometry/convex-piece.js';
import { type Placed, pointAt } from '../../geometry/placed.js';
import { CONTACT_RADIUS, QUANTUM } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { closestBoundary, type EdgePoint, NO_EDGE } from '../closest-points.js';
import { type Colliders, compareMembers, type Member, only } from '../colliders.js';
import { type ContactFace, exposedFaces } from './exposed.js';
import { manifoldsAt } from './manifold.js';

/** A point of the colliders' real surface, with its edge and the unit normal there. */
export interface SurfacePoint extends EdgePoint {
  readonly normal: Vec2;
}

/** The figure's edge that made a face, if a side did, and a point lies no further than `reach` beyond its ends. Otherwise `SEAM`. */
function edgeBehind({ manifold: { obstacle }, face }: ContactFace, point: XY, reach: number): number {
  const { collider, colliderPiece } = obstacle;
  if (collider.figure.radius > 0) return NO_EDGE;
  const { index: side, isSide } = obstacle.featureOf(face);
  const index = isSide ? colliderPiece.figureEdgeOf(side) : SEAM;
  // A half-plane reaches beyond its edge, and so does the face of a subject's side that lies flat on one.
  return index !== SEAM && liesAlongEdge(collider, index, point, reach) ? index : SEAM;
}

/** Whether a point lies level with an edge, or no further than `reach` beyond its ends. */
export function liesAlongEdge(
  { figure, offsetX, offsetY }: Placed,
  index: number,
  point: XY,
  reach: number,
): boolean {
  const [start, { x: nx, y: ny }] = [figure.vertexAt(index), figure.normalAt(index)];
  const along = (point.y - offsetY - start.y) * nx - (point.x - offsetX - start.x) * ny;
  return along >= -reach && along <= figure.lengthOfEdge(index) + reach;
}

/** The real surface within `reach` of a point, by collider and then by edge. There is none if the point lies deeper than that. */
export function surfaceAt(point: Vec2, colliders: Colliders, reach: number): (SurfacePoint & ContactFace)[] {
  // What covers a face may lie a little further off than the face itself.
  const wider = reach + QUANTUM;
  const manifolds = manifoldsAt(pointAt(point.x, point.y), colliders, 0, 0, wider);
  if (manifolds.some(({ tightest }) => tightest.depth > reach)) return [];
  return exposedFaces(manifolds, wider)
    .flatMap((exposed) => {
      const index = Math.abs(exposed.face.depth) <= reach ? edgeBehind(exposed, point, reach) : SEAM;
      return index === SEAM ? [] : { ...exposed, ...surfacePoint(exposed, index, point) };
    })
    .sort((a, b) => compareMembers(a, b) || a.index - b.index);
}

/**
 * An exposed face at one of its points, with its edge. Where the subject meets a corner, that is the real edge from
 * the corner that faces the contact most. It is a neighbour's if the collider reaches the surface with that corner alone.
 */
export function contactAt(contact: ContactFace, point: Vec2, colliders: Colliders): SurfacePoint {
  // The very end of a side is a corner too, and the side itself may be a seam from there on.
  const own = surfacePoint(contact, edgeBehind(contact, point, -CONTACT_RADIUS), point);
  if (own.index !== SEAM) return own;
  const { normal } = own;
  // The edges of the same part come first, and then those of the same collider.
  const remotenessOf = (edge: Member): number => +(edge.id !== own.id) + +(compareMembers(edge, own) !== 0);
  const edges = surfaceAt(point, colliders, CONTACT_RADIUS)
    .filter(({ index }) => index !== NO_EDGE)
    .sort((a, b) => remotenessOf(a) - remotenessOf(b) || b.normal.dot(normal) - a.normal.dot(normal));
  const { collider, id, index } =
    edges.at(0) ?? closestBoundary(pointAt(point.x, point.y), only(own.collider, own.id)) ?? own;
  return { collider, id, index, point, normal };
}

function surfacePoint({ manifold, face }: ContactFace, index: number, point: Vec2): SurfacePoint {
  const { collider, id } = manifold.obstacle;
  return { collider, id, index, point, normal: new Vec2(face.nx, face.ny) };
}
