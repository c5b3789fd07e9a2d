import { readAll } from '../../geometry/budget.js';
import { columns } from '../../math/doubles.js';
import { isIterable, isRecord, positive, readNamed, wrongType } from '../../math/input.js';
import { xOf, yOf } from '../../math/vec2.js';
import { requireShape, type Shape } from '../../shape/shape.js';
import type { CrowdBody } from './move-crowd.js';

/** Some bodies, checked, as lists by their index. */
export interface Bodies {
  readonly shapes: readonly Shape[];
  readonly deltaX: Float64Array;
  readonly deltaY: Float64Array;
  readonly weight: Float64Array;
}

/** The caller's bodies, and their checked fields. `form` says what a body is, for errors. */
export function readBodies<Body extends CrowdBody>(
  bodies: Iterable<Body>,
  form: '{ shape, delta, weight }' | '{ shape, weight }',
): Bodies & { given: Body[] } {
  if (!isIterable(bodies)) throw wrongType('bodies', `a list of ${form}`, bodies);
  const given = readAll(
    bodies,
    'bodies',
    (body) => body,
    () => 0,
  );
  const [deltaX, deltaY, weights] = columns(3, given.length);
  const read = (index: number, name: string): Shape => {
    const body = given[index];
    if (!isRecord(body)) throw wrongType(name, form, body);
    const { shape, weight = 1 } = body;
    const delta = form === '{ shape, weight }' ? undefined : body.delta;
    requireShape(shape, `${name}.shape`);
    deltaX[index] = delta === undefined ? 0 : xOf(delta, `${name}.delta`);
    deltaY[index] = delta === undefined ? 0 : yOf(delta, `${name}.delta`);
    weights[index] = weight === Infinity ? weight : positive(weight, `${name}.weight`);
    return shape;
  };
  const shapes = given.map((_, index) => readNamed(index, read, () => `bodies[${index}]`));
  return { given, shapes, deltaX, deltaY, weight: weights };
}
