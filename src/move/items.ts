import type { Point } from '../math/input.js';
import type { Vec2 } from '../math/vec2.js';
import type { Solid } from '../shape/any-shape.js';

/** A scene item with the fields that movers read. A bare solid is a plain wall. */
export interface LevelItem {
  /** Where it is solid. A moving item stands where it ends the step. */
  readonly shape: Solid;
  /** It never blocks, and is reported in `hits` whenever the body is in it or passes through it. */
  readonly sensor?: boolean;
  /** It is solid from above only. `moveAndSlide` passes through it. */
  readonly oneWay?: boolean;
  /** It does not block, and a platformer can climb it. With `oneWay`, its top is a floor. */
  readonly ladder?: boolean;
  /** How it got to where it stands, in units per unit of `dt`. It carries and pushes a platformer. */
  readonly velocity?: Point;
}

/** Something that a mover met. */
export interface MoveHit<Item> {
  /** The item, as it was given to the scene. */
  readonly item: Item;
  /** The unit normal where it was first met, out of the item. */
  readonly normal: Vec2;
  /** Where it was first met. */
  readonly point: Vec2;
}
