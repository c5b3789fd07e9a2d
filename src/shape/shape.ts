import { only } from '../cspace/colliders.js';
import { contains } from '../cspace/overlap.js';
import { negated, type Placed } from '../geometry/placed.js';
import { GeometryError } from '../math/error.js';
import { optionsOf, type Point, refuseClone, wrongType } from '../math/input.js';
import type { Segment } from '../math/segment.js';
import { type Vec2, vectorOf, xOf, yOf } from '../math/vec2.js';
import { closestPoint } from '../query/closest-point.js';
import { contacts } from '../query/contacts.js';
import { gapTo } from '../query/gap.js';
import { overlaps } from '../query/overlaps.js';
import { separationAlongOne } from '../query/separation-along.js';
import { wayOut } from '../query/separation.js';
import { sweepAgainst } from '../query/sweep.js';
import {
  castRay,
  castTurn,
  collisionOf,
  contactOf,
  escapeOf,
  freed,
  gapOf,
  hitOf,
  moveOf,
  rayOf,
  separationOf,
  sweepHitOf,
  turnHitOf,
} from './answers.js';
import type { AnyShape, EdgeOf, Solid } from './any-shape.js';
import type { Capsule } from './capsule.js';
import type { Circle } from './circle.js';
import type { Contact, Hit, RayOptions, SweepHit, TurnHit, TurnOptions } from './hit.js';
import type { Penetration } from './penetration.js';
import { Transformable } from './transformable.js';

const RAY_OPTIONS = ['maxDistance'] as const;

/**
 * The queries that every shape has. The shape that one is called on is its *subject*, and is always
 * the area within its outline, whichever side of that is solid. Touching is not penetration.
 */
export abstract class Shape extends Transformable {
  /**
   * The {@link Penetration} of the collider's face that this has crossed, or `null` if it is clear. Of a
   * convex polygon (and for a convex subject) that is the shallowest face, and of a convex arena the deepest.
   * For any other pair, the answer is that of {@link separation}. Its dual is {@link escape}.
   *
   * @example
   * ```ts
   * const arena = Polygon.rectangle(0, 0, 100, 100).negate();
   * Polygon.rectangle(95, 93, 10, 10).collide(arena); // => Penetration(5 along (-1, 0))
   * ```
   */
  collide<Collider extends AnyShape>(collider: Collider): Penetration<EdgeOf<Collider>> | null {
    requireShape(collider, 'collider');
    return collisionOf(this, collider);
  }

  /**
   * How far this has strayed out of a boundary: {@link collide} with its negation. The edge is the
   * boundary's own, so its normal points against that of the {@link Penetration}.
   *
   * @example
   * ```ts
   * const pitch = Polygon.rectangle(0, 0, 100, 100);
   * Polygon.rectangle(95, 40, 10, 10).escape(pitch); // => Penetration(5 along (-1, 0))
   * ```
   */
  // It has the type parameter of `collide` and `separation`, so that callers can pick one of the three by name.
  escape<Boundary extends AnyShape>(
    boundary: Boundary & (Solid | Circle | Capsule),
  ): Penetration<EdgeOf<Boundary>> | null {
    requireBoundary(boundary);
    return escapeOf(this, boundary);
  }

  /**
   * Whether this lies within a boundary, so that {@link keepInside} would not move it. For a polygon, a circle or a
   * capsule, that is within its outline, whichever side is solid. For a bounded region, it is within its solid.
   *
   * @example
   * ```ts
   * Polygon.rectangle(90, 40, 10, 10).isInside(Polygon.rectangle(0, 0, 100, 100)); // => true
   * ```
   */
  isInside(boundary: Solid | Circle | Capsule): boolean {
    return !overlaps(this, wallAround(boundary));
  }

  /**
   * Whether some translation puts this within a boundary: exactly when {@link keepInside} would not throw. It tries no turns.
   *
   * @example
   * ```ts
   * const frame = Polygon.rectangle(0, 0, 100, 100);
   * Polygon.rectangle(500, 0, 100, 20).fitsInside(frame); // => true
   * Polygon.rectangle(0, 0, 101, 20).fitsInside(frame); // => false
   * ```
   */
  fitsInside(boundary: Solid | Circle | Capsule): boolean {
    return wayOut(this, wallAround(boundary)) !== 'trapped';
  }

  /**
   * The shortest translation that takes this clear of the collider, for any two shapes, or `null`
   * if it is clear. It may lead through a thin wall: for motion, use {@link sweep} or a mover.
   *
   * @example
   * ```ts
   * const arena = Polygon.rectangle(0, 0, 100, 100).negate();
   * Polygon.rectangle(95, 93, 10, 10).separation(arena)?.vector; // => Vec2(-5, -3)
   * ```
   */
  separation<Collider extends AnyShape>(collider: Collider): Penetration<EdgeOf<Collider>> | null {
    requireShape(collider, 'collider');
    return separationOf(this, collider);
  }

  /**
   * Whether this penetrates the collider: true exactly when `collide` and `separation` are not `null`.
   *
   * @example
   * ```ts
   * const box = Polygon.rectangle(0, 0, 10, 10);
   * box.overlaps(box.translate([9, 0])); // => true
   * box.overlaps(box.translate([10, 0])); // => false
   * ```
   */
  overlaps(collider: AnyShape): boolean {
    requireShape(collider, 'collider');
    return overlaps(this, collider);
  }

  /**
   * The least distance along a direction, of any length, that takes this clear of the collider.
   * It is 0 if this is clear, and `Infinity` if no distance will do.
   *
   * @example
   * ```ts
   * const wall = Polygon.rectangle(0, 0, 10, 50);
   * Polygon.rectangle(9, 20, 10, 10).separationAlong(wall, [0, 1]); // => 30
   * ```
   */
  separationAlong(collider: AnyShape, direction: Point): number {
    requireShape(collider, 'collider');
    return separationAlongOne(this, collider, vectorOf(direction, 'direction'));
  }

  /**
   * This, moved by {@link separation}. It is the same object if it is clear.
   *
   * @throws {@link GeometryError} `no-room` if no translation clears.
   * @example
   * ```ts
   * const rock = Polygon.rectangle(0, 0, 10, 10);
   * Polygon.rectangle(5, 9, 10, 10).keepOut(rock).centroid; // => Vec2(10, 15)
   * ```
   */
  keepOut<Own extends Shape, Self extends Own = Own>(this: Own, collider: AnyShape): Self {
    requireShape(collider, 'collider');
    return freed(this, wayOut(this, collider)) as Self;
  }

  /**
   * This, moved the least way to lie within a boundary. For a polygon, a circle or a capsule, that is within
   * its outline, whichever side is solid. For a bounded region, it is within its solid. It is the same object if it already does.
   *
   * @throws {@link GeometryError} `no-room` if it fits nowhere, which {@link fitsInside} tells beforehand.
   * @example
   * ```ts
   * const screen = Polygon.rectangle(0, 0, 640, 480);
   * Polygon.rectangle(700, -5, 20, 20).keepInside(screen).centroid; // => Vec2(630, 10)
   * ```
   */
  keepInside<Own extends Shape, Self extends Own = Own>(this: Own, boundary: Solid | Circle | Capsule): Self {
    return freed(this, wayOut(this, wallAround(boundary)), 'fitsInside()') as Self;
  }

  /**
   * The shortest segment from this to the other's solid, or `null` if they touch or overlap.
   *
   * @example
   * ```ts
   * const box = Polygon.rectangle(0, 0, 10, 10);
   * box.gap(box.translate([13, 14])); // => Segment((10, 10) → (13, 14))
   * ```
   */
  gap(other: AnyShape): Segment | null {
    requireShape(other, 'other');
    const closest = gapTo(this, other);
    return closest && gapOf(closest);
  }

  /**
   * This, moved the least way to touch the support: out of it, or across the gap to it.
   *
   * @throws {@link GeometryError} `no-room` if no translation clears.
   * @example
   * ```ts
   * const shelf = Polygon.rectangle(0, 0, 100, 5);
   * Polygon.rectangle(20, 30, 10, 10).restOn(shelf).bounds.minY; // => 5
   * ```
   */
  restOn<Own extends Shape, Self extends Own = Own>(this: Own, support: AnyShape): Self {
    requireShape(support, 'support');
    const closest = gapTo(this, support);
    return closest ? this.translate([closest.dx, closest.dy]) : this.keepOut(support);
  }

  /**
   * Where this touches the collider, by x and then y. A shared stretch of edge gives its two ends.
   * The list is empty if the shapes are apart, or if this shape is trapped. If they overlap, these are the contacts that `keepOut` would lead to.
   *
   * @example
   * ```ts
   * const rock = Polygon.rectangle(0, 0, 10, 10);
   * const contacts = Polygon.rectangle(5, 10, 10, 10).contacts(rock);
   * contacts.map(({ point }) => point.x); // => 5,10
   * ```
   */
  contacts<Collider extends AnyShape>(collider: Collider): Contact<EdgeOf<Collider>>[] {
    requireShape(collider, 'collider');
    return contacts(this, only(collider)).map((contact) => contactOf(contact, collider));
  }

  /**
   * What this meets first if it moves by `delta`, or `null`. It hits only if going on would
   * penetrate: sliding along a face, grazing a corner, leaving and arriving flush are no hits.
   *
   * @example
   * ```ts
   * const wall = Polygon.rectangle(50, -10, 1, 20);
   * Polygon.rectangle(-1, -1, 2, 2).sweep(wall, [100, 0])?.time; // => 0.49
   * ```
   */
  sweep<Collider extends AnyShape>(collider: Collider, delta: Point): SweepHit<EdgeOf<Collider>> | null {
    requireShape(collider, 'collider');
    const move = moveOf(delta);
    const impact = sweepAgainst(this, collider, move);
    return impact && sweepHitOf(impact, collider, move);
  }

  /**
   * What this meets first if it turns by `radians` about a pivot, or `null`. It is exact for any angle. As
   * with {@link sweep}, it hits only if going on would penetrate, so it can turn away from a wall that it touches.
   *
   * @example
   * ```ts
   * const [door, wall] = [Polygon.rectangle(0, 0, 30, 2), Polygon.rectangle(-12, 0, 10, 50)];
   * door.sweepTurn(wall, Math.PI, { pivot: [0, 0] })?.time.toFixed(3); // => 0.500
   * ```
   */
  sweepTurn<Collider extends AnyShape>(
    collider: Collider,
    radians: number,
    options?: TurnOptions,
  ): TurnHit<EdgeOf<Collider>> | null {
    requireShape(collider, 'collider');
    const impact = castTurn(this, only(collider), radians, optionsOf(options, ['pivot']));
    return impact && turnHitOf(impact, collider);
  }

  /**
   * Whether a point lies in the solid or, at the quantum, on its boundary.
   *
   * @example
   * ```ts
   * const box = Polygon.rectangle(0, 0, 10, 10);
   * box.contains([10, 5]); // => true
   * box.negate().contains([5, 5]); // => false
   * ```
   */
  contains(point: Point): boolean {
    return contains(only(this), xOf(point, 'point'), yOf(point, 'point'));
  }

  /**
   * Where a ray first enters this solid, or `null`. `direction` may have any length. Like a sweep,
   * a ray that only grazes, or leaves from the boundary, is no hit.
   *
   * @example
   * ```ts
   * const ramp = Polygon.solid([10, -5, 20, -5, 20, 5]);
   * ramp.raycast([0, 0], [1, 0])?.point; // => Vec2(15, 0)
   * ```
   */
  raycast(origin: Point, direction: Point, options?: RayOptions): Hit | null {
    const impact = castRay(only(this), rayOf(origin, direction, optionsOf(options, RAY_OPTIONS)));
    return impact && hitOf(impact, this);
  }

  /**
   * The nearest point of its boundary, from inside it or outside, or `null` if it has none.
   *
   * @example
   * ```ts
   * Polygon.rectangle(0, 0, 10, 10).closestPoint([4, 9]); // => Vec2(4, 10)
   * ```
   */
  closestPoint(point: Point): Vec2 | null {
    return closestPoint(this, xOf(point, 'point'), yOf(point, 'point'));
  }
}

export function requireShape(value: unknown, name: string): asserts value is Shape {
  // `instanceof` would double the cost of a query on shapes that are far apart.
  if ((value as Partial<Shape> | null | undefined)?.placedAs === undefined)
    throw wrongType(
      name,
      "a Polygon or a Region, a round shape or a Compound (such as an item's shape)",
      value,
    );
}

/** `instanceof` for `equals`, which must not call a clone unequal without a word. */
export function isOfClass<Kind>(
  other: unknown,
  kind: abstract new (...parts: never[]) => Kind,
): other is Kind {
  refuseClone(other, 'other');
  return other instanceof kind;
}

function requireBoundary(boundary: Shape): void {
  requireShape(boundary, 'boundary');
  if (boundary.type === 'Compound')
    throw new TypeError(
      'boundary cannot be a Compound. Give the union of its parts, from polygon-algebra/boolean.',
    );
  if (boundary.type === 'Rounded')
    throw new TypeError(
      'boundary cannot be an inflated shape. To keep a clearance from its wall, inflate the subject, or keepOut of an inflated arena.',
    );
}

/** The solid that a shape has to stay clear of, to lie within a boundary. */
function wallAround(boundary: Shape): Placed {
  requireBoundary(boundary);
  if (!boundary.isInverted) return negated(boundary);
  if (boundary.type !== 'Region') return boundary;
  throw new GeometryError(
    'out-of-range',
    'boundary is a region that is solid out to infinity, so either side of it could be meant. If it is the wall around an arena, use keepOut(region). If it is the open space around obstacles, use keepOut(region.negate()).',
  );
}

export function requireBounded(value: unknown, name: string): asserts value is AnyShape {
  requireShape(value, name);
  if (!value.isInverted) return;
  throw new GeometryError(
    'out-of-range',
    `${name} is solid out to infinity. Give its negate(), or its intersection with a frame.`,
  );
}
