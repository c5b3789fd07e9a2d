import { finite, oneOf, optionsOf, type Point } from '../math/input.js';
import { Vec2, vectorOf } from '../math/vec2.js';
import type { QueryOptions, SceneItem } from '../scene/items.js';
import type { Scene } from '../scene/scene.js';
import { type Polygon, requirePolygon } from '../shape/polygon.js';
import { Body } from './body.js';
import { MoveContext } from './context.js';
import type { MoveHit } from './items.js';
import { marginFor, outOfWalls, turned } from './settle.js';
import { type MoveResponse, slide } from './slide.js';
import { SceneWorld } from './world.js';

/** Options of {@link moveAndSlide}. */
export interface MoveOptions<Item> extends QueryOptions<Item> {
  /** How far to turn before the move, in radians from +x toward +y. */
  readonly turn?: number;
  /** The point to turn about. The shape's centroid by default. */
  readonly pivot?: Point;
  /** What to do on meeting an item: `'slide'` by default. A function chooses for each item. */
  readonly response?: MoveResponse | ((item: Item) => MoveResponse);
}

/** What {@link moveAndSlide} gives. */
export interface MoveResult<Item> {
  /** The shape where it ends. */
  readonly shape: Polygon;
  /** How far it was shifted in all: out of walls, by its turn against them, and by its move. */
  readonly moved: Vec2;
  /** The turn that it made, in radians: all of it, or 0 if it was refused. */
  readonly turned: number;
  /** What it met while it turned and moved, in that order, each item once. */
  readonly hits: MoveHit<Item>[];
  /** Whether it started in walls that leave it no room anywhere. It then stays as it was. */
  readonly trapped: boolean;
}

const RESPONSES: readonly MoveResponse[] = ['slide', 'stop', 'bounce'];

/**
 * Moves a shape through a scene, as in a top-down game. It never ends in a wall, and never passes
 * through one at any speed. It skips items by `where` alone, even if the shape itself is one.
 *
 * 1. A starting overlap is undone by the shortest move out of all walls together.
 * 2. It turns, and takes the shortest move out. The turn is refused if that move is longer than
 *    twice the way its furthest vertex travelled, or than half its width plus half its height, or
 *    would take its centroid through a wall.
 * 3. It sweeps `delta`, dropping only the part that runs into what it meets.
 *
 * @example
 * ```ts
 * const walls = Scene.of([Polygon.rectangle(20, -50, 1, 100)]);
 * moveAndSlide(Polygon.rectangle(0, 0, 10, 10), [500, 5], walls).moved; // => Vec2(10, 5)
 * ```
 */
export function moveAndSlide<Item extends SceneItem>(
  shape: Polygon,
  delta: Point,
  scene: Scene<Item>,
  options?: MoveOptions<Item>,
): MoveResult<Item> {
  requirePolygon(shape, 'shape');
  const { x: dx, y: dy } = vectorOf(delta, 'delta');
  const { turn = 0, pivot, response = 'slide' } = optionsOf(options);
  const radians = finite(turn, 'turn');
  const givenPivot = pivot === undefined ? undefined : vectorOf(pivot, 'pivot');
  if (typeof response !== 'function') oneOf(response, 'response', RESPONSES);
  const world = new SceneWorld(scene, options);
  const context = new MoveContext(world, 1);
  const responseTo = (id: number): MoveResponse =>
    typeof response === 'function'
      ? oneOf(response(world.itemOf(id)), 'The result of response', RESPONSES)
      : response;
  const bodyOf = (subject: Polygon): Body =>
    new Body({ subject, context, margin: marginFor(shape, Math.abs(dx) + Math.abs(dy)) }, dx, dy);

  let body = bodyOf(shape);
  const clear = body.isInWall ? outOfWalls(shape, context) : shape;
  if (!clear) return { shape, moved: Vec2.ZERO, turned: 0, hits: world.hitsOf(context.hits), trapped: true };
  let moved = shiftBetween(shape, clear);

  // The pivot belongs to the shape, and has left the walls with it.
  const ownPivot = givenPivot?.add(moved);
  const spun = radians === 0 ? null : turned(clear, radians, ownPivot, context);
  if (spun) moved = moved.add(shiftBetween(clear.rotate(radians, ownPivot), spun));
  const start = spun ?? clear;
  if (start !== shape) body = bodyOf(start);

  body.reportSensors();
  slide(body, dx, dy, responseTo);
  return {
    shape: body.placing(start),
    moved: moved.add(body),
    turned: spun ? radians : 0,
    hits: world.hitsOf(context.hits),
    trapped: false,
  };
}

/** How far apart two translated copies of a shape stand. */
function shiftBetween(from: Polygon, to: Polygon): Vec2 {
  return new Vec2(to.offsetX - from.offsetX, to.offsetY - from.offsetY);
}
