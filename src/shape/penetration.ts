import { only } from '../cspace/colliders.js';
import { contactOfExit } from '../cspace/contact/points.js';
import { pickFace } from '../cspace/face-rule.js';
import type { Placed } from '../geometry/placed.js';
import { markOpaque } from '../math/opaque.js';
import type { Segment } from '../math/segment.js';
import { isSame } from '../math/tolerance.js';
import { formatPoint, Vec2 } from '../math/vec2.js';
import type { Separation } from '../query/separation.js';
import type { Shape } from './shape.js';

/** The collider, or a function that finds the edge. Most callers never ask for the edge, so it is found on demand. */
type EdgeSource = Shape | (() => Segment | null);

/** The way out of all space. It is the one vector that is not finite, so its arithmetic throws. */
class EndlessVector extends Vec2 {
  override readonly y: number;

  constructor(sign: number) {
    super(0, 0);
    this.y = sign * Infinity;
  }
}

/**
 * How far a subject is in a solid, and which way it must go. `Edge` is a {@link Segment}, and may
 * also be `null` unless the solid is a polygon: a round shape has no edge, nor has `Region.ALL`.
 * It is what {@link Polygon.collide}, {@link Polygon.escape} and {@link Polygon.separation} give.
 *
 * @example
 * ```ts
 * const floor = Polygon.rectangle(0, 0, 100, 10);
 * const hit = Polygon.rectangle(20, 7, 10, 10).separation(floor);
 * hit?.depth; // => 3
 * hit?.vector; // => Vec2(0, 3)
 * hit?.edge; // => Segment((100, 10) → (0, 10))
 * ```
 */
export abstract class Penetration<Edge extends Segment | null = Segment | null> {
  static {
    markOpaque(this.prototype, 'Penetration');
  }

  /** How far the subject must go. Always more than 0. */
  readonly depth: number;
  /** The way the subject must go, as a unit vector. */
  readonly normal: Vec2;
  /**
   * Whether a search for the shortest way out found none. The rest then describes the deepest face
   * that the subject is in, and moving by it will not clear.
   */
  readonly trapped: boolean;

  /** @internal */
  static of<Edge extends Segment | null>(
    separation: Separation,
    subject: Shape,
    source: EdgeSource,
    isFace = false,
  ): Penetration<Edge> {
    return new LazyPenetration(separation, subject, source, isFace);
  }

  /** @internal */
  protected constructor({ depth, normal, trapped }: Separation) {
    this.depth = depth;
    this.normal = normal;
    this.trapped = trapped === true;
  }

  /** The move: `normal` × `depth`. */
  abstract get vector(): Vec2;

  /** The collider's own edge. From `separation`, it is one that the subject touches after the move. */
  abstract get edge(): Edge;

  /** @internal Where the subject stood. */
  abstract get subject(): Shape;

  /** Whether depth, normal and edge agree at the quantum, and both or neither are trapped. */
  equals(other: Penetration): boolean {
    if (!(other instanceof Penetration) || this.trapped !== other.trapped) return false;
    const [edge, otherEdge] = [this.edge, other.edge];
    return (
      isSame(this.depth, other.depth) &&
      this.normal.equals(other.normal) &&
      (edge && otherEdge ? edge.equals(otherEdge) : edge === otherEdge)
    );
  }

  /** `Penetration(depth along (x, y))`. */
  toString(): string {
    return `Penetration(${this.depth} along ${formatPoint(this.normal)}${this.trapped ? ', trapped' : ''})`;
  }

  /** All of it as plain data. */
  toJSON(): {
    /** See {@link Penetration.depth}. */
    depth: number;
    /** See {@link Penetration.normal}. */
    normal: Record<'x' | 'y', number>;
    /** See {@link Penetration.vector}. */
    vector: Record<'x' | 'y', number>;
    /** See {@link Penetration.edge}. */
    edge: Record<'start' | 'end', Record<'x' | 'y', number>> | null;
    /** See {@link Penetration.trapped}. */
    trapped: boolean;
  } {
    const { depth, normal, vector, edge, trapped } = this;
    return { depth, normal: normal.toJSON(), vector: vector.toJSON(), edge: edge?.toJSON() ?? null, trapped };
  }
}

/**
 * A penetration that finds its edge on demand. Its private fields are kept out of the public class, whose
 * type would otherwise not survive a Vue ref or an immer draft.
 */
class LazyPenetration<Edge extends Segment | null> extends Penetration<Edge> {
  readonly #subject: Shape;
  readonly #source: EdgeSource;
  /** Whether the edge is the one of the face rule, and not one that the subject touches after the move. */
  readonly #isFace: boolean;
  readonly #separation: Separation;

  constructor(separation: Separation, subject: Shape, source: EdgeSource, isFace: boolean) {
    super(separation);
    this.#subject = subject;
    this.#source = source;
    this.#isFace = isFace;
    this.#separation = separation;
  }

  get vector(): Vec2 {
    const { vector } = this.#separation;
    if (vector) return Vec2.from(vector);
    return this.depth === Infinity ? new EndlessVector(this.normal.y) : this.normal.scale(this.depth);
  }

  get edge(): Edge {
    const source = this.#source;
    return (
      typeof source === 'function'
        ? source()
        : edgeOfPush(this.#separation, this.#subject, source, source, this.#isFace)
    ) as Edge;
  }

  get subject(): Shape {
    return this.#subject;
  }
}

/** The edge that a push out of a collider is about, as an edge of `shape`, which is the collider or its negation. */
export function edgeOfPush(
  push: Separation,
  subject: Placed,
  collider: Placed,
  shape: Shape,
  isFace: boolean,
): Segment | null {
  if (push.trapped) return push.face ? shape.segmentOf(push.face) : null;
  const { depth, normal, vector = normal.scale(depth) } = push;
  const found = isFace
    ? { collider, index: pickFace(subject, collider).index }
    : contactOfExit(subject, only(collider), { normal, vector });
  return found && shape.segmentOf(found);
}
