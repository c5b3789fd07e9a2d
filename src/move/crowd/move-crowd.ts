import { readAll } from '../../geometry/budget.js';
import {
  isIterable,
  isRecord,
  optionalFunction,
  optionsOf,
  type Point,
  positive,
  readNamed,
  upperLimit,
  wholeNumber,
  wrongType,
} from '../../math/input.js';
import { Vec2, vectorOf } from '../../math/vec2.js';
import type { AnyItem, QueryOptions } from '../../scene/items.js';
import type { Scene } from '../../scene/scene.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { requireShape } from '../../shape/shape.js';
import type { MoveHit } from '../world/items.js';
import { shiftBetween } from '../start/out-of-walls.js';
import { Agent, type CheckedBody, type Collides } from './agent.js';
import { CrowdWorld } from './crowd-world.js';
import { islandsOf } from './islands.js';
import { spreadPiles } from './piles.js';
import { Relaxation } from './relax.js';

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
  /** A body whose way out of the walls is longer than this is `trapped`, and stays where it is. No limit by default. */
  readonly maxPushOut?: number;
}

/** What {@link moveCrowd} gives for each body. */
export interface CrowdResult<Own extends AnyShape = AnyShape, Item = unknown> {
  /** The shape where it ends. */
  readonly shape: Own;
  /** How far it was shifted in all. */
  readonly moved: Vec2;
  /** The walls and sensors that it met, in order, each once. */
  readonly hits: MoveHit<Item>[];
  /** Whether it has no way out of the walls. It then stays where it is, and the others make room. */
  readonly trapped: boolean;
}

const DEFAULT_ITERATIONS = 8;
const MAX_ITERATIONS = 100_000;

/**
 * Moves many bodies at once, and gives where each ends, in order. Each makes its own move as in
 * {@link moveAndSlide}, and then they push each other apart.
 *
 * The scene's walls are hard: no body ends in one, or is squeezed through one. Bodies are soft: under
 * pressure some overlap is left, which shrinks with `iterations`. A body that is deep in those ahead of it holds back.
 * Bodies of any weights stop each other, unless one goes more than four times the thickness of the thinnest near it.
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
): CrowdResult<Own, Item>[] {
  if (!isIterable(bodies)) throw wrongType('bodies', 'a list of { shape, delta, weight }', bodies);
  const {
    iterations = DEFAULT_ITERATIONS,
    collides,
    maxPushOut = Infinity,
    where,
  } = optionsOf(options, ['iterations', 'collides', 'maxPushOut', 'where']);
  wholeNumber(iterations, 'iterations', 0, MAX_ITERATIONS);
  optionalFunction(collides, 'collides');
  const limit = upperLimit(maxPushOut, 'maxPushOut');
  const given = readAll(
    bodies,
    'bodies',
    (body) => body,
    () => 0,
  );
  const world = new CrowdWorld(scene, where, given);
  const agents = given.map(
    (body, i) =>
      new Agent(
        i,
        readNamed(body, readBody, () => `bodies[${i}]`),
        world,
        limit,
      ),
  );
  advance(agents, iterations, collides ? (a, b) => collides(given[a.index], given[b.index]) : null);
  return agents.map(({ shape, log, isTrapped }, i) => ({
    shape: shape as Own,
    moved: shiftBetween(given[i].shape, shape),
    hits: log.length > 0 ? world.reportOf(log).hits : [],
    trapped: isTrapped,
  }));
}

function advance(all: readonly Agent[], iterations: number, collides: Collides): void {
  if (iterations > 0) spreadPiles(all, collides);
  for (const { agents, substeps } of islandsOf(all, collides))
    for (let count = 0; count < substeps && agents.length > 0; count++)
      new Relaxation(agents, 1 / substeps, collides).run(iterations);
}

function readBody(body: CrowdBody, name: string): CheckedBody {
  if (!isRecord(body)) throw wrongType(name, '{ shape, delta, weight }', body);
  const { shape, delta = Vec2.ZERO, weight = 1 } = body;
  requireShape(shape, `${name}.shape`);
  return {
    shape,
    delta: vectorOf(delta, `${name}.delta`),
    weight: weight === Infinity ? weight : positive(weight, `${name}.weight`),
  };
}
