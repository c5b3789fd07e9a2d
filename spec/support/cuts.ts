// Bounded shapes, and lines that meet them as awkwardly as users' do.
import { Vec2 } from 'polygon-algebra';
import { toRegion } from 'polygon-algebra/boolean';
import { pick, whole } from './random.js';
import { anyPoint, anyShape, collinearShape, gridRegion, list, roundShape, userFrame } from './shapes.js';

export const boundedShape = (random) =>
  pick(random, [
    () => anyShape(random, 4),
    () => gridRegion(random),
    () => gridRegion(random).rotate(random(0, 7)),
    () => userFrame(random, { mayBeFar: false }).shape(gridRegion(random)),
    () => userFrame(random, { mayBeFar: false }).shape(collinearShape(random)),
    () => collinearShape(random).rotate(random(0, 7)),
    () => roundShape(random),
  ])();

/** Through vertices, along edges and on past their ends, from and to mid-edge, back over itself, and at times closed. */
export function lineOver(random, shape) {
  const edges = toRegion(shape).loops.flatMap((loop) => loop.edges);
  const rounded = pick(random, [(value) => value, (value) => Math.round(value * 1e6) / 1e6]);
  const points = [];
  for (let steps = whole(random, 2, 5); steps > 0; steps--) {
    const { start, end } = pick(random, edges);
    const earlier = () => pick(random, points.length > 0 ? points : [start]);
    const across = start.add(Vec2.from([9, 0]).rotate(random(0, 7)));
    const more = pick(random, [
      () => [start],
      () => [start, end],
      () => [start.lerp(end, -2), start.lerp(end, 3)],
      () => [start.lerp(end, random())],
      () => [across, across.lerp(start, 2)],
      () => [across, across.lerp(shape.bounds.center, 2)],
      () => [earlier()],
      () => [earlier().lerp(points.at(-2) ?? end, 0.5)],
      () => list(2, () => shape.bounds.center.add(anyPoint(random))),
    ])();
    points.push(...more);
  }
  const line = points.map(({ x, y }) => [rounded(x), rounded(y)]);
  return points.some((point) => point.distanceTo(points[0]) > 0.01) ? line : [...line, [line[0][0] + 9, 1]];
}

export const shapeAndLine = (random) =>
  ((shape) => [shape, lineOver(random, shape), random])(boundedShape(random));
