// Where the ends of a drawing's lines meet.
import { boxOfRing } from '../../geometry/ring.js';
import { QUANTUM } from '../../math/tolerance.js';
import type { Vec2 } from '../../math/vec2.js';

/** Ends meet if they are within this share of the size of all the lines. It allows for coordinates rounded to a few digits. */
const GAP_SHARE = 1e-4;
/** An end is compared with no more than this many in each cell near it, which bounds the time where many are close. */
const MAX_NEIGHBOURS = 32;

interface Junction {
  readonly point: Vec2;
  endCount: number;
  /** The one that it has been merged into. */
  parent: Junction | null;
}

/** For each line, an object for its start and one for its end. Ends that meet share theirs. */
export function junctionsOf(lines: readonly (readonly Vec2[])[]): { ends: [object, object][]; gap: number } {
  const { minX, minY, maxX, maxY } = boxOfRing(
    lines.flatMap((points) => points.flatMap(({ x, y }) => [x, y])),
  );
  const gap = Math.max(QUANTUM, GAP_SHARE * Math.max(maxX - minX, maxY - minY));
  const cellOf = ({ x, y }: Vec2, dx = 0, dy = 0): number =>
    (Math.floor((x - minX) / gap) + dx) * (2 / GAP_SHARE) + Math.floor((y - minY) / gap) + dy;

  const cells = new Map<number, Junction[]>();
  const byPoint = new Map<string, Junction>();
  const junctionAt = (point: Vec2): Junction => {
    const key = keyOf(point, QUANTUM);
    let junction = byPoint.get(key);
    if (!junction) {
      byPoint.set(key, (junction = { point, endCount: 0, parent: null }));
      const cell = cells.get(cellOf(point)) ?? [];
      if (cell.length < MAX_NEIGHBOURS) cells.set(cellOf(point), [...cell, junction]);
    }
    junction.endCount++;
    return junction;
  };
  const exact = lines.map((points) => [junctionAt(points[0]), junctionAt(points[points.length - 1])]);

  // Only an end that meets none exactly looks further, so a curve of very short lines stays as it is.
  exact.forEach((ends, line) => {
    for (const end of ends.filter(({ endCount }) => endCount === 1)) {
      const near = [-1, 0, 1].flatMap((dx) =>
        [-1, 0, 1].flatMap((dy) => cells.get(cellOf(end.point, dx, dy)) ?? []),
      );
      const nearest = near
        .filter((other) => other !== end && (lines[line].length > 3 || !ends.includes(other)))
        .sort((a, b) => a.point.distanceTo(end.point) - b.point.distanceTo(end.point))
        .at(0);
      if (nearest && nearest.point.distanceTo(end.point) <= gap && rootOf(nearest) !== rootOf(end))
        rootOf(end).parent = rootOf(nearest);
    }
  });
  return { ends: exact.map(([start, end]) => [rootOf(start), rootOf(end)]), gap };
}

/** Points that round alike to a step have the same key. */
export function keyOf({ x, y }: Vec2, step: number): string {
  return `${Math.round(x / step)} ${Math.round(y / step)}`;
}

function rootOf(junction: Junction): Junction {
  let root = junction;
  while (root.parent) root = root.parent;
  if (root !== junction) junction.parent = root;
  return root;
}
