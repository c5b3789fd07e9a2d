import {
  notNegative,
  optionalFunction,
  optionsOf,
  type Point,
  upperLimit,
  wholeNumber,
} from '../../math/input.js';
import type { Vec2 } from '../../math/vec2.js';
import type { AnyItem, QueryOptions } from '../../scene/items.js';
import type { Scene } from '../../scene/scene.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { shiftBetween } from '../start/out-of-walls.js';
import type { MoveHit } from '../world/items.js';
import { touchedLists } from './body-pairs.js';
import { CrowdWorld } from './crowd-world.js';
import { Crowd } from './crowd.js';
import { MovingSolids } from './moving-solids.js';
import { spreadPiles } from './piles.js';
import { readBodies } from './read-bodies.js';
import { CrowdStep } from './substeps.js';

/** One body of a crowd. */
export interface CrowdBody<Own extends AnyShape = AnyShape> {
  /** Where it stands. */
  readonly shape: Own;
  /** The move that it wants to make. None by default. */
  readonly delta?: Point;
  /** Of two bodies, the lighter yields more. It is 1 by default, and `Infinity` is never pushed, but is stopped by a body that cannot give way. */
  readonly weight?: number;
}

/** Options of {@link moveCrowd}. */
export interface CrowdOptions<Item, Body = CrowdBody> extends QueryOptions<Item> {
  /** How often each overlapping pair is pushed apart, at most: 8 by default, and up to 100,000. More leave less overlap. */
  readonly iterations?: number;
  /** Whether two of the bodies push each other, the earlier one first. All do by default. */
  readonly collides?: (a: Body, b: Body) => boolean;
  /** The length of the step. With it, items' `velocity` and `hinge` count, and moving items push the bodies. It does not scale `delta`. */
  readonly dt?: number;
  /** A body whose way out of the walls is longer than this is `trapped`, and stays where it is. No limit by default. */
  readonly maxPushOut?: number;
}

/** What {@link moveCrowd} gives for each body. */
export interface CrowdResult<Own extends AnyShape = AnyShape, Item = unknown, Body = CrowdBody<Own>> {
  /** The shape where it ends. */
  readonly shape: Own;
  /** How far it was shifted in all. */
  readonly moved: Vec2;
  /** The walls and sensors that it met, in order, each once. */
  readonly hits: MoveHit<Item>[];
  /** The other bodies that it met in this step, as they were given, and in their order. It is mutual. */
  readonly touched: Body[];
  /** Whether it has no way out of the walls, or a moving item presses it against another. It then stays where it is, and the others make room. */
  readonly trapped: boolean;
}

const CROWD_OPTIONS = ['iterations', 'collides', 'dt', 'maxPushOut', 'where'] as const;
const DEFAULT_ITERATIONS = 8;
const MAX_ITERATIONS = 100_000;

/**
 * Moves many bodies at once, and gives where each ends, in order. Each makes its own move as in
 * {@link moveAndSlide}, and then they push each other apart.
 *
 * The scene's walls are hard: no body ends in one, or is squeezed through one. Bodies are soft: under
 * pressure some overlap is left, which shrinks with `iterations`. A body that is deep in those ahead of it holds back.
 * No body passes through another, at any speed and of any weight.
 *
 * @example
 * ```ts
 * const pair = [{ shape: new Circle([0, 0], 5), weight: 3 }, { shape: new Circle([6, 0], 5) }];
 * moveCrowd(pair, Scene.of([])).map(({ moved }) => moved.x); // => -1,3
 * ```
 */
export function moveCrowd<
  Item extends AnyItem,
  Own extends AnyShape,
  Body extends CrowdBody<Own> = CrowdBody<Own>,
>(
  bodies: Iterable<Body & CrowdBody<Own>>,
  scene: Scene<Item>,
  options?: CrowdOptions<Item, Body>,
): CrowdResult<Own, Item, Body>[] {
  const {
    iterations = DEFAULT_ITERATIONS,
    collides,
    maxPushOut = Infinity,
    dt,
    where,
  } = optionsOf(options, CROWD_OPTIONS);
  wholeNumber(iterations, 'iterations', 0, MAX_ITERATIONS);
  optionalFunction(collides, 'collides');
  upperLimit(maxPushOut, 'maxPushOut');
  if (dt !== undefined) notNegative(dt, 'dt');
  const checked = readBodies(bodies, '{ shape, delta, weight }');
  const { given, shapes } = checked;
  const world = new CrowdWorld(scene, where, shapes);
  if (given.length === 0) return [];

  const solids = MovingSolids.around(checked, world, dt);
  const crowd = new Crowd(checked, collides ? (a, b) => !!collides(given[a], given[b]) : null, {
    world: solids?.worldAt(0) ?? world,
    dt: dt === undefined ? undefined : 0,
    maxPushOut,
  });
  crowd.placeAll();
  if (iterations > 0) spreadPiles(crowd);
  const touched = touchedLists(new CrowdStep(crowd, solids, iterations).run(), given);
  return shapes.map((start, i) => {
    const shape = crowd.shapeOf(i);
    const log = crowd.hitsOf(i);
    return {
      shape: shape as Own,
      moved: shiftBetween(start, shape),
      hits: log ? world.reportOf(log).hits : [],
      touched: touched[i],
      trapped: crowd.isTrapped[i] === 1,
    };
  });
}
