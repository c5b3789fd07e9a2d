import svgpath from 'svgpath';
import type { FillRule } from '../../boolean/clipper.js';
import { readFillRule, repair } from '../../boolean/reshape.js';
import { pairsOf, readPoints, type Ring, tooManyVertices } from '../../geometry/ring.js';
import { optionsOf, positive, wrongType } from '../../math/input.js';
import { MAX_VERTICES } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { Region } from '../../shape/region.js';
import { atPlace, badFormat, exactly, usableRing } from '../reading.js';
import { arcPoints, bezierPoints } from './curves.js';

/** Options of {@link fromSVGPath}. */
export interface SVGPathOptions {
  /** How far an edge may lie from the curve that it stands for. By default 0.1% of that curve's size. */
  readonly tolerance?: number;
  /** Which parts are solid: `'nonzero'` by default, as in SVG. */
  readonly fillRule?: FillRule;
}

const PLACE = 'SVG path';

/** The points that one absolute command adds. */
function pointsOf(command: string, values: number[], from: Vec2, tolerance: number | undefined): Vec2[] {
  if (command === 'H') return [new Vec2(values[0], from.y)];
  if (command === 'V') return [new Vec2(from.x, values[0])];
  if (command === 'A') {
    const [rx, ry, degrees, large, sweep, x, y] = values;
    return arcPoints(
      from,
      new Vec2(x, y),
      { rx, ry, degrees, isLarge: large !== 0, isPositive: sweep !== 0 },
      tolerance,
    );
  }
  const points = pairsOf(values).map((pair) => Vec2.from(pair));
  return command === 'C' || command === 'Q' ? bezierPoints([from, ...points], tolerance) : points;
}

function subpathsOf(d: string, tolerance: number | undefined): Ring[] {
  const path = svgpath(d);
  if (path.err)
    throw badFormat(PLACE, `${path.err.replace(/^SvgPath: /, '')}. Give the d attribute of a <path>.`);
  const subpaths: Vec2[][] = [];
  let isClosed = false;
  let count = 0;
  path
    .abs()
    .unshort()
    .iterate(([command, ...values], index, x, y) => {
      if (command === 'M') subpaths.push([]);
      else if (isClosed) subpaths.push([new Vec2(x, y)]);
      isClosed = command === 'Z';
      atPlace(`${PLACE}, command ${index + 1}`, () => {
        if ((command as string) === 'R') throw new TypeError('R is not a command of SVG.');
        for (const point of pointsOf(command, values, new Vec2(x, y), tolerance)) {
          if (++count > 2 * MAX_VERTICES) throw tooManyVertices('The path');
          subpaths[subpaths.length - 1].push(point);
        }
      });
    });
  return subpaths.flatMap((points, i) => {
    const ring = usableRing(atPlace(`${PLACE}, subpath ${i + 1}`, () => readPoints(points, 'points')));
    return ring ? [ring] : [];
  });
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
  const rings = subpathsOf(
    d.trim() === 'none' ? '' : d,
    tolerance === undefined ? undefined : positive(tolerance, 'tolerance'),
  );
  // Both rules fill valid loops alike, and those keep their coordinates to the bit.
  const loops = exactly(rings);
  return typeof loops === 'string'
    ? repair(rings, { fillRule: rule })
    : new Region(loops.figure, 0, 0, false);
}
