import { readAll } from '../../geometry/budget.js';
import { GeometryError } from '../../math/error.js';
import {
  isIterable,
  isRecord,
  notNegative,
  optionsOf,
  type Point,
  positive,
  readNamed,
  wrongType,
} from '../../math/input.js';
import { Vec2, vectorOf } from '../../math/vec2.js';
import type { AnyItem, QueryOptions } from '../../scene/items.js';
import type { Scene } from '../../scene/scene.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { requireShape, type Shape } from '../../shape/shape.js';
import { SceneWorld } from '../world.js';
import { Agent } from './agent.js';
import { relax } from './relax.js';

/** One body of a crowd. */
export interface CrowdBody<Own extends AnyShape = AnyShape> {
  /** Where it stands. */
  readonly shape: Own;
  /** The move that it wants to make. None by default. */
  readonly delta?: Point;
  /** Of two bodies, the lighter yields more. It is 1 by default, and `Infinity` never yields. */
  readonly weight?: number;
}

/** Options of {@link moveCrowd}. */
export interface CrowdOptions<Item> extends QueryOptions<Item> {
  /** How often each overlapping pair is pushed apart, at most: 8 by default, and up to 100,000. More leave less overlap. */
  readonly iterations?: number;
}

/** What {@link moveCrowd} gives for each body. */
export interface CrowdResult<Own extends AnyShape = AnyShape> {
  /** The shape where it ends. */
  readonly shape: Own;
  /** How far it was shifted in all. */
  readonly moved: Vec2;
}

const DEFAULT_ITERATIONS = 8;
const MAX_ITERATIONS = 100_000;

/**
 * Moves many bodies at once, and gives where each ends, in order. Each makes its own move as in
 * {@link moveAndSlide}, and then they push each other apart.
 *
 * The scene's walls are hard: no body ends in one, or is squeezed through one. Bodies are soft: under
 * pressure some overlap is left, which shrinks with `iterations`. A body that fits nowhere stays where it is.
 *
 * @example
 * ```ts
 * const pair = [{ shape: new Circle([0, 0], 5), weight: 3 }, { shape: new Circle([6, 0], 5) }];
 * moveCrowd(pair, Scene.of([])).map(({ moved }) => moved.x); // => -1,3
 * ```
 */
export function moveCrowd<Item extends AnyItem, Own extends AnyShape>(
  bodies: Iterable<CrowdBody<Own>>,
  scene: Scene<Item>,
  options?: CrowdOptions<Item>,
): CrowdResult<Own>[] {
  if (!isIterable(bodies)) throw wrongType('bodies', 'a list of { shape, delta, weight }', bodies);
  const { iterations = DEFAULT_ITERATIONS } = optionsOf(options);
  if (!Number.isInteger(notNegative(iterations, 'iterations')) || iterations > MAX_ITERATIONS)
    throw new GeometryError(
      'out-of-range',
      `iterations is ${iterations}. Give a whole number, up to 100,000.`,
    );
  const world = new SceneWorld(scene, options);
  const given = readAll(
    bodies,
    'bodies',
    (body, index) => readNamed(body, readBody, () => `bodies[${index}]`),
    () => 0,
  );
  const agents = given.map(({ shape, delta, weight }) => new Agent(shape, delta, weight, world));
  relax(agents, iterations);
  return agents.map((agent) => agent.result as CrowdResult<Own>);
}

function readBody(body: CrowdBody, name: string): { shape: Shape; delta: Vec2; weight: number } {
  if (!isRecord(body)) throw wrongType(name, '{ shape, delta, weight }', body);
  const { shape, delta = Vec2.ZERO, weight = 1 } = body;
  requireShape(shape, `${name}.shape`);
  return {
    shape,
    delta: vectorOf(delta, `${name}.delta`),
    weight: weight === Infinity ? weight : positive(weight, `${name}.weight`),
  };
}
