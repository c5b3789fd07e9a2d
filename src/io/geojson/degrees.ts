// Decisions round at 1e-4, which in degrees is 11 metres. So answers about a small feature are wrong unless it is projected.
import { boxOf } from '../../geometry/box-of.js';
import type { Box } from '../../math/bounds.js';
import { GeometryError } from '../../math/error.js';
import { cosSin } from '../../math/portable.js';
import type { Solid } from '../../shape/any-shape.js';

/** In degrees: a feature that spans less than this is only a hundred quanta across. */
const MIN_SPAN = 0.01;
const METRES_PER_DEGREE = 111_320;

/** A warning for each item that is too small, if the coordinates could be degrees. It throws if that is at least half of them. */
export function checkDegrees(items: readonly { shape: Solid }[], places: readonly string[]): string[] {
  const features = items.flatMap(({ shape }, i) =>
    shape.figure.isEmpty ? [] : { box: boxOf(shape), place: places[i] },
  );
  const couldBeDegrees = features.every(
    ({ box }) => box.minX >= -180 && box.maxX <= 360 && box.minY >= -90 && box.maxY <= 90,
  );
  const small = features.filter(({ box }) => Math.max(box.maxX - box.minX, box.maxY - box.minY) < MIN_SPAN);
  if (!couldBeDegrees || small.length === 0) return [];
  const fault = ({ box, place }: (typeof small)[0]): string =>
    `${place}: It spans less than ${MIN_SPAN}, which is too small for right answers. If that is degrees, project to metres, as with { project: ${projectionAt(box)} }.`;
  if (2 * small.length < features.length) return small.map(fault);
  throw new GeometryError(
    'out-of-range',
    `${fault(small[0])} ${small.length} of the ${features.length} features are that small.`,
  );
}

/** The text of a projection that is true near a box. */
function projectionAt({ minX, minY }: Box): string {
  const less = (value: number): string => `${value < 0 ? '+' : '-'} ${Math.abs(value).toFixed(2)}`;
  const east = Math.max(1, Math.round(METRES_PER_DEGREE * cosSin((minY * Math.PI) / 180).cos));
  return `([lon, lat]) => [(lon ${less(minX)}) * ${east}, (lat ${less(minY)}) * ${METRES_PER_DEGREE}]`;
}
