import { Figure } from '../geometry/figure.js';
import { groupIslands } from '../geometry/islands.js';
import { perimeterOf } from '../geometry/measures.js';
import { placed } from '../geometry/placed.js';
import { isClockwise, isConvexRing, reversed, type Ring, tooManyVertices } from '../geometry/ring.js';
import { checkedLoops, joinLoops } from '../geometry/validate/check.js';
import { isIterable, requireArguments, wrongType } from '../math/input.js';
import { MAX_VERTICES, QUANTUM } from '../math/tolerance.js';
import { Bvh } from '../spatial/bvh.js';
import type { AnyShape } from './any-shape.js';
import { type ShapeJSON, writeSolid } from './json.js';
import { Polygon, requirePolygon } from './polygon.js';
import { Rounded } from './rounded.js';
import { isOfClass, Shape } from './shape.js';
import { readSolid } from './stored.js';
import { ViewCache, type Views } from './views.js';

/**
 * An immutable solid bounded by any number of loops: with holes, in several islands, or reaching to
 * infinity. It works wherever a polygon does. As a subject it is its bounded side, with the holes left open.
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
  /** @internal */
  readonly cache = new ViewCache();

  /** No solid anywhere. */
  static readonly EMPTY: Region = /* @__PURE__ */ frozen(/* @__PURE__ */ new Region([]));
  /** Solid everywhere. Every subject is trapped in it, to a depth of `Infinity` along +y. */
  static readonly ALL: Region = /* @__PURE__ */ frozen(/* @__PURE__ */ Region.EMPTY.negate());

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
    if (!(source instanceof Figure)) requireArguments(arguments.length, 1, 'new Region(loops)');
    const loops =
      source instanceof Figure ? placed(source, offsetX, offsetY, isInverted) : joinLoops(readLoops(source));
    super(loops.figure, loops.offsetX, loops.offsetY, loops.isInverted);
  }

  /** Reads what {@link Region.toJSON} wrote. Every answer is the original's, bit for bit. */
  static fromJSON(json: unknown): Region {
    const { figure, offsetX, offsetY, isInverted } = readSolid('Region', json, (rings) =>
      checkedLoops(rings, 'loops'),
    );
    return new Region(figure, offsetX, offsetY, isInverted);
  }

  /** @internal */
  override get views(): Views {
    return this.cache.views;
  }

  /** @internal */
  placedAs(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean): this {
    return new Region(figure, offsetX, offsetY, isInverted) as this;
  }

  /** @internal */
  get type(): 'Region' {
    return 'Region';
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
    ));
  }

  /** Whether the solid ends somewhere. */
  get isBounded(): boolean {
    return !this.isInverted;
  }

  /** The area of the solid: `Infinity` if it is unbounded. */
  get area(): number {
    return this.isInverted ? Infinity : this.figure.measures.area;
  }

  /** The length of all its loops. */
  get perimeter(): number {
    return perimeterOf(this.figure);
  }

  /**
   * A region for each connected part of the solid, with its holes. Parts that meet only at a point are apart.
   *
   * @example
   * ```ts
   * const pair = new Region([Polygon.rectangle(0, 0, 1, 1), Polygon.rectangle(5, 0, 2, 2)]);
   * pair.islands.map(({ area }) => area); // => 1,4
   * ```
   */
  get islands(): readonly Region[] {
    if (this.views.islands) return this.views.islands;
    const {
      figure: { source, map },
      offsetX,
      offsetY,
      isInverted,
    } = this;
    const rings = (source ?? this.figure).rings().map((ring) => (isInverted ? reversed(ring) : ring));
    const { bounded, unbounded } = groupIslands(rings, isInverted);
    const regionOf = (own: Ring[], isOutside: boolean): Region => {
      const figure = Figure.ofRings(own);
      return frozen(new Region(map ? figure.mapped(map) : figure, offsetX, offsetY, isOutside));
    };
    const islands = bounded.map((island) => regionOf(island, false));
    return (this.views.islands = Object.freeze(
      isInverted ? [regionOf(unbounded.map(reversed), true), ...islands] : islands,
    ));
  }

  /** The same boundary with the other side solid. Negating twice gives the shape back. */
  negate(): this {
    return this.placedAs(this.figure, this.offsetX, this.offsetY, !this.isInverted);
  }

  /** All that lies within `radius` of its solid, with true arcs. So its holes shrink. It costs the same for any shape. */
  inflate(radius: number): Rounded<this> {
    return Rounded.of(this, radius);
  }

  /** Whether both have the same loops at the quantum, in any order, and the same side solid. No polygon equals a region. */
  equals(other: AnyShape): boolean {
    if (!isOfClass(other, Region) || this.isInverted !== other.isInverted) return false;
    const [own, others] = [this.loops, other.loops];
    if (own.length !== others.length || own.length === 0) return own.length === others.length;
    const tree = Bvh.of(others.map((loop) => loop.bounds));
    return own.every((loop) => {
      const { minX, minY } = loop.bounds;
      return tree
        .search({ minX, minY, maxX: minX + QUANTUM, maxY: minY + QUANTUM })
        .some((i) => loop.equals(others[i]));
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
    return writeSolid('Region', this);
  }
}

function frozen<Value extends Shape>(shape: Value): Value {
  Object.freeze(shape);
  return shape;
}

function readLoops(loops: Iterable<Polygon>): Polygon[] {
  if (!isIterable(loops)) throw wrongType('loops', 'a list of polygons', loops);
  let vertexCount = 0;
  return Array.from(loops, (loop, i) => {
    requirePolygon(loop, `loops[${i}]`);
    vertexCount += loop.figure.edgeCount;
    if (vertexCount > MAX_VERTICES) throw tooManyVertices('loops');
    return loop;
  });
}
