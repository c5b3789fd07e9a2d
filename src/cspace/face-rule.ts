import { STRIDE } from '../geometry/convex-piece.js';
import { noiseOf, normalOf, type Placed } from '../geometry/placed.js';
import { lengthOf } from '../math/portable.js';
import { winsTie } from '../math/ties.js';
import type { Push } from './fast-path/convex-pair.js';

/** A push off one edge of a collider, by its index in the collider's figure. */
export interface FacePush extends Push {
  readonly index: number;
}

/** How far the subject's furthest point lies past an edge's line, on the solid side. */
export function facePush(subject: Placed, collider: Placed, index: number): FacePush {
  const { edges } = collider.figure;
  const normal = normalOf(collider, index);
  const x = edges[index * STRIDE] + (collider.offsetX - subject.offsetX);
  const y = edges[index * STRIDE + 1] + (collider.offsetY - subject.offsetY);
  return {
    depth:
      x * normal.x + y * normal.y + subject.figure.reachAlong(-normal.x, -normal.y) + subject.figure.radius,
    normal,
    index,
  };
}

/** The shallowest face of a classic convex polygon, or the deepest of a convex arena. */
export function pickFace(subject: Placed, collider: Placed): FacePush {
  const { edges, edgeCount } = collider.figure;
  const { minX, minY, maxX, maxY } = subject.figure;
  const sign = collider.isInverted ? -1 : 1;
  const noise = noiseOf(subject);

  /** No vertex of the subject is further than this from the start of the edge. */
  const spanFrom = (index: number): number => {
    const x = edges[index * STRIDE] + (collider.offsetX - subject.offsetX);
    const y = edges[index * STRIDE + 1] + (collider.offsetY - subject.offsetY);
    return lengthOf(Math.max(x - minX, maxX - x), Math.max(y - minY, maxY - y));
  };
  /** No normal on the way from one edge to a later one differs from either by more than this. */
  const spread = (from: number, to: number): number => {
    const [ax, ay, bx, by] = [
      edges[from * STRIDE + 2],
      edges[from * STRIDE + 3],
      edges[to * STRIDE + 2],
      edges[to * STRIDE + 3],
    ];
    return ax * by - ay * bx < 0 ? 2 : lengthOf(bx - ax, by - ay);
  };
  /** Of collinear edges, the one to report is the one that the subject is at. */
  const remoteness = ({ index }: FacePush): number =>
    spanFrom(index) + spanFrom((index + 1) % edgeCount) - collider.figure.lengthOfEdge(index);
  const beats = (face: FacePush, other: FacePush): boolean => {
    if (Math.abs(face.depth - other.depth) > noise) return sign * face.depth < sign * other.depth;
    const [a, b] = [face.normal, other.normal];
    return winsTie(a.x, a.y, b.x, b.y, 1, remoteness(face) < remoteness(other));
  };

  // Breadth first over ranges of edges. The middle face bounds how good the others can be.
  let best = facePush(subject, collider, 0);
  const ranges = [[1, edgeCount - 1]];
  for (const [first, last] of ranges) {
    const middle = (first + last) >> 1;
    const face = facePush(subject, collider, middle);
    if (beats(face, best)) best = face;
    const leeway = spanFrom(middle) * Math.max(spread(first, middle), spread(middle, last));
    if (sign * (face.depth - best.depth) > leeway + noise) continue;
    if (first < middle) ranges.push([first, middle - 1]);
    if (middle < last) ranges.push([middle + 1, last]);
  }
  return best;
}
