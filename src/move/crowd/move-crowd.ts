import { readAll } from '../../geometry/budget.js';
import { thicknessOf } from '../../geometry/measures.js';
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
import { shiftBetween } from '../settle.js';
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
/** The share of its own thickness that a body may go in one substep. */
const MAX_STRIDE = 0.2;
const MAX_SUBSTEPS = 20;

/**
 * Moves many bodies at once, and gives where each ends, in order. Each makes its own move as in
 * {@link moveAndSlide}, and then they push each other apart.
 *
 * The scene's walls are hard: no body ends in one, or is squeezed through one. Bodies are soft: under
 * pressure some overlap is left, which shrinks with `iterations`. A body that fits nowhere stays where it is.
 * Long moves are made in parts, so bodies stop each other unless one goes more than four times its own thickness.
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
  const count = substepsOf(given);
  let shapes = given.map(({ shape }) => shape);
  for (let substep = 0; substep < count; substep++) {
    const agents = given.map(
      ({ delta, weight }, i) => new Agent(shapes[i], delta.scale(1 / count), weight, world),
    );
    relax(agents, iterations);
    shapes = agents.map((agent) => agent.shape);
  }
  return shapes.map((shape, i) => ({ shape: shape as Own, moved: shiftBetween(given[i].shape, shape) }));
}

interface CheckedBody {
  readonly shape: Shape;
  readonly delta: Vec2;
  readonly weight: number;
}

/** Bodies meet only where a substep ends, so none may get past the middle of another in one. */
function substepsOf(bodies: readonly CheckedBody[]): number {
  let count = 1;
  for (const { shape, delta } of bodies) {
    if (shape.figure.edgeCount > 0)
      count = Math.max(count, delta.length / (MAX_STRIDE * thicknessOf(shape.figure)));
  }
  return bodies.length > 1 ? Math.min(Math.ceil(count), MAX_SUBSTEPS) : 1;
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
