import type { Box } from '../../math/bounds.js';
import { GeometryError } from '../../math/error.js';
import { finite, isRecord, notNegative, optionsOf, type Point, wrongType } from '../../math/input.js';
import { TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2, vectorOf } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { requireShape } from '../../shape/shape.js';

/** An item that {@link patrol} can move. */
export interface MovingItem<Own extends AnyShape = AnyShape> {
  /** Where it stands. */
  readonly shape: Own;
  /** How it got there, in units per unit of `dt`. */
  readonly velocity: Point;
  /** Its full velocity. `patrol` sets this for one step, when a limit has cut `velocity` short. */
  readonly cruise?: Point;
}

const LIMITS = ['minX', 'maxX', 'minY', 'maxY'] as const;

function limitsOf(limits: Partial<Box>, least: 'minX' | 'minY', most: 'maxX' | 'maxY'): [number, number] {
  const [min, max] = [limits[least], limits[most]];
  const low = min === undefined || min === -Infinity ? -Infinity : finite(min, least);
  const high = max === undefined || max === Infinity ? Infinity : finite(max, most);
  if (low > high)
    throw new GeometryError(
      'out-of-range',
      `${least} is ${low}, above ${most}, which is ${high}. Swap them.`,
    );
  return [low, high];
}

/** Along one axis: the full speed after any turn, and the speed that keeps within the limits. */
function advance(
  speed: number,
  min: number,
  max: number,
  [low, high]: [number, number],
  dt: number,
): [number, number] {
  const roomFor = (heading: number): number => Math.max(0, heading > 0 ? high - max : min - low);
  const heading = roomFor(speed) < TOUCH_DISTANCE ? -speed : speed;
  const room = roomFor(heading);
  return [heading, Math.abs(heading) * dt <= room ? heading : (Math.sign(heading) * room) / dt];
}

/**
 * A moving item's next copy. It goes on at its velocity until its bounds reach a limit, and turns
 * round there in the next step. A limit that is left out does not apply; 0 is a limit like any other.
 * A velocity that is given as a pair stays a pair. The copy has the item's own enumerable fields, and its prototype.
 *
 * @example
 * ```ts
 * const lift = { shape: Polygon.rectangle(0, 0, 30, 5), velocity: { x: 0, y: -2 } };
 * patrol(lift, { minY: 0, maxY: 50 }).velocity; // => Vec2(0, 2)
 * ```
 */
export function patrol<Item extends MovingItem>(item: Item, limits: Partial<Box>, dt = 1): Item {
  requireShape((item as Partial<MovingItem> | undefined)?.shape, 'item.shape');
  if (!isRecord(limits)) throw wrongType('limits', '{ minX, maxX, minY, maxY }', limits);
  // A whole box may be one of the user's own, with other fields too.
  if (!LIMITS.every((key) => key in limits)) optionsOf(limits, LIMITS, 'limits');
  const { cruise, ...fields } = item;
  const last = vectorOf(item.velocity, 'item.velocity');
  const full = cruise ? vectorOf(cruise, 'item.cruise') : last;
  // A caller who has since stopped or turned the item has the last word.
  const [x, y] = (['x', 'y'] as const).map((axis) => (last[axis] * full[axis] > 0 ? full[axis] : last[axis]));
  const { minX, minY, maxX, maxY } = item.shape.bounds;
  const [fullX, speedX] = advance(x, minX, maxX, limitsOf(limits, 'minX', 'maxX'), notNegative(dt, 'dt'));
  const [fullY, speedY] = advance(y, minY, maxY, limitsOf(limits, 'minY', 'maxY'), dt);
  const velocity = new Vec2(speedX, speedY);
  const isCutShort = speedX !== fullX || speedY !== fullY;
  const next = {
    ...fields,
    shape: item.shape.translate(velocity.scale(dt)),
    velocity: Array.isArray(item.velocity) ? [velocity.x, velocity.y] : velocity,
  };
  const copy = Object.create(Object.getPrototypeOf(item) as object | null) as Item;
  return Object.assign(copy, next, isCutShort ? { cruise: new Vec2(fullX, fullY) } : {});
}
