import type { Figure } from '../geometry/figure.js';
import { isRoundArena } from '../geometry/placed.js';
import { GeometryError } from '../math/error.js';
import { isRecord, notNegative, type Point } from '../math/input.js';
import { isSame } from '../math/tolerance.js';
import type { AnyShape, Solid } from './any-shape.js';
import type { Capsule } from './capsule.js';
import type { Circle } from './circle.js';
import type { Compound } from './compound.js';
import { shapeFromJSON } from './from-json.js';
import { type RoundedJSON, SHAPE_VERSION } from './json.js';
import { type Matrix, requireInRange } from './placement.js';
import { isOfClass, Shape } from './shape.js';
import { StoredShape } from './stored.js';

/**
 * All that lies within a radius of a shape's solid, with true arcs: what `inflate` gives. An obstacle
 * grows, and an arena shrinks. As a subject, it is the area within its core's outline, grown by the radius. But an inflated round arena is a smaller round arena, also as a subject.
 *
 * @example
 * ```ts
 * const [desk, room] = [Polygon.rectangle(5, 40, 30, 10), Polygon.rectangle(0, 0, 100, 100).negate()];
 * desk.inflate(20).keepOut(room).core.bounds.minX; // => 20
 * ```
 */
export class Rounded<
  Core extends Solid | Circle | Capsule | Compound = Solid | Circle | Capsule | Compound,
> extends Shape {
  /** The shape that was inflated, moved along with it. */
  readonly core: Core;
  /** How far its outline lies from that of the core. */
  readonly radius: number;

  /** @internal */
  constructor(core: Core, radius: number, figure: Figure) {
    super(figure, core.offsetX, core.offsetY, core.isInverted);
    this.core = core;
    this.radius = radius;
  }

  /** @internal */
  static of<Core extends Solid | Circle | Capsule | Compound>(core: Core, given: unknown): Rounded<Core> {
    const radius = notNegative(given, 'radius');
    const own = core.figure.radius;
    if (core.isInverted && radius > 0) requireOpen(core.figure, radius);
    const figure = core.figure.withRadius(isRoundArena(core) ? own - radius : own + radius);
    requireInRange(figure, core.offsetX, core.offsetY);
    return new Rounded(core, radius, figure);
  }

  /** Reads what {@link Rounded.toJSON} wrote. Every answer is the original's, bit for bit. `Core` is the class that was stored. */
  static fromJSON<Core extends Solid | Circle | Capsule | Compound = Solid | Circle | Capsule | Compound>(
    json: unknown,
  ): Rounded<Core> {
    const stored = new StoredShape('Rounded', json);
    const core = stored.field('core');
    if (isRecord(core) && core.type === 'Rounded') throw stored.refusal('its core is itself a Rounded');
    // This call makes an import cycle that the API needs: every shape inflates to a Rounded, and a Rounded reads every shape.
    return shapeFromJSON(core).inflate(stored.number('radius')) as Rounded<Core>;
  }

  /** @internal */
  placedAs(figure: Figure, offsetX: number, offsetY: number): this {
    const { core } = this;
    return new Rounded(
      core.placedAs(core.figure, offsetX, offsetY, core.isInverted),
      this.radius,
      figure,
    ) as this;
  }

  /** @internal */
  get type(): 'Rounded' {
    return 'Rounded';
  }

  /** @internal */
  override mapped(matrix: Matrix, growth: number, pivot: Point | undefined): this {
    return Rounded.of(this.core.mapped(matrix, growth, pivot ?? this.centroid), this.radius * growth) as this;
  }

  /** The same core, inflated by the sum of the radii. */
  inflate(radius: number): Rounded<Core> {
    return Rounded.of(this.core, this.radius + notNegative(radius, 'radius'));
  }

  /** Whether cores and radii agree at the quantum. */
  equals(other: AnyShape): boolean {
    return isOfClass(other, Rounded) && isSame(this.radius, other.radius) && this.core.equals(other.core);
  }

  /** Its core and radius. */
  override toString(): string {
    return `Rounded(${this.core.toString()}, radius ${this.radius})`;
  }

  /** Plain data for {@link Rounded.fromJSON}. */
  toJSON(): RoundedJSON {
    return { type: 'Rounded', version: SHAPE_VERSION, core: this.core.toJSON(), radius: this.radius };
  }
}

/**
 * Refuses a radius that plainly leaves an arena no room. An exact test would take a search, so a
 * slanted or concave arena may pass and yet be shut. Every subject is then trapped in it.
 */
function requireOpen({ minX, minY, maxX, maxY, radius: own, isEmpty }: Figure, radius: number): void {
  const width = own > 0 ? 2 * own : Math.min(maxX - minX, maxY - minY);
  if (isEmpty || 2 * radius < width) return;
  throw new GeometryError(
    'degenerate',
    `A radius of ${radius} shuts the arena, which is at most ${width} across. Give less than half of that.`,
  );
}
