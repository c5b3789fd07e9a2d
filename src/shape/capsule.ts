import { Figure } from '../geometry/figure.js';
import { vertexOf } from '../geometry/placed.js';
import { type Point, positive, requireArguments } from '../math/input.js';
import { isSame } from '../math/tolerance.js';
import { formatPoint, Vec2, vectorOf } from '../math/vec2.js';
import type { AnyShape } from './any-shape.js';
import { type CapsuleJSON, SHAPE_VERSION, writePlacement } from './json.js';
import { grown, RoundShape } from './round.js';
import { Rounded } from './rounded.js';
import { isOfClass } from './shape.js';
import { StoredShape } from './stored.js';

/** The vertices of the core that are its ends. A mirror leaves both where they are. */
const START = 0;
const END = 2;

/**
 * An immutable capsule: all that lies within a radius of a segment. It is exact, as a {@link Circle} is.
 *
 * @example
 * ```ts
 * const hero = new Capsule([0, 3], [0, 11], 4);
 * hero.keepOut(Polygon.rectangle(-50, -10, 100, 10)).start; // => Vec2(0, 4)
 * ```
 */
export class Capsule extends RoundShape {
  /**
   * Makes a classic capsule from the centres of its two caps, which may coincide.
   *
   * @throws {@link GeometryError} unless the radius is positive, and the capsule within the limits.
   */
  constructor(start: Point, end: Point, radius: number);
  /** @internal */
  constructor(figure: Figure, offsetX: number, offsetY: number, isInverted: boolean);
  constructor(source: Point | Figure, endOrX: Point | number, radiusOrY: number, isInverted = false) {
    if (source instanceof Figure) {
      super(source, endOrX as number, radiusOrY, isInverted);
    } else {
      requireArguments(arguments.length, 3, 'new Capsule(start, end, radius)');
      super(
        grown(Figure.segment(vectorOf(source, 'start'), vectorOf(endOrX as Point, 'end')), radiusOrY, 0, 0),
        0,
        0,
        false,
      );
    }
  }

  /** Reads what {@link Capsule.toJSON} wrote. Every answer is the original's, bit for bit. */
  static fromJSON(json: unknown): Capsule {
    const stored = new StoredShape('Capsule', json);
    const [start, end] = ['start', 'end'].map((key) => Vec2.from(stored.numbers(key, 2)));
    const core = Figure.segment(start, end).withRadius(positive(stored.number('radius'), 'radius'));
    const { figure, offsetX, offsetY, isInverted } = stored.placing(core, stored.flag('insideOut'));
    return new Capsule(figure, offsetX, offsetY, isInverted);
  }

  /** @internal */
  placedAs(figure: Figure, x: number, y: number, isInverted: boolean): this {
    return new Capsule(figure, x, y, isInverted) as this;
  }

  /** @internal */
  get type(): 'Capsule' {
    return 'Capsule';
  }

  /** The centre of its first cap. */
  get start(): Vec2 {
    return vertexOf(this, START);
  }

  /** The centre of its second cap. */
  get end(): Vec2 {
    return vertexOf(this, END);
  }

  /** All that lies within `radius` of its solid. So an arena shrinks. */
  inflate(radius: number): Rounded<this> {
    return Rounded.of(this, radius);
  }

  /** Whether ends and radius agree at the quantum, whichever end comes first, and the same side is solid. */
  equals(other: AnyShape): boolean {
    if (
      !isOfClass(other, Capsule) ||
      this.isInverted !== other.isInverted ||
      !isSame(this.radius, other.radius)
    )
      return false;
    const { start, end } = this;
    return (
      (start.equals(other.start) && end.equals(other.end)) ||
      (start.equals(other.end) && end.equals(other.start))
    );
  }

  /** Its orientation, ends and radius. */
  override toString(): string {
    return `Capsule(${this.isInverted ? 'inside-out ' : ''}${formatPoint(this.start)} → ${formatPoint(this.end)}, radius ${this.radius})`;
  }

  /** Plain data for {@link Capsule.fromJSON}. For the ends as they stand, use `start` and `end`. */
  toJSON(): CapsuleJSON {
    const core = this.figure.source ?? this.figure;
    const [start, end] = [core.vertexAt(START), core.vertexAt(END)];
    return {
      type: 'Capsule',
      version: SHAPE_VERSION,
      start: [start.x, start.y],
      end: [end.x, end.y],
      radius: this.radius,
      insideOut: this.isInverted,
      ...writePlacement(this),
    };
  }
}
