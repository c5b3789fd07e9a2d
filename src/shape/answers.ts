// Runs the queries that polygons, regions and scenes share, and wraps their plain results.
import type { ClosestPoints } from '../cspace/closest-points.js';
import type { Colliders } from '../cspace/colliders.js';
import type { SurfacePoint } from '../cspace/contact/edge.js';
import type { Impact } from '../cspace/impact.js';
import { negated, type Placed, pointAt } from '../geometry/placed.js';
import { GeometryError } from '../math/error.js';
import { coordinate, finite, type Point, upperLimit } from '../math/input.js';
import { Segment } from '../math/segment.js';
import { formatPoint, unitOf, Vec2, vectorOf, xOf, yOf } from '../math/vec2.js';
import { collide, hasFaceRule } from '../query/collide.js';
import { raycast } from '../query/raycast.js';
import { separation, type Separation } from '../query/separation.js';
import { sweepTurn } from '../query/sweep-turn.js';
import type { Contact, Hit, RayOptions, SweepHit, TurnHit, TurnOptions } from './hit.js';
import { edgeOfPush, Penetration } from './penetration.js';
import type { Shape } from './shape.js';
import type { Transformable } from './transformable.js';

export function separationOf<Edge extends Segment | null>(
  subject: Shape,
  collider: Shape,
): Penetration<Edge> | null {
  const found = separation(subject, collider);
  return found && Penetration.of(found, subject, collider);
}

export function collisionOf<Edge extends Segment | null>(
  subject: Shape,
  collider: Shape,
): Penetration<Edge> | null {
  if (collider.type !== 'Polygon' || !hasFaceRule(subject, collider)) return separationOf(subject, collider);
  const push = collide(subject, collider);
  return push && Penetration.of(push, subject, collider, true);
}

/** The collision with a boundary's negation, with the edge as the boundary itself has it. */
export function escapeOf<Edge extends Segment | null>(
  subject: Shape,
  boundary: Shape,
): Penetration<Edge> | null {
  const wall = negated(boundary);
  const isFace = boundary.type === 'Polygon' && hasFaceRule(subject, wall);
  const found = isFace ? collide(subject, wall) : separation(subject, wall);
  return found && Penetration.of(found, subject, () => edgeOfPush(found, subject, wall, boundary, isFace));
}

/** The subject after its way out. `test` is the call that tells beforehand whether there is none. */
export function freed<Subject extends Transformable>(
  subject: Subject,
  way: Separation | 'trapped' | null,
  test = 'separation().trapped',
): Subject {
  if (way !== 'trapped') return way ? subject.translate(way.vector ?? way.normal.scale(way.depth)) : subject;
  const { width, height, center } = subject.bounds;
  throw new GeometryError(
    'no-room',
    `The ${width} × ${height} shape at ${formatPoint(center)} fits nowhere. Shrink or turn it, or test ${test} first.`,
  );
}

export function gapOf({ point, dx, dy }: ClosestPoints): Segment {
  return new Segment(new Vec2(point.x - dx, point.y - dy), point);
}

/** `collider` is the shape that the impact is with. */
export function hitOf<Edge extends Segment | null>(
  { time, point, normal, edge, startsInside }: Impact,
  collider: Shape,
  speed = 1,
): Hit<Edge> {
  return {
    distance: time * speed,
    point,
    normal,
    edge: (edge && collider.segmentOf(edge)) as Edge,
    startsInside,
  };
}

export function sweepHitOf<Edge extends Segment | null>(
  impact: Impact,
  collider: Shape,
  delta: Vec2,
): SweepHit<Edge> {
  const { distance, point, normal, edge, startsInside } = hitOf<Edge>(impact, collider, delta.length);
  return { distance, point, normal, edge, startsInside, time: impact.time };
}

/** The move of a sweep, checked. */
export function moveOf(delta: Point): Vec2 {
  const move = vectorOf(delta, 'delta');
  finite(move.length, 'The length of delta');
  return move;
}

/** Checks the arguments of a swept turn, and runs it. */
export function castTurn(
  subject: Shape,
  colliders: Colliders,
  radians: number,
  options: TurnOptions | undefined,
): (Impact & { readonly angle: number }) | null {
  return sweepTurn(subject, colliders, finite(radians, 'radians'), pivotOf(subject, options));
}

export function pivotOf(subject: Shape, { pivot = subject.centroid }: TurnOptions = {}): Vec2 {
  const { x, y } = vectorOf(pivot, 'pivot');
  return new Vec2(coordinate(x, 'pivot.x'), coordinate(y, 'pivot.y'));
}

export function turnHitOf<Edge extends Segment | null>(
  impact: Impact & { readonly angle: number },
  collider: Shape,
): TurnHit<Edge> {
  const { point, normal, edge, startsInside } = hitOf<Edge>(impact, collider);
  return { angle: impact.angle, time: impact.time, point, normal, edge, startsInside };
}

/** `collider` is the shape that the contact is with. */
export function contactOf<Edge extends Segment | null>(
  contact: SurfacePoint,
  collider: Shape,
): Contact<Edge> {
  return { point: contact.point, normal: contact.normal, edge: collider.segmentOf(contact) as Edge };
}

/** A ray, checked. `direction` is a unit vector, or zero. */
export interface Ray {
  /** A point, as a subject. */
  readonly origin: Placed;
  readonly direction: Vec2;
  readonly maxDistance: number;
}

export function rayOf(origin: Point, direction: Point, { maxDistance = Infinity }: RayOptions = {}): Ray {
  return {
    origin: pointAt(xOf(origin, 'origin'), yOf(origin, 'origin')),
    direction: unitOf(xOf(direction, 'direction'), yOf(direction, 'direction')),
    maxDistance: upperLimit(maxDistance, 'maxDistance'),
  };
}

export function castRay(colliders: Colliders, { origin, direction, maxDistance }: Ray): Impact | null {
  return raycast(colliders, origin, direction, maxDistance);
}
