import type { FillRule } from '../../boolean/clipper.js';
import { readFillRule, repair } from '../../boolean/repair.js';
import { pairsOf, readPoints, tooManyVertices } from '../../geometry/ring.js';
import { optionsOf, positive, wrongType } from '../../math/input.js';
import { MAX_VERTICES } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { Region } from '../../shape/region.js';
import { atPlace, exactly, usableRing } from '../reading.js';
import { arcPoints, bezierPoints } from './curves.js';
import { commandsOf, type PathCommand } from './path-data.js';

/** Options of {@link fromSVGPath}. */
export interface SVGPathOptions {
  /** How far an edge may lie from the curve that it stands for. By default 0.1% of that curve's size. */
  readonly tolerance?: number;
  /** Which parts are solid: `'nonzero'` by default, as in SVG. */
  readonly fillRule?: FillRule;
}

const PLACE = { place: 'SVG path' };

/** The points that one command adds. */
function pointsAdded({ kind, values }: PathCommand, from: Vec2, tolerance: number | undefined): Vec2[] {
  if (kind === 'Z') return [];
  if (kind === 'M' || kind === 'L') return [new Vec2(values[0], values[1])];
  if (kind !== 'A') return bezierPoints([from, ...pairsOf(values).map((pair) => Vec2.from(pair))], tolerance);
  const [rx, ry, degrees, large, sweep, x, y] = values;
  return arcPoints(
    from,
    new Vec2(x, y),
    { rx, ry, degrees, isLarge: large !== 0, isPositive: sweep !== 0 },
    tolerance,
  );
}

/** The points of each subpath of path data, with its curves flattened. `where` names the data for an error. */
export function subpathsOf(
  d: string,
  tolerance: number | undefined,
  where: { readonly place: string },
): Vec2[][] {
  const subpaths: Vec2[][] = [];
  let [index, count, isClosed] = [0, 0, false];
  const command = {
    get place(): string {
      return `${where.place}, command ${index + 1}`;
    },
  };
  atPlace(command, () => {
    let points: Vec2[] = [];
    for (const step of commandsOf(d.trim() === 'none' ? '' : d)) {
      if (step.kind === 'M' || isClosed) subpaths.push((points = step.kind === 'M' ? [] : [points[0]]));
      isClosed = step.kind === 'Z';
      for (const point of pointsAdded(step, points.at(-1) ?? Vec2.ZERO, tolerance)) {
        if (++count > 2 * MAX_VERTICES) throw tooManyVertices('The path');
        points.push(point);
      }
      index++;
    }
  });
  return subpaths;
}

/** The area that a rule fills within some subpaths. */
export function filledRegion(
  subpaths: Vec2[][],
  fillRule: FillRule,
  where: { readonly place: string },
): Region {
  const rings = subpaths.flatMap((points, i) => {
    const subpath = {
      get place(): string {
        return `${where.place}, subpath ${i + 1}`;
      },
    };
    const ring = usableRing(atPlace(subpath, () => readPoints(points, 'points')));
    return ring ? [ring] : [];
  });
  // Both rules fill valid loops alike, and those keep their coordinates to the bit.
  const loops = exactly(rings);
  return typeof loops === 'string' ? repair(rings, { fillRule }) : new Region(loops.figure, 0, 0, false);
}

/**
 * The area that SVG would fill for some path data, in the path's own coordinates (y down). As in
 * SVG, an open subpath is closed with a straight edge.
 *
 * @throws A `GeometryError` with the code `bad-format`, which names the position, if it is not path data.
 * @example
 * ```ts
 * fromSVGPath('M0 0h10v10H0z m2 2h6v6H2z', { fillRule: 'evenodd' }).area; // => 64
 * ```
 */
export function fromSVGPath(d: string, options?: SVGPathOptions): Region {
  if (typeof d !== 'string') throw wrongType('d', 'path data as text', d);
  const { tolerance, fillRule } = optionsOf(options);
  const rule = readFillRule(fillRule);
  const subpaths = subpathsOf(
    d,
    tolerance === undefined ? undefined : positive(tolerance, 'tolerance'),
    PLACE,
  );
  return filledRegion(subpaths, rule, PLACE);
}
