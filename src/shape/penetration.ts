import type { Placed } from '../loop/figure.js';
import { printByToString } from '../math/printable.js';
import type { Segment } from '../math/segment.js';
import { isSame } from '../math/tolerance.js';
import { formatPoint, Vec2 } from '../math/vec2.js';
import type { Shape } from './shape.js';

/** The edge of a solid, by its place in the solid's figure. */
export interface EdgeReference {
  readonly solid: Placed;
  readonly index: number;
}

/** Finds a penetration's edge. Most callers never ask, so it runs on demand. */
export type EdgeFinder = (
  subject: Placed,
  solid: Placed,
  penetration: Penetration<Segment | null>,
) => EdgeReference | null;

/** Every solid that reaches a query is a shape; only the queries' types do not say so. */
export function segmentOf(edge: EdgeReference | null): Segment | null {
  return edge && (edge.solid as Shape).edgeAt(edge.index);
}

/**
 * How far a subject is in a solid, and which way it must go. `Edge` is a {@link Segment}, and may
 * also be `null` where the solid is a region, as `Region.ALL` has no edge.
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
export class Penetration<Edge extends Segment | null = Segment> {
  static {
    printByToString(this.prototype);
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
  readonly #subject: Placed;
  readonly #solid: Placed;
  readonly #findEdge: EdgeFinder;
  readonly #vector: Vec2 | undefined;

  /** @internal */
  static of<Edge extends Segment | null>(
    { depth, normal, vector }: { depth: number; normal: Vec2; vector?: Vec2 },
    trapped: boolean,
    subject: Placed,
    solid: Placed,
    findEdge: EdgeFinder,
  ): Penetration<Edge> {
    return new Penetration(depth, normal, vector, trapped, subject, solid, findEdge);
  }

  private constructor(
    depth: number,
    normal: Vec2,
    vector: Vec2 | undefined,
    trapped: boolean,
    subject: Placed,
    solid: Placed,
    findEdge: EdgeFinder,
  ) {
    this.depth = depth;
    this.normal = normal;
    this.trapped = trapped;
    this.#subject = subject;
    this.#solid = solid;
    this.#findEdge = findEdge;
    this.#vector = vector;
  }

  /** The move: `normal` × `depth`. */
  get vector(): Vec2 {
    if (this.#vector) return Vec2.from(this.#vector);
    // Only the way out of all space is endless, and no other vector may be.
    return this.depth === Infinity
      ? Object.assign(new Vec2(0, 0), { y: Infinity })
      : this.normal.scale(this.depth);
  }

  /** The collider's own edge. From `separation`, it is one that the subject touches after the move. */
  get edge(): Edge {
    return segmentOf(this.#findEdge(this.#subject, this.#solid, this)) as Edge;
  }

  /** @internal Where the subject stood. */
  get subject(): Placed {
    return this.#subject;
  }

  /** @internal The same answer, with the edge as the solid's negation has it. */
  withEdgeOf<OwnEdge extends Segment | null>(negation: Placed): Penetration<OwnEdge> {
    return new Penetration(
      this.depth,
      this.normal,
      this.#vector,
      this.trapped,
      this.#subject,
      negation,
      () => {
        const edge = this.#findEdge(this.#subject, this.#solid, this);
        return edge && { solid: negation, index: edge.index };
      },
    );
  }

  /** Whether depth, normal and edge agree at the quantum, and both or neither are trapped. */
  equals(other: Penetration<Segment | null>): boolean {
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
