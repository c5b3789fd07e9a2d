// What to report for a subject that has no way out.
import type { Placed } from '../geometry/placed.js';
import { LINEAR_SLOP, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { closestBoundary, type EdgePoint, NO_EDGE } from './closest-points.js';
import { type Colliders, compareMembers, ofKind } from './colliders.js';
import { surfaceAt } from './contact/edge.js';
import { contactSegment } from './contact/segment.js';
import { crossedEdges } from './crossed-edges.js';
import { facePush, pickFace } from './face-rule.js';
import type { Push } from './fast-path/convex-pair.js';
import { deepestOverlap, overlapsAny } from './overlap.js';

/** A push off one face of a collider, which need not clear it. */
export interface LocalFace extends EdgePoint, Push {}

function deepestFlatFace(subject: Placed, colliders: Colliders): LocalFace | null {
  const crossed = crossedEdges(subject, colliders, LINEAR_SLOP)
    .map((edge) => ({ edge, depth: facePush(subject, edge.collider, edge.index).depth }))
    .sort((a, b) => b.depth - a.depth)
    .map(({ edge }) => edge);
  const isReal = (edge: EdgePoint): boolean =>
    surfaceAt(edge.point, colliders, TOUCH_DISTANCE).some(
      (real) => compareMembers(real, edge) === 0 && real.index === edge.index,
    );
  const edge = crossed.find(isReal) ?? crossed.at(0) ?? closestBoundary(subject, colliders);
  if (!edge) return null;
  const { collider } = edge;
  // Every face of a convex arena must hold, even one that the subject lies wholly beyond.
  const face =
    collider.isInverted && collider.figure.isConvex
      ? pickFace(subject, collider)
      : facePush(subject, collider, edge.index);
  return { ...edge, ...face, depth: Math.max(face.depth, TOUCH_DISTANCE) };
}

function deepestRoundFace(subject: Placed, colliders: Colliders): LocalFace | null {
  const obstacle = deepestOverlap(subject, colliders)?.obstacle;
  const face = obstacle?.facesAt(0, 0, -Infinity).at(0);
  if (!obstacle || !face) return null;
  const { start } = contactSegment(obstacle, face.nx * face.depth, face.ny * face.depth, face);
  return {
    collider: obstacle.collider,
    id: obstacle.id,
    index: NO_EDGE,
    point: start,
    depth: face.depth,
    normal: new Vec2(face.nx, face.ny),
  };
}

/** The deepest face that the subject is in. `null` if the colliders have no boundary. */
export function deepestLocalFace(subject: Placed, colliders: Colliders): LocalFace | null {
  const round = deepestRoundFace(subject, ofKind(colliders, 'round'));
  const flats = ofKind(colliders, 'flat');
  const flat = !round || overlapsAny(subject, flats) ? deepestFlatFace(subject, flats) : null;
  return round && (!flat || round.depth > flat.depth) ? round : flat;
}
