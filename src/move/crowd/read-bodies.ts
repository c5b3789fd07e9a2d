import { readAll } from '../../geometry/budget.js';
import { isIterable, isRecord, positive, readNamed, wrongType } from '../../math/input.js';
import { Vec2, vectorOf } from '../../math/vec2.js';
import { requireShape } from '../../shape/shape.js';
import type { CheckedBody } from './crowd.js';
import type { CrowdBody } from './move-crowd.js';

/** The caller's bodies, and each of them checked. `form` says what a body is, for errors. */
export function readBodies<Body extends CrowdBody>(
  bodies: Iterable<Body>,
  form: '{ shape, delta, weight }' | '{ shape, weight }',
): { given: Body[]; checked: CheckedBody[] } {
  if (!isIterable(bodies)) throw wrongType('bodies', `a list of ${form}`, bodies);
  const read = (body: CrowdBody, name: string): CheckedBody => {
    if (!isRecord(body)) throw wrongType(name, form, body);
    const { shape, weight = 1 } = body;
    const { delta = Vec2.ZERO } = form === '{ shape, weight }' ? {} : body;
    requireShape(shape, `${name}.shape`);
    return {
      shape,
      delta: vectorOf(delta, `${name}.delta`),
      weight: weight === Infinity ? weight : positive(weight, `${name}.weight`),
    };
  };
  const given = readAll(
    bodies,
    'bodies',
    (body) => body,
    () => 0,
  );
  return { given, checked: given.map((body, i) => readNamed(body, read, () => `bodies[${i}]`)) };
}
