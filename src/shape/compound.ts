import type { EdgePoint } from '../cspace/closest-points.js';
import { readAll } from '../geometry/budget.js';
import { Figure } from '../geometry/figure.js';
import { PartSet } from '../geometry/part-set.js';
import { boxOf } from '../geometry/box-of.js';
import { pointAt } from '../geometry/placed.js';
import { GeometryError } from '../math/error.js';
import { describe, isIterable, isRecord, type Point, requireArguments, wrongType } from '../math/input.js';
import type { Segment } from '../math/segment.js';
import { QUANTUM } from '../math/tolerance.js';
import { Bvh } from '../spatial/bvh.js';
import type { AnyShape, Solid } from './any-shape.js';
import type { Capsule } from './capsule.js';
import type { Circle } from './circle.js';
import { shapeFromJSON } from './from-json.js';
import { type CompoundJSON, SHAPE_VERSION } from './json.js';
import type { Matrix } from './placement.js';
import { Rounded } from './rounded.js';
import { isOfClass, requireBounded, Shape } from './shape.js';
import { StoredShape } from './stored.js';
import { ViewCache, type Views } from './views.js';
/** What the parts of a {@link Compound} are: any shape that is not itself compound. */
export type CompoundPart = Solid | Circle | Capsule | Rounded<Solid | Circle | Capsule>;

/**
 * Some bounded shapes of any class that move as one rigid body: a hull and a turret, or a chain of capsules. They may
 * overlap or lie apart. Arcs stay exact and there are no seams, so it answers as a scene of its parts does.
 *
 * @example
 * ```ts
 * const hammer = new Compound([new Capsule([0, 0], [0, 20], 1), Polygon.rectangle(-5, 18, 10, 6)]);
 * hammer.sweep(Polygon.rectangle(15, 0, 5, 30), [20, 0])?.distance; // => 10
 * hammer.translate([3, 0]).parts[1].bounds; // => Bounds([-2, 8] × [18, 24])
 * ```
 */
export class Compound extends Shape {
  /** @internal */
  readonly cache = new ViewCache();
  /** @internal The parts before this shape's offset. Translated copies share them. */
  readonly localParts: readonly CompoundPart[];

  /**
   * Makes a compound from its parts, where they stand. A compound among them gives its own parts.
   *
   * @throws {@link GeometryError} `degenerate` if there are none, and `out-of-range` if one is solid out to infinity.
   */
  constructor(parts: Iterable<AnyShape>);
  /** @internal */
  constructor(figure: Figure, offsetX: number, offsetY: number, localParts: readonly CompoundPart[]);
  constructor(
    source: Iterable<AnyShape> | Figure,
    offsetX = 0,
    offsetY = 0,
    localParts: readonly CompoundPart[] = [],
  ) {
    const isGiven = !(source instanceof Figure);
    if (isGiven) requireArguments(arguments.length, 1, 'new Compound(parts)');
    const parts = isGiven ? readParts(source) : localParts;
    super(isGiven ? figureOf(parts) : source, offsetX, offsetY, false);
    this.localParts = parts;
  }

  /** Reads what {@link Compound.toJSON} wrote. Every answer is the original's, bit for bit. */
  static fromJSON(json: unknown): Compound {
    const stored = new StoredShape('Compound', json);
    const parts = stored.field('parts');
    if (!Array.isArray(parts) || parts.length === 0) throw stored.refusal(`parts is ${describe(parts)}`);
    const partOf = (part: unknown, index: number): AnyShape => {
      const inner = isRecord(part) && part.type === 'Rounded' ? part.core : part;
      if (isRecord(inner) && inner.type === 'Compound')
        throw stored.refusal(`parts[${index}] is itself a Compound`);
      try {
        return shapeFromJSON(part);
      } catch (error) {
        throw error instanceof GeometryError
          ? new GeometryError(error.code, `parts[${index}]: ${error.message}`)
          : error;
      }
    };
    return new Compound(parts.map(partOf)).translate(stored.numbers('offset', 2));
  }

  /** @internal */
  placedAs(figure: Figure, offsetX: number, offsetY: number): this {
    return new Compound(figure, offsetX, offsetY, this.localParts) as this;
  }

  /** @internal */
  get type(): 'Compound' {
    return 'Compound';
  }

  /** @internal */
  override get views(): Views {
    return this.cache.views;
  }

  /** Its parts where they now stand, in the order in which they were given. */
  get parts(): readonly CompoundPart[] {
    return (this.views.parts ??= Object.freeze(this.localParts.map((part) => partIn(this, part))));
  }

  /** @internal */
  override segmentOf(edge: Pick<EdgePoint, 'collider' | 'index'>): Segment | null {
    // The figure's parts are the very shapes in `localParts`, less any that are empty.
    const part = this.figure.partSet?.parts[edge.collider.partIndex ?? 0] as CompoundPart;
    return partIn(this, part).segmentOf(edge);
  }

  /** @internal */
  override mapped(matrix: Matrix, growth: number, pivot: Point | undefined): this {
    const about = pivot ?? this.centroid;
    const parts = this.parts.map((part) => part.mapped(matrix, growth, about));
    return new Compound(figureOf(parts), 0, 0, parts) as this;
  }

  /** All that lies within `radius` of any part, with true arcs. It costs the same for any shape. */
  inflate(radius: number): Rounded<this> {
    return Rounded.of(this, radius);
  }

  /** Whether both have equal parts, in any order. */
  equals(other: AnyShape): boolean {
    if (!isOfClass(other, Compound) || other.parts.length !== this.parts.length) return false;
    const unmatched: (CompoundPart | null)[] = [...other.parts];
    const tree = Bvh.over(other.parts, (part) =>
      boxOf(pointAt(part.bounds.minX, part.bounds.minY), 2 * QUANTUM),
    );
    return this.parts.every((part) => {
      const near = tree.holding({ x: part.bounds.minX, y: part.bounds.minY });
      const match = near.find((index) => unmatched[index]?.equals(part));
      if (match !== undefined) unmatched[match] = null;
      return match !== undefined;
    });
  }

  /** Its first few parts. */
  override toString(): string {
    const { parts } = this;
    const rest = parts.length > SHOWN_PARTS ? `, … ${parts.length} parts in all` : '';
    return `Compound(${parts.slice(0, SHOWN_PARTS).join(', ')}${rest})`;
  }

  /** Plain data for {@link Compound.fromJSON}. */
  toJSON(): CompoundJSON {
    const parts = this.localParts.map((part) => part.toJSON());
    return { type: 'Compound', version: SHAPE_VERSION, parts, offset: [this.offsetX, this.offsetY] };
  }
}

const SHOWN_PARTS = 6;

function readParts(given: Iterable<AnyShape>): CompoundPart[] {
  if (!isIterable(given)) throw wrongType('parts', 'a list of shapes', given);
  const read = (shape: AnyShape, index: number): AnyShape => {
    // Building the name for each of many parts would take longer than all else.
    if (!(shape instanceof Shape) || shape.isInverted) requireBounded(shape, `parts[${index}]`);
    return shape;
  };
  const parts: CompoundPart[] = [];
  for (const shape of readAll(given, 'parts', read, ({ figure }) => figure.edgeCount)) {
    if (shape instanceof Compound) for (const part of shape.parts) parts.push(part);
    else if (shape instanceof Rounded && shape.core instanceof Compound)
      for (const part of shape.core.parts) parts.push(part.inflate(shape.radius));
    else parts.push(shape as CompoundPart);
  }
  if (parts.length === 0)
    throw new GeometryError('degenerate', 'parts is empty. A compound needs at least one shape.');
  return parts;
}

function figureOf(parts: readonly CompoundPart[]): Figure {
  const solids = parts.filter(({ figure }) => !figure.isEmpty);
  return solids.length > 0 ? Figure.ofParts(new PartSet(solids)) : parts[0].figure;
}

/** One of a compound's local parts, where it now stands. */
function partIn({ offsetX: x, offsetY: y }: Compound, part: CompoundPart): CompoundPart {
  return x === 0 && y === 0 ? part : part.translate({ x, y });
}
