import { stroke } from '../../boolean/stroke.js';
import { COPLANAR_ANGLE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { boundedSolid } from '../reading.js';
import type { TiledItem } from './contents.js';

/** Ends that round alike to this many pixels are one. Tiled saves about six digits. */
const JOINT_STEP = 1 / 32;

/** The way on from the end of an item's line. */
interface LineEnd {
  readonly index: number;
  readonly inward: Vec2;
}

/**
 * The items, with each polyline drawn a little way on along any other that shares one of its ends. Both
 * then have the joint that one polyline would have, and there is no notch.
 */
export function joinLines(
  items: TiledItem[],
  lines: ReadonlyMap<number, Vec2[]>,
  width: number,
): TiledItem[] {
  const keyOf = ({ x, y }: Vec2): string => `${Math.round(x / JOINT_STEP)} ${Math.round(y / JOINT_STEP)}`;
  const ends = new Map<string, LineEnd[]>();
  for (const [index, points] of lines) {
    for (const [end, ...rest] of [points, points.toReversed()]) {
      const toNext = (rest.find((point) => !point.equals(end)) ?? end).subtract(end);
      const own = { index, inward: toNext.normalize().scale(Math.min(width, toNext.length)) };
      if (!ends.get(keyOf(end))?.push(own)) ends.set(keyOf(end), [own]);
    }
  }
  return items.map((item, index) => {
    const points = lines.get(index);
    if (!points) return item;
    const [before, after] = [points[0], points[points.length - 1]].map((end) => {
      const all = ends.get(keyOf(end)) ?? [];
      const own = all.find((other) => other.index === index)?.inward ?? Vec2.ZERO;
      // Of several lines, the one that bends least. A line that goes straight on leaves no notch.
      const other = all
        .filter((one) => one.index !== index)
        .map(({ inward }) => inward)
        .sort((a, b) => a.normalize().dot(own) - b.normalize().dot(own))
        .at(0);
      return other && Math.abs(other.normalize().cross(own.normalize())) > COPLANAR_ANGLE
        ? [end.add(other)]
        : [];
    });
    return before.length + after.length > 0
      ? { ...item, shape: boundedSolid(stroke([...before, ...points, ...after], width)) }
      : item;
  });
}
