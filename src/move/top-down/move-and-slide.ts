import { finite, notNegative, optionsOf, type Point, readNamed, upperLimit } from '../../math/input.js';
import { Vec2, vectorOf } from '../../math/vec2.js';
import type { AnyItem, QueryOptions } from '../../scene/items.js';
import type { Scene } from '../../scene/scene.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { requireShape } from '../../shape/shape.js';
import { MoveContext } from '../body/context.js';
import { type Pose, startAt, startingPose, startMove } from '../start/start-move.js';
import type { MoveHit } from '../world/items.js';
import { isStillAround } from '../world/rigid-group.js';
import { SceneWorld, type SolidHit } from '../world/world.js';
import { fastSlide, type FastSlide } from './fast-path.js';
import { type Bounce, type MoveResponse, readResponse, type Response } from './response.js';
import { slideFrom, startOptionsOf } from './slide-step.js';
import { Slider } from './slider.js';

/** Options of {@link moveAndSlide}. */
export interface MoveOptions<Item> extends QueryOptions<Item> {
  /** How far to turn before the move, in radians from +x toward +y. */
  readonly turn?: number;
  /** The point to turn about. The shape's centroid by default. */
  readonly pivot?: Point;
  /** What to do on meeting an item: `'slide'` by default. A function chooses for each item. */
  readonly response?: MoveResponse | Bounce | ((item: Item) => MoveResponse | Bounce);
  /** The length of the step. With it, items' `velocity` and `hinge` count: they move at the same time as the body. It does not scale `delta`. */
  readonly dt?: number;
  /** How far a body that a corner stops is slipped sideways, if that lets it go on: into a doorway. 0 by default. */
  readonly cornerCorrection?: number;
  /** A body whose way out of the walls is longer than this is `trapped`, and stays where it is. No limit by default. */
  readonly maxPushOut?: number;
}

const MOVE_OPTIONS = ['turn', 'dt', 'where', 'response', 'pivot', 'cornerCorrection', 'maxPushOut'] as const;

/** What {@link moveAndSlide} gives. */
export interface MoveResult<Item, Body extends AnyShape = AnyShape> {
  /** The shape where it ends. */
  readonly shape: Body;
  /** How far it was shifted in all: by moving items, out of walls, by its turn against them, and by its move. */
  readonly moved: Vec2;
  /** `delta` after all its slides, stops and bounces: what to carry into the next step. */
  readonly velocity: Vec2;
  /** The turn that it made, in radians: all of it, or 0 if it was refused. */
  readonly turned: number;
  /** What it met, in order, each item once. */
  readonly hits: MoveHit<Item>[];
  /** Every face that it met, in order, so an item may come twice. */
  readonly contacts: MoveHit<Item>[];
  /** Whether it fits nowhere, or a moving item presses it against another. It then makes no move of its own. */
  readonly trapped: boolean;
}

/**
 * Moves any shape through a scene, as in a top-down game. It never ends in a wall, and never passes
 * through one at any speed. It skips an item whose shape is the very one that it moves.
 *
 * 1. Any overlap is undone by the shortest move out of all walls together.
 * 2. It turns, and takes the shortest move out. The turn is refused if that move is longer than
 *    twice the way its furthest point travelled, or than half its width plus half its height, or if
 *    any part of it would pass through a wall.
 * 3. It sweeps `delta`, dropping only the part that runs into what it meets. With `dt`, moving items push it meanwhile.
 *
 * @example
 * ```ts
 * const walls = Scene.of([Polygon.rectangle(20, -50, 1, 100)]);
 * moveAndSlide(Polygon.rectangle(0, 0, 10, 10), [500, 5], walls).moved; // => Vec2(10, 5)
 * ```
 */
export function moveAndSlide<Item extends AnyItem, Own extends AnyShape>(
  shape: Own,
  delta: Point,
  scene: Scene<Item>,
  options?: MoveOptions<Item>,
): MoveResult<Item, Own> {
  requireShape(shape, 'shape');
  const move = vectorOf(delta, 'delta');
  const {
    turn = 0,
    pivot,
    response = 'slide',
    dt,
    cornerCorrection = 0,
    maxPushOut = Infinity,
    where,
  } = optionsOf(options, MOVE_OPTIONS);
  const world = new SceneWorld(scene, where, shape);
  const responseTo = responsesOf(response, world);
  notNegative(cornerCorrection, 'cornerCorrection');
  const checked = {
    dt: dt === undefined ? undefined : notNegative(dt, 'dt'),
    turn: finite(turn, 'turn'),
    pivot: pivot === undefined ? undefined : vectorOf(pivot, 'pivot'),
    maxPushOut: upperLimit(maxPushOut, 'maxPushOut'),
  };
  const maySlide = response === 'slide' && cornerCorrection === 0;
  // A turn may swing the body out to any side, so then nothing at all may move.
  const isStill = turn === 0 ? isStillAround(shape, move, world, dt) : dt === undefined || !world.hasMoving;
  const fast = turn === 0 && isStill && fastSlide(shape, move, world, maySlide);
  if (fast) return resultOf({ shape, moved: Vec2.ZERO, turned: 0 }, fast, fast.log, world);

  const [slider, context] = [
    new Slider(move, { responseTo, cornerCorrection }),
    new MoveContext(world, null),
  ];
  const plan = startOptionsOf(shape, move, checked);
  const pose = turn !== 0 && isStill ? startingPose(shape, context, plan) : null;
  const rest = pose && fastSlide(pose.shape, move, world, maySlide);
  if (rest) {
    for (const { id, normal, point } of rest.log) context.report(id, normal, point);
    return resultOf(pose, rest, context.log, world);
  }
  const start = pose ? startAt(pose, context, plan) : startMove(shape, context, plan);
  const end = slideFrom(start, slider);
  const { hits, contacts } = world.reportOf(context.log);
  return {
    shape: end.shape as Own,
    moved: start.moved.add(end.moved),
    velocity: end.trapped ? Vec2.ZERO : slider.carried,
    turned: start.turned,
    hits,
    contacts,
    trapped: end.trapped,
  };
}

function resultOf<Item extends AnyItem, Own extends AnyShape>(
  pose: Pose,
  { moved, velocity }: FastSlide,
  log: readonly SolidHit[],
  world: SceneWorld<Item>,
): MoveResult<Item, Own> {
  const { hits, contacts } = world.reportOf(log);
  return {
    shape: pose.shape.translate(moved) as Own,
    moved: pose.moved === Vec2.ZERO ? moved : pose.moved.add(moved),
    velocity,
    turned: pose.turned,
    hits,
    contacts,
    trapped: false,
  };
}

function responsesOf<Item extends AnyItem>(
  response: MoveOptions<Item>['response'],
  world: SceneWorld<Item>,
): (id: number) => Response {
  if (typeof response === 'function')
    return (id) => readNamed(response(world.itemOf(id)), readResponse, () => `response(${world.nameOf(id)})`);
  const checked = readResponse(response, 'response');
  return () => checked;
}
