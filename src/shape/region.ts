import { only } from '../cspace/solids.js';
import { Figure } from '../geometry/figure.js';
import {
  dropRepeats,
  isClockwise,
  isConvexRing,
  reversed,
  type Ring,
  shiftedRing,
  tooManyVertices,
} from '../geometry/ring.js';
import { checkedLoops } from '../geometry/validate/check.js';
import { isIterable, type Point, wrongType } from '../math/input.js';
import type { Segment } from '../math/segment.js';
import { MAX_VERTICES, QUANTUM } from '../math/tolerance.js';
import type { Vec2 } from '../math/vec2.js';
import { Bvh } from '../spatial/bvh.js';
import { castRay, closestPointOf, hitOf } from './answers.js';
import type { Hit, RayOptions } from './hit.js';
import { readShape, type ShapeJSON, writeShape } from './json.js';
import { Polygon, requirePolygon } from './polygon.js';
import { Shape, type Views } from './shape.js';

/** What every collider, boundary and support may be. */
export type Solid = Polygon | Region;

/** The type of `edge` in an answer about a solid: only a region can lack one. */
export type EdgeOf<Collider> = Collider extends Polygon ? Segment : Segment | null;

/**
 * An immutable solid bounded by any number of loops: with holes, in several islands, or reaching to
 * infinity. It works wherever a collider does.
 *
 * @example
 * ```ts
 * const room = Polygon.rectangle(10, 10, 80, 80).negate();
 * const house = new Region([Polygon.rectangle(0, 0, 100, 100), room]);
 * house.area; // => 3600
 * Polygon.rectangle(8, 40, 10, 10).separation(house); // => Penetration(2 along (1, 0))
 * ```
 */
export class Region extends Shape {
  /** No solid anywhere. */
  static readonly EMPTY: Region = /* @__PURE__ */ frozen(/* @__PURE__ */ new Region([]));
  /** Solid everywhere. Every subject is trapped in it, to a depth of `Infinity` along +y. */
  static readonly ALL: Region = /* @__PURE__ */ frozen(/* @__PURE__ */ Region.EMPTY.negate());

  /** @internal */
  readonly figure: Figure;
  /** @internal */
  readonly offsetX: number;
  /** @internal */
  readonly offsetY: number;
  /** @internal */
  readonly isInverted: boolean;
  #views: Views | undefined;

  /**
   * Makes a region from its loops, in any order: classic ones around solid, inside-out ones around
   * holes. They may touch at points.
   *
   * @throws {@link GeometryError} `self-intersection` if loops cross, share an edge or nest inconsistently.
   */
  constructor(loops: Iterable<Polygon>);
  /** @internal */
  constructor(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean);
  constructor(source: Iterable<Polygon> | Figure, offsetX = 0, offsetY = 0, isInverted = false) {
    super();
    const parts =
      source instanceof Figure
        ? { figure: source, offsetX, offsetY, isInverted }
        : checkedLoops(readLoops(source), 'loops');
    this.figure = parts.figure;
    this.offsetX = parts.offsetX;
    this.offsetY = parts.offsetY;
    this.isInverted = parts.isInverted;
  }

  /** Reads what {@link Region.toJSON} wrote. Every answer is the original's, bit for bit. */
  static fromJSON(json: unknown): Region {
    const { figure, offsetX, offsetY, isInverted } = readShape('Region', json, (rings) =>
      checkedLoops(rings, 'loops'),
    );
    return new Region(figure, offsetX, offsetY, isInverted);
  }

  /** @internal */
  protected placedAs(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean): this {
    return new Region(figure, offsetX, offsetY, isInverted) as this;
  }

  /** @internal */
  protected get views(): Views {
    return (this.#views ??= {});
  }

  /** @internal */
  protected defaultPivot(): Vec2 {
    return this.bounds.center;
  }

  /** Its boundary: classic loops around solid, and inside-out ones around holes. */
  get loops(): readonly Polygon[] {
    const { source, map } = this.figure;
    const loopOf = (ring: Ring): Polygon => {
      const isHole = isClockwise(ring);
      const figure = Figure.of(isHole ? reversed(ring) : ring, isConvexRing(ring));
      return new Polygon(
        map ? figure.mapped(map) : figure,
        this.offsetX,
        this.offsetY,
        isHole !== this.isInverted,
      );
    };
    return (this.views.loops ??= Object.freeze(
      (source ?? this.figure).rings().map((ring) => frozen(loopOf(ring))),
    )) as readonly Polygon[];
  }

  /** Whether the solid ends somewhere. */
  get isBounded(): boolean {
    return !this.isInverted;
  }

  /** The area of the solid: `Infinity` if it is unbounded. */
  get area(): number {
    return this.isInverted ? Infinity : this.figure.measures.area;
  }

  /**
   * Where a ray first enters this solid, or `null`. See {@link Polygon.raycast}.
   *
   * @example
   * ```ts
   * const cave = new Region([Polygon.rectangle(0, 0, 10, 10).negate()]);
   * cave.raycast([5, 5], [1, 0])?.distance; // => 5
   * ```
   */
  raycast(origin: Point, direction: Point, options?: RayOptions): Hit<Segment | null> | null {
    const impact = castRay(only(this), origin, direction, options);
    return impact && hitOf(impact, this);
  }

  /**
   * The nearest point of any loop, or `null` if there is none.
   *
   * @example
   * ```ts
   * new Region([Polygon.rectangle(0, 0, 10, 10)]).closestPoint([4, 9]); // => Vec2(4, 10)
   * ```
   */
  closestPoint(point: Point): Vec2 | null {
    return closestPointOf(this, point);
  }

  /** Whether both have the same loops at the quantum, in any order, and the same side solid. No polygon equals a region. */
  equals(other: Solid): boolean {
    if (!(other instanceof Region) || this.isInverted !== other.isInverted) return false;
    const [own, others] = [this.loops, other.loops];
    if (own.length !== others.length || own.length === 0) return own.length === others.length;
    const tree = Bvh.of(others.map((loop) => loop.bounds));
    return own.every((loop) => {
      const { minX, minY } = loop.bounds;
      return tree.search(minX, minY, minX + QUANTUM, minY + QUANTUM).some((i) => loop.equals(others[i]));
    });
  }

  /** How many loops it has, and where. */
  override toString(): string {
    const count = this.loops.length;
    if (count === 0) return this.isInverted ? 'Region.ALL' : 'Region.EMPTY';
    return `Region(${this.isInverted ? 'unbounded, ' : ''}${count} loop${count === 1 ? '' : 's'} in ${this.bounds.toString()})`;
  }

  /** Plain data for {@link Region.fromJSON}. */
  toJSON(): ShapeJSON {
    return writeShape('Region', this);
  }
}

function frozen<Value extends Shape>(shape: Value): Value {
  Object.freeze(shape);
  return shape;
}

function readLoops(loops: Iterable<Polygon>): Ring[] {
  if (!isIterable(loops)) throw wrongType('loops', 'a list of polygons', loops);
  let vertexCount = 0;
  return Array.from(loops, (loop, i) => {
    requirePolygon(loop, `loops[${i}]`);
    vertexCount += loop.figure.edgeCount;
    if (vertexCount > MAX_VERTICES) throw tooManyVertices('loops');
    return dropRepeats(ringsOf(loop)[0]);
  });
}

/** The loops of a shape as they stand, each with the solid on its left. */
export function ringsOf(shape: Shape): Ring[] {
  const { figure, offsetX, offsetY, isInverted } = shape;
  return figure.rings().map((ring) => shiftedRing(isInverted ? reversed(ring) : ring, offsetX, offsetY));
}
