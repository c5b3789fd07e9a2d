import { middleOf, type Placed } from '../geometry/placed.js';
import { Vec2 } from '../math/vec2.js';
import { type EdgePoint, wayToSide } from './closest-points.js';
import { type Colliders, compareMembers, ofKind } from './colliders.js';
import { obstacleOf } from './obstacle/obstacle-of.js';
import { traverseEdges, visitorAt } from './pairs.js';

/**
 * The edges of flat colliders that lie more than `minDepth` deep in the subject, by collider and then by index.
 * Each comes with its point nearest the middle of the subject's box.
 */
export function crossedEdges(subject: Placed, colliders: Colliders, minDepth: number): EdgePoint[] {
  const { x, y } = middleOf(subject);
  const found = new Map<string, EdgePoint>();
  const visitor = visitorAt(0, 0, -minDepth, (pair) => {
    if (obstacleOf(pair).depthAt(0, 0) <= minDepth) return;
    const { collider, colliderPiece: edge, id } = pair;
    const index = edge.figureEdgeOf(0);
    const { x: dx, y: dy } = wayToSide(edge, 0, x - collider.offsetX, y - collider.offsetY);
    found.set(`${id} ${collider.partIndex ?? 0} ${index}`, {
      collider,
      id,
      index,
      point: new Vec2(x + dx, y + dy),
    });
  });
  traverseEdges(subject, (figure) => figure.pieces(false), ofKind(colliders, 'flat'), visitor);
  return [...found.values()].sort((a, b) => compareMembers(a, b) || a.index - b.index);
}
