import type { Point } from '../../math/input.js';
import type { Vec2 } from '../../math/vec2.js';
import type { AnyItem } from '../../scene/items.js';
import type { AnyShape } from '../../shape/any-shape.js';

/** How an item turns. */
export interface Hinge {
  /** The point that it turned about, where that point ends the step. */
  readonly pivot: Point;
  /** How fast it turned, in radians from +x toward +y per unit of `dt`. */
  readonly angularVelocity: number;
}

/** A scene item with the fields that movers read. A bare shape is a plain wall. */
export interface LevelItem<Own extends AnyShape = AnyShape> {
  /** Where it is solid. A moving item stands where it ends the step. */
  readonly shape: Own;
  /** It never blocks, and is reported in `hits` whenever the body is in it or passes through it. */
  readonly sensor?: boolean;
  /** It is solid from one side only. With no `facing`, that is from above, and only for a platformer. */
  readonly oneWay?: boolean;
  /** With `oneWay`, the direction in which its solid side looks. It then blocks every mover that comes from that side. With a `hinge`, it is the direction at the end of the step. */
  readonly facing?: Point;
  /** It does not block, and a platformer can climb it. With `oneWay`, its top is a floor. */
  readonly ladder?: boolean;
  /** How it got to where it stands, in units per unit of `dt`. It pushes a body, and carries a platformer. */
  readonly velocity?: Point;
  /** How it turned to where it stands, as well as by its `velocity`. A rider stays upright. */
  readonly hinge?: Hinge;
  /** It stands still, and carries a platformer that stands on it along +x at this speed. */
  readonly conveyorSpeed?: number;
}

/** Something that a mover met. */
export interface MoveHit<Item> {
  /** The item, as it was given to the scene. */
  readonly item: Item;
  /** The unit normal where it was met, out of the item. */
  readonly normal: Vec2;
  /** Where it was met. */
  readonly point: Vec2;
}

/**
 * Whether movers treat an item as solid from every side: it is no sensor, one-way floor or ladder. Give it
 * as `where` for a query to see what a mover would.
 *
 * @example
 * ```ts
 * const level = Scene.of([{ shape: Polygon.rectangle(5, -1, 2, 2), sensor: true }]);
 * level.raycast([0, 0], [1, 0], { where: isWall }); // => null
 * ```
 */
export function isWall(item: AnyItem): boolean {
  const { sensor, oneWay, ladder } = item as Partial<LevelItem>;
  return !sensor && !oneWay && !ladder;
}
